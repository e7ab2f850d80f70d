//! Units that a file puts on the map.

use anyhow::{Result, ensure};
use bevy_ecs::prelude::*;
use muster_math::Cell;
use muster_mechanics::{Caster, Deposit, Health, Owner, Rules, Unit, Units, place};
use muster_sim::{Ids, SimId};
use serde::{Deserialize, Serialize};

use crate::names::{find, on_map, player};

/// Nothing more is placed once this many units have been alive together.
const MAX_UNITS: usize = 100_000;

/// The name by which a file speaks of a unit and its fellows.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Group(String);

impl Group {
    pub fn holds(world: &World, name: &str, id: SimId) -> bool {
        world.unit::<Group>(id).is_some_and(|group| group.0.eq_ignore_ascii_case(name))
    }

    pub(crate) fn enlist(world: &mut World, name: &str, id: SimId) {
        world.attach(id, Group(name.to_owned()));
    }
}

/// One or more of a kind, in one place.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squad {
    /// The [`Group`] that they join.
    pub name: Option<String>,
    kind: String,
    #[serde(default)]
    owner: Owner,
    /// They belong to nobody, and nobody attacks them, until a script gives them away.
    #[serde(default)]
    neutral: bool,
    /// The middle of a group of units, or the top left of a building.
    at: Cell,
    count: Option<usize>,
    health: Option<u16>,
    mana: Option<u16>,
    /// What a deposit holds.
    amount: Option<u32>,
}

impl Squad {
    pub(crate) fn unit(&self, world: &World) -> Result<Unit> {
        let rules = world.resource::<Rules>();
        let kind = find("kind", &self.kind, rules.kind(&self.kind))?;
        on_map(world, self.at)?;
        let natural = rules[kind].deposit.is_some() && rules[kind].founded_on.is_none();
        let neutral = self.neutral || natural;
        Ok(Unit { kind, owner: if neutral { Owner::NEUTRAL } else { player(world, self.owner)? } })
    }

    /// Fails if there is no room for all of them, though those that fit stay.
    pub fn place(&self, world: &mut World) -> Result<Vec<SimId>> {
        let (unit, count) = (self.unit(world)?, self.count.unwrap_or(1));
        let room = MAX_UNITS.saturating_sub(world.resource::<Ids>().slots());
        ensure!(count <= room, "it goes over the limit of {MAX_UNITS} units");
        let rules = world.resource::<Rules>().clone();
        let def = &rules[unit.kind];
        let ids = place(world, unit, def.area_from(self.at).centre(), count);
        for &id in &ids {
            self.health.into_iter().for_each(|health| set_health(world, id, health));
            if let Some((caster, mana)) = world.unit_mut::<Caster>(id).zip(self.mana) {
                caster.mana = mana;
            }
            if let Some((deposit, amount)) = world.unit_mut::<Deposit>(id).zip(self.amount) {
                deposit.left = amount;
            }
            self.name.iter().for_each(|name| Group::enlist(world, name, id));
        }
        ensure!(ids.len() == count, "there is no room for it at {}", self.at);
        Ok(ids)
    }
}

pub(crate) fn set_health(world: &mut World, id: SimId, wanted: u16) {
    let full = world.unit::<Unit>(id).map(|unit| world.resource::<Rules>()[unit.kind].health);
    if let Some((health, full)) = world.unit_mut::<Health>(id).zip(full) {
        health.now = wanted.min(full).max(1).into();
    }
}
