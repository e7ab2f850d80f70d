//! The load order. Later wins:
//!
//! 1. built-in defaults
//! 2. the command line's `+set`s, so that they can steer what loads
//! 3. the game's shipped config
//! 4. the user's generated config
//! 5. the user's `autoexec.cfg`
//! 6. options such as `-data`
//! 7. every `+set` again
//!
//! The other `+commands` are then queued, and run once the host is up.

use std::path::{Path, PathBuf};

use crate::{
    Call, Console, Modifiers, Origin, config,
    console::{Script, Words},
};

/// What the command line asks of the console.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// Each `+command` with its arguments, less the `+`.
    pub commands: Vec<Vec<String>>,
    /// Cvars that have an option of their own, with the values given.
    pub options: Vec<(String, String)>,
}

/// The files of one game.
pub struct Configs<'a> {
    /// The game's own `config.cfg`.
    pub shipped: &'a [u8],
    /// The user's writable folder for this game.
    pub folder: PathBuf,
    /// Stands in for the folder's `config.cfg`.
    pub generated: Option<PathBuf>,
}

/// The user's generated config and `autoexec.cfg`.
fn users_configs(folder: &Path, generated: Option<PathBuf>) -> [PathBuf; 2] {
    let in_folder = |name| config::locate(folder, name).unwrap_or(folder.join(name));
    [generated.unwrap_or_else(|| in_folder("config.cfg")), in_folder("autoexec.cfg")]
}

impl Console {
    /// What the user's configs last set a cvar to, for a host that must know before they can run.
    pub fn foresee(&self, cvar: &str, folder: &Path, generated: Option<PathBuf>) -> Option<String> {
        let configs = users_configs(folder, generated).into_iter();
        let statements = configs.flat_map(|path| config::read(&path).unwrap_or_default());
        let sets =
            statements.filter_map(|(words, _)| self.as_set(&words.ok().filter(|it| it.len() > 1)?));
        let mut values = sets.filter(|set| set.len() > 2 && set[1].eq_ignore_ascii_case(cvar));
        values.next_back().map(|set| set[2..].join(" "))
    }

    /// Steps 1 and 2. Mistakes are left for step 7 to report.
    pub fn set_early(&mut self, launch: &Launch) {
        for (name, value) in &launch.options {
            _ = self.cvars.set(name, value);
        }
        for words in
            launch.commands.iter().filter_map(|words| self.as_set(words)).collect::<Vec<_>>()
        {
            if let [_, name, value @ ..] = words.as_slice() {
                _ = self.cvars.set(name, &value.join(" "));
            }
        }
    }

    /// Steps 3 to 7.
    pub fn load(&mut self, configs: Configs, launch: &Launch) {
        let [generated, autoexec] = users_configs(&configs.folder, configs.generated);
        self.folder = configs.folder;
        self.config = Some(generated.clone());

        self.starting = true;
        let shipped = config::statements(Path::new("shipped config.cfg"), configs.shipped);
        let mut later = self.run_now(Script::new(shipped.unwrap_or_default()));
        self.binds.shipped = self.binds.table.clone();
        for path in [&generated, &autoexec].into_iter().filter(|path| path.exists()) {
            let mut script = Script::default();
            if let Err(cause) = config::run_file(path, &mut script) {
                self.config_is_faulty |= *path == generated;
                self.fail(&Origin::Interface, &cause);
            }
            later.extend(self.run_now(script));
        }
        self.starting = false;

        let option =
            |(name, value): &(String, String)| vec!["set".into(), name.clone(), value.clone()];
        let mut sets: Vec<_> = launch.options.iter().map(option).collect();
        for words in &launch.commands {
            match self.as_set(words) {
                Some(set) => sets.push(set),
                None => later.push((Ok(words.clone()), Origin::CommandLine)),
            }
        }
        self.run_now(Script::new(sets.into_iter().map(|words| (Ok(words), Origin::CommandLine))));
        self.start(later, Modifiers::default());
    }

    /// Runs a script to its end, and returns the host's commands, which must wait for the host.
    fn run_now(&mut self, mut script: Script) -> Vec<(Words, Origin)> {
        let unrun = |Call { name, args, origin, .. }| (Ok([vec![name], args].concat()), origin);
        std::iter::from_fn(|| self.advance(&mut script)).map(unrun).collect()
    }

    /// The `set` that a `+command` amounts to, if it is one. `+cvar` alone sets 1.
    fn as_set(&self, words: &[String]) -> Option<Vec<String>> {
        let name = words.first()?.to_lowercase();
        if name == "set" || name == "seta" {
            return Some(words.to_vec());
        }
        let value = if words.len() == 1 { vec!["1".to_owned()] } else { Vec::new() };
        let is_cvar = self.cvars.get(&name).is_some() && self.command(&name).is_none();
        is_cvar.then(|| [&["set".to_owned()], words, &value].concat())
    }
}
