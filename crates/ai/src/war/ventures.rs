//! What the computer keeps in mind only in a game with a [`Counsel`](crate::Counsel).

use muster_math::Pos;
use serde::{Deserialize, Serialize};

use super::{alarm::Alarm, camps::Camps, heroes::Spoils, raids::Raids};

/// It is saved apart from the rest of a mind, so that other games' matches hold none of it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ventures {
    pub camps: Camps,
    pub(super) raids: Raids,
    pub(super) spoils: Spoils,
    pub(super) alarm: Alarm,
}

impl Ventures {
    pub fn plan(&self) -> Option<(Pos, String)> {
        self.raids.plan()
    }
}
