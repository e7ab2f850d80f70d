//! One picture in three dimensions, as triangles in the order in which they are drawn.

use std::{ops::Range, sync::Arc};

use glam::{Affine2, Affine3A, Vec2, Vec3, Vec4};
use muster_puppet::{Blend, Quad, Style};
use muster_view::diorama::{Eye, Light, Mesh, Texture, Vertex};
use muster_view::scene::Fog;

/// Like a scene, it holds only what is in view and nothing that is hidden from its viewer.
#[derive(Clone, Debug, PartialEq)]
pub struct Tableau {
    pub eye: Eye,
    pub light: Light,
    pub backdrop: Vec3,
    /// Its cells are `fog_cell` wide in space. With none, all is in sight.
    pub fog: Fog,
    pub fog_cell: f32,
    /// How bright unexplored ground is, as a share of what is remembered.
    pub unexplored: f32,
    /// The first is the identity.
    pub joints: Vec<Affine3A>,
    /// The triangles that last for only this frame.
    pub loose: Mesh,
    pub draws: Vec<Draw>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    /// A mesh never changes. With none, the indices are those of [`Tableau::loose`].
    pub mesh: Option<Arc<Mesh>>,
    pub indices: Range<u32>,
    pub texture: Arc<Texture>,
    pub style: Style,
    pub first_joint: u32,
    pub tint: Vec4,
    pub uv: Affine2,
    /// Whether the fog of war darkens it.
    pub fogged: bool,
    pub(crate) rank: Rank,
}

/// In the order of drawing. Equals keep the order in which they came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// By the number of the model and of the pass, so that like things are drawn together. The
    /// ground that they hide then costs nothing.
    Solid(usize, usize),
    Ground,
    Glaze,
    /// By its place among the decals of whatever has it.
    Decal(usize),
    Shadow(usize, usize),
    Water,
    Mark,
    /// From far to near.
    Sheer(i32),
}

/// Shadows fall only where the ground is seen, and once on each pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Footing {
    Ground,
    Other,
    /// It is pressed flat, at the height that is the first part of its tint.
    Shadow,
}

pub(crate) const SOLID: Style = Style {
    blend: Blend::Opaque,
    lit: true,
    two_sided: false,
    tests_depth: true,
    writes_depth: true,
    mirror: false,
};
pub(crate) const GLAZE: Style = Style { blend: Blend::Alpha, writes_depth: false, ..SOLID };

impl Draw {
    pub fn footing(&self) -> Footing {
        match self.rank {
            Rank::Ground => Footing::Ground,
            Rank::Shadow(..) => Footing::Shadow,
            _ => Footing::Other,
        }
    }

    pub(crate) fn new(mesh: &Arc<Mesh>, texture: &Arc<Texture>, style: Style, rank: Rank) -> Draw {
        let indices = 0..mesh.indices.len() as u32;
        Draw { mesh: Some(mesh.clone()), ..Draw::loose(indices, texture, style, rank) }
    }

    pub(crate) fn loose(
        indices: Range<u32>,
        texture: &Arc<Texture>,
        style: Style,
        rank: Rank,
    ) -> Draw {
        let (texture, tint, uv) = (texture.clone(), Vec4::ONE, Affine2::IDENTITY);
        Draw { mesh: None, indices, texture, style, first_joint: 0, tint, uv, fogged: true, rank }
    }
}

impl Tableau {
    /// An empty one, which is lit from over the viewer's left shoulder.
    pub fn new(eye: Eye, backdrop: Vec3) -> Tableau {
        let toward = eye.rotation * Vec3::new(-0.3, 0.6, 0.74);
        let (direct, ambient) = (Vec3::splat(0.6), Vec3::splat(0.6));
        let light = Light { toward, direct, ambient, ..Light::default() };
        let (fog, loose, draws) = Default::default();
        let joints = vec![Affine3A::IDENTITY];
        Tableau { eye, light, backdrop, fog, fog_cell: 1.0, unexplored: 0.0, joints, loose, draws }
    }

    /// Returns the indices of what `fill` adds to the loose triangles.
    pub(crate) fn loosen(&mut self, fill: impl FnOnce(&mut Mesh)) -> Range<u32> {
        let first = self.loose.indices.len() as u32;
        fill(&mut self.loose);
        first..self.loose.indices.len() as u32
    }

    pub(crate) fn add_quads(&mut self, quads: &[Quad]) -> Range<u32> {
        self.loosen(|mesh| {
            for Quad { corners, uvs, colour } in quads {
                let colour = (*colour * 255.0).to_array().map(|part| part as u8);
                mesh.add_sheet([1, 1], |column, row| {
                    let corner = [[3, 2], [0, 1]][row as usize][column as usize];
                    Vertex::new(corners[corner], uvs[corner], colour)
                });
            }
        })
    }

    /// Puts the draws in order.
    pub fn finish(mut self) -> Tableau {
        self.draws.retain(|draw| !draw.indices.is_empty());
        self.draws.sort_by_key(|draw| draw.rank);
        self
    }

    /// The corner of the fog in space, and its size, which runs south.
    pub fn fog_span(&self) -> [Vec2; 2] {
        let area = self.fog.area;
        let cells = [[area.min.x, -area.min.y], [area.width(), -area.height()]];
        cells.map(|pair| Vec2::from(pair.map(|cells| cells as f32 * self.fog_cell)))
    }
}
