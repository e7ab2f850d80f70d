//! Writes a replay as the match runs: commands, a hash every second, and snapshots to seek by.
//!
//! A thread of its own encodes and writes, so that neither a large army nor a slow disk holds up
//! a tick.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, SyncSender, sync_channel},
    thread::{self, JoinHandle},
};

use anyhow::{Context, Result};
use bevy_ecs::prelude::*;
use muster_mechanics::{Command, Inbox, Rules};
use muster_sim::{Capture, Registry, Snapshot, Tick};

use crate::{
    Header, Match,
    stored::{Part, Sort, append},
};

/// Seconds between two snapshots, and so the most that a jump has to simulate.
const SNAPSHOT_SECONDS: u32 = 15;
/// How many entries may wait for the disk before the match does.
const BACKLOG: usize = 64;

enum Entry {
    Turn(Vec<Command>),
    Check(u64),
    State(Capture),
    End(u64),
    /// How far the match got before a panic.
    Cut,
}

pub(crate) struct Recorder {
    path: PathBuf,
    /// The older file whose place it takes once it is whole.
    replaces: Option<PathBuf>,
    entries: SyncSender<(u32, Entry)>,
    writer: JoinHandle<io::Result<()>>,
}

impl Recorder {
    pub fn start(path: &Path, current: &Match) -> Result<Recorder> {
        let (first, mut bytes) =
            (Registry::save(current.world()), Header::of(current).begin(Sort::Replay));
        append(&mut bytes, Part::State, current.tick(), &first);
        let replaces = fs::canonicalize(path).ok().filter(|old| holds_something(old));
        let path = replaces.as_ref().map_or(path.into(), |old| old.with_added_extension("part"));
        let file = muster_console::write_atomically(&path, &bytes)
            .and_then(|()| OpenOptions::new().append(true).open(&path))
            .with_context(|| path.display().to_string())?;
        let (entries, queue) = sync_channel(BACKLOG);
        let writer = thread::spawn(move || write_entries(file, &first, queue));
        Ok(Recorder { path, replaces, entries, writer })
    }

    /// The computer's commands are left out, since it gives them again when the replay runs.
    pub fn before_tick(&self, world: &World) {
        let Inbox(commands) = world.resource();
        if !commands.is_empty() {
            self.note(world, Entry::Turn(commands.clone()));
        }
    }

    pub fn after_tick(&self, world: &World) {
        let (tick, second) = (world.resource::<Tick>(), world.resource::<Rules>().ticks_per_second);
        if tick.every(second) {
            self.note(world, Entry::Check(Registry::hash(world)));
        }
        if tick.every(SNAPSHOT_SECONDS * second) {
            self.note(world, Entry::State(Registry::capture(world)));
        }
    }

    pub fn finish(self, world: &World) -> Result<()> {
        // A panic may have left the world in the middle of a tick, and not fit to be read.
        if thread::panicking() {
            self.note(world, Entry::Cut);
        } else {
            self.before_tick(world);
            self.note(world, Entry::End(Registry::hash(world)));
        }
        drop(self.entries);
        let written = self.writer.join().unwrap_or(Err(io::Error::other("its writer failed")));
        let replaces = self.replaces.filter(|_| !thread::panicking());
        written
            .and_then(|()| replaces.map_or(Ok(()), |old| fs::rename(&self.path, old)))
            .with_context(|| self.path.display().to_string())
    }

    /// A writer that has failed takes nothing more, and `finish` says why.
    fn note(&self, world: &World, entry: Entry) {
        _ = self.entries.send((world.resource::<Tick>().0, entry));
    }
}

fn holds_something(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
}

/// Stops at the first failure, so that what there is stays playable.
fn write_entries(
    mut file: File,
    first: &Snapshot,
    queue: Receiver<(u32, Entry)>,
) -> io::Result<()> {
    for (tick, entry) in queue {
        let mut bytes = Vec::new();
        match entry {
            Entry::Turn(commands) => append(&mut bytes, Part::Turn, tick, &commands),
            Entry::Check(hash) => append(&mut bytes, Part::Check, tick, &hash),
            Entry::End(hash) => append(&mut bytes, Part::End, tick, &hash),
            Entry::Cut => append(&mut bytes, Part::Notes, tick, &()),
            Entry::State(state) => {
                append(&mut bytes, Part::State, tick, &state.encode().without_repeats(first));
            }
        }
        file.write_all(&bytes)?;
    }
    file.sync_all()
}
