//! How saves, replays and packets name what comes from the install, without holding any of it.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};
use bevy_app::App;
use bevy_ecs::prelude::*;
use muster_mechanics::Rules;
use muster_runtime::installed::Change;
use muster_sim::{Reference, RegisterState};
use muster_vfs::{FileSystem, Source};
use serde::{Deserialize, Serialize};

use crate::{
    chart::{Chart, Origin},
    data::Edition,
    slots::Slots,
};

/// What a loaded match is rebuilt from.
#[derive(Resource, Clone)]
pub(crate) struct Install {
    pub files: FileSystem,
    pub edition: Edition,
    /// A restart, a seek in a replay and a network's recovery all ask for the same map again.
    latest: Arc<Mutex<Option<Chart>>>,
}

impl Install {
    pub fn new(files: FileSystem, edition: Edition) -> Install {
        Install { files, edition, latest: Arc::default() }
    }

    /// With the imports of the map that was last opened.
    pub fn latest_files(&self) -> FileSystem {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.as_ref().map_or(&self.files, |chart| &chart.land.files).clone()
    }

    pub fn chart(&self, origin: Origin, file: Option<&Source>) -> Result<Chart> {
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(chart) = latest().as_ref().filter(|chart| chart.origin == origin) {
            return Ok(chart.clone());
        }
        let file = file.cloned().map_or_else(|| origin.open(&self.files), Ok)?;
        let chart = Chart::read(&self.files, self.edition, origin, &file)?;
        Ok(latest().insert(chart).clone())
    }
}

pub(crate) fn install(app: &mut App) {
    app.init_resource::<Slots>().register_constant::<Slots>("slots");
    app.register_reference::<Sources>("rules").register_reference::<InTheSources>("map");
}

/// The map, the hash of the install's sheets, and what mods have changed in the rules that those give.
#[derive(Serialize, Deserialize)]
struct Sources {
    map: Origin,
    edition: Edition,
    sheets: String,
    scripts: Option<u64>,
    changes: Option<Change>,
}

impl Sources {
    fn chart(&self, install: &Install) -> Result<Chart> {
        let (name, option) = match self.edition {
            Edition::ReignOfChaos => ("Reign of Chaos", "-roc"),
            Edition::FrozenThrone => ("The Frozen Throne", "-tft"),
        };
        ensure!(self.edition == install.edition, "it was played in {name}: start with {option}");
        let chart = install.chart(self.map.clone(), None)?;
        let advice = "it needs the same edition, patch and mods";
        let same = self.sheets == chart.catalog.fingerprint();
        ensure!(same, "it was played with other sheets than this install has: {advice}");
        let same = self.scripts.is_none()
            || self.scripts == chart.script.program().map(|it| it.fingerprint());
        ensure!(same, "it was played with other scripts than this install has: {advice}");
        Ok(chart)
    }
}

impl Reference for Sources {
    fn of(world: &World) -> Sources {
        let chart = world.resource::<Chart>();
        Sources {
            map: chart.origin.clone(),
            edition: chart.catalog.edition(),
            sheets: chart.catalog.fingerprint().into(),
            scripts: chart
                .script
                .program()
                .filter(|_| crate::script::is_running(world))
                .map(|it| it.fingerprint()),
            changes: chart.rules.changes(world.resource::<Rules>()),
        }
    }

    fn resolve(self, world: &mut World) -> Result<(), String> {
        let chart = self.chart(world.resource()).map_err(|error| format!("{error:#}"))?;
        world.insert_resource(chart.rules.amended(self.changes)?);
        chart.settle(world);
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct InTheSources;

impl Reference for InTheSources {
    fn of(_: &World) -> InTheSources {
        InTheSources
    }

    fn resolve(self, _: &mut World) -> Result<(), String> {
        Ok(())
    }
}
