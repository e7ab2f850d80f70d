//! The game as the engine sees it.

use anyhow::{Context, Result};
use bevy_app::App;
use bevy_ecs::world::World;
use muster_map::Map;
use muster_mechanics::Rules;
use muster_runtime::{Game, Opening, Setup, installed::Baseline};
use muster_vfs::{FileSystem, Layout, Source};
use muster_view::{
    look::Look,
    screen::{Screens, Setting},
};

use crate::{
    campaign, look,
    rulebook::{self, Values},
    scenario::{self, Mode, Script},
    stored::Install,
    tables::Tables,
};

pub struct Starcraft {
    pub(crate) tables: Tables,
    install: Install,
}

impl Starcraft {
    pub const ID: &str = "starcraft";

    /// The game over an install and the user's folders, and what could not be mounted.
    pub fn new(layout: Layout) -> Result<(Starcraft, Vec<muster_vfs::Error>)> {
        let (files, problems) = layout.mount();
        anyhow::ensure!(
            files.has("arr/units.dat"),
            "StarCraft needs your own copy of the game, and none was found. Give --data the folder \
            that holds StarDat.mpq (version 1.16.1 or earlier), or a disc or its image"
        );
        Ok((Starcraft::over(files)?, problems))
    }

    pub fn over(files: FileSystem) -> Result<Starcraft> {
        let tables = Tables::load(&files).context("StarCraft cannot be played from these files")?;
        let files = look::furnished(files, &tables);
        let rules = rulebook::rules(&tables, &Values::of(&tables))?;
        Ok(Starcraft { tables, install: Install { files, rules: Baseline::new(rules) } })
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The opening of a map or of a bare scenario, wherever it is.
    pub fn opening_of(&self, file: &Source, setup: &Setup) -> Result<Opening<'_>> {
        let script = Script::read(self.files(), file)?;
        let opening = scenario::open(&self.tables, self.install.rules.get(), script, setup)
            .with_context(|| file.path().to_owned())?;
        // A patch gives Brood War's tables to the first edition too, but not its art.
        let is_early = self.files().which("tileset/twilight.cv5").next().is_none()
            || setup.mission.as_deref().is_some_and(campaign::is_first_edition);
        let populate = opening.populate;
        let populate = move |world: &mut World| {
            is_early.then(|| scenario::bar_expansion(world));
            populate(world)
        };
        Ok(Opening { populate: Box::new(populate), ..opening })
    }
}

impl Game for Starcraft {
    fn id(&self) -> &'static str {
        Starcraft::ID
    }

    fn title(&self) -> &'static str {
        "StarCraft"
    }

    fn files(&self) -> &FileSystem {
        &self.install.files
    }

    fn maps(&self) -> &'static [&'static str] {
        &[]
    }

    fn map_files(&self) -> Vec<String> {
        look::menus::maps(self.files())
    }

    fn tailor(&self, screens: &mut Screens) {
        screens.suit_retail(&look::menus::SPEEDS);
    }

    fn saga(&self) -> Option<&dyn muster_runtime::Saga> {
        Some(self)
    }

    fn install(&self, app: &mut App) {
        app.insert_resource(self.tables.clone()).insert_resource(self.install.clone());
        crate::install(app);
    }

    fn rules(&self) -> Result<Rules> {
        Ok(self.install.rules.get().clone())
    }

    fn opening(&self, setup: &Setup) -> Result<Opening<'_>> {
        self.opening_of(&self.locate_map(&setup.map)?, setup)
    }

    fn open_map(&self, map: &str) -> Result<Map> {
        let file = self.locate_map(map)?;
        let script = Script::read(self.files(), &file)?;
        Ok(script.map(Mode::of(&script.chk), file.path()))
    }

    fn look(&self, world: Option<&World>) -> Result<Look> {
        look::look(self.files(), &self.tables, world)
    }

    fn options(&self) -> Vec<Setting> {
        let types =
            [("Game type of the map", "auto"), ("Melee", "melee"), ("Use Map Settings", "ums")];
        let starts = [("Starts as numbered", "fixed"), ("Random starts", "random")];
        let setting = |label: &str, cvar: &str, choices: &[(&str, &str)]| Setting {
            label: label.into(),
            cvar: cvar.into(),
            choices: choices.iter().map(|&(label, value)| (label.into(), value.into())).collect(),
        };
        vec![
            setting("Game type", Mode::OPTION, &types),
            setting("Starts", scenario::slots::STARTS_OPTION, &starts),
        ]
    }
}
