//! Campaigns: which missions there are, and what is said before each.
//!
//! A game's missions are either [`Mission`] files or, where an install has them, its [`Saga`].

use std::time::Duration;

use anyhow::{Context, Result};
use bevy_ecs::world::World;
use muster_mechanics::{Owner, Signal};
use muster_vfs::Source;
use muster_view::panel::Panel;

use crate::{Game, Match, Mission, Opening, Setup};

pub struct Campaign {
    pub title: String,
    /// Their names, in the order of play.
    pub missions: Vec<String>,
    /// How many the menus offer from the start. A victory opens the next.
    pub open: usize,
    /// Those of them that only follow a mission that names them.
    pub branches: Vec<String>,
    /// The name of a briefing with no mission, which follows the last victory.
    pub epilogue: Option<String>,
}

#[derive(Default)]
pub struct Briefing {
    pub title: String,
    /// In the order of telling.
    pub passages: Vec<Passage>,
    pub objectives: Vec<String>,
}

#[derive(Default)]
pub struct Passage {
    /// The id and the name of a kind of unit.
    pub speaker: Option<(String, String)>,
    pub text: String,
    /// Names for [`Saga::sound`], played one after another.
    pub speech: Vec<String>,
    /// Until the next passage begins. With none, that is when the speech ends.
    pub lasts: Option<Duration>,
}

/// The missions that a game reads from maps of its own kind.
pub trait Saga {
    /// Those that the install has.
    fn campaigns(&self) -> Vec<Campaign>;

    /// Whether a name is for this to open, and not the name of a mission file.
    fn tells(&self, name: &str) -> bool;

    fn briefing(&self, name: &str) -> Result<Briefing>;

    /// What a list calls a mission, if that is to be had more cheaply than its briefing.
    fn mission_title(&self, name: &str) -> Result<String> {
        Ok(self.briefing(name)?.title)
    }

    /// It fills in the map and the players, whatever `setup` says of them.
    fn begin(&self, name: &str, setup: &Setup) -> Result<Opening<'_>>;

    /// The mission or map that the triggers of one mean by `sequel`.
    fn sequel(&self, _name: &str, _sequel: &str) -> Option<String> {
        None
    }

    /// A sound that the briefing or the triggers of a mission or map name.
    fn sound(&self, name: &str, sound: &str) -> Result<Source>;

    /// What the map of a match asks for that cannot be given, and what happens instead.
    fn lacks(&self, _: &World) -> Vec<String> {
        Vec::new()
    }

    /// The dialogs and boards that a map's script has put up for a player.
    fn panels(&self, _: &World, _viewer: Owner) -> Vec<Panel> {
        Vec::new()
    }

    /// Whether the script listens for signals of this sort, so that they are worth a command.
    fn heeds(&self, _: &World, _: &Signal) -> bool {
        false
    }

    /// What the script asked of a player's program in the last tick.
    fn requests(&self, _: &World, _viewer: Owner) -> Vec<Request> {
        Vec::new()
    }
}

/// It is carried out after the frame, never inside a script.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Request {
    Leave,
    Restart,
    /// A map among the game's files.
    ChangeMap(String),
    Select(Vec<muster_sim::SimId>),
    /// A script's sound, by its number, begins afresh. With no recital, it stops.
    Sound(u32, Option<Recital>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Recital {
    /// What [`Saga::sound`] knows it as.
    pub name: String,
    /// Both are in percent.
    pub volume: u16,
    pub pitch: u16,
    pub repeats: bool,
    /// Where it comes from, and the distances at which it begins to fade and is gone.
    pub place: Option<(muster_math::Pos, [i32; 2])>,
}

impl Recital {
    /// In percent.
    pub fn volume_at(&self, listener: muster_math::Pos) -> u16 {
        let Some((at, [near, far])) = self.place else { return self.volume };
        let band = (i64::from(far) - i64::from(near)).max(1);
        let left = (i64::from(far) - i64::from(at.distance(listener))).clamp(0, band);
        (i64::from(self.volume) * left / band) as u16
    }
}

/// The game's saga, if a mission or map of this name is part of it.
pub fn saga_of<'a>(game: &'a dyn Game, name: &str) -> Option<&'a dyn Saga> {
    game.saga().filter(|saga| saga.tells(name))
}

impl Campaign {
    /// One whose missions can be played in any order.
    pub fn free(title: &str, missions: Vec<String>) -> Campaign {
        let (open, branches) = (missions.len(), Vec::new());
        Campaign { title: title.to_owned(), missions, open, branches, epilogue: None }
    }

    pub fn all(game: &dyn Game) -> Vec<Campaign> {
        let missions = game.missions().iter().map(|&name| name.to_owned()).collect();
        let own = Campaign::free(game.title(), missions);
        let told = game.saga().map(Saga::campaigns).unwrap_or_default();
        told.into_iter().chain([own]).filter(|campaign| !campaign.missions.is_empty()).collect()
    }
}

impl Briefing {
    pub fn of(game: &dyn Game, name: &str) -> Result<Briefing> {
        if let Some(saga) = saga_of(game, name) {
            return saga.briefing(name);
        }
        let Mission { title, briefing, .. } = Mission::open(game, name)?;
        let passages = vec![Passage { text: briefing, ..Passage::default() }];
        Ok(Briefing { title, passages, objectives: Vec::new() })
    }
}

impl Match {
    /// Begins a mission by its name, or by the path of its file.
    pub fn mission(game: &dyn Game, name: &str) -> Result<Match> {
        let setup = match saga_of(game, name) {
            Some(_) => Setup { mission: Some(name.to_owned()), ..Setup::default() },
            None => Mission::open(game, name)?.setup(),
        };
        Match::new(game, &setup)
    }

    pub(crate) fn of_mission(game: &dyn Game, name: &str, setup: &Setup) -> Result<Match> {
        match saga_of(game, name) {
            Some(saga) => {
                Match::opened(game, saga.begin(name, setup)?).with_context(|| name.to_owned())
            }
            None => Mission::open(game, name)?.begin(game, setup),
        }
    }
}

impl Setup {
    /// The name of the mission, or else of the map.
    pub fn story(&self) -> &str {
        self.mission.as_deref().unwrap_or(&self.map)
    }
}
