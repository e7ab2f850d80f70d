//! Saving and loading. A save takes two steps, so that play need only wait for the first.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use muster_sim::{Capture, Registry, SpawnOrder};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Game, Header, Match,
    stored::{Container, Part, Sort, append},
};

/// A match as it stood at one tick. Any thread may write it.
pub struct Unwritten {
    head: Vec<u8>,
    tick: u32,
    state: Capture,
}

impl Unwritten {
    /// `notes` are kept too, and are no part of the match: a person's control groups, say.
    pub fn of(current: &Match, notes: &impl Serialize) -> Unwritten {
        let (mut head, tick) = (Header::of(current).begin(Sort::Save), current.tick());
        append(&mut head, Part::Notes, tick, notes);
        Unwritten { head, tick, state: Registry::capture(current.world()) }
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        append(&mut self.head, Part::State, self.tick, &self.state.encode());
        self.head
    }

    /// Writes a whole new file, or leaves the old one as it was.
    pub fn write(self, path: &Path) -> Result<()> {
        muster_console::write_atomically(path, &self.into_bytes())
            .with_context(|| path.display().to_string())
    }
}

impl Match {
    /// Writes a whole new file, or leaves the old one as it was.
    pub fn save(&self, path: &Path) -> Result<()> {
        Unwritten::of(self, &()).write(path)
    }

    /// What a save would hold.
    pub fn to_bytes(&self) -> Vec<u8> {
        Unwritten::of(self, &()).into_bytes()
    }

    pub fn load(game: &dyn Game, path: &Path) -> Result<Match> {
        Ok(Match::load_with::<()>(game, path)?.0)
    }

    /// Also gives the save's notes, if they are of this type.
    pub fn load_with<T: DeserializeOwned>(
        game: &dyn Game,
        path: &Path,
    ) -> Result<(Match, Option<T>)> {
        let load = || Match::unpack(game, &Container::read(path, Sort::Save, game)?);
        load().with_context(|| path.display().to_string())
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(game: &dyn Game, bytes: Vec<u8>) -> Result<Match> {
        Ok(Match::unpack::<()>(game, &Container::new(bytes, Sort::Save, game)?)?.0)
    }

    fn unpack<T: DeserializeOwned>(
        game: &dyn Game,
        file: &Container,
    ) -> Result<(Match, Option<T>)> {
        let state = file.chunks.iter().find(|chunk| chunk.part == Part::State);
        ensure!(!file.cut_short, "the save is cut short");
        let snapshot = file.decode(state.context("the save is cut short")?)?;
        let notes = file.chunks.iter().find(|chunk| chunk.part == Part::Notes);
        let notes = notes.and_then(|chunk| file.decode(chunk).ok());
        Ok((Match::blank(game).restored(&snapshot, SpawnOrder::Forward)?, notes))
    }
}
