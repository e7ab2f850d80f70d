//! Sprites, and the scripts that animate them. The scripts also take each step and fire each shot,
//! so they run inside the simulation and their state is saved.
//!
//! A script sees only its own [`Sprite`]. What it wants of the world it leaves there as a [`Deed`],
//! a stride or a signal, which the systems of the game then collect.

mod company;
mod machine;
mod opcodes;

pub(crate) use company::direct;
pub use company::{Figure, Sprites};
pub(crate) use machine::{Studio, pixels};
use muster_math::{Angle, Pos};
use muster_mechanics::Owner;
use serde::{Deserialize, Serialize};

/// Position units in a pixel.
pub const PIXEL: i32 = muster_math::CELL / 32;

/// The places in a script's table.
pub mod animation {
    pub const INIT: u8 = 0;
    pub const DEATH: u8 = 1;
    pub const GROUND_ATTACK: u8 = 2;
    pub const AIR_ATTACK: u8 = 3;
    pub const GROUND_REPEAT: u8 = 5;
    pub const AIR_REPEAT: u8 = 6;
    pub const CAST: u8 = 7;
    pub const GROUND_TO_IDLE: u8 = 8;
    pub const AIR_TO_IDLE: u8 = 9;
    pub const WALK: u8 = 11;
    pub const WALK_TO_IDLE: u8 = 12;
    pub const SPECIAL_1: u8 = 13;
    pub const SPECIAL_2: u8 = 14;
    pub const ALMOST_BUILT: u8 = 15;
    pub const BUILT: u8 = 16;
    pub const LAND: u8 = 17;
    pub const LIFT_OFF: u8 = 18;
    pub const WORK: u8 = 19;
    pub const WORK_TO_IDLE: u8 = 20;
    pub const WARP_IN: u8 = 21;
    pub const DISABLE: u8 = 24;
    pub const BURROW: u8 = 25;
    pub const UNBURROW: u8 = 26;
    pub const ENABLE: u8 = 27;
}

/// One picture of a sprite, and the state of its script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    /// Its row of `images.dat`.
    pub kind: u16,
    pub flipped: bool,
    /// In pixels from the sprite's place.
    pub offset: (i16, i16),
    pub hidden: bool,
    /// How far its warping in has got.
    pub warp: u16,
    /// The frame that faces north, and how many frames on its own facing is.
    set: u16,
    turn: u8,
    /// It follows a point of the main image.
    pinned: bool,
    /// Tells it from the sprite's other images.
    tag: u8,
    animation: u8,
    /// The offsets of its next instruction and of the one after a call. Zero is none.
    next: u16,
    resume: u16,
    wait: u8,
}

impl Image {
    pub fn frame(&self) -> u16 {
        self.set.wrapping_add(self.turn.into())
    }
}

/// What a script asks of the unit or bullet that it animates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Deed {
    /// Fire at the target, with the weapon for it unless one is named, from so many pixels ahead.
    Fire {
        air: Option<bool>,
        ahead: Option<u8>,
    },
    Melee,
    Cast,
    /// Fire a row of `weapons.dat`.
    Use(u8),
    /// A bullet does its damage.
    Hit,
}

/// A stack of images in one place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sprite {
    /// Its row of `sprites.dat`.
    pub kind: u16,
    pub owner: Owner,
    pub at: Pos,
    pub facing: Angle,
    pub elevation: u8,
    /// The lowest first. A sprite with none has ended.
    pub images: Vec<Image>,
    main: u8,
    pub(crate) host: Host,
    pub(crate) deeds: Vec<Deed>,
    /// The pixels that the script has asked to move since the last step.
    pub(crate) stride: u8,
    /// What the script has made the top speed, in 256ths of a pixel.
    pub(crate) top_speed: Option<u16>,
    pub(crate) signals: u8,
    /// Its animation must not be cut short.
    pub(crate) unbreakable: bool,
    /// An attack has begun, and the script has not yet allowed the next.
    pub(crate) swinging: bool,
}

/// What scripts may know of the thing that they animate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Host {
    pub is_unit: bool,
    pub target: Option<Pos>,
    pub flying: bool,
    pub cloaked: bool,
    /// A geyser with no gas left.
    pub depleted: bool,
    /// A loose sprite that appears only where a unit could stand.
    pub needs_ground: bool,
}

impl Sprite {
    /// One with no images yet.
    pub(crate) fn new(kind: u16, owner: Owner, at: Pos, facing: Angle, elevation: u8) -> Sprite {
        Sprite { kind, owner, at, facing, elevation, ..Sprite::default() }
    }

    /// Keeps the main image from going on in this frame.
    pub(crate) fn stall_main(&mut self) {
        let main = self.images.iter_mut().filter(|image| image.tag == self.main);
        main.for_each(|image| image.wait = image.wait.saturating_add(1));
    }

    pub fn main(&self) -> Option<&Image> {
        self.images.iter().find(|image| image.tag == self.main).or(self.images.last())
    }

    /// What its main image is playing.
    pub fn animation(&self) -> u8 {
        self.main().map_or(animation::DEATH, |image| image.animation)
    }

    /// Takes a signal, if the script has raised it.
    pub(crate) fn take_signal(&mut self, signal: u8) -> bool {
        let raised = self.signals & signal != 0;
        self.signals &= !signal;
        raised
    }

    pub(crate) fn remove_images(&mut self, kinds: std::ops::Range<u16>) {
        let main = self.main;
        self.images.retain(|image| image.tag == main || !kinds.contains(&image.kind));
    }
}

/// A sound that a script or a spell has played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Noise {
    /// Its row of `sfxdata.dat`.
    pub sound: u16,
    pub at: Pos,
}

/// The offset of a length in a direction.
pub(crate) fn toward(facing: Angle, length: i32) -> Pos {
    // Bhaskara's formula for the sine, in 16 bits. It is off by less than a part in 600.
    let sine = |angle: u8| {
        let arc = i64::from(angle % 128) * (128 - i64::from(angle % 128));
        let size = ((16 * arc) << 16) / (5 * 128 * 128 - 4 * arc);
        let scaled = ((size * i64::from(length) + (1 << 15)) >> 16) as i32;
        if angle < 128 { scaled } else { -scaled }
    };
    Pos::new(sine(facing.0), -sine(facing.0.wrapping_add(64)))
}
