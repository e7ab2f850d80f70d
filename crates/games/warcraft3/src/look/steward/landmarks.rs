//! The mines and the neutral buildings that the minimap shows from the start.

use bevy_ecs::world::World;
use muster_mechanics::{Owner, Vision};
use muster_view::{art::Rgb, scene::Point};

use crate::data::{Catalog, Id};
use crate::look::is_mask_thin;
use crate::rulebook::ability_of;
use crate::world::Landscape;

const MINE: Rgb = [255, 208, 40];
const SHOP: Rgb = [224, 224, 232];

/// They go by where the editor placed them, and so tell nothing of the match.
pub fn unexplored(world: &World, viewer: Owner) -> Vec<(Point, Rgb)> {
    let (land, catalog) = (world.resource::<Landscape>(), world.resource::<Catalog>());
    let (vision, units) = (Vision::of(world, viewer), land.map.units.iter());
    let landmarks = units.take_while(|_| is_mask_thin(land)).filter_map(|unit| {
        let ([x, y, _], row) = (unit.placement.position, catalog.unit(Id(unit.placement.kind)));
        let cell = Some(land.space.pos(x, y).cell())
            .filter(|&it| row.flag("isbldg") && !vision.explored(it))?;
        let is_shop = row.flag("nbmmIcon") || row.has("Sellitems") || row.has("Sellunits");
        let colour = ability_of(catalog, row, "Agld").map(|_| MINE).or(is_shop.then_some(SHOP))?;
        Some(([cell.x as f32, cell.y as f32], colour))
    });
    landmarks.collect()
}
