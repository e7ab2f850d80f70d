//! Mods around a match: their local scripts, and what they add to the console and the HUD.

mod choice;
mod gates;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
pub(crate) use choice::remembered;
use muster_console::{Call, Command, Cvar, Key};
use muster_mechanics::{Action, Units};
use muster_mods::{Local, Standing, Tiding, events};
use muster_netplay::Attendance;
use muster_runtime::Match;
use muster_seat::Seat;
use muster_sim::SimId;
use muster_vfs::FileSystem;
use muster_view::{face::Objective, hud::Tone, look::Look};

use crate::Shell;

#[derive(Default)]
pub(crate) struct Context {
    /// What `reload` starts if no match is open.
    pub last_map: Option<String>,
    /// For each key that is down, the one that a mod has made of it.
    pub stand_ins: BTreeMap<Key, Key>,
    open: Option<Open>,
}

/// It lasts as long as the match does.
struct Open {
    local: Local,
    files: Option<FileSystem>,
    commands: BTreeSet<String>,
    cvars: BTreeSet<String>,
    frames: i64,
    selection: Vec<SimId>,
    connected: BTreeSet<String>,
}

impl Context {
    pub fn has_command(&self, name: &str) -> bool {
        self.open.as_ref().is_some_and(|open| open.commands.contains(name))
    }

    pub fn tell<E: events::Event>(&self, current: &Match, event: impl FnOnce() -> E) {
        if let Some(open) = &self.open {
            open.local.tell(current.world(), event);
        }
    }

    pub fn objectives(&self, current: &Match) -> Vec<Objective> {
        let objective =
            |(text, met): &(String, Option<bool>)| Objective { text: text.clone(), met: *met };
        self.gather(current, |standing| standing.objectives.iter().map(objective).collect())
    }

    /// Something of each mod's, from its part in the match and then from its local part.
    fn gather<T>(&self, current: &Match, part: impl Fn(&Standing) -> Vec<T>) -> Vec<T> {
        let Some(open) = &self.open else { return Vec::new() };
        open.local.with_crew(|local| {
            let both = current.crew().standings.iter().zip(&local.standings);
            both.flat_map(<[_; 2]>::from).flat_map(part).collect()
        })
    }
}

impl Shell {
    pub(crate) fn open_mods(&mut self) {
        let files = self.game().files().clone();
        let Some(session) = &mut self.session else { return };
        let (current, me) = (session.source.current(), session.person());
        let titles: Vec<_> = current.mods().manifests().map(|it| it.title()).collect();
        if titles.is_empty() {
            return;
        }
        let settings = self.console.cvars.iter().filter(|cvar| cvar.name.contains('.'));
        let settings = settings.map(|cvar| (cvar.name.clone(), cvar.value().to_owned())).collect();
        let local = match Local::open(current.world(), &files, me, settings, self.windowed) {
            Ok(local) => local,
            Err(error) => return self.alert(format!("{error:#}")),
        };
        let files = local.files();
        if let Some(files) = &files {
            let look = Look { assets: files.reader(), ..(**session.seat.style()).clone() };
            session.seat = Seat::new(current.world(), session.seat.role(), look.into());
        }
        session.seat.tell(format!("Playing with {}.", titles.join(", ")), Tone::News);
        let (commands, cvars, selection) = Default::default();
        let connected = self.connected();
        self.mods.open =
            Some(Open { local, files, commands, cvars, frames: 0, selection, connected });
        self.hear_mods();
    }

    pub(crate) fn close_mods(&mut self) {
        let (Some(open), Some(session)) = (self.mods.open.take(), &self.session) else { return };
        open.local.close(session.current().world());
        open.commands.iter().for_each(|name| self.console.remove_command(name));
        open.cvars.iter().for_each(|name| self.console.cvars.withdraw(name));
    }

    /// The files that show the open match, as its mods would have them.
    pub fn shown_files(&self) -> &FileSystem {
        self.mods.open.as_ref().and_then(|open| open.files.as_ref()).unwrap_or(self.game().files())
    }

    /// Passes on what the last tick has brought.
    pub(crate) fn hear_mods(&mut self) {
        let Some(session) = self.session.as_ref().filter(|_| self.mods.open.is_some()) else {
            return;
        };
        let tidings = session.current().crew().tidings(session.viewer()).cloned().collect();
        self.show_tidings(tidings);
        self.refresh_mods();
        self.follow_mods();
    }

    pub(crate) fn mods_frame(&mut self) {
        if self.mods.open.is_none() {
            return;
        }
        self.refresh_mods();
        let connected = self.connected();
        let (Some(open), Some(session)) = (&mut self.mods.open, &self.session) else { return };
        let (world, local) = (session.current().world(), &open.local);
        for name in connected.symmetric_difference(&open.connected) {
            match connected.contains(name) {
                true => local.tell(world, || events::Connect { name: name.clone() }),
                false => local.tell(world, || events::Disconnect { name: name.clone() }),
            }
        }
        open.connected = connected;
        if open.selection != session.seat.selection() {
            open.selection = session.seat.selection().to_vec();
            let units = open.selection.iter().filter_map(|&id| world.who(id));
            local.tell(world, || events::Selection { units: units.collect() });
        }
        local.tell(world, || events::Frame { frame: open.frames });
        open.frames += 1;
        self.follow_mods();
    }

    fn connected(&self) -> BTreeSet<String> {
        let members = self.link().into_iter().flat_map(|link| &link.net.room().members);
        members.filter(|it| it.attendance != Attendance::Away).map(|it| it.name.clone()).collect()
    }

    fn refresh_mods(&self) {
        let (Some(open), Some(session)) = (&self.mods.open, &self.session) else { return };
        let value = |name: &str| Some(self.console.cvars.get(name)?.value().to_owned());
        open.local.refresh(session.current().world(), value);
    }

    /// Sends what local scripts have asked to, and brings the console into line with what is on offer.
    fn follow_mods(&mut self) {
        let Some(session) = &mut self.session else { return };
        let commands = self.mods.gather(session.current(), |it| {
            let each = |(name, help): (&String, &String)| {
                Command::new(&it.qualify(name), "[WORD...]", help)
            };
            it.commands.iter().map(each).collect()
        });
        let cvars = self.mods.gather(session.current(), |it| {
            let all = it.cvars.iter();
            all.map(|(name, cvar)| Cvar::text(&it.qualify(name), &cvar.default, &cvar.help))
                .collect()
        });
        let Some(open) = &mut self.mods.open else { return };
        let console = &mut self.console;
        let withdrawn =
            open.commands.extract_if(.., |name| commands.iter().all(|it| it.name != *name));
        withdrawn.for_each(|name| console.remove_command(&name));
        let added = commands.into_iter().filter(|it| open.commands.insert(it.name.clone()));
        added.for_each(|command| console.add_command(command));
        let withdrawn = open.cvars.extract_if(.., |name| cvars.iter().all(|it| it.name != *name));
        withdrawn.for_each(|name| console.cvars.withdraw(&name));
        let added = cvars.into_iter().filter(|it| open.cvars.insert(it.name.clone()));
        added.for_each(|cvar| console.cvars.add(cvar.archived()));

        // One who only watches has nothing to command, and a script need not know it.
        open.local.take_actions().into_iter().for_each(|action| _ = session.act(action));
        let tidings = open.local.take_tidings(session.viewer());
        self.show_tidings(tidings);
    }

    fn show_tidings(&mut self, tidings: Vec<Tiding>) {
        let Some(session) = &mut self.session else { return };
        for tiding in tidings {
            match tiding {
                Tiding::Message(text) => {
                    self.console.print(&text);
                    session.seat.tell(text, Tone::News);
                }
                Tiding::Fault(text) => session.seat.tell(text, Tone::Danger),
                Tiding::Refusal(text) => session.seat.complain(text),
                Tiding::Ping(cell) => session.seat.ping(cell),
            }
        }
    }

    pub(crate) fn run_mod_command(&mut self, call: &Call) -> Result<()> {
        self.refresh_mods();
        let (Some(open), Some(session)) = (&self.mods.open, &mut self.session) else {
            return Ok(());
        };
        if !open.local.command(session.current().world(), &call.name, &call.args) {
            session.act(Action::Mod { name: call.name.clone(), words: call.args.clone() })?;
        }
        self.follow_mods();
        Ok(())
    }

    pub(crate) fn show_mod_offers(&mut self) {
        self.face.panels.clear();
        let (Some(session), Some(hud)) = (&self.session, &mut self.face.hud) else { return };
        let (current, viewer) = (session.current(), session.person().unwrap_or(session.viewer()));
        self.face.panels =
            self.mods.gather(current, |it| Vec::from_iter(it.panel(viewer).cloned()));
        hud.story.objectives.extend(self.mods.objectives(current));
    }
}
