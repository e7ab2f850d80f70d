//! Menus, HUD and console, as functions of view data.
//!
//! The [`Interface`] reads a [`Face`](muster_view::face::Face) and the cvars, and acts only by
//! submitting console commands. It knows no game and no renderer.

mod chat;
mod cursor;
mod dialogs;
mod dropdown;
mod fonts;
mod hud;
mod inspector;
mod interface;
pub mod live;
mod overlay;
mod pictures;
mod screens;
mod setting;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod widgets;

pub use interface::Interface;
use theme::Theme;
