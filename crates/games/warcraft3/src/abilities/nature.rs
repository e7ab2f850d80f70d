//! What abilities need to know of a kind of unit.

use muster_mechanics::rules::UnitDef;

use super::Targets;
use crate::{
    data::{Catalog, Id},
    rulebook::{self, id_in},
};

pub struct Nature {
    pub id: Id,
    pub targets: Targets,
    pub level: i32,
    /// In thousandths each second. Some kinds lose life.
    pub mana_flow: i32,
    pub healing: i32,
    /// Its mana comes back only by night.
    pub nocturnal: bool,
}

impl Nature {
    pub fn of(catalog: &Catalog, def: &UnitDef) -> Nature {
        let row = catalog.unit(id_in(&def.id));
        let either = |word, other| if row.lists("type", word) { word } else { other };
        let words = [
            either("mechanical", if def.is_building() { "mechanical" } else { "organic" }),
            if row.id.is_hero() { "hero" } else { "nonhero" },
            either("ancient", "nonancient"),
            either("sapper", "nonsapper"),
            either("undead", "living"),
            either("tauren", "other"),
        ];
        Nature {
            id: row.id,
            targets: Targets::of(row.list("targType").chain(words)),
            level: row.int("level"),
            mana_flow: row.milli("regenMana"),
            healing: row.milli("regenHP"),
            nocturnal: rulebook::ability_of(catalog, row, "Ambt")
                .is_some_and(|it| it.flag("DataE")),
        }
    }
}
