//! What a game gives the stage and the seat to show a match in three dimensions.
//!
//! *Space* has the units of the game's models. X is east, Y is north and Z is up, from the map's
//! top left corner. Animations go by the words of MDX models: `stand`, `walk`, `attack`, `spell`,
//! `birth`, `death` and `decay`, followed by words such as `work` or the id of a carried resource.

mod cast;
mod eye;
mod mesh;
mod shelf;

use bevy_ecs::world::{EntityRef, World};
pub use cast::{
    Anchor, Beam, Decal, Extra, Flourish, Guise, Occasion, Shown, Stature, Turn, Weather,
};
pub use eye::{Eye, Optics};
use glam::{Vec2, Vec3, Vec4};
use image::RgbaImage;
pub use mesh::{Coat, Mesh, Patch, Texture, Vertex};
use muster_formats::mdx::Model;
use muster_math::{Area, Cell};
use muster_mechanics::{Owner, Who};
pub use shelf::{Shelf, stem_of};

use crate::{art::Rgb, terrain::Plot};

/// The side of the squares in which the ground is made and drawn, in cells.
pub const BLOCK: i32 = 16;

/// The ground as the viewer knows it.
pub type Known<'a> = &'a dyn Fn(Cell) -> Plot;

/// Where models and their textures come from. It gives none for a file that is absent or damaged.
pub trait Library: Send + Sync {
    fn model(&self, path: &str) -> Option<Model>;

    fn picture(&self, path: &str) -> Option<RgbaImage>;
}

/// The stage hides whatever the viewer cannot see.
pub trait Diorama: Library {
    fn optics(&self) -> &Optics;

    /// It is defined beyond the map too.
    fn height(&self, at: Vec2, level: Level) -> f32;

    /// The place in space that lies on a surface, over a point in map pixels.
    fn lift(&self, point: Vec2, level: Level) -> Vec3 {
        let at = self.optics().to_space(point);
        at.extend(self.height(at, level))
    }

    fn minimap_colour(&self, cell: Cell, plot: Plot) -> Rgb;

    /// It changes whenever [`Diorama::ground`] would.
    fn stamp(&self, world: &World, block: Area, known: Known) -> u64;

    /// The ground, cliffs and water of a block, from the bottom up.
    fn ground(&self, world: &World, block: Area, known: Known) -> Vec<Patch>;

    /// By day or by night.
    fn light(&self, world: &World) -> Light;

    fn stature(&self, kind: u16) -> Stature;

    /// How a kind of unit looks, or with `unit`, that one now.
    fn turn(&self, world: &World, kind: u16, unit: Option<EntityRef>) -> Turn;

    /// What is neither a unit nor its shot, on or near some cells.
    fn extras(&self, world: &World, viewer: Owner, near: Area, known: Known) -> Vec<Extra>;

    /// Those that last.
    fn beams(&self, world: &World, viewer: Owner) -> Vec<Beam>;

    fn weather(&self, world: &World) -> Vec<Weather>;

    /// What began in the last tick, and plays once.
    fn flourishes(&self, world: &World) -> Vec<Flourish>;

    /// Whether something has taken the body of one who died.
    fn is_carried_off(&self, world: &World, who: Who) -> bool;

    /// The models that go with something of the shared mechanics.
    fn effects(&self, occasion: Occasion) -> &[Guise];
}

/// Which of the surfaces above a point is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Ground,
    /// The ground, or a bridge over it.
    Footing,
    /// The highest of those and the water.
    Top,
    /// The top, smoothed over a wide area, which flyers and the camera follow.
    Swell,
}

impl Level {
    /// Where the shadow and the ring of something on this level lie.
    pub fn beneath(self) -> Level {
        if self == Level::Swell { Level::Top } else { self }
    }
}

/// Colours are in gamma space, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Light {
    pub toward: Vec3,
    pub direct: Vec3,
    pub ambient: Vec3,
    /// Its colour, and the distances from the eye at which it begins and hides all.
    pub haze: Option<(Vec3, [f32; 2])>,
    pub water: Option<Vec4>,
}
