//! What lies on the ground and follows its slopes: shadows, rings, routes and sites.

use std::{f32::consts::TAU, sync::Arc};

use glam::{UVec2, Vec2, Vec3Swizzles};
use muster_puppet::Style;
use muster_view::diorama::{Decal, Diorama, Level, Mesh, Texture, Vertex};
use muster_view::scene::{Mark, Rgba, Shape};

use super::store::Store;
use super::tableau::{Draw, GLAZE, Rank, Tableau};
use super::troupe::Part;

/// Above the surface, in cells, so that the ground does not poke through between two vertices.
const LIFT: f32 = 0.06;
const MAX_STRIDES: u32 = 48;
/// Across a stroke, a line through the middle of a blot gives soft edges.
const ACROSS: [Vec2; 2] = [Vec2::new(0.5, 0.0), Vec2::new(0.5, 1.0)];

/// Each texture is one draw, however many things lie in it.
#[derive(Default)]
pub struct Drapes {
    decals: Vec<(usize, Arc<Texture>, Mesh)>,
    marks: Mesh,
}

fn on(diorama: &dyn Diorama, level: Level, at: Vec2, uv: Vec2, colour: Rgba) -> Vertex {
    Vertex::new(at.extend(diorama.height(at, level) + LIFT * diorama.optics().cell), uv, colour)
}

fn strides(diorama: &dyn Diorama, length: f32) -> u32 {
    ((length.abs() / diorama.optics().cell).ceil() as u32).clamp(1, MAX_STRIDES)
}

pub fn lay(
    decal: &Decal,
    part: &Part,
    diorama: &dyn Diorama,
    store: &mut Store,
) -> (Arc<Texture>, Mesh) {
    let picture = decal.picture.as_ref().and_then(|path| store.texture(path, [false; 2]));
    let [low, high] = decal.corners.map(|corner| corner + part.at.xy());
    let (mut mesh, counts) =
        (Mesh::default(), (high - low).to_array().map(|it| strides(diorama, it)));
    mesh.add_sheet(counts, |column, row| {
        let share = UVec2::new(column, row).as_vec2() / UVec2::from(counts).as_vec2();
        on(
            diorama,
            part.level,
            low + (high - low) * share,
            share.with_y(1.0 - share.y),
            decal.colour,
        )
    });
    (picture.unwrap_or_else(|| store.blot.clone()), mesh)
}

impl Drapes {
    pub fn add_decals(&mut self, laid: &[(Arc<Texture>, Mesh)]) {
        for (layer, (texture, mesh)) in laid.iter().enumerate() {
            match self.decals.iter_mut().find(|it| it.0 == layer && Arc::ptr_eq(&it.1, texture)) {
                Some((_, _, all)) => all.append(mesh),
                None => self.decals.push((layer, texture.clone(), mesh.clone())),
            }
        }
    }

    /// In space.
    pub fn ring(
        &mut self,
        diorama: &dyn Diorama,
        level: Level,
        (centre, radius): (Vec2, f32),
        width: f32,
        colour: Rgba,
    ) {
        let count = 20 + strides(diorama, radius * TAU);
        self.marks.add_sheet([count, 1], |step, side| {
            let radius = radius + width * (0.5 - side as f32);
            let at = centre + Vec2::from_angle(step as f32 / count as f32 * TAU) * radius;
            on(diorama, level, at, ACROSS[side as usize], colour)
        });
    }

    /// A soft spot.
    pub fn pool(
        &mut self,
        diorama: &dyn Diorama,
        level: Level,
        (centre, radius): (Vec2, f32),
        colour: Rgba,
    ) {
        self.marks.add_sheet([2, 2], |column, row| {
            let share = UVec2::new(column, row).as_vec2() / 2.0;
            on(diorama, level, centre + (share * 2.0 - 1.0) * radius, share, colour)
        });
    }

    /// A mark of the flat picture, whose places are in map pixels.
    pub fn mark(&mut self, diorama: &dyn Diorama, &Mark { shape, from, to, width, colour }: &Mark) {
        let optics = diorama.optics();
        let [from, to] = [from, to].map(|point| optics.to_space(point.into()));
        let (span, width) = (to - from, optics.to_space(Vec2::X * width).x * 2.0);
        let vertex = |at, uv| on(diorama, Level::Top, at, uv, colour);
        match shape {
            Shape::Ring => {
                let circle = (from.midpoint(to), span.x.abs() / 2.0);
                self.ring(diorama, Level::Top, circle, width, colour);
            }
            Shape::Line => {
                let count = strides(diorama, span.length());
                let left = span.normalize_or_zero().perp() * width;
                self.marks.add_sheet([count, 1], |step, side| {
                    let along = from + span * step as f32 / count as f32;
                    vertex(along + left * (side as f32 - 0.5), ACROSS[side as usize])
                });
            }
            Shape::Box => self.marks.add_sheet([1, 1], |column, row| {
                vertex(
                    from.min(to) + span.abs() * UVec2::new(column, row).as_vec2(),
                    Vec2::splat(0.5),
                )
            }),
        }
    }

    pub fn finish(self, store: &Store, tableau: &mut Tableau) {
        for (layer, texture, mesh) in self.decals {
            let indices = tableau.loosen(|loose| loose.append(&mesh));
            tableau.draws.push(Draw::loose(indices, &texture, GLAZE, Rank::Decal(layer)));
        }
        let indices = tableau.loosen(|loose| loose.append(&self.marks));
        let marks = Draw::loose(indices, &store.blot, Style { lit: false, ..GLAZE }, Rank::Mark);
        tableau.draws.push(Draw { fogged: false, ..marks });
    }
}
