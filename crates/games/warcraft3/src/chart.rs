//! A map, read together with the install's data: all of a match that never changes.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bevy_ecs::prelude::*;
use muster_formats::{Error as Malformed, w3map};
use muster_map::{Climate, Map};
use muster_math::Area;
use muster_mechanics::Battlefield;
use muster_runtime::installed::{Baseline, installed_name};
use muster_vfs::{Archive, FileSystem, Level, Mount, Source};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{
    data::{Catalog, Edition},
    opening::Lobby,
    rulebook,
    script::library::Compiled,
    text,
    world::{self, Landscape},
};

/// The side of a town hall, in cells.
const HALL: i32 = 8;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Origin {
    /// A map of the player's own travels with the match.
    Carried { name: String, bytes: Arc<ByteBuf> },
    /// One that came with the game is only named.
    Installed { name: String, hash: [u8; 32] },
}

impl Origin {
    pub fn of(files: &FileSystem, file: &Source) -> Result<Origin> {
        let bytes = file.read_all()?;
        Ok(match installed_name(files, file) {
            Some(name) => Origin::Installed { name, hash: blake3::hash(&bytes).into() },
            None => {
                let name = muster_vfs::name::base(file.path()).into();
                Origin::Carried { name, bytes: Arc::new(bytes.into()) }
            }
        })
    }

    pub fn open(&self, files: &FileSystem) -> Result<Source> {
        match self {
            Origin::Carried { name, bytes } => Ok(Source::memory(name, bytes.to_vec())),
            Origin::Installed { name, hash } => {
                let file = files.open(name).context("it needs a map that this install lacks")?;
                let same = blake3::hash(&file.read_all()?) == *hash;
                ensure!(same, "it needs another version of {name}");
                Ok(file)
            }
        }
    }
}

/// A map's archive, and what is in it.
pub(crate) struct Package {
    pub archive: Arc<dyn Archive>,
    pub map: Arc<w3map::W3Map>,
    /// The install with the map on top.
    pub files: FileSystem,
}

impl Package {
    pub fn read(install: &FileSystem, file: &Source) -> Result<Package> {
        let archive = file.clone().into_archive()?;
        let member = |name: &str| {
            let bytes = archive.find(name).and_then(|it| it.map(|it| it.read_all()).transpose());
            bytes.map_err(|error| Malformed::invalid(error.cause))
        };
        let map = Arc::new(w3map::decode(&member).map_err(|cause| file.error(cause))?);
        // Each tileset has an archive of its own, with its cliffs and water.
        let tileset = map.ground.as_ref().map(|ground| format!("{}.mpq", ground.tileset));
        let tileset = tileset.and_then(|name| install.open(&name).ok()?.into_archive().ok());
        let mounts = install.mounts().iter().rev().cloned();
        let mounts = mounts.chain(tileset.map(|it| Mount::new(Level::Retail, it)));
        let files = mounts.chain([Mount::new(Level::Mod, archive.clone())]).collect();
        Ok(Package { archive, map, files: FileSystem::new(files) })
    }
}

/// The map as the shared mechanics know it. Its starts are those of its playable slots.
pub(crate) fn battlefield(land: &Landscape, lobby: &Lobby, path: &str) -> Map {
    let (map, space) = (&land.map, land.space);
    let name = Some(text::plain(map.text(&map.info.name))).filter(|it| !it.trim().is_empty());
    let start = |[x, y]: [f32; 2]| Area::around(space.pos(x, y), HALL).clipped(space.cells).min;
    Map {
        name: name.unwrap_or_else(|| muster_runtime::map_name(path)),
        description: text::plain(map.text(&map.info.description)),
        climate: match land.ground().tileset {
            'W' | 'N' | 'I' => Climate::Winter,
            'B' | 'D' | 'G' | 'K' | 'O' => Climate::Wasteland,
            _ => Climate::Summer,
        },
        ground: world::first_ground(land),
        starts: lobby.playable().map(|seat| start(seat.start)).collect(),
        mines: Vec::new(),
    }
}

#[derive(Resource, Clone)]
pub(crate) struct Chart {
    pub origin: Origin,
    pub catalog: Catalog,
    pub rules: Baseline,
    pub land: Landscape,
    pub lobby: Arc<Lobby>,
    pub map: Arc<Map>,
    pub script: Compiled,
}

impl Chart {
    pub fn read(
        files: &FileSystem,
        edition: Edition,
        origin: Origin,
        file: &Source,
    ) -> Result<Chart> {
        let Package { map, files, archive } = Package::read(files, file)?;
        let named = || file.path().to_owned();
        map.faults.iter().for_each(|fault| log::warn!("{}: {fault}", named()));
        let catalog = Catalog::load(&files, Some(&map), edition).with_context(named)?;
        let rules = Baseline::new(rulebook::rules(&catalog).with_context(named)?);
        let script = Compiled::of(&files, &*archive, &map);
        let lobby = Arc::new(Lobby::of(&map).fitted_to(script.program()));
        let land = Landscape::new(map, files, catalog.clone()).with_context(named)?;
        let map = Arc::new(battlefield(&land, &lobby, file.path()));
        Ok(Chart { origin, catalog, rules, land, lobby, map, script })
    }

    /// Puts all but the rules into a world.
    pub fn settle(&self, world: &mut World) {
        world.insert_resource(Battlefield(self.map.clone()));
        world.insert_resource(self.catalog.clone());
        world.insert_resource(self.land.space);
        world.insert_resource(self.land.clone());
        world.insert_resource(self.clone());
    }
}
