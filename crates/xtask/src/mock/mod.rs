//! Installs in the layouts and formats of the retail games, filled with our own art.

mod starcraft;
mod warcraft2;
pub mod warcraft3;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use muster_formats::{encode, wav::Sound};

/// Paths and contents.
pub type Files = Vec<(String, Vec<u8>)>;

#[derive(clap::Args)]
pub struct MockInstall {
    game: Game,
    /// Where the files go
    folder: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Game {
    Warcraft2,
    /// As installed
    Starcraft,
    /// As on its disc
    StarcraftDisc,
    Warcraft3,
}

impl MockInstall {
    pub fn write(&self) -> Result<()> {
        let files = match self.game {
            Game::Warcraft2 => warcraft2::files()?,
            Game::Starcraft => starcraft::install(false)?,
            Game::StarcraftDisc => starcraft::install(true)?,
            Game::Warcraft3 => warcraft3::install()?,
        };
        write(&self.folder, &files)?;
        println!("{}: {} files", self.folder.display(), files.len());
        Ok(())
    }
}

fn write(folder: &Path, files: &Files) -> Result<()> {
    files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all);
        written.and_then(|()| fs::write(&path, bytes)).with_context(|| path.display().to_string())
    })
}

/// The first channel of an Ogg file.
fn wav(ogg: &[u8]) -> Result<Vec<u8>> {
    small_wav(ogg, usize::MAX, usize::MAX)
}

/// As [`wav`], but ending soon after `seconds`, and thinned to about `wanted_rate`.
fn small_wav(ogg: &[u8], seconds: usize, wanted_rate: usize) -> Result<Vec<u8>> {
    let mut decoder = vorbis_rs::VorbisDecoder::<&[u8]>::new(ogg)?;
    let (rate, mut levels) = (decoder.sampling_frequency().get() as usize, Vec::<f32>::new());
    while levels.len() / rate < seconds
        && let Some(block) = decoder.decode_audio_block()?
    {
        levels.extend(block.samples()[0]);
    }
    let step = (rate / wanted_rate).max(1);
    let mean = |run: &[f32]| (run.iter().sum::<f32>() / step as f32 * f32::from(i16::MAX)) as i16;
    let samples = levels.chunks(step).map(mean).collect();
    Ok(encode::wav(&Sound { rate: (rate / step) as u32, channels: 1, samples })?)
}
