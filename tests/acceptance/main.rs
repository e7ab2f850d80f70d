//! Tests of the product as users meet it.

mod altered;
mod armies;
mod art;
mod campaigns;
mod commands;
mod computer;
mod console;
mod diplomacy;
mod disasters;
mod files;
#[cfg(target_os = "linux")]
mod forgeries;
mod installs;
mod jass;
mod layers;
mod matches;
mod mods;
mod network;
mod new_game;
#[cfg(target_os = "linux")]
mod package;
mod program;
mod replays;
mod saves;
mod scenarios;
mod soak;
mod stand_ins;
mod starcraft_seat;
mod stored;
#[cfg(all(feature = "client", target_os = "linux"))]
mod window;
