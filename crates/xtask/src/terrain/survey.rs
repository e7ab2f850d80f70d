//! Draws a map from the baked files, as the game would, to judge a tileset by.

use std::path::PathBuf;

use anyhow::{Context, Result};
use glam::IVec2;
use image::{Rgb, RgbImage};
use muster_formats::grp::{self, Grp};
use muster_formats::pud;
use muster_map::{Ground, Map};
use muster_math::{Area, Cell};
use muster_view::art::{CELL_PIXELS, SHADOW};
use muster_view::scene::Paint;
use muster_view::terrain::{Plot, Tileset};

use super::climate::LOOKS;
use crate::oven::Oven;

/// Moss is spread, and trees are cut, this many cells round every other start.
const SETTLED: i32 = 7;

#[derive(clap::Args)]
pub struct Survey {
    /// A map in text or a PUD file
    map: PathBuf,
    /// Where a PNG file is written for each climate
    folder: PathBuf,
}

impl Survey {
    pub fn draw(&self, oven: &Oven) -> Result<()> {
        let name = self.map.display().to_string();
        let bytes = std::fs::read(&self.map).with_context(|| format!("cannot read {name}"))?;
        let map = match pud::is_pud(&bytes) {
            true => Map::from_pud(&name, &pud::decode(&bytes)?)?,
            false => Map::from_text(&bytes)?,
        };
        std::fs::create_dir_all(&self.folder)?;
        for look in &LOOKS {
            let set = oven.read_ron(Tileset::path(look.climate))?;
            let file = format!("{:?}.png", look.climate).to_lowercase();
            picture(oven, &set, &map)?.save(self.folder.join(file))?;
        }
        Ok(())
    }
}

fn picture(oven: &Oven, set: &Tileset, map: &Map) -> Result<RgbImage> {
    let read = |file: &str| oven.read(&format!("terrain/{file}"));
    let (tiles, props) = (grp::decode(&read(&set.tiles)?)?, grp::decode(&read(&set.props)?)?);
    let palette = read(&set.palette.file)?;
    let mut land = map.ground.map(|&ground| Plot::from(ground));
    for start in map.starts.iter().step_by(2) {
        for cell in Area::of(*start).grown(SETTLED + 2).clipped(land.area()).cells() {
            let out = IVec2::new(cell.x - start.x, cell.y - start.y).length_squared().isqrt();
            let plot = &mut land[cell];
            plot.moss = out < SETTLED && plot.ground.buildable();
            if plot.ground == Ground::Forest {
                plot.wood = ((out - SETTLED) * 30).clamp(0, 100) as u8;
            }
        }
    }
    let size = (IVec2::new(land.width(), land.height()) * CELL_PIXELS).as_uvec2();
    let mut picture = RgbImage::new(size.x, size.y);
    let mut stamp = |sheet: &Grp, frame: u16, cell: Cell, shift: IVec2| {
        let frame = &sheet.frames[usize::from(frame)];
        let corner = IVec2::new(cell.x, cell.y) * CELL_PIXELS + shift;
        for (y, row) in (corner.y + i32::from(frame.y)..).zip(frame.rows()) {
            for (x, index) in (corner.x + i32::from(frame.x)..).zip(row) {
                let (Some(index), Some(Rgb(pixel))) =
                    (*index, picture.get_pixel_mut_checked(x as u32, y as u32))
                else {
                    continue;
                };
                let shaded = |light: u8| (u16::from(light) * u16::from(!Paint::SHADOW) / 255) as u8;
                let colour = palette.as_chunks::<3>().0[usize::from(index)];
                *pixel = if index == SHADOW { pixel.map(shaded) } else { colour };
            }
        }
    };
    let half = IVec2::splat(CELL_PIXELS / 2);
    for corner in Area::new(Cell::new(0, 0), land.width() + 1, land.height() + 1).cells() {
        set.tiles_at(&land, corner).into_iter().for_each(|tile| stamp(&tiles, tile, corner, -half));
    }
    let origin = glam::I16Vec2::from(set.prop_origin).as_ivec2();
    for cell in land.area().cells() {
        if let Some(prop) = set.prop_on(&land, cell) {
            stamp(
                &props,
                prop.frame,
                cell,
                half - origin + glam::I8Vec2::from(prop.offset).as_ivec2(),
            );
        }
    }
    Ok(picture)
}

#[cfg(test)]
mod tests {
    use muster_math::Grid;
    use muster_view::terrain::hash;

    use super::*;

    #[test]
    fn every_tileset_covers_any_jumble_of_ground_without_a_gap() {
        let oven = Oven::new(Vec::new());
        let mut map = Map::from_text(&oven.read("maps/greywater-ford.ron").unwrap()).unwrap();
        map.starts = vec![Cell::new(8, 8)];
        map.ground = Grid::from_fn(40, 40, |cell| {
            let patch = 1 + cell.y / 10 * 2;
            Ground::ALL[hash(Cell::new(cell.x / patch, cell.y / patch), 0) as usize % 6]
        });
        for look in &LOOKS {
            let set = oven.read_ron(Tileset::path(look.climate)).unwrap();
            let picture = picture(&oven, &set, &map).unwrap();
            assert!(picture.pixels().all(|pixel| pixel.0 != [0; 3]), "{:?}", look.climate);
        }
    }
}
