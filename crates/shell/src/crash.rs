//! What a panic in play leaves behind: a log, the replay, and a message that says where they are.
//!
//! The message is also shown at the next start, since a game opened from a menu has no terminal.

use std::{
    backtrace::Backtrace,
    fs,
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::{Result, ensure};
use muster_console::{Call, write_atomically};

use crate::{Shell, shelf::Shelf};

pub(crate) const LOG: &str = "console.log";
/// In the user's folder, above those of the games.
const UNREAD: &str = "crash.txt";

/// A handle to the facts that must outlive the shell.
#[derive(Clone, Default)]
pub(crate) struct BlackBox(Arc<Mutex<Facts>>);

#[derive(Default)]
pub(crate) struct Facts {
    /// The user's folder for the open game.
    pub folder: PathBuf,
    /// Where the open match is being recorded.
    pub replay: Option<PathBuf>,
    backtrace: String,
}

impl BlackBox {
    pub fn facts(&self) -> MutexGuard<'_, Facts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Facts {
    /// Later runs overwrite the log, so it is copied.
    fn keep_log(&self) -> Result<PathBuf> {
        let shelf = Shelf::new(self.folder.join("crashes"), "log");
        let path = shelf.place(&shelf.unused_name("Crash"))?;
        let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
        let end = format!("\nMuster {version} on {system}\n{}", self.backtrace);
        write_atomically(&path, &[fs::read(self.folder.join(LOG))?, end.into()].concat())?;
        Ok(path)
    }

    fn report(&self) -> String {
        let log = self.keep_log().unwrap_or_else(|_| self.folder.join(LOG));
        let replay = self.replay.as_ref().map_or(String::new(), |path| {
            format!(
                "\nThe match is in the replay {}, and can be taken over from there.",
                path.display()
            )
        });
        let message = format!(
            "Muster crashed. That is a fault of its own, and worth a report.\nThe log is {}.{replay}",
            log.display()
        );
        _ = write_atomically(&self.folder.with_file_name(UNREAD), message.as_bytes());
        message
    }
}

impl Shell {
    /// Runs the rest of the program. If that panics, the error is a message for the person.
    pub fn guarded<T>(self, run: impl FnOnce(Shell) -> T) -> Result<T, String> {
        if self.traceless {
            return Ok(run(self));
        }
        let (black_box, witness) = (self.black_box.clone(), self.black_box.clone());
        black_box.facts().folder = self.folder.clone();
        panic::set_hook(Box::new(move |panic| {
            log::error!("{panic}");
            witness.facts().backtrace = Backtrace::force_capture().to_string();
        }));
        panic::catch_unwind(AssertUnwindSafe(|| run(self))).map_err(|_| black_box.facts().report())
    }

    /// Shows the message of the last run's crash, once.
    pub(crate) fn recall_crash(&mut self) {
        let unread = self.folder.with_file_name(UNREAD);
        if self.windowed
            && !self.traceless
            && let Ok(message) = fs::read_to_string(&unread)
        {
            self.face.alert = Some(message);
            _ = fs::remove_file(unread);
        }
    }

    pub(crate) fn crash(&mut self, _: &Call) -> Result<()> {
        ensure!(self.console.cvars.bool("sv_cheats"), "cheats are off; set sv_cheats 1 first");
        panic!("the crash command was given");
    }
}
