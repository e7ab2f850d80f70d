//! Going over to another game, and what a game adds to the lobby.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use muster_console::{Call, Cvar, Cvars, Launch};
use muster_netplay::Request;
use muster_runtime::Game;
use muster_view::screen::Setting;

use crate::{Boot, Cartridge, Shell};

/// The cvars that start so are of the person and the machine, and follow them to another game.
const CARRIED: [&str; 7] = ["name", "vid_", "ui_", "s_", "in_grab", "fs_homepath", "com_"];

fn cvar_of(option: &str) -> String {
    format!("g_{option}")
}

pub(crate) fn declare_options(game: &dyn Game, cvars: &mut Cvars) {
    for Setting { label, cvar, choices } in game.options() {
        let values: Vec<_> = choices.iter().map(|(_, value)| value.as_str()).collect();
        let (default, help) = (values.first().unwrap_or(&""), format!("Lobby option: {label}"));
        cvars.add(Cvar::choice(&cvar_of(&cvar), default, &values, &help).archived());
    }
}

impl Shell {
    /// Each game has a folder, a config and keys of its own, so the shell begins again.
    pub(crate) fn change_game(&mut self, call: &Call) -> Result<()> {
        self.keep_config()?;
        let carried = |cvar: &&Cvar| CARRIED.iter().any(|start| cvar.name.starts_with(start));
        let kept = self.console.cvars.iter().filter(carried);
        let kept = kept.map(|cvar| (cvar.name.clone(), cvar.value().to_owned()));
        let data = call.arg(1).map(|_| ("data".to_owned(), call.rest(1)));
        let options = kept.chain(data).collect();
        let id = call.args[0].to_lowercase();
        let mut next = Shell::new(Boot {
            cartridge: Cartridge { id, mods: Vec::new(), ..self.mounts.cartridge.clone() },
            launch: Launch { commands: Vec::new(), options },
            journal: self.console.journal.clone(),
            traceless: self.traceless,
        })?;
        self.leave();
        next.console.take_queue(&mut self.console);
        (next.pointing, next.sessions_opened) = (self.pointing, self.sessions_opened);
        next.windowed = self.windowed;
        next.black_box = self.black_box.clone();
        next.black_box.facts().folder = next.folder.clone();
        *self = next;
        Ok(())
    }

    /// Says what the game must play without, unless that has been said.
    pub(crate) fn tell_shortfalls(&mut self) {
        let shortfalls = self.mounts.game.shortfalls().join(" ");
        if std::mem::replace(&mut self.told, shortfalls.clone()) != shortfalls
            && !shortfalls.is_empty()
        {
            self.announce(&shortfalls);
        }
    }

    /// As the person last set them.
    pub(crate) fn chosen_options(&self) -> BTreeMap<String, String> {
        let value = |name: &str| self.console.cvars.text(&cvar_of(name)).to_owned();
        self.game().options().into_iter().map(|it| (it.cvar.clone(), value(&it.cvar))).collect()
    }

    /// Each option with its value.
    pub(crate) fn describe_options(
        &self,
        values: &BTreeMap<String, String>,
    ) -> Vec<(Setting, String)> {
        let valued = |option: Setting| {
            let value = values.get(&option.cvar).or(option.choices.first().map(|it| &it.1));
            let value = value.cloned().unwrap_or_default();
            (option, value)
        };
        self.game().options().into_iter().map(valued).collect()
    }

    pub(crate) fn change_option(&mut self, call: &Call) -> Result<()> {
        let (name, known) = (call.args[0].to_lowercase(), self.chosen_options());
        known.get(&name).with_context(|| {
            let names: Vec<_> = known.keys().map(String::as_str).collect();
            let names = if names.is_empty() { "none".into() } else { names.join(", ") };
            format!("there is no option {name:?}; this game has {names}")
        })?;
        self.console.cvars.set(&cvar_of(&name), &call.args[1]).map_err(|cause| anyhow!(cause))?;
        if self.networked() {
            self.request(Request::Options(self.chosen_options()))?;
        }
        Ok(())
    }
}
