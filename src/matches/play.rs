//! `muster match`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use muster_runtime::{Control, Match, Setup, contained};

use super::{Summary, is_over, keep_apart};
use crate::games;

#[derive(clap::Args)]
pub struct Play {
    /// A path, the name of a listed map, or random:PLAYERS:SEED
    #[arg(long, required_unless_present = "load")]
    map: Option<String>,
    /// For each start in order: idle, easy, normal or hard
    #[arg(long, value_delimiter = ',', required_unless_present = "load")]
    players: Vec<Control>,
    /// Each player's faction; the seed picks those left out
    #[arg(long, value_delimiter = ',')]
    factions: Vec<String>,
    /// Each player's team, from 1; those left out play alone
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u8).range(1..=32))]
    teams: Vec<u8>,
    /// One of the game's own lobby options; repeatable
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = named_value)]
    options: Vec<(String, String)>,
    /// The same set-up and seed give the same match
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Go on from a save
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "players", "factions", "teams", "options", "seed"])]
    load: Option<PathBuf>,
    /// Stop at this tick, counted from the start of the match [default: three game hours]
    #[arg(long, value_name = "N")]
    max_ticks: Option<u32>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a save at the last tick
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: games::Choice,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let setup = self.setup()?;
        let game = self.game.open()?;
        let Some(path) = &self.load else { return self.play(Match::new(&*game, &setup)?) };
        let loaded = Match::load(&*game, path)?;
        contained(|| Ok(self.play(loaded))).with_context(|| path.display().to_string())?
    }

    fn play(&self, mut current: Match) -> Result<()> {
        if let Some(path) = &self.record {
            keep_apart(path, self.load.iter().chain(&self.save))?;
            current.record(path)?;
        }
        while !is_over(&current, self.max_ticks) {
            current.advance();
        }
        current.stop_recording()?;
        self.save.iter().try_for_each(|path| current.save(path))?;
        Summary::of(&current).print(self.json)
    }

    fn setup(&self) -> Result<Setup> {
        let mut setup =
            Setup::free_for_all(self.map.as_deref().unwrap_or_default(), self.seed, &self.players);
        setup.options.extend(self.options.iter().cloned());
        let listed = self.factions.len().max(self.teams.len());
        ensure!(listed <= self.players.len(), "there are more factions or teams than players");
        for (slot, entrant) in setup.players.iter_mut().enumerate() {
            entrant.faction = self.factions.get(slot).cloned();
            if !self.teams.is_empty() {
                entrant.team =
                    self.teams.get(slot).copied().unwrap_or(entrant.team.wrapping_add(32));
            }
        }
        Ok(setup)
    }
}

fn named_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().into(), value.trim().into()))
}
