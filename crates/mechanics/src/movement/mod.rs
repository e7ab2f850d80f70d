//! Getting there. Orders set a [`Goal`]; each tick a unit picks a leg of its route, steers around
//! its neighbours and slides along walls.

mod course;
pub(crate) mod formation;
mod intent;
mod march;
mod steering;
pub(crate) mod stroll;
pub(crate) mod tiles;

use bevy_ecs::prelude::*;
use course::Course;
pub(crate) use course::set_courses;
pub use intent::{Gait, Goal};
pub(crate) use march::march;
use muster_math::{Angle, CELL, Pos};
use muster_nav::{Leg, Mover};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};
pub use tiles::Stride;

use crate::{Crowd, Players, Position, Routes, Rules, Stats, Unit, rules::Realm};

/// A goal this close is first tried with a straight line, which needs no flow field.
const STRAIGHT_REACH: i32 = 24 * CELL;
/// Ticks between two looks at the route.
const REPLAN: u32 = 16;
/// Quarter ticks without headway after which a unit settles for where it is, waits its turn, or
/// squeezes past its friends.
const PATIENCE: u8 = 40;
const SQUEEZE_TICKS: u8 = 24;
/// Ticks for which a unit that finds no gap in a fight stands back, so that the ranks behind it
/// do not crush those in front.
const WAIT_TICKS: u8 = 12;
const CLOSE_ENOUGH: i32 = 3 * CELL;
const TURN_RATE: i8 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Unplanned,
    /// Following the field to this point.
    Via(Pos),
    /// Nothing is in the way of the spot.
    Straight,
    /// The field has ended; walking up to this point until a wall is in the way.
    Closing(Pos),
    /// As close as it gets.
    Arrived,
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Motion {
    pub goal: Option<Goal>,
    pub gait: Gait,
    /// How far it moved in the last tick, pushes included.
    pub step: Pos,
    stage: Stage,
    #[serde(default)]
    course: Course,
    stalled: u8,
    /// Ticks for which it still ignores its friends.
    squeezing: u8,
    /// Ticks until it looks for a gap again.
    waiting: u8,
    /// The side on which it is passing an obstacle, and for how many more ticks it keeps to it.
    veer: i8,
    /// It is between two cells, and finishes that step whatever it is told.
    #[serde(default)]
    pub(crate) striding: bool,
}

impl Motion {
    /// Its gait as others must treat it.
    #[inline]
    pub(crate) fn bearing(&self) -> Gait {
        if self.waiting > 0 { Gait::Fighting } else { self.gait }
    }

    pub fn is_walking(&self) -> bool {
        self.striding || self.goal.is_some() && !self.arrived() && self.step != Pos::ZERO
    }

    #[inline]
    pub(crate) fn arrived(&self) -> bool {
        self.stage == Stage::Arrived
    }

    /// Heads for a goal. A goal that has only shifted a little keeps the route.
    #[inline]
    pub(crate) fn seek(&mut self, goal: Goal, gait: Gait) {
        self.gait = gait;
        let Some(old) = self.goal.replace(goal) else { return };
        if old != goal && !old.spot.within(8 * CELL, goal.spot) {
            self.course = Course::Unasked;
        }
        let on_the_way = matches!(self.stage, Stage::Via(_) | Stage::Straight);
        if old != goal && !(on_the_way && old.spot.within(CELL, goal.spot)) {
            self.stage = Stage::Unplanned;
        }
    }

    #[inline]
    pub(crate) fn stand(&mut self, gait: Gait) {
        *self = Motion { gait, step: self.step, striding: self.striding, ..Motion::default() };
    }

    pub(crate) fn halt(&mut self) {
        self.stand(Gait::Loose);
    }

    /// Begins a tick of travel, and gives the point to head for unless it is to stand still.
    #[inline]
    pub fn set_out(
        &mut self,
        routes: &mut Routes,
        mover: Mover,
        at: Pos,
        turn: (Tick, SimId),
        held: bool,
    ) -> Option<Pos> {
        self.step = Pos::ZERO;
        self.waiting = self.waiting.saturating_sub(1);
        let still = held || matches!(self.bearing(), Gait::Planted | Gait::Fighting | Gait::Inside);
        if still { None } else { self.waypoint(routes, mover, at, turn.0.turn_of(turn.1, REPLAN)) }
    }

    /// Whether it has waited long enough to pass through its friends.
    pub fn is_squeezing(&self) -> bool {
        self.squeezing > 0
    }

    /// How far a unit of some radius is from where it will stand. A pursuer is not about to.
    pub fn stopping_distance(&self, at: Pos, radius: i32) -> Option<i32> {
        match self.gait {
            Gait::Slipping => Some(at.distance(self.goal?.field.nearest_point(at)) - radius),
            Gait::Pressing => None,
            _ => Some(at.distance(self.goal?.spot)),
        }
    }

    /// The point to head for now, if there is one.
    #[inline]
    fn waypoint(&mut self, routes: &mut Routes, mover: Mover, at: Pos, due: bool) -> Option<Pos> {
        let goal = self.goal?;
        let stale = match self.stage {
            Stage::Unplanned => true,
            Stage::Via(point) => due || at.within(CELL / 3, point),
            Stage::Straight => due,
            Stage::Closing(_) | Stage::Arrived => false,
        };
        if stale {
            self.stage = plan(routes, &mut self.course, mover, at, goal);
        }
        match self.stage {
            Stage::Via(point) | Stage::Closing(point) => Some(point),
            Stage::Straight => Some(goal.spot),
            Stage::Unplanned | Stage::Arrived => None,
        }
    }

    /// Takes note of how a step toward a waypoint went.
    #[inline]
    pub fn review(&mut self, at: Pos, waypoint: Pos, wish: Pos, bumped: bool, jammed: bool) {
        let headway = 3 * self.step.dot(wish) > wish.length_squared();
        // Sidling along a rank may yet lead to a gap, so it tires a fighter's patience slowly.
        let sidling =
            self.gait == Gait::Pressing && 2 * self.step.length_squared() > wish.length_squared();
        let strain = if headway {
            -4
        } else if sidling {
            1
        } else {
            4
        };
        self.stalled = self.stalled.saturating_add_signed(strain);
        self.squeezing = self.squeezing.saturating_sub(1);
        let last_leg = !matches!(self.stage, Stage::Via(_));
        let stuck = self.stalled >= PATIENCE;
        let impatient = stuck && matches!(self.gait, Gait::Marching | Gait::Advancing);
        let near = |reach| self.goal.is_some_and(|goal| at.within(reach, goal.spot));
        let walled = bumped && !headway;
        // Only an errand gets this far: a new plan has led into the same corner, again and again.
        let wedged = walled && self.stalled == u8::MAX;
        if last_leg && at.within(CELL / 16, waypoint)
            || wedged
            || walled && (matches!(self.stage, Stage::Closing(_)) || last_leg && near(CELL))
            || impatient && last_leg && near(CLOSE_ENOUGH)
        {
            self.stage = Stage::Arrived;
        } else if stuck && (self.gait == Gait::Pressing || self.gait == Gait::Advancing && jammed) {
            // Uneven waits keep two units from waiting for each other for ever.
            (self.stalled, self.waiting) = (PATIENCE * 3 / 4, WAIT_TICKS + (at.x ^ at.y) as u8 % 8);
        } else if impatient {
            (self.stalled, self.squeezing) = (0, SQUEEZE_TICKS);
        } else if walled {
            self.stage = Stage::Unplanned;
        }
    }
}

fn plan(routes: &mut Routes, course: &mut Course, mover: Mover, at: Pos, goal: Goal) -> Stage {
    let flying = mover.layer == Realm::Air as u8;
    if flying || at.within(STRAIGHT_REACH, goal.spot) && routes.clear_line(mover, at, goal.spot) {
        return Stage::Straight;
    }
    let edge = goal.field.nearest_point(at);
    match course.leg(routes, mover, at, goal.field) {
        Leg::Toward(point) => Stage::Via(point),
        Leg::Arrived if !at.within((i32::from(mover.size) + 1) * CELL, edge) => Stage::Arrived,
        Leg::Arrived if routes.fits(mover, goal.spot) => Stage::Closing(goal.spot),
        Leg::Arrived => Stage::Closing(edge),
    }
}

pub(crate) fn move_units(
    (tick, rules, players, crowd): (Res<Tick>, Res<Rules>, Res<Players>, Res<Crowd>),
    routes: ResMut<Routes>,
    mut units: Query<(&SimId, &Unit, &Stats, &mut Position, &mut Motion)>,
) {
    let (routes, rules, players, crowd) = (routes.into_inner(), &**rules, &*players, &*crowd);
    units.iter_mut().for_each(|(&id, unit, stats, position, motion)| {
        let (position, motion) = (position.into_inner(), motion.into_inner());
        motion.step = Pos::ZERO;
        motion.waiting = motion.waiting.saturating_sub(1);
        if stats.speed == 0
            || matches!(motion.bearing(), Gait::Planted | Gait::Fighting | Gait::Inside)
        {
            return;
        }
        let (def, at) = (&rules[unit.kind], position.at);
        let waypoint = motion.waypoint(routes, def.mover(), at, tick.turn_of(id, REPLAN));
        let wish = waypoint.map_or(Pos::ZERO, |point| (point - at).capped(stats.speed));
        let walker = steering::Walker {
            id,
            at,
            facing: position.facing,
            radius: def.radius(),
            realm: def.realm,
            allies: players.allies(unit.owner),
        };
        let (step, jammed) = walker.steer(crowd, motion, wish, stats.speed);
        if step == Pos::ZERO && waypoint.is_none() {
            return;
        }
        let remaining = waypoint.map_or(Pos::ZERO, |point| point - at);
        let (step, bumped) = steering::slide(routes, def.mover(), at, step, remaining, stats.speed);
        position.at += step;
        motion.step = step;
        if let Some(waypoint) = waypoint {
            if wish != Pos::ZERO {
                position.facing = position.facing.turned_toward(Angle::of(wish + step), TURN_RATE);
            }
            motion.review(position.at, waypoint, wish, bumped, jammed);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_errand_that_a_corner_keeps_stopping_is_as_close_as_it_gets() {
        let (at, corner) = (Pos::ZERO, Pos::new(CELL, 0));
        let mut motion = Motion::default();
        motion.seek(Goal::at(Pos::new(9 * CELL, 0)), Gait::Slipping);
        let ticks = (1..=200).find(|_| {
            motion.stage = Stage::Via(corner);
            motion.review(at, corner, corner.capped(16), true, false);
            motion.arrived()
        });
        assert_eq!(ticks, Some(64));
    }
}
