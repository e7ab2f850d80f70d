//! What the retail program had compiled in: who makes what, what that needs, and the buttons.
//!
//! The tree is BWAPI's (`whatBuilds`, `requiredUnits`, `whatUpgrades`, `whatResearches`,
//! `whatUses`). The places of the buttons are from memory of the game.

mod boons;
mod cards;
mod requirements;
mod spells;

pub(crate) use boons::{BOONS, Boon, born_with};
pub(crate) use cards::{Deed, Page, buttons, is_researched, research_button};
pub(crate) use requirements::{attachment, is_expansion, requires, upgrade_requires};
pub(crate) use spells::{Aim, Spell, spell};
