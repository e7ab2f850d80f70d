//! What lies under a point or inside a box, going by how things are drawn.

use glam::{Vec2, Vec3};
use muster_mechanics::{Rules, Who, rules::Realm};
use muster_view::diorama::{Eye, Stature};
use muster_view::look::Look;

use crate::{
    Seat,
    camera::{Camera, SIDE, pixels, position},
    lookout::Lookout,
    perspective::Perspective,
};

/// How far from its place a model may seem to be, in map pixels. A flyer is furthest.
const SOLID_REACH: f32 = 12.0 * SIDE;
/// From the middle of a model's box, where 1 is the middle of a side.
const ROUNDNESS: f32 = 1.15;

/// For each kind, the corners of its picture, in map pixels from its place on the ground.
pub(crate) struct Outlines {
    by_kind: Vec<[Vec2; 2]>,
    /// The furthest that any corner lies from its place.
    reach: f32,
}

impl Outlines {
    pub fn new(rules: &Rules, style: &Look) -> Outlines {
        let outlines = rules.units.iter().enumerate().map(|(kind, def)| {
            if let Some(stance) = style.stances.get(kind) {
                let [left, up, right, down] = stance.reach.map(f32::from);
                return [-Vec2::new(left, up), Vec2::new(right, down)];
            }
            let half = f32::from(def.size) * SIDE / 2.0;
            let height = style.art.sheets.get(&def.id).map_or(half, |sheet| sheet.height.into());
            let lift = Vec2::Y * if def.realm == Realm::Air { style.flying_height() } else { 0.0 };
            let (side, below) = if def.is_building() || style.art.centred {
                (half, half)
            } else {
                (half * 0.85, half * 0.6)
            };
            [Vec2::new(-side, -height.max(half)) - lift, Vec2::new(side, below) - lift]
        });
        let by_kind: Vec<_> = outlines.collect();
        let reach = by_kind.iter().flatten().map(|it| it.abs().max_element()).fold(0.0, f32::max);
        Outlines { by_kind, reach }
    }
}

/// Finds things by their pictures in the window.
pub(crate) struct Picker<'a> {
    outlines: &'a Outlines,
    camera: &'a Camera,
    solid: Option<(&'a Perspective, Eye)>,
}

impl Seat {
    pub(crate) fn picker(&self) -> Picker<'_> {
        Picker { outlines: &self.outlines, camera: &self.camera, solid: self.camera.solid() }
    }
}

impl Picker<'_> {
    /// In window pixels.
    pub fn middle(&self, who: Who) -> Vec2 {
        let [low, high] = self.corners(who);
        let middle = low.midpoint(high);
        if self.solid.is_some() { middle } else { self.camera.to_window(middle) }
    }

    /// All that a box touches, given the points of the map under two of its corners.
    pub fn touching(&self, look: &Lookout, [a, b]: [Vec2; 2]) -> Vec<Who> {
        let [from, to] = [a, b].map(|point| self.flatten(point));
        let (low, high) = (from.min(to), from.max(to));
        let (others, reach) = match self.solid {
            Some(_) => {
                let others = [from.with_x(to.x), to.with_x(from.x)];
                (others.map(|pixel| self.camera.to_map(pixel)), SOLID_REACH)
            }
            None => ([a, b], self.outlines.reach),
        };
        let (least, most) = (
            others.into_iter().fold(a.min(b), Vec2::min),
            others.into_iter().fold(a.max(b), Vec2::max),
        );
        let near = look.between(position(least - reach), position(most + reach));
        let near = near.filter(|who| {
            let at = pixels(who.at);
            at.cmpge(least - reach - SIDE).all() && at.cmple(most + reach + SIDE).all()
        });
        let touched = |who: &Who| {
            let [from, to] = self.corners(*who);
            // A model does not fill the corners of its box.
            let middle = from.midpoint(to);
            let off_centre = ((middle.clamp(low, high) - middle) / (to - middle)).length();
            from != to
                && from.cmple(high).all()
                && to.cmpge(low).all()
                && (self.solid.is_none() || off_centre < ROUNDNESS)
        };
        near.filter(touched).filter(|who| !look.is_indoors(who.id)).collect()
    }

    /// Of all under a point, that of the lowest rank; among equals, the one most squarely hit.
    pub fn under<R: Ord>(
        &self,
        look: &Lookout,
        point: Vec2,
        rank: impl Fn(Who) -> R,
    ) -> Option<Who> {
        let (hit, point) = (self.touching(look, [point; 2]).into_iter(), self.flatten(point));
        let miss = |[low, high]: [Vec2; 2]| low.midpoint(high).distance_squared(point) as u32;
        hit.min_by_key(|&who| (rank(who), miss(self.corners(who))))
    }

    /// What a click selects: a unit rather than the building behind it.
    pub fn foremost(&self, look: &Lookout, point: Vec2) -> Option<Who> {
        self.under(look, point, |who| look.def(who).is_building())
    }

    /// Pictures are compared in map pixels, or over a diorama in window pixels.
    fn flatten(&self, point: Vec2) -> Vec2 {
        if self.solid.is_some() { self.camera.to_window(point) } else { point }
    }

    fn corners(&self, who: Who) -> [Vec2; 2] {
        let Some((perspective, eye)) = &self.solid else {
            return self.outlines.by_kind[usize::from(who.kind.0)]
                .map(|corner| corner + pixels(who.at));
        };
        let Stature { radius, height, altitude, level } = perspective.diorama.stature(who.kind.0);
        let feet = perspective.diorama.lift(pixels(who.at), level) + Vec3::Z * altitude;
        let ((feet, scale), (head, _)) = (eye.project(feet), eye.project(feet + Vec3::Z * height));
        let half = Vec2::new(0.85, 0.7) * radius * scale;
        [(feet - half).min(head - half / 2.0), (feet + half).max(head + half / 2.0)]
    }
}
