//! How saves, replays and packets name what comes from the install, without holding any of it.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use muster_map::Map;
use muster_mechanics::{Battlefield, Rules};
use muster_runtime::installed::{Baseline, Change, other_files};
use muster_sim::Reference;
use muster_vfs::FileSystem;
use serde::{Deserialize, Serialize};

use crate::{
    revision::Revision,
    scenario::{Mode, Origin, Scenario, Script},
    tables::Tables,
};

/// What a loaded match is rebuilt from.
#[derive(Resource, Clone)]
pub(crate) struct Install {
    pub files: FileSystem,
    /// As the tables give them.
    pub rules: Baseline,
}

/// The rules in force, as what a map and mods have changed in the install's.
#[derive(Serialize, Deserialize)]
pub(crate) struct Amendments {
    tables: [u8; 32],
    changes: Option<Change>,
    #[serde(default)]
    revision: Revision,
}

impl Reference for Amendments {
    fn of(world: &World) -> Amendments {
        let changes = world.resource::<Install>().rules.changes(world.resource::<Rules>());
        let (tables, revision) = (world.resource::<Tables>().fingerprint, *world.resource());
        Amendments { tables, changes, revision }
    }

    fn resolve(self, world: &mut World) -> Result<(), String> {
        other_files("tables or scripts", self.tables, world.resource::<Tables>().fingerprint)?;
        let rules = world.resource::<Install>().rules.amended(self.changes)?;
        world.insert_resource(self.revision.restore(rules)?);
        world.insert_resource(self.revision);
        Ok(())
    }
}

/// The map, as its scenario file and the hash of its tileset.
#[derive(Serialize, Deserialize)]
pub(crate) enum Chart {
    Drawn(Arc<Map>),
    Scenario { origin: Origin, name: String, tileset: [u8; 32], mode: Mode, slots: Vec<u8> },
}

impl Reference for Chart {
    fn of(world: &World) -> Chart {
        let (Scenario { origin, mode, slots, land, .. }, map) =
            (world.resource::<Scenario>().clone(), &world.resource::<Battlefield>().0);
        match origin {
            Some(origin) => Chart::Scenario {
                origin,
                name: map.name.clone(),
                tileset: land.fingerprint,
                mode,
                slots,
            },
            None => Chart::Drawn(map.clone()),
        }
    }

    fn resolve(self, world: &mut World) -> Result<(), String> {
        let map = match self {
            Chart::Drawn(map) => map,
            Chart::Scenario { origin, name, tileset, mode, slots } => {
                let files = &world.resource::<Install>().files;
                let script = Script::recall(files, origin).map_err(|error| format!("{error:#}"))?;
                other_files("tiles", tileset, script.land.fingerprint)?;
                let map = Map { name, ..script.map(mode, "") };
                let Script { chk, origin, land } = script;
                Scenario { chk: Some(chk), mode, origin: Some(origin), slots, land }.settle(world);
                Arc::new(map)
            }
        };
        world.insert_resource(Battlefield(map));
        Ok(())
    }
}
