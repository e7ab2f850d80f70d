//! The camera over a diorama. It follows the swell of the ground, and looks north unless directed.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use muster_view::diorama::{Diorama, Eye, Level, Optics};
use muster_view::direction::Framing;

/// The share of the way to the chosen zoom that is left after a second.
const GLIDE: f32 = 0.000_02;

#[derive(Clone)]
pub(crate) struct Perspective {
    pub diorama: Arc<dyn Diorama>,
    chosen: usize,
    /// It overrides the chosen step.
    framing: Framing,
    /// The parts of a framing in their order, on their way to [`Self::goal`].
    stance: [f32; 5],
    /// The seconds in which they must get there.
    left: f32,
    /// How far it is shaken from its place.
    pub tremor: Vec2,
}

impl Perspective {
    pub fn new(diorama: Arc<dyn Diorama>) -> Perspective {
        let (framing, stance, left, tremor) = Default::default();
        let new = Perspective {
            chosen: diorama.optics().usual_step,
            diorama,
            framing,
            stance,
            left,
            tremor,
        };
        Perspective { stance: new.goal(), ..new }
    }

    fn goal(&self) -> [f32; 5] {
        let Framing { distance, dip, field, bearing, lift } = self.framing;
        let (optics, step) = (self.optics(), self.optics().steps[self.chosen]);
        let turn = (bearing.unwrap_or(0.0) - self.stance[3] + PI).rem_euclid(TAU) - PI;
        let (field, lift) = (field.unwrap_or(optics.field), lift.unwrap_or(0.0));
        [distance.unwrap_or(step.0), dip.unwrap_or(step.1), field, self.stance[3] + turn, lift]
    }

    pub fn frame(&mut self, framing: Framing, seconds: f32) {
        (self.framing, self.left) = (framing, seconds);
        if seconds <= 0.0 {
            self.stance = self.goal();
        }
    }

    /// A way across the window, as it runs on the map.
    pub fn on_map(&self, way: Vec2) -> Vec2 {
        Vec2::from_angle(-self.stance[3]).rotate(way)
    }

    fn optics(&self) -> &Optics {
        self.diorama.optics()
    }

    /// The usual distance over that of a step.
    fn zoom_at(&self, step: usize) -> f32 {
        let Optics { steps, usual_step, .. } = self.optics();
        steps[*usual_step].0 / steps[step.min(steps.len() - 1)].0
    }

    pub fn zoom(&self) -> f32 {
        self.zoom_at(self.chosen)
    }

    pub fn next_zoom(&self, inward: bool) -> f32 {
        self.zoom_at(if inward { self.chosen + 1 } else { self.chosen.saturating_sub(1) })
    }

    /// Takes the step that comes closest, and drops what a script has set.
    pub fn set_zoom(&mut self, zoom: f32) {
        (self.framing, self.left) = Default::default();
        let misfit = |step: &usize| (self.zoom_at(*step) - zoom).abs();
        let steps = 0..self.optics().steps.len();
        self.chosen = steps.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(self.chosen);
    }

    pub fn glide(&mut self, seconds: f32) {
        let share = match self.left > 0.0 {
            true => (seconds / self.left).min(1.0),
            false => 1.0 - GLIDE.powf(seconds),
        };
        let goal = self.goal();
        self.stance.iter_mut().zip(goal).for_each(|(now, goal)| *now += (goal - *now) * share);
        self.left = (self.left - seconds).max(0.0);
    }

    /// It shows a point of the map in the middle of the part of the window that is `free`.
    pub fn eye(&self, centre: Vec2, [low, high]: [Vec2; 2], window: Vec2) -> Eye {
        let (optics, [distance, dip, field, bearing, lift]) = (self.optics(), self.stance);
        let target = optics.to_space(centre) + self.tremor;
        let target = target.extend(self.diorama.height(target, Level::Swell) + lift);
        let behind = Vec2::from_angle(bearing).rotate(Vec2::NEG_Y) * dip.cos();
        let at = target + behind.extend(dip.sin()) * distance;
        let eye = Eye::aimed(at, target, field, (high - low).max(Vec2::ONE));
        let range = [distance / 8.0, optics.reach.max(2.0 * distance)];
        Eye { middle: low.midpoint(high), window, range, ..eye }
    }

    /// The point of the map over which a pixel's ray is `height` above the surface.
    pub fn to_map(&self, eye: &Eye, pixel: Vec2, height: f32) -> Vec2 {
        let hit = eye.trace(pixel, |at| self.diorama.height(at, Level::Top) + height);
        self.optics().to_map(hit.xy())
    }
}
