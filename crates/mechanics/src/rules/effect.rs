//! What changes a unit: upgrades, and the statuses that spells leave.

use serde::{Deserialize, Serialize};

use super::{Kind, Named, Price, UpgradeId};

/// Changes to a unit's stats. Boosts add up.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Boost {
    pub damage: i16,
    /// Moves so much of the damage into the part that armour does not lessen.
    pub piercing: i16,
    pub damage_percent: i16,
    pub armour: i16,
    pub range: i16,
    pub sight: i16,
    pub speed_percent: i16,
    /// Of the rate of attack.
    pub haste_percent: i16,
    /// Of the rate of felling trees.
    pub felling_percent: i16,
    /// Health regained in a thousand ticks.
    pub healing: i16,
    /// Of each weapon's own [`step`](super::WeaponDef::step).
    pub steps: i16,
    /// Only against flyers.
    pub air_range: i16,
    pub mana: i16,
    /// Added to each load of wood, which takes as much longer to fell.
    pub wood: i16,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UpgradeDef {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub price: Price,
    pub time: u16,
    pub requires: Vec<Named<Kind>>,
    pub after: Option<Named<UpgradeId>>,
    /// It boosts units that have any of these tags.
    pub tags: Vec<String>,
    pub boost: Boost,
    /// Units of each first kind turn into the second, which is trained in its stead from then on.
    pub converts: Vec<(Named<Kind>, Named<Kind>)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StatusDef {
    pub id: String,
    pub name: String,
    /// How many ticks it lasts. With none, until it is lifted.
    pub time: u16,
    pub boost: Boost,
    pub damage_per_second: u16,
    pub flags: Flags,
    /// It ends when its bearer strikes or casts.
    pub fragile: bool,
}

/// What a unit is or is not while it has a status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Flags {
    /// Seen only by detectors.
    pub cloaked: bool,
    /// Not seen even by them.
    pub unseen: bool,
    pub invulnerable: bool,
    pub disarmed: bool,
    /// It neither moves, strikes nor obeys.
    pub stunned: bool,
    /// It sees two cells, and detects nothing.
    pub blind: bool,
    pub detects: bool,
    /// Nobody attacks it unasked.
    pub ignored: bool,
}

impl Flags {
    pub(crate) fn with(self, other: Flags) -> Flags {
        Flags {
            cloaked: self.cloaked || other.cloaked,
            unseen: self.unseen || other.unseen,
            invulnerable: self.invulnerable || other.invulnerable,
            disarmed: self.disarmed || other.disarmed || other.stunned,
            stunned: self.stunned || other.stunned,
            blind: self.blind || other.blind,
            detects: self.detects || other.detects,
            ignored: self.ignored || other.ignored,
        }
    }
}
