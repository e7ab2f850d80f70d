//! What a game shows and plays, as plain data. The client draws these and knows no game's rules.
//!
//! A game supplies a [`look::Look`], which holds its [`art`], its [`terrain`] or [`diorama`], and
//! its [`card`]. Its [`screen`]s, [`skin`] and [`sound`]s are files. For what data cannot say, it may
//! add an [`animator`] and a [`steward`]. From those the engine makes a [`scene`], a [`hud`] and a
//! [`face`] for each frame.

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
