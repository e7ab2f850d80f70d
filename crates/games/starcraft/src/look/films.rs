//! The tileset's tables that remap colours, as blends.
//!
//! A row of such a table says what each of the 256 colours becomes under a shadow, a flame or a
//! cloak. The picture here has no palette left by then, so each row is fitted with the light that
//! it adds and the share of the old colour that it keeps.

use muster_vfs::{FileSystem, Result};
use muster_view::art::Glow;
use muster_view::scene::Rgba;

use super::colours::{Colours, picture};

/// In the order of an image's `remapping`, from 1 (OpenBW's `ui.h`, PyMS's `Remapping.txt`).
const FIRES: [&str; 4] = ["ofire", "gfire", "bfire", "bexpl"];
/// The row of `dark.pcx` that a shadow uses, and the first of `ofire.pcx` for a warp flash (`ui.h`).
const SHADOW_ROW: usize = 18;
const FLASH_ROW: usize = 47;
/// A level from which a result may have been cut off at white, and so says nothing of the blend.
const SATURATED: u8 = 236;
const HALF: u8 = 128;

pub struct Films {
    pub shadow: Rgba,
    /// The opacity of a cloaked unit.
    pub cloak: u8,
    /// The steps of the flash that ends a warp.
    pub flash: Vec<Rgba>,
    pub fires: Vec<Glow>,
}

impl Films {
    pub fn read(files: &FileSystem, colours: &Colours) -> Result<Films> {
        let table = |name: &str| -> Result<Vec<Rgba>> {
            let path = colours.file(&format!("/{name}.pcx"));
            // A mod's own tileset may leave out those that it has no use for.
            if !files.has(&path) {
                return Ok(Vec::new());
            }
            let table = picture(files, &path)?.pixels;
            Ok(table.as_chunks().0.iter().map(|row| fit(colours, row)).collect())
        };
        let fires = FIRES.into_iter().map(table).collect::<Result<Vec<_>>>()?;
        // Its row for each colour of the unit keeps the same share of what lies behind.
        let mut sheer = table("trans50")?;
        sheer.sort_by_key(|&[.., cover]| cover);
        Ok(Films {
            shadow: table("dark")?.get(SHADOW_ROW).map_or([0, 0, 0, HALF], paint),
            cloak: sheer.get(sheer.len() / 2).map_or(HALF, |&[.., cover]| cover),
            flash: fires[0].iter().skip(FLASH_ROW).map(paint).collect(),
            // Index 0 of a picture is clear, and index 1 takes the first row.
            fires: fires.into_iter().map(|rows| [vec![[0; 4]], rows].concat()).collect(),
        })
    }
}

/// The light is what a row makes of black. How much it hides follows by least squares.
fn fit(colours: &Colours, row: &[u8; 256]) -> Rgba {
    let light @ [red, green, blue] = colours.of(row[0]);
    let (mut kept, mut whole) = (0, 0);
    for (old, &new) in colours.entries.0.iter().zip(row) {
        for ((&old, new), light) in old.iter().zip(colours.of(new)).zip(light) {
            let weight = if new < SATURATED { i32::from(old) } else { 0 };
            kept += weight * (i32::from(new) - i32::from(light));
            whole += weight * i32::from(old);
        }
    }
    let kept = (255 * i64::from(kept) / i64::from(whole.max(1))).clamp(0, 255) as u8;
    [red, green, blue, u8::MAX - kept]
}

/// The colour and opacity that come closest to a light with its cover.
fn paint(&[red, green, blue, cover]: &Rgba) -> Rgba {
    let opacity = cover.max(red).max(green).max(blue).max(1);
    let full = |level: u8| (u32::from(level) * 255 / u32::from(opacity)) as u8;
    [full(red), full(green), full(blue), opacity]
}
