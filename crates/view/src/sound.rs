//! What a game sounds like, as `sound/sounds.ron` holds it, and what is to be played. Paths are
//! relative to that file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sounds {
    /// The takes of each effect, by its name. They are played in turn.
    pub effects: BTreeMap<String, Vec<String>>,
    /// Effects by the id of the unit, building, projectile, ability or resource that makes them.
    pub things: BTreeMap<String, BTreeMap<Deed, String>>,
    pub signals: BTreeMap<Signal, String>,
    /// The signals that a faction has of its own, by its id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub advisers: BTreeMap<String, BTreeMap<Signal, String>>,
    /// The piece that plays outside a match.
    pub menu: String,
    /// The piece that plays during a match, by the id of the listener's faction.
    pub themes: BTreeMap<String, String>,
    /// Pieces that play in turn in place of a theme. Those named `FACTION/victory` and
    /// `FACTION/defeat` follow the verdict.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub playlists: BTreeMap<String, Vec<String>>,
}

impl Sounds {
    /// Where the index lies among a game's assets.
    pub const PATH: &str = "sound/sounds.ron";
    pub const FOLDER: &str = "sound";
}

/// When a thing makes a sound. Where not all can be heard, the later ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Deed {
    Selected,
    /// Selected again and again.
    Pestered,
    Ordered,
    /// Ordered to attack.
    Roused,
    /// Trained or built.
    Ready,
    /// Attacked out of view. Without this, the signal sounds.
    Alarm,
    /// Of a resource.
    Deliver,
    Chop,
    Build,
    /// Of a building, as its site is laid out.
    Founded,
    /// Of a passenger that is put ashore.
    Landed,
    /// Has gone over to the listener.
    Rescued,
    /// Of a projectile.
    Land,
    /// Swings or shoots its weapon.
    Strike,
    Die,
    /// Of an ability.
    Cast,
}

/// A sound that comes from no place on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Signal {
    Click,
    /// A building's site is chosen.
    Place,
    Refusal,
    UnderAttack,
    Researched,
    /// A mission has something to say.
    Message,
    Victory,
    Defeat,
    /// Of a resource, by its number. Where a game has none of these three, a refusal is heard.
    Lacks(u16),
    LacksSupply,
    LacksMana,
    /// Of a danger to everybody.
    Warning,
}

/// What the listener did, to be answered at once. Units are named by the id of their kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    Select(String),
    Order(String),
    Attack(String),
    Place,
    Refusal,
    /// A refusal that has words of its own.
    Advice(Signal),
    /// Something in view that only the game knows of.
    Deed(String, Deed),
    Click,
}

/// One sound to start now.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub file: String,
    /// From 0 to 1, as a share of the file's amplitude.
    pub volume: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    /// Of playback: a little variety keeps a repeated sound from droning.
    pub rate: f32,
}
