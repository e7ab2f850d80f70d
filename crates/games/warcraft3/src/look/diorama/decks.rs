//! The tops of bridges and platforms, on which units walk.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use muster_formats::mdx::Model;
use muster_math::{Area, Cell};

use super::survey::between;

/// Between two points at which the height is known.
const SPACING: f32 = 32.0;
/// The most points that are looked at for one map.
const BUDGET: usize = 1 << 21;

#[derive(Default)]
pub struct Decks {
    heights: BTreeMap<Cell, f32>,
    spent: usize,
}

impl Decks {
    /// Takes in the faces of a model that are flat enough to stand on.
    pub fn add(&mut self, model: &Model, placement: Affine3A) {
        for geoset in &model.geosets {
            for triangle in geoset.face_indices().as_chunks::<3>().0 {
                let corner = |at: u16| geoset.vertices().get(usize::from(at)).copied();
                if let [Some(a), Some(b), Some(c)] = triangle.map(corner) {
                    self.add_face([a, b, c].map(|it| placement.transform_point3(it.into())));
                }
            }
        }
    }

    fn add_face(&mut self, [a, b, c]: [Vec3; 3]) {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let [low, high] = [a.min(b).min(c), a.max(b).max(c)].map(|it| it.xy() / SPACING);
        if normal.z < 0.7 || low.min(-high).min_element() < -1e4 {
            return;
        }
        let [min, max] = [low.ceil(), high.floor()].map(|it| Cell::new(it.x as i32, it.y as i32));
        for point in (Area { min, max }).cells().take(BUDGET.saturating_sub(self.spent)) {
            self.spent += 1;
            let at = Vec2::new(point.x as f32, point.y as f32) * SPACING;
            let inside = |from: Vec3, to: Vec3| (to - from).xy().perp_dot(at - from.xy()) >= -0.1;
            if inside(a, b) && inside(b, c) && inside(c, a) {
                let height = a.z - normal.xy().dot(at - a.xy()) / normal.z;
                self.heights.entry(point).and_modify(|it| *it = it.max(height)).or_insert(height);
            }
        }
    }

    /// Of a deck, or else of what lies beneath.
    pub fn over(&self, at: Vec2, beneath: f32) -> f32 {
        if self.heights.is_empty() {
            return beneath;
        }
        between(at / SPACING, |point| {
            self.heights.get(&point).map_or(beneath, |it| it.max(beneath))
        })
    }
}
