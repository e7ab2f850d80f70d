//! What a game with heroes and creeps tells the computer, since its rules alone do not.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{Action, Order, Owner, Stock, Who, rules::UnitDef};
use muster_sim::SimId;

/// None of these may tell what the player's fog hides.
#[derive(Resource, Clone, Copy)]
pub struct Counsel {
    pub is_hero: fn(&UnitDef) -> bool,
    /// Whether a unit is a worker under arms for a while.
    pub is_levied: fn(&World, SimId) -> bool,
    /// The owner of the creeps, who guard their camps and take no part in the contest.
    pub creeps: fn(&World) -> Owner,
    /// How a hero should spend a skill point.
    pub learn: fn(&World, SimId) -> Option<Action>,
    /// The spell or item that a unit should use now.
    pub cast: fn(&World, Who) -> Option<Action>,
    /// How a building could bring a fallen hero back, with the price and the supply that it takes.
    pub revive: fn(&World, Who) -> Option<(Action, Stock, u8)>,
    /// The items within a reach that a hero could take, each with the order to do so.
    pub loot: fn(&World, Who, i32) -> Vec<(Pos, Order)>,
    /// How a base takes hold of a mine beside it, where that is not done by building.
    pub claim: fn(&World, Who) -> Option<Action>,
    /// How a building calls workers to its defence, or sends them back.
    pub alarm: fn(&World, Who, bool) -> Option<Action>,
}
