//! The colours of the ground on the minimap.

use glam::Vec3;
use muster_math::{Cell, Grid};
use muster_view::art::Rgb;

use super::paving::Paving;
use super::survey::Survey;

pub const FOREST: Rgb = [16, 64, 24];
const CLIFF: Vec3 = Vec3::new(96.0, 92.0, 88.0);
const SEA: Vec3 = Vec3::new(36.0, 72.0, 140.0);

pub fn rgb(colour: Vec3) -> Rgb {
    colour.to_array().map(|part| part as u8)
}

/// For each tile.
pub fn paint(survey: &Survey, paving: &Paving) -> Grid<Rgb> {
    Grid::from_fn(survey.tiles().width(), survey.tiles().height(), |tile: Cell| {
        let at = survey.place(tile).midpoint(survey.place(tile.offset(1, 1)));
        let ground = match survey.is_cliff(tile) && !survey.is_ramp(tile) {
            true => CLIFF,
            false => paving.soils[paving.soil_at(survey, tile, None)].colour,
        };
        let depth = survey.top(at) - survey.height(at);
        let wet = if depth > 0.0 { paving.water.colour(depth).w / 255.0 } else { 0.0 };
        rgb(ground.lerp(SEA, wet) * Paving::bounded(survey, at))
    })
}
