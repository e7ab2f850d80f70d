//! Each race's console, the pointers, the title picture, and frames of our own to go with them.

use image::{Rgba, RgbaImage};
use muster_formats::encode::{manifest, png};
use muster_formats::grp::{self, Grp};
use muster_vfs::{FileSystem, Result};
use muster_view::art::Rgb;
use muster_view::skin::{Cursor, Dock, Frame, Inks, Pointer, Skin, Surface};

use super::colours::{Colours, picture};

/// By faction: the colour of its frames. The first is also that of the menus.
const ACCENTS: [(&str, Rgb); 3] =
    [("terran", [96, 148, 220]), ("zerg", [204, 108, 84]), ("protoss", [220, 180, 84])];

/// For each: its padding, how strongly its rim and its middle take the accent, and its opacity.
const SURFACES: [(Surface, u8, u32, u32, u8); 11] = [
    (Surface::Panel, 13, 75, 7, 244),
    (Surface::Inset, 5, 32, 2, 255),
    (Surface::Parchment, 16, 45, 11, 255),
    (Surface::Tooltip, 8, 50, 5, 228),
    (Surface::Button, 7, 70, 20, 255),
    (Surface::ButtonHover, 7, 100, 36, 255),
    (Surface::ButtonPressed, 7, 100, 12, 255),
    (Surface::ButtonDisabled, 7, 25, 8, 255),
    (Surface::Slot, 2, 50, 0, 0),
    (Surface::SlotHover, 2, 100, 0, 0),
    (Surface::SlotActive, 2, 190, 0, 0),
];
const CORNER: u32 = 6;

/// The files in `cursor`.
#[rustfmt::skip]
pub const POINTERS: [(Pointer, &str); 15] = [
    (Pointer::Arrow, "arrow"), (Pointer::Select, "magg"), (Pointer::Attack, "magr"),
    (Pointer::Gather, "magy"), (Pointer::Build, "magy"), (Pointer::Target, "targn"),
    (Pointer::Forbidden, "illegal"), (Pointer::Scroll(0), "scrollu"), (Pointer::Scroll(1), "scrollur"),
    (Pointer::Scroll(2), "scrollr"), (Pointer::Scroll(3), "scrolldr"), (Pointer::Scroll(4), "scrolld"),
    (Pointer::Scroll(5), "scrolldl"), (Pointer::Scroll(6), "scrolll"), (Pointer::Scroll(7), "scrollul"),
];

pub fn path(faction: &str) -> String {
    format!("skin/{faction}.ron")
}

pub fn file(files: &FileSystem, name: &str) -> Option<Result<Vec<u8>>> {
    if name == "title.png" {
        let title = picture(files, "glue/title/title.pcx").ok()?;
        return Some(Ok(png(&title.paint(&Default::default()))));
    }
    let name = if name == Skin::PATH { "terran.ron" } else { name.strip_prefix("skin/")? };
    if let Some(pointer) = name.strip_prefix("cursor/").and_then(|it| it.strip_suffix(".png")) {
        return Some(cursor(files, pointer).map(|(picture, _)| png(&picture)));
    }
    let (race, rest) = name.split_at(name.find(['.', '/'])?);
    let (_, accent) = ACCENTS.into_iter().find(|&(id, _)| id == race)?;
    Some(match rest {
        ".ron" => Ok(manifest(&skin(files, race, accent))),
        "/console.png" => console(files, race).map(|picture| png(&picture)),
        _ => {
            let number: usize = rest.strip_prefix('/')?.strip_suffix(".png")?.parse().ok()?;
            let &(_, _, rim, middle, opacity) = SURFACES.get(number)?;
            Ok(png(&frame(accent, rim, middle, opacity)))
        }
    })
}

fn skin(files: &FileSystem, race: &str, accent: Rgb) -> Skin {
    let frames = SURFACES.iter().enumerate().map(|(number, &(surface, padding, ..))| {
        (surface, Frame { file: format!("{race}/{number}.png"), corner: CORNER as u8, padding })
    });
    let cursors = POINTERS.iter().filter_map(|&(pointer, name)| {
        let (_, hotspot) = cursor(files, name).ok()?;
        Some((pointer, Cursor { file: format!("cursor/{name}.png"), hotspot }))
    });
    let text = [212, 216, 236];
    let heading = accent.map(|level| level / 2 + 127);
    Skin {
        frames: frames.collect(),
        cursors: cursors.collect(),
        dock: Some(dock(race)),
        inks: Inks {
            text,
            heading,
            faint: [140, 148, 172],
            warning: [255, 104, 88],
            parchment: text,
        },
        ..Skin::default()
    }
}

/// The places are measured on a Terran console, which fills a picture of 640x480.
pub fn dock(race: &str) -> Dock {
    Dock {
        file: format!("{race}/console.png"),
        solid: [(0, 316, 150, 164), (150, 372, 344, 108), (494, 338, 146, 142)],
        minimap: (4, 346, 132, 132),
        subject: (158, 390, 238, 86),
        emblem: (413, 410, 60, 56),
        button: (505, 358, 36, 34),
        stride: (46, 40),
        wing: None,
    }
}

/// Index 0 is clear.
fn console(files: &FileSystem, race: &str) -> Result<RgbaImage> {
    let picture = picture(files, &format!("game/{}console.pcx", &race[..1]))?;
    let opaque = |at: usize| Some(picture.pixels[at]).filter(|&index| index != 0);
    let palette = picture.palette.clone().unwrap_or_default();
    Ok(palette.paint(picture.width.into(), picture.height.into(), opaque))
}

/// The first frame of a pointer, which points with the middle of its canvas.
fn cursor(files: &FileSystem, name: &str) -> Result<(RgbaImage, (u16, u16))> {
    let sheet: Grp = files.open(&format!("cursor/{name}.grp"))?.decode(grp::decode)?;
    let canvas = sheet.canvas(&sheet.frames[0]);
    let (width, height) = (sheet.width.into(), sheet.height.into());
    let picture = Colours::read(files, 0)?.entries.paint(width, height, |at| canvas[at]);
    Ok((picture, ((sheet.width - 1) / 2, (sheet.height - 1) / 2)))
}

/// A dark plate with clipped corners, whose rim glows inward.
fn frame(accent: Rgb, rim: u32, middle: u32, opacity: u8) -> RgbaImage {
    let side = 2 * CORNER + 32;
    RgbaImage::from_fn(side, side, |x, y| {
        let [x, y] = [x, y].map(|at| at.min(side - 1 - at));
        let Some(depth) = (x + y).checked_sub(2).map(|cut| cut.min(x).min(y)) else {
            return Rgba([0; 4]);
        };
        let (strength, alpha) = match depth {
            0 => (0, u8::MAX),
            1 => (rim, u8::MAX),
            2..5 => (middle + rim / (3 * depth), opacity),
            _ => (middle, opacity),
        };
        let [red, green, blue] =
            accent.map(|level| (4 + u32::from(level) * strength / 100).min(255) as u8);
        Rgba([red, green, blue, alpha])
    })
}
