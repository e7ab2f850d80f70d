//! What a seat adds to the picture of a match. Places are in map pixels unless they are cells.

use bevy_ecs::prelude::*;
use muster_math::{Cell, Pos};
use muster_mechanics::{Owner, Target, rules::Kind};
use muster_sim::SimId;
use muster_view::diorama::Eye;
use muster_view::scene::{Lens, Point, pixels};

use crate::{Seat, aim::Aim, lookout::Lookout};

#[derive(Clone, Debug, Default)]
pub struct Outlook {
    /// Whose fog is shown. [`Owner::NEUTRAL`] sees everything.
    pub viewer: Owner,
    pub lens: Lens,
    /// It takes the place of the lens over a diorama.
    pub eye: Option<Eye>,
    /// Whose portrait the HUD shows.
    pub subject: Option<SimId>,
    pub selection: Vec<SimId>,
    pub hovered: Option<SimId>,
    /// Two opposite corners.
    pub drag_box: Option<[Point; 2]>,
    pub markers: Vec<Marker>,
    pub ghost: Option<Ghost>,
    /// The middle and the radius of the spell that is being aimed.
    pub aim: Option<(Pos, i32)>,
}

/// The answer to an order, at the place that it names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub target: Target,
    pub hostile: bool,
    /// In seconds.
    pub age: f32,
}

impl Marker {
    pub const SECONDS: f32 = 0.6;
}

/// The building that is being placed.
#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    pub kind: Kind,
    /// Its top left cell.
    pub corner: Cell,
    pub blocked: Vec<Cell>,
}

impl Seat {
    /// Where a place on the ground is in the window, as the camera stands now.
    pub fn projection(&self) -> impl Fn(Pos) -> Point + use<> {
        let camera = self.camera.clone();
        move |at| camera.to_window(pixels(at)).into()
    }

    pub fn outlook(&self, world: &World) -> Outlook {
        let look = &Lookout::new(world, self.role);
        let mut outlook = Outlook {
            viewer: look.viewer,
            lens: self.lens(),
            eye: self.camera.solid().map(|(_, eye)| eye),
            subject: self.selection.lead().first().map(|who| who.id),
            selection: self.selection().to_vec(),
            drag_box: self.drag_box(),
            markers: self.markers.clone(),
            ..Outlook::default()
        };
        let Some(point) = self.hovering() else { return outlook };
        let place = self.camera.place(point);
        match self.aim {
            Some(Aim::Cast(ability)) if let Some(kind) = self.site_for(ability) => {
                outlook.ghost = Some(self.ghost_at(look, kind, place));
            }
            Some(Aim::Build(kind)) => outlook.ghost = Some(self.ghost_at(look, kind, place)),
            Some(Aim::Cast(spell)) if look.rules[spell].radius > 0 => {
                outlook.aim = Some((place, look.rules[spell].radius.into()));
            }
            _ => outlook.hovered = self.picker().foremost(look, point).map(|who| who.id),
        }
        outlook
    }
}
