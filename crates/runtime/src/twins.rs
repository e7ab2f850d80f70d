//! The twin test, which catches state that is not saved and rules that depend on entity order.

use anyhow::{Result, bail};
use muster_mechanics::Command;
use muster_sim::{Registry, SpawnOrder};

use crate::{Game, Match};

const JUNK: usize = 300;

/// A match, and beside it a copy that was saved and loaded as differently as can be.
pub struct Twins<'a> {
    game: &'a dyn Game,
    original: Match,
    twin: Match,
    period: u32,
    stride: u32,
}

impl<'a> Twins<'a> {
    /// The copy is made now, and made afresh every `period` ticks.
    pub fn new(game: &'a dyn Game, original: Match, period: u32) -> Result<Twins<'a>> {
        Ok(Twins {
            game,
            twin: twin_of(game, &original)?,
            original,
            period: period.max(1),
            stride: 1,
        })
    }

    /// Compares their state only every so many ticks, and before the copy is replaced. That is
    /// most of the work.
    pub fn comparing_every(self, ticks: u32) -> Twins<'a> {
        Twins { stride: ticks.max(1), ..self }
    }

    pub fn current(&self) -> &Match {
        &self.original
    }

    pub fn submit(&mut self, command: Command) {
        self.twin.submit(command.clone());
        self.original.submit(command);
    }

    /// Replaces the match with what a save of it loads as.
    pub fn reload(&mut self) -> Result<()> {
        let loaded = Match::from_bytes(self.game, self.original.to_bytes())?;
        if let Some(difference) = Registry::first_difference(self.original.world(), loaded.world())
        {
            bail!("at tick {}, a save loads with a difference in {difference}", loaded.tick());
        }
        self.original = loaded;
        Ok(())
    }

    /// Completes the match's replay, if it has one.
    pub fn finish(mut self) -> Result<()> {
        self.original.stop_recording()
    }

    /// Runs a tick of both, and fails if they then differ.
    pub fn advance(&mut self) -> Result<()> {
        self.original.advance();
        self.twin.advance();
        let tick = self.original.tick();
        if (tick.is_multiple_of(self.stride) || tick.is_multiple_of(self.period))
            && let Some(difference) =
                Registry::first_difference(self.original.world(), self.twin.world())
        {
            bail!("at tick {tick}, a saved and loaded copy differs in {difference}");
        }
        if self.original.events() != self.twin.events() {
            bail!("at tick {tick}, a saved and loaded copy reports other events");
        }
        if tick.is_multiple_of(self.period) {
            self.twin = twin_of(self.game, &self.original)?;
        }
        Ok(())
    }
}

fn twin_of(game: &dyn Game, original: &Match) -> Result<Match> {
    let mut twin = Match::blank(game);
    // Enough for Bevy to start reusing entity ids.
    let junk: Vec<_> = (0..JUNK).map(|_| twin.world.spawn_empty().id()).collect();
    junk.into_iter().step_by(2).for_each(|entity| _ = twin.world.despawn(entity));
    let mut twin = twin.restored(&Registry::save(original.world()), SpawnOrder::Reverse)?;
    twin.world.resource_mut::<muster_mods::Crew>().hush();
    Ok(twin)
}
