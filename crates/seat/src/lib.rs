//! One person's place at a match: camera, selection, groups, card page and half-given order.
//!
//! A [`Seat`] is a plain value, so several can share one army. Everything that a person does
//! reaches it as a console command. It reads the match only through its viewer's
//! [`Vision`](muster_mechanics::Vision), and changes it only by handing over commands.

mod aim;
mod alerts;
mod arrangement;
mod camera;
mod captions;
mod card;
mod commands;
mod deeds;
mod directing;
mod groups;
mod hud;
mod lookout;
mod mouse;
mod offers;
mod orders;
mod outlook;
mod perspective;
mod picking;
mod production;
mod report;
mod seat;
mod selection;
mod story;
#[cfg(test)]
mod tests;
mod travel;

pub use commands::{handles, register};
pub use mouse::Pointing;
pub use outlook::{Ghost, Marker, Outlook};
pub use seat::{Habits, Role, Seat};
pub use story::describe_objective;
