//! The creeps' camps, and what it takes to clear one.

use std::collections::BTreeSet;

use muster_math::{CELL, Pos};
use muster_mechanics::{
    Crowd, Stats,
    rules::{Kind, Realm},
};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{
    role::{Role, hits},
    turn::{Own, Turn},
};

/// Creeps this near each other fight as one camp, and so do they with whoever passes this near.
pub(super) const EARSHOT: i32 = 9 * CELL;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Camp {
    pub at: Pos,
    pub creeps: Vec<(SimId, Kind)>,
}

/// Like the mines, they are known from the start. That one has fallen has to be seen.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Camps(Option<Vec<Camp>>);

impl Camps {
    pub fn watch(&mut self, turn: &Turn) {
        let crowd = turn.world.resource::<Crowd>();
        self.0.get_or_insert_with(|| find(turn)).retain_mut(|camp| {
            if turn.vision.sees_cell(camp.at.cell()) {
                camp.creeps.retain(|it| crowd.body(it.0).is_some_and(|it| turn.is_creep(it.owner)));
            }
            !camp.creeps.is_empty()
        });
    }

    pub fn all(&self) -> &[Camp] {
        self.0.as_deref().unwrap_or_default()
    }
}

fn find(turn: &Turn) -> Vec<Camp> {
    let crowd = turn.world.resource::<Crowd>();
    let creeps = crowd.bodies().iter().filter(|it| turn.is_creep(it.owner) && it.armed);
    let mut left: BTreeSet<_> = creeps.map(|it| it.id).collect();
    let mut camps = Vec::new();
    while let Some(first) = left.first().and_then(|&id| crowd.body(id)) {
        let near = crowd.near(first.at, EARSHOT).filter(|it| left.remove(&it.id));
        let mut creeps: Vec<_> = near.map(|it| (it.id, it.kind)).collect();
        creeps.sort_unstable();
        left.remove(&first.id);
        camps.push(Camp { at: first.at, creeps });
    }
    camps
}

impl Camp {
    /// Whether some soldiers are so many times as strong, in percent. A price says little of a creep or
    /// of a hero, so a side's strength is what it can bear times what it deals.
    pub fn falls_to(&self, turn: &Turn, party: &[&Own], percent: i32) -> bool {
        let defs = self.creeps.iter().map(|&(_, kind)| &turn.rules[kind]);
        let theirs = defs.clone().map(|def| {
            let weapon = def.weapon.as_ref().map_or((0, 1), |it| (it.damage.into(), it.cooldown));
            (def.health.into(), def.armour.into(), weapon.0, weapon.1)
        });
        let aloft = defs.clone().any(|def| def.realm == Realm::Air);
        let ours = party.iter().filter_map(|unit| {
            let stats = unit.entity.get::<Stats>()?;
            let damage = match unit.role {
                _ if !hits(unit.def, if aloft { Realm::Air } else { Realm::Land }) => 0,
                // Its spells count for half as much again.
                Role::Hero => stats.damage.saturating_add(stats.damage / 2),
                _ => stats.damage,
            };
            Some((unit.health.now, stats.armour, damage, stats.cooldown))
        });
        100 * strength(ours) > i128::from(percent) * strength(theirs)
    }
}

/// Each fighter is its health, armour, damage and cooldown.
fn strength(fighters: impl Iterator<Item = (i32, i32, i32, u16)>) -> i128 {
    let (borne, dealt) = fighters.fold((0, 0), |sum, (health, armour, damage, cooldown)| {
        let borne = i128::from(health) * i128::from(16 + armour.clamp(0, 1000));
        (sum.0 + borne, sum.1 + 1000 * i128::from(damage) / i128::from(cooldown.max(1)))
    });
    borne * dealt
}
