//! A melee on a map's ground, with none of its script.

use bevy_ecs::prelude::*;
use muster_math::{CELL, Pos};
use muster_mechanics::{
    Deposit, Owner, Players, Position, Rules, Unit, Units, place, set_spread, spawn,
};

use crate::{chart::Chart, data::Id, rulebook, slots::Slots, space};

/// Creeps this near to a start are left out, as the game's own melee has it.
const CLEARING: i32 = space::length(1500);
/// The editor's marker of a start.
const START: &[u8; 4] = b"sloc";

pub(super) fn populate(world: &mut World, chart: &Chart) {
    let (rules, slots) = (world.resource::<Rules>().clone(), world.resource::<Slots>().clone());
    let contenders = world.resource::<Players>().iter().filter(|(_, it)| !it.bystander);
    let homes: Vec<_> = contenders.map(|(owner, it)| (owner, it.home.corner())).collect();
    for record in chart.land.map.units.iter().filter(|it| it.owner >= slots.players.into()) {
        let ([x, y, _], owner) = (record.placement.position, slots.owner(record.owner as u8));
        let at = chart.land.space.pos(x, y);
        let in_the_way =
            owner != Owner::NEUTRAL && homes.iter().any(|it| it.1.within(CLEARING, at));
        let kind = rulebook::kind(&rules, Id(record.placement.kind))
            .filter(|_| !in_the_way && record.placement.kind != *START);
        let Some(id) = kind.and_then(|kind| spawn(world, Unit { kind, owner }, at)) else {
            continue;
        };
        let facing = space::angle(record.placement.facing.to_degrees());
        world.unit_mut::<Position>(id).into_iter().for_each(|it| it.facing = facing);
        world.unit_mut::<Deposit>(id).into_iter().for_each(|it| it.left = record.gold);
    }
    for (owner, home) in homes {
        let player = &mut world.resource_mut::<Players>().into_inner()[owner];
        let faction = &rules[player.faction];
        player.stock = *faction.stock;
        if let Some(base) = spawn(world, Unit { kind: *faction.base, owner }, home) {
            set_spread(world, base, rules[*faction.base].spreads);
        }
        for (number, kind) in (-2..).zip(&faction.units) {
            place(world, Unit { kind: **kind, owner }, home + Pos::new(number * CELL, 5 * CELL), 1);
        }
    }
}
