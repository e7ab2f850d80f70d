//! For games whose simulation chooses the frames itself.

use bevy_ecs::world::{EntityRef, World};
use muster_math::{Area, Pos};
use muster_sim::SimId;

use crate::scene::Rgba;

/// Reads the pictures and sounds that a game's scripts have chosen. The stage hides whatever the
/// viewer cannot see.
pub trait Animator: Send + Sync {
    /// Adds a unit's layers, from back to front. One that gets none is shown by its clips.
    fn unit(&self, world: &World, unit: EntityRef, layers: &mut Vec<Layer>);

    /// Adds the layers that give away a cloaked unit which the viewer does not detect.
    fn traces(&self, _: &World, _: EntityRef, _: &mut Vec<Layer>) {}

    /// With none, a unit's realm decides.
    fn storey(&self, _: &World, _: SimId) -> Option<Storey> {
        None
    }

    /// Adds what belongs to no unit, such as shots and remains, on or near some cells.
    fn strays(&self, world: &World, near: Area, strays: &mut Vec<Stray>);

    /// As [`Animator::strays`], for what never moves, and so is still shown under fog.
    fn fixtures(&self, _: &World, _: Area, _: &mut Vec<Stray>) {}

    /// Names and values for the HUD, which only the unit's own side is shown.
    fn remarks(&self, _: &World, _: SimId) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Whether every player is to hear a [`Signal::Warning`](crate::sound::Signal::Warning) now.
    fn warns(&self, _: &World) -> bool {
        false
    }

    /// The sounds of the last tick.
    fn noises(&self, _: &World) -> Vec<Noise> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layer {
    /// Its place among [`Art::sheets`](crate::art::Art::sheets).
    pub sheet: u16,
    pub frame: u16,
    /// Flipped about the sheet's origin.
    pub mirrored: bool,
    /// Pixels from the place on the ground to the sheet's origin.
    pub offset: [i16; 2],
    pub blend: Blend,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Plain,
    /// Its outline is filled with one colour.
    Outline(Rgba),
    /// The same, unless shadows are switched off.
    Shadow(Rgba),
    /// With this opacity, as a cloaked unit is.
    Faint(u8),
    /// Plain to others, and tinted to its own side.
    Marked(Rgba),
    /// It has no colour, and displaces what lies under it.
    Ripple,
    /// It adds the light of one of [`Art::glows`](crate::art::Art::glows).
    Glow(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stray {
    pub layer: Layer,
    pub at: Pos,
    /// How far it moved in the last tick.
    pub step: Pos,
    pub storey: Storey,
    /// The number of the player in whose colour it is.
    pub owner: Option<u8>,
}

/// Everything on one storey is drawn over everything on those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Storey {
    /// Rubble and corpses.
    Floor,
    Ground,
    /// The shadows of what flies, which fall on trees and roofs too.
    Shade,
    /// What happens just above the ground, such as a hit.
    Aloft,
    Air,
    /// Shots and spells.
    Sky,
    /// Where the fog is made of tiles.
    Fog,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Noise {
    pub at: Pos,
    /// One of [`Sounds::effects`](crate::sound::Sounds::effects).
    pub effect: String,
    /// It is not heard if this unit is hidden.
    pub maker: Option<SimId>,
}
