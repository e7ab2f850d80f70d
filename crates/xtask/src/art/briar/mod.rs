//! The Briar: living wood, thorn, moss and glow.

mod bloom;
mod boulderback;
mod cairn;
mod den;
mod elder_oak;
pub mod folk;
mod glade;
mod gloomwing;
pub mod growth;
pub mod heartwood;
mod hex_circle;
mod hexweaver;
mod lily_raft;
mod mere_serpent;
mod prowler;
mod reedbed;
mod resin_pit;
mod roost;
mod root_cellar;
mod slinger;
mod sprout;
pub mod stag_rider;
mod tender;
mod thorn_spire;
mod thornguard;
pub mod trees;

use super::building::Building;
use super::unit::{Kind, Unit};
use super::{Faction, palette};

pub(super) const FACTION: Faction = Faction {
    id: "briar",
    units: &[
        Unit::new("tender", Kind::Worker, tender::tender),
        Unit::new("thornguard", Kind::Soldier, thornguard::thornguard),
        Unit::new("slinger", Kind::Soldier, slinger::slinger),
        Unit::new("stag_rider", Kind::Heavy, stag_rider::stag_rider),
        Unit::new("boulderback", Kind::Heavy, boulderback::boulderback),
        Unit::new("hexweaver", Kind::Caster, hexweaver::hexweaver),
        Unit::new("prowler", Kind::Soldier, prowler::prowler),
        Unit::new("gloomwing", Kind::Flyer, gloomwing::gloomwing),
        Unit::new("elder_oak", Kind::Heavy, elder_oak::elder_oak),
        Unit::new("mere_serpent", Kind::Warship, mere_serpent::mere_serpent),
        Unit::new("lily_raft", Kind::Transport, lily_raft::lily_raft),
    ],
    buildings: &[
        Building::new("heartwood", 4, heartwood::heartwood),
        Building::new("greatwood", 4, heartwood::greatwood),
        Building::new("worldroot", 4, heartwood::worldroot),
        Building::new("bloom", 2, bloom::bloom),
        Building::new("den", 3, den::den),
        Building::new("root_cellar", 3, root_cellar::root_cellar),
        Building::new("resin_pit", 3, resin_pit::resin_pit),
        Building::new("glade", 3, glade::glade),
        Building::new("cairn", 3, cairn::cairn),
        Building::new("hex_circle", 3, hex_circle::hex_circle),
        Building::new("roost", 3, roost::roost),
        Building::new("reedbed", 3, reedbed::reedbed),
        Building::new("thorn_spire", 2, thorn_spire::thorn_spire),
    ],
    raise: sprout::raise,
    backdrop: palette::PINE,
};
