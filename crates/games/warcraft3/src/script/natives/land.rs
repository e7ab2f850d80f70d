//! The ground, blight and fog.

use muster_jass::Handle;
use muster_math::Area;
use muster_mechanics::{Terrain, Vision};

use crate::{
    data::Id,
    script::{
        fog::{self, Fog, Modifier},
        native::natives,
        run::Run,
        things::Bounds,
    },
    space::{self, Space},
    world::{self, Landscape, bar},
};

/// For each `pathingtype`.
const BARS: [u8; 8] =
    [0, bar::WALKING, bar::FLYING, bar::BUILDING, 0, bar::BLIGHT, bar::SAILING, bar::WADING];

fn blight(run: &mut Run, bounds: Bounds, reach: Option<f32>, on: bool) {
    let (cells, centre) =
        (run.cells_of(bounds).clipped(run.get::<Space>().cells), run.pos(bounds.centre()));
    for cell in cells
        .cells()
        .filter(|it| reach.is_none_or(|reach| centre.within(space::distance(reach), it.centre())))
    {
        run.vm.spend(1);
        world::set_blight(run.world, cell, on);
    }
}

fn modifier(run: &mut Run, slot: u8, state: i32, cells: Area, is_round: bool) -> Modifier {
    if state == fog::MASKED {
        run.lack("ground to be made unexplored again");
    }
    Modifier { owner: run.owner(slot), state, cells, is_round, is_on: false }
}

fn explore(run: &mut Run, modifier: Modifier) {
    if modifier.state != fog::MASKED {
        let cells = modifier.cells.clipped(run.get::<Space>().cells);
        run.vm.spend((cells.width().max(0) * cells.height().max(0)) as usize);
        modifier.explore(run.world);
    }
}

fn create(run: &mut Run, slot: u8, state: i32, bounds: Bounds, is_round: bool) -> Option<Handle> {
    let (modifier, handle) =
        (modifier(run, slot, state, run.cells_of(bounds), is_round), run.new_handle()?);
    run.get_mut::<Fog>().modifiers.insert(handle, modifier);
    Some(handle)
}

fn set_fog(run: &mut Run, slot: u8, state: i32, bounds: Bounds, is_round: bool) {
    let modifier = modifier(run, slot, state, run.cells_of(bounds), is_round);
    explore(run, modifier);
}

/// A `fogstate`.
fn fog_at(run: &Run, slot: u8, point: [f32; 2]) -> i32 {
    let (vision, cell) = (Vision::of(run.world, run.owner(slot)), run.pos(point).cell());
    match vision.explored(cell) {
        true if vision.sees_cell(cell) => fog::VISIBLE,
        true => fog::FOGGED,
        false => fog::MASKED,
    }
}

natives! { run;
    GetTerrainCliffLevel(x: real, y: real) -> integer = run.get::<Landscape>().corner_near(run.pos([x, y])).cliff_level.into();
    GetTerrainVariance(x: real, y: real) -> integer = run.get::<Landscape>().corner_near(run.pos([x, y])).variation.into();
    GetTerrainType(x: real, y: real) -> integer = {
        let land = run.get::<Landscape>();
        let painted = run.brushed([x, y], 1, false).pop().and_then(|it| run.get::<crate::script::Shown>().air.soils.get(&it));
        let soil = painted.copied().unwrap_or(land.corner_near(run.pos([x, y])).texture);
        Id(*land.ground().textures.get(usize::from(soil))?).into()
    };
    // As in the game, it is true where the way is barred.
    IsTerrainPathable(x: real, y: real, how: pathingtype) -> boolean =
        world::bars_at(run.world, run.pos([x, y])) & BARS.get(how as usize)? != 0;
    SetTerrainPathable(x: real, y: real, how: pathingtype, open: boolean) = {
        let (at, bar) = (run.pos([x, y]), *BARS.get(how as usize)?);
        let bars = world::bars_at(run.world, at);
        world::set_bars(run.world, at, if open { bars & !bar } else { bars | bar });
    };

    SetBlight(_: player, x: real, y: real, reach: real, on: boolean) = blight(run, Bounds::around([x, y], reach), Some(reach), on);
    SetBlightLoc(_: player, at: location, reach: real, on: boolean) = blight(run, Bounds::around(at.1, reach), Some(reach), on);
    SetBlightRect(_: player, it: rect, on: boolean) = blight(run, it.1, None, on);
    SetBlightPoint(_: player, x: real, y: real, on: boolean) = blight(run, Bounds::around([x, y], 32.0), None, on);
    IsPointBlighted(x: real, y: real) -> boolean = run.get::<Terrain>().tiles().get(run.pos([x, y]).cell())?.covered();

    FogEnable(on: boolean) = run.get_mut::<Fog>().disabled = !on;
    IsFogEnabled() -> boolean = !run.get::<Fog>().disabled;
    FogMaskEnable(on: boolean) = if !std::mem::replace(&mut run.get_mut::<Fog>().unmasked, !on) && !on {
        run.vm.spend(run.get::<Terrain>().tiles().values().len());
        fog::unmask(run.world);
    };
    IsFogMaskEnabled() -> boolean = !run.get::<Fog>().unmasked;
    CreateFogModifierRect(it: player, state: fogstate, over: rect, _: boolean, _: boolean) -> fogmodifier =
        create(run, it, state, over.1, false)?;
    CreateFogModifierRadius(it: player, state: fogstate, x: real, y: real, reach: real, _: boolean, _: boolean) -> fogmodifier =
        create(run, it, state, Bounds::around([x, y], reach), true)?;
    CreateFogModifierRadiusLoc(it: player, state: fogstate, at: location, reach: real, _: boolean, _: boolean) -> fogmodifier =
        create(run, it, state, Bounds::around(at.1, reach), true)?;
    FogModifierStart(it: fogmodifier) = {
        let modifier = run.get_mut::<Fog>().modifiers.get_mut(&it)?;
        modifier.is_on = true;
        let modifier = *modifier;
        explore(run, modifier);
    };
    FogModifierStop(it: fogmodifier) = run.get_mut::<Fog>().modifiers.get_mut(&it)?.is_on = false;
    DestroyFogModifier(it: fogmodifier) = run.get_mut::<Fog>().modifiers.remove(&it).map(|_| run.vm.release(it));
    SetFogStateRect(it: player, state: fogstate, over: rect, _: boolean) = set_fog(run, it, state, over.1, false);
    SetFogStateRadius(it: player, state: fogstate, x: real, y: real, reach: real, _: boolean) =
        set_fog(run, it, state, Bounds::around([x, y], reach), true);
    SetFogStateRadiusLoc(it: player, state: fogstate, at: location, reach: real, _: boolean) =
        set_fog(run, it, state, Bounds::around(at.1, reach), true);
    IsVisibleToPlayer(x: real, y: real, it: player) -> boolean = fog_at(run, it, [x, y]) == fog::VISIBLE;
    IsFoggedToPlayer(x: real, y: real, it: player) -> boolean = fog_at(run, it, [x, y]) == fog::FOGGED;
    IsMaskedToPlayer(x: real, y: real, it: player) -> boolean = fog_at(run, it, [x, y]) == fog::MASKED;
    IsLocationVisibleToPlayer(at: location, it: player) -> boolean = fog_at(run, it, at.1) == fog::VISIBLE;
    IsLocationFoggedToPlayer(at: location, it: player) -> boolean = fog_at(run, it, at.1) == fog::FOGGED;
    IsLocationMaskedToPlayer(at: location, it: player) -> boolean = fog_at(run, it, at.1) == fog::MASKED;
}
