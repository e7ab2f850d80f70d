//! Destructables, and what they have in common with units and items.

use super::units;
use crate::{
    items::Items,
    script::{
        events,
        native::{give, natives},
        run::Run,
        things::Widget,
    },
    space,
    world::{self, Destructable, Destructables, Landscape},
};

impl Run<'_> {
    fn destructable(&self, number: u32) -> Option<&Destructable> {
        self.get::<Destructables>().get(number)
    }

    fn alter(&mut self, number: u32) -> Option<&mut Destructable> {
        self.get_mut::<Destructables>().get_mut(number)
    }

    fn set_life(&mut self, number: u32, life: f32) {
        world::set_life(self.world, number, life.ceil() as i32);
        events::raise_reported(self);
    }

    fn plant(
        &mut self,
        id: i32,
        at: [f32; 2],
        z: Option<f32>,
        [facing, scale]: [f32; 2],
        variation: i32,
        alive: bool,
    ) -> Option<u32> {
        let land = self.get::<Landscape>();
        let new = Destructable::new(land, id.into(), self.pos(at), space::angle(facing));
        let life = if alive { new.life } else { 0 };
        world::create(
            self.world,
            Destructable { z, scale: [scale; 3], variation: variation.max(0) as u32, life, ..new },
        )
    }

    fn life(&mut self, widget: Widget) -> Option<f32> {
        match widget {
            Widget::Unit(id) => units::state(self, id, units::LIFE),
            Widget::Destructable(number) => Some(self.destructable(number)?.life as f32),
            Widget::Item(id) => {
                Some(self.catalog().item(self.get::<Items>().get(id)?.kind).int("HP") as f32)
            }
        }
    }
}

natives! { run;
    CreateDestructable(id: integer, x: real, y: real, facing: real, scale: real, look: integer) -> destructable =
        run.plant(id, [x, y], None, [facing, scale], look, true)?;
    CreateDestructableZ(id: integer, x: real, y: real, z: real, facing: real, scale: real, look: integer) -> destructable =
        run.plant(id, [x, y], Some(z), [facing, scale], look, true)?;
    CreateDeadDestructable(id: integer, x: real, y: real, facing: real, scale: real, look: integer) -> destructable =
        run.plant(id, [x, y], None, [facing, scale], look, false)?;
    CreateDeadDestructableZ(id: integer, x: real, y: real, z: real, facing: real, scale: real, look: integer) -> destructable =
        run.plant(id, [x, y], Some(z), [facing, scale], look, false)?;
    BlzCreateDestructableWithSkin(id: integer, x: real, y: real, facing: real, scale: real, look: integer, _: integer) -> destructable =
        run.plant(id, [x, y], None, [facing, scale], look, true)?;
    BlzCreateDestructableZWithSkin(id: integer, x: real, y: real, z: real, facing: real, scale: real, look: integer, _: integer) -> destructable =
        run.plant(id, [x, y], Some(z), [facing, scale], look, true)?;
    BlzCreateDeadDestructableWithSkin(id: integer, x: real, y: real, facing: real, scale: real, look: integer, _: integer) -> destructable =
        run.plant(id, [x, y], None, [facing, scale], look, false)?;
    BlzCreateDeadDestructableZWithSkin(id: integer, x: real, y: real, z: real, facing: real, scale: real, look: integer, _: integer) -> destructable =
        run.plant(id, [x, y], Some(z), [facing, scale], look, false)?;
    RemoveDestructable(it: destructable) = world::remove(run.world, it);
    KillDestructable(it: destructable) = run.set_life(it, 0.0);
    SetDestructableLife(it: destructable, life: real) = if run.destructable(it)?.stands() { run.set_life(it, life) };
    DestructableRestoreLife(it: destructable, life: real, _: boolean) = run.set_life(it, life);
    GetDestructableLife(it: destructable) -> real = run.destructable(it)?.life as f32;
    SetDestructableMaxLife(it: destructable, life: real) = {
        let it = run.alter(it)?;
        it.full_life = (life as i32).max(1);
        it.life = it.life.min(it.full_life);
    };
    GetDestructableMaxLife(it: destructable) -> real = run.destructable(it)?.full_life as f32;
    SetDestructableInvulnerable(it: destructable, on: boolean) = run.alter(it)?.invulnerable = on;
    IsDestructableInvulnerable(it: destructable) -> boolean = run.destructable(it)?.invulnerable;
    ShowDestructable(it: destructable, on: boolean) = run.alter(it)?.hidden = !on;
    SetDestructableAnimation(it: destructable, name: string) = run.alter(it)?.animation = Some(name);
    GetDestructableTypeId(it: destructable) -> integer = run.destructable(it)?.id.into();
    GetDestructableName(it: destructable) -> string = run.catalog().destructable(run.destructable(it)?.id).text("Name").into();
    GetDestructableX(it: destructable) -> real = run.point(run.destructable(it)?.at)[0];
    GetDestructableY(it: destructable) -> real = run.point(run.destructable(it)?.at)[1];
    EnumDestructablesInRect(over: rect, filter: boolexpr, action: code) = {
        let near = run.get::<Destructables>().within(run.cells_of(over.1));
        let inside: Vec<_> = near.filter(|(_, it)| over.1.contains(run.point(it.at))).map(|it| it.0).collect();
        run.vm.spend(inside.len());
        for number in inside {
            let it = give::destructable(run, number)?;
            if run.passes(filter, "GetFilterDestructable", it.clone()) {
                run.script(|vm, host| vm.call(host, action, &[("GetEnumDestructable", it)]));
            }
        }
    };

    GetWidgetX(it: widget) -> real = run.point(run.place_of(it)?)[0];
    GetWidgetY(it: widget) -> real = run.point(run.place_of(it)?)[1];
    GetWidgetLife(it: widget) -> real = run.life(it)?;
    SetWidgetLife(it: widget, life: real) = match it {
        Widget::Unit(id) => _ = run.set_state(id, units::LIFE, life),
        Widget::Destructable(number) => run.set_life(number, life),
        Widget::Item(id) => _ = (life <= 0.0).then(|| crate::items::remove(run.world, id)),
    };
}
