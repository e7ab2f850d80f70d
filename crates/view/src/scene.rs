//! One frame of a match as one person sees it: lists of sprites and marks, in the order in which
//! they are painted. A scene holds only what is in view and nothing that is hidden from its viewer.
//!
//! Places are in map pixels, [`CELL_PIXELS`] to a cell, with Y downward.

use glam::Vec2;
use muster_math::{Area, CELL, Cell, Pos};

use crate::art::{CELL_PIXELS, Cycle, Rgb};

pub type Rgba = [u8; 4];
pub type Point = [f32; 2];

/// How far above the ground flyers are drawn, in map pixels.
pub const FLYING_HEIGHT: f32 = 28.0;

/// A position of the simulation, in map pixels.
#[inline]
pub fn pixels(at: Pos) -> Vec2 {
    Vec2::new(at.x as f32, at.y as f32) * (CELL_PIXELS as f32 / CELL as f32)
}

/// The inverse of [`pixels`], rounded down.
#[inline]
pub fn position(point: Vec2) -> Pos {
    let scaled = (point * (CELL as f32 / CELL_PIXELS as f32)).floor();
    Pos::new(scaled.x as i32, scaled.y as i32)
}

#[inline]
pub fn cell_at(point: Vec2) -> Cell {
    let cells = (point / CELL_PIXELS as f32).floor();
    Cell::new(cells.x as i32, cells.y as i32)
}

/// The layers are painted in the order of these fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub lens: Lens,
    /// The clock by which colours cycle.
    pub millis: u32,
    /// Tiles, then all that lies flat on them.
    pub ground: Vec<Sprite>,
    /// Such as selection rings.
    pub underfoot: Vec<Mark>,
    /// All that stands or flies, from back to front.
    pub bodies: Vec<Sprite>,
    /// Where the picture is displaced, as by hot air. Their indices say how far.
    pub ripples: Vec<Sprite>,
    pub fog: Fog,
    /// Such as health bars. They are drawn at the window's resolution.
    pub overlay: Vec<Mark>,
}

impl Scene {
    /// Whether it has only marks, which lie over a picture in three dimensions.
    pub fn is_overlay(&self) -> bool {
        self.fog.light.is_empty()
    }
}

/// How the map lies in the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The point of the map in the window's top left corner.
    pub origin: Point,
    /// Window pixels to one map pixel.
    pub zoom: f32,
    /// In window pixels.
    pub size: Point,
}

impl Lens {
    /// The point of the map in the middle of the window.
    pub fn middle(self) -> Vec2 {
        Vec2::from(self.origin) + Vec2::from(self.size) / self.zoom / 2.0
    }

    /// The cells that the window shows any part of. They may lie off the map.
    pub fn cells(self) -> Area {
        let origin = Vec2::from(self.origin);
        Area { min: cell_at(origin), max: cell_at(origin + Vec2::from(self.size) / self.zoom) }
    }
}

impl Default for Lens {
    fn default() -> Lens {
        Lens { origin: [0.0; 2], zoom: 1.0, size: [1.0; 2] }
    }
}

/// One frame of a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// Its place in [`Gallery::sheets`].
    pub sheet: u16,
    pub frame: u16,
    /// Where the top left corner of the sheet's canvas goes.
    pub corner: [i32; 2],
    /// The canvas runs leftward from that corner.
    pub mirrored: bool,
    pub paint: Paint,
}

/// How a sprite's indices become colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    /// Its place in [`Gallery::palettes`].
    pub palette: u8,
    pub opacity: u8,
    /// How much the pixels of [`Colours::shadow`] darken.
    pub shadow: u8,
    /// A colour that is mixed in, as strongly as its alpha says.
    pub tint: Rgba,
}

impl Paint {
    pub const SHADOW: u8 = 96;

    pub const fn plain(palette: u8) -> Paint {
        Paint { palette, opacity: u8::MAX, shadow: Paint::SHADOW, tint: [0; 4] }
    }

    /// Only the outline, as a shadow.
    pub const fn shadowed(self) -> Paint {
        self.filled([0, 0, 0, Paint::SHADOW])
    }

    /// Only the outline, in one colour.
    pub const fn filled(self, [red, green, blue, opacity]: Rgba) -> Paint {
        Paint { opacity, tint: [red, green, blue, u8::MAX], ..self }
    }

    pub const fn cloaked(self) -> Paint {
        Paint { opacity: 160, tint: [150, 200, 255, 80], ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub shape: Shape,
    pub from: Point,
    pub to: Point,
    /// Of a ring's or a line's stroke.
    pub width: f32,
    pub colour: Rgba,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Filled between two corners, which snap to whole pixels.
    Box,
    /// The ellipse that fits between two corners.
    Ring,
    Line,
}

/// The light on the cells in view. It is blended from the middle of one cell to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fog {
    pub area: Area,
    /// For each cell, row by row: how far it is explored, and how far it is in sight.
    pub light: Vec<[u8; 2]>,
}

/// All that the sprites of one match's scenes refer to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gallery {
    /// As [`Look::sheet`](crate::look::Look::sheet) takes them.
    pub sheets: Vec<String>,
    pub palettes: Vec<Colours>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Colours {
    pub by_index: [Rgb; 256],
    pub cycles: Vec<Cycle>,
    /// The index that darkens what lies under it.
    pub shadow: Option<u8>,
    /// With this, the colours are light, and each hides only so much of what lies under it.
    pub cover: Option<[u8; 256]>,
}

/// How the owner of a thing stands to the viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Own,
    Ally,
    Enemy,
    Neutral,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Own, Side::Ally, Side::Enemy, Side::Neutral];

    /// The second set stays distinct under every common kind of colour blindness.
    pub fn colour(self, colour_blind: bool) -> Rgb {
        match (self, colour_blind) {
            (Side::Own, false) => [88, 232, 88],
            (Side::Ally, false) => [96, 184, 255],
            (Side::Enemy, false) => [248, 64, 48],
            (Side::Neutral, false) => [248, 224, 96],
            (Side::Own, true) => [32, 120, 255],
            (Side::Ally, true) => [255, 240, 80],
            (Side::Enemy, true) => [200, 48, 0],
            (Side::Neutral, true) => [200, 200, 208],
        }
    }
}
