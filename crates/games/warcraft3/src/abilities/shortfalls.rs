//! The abilities that a map uses and that would do nothing.

use std::collections::BTreeSet;

use super::recipes::is_lacking;
use crate::data::{Catalog, Id, Sort};

/// The columns by which one object brings others into play.
const LEADS: &str = "Builds Trains Upgrade Sellunits Sellitems Makeitems abilList heroAbilList";

/// Each with its name, of those that the map and `more` name and that those lead to.
pub fn shortfalls(catalog: &Catalog, more: impl IntoIterator<Item = Id>) -> Vec<(Id, String)> {
    let mut due: Vec<_> = catalog.named().chain(more).collect();
    let (mut seen, mut lacking) = (BTreeSet::new(), BTreeSet::new());
    while let Some(id) = due.pop() {
        if !seen.insert(id) {
            continue;
        }
        for row in [catalog.unit(id), catalog.item(id)] {
            due.extend(LEADS.split(' ').flat_map(|column| row.ids(column)));
            let listed = row.ids("abilList").chain(row.ids("heroAbilList"));
            lacking.extend(listed.filter(|&it| catalog.find(Sort::Ability, it).is_none()));
        }
        let Some(ability) = catalog.find(Sort::Ability, id) else { continue };
        lacking.extend(is_lacking(ability).then_some(id));
        let levels = 1..=ability.int("levels").clamp(1, 100) as u16;
        due.extend(levels.flat_map(|level| ability.at(level).ids("UnitID")));
    }
    lacking
        .into_iter()
        .map(|id| (id, crate::text::plain(catalog.ability(id).text("Name"))))
        .collect()
}
