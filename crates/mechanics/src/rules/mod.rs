//! The numbers of a game, as typed structs. Times are in ticks and distances in 256ths of a cell.

mod effect;
mod link;
mod named;
mod policy;
mod spell;
mod unit;
mod weapon;

use std::{
    ops::{Deref, Index},
    sync::Arc,
};

use bevy_ecs::prelude::*;
pub use effect::{Boost, Flags, StatusDef, UpgradeDef};
pub use link::RulesError;
pub use named::{
    AbilityId, FactionId, HazardId, Kind, Named, Price, ResourceId, StatusId, UpgradeId,
};
pub use policy::{DamageRule, DefeatRule, Locomotion, Mending, Policy};
use serde::{Deserialize, Serialize};
pub use spell::{AbilityDef, Aim, Course, Effect, HazardDef, Pattern, Side};
pub use unit::{Craft, DepositDef, GatherDef, MorphDef, Realm, RepairDef, UnitDef};
pub use weapon::{MissileDef, WeaponDef};

/// A checked and linked [`Rulebook`]. Cloning it is cheap.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Rulebook")]
pub struct Rules(Arc<Rulebook>);

impl Deref for Rules {
    type Target = Rulebook;
    #[inline]
    fn deref(&self) -> &Rulebook {
        &self.0
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulebook {
    pub ticks_per_second: u32,
    pub supply_limit: u16,
    /// Ticks for a caster to regain one mana.
    pub mana_time: u16,
    pub resources: Vec<ResourceDef>,
    pub forest: ForestDef,
    /// What players call the cover that some buildings spread.
    pub cover: String,
    /// What stands where the map has a mine.
    pub mine: Named<Kind>,
    pub factions: Vec<FactionDef>,
    pub units: Vec<UnitDef>,
    pub upgrades: Vec<UpgradeDef>,
    pub abilities: Vec<AbilityDef>,
    pub statuses: Vec<StatusDef>,
    #[serde(default)]
    pub hazards: Vec<HazardDef>,
    #[serde(default)]
    pub policy: Policy,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResourceDef {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForestDef {
    pub resource: Named<ResourceId>,
    /// In each cell.
    pub wood: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FactionDef {
    pub id: String,
    pub name: String,
    pub blurb: String,
    /// The standard opening: this building, these units and this stock.
    pub base: Named<Kind>,
    pub units: Vec<Named<Kind>>,
    pub stock: Price,
}

macro_rules! tables {
    ($($key:ident: $def:ident in $table:ident, $all:ident, $find:ident;)*) => {$(
        impl Index<$key> for Rulebook {
            type Output = $def;
            #[inline]
            fn index(&self, key: $key) -> &$def {
                &self.$table[usize::from(key.0)]
            }
        }

        impl Rulebook {
            pub fn $all(&self) -> impl Iterator<Item = ($key, &$def)> + Clone {
                (0..).map($key).zip(&self.$table)
            }

            /// The key of the definition with this id, in any letter case.
            pub fn $find(&self, id: &str) -> Option<$key> {
                let alike = self.$all().filter(|(_, def)| def.id.eq_ignore_ascii_case(id));
                alike.min_by_key(|(_, def)| def.id != id).map(|(key, _)| key)
            }
        }
    )*};
}

tables! {
    Kind: UnitDef in units, all_kinds, kind;
    UpgradeId: UpgradeDef in upgrades, all_upgrades, upgrade;
    AbilityId: AbilityDef in abilities, all_abilities, ability;
    StatusId: StatusDef in statuses, all_statuses, status;
    HazardId: HazardDef in hazards, all_hazards, hazard;
    ResourceId: ResourceDef in resources, all_resources, resource;
    FactionId: FactionDef in factions, all_factions, faction;
}

impl Rulebook {
    /// A kind and all that it can become, nearest first.
    pub fn line_of(&self, kind: Kind) -> impl Iterator<Item = Kind> {
        let (mut line, mut done) = (vec![kind], 0);
        std::iter::from_fn(move || {
            let kind = *line.get(done)?;
            done += 1;
            for next in &self[kind].becomes {
                if !line.contains(next) {
                    line.push(**next);
                }
            }
            Some(kind)
        })
    }
}
