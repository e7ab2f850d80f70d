//! `muster bench saves`: what saving and loading a battle cost, beside its ticks.

use std::io::{Write, stdout};

use anyhow::Result;
use muster_marches::{Marches, grand_battle};
use muster_runtime::{Match, Unwritten};

use super::timing::{Ticks, timed};

const ROUNDS: u32 = 10;
const TICKS_BETWEEN: u32 = 100;

#[derive(clap::Args)]
pub struct Saves {
    /// Soldiers on both sides together
    #[arg(long, default_value_t = 10_000)]
    units: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Saves {
    pub fn run(self) -> Result<()> {
        let game = Marches::shipped();
        let (mut battle, mut ticks) = (grand_battle(&game, self.units)?, Ticks::default());
        let (mut pause, mut save, mut load, mut size) = (0.0, 0.0, 0.0, 0);
        for _ in 0..ROUNDS {
            (0..TICKS_BETWEEN).for_each(|_| ticks.run_one(&mut battle));
            let (unwritten, copying) = timed(|| Unwritten::of(&battle, &()));
            let (bytes, encoding) = timed(|| unwritten.into_bytes());
            size = bytes.len();
            let (loaded, loading) = timed(|| Match::from_bytes(&game, bytes));
            loaded?;
            (pause, save, load) = (pause + copying, save + copying + encoding, load + loading);
        }
        let ([pause, save, load], tick) =
            ([pause, save, load].map(|sum| sum / f64::from(ROUNDS)), ticks.mean());
        let mut out = stdout().lock();
        if self.json {
            let report = serde_json::json!({
                "mean_tick_ms": tick, "autosave_pause_ms": pause, "save_ms": save, "load_ms": load,
                "bytes": size,
            });
            return Ok(writeln!(out, "{report}")?);
        }
        writeln!(out, "{} units, {size} bytes; a tick takes {tick:.3} ms", self.units)?;
        for (work, time) in [("an autosave's pause", pause), ("saving", save), ("loading", load)] {
            writeln!(out, "{work}: {time:.1} ms, or {:.1} ticks", time / tick)?;
        }
        Ok(())
    }
}
