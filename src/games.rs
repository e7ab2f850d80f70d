//! The games that this build plays.

mod furnish;

use std::{path::PathBuf, sync::Arc};

use anyhow::{Result, bail};
use muster_console::{Journal, user_folder};
use muster_marches::Marches;
use muster_runtime::Game;
use muster_starcraft::Starcraft;
use muster_vfs::Layout;
use muster_warcraft2::Warcraft2;
use muster_warcraft3::Warcraft3;

pub const DEFAULT: &str = Marches::ID;

/// A game, and what could not be mounted.
type Mounted<G> = (G, Vec<muster_vfs::Error>);

const GAMES: &[(&str, fn(Layout) -> Result<Mounted<Arc<dyn Game>>>)] = &[
    (Marches::ID, |layout| Ok(shared(Marches::new(layout)))),
    (Warcraft2::ID, |layout| Ok(shared(Warcraft2::new(layout)))),
    (Starcraft::ID, |layout| Starcraft::new(layout).map(shared)),
    (Warcraft3::ID, |layout| Ok(shared(Warcraft3::new(layout)))),
];

fn shared((game, problems): Mounted<impl Game + 'static>) -> Mounted<Arc<dyn Game>> {
    (Arc::new(game), problems)
}

fn ids() -> String {
    GAMES.iter().map(|&(id, _)| id).collect::<Vec<_>>().join(", ")
}

/// A game over the given folders.
pub fn open(id: &str, mut layout: Layout) -> Result<Mounted<Arc<dyn Game>>> {
    let id = id.to_lowercase();
    if id != Marches::ID {
        furnish::furnish(&id, &mut layout)?;
    }
    let Some((_, mount)) = GAMES.iter().find(|&&(known, _)| known == id) else {
        bail!("there is no game {id:?}; try {}", ids());
    };
    let refusals = muster_mods::catalogue::admit_to(&mut layout, &id);
    let (game, problems) = mount(layout)?;
    Ok((game, refusals.into_iter().chain(problems).collect()))
}

/// The options that apply wherever a match starts.
#[derive(Clone, Default, clap::Args)]
pub struct Choice {
    #[arg(long, default_value = DEFAULT, help = format!("One of {}", ids()))]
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
        // For what mods print, and why one was disabled.
        Journal::on_terminal();
        self.open_over(self.layout())
    }

    pub fn open_over(&self, layout: Layout) -> Result<Arc<dyn Game>> {
        let (game, problems) = open(&self.game, layout)?;
        problems.into_iter().next().map_or(Ok(game), |problem| Err(problem.into()))
    }

    pub fn layout(&self) -> Layout {
        Layout {
            home_path: Some(user_folder().join(self.game.to_lowercase())),
            install: self.data.clone(),
            mods: self.mods.clone(),
            hide_expansion: self.roc,
            ..Layout::default()
        }
    }
}
