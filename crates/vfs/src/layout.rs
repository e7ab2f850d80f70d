//! Which folders and packs are mounted, and in what order.
//!
//! The levels are those of [`Level`]. Every folder of a level is looked for under the base path
//! and then under the home path, and each gives its packs by name and then its loose files. Later
//! wins. The order in which the disk lists a folder never matters.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use muster_formats::Error as Malformed;
use serde::{Deserialize, Serialize};

use crate::{Archive, Cause, Error, FileSystem, Folder, Level, Mount, Result, Source, name};

const BASE: &str = "base";
const BASEMOD: &str = "basemod";
const MAPS: &str = "maps";
const MODS: &str = "mods";

type Version = (u32, u32);

/// Identifies a pack by its content. The size spares hashing the packs that cannot match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fingerprint {
    pub size: u64,
    pub blake3: [u8; 32],
}

impl Fingerprint {
    pub fn of(source: &Source) -> Result<Fingerprint> {
        let mut hasher = blake3::Hasher::new();
        hasher.update_reader(source.clone()).map_err(|error| source.error(error))?;
        Ok(Fingerprint { size: source.size(), blake3: hasher.finalize().into() })
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        blake3::Hash::from(self.blake3).fmt(f)
    }
}

#[derive(Clone, Default)]
pub struct Layout {
    /// The game's retail archives and embedded defaults, lowest first.
    pub fixed: Vec<Mount>,
    /// The retail install, where `patch-*.mpq` files are looked for.
    pub install: Option<PathBuf>,
    pub hide_expansion: bool,
    /// The packs that ship with the game, lowest first.
    pub defaults: Vec<Fingerprint>,
    pub base_path: Option<PathBuf>,
    pub home_path: Option<PathBuf>,
    /// The version being played. Without one, every `base_X.Y` folder loads.
    pub version: Option<Version>,
    /// `fs_game`: a mod's folder, or the last `base` folder to load. May be empty.
    pub game: String,
    /// The enabled mods, lowest first.
    pub mods: Vec<String>,
    /// Mods that are no folder under `mods`, such as packs and shipped ones, by their folded names.
    pub placed: BTreeMap<String, Arc<dyn Archive>>,
    /// Leaves out the base folders and the mods.
    pub menus: bool,
    /// In pure mode, the packs that the host allows.
    pub pure: Option<Vec<Fingerprint>>,
}

/// A folder's packs, and the folder itself if its loose files are to load.
struct Layer {
    level: Level,
    packs: Vec<(String, PathBuf)>,
    loose: Option<Arc<dyn Archive>>,
}

impl Layout {
    /// The file system, and what had to be left out of it.
    pub fn mount(&self) -> (FileSystem, Vec<Error>) {
        let mut problems = Vec::new();
        let mut layers = self.layers(&mut problems);
        let idle = self.idle_packs(&layers);
        let mut mounts = self.fixed.clone();
        // A map that is dropped beside the mods needs no pack. The folder may appear later.
        for root in self.root_paths() {
            let maps = Folder::new(root).resolve(MAPS).unwrap_or_else(|| root.join(MAPS));
            let mount = Mount::new(Level::Basemod, Arc::new(Folder::new(&maps)));
            mounts.push(Mount { prefix: format!("{MAPS}/"), ..mount });
        }
        mounts.retain(|mount| {
            !(mount.expansion && self.hide_expansion || mount.is_loose() && self.pure.is_some())
        });
        let mut wanted: BTreeSet<_> = self.defaults.iter().copied().collect();
        wanted.extend(self.pure.iter().flatten().filter(|_| !self.menus));
        // Idle packs come last, so that a copy in an active folder is preferred.
        layers.push(Layer { level: Level::Mod, packs: idle, loose: None });
        let (idle_layer, mut defaults) = (layers.len() - 1, Vec::new());
        let mut mods = Vec::new();
        for (number, layer) in layers.iter().enumerate() {
            for (name, path) in &layer.packs {
                match self.admit(path, number == idle_layer, &mut wanted) {
                    Ok(Some((source, rank))) => match (source.into_archive(), rank) {
                        (Err(error), _) => problems.push(error),
                        (Ok(pack), Some(rank)) => defaults.push((rank, pack)),
                        (Ok(pack), None) if number == idle_layer => mods.push((name, pack)),
                        (Ok(pack), None) => mounts.push(Mount::new(layer.level, pack)),
                    },
                    Ok(None) => {}
                    Err(error) => problems.extend((number != idle_layer).then_some(error)),
                }
            }
            if let (Some(folder), None) = (&layer.loose, &self.pure) {
                mounts.push(Mount::new(layer.level, folder.clone()));
            }
        }
        for (name, pack) in mods {
            let at = self.place_in_active_mod(&mounts, name);
            mounts.insert(at, Mount::new(Level::Mod, pack));
        }
        defaults.sort_by_key(|&(rank, _)| rank);
        mounts.extend(defaults.into_iter().map(|(_, pack)| Mount::new(Level::Defaults, pack)));
        problems
            .extend(wanted.iter().map(|lost| Error::new(format!("pack {lost}"), Cause::Missing)));
        (FileSystem::new(mounts), problems)
    }

    /// Opens a pack if it is to load, and gives its rank if it is one of the defaults.
    fn admit(
        &self,
        path: &Path,
        idle: bool,
        wanted: &mut BTreeSet<Fingerprint>,
    ) -> Result<Option<(Source, Option<usize>)>> {
        let source = Source::file(path)?;
        let known = || self.defaults.iter().chain(self.pure.iter().flatten());
        if known().any(|pack| pack.size == source.size()) {
            let print = Fingerprint::of(&source)?;
            if known().any(|&pack| pack == print) {
                let rank = self.defaults.iter().position(|&pack| pack == print);
                let first_copy = wanted.remove(&print);
                return Ok((first_copy || !idle && rank.is_none()).then_some((source, rank)));
            }
        }
        Ok((!idle && self.pure.is_none()).then_some((source, None)))
    }

    /// Where a pack of this name would be if it lay in the highest mod's folder.
    fn place_in_active_mod(&self, mounts: &[Mount], pack: &str) -> usize {
        let active = self.mod_names().last().map(name::fold);
        let follows = |mount: &&Mount| {
            let path = name::fold(mount.archive.path());
            let mut parts = path.rsplit('/');
            mount.level == Level::Mod
                && parts.next().is_some_and(|name| name > pack)
                && parts.next() == active.as_deref()
        };
        mounts.len() - mounts.iter().rev().take_while(follows).count()
    }

    fn root_paths(&self) -> impl Iterator<Item = &PathBuf> {
        let home = self.home_path.iter().filter(|&home| Some(home) != self.base_path.as_ref());
        self.base_path.iter().chain(home)
    }

    fn roots(&self) -> impl Iterator<Item = Folder> {
        self.root_paths().map(|root| Folder::new(root))
    }

    fn mod_names(&self) -> impl Iterator<Item = &str> {
        let game = name::fold(&self.game);
        let is_mod = !game.is_empty() && game != BASEMOD && base_version(&game).is_none();
        is_mod.then_some(&self.game).into_iter().chain(&self.mods).map(String::as_str)
    }

    fn layers(&self, problems: &mut Vec<Error>) -> Vec<Layer> {
        let mut patches = self.install.as_deref().map(packs).unwrap_or_default();
        patches.retain(|(name, _)| name.starts_with("patch-") && name.ends_with(".mpq"));
        let mut layers = vec![Layer { level: Level::Retail, packs: patches, loose: None }];
        let found = |level, names: &[&str]| {
            let each =
                |root: Folder| Vec::from_iter(names.iter().filter_map(|it| root.resolve(it)));
            let layer = |folder: PathBuf| Layer {
                level,
                packs: packs(&folder),
                loose: Some(Arc::new(Folder::new(&folder))),
            };
            Vec::from_iter(self.roots().flat_map(each).map(layer))
        };
        if !self.menus {
            let last = base_version(&name::fold(&self.game)).or(self.version.map(Some));
            let names = self.roots().flat_map(|root| root.children()).map(|(name, _)| name);
            let bases: BTreeSet<_> = names.filter_map(|n| Some((base_version(&n)?, n))).collect();
            for (_, name) in bases.iter().filter(|base| last.is_none_or(|last| base.0 <= last)) {
                layers.extend(found(Level::Base, &[name]));
            }
        }
        layers.extend(found(Level::Basemod, &[BASEMOD]));
        for name in self.mod_names().filter(|_| !self.menus) {
            if let Some(files) = self.placed.get(&name::fold(name)) {
                let packs = packs(Path::new(files.path()));
                layers.push(Layer { level: Level::Mod, packs, loose: Some(files.clone()) });
            } else if name::parts(name).count() != 1 || name::base(name) == ".." {
                problems.push(Error::new(name, Malformed::WrongKind("the name of a folder")));
            } else {
                let folders = found(Level::Mod, &[&format!("{MODS}/{name}"), name]);
                if folders.is_empty() && self.pure.is_none() {
                    problems.push(Error::new(format!("{MODS}/{name}"), Cause::Missing));
                }
                layers.extend(folders);
            }
        }
        layers
    }

    /// The packs that lie outside the active folders, by name. Only a hash can make one load.
    fn idle_packs(&self, active: &[Layer]) -> Vec<(String, PathBuf)> {
        if self.defaults.is_empty() && self.pure.is_none() {
            return Vec::new();
        }
        let mut folders: Vec<_> = self.root_paths().cloned().collect();
        let mods = self.roots().filter_map(|root| root.resolve(MODS)).map(|m| Folder::new(&m));
        folders.extend(self.roots().chain(mods).flat_map(|f| f.children()).map(|(_, path)| path));
        let in_use = active.iter().filter_map(|layer| layer.loose.as_ref());
        folders.retain(|folder| in_use.clone().all(|it| Path::new(it.path()) != folder));
        let mut idle: Vec<_> = folders.iter().flat_map(|folder| packs(folder)).collect();
        idle.sort();
        idle
    }
}

fn packs(folder: &Path) -> Vec<(String, PathBuf)> {
    let mut children = Folder::new(folder).children();
    children.retain(|(name, path)| {
        matches!(name::extension(name).as_str(), "pk3" | "mpq") && !path.is_dir()
    });
    children
}

/// `Some(None)` for `base`, which comes before every `base_X.Y`.
fn base_version(folder: &str) -> Option<Option<Version>> {
    if folder == BASE {
        return Some(None);
    }
    let (major, minor) = folder.strip_prefix(BASE)?.strip_prefix('_')?.split_once('.')?;
    Some(Some((major.parse().ok()?, minor.parse().ok()?)))
}
