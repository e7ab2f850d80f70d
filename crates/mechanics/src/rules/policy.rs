//! Where games differ in how a mechanic behaves, and not only in its numbers.

use muster_map::Ground;
use serde::{Deserialize, Serialize};

use super::Price;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Policy {
    pub locomotion: Locomotion,
    pub damage: DamageRule,
    pub defeat: DefeatRule,
    /// Ground that can be walked on but bears no building.
    pub barren: Vec<Ground>,
    /// The builder works inside the site, out of harm's way. Helpers pay as for mending.
    pub builders_enter: bool,
    /// With none, a repair's pace and price follow from those of the thing repaired.
    pub mending: Option<Mending>,
    /// What giving up a site refunds. With none, all but the share that enemies have wrecked.
    pub site_refund_percent: Option<u8>,
    /// What belongs to nobody can be attacked on purpose.
    pub neutrals_attackable: bool,
    /// A shorter limit than [`Producer::LIMIT`](crate::Producer::LIMIT).
    pub queue_limit: Option<u8>,
    pub no_rally_points: bool,
    /// How many units a seat may select at once.
    pub selection_limit: Option<u8>,
    /// Units only close in on their targets. The game's own systems swing, and deal with shields.
    pub own_strikes: bool,
    /// Strikes end as [`Landed`](crate::Landed) missiles, which the game turns into blows.
    pub own_impacts: bool,
    /// Anything may become anything, whatever its size and realm.
    pub any_form: bool,
    /// Workers who crowd a deposit take turns at it, and do not share its pace.
    pub miners_queue: bool,
    /// The computer leaves a miner at a deposit to which it has moved on, however long the haul.
    pub miners_settle: bool,
    /// The game places each player's first base itself.
    pub own_openings: bool,
    /// A second builder does not hasten a site.
    pub lone_builders: bool,
    /// How long mending something whole takes, in percent of its building time. With none, 200.
    pub repair_percent: Option<u16>,
    /// In 256ths of a point for each tick.
    pub shield_gain: u16,
    /// Supply is counted in halves, and shown in wholes.
    pub half_supply: bool,
    /// Cover is an ellipse that grows by so many position units across and down at each step.
    pub cover_steps: Option<[u16; 2]>,
    /// What flies can rescue too.
    pub flyers_rescue: bool,
}

/// How a unit gets to its [`Goal`](crate::Goal).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Locomotion {
    /// In any direction, jostling its neighbours.
    #[default]
    Free,
    /// From cell to cell in eight directions, a diagonal step taking no longer than a straight one.
    Tiled,
    /// The game has a system of its own for it.
    Own,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DamageRule {
    /// Armour takes its value off a blow, but a fifth always gets through.
    #[default]
    Flat,
    /// Armour takes its value off all but the piercing part. Chance deals from half the rest to all.
    Rolled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DefeatRule {
    /// Losing the last building. The buildings of a player with no base are shown to all.
    #[default]
    NoBuildings,
    /// Losing the last unit or building that is not expendable.
    NothingLeft,
}

/// One worker's repairs, whatever they are made to.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mending {
    /// Gained at each stroke.
    pub health: u16,
    /// Ticks between two strokes.
    pub time: u16,
    /// Paid at every other stroke.
    pub price: Price,
}
