//! All that a map's triggers have changed or are in the middle of. The triggers themselves stay in
//! the map.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use muster_formats::chk::SLOTS;
use muster_math::Pos;
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::{leaderboard::Board, ledger::Ledger};

/// A player as the map numbers them, from 0.
pub type Slot = u8;
/// Left, top, right and bottom, in pixels.
pub type Edges = [i32; 4];

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Triggers {
    /// The persons and computers, in the order of their turns. A melee match has none.
    pub(super) runners: Vec<Runner>,
    pub(super) frames_to_turn: u8,
    /// The frames that were not paused.
    pub(super) frames: u32,
    /// In the game's seconds.
    pub(super) countdown: u32,
    pub(super) countdown_held: bool,
    pub(super) switches: BTreeSet<u8>,
    /// The locations that are no longer where the map put them.
    pub(super) moved: BTreeMap<u32, Edges>,
    pub(super) ledgers: [Ledger; SLOTS],
    /// Each passenger's slot and row, since one that sinks with its carrier dies unreported.
    pub(super) aboard: BTreeMap<SimId, (Slot, u16)>,
    /// Where the computer's units are to patrol to.
    pub(super) waypoint: Pos,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Runner {
    pub slot: Slot,
    /// Milliseconds. A player has one timer, so one trigger's wait holds up that of every other.
    pub waiting: Option<u32>,
    /// A bit for each trigger that has run and is not preserved.
    pub spent: Vec<u64>,
    pub held: BTreeMap<usize, Hold>,
    /// The trigger that has paused the game.
    pub pausing: Option<usize>,
    pub board: Board,
}

/// Where a trigger has stopped to wait.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Hold {
    pub action: usize,
    /// The timer was its own, so the wait is over once that is free.
    pub timed: bool,
}

impl Runner {
    pub fn has_spent(&self, trigger: usize) -> bool {
        self.spent.get(trigger / 64).is_some_and(|bits| bits >> (trigger % 64) & 1 != 0)
    }

    pub fn spend(&mut self, trigger: usize) {
        self.spent.resize(self.spent.len().max(trigger / 64 + 1), 0);
        self.spent[trigger / 64] |= 1 << (trigger % 64);
    }
}

impl Triggers {
    pub fn is_set(&self, switch: u8) -> bool {
        self.switches.contains(&switch)
    }
}
