//! The interpreter.
//!
//! Each typed line, key press or button click is a script of its own, so one that `wait`s holds up
//! no other. `exec` and aliases put their statements at the front of the script that used them.

use std::{
    collections::{BTreeMap, VecDeque},
    path::PathBuf,
    sync::Arc,
};

use crate::{
    Binds, Call, Command, Cvars, Journal, Modifiers, Origin, builtins, did_you_mean, syntax,
};

/// How deeply files and aliases may nest.
const MAX_DEPTH: usize = 32;
/// How many statements one script may gain from files and aliases.
const MAX_EXPANSION: usize = 100_000;
const MAX_HISTORY: usize = 200;

pub(crate) type Words = Result<Vec<String>, String>;

struct Queued {
    words: Words,
    origin: Origin,
    /// The files and aliases that it came through.
    within: Arc<[String]>,
}

#[derive(Default)]
pub(crate) struct Script {
    queue: VecDeque<Queued>,
    modifiers: Modifiers,
    expanded: usize,
    /// Of the statement that is running.
    within: Arc<[String]>,
    pub(crate) frames_to_wait: u32,
}

impl Script {
    pub(crate) fn new(statements: impl IntoIterator<Item = (Words, Origin)>) -> Self {
        let queued = |(words, origin)| Queued { words, origin, within: Arc::default() };
        Self { queue: statements.into_iter().map(queued).collect(), ..Self::default() }
    }

    /// Runs the statements of the file or alias `name` next.
    pub(crate) fn expand(
        &mut self,
        name: String,
        statements: Vec<(Words, Origin)>,
    ) -> Result<(), String> {
        self.expanded += statements.len();
        let fault = if self.within.contains(&name) {
            Some("is recursive".to_owned())
        } else if self.within.len() >= MAX_DEPTH {
            Some(format!("is nested more than {MAX_DEPTH} deep"))
        } else {
            (self.expanded > MAX_EXPANSION)
                .then(|| format!("expands past {MAX_EXPANSION} commands"))
        };
        if let Some(fault) = fault {
            // A runaway may branch at every level, so all but the outermost file or alias is dropped.
            if self.expanded > MAX_EXPANSION || self.within.len() >= MAX_DEPTH {
                self.queue.retain(|queued| queued.within.len() <= 1);
            }
            return Err(format!("{name} {fault}, and was stopped"));
        }
        let within: Arc<[String]> = self.within.iter().cloned().chain([name]).collect();
        for (words, origin) in statements.into_iter().rev() {
            self.queue.push_front(Queued { words, origin, within: within.clone() });
        }
        Ok(())
    }
}

pub struct Console {
    pub cvars: Cvars,
    pub binds: Binds,
    pub journal: Journal,
    /// Where `exec` and `writeconfig` find relative paths.
    pub(crate) folder: PathBuf,
    /// The generated config.
    pub(crate) config: Option<PathBuf>,
    /// The generated config holds something that a rewrite would lose.
    pub(crate) config_is_faulty: bool,
    /// The start-up configs are running.
    pub(crate) starting: bool,
    pub(crate) commands: BTreeMap<String, Command>,
    pub(crate) aliases: BTreeMap<String, String>,
    pub(crate) vocabularies: BTreeMap<String, Vec<String>>,
    scripts: VecDeque<Script>,
    history: Vec<String>,
    failure: Option<String>,
}

impl Default for Console {
    fn default() -> Self {
        let mut console = Self {
            cvars: Cvars::default(),
            binds: Binds::default(),
            journal: Journal::default(),
            folder: PathBuf::new(),
            config: None,
            config_is_faulty: false,
            starting: false,
            commands: BTreeMap::new(),
            aliases: BTreeMap::new(),
            vocabularies: BTreeMap::new(),
            scripts: VecDeque::new(),
            history: Vec::new(),
            failure: None,
        };
        for (name, usage, help, _) in builtins::ALL {
            console.add_command(Command::new(name, usage, help));
        }
        console
    }
}

impl Console {
    /// Declares a command that the host carries out.
    pub fn add_command(&mut self, command: Command) {
        self.commands.insert(command.name.clone(), command);
    }

    pub fn remove_command(&mut self, name: &str) {
        self.commands.remove(name);
    }

    pub fn command(&self, name: &str) -> Option<&Command> {
        let ending = || self.commands.get(&format!("+{}", name.strip_prefix('-')?));
        self.commands.get(name).or_else(ending)
    }

    /// Queues one command. Its words are never parsed, so they may hold anything.
    pub fn submit(&mut self, words: impl IntoIterator<Item = impl Into<String>>) {
        self.submit_with(words, Modifiers::default());
    }

    /// Like [`Self::submit`], for a click made with modifiers held.
    pub fn submit_with(
        &mut self,
        words: impl IntoIterator<Item = impl Into<String>>,
        modifiers: Modifiers,
    ) {
        let words = words.into_iter().map(Into::into).collect();
        self.start([(Ok(words), Origin::Interface)], modifiers);
    }

    /// Queues the console text of a menu button.
    pub fn submit_text(&mut self, text: &str) {
        let statements = syntax::parse(text).into_iter().map(|s| (s.words, Origin::Interface));
        self.start(statements, Modifiers::default());
    }

    /// Queues text that a person typed.
    pub fn type_line(&mut self, text: &str) {
        if !text.trim().is_empty() && self.history.last().is_none_or(|last| last != text) {
            self.history.push(text.to_owned());
            self.history.drain(..self.history.len().saturating_sub(MAX_HISTORY));
        }
        let statements = syntax::parse(text).into_iter().map(|s| (s.words, Origin::Typed));
        self.start(statements, Modifiers::default());
    }

    /// Typed lines, oldest first.
    pub fn history(&self) -> &[String] {
        &self.history
    }

    /// Runs what is queued up to the next command that is the host's.
    pub fn next_call(&mut self) -> Option<Call> {
        loop {
            let index = self.scripts.iter().position(|script| script.frames_to_wait == 0)?;
            let mut script = self.scripts.remove(index)?;
            let call = self.advance(&mut script);
            if !script.queue.is_empty() || script.frames_to_wait > 0 {
                self.scripts.insert(index, script);
            }
            if call.is_some() {
                return call;
            }
        }
    }

    /// Takes over what another console has yet to run.
    pub fn take_queue(&mut self, from: &mut Console) {
        self.scripts.append(&mut from.scripts);
    }

    /// Counts one frame for the scripts that wait.
    pub fn end_frame(&mut self) {
        for script in &mut self.scripts {
            script.frames_to_wait = script.frames_to_wait.saturating_sub(1);
        }
    }

    /// Nothing is queued or waiting.
    pub fn is_idle(&self) -> bool {
        self.scripts.is_empty()
    }

    pub fn print(&self, text: impl AsRef<str>) {
        self.journal.write(log::Level::Info, text.as_ref());
    }

    /// Reports that a command failed, with the file and line that it came from.
    pub fn fail(&mut self, origin: &Origin, cause: &str) {
        if let Origin::File { path, .. } = origin {
            self.config_is_faulty |= self.config.as_deref() == Some(path);
        }
        self.journal.write(log::Level::Error, &format!("{origin}{cause}"));
        let place = if matches!(origin, Origin::File { .. }) { origin } else { &Origin::Typed };
        self.failure = Some(format!("{place}{cause}"));
    }

    /// The last failure since this was last asked, for showing outside the console.
    pub fn take_failure(&mut self) -> Option<String> {
        self.failure.take()
    }

    pub(crate) fn start(
        &mut self,
        statements: impl IntoIterator<Item = (Words, Origin)>,
        modifiers: Modifiers,
    ) {
        let script = Script { modifiers, ..Script::new(statements) };
        if !script.queue.is_empty() {
            self.scripts.push_back(script);
        }
    }

    pub(crate) fn knows(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.command(&name).is_some() || self.aliases.contains_key(&name)
    }

    /// Of every command, alias and cvar.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let commands = self.commands.keys().chain(self.aliases.keys());
        commands.chain(self.cvars.iter().map(|cvar| &cvar.name)).map(String::as_str)
    }

    pub(crate) fn unknown(&self, name: &str) -> String {
        let shown: String = name.chars().take(60).collect();
        format!("unknown command {shown:?}{}", did_you_mean(name, self.names()))
    }

    /// Runs a script until it ends, waits, or reaches one of the host's commands.
    pub(crate) fn advance(&mut self, script: &mut Script) -> Option<Call> {
        while script.frames_to_wait == 0 {
            let Queued { words, origin, within } = script.queue.pop_front()?;
            script.within = within;
            let outcome = words.and_then(|words| {
                let mut words = words.into_iter();
                let name = words.next().unwrap_or_default().to_lowercase();
                let call = Call {
                    name,
                    args: words.collect(),
                    modifiers: script.modifiers,
                    origin: origin.clone(),
                };
                self.dispatch(call, script)
            });
            match outcome {
                Ok(None) => {}
                Ok(call) => return call,
                Err(cause) => self.fail(&origin, &cause),
            }
        }
        None
    }

    fn dispatch(&mut self, call: Call, script: &mut Script) -> Result<Option<Call>, String> {
        let cvar = self.cvars.get(&call.name);
        let command = self.command(&call.name);
        // `map` is both: alone it is the cvar, and with an argument the command.
        if let Some(cvar) = cvar.filter(|_| call.args.is_empty()) {
            self.print(format!("{} is {}", cvar.name, syntax::always_quote(cvar.value())));
        } else if let Some(command) = command {
            if call.args.len() < command.required() && !call.name.starts_with('-') {
                return Err(format!("usage: {}", command.synopsis()));
            }
            if self.starting && cvar.is_some_and(|cvar| cvar.transient) {
                return Err(builtins::not_from_a_config(&call.name));
            }
            let Some((.., run)) = builtins::ALL.iter().find(|(name, ..)| *name == call.name) else {
                return Ok(Some(call));
            };
            run(self, &call, script)?;
        } else if cvar.is_some() {
            self.assign(&call.name, &call.rest(0), &call.origin)?;
        } else if let Some(text) = self.aliases.get(&call.name) {
            let statements =
                syntax::parse(text).into_iter().map(|s| (s.words, call.origin.clone()));
            script.expand(format!("alias {}", call.name), statements.collect())?;
        } else {
            return Err(self.unknown(&call.name));
        }
        Ok(None)
    }
}
