//! A place and bearing from which shapes are drawn.

use std::cell::RefCell;

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::model::{Triangle, Vertex};
use super::{Material, Model};

/// Lets coordinates be written as whole numbers.
pub trait Length {
    fn pixels(self) -> f32;
}

impl Length for f32 {
    fn pixels(self) -> f32 {
        self
    }
}

impl Length for i32 {
    fn pixels(self) -> f32 {
        self as f32
    }
}

/// A point: right, forward and up.
pub fn v(x: impl Length, y: impl Length, z: impl Length) -> Vec3 {
    Vec3::new(x.pixels(), y.pixels(), z.pixels())
}

/// A point on a level circle, at a compass bearing in degrees.
pub fn around(bearing: f32, radius: f32, z: f32) -> Vec3 {
    let (sin, cos) = bearing.to_radians().sin_cos();
    Vec3::new(sin * radius, cos * radius, z)
}

/// Moving or turning a pen gives a new one, so a limb is drawn by a pen derived from its body's.
/// Angles are in degrees.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    model: &'a RefCell<Model>,
    place: Affine3A,
}

impl<'a> Pen<'a> {
    pub(super) fn new(model: &'a RefCell<Model>) -> Self {
        Self { model, place: Affine3A::IDENTITY }
    }

    #[inline(never)]
    fn then(self, change: Affine3A) -> Self {
        Self { place: self.place * change, ..self }
    }

    pub fn at(self, point: Vec3) -> Self {
        self.then(Affine3A::from_translation(point))
    }

    /// Turns to the right.
    pub fn turn(self, angle: f32) -> Self {
        self.then(Affine3A::from_rotation_z(-angle.to_radians()))
    }

    /// Tips the top forward.
    pub fn pitch(self, angle: f32) -> Self {
        self.then(Affine3A::from_rotation_x(-angle.to_radians()))
    }

    /// Tips the top to the right.
    pub fn roll(self, angle: f32) -> Self {
        self.then(Affine3A::from_rotation_y(angle.to_radians()))
    }

    /// Points the top along a direction.
    pub fn aim(self, direction: Vec3) -> Self {
        let direction = direction.normalize_or(Vec3::Z);
        if self.is_coarse() {
            // The shortest turn twists wildly round a limb that hangs down, and bones would follow it.
            let right = Vec3::X.reject_from(direction).normalize_or(Vec3::Y);
            let axes = Mat3::from_cols(right, direction.cross(right), direction);
            return self.then(Affine3A::from_mat3(axes));
        }
        self.then(Affine3A::from_quat(Quat::from_rotation_arc(Vec3::Z, direction)))
    }

    pub fn scale(self, factor: f32) -> Self {
        self.stretch(Vec3::splat(factor))
    }

    pub fn stretch(self, factors: Vec3) -> Self {
        self.then(Affine3A::from_scale(factors))
    }

    /// This pen and its mirror image, for whatever comes as a right and a left.
    pub fn both(self) -> [Self; 2] {
        [self, self.stretch(v(-1, 1, 1))]
    }

    /// Pens turned evenly round a circle, each with its number.
    pub fn ring(self, count: i32) -> impl Iterator<Item = (i32, Self)> {
        (0..count).map(move |index| (index, self.turn(360. * index as f32 / count as f32)))
    }

    /// Where a point of another pen's lies for this one.
    pub fn locate(self, other: Pen, point: Vec3) -> Vec3 {
        self.place.inverse().transform_point3(other.place.transform_point3(point))
    }

    /// Marks what a portrait should frame.
    pub fn face(self, centre: Vec3, radius: f32) {
        let radius = radius * self.place.matrix3.z_axis.length();
        self.model.borrow_mut().face = Some((self.place.transform_point3(centre), radius));
    }

    /// The height of the highest point drawn so far.
    pub fn top(self) -> f32 {
        self.model.borrow().top()
    }

    /// Cuts away whatever has been drawn so far where `depth` is negative.
    pub fn carve(self, depth: impl Fn(Vec3) -> f32) {
        self.model.borrow_mut().carve(depth);
    }

    /// Splits what has been drawn so far until no edge is longer than `edge`, for finer carving.
    pub fn refine(self, edge: f32) {
        self.model.borrow_mut().refine(edge);
    }

    /// Breaks what has been drawn so far into its shapes, which fly apart and, when `amount`
    /// reaches 1, lie flat at the height `floor`.
    pub fn shatter(self, amount: f32, floor: f32) {
        self.model.borrow_mut().shatter(amount, floor);
    }

    /// Gives another material to the parts drawn so far that lie in a region.
    pub fn stain(self, material: Material, region: impl Fn(Vec3) -> bool) {
        let Model { vertices, triangles, materials, .. } = &mut *self.model.borrow_mut();
        for triangle in
            triangles.iter_mut().filter(|it| region(vertices[it.corners[0] as usize].at))
        {
            triangle.shape = materials.len() as u32;
        }
        materials.push(material);
    }

    /// Changes the material of everything drawn so far.
    pub fn repaint(self, change: impl Fn(Material) -> Material) {
        self.model.borrow_mut().materials.iter_mut().for_each(|old| *old = change(*old));
    }

    /// How many sides make a circle of this radius look round.
    pub(super) fn sides(self, radius: f32) -> usize {
        let pixels = radius * self.place.matrix3.x_axis.length() * self.model.borrow().zoom;
        (pixels.sqrt() * 4.5).clamp(if self.is_coarse() { 4. } else { 5. }, 28.) as usize
    }

    /// Whether fine detail is better left out.
    pub fn is_coarse(self) -> bool {
        self.model.borrow().coarse
    }

    /// Adds one shape, whose corners count from its own first vertex.
    pub(super) fn shape(self, vertices: &[Vertex], triangles: &[[usize; 3]], material: Material) {
        let model = &mut *self.model.borrow_mut();
        let (first, shape) = (model.vertices.len(), model.materials.len() as u32);
        let normals = self.place.matrix3.inverse().transpose();
        model.materials.push(material);
        model.vertices.extend(vertices.iter().map(|vertex| Vertex {
            at: self.place.transform_point3(vertex.at),
            normal: (normals * vertex.normal).normalize_or(Vec3::Z),
            grain: vertex.grain,
        }));
        model.triangles.extend(triangles.iter().map(|corners| Triangle {
            corners: corners.map(|corner| (first + corner) as u32),
            shape,
        }));
    }
}
