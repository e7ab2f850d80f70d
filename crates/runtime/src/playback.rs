//! Plays a replay: forward tick by tick, or from the nearest snapshot to any moment.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use muster_mechanics::{Inbox, Owner, Routes};
use muster_sim::{Phase, Registry, Snapshot, SpawnOrder};

use crate::{
    Game, Match, contained,
    stored::{Container, Part, Sort},
};

pub struct Playback {
    path: PathBuf,
    file: Container,
    first: Snapshot,
    current: Match,
    /// The first chunk that has not been played.
    cursor: usize,
    divergence: Option<u32>,
    /// The state differs from the recording, until the next snapshot puts it right.
    astray: bool,
}

impl Playback {
    pub fn open(game: &dyn Game, path: &Path) -> Result<Playback> {
        let open = || -> Result<Playback> {
            let file = Container::read(path, Sort::Replay, game)?;
            let start = file.chunks.get(1).filter(|chunk| chunk.part == Part::State);
            let first =
                file.decode(start.context("the replay is cut short before its first tick")?)?;
            let current = Match::blank(game).restored(&first, SpawnOrder::Forward)?;
            // A hash is recorded every second, so the file's size bounds the work of playing it.
            let mut reached = current.tick();
            for chunk in &file.chunks {
                let gap = chunk.tick.abs_diff(reached);
                ensure!(
                    gap <= current.rules().ticks_per_second,
                    "the replay is damaged after tick {reached}"
                );
                reached = chunk.tick;
            }
            let path = path.to_owned();
            Ok(Playback { path, file, first, current, cursor: 2, divergence: None, astray: false })
        };
        let mut playback = open().with_context(|| path.display().to_string())?;
        playback.catch_up(game)?;
        Ok(playback)
    }

    pub fn current(&self) -> &Match {
        &self.current
    }

    /// See [`Match::routes`].
    pub fn routes(&mut self) -> &mut Routes {
        self.current.routes()
    }

    pub fn first_tick(&self) -> u32 {
        self.file.chunks[0].tick
    }

    pub fn last_tick(&self) -> u32 {
        self.file.chunks.last().map_or(0, |chunk| chunk.tick)
    }

    pub fn finished(&self) -> bool {
        self.current.tick() >= self.last_tick()
    }

    /// Whether the recording broke off, as it does in a crash.
    pub fn cut_short(&self) -> bool {
        self.file.chunks.last().is_none_or(|chunk| chunk.part != Part::End)
    }

    /// The first tick at which the state was found to differ from the recording.
    pub fn divergence(&self) -> Option<u32> {
        self.divergence
    }

    /// Plays one tick, unless the replay is finished.
    pub fn step(&mut self, game: &dyn Game) -> Result<()> {
        self.step_watched(game, |_| {})
    }

    pub fn step_watched(&mut self, game: &dyn Game, after: impl FnMut(Phase)) -> Result<()> {
        if self.finished() {
            return Ok(());
        }
        let tick = || {
            self.current.advance_watched(after);
            Ok(())
        };
        contained(tick).with_context(|| self.path.display().to_string())?;
        self.catch_up(game)
    }

    /// Jumps to a tick, backward too.
    pub fn seek(&mut self, game: &dyn Game, tick: u32) -> Result<()> {
        let tick = tick.clamp(self.first_tick(), self.last_tick());
        let passed =
            &self.file.chunks[..self.file.chunks.partition_point(|chunk| chunk.tick <= tick)];
        let snapshot = passed.iter().rposition(|chunk| chunk.part == Part::State).unwrap_or(1);
        if tick < self.current.tick() || snapshot >= self.cursor {
            (self.cursor, self.astray) = (snapshot, true);
            self.play_chunk(game).with_context(|| self.path.display().to_string())?;
            self.catch_up(game)?;
        }
        (self.current.tick()..tick).try_for_each(|_| self.step(game))
    }

    /// A live match from this moment, with a person as `owner` and the computer for other persons.
    pub fn take_over(&self, game: &dyn Game, owner: Owner) -> Result<Match> {
        let now = Registry::save(self.current.world());
        let mut live = Match::blank(game).restored(&now, SpawnOrder::Forward)?;
        live.take_over(owner);
        Ok(live)
    }

    fn catch_up(&mut self, game: &dyn Game) -> Result<()> {
        while self.file.chunks.get(self.cursor).is_some_and(|next| next.tick <= self.current.tick())
        {
            self.play_chunk(game).with_context(|| self.path.display().to_string())?;
        }
        Ok(())
    }

    fn play_chunk(&mut self, game: &dyn Game) -> Result<()> {
        let chunk = &self.file.chunks[self.cursor];
        self.cursor += 1;
        match chunk.part {
            Part::Turn => *self.current.world.resource_mut() = Inbox(self.file.decode(chunk)?),
            Part::Check | Part::End if self.file.decode::<u64>(chunk)? != self.current.hash() => {
                self.divergence.get_or_insert(chunk.tick);
                self.astray = true;
            }
            Part::State if std::mem::take(&mut self.astray) => {
                let snapshot = self.file.decode::<Snapshot>(chunk)?.completed_by(&self.first);
                self.current = Match::blank(game).restored(&snapshot, SpawnOrder::Forward)?;
            }
            _ => {}
        }
        Ok(())
    }
}
