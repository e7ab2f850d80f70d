//! The application around a match: commands, settings, screens and pacing.
//!
//! The [`Shell`] is all of the program but its window. A host gives it keys, frames and ticks, and
//! draws its face; a headless run gives it typed lines and draws nothing.

mod cheats;
mod check;
mod commands;
mod crash;
mod diplomacy;
mod face;
mod games;
mod input;
mod installs;
mod lobby;
mod map_list;
mod matches;
mod menus;
mod missions;
mod mods;
mod mounts;
mod narration;
mod network;
mod overlay;
mod replays;
mod report;
mod roster;
mod saves;
mod seating;
mod session;
mod settings;
mod shelf;
mod shell;
mod signals;
#[cfg(test)]
mod tests;

pub use mounts::Cartridge;
pub use narration::Voice;
pub use session::Session;
pub use settings::{VIDEO_MODES, video_mode, window_size};
pub use shell::{Boot, Shell};
