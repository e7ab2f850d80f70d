//! Warcraft III models. The `wc3` crate parses them and samples their tracks; this module gives
//! every version of the format the shape of the original one.

use wc3::model::animation::{GeosetAnimation, Sequence, TextureAnimation};
use wc3::model::emitters::{ParticleEmitter, ParticleEmitter2, RibbonEmitter};
use wc3::model::geometry::Geoset;
use wc3::model::materials::{Material, Texture};
use wc3::model::scene::{Attachment, Camera, Node};
use wc3::model::{ConversionOptions, DynamicModel, UnknownChunkPolicy, V800};

use crate::{Error, Reader, Result};

pub const MAGIC: &[u8] = b"MDLX";
/// The largest model, in bytes.
pub const MAX_BYTES: usize = 32 << 20;
const ORIGINAL_VERSION: u32 = 800;

/// The numbers by which its parts refer to each other are not checked.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub version: u32,
    pub sequences: Vec<Sequence>,
    /// The length of each, in milliseconds.
    pub global_sequences: Vec<u32>,
    pub textures: Vec<Texture>,
    pub texture_animations: Vec<TextureAnimation>,
    pub materials: Vec<Material<V800>>,
    pub geosets: Vec<Geoset<V800>>,
    pub geoset_animations: Vec<GeosetAnimation>,
    /// Everything that has a place in the skeleton, the bones first.
    pub nodes: Vec<Node>,
    pub bones: usize,
    /// By a node's `object_id`.
    pub pivots: Vec<[f32; 3]>,
    pub attachments: Vec<Attachment>,
    /// These throw out whole models.
    pub model_emitters: Vec<ParticleEmitter>,
    pub particle_emitters: Vec<ParticleEmitter2>,
    pub ribbon_emitters: Vec<RibbonEmitter>,
    /// The first is for its portrait.
    pub cameras: Vec<Camera<V800>>,
}

pub fn decode(bytes: &[u8]) -> Result<Model> {
    Error::limit("the size in bytes", bytes.len(), MAX_BYTES)?;
    let file = DynamicModel::decode_mdx(without_junk(bytes)?, ORIGINAL_VERSION);
    let file = file.map_err(Error::invalid)?;
    let version = file.version();
    let options = ConversionOptions {
        unknown_chunks: UnknownChunkPolicy::Drop,
        ..ConversionOptions::lossy()
    };
    let file = match file {
        DynamicModel::V800(original) => original,
        later => later.convert::<V800>(&options).map_err(Error::invalid)?.model,
    };
    let mut nodes: Vec<_> = file.bones().into_iter().map(|bone| bone.node).collect();
    let bones = nodes.len();
    nodes.extend(file.lights().into_iter().map(|light| light.node));
    nodes.extend(file.helpers());
    nodes.extend(file.attachments().into_iter().map(|attachment| attachment.node));
    nodes.extend(file.particle_emitters().into_iter().map(|emitter| emitter.node.cast_flags()));
    nodes.extend(file.particle_emitters2().into_iter().map(|emitter| emitter.node.cast_flags()));
    nodes.extend(file.ribbon_emitters().into_iter().map(|emitter| emitter.node));
    nodes.extend(file.event_objects().into_iter().map(|event| event.node));
    nodes.extend(file.collision_shapes().into_iter().map(|shape| shape.node));
    Ok(Model {
        version,
        sequences: file.sequences(),
        global_sequences: file.global_sequences(),
        textures: file.textures(),
        texture_animations: file.texture_animations(),
        materials: file.materials(),
        geosets: file.geosets(),
        geoset_animations: file.geoset_animations(),
        nodes,
        bones,
        pivots: file.pivot_points(),
        attachments: file.attachments(),
        model_emitters: file.particle_emitters(),
        particle_emitters: file.particle_emitters2(),
        ribbon_emitters: file.ribbon_emitters(),
        cameras: file.cameras(),
    })
}

/// Tools leave signatures and padding after the last chunk.
fn without_junk(bytes: &[u8]) -> Result<&[u8]> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(Error::WrongKind("an MDX model"))?;
    let (mut file, mut end) = (Reader::new(rest, "a chunk"), MAGIC.len());
    while let (Ok(tag), Ok(size)) = (file.array::<4>(), file.u32()) {
        match file.bytes(size as usize) {
            Ok(chunk) => end += 8 + chunk.len(),
            Err(cut) if tag.iter().all(|c| c.is_ascii_uppercase() || *c == b'2') => {
                return Err(cut);
            }
            Err(_) => break,
        }
    }
    if end == MAGIC.len() { Err(Error::CutShort("the header")) } else { Ok(&bytes[..end]) }
}
