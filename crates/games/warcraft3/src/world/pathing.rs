//! From the pathing map and what stands on it to the engine's ground, routes and sight.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use muster_map::Ground;
use muster_math::{Area, Cell, Grid};
use muster_mechanics::{Landform, Relief, set_ground, set_heights, set_walkable};
use serde::{Deserialize, Serialize};

use super::{
    Blight, Destructable, Destructables, Landscape, bar,
    footprint::{DECK, Footprint},
};
use crate::space::{self, GRAIN};

/// The side of a bin of the index, in cells.
const BIN: i32 = 8;

/// The pathing cells that a script has changed, with their bars.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Closures(BTreeMap<Cell, u8>);

/// What one destructable does to the ground now.
#[derive(Clone, Default)]
struct Obstacle {
    /// In pathing cells.
    area: Area,
    footprint: Footprint,
    /// It carries walkers over whatever is below.
    is_bridge: bool,
    is_tree: bool,
    blocks_sight: bool,
}

impl Obstacle {
    fn of(land: &Landscape, it: &Destructable) -> Obstacle {
        let (row, stands) = (land.catalog.destructable(it.id), it.stands());
        let texture = row.text(if stands { "pathTex" } else { "pathTexDeath" });
        let footprint = land.footprints.get(texture, it.facing);
        Obstacle {
            area: Area::centred(it.at.scaled(GRAIN, 1), footprint.width(), footprint.height()),
            footprint,
            is_bridge: stands && row.flag("walkable"),
            is_tree: stands && row.lists("targType", "tree"),
            blocks_sight: stands && row.int("occH") > 0,
        }
    }

    fn bars(&self, fine: Cell) -> u8 {
        self.footprint.get(fine.offset(-self.area.min.x, -self.area.min.y)).map_or(0, |it| *it)
    }

    fn closes(&self, cell: Cell) -> bool {
        quarters(cell).any(|fine| self.bars(fine) & bar::WALKING != 0)
    }

    /// The cells that it touches, with its middle among them.
    fn cells(&self) -> Area {
        let coarse = |fine: Cell| Cell::new(fine.x.div_euclid(GRAIN), fine.y.div_euclid(GRAIN));
        let Area { min, max } = self.area;
        let around = self.area.grown(i32::from(max.x < min.x || max.y < min.y));
        Area { min: coarse(around.min), max: coarse(around.max) }
    }
}

fn quarters(cell: Cell) -> impl Iterator<Item = Cell> {
    (0..GRAIN * GRAIN)
        .map(move |it| Cell::new(cell.x * GRAIN + it % GRAIN, cell.y * GRAIN + it / GRAIN))
}

fn bin_of(cell: Cell) -> Cell {
    Cell::new(cell.x.div_euclid(BIN), cell.y.div_euclid(BIN))
}

/// The destructables' obstacles, indexed by place.
#[derive(Default)]
pub(super) struct Obstacles {
    all: BTreeMap<u32, Obstacle>,
    bins: Grid<Vec<u32>>,
}

/// What the engine knows of one cell.
struct Plot {
    ground: Ground,
    height: u8,
    /// For its pathing cells.
    bars: [u8; 4],
}

impl Obstacles {
    pub fn new<'a>(land: &Landscape, all: impl Iterator<Item = (u32, &'a Destructable)>) -> Self {
        let last = bin_of(land.space.cells.max);
        let bins = Grid::filled(last.x + 1, last.y + 1, Vec::new());
        let mut obstacles = Obstacles { all: BTreeMap::new(), bins };
        all.for_each(|(number, it)| obstacles.put(number, Obstacle::of(land, it)));
        obstacles
    }

    fn bins_over(&self, cells: Area) -> impl Iterator<Item = Cell> + use<> {
        Area { min: bin_of(cells.min), max: bin_of(cells.max) }.clipped(self.bins.area()).cells()
    }

    fn put(&mut self, number: u32, obstacle: Obstacle) {
        self.bins_over(obstacle.cells()).for_each(|bin| self.bins[bin].push(number));
        self.all.insert(number, obstacle);
    }

    fn take(&mut self, number: u32) -> Option<Obstacle> {
        let old = self.all.remove(&number)?;
        self.bins_over(old.cells()).for_each(|bin| self.bins[bin].retain(|&it| it != number));
        Some(old)
    }

    /// In the order of their numbers.
    pub fn near(&self, cells: Area) -> Vec<u32> {
        let mut near: Vec<_> =
            self.bins_over(cells).flat_map(|bin| &self.bins[bin]).copied().collect();
        near.sort_unstable();
        near.dedup();
        near
    }

    fn around(&self, cell: Cell) -> impl Iterator<Item = (u32, &Obstacle)> {
        let numbers = self.bins.get(bin_of(cell)).into_iter().flatten();
        numbers.map(|number| (*number, &self.all[number]))
    }

    pub fn closing(&self, cell: Cell) -> impl Iterator<Item = u32> {
        self.around(cell).filter(move |(_, it)| it.closes(cell)).map(|it| it.0)
    }

    pub fn edge_toward(&self, number: u32, from: muster_math::Pos) -> Option<muster_math::Pos> {
        Some(self.all.get(&number)?.area.nearest_point(from.scaled(GRAIN, 1)).scaled(1, GRAIN))
    }

    pub fn tree_at(&self, cell: Cell) -> Option<u32> {
        self.around(cell).filter(|(_, it)| it.is_tree && it.closes(cell)).map(|it| it.0).min()
    }

    fn plot<'a>(
        land: &Landscape,
        closures: &Closures,
        cell: Cell,
        over: impl Iterator<Item = &'a Obstacle>,
    ) -> Plot {
        let (mut bars, mut added, mut tree, mut screen) = ([0; 4], [0; 4], false, false);
        for (bars, fine) in bars.iter_mut().zip(quarters(cell)) {
            *bars = closures.0.get(&fine).copied().unwrap_or(land.bars[fine]);
        }
        for obstacle in over {
            for (place, fine) in quarters(cell).enumerate() {
                let own = obstacle.bars(fine);
                added[place] |= own & !DECK;
                if obstacle.is_bridge && own & DECK != 0 {
                    bars[place] = bars[place] & !bar::WALKING | bar::BUILDING;
                }
            }
            tree |= obstacle.is_tree && obstacle.closes(cell);
            screen |= obstacle.blocks_sight && obstacle.closes(cell);
        }
        let bars: [u8; 4] = std::array::from_fn(|place| bars[place] | added[place]);
        let (any, all) = bars.iter().fold((0, u8::MAX), |(any, all), it| (any | it, all & it));
        let ground = match (all & bar::WALKING == 0, any & bar::SAILING == 0) {
            _ if tree => Ground::Forest,
            (false, true) => Ground::Water,
            (false, false) => Ground::Rock,
            (true, true) => Ground::Ford,
            _ if any & (bar::WALKING | bar::BUILDING) != 0 => Ground::Dirt,
            _ => Ground::Grass,
        };
        let level = land.corner_near(cell.centre()).cliff_level;
        Plot { ground, height: level + if screen { Relief::SCREEN } else { 0 }, bars }
    }

    fn plot_at(&self, land: &Landscape, closures: &Closures, cell: Cell) -> Plot {
        Obstacles::plot(land, closures, cell, self.around(cell).map(|it| it.1))
    }

    fn plots(&self, land: &Landscape, closures: &Closures) -> Grid<Plot> {
        let whole = land.space.cells;
        let mut touched = Grid::filled(whole.width(), whole.height(), false);
        let cells = self.all.values().flat_map(|it| it.cells().clipped(whole).cells());
        cells.for_each(|cell| touched[cell] = true);
        Grid::from_fn(whole.width(), whole.height(), |cell| match touched[cell] {
            true => self.plot_at(land, closures, cell),
            false => Obstacles::plot(land, closures, cell, std::iter::empty()),
        })
    }
}

/// The ground before play.
pub fn first_ground(land: &Landscape) -> Grid<Ground> {
    let mut all = Destructables::default();
    all.lay(land);
    all.obstacles.plots(land, &Closures::default()).map(|plot| plot.ground)
}

/// Once is enough for a world, since play keeps the ground up to date.
pub(super) fn lay_ground(world: &mut World) {
    let land = world.get_resource::<Landscape>().filter(|_| !world.contains_resource::<Landform>());
    let Some(land) = land.cloned() else { return };
    world.resource_mut::<Destructables>().lay(&land);
    let plots = world.resource::<Destructables>().obstacles.plots(&land, world.resource());
    let mut walkable = land.bars.map(|_| false);
    for (cell, plot) in plots.area().cells().zip(plots.values()) {
        quarters(cell)
            .zip(plot.bars)
            .for_each(|(fine, it)| walkable[fine] = it & bar::WALKING == 0);
    }
    let mut covered = plots.map(|plot| plot.bars[0] & bar::BLIGHT != 0);
    for (&cell, &on) in &world.resource::<Blight>().0 {
        covered.get_mut(cell).into_iter().for_each(|it| *it = on);
    }
    world.insert_resource(Relief { walkable, heights: plots.map(|plot| plot.height) });
    world.insert_resource(Landform { ground: plots.map(|plot| plot.ground), covered });
}

/// Brings the ground up to date with a destructable that has come, gone, fallen or risen.
pub(super) fn renew(world: &mut World, number: u32) {
    let land = world.resource::<Landscape>().clone();
    let all = world.resource_mut::<Destructables>().into_inner();
    let (old, new) =
        (all.obstacles.take(number), all.get(number).map(|it| Obstacle::of(&land, it)));
    let areas: Vec<_> = old.iter().chain(&new).map(Obstacle::cells).collect();
    new.into_iter().for_each(|new| all.obstacles.put(number, new));
    areas.into_iter().for_each(|cells| survey(world, &land, cells));
}

fn survey(world: &mut World, land: &Landscape, cells: Area) {
    let (cells, obstacles) =
        (cells.clipped(land.space.cells), &world.resource::<Destructables>().obstacles);
    let plot = |cell| (cell, obstacles.plot_at(land, world.resource(), cell));
    let plots: BTreeMap<_, _> = cells.cells().map(plot).collect();
    for (&cell, plot) in &plots {
        set_ground(world, cell, plot.ground);
        for (fine, bars) in quarters(cell).zip(plot.bars) {
            set_walkable(world, fine, bars & bar::WALKING == 0);
        }
    }
    set_heights(world, cells, |cell| plots[&cell].height);
}

/// What the land itself forbids at a point, whatever stands on it.
pub fn bars_at(world: &World, at: muster_math::Pos) -> u8 {
    let (fine, land) = (space::fine(at), world.resource::<Landscape>());
    world.resource::<Closures>().0.get(&fine).or(land.bars.get(fine)).copied().unwrap_or(u8::MAX)
}

pub fn set_bars(world: &mut World, at: muster_math::Pos, bars: u8) {
    let land = world.resource::<Landscape>().clone();
    if land.space.cells.contains(at.cell()) {
        world.resource_mut::<Closures>().0.insert(space::fine(at), bars);
        survey(world, &land, Area::of(at.cell()));
    }
}
