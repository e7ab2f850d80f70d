//! The sprites of Marches: units, buildings, effects, icons and portraits, and `art.ron`, which
//! lists them.

pub mod beast;
pub mod briar;
mod building;
mod contact;
pub mod crown;
pub mod effects;
pub mod figure;
pub mod flight;
pub mod gold_mine;
pub mod icons;
pub mod kit;
pub mod palette;
pub mod pose;
mod sailing;
mod sheet;
mod title;
pub mod unit;

use anyhow::Result;
use muster_view::art::Art;

use crate::oven::Oven;
use crate::studio::Ramp;
use building::{Building, Raise};
pub use contact::Contact;
use sheet::Film;
use unit::Unit;

const INDEX: &str = "art.ron";

struct Faction {
    id: &'static str,
    units: &'static [Unit],
    buildings: &'static [Building],
    raise: Raise,
    /// What its icons and portraits are set against.
    backdrop: Ramp,
}

const FACTIONS: [Faction; 2] = [crown::FACTION, briar::FACTION];

/// How a unit of Marches is drawn.
pub fn unit(id: &str) -> fn(kit::Pen, kit::Pose) {
    let mut units = FACTIONS.iter().flat_map(|faction| faction.units);
    units.find(|unit| unit.id == id).expect("a unit of Marches").draw
}

pub fn building(id: &str) -> fn(kit::Pen, f32) {
    let mut all = FACTIONS.iter().flat_map(|faction| faction.buildings).chain([&gold_mine::MINE]);
    all.find(|building| building.id == id).expect("a building of Marches").draw
}

/// Bakes what is wanted. The index keeps its old entries for the rest.
pub fn bake(oven: &Oven) -> Result<()> {
    let mut art: Art = match oven.wants("art/") {
        true => Art::default(),
        false => oven.read_ron(INDEX)?,
    };
    let mut sheet = |group: &str, id: &str, shoot: &dyn Fn() -> Film| -> Result<()> {
        let name = format!("art/{group}/{id}");
        if oven.wants(&name) {
            art.sheets.insert(id.into(), shoot().write(oven, format!("{name}.grp"))?);
        }
        Ok(())
    };
    for faction in FACTIONS {
        for unit in faction.units {
            sheet(&format!("{}/units", faction.id), unit.id, &|| unit.film())?;
        }
        for building in faction.buildings {
            let shoot = || building.film(Some(faction.raise));
            sheet(&format!("{}/buildings", faction.id), building.id, &shoot)?;
        }
    }
    for effect in effects::EFFECTS {
        sheet("effects", effect.id, &|| effect.film())?;
    }
    sheet("neutral", gold_mine::MINE.id, &|| gold_mine::MINE.film(None))?;
    if oven.wants("art/icons") {
        art.icons = icons::icons(oven)?;
    }
    if oven.wants("art/portraits") {
        art.portraits = icons::portraits(oven)?;
    }
    if oven.wants("art/title") {
        title::bake(oven)?;
    }
    art.palette.file = "art/palette.pal".into();
    art.team_colours = palette::team_colours();
    oven.write(&art.palette.file, &palette::bytes())?;
    oven.write_ron(INDEX, &art, 4)
}
