//! `muster scenario`.

use std::{
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Result, bail};
use muster_console::Journal;

use super::keep_apart;
use crate::{faults, games, mods};

#[derive(clap::Args)]
pub struct Scenarios {
    /// One or more scenario files
    #[arg(required = true, value_name = "FILE.ron")]
    files: Vec<PathBuf>,
    /// Write a replay of the one scenario, to watch what happened
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    game: games::Choice,
}

impl Scenarios {
    pub fn run(self) -> Result<()> {
        if let Some(replay) = &self.record {
            let [file] = &self.files[..] else { bail!("--record takes one scenario") };
            keep_apart(replay, [file])?;
        }
        Journal::on_terminal();
        let mut failures = Vec::new();
        for path in &self.files {
            match mods::run_scenario(&self.game, path, self.record.as_deref()) {
                Ok(ticks) => writeln!(stdout(), "{}: passed in {ticks} ticks", path.display())?,
                Err(error) => failures.push(error),
            }
        }
        faults::ensure_none(&failures)
    }
}
