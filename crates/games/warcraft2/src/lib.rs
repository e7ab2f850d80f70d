//! Warcraft II and its expansion, from their retail files.
//!
//! The retail program has its rules compiled in, so here they are Rust literals: [`numbers`] holds
//! what a map may replace, and `rulebook` turns that into the shared rules. The simulation has no
//! system of its own.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

pub mod campaign;
pub mod look;
pub mod numbers;
mod opening;
mod options;
mod rulebook;
mod stored;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};
use bevy_app::App;
use bevy_ecs::world::World;
use look::Wardrobe;
use muster_formats::pud;
use muster_map::Recipe;
use muster_mechanics::Rules;
use muster_runtime::{Game, Opening, Setup, map_name};
use muster_vfs::{FileSystem, Layout, name};
use muster_view::{look::Look, screen::Screens, screen::Setting};
use numbers::Numbers;
pub use opening::{Chart, Seating};
pub use options::Options;

pub struct Warcraft2 {
    files: FileSystem,
    wardrobe: Wardrobe,
}

impl Warcraft2 {
    pub const ID: &str = "warcraft2";

    /// The game over the given folders, and what could not be mounted.
    pub fn new(mut layout: Layout) -> (Warcraft2, Vec<muster_vfs::Error>) {
        let wardrobe = Wardrobe::furnish(&mut layout);
        let (files, problems) = layout.mount();
        (Warcraft2 { files, wardrobe }, problems)
    }
}

impl Game for Warcraft2 {
    fn id(&self) -> &'static str {
        Warcraft2::ID
    }

    fn title(&self) -> &'static str {
        "Warcraft II"
    }

    fn files(&self) -> &FileSystem {
        &self.files
    }

    fn maps(&self) -> &'static [&'static str] {
        &[]
    }

    fn saga(&self) -> Option<&dyn muster_runtime::Saga> {
        Some(self)
    }

    fn install(&self, app: &mut App) {
        stored::install(app, &self.files);
    }

    fn rules(&self) -> Result<Rules> {
        rulebook::rules(&Numbers::retail(), Options::default())
    }

    fn look(&self, world: Option<&World>) -> Result<Look> {
        self.wardrobe.look(&self.files, self.files().reader(), world)
    }

    fn options(&self) -> Vec<Setting> {
        look::menus::options()
    }

    fn tailor(&self, screens: &mut Screens) {
        look::menus::tailor(screens);
    }

    fn shortfalls(&self) -> Vec<String> {
        self.wardrobe.shortfalls()
    }

    fn map_files(&self) -> Vec<String> {
        look::menus::maps(&self.files)
    }

    fn opening(&self, setup: &Setup) -> Result<Opening<'_>> {
        let file = (!Recipe::is_named_by(&setup.map)).then(|| self.locate_map(&setup.map));
        let Some(file) = file.transpose()?.filter(|it| name::extension(it.path()) != "ron") else {
            let rules = rulebook::rules(&Numbers::retail(), Options::of(setup)?)?;
            let (map, populate) = (self.open_map(&setup.map)?, Box::new(|_: &mut _| Ok(())));
            return Ok(Opening { setup: setup.clone(), rules, map, populate });
        };
        let pud = file.decode(pud::decode)?;
        let seating = Seating::skirmish(setup, &pud);
        let opening = seating.and_then(|it| it.open(setup, &map_name(file.path()), &pud));
        let opening = opening.with_context(|| file.path().to_owned())?;
        let same = |name: &String| self.files.open(name).is_ok_and(|it| it.path() == file.path());
        let mut names = std::iter::once(setup.map.clone()).chain(self.map_files());
        let stem = map_name(file.path());
        match names.find(|name| map_name(name).eq_ignore_ascii_case(&stem) && same(name)) {
            Some(name) => Ok(stored::with_origin(opening, &self.files, &name)?),
            None => Ok(opening),
        }
    }
}
