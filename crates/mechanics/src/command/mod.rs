//! The only way in. Mouse, console, computer, network, replay and test all submit these.

mod apply;
mod backlog;
mod check;
mod context;
mod refusal;

pub(crate) use apply::obey_commands;
pub use apply::order_units;
pub(crate) use backlog::Backlog;
use bevy_ecs::prelude::*;
pub use check::{can_obey, check, check_ability, check_item, check_requirements};
pub use context::context_order;
use muster_math::Pos;
use muster_sim::SimId;
pub use refusal::{Refusal, Verdict, demand};
use serde::{Deserialize, Serialize};

use crate::{Deed, Item, Order, Owner, Stock, Target, Unit};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub owner: Owner,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Those of the units that can, obey. One alone builds or casts: the nearest that is able.
    Order {
        units: Vec<SimId>,
        order: Order,
        queued: bool,
    },
    /// Train, research or become.
    Produce {
        at: SimId,
        item: Item,
    },
    /// Take an item off a queue, or give up a building site, for a refund.
    Cancel {
        at: SimId,
        index: u8,
    },
    Rally {
        at: SimId,
        target: Target,
    },
    /// Offer or accept an alliance; or withdraw the offer, and leave the other's team.
    Ally {
        with: Owner,
        on: bool,
    },
    /// Lend one's sight. Allies have it anyway.
    ShareVision {
        with: Owner,
        on: bool,
    },
    Gift {
        to: Owner,
        stock: Stock,
    },
    /// Let the computer play for the sender, or stop it.
    Delegate(bool),
    Surrender,
    Cheat(Cheat),
    /// A command that a mod has added, as `MOD.NAME`. The keeper of the gate carries it out.
    Mod {
        name: String,
        words: Vec<String>,
    },
    /// One that the game has added. Its [`Customs`](crate::Customs) check it and carry it out.
    Deed(Deed),
    Signal(Signal),
}

/// What a person does that only a map's script heeds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    /// A line of chat.
    Said(String),
    /// The number of a button that the script has put up.
    Pressed(u32),
    Selected(Vec<SimId>),
    /// The key that skips a scene.
    Skipped,
}

impl Signal {
    /// The most bytes in a line, and units in a selection.
    pub const LIMIT: usize = 255;

    fn is_well_formed(&self) -> bool {
        match self {
            Signal::Said(text) => text.len() <= Signal::LIMIT,
            Signal::Selected(units) => units.len() <= Signal::LIMIT,
            Signal::Pressed(_) | Signal::Skipped => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cheat {
    Grant(Stock),
    /// Lifts the fog, or lets it fall again.
    Reveal,
    Spawn {
        unit: Unit,
        at: Pos,
        count: u16,
    },
    Kill(SimId),
}

/// The commands that the next tick will obey, in order.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Inbox(pub Vec<Command>);
