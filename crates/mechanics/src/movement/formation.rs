//! Gives each member of a group its own place around the goal.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
};

use bevy_ecs::prelude::*;
use muster_math::{Area, CELL, Cell, Pos};
use muster_nav::Mover;
use muster_sim::SimId;

use crate::{
    Order, Routes, Rules, Task, Units, Who,
    rules::{Locomotion, UnitDef},
};

/// Room between two neighbours.
const ELBOW_ROOM: i32 = 24;
/// So many cover too much ground for all to be in sight of their middle.
const HOST: usize = 500;

/// The task of each unit that is given an order together with the others.
pub(crate) fn tasks(world: &mut World, units: &[SimId], order: Order) -> Vec<(SimId, Task)> {
    let (goal, toward): (Pos, fn(Pos) -> Order) = match order {
        Order::Move(goal) => (goal, Order::Move),
        Order::AttackMove(goal) => (goal, Order::AttackMove),
        Order::Guard(goal) => (goal, Order::Guard),
        Order::Patrol(goal) => (goal, Order::Patrol),
        _ => return units.iter().map(|&id| (id, order.into())).collect(),
    };
    let rules = world.resource::<Rules>().clone();
    let members: Vec<Who> = units.iter().filter_map(|&id| world.who(id)).collect();
    let routes = world.resource_mut::<Routes>().into_inner();

    // Those who can reach the same places form up together.
    let mut groups = BTreeMap::<_, Vec<Who>>::new();
    let mut middles = BTreeMap::new();
    for who in members {
        let mover = rules[who.kind].mover();
        let region = routes.region(mover, who.at);
        let middle = middles.entry((mover, region));
        let middle = *middle.or_insert_with(|| routes.nearest_reachable(mover, who.at, goal));
        groups.entry((mover, middle)).or_default().push(who);
    }
    let mut tasks = Vec::new();
    for ((mover, middle), mut group) in groups {
        let spacing = spacing(&rules, &rules[group[0].kind], ELBOW_ROOM);
        let mut spots = spots_around(routes, mover, middle, spacing, group.len());
        // Front ranks take the far places, so that nobody has to cross anybody else's way.
        let heading = middle - centroid(&group);
        rank_and_file(&mut group, heading, |who| who.at);
        rank_and_file(&mut spots, heading, |&spot| spot);
        let task = |spot| Task { order: toward(spot), via: Some(middle.cell()) };
        tasks.extend(group.iter().zip(spots).map(|(who, spot)| (who.id, task(spot))));
    }
    tasks
}

/// How far apart the centres of two neighbours stand.
pub(crate) fn spacing(rules: &Rules, def: &UnitDef, elbow_room: i32) -> i32 {
    match rules.policy.locomotion {
        Locomotion::Tiled => i32::from(def.size) * CELL,
        Locomotion::Free | Locomotion::Own => 2 * def.radius() + elbow_room,
    }
}

/// Places to stand, as close to `middle` as can be. Where there is too little room, places are
/// given out more than once.
pub(crate) fn spots_around(
    routes: &Routes,
    mover: Mover,
    middle: Pos,
    spacing: i32,
    count: usize,
) -> Vec<Pos> {
    let lattice = Lattice { routes, mover, middle, spacing };
    let spots = if count < HOST { lattice.in_sight(count) } else { lattice.flooded(count) };
    spots.into_iter().cycle().take(count).collect()
}

/// Evenly spaced places, numbered from the middle one.
struct Lattice<'a> {
    routes: &'a Routes,
    mover: Mover,
    middle: Pos,
    spacing: i32,
}

impl Lattice<'_> {
    const MIDDLE: Cell = Cell::new(0, 0);

    fn place(&self, knot: Cell) -> Pos {
        self.middle + Pos::new(knot.x * self.spacing, knot.y * self.spacing)
    }

    fn joins(&self, from: Cell, to: Cell) -> bool {
        self.routes.clear_line(self.mover, self.place(from), self.place(to))
    }

    /// Those in a straight line from the middle, so that a group never straddles a wall.
    fn in_sight(&self, count: usize) -> Vec<Pos> {
        let mut spots = vec![self.middle];
        let mut rings = 1..;
        // Going on a little further than needed rounds the corners off.
        while spots.len() < count + count / 3
            && let Some(ring) = rings.next()
        {
            let (rim, before) = (Area::of(Self::MIDDLE).grown(ring).rim(), spots.len());
            spots.extend(rim.filter(|&it| self.joins(Self::MIDDLE, it)).map(|it| self.place(it)));
            if spots.len() == before {
                break;
            }
        }
        spots.sort_by_key(|&spot| (spot - self.middle).length_squared());
        spots
    }

    /// Those that are joined to the middle, behind obstacles too.
    fn flooded(&self, count: usize) -> Vec<Pos> {
        let (mut spots, mut found) = (Vec::new(), BTreeSet::from([Self::MIDDLE]));
        let mut nearest = BinaryHeap::from([Reverse((0, Self::MIDDLE))]);
        while spots.len() < count
            && let Some(Reverse((_, knot))) = nearest.pop()
        {
            spots.push(self.place(knot));
            for next in knot.sides() {
                if self.joins(knot, next) && found.insert(next) {
                    nearest.push(Reverse((next.distance_squared(Self::MIDDLE), next)));
                }
            }
        }
        spots
    }
}

fn centroid(group: &[Who]) -> Pos {
    let mean = |part: fn(&Who) -> i32| {
        (group.iter().map(|who| i64::from(part(who))).sum::<i64>() / group.len() as i64) as i32
    };
    Pos::new(mean(|who| who.at.x), mean(|who| who.at.y))
}

fn rank_and_file<T>(members: &mut [T], heading: Pos, place: impl Fn(&T) -> Pos) {
    members.sort_by_key(|member| place(member).dot(heading));
    for rank in members.chunks_mut(members.len().isqrt().max(1)) {
        rank.sort_by_key(|member| place(member).dot(heading.turned_right()));
    }
}
