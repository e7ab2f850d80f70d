//! Matches without a window: `match`, `replay` and `scenario`.

mod summary;

use std::{
    io::{Write, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use muster_mechanics::Outcome;
use muster_runtime::{Control, Match, Playback, Setup, contained};
pub use summary::Summary;

use crate::{games, mods};

/// Where a match with no other limit stops, in game seconds.
pub const LONGEST: u32 = 3 * 3600;

#[derive(clap::Subcommand)]
pub enum Tool {
    /// Play a match between computer players, with no window
    Match(Play),
    /// Play a replay through, with no window
    Replay(Replay),
    /// Run scenario files and check their expectations
    Scenario(Scenarios),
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

#[derive(Args)]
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
    fn run(self) -> Result<()> {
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
        let last = self.max_ticks.unwrap_or(LONGEST * current.rules().ticks_per_second);
        while current.tick() < last && current.outcome() == Outcome::Open {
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

#[derive(Args)]
pub struct Replay {
    /// A replay file
    file: PathBuf,
    /// Fail if the match does not go exactly as it was recorded
    #[arg(long)]
    verify: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: games::Choice,
}

impl Replay {
    fn run(self) -> Result<()> {
        let (game, file) = (self.game.open()?, self.file.display());
        let mut playback = Playback::open(&*game, &self.file)?;
        while !(playback.finished() || self.verify && playback.divergence().is_some()) {
            playback.step(&*game)?;
        }
        if let Some(tick) = playback.divergence() {
            let news = format!("{file}: the match diverges from the recording by tick {tick}");
            ensure!(!self.verify, news);
            eprintln!("muster: warning: {news}");
        }
        if playback.cut_short() {
            eprintln!(
                "muster: warning: {file}: the replay is cut short at tick {}",
                playback.last_tick()
            );
        }
        let summary = contained(|| Ok(Summary::of(playback.current())));
        summary.with_context(|| file.to_string())?.print(self.json)
    }
}

#[derive(Args)]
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
    fn run(self) -> Result<()> {
        if let Some(replay) = &self.record {
            let [file] = &self.files[..] else { bail!("--record takes one scenario") };
            keep_apart(replay, [file])?;
        }
        mods::show_log();
        let mut failures = Vec::new();
        for path in &self.files {
            match mods::run_scenario(&self.game, path, self.record.as_deref()) {
                Ok(ticks) => writeln!(stdout(), "{}: passed in {ticks} ticks", path.display())?,
                Err(error) => failures.push(format!("{error:#}")),
            }
        }
        if !failures.is_empty() {
            bail!(failures.join("\nmuster: "));
        }
        Ok(())
    }
}

fn keep_apart<'a>(replay: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let apart = others.into_iter().all(|other| place(other) != place(replay));
    ensure!(apart, "{}: the replay needs a file of its own", replay.display());
    Ok(())
}
