//! `muster replay`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use muster_runtime::{Playback, contained};

use super::Summary;
use crate::games;

#[derive(clap::Args)]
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
    pub fn run(self) -> Result<()> {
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
