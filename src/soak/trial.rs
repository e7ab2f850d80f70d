//! One match of a soak.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use muster_math::Rng;
use muster_mechanics::Outcome;
use muster_runtime::{Game, Match, Setup, Stalls, Twins};
use muster_view::face::clock;

use super::{garbage, memory::Memory};

/// Game seconds after which the twin is saved and loaded afresh.
const TWIN_LIFE: u32 = 60;
/// Game seconds between two sudden loads, on average.
const LOAD_EVERY: u32 = 30;
/// Garbage commands in a game second, on average.
const GARBAGE_RATE: u32 = 2;

#[derive(Args)]
pub struct Trial {
    /// Game minutes after which a match stops
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u32).range(1..=1440))]
    minutes: u32,
    /// Play all the minutes, even of a match that is decided
    #[arg(long)]
    play_on: bool,
    /// Mix in garbage commands, and save and load at random. Odd seeds allow cheats
    #[arg(long)]
    meddle: bool,
    /// Compare the twins' whole state every so many ticks. Their events are compared in every tick
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    compare_every: u32,
    /// Save the match into this folder whenever a unit is found stuck
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

#[derive(Default)]
pub struct Report {
    pub summary: String,
    pub faults: Vec<String>,
    pub seconds: u32,
    pub commands: u64,
    pub loads: u64,
}

impl Trial {
    /// Fails only if the match cannot begin. A panic is one more fault.
    pub fn play(&self, game: &dyn Game, mut setup: Setup) -> Result<Report> {
        setup.terms.cheats = self.meddle && setup.seed % 2 == 1;
        let mut report = Report::default();
        match catch_unwind(AssertUnwindSafe(|| self.watch(game, &setup, &mut report))) {
            Ok(begun) => begun?,
            Err(_) => {
                report.summary = format!("{}, seed {}", setup.map, setup.seed);
                report.faults.push(format!("panicked at {}", clock(report.seconds)));
            }
        }
        Ok(report)
    }

    fn watch(&self, game: &dyn Game, setup: &Setup, report: &mut Report) -> Result<()> {
        let first = Match::new(game, setup)?;
        let rate = first.rules().ticks_per_second;
        let mut twins = Twins::new(game, first, TWIN_LIFE * rate)
            .with_context(|| setup.map.clone())?
            .comparing_every(self.compare_every);
        let (mut stalls, mut memory) = (Stalls::default(), Memory::default());
        stalls.cut_off = self.meddle.then_some(0);
        let (mut dice, mut decided, mut parted) = (Rng::new(setup.seed), None, None);
        while report.seconds < 60 * self.minutes
            && parted.is_none()
            && (self.play_on || decided.is_none())
        {
            let meddled = if self.meddle { meddle(&mut twins, &mut dice, report) } else { Ok(()) };
            parted = meddled.and_then(|()| twins.advance()).err();
            let current = twins.current();
            report.seconds = current.tick() / rate;
            let known = stalls.reports.len();
            stalls.watch(current);
            if let Some(folder) = self.keep.as_ref().filter(|_| stalls.reports.len() > known) {
                current.save(&folder.join(format!("{}-{}.save", setup.seed, current.tick())))?;
            }
            if current.tick().is_multiple_of(60 * rate) {
                memory.sample();
            }
            decided = decided.or((current.outcome() != Outcome::Open).then_some(report.seconds));
        }

        let current = twins.current();
        let verdict = match (current.winner(), decided.map(clock)) {
            (Some(winner), Some(time)) => format!("player {} won at {time}", winner.0),
            (None, Some(time)) => format!("drawn at {time}"),
            (_, None) => "undecided".to_owned(),
        };
        let players = current.players().iter().take(setup.players.len());
        let factions: Vec<_> = players.map(|(_, it)| &*current.rules()[it.faction].id).collect();
        let cut_off = stalls.cut_off.map_or(String::new(), |count| format!(", {count} cut off"));
        report.summary = format!(
            "{}, {}, seed {}: {verdict}; ran {}, twin test {}, {} stuck{cut_off}{memory}",
            current.map().name,
            factions.join(","),
            setup.seed,
            clock(report.seconds),
            if parted.is_none() { "held" } else { "failed" },
            stalls.reports.len(),
        );
        report.faults = stalls.reports;
        report
            .faults
            .extend(parted.map(|error| format!("{error:#}")).into_iter().chain(memory.leak()));
        Ok(())
    }
}

fn meddle(twins: &mut Twins, dice: &mut Rng, report: &mut Report) -> Result<()> {
    let rate = twins.current().rules().ticks_per_second;
    if dice.below(rate) < GARBAGE_RATE {
        twins.submit(garbage::command(twins.current(), dice));
        report.commands += 1;
    }
    if dice.below(LOAD_EVERY * rate) == 0 {
        twins.reload()?;
        report.loads += 1;
    }
    Ok(())
}
