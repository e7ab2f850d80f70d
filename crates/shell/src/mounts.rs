//! The game's files, mounted as the `fs_` cvars ask.

use std::{env, path::Path, sync::Arc};

use anyhow::{Result, ensure};
use muster_console::{Call, Console, Cvars};
use muster_runtime::Game;
use muster_vfs::{FileSystem, Layout};
use muster_view::look::Look;

use crate::{Shell, settings};

const STEERING: [&str; 5] = ["data", "fs_basepath", "fs_game", "fs_mods", "fs_expansion"];

/// A game before its files are mounted.
#[derive(Clone)]
pub struct Cartridge {
    pub id: String,
    /// Lowest first.
    pub mods: Vec<String>,
    /// Mounts the game with an id, and also returns what had to be left out.
    pub open: fn(&str, Layout) -> Result<(Arc<dyn Game>, Vec<muster_vfs::Error>)>,
}

pub(crate) struct Mounts {
    pub game: Arc<dyn Game>,
    /// Without base folders and mods, so that a broken one cannot take the menus away.
    pub menus: FileSystem,
    pub menu_look: Arc<Look>,
    pub layout: Layout,
    pub cartridge: Cartridge,
    steered_by: [String; STEERING.len()],
}

impl Mounts {
    /// The configs run only once the game is mounted, but a game may not mount without the install
    /// that they remember.
    pub fn first(cartridge: Cartridge, console: &mut Console, home: &Path) -> Result<Mounts> {
        let remembered = console.foresee("data", home, settings::path(&console.cvars, "config"));
        let cvars = &mut console.cvars;
        let Some(install) = remembered.filter(|_| cvars.text("data").is_empty()) else {
            return Mounts::new(cartridge, cvars, home);
        };
        _ = cvars.set("data", &install);
        Mounts::new(cartridge.clone(), cvars, home).or_else(|moved| {
            _ = cvars.set("data", "");
            Mounts::new(cartridge, cvars, home).map_err(|_| moved)
        })
    }

    pub fn new(cartridge: Cartridge, cvars: &Cvars, home: &Path) -> Result<Mounts> {
        let beside_program = || Some(env::current_exe().ok()?.parent()?.join(&cartridge.id));
        let layout = Layout {
            install: settings::path(cvars, "data"),
            hide_expansion: !cvars.bool("fs_expansion"),
            base_path: settings::path(cvars, "fs_basepath").or_else(beside_program),
            home_path: Some(home.into()),
            game: cvars.text("fs_game").into(),
            mods: [crate::mods::remembered(cvars), cartridge.mods.clone()].concat(),
            ..Layout::default()
        };
        let menus = (cartridge.open)(&cartridge.id, Layout { menus: true, ..layout.clone() })?.0;
        let (menus, menu_look) = (menus.files().clone(), menus.look(None)?.into());
        let (game, problems) = (cartridge.open)(&cartridge.id, layout.clone())?;
        // To play without a mod that was asked for by name would mislead.
        for problem in problems {
            ensure!(
                cartridge.mods.iter().all(|name| problem.path != format!("mods/{name}")),
                problem
            );
            log::warn!("{problem}");
        }
        let steered_by = STEERING.map(|name| cvars.text(name).into());
        Ok(Mounts { game, menus, menu_look, layout, cartridge, steered_by })
    }

    /// Makes the next [`follow`](Self::follow) mount again.
    pub fn forget_steering(&mut self) {
        self.steered_by = Default::default();
    }

    /// Mounts again if the cvars have changed, and says whether they had.
    pub fn follow(&mut self, cvars: &Cvars, home: &Path) -> Result<bool> {
        let changed = STEERING.map(|name| cvars.text(name)) != self.steered_by;
        if changed {
            self.steered_by = STEERING.map(|name| cvars.text(name).into());
            *self = Mounts::new(self.cartridge.clone(), cvars, home)?;
        }
        Ok(changed)
    }
}

impl Shell {
    /// That of the menus, which no mod can break. It is another whenever the game is mounted anew.
    pub fn menu_look(&self) -> &Arc<Look> {
        &self.mounts.menu_look
    }

    /// That of the open match, if there is one.
    pub fn look(&self) -> &Arc<Look> {
        self.session.as_ref().map_or(self.menu_look(), |session| session.seat.style())
    }

    pub(crate) fn list_mounts(&mut self, _: &Call) -> Result<()> {
        self.game().files().mounts().iter().for_each(|mount| self.console.print(mount.to_string()));
        Ok(())
    }

    pub(crate) fn which(&mut self, call: &Call) -> Result<()> {
        let name = call.rest(0);
        let holders: Vec<_> = self.game().files().which(&name).map(ToString::to_string).collect();
        ensure!(!holders.is_empty(), "{name}: no mount holds it");
        self.console.print(holders.join("\nhides "));
        Ok(())
    }
}
