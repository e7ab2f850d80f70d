//! What only the Terrans do.

pub(crate) mod addons;
pub(crate) mod bunker;
pub(crate) mod flight;
pub(crate) mod medic;
pub(crate) mod mines;
pub(crate) mod nuke;
