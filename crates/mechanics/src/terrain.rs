//! The ground as play has changed it: felled trees, buildings and cover.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use bevy_ecs::prelude::*;
use muster_map::{Ground, Map};
use muster_math::{Area, CELL, Cell, Grid, Pos};
use muster_nav::Router;
use serde::{Deserialize, Serialize};

use crate::{
    Landform, Position, Relief, Routes, Rules, Unit,
    rules::{Realm, UnitDef},
};

/// The map as it was when the match began.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Battlefield(pub Arc<Map>);

/// The state of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    /// A felled forest is still `Forest`, with no wood.
    pub ground: Ground,
    pub wood: u16,
    pub built: bool,
    /// How many buildings spread cover over it.
    pub(crate) spreaders: u16,
}

impl Tile {
    pub fn covered(self) -> bool {
        self.spreaders > 0 && (self.ground.buildable() || self.ground == Ground::Forest)
    }

    /// What is underfoot now.
    pub fn surface(self) -> Ground {
        if self.ground == Ground::Forest && self.wood == 0 { Ground::Grass } else { self.ground }
    }

    pub fn open_to(self, realm: Realm) -> bool {
        match realm {
            Realm::Land => !self.built && self.surface().walkable(),
            Realm::Water => !self.built && self.ground.sailable(),
            Realm::Air => true,
        }
    }
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Terrain {
    /// What is left in each cell that has been cut.
    pub(crate) wood_left: BTreeMap<Cell, u16>,
    /// Rocks that have been blasted to dirt.
    #[serde(default)]
    blasted: BTreeSet<Cell>,
    #[serde(skip)]
    pub(crate) tiles: Grid<Tile>,
    /// How many buildings stand on each cell, and on each cell of a fine relief.
    #[serde(skip)]
    buildings: Grid<u16>,
    #[serde(skip)]
    pub(crate) solids: Grid<u16>,
    /// Kept only for a game that has a [`Landform`].
    #[serde(skip)]
    cuts: Option<Vec<(Cell, u16)>>,
}

impl Terrain {
    /// The truth, fog or no fog.
    #[inline]
    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    pub fn wood(&self, cell: Cell) -> u16 {
        self.tiles.get(cell).map_or(0, |tile| tile.wood)
    }

    pub fn open_to(&self, realm: Realm, cell: Cell) -> bool {
        self.tiles.get(cell).is_some_and(|tile| tile.open_to(realm))
    }

    /// The open cells that are joined to one and within `reach` of it, each with its number of
    /// steps, nearest first.
    pub fn flood(&self, realm: Realm, from: Cell, reach: i32) -> impl Iterator<Item = (Cell, i32)> {
        let bounds = Area::of(from).grown(reach).clipped(self.tiles.area());
        let mut queued = Grid::filled(bounds.width().max(0), bounds.height().max(0), false);
        let mut enter = move |cell: Cell| {
            let mark = queued.get_mut(cell.offset(-bounds.min.x, -bounds.min.y));
            mark.is_some_and(|mark| !std::mem::replace(mark, true)) && self.open_to(realm, cell)
        };
        let mut frontier = VecDeque::from_iter(enter(from).then_some((from, 0)));
        std::iter::from_fn(move || {
            let (cell, steps) = frontier.pop_front()?;
            let fresh = cell.sides().into_iter().filter(|&side| enter(side));
            frontier.extend(fresh.map(|side| (side, steps + 1)));
            Some((cell, steps))
        })
    }

    /// The wood that has been taken from each cell since the last call. A game with forests in
    /// its [`Landform`] calls this in every tick.
    pub fn take_cuts(&mut self) -> Vec<(Cell, u16)> {
        self.cuts.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Takes up to `wanted` wood from a cell, and returns how much there was to take.
    pub(crate) fn cut(&mut self, routes: &mut Routes, cell: Cell, wanted: u16) -> u16 {
        let tile = &mut self.tiles[cell];
        let taken = wanted.min(tile.wood);
        tile.wood -= taken;
        self.wood_left.insert(cell, tile.wood);
        match &mut self.cuts {
            Some(cuts) => cuts.push((cell, taken)),
            None => routes.set_open(Realm::Land as u8, cell, tile.open_to(Realm::Land)),
        }
        taken
    }

    /// Clears a cell of trees or rock.
    pub(crate) fn raze(&mut self, routes: &mut Routes, cell: Cell) {
        let tile = &mut self.tiles[cell];
        if tile.ground == Ground::Rock && self.cuts.is_none() {
            tile.ground = Ground::Dirt;
            self.blasted.insert(cell);
            routes.set_open(Realm::Land as u8, cell, tile.open_to(Realm::Land));
        } else if tile.wood > 0 {
            self.cut(routes, cell, u16::MAX);
        }
    }
}

/// The cells of a fine relief that a building closes.
fn solid(def: &UnitDef, at: Pos, grain: i32) -> Area {
    let [across, down] = [def.size, def.rows()].map(|cells| u16::from(cells) * (CELL / 2) as u16);
    Relief::cells_in(def.extents.unwrap_or([across, down, across, down]), at, grain)
}

/// Adds a building to the counts of some cells or takes it off, and gives each cell's new count.
/// They are counts because a map may stack buildings.
fn stack(counts: &mut Grid<u16>, area: Area, built: bool) -> impl Iterator<Item = (Cell, u16)> {
    area.clipped(counts.area()).cells().map(move |cell| {
        counts[cell] = counts[cell].wrapping_add_signed(if built { 1 } else { -1 });
        (cell, counts[cell])
    })
}

pub(crate) fn set_built(world: &mut World, def: &UnitDef, at: Pos, built: bool) {
    world.resource_scope(|world, mut routes: Mut<Routes>| {
        world.resource_scope(|world, terrain: Mut<Terrain>| {
            let (Terrain { tiles, buildings, solids, .. }, relief) =
                (terrain.into_inner(), world.resource::<Relief>());
            for (cell, count) in stack(buildings, def.area_around(at), built) {
                tiles[cell].built = count > 0;
                for realm in
                    [Realm::Water].into_iter().chain((!relief.is_fine()).then_some(Realm::Land))
                {
                    routes.set_open(realm as u8, cell, tiles[cell].open_to(realm));
                }
            }
            for (cell, count) in stack(solids, solid(def, at, routes.grain()), built) {
                routes.set_open(Realm::Land as u8, cell, count == 0 && relief.walkable[cell]);
            }
        });
    });
}

pub(crate) fn lay_terrain(
    rules: Res<Rules>,
    battlefield: Res<Battlefield>,
    (relief, landform): (Res<Relief>, Option<Res<Landform>>),
    terrain: ResMut<Terrain>,
    mut routes: ResMut<Routes>,
    units: Query<(&Unit, &Position)>,
) {
    let Terrain { wood_left, blasted, tiles, buildings, solids, cuts } = terrain.into_inner();
    let ground = landform.as_ref().map_or(&battlefield.0.ground, |it| &it.ground);
    let grain = (relief.walkable.width() / ground.width().max(1)).max(1);
    *cuts = landform.is_some().then(Vec::new);
    *tiles = ground.map(|&ground| {
        let wood = if ground == Ground::Forest { rules.forest.wood } else { 0 };
        Tile { ground, wood, ..Tile::default() }
    });
    let covered = landform.iter().flat_map(|it| it.covered.values());
    tiles.values_mut().iter_mut().zip(covered).for_each(|(tile, &on)| tile.spreaders = on.into());
    for (&cell, &wood) in wood_left.iter() {
        tiles.get_mut(cell).into_iter().for_each(|tile| tile.wood = wood);
    }
    for &cell in blasted.iter() {
        tiles.get_mut(cell).into_iter().for_each(|tile| tile.ground = Ground::Dirt);
    }
    (*buildings, *solids) = (tiles.map(|_| 0), relief.walkable.map(|_| 0));
    for (unit, position) in units.iter().filter(|(unit, _)| rules[unit.kind].blocks()) {
        let (def, at) = (&rules[unit.kind], position.at);
        stack(buildings, def.area_around(at), true).for_each(|(cell, _)| tiles[cell].built = true);
        stack(solids, solid(def, at, grain), true).for_each(drop);
    }
    let mut layers = Realm::ALL.map(|realm| tiles.map(|tile| tile.open_to(realm)));
    if relief.is_fine() {
        let open = |cell| relief.walkable[cell] && solids[cell] == 0;
        layers[Realm::Land as usize] = Grid::from_fn(solids.width(), solids.height(), open);
    }
    let mobile = rules.units.iter().filter(|def| !def.is_building());
    let router = Router::new(layers.into(), &mobile.map(|def| def.mover()).collect::<Vec<_>>());
    *routes = Routes::new(router, grain);
}
