//! How ground is drawn: a climate's tileset, as `terrain/<climate>.ron` holds it, and which of its
//! frames go where.
//!
//! Tiles are centred on the *corners* of cells, so each one sees the four cells that it overlaps
//! and the edge between two kinds of ground follows the edge between their cells. Every [`Layer`]
//! is a seamless texture cut to the 15 ways of covering some of those four. Trees and crags are
//! [`Prop`]s: sprites that stand on one cell each. Every choice is a pure function of the plots
//! within [`REACH`], so a change redraws only its neighbourhood.

use std::collections::BTreeMap;

use muster_map::{Climate, Ground};
use muster_math::{Area, Cell, Grid};
use serde::{Deserialize, Serialize};

use crate::art::{Palette, Rgb};

/// A change to a plot alters only corners and props this many cells away or nearer.
pub const REACH: i32 = 3;

/// What is known of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plot {
    /// As the map began: a felled forest is still `Forest`, with no wood.
    pub ground: Ground,
    /// The percentage of a forest's wood that still stands.
    pub wood: u8,
    pub moss: bool,
}

impl From<Ground> for Plot {
    fn from(ground: Ground) -> Plot {
        Plot { ground, wood: if ground == Ground::Forest { 100 } else { 0 }, moss: false }
    }
}

impl Plot {
    fn wooded(self) -> bool {
        self.ground == Ground::Forest && self.wood > 0
    }
}

/// The coats of the ground, from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Layer {
    Grass,
    /// Drifts of darker growth, which keep a plain from looking tiled.
    Meadow,
    /// The shaded floor of a forest.
    Litter,
    /// It also lies under rock and water, where its rim makes the bank.
    Dirt,
    /// Drifts of darker dirt.
    Mud,
    Moss,
    /// The broken ground between crags.
    Scree,
    /// Fords, and the rim of all water.
    Shallows,
    Water,
    /// Water far from any shore.
    Deep,
}

impl Layer {
    pub const ALL: [Layer; 10] = {
        use Layer::*;
        [Grass, Meadow, Litter, Dirt, Mud, Moss, Scree, Shallows, Water, Deep]
    };

    /// Whether its wholly covered tile hides everything under it.
    pub fn opaque(self) -> bool {
        !matches!(self, Layer::Meadow | Layer::Mud)
    }

    fn covers(self, land: &Grid<Plot>, cell: Cell) -> bool {
        let plot = plot_at(land, cell);
        let amid = |ground| all_around(land, cell, 1, |near| near.ground == ground);
        let patchy = |salt| (drift(cell, salt) * 3 + hash(cell, !salt) % 256) / 4;
        match self {
            Layer::Grass => true,
            Layer::Meadow => patchy(1) > 135,
            Layer::Litter => plot.wooded(),
            Layer::Dirt => match plot.ground {
                Ground::Forest => false,
                // Grass and dirt play alike, so their border may stray from the map's.
                Ground::Grass => {
                    patchy(8) > 150 && !all_around(land, cell, 1, |p| p.ground != Ground::Dirt)
                }
                Ground::Dirt => {
                    patchy(8) > 80 || all_around(land, cell, 1, |p| p.ground != Ground::Grass)
                }
                Ground::Ford | Ground::Water | Ground::Rock => true,
            },
            Layer::Mud => patchy(2) > 110 && amid(Ground::Dirt),
            Layer::Moss => plot.moss,
            Layer::Scree => plot.ground == Ground::Rock,
            Layer::Shallows => plot.ground.sailable(),
            Layer::Water => plot.ground == Ground::Water,
            Layer::Deep => {
                let offshore = 1 + i32::from(drift(cell, 3) > 110);
                all_around(land, cell, offshore, |near| near.ground == Ground::Water)
            }
        }
    }
}

/// The tiles of one layer: a square of `period` tiles a side for each way of covering a corner.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coat {
    pub first: u16,
    pub period: u8,
}

impl Coat {
    /// A bit each for the cells north-west, north-east, south-west and south-east of a corner.
    pub const WHOLE: u8 = 0b1111;

    /// The squares run from [`WHOLE`](Self::WHOLE) down to 1, each row by row.
    fn frame(self, covered: u8, corner: Cell) -> u16 {
        let period = i32::from(self.period.max(1));
        let square = i32::from(Coat::WHOLE - covered) * period;
        let row = square + corner.y.rem_euclid(period);
        self.first.wrapping_add((row * period + corner.x.rem_euclid(period)) as u16)
    }
}

/// A run of frames, any of which will do.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variants {
    pub first: u16,
    pub count: u16,
}

impl Variants {
    fn pick(self, roll: u32) -> u16 {
        self.first.wrapping_add((roll % u32::from(self.count.max(1))) as u16)
    }
}

/// A sprite that stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prop {
    pub frame: u16,
    /// Pixels from the cell's centre to where [`Tileset::prop_origin`] goes.
    pub offset: (i8, i8),
    /// Lies under every unit and building, and is not sorted among them.
    pub flat: bool,
}

/// One climate's art. Paths are relative to the manifest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tileset {
    /// For both tiles and props. Index 0 is transparent; only props use the shadow index.
    pub palette: Palette,
    /// A GRP file whose canvas is one cell.
    pub tiles: String,
    pub coats: BTreeMap<Layer, Coat>,
    /// Tiles of flowers, pebbles and the like, by the layer that they are scattered on.
    pub details: BTreeMap<Layer, Variants>,
    /// A GRP file of trees, stumps and crags.
    pub props: String,
    /// The canvas pixel of a prop that lies on the ground.
    pub prop_origin: (i16, i16),
    /// By the wood left: a third or less, two thirds or less, more.
    pub trees: [Variants; 3],
    pub stumps: Variants,
    /// By the distance from open ground: at the edge, one cell in, deeper.
    pub crags: [Variants; 3],
    /// By the topmost layer; `Litter` stands for trees and `Scree` for rock.
    pub minimap: BTreeMap<Layer, Rgb>,
}

impl Tileset {
    /// Where a climate's manifest lies among a game's assets.
    pub fn path(climate: Climate) -> &'static str {
        match climate {
            Climate::Summer => "terrain/summer.ron",
            Climate::Winter => "terrain/winter.ron",
            Climate::Wasteland => "terrain/wasteland.ron",
        }
    }

    /// The tiles to draw, bottom first, centred on the top left corner of a cell. Corners run from
    /// (0, 0) to (width, height), both included. Hidden tiles are left out; the first is opaque.
    pub fn tiles_at(&self, land: &Grid<Plot>, corner: Cell) -> Vec<u16> {
        let cells = [corner.offset(-1, -1), corner.offset(0, -1), corner.offset(-1, 0), corner];
        let mut stack = Vec::new();
        let mut plain = None;
        for (&layer, coat) in &self.coats {
            let bit = |(place, cell): (u8, Cell)| u8::from(layer.covers(land, cell)) << place;
            let covered: u8 = (0..).zip(cells).map(bit).sum();
            if covered == 0 {
                continue;
            }
            if layer.opaque() {
                plain = (covered == Coat::WHOLE).then_some(layer);
                if plain.is_some() {
                    stack.clear();
                }
            }
            stack.push(coat.frame(covered, corner));
        }
        let roll = hash(corner, 4);
        let details = plain.and_then(|layer| self.details.get(&layer));
        // Details gather in drifts, as plants and stones do.
        let scattered = roll % 256 < 18 + drift(corner, 5).pow(2) / 600;
        stack.extend(details.filter(|_| scattered).map(|details| details.pick(roll >> 8)));
        stack
    }

    /// What stands on a cell. Sort it among the units by the centre of that cell.
    pub fn prop_on(&self, land: &Grid<Plot>, cell: Cell) -> Option<Prop> {
        let plot = *land.get(cell)?;
        let variants = match plot.ground {
            Ground::Forest if plot.wooded() => self.trees[usize::from(plot.wood / 34).min(2)],
            Ground::Forest => self.stumps,
            Ground::Rock => {
                let walled = |&by: &i32| all_around(land, cell, by, |p| p.ground == Ground::Rock);
                self.crags[(1..=2).take_while(walled).count()]
            }
            _ => return None,
        };
        let roll = hash(cell, 6);
        // Alternate columns and rows lean apart, which breaks up the grid.
        let lean = |line: i32, by: i8| (line & 1) as i8 * 2 * by - by;
        let jitter = |roll: u32| (roll % 9) as i8 - 4;
        let offset = (lean(cell.y, 2) + jitter(roll), lean(cell.x, 4) + jitter(roll / 9));
        let flat = plot.ground == Ground::Forest && !plot.wooded();
        // Neighbouring frames are alike, so a slow drift among them makes groves of one kind.
        let grove = (drift(cell, 7) * 3 + (roll >> 8) % 256) * u32::from(variants.count) / 700;
        Some(Prop { frame: variants.pick(grove), offset, flat })
    }

    pub fn minimap_colour(&self, plot: Plot) -> Rgb {
        let layer = match plot.ground {
            Ground::Water => Layer::Water,
            Ground::Ford => Layer::Shallows,
            Ground::Rock => Layer::Scree,
            _ if plot.wooded() => Layer::Litter,
            _ if plot.moss => Layer::Moss,
            Ground::Dirt => Layer::Dirt,
            Ground::Grass | Ground::Forest => Layer::Grass,
        };
        self.minimap.get(&layer).copied().unwrap_or_default()
    }
}

/// The map's rim continues outward.
fn plot_at(land: &Grid<Plot>, cell: Cell) -> Plot {
    let last = land.area().max;
    let nearest = Cell::new(cell.x.min(last.x).max(0), cell.y.min(last.y).max(0));
    land.get(nearest).copied().unwrap_or_default()
}

fn all_around(land: &Grid<Plot>, cell: Cell, by: i32, test: impl Fn(Plot) -> bool) -> bool {
    Area::of(cell).grown(by).cells().all(|near| test(plot_at(land, near)))
}

/// Well-mixed bits that depend only on a place and a purpose.
pub fn hash(cell: Cell, salt: u32) -> u32 {
    let mix = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d).wrapping_add(0x9e37_79b9);
    let bits = mix(mix(mix(mix(salt) ^ cell.x as u32) ^ cell.y as u32));
    bits ^ (bits >> 16)
}

/// A value below 256 that changes slowly across the map.
fn drift(cell: Cell, salt: u32) -> u32 {
    const SPAN: i32 = 9;
    // Turned off the grid's axes, so that drifts have no level edges.
    let cell = Cell::new(2 * cell.x + cell.y, 2 * cell.y - cell.x);
    let knot = Cell::new(cell.x.div_euclid(SPAN), cell.y.div_euclid(SPAN));
    let blend = |from: i32, to: i32, along: i32| from + (to - from) * along.rem_euclid(SPAN) / SPAN;
    let at = |dx, dy| (hash(knot.offset(dx, dy), salt) % 256) as i32;
    blend(blend(at(0, 0), at(1, 0), cell.x), blend(at(0, 1), at(1, 1), cell.x), cell.y) as u32
}

#[cfg(test)]
mod tests;
