use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use muster_client::Viewer;
use muster_formats::Asset;
use muster_formats::palette::Palette;
use muster_vfs::{Content, FileSystem, Kind, Level, Mount, name, open_archive};

/// Where each game keeps the palette that suits most of its sprites.
const PALETTES: [&str; 3] = ["maindat/2", "art/bgs/forest/forest.ppl", "tileset/badlands.wpe"];

#[derive(clap::Args)]
pub struct Args {
    /// A file, an archive, a folder or an install
    file: PathBuf,
    /// The file inside it to show first
    member: Option<String>,
    /// An install, archive or folder with the textures and palettes that FILE lacks
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The colours of sprites [default: the game's, or grey levels]
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// The sequence that a model starts with
    #[arg(long, value_name = "NAME", default_value = "Stand")]
    sequence: String,
    /// Start this far into the animation
    #[arg(long, value_name = "SECONDS", default_value_t = 0.5)]
    at: f32,
    /// Save a picture of the window and leave
    #[arg(long, value_name = "OUT.png")]
    screenshot: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        muster_console::Journal::on_terminal();
        let file = std::path::absolute(&self.file).context("the path is empty")?;
        let content = super::load(&self.file)?;
        let mut mounts = self.data.as_deref().map(contents).transpose()?.unwrap_or_default();
        let mut names = Vec::new();
        if content.asset.is_some() {
            // A file is reached through whatever holds it, where its companions are too.
            let holder = |outer| Some((open_archive(outer).ok()?, file.strip_prefix(outer).ok()?));
            let (holder, name) = file.ancestors().skip(1).find_map(holder).context("no folder")?;
            mounts.push(Mount::new(Level::Retail, holder));
            names.push(name.to_string_lossy().into_owned());
        }
        if content.archive.is_some() {
            let inside = contents(&file)?;
            names.extend(FileSystem::new(inside.clone()).list(""));
            mounts.extend(inside);
        }
        let files = FileSystem::new(mounts);
        let first = self.member.as_deref().map(name::fold).or(names.first().cloned());
        if let Some(member) = &self.member {
            ensure!(content.archive.is_some(), "{}: not an archive", self.file.display());
            Content::load(member, &|name| files.open(name))?;
        }
        let palette = match &self.palette {
            Some(file) => super::palette(file)?,
            None => usual_palette(&files).unwrap_or_default(),
        };
        let title = format!("{} - Muster", self.file.display());
        let (sequence, start, screenshot) = (self.sequence, self.at, self.screenshot);
        Viewer { title, files, names, first, palette, sequence, start, screenshot }.run()
    }
}

/// The archives of an install, or else the one archive or folder. Lowest first.
fn contents(path: &Path) -> anyhow::Result<Vec<Mount>> {
    let archive = open_archive(path)?;
    if path.exists() && matches!(archive.kind(), Kind::Folder | Kind::Iso) {
        let (whole, installs) = (std::path::absolute(path)?, muster_retail::find_at(path)?);
        if let Some(install) = installs.iter().find(|it| it.path == whole || it.path == path) {
            ensure!(install.advice.is_none(), "{}", install.summary());
            return Ok(install.layout().mount().0.mounts().iter().rev().cloned().collect());
        }
    }
    Ok(vec![Mount::new(Level::Retail, archive)])
}

fn usual_palette(files: &FileSystem) -> Option<Palette> {
    let load = |name| Content::load(name, &|name| files.open(name)).ok()?.asset;
    PALETTES.into_iter().find_map(load).as_ref().and_then(Asset::palette).cloned()
}
