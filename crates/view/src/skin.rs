//! The look of menus, panels and the pointer, as `skin/skin.ron` holds it. Pictures are RGBA PNG
//! files, named relative to the manifest and drawn at one pixel to the point.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::art::Rgb;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skin {
    pub frames: BTreeMap<Surface, Frame>,
    /// Whole pictures that take the place of frames in the HUD.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub plates: BTreeMap<Part, Plate>,
    /// Takes the place of the sidebar.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dock: Option<Dock>,
    pub cursors: BTreeMap<Pointer, Cursor>,
    /// The game's name, for the main menu. With none, its title is written.
    pub logo: String,
    /// A TrueType file of Latin letters, for headings, buttons and counters. It may be left empty.
    pub font: String,
    pub inks: Inks,
}

impl Skin {
    /// Where the manifest lies among a game's assets.
    pub const PATH: &str = "skin/skin.ron";

    /// Every file that it names.
    pub fn files(&self) -> impl Iterator<Item = &String> {
        let frames = self.frames.values().map(|frame| &frame.file);
        let cursors = self.cursors.values().map(|cursor| &cursor.file);
        let plates = self.plates.values().map(|plate| &plate.file);
        let plates = plates.chain(self.dock.iter().map(|dock| &dock.file));
        let wings = self.dock.iter().flat_map(|dock| &dock.wing);
        let plates = plates.chain(wings.map(|wing| &wing.cover.file));
        frames
            .chain(plates)
            .chain(cursors)
            .chain([&self.logo, &self.font])
            .filter(|file| !file.is_empty())
    }
}

/// What a frame is drawn behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Surface {
    /// Windows and the HUD's bars.
    Panel,
    /// A dark well, for lists, fields and the minimap.
    Inset,
    /// A light sheet for briefings, written on in [`Inks::parchment`].
    Parchment,
    Tooltip,
    Button,
    ButtonHover,
    ButtonPressed,
    ButtonDisabled,
    /// The rim of an icon or a portrait. Its middle is clear, so draw it over the picture.
    Slot,
    SlotHover,
    SlotActive,
}

/// A picture in nine slices. Its corners keep their size; its sides and middle are seamless, and
/// look best repeated.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    pub file: String,
    /// The side of a corner slice, in pixels.
    pub corner: u8,
    /// How far from the edge the contents should start.
    pub padding: u8,
}

/// Of the HUD.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Part {
    Minimap,
    Subject,
    Card,
    Counters,
}

/// A picture that is stretched over a part. The minimap and the card take its proportions.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plate {
    pub file: String,
    /// Where the contents go.
    pub inside: Patch,
}

/// Left, top, width and height, in a picture's pixels.
pub type Patch = (u16, u16, u16, u16);

/// One picture of a console, which stands on the foot of the window.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dock {
    pub file: String,
    /// What keeps clicks from the map: round the minimap, the selection and the card.
    pub solid: [Patch; 3],
    pub minimap: Patch,
    pub subject: Patch,
    /// For the icon of what is selected.
    pub emblem: Patch,
    /// The card's first button, and how far it is to the next column and the next row.
    pub button: Patch,
    pub stride: (u16, u16),
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wing: Option<Wing>,
}

/// The rest of a console that has a portrait for its emblem, and an inventory.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wing {
    /// Of a window in which the console is shown pixel for pixel.
    pub window_height: u16,
    /// For health and mana.
    pub vitals: Patch,
    /// The first of two columns of pockets, and how far it is to the next column and the next row.
    pub pocket: Patch,
    pub stride: (u16, u16),
    /// Lies over its patch of the console while there are no pockets to show.
    pub cover: Plate,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pointer {
    #[default]
    Arrow,
    Select,
    Attack,
    Gather,
    /// Also for repairs.
    Build,
    Target,
    Forbidden,
    /// In eighths of a turn clockwise from north, from 0 to 7.
    Scroll(u8),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cursor {
    pub file: String,
    /// The pixel that does the pointing.
    pub hotspot: (u16, u16),
}

/// Colours of text that read well on the frames.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inks {
    pub text: Rgb,
    pub heading: Rgb,
    pub faint: Rgb,
    pub warning: Rgb,
    pub parchment: Rgb,
}
