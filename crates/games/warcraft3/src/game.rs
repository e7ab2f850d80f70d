//! The game as the engine sees it.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use bevy_app::App;
use bevy_ecs::world::World;
use muster_map::Map;
use muster_mechanics::Rules;
use muster_runtime::{Game, Opening, Setup};
use muster_vfs::{FileSystem, Layout, Source, name};
use muster_view::screen::Item;
use muster_view::{
    look::Look,
    screen::{Screens, Setting},
};

use crate::{
    chart::{self, Origin, Package},
    data::{Catalog, Edition},
    look, mock,
    opening::{self, Lobby},
    rulebook,
    script::library::Compiled,
    stored::Install,
    world::Landscape,
};

/// Every install has this sheet.
const MARK: &str = "Units/UnitData.slk";
/// As shares of the fastest, which is the usual one.
const SPEEDS: [(&str, &str); 3] = [("Slow", "0.6"), ("Normal", "0.8"), ("Fast", "1")];

pub struct Warcraft3 {
    pub(crate) install: Install,
    /// The install's data, with no map's changes.
    stock: OnceLock<Catalog>,
    pub(crate) sounds: OnceLock<muster_view::sound::Sounds>,
    is_installed: bool,
}

impl Warcraft3 {
    pub const ID: &str = "warcraft3";

    /// The game over an install and the user's folders, and what could not be mounted. With no
    /// install, our own sheets and scripts stand in.
    pub fn new(mut layout: Layout) -> (Warcraft3, Vec<muster_vfs::Error>) {
        let is_installed = layout.fixed.iter().any(|mount| mount.archive.contains(MARK));
        if !is_installed {
            layout.fixed.insert(0, mock::mount());
        }
        let has_expansion = !is_installed || layout.fixed.iter().any(|mount| mount.expansion);
        let edition = match has_expansion && !layout.hide_expansion {
            true => Edition::FrozenThrone,
            false => Edition::ReignOfChaos,
        };
        layout.fixed.push(look::stand_ins::mount());
        let (files, problems) = layout.mount();
        (Warcraft3 { is_installed, ..Warcraft3::over(files, edition) }, problems)
    }

    pub fn over(files: FileSystem, edition: Edition) -> Warcraft3 {
        Warcraft3 {
            install: Install::new(look::interface::furnished(files, edition), edition),
            stock: OnceLock::new(),
            sounds: OnceLock::new(),
            is_installed: true,
        }
    }

    /// The install's data, with no map's changes.
    pub fn catalog(&self) -> Result<&Catalog> {
        if let Some(catalog) = self.stock.get() {
            return Ok(catalog);
        }
        let catalog = Catalog::load(self.files(), None, self.install.edition)?;
        Ok(self.stock.get_or_init(|| catalog))
    }

    /// The opening of a map, wherever it is.
    pub fn opening_of(&self, file: &Source, setup: &Setup) -> Result<Opening<'_>> {
        let chart = self.install.chart(Origin::of(self.files(), file)?, Some(file))?;
        opening::open(chart, setup)
    }
}

impl Game for Warcraft3 {
    fn id(&self) -> &'static str {
        Warcraft3::ID
    }

    fn title(&self) -> &'static str {
        "Warcraft III"
    }

    fn files(&self) -> &FileSystem {
        &self.install.files
    }

    fn maps(&self) -> &'static [&'static str] {
        &[]
    }

    fn map_files(&self) -> Vec<String> {
        let expanded = self.install.edition == Edition::FrozenThrone;
        let is_map = |path: &String| match &*name::extension(path) {
            "w3x" => expanded,
            extension => extension == "w3m",
        };
        let is_campaign = |path: &String| path.contains("/campaign/");
        self.files().list("maps").into_iter().filter(|it| is_map(it) && !is_campaign(it)).collect()
    }

    fn look(&self, world: Option<&World>) -> Result<Look> {
        look::look(self.files().reader(), world)
    }

    fn tailor(&self, screens: &mut Screens) {
        screens.suit_retail(&SPEEDS);
        // No campaign is listed.
        let is_missions =
            |item: &Item| matches!(item, Item::Button(it) if it.run == "screen missions");
        screens.screens.values_mut().for_each(|screen| screen.body.retain(|it| !is_missions(it)));
    }

    fn saga(&self) -> Option<&dyn muster_runtime::Saga> {
        Some(self)
    }

    fn options(&self) -> Vec<Setting> {
        let types = [("The map's script", "script"), ("Plain melee", opening::PLAIN_MELEE)];
        let choices = types.map(|(label, value)| (label.into(), value.into())).into();
        vec![Setting { label: "Game type".into(), cvar: opening::GAME_TYPE.into(), choices }]
    }

    fn shortfalls(&self) -> Vec<String> {
        let lack = "No install of Warcraft III was found, so Muster's own units, scripts and art stand in.";
        (!self.is_installed).then(|| lack.into()).into_iter().collect()
    }

    fn install(&self, app: &mut App) {
        app.insert_resource(self.install.clone());
        crate::install(app);
    }

    fn rules(&self) -> Result<Rules> {
        rulebook::rules(self.catalog()?)
    }

    fn opening(&self, setup: &Setup) -> Result<Opening<'_>> {
        self.opening_of(&self.locate_map(&setup.map)?, setup)
    }

    /// For lists and previews, which do without the map's own objects.
    fn open_map(&self, map: &str) -> Result<Map> {
        let file = self.locate_map(map)?;
        let Package { map, files, archive } = Package::read(self.files(), &file)?;
        let mut lobby = Lobby::of(&map);
        if lobby.seats.is_empty() {
            lobby = lobby.fitted_to(Compiled::of(&files, &*archive, &map).program());
        }
        let land = Landscape::new(map, files, self.catalog()?.clone());
        Ok(chart::battlefield(&land.with_context(|| file.path().to_owned())?, &lobby, file.path()))
    }
}
