//! The install's models of cliffs and of the sides of ramps, and the tiles that they replace.
//!
//! A model is named for the levels of its corners, clockwise from the north-west: A, B and C, or on
//! a ramp L and H. It lies a quarter turn from its tile. HiveWE and mdx-m3-viewer agree on that.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};
use muster_formats::mdx::Model;
use muster_math::Cell;
use muster_view::diorama::{Library, Mesh, Texture, Vertex};

use super::depot::Depot;
use super::survey::{GROUND_LEVEL, Survey, TILE, normal};
use crate::data::Id;
use crate::look::stand_ins;

pub struct Cliffs {
    /// At least one.
    pub kinds: Vec<Kind>,
    /// By tile, with the level of their foot.
    pieces: BTreeMap<Cell, (Arc<Mesh>, u8)>,
    /// Some models cover two tiles.
    covered: BTreeSet<Cell>,
}

pub struct Kind {
    pub texture: Arc<Texture>,
    /// The ground texture that borders it.
    pub soil: Option<usize>,
    /// Of cliffs, and of ramps.
    folders: [String; 2],
}

/// A model that may stand on a tile.
struct Wish {
    is_ramp: bool,
    letters: String,
    foot: u8,
    /// The furthest tile that it covers.
    last: Cell,
}

impl Cliffs {
    pub fn new(survey: &Survey, depot: &Depot) -> Cliffs {
        let (ground, listing) = (survey.ground(), depot.listing("TerrainArt\\CliffTypes.slk"));
        let ids = ground.cliffs.iter().take(16).map(|&id| Id(id).to_string());
        let kinds = ids.chain(ground.cliffs.is_empty().then(String::new)).map(|id| {
            let picture =
                listing.path(&id, "texdir", "texfile").into_iter().chain([stand_ins::CLIFF.into()]);
            let picture = picture.filter_map(|path| depot.shelf.picture(&path)).next();
            let picture =
                picture.unwrap_or_else(|| RgbaImage::from_pixel(1, 1, Rgba([120, 112, 104, 255])));
            let border = listing.get(&id, "groundtile").and_then(Id::parse);
            Kind {
                texture: Texture::new(picture, [true; 2]),
                soil: ground.textures.iter().take(64).position(|&it| Some(Id(it)) == border),
                folders: [("cliffmodeldir", "Cliffs"), ("rampmodeldir", "CliffTrans")]
                    .map(|(column, usual)| listing.get(&id, column).unwrap_or(usual).into()),
            }
        });
        let mut cliffs =
            Cliffs { kinds: kinds.collect(), pieces: BTreeMap::new(), covered: BTreeSet::new() };
        let mut meshes = BTreeMap::new();
        for tile in survey.tiles().cells() {
            let wishes =
                [(0, 1), (1, 0)].into_iter().filter_map(|way| ramp_side(survey, tile, way));
            let plain = cliff(survey, tile).filter(|_| !cliffs.covered.contains(&tile));
            let found = wishes.chain(plain).find_map(|wish| {
                let folder =
                    &cliffs.kinds[cliffs.kind_at(survey, tile)].folders[usize::from(wish.is_ramp)];
                let mesh = (0..=survey.corner(tile).cliff_variation).rev().find_map(|variation| {
                    let path = format!(
                        "Doodads\\Terrain\\{folder}\\{folder}{}{variation}.mdx",
                        wish.letters
                    );
                    let read =
                        |path: &String| depot.shelf.model(path).map(|it| Arc::new(mesh_of(&it)));
                    meshes.entry(path).or_insert_with_key(read).clone()
                });
                Some((mesh?, wish))
            });
            if let Some((mesh, Wish { foot, last, .. })) = found {
                cliffs.pieces.insert(tile, (mesh, foot));
                cliffs.covered.extend([tile, last]);
            }
        }
        cliffs
    }

    /// The editor writes 15 where it means the second.
    pub fn kind_at(&self, survey: &Survey, corner: Cell) -> usize {
        let kind = usize::from(survey.corner(corner).cliff);
        (if kind == 15 { 1 } else { kind }).min(self.kinds.len() - 1)
    }

    pub fn cover(&self, tile: Cell) -> bool {
        self.covered.contains(&tile)
    }

    /// The model that stands on a tile, bent over the hills.
    pub fn piece(&self, survey: &Survey, tile: Cell) -> Option<Mesh> {
        let (mesh, foot) = self.pieces.get(&tile)?;
        let mut mesh = Mesh::clone(mesh);
        for vertex in &mut mesh.vertices {
            let at = survey.place(tile) + Vec2::from_slice(&vertex.at);
            let lift = survey.hills(at) + (f32::from(*foot) - GROUND_LEVEL) * TILE;
            let tilt = normal(at, TILE / 2.0, |it| survey.hills(it)) - Vec3::Z;
            vertex.at = at.extend(vertex.at[2] + lift).into();
            vertex.normal = (Vec3::from(vertex.normal) + tilt).into();
        }
        Some(mesh)
    }
}

fn clockwise(tile: Cell, last: Cell) -> [Cell; 4] {
    [Cell::new(tile.x, last.y + 1), last.offset(1, 1), Cell::new(last.x + 1, tile.y), tile]
}

fn cliff(survey: &Survey, tile: Cell) -> Option<Wish> {
    (survey.is_cliff(tile) && !survey.is_ramp(tile)).then_some(())?;
    let levels = clockwise(tile, tile).map(|corner| survey.corner(corner).cliff_level);
    let foot = levels.into_iter().min()?;
    let letters = levels.into_iter().map(|level| char::from(b'A' + level - foot)).collect();
    Some(Wish { is_ramp: false, letters, foot, last: tile })
}

/// It is two tiles long, with a ramp along one side and none along the other.
fn ramp_side(survey: &Survey, tile: Cell, (x, y): (i32, i32)) -> Option<Wish> {
    let sides = [tile, tile.offset(y, x)];
    let sides =
        sides.map(|start| [0, 1, 2].map(|step| survey.corner(start.offset(x * step, y * step))));
    let regular = sides.iter().all(|[a, b, c]| {
        b.cliff_level == a.cliff_level.min(c.cliff_level) && a.ramp == b.ramp && b.ramp == c.ramp
    });
    let last = tile.offset(x, y);
    (regular && sides[0][0].ramp != sides[1][0].ramp && survey.tiles().contains(last))
        .then_some(())?;
    let foot = sides[0][1].cliff_level.min(sides[1][1].cliff_level);
    let letters = clockwise(tile, last).map(|it| survey.corner(it)).map(|corner| {
        let rise = corner.cliff_level - foot;
        char::from(if corner.ramp { b'L' - 4 * rise } else { b'A' + rise })
    });
    Some(Wish { is_ramp: true, letters: letters.into_iter().collect(), foot, last })
}

fn mesh_of(model: &Model) -> Mesh {
    let (mut mesh, turned) = (Mesh::default(), |[x, y, z]: [f32; 3]| [y, -x, z]);
    for geoset in &model.geosets {
        let uvs = geoset.uv_sets().first().into_iter().flatten();
        let vertices =
            geoset.vertices().iter().zip(geoset.normals()).zip(uvs).map(|((&at, &normal), &uv)| {
                Vertex { at: turned(at), normal: turned(normal), uv, colour: [255; 4], joint: 0 }
            });
        let vertices: Vec<_> = vertices.collect();
        let whole =
            |triangle: &&[u16; 3]| triangle.iter().all(|&it| usize::from(it) < vertices.len());
        let indices = geoset.face_indices().as_chunks().0.iter().filter(whole).flatten();
        mesh.append(&Mesh { indices: indices.map(|&it| it.into()).collect(), vertices });
    }
    mesh
}
