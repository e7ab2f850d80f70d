//! `muster bench battle`: whole ticks of a battle between two endless armies.

use std::{
    io::{Write, stdout},
    sync::Arc,
};

use muster_marches::{Marches, grand_battle};
use muster_sim::Phase;

use super::timing::Ticks;
use crate::games::Choice;

#[derive(clap::Args)]
pub struct Battle {
    /// Soldiers on both sides together
    #[arg(long, default_value_t = 10_000)]
    units: u32,
    /// How many ticks to time
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    ticks: u32,
    /// A shipped mod, or a folder or pack in `mods`; repeatable
    #[arg(long = "mod", value_name = "NAME")]
    mods: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Battle {
    pub fn run(self) -> anyhow::Result<()> {
        let modded = Choice { game: Marches::ID.into(), mods: self.mods, ..Choice::default() };
        let game =
            if modded.mods.is_empty() { Arc::new(Marches::shipped()) } else { modded.open()? };
        let mut battle = grand_battle(&*game, self.units)?;
        let mut ticks = Ticks::default();
        (0..self.ticks).for_each(|_| ticks.run_one(&mut battle));
        // A mod that has been disabled costs nothing, which would be no measure of it.
        battle.crew().ensure_running()?;
        let (mean, p99) = (ticks.mean(), ticks.percentile(99));
        let kills: u32 = battle.players().iter().map(|(_, player)| player.score.kills).sum();
        let units = battle.world().resource::<muster_mechanics::Crowd>().bodies().len();
        let hash = format!("{:016x}", battle.hash());

        let mut out = stdout().lock();
        if self.json {
            let report = serde_json::json!({
                "units": units, "ticks": self.ticks, "mean_tick_ms": mean, "p99_tick_ms": p99,
                "kills": kills, "hash": hash,
            });
            return Ok(writeln!(out, "{report}")?);
        }
        writeln!(out, "{units} units, {} ticks, {kills} kills, hash {hash}", self.ticks)?;
        writeln!(out, "tick: mean {mean:.3} ms, 99th percentile {p99:.3} ms")?;
        for (phase, sum) in Phase::ALL.iter().zip(ticks.phases) {
            let mean = sum / f64::from(self.ticks);
            writeln!(out, "  {:<10} {mean:.3} ms", format!("{phase:?}"))?;
        }
        Ok(())
    }
}
