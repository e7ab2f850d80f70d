//! Triangles and textures, ready for any renderer.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use image::RgbaImage;

use crate::scene::Rgba;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub at: [f32; 3],
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    pub colour: Rgba,
    /// The matrix that moves it, counted from the first of its draw.
    pub joint: u32,
}

impl Vertex {
    /// It faces up.
    pub fn new(at: Vec3, uv: Vec2, colour: Rgba) -> Vertex {
        Vertex { at: at.into(), normal: [0.0, 0.0, 1.0], uv: uv.into(), colour, joint: 0 }
    }
}

/// Seen from the front, a triangle runs anticlockwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Mesh {
    /// Adds a sheet of quadrilaterals. From the front, columns go to the right and rows go up.
    pub fn add_sheet(&mut self, [columns, rows]: [u32; 2], vertex: impl Fn(u32, u32) -> Vertex) {
        let first = self.vertices.len() as u32;
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |it| (row, it))) {
            self.vertices.push(vertex(column, row));
            if row < rows && column < columns {
                let low = first + row * (columns + 1) + column;
                let high = low + columns + 1;
                self.indices.extend([low, low + 1, high + 1, low, high + 1, high]);
            }
        }
    }

    pub fn append(&mut self, other: &Mesh) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&other.vertices);
        self.indices.extend(other.indices.iter().map(|index| first + index));
    }
}

/// Its colours are in gamma space.
#[derive(Debug, PartialEq)]
pub struct Texture {
    pub picture: RgbaImage,
    /// Across, and down.
    pub repeats: [bool; 2],
    /// How often it may be halved for distant views. The parts of an atlas must not run together.
    pub halvings: u32,
}

impl Texture {
    pub fn new(picture: RgbaImage, repeats: [bool; 2]) -> Arc<Texture> {
        Arc::new(Texture { picture, repeats, halvings: u32::MAX })
    }
}

/// A piece of the ground, in space.
#[derive(Clone, Debug)]
pub struct Patch {
    pub mesh: Arc<Mesh>,
    /// At least one. They are shown in turn.
    pub frames: Arc<[Arc<Texture>]>,
    pub frames_per_second: f32,
    pub coat: Coat,
}

/// In the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coat {
    Solid,
    /// It lies on a solid patch, and lets that show through.
    Glaze,
    /// It covers whatever stands in it.
    Water,
}
