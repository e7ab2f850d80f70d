//! Queues: training, research, and buildings that become others.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use muster_map::Ground;
use muster_math::{CELL, Pos};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::{doors::exit, morph};
use crate::{
    Census, Event, Events, Order, Owner, Players, Refusal, Rules, Source, Stats, Stock, Target,
    Terrain, Unit, Units, Who, can_obey,
    change::promoted,
    context_order, order_units, research,
    rules::{Kind, Named, UnitDef, UpgradeDef, UpgradeId},
    transform,
    unit::in_id_order,
    vitality::bring_to_life,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Item {
    Unit(Kind),
    Upgrade(UpgradeId),
    Become(Kind),
}

impl Item {
    pub fn offered_by(def: &UnitDef) -> impl Iterator<Item = Item> {
        let units = def.trains.iter().map(|kind| Item::Unit(**kind));
        let upgrades = def.researches.iter().map(|upgrade| Item::Upgrade(**upgrade));
        units.chain(upgrades).chain(def.becomes.iter().map(|kind| Item::Become(**kind)))
    }

    pub fn price(self, rules: &Rules) -> Stock {
        match self {
            Item::Unit(kind) | Item::Become(kind) => *rules[kind].price,
            Item::Upgrade(upgrade) => *rules[upgrade].price,
        }
    }

    pub fn time(self, rules: &Rules) -> u16 {
        match self {
            Item::Unit(kind) | Item::Become(kind) => rules[kind].time,
            Item::Upgrade(upgrade) => rules[upgrade].time,
        }
    }

    pub fn requires(self, rules: &Rules) -> &[Named<Kind>] {
        match self {
            Item::Unit(kind) | Item::Become(kind) => &rules[kind].requires,
            Item::Upgrade(upgrade) => &rules[upgrade].requires,
        }
    }

    pub fn supply(self, rules: &Rules) -> u8 {
        let (Item::Unit(kind) | Item::Become(kind)) = self else { return 0 };
        match &rules[kind].morph {
            Some(morph) => rules[kind]
                .supply
                .saturating_mul(morph.brood)
                .saturating_sub(rules[*morph.shell].supply),
            None if self == Item::Unit(kind) => rules[kind].supply,
            None => 0,
        }
    }
}

/// Whether an item is open to a player at all, whatever they own and can afford.
pub fn available(world: &World, owner: Owner, item: Item) -> Result<(), Refusal> {
    let rules = world.resource::<Rules>();
    let player = world.resource::<Players>().get(owner).ok_or(Refusal::NotPlaying)?;
    let banned = match item {
        Item::Upgrade(upgrade) => player.bans.upgrades.contains(&upgrade),
        Item::Unit(kind) | Item::Become(kind) => {
            player.bans.kinds.contains(&kind) || promoted(world, Unit { kind, owner }) != kind
        }
    };
    let unlocks = |def: &UpgradeDef| def.converts.iter().any(|(_, to)| item == Item::Unit(**to));
    match rules.all_upgrades().find(|(_, def)| unlocks(def)) {
        _ if banned => Err(Refusal::Forbidden),
        Some((first, _)) if !player.upgrades.contains(&first) => {
            Err(Refusal::RequiresUpgrade(first))
        }
        _ => Ok(()),
    }
}

/// Items are paid for when queued. A unit takes up supply once its training starts.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Producer {
    pub queue: VecDeque<Item>,
    /// Ticks spent on the first item.
    pub progress: u16,
    /// The first item is waiting for supply.
    pub starved: bool,
    pub rally: Option<Target>,
}

impl Producer {
    /// The longest queue.
    pub const LIMIT: usize = 6;

    pub fn limit(rules: &Rules) -> usize {
        rules.policy.queue_limit.map_or(Producer::LIMIT, |it| usize::from(it).min(Producer::LIMIT))
    }

    pub fn cancel(&mut self, index: usize) -> Option<Item> {
        if index == 0 {
            (self.progress, self.starved) = (0, false);
        }
        self.queue.remove(index)
    }
}

pub(crate) fn produce(world: &mut World, producers: &mut QueryState<&SimId, With<Producer>>) {
    let rules = world.resource::<Rules>().clone();
    for id in in_id_order(world, producers) {
        work_on_queue(world, &rules, id);
    }
}

fn work_on_queue(world: &mut World, rules: &Rules, id: SimId) -> Option<()> {
    let producer = world.unit::<Producer>(id)?;
    let (item, progress, who) = (*producer.queue.front()?, producer.progress, world.who(id)?);
    if world.unit::<Stats>(id)?.flags.stunned || who.owner == Owner::NEUTRAL {
        return None;
    }
    let morph = if let Item::Become(kind) = item { rules[kind].morph.as_ref() } else { None };
    if progress == 0 {
        let tally = &mut world.resource_mut::<Census>().into_inner()[who.owner];
        let starved = !tally.can_feed(item.supply(rules));
        tally.supply_used += if starved { 0 } else { item.supply(rules).into() };
        let known = std::mem::replace(&mut world.unit_mut::<Producer>(id)?.starved, starved);
        if starved && !known {
            Events::report(world, Event::Refused { owner: who.owner, why: Refusal::Supply });
        }
        if starved {
            return None;
        }
        if let Some(morph) = morph {
            morph::enter_shell(world, who, morph)?;
        }
    }
    let progress = progress.saturating_add(1).min(item.time(rules).max(1));
    world.unit_mut::<Producer>(id)?.progress = progress;
    if progress < item.time(rules) {
        return None;
    }
    match item {
        Item::Unit(kind) => release(world, rules, who, kind)?,
        Item::Upgrade(upgrade) => {
            research(world, who.owner, upgrade);
            Events::report(world, Event::Researched { who, upgrade });
        }
        Item::Become(kind) if let Some(morph) = morph => morph::hatch(world, id, kind, morph)?,
        Item::Become(kind) => {
            transform(world, id, kind)?;
            Events::report(world, Event::Built(Who { kind, ..who }));
        }
    }
    world.unit_mut::<Producer>(id)?.cancel(0).map(drop)
}

/// Lets a new unit out and sends it to the rally point. It waits inside while there is no room.
fn release(world: &mut World, rules: &Rules, maker: Who, kind: Kind) -> Option<()> {
    let kind = promoted(world, Unit { kind, owner: maker.owner });
    let rally = world.unit::<Producer>(maker.id)?.rally;
    let toward = match rally {
        Some(Target::Ground(at)) => Some(at),
        Some(Target::Unit(id)) => world.who(id).map(|who| who.at),
        None => None,
    };
    let area = rules[maker.kind].area_around(maker.at);
    let at = exit(world, &rules[kind], area, toward.unwrap_or(maker.at + Pos::new(0, 8 * CELL)))?;
    let id = bring_to_life(world, Unit { kind, owner: maker.owner }, at)?;
    world.resource_mut::<Players>()[maker.owner].score.trained += 1;
    Events::report(world, Event::Trained(world.who(id)?));
    // A rally point on a tree outlasts the tree: the worker finds the next one.
    let tiles = world.resource::<Terrain>().tiles();
    let felling = toward.map(Pos::cell).filter(|&cell| {
        tiles[cell].ground == Ground::Forest
            && rally.is_some_and(|it| matches!(it, Target::Ground(_)))
    });
    let felling = felling.map(|cell| Order::Gather(Source::Tree(cell)));
    let felling = felling.filter(|&order| can_obey(world, id, order).is_ok());
    if let Some(order) = felling.or_else(|| context_order(world, id, rally?)) {
        order_units(world, vec![id], order, false);
    }
    Some(())
}
