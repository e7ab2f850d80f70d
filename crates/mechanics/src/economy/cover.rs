//! The growth that some buildings spread over the ground, and that others need: moss, creep, blight.

use bevy_ecs::prelude::*;
use muster_math::{Area, CELL, Cell, Pos};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    Health, MAX_SIGHT, Memory, Position, Rules, Terrain, Unit, Units, sight::Disc,
    unit::in_id_order,
};

/// Ticks for cover to advance by one cell.
const CREEP: u32 = 30;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Spread {
    /// In cells.
    pub radius: u8,
}

fn patch(rules: &Rules, at: Pos, radius: u8) -> Vec<Cell> {
    match rules.policy.cover_steps {
        _ if radius == 0 => Vec::new(),
        None => Disc { centre: at.cell(), radius }.cells().collect(),
        Some(steps) => {
            let half = |step: u16| (i32::from(step) * i32::from(radius)).min(MAX_SIGHT * CELL);
            let [across, down] = steps.map(half);
            let square = |a: i32, b: i32| (i64::from(a) * i64::from(b)).pow(2);
            let inside = |cell: &Cell| {
                let Pos { x, y } = cell.centre() - at;
                square(x, down) + square(y, across) <= square(across, down)
            };
            let reach = Pos::new(across, down);
            Area { min: (at - reach).cell(), max: (at + reach).cell() }
                .cells()
                .filter(inside)
                .collect()
        }
    }
}

pub fn set_spread(world: &mut World, id: SimId, radius: u8) -> Option<()> {
    let (at, rules) = (world.who(id)?.at, world.resource::<Rules>().clone());
    let old = std::mem::replace(&mut world.unit_mut::<Spread>(id)?.radius, radius);
    let tiles = &mut world.resource_mut::<Terrain>().into_inner().tiles;
    let mut changed = Vec::new();
    for (radius, change) in [(radius, 1), (old, -1)] {
        for cell in patch(&rules, at, radius) {
            let Some(tile) = tiles.get_mut(cell) else { continue };
            let before = *tile;
            tile.spreaders = tile.spreaders.wrapping_add_signed(change);
            changed.extend((tile.covered() != before.covered()).then_some((cell, before)));
        }
    }
    world.resource_scope(|world, mut memory: Mut<Memory>| {
        for (cell, before) in changed {
            memory.keep(world.resource(), world.resource(), cell, before);
        }
    });
    Some(())
}

pub(crate) fn spread_cover(world: &mut World, spreaders: &mut QueryState<&SimId, With<Spread>>) {
    if !world.resource::<Tick>().every(CREEP) {
        return;
    }
    for id in in_id_order(world, spreaders) {
        if let (Some(who), Some(&Spread { radius })) = (world.who(id), world.unit(id))
            && radius < world.resource::<Rules>()[who.kind].spreads
        {
            set_spread(world, id, radius + 1);
        }
    }
}

pub(crate) fn lay_cover(
    rules: Res<Rules>,
    mut terrain: ResMut<Terrain>,
    spreaders: Query<(&Position, &Spread)>,
) {
    for cell in
        spreaders.iter().flat_map(|(position, spread)| patch(&rules, position.at, spread.radius))
    {
        if let Some(tile) = terrain.tiles.get_mut(cell) {
            tile.spreaders = tile.spreaders.wrapping_add(1);
        }
    }
}

/// Only those who have been left in peace for a few seconds heal.
pub(crate) fn heal_on_cover(
    (tick, rules, terrain): (Res<Tick>, Res<Rules>, Res<Terrain>),
    mut units: Query<(&Unit, &Position, &mut Health), Without<crate::Site>>,
) {
    if !tick.every(rules.ticks_per_second) {
        return;
    }
    for (unit, position, mut health) in &mut units {
        let def = &rules[unit.kind];
        let rested = health.hurt.is_none_or(|then| tick.0 - then > 3 * rules.ticks_per_second);
        if def.heals_on_cover > 0 && rested && terrain.tiles()[position.at.cell()].covered() {
            health.heal(def.heals_on_cover.into(), def.health);
        }
    }
}
