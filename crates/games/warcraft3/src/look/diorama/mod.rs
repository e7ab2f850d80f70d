//! A match in three dimensions. Space has the game's world units, from the map's north-west corner.

mod bearing;
mod cliffs;
mod decks;
mod depot;
mod effects;
mod minimap;
mod paving;
mod props;
mod roster;
mod scenery;
mod shadows;
mod sky;
mod soil;
mod sorcery;
mod survey;
mod water;

use std::sync::OnceLock;

use bevy_ecs::world::{EntityRef, World};
use glam::Vec2;
use image::RgbaImage;
use muster_formats::mdx::Model;
use muster_math::{Area, Cell, Grid, Pos};
use muster_mechanics::{Owner, Rules, Who};
use muster_view::art::Rgb;
use muster_view::diorama::{
    Beam, Diorama, Extra, Flourish, Guise, Known, Level, Library, Light, Occasion, Optics, Patch,
    Stature, Turn, Weather,
};
use muster_view::terrain::Plot;

use self::{decks::Decks, depot::Depot, effects::Effects, paving::Paving};
use self::{roster::Roster, scenery::Scenery, survey::Survey};
use crate::abilities::Remains;
use crate::data::{Catalog, Row};
use crate::daylight::{Clock, HOUR};
use crate::rulebook::id_of;
use crate::script::Shown;
use crate::space::{self, TILE};
use crate::world::Landscape;

/// The side of a cell.
const CELL: f32 = survey::TILE / TILE as f32;
/// Distances and angles of attack from `UI\MiscData.txt`. The two furthest are ours.
const ZOOM: [(f32, f32); 8] = [
    (2400., 304.),
    (2000., 304.),
    (1650., 304.),
    (1600., 311.),
    (1500., 318.),
    (1400., 325.),
    (1275., 332.),
    (1100., 339.),
];
/// That file gives 70 degrees, half of which is the height of the view, as Warsmash has it.
const FIELD: f32 = 35.0;

pub struct Vista {
    optics: Optics,
    depot: Depot,
    survey: Survey,
    decks: Decks,
    scenery: Scenery,
    roster: Roster,
    effects: Effects,
    /// A match with no window needs neither.
    paving: OnceLock<Paving>,
    minimap: OnceLock<Grid<Rgb>>,
    lightning: OnceLock<depot::Listing>,
}

/// What an extra is. Each kind has numbers of its own.
#[derive(Clone, Copy)]
enum Series {
    Doodad,
    Destructable,
    Item,
    Effect,
}

impl Series {
    fn id(self, number: u32) -> u64 {
        (self as u64) << 32 | u64::from(number)
    }
}

fn real(row: Row, column: &str) -> f32 {
    row.milli(column) as f32 / 1000.0
}

fn place_of(at: Pos) -> Vec2 {
    Vec2::new(at.x as f32, -at.y as f32) / space::UNIT as f32
}

impl Vista {
    pub fn new(world: &World) -> Vista {
        let (land, catalog, rules) =
            (world.resource::<Landscape>(), world.resource::<Catalog>(), world.resource::<Rules>());
        let depot = Depot::new(land.files.clone());
        let survey = Survey::new(
            land.map.clone(),
            water::offset(&water::listing(&depot, land.ground().tileset)),
        );
        let scenery = Scenery::new(land, catalog.clone(), &survey, &depot);
        Vista {
            optics: optics(land, &survey),
            decks: scenery.decks(world, land, &survey, &depot),
            roster: Roster::new(rules.clone(), catalog.clone()),
            effects: Effects::new(rules.clone(), catalog.clone()),
            paving: OnceLock::new(),
            minimap: OnceLock::new(),
            lightning: OnceLock::new(),
            depot,
            survey,
            scenery,
        }
    }

    fn paving(&self) -> &Paving {
        self.paving.get_or_init(|| Paving::new(&self.survey, &self.depot))
    }

    fn tile_under(&self, cell: Cell) -> Cell {
        Cell::new(cell.x / TILE, self.survey.tiles().max.y - cell.y / TILE)
    }

    fn tiles_under(&self, cells: Area) -> Area {
        let [a, b] = [cells.min, cells.max].map(|cell| self.tile_under(cell));
        Area { min: Cell::new(a.x, b.y), max: Cell::new(b.x, a.y) }
    }

    /// Blight, or what a script has painted there.
    fn changed_soil(&self, world: &World, corner: Cell, known: Known) -> Option<u8> {
        let last = self.survey.tiles().max;
        let (x, y) = (corner.x * TILE, (last.y + 1 - corner.y) * TILE);
        let cell = Cell::new(x.clamp(0, last.x * TILE + 1), y.clamp(0, last.y * TILE + 1));
        let painted =
            world.resource::<Shown>().air.soils.get(&((corner.y * (last.x + 2) + corner.x) as u32));
        known(cell).moss.then_some(paving::BLIGHT).or(painted.copied())
    }
}

fn optics(land: &Landscape, survey: &Survey) -> Optics {
    let mut optics = Optics {
        cell: CELL,
        field: FIELD.to_radians(),
        steps: ZOOM.map(|(distance, attack)| (distance, (360.0 - attack).to_radians())).into(),
        usual_step: 2,
        reach: 5500.0,
        bounds: [Vec2::ZERO; 2],
        unexplored: if super::is_mask_thin(land) { 0.6 } else { 0.0 },
    };
    let whole = optics.to_map(place_of(land.space.cells.max.offset(1, 1).corner()));
    let [west, south, east, north, ..] = land.map.info.camera_bounds;
    let [low, high] = [[west, north], [east, south]].map(|it| optics.to_map(survey.locate(it)));
    let (low, high) = (low.max(Vec2::ZERO), high.min(whole));
    // Protectors spoil them.
    optics.bounds = if low.cmplt(high).all() { [low, high] } else { [Vec2::ZERO, whole] };
    optics
}

impl Library for Vista {
    fn model(&self, path: &str) -> Option<Model> {
        self.depot.shelf.model(path)
    }

    fn picture(&self, path: &str) -> Option<RgbaImage> {
        self.depot.shelf.picture(path)
    }
}

impl Diorama for Vista {
    fn optics(&self) -> &Optics {
        &self.optics
    }

    fn height(&self, at: Vec2, level: Level) -> f32 {
        match level {
            Level::Ground => self.survey.height(at),
            Level::Footing => self.decks.over(at, self.survey.height(at)),
            Level::Top => self.decks.over(at, self.survey.top(at)),
            Level::Swell => self.survey.swell(at),
        }
    }

    fn minimap_colour(&self, cell: Cell, plot: Plot) -> Rgb {
        let tiles = self.minimap.get_or_init(|| minimap::paint(&self.survey, self.paving()));
        match self.paving().soils.last() {
            _ if plot.wood > 0 => minimap::FOREST,
            Some(blight) if plot.moss => minimap::rgb(blight.colour),
            _ => tiles.get(self.tile_under(cell)).copied().unwrap_or_default(),
        }
    }

    fn stamp(&self, world: &World, block: Area, known: Known) -> u64 {
        let Area { min, max } = self.tiles_under(block);
        let corners = Area { min, max: max.offset(1, 1) }.cells();
        corners.fold(0, |stamp: u64, it| {
            stamp
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .wrapping_add(self.changed_soil(world, it, known).map_or(256, u64::from))
        })
    }

    fn ground(&self, world: &World, block: Area, known: Known) -> Vec<Patch> {
        self.paving()
            .pave(&self.survey, self.tiles_under(block), |it| self.changed_soil(world, it, known))
    }

    fn light(&self, world: &World) -> Light {
        sky::light_at(
            world.resource::<Clock>().now as f32 / HOUR as f32,
            &world.resource::<Shown>().air,
        )
    }

    fn weather(&self, world: &World) -> Vec<Weather> {
        sky::weather(&world.resource::<Shown>().air)
    }

    fn stature(&self, kind: u16) -> Stature {
        self.roster.get(kind, &self.depot).1
    }

    fn turn(&self, world: &World, kind: u16, unit: Option<EntityRef>) -> Turn {
        let own = unit.and_then(|unit| self.bearing(world, kind, unit));
        own.unwrap_or_else(|| self.roster.get(kind, &self.depot).0.clone())
    }

    fn extras(&self, world: &World, viewer: Owner, near: Area, known: Known) -> Vec<Extra> {
        let mut extras = self.scenery.near(world, near, known, (&self.survey, &self.depot));
        extras.extend(self.items(world, near).chain(self.scripted(world, viewer, near)));
        extras
    }

    fn beams(&self, world: &World, viewer: Owner) -> Vec<Beam> {
        let bolts = world.resource::<Shown>().bolts.values();
        let seen = bolts.filter(|it| Shown::reaches(world, it.audience, viewer));
        seen.map(|it| self.bolt(it)).collect()
    }

    fn flourishes(&self, world: &World) -> Vec<Flourish> {
        self.sorcery(world)
    }

    fn is_carried_off(&self, world: &World, who: Who) -> bool {
        let row = world.resource::<Catalog>().unit(id_of(world.resource::<Rules>(), who.kind));
        let mut remains = world.resource::<Remains>().0.iter();
        row.int("deathType") & 1 != 0 && !remains.any(|it| it.was == who.id && it.carrier.is_none())
    }

    fn effects(&self, occasion: Occasion) -> &[Guise] {
        self.effects.get(occasion, &self.depot)
    }
}
