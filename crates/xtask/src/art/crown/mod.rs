//! The Crown: stone, timber and steel.

mod aerie;
mod barracks;
mod champion;
mod chapel;
mod chaplain;
mod cottage;
mod crossbowman;
pub mod fittings;
pub mod forge;
pub mod gear;
pub mod hall;
mod harbour;
mod hawk_rider;
pub mod horse;
mod lancer;
mod mangonel;
mod outrider;
mod pikeman;
mod sawmill;
mod scaffold;
mod serf;
mod ships;
mod stables;
pub mod walls;
mod watchtower;
mod workshop;

use super::building::Building;
use super::unit::{Kind, Unit};
use super::{Faction, palette};

pub(super) const FACTION: Faction = Faction {
    id: "crown",
    units: &[
        Unit::new("serf", Kind::Worker, serf::serf),
        Unit::new("pikeman", Kind::Soldier, pikeman::pikeman),
        Unit::new("crossbowman", Kind::Soldier, crossbowman::crossbowman),
        Unit::new("mangonel", Kind::Heavy, mangonel::mangonel),
        Unit::new("lancer", Kind::Heavy, lancer::lancer),
        Unit::new("chaplain", Kind::Caster, chaplain::chaplain),
        Unit::new("outrider", Kind::Heavy, outrider::outrider),
        Unit::new("hawk_rider", Kind::Flyer, hawk_rider::hawk_rider),
        Unit::new("champion", Kind::Soldier, champion::champion),
        Unit::new("war_galley", Kind::Warship, ships::war_galley),
        Unit::new("barge", Kind::Transport, ships::barge),
    ],
    buildings: &[
        Building::new("hall", 4, hall::hall),
        Building::new("keep", 4, hall::keep),
        Building::new("citadel", 4, hall::citadel),
        Building::new("cottage", 2, cottage::cottage),
        Building::new("barracks", 3, barracks::barracks),
        Building::new("sawmill", 3, sawmill::sawmill),
        Building::new("forge", 3, forge::forge),
        Building::new("stables", 3, stables::stables),
        Building::new("workshop", 3, workshop::workshop),
        Building::new("chapel", 3, chapel::chapel),
        Building::new("aerie", 3, aerie::aerie),
        Building::new("harbour", 3, harbour::harbour),
        Building::new("watchtower", 2, watchtower::watchtower),
    ],
    raise: scaffold::raise,
    backdrop: palette::SLATE,
};
