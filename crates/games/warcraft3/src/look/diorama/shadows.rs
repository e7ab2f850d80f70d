//! Shadows, and the trodden earth around buildings.

use glam::Vec2;
use muster_view::diorama::{Decal, Library};

use super::depot::{Depot, Listing};
use crate::data::Row;

/// `ShadowImageColor` of `UI\MiscData.txt`.
const INK: [u8; 4] = [0, 0, 0, 170];
/// A texel of a building's shadow is a pathing cell. It lies this share to the south-west of the
/// building, as Warsmash has it.
const TEXEL: f32 = 32.0;
const BEHIND: f32 = 0.3;

fn picture(depot: &Depot, name: &str) -> Option<String> {
    Some(format!("ReplaceableTextures\\Shadows\\{name}")).filter(|path| depot.has(path, "blp"))
}

/// The gloom under whatever has no picture of its shadow.
pub fn soft(radius: f32) -> Decal {
    Decal { picture: None, corners: [-radius, radius].map(Vec2::splat), colour: [0, 0, 8, 80] }
}

/// Of a building or a tree.
pub fn fixed(depot: &Depot, name: &str) -> Option<Decal> {
    let path = picture(depot, name)?;
    let (width, height) = depot.shelf.picture(&path)?.dimensions();
    let size = Vec2::new(width as f32, height as f32) * TEXEL;
    Some(Decal {
        picture: Some(path.into()),
        corners: [-size * BEHIND, size * (1.0 - BEHIND)],
        colour: INK,
    })
}

pub fn of_unit(depot: &Depot, unit: Row) -> Option<Decal> {
    let pair = |x, y| Vec2::new(unit.int(x) as f32, unit.int(y) as f32);
    let (size, middle) = (pair("shadowW", "shadowH"), pair("shadowX", "shadowY"));
    let moving = picture(depot, unit.text("unitShadow")).filter(|_| size.min_element() > 0.0);
    let moving = moving.map(|path| Decal {
        picture: Some(path.into()),
        corners: [-middle, size - middle],
        colour: INK,
    });
    moving.or_else(|| fixed(depot, unit.text("buildingShadow")))
}

/// `splats` is `Splats\UberSplatData.slk`.
pub fn earth(depot: &Depot, splats: &Listing, unit: Row) -> Option<Decal> {
    let id = unit.text("uberSplat");
    let path = splats.path(id, "dir", "file").filter(|path| depot.has(path, "blp"))?;
    let half = Vec2::splat(splats.number(id, "scale")?);
    Some(Decal { picture: Some(path.into()), corners: [-half, half], colour: [255; 4] })
}
