//! Scripts on one person's machine. They see input, selection and files, so they can change nothing
//! in the match but by sending commands, as the person does.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::Result;
use bevy_ecs::prelude::*;
use muster_mechanics::{Action, Owner};
use muster_sim::Tick;
use muster_vfs::{Archive, Cause, Error, FileSystem, Kind, Level, Member, Mount, Source};

use crate::{
    Crew, Mods, Request,
    crew::Setting,
    events::{self, Event, Realm},
    limits,
    script::{Effects, plain},
};

/// Commands that may be sent at once. Each tick allows one more, which no host calls a flood.
const BURST: u32 = 16;

/// The local scripts of one match. Clones share them, as files are opened on other threads too.
#[derive(Clone)]
pub struct Local(Arc<Mutex<Desk>>);

struct Desk {
    crew: Crew,
    outbox: Outbox,
    /// The tick up to which sending has been earned.
    earned: u32,
}

struct Outbox {
    actions: Vec<Action>,
    credit: u32,
    archives: Vec<Arc<dyn Archive>>,
}

struct Scene<'a>(Option<&'a World>, &'a mut Outbox);

impl Setting for Scene<'_> {
    fn world(&self) -> Option<&World> {
        self.0
    }

    fn commit(&mut self, effects: Effects) {
        let outbox = &mut *self.1;
        for request in effects.requests {
            match request {
                Request::Send(action) if outbox.credit > 0 => {
                    outbox.credit -= 1;
                    outbox.actions.push(action);
                }
                Request::Mount(archive) if outbox.archives.len() < limits::OFFERS => {
                    outbox.archives.push(archive);
                }
                _ => {}
            }
        }
    }
}

impl Local {
    /// Starts a fresh context, and takes the mods through their stages as far as `ready`.
    pub fn open(
        world: &World,
        files: &FileSystem,
        me: Option<Owner>,
        settings: BTreeMap<String, String>,
        has_window: bool,
    ) -> Result<Local> {
        let (tick, persons) = (world.resource::<Tick>().0, world.resource::<Crew>().persons);
        let mut crew = Crew::new(world.resource::<Mods>(), Realm::Local, tick.into(), persons)?;
        (crew.kit.files, crew.kit.me, crew.kit.settings) = (files.clone(), me, settings);
        let outbox = Outbox { actions: Vec::new(), credit: BURST, archives: Vec::new() };
        let local = Local(Arc::new(Mutex::new(Desk { crew, outbox, earned: tick })));
        local.refresh(world, |_| None);
        local.tell(world, || events::Early {});
        local.tell(world, || events::Storage {});
        if has_window {
            local.tell(world, || events::Graphics {});
        }
        local.tell(world, || events::Script {});
        local.tell(world, || events::ContextOpened { tick: tick.into() });
        local.tell(world, || events::Ready {});
        Ok(local)
    }

    /// Runs the last stages. Nothing is heard afterwards, whoever still holds a clone.
    pub fn close(&self, world: &World) {
        self.tell(world, || events::ContextClosed { tick: world.resource::<Tick>().0.into() });
        let Desk { crew, outbox, .. } = &mut *self.desk();
        let (backwards, scene) = ((0..crew.standings.len()).rev(), &mut Scene(Some(world), outbox));
        backwards.clone().for_each(|at| _ = crew.raise_at(at, scene, events::Shutdown {}));
        backwards.for_each(|at| _ = crew.raise_at(at, scene, events::Unload {}));
        crew.standings.clear();
    }

    /// Begins a frame: follows the match's crew and the person's cvars, and refills the budgets.
    pub fn refresh(&self, world: &World, cvar: impl Fn(&str) -> Option<String>) {
        let Desk { crew, outbox, earned } = &mut *self.desk();
        crew.refuel(world);
        let now = world.resource::<Tick>().0;
        outbox.credit =
            outbox.credit.saturating_add(now.abs_diff(std::mem::replace(earned, now))).min(BURST);
        for (local, shared) in crew.standings.iter_mut().zip(&world.resource::<Crew>().standings) {
            if shared.fault.is_some() && local.fault.is_none() {
                *local = shared.clone();
            }
            for (name, setting) in &mut local.cvars {
                let value = cvar(&format!("{}.{name}", shared.id));
                value.into_iter().for_each(|value| setting.value = plain(&value));
            }
        }
    }

    pub fn tell<E: Event>(&self, world: &World, event: impl FnOnce() -> E) {
        let Desk { crew, outbox, .. } = &mut *self.desk();
        crew.tell(&mut Scene(Some(world), outbox), event);
    }

    /// The event as the mods have amended it, unless one has refused it.
    pub fn admit<E: Event>(&self, world: Option<&World>, event: E) -> Option<E> {
        let Desk { crew, outbox, .. } = &mut *self.desk();
        crew.raise(&mut Scene(world, outbox), event).ok()
    }

    /// Runs `MOD.NAME`, and says whether a local script has added it.
    pub fn command(&self, world: &World, name: &str, words: &[String]) -> bool {
        let Desk { crew, outbox, .. } = &mut *self.desk();
        let Some((at, event)) = crew.address(crew.kit.me, name, words) else { return false };
        _ = crew.raise_at(at, &mut Scene(Some(world), outbox), event);
        true
    }

    pub fn take_actions(&self) -> Vec<Action> {
        std::mem::take(&mut self.desk().outbox.actions)
    }

    pub fn take_tidings(&self, viewer: Owner) -> Vec<crate::Tiding> {
        let crew = &mut self.desk().crew;
        let tidings = crew.tidings(viewer).cloned().collect();
        crew.tidings.clear();
        tidings
    }

    pub fn with_crew<T>(&self, read: impl FnOnce(&Crew) -> T) -> T {
        read(&self.desk().crew)
    }

    /// The files that show the match: through the mods' gate, and with the archives they mounted.
    /// None if they have no say in them.
    pub fn files(&self) -> Option<FileSystem> {
        let Desk { crew, outbox, .. } = &*self.desk();
        let mounted = outbox.archives.iter().map(|archive| Mount::new(Level::Mod, archive.clone()));
        let files = crew.kit.files.with(mounted);
        if !crew.may_hear(events::Topic::FileOpen) {
            return (!outbox.archives.is_empty()).then_some(files);
        }
        Some(FileSystem::new(vec![Mount::new(Level::Mod, Arc::new(Gated(self.clone(), files)))]))
    }

    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Gated(Local, FileSystem);

impl Archive for Gated {
    fn kind(&self) -> Kind {
        Kind::Folder
    }

    fn path(&self) -> &str {
        "the mods' gate"
    }

    fn members(&self) -> muster_vfs::Result<Vec<Member>> {
        Ok(self.1.list("").into_iter().map(|name| Member { name, size: 0 }).collect())
    }

    fn contains(&self, name: &str) -> bool {
        self.1.has(name)
    }

    fn find(&self, name: &str) -> muster_vfs::Result<Option<Source>> {
        let admitted = self.0.admit(None, events::FileOpen { path: name.to_owned() });
        let refused =
            || Error::new(name, Cause::Unreadable(std::io::Error::other("a mod refuses it")));
        self.1.open(&admitted.ok_or_else(refused)?.path).map(Some)
    }
}
