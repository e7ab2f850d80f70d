//! A map's scenario file, and the match that it opens.

mod ground;
mod opening;
mod properties;
mod settings;
pub(crate) mod slots;
mod source;

use std::sync::Arc;

use bevy_ecs::prelude::*;
pub(crate) use ground::{CREPT, TILESETS};
use muster_formats::chk::Chk;
use muster_math::{Grid, Pos};
use muster_mechanics::{Battlefield, Owner, Relief};
pub use opening::Mode;
pub(crate) use opening::{is_resource, open};
pub use properties::{Properties, create, set_enabled};
pub(crate) use settings::bar_expansion;
pub(crate) use slots::first_person;
pub(crate) use source::{Origin, Script, scenario_in};

use crate::sprite::PIXEL;

/// The slot that owns what is nobody's.
pub const NEUTRAL_SLOT: u8 = 11;

/// The scenario of the match. It stays as it was at the start, and is valid after a load too.
#[derive(Resource, Clone, Default)]
pub struct Scenario {
    /// A match on a map that was drawn in text has none.
    pub chk: Option<Arc<Chk>>,
    pub mode: Mode,
    pub(crate) origin: Option<Origin>,
    /// For each player, their slot in the map.
    pub(crate) slots: Vec<u8>,
    pub(crate) land: Arc<ground::Land>,
}

impl Scenario {
    /// None for a slot that nobody has taken.
    pub fn owner_of(&self, slot: u8) -> Option<Owner> {
        let taken = self.slots.iter().position(|&it| it == slot).map(|place| Owner(place as u8));
        taken.or((slot == NEUTRAL_SLOT).then_some(Owner::NEUTRAL))
    }

    pub fn slot_of(&self, owner: Owner) -> u8 {
        self.slots.get(owner.index()).copied().unwrap_or(NEUTRAL_SLOT)
    }

    /// Low, middle or high ground: 0, 1 or 2.
    pub fn height_at(&self, at: Pos) -> u8 {
        fine(&self.land.levels, at).unwrap_or(0)
    }

    /// Whether a tree or the like shelters whoever stands there.
    pub fn gives_cover(&self, at: Pos) -> bool {
        self.land.cover.get(at.cell()) == Some(&true)
    }

    /// Puts it in a world, with its relief.
    pub(crate) fn settle(self, world: &mut World) {
        world.insert_resource(self.land.relief.clone());
        world.insert_resource(self);
    }
}

/// A map that was drawn in text is walked on the fine grid too.
pub(crate) fn refine_drawn_map(map: Res<Battlefield>, mut relief: ResMut<Relief>) {
    if relief.walkable.width() == 0 {
        *relief = ground::plain(&map.0.ground);
    }
}

fn fine<T: Copy>(grid: &Grid<T>, at: Pos) -> Option<T> {
    grid.get(at.scaled(Relief::GRAIN, 1).cell()).copied()
}

fn at_pixel(x: u16, y: u16) -> Pos {
    Pos::new(i32::from(x) * PIXEL, i32::from(y) * PIXEL)
}
