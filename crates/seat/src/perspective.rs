//! The camera over a diorama. It looks north, and follows the swell of the ground.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use muster_view::diorama::{Diorama, Eye, Level, Optics};

/// The share of the way to the chosen zoom that is left after a second.
const GLIDE: f32 = 0.000_02;

pub(crate) struct Perspective {
    pub diorama: Arc<dyn Diorama>,
    chosen: usize,
    /// The distance and the angle, on their way to those of the chosen step.
    stance: Vec2,
}

impl Perspective {
    pub fn new(diorama: Arc<dyn Diorama>) -> Perspective {
        let Optics { steps, usual_step, .. } = diorama.optics();
        Perspective { chosen: *usual_step, stance: steps[*usual_step].into(), diorama }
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

    /// Takes the step that comes closest.
    pub fn set_zoom(&mut self, zoom: f32) {
        let misfit = |step: &usize| (self.zoom_at(*step) - zoom).abs();
        let steps = 0..self.optics().steps.len();
        self.chosen = steps.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(self.chosen);
    }

    pub fn glide(&mut self, seconds: f32) {
        let goal = Vec2::from(self.optics().steps[self.chosen]);
        self.stance = goal.lerp(self.stance, GLIDE.powf(seconds));
    }

    /// It shows a point of the map in the middle of the part of the window that is `free`.
    pub fn eye(&self, centre: Vec2, [low, high]: [Vec2; 2], window: Vec2) -> Eye {
        let (optics, [distance, dip]) = (self.optics(), self.stance.into());
        let target = optics.to_space(centre);
        let target = target.extend(self.diorama.height(target, Level::Swell));
        let at = target + Vec3::new(0.0, -dip.cos(), dip.sin()) * distance;
        let eye = Eye::aimed(at, target, optics.field, (high - low).max(Vec2::ONE));
        Eye { middle: low.midpoint(high), window, range: [distance / 8.0, optics.reach], ..eye }
    }

    /// The point of the map over which a pixel's ray is `height` above the surface.
    pub fn to_map(&self, eye: &Eye, pixel: Vec2, height: f32) -> Vec2 {
        let hit = eye.trace(pixel, |at| self.diorama.height(at, Level::Top) + height);
        self.optics().to_map(hit.xy())
    }

    pub fn lift(&self, point: Vec2, level: Level) -> Vec3 {
        let at = self.optics().to_space(point);
        at.extend(self.diorama.height(at, level))
    }
}
