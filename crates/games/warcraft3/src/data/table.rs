//! The objects of one sort, joined from their sheets and profiles.

use std::{collections::BTreeMap, sync::Arc};

use muster_formats::slk::Sheet;

use super::{
    Id,
    profile::Profiles,
    row::{Record, is_blank},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Unit,
    Item,
    Destructable,
    Buff,
    Ability,
    Doodad,
    Upgrade,
}

impl Sort {
    /// In the order of [`KINDS`](muster_formats::w3map::objects::KINDS).
    pub const ALL: [Sort; 7] = [
        Sort::Unit,
        Sort::Item,
        Sort::Destructable,
        Sort::Buff,
        Sort::Ability,
        Sort::Doodad,
        Sort::Upgrade,
    ];

    /// The first lists the objects, and the others add columns.
    pub fn sheets(self) -> &'static [&'static str] {
        match self {
            Sort::Unit => &[
                "Units/UnitData.slk",
                "Units/UnitBalance.slk",
                "Units/UnitUI.slk",
                "Units/UnitWeapons.slk",
                "Units/UnitAbilities.slk",
            ],
            Sort::Item => &["Units/ItemData.slk"],
            Sort::Destructable => &["Units/DestructableData.slk"],
            Sort::Buff => &["Units/AbilityBuffData.slk"],
            Sort::Ability => &["Units/AbilityData.slk"],
            Sort::Doodad => &["Doodads/Doodads.slk"],
            Sort::Upgrade => &["Units/UpgradeData.slk"],
        }
    }
}

pub(super) type Table = BTreeMap<Id, Record>;

/// The profiles are one pool: optimised maps put any object's section in any of them.
pub(super) fn profile_names() -> impl Iterator<Item = String> {
    let races = ["Campaign", "Human", "Neutral", "NightElf", "Orc", "Undead"].into_iter();
    let racial =
        races.flat_map(|race| ["Unit", "Ability", "Upgrade"].map(|of| [race, of].concat()));
    let stems = racial.chain(["CommonAbility", "ItemAbility", "Item", "Command"].map(String::from));
    stems.flat_map(|stem| ["Func", "Strings"].map(|part| format!("Units/{stem}{part}.txt")))
}

pub(super) fn join_sheet(table: &mut Table, sheet: &Sheet, adds_rows: bool) {
    let names: BTreeMap<u32, Arc<str>> =
        sheet.row(1).map(|(column, name)| (column, modern_name(name).into())).collect();
    for (&(row, _), id) in sheet.cells.iter().filter(|&(&(row, column), _)| row > 1 && column == 1)
    {
        let Some(id) = Id::parse(id).filter(|id| adds_rows || table.contains_key(id)) else {
            continue;
        };
        let record = table.entry(id).or_insert_with(|| Record { base: id, ..Record::default() });
        for (column, value) in sheet.row(row).skip(1) {
            if let Some(name) = names.get(&column) {
                record.cells.insert(name.clone(), if is_blank(value) { "" } else { value }.into());
            }
        }
    }
}

/// Reign of Chaos calls the second number of an ability's first level `Data12`, not `DataB1`.
fn modern_name(column: &str) -> String {
    let column = column.to_ascii_lowercase();
    match column.strip_prefix("data").map(str::as_bytes) {
        Some(&[level @ b'1'..=b'9', place @ b'1'..=b'9']) => {
            format!("data{}{}", char::from(place - b'1' + b'a'), char::from(level))
        }
        _ => column,
    }
}

/// The retail files spell some sections in another letter case than their ids.
pub(super) fn join_profiles(table: &mut Table, profiles: &Profiles) {
    let folded: BTreeMap<_, _> =
        profiles.0.iter().map(|(name, cells)| (name.to_ascii_lowercase(), cells)).collect();
    for (id, record) in table {
        let name = id.to_string();
        let loosely = || folded.get(&name.to_ascii_lowercase()).copied();
        let cells = profiles.0.get(&name).or_else(loosely).into_iter().flatten();
        for (key, value) in cells {
            // A sheet's `name` is only the editor's. Its other columns are not the profile's to set.
            if &**key == "name" || !record.cells.contains_key(key) {
                record.cells.insert(key.clone(), value.clone());
            }
        }
    }
}
