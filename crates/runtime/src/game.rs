use std::path::Path;

use anyhow::{Context, Error, Result};
use bevy_app::App;
use bevy_ecs::world::World;
use muster_formats::{pud, text};
use muster_map::{Map, Recipe};
use muster_mechanics::{Battlefield, Rules, rules::Rulebook};
use muster_vfs::{FileSystem, Source, name};
use muster_view::{look::Look, screen::Screens, screen::Setting};

use crate::Setup;

const RULES: &str = "rules.ron";

/// All that a match begins with.
pub struct Opening<'a> {
    /// What was asked for, as the map completes it: with its own players, for instance.
    pub setup: Setup,
    pub rules: Rules,
    pub map: Map,
    /// Adds units and state once the ground and the standard openings are in place.
    pub populate: Box<dyn FnOnce(&mut World) -> Result<()> + 'a>,
}

impl Opening<'_> {
    /// The game's rules on a bare map.
    pub fn standard(game: &(impl Game + ?Sized), setup: &Setup) -> Result<Self> {
        let (rules, map) = (game.rules()?, game.open_map(&setup.map)?);
        Ok(Opening { setup: setup.clone(), rules, map, populate: Box::new(|_| Ok(())) })
    }
}

/// What the engine needs to know of a game. All else is in its files.
pub trait Game: Send + Sync {
    fn id(&self) -> &'static str;

    fn title(&self) -> &'static str;

    fn files(&self) -> &FileSystem;

    /// The names of the maps that ship with it. The first is the default.
    fn maps(&self) -> &'static [&'static str];

    /// The names of its missions, in the order of play. Each is a file, `missions/NAME.ron`.
    fn missions(&self) -> &'static [&'static str] {
        &[]
    }

    /// The missions and maps that bring their own story.
    fn saga(&self) -> Option<&dyn crate::Saga> {
        None
    }

    /// Adds its own state and systems to the shared mechanics.
    fn install(&self, app: &mut App);

    fn rules(&self) -> Result<Rules> {
        read_rules(&self.files().open(RULES)?)
    }

    /// A game whose maps bring rules, units or players of their own says so here.
    fn opening(&self, setup: &Setup) -> Result<Opening<'_>> {
        Opening::standard(self, setup)
    }

    /// The set-up of a pitched battle of so many units, if the game has one to show.
    fn battle(&self, _units: u32) -> Option<Setup> {
        None
    }

    /// What a match is shown with, or with no world, the menus.
    fn look(&self, world: Option<&World>) -> Result<Look> {
        let climate = world.map(|world| world.resource::<Battlefield>().0.climate);
        Look::read(self.files().reader(), climate.unwrap_or_default()).map_err(Error::msg)
    }

    /// Its own lobby options. Each `cvar` is a name in [`Setup::options`], and the first of the
    /// choices is the default.
    fn options(&self) -> Vec<Setting> {
        Vec::new()
    }

    /// Changes menus that it has borrowed.
    fn tailor(&self, _: &mut Screens) {}

    /// What it will play without, in sentences for the person.
    fn shortfalls(&self) -> Vec<String> {
        Vec::new()
    }

    /// The paths of all the maps among its files.
    fn map_files(&self) -> Vec<String> {
        let is_map = |path: &String| ["ron", "pud"].contains(&&*name::extension(path));
        self.files().list("maps").into_iter().filter(is_map).collect()
    }

    /// Opens a path on disk, a path in the game's files, the name of a listed map, or a recipe.
    fn open_map(&self, map: &str) -> Result<Map> {
        if Recipe::is_named_by(map) {
            return Ok(map.parse::<Recipe>().with_context(|| map.to_owned())?.generate());
        }
        let file = self.locate_map(map)?;
        Ok(file.decode(|bytes| {
            if name::extension(file.path()) == "ron" {
                return Map::from_text(bytes);
            }
            Map::from_pud(&map_name(file.path()), &pud::decode(bytes)?)
        })?)
    }

    /// The file behind any of those but a recipe.
    fn locate_map(&self, map: &str) -> Result<Source> {
        Ok(self.files().locate(Path::new(map)).or_else(|error| {
            let listed = self.map_files();
            let named = listed
                .iter()
                .find(|path| [map_name(path), name::base(path).into()].contains(&name::fold(map)));
            named.map_or(Err(error), |path| self.files().open(path))
        })?)
    }
}

/// What a map is called that does not name itself.
pub fn map_name(path: &str) -> String {
    Path::new(name::base(path)).file_stem().unwrap_or_default().display().to_string()
}

pub fn read_rules(file: &Source) -> Result<Rules> {
    let book: Rulebook = file.decode(text::parse_ron)?;
    book.try_into().with_context(|| file.path().to_owned())
}
