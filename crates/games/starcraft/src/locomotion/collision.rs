//! Boxes on the ground never push each other. One that is in the way is walked round.

use muster_math::{Angle, CELL, Pos};
use muster_mechanics::{Body, Crowd, Gait, Owners, Routes, rules::UnitDef};
use muster_sim::SimId;
use smallvec::SmallVec;

use crate::{
    bounds::Bounds,
    sprite::{PIXEL, toward},
};

/// Further than any two boxes that move can be apart and still meet in a step.
const NEARBY: i32 = 2 * CELL;
/// The turns that are tried in order to get past something, in 256ths.
const SWERVES: [i8; 4] = [24, 48, 64, 88];

/// By slot, where each unit that can be bumped into is now.
#[derive(Default)]
pub(super) struct Boxes(pub Vec<Option<Bounds>>);

pub(super) struct Walker<'a> {
    pub id: SimId,
    pub at: Pos,
    pub def: &'a UnitDef,
    pub routes: &'a Routes,
    /// Those whom it passes through.
    pub yielding: Owners,
}

pub(super) struct Passage {
    pub step: Pos,
    pub walled: bool,
    /// Friends who are fighting are in its way.
    pub jammed: bool,
}

impl Walker<'_> {
    fn neighbours<'c>(
        &self,
        crowd: &'c Crowd,
        boxes: &Boxes,
    ) -> SmallVec<[(&'c Body, Bounds); 16]> {
        if boxes.0[self.id.slot()].is_none() {
            return SmallVec::new();
        }
        let around = Pos::new(NEARBY, NEARBY);
        let near = crowd.rows(self.at - around, self.at + around).flatten();
        let alike = near.filter(|body| body.id != self.id && body.realm == self.def.realm);
        alike.filter_map(|body| Some((body, (*boxes.0.get(body.id.slot())?)?))).collect()
    }

    fn fits(&self, step: Pos) -> bool {
        self.routes.fits(self.def.mover(), self.at + step)
    }

    /// The step nearest to a wished-for one that nothing prevents.
    pub fn pass(&self, crowd: &Crowd, boxes: &Boxes, wish: Pos, veer: &mut i8) -> Passage {
        let own = boxes.0[self.id.slot()];
        let mut others = self.neighbours(crowd, boxes);
        // Those who overlap already may part in any direction.
        others.retain(|(body, it)| {
            !self.yielding.contains(body.owner) && own.is_some_and(|own| !own.overlaps(*it))
        });
        let blocker = |step: Pos| {
            others.iter().find(|(_, it)| own.is_some_and(|own| own.moved(step).overlaps(*it)))
        };
        let free = |step: &Pos| *step != Pos::ZERO && self.fits(*step) && blocker(*step).is_none();
        let Some(&(body, _)) = blocker(wish) else {
            // What has come to stand in a wall walks out of it.
            if self.fits(wish) || !self.fits(Pos::ZERO) {
                *veer -= veer.signum();
                return Passage { step: wish, walled: false, jammed: false };
            }
            let (across, down) = (Pos::new(wish.x, 0), Pos::new(0, wish.y));
            let slides = if wish.x.abs() >= wish.y.abs() { [across, down] } else { [down, across] };
            return Passage {
                step: slides.into_iter().find(free).unwrap_or_default(),
                walled: true,
                jammed: false,
            };
        };
        let side = match veer.signum() {
            0 if wish.turned_right().dot(body.at - self.at) > 0 => -1,
            0 => 1,
            kept => kept,
        };
        let (ahead, length) = (Angle::of(wish), wish.length());
        let swerve = |side: i8| {
            let steps =
                SWERVES.map(|turn| toward(Angle(ahead.0.wrapping_add_signed(side * turn)), length));
            steps.into_iter().find(free).map(|step| (step, side))
        };
        let (step, side) = swerve(side).or_else(|| swerve(-side)).unwrap_or((Pos::ZERO, side));
        *veer = 8 * side;
        Passage { step, walled: false, jammed: body.gait == Gait::Fighting }
    }

    /// Whether a place close by is taken by somebody who means to stay there.
    pub fn is_forestalled(&self, crowd: &Crowd, boxes: &Boxes, place: Pos) -> bool {
        let own = boxes.0[self.id.slot()].filter(|_| self.at.within(3 * CELL, place));
        own.is_some_and(|own| {
            let there = Walker { at: place, ..*self }.neighbours(crowd, boxes);
            there.iter().any(|(body, it)| {
                matches!(body.gait, Gait::Loose | Gait::Planted)
                    && own.moved(place - self.at).overlaps(*it)
            })
        })
    }

    /// A pixel's drift out of whoever an idle unit overlaps.
    pub fn spread(&self, crowd: &Crowd, boxes: &Boxes) -> Pos {
        let Some(own) = boxes.0[self.id.slot()] else { return Pos::ZERO };
        let mut away = Pos::ZERO;
        for (body, _) in self.neighbours(crowd, boxes).iter().filter(|(_, it)| own.overlaps(*it)) {
            let any = toward(
                Angle(((self.id.0 ^ body.id.0).wrapping_mul(0x9E37_79B9) >> 24) as u8),
                PIXEL,
            );
            let apart = if self.id < body.id { any } else { -any };
            away += if body.at == self.at { apart } else { (self.at - body.at).with_length(CELL) };
        }
        let step = away.with_length(PIXEL);
        let steps = [step, Pos::new(step.x, 0), Pos::new(0, step.y)];
        steps.into_iter().find(|&step| self.fits(step)).unwrap_or_default()
    }
}
