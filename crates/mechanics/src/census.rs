//! What each player owns, counted at the end of every tick.

use std::ops::{Index, IndexMut};

use bevy_ecs::prelude::*;

use crate::{
    Owner, Players, Producer, Rules, Site, Unit,
    rules::{Kind, ResourceId},
};

/// A unit that is not counted, and so takes no supply.
#[derive(Component, Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Phantom;

#[derive(Resource, Default)]
pub struct Census(Vec<Tally>);

#[derive(Clone, Debug, Default)]
pub struct Tally {
    finished: Vec<u32>,
    pub units: u32,
    /// Building sites included.
    pub buildings: u32,
    /// Of the units and buildings, those that are not expendable.
    pub vital: u32,
    /// Units in training included.
    pub supply_used: i32,
    pub supply: i32,
    /// Whether there is a base or the site of one.
    pub has_base: bool,
}

impl Tally {
    /// How many there are of exactly this kind, not counting building sites.
    pub fn finished(&self, kind: Kind) -> u32 {
        self.finished[usize::from(kind.0)]
    }

    /// Whether a requirement is met, by that kind or by what it has become.
    pub fn has(&self, rules: &Rules, kind: Kind) -> bool {
        rules.line_of(kind).any(|kind| self.finished(kind) > 0)
    }

    /// The percentage that is added to each delivery of a resource.
    pub fn bonus(&self, rules: &Rules, resource: ResourceId) -> i32 {
        let standing = rules.all_kinds().filter(|&(kind, _)| self.finished(kind) > 0);
        standing.map(|(_, def)| def.yields[resource]).max().unwrap_or(0)
    }

    pub fn can_feed(&self, supply: u8) -> bool {
        supply == 0 || self.supply_used + i32::from(supply) <= self.supply
    }
}

impl Index<Owner> for Census {
    type Output = Tally;
    fn index(&self, owner: Owner) -> &Tally {
        &self.0[owner.index()]
    }
}

impl IndexMut<Owner> for Census {
    fn index_mut(&mut self, owner: Owner) -> &mut Tally {
        &mut self.0[owner.index()]
    }
}

pub(crate) fn take_census(
    rules: Res<Rules>,
    players: Res<Players>,
    mut census: ResMut<Census>,
    finished: Query<&Unit, (Without<Site>, Without<Phantom>)>,
    sites: Query<&Unit, With<Site>>,
    producers: Query<(&Unit, &Producer)>,
) {
    let tallies = &mut census.0;
    tallies.clear();
    tallies.resize(
        players.count(),
        Tally { finished: vec![0; rules.units.len()], ..Tally::default() },
    );
    finished.iter().for_each(|unit| {
        if let Some(tally) = tallies.get_mut(unit.owner.index()) {
            tally.finished[usize::from(unit.kind.0)] += 1;
        }
    });
    // A game may have thousands of kinds, of which a player owns a few.
    for tally in tallies.iter_mut() {
        for (kind, def) in rules.units.iter().enumerate() {
            if tally.finished[kind] > 0
                && let Some(other) = &def.counts_as
            {
                tally.finished[usize::from(other.0)] += std::mem::take(&mut tally.finished[kind]);
            }
        }
        for (def, &count) in rules.units.iter().zip(&tally.finished).filter(|it| *it.1 > 0) {
            *(if def.is_building() { &mut tally.buildings } else { &mut tally.units }) += count;
            tally.vital += if def.expendable { 0 } else { count };
            tally.supply_used += i32::from(def.supply) * count as i32;
            tally.supply += i32::from(def.feeds) * count as i32;
        }
        tally.supply = tally.supply.min(rules.supply_limit.into());
        tally.has_base = rules.factions.iter().any(|faction| tally.has(&rules, *faction.base));
    }
    for site in &sites {
        let Some(tally) = tallies.get_mut(site.owner.index()) else { continue };
        tally.buildings += 1;
        tally.vital += u32::from(!rules[site.kind].expendable);
        tally.has_base |= rules.factions.iter().any(|faction| *faction.base == site.kind);
    }
    for (unit, producer) in &producers {
        if let Some(item) = producer.queue.front().filter(|_| producer.progress > 0)
            && let Some(tally) = tallies.get_mut(unit.owner.index())
        {
            tally.supply_used += i32::from(item.supply(&rules));
        }
    }
}
