//! Network play, over a seeded link inside the process and between real processes on loopback.

mod content;
mod costs;
mod hostile;
mod lobby;
mod lockstep;
mod mods;
mod processes;
mod returns;
mod table;
mod tampering;
