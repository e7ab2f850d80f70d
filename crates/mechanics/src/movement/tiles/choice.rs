//! Which step a unit takes next.

use muster_math::{CELL, Cell, Pos};
use muster_nav::Leg;
use muster_sim::Tick;

use super::{
    Walker,
    floor::{COMPASS, Floor},
};
use crate::{
    Gait, Goal, Owner, Owners, Routes,
    movement::{STRAIGHT_REACH, Stage},
    rules::Realm,
};

/// Ticks of waiting before a unit passes through a friend who will not move on, or one who may.
const SHORT_WAIT: u8 = 6;
const LONG_WAIT: u8 = 48;
/// Ticks after which a march that enemies bar is given up.
const LAST_WAIT: u8 = 240;
/// Ticks between two searches by a unit that is held up.
const SEARCH_PAUSE: u32 = 16;
/// The longest line that knows it is waiting behind a fight.
const LONGEST_LINE: u8 = 32;
/// A unit whose own place is taken settles for one this close.
const CLOSE_ENOUGH: i32 = 3 * CELL;

/// What others need to know of a walker who is in their way.
#[derive(Clone, Copy)]
pub(super) struct Bearing {
    owner: Owner,
    gait: Gait,
    stepping: bool,
    /// It has nowhere to go.
    settled: bool,
    wish: (i8, i8),
    held_up: u8,
}

impl Bearing {
    pub fn of(walker: &Walker) -> Bearing {
        Bearing {
            owner: walker.owner,
            gait: walker.motion.gait,
            stepping: walker.stride.to.is_some(),
            settled: walker.motion.goal.is_none() || walker.motion.arrived() || walker.speed == 0,
            wish: walker.stride.wish,
            held_up: walker.stride.held_up,
        }
    }
}

pub(super) struct Turn<'a, 'w> {
    pub tick: Tick,
    pub routes: &'a mut Routes,
    pub floor: &'a Floor,
    pub bearings: &'a [Bearing],
    pub foes: Owners,
    pub walker: &'a mut Walker<'w>,
}

impl Turn<'_, '_> {
    pub fn choose(&mut self) -> Option<Cell> {
        let here = self.walker.place();
        let Some(goal) = self.walker.motion.goal.filter(|_| !self.walker.motion.arrived()) else {
            self.walker.stride.detour.clear();
            (self.walker.stride.waited, self.walker.stride.held_up) = (0, 0);
            return self.make_room(here);
        };
        if let Some(next) = self.resume_detour(here, goal) {
            return Some(next);
        }
        // Nothing has changed for most of those who wait, so they look only now and then.
        let waited = self.walker.stride.waited;
        if waited > SHORT_WAIT && !self.tick.turn_of(self.walker.id, 4) {
            self.walker.stride.waited = waited.saturating_add(1);
            return None;
        }
        let Some((aim, heading)) =
            self.waypoint(goal).and_then(|aim| Some((aim, self.heading(here, aim)?)))
        else {
            return self.arrive();
        };
        let (dx, dy) = COMPASS[heading];
        let next = here.offset(dx, dy);
        let Some(other) = self.holder(next) else { return Some(next) };
        self.walker.stride.wish = (dx as i8, dy as i8);
        self.walker.stride.waited = waited.saturating_add(1);
        if let Some(aside) = self.sidestep(here, heading, aim) {
            return Some(aside);
        }
        let gait = self.walker.motion.gait;
        let at_work = other.gait == Gait::Slipping || other.gait.at_work();
        if gait == Gait::Slipping && (at_work || !self.foes.contains(other.owner)) {
            return Some(next);
        }
        let searching = waited == 0 || self.tick.turn_of(self.walker.id, SEARCH_PAUSE);
        if !other.stepping && searching && self.find_detour(here, aim, goal) {
            return self.walker.stride.detour.pop();
        }
        self.insist(goal, other).then_some(next)
    }

    fn holder(&self, place: Cell) -> Option<Bearing> {
        self.floor.holder(self.walker.footing, place).map(|index| self.bearings[index])
    }

    fn is_free(&self, place: Cell) -> bool {
        self.floor.holder(self.walker.footing, place).is_none()
    }

    /// Whether a way round may lead over a place. A worker on an errand minds only enemies.
    fn is_passable(&self, place: Cell) -> bool {
        let slipping = self.walker.motion.gait == Gait::Slipping;
        let mut holders = self.floor.holders(self.walker.footing, place);
        holders.all(|index| slipping && !self.foes.contains(self.bearings[index].owner))
    }

    fn in_sight(&self, place: Cell, aim: Pos) -> bool {
        let footing = self.walker.footing;
        footing.mover.layer == Realm::Air as u8
            || self.routes.clear_line(footing.mover, footing.centre(place), aim)
    }

    fn gap(&self, place: Cell, aim: Pos) -> i64 {
        (aim - self.walker.footing.centre(place)).length_squared()
    }

    fn arrive(&mut self) -> Option<Cell> {
        self.walker.motion.stage = Stage::Arrived;
        None
    }

    /// The place to make straight for, unless this is as close as it gets.
    fn waypoint(&mut self, goal: Goal) -> Option<Pos> {
        let (footing, at) = (self.walker.footing, self.walker.position.at);
        let (mover, spot) = (footing.mover, footing.centre(footing.place(goal.spot)));
        let aim = if mover.layer == Realm::Air as u8 {
            self.routes.nearest_fit(mover, spot)
        } else if at.within(STRAIGHT_REACH, spot) && self.routes.clear_line(mover, at, spot) {
            Some(spot)
        } else {
            match self.routes.next(mover, at, goal.field) {
                Leg::Toward(point) => Some(point),
                Leg::Arrived => self.routes.clear_line(mover, at, spot).then_some(spot),
            }
        };
        aim.filter(|&aim| aim != at)
    }

    /// The step toward a point in a straight line: slantwise if the point stays in sight from
    /// there, or else along the longer axis.
    fn heading(&self, here: Cell, aim: Pos) -> Option<usize> {
        let way = aim - self.walker.position.at;
        let (dx, dy) = (way.x.signum(), way.y.signum());
        let step = |by| self.walker.footing.step(self.routes, here, by);
        let slant = step((dx, dy)).filter(|&next| dx * dy == 0 || self.in_sight(next, aim));
        let axes = if way.x.abs() >= way.y.abs() { [(dx, 0), (0, dy)] } else { [(0, dy), (dx, 0)] };
        let by =
            slant.map(|_| (dx, dy)).or_else(|| axes.into_iter().find(|&by| step(by).is_some()))?;
        COMPASS.iter().position(|&known| known == by)
    }

    /// A free step to the right or left of a heading that still leads nearer.
    fn sidestep(&self, here: Cell, heading: usize, aim: Pos) -> Option<Cell> {
        let step =
            |turn| self.walker.footing.step(self.routes, here, COMPASS[(heading + turn) % 8]);
        let nearer = |&next: &Cell| self.gap(next, aim) < self.gap(here, aim);
        let steps = [1, 7].into_iter().filter_map(step).filter(nearer);
        let usable = steps.filter(|&next| self.is_free(next) && self.in_sight(next, aim));
        usable.min_by_key(|&next| self.gap(next, aim))
    }

    fn find_detour(&mut self, here: Cell, aim: Pos, goal: Goal) -> bool {
        let (footing, free) = (self.walker.footing, |place| self.is_passable(place));
        // Beside a place that is taken is as near as anybody gets.
        let size = i64::from(footing.mover.size) * i64::from(CELL);
        let least = if free(footing.place(aim)) { 0 } else { 2 * size * size };
        // For a fighter, any side of its target will do.
        let fighter = self.walker.motion.gait == Gait::Pressing;
        let done = |place| match fighter {
            true => footing.area(place).overlaps(goal.field.grown(1)),
            false => self.gap(place, aim) <= least && self.in_sight(place, aim),
        };
        if done(here) {
            return false;
        }
        let search = footing.explore(self.routes, here, free, done);
        let mut nearer: Vec<_> = search.found.iter().map(|&it| (self.gap(it, aim), it)).collect();
        nearer.retain(|&(gap, _)| gap < self.gap(here, aim));
        nearer.sort_by_key(|&(gap, _)| gap);
        let mut nearer = nearer.into_iter().map(|(_, place)| place);
        let best = search.found.last().copied().filter(|&place| done(place));
        let best = best.or_else(|| nearer.find(|&place| self.in_sight(place, aim)));
        self.walker.stride.detour = best.map_or(Vec::new(), |place| search.way_to(place));
        self.walker.stride.detour_for = goal.spot.cell();
        best.is_some()
    }

    fn resume_detour(&mut self, here: Cell, goal: Goal) -> Option<Cell> {
        let next = self.walker.stride.detour.pop()?;
        let by = (next.x - here.x, next.y - here.y);
        let valid = self.walker.stride.detour_for.distance_squared(goal.spot.cell()) <= 2
            && COMPASS.contains(&by)
            && self.walker.footing.step(self.routes, here, by).is_some()
            && self.is_passable(next);
        if !valid {
            self.walker.stride.detour.clear();
        }
        valid.then_some(next)
    }

    /// With no way round another: waits or gives up, or says that it is time to pass through.
    fn insist(&mut self, goal: Goal, other: Bearing) -> bool {
        let (gait, waited) = (self.walker.motion.gait, self.walker.stride.waited);
        let (wish, hostile) = (self.walker.stride.wish, self.foes.contains(other.owner));
        let taken = self.holder(self.walker.footing.place(goal.spot));
        let beaten_to_it = matches!(gait, Gait::Marching | Gait::Advancing)
            && self.walker.position.at.within(CLOSE_ENOUGH, goal.spot)
            && taken
                .is_some_and(|it| it.settled && it.gait != Gait::Fighting || waited > LONG_WAIT);
        if beaten_to_it || gait == Gait::Marching && waited >= LAST_WAIT {
            self.arrive();
            return false;
        }
        let oncoming = wish.0 * other.wish.0 + wish.1 * other.wish.1 < 0;
        let (held_up, patience) = match other.gait {
            _ if hostile => (LONGEST_LINE, 0),
            Gait::Fighting if gait != Gait::Marching => (LONGEST_LINE, 0),
            _ if other.stepping => (0, LONG_WAIT),
            _ if other.settled || oncoming && other.held_up == 0 => (0, SHORT_WAIT),
            _ if oncoming && gait == Gait::Marching => (0, SHORT_WAIT),
            _ => (other.held_up.saturating_sub(1), LONG_WAIT),
        };
        // Time spent in a line is no reason to jump it when it moves.
        if std::mem::replace(&mut self.walker.stride.held_up, held_up) > 0 && held_up == 0 {
            self.walker.stride.waited = 1;
        }
        held_up == 0 && self.walker.stride.waited >= patience
    }

    /// Steps off whoever it stands on. Only the idle go further than one step for that.
    fn make_room(&mut self, here: Cell) -> Option<Cell> {
        let (gait, id) = (self.walker.motion.gait, self.walker.id);
        if gait.at_work() || self.is_free(here) {
            self.walker.stride.guest &= gait.at_work();
            return None;
        }
        if !self.tick.turn_of(id, 4) {
            return None;
        }
        let footing = self.walker.footing;
        let passable = |place| match self.holder(place) {
            Some(other) => gait == Gait::Loose && !self.foes.contains(other.owner),
            None => true,
        };
        // Each prefers another side, so that a heap spreads evenly.
        let first = id.slot() * 3;
        let mut around =
            (0..8).filter_map(|turn| footing.step(self.routes, here, COMPASS[(first + turn) % 8]));
        around.find(|&place| self.is_free(place)).or_else(|| {
            let search = footing.explore(self.routes, here, passable, |place| self.is_free(place));
            search.way_to(*search.found.last().filter(|&&place| self.is_free(place))?).pop()
        })
    }
}
