//! Which units a trigger means: by player, kind or class, and location.

use muster_formats::chk::{Action, SLOTS};
use muster_math::Pos;
use muster_mechanics::{
    Hold, Position, Rules, Site, Unit, Units,
    rules::{Kind, Realm},
};
use muster_sim::{Ids, SimId};
use serde::{Deserialize, Serialize};

use super::{
    codes::{ANYWHERE, class},
    state::{Edges, Slot},
    turn::Turn,
};
use crate::{
    bounds::Bounds, ids::unit, scenario::Scenario, sprite::PIXEL, tables::UnitRow, troops::on_map,
};

// A unit's `group_flags`.
const MEN: u8 = 1 << 3;
const BUILDING: u8 = 1 << 4;
const FACTORY: u8 = 1 << 5;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Query {
    /// A row of `units.dat`, or a class.
    pub class: u16,
    /// Counted from 1.
    pub location: Option<u32>,
    pub unfinished: bool,
}

/// A passenger has the place of its carrier.
#[derive(Clone, Copy)]
pub struct Member {
    pub id: SimId,
    pub row: u16,
    pub at: Pos,
    pub carrier: Option<SimId>,
    bounds: Bounds,
    /// Its bit among the heights that a location leaves out.
    height: u16,
    finished: bool,
}

/// Each slot's units, sorted by row.
pub struct Roll([Vec<Member>; SLOTS]);

impl Turn<'_> {
    /// A building that has lifted off is still that building.
    pub fn row_of(&self, kind: Kind) -> u16 {
        unit::grounded(kind).0
    }

    pub fn unit_row(&self, row: u16) -> Option<&UnitRow> {
        self.tables.units.get(usize::from(row)).filter(|_| row < unit::COUNT)
    }

    pub fn is_of(&self, row: u16, wanted: u16) -> bool {
        let has = |flag| self.unit_row(row).is_some_and(|it| it.group_flags & flag != 0);
        match wanted {
            class::ANY => true,
            class::MEN => {
                has(MEN) || [unit::EGG.0, unit::COCOON.0, unit::LURKER_EGG.0].contains(&row)
            }
            class::BUILDINGS => has(BUILDING),
            class::FACTORIES => has(FACTORY),
            _ => row == wanted,
        }
    }

    fn call_roll(&self) -> Roll {
        let (world, mut roll) = (&*self.world, Roll(Default::default()));
        let (ids, rules) = (world.resource::<Ids>(), world.resource::<Rules>());
        for (id, entity) in ids.living().filter_map(|id| Some((id, world.entity(ids.entity(id)?))))
        {
            let Some((unit, &Position { at, .. })) = entity.get::<Unit>().zip(entity.get()) else {
                continue;
            };
            let flies = rules[unit.kind].realm == Realm::Air;
            let carrier = Member {
                id,
                row: self.row_of(unit.kind),
                at,
                carrier: None,
                bounds: Bounds::of(self.tables, unit.kind, at),
                height: 1
                    << (world.resource::<Scenario>().height_at(at).min(2)
                        + if flies { 3 } else { 0 }),
                finished: !entity.contains::<Site>(),
            };
            roll.0[usize::from(self.sides.slot_of(unit.owner))].push(carrier);
            for &id in entity.get::<Hold>().iter().flat_map(|hold| &hold.passengers) {
                let Some(unit) = world.unit::<Unit>(id) else { continue };
                let passenger = Member {
                    id,
                    row: self.row_of(unit.kind),
                    carrier: Some(carrier.id),
                    ..carrier
                };
                roll.0[usize::from(self.sides.slot_of(unit.owner))].push(passenger);
            }
        }
        roll.0.iter_mut().for_each(|members| members.sort_by_key(|member| member.row));
        roll
    }

    pub fn find(&self, slot: Slot, query: Query) -> impl Iterator<Item = Member> {
        let mut members = &self.roll.get_or_init(|| self.call_roll()).0[usize::from(slot)][..];
        if query.class < class::ANY {
            members = &members[members.partition_point(|it| it.row < query.class)..];
            members = &members[..members.partition_point(|it| it.row == query.class)];
        }
        let place = query.location.filter(|_| !members.is_empty()).map(|it| self.place(it));
        members.iter().copied().filter(move |member| {
            let is_in = |(area, left_out): (Bounds, u16)| {
                member.height & left_out == 0 && area.overlaps(member.bounds)
            };
            (member.finished || query.unfinished)
                && place.is_none_or(|place| place.is_some_and(is_in))
                && self.is_of(member.row, query.class)
        })
    }

    /// A location's area, and the heights that it leaves out.
    fn place(&self, location: u32) -> Option<(Bounds, u16)> {
        let [left, top, right, bottom] = self.edges(location)?;
        let heights = self.chk.locations.get(location as usize - 1).map(|it| it.excluded_heights);
        // Its right and bottom edges are part of it. One drawn inside out holds what spans it.
        let (low, high) = (Pos::new(left, top), Pos::new(right, bottom));
        let in_pixels = |at: Pos| Pos::new(at.x * PIXEL, at.y * PIXEL);
        let area = Bounds { low: in_pixels(low), high: in_pixels(high) + Pos::new(1, 1) };
        Some((area, heights.unwrap_or(0)))
    }

    fn edges(&self, location: u32) -> Option<Edges> {
        /// Far beyond any map, and small enough to do sums with.
        const FAR: i32 = 1 << 16;
        let drawn = || self.chk.locations.get((location as usize).checked_sub(1)?);
        let [width, height] = self.size();
        let whole = (location == ANYWHERE).then_some([0, 0, width, height]);
        let edges = self.state.moved.get(&location).copied().or(drawn().map(|it| it.edges));
        Some(edges.or(whole)?.map(|edge| edge.clamp(-FAR, FAR)))
    }

    fn size(&self) -> [i32; 2] {
        [self.chk.width, self.chk.height].map(|tiles| i32::from(tiles) * 32)
    }

    pub fn centre(&self, location: u32) -> Option<Pos> {
        let [left, top, right, bottom] = self.edges(location)?;
        Some(on_map(self.world, Pos::new((left + right) / 2 * PIXEL, (top + bottom) / 2 * PIXEL)))
    }

    /// Centres a location on the leftmost of some units, or with none on where they were sought.
    pub fn move_location(&mut self, action: &Action) {
        let query = Query { class: action.unit, location: Some(action.location), unfinished: true };
        let found = self.holders(action.player).flat_map(|slot| self.find(slot, query));
        let at = found.map(|it| it.at).min_by_key(|at| at.x).or(self.centre(action.location));
        let Some((at, mut edges)) = at.zip(self.edges(action.target)) else { return };
        for (axis, (middle, side)) in [at.x, at.y].into_iter().zip(self.size()).enumerate() {
            let length = edges[axis + 2] - edges[axis];
            edges[axis] = (middle / PIXEL - length / 2).max(0).min(side - 1 - length);
            edges[axis + 2] = edges[axis] + length;
        }
        if action.target != ANYWHERE {
            self.state.moved.insert(action.target, edges);
        }
    }
}
