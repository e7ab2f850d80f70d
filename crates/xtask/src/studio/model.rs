//! A heap of triangles.

use std::cell::RefCell;
use std::collections::BTreeSet;

use glam::{Quat, Vec3, vec3};

use super::{Material, Pen, noise};

#[derive(Clone, Copy)]
pub struct Vertex {
    pub at: Vec3,
    pub normal: Vec3,
    /// Where the material's grain is read.
    pub grain: Vec3,
}

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub corners: [u32; 3],
    /// The shape it belongs to, as an index into the materials.
    pub shape: u32,
}

#[derive(Default)]
pub struct Model {
    pub(super) vertices: Vec<Vertex>,
    pub(super) triangles: Vec<Triangle>,
    pub(super) materials: Vec<Material>,
    pub(super) zoom: f32,
    /// It is to be drawn live, so every triangle counts.
    pub(super) coarse: bool,
    /// The centre and radius of what a portrait shows.
    pub face: Option<(Vec3, f32)>,
}

impl Model {
    /// Draws a model whose curves are smooth up to the given zoom.
    pub fn build(zoom: f32, draw: impl FnOnce(Pen)) -> Self {
        Self { zoom, ..Self::default() }.drawn(draw)
    }

    /// Draws a model with few triangles.
    pub fn coarse(zoom: f32, draw: impl FnOnce(Pen)) -> Self {
        Self { zoom, coarse: true, ..Self::default() }.drawn(draw)
    }

    fn drawn(self, draw: impl FnOnce(Pen)) -> Self {
        let model = RefCell::new(self);
        draw(Pen::new(&model));
        model.into_inner()
    }

    /// The height of its highest point.
    pub fn top(&self) -> f32 {
        let corners = self.triangles.iter().flat_map(|triangle| triangle.corners);
        corners.map(|corner| self.vertices[corner as usize].at.z).fold(0., f32::max)
    }

    fn add_between(&mut self, a: Vertex, b: Vertex, t: f32) -> u32 {
        self.vertices.push(Vertex {
            at: a.at.lerp(b.at, t),
            normal: a.normal.lerp(b.normal, t),
            grain: a.grain.lerp(b.grain, t),
        });
        self.vertices.len() as u32 - 1
    }

    pub(super) fn refine(&mut self, edge: f32) {
        let mut coarse = std::mem::take(&mut self.triangles);
        while let Some(triangle @ Triangle { corners: [a, b, c], shape }) = coarse.pop() {
            let vertex = |corner: u32| self.vertices[corner as usize];
            let length = |&[a, b, _]: &[u32; 3]| vertex(a).at.distance(vertex(b).at);
            let turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
            let longest = turns.max_by(|one, other| length(one).total_cmp(&length(other)));
            match longest.filter(|turn| length(turn) > edge) {
                Some([a, b, c]) => {
                    let middle = self.add_between(vertex(a), vertex(b), 0.5);
                    let halves = [[a, middle, c], [middle, b, c]];
                    coarse.extend(halves.map(|corners| Triangle { corners, shape }));
                }
                None => self.triangles.push(triangle),
            }
        }
    }

    pub(super) fn shatter(&mut self, amount: f32, floor: f32) {
        let mut shapes = vec![BTreeSet::new(); self.materials.len()];
        for Triangle { corners, shape } in &self.triangles {
            shapes[*shape as usize].extend(corners.map(|corner| corner as usize));
        }
        for members in shapes {
            let places = members.iter().map(|&member| self.vertices[member].at);
            let centre = places.sum::<Vec3>() / members.len() as f32;
            // Neighbours share their luck, so that the sides of a box stay together.
            let luck = |salt: f32| noise(centre * 0.13 + salt);
            let spin = Quat::from_scaled_axis(vec3(luck(0.), luck(9.), luck(17.)) * amount * 1.3);
            let landing = (centre * 1.15 + vec3(luck(5.), luck(23.), 0.) * 7.).with_z(floor + 2.);
            let centre_now = centre.lerp(landing, amount) + Vec3::Z * amount * (1. - amount) * 26.;
            for member in members {
                let vertex = &mut self.vertices[member];
                vertex.at =
                    centre_now + spin * (vertex.at - centre) * vec3(1., 1., 1. - amount * 0.55);
                vertex.normal = spin * vertex.normal;
            }
        }
    }

    /// Cuts away every part where `depth` is negative.
    pub(super) fn carve(&mut self, depth: impl Fn(Vec3) -> f32) {
        for Triangle { corners, shape } in std::mem::take(&mut self.triangles) {
            let mut kept = Vec::new();
            for side in 0..3 {
                let [a, b] = [side, (side + 1) % 3].map(|end| self.vertices[corners[end] as usize]);
                let (from, to) = (depth(a.at), depth(b.at));
                if from >= 0. {
                    kept.push(corners[side]);
                }
                if (from >= 0.) != (to >= 0.) {
                    let t = from / (from - to);
                    kept.push(self.add_between(a, b, t));
                }
            }
            let fan = (2..kept.len()).map(|last| [kept[0], kept[last - 1], kept[last]]);
            self.triangles.extend(fan.map(|corners| Triangle { corners, shape }));
        }
    }
}
