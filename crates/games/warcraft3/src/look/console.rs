//! Each race's console, put together from the install's textures.
//!
//! The retail game lays its interface out on a screen of 0.8 by 0.6. Here that is 1600 by 1200, at which
//! its textures are shown pixel for pixel. The places are those of Warsmash's reading of `ConsoleUI.fdf`.

use muster_view::skin::{Dock, Plate, Wing};

pub const SIZE: [u32; 2] = [1600, 352];
/// The console is the foot of four textures side by side.
pub const TILE_WIDTHS: [u32; 4] = [512, 512, 512, 64];
pub const TEXTURE_HEIGHT: u32 = 512;
/// Where the inventory's cover starts, and its width.
pub const COVER: (u32, u32) = (944, 256);

pub fn dock(race: &str) -> Dock {
    let inside = (COVER.0 as u16, 0, COVER.1 as u16, SIZE[1] as u16);
    Dock {
        file: format!("{race}/console.png"),
        solid: [(0, 46, 400, 306), (400, 104, 810, 248), (1210, 66, 390, 286)],
        minimap: (19, 62, 278, 276),
        subject: (614, 126, 376, 220),
        emblem: (422, 125, 167, 170),
        button: (1235, 84, 78, 78),
        stride: (87, 88),
        wing: Some(Wing {
            window_height: 1200,
            vitals: (422, 299, 167, 49),
            pocket: (1031, 127, 64, 64),
            stride: (80, 76),
            cover: Plate { file: format!("{race}/cover.png"), inside },
        }),
    }
}
