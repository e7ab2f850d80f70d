//! `muster bench computers`: the share of a match that hard computer players take.

use std::{
    io::{Write, stdout},
    time::{Duration, Instant},
};

use muster_marches::Marches;
use muster_mechanics::Outcome;
use muster_runtime::{Game, Match, Setup};
use muster_sim::Phase;

#[derive(clap::Args)]
pub struct Computers {
    /// Each of its starts gets a hard player
    #[arg(long, default_value = "kings-moot")]
    map: String,
    /// It stops sooner if the match is decided
    #[arg(long, default_value_t = 18_000, value_parser = clap::value_parser!(u32).range(1..))]
    ticks: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Computers {
    pub fn run(self) -> anyhow::Result<()> {
        let game = Marches::shipped();
        let players = vec!["hard".parse()?; game.open_map(&self.map)?.starts.len()];
        let mut current = Match::new(&game, &Setup::free_for_all(&self.map, 0, &players))?;
        let (start, mut thinking) = (Instant::now(), Duration::ZERO);
        while current.tick() < self.ticks && current.outcome() == Outcome::Open {
            let began = Instant::now();
            current.advance_watched(|phase| {
                if phase == Phase::Think {
                    thinking += began.elapsed();
                }
            });
        }
        let (players, ticks) = (players.len(), current.tick());
        let [tick, think] =
            [start.elapsed(), thinking].map(|time| time.as_secs_f64() * 1e3 / f64::from(ticks));
        if self.json {
            let report = serde_json::json!({
                "players": players, "ticks": ticks, "mean_tick_ms": tick, "mean_think_ms": think,
            });
            return Ok(writeln!(stdout(), "{report}")?);
        }
        let share = format!("{think:.3} ms of a {tick:.3} ms tick ({:.0}%)", 100.0 * think / tick);
        Ok(writeln!(stdout(), "{players} hard players, {ticks} ticks: they think for {share}")?)
    }
}
