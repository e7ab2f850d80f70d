//! Models and textures, each read when it is first wanted.

use std::{collections::BTreeMap, sync::Arc};

use glam::{UVec2, Vec3};
use image::{Rgba, RgbaImage};
use muster_puppet::{Paint, Rig, Shape, Skin};
use muster_view::diorama::{Library, Mesh, Texture, Vertex};

pub struct Store {
    library: Arc<dyn Library>,
    dummies: BTreeMap<String, Option<Arc<Dummy>>>,
    textures: BTreeMap<(String, [bool; 2]), Option<Arc<Texture>>>,
    /// Both are white. The second fades toward its rim.
    pub(crate) plain: Arc<Texture>,
    pub(crate) spot: Arc<Texture>,
    /// A spot that is solid for half of its width.
    pub(crate) blot: Arc<Texture>,
}

/// A model, ready to draw.
pub struct Dummy {
    pub(crate) number: usize,
    pub rig: Arc<Rig>,
    /// For each pass that draws a geoset.
    pub(crate) meshes: Vec<Option<Arc<Mesh>>>,
    /// For each paint that is a file, if that file exists.
    pub(crate) textures: Vec<Option<Arc<Texture>>>,
    /// The corners of its geosets at rest, and of its origin.
    pub(crate) bounds: [Vec3; 2],
}

impl Store {
    pub fn new(library: Arc<dyn Library>) -> Store {
        let disc = |opacity: fn(f32) -> f32| {
            let texel = |x, y| {
                let from_rim = 1.0 - (UVec2::new(x, y).as_vec2() / 15.5 - 1.0).length();
                Rgba([255, 255, 255, (opacity(from_rim.max(0.0)) * 255.0) as u8])
            };
            Texture::new(RgbaImage::from_fn(32, 32, texel), [true; 2])
        };
        Store {
            library,
            dummies: BTreeMap::new(),
            textures: BTreeMap::new(),
            plain: Texture::new(RgbaImage::from_pixel(1, 1, Rgba([255; 4])), [true; 2]),
            spot: disc(|from_rim| from_rim.powf(1.5)),
            blot: disc(|from_rim| from_rim * 2.0),
        }
    }

    pub fn dummy(&mut self, path: &str) -> Option<Arc<Dummy>> {
        if let Some(known) = self.dummies.get(path) {
            return known.clone();
        }
        let rig = self.library.model(path).map(Rig::new);
        let rig = rig.and_then(|rig| rig.inspect_err(|why| log::warn!("{path}: {why}")).ok());
        let dummy = rig.map(|rig| self.dress(rig));
        self.dummies.insert(path.into(), dummy.clone());
        dummy
    }

    pub fn dress(&mut self, rig: Rig) -> Arc<Dummy> {
        let textures = rig.paints.iter().map(|paint| match paint {
            Paint::File { path, repeats } => self.texture(path, *repeats),
            _ => None,
        });
        let textures = textures.collect();
        let mut made = BTreeMap::new();
        let meshes = rig.passes.iter().map(|pass| {
            let Shape::Geoset { index, uv_set } = pass.shape else { return None };
            let make = || Arc::new(mesh_of(&rig.skins[index], uv_set));
            Some(made.entry((index, uv_set)).or_insert_with(make).clone())
        });
        let meshes = meshes.collect();
        let points = rig.skins.iter().flat_map(|skin| &skin.positions).map(|&at| Vec3::from(at));
        let bounds = points.fold([Vec3::ZERO; 2], |[low, high], at| [low.min(at), high.max(at)]);
        Arc::new(Dummy { number: self.dummies.len(), rig: Arc::new(rig), meshes, textures, bounds })
    }

    pub(crate) fn texture(&mut self, path: &str, repeats: [bool; 2]) -> Option<Arc<Texture>> {
        let read = || Some(Texture::new(self.library.picture(path)?, repeats));
        self.textures.entry((path.to_lowercase(), repeats)).or_insert_with(read).clone()
    }
}

fn mesh_of(skin: &Skin, uv_set: usize) -> Mesh {
    let vertex = |at: usize| Vertex {
        at: skin.positions[at],
        normal: skin.normals[at],
        uv: skin.uv_sets[uv_set][at],
        colour: [255; 4],
        joint: skin.joints[at].into(),
    };
    Mesh {
        vertices: (0..skin.positions.len()).map(vertex).collect(),
        indices: skin.triangles.as_flattened().iter().map(|&index| index.into()).collect(),
    }
}
