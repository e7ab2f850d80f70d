//! The tables of rules, and the names of their rows.

use std::sync::LazyLock;

use muster_formats::{dat, encode};

use super::Catalogue;
use super::table::Table;

pub static UNITS: LazyLock<Table> =
    LazyLock::new(|| Table::parse(include_str!("tables/units.txt")));

const WEAPONS: &str = include_str!("tables/weapons.txt");
const UPGRADES: &str = include_str!("tables/upgrades.txt");
const TECHNOLOGIES: &str = include_str!("tables/techdata.txt");

/// Each with as many rows as Brood War's has.
const TABLES: [(&str, usize, &str); 7] = [
    ("weapons", 130, WEAPONS),
    ("flingy", 209, include_str!("tables/flingy.txt")),
    ("upgrades", 61, UPGRADES),
    ("techdata", 44, TECHNOLOGIES),
    ("orders", 189, include_str!("tables/orders.txt")),
    ("portdata", 110, ""),
    ("mapdata", 65, ""),
];
const STRINGS: usize = 1547;

pub fn add(catalogue: &mut Catalogue) {
    catalogue.add("arr/units.dat", || dat::encode("units", UNITS.rows.len(), unit));
    for (name, rows, text) in TABLES {
        catalogue.add(format!("arr/{name}.dat"), move || {
            let table = Table::parse(text);
            dat::encode(name, rows, |column, row, place| {
                table.number(column, row, place).unwrap_or_else(|| usual(column))
            })
        });
    }
    catalogue.add("rez/stat_txt.tbl", || encode::strings(&strings()));
}

/// What a cell holds that its table leaves out. One past a table's last row stands for none.
fn usual(column: &str) -> u32 {
    match column {
        "second_subunit" | "infestation" => 228,
        "weapon" => 130,
        "technology" => 44,
        "animation" => 28,
        "obscured_order" => 189,
        "requirements" => u16::MAX.into(),
        "interruptible" | "queueable" | "factor" => 1,
        "attack_move_order" => 2,
        "direction" => 32,
        // In the editor, for any player, and open to a map's settings.
        "availability" => 463,
        _ => 0,
    }
}

fn unit(column: &str, row: usize, place: usize) -> u32 {
    let given = |column| UNITS.number(column, row, place).unwrap_or_else(|| usual(column));
    let building = || given("flags") & 1 != 0;
    match column {
        "hit_points" => given(column) << 8,
        "has_shields" => (given("shields") > 0).into(),
        "computer_idle_order" | "return_order" => given("person_idle_order"),
        "direction" if building() => 0,
        // These hover.
        "movement_flags" if matches!(row, 2 | 7 | 13 | 19 | 41 | 63 | 64 | 68 | 76) => 0xC1,
        "infestation" if row == 106 => 130,
        "brood_war" => matches!(row, 34 | 58 | 60..=63 | 97..=100 | 102..=105).into(),
        // From the top left corner of the building that it serves.
        "addon_offset" if given_flag(row, 2) => [128, 32][place],
        _ => given(column),
    }
}

fn given_flag(row: usize, flag: u32) -> bool {
    UNITS.number("flags", row, 0).is_some_and(|flags| flags & flag != 0)
}

/// A unit's name is the string of its own number. The other tables count strings from 1.
fn strings() -> Vec<String> {
    let mut strings = vec![String::new(); STRINGS];
    for (&number, unit) in &UNITS.rows {
        strings[number] = format!("{}\0*\0Units", unit.text("name").replace('_', " "));
    }
    for table in [WEAPONS, UPGRADES, TECHNOLOGIES].map(Table::parse) {
        for row in table.rows.values() {
            let label = row.number("label", 0).unwrap_or_default() as usize;
            strings[label - 1] = row.text("name").replace('_', " ");
        }
    }
    super::console::buttons().for_each(|(number, text)| strings[number] = text);
    strings
}
