//! What a map's script does with a viewer's camera, screen and music.

use muster_math::Pos;
use muster_sim::SimId;

use crate::scene::Rgba;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Direction {
    /// The latest, oldest first.
    pub shots: Vec<Shot>,
    pub follows: Option<SimId>,
    /// The corners between which the middle of the view stays.
    pub bounds: Option<[Pos; 2]>,
    /// Black bars take the place of the HUD.
    pub letterbox: bool,
    /// The person can only watch.
    pub locked: bool,
    /// It lies over the whole map.
    pub veil: Option<Rgba>,
    /// How far the view shakes, in space.
    pub quake: f32,
    /// Where `look alert` goes.
    pub alert: Option<Pos>,
    /// Those that were pointed out in the last tick.
    pub marked: Vec<SimId>,
    /// The pieces that play in turn in place of the usual ones.
    pub music: Option<Vec<String>>,
}

/// One move of the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// It is higher than that of the one before.
    pub number: u32,
    pub seconds: f32,
    pub target: Option<Pos>,
    pub framing: Option<Framing>,
}

/// What is left out is as the person has it. Lengths are in space, and angles in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    pub distance: Option<f32>,
    /// Below the horizon.
    pub dip: Option<f32>,
    /// From the top of the view to the bottom.
    pub field: Option<f32>,
    /// Anticlockwise from north.
    pub bearing: Option<f32>,
    /// Of what it looks at, above the ground.
    pub lift: Option<f32>,
}
