//! The log: what the console shows, a file keeps and a terminal prints.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io::{self, Write},
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use log::Level;

const LINES_KEPT: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub level: Level,
    pub text: String,
}

/// A handle: clones write to the same log.
#[derive(Clone, Default)]
pub struct Journal(Arc<Mutex<Pages>>);

#[derive(Default)]
struct Pages {
    lines: VecDeque<Line>,
    file: Option<File>,
    terminal: bool,
    errors: usize,
}

impl Journal {
    /// One that also prints: errors and warnings to stderr, the rest to stdout. It receives the
    /// `log` macros of the whole process, unless another logger already does.
    pub fn on_terminal() -> Journal {
        let journal = Journal::default();
        journal.pages().terminal = true;
        if log::set_boxed_logger(Box::new(journal.clone())).is_ok() {
            log::set_max_level(log::LevelFilter::Info);
        }
        journal
    }

    /// Also writes to `path`, unbuffered so that a crash loses nothing. The previous run's file
    /// becomes `NAME.old`, because a player restarts a crashed game before looking for its log.
    pub fn write_to_file(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        _ = fs::rename(path, path.with_added_extension("old"));
        self.pages().file = Some(File::create(path)?);
        Ok(())
    }

    pub fn write(&self, level: Level, text: &str) {
        self.record(level, text, level > Level::Warn);
    }

    /// The most recent lines, oldest first.
    pub fn lines(&self) -> Vec<Line> {
        self.pages().lines.iter().cloned().collect()
    }

    /// How many errors have been written.
    pub fn errors(&self) -> usize {
        self.pages().errors
    }

    pub(crate) fn clear(&self) {
        self.pages().lines.clear();
    }

    fn record(&self, level: Level, text: &str, to_stdout: bool) {
        let mut pages = self.pages();
        pages.errors += usize::from(level == Level::Error);
        let entry = match level {
            Level::Error => format!("error: {text}\n"),
            Level::Warn => format!("warning: {text}\n"),
            _ => format!("{text}\n"),
        };
        // A full disk or a closed pipe must not stop the game, and there is nowhere to report it.
        if let Some(file) = &mut pages.file {
            _ = file.write_all(entry.as_bytes());
        }
        match (pages.terminal, to_stdout) {
            (true, true) => _ = io::stdout().write_all(entry.as_bytes()),
            (true, false) => _ = io::stderr().write_all(entry.as_bytes()),
            (false, _) => {}
        }
        pages.lines.extend(text.split('\n').map(|text| Line { level, text: text.to_owned() }));
        let excess = pages.lines.len().saturating_sub(LINES_KEPT);
        pages.lines.drain(..excess);
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl log::Log for Journal {
    /// Libraries are heard only when something is wrong. Wayland's title bar calls it an error
    /// if the desktop has no colour scheme.
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        let from = |name| metadata.target().starts_with(name);
        from("muster") || metadata.level() <= Level::Warn && !from("sctk_adwaita")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            self.record(record.level(), &record.args().to_string(), false);
        }
    }

    fn flush(&self) {}
}
