//! Matches without a window: `match`, `replay` and `scenario`.

mod play;
mod replay;
mod scenario;
mod summary;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use muster_mechanics::Outcome;
use muster_runtime::Match;
pub use summary::Summary;

/// Where a match with no other limit stops, in game seconds.
const LONGEST: u32 = 3 * 3600;

#[derive(clap::Subcommand)]
pub enum Tool {
    /// Play a match between computer players, with no window
    Match(play::Play),
    /// Play a replay through, with no window
    Replay(replay::Replay),
    /// Run scenario files and check their expectations
    Scenario(scenario::Scenarios),
}

impl Tool {
    pub fn run(self) -> Result<()> {
        match self {
            Tool::Match(play) => play.run(),
            Tool::Replay(replay) => replay.run(),
            Tool::Scenario(scenarios) => scenarios.run(),
        }
    }
}

/// Whether a match is decided, or has reached `--max-ticks`.
pub fn is_over(current: &Match, max_ticks: Option<u32>) -> bool {
    let last = max_ticks.unwrap_or(LONGEST * current.rules().ticks_per_second);
    current.tick() >= last || current.outcome() != Outcome::Open
}

/// Fails if recording would overwrite one of the other files, however its path is spelt.
pub fn keep_apart<'a>(replay: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let apart = others.into_iter().all(|other| place(other) != place(replay));
    ensure!(apart, "{}: the replay needs a file of its own", replay.display());
    Ok(())
}
