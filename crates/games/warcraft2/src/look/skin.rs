//! Each race's panels, buttons and pointers, the font and the picture behind the menus.

use image::{Rgba, RgbaImage};
use muster_formats::indexed::{self, Indexed, Pcx};
use muster_formats::{Error as Malformed, encode::png, font, pud::Tileset};
use muster_vfs::{FileSystem, Result};
use muster_view::skin::{Cursor, Frame, Inks, Part, Plate, Pointer, Skin, Surface};

use super::entry::Entry;

pub const RACES: [&str; 2] = ["human", "orc"];
/// Of the sheet of widgets: a large button that is disabled, at rest and pressed.
pub const BUTTONS: [usize; 3] = [15, 16, 17];
/// The inks of a letter's face. The others are its edge and its shadow.
const FACE: [u8; 3] = [1, 2, 3];

/// The entries of one race, which is 0 for Humans and 1 for Orcs.
#[derive(Clone, Copy)]
pub struct Livery(pub u16);

impl Livery {
    /// A star in the name stands for the race's initial.
    fn entry(self, human: u16, name: &str) -> Entry {
        let name = name.replace('*', &RACES[usize::from(self.0)][..1]);
        Entry::main(human + self.0, format!("art/{name}"))
    }

    /// The pictures of the left panel and the top bar, and where their contents go.
    pub fn plates(self) -> [(Part, Entry, (u16, u16, u16, u16)); 3] {
        [
            (Part::Minimap, self.entry(295, "*_lft1.bmp"), (22, 0, 132, 132)),
            (Part::Card, self.entry(297, "*_lft2.bmp"), (5, 2, 167, 140)),
            (Part::Counters, self.entry(287, "*_top.bmp"), (0, 0, 448, 16)),
        ]
    }

    /// Its second frame is stone with a border.
    pub fn stone(self) -> Entry {
        self.entry(354, "*frame.grp")
    }

    pub fn widgets(self) -> Entry {
        Entry::new("rezdat", self.0, format!("art/{}.grp", RACES[usize::from(self.0)]))
    }

    pub fn pointers(self) -> Vec<(Pointer, Entry)> {
        let ways =
            (0..).zip(["n", "ne", "e", "se", "s", "sw", "w", "nw"]).map(|(way, name): (u8, _)| {
                (
                    Pointer::Scroll(way),
                    Entry::main(315 + u16::from(way), format!("art/ptr_{name}.cur")),
                )
            });
        let others = [
            (Pointer::Arrow, self.entry(301, "*_arrow.cur")),
            (Pointer::Forbidden, self.entry(301, "*_arrow.cur")),
            (Pointer::Target, self.entry(305, "*target.cur")),
            (Pointer::Attack, self.entry(307, "*target2.cur")),
            (Pointer::Gather, self.entry(309, "*target3.cur")),
            (Pointer::Build, self.entry(309, "*target3.cur")),
            (Pointer::Select, Entry::main(311, "art/select.cur")),
        ];
        ways.chain(others).collect()
    }

    /// Its files are named `RACE/NAME.png`.
    pub fn skin(self, files: &FileSystem) -> Result<Skin> {
        let file =
            |name: String| format!("{}/{name}.png", RACES[usize::from(self.0)]).to_lowercase();
        let frame = |(surface, corner, padding): (Surface, u8, u8)| {
            (surface, Frame { file: file(format!("{surface:?}")), corner, padding })
        };
        let mut skin = Skin {
            frames: FRAMES.map(frame).into(),
            font: "retail.ttf".into(),
            inks: INKS,
            ..Skin::default()
        };
        skin.frames.insert(
            Surface::Parchment,
            Frame { file: "parchment.png".into(), corner: 20, padding: 16 },
        );
        for (part, _, inside) in self.plates() {
            skin.plates.insert(part, Plate { file: file(format!("{part:?}")), inside });
        }
        for (pointer, entry) in self.pointers() {
            let hotspot = cursor(files, &entry)?.hotspot.unwrap_or_default().into();
            skin.cursors.insert(pointer, Cursor { file: file(entry.number.to_string()), hotspot });
        }
        Ok(skin)
    }

    /// One of the skin's files, by its name without the extension.
    pub fn picture(self, files: &FileSystem, name: &str) -> Option<Result<Vec<u8>>> {
        let named = |it: &dyn std::fmt::Debug| format!("{it:?}").eq_ignore_ascii_case(name);
        let colours = || Entry::of_tileset(Tileset::Forest)[0].palette(files);
        let picture = if let Some((_, entry, _)) = self.plates().into_iter().find(|it| named(&it.0))
        {
            image(files, &entry).and_then(|image| Ok(image.paint(&colours()?)))
        } else if let Some((_, entry)) = self.pointers().into_iter().find(|it| named(&it.1.number))
        {
            cursor(files, &entry).and_then(|cursor| Ok(cursor.paint(&colours()?)))
        } else {
            self.surface(files, FRAMES.into_iter().find(|it| named(&it.0))?.0)
        };
        Some(picture.map(|picture| png(&picture)))
    }

    fn surface(self, files: &FileSystem, surface: Surface) -> Result<RgbaImage> {
        let (sheet, frame, percent) = match surface {
            Surface::Slot => return Ok(rim([132, 132, 132])),
            Surface::SlotHover => return Ok(rim([236, 236, 236])),
            Surface::SlotActive => return Ok(rim([0, 252, 0])),
            Surface::ButtonDisabled => (self.widgets(), BUTTONS[0], 100),
            Surface::Button => (self.widgets(), BUTTONS[1], 100),
            Surface::ButtonHover => (self.widgets(), BUTTONS[1], 135),
            Surface::ButtonPressed => (self.widgets(), BUTTONS[2], 100),
            Surface::Panel => (self.stone(), 1, 100),
            Surface::Tooltip => (self.stone(), 1, 55),
            Surface::Inset | Surface::Parchment => (self.stone(), 0, 40),
        };
        let in_menus = sheet.find(files).is_some_and(|path| path.starts_with(sheet.archive))
            && sheet.archive == "rezdat";
        let palette =
            if in_menus { widget_palette() } else { Entry::of_tileset(Tileset::Forest)[0].clone() };
        let (palette, frames) = (palette.palette(files)?, sheet.plain_sheet(files)?.frames);
        let lacking = || {
            sheet.open(files).map_or_else(|it| it, |it| it.error(Malformed::CutShort("its frames")))
        };
        let frame = frames.get(frame).filter(|frame| frame.width > 0).ok_or_else(lacking)?;
        // Index 0 is black here, not clear.
        let mut picture = palette
            .paint(frame.width.into(), frame.height.into(), |at| frame.pixels[at].or(Some(0)));
        for part in picture.pixels_mut().flat_map(|pixel| &mut pixel.0[..3]) {
            *part = (u32::from(*part) * percent / 100).min(255) as u8;
        }
        Ok(picture)
    }
}

/// Each with its corner and its padding.
const FRAMES: [(Surface, u8, u8); 10] = [
    (Surface::Panel, 12, 11),
    (Surface::Inset, 4, 4),
    (Surface::Tooltip, 12, 11),
    (Surface::Button, 6, 6),
    (Surface::ButtonHover, 6, 6),
    (Surface::ButtonPressed, 6, 6),
    (Surface::ButtonDisabled, 6, 6),
    (Surface::Slot, 3, 3),
    (Surface::SlotHover, 3, 3),
    (Surface::SlotActive, 3, 3),
];

/// The white and the yellow are those of the game's text.
const INKS: Inks = Inks {
    text: [252, 248, 240],
    heading: [244, 224, 32],
    faint: [200, 196, 184],
    warning: [255, 120, 96],
    parchment: [51, 32, 15],
};

/// Of the DOS menus.
pub fn widget_palette() -> Entry {
    Entry::new("rezdat", 14, "")
}

/// The picture behind the menus, and its palette where that is apart from it.
pub fn backdrop() -> [Entry; 2] {
    [Entry::new("rezdat", 15, "art/titlemenu_bne.pcx"), Entry::new("rezdat", 16, "")]
}

pub fn font() -> Entry {
    Entry::main(282, "art/font10x.fnt")
}

pub fn font_file(files: &FileSystem) -> Result<Vec<u8>> {
    Ok(font().open(files)?.decode(font::decode)?.to_truetype(&FACE))
}

pub fn backdrop_file(files: &FileSystem) -> Result<Vec<u8>> {
    let [picture, palette] = backdrop();
    Ok(png(&match picture.open(files)? {
        file if file.extension() == "pcx" => match file.decode(indexed::decode_pcx)? {
            Pcx::Indexed(picture) => picture.paint(&Default::default()),
            Pcx::Colour(picture) => picture,
        },
        _ => image(files, &picture)?.paint(&palette.palette(files)?),
    }))
}

/// Without any bytes after the pixels, whose width and height lie at `at`.
fn trimmed(bytes: &[u8], at: usize) -> &[u8] {
    let side = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let length = side(at).zip(side(at + 2)).map(|(width, height)| at + 4 + width * height);
    length.and_then(|length| bytes.get(..length)).unwrap_or(bytes)
}

fn image(files: &FileSystem, entry: &Entry) -> Result<Indexed> {
    entry.open(files)?.decode(|bytes| indexed::decode_image(trimmed(bytes, 0)))
}

fn cursor(files: &FileSystem, entry: &Entry) -> Result<Indexed> {
    entry.open(files)?.decode(|bytes| indexed::decode_cursor(trimmed(bytes, 4)))
}

/// The game draws a line between two black ones round each icon.
fn rim([red, green, blue]: [u8; 3]) -> RgbaImage {
    RgbaImage::from_fn(38, 38, |x, y| match x.min(y).min(37 - x).min(37 - y) {
        0 | 2 => Rgba([0, 0, 0, 255]),
        1 => Rgba([red, green, blue, 255]),
        _ => Rgba([0; 4]),
    })
}
