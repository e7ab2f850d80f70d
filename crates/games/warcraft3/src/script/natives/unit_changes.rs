//! What scripts do to units.

use muster_mechanics::{
    Deposit, Health, Order, Phantom, Position, Routes, Stats, Unit, Units, assign, evict,
    hand_over, kill, reappear, relocate, remove, set_spread, spawn, withdraw,
};
use muster_sim::{Ids, SimId};

use super::{
    bytes,
    units::{self, LIFE, MANA, id_named},
};
use crate::{
    abilities, creeps,
    data::Id,
    rulebook,
    script::{
        Appearance,
        events::{self, Backlog, UnitEvent},
        native::natives,
        run::Run,
        things::{Trace, Widget},
        tweaks::Ghostly,
        waygates::Waygate,
        wounds::{Victims, Wound, Wounds},
    },
    space::{self, TICKS},
};

/// Beyond this many, a script makes no more units.
const MOST_UNITS: usize = 20_000;
/// The `damagetype` that armour lessens.
const NORMAL_DAMAGE: i32 = 4;
/// Life below this is death, in the game.
const LEAST_LIFE: f32 = 0.405;

impl Run<'_> {
    pub(super) fn create(
        &mut self,
        slot: u8,
        id: Id,
        point: [f32; 2],
        facing: f32,
    ) -> Option<SimId> {
        let (rules, mut at) = (self.rules().clone(), self.pos(point));
        let Some(kind) = rulebook::kind(&rules, id) else {
            if id != Id::default() {
                self.lack(&format!("a unit {id:?} that the sheets lack"));
            }
            return None;
        };
        if self.get::<Ids>().upcoming().next()?.slot() >= MOST_UNITS {
            self.lack(&format!("over {MOST_UNITS} units"));
            return None;
        }
        let def = &rules[kind];
        if !def.is_building() {
            at = self.get::<Routes>().nearest_fit(def.mover(), at).unwrap_or(at);
        }
        let made = spawn(self.world, Unit { kind, owner: self.owner(slot) }, at)?;
        self.vm.spend(1000);
        self.world.unit_mut::<Position>(made)?.facing = space::angle(facing);
        self.mind_locust(made);
        set_spread(self.world, made, def.spreads);
        if def.blocks() {
            evict(self.world, def.area_around(at));
        }
        Some(made)
    }

    fn kill(&mut self, id: SimId) {
        self.show(id, true);
        self.record(Widget::Unit(id));
        kill(self.world, id);
        events::raise_reported(self);
    }

    pub(super) fn set_state(&mut self, id: SimId, state: i32, value: f32) -> Option<()> {
        let full = self.world.unit::<Stats>(id).filter(|_| !self.is_dead(id))?.health;
        match state {
            LIFE if value < LEAST_LIFE => self.kill(id),
            LIFE => {
                self.world.unit_mut::<Health>(id)?.now = (value.round() as i32).min(full).max(1)
            }
            MANA => abilities::set_mana(self.world, id, value as i32)?,
            _ => {}
        }
        Some(())
    }

    fn show(&mut self, id: SimId, shown: bool) -> Option<()> {
        if shown {
            let trace = self.trace(id).filter(|_| self.is_hidden(id))?;
            reappear(self.world, id, trace.at)?;
            self.world.unit_mut::<Position>(id)?.facing = trace.facing;
            self.record(Widget::Unit(id))?.trace = None;
            return Some(());
        }
        let (unit, Position { at, facing }) = (*self.world.unit(id)?, *self.world.unit(id)?);
        self.record(Widget::Unit(id))?.trace = Some(Trace { unit, at, facing, died: None });
        withdraw(self.world, id);
        events::raise_for_unit(self, UnitEvent::HIDDEN, id, &[], |_| Vec::new())
    }

    /// With `care`, the unit stops, and goes only where it fits.
    fn put(&mut self, id: SimId, point: [f32; 2], care: bool) -> Option<()> {
        let (mut at, def) = (self.pos(point), &self.rules()[self.kind(id)?]);
        if self.world.who(id).is_none() {
            self.record(Widget::Unit(id))?.trace.as_mut()?.at = at;
        } else if care || def.is_building() {
            at = self
                .get::<Routes>()
                .nearest_fit(def.mover(), at)
                .filter(|_| !def.is_building() && self.world.unit::<Ghostly>(id).is_none())
                .unwrap_or(at);
            relocate(self.world, id, at);
            assign(self.world, id, Order::Stop.into(), false);
        } else {
            self.world.unit_mut::<Position>(id)?.at = at;
        }
        Some(())
    }

    fn change_owner(&mut self, id: SimId, slot: u8, recolour: bool) -> Option<()> {
        let old =
            self.world.unit::<Unit>(id).map(|it| self.slot(it.owner)).filter(|&old| old != slot)?;
        let colour = self
            .world
            .unit::<Appearance>(id)
            .and_then(|it| it.colour)
            .or(self.player(old).map(|it| it.colour));
        self.part::<Appearance>(id)?.colour = colour.filter(|_| !recolour);
        hand_over(self.world, id, self.owner(slot));
        events::raise_for_unit(self, UnitEvent::CHANGE_OWNER, id, &["GetChangingUnit"], |run| {
            vec![("GetChangingUnitPrevOwner", run.player_value(old))]
        })
    }

    fn wound(
        &mut self,
        source: SimId,
        victims: Victims,
        [delay, amount]: [f32; 2],
        [attack, damage]: [i32; 2],
    ) -> bool {
        let (due, amount) =
            (self.now() + space::ticks(delay), amount.round().clamp(0.0, 1e8) as i32);
        let attack = Some(if damage == NORMAL_DAMAGE { attack } else { 0 }).filter(|_| damage < 26);
        self.vm.spend(1000);
        self.get_mut::<Wounds>().0.push(Wound { due, source, victims, amount, attack });
        true
    }
}

natives! { run;
    CreateUnit(owner: player, id: integer, x: real, y: real, facing: real) -> unit = run.create(owner, id.into(), [x, y], facing)?;
    CreateUnitAtLoc(owner: player, id: integer, at: location, facing: real) -> unit = run.create(owner, id.into(), at.1, facing)?;
    CreateUnitByName(owner: player, name: string, x: real, y: real, facing: real) -> unit = run.create(owner, id_named(&name)?, [x, y], facing)?;
    CreateUnitAtLocByName(owner: player, name: string, at: location, facing: real) -> unit = run.create(owner, id_named(&name)?, at.1, facing)?;
    BlzCreateUnitWithSkin(owner: player, id: integer, x: real, y: real, facing: real, _: integer) -> unit =
        run.create(owner, id.into(), [x, y], facing)?;
    CreateBlightedGoldmine(owner: player, x: real, y: real, facing: real) -> unit = run.create(owner, Id::of("ugol"), [x, y], facing)?;
    CreateCorpse(owner: player, id: integer, x: real, y: real, facing: real) -> unit = {
        let made = run.create(owner, id.into(), [x, y], facing)?;
        run.get_mut::<Backlog>().stillborn = Some(made);
        run.kill(made);
        made
    };
    KillUnit(it: unit) = run.kill(it);
    RemoveUnit(it: unit) = {
        remove(run.world, it);
        run.record(Widget::Unit(it))?.trace = None;
    };
    ShowUnit(it: unit, on: boolean) = run.show(it, on);
    SetUnitState(it: unit, which: unitstate, value: real) = run.set_state(it, which, value);
    BlzSetUnitMaxHP(it: unit, life: integer) = {
        let more = life.clamp(1, 1 << 28) - units::state(run, it, units::MAX_LIFE)? as i32;
        run.tweak(it, |it| it.life = it.life.saturating_add(more))
    };
    BlzSetUnitMaxMana(it: unit, mana: integer) = {
        let more = mana.clamp(0, i16::MAX.into()) - i32::from(run.world.unit::<Stats>(it)?.mana);
        run.tweak(it, |it| it.mana = it.mana.saturating_add(more as i16))
    };
    SetUnitX(it: unit, x: real) = run.put(it, [x, run.point(run.who(it)?.at)[1]], false);
    SetUnitY(it: unit, y: real) = run.put(it, [run.point(run.who(it)?.at)[0], y], false);
    SetUnitPosition(it: unit, x: real, y: real) = run.put(it, [x, y], true);
    SetUnitPositionLoc(it: unit, at: location) = run.put(it, at.1, true);
    SetUnitFacing(it: unit, facing: real) = run.world.unit_mut::<Position>(it)?.facing = space::angle(facing);
    SetUnitFacingTimed(it: unit, facing: real, _: real) = run.world.unit_mut::<Position>(it)?.facing = space::angle(facing);
    SetUnitMoveSpeed(it: unit, speed: real) = run.tweak(it, |it| it.speed = Some((space::distance(speed.clamp(0.0, 522.0)) / TICKS as i32) as u8));
    SetUnitAcquireRange(it: unit, range: real) = creeps::set_acquire_range(run.world, it, range as i32);
    SetUnitOwner(it: unit, owner: player, recolour: boolean) = run.change_owner(it, owner, recolour);
    SetUnitInvulnerable(it: unit, on: boolean) = run.tweak(it, |it| it.invulnerable = on);
    PauseUnit(it: unit, on: boolean) = run.tweak(it, |it| it.paused = on);
    BlzPauseUnitEx(it: unit, on: boolean) = run.tweak(it, |it| it.paused = on);
    SetUnitUseFood(it: unit, on: boolean) = match on {
        true => _ = run.world.detach::<Phantom>(it),
        false => run.world.attach(it, Phantom),
    };
    SetUnitUserData(it: unit, data: integer) = run.record(Widget::Unit(it))?.user_data = data;
    SetResourceAmount(it: unit, amount: integer) = run.world.unit_mut::<Deposit>(it)?.left = amount.max(0) as u32;
    AddResourceAmount(it: unit, more: integer) = {
        let deposit = run.world.unit_mut::<Deposit>(it)?;
        deposit.left = deposit.left.saturating_add_signed(more).min(i32::MAX as u32);
    };
    UnitDamageTarget(by: unit, it: widget, amount: real, _: boolean, _: boolean, attack: attacktype, damage: damagetype, _: weapontype) -> boolean =
        match it {
            Widget::Unit(id) => run.wound(by, Victims::One(id), [0.0, amount], [attack, damage]),
            Widget::Destructable(number) => crate::world::hurt(run.world, number, amount as i32).is_some(),
            Widget::Item(_) => false,
        };
    UnitDamagePoint(by: unit, delay: real, reach: real, x: real, y: real, amount: real, _: boolean, _: boolean, attack: attacktype, damage: damagetype, _: weapontype) -> boolean =
        run.wound(by, Victims::Around(run.pos([x, y]), space::distance(reach.max(0.0))), [delay, amount], [attack, damage]);

    WaygateSetDestination(it: unit, x: real, y: real) = run.part::<Waygate>(it)?.to = run.pos([x, y]);
    WaygateGetDestinationX(it: unit) -> real = run.point(run.world.unit::<Waygate>(it)?.to)[0];
    WaygateGetDestinationY(it: unit) -> real = run.point(run.world.unit::<Waygate>(it)?.to)[1];
    WaygateActivate(it: unit, on: boolean) = run.part::<Waygate>(it)?.is_active = on;
    WaygateIsActive(it: unit) -> boolean = run.world.unit::<Waygate>(it)?.is_active;

    SetUnitColor(it: unit, colour: playercolor) = run.part::<Appearance>(it)?.colour = Some(colour.clamp(0, 24) as u8);
    SetUnitScale(it: unit, scale: real, _: real, _: real) = run.part::<Appearance>(it)?.scale = Some(scale);
    SetUnitTimeScale(it: unit, pace: real) = run.part::<Appearance>(it)?.pace = Some(pace);
    SetUnitFlyHeight(it: unit, height: real, _: real) = run.part::<Appearance>(it)?.fly_height = Some(height);
    SetUnitVertexColor(it: unit, red: integer, green: integer, blue: integer, alpha: integer) =
        run.part::<Appearance>(it)?.tint = Some(bytes([red, green, blue, alpha]));
    SetUnitAnimation(it: unit, name: string) = run.part::<Appearance>(it)?.animation = Some((name, run.now()));
}
