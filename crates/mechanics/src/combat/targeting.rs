//! Whom a unit attacks when nobody has said.

use muster_math::{CELL, Pos};

use crate::{
    Body, Crowd, Order, Owners, Routes, Stats, Vision,
    rules::{UnitDef, WeaponDef},
};

/// A unit goes for enemies this close, but never for those more than `EAGERNESS` beyond its range.
const NOTICE: i32 = 8 * CELL;
const EAGERNESS: i32 = 5 * CELL;
/// How far from its post a guard pursues.
const LEASH: i32 = 12 * CELL;
/// Added to squared distances: whatever can hit back comes first, then workers, then buildings.
const HARMLESS: i64 = 1 << 40;

pub(super) struct Hunter<'a> {
    pub at: Pos,
    pub def: &'a UnitDef,
    pub weapon: &'a WeaponDef,
    pub stats: &'a Stats,
    pub order: Order,
    pub foes: Owners,
    pub vision: Vision<'a>,
}

impl Hunter<'_> {
    /// From its centre to the edge of what it can hit.
    #[inline]
    pub fn reach(&self, body: &Body) -> i32 {
        self.def.radius() + self.stats.range_against(body.realm)
    }

    #[inline]
    pub fn too_close(&self, body: &Body) -> bool {
        let least = i32::from(self.weapon.least_range);
        least > 0 && body.within(self.def.radius() + least, self.at)
    }

    pub fn stays_put(&self) -> bool {
        self.stats.speed == 0 || self.order == Order::Hold
    }

    fn on_watch(&self) -> bool {
        match self.order {
            Order::AttackMove(_) | Order::Patrol(_) | Order::Guard(_) | Order::Hold => true,
            // Idle workers would be lured to their deaths, and idle spies would give themselves away.
            Order::Stop => {
                let spy = self.def.cloaked && !self.def.stays_cloaked || self.stats.flags.unseen;
                (!self.def.is_worker() || self.def.militant) && !spy
            }
            _ => false,
        }
    }

    /// Keeps a dangerous target that is in range, or else picks the most pressing one.
    pub fn choose<'c>(
        &self,
        crowd: &'c Crowd,
        routes: &Routes,
        held: Option<&'c Body>,
    ) -> Option<&'c Body> {
        if !self.on_watch() {
            return None;
        }
        let held =
            held.filter(|it| self.foes.contains(it.owner) && !it.ignored && !self.too_close(it));
        let engaged = held.filter(|it| it.within(self.reach(it), self.at) && self.vision.sees(it));
        if engaged.is_some_and(|target| target.armed) {
            return engaged;
        }
        // Only somebody nearer could be more pressing than a fighter that it is after already.
        let quarry = held.filter(|it| it.armed && !it.building);
        let nearer =
            quarry.and_then(|it| self.most_pressing(crowd, it.at.distance(self.at) + 1, |_| true));
        // The nearest enemy is nearly always in the open, so only it is asked at first.
        let nearest = nearer
            .filter(|it| it.armed)
            .or_else(|| self.most_pressing(crowd, i32::MAX, |_| true))?;
        let best = if self.can_close_on(routes, nearest) {
            nearest
        } else {
            self.most_pressing(crowd, i32::MAX, |body| self.can_close_on(routes, body))?
        };
        engaged.filter(|&engaged| rank(engaged) <= rank(best)).or(Some(best))
    }

    /// Looks no further than `limit`.
    #[inline]
    fn most_pressing<'c>(
        &self,
        crowd: &'c Crowd,
        limit: i32,
        accept: impl Fn(&Body) -> bool,
    ) -> Option<&'c Body> {
        let range = self.stats.range.max(self.stats.air_range);
        let reach = self.def.radius() + range;
        let beyond = match i32::from(self.weapon.notice) {
            _ if self.stays_put() => 0,
            0 => (NOTICE - reach).clamp(CELL, EAGERNESS),
            notice => (notice - range).max(CELL),
        };
        let radius = reach + beyond;
        let leashed =
            |body: &Body| matches!(self.order, Order::Guard(post) if !post.within(LEASH, body.at));
        let (mut best, mut least) = (None, i64::MAX);
        crowd.visit_owned(self.foes, self.at, limit.min(radius + crowd.largest), |body| {
            let cost = (body.at - self.at).length_squared() + rank(body);
            if (cost < least) & self.foes.contains(body.owner)
                && body.within(self.reach(body) + beyond, self.at)
                && self.weapon.reaches(body.realm, body.building)
                && !body.ignored
                && !self.too_close(body)
                && !leashed(body)
                && self.vision.sees(body)
                && accept(body)
            {
                (best, least) = (Some(body.id), cost);
            }
        });
        crowd.body(best?)
    }

    /// Whether it can walk straight to where it could strike. A target behind a forest or across
    /// a lake would lead it astray.
    fn can_close_on(&self, routes: &Routes, body: &Body) -> bool {
        if body.within(self.reach(body), self.at) {
            return true;
        }
        let (offset, radius) = body.offset_from(self.at);
        let walk = offset.with_length((offset.length() - radius - self.reach(body)).max(0));
        self.stats.speed > 0 && routes.clear_line(self.def.mover(), self.at, self.at + walk)
    }
}

#[inline]
fn rank(body: &Body) -> i64 {
    HARMLESS * i64::from(!body.armed) * (1 + i64::from(body.building))
}
