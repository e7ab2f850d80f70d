//! The models that stand on a diorama.

use std::{borrow::Cow, sync::Arc};

use glam::{Vec2, Vec3, Vec4};
use muster_math::Area;
use muster_sim::SimId;

use super::Level;
use crate::scene::Rgba;

/// A model as something wears it.
#[derive(Clone, Debug, PartialEq)]
pub struct Guise {
    pub model: Arc<str>,
    pub scale: Vec3,
    pub tint: Vec4,
    /// They are added to the name of each animation.
    pub words: Arc<str>,
    /// A replaceable texture's number, and the file that it stands for.
    pub skin: Option<(u32, Arc<str>)>,
    /// The words of the attachment point from which it hangs, if it is worn by a unit.
    pub point: Arc<str>,
    /// Its shadow, and the earth around it.
    pub decals: Arc<[Decal]>,
    /// Its own shape falls on the ground.
    pub casts_shadow: bool,
}

impl Guise {
    pub fn new(model: &str) -> Guise {
        let (words, skin, point, decals, casts_shadow) = Default::default();
        Guise {
            model: model.into(),
            scale: Vec3::ONE,
            tint: Vec4::ONE,
            words,
            skin,
            point,
            decals,
            casts_shadow,
        }
    }
}

/// A picture that lies on the ground, with north at its top.
#[derive(Clone, Debug, PartialEq)]
pub struct Decal {
    /// With none, it is a soft spot.
    pub picture: Option<Arc<str>>,
    /// South-west and north-east, from the place of whatever has it.
    pub corners: [Vec2; 2],
    pub colour: Rgba,
}

/// The room that a kind of unit takes, for its ring and for picking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stature {
    pub radius: f32,
    pub height: f32,
    /// The surface on which it moves, and how far above that.
    pub level: Level,
    pub altitude: f32,
}

/// How a unit appears.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub guise: Guise,
    pub altitude: f32,
    /// The speed in space for which its walk was made, or zero if that is unknown.
    pub stride: f32,
    /// An index into the team colours, in place of its owner's.
    pub colour: Option<u8>,
    /// An animation in place of standing, and the second of the match at which it began.
    pub act: Option<(Cow<'static, str>, f32)>,
    /// The animation of its casting, and whether that is repeated for as long as it casts.
    pub spell: (Cow<'static, str>, bool),
    /// How fast it moves its limbs.
    pub pace: f32,
    /// A tint that only its own side sees.
    pub mark: Vec4,
    /// It stands in a pool of its team's colour.
    pub glows: bool,
    /// The model of its portrait.
    pub face: Arc<str>,
    /// Where its shots leave, from its feet as it faces east, and how high they arc for their length.
    pub muzzle: Vec3,
    pub arc: f32,
    /// How long its remains stay.
    pub decay_seconds: f32,
}

/// A doodad, an item or an effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Extra {
    /// The same for as long as it lasts.
    pub id: u64,
    pub guise: Guise,
    pub anchor: Anchor,
    /// Anticlockwise from east, in radians.
    pub facing: f32,
    /// Its animation. One that does not loop is at its end unless it was seen to begin.
    pub act: Cow<'static, str>,
    /// The second of the match at which its `birth` or its `death` began. It stands after the one,
    /// and is gone after the other.
    pub since: Option<f32>,
    pub shown: Shown,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Flourish {
    /// A model is born and dies.
    Flash(Guise, Anchor),
    /// It flies for so many seconds, and bursts.
    Flight { guise: Guise, from: Anchor, to: Anchor, seconds: f32, arc: f32 },
    /// For so many seconds.
    Beam(Beam, f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weather {
    pub cells: Area,
    /// In space a second.
    pub fall: Vec3,
    /// The width and the length of a drop or a flake.
    pub size: Vec2,
    pub colour: Vec4,
    /// How many of each 16 cells have one over them.
    pub density: u32,
}

/// Lightning.
#[derive(Clone, Debug, PartialEq)]
pub struct Beam {
    pub ends: [Anchor; 2],
    /// With none, it is a soft glow.
    pub picture: Option<Arc<str>>,
    pub width: f32,
    pub colour: Vec4,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Place(Vec3),
    Unit(SimId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    InSight,
    /// Wherever the ground is explored. It must tell nothing of what goes on under fog.
    Charted,
    /// The same, but it only stands until it has been seen doing something else.
    Remembered,
}

/// Each holds the number that the rules give to a kind, a status or a hazard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occasion {
    Shot {
        kind: u16,
        at_air: bool,
    },
    Status(u16),
    Hazard(u16),
    /// The flames on a building, from the first and smallest.
    Burning(u16),
    Rally,
}
