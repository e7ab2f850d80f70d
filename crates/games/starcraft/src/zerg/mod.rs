//! What only the Zerg do.

pub(crate) mod ambush;
pub(crate) mod creep;
pub(crate) mod infestation;
pub(crate) mod larvae;
pub(crate) mod nydus;
