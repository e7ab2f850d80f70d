//! Trees, gates, bridges and crates.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::prelude::*;
use muster_formats::w3map::placed::Doodad;
use muster_math::{Angle, Area, Cell, Pos};
use muster_mechanics::Terrain;
use muster_sim::Tick;
use serde::{Deserialize, Serialize};

use super::{
    Landscape,
    pathing::{self, Obstacles},
};
use crate::{data::Id, space};

/// The most that a match can have had.
const LIMIT: usize = 1 << 17;
/// A flag of a placement. Those without it are made by the map's script.
const UNSCRIPTED: u8 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Destructable {
    pub id: Id,
    pub at: Pos,
    /// In world units. With none, it stands on the ground.
    pub z: Option<f32>,
    pub facing: Angle,
    pub scale: [f32; 3],
    pub variation: u32,
    pub life: i32,
    pub full_life: i32,
    /// The tick on which it last fell or rose, if it has.
    pub since: Option<u32>,
    pub invulnerable: bool,
    pub hidden: bool,
    pub removed: bool,
    /// What a script has told it to play.
    pub animation: Option<String>,
}

impl Destructable {
    pub fn new(land: &Landscape, id: Id, at: Pos, facing: Angle) -> Destructable {
        let life = land.catalog.destructable(id).int("HP").max(1);
        Destructable {
            id,
            at,
            z: None,
            facing,
            scale: [1.0; 3],
            variation: 0,
            life,
            full_life: life,
            since: None,
            invulnerable: false,
            hidden: false,
            removed: false,
            animation: None,
        }
    }

    fn placed(land: &Landscape, Doodad { placement, life, .. }: &Doodad) -> Destructable {
        let [x, y, z] = placement.position;
        let facing = space::angle(placement.facing.to_degrees());
        let new = Destructable::new(land, Id(placement.kind), land.space.pos(x, y), facing);
        Destructable {
            z: Some(z),
            scale: placement.scale,
            variation: placement.variation,
            life: ((i64::from(new.life) * i64::from((*life).min(100)) + 99) / 100) as i32,
            ..new
        }
    }

    pub fn stands(&self) -> bool {
        self.life > 0 && !self.removed
    }
}

/// Each has a number for good. Those of the map come first.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Destructables {
    /// Those that play has touched or made.
    changed: BTreeMap<u32, Destructable>,
    #[serde(skip)]
    placed: Arc<[Destructable]>,
    #[serde(skip)]
    pub(super) obstacles: Obstacles,
}

/// Those that have fallen since the script last took them.
#[derive(Resource, Default)]
pub struct Felled(pub Vec<u32>);

impl Destructables {
    pub(super) fn lay(&mut self, land: &Landscape) {
        let own = |it: &&Doodad| land.is_destructable(it) && it.placement.flags & UNSCRIPTED != 0;
        let placed = land.map.doodads.iter().filter(own).take(LIMIT);
        self.placed = placed.map(|doodad| Destructable::placed(land, doodad)).collect();
        self.obstacles = Obstacles::new(land, self.iter());
    }

    fn count(&self) -> u32 {
        let made = self.changed.last_key_value().map_or(0, |(number, _)| number.saturating_add(1));
        made.min(LIMIT as u32).max(self.placed.len() as u32)
    }

    pub fn get(&self, number: u32) -> Option<&Destructable> {
        self.changed.get(&number).or(self.placed.get(number as usize)).filter(|it| !it.removed)
    }

    /// For all but its life, which [`set_life`] changes.
    pub fn get_mut(&mut self, number: u32) -> Option<&mut Destructable> {
        let now = self.get(number)?.clone();
        Some(self.changed.entry(number).or_insert(now))
    }

    /// The standing and the fallen.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Destructable)> {
        (0..self.count()).filter_map(|number| Some((number, self.get(number)?)))
    }

    /// Those whose middles are in some cells, by number.
    pub fn within(&self, cells: Area) -> impl Iterator<Item = (u32, &Destructable)> {
        let near = self.obstacles.near(cells).into_iter();
        let near = near.filter_map(|number| Some((number, self.get(number)?)));
        near.filter(move |(_, it)| cells.contains(it.at.cell()))
    }

    /// The one that closes a cell.
    pub fn standing_on(&self, cell: Cell) -> Option<u32> {
        self.obstacles
            .closing(cell)
            .filter(|&it| self.get(it).is_some_and(Destructable::stands))
            .min()
    }

    /// The point of its footprint that is nearest to another.
    pub fn edge_toward(&self, number: u32, from: Pos) -> Option<Pos> {
        self.obstacles.edge_toward(number, from)
    }

    /// The standing tree that grows on a cell.
    pub fn tree_at(&self, cell: Cell) -> Option<u32> {
        self.obstacles.tree_at(cell)
    }
}

pub fn create(world: &mut World, new: Destructable) -> Option<u32> {
    let all = world.resource_mut::<Destructables>().into_inner();
    let number = Some(all.count()).filter(|&it| (it as usize) < LIMIT)?;
    all.changed.insert(number, new);
    pathing::renew(world, number);
    Some(number)
}

pub fn remove(world: &mut World, number: u32) -> Option<()> {
    world.resource_mut::<Destructables>().get_mut(number)?.removed = true;
    pathing::renew(world, number);
    Some(())
}

/// It may fall or rise by this.
pub fn set_life(world: &mut World, number: u32, life: i32) -> Option<()> {
    let now = world.resource::<Tick>().0;
    let it = world.resource_mut::<Destructables>().into_inner().get_mut(number)?;
    let stood = it.stands();
    it.life = life.min(it.full_life).max(0);
    if it.stands() != stood {
        (it.since, it.animation) = (Some(now), None);
        world.resource_mut::<Felled>().0.extend(stood.then_some(number));
        pathing::renew(world, number);
    }
    Some(())
}

pub fn hurt(world: &mut World, number: u32, damage: i32) -> Option<()> {
    let it = world.resource::<Destructables>().get(number)?;
    let left = (it.stands() && !it.invulnerable).then(|| it.life.saturating_sub(damage))?;
    set_life(world, number, left)
}

pub fn fell(world: &mut World, number: u32) -> Option<()> {
    hurt(world, number, i32::MAX)
}

/// A tree has one life for all its cells, so what is cut from a cell comes off that.
pub(super) fn take_cuts(world: &mut World) {
    for (cell, wood) in world.resource_mut::<Terrain>().take_cuts() {
        if let Some(tree) = world.resource::<Destructables>().tree_at(cell) {
            muster_mechanics::set_ground(world, cell, muster_map::Ground::Forest);
            hurt(world, tree, wood.into());
        }
    }
}
