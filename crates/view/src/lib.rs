//! What a game shows and plays, as plain data. The client draws these and knows no game's rules.

pub mod animator;
pub mod art;
pub mod card;
pub mod diorama;
pub mod direction;
pub mod face;
pub mod gauge;
pub mod hud;
pub mod look;
pub mod panel;
pub mod room;
pub mod scene;
pub mod screen;
pub mod skin;
pub mod sound;
pub mod steward;
pub mod terrain;
