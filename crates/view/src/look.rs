//! All that a game gives the stage and the HUD to show one match with.
//!
//! A game may keep its look in files. A retail game puts one together in memory from the install's
//! own sprites and tiles, so nothing is ever converted on disk.

use std::{borrow::Cow, collections::BTreeMap, fmt::Display, sync::Arc};

use muster_formats::grp::{self, Grp};
use muster_formats::{palette, text};
use muster_map::Climate;
use muster_math::{Cell, Grid};

use crate::animator::Animator;
use crate::art::{Art, Palette, Rgb};
use crate::card::Card;
use crate::diorama::Diorama;
use crate::face::Assets;
use crate::gauge::{Dial, Stance};
use crate::scene::{Colours, FLYING_HEIGHT};
use crate::skin::Skin;
use crate::terrain::{Plot, Tileset};

#[derive(Clone)]
pub struct Look {
    /// Reads the files that the other fields name.
    pub assets: Assets,
    pub art: Art,
    pub scenery: Scenery,
    /// Sheets that were composed in memory. Each hides the GRP file of its name.
    pub made: BTreeMap<String, Grp>,
    pub animator: Option<Arc<dyn Animator>>,
    /// With none, the seat lays the command card out by itself.
    pub card: Option<Card>,
    /// The manifests of the factions that have a skin of their own, all in the folder of the usual one.
    pub skins: BTreeMap<String, String>,
    /// By kind. With none, rings and bars go by a unit's size.
    pub stances: Vec<Stance>,
    /// With any, the portraits show health, and also stand for the members of a selection.
    pub dials: Vec<Dial>,
}

#[derive(Clone)]
pub enum Scenery {
    /// Coats of ground, and props that stand on them.
    Layered(Tileset),
    /// One tile on each cell.
    Tiled(Tiling),
    /// Ground and models in three dimensions, in place of all sprites.
    Solid(Arc<dyn Diorama>),
}

#[derive(Clone)]
pub struct Tiling {
    /// Its canvas is one cell.
    pub sheet: String,
    pub palette: Palette,
    pub tiler: Arc<dyn Tiler>,
    /// The frames of the sheet that cover the dark corners of a cell, by a bit each for north-west,
    /// north-east, south-west and south-east. With none, the fog is a soft mist.
    pub fog: Option<[u16; 16]>,
}

/// Chooses tiles from the ground as the viewer knows it.
pub trait Tiler: Send + Sync {
    /// It may depend on the plots within [`REACH`](crate::terrain::REACH).
    fn frame(&self, land: &Grid<Plot>, cell: Cell) -> u16;

    /// A second frame, which lies over that one.
    fn overlay(&self, _: &Grid<Plot>, _: Cell) -> Option<u16> {
        None
    }

    /// For the minimap.
    fn colour(&self, cell: Cell, plot: Plot) -> Rgb;
}

impl Scenery {
    pub fn minimap_colour(&self, cell: Cell, plot: Plot) -> Rgb {
        match self {
            Scenery::Layered(tileset) => tileset.minimap_colour(plot),
            Scenery::Tiled(tiling) => tiling.tiler.colour(cell, plot),
            Scenery::Solid(diorama) => diorama.minimap_colour(cell, plot),
        }
    }

    pub fn diorama(&self) -> Option<&Arc<dyn Diorama>> {
        if let Scenery::Solid(diorama) = self { Some(diorama) } else { None }
    }

    pub fn palette(&self) -> Option<&Palette> {
        match self {
            Scenery::Layered(tileset) => Some(&tileset.palette),
            Scenery::Tiled(tiling) => Some(&tiling.palette),
            Scenery::Solid(_) => None,
        }
    }

    /// The tiles, and then any props.
    pub fn sheets(&self) -> Vec<&str> {
        match self {
            Scenery::Layered(tileset) => vec![&tileset.tiles, &tileset.props],
            Scenery::Tiled(tiling) => vec![&tiling.sheet],
            Scenery::Solid(_) => Vec::new(),
        }
    }
}

impl Look {
    /// A look with no ground yet, which is enough for the menus.
    pub fn new(assets: Assets, art: Art) -> Look {
        let (made, animator, card, skins, stances, dials) = Default::default();
        let scenery = Scenery::Layered(Tileset::default());
        Look { assets, art, scenery, made, animator, card, skins, stances, dials }
    }

    /// From `art.ron` and the manifest of a climate.
    pub fn read(assets: Assets, climate: Climate) -> Result<Look, String> {
        let mut tileset: Tileset = decoded(&assets, Tileset::path(climate), text::parse_ron)?;
        for file in [&mut tileset.tiles, &mut tileset.props, &mut tileset.palette.file] {
            *file = beside(Tileset::path(climate), file);
        }
        let art = decoded(&assets, "art.ron", text::parse_ron)?;
        Ok(Look { scenery: Scenery::Layered(tileset), ..Look::new(assets, art) })
    }

    pub fn sheet(&self, name: &str) -> Result<Cow<'_, Grp>, String> {
        let read = || decoded(&self.assets, name, grp::decode).map(Cow::Owned);
        self.made.get(name).map_or_else(read, |made| Ok(Cow::Borrowed(made)))
    }

    pub fn colours(&self, palette: &Palette) -> Result<Colours, String> {
        let by_index = *decoded(&self.assets, &palette.file, palette::decode)?.0;
        let (cycles, shadow) = (palette.cycles.clone(), palette.roles.shadow);
        Ok(Colours { by_index, cycles, shadow, cover: None })
    }

    pub fn skin(&self, faction: &str) -> &str {
        self.skins.get(faction).map_or(Skin::PATH, String::as_str)
    }

    /// How far above the ground flyers are drawn. An animator places its own.
    pub fn flying_height(&self) -> f32 {
        if self.art.centred || self.animator.is_some() { 0.0 } else { FLYING_HEIGHT }
    }
}

/// Reads and decodes a file, and names it in any error.
pub fn decoded<T, E: Display>(
    assets: &Assets,
    path: &str,
    decode: impl FnOnce(&[u8]) -> Result<T, E>,
) -> Result<T, String> {
    decode(&assets(path)?).map_err(|cause| format!("{path}: {cause}"))
}

/// A manifest names its files relative to itself.
pub fn beside(manifest: &str, file: &str) -> String {
    manifest.rsplit_once('/').map_or(file.to_owned(), |(folder, _)| format!("{folder}/{file}"))
}
