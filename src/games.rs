//! The games that this build plays.

mod furnish;

use std::{path::PathBuf, sync::Arc};

use anyhow::{Result, bail};
use muster_marches::Marches;
use muster_runtime::Game;
use muster_starcraft::Starcraft;
use muster_vfs::Layout;
use muster_warcraft2::Warcraft2;
use muster_warcraft3::Warcraft3;

pub const DEFAULT: &str = Marches::ID;
const IDS: [&str; 4] = [Marches::ID, Warcraft2::ID, Starcraft::ID, Warcraft3::ID];

/// A game over the given folders, and what could not be mounted.
pub fn open(id: &str, mut layout: Layout) -> Result<(Arc<dyn Game>, Vec<muster_vfs::Error>)> {
    let id = id.to_lowercase();
    if id != Marches::ID {
        furnish::furnish(&id, &mut layout)?;
    }
    let refusals = muster_mods::catalogue::admit_to(&mut layout, &id);
    let (game, problems) = mount(&id, layout)?;
    Ok((game, refusals.into_iter().chain(problems).collect()))
}

fn mount(id: &str, layout: Layout) -> Result<(Arc<dyn Game>, Vec<muster_vfs::Error>)> {
    match id {
        Marches::ID => {
            let (game, problems) = Marches::new(layout);
            Ok((Arc::new(game), problems))
        }
        Warcraft2::ID => {
            let (game, problems) = Warcraft2::new(layout);
            Ok((Arc::new(game), problems))
        }
        Starcraft::ID => {
            let (game, problems) = Starcraft::new(layout)?;
            Ok((Arc::new(game), problems))
        }
        Warcraft3::ID => {
            let (game, problems) = Warcraft3::new(layout);
            Ok((Arc::new(game), problems))
        }
        _ => bail!("there is no game {id:?}; try {}", IDS.join(", ")),
    }
}

/// The options that apply wherever a match starts.
#[derive(Clone, Default, clap::Args)]
pub struct Choice {
    #[arg(long, default_value = DEFAULT, help = format!("One of {}", IDS.join(", ")))]
    pub game: String,
    /// The folder of a retail install
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// A shipped mod, or a folder or pack in `mods`; repeatable
    #[arg(long = "mod", value_name = "NAME")]
    pub mods: Vec<String>,
    /// Mount a retail game's expansion
    #[arg(long, overrides_with = "roc")]
    pub tft: bool,
    /// Leave a retail game's expansion out
    #[arg(long)]
    pub roc: bool,
}

impl Choice {
    /// Fails if anything could not be mounted, as a script would otherwise get other rules unawares.
    pub fn open(&self) -> Result<Arc<dyn Game>> {
        crate::mods::show_log();
        self.open_over(self.layout())
    }

    pub fn open_over(&self, layout: Layout) -> Result<Arc<dyn Game>> {
        let (game, problems) = open(&self.game, layout)?;
        problems.into_iter().next().map_or(Ok(game), |problem| Err(problem.into()))
    }

    pub fn layout(&self) -> Layout {
        Layout {
            home_path: Some(muster_console::user_folder().join(self.game.to_lowercase())),
            install: self.data.clone(),
            mods: self.mods.clone(),
            hide_expansion: self.roc,
            ..Layout::default()
        }
    }
}
