use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::archive::descend;
use crate::index::Index;
use crate::{Archive, Cause, Error, Kind, MAX_DEPTH, Result, Source, name, open_path};

/// The levels of precedence, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Retail,
    Defaults,
    Base,
    Basemod,
    Mod,
}

/// An archive and its place in the file system.
#[derive(Clone)]
pub struct Mount {
    pub archive: Arc<dyn Archive>,
    pub level: Level,
    /// The folder that its members appear in, with a final slash, or nothing for the root.
    pub prefix: String,
    /// Whether it belongs to the game's expansion.
    pub expansion: bool,
}

impl Mount {
    pub fn new(level: Level, archive: Arc<dyn Archive>) -> Mount {
        Mount { archive, level, prefix: String::new(), expansion: false }
    }

    /// Shipped defaults that were compiled into the program.
    pub fn embedded(label: &str, files: &'static include_dir::Dir) -> Mount {
        Mount::new(Level::Defaults, Arc::new(Index::embedded(label, files)))
    }

    /// What the archive calls a file of the file system.
    fn member<'a>(&self, name: &'a str) -> Option<&'a str> {
        let (start, member) = name.split_at_checked(self.prefix.len())?;
        start.replace('\\', "/").eq_ignore_ascii_case(&self.prefix).then_some(member)
    }

    pub(crate) fn is_loose(&self) -> bool {
        self.archive.kind() == Kind::Folder && self.level > Level::Defaults
    }
}

impl fmt::Display for Mount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.archive.path(), format!("{:?}", self.level).to_lowercase())
    }
}

/// Archives stacked so that a file in a higher one hides the same name below. Cheap to clone.
#[derive(Clone, Default)]
pub struct FileSystem {
    /// Highest first.
    mounts: Arc<[Mount]>,
}

impl FileSystem {
    /// Within a level, a later mount overrides an earlier one.
    pub fn new(mut mounts: Vec<Mount>) -> FileSystem {
        mounts.sort_by_key(|mount| mount.level);
        FileSystem { mounts: mounts.into_iter().rev().collect() }
    }

    /// These files and more, each over whatever is of its level or below.
    pub fn with(&self, more: impl IntoIterator<Item = Mount>) -> FileSystem {
        FileSystem::new(self.mounts.iter().rev().cloned().chain(more).collect())
    }

    /// Highest first.
    pub fn mounts(&self) -> &[Mount] {
        &self.mounts
    }

    /// The mounts that hold a file: the winner, and then those that it hides.
    pub fn which<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Mount> {
        let holds = |mount: &&Mount| mount.member(name).is_some_and(|n| mount.archive.contains(n));
        self.mounts.iter().filter(holds)
    }

    pub fn has(&self, name: &str) -> bool {
        self.which(name).next().is_some()
    }

    /// Opens a file. The name may lead on into an archive, as `maps/duel.w3x/war3map.j` does.
    pub fn open(&self, name: &str) -> Result<Source> {
        let find = |name: &str| {
            let found = |mount: &Mount| mount.archive.find(mount.member(name)?).transpose();
            self.mounts.iter().find_map(found).transpose()
        };
        descend(name, MAX_DEPTH, &find)?.ok_or_else(|| Error::new(name, Cause::Missing))
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        self.open(name)?.read_all()
    }

    /// [`Self::read`], for code that knows nothing of mounts.
    pub fn reader(&self) -> Arc<dyn Fn(&str) -> Result<Vec<u8>, String> + Send + Sync> {
        let files = self.clone();
        Arc::new(move |name| files.read(name).map_err(|error| error.to_string()))
    }

    /// Opens what a user typed: a path on disk, or failing that a file in the mounts.
    pub fn locate(&self, path: &Path) -> Result<Source> {
        match open_path(path) {
            Err(error) if error.is_missing() => self.open(&path.to_string_lossy()),
            found => found,
        }
    }

    /// Which of some files are there, for archives that list none. Each line of `known` is a
    /// folder, a colon, and names parted by `|`, to which `ending` is added.
    pub fn among(&self, known: &str, ending: &str) -> impl Iterator<Item = String> {
        let folders = known
            .lines()
            .filter(|line| !line.starts_with('#'))
            .filter_map(|line| line.split_once(": "));
        let paths = folders.flat_map(move |(folder, names)| {
            names.split('|').map(move |it| name::fold(&format!("{folder}/{it}{ending}")))
        });
        paths.filter(|path| self.has(path))
    }

    /// The files in a folder and its subfolders, sorted and in lower case.
    /// A mount that cannot be listed adds nothing, and says why in the log.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let folder = name::fold(folder);
        let inside = |name: &String| {
            folder.is_empty() || name.strip_prefix(&folder).is_some_and(|n| n.starts_with('/'))
        };
        let mut names = BTreeSet::new();
        for mount in self.mounts.iter() {
            let members = mount.archive.members().inspect_err(|error| log::warn!("{error}"));
            let members = members.into_iter().flatten();
            let all = members.map(|member| name::fold(&(mount.prefix.clone() + &member.name)));
            names.extend(all.filter(inside));
        }
        names.into_iter().collect()
    }
}
