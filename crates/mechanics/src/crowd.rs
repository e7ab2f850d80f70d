//! Where everybody stood at the end of the last tick, indexed by place.
//!
//! Systems read other units from here and write only their own, so they may run in any order.

use bevy_ecs::prelude::*;
use muster_math::{Angle, Area, CELL, Cell, Grid, Pos};
use muster_sim::{Ids, SimId};

use crate::{
    Attacker, Gait, Motion, Owner, Owners, Position, Rules, Site, Stats, Terrain, Unit,
    rules::{Kind, Realm},
};

/// A bin is two cells wide, and a block eight.
const BIN_SHIFT: i32 = 9;
const BLOCK_SHIFT: i32 = 11;

#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    pub at: Pos,
    pub id: SimId,
    pub kind: Kind,
    pub radius: i16,
    /// Half a building's height, as its radius is half its width.
    pub depth: i16,
    pub owner: Owner,
    pub realm: Realm,
    pub gait: Gait,
    pub facing: Angle,
    pub building: bool,
    pub armed: bool,
    pub cloaked: bool,
    /// Cloaked even from detectors.
    pub unseen: bool,
    pub detects: bool,
    /// Nobody attacks it unasked.
    pub ignored: bool,
    /// In cells.
    pub sight: u8,
}

impl Body {
    /// The cells that it covers.
    pub fn area(&self) -> Area {
        let cells = |half: i16| (2 * i32::from(half) + CELL - 1) / CELL;
        Area::centred(self.at, cells(self.radius), cells(self.depth))
    }

    /// Whether a point is within `reach` of its edge. Buildings are rectangles and units round.
    #[inline]
    pub fn within(&self, reach: i32, point: Pos) -> bool {
        let (offset, radius) = self.offset_from(point);
        offset.within(reach + radius, Pos::ZERO)
    }

    /// The way from a point to its core, and how far its edge lies beyond that core.
    #[inline]
    pub(crate) fn offset_from(&self, point: Pos) -> (Pos, i32) {
        let (offset, radius) = (self.at - point, i32::from(self.radius));
        if !self.building {
            return (offset, radius);
        }
        let depth = i32::from(self.depth);
        let inside = Pos::new(offset.x.clamp(-radius, radius), offset.y.clamp(-depth, depth));
        (offset - inside, 0)
    }
}

#[derive(Resource, Default)]
pub struct Crowd {
    pub(crate) by_slot: Vec<Option<Body>>,
    /// Sorted by bin and then by slot, so that a row of bins is one slice.
    sorted: Vec<Body>,
    starts: Vec<u32>,
    buildings: Vec<Body>,
    bins: Cell,
    /// Who has anything in each block. It lets a search skip ground with no enemy on it.
    blocks: Grid<Owners>,
    /// The largest radius of anything that moves.
    pub(crate) widest: i32,
    /// The same, buildings included.
    pub(crate) largest: i32,
}

impl Crowd {
    #[inline]
    pub fn body(&self, id: SimId) -> Option<&Body> {
        self.by_slot.get(id.slot())?.as_ref().filter(|body| body.id == id)
    }

    /// Everybody on the map, in a fixed order.
    pub fn bodies(&self) -> &[Body] {
        &self.sorted
    }

    pub fn buildings(&self) -> impl Iterator<Item = &Body> + Clone {
        self.buildings.iter()
    }

    /// Everybody whose edge is within `reach` of a point.
    pub fn near(&self, point: Pos, reach: i32) -> impl Iterator<Item = &Body> {
        let around = Pos::new(reach + self.largest, reach + self.largest);
        let candidates = self.rows(point - around, point + around).flatten();
        candidates.filter(move |body| body.within(reach, point))
    }

    /// Slices that hold everybody whose centre is between two corners, and some who are close by.
    #[inline]
    pub fn rows(&self, low: Pos, high: Pos) -> impl Iterator<Item = &[Body]> {
        let (low, high) = (self.bin_of(low), self.bin_of(high));
        (low.y..high.y + 1).map(move |row| {
            let start = |column| self.starts[(row * self.bins.x + column) as usize] as usize;
            &self.sorted[start(low.x)..start(high.x + 1)]
        })
    }

    /// Visits everybody of some owners within `reach` of a point, among others who are close by.
    #[inline]
    pub(crate) fn visit_owned(
        &self,
        owners: Owners,
        point: Pos,
        reach: i32,
        mut visit: impl FnMut(&Body),
    ) {
        let (low, high) = (point - Pos::new(reach, reach), point + Pos::new(reach, reach));
        let blocks = Area { min: block_of(low), max: block_of(high) }.clipped(self.blocks.area());
        for y in blocks.min.y..blocks.max.y + 1 {
            let held = |&x: &i32| self.blocks[Cell::new(x, y)].meets(owners);
            let mut columns = (blocks.min.x..blocks.max.x + 1).filter(held);
            let Some(first) = columns.next() else { continue };
            let last = columns.next_back().unwrap_or(first);
            let end = |block: i32| ((block + 1) << BLOCK_SHIFT) - 1;
            let from = Pos::new(low.x.max(first << BLOCK_SHIFT), low.y.max(y << BLOCK_SHIFT));
            let to = Pos::new(high.x.min(end(last)), high.y.min(end(y)));
            for row in self.rows(from, to) {
                row.iter().for_each(&mut visit);
            }
        }
    }

    #[inline]
    fn bin_of(&self, point: Pos) -> Cell {
        let along = |value: i32, bins: i32| (value >> BIN_SHIFT).min(bins - 1).max(0);
        Cell::new(along(point.x, self.bins.x), along(point.y, self.bins.y))
    }

    /// A counting sort of `by_slot`.
    fn sort(&mut self, map: Area) {
        let far = map.max.centre();
        self.bins = Cell::new((far.x >> BIN_SHIFT) + 1, (far.y >> BIN_SHIFT) + 1);
        self.blocks = Grid::filled(block_of(far).x + 1, block_of(far).y + 1, Owners(0));
        self.starts.clear();
        self.starts.resize((self.bins.x * self.bins.y + 2) as usize, 0);
        let columns = self.bins.x;
        let bin = |at: Pos| ((at.y >> BIN_SHIFT) * columns + (at.x >> BIN_SHIFT)) as usize;
        self.buildings.clear();
        self.widest = 0;
        for body in self.by_slot.iter().flatten() {
            if body.building {
                self.buildings.push(*body);
            } else {
                self.widest = self.widest.max(body.radius.into());
            }
            self.starts[bin(body.at) + 2] += 1;
            self.blocks[block_of(body.at)].insert(body.owner);
        }
        self.largest = self
            .buildings
            .iter()
            .map(|body| body.radius.max(body.depth).into())
            .fold(self.widest, i32::max);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sorted.resize(total as usize, Body::default());
        for body in self.by_slot.iter().flatten() {
            let next = &mut self.starts[bin(body.at) + 1];
            self.sorted[*next as usize] = *body;
            *next += 1;
        }
    }
}

#[inline]
fn block_of(point: Pos) -> Cell {
    Cell::new(point.x >> BLOCK_SHIFT, point.y >> BLOCK_SHIFT)
}

pub(crate) fn index_crowd(
    rules: Res<Rules>,
    ids: Res<Ids>,
    terrain: Res<Terrain>,
    crowd: ResMut<Crowd>,
    units: Query<(&SimId, &Unit, &Position, &Motion, &Stats, Option<&Attacker>, Has<Site>)>,
) {
    let crowd = crowd.into_inner();
    crowd.by_slot.clear();
    crowd.by_slot.resize(ids.slots(), None);
    units.iter().for_each(|(&id, unit, position, motion, stats, attacker, site)| {
        let def = &rules[unit.kind];
        let unseen = stats.flags.unseen || motion.gait == Gait::Inside;
        let radius = def.radius() as i16;
        crowd.by_slot[id.slot()] = Some(Body {
            at: position.at,
            id,
            kind: unit.kind,
            radius,
            depth: if def.depth > 0 { i16::from(def.depth) * (CELL / 2) as i16 } else { radius },
            detects: (def.detects || stats.flags.detects)
                && !(site || stats.flags.blind || stats.flags.stunned),
            ignored: stats.flags.ignored,
            owner: unit.owner,
            realm: def.realm,
            gait: motion.bearing(),
            facing: position.facing,
            building: def.is_building(),
            armed: attacker.is_some() && (def.gathers.is_empty() || def.militant),
            // Striking gives a cloaked unit away until it is ready to strike again.
            cloaked: unseen
                || stats.flags.cloaked
                || def.cloaked && attacker.is_none_or(|attacker| attacker.cooldown == 0),
            unseen,
            sight: if site { stats.sight.min(def.size) } else { stats.sight },
        });
    });
    crowd.sort(terrain.tiles().area());
}
