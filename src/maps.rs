//! `muster map`: says what each start of a map has, and writes the map as text.

use std::{
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Context, Result};
use muster_map::Base;

use crate::games;

#[derive(clap::Args)]
pub struct Survey {
    /// A file, the name of a listed map, or random:PLAYERS:SEED
    map: String,
    /// Write it as a map file that can be edited
    #[arg(long, value_name = "FILE.ron")]
    out: Option<PathBuf>,
    #[command(flatten)]
    game: games::Choice,
}

impl Survey {
    pub fn run(self) -> Result<()> {
        let map = self.game.open()?.open_map(&self.map)?;
        let (width, height) = (map.ground.width(), map.ground.height());
        let mut out = stdout().lock();
        writeln!(out, "{}: {width}x{height}, {} mines", map.name, map.mines.len())?;
        writeln!(
            out,
            "start       hall fits  room  to mine  to forest  to water  mines  rivals by land"
        )?;
        for (start, base) in map.starts.iter().zip(map.survey()) {
            let Base { hall_fits, room, mines, rivals_by_land, .. } = base;
            let [mine, forest, water] = [base.to_mine, base.to_forest, base.to_water]
                .map(|gap| gap.map_or("-".to_owned(), |cells| cells.to_string()));
            let (start, fits) = (start.to_string(), if hall_fits { "yes" } else { "no" });
            writeln!(
                out,
                "{start:12}{fits:>9}{room:6}{mine:>9}{forest:>11}{water:>10}{mines:7}{rivals_by_land:16}"
            )?;
        }
        let Some(path) = self.out else { return Ok(()) };
        let written = muster_console::write_atomically(&path, map.to_text().as_bytes());
        written.with_context(|| path.display().to_string())
    }
}
