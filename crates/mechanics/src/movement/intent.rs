//! What an order asks of a unit's legs: where to go, and how to treat those in the way.

use muster_math::{Area, Pos};
use serde::{Deserialize, Serialize};

use crate::Body;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    pub spot: Pos,
    /// What the flow field leads to. The spot is in it, or in a straight line from it.
    pub field: Area,
}

impl Goal {
    pub(crate) fn at(spot: Pos) -> Goal {
        Goal { spot, field: Area::of(spot.cell()) }
    }

    pub(crate) fn beside(area: Area) -> Goal {
        Goal { spot: area.centre(), field: area }
    }

    pub(crate) fn of(body: &Body) -> Goal {
        if body.building { Goal::beside(body.area()) } else { Goal::at(body.at) }
    }
}

/// How a unit deals with others in its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    /// Standing, and making way for friends.
    #[default]
    Loose,
    /// Standing its ground.
    Planted,
    /// Trading blows, or waiting for its turn to.
    Fighting,
    /// Going somewhere, through its friends if it must.
    Marching,
    /// The same, but it lines up behind friends who are fighting.
    Advancing,
    /// Looking for a gap in a fight.
    Pressing,
    /// On an errand. It passes through everybody, so that a mine can never jam.
    Slipping,
    /// At work on an errand, sharing the room with other workers.
    Toiling,
    /// At work within a building, where it can be neither seen nor hurt.
    Inside,
}

impl Gait {
    #[inline]
    pub fn at_work(self) -> bool {
        matches!(self, Gait::Toiling | Gait::Inside)
    }
}
