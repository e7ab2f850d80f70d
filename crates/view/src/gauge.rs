//! How a game marks what is selected, where it has figures of its own for that.

use crate::art::Rgb;

/// Of one kind of unit, in map pixels from its place on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stance {
    /// How far to the left, up, to the right and down a click still hits it. With no reach at all, it
    /// is neither picked nor marked on the minimap.
    pub reach: [u16; 4],
    pub ring_width: u16,
    /// How far below it the ring's middle lies. Its bars hang under the ring.
    pub ring_drop: u16,
    pub bar_width: u16,
    /// Half the width of the ground on which it powers buildings.
    pub field: u16,
}

impl Stance {
    pub fn is_tangible(&self) -> bool {
        self.reach != [0; 4]
    }
}

/// A run of palette indices in the portraits, whose colours show how a unit fares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dial {
    pub first: u8,
    /// It reads the shields, and not the health.
    pub shields: bool,
    /// The colours of the run, from nothing left to all.
    pub steps: Vec<Vec<Rgb>>,
}

impl Dial {
    /// The step for shares of health and of shields. Only what is whole gets the last.
    pub fn step(&self, shares: [f32; 2]) -> usize {
        let (share, last) = (shares[usize::from(self.shields)], self.steps.len().saturating_sub(1));
        ((share * last as f32) as usize).max((share > 0.0).into()).min(last)
    }
}
