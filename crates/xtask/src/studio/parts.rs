//! A model taken apart into its shapes, for export as a mesh.

use glam::{Affine3A, Vec3};

use super::{Material, Model, Vertex};

#[derive(Clone)]
pub struct Part {
    pub material: Material,
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[usize; 3]>,
}

impl Model {
    /// In the order of drawing. It must not have been carved, refined or stained.
    pub fn parts(&self) -> Vec<Part> {
        let part = |triangles: &[super::model::Triangle]| {
            let corners = || triangles.iter().flat_map(|it| it.corners).map(|it| it as usize);
            let (first, last) = (corners().min().unwrap_or(0), corners().max().unwrap_or(0));
            let local = |corner: u32| corner as usize - first;
            Part {
                material: self.materials[triangles[0].shape as usize],
                vertices: self.vertices[first..=last].to_vec(),
                triangles: triangles.iter().map(|it| it.corners.map(local)).collect(),
            }
        };
        self.triangles.chunk_by(|a, b| a.shape == b.shape).map(part).collect()
    }
}

impl Part {
    pub fn centre(&self) -> Vec3 {
        self.vertices.iter().map(|it| it.at).sum::<Vec3>() / self.vertices.len() as f32
    }

    /// How far its farthest point is from its centre.
    pub fn radius(&self) -> f32 {
        let centre = self.centre();
        self.vertices.iter().map(|it| it.at.distance(centre)).fold(0., f32::max)
    }

    pub fn area(&self) -> f32 {
        self.triangles.iter().map(|&corners| self.plane(corners).length() / 2.).sum()
    }

    /// The normal of a triangle, twice as long as its area.
    pub fn plane(&self, corners: [usize; 3]) -> Vec3 {
        let [a, b, c] = corners.map(|corner| self.vertices[corner].at);
        (b - a).cross(c - a)
    }

    pub fn moved(mut self, change: Affine3A) -> Part {
        for vertex in &mut self.vertices {
            vertex.at = change.transform_point3(vertex.at);
            vertex.normal = change.transform_vector3(vertex.normal).normalize_or(Vec3::Z);
        }
        self
    }

    fn is_flat(&self) -> bool {
        self.vertices.iter().all(|it| it.normal.dot(self.vertices[0].normal) > 0.999)
    }

    fn touches(&self, other: &Part) -> bool {
        let near = |at: Vec3| other.vertices.iter().any(|it| it.at.distance_squared(at) < 1e-4);
        self.vertices.iter().any(|it| near(it.at))
    }

    fn turn_from(&mut self, inside: Vec3) {
        if self.vertices.iter().map(|it| it.normal.dot(it.at - inside)).sum::<f32>() < 0. {
            self.vertices.iter_mut().for_each(|it| it.normal = -it.normal);
        }
    }
}

/// The studio lights both sides of a surface, and a game lights only one.
pub fn face_outward(parts: &mut [Part]) {
    let mut start = 0;
    while start < parts.len() {
        // The faces of a box or a crag follow each other, and share corners.
        let (first, mut end) = (&parts[start], start + 1);
        let joins = |next: &Part, so_far: &[Part]| {
            let alike = first.is_flat() && next.is_flat() && next.material == first.material;
            alike && so_far.iter().any(|it| it.touches(next))
        };
        let lid = |end: usize| end == start + 1 && end + 1 < parts.len();
        while end < parts.len()
            && (joins(&parts[end], &parts[start..end])
                || lid(end)
                    && joins(&parts[end + 1], &parts[start..end])
                    && joins(&parts[end], &parts[end + 1..end + 2]))
        {
            end += 1;
        }
        let solid = &mut parts[start..end];
        let mut inside = solid.iter().map(Part::centre).sum::<Vec3>() / solid.len() as f32;
        if let [sheet] = solid
            && sheet.is_flat()
        {
            inside = (inside * 0.99).with_z(inside.z - 2.);
        }
        solid.iter_mut().for_each(|part| part.turn_from(inside));
        start = end;
    }
}
