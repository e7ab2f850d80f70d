//! Who sees what. Ask through a [`Vision`], which gives away nothing that its player cannot know.

mod fog;
mod heights;
mod memory;

use bevy_ecs::prelude::*;
pub(crate) use fog::Disc;
use fog::Fog;
pub use fog::MAX_SIGHT;
use heights::Lookout;
pub(crate) use memory::remember;
pub use memory::{Memory, Remembered};
use muster_math::{Area, CELL, Cell, Grid};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{Body, Crowd, Owner, Owners, Players, Relief, Terrain, Tile};

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Sight {
    fogs: Vec<Fog>,
    flares: Vec<Flare>,
    /// The disc that each slot's unit has stamped.
    #[serde(skip)]
    eyes: Vec<Option<(Owner, Disc)>>,
    /// The same, where the ground has heights.
    #[serde(skip)]
    lookouts: Vec<Option<Lookout>>,
    /// For each slot, who has a detector in range of its cloaked unit.
    #[serde(skip)]
    detected: Vec<Owners>,
}

/// An eye with no unit.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Flare {
    owner: Owner,
    at: Cell,
    radius: u8,
    until: u32,
}

impl Flare {
    fn disc(self) -> Disc {
        Disc { centre: self.at, radius: self.radius }
    }
}

impl Sight {
    #[inline]
    pub fn of<'a>(&'a self, players: &Players, owner: Owner) -> Vision<'a> {
        let all = players.get(owner).is_none_or(|player| player.sees_all);
        let eyes = players.get(owner).map_or(0, |player| player.allies.0 | player.informers.0);
        Vision { sight: self, owner, eyes: Owners(eyes), all }
    }

    /// Lets a player know a cell as if they had seen it once.
    pub fn explore(&mut self, owner: Owner, cell: Cell) {
        self.fogs.get_mut(owner.index()).into_iter().for_each(|fog| fog.explore(cell));
    }

    /// Who detects a cloaked unit in this tick, for a game with rules of its own for that.
    pub fn detectors_of(&mut self, id: SimId) -> Option<&mut Owners> {
        self.detected.get_mut(id.slot())
    }

    /// Lets a player see around a cell until a tick.
    pub fn reveal(&mut self, owner: Owner, at: Cell, radius: u8, until: u32) {
        let flare = Flare { owner, at, radius: radius.min(MAX_SIGHT as u8), until };
        if let Some(fog) = self.fogs.get_mut(owner.index()) {
            fog.open(flare.disc());
            self.flares.push(flare);
        }
    }
}

/// What one player, their allies and their informers see. The vision of [`Owner::NEUTRAL`] is a spectator's.
#[derive(Clone, Copy)]
pub struct Vision<'a> {
    sight: &'a Sight,
    owner: Owner,
    eyes: Owners,
    all: bool,
}

impl<'a> Vision<'a> {
    pub fn of(world: &'a World, owner: Owner) -> Vision<'a> {
        world.resource::<Sight>().of(world.resource(), owner)
    }

    #[inline]
    pub fn sees_cell(self, cell: Cell) -> bool {
        self.all || self.eyes.iter().any(|it| self.sight.fogs[it.index()].watched(cell))
    }

    #[inline]
    pub fn explored(self, cell: Cell) -> bool {
        self.all || self.eyes.iter().any(|it| self.sight.fogs[it.index()].explored(cell))
    }

    pub fn sees_area(self, area: Area) -> bool {
        area.cells().any(|cell| self.sees_cell(cell))
    }

    #[inline]
    pub fn sees(self, body: &Body) -> bool {
        if self.all || self.eyes.contains(body.owner) {
            return true;
        }
        let hidden =
            body.cloaked && (body.unseen || !self.sight.detected[body.id.slot()].meets(self.eyes));
        !hidden
            && if body.building {
                self.sees_area(body.area())
            } else {
                self.sees_cell(body.at.cell())
            }
    }

    /// Other sides' buildings as they were last seen, those in plain sight included.
    pub fn remembered(self, memory: &Memory) -> impl Iterator<Item = (SimId, &Remembered)> {
        memory.buildings(self.owner)
    }

    /// A cell as it was last seen. Whether it is built on is known only while it is in sight.
    pub fn tile(self, terrain: &Terrain, memory: &Memory, cell: Cell) -> Option<Tile> {
        let tile = *terrain.tiles().get(cell)?;
        if self.sees_cell(cell) {
            return Some(tile);
        }
        Some(memory.recall(self.owner, cell, Tile { built: false, ..tile }))
    }
}

pub(crate) fn close_eyes(players: Res<Players>, terrain: Res<Terrain>, sight: ResMut<Sight>) {
    let Sight { fogs, flares, eyes, lookouts, .. } = sight.into_inner();
    eyes.clear();
    lookouts.clear();
    fogs.resize_with(players.count(), Fog::default);
    fogs.iter_mut().for_each(|fog| fog.reset(terrain.tiles().width(), terrain.tiles().height()));
    flares.iter().for_each(|flare| fogs[flare.owner.index()].open(flare.disc()));
}

pub(crate) fn burn_flares(tick: Res<Tick>, sight: ResMut<Sight>) {
    let Sight { fogs, flares, .. } = sight.into_inner();
    for flare in flares.extract_if(.., |flare| flare.until <= tick.0) {
        fogs[flare.owner.index()].close(flare.disc());
    }
}

fn look_over_heights(crowd: &Crowd, heights: &Grid<u8>, sight: &mut Sight) {
    sight.lookouts.resize(crowd.by_slot.len(), None);
    for (lookout, body) in sight.lookouts.iter_mut().zip(&crowd.by_slot) {
        let now = body
            .as_ref()
            .filter(|it| it.owner != Owner::NEUTRAL)
            .map(|it| Lookout::of(it, heights));
        match (std::mem::replace(lookout, now), now) {
            (old, new) if old == new => {}
            (Some(old), Some(new)) if old.owner == new.owner => {
                old.shift(new, &mut sight.fogs[new.owner.index()], heights);
            }
            (old, new) => {
                for (it, open) in [(new, true), (old, false)] {
                    it.into_iter()
                        .for_each(|it| it.stamp(&mut sight.fogs[it.owner.index()], heights, open));
                }
            }
        }
    }
}

/// Changes the heights of some cells, and with them what those nearby can see.
pub fn set_heights(world: &mut World, area: Area, height: impl Fn(Cell) -> u8) {
    world.resource_scope(|world, mut relief: Mut<Relief>| {
        let heights = &mut relief.heights;
        let area = area.clipped(heights.area());
        if area.cells().all(|cell| heights[cell] == height(cell)) {
            return;
        }
        let Sight { fogs, lookouts, .. } = world.resource_mut::<Sight>().into_inner();
        let near: Vec<_> = lookouts.iter().flatten().filter(|it| it.reaches(area)).collect();
        near.iter().for_each(|it| it.stamp(&mut fogs[it.owner.index()], heights, false));
        area.cells().for_each(|cell| heights[cell] = height(cell));
        near.iter().for_each(|it| it.stamp(&mut fogs[it.owner.index()], heights, true));
    });
}

pub(crate) fn look_around(crowd: Res<Crowd>, relief: Res<Relief>, sight: ResMut<Sight>) {
    if relief.heights.width() > 0 {
        return look_over_heights(&crowd, &relief.heights, sight.into_inner());
    }
    let Sight { fogs, eyes, .. } = sight.into_inner();
    eyes.resize(crowd.by_slot.len(), None);
    for (eye, body) in eyes.iter_mut().zip(&crowd.by_slot) {
        let owned = body.as_ref().filter(|body| body.owner != Owner::NEUTRAL);
        let now =
            owned.map(|body| (body.owner, Disc { centre: body.at.cell(), radius: body.sight }));
        if *eye == now {
            continue;
        }
        match (std::mem::replace(eye, now), now) {
            (Some((was, from)), Some((owner, to))) if was == owner => {
                fogs[owner.index()].shift(from, to);
            }
            (old, new) => {
                old.into_iter().for_each(|(owner, disc)| fogs[owner.index()].close(disc));
                new.into_iter().for_each(|(owner, disc)| fogs[owner.index()].open(disc));
            }
        }
    }
}

pub(crate) fn detect_cloaked(crowd: Res<Crowd>, mut sight: ResMut<Sight>) {
    sight.detected.clear();
    if !crowd.bodies().iter().any(|body| body.cloaked && !body.unseen) {
        return;
    }
    sight.detected.resize(crowd.by_slot.len(), Owners(0));
    for detector in crowd.bodies().iter().filter(|body| body.detects) {
        let in_range = crowd.near(detector.at, i32::from(detector.sight) * CELL);
        for body in in_range.filter(|body| body.cloaked) {
            sight.detected[body.id.slot()].insert(detector.owner);
        }
    }
}
