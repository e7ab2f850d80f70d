//! The HUD of one seat, as data. It holds nothing that is hidden from its viewer.

use std::sync::Arc;

use crate::scene::{Point, Rgba};
use crate::{art::Rgb, face::Objective, panel::Panel};

pub const CARD_COLUMNS: usize = 4;
pub const CARD_ROWS: usize = 3;
pub const CARD_SLOTS: usize = CARD_ROWS * CARD_COLUMNS;

#[derive(Clone, Debug, Default)]
pub struct Hud {
    /// Whose counters these are, unless they are the person's own.
    pub watching: Option<String>,
    /// The id of that player's faction, which may have a skin of its own.
    pub faction: String,
    pub counters: Vec<Counter>,
    pub seconds: u32,
    pub minimap: Minimap,
    /// The one thing that is selected.
    pub subject: Option<Subject>,
    /// With several selected: a button for each, or for each kind if there are many.
    pub troop: Vec<Button>,
    pub selected: usize,
    /// How to begin, for when nothing is selected.
    pub advice: Vec<String>,
    /// Row by row.
    pub card: [Option<Button>; CARD_SLOTS],
    /// If there are fewer than [`CARD_COLUMNS`], the last slots are unused.
    pub card_columns: Option<usize>,
    /// Idle workers and control groups.
    pub shortcuts: Vec<Button>,
    /// What the leading unit carries, slot by slot. An empty one has no title.
    pub pockets: Vec<Button>,
    pub heroes: Vec<Button>,
    /// The time of day, from 0 at midnight to 1 at the next.
    pub hour: Option<f32>,
    /// What a half-given order waits for, or why it cannot go where the pointer is.
    pub prompt: Option<String>,
    pub refusal: Option<Notice>,
    /// Oldest first.
    pub notices: Vec<Notice>,
    /// How the match is won, while that is news.
    pub goal: Option<Notice>,
    pub story: Story,
    pub writings: Vec<Writing>,
    /// The window pixels on the left and at the top that the seat takes to be covered. Whoever
    /// draws the HUD corrects it with the `hudsize` command.
    pub covered: [u32; 2],
    /// The same at the bottom.
    pub covered_below: u32,
}

/// What a mission has to show now. In a skirmish it is empty.
#[derive(Clone, Debug, Default)]
pub struct Story {
    pub speech: Option<Speech>,
    /// Those that are open, or were settled a moment ago.
    pub objectives: Vec<Objective>,
    pub hint: Option<String>,
    /// What is awaited, and in how many seconds.
    pub countdown: Option<(String, u32)>,
    /// Lines, oldest first, in stretches that have a colour of their own or the usual one.
    pub messages: Vec<(String, Option<Rgb>)>,
    /// What is counted, and the players with their figures.
    pub leaderboard: Option<(String, Vec<(String, String)>)>,
    /// Where to go, in window pixels. It may lie outside the window.
    pub beacon: Option<Point>,
    pub quests: Vec<Panel>,
    /// The person has opened the quests.
    pub reading: bool,
    /// Black bars take the place of the HUD.
    pub letterbox: bool,
    /// It lies over the whole map.
    pub veil: Option<Rgba>,
}

/// Over the map, in window pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Writing {
    pub text: String,
    /// The middle of its foot.
    pub at: Point,
    /// With none, it is a label in a frame.
    pub size: Option<f32>,
    pub colour: Rgba,
}

#[derive(Clone, Debug, Default)]
pub struct Speech {
    pub speaker: String,
    pub portrait: String,
    pub colour: u8,
    pub text: String,
}

/// A resource, the supply, or one part of a price.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counter {
    pub icon: String,
    pub name: String,
    pub text: String,
    /// There is too little.
    pub short: bool,
}

/// An icon that runs a console command, and its tooltip.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Button {
    pub icon: String,
    /// An index into the art's team colours.
    pub colour: u8,
    pub command: Vec<String>,
    /// For the right button of the mouse.
    pub other_command: Vec<String>,
    pub hotkey: Option<String>,
    pub count: Option<usize>,
    /// From 0 to 1.
    pub health: Option<f32>,
    pub mana: Option<f32>,
    /// The share of a wait that is still to go.
    pub waiting: Option<f32>,
    pub active: bool,
    /// It is used without being pressed.
    pub automatic: bool,
    pub title: String,
    pub text: String,
    pub costs: Vec<Counter>,
    /// Numbers for the tooltip, as names and values.
    pub figures: Vec<(String, String)>,
    /// What is missing, in sentences.
    pub missing: Vec<String>,
    /// More than time or resources is missing.
    pub locked: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subject {
    pub portrait: String,
    pub colour: u8,
    pub name: String,
    /// Whose it is, or what it is doing.
    pub note: String,
    /// What it is good for.
    pub text: String,
    /// What it has, and the most that it can have.
    pub health: Option<[i32; 2]>,
    pub shields: Option<[i32; 2]>,
    pub mana: Option<[i32; 2]>,
    pub figures: Vec<(String, String)>,
    /// What is being made, and how far it has got, from 0 to 1.
    pub work: Option<(String, f32)>,
    /// Its queue, or its passengers.
    pub contents: Vec<Button>,
    /// Its level in words, and how far it is towards the next, from 0 to 1.
    pub rank: Option<(String, f32)>,
    /// The spells that are on it.
    pub marks: Vec<Button>,
}

/// Places on it are in cells.
#[derive(Clone, Debug, Default)]
pub struct Minimap {
    pub cells: Point,
    /// It is the same allocation until it is painted again.
    pub picture: Arc<Picture>,
    /// The corners of what the window shows, clockwise from the top left.
    pub view: [Point; 4],
    pub pings: Vec<Ping>,
    /// What everybody knows to lie in unexplored land.
    pub landmarks: Vec<(Point, Rgb)>,
}

#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub size: [usize; 2],
    pub pixels: Vec<Rgb>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ping {
    pub at: Point,
    pub tone: Tone,
    /// From 0 to 1.
    pub age: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    News,
    Danger,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notice {
    pub text: String,
    pub tone: Tone,
    /// From 0 to 1, as it fades away.
    pub opacity: f32,
}
