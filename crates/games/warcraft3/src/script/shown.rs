//! What a script has put before the eye. It is saved, and no rule of play reads it.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use muster_jass::Handle;
use muster_math::Pos;
use muster_mechanics::{Owner, Owners};
use muster_runtime::Request;
use muster_sim::SimId;
pub use muster_triggers::Words;
use serde::{Deserialize, Serialize};

use crate::data::Id;

/// Texts, pings, sounds, speeches and quests' objectives are in the shared journals.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Shown {
    pub effects: BTreeMap<Handle, Effect>,
    pub tags: BTreeMap<Handle, Tag>,
    pub bolts: BTreeMap<Handle, Bolt>,
    pub lenses: BTreeMap<Owner, Lens>,
    pub air: Air,
    pub(super) dialogs: BTreeMap<Handle, Dialog>,
    pub(super) buttons_made: u32,
    pub(super) timers: BTreeMap<Handle, TimerDialog>,
    pub(super) boards: BTreeMap<Handle, Board>,
    pub quests: BTreeMap<Handle, Quest>,
    /// Of the last tick.
    pub(super) requests: Vec<(Owners, Request)>,
    /// As each player has last said.
    pub(super) selections: BTreeMap<Owner, Vec<SimId>>,
}

/// How one unit differs from its kind.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Appearance {
    pub scale: Option<f32>,
    /// With its opacity.
    pub tint: Option<[u8; 4]>,
    /// A team colour that is not its owner's.
    pub colour: Option<u8>,
    /// In world units.
    pub fly_height: Option<f32>,
    /// Of its animations.
    pub pace: Option<f32>,
    /// The words of a sequence's name, and the tick on which it began.
    pub animation: Option<(String, u32)>,
    /// Words that are added to the name of each.
    pub properties: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Effect {
    pub model: String,
    pub at: Pos,
    /// A unit, and the words of one of its attachments.
    pub on: Option<(SimId, String)>,
    pub began: u32,
    /// It then plays its death, and is kept for long enough to do so.
    pub ended: Option<u32>,
    pub audience: Owners,
}

/// Writing that floats over the map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tag {
    pub text: Words,
    /// As a share of the screen's height.
    pub size: f32,
    pub at: Pos,
    /// Above the ground, in world units.
    pub height: f32,
    pub colour: [u8; 4],
    /// Across and up the screen, as shares of it in a second.
    pub velocity: [f32; 2],
    pub began: u32,
    /// In ticks from its beginning. They count only if it is not permanent.
    pub fades: u32,
    pub lasts: u32,
    pub permanent: bool,
    pub audience: Owners,
}

/// The light, the weather and the colours of the land.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Air {
    /// Its colour from 0 to 1, and the distances at which it begins and hides all.
    pub haze: Option<([f32; 3], [f32; 2])>,
    pub water: Option<[u8; 4]>,
    pub indoors: bool,
    /// Each with its id in `Weather.slk`, its corners, and whether it is on.
    pub weather: BTreeMap<Handle, (Id, [Pos; 2], bool)>,
    /// By the number of a corner of the ground, its place among the map's textures.
    pub soils: BTreeMap<u32, u8>,
}

/// Lightning.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bolt {
    /// A row of `LightningData.slk`.
    pub sort: String,
    /// Each with its height in world units, unless it is on the ground.
    pub ends: [(Pos, Option<f32>); 2],
    pub tint: [f32; 4],
    pub audience: Owners,
}

/// What a script has done to one player's camera and screen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lens {
    /// By the number of their `camerafield`: 0 distance, 2 angle of attack, 3 field of view,
    /// 5 rotation and 6 height. Angles are in degrees.
    pub fields: BTreeMap<i32, f32>,
    pub follows: Option<SimId>,
    /// Where it was last sent.
    pub target: [f32; 2],
    /// West, south, east and north, in world units.
    pub bounds: Option<[f32; 4]>,
    /// The latest, oldest first.
    pub moves: Vec<Move>,
    pub letterbox: bool,
    /// The player can only watch.
    pub locked: bool,
    pub filter: Filter,
    /// In world units.
    pub quake: f32,
    /// Where the space bar goes.
    pub alert: Option<[f32; 2]>,
    /// The units last pointed out, with the tick.
    pub marked: Vec<(SimId, u32)>,
    /// Files, with semicolons between them.
    pub music: String,
    pub silent: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Move {
    /// Counted from 1.
    pub number: u32,
    pub tick: u32,
    pub seconds: f32,
    pub target: Option<[f32; 2]>,
    pub fields: Option<BTreeMap<i32, f32>>,
}

/// A fade from one colour to another, over the whole screen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Filter {
    pub texture: String,
    pub colours: [[u8; 4]; 2],
    /// In ticks.
    pub lasts: u32,
    /// The tick on which it was put up.
    pub since: Option<u32>,
}

impl Filter {
    pub fn colour(&self, now: u32) -> Option<[u8; 4]> {
        let age = now.saturating_sub(self.since?);
        let share = if age < self.lasts { age as f32 / self.lasts as f32 } else { 1.0 };
        let [from, to] = self.colours.map(|colour| colour.map(f32::from));
        let blend = |part: usize| (from[part] + (to[part] - from[part]) * share) as u8;
        let [red, green, blue, alpha] = std::array::from_fn(blend);
        // Other textures are mostly clear.
        Some(match self.texture.to_lowercase() {
            name if name.contains("black_mask") => [0, 0, 0, alpha],
            name if name.contains("white_mask") => [red, green, blue, alpha],
            _ => [red, green, blue, alpha / 5],
        })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Dialog {
    pub message: Option<Words>,
    pub buttons: Vec<Button>,
    pub audience: Owners,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Button {
    pub handle: Handle,
    /// What a command calls it.
    pub number: u32,
    pub label: Words,
    pub quits: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct TimerDialog {
    pub timer: Handle,
    pub title: Option<Words>,
    pub seconds: u32,
    /// Where it has no timer: the tick that it counts down to.
    pub ends: Option<u32>,
    pub audience: Owners,
}

/// A multiboard, or a leaderboard, which has a label and a value in each row.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Board {
    pub title: Option<Words>,
    pub columns: usize,
    pub rows: Vec<BoardRow>,
    pub minimised: Owners,
    pub audience: Owners,
    /// Those whose leaderboard it is. A multiboard has none.
    pub holders: Option<Owners>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct BoardRow {
    pub cells: BTreeMap<usize, Words>,
    pub value: i32,
    pub player: Option<u8>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Quest {
    pub title: Option<Words>,
    pub description: Option<Words>,
    pub optional: bool,
    pub undiscovered: bool,
    pub disabled: bool,
    pub completed: bool,
    pub failed: bool,
    /// The tick of its last change.
    pub changed: u32,
    /// Each with whether it is done.
    pub items: Vec<(Handle, Option<Words>, bool)>,
}
