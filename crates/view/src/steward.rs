//! For games whose units have buttons that their kinds do not tell: skills, items and wares.

use bevy_ecs::world::World;
use muster_math::Pos;
use muster_mechanics::{Action, Owner, Refusal, Target, rules::AbilityId};
use muster_sim::SimId;

use crate::card::Place;
use crate::direction::Direction;
use crate::hud::{Button, Hud, Tone};
use crate::scene::{Point, Rgba};
use crate::sound::Deed;

/// Reads a game's own state for a seat. It shows a viewer nothing that is hidden from that player.
pub trait Steward: Send + Sync {
    /// The game's own buttons on a page of a card, spells included. Page 0 is the main one. `units`
    /// are in sight and of one kind, and may be another player's, as a shop is.
    fn offers(&self, world: &World, viewer: Owner, units: &[SimId], page: u8) -> Vec<Offer>;

    /// What a unit carries, slot by slot.
    fn pockets(&self, world: &World, unit: SimId) -> Vec<Option<Offer>>;

    /// Puts down, gives away or moves what is in a pocket.
    fn hand_over(&self, world: &World, unit: SimId, pocket: u8, to: Recipient) -> Option<Action>;

    /// Those who always have a button, the dead included.
    fn heroes(&self, world: &World, viewer: Owner) -> Vec<(SimId, Button)>;

    /// Adds to what the seat has filled in. `subject` is the one selected unit, if it is in sight.
    fn annotate(&self, world: &World, viewer: Owner, subject: Option<SimId>, hud: &mut Hud);

    /// What is written over the map, and over whatever the pointer is on.
    fn captions(&self, world: &World, viewer: Owner, pointed: Option<Target>) -> Vec<Caption>;

    /// Of the last tick.
    fn news(&self, world: &World, viewer: Owner) -> Vec<News>;

    fn direction(&self, world: &World, viewer: Owner) -> Direction;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub text: String,
    /// It stands above a unit's head, or on the ground.
    pub over: Target,
    /// How much higher, in space.
    pub height: f32,
    /// To the right and up. This and the size are shares of the window's height.
    pub shift: Point,
    /// With none, it is a label in a frame.
    pub size: Option<f32>,
    pub colour: Rgba,
}

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Notice(String, Tone, Option<Pos>),
    /// It rises and fades.
    Rising(Caption),
    /// One of a thing's sounds, which is heard if its place is in view.
    Sound(String, Deed, Pos),
}

/// A button, and what it does.
#[derive(Clone, Debug, Default)]
pub struct Offer {
    pub button: Button,
    pub place: Place,
    pub press: Press,
    /// For the right button of the mouse.
    pub other: Press,
    /// Why a press would come to nothing.
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Press {
    #[default]
    Nothing,
    Act(Vec<Action>),
    /// Waits for a target.
    Aim(AbilityId),
    /// A page of the game's own.
    Open(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipient {
    Target(Target),
    Pocket(u8),
}
