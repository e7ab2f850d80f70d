//! Connections, LAN discovery and the clocks of lockstep. Payloads are opaque bytes.
//!
//! Nothing here reads a clock or starts a thread. Time arrives as an argument and datagrams through
//! a [`Socket`], so the same code runs over UDP and over the seeded link in [`mock`].

mod allowance;
mod client;
mod connection;
mod discovery;
pub mod mock;
mod pieces;
mod screening;
mod server;
mod socket;
mod turns;

pub use allowance::Allowance;
pub use client::Client;
pub use connection::{Connection, Fault, Lane};
pub use discovery::{Beacon, Browser, Sighting};
pub use renetcode::generate_random_bytes as random_bytes;
pub use server::{ConnectionId, Server};
pub use socket::{Network, Socket, Udp};
pub use turns::{Metronome, Playout};

/// Where a host listens unless told otherwise.
pub const DEFAULT_PORT: u16 = 27_840;
