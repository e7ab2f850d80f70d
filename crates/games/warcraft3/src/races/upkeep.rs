//! The tax that a large army puts on what workers bring in.

use bevy_ecs::prelude::*;
use muster_mechanics::{Census, Event, Events, Owner, Players, Stock};

use crate::{
    data::{Catalog, Edition},
    rulebook::measure::share,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Upkeep {
    /// 0 for none, 1 for low and 2 for high, unless the map has others.
    pub level: usize,
    /// In percent.
    pub gold_tax: i32,
    pub lumber_tax: i32,
}

pub fn upkeep(world: &World, owner: Owner) -> Upkeep {
    let catalog = world.resource::<Catalog>();
    // The usual figures are in no file; they are those of the game's manual and strategy guide.
    let steps = match catalog.edition() {
        Edition::ReignOfChaos => [40_000, 70_000],
        Edition::FrozenThrone => [50_000, 80_000],
    };
    let listed = |name, usual: &[i32]| match catalog.constants().has(name) {
        true => catalog.constants().millis(name).collect(),
        false => usual.to_vec(),
    };
    let playing = world.resource::<Players>().get(owner);
    let food = playing.map_or(0, |_| world.resource::<Census>()[owner].supply_used);
    let level =
        listed("UpkeepUsage", &steps).iter().take_while(|&&most| food > most / 1000).count();
    let tax = |name, usual| {
        let rates = listed(name, usual);
        rates.get(level).or(rates.last()).map_or(0, |milli| (milli / 10).clamp(0, 100))
    };
    let (gold_tax, lumber_tax) =
        (tax("UpkeepGoldTax", &[0, 300, 600]), tax("UpkeepLumberTax", &[]));
    Upkeep { level, gold_tax, lumber_tax }
}

/// Takes the tax off this tick's deliveries, and off their reports.
pub(super) fn levy(world: &mut World) {
    world.resource_scope(|world, mut events: Mut<Events>| {
        for event in &mut events.0 {
            let Event::Delivered { who, load } = event else { continue };
            let Upkeep { gold_tax, lumber_tax, .. } = upkeep(world, who.owner);
            let tax =
                Stock([share(load.0[0], 10 * gold_tax), share(load.0[1], 10 * lumber_tax), 0, 0]);
            *load -= tax;
            let player = &mut world.resource_mut::<Players>().into_inner()[who.owner];
            player.stock -= tax;
            player.score.gathered -= tax;
        }
    });
}
