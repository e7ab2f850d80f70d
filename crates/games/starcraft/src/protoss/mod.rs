//! What only the Protoss do.

pub(crate) mod archon;
pub(crate) mod battery;
pub(crate) mod hangar;
pub(crate) mod psi;
pub(crate) mod recall;
pub(crate) mod warp;
