//! Finding a scenario's bytes, and how a save holds on to them.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use muster_formats::chk::{self, Chk};
use muster_map::{Climate, Map};
use muster_runtime::installed::installed_name;
use muster_vfs::{FileSystem, Source, name};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Mode, ground::Land, slots};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Origin {
    /// A map of the player's own travels with the match.
    Carried(Arc<ByteBuf>),
    /// One that came with the game is only named.
    Installed { name: String, hash: [u8; 32] },
}

/// A scenario file that has been read.
pub(crate) struct Script {
    pub chk: Arc<Chk>,
    pub origin: Origin,
    pub land: Arc<Land>,
}

/// A map is an archive around its scenario; a campaign's are bare.
pub(crate) fn scenario_in(file: &Source) -> Result<Source> {
    if name::extension(file.path()) == "chk" {
        return Ok(file.clone());
    }
    Ok(file.clone().into_archive()?.open(chk::MEMBER)?)
}

impl Script {
    pub fn read(files: &FileSystem, file: &Source) -> Result<Script> {
        let bytes = scenario_in(file)?.read_all()?;
        let chk = chk::decode(&bytes).map_err(|cause| file.error(cause))?;
        let origin = match installed_name(files, file) {
            Some(name) => Origin::Installed { name, hash: blake3::hash(&bytes).into() },
            None => Origin::Carried(Arc::new(bytes.into())),
        };
        Script::survey(files, chk, origin)
    }

    pub fn recall(files: &FileSystem, origin: Origin) -> Result<Script> {
        let chk = match &origin {
            Origin::Carried(bytes) => chk::decode(bytes)?,
            Origin::Installed { name, hash } => {
                let file = files.open(name).context("it needs a map that this install lacks")?;
                let bytes = scenario_in(&file)?.read_all()?;
                ensure!(blake3::hash(&bytes) == *hash, "it needs another version of {name}");
                chk::decode(&bytes)?
            }
        };
        Script::survey(files, chk, origin)
    }

    fn survey(files: &FileSystem, chk: Chk, origin: Origin) -> Result<Script> {
        let land = Land::survey(files, &chk).context("the map's tileset")?;
        Ok(Script { chk: Arc::new(chk), origin, land: Arc::new(land) })
    }

    /// The map as the shared mechanics know it. Its starts are those of its playable slots.
    pub fn map(&self, mode: Mode, path: &str) -> Map {
        let name = Some(crate::tables::plain(&self.chk.name)).filter(|name| !name.is_empty());
        let starts =
            slots::playable(&self.chk, mode).into_iter().map(|slot| slots::home(&self.chk, slot));
        Map {
            name: name.unwrap_or_else(|| muster_runtime::map_name(path)),
            description: crate::tables::plain(&self.chk.description),
            climate: match self.chk.tileset {
                4 => Climate::Summer,
                1 | 2 | 6 => Climate::Winter,
                _ => Climate::Wasteland,
            },
            ground: self.land.ground.clone(),
            // The top left of a base, which is four tiles by three.
            starts: starts
                .map(|at| muster_math::Area::centred(at, 4, 3).clipped(self.land.ground.area()).min)
                .collect(),
            mines: Vec::new(),
        }
    }
}
