//! Turns tiles into meshes: coats of soil, cliffs and water.

use std::{collections::BTreeMap, sync::Arc};

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use muster_math::{Area, Cell};
use muster_view::diorama::{Coat, Mesh, Patch, Texture, Vertex};

use super::cliffs::Cliffs;
use super::depot::Depot;
use super::soil::{self, Soil};
use super::survey::{CORNERS, Survey, TILE, between, noise, normal};
use super::water::Water;

/// The quadrilaterals to the side of a tile, where it is level and where a cliff is sculpted on it.
const STEPS: [u32; 2] = [2, 8];
/// How much light is left beyond the playable area, and in the shadows that the editor has cast.
const BOUNDARY: f32 = 0.25;
const SHADOW: f32 = 0.62;

/// In place of the number of a texture.
pub const BLIGHT: u8 = u8::MAX;

pub struct Paving {
    pub soils: Vec<Soil>,
    pub cliffs: Cliffs,
    pub water: Water,
    /// `war3map.shd`: four bytes to the side of a tile, from the south-west.
    shadows: Vec<u8>,
}

/// The meshes of a block, by their coat and their texture: a soil, or after those a kind of cliff.
type Meshes = BTreeMap<(Coat, usize), Mesh>;

impl Paving {
    pub fn new(survey: &Survey, depot: &Depot) -> Paving {
        let tiles = (survey.tiles().width() * survey.tiles().height()) as usize;
        Paving {
            soils: soil::of_map(survey, depot),
            cliffs: Cliffs::new(survey, depot),
            water: Water::new(depot, survey.ground().tileset),
            shadows: depot
                .read("war3map.shd")
                .filter(|it| it.len() == 16 * tiles)
                .unwrap_or_default(),
        }
    }

    /// Beside a cliff it is the cliff's own. `changed` is what lies there in place of the map's.
    pub fn soil_at(&self, survey: &Survey, corner: Cell, changed: Option<u8>) -> usize {
        let (own, blight) = (survey.corner(corner), self.soils.len() - 1);
        let tiles = CORNERS.map(|(x, y)| corner.offset(-x, -y));
        let borders = |&tile: &Cell| match own.ramp {
            true => self.cliffs.cover(tile),
            false => self.cliffs.cover(tile) || survey.is_cliff(tile),
        };
        let border = self.cliffs.kinds[self.cliffs.kind_at(survey, corner)].soil;
        match border.filter(|_| tiles.iter().any(borders)) {
            Some(soil) => soil,
            None if changed == Some(BLIGHT) => blight,
            None => usize::from(changed.unwrap_or(own.texture)).min(blight.saturating_sub(1)),
        }
    }

    /// How much light reaches a point for all that lies outside the playable area.
    pub fn bounded(survey: &Survey, at: Vec2) -> f32 {
        let outside = |it| survey.corner(it).boundary || survey.corner(it).map_edge;
        1.0 - (1.0 - BOUNDARY) * between(survey.in_tiles(at), |corner| outside(corner).into())
    }

    fn shade(&self, survey: &Survey, at: Vec2) -> [u8; 4] {
        let (width, point) = (survey.tiles().width() * 4, survey.in_tiles(at) * 4.0 - 0.5);
        let cast = between(point, |cell| {
            let texel =
                self.shadows.get((cell.y.max(0) * width + cell.x.clamp(0, width - 1)) as usize);
            texel.is_some_and(|&it| it != 0).into()
        });
        let level = (255.0 * Paving::bounded(survey, at) * (1.0 - (1.0 - SHADOW) * cast)) as u8;
        [level, level, level, u8::MAX]
    }

    pub fn pave(
        &self,
        survey: &Survey,
        tiles: Area,
        changed: impl Fn(Cell) -> Option<u8>,
    ) -> Vec<Patch> {
        let mut meshes = Meshes::new();
        for tile in tiles.clipped(survey.tiles()).cells() {
            let rock = self.soils.len() + self.cliffs.kind_at(survey, tile);
            if let Some(mut piece) = self.cliffs.piece(survey, tile) {
                piece
                    .vertices
                    .iter_mut()
                    .for_each(|it| it.colour = self.shade(survey, Vec2::from_slice(&it.at)));
                meshes.entry((Coat::Solid, rock)).or_default().append(&piece);
            }
            if !self.cliffs.cover(tile) {
                let surface = self.surface(survey, tile);
                let corners = CORNERS.map(|(x, y)| tile.offset(x, y));
                let soils = corners.map(|it| self.soil_at(survey, it, changed(it)));
                self.coat(&surface, soils, survey.corner(tile).variation, &mut meshes);
                if !survey.is_level(tile) && !survey.is_ramp(tile) {
                    meshes
                        .entry((Coat::Glaze, rock))
                        .or_default()
                        .append(&face(survey, tile, surface));
                }
            }
            let pool = meshes.entry((Coat::Water, 0)).or_default();
            self.water.pour(survey, tile, |at| Paving::bounded(survey, at), pool);
        }
        let patches = meshes.into_iter().filter(|(_, mesh)| !mesh.indices.is_empty());
        let patches = patches.map(|((coat, texture), mesh)| Patch {
            mesh: Arc::new(mesh),
            frames: if coat == Coat::Water {
                self.water.frames.clone()
            } else {
                [self.texture(texture)].into()
            },
            frames_per_second: self.water.frames_per_second,
            coat,
        });
        patches.collect()
    }

    fn texture(&self, number: usize) -> Arc<Texture> {
        match self.soils.get(number) {
            Some(soil) => soil.texture.clone(),
            None => self.cliffs.kinds[number - self.soils.len()].texture.clone(),
        }
    }

    /// Its texture coordinates are places within the tile.
    fn surface(&self, survey: &Survey, tile: Cell) -> Mesh {
        let (mut mesh, level) = (Mesh::default(), survey.is_level(tile));
        let steps = STEPS[usize::from(!level)];
        mesh.add_sheet([steps; 2], |column, row| {
            let within = UVec2::new(column, row).as_vec2() / steps as f32;
            let at = survey.place(tile) + within * TILE;
            // The slope of the hills is taken widely, so that they look round.
            let hills = normal(at, TILE / 2.0, |it| survey.hills(it));
            let cliff = || normal(at, 6.0, |it| survey.height(it) - survey.hills(it));
            let normal =
                if level { hills } else { (hills + cliff() - Vec3::Z).normalize_or(Vec3::Z) };
            let vertex = Vertex::new(at.extend(survey.height(at)), within, self.shade(survey, at));
            Vertex { normal: normal.into(), ..vertex }
        });
        mesh
    }

    /// The lowest soil covers the tile, and each of the others only its own corners.
    fn coat(&self, surface: &Mesh, corners: [usize; 4], variation: u8, meshes: &mut Meshes) {
        let mut soils = corners.to_vec();
        soils.sort_unstable();
        soils.dedup();
        for (layer, &number) in soils.iter().enumerate() {
            let (soil, mut mesh) = (&self.soils[number], surface.clone());
            let (coat, part) = match layer {
                0 => (Coat::Solid, soil.whole(variation)),
                _ => (Coat::Glaze, Soil::partial(corners.map(|it| it == number))),
            };
            mesh.vertices.iter_mut().for_each(|it| it.uv = soil.uv(part, it.uv.into()).into());
            meshes.entry((coat, number)).or_default().append(&mesh);
        }
    }
}

/// The rock that shows where a sculpted cliff is steep. Its grain runs along the cliff.
fn face(survey: &Survey, tile: Cell, mut surface: Mesh) -> Mesh {
    let outward =
        surface.vertices.iter().map(|it| Vec2::from_slice(&it.normal).abs()).sum::<Vec2>();
    let [a, b, c, d] = survey.corners(tile).map(|it| f32::from(it.cliff_level));
    let along = Vec2::new(b + d - a - c, c + d - a - b).perp().try_normalize();
    let along = along.unwrap_or(if outward.x > outward.y { Vec2::Y } else { Vec2::X });
    let uphill = Vec2::new(b + d - a - c, c + d - a - b).normalize_or(along.perp());
    for vertex in &mut surface.vertices {
        let at = Vec3::from(vertex.at);
        vertex.uv =
            (Vec2::new(at.xy().dot(along), -at.z - at.xy().dot(uphill)) / (1.8 * TILE)).into();
        let steepness = (0.92 - vertex.normal[2]) * 3.5;
        // The brow is bare too, or a cliff that faces away could not be seen.
        let brow = survey.level(at.xy()).fract();
        let bare = if brow > 0.5 && !survey.corner(tile).ramp { (0.97 - brow) * 8.0 } else { 0.0 };
        // The foot of a cliff is darker than its brow.
        let rise = ((at.z - survey.hills(at.xy())) / TILE - 0.001).rem_euclid(1.0);
        let light = if steepness > 0.5 { 0.72 + 0.28 * rise } else { 0.95 };
        vertex.colour = vertex.colour.map(|part| (f32::from(part) * light) as u8);
        vertex.colour[3] =
            ((steepness.max(bare) + 0.15 * noise(at.xy() / 24.0) - 0.15) * 280.0) as u8;
    }
    surface
}
