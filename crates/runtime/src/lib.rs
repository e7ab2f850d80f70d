//! Whole matches: setting one up, running it, saving it, recording it and playing it back.

mod campaign;
mod containment;
mod differences;
mod game;
pub mod installed;
pub mod lent;
mod mission;
mod modding;
mod playback;
mod recorder;
mod saving;
pub mod scenario;
mod setup;
mod simulation;
mod stalls;
mod stored;
mod twins;

pub use campaign::{Briefing, Campaign, Passage, Recital, Request, Saga, saga_of};
pub use containment::contained;
pub use game::{Game, Opening, map_name, read_rules};
pub use mission::Mission;
pub use muster_ai::{Adviser, Level, Sentry};
pub use playback::Playback;
pub use saving::Unwritten;
pub use setup::{Control, Entrant, Setup};
pub use simulation::Match;
pub use stalls::Stalls;
pub use stored::Header;
pub use twins::Twins;
