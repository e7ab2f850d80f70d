//! A map's own values for units, upgrades and research, and what it allows each player.
//!
//! Each section is its columns one after another. Brood War's have more rows, and other tags.

use bevy_ecs::world::World;
use muster_formats::chk::{Chk, SLOTS};
use muster_mechanics::{
    Player, Players, Rules,
    rules::{AbilityId, Kind, UpgradeId},
};

use crate::{
    ids::{ability, tech, unit, upgrade},
    rulebook::{Values, levels},
    tables::Tables,
    tech::{is_expansion, is_researched, spell},
};

const UNITS: usize = unit::COUNT as usize;

struct Section<'a> {
    bytes: &'a [u8],
    rows: usize,
}

impl<'a> Section<'a> {
    /// The first of some sections that is whole. `size` gives its bytes from its rows.
    fn find(
        chk: &'a Chk,
        editions: [(&[u8; 4], usize); 2],
        size: fn(usize) -> usize,
    ) -> Option<Section<'a>> {
        editions.into_iter().find_map(|(tag, rows)| {
            Some(Section {
                bytes: chk.sections.get(tag).filter(|it| it.len() >= size(rows))?,
                rows,
            })
        })
    }

    fn word(&self, start: usize, row: usize) -> u16 {
        u16::from_le_bytes([self.bytes[start + 2 * row], self.bytes[start + 2 * row + 1]])
    }

    /// The rows that do not use their defaults.
    fn changed(&self, rows: usize) -> impl Iterator<Item = usize> {
        (0..rows).filter(|&row| self.bytes[row] == 0)
    }

    /// One of so many values that are given for each slot and for all, and a flag says which counts.
    fn for_slot(&self, values: usize, which: usize, slot: usize, row: usize) -> u8 {
        let (table, shared) = (SLOTS * self.rows, values * SLOTS * self.rows);
        let general = self.bytes[shared + values * self.rows + slot * self.rows + row] != 0;
        self.bytes[row
            + if general { shared + which * self.rows } else { which * table + slot * self.rows }]
    }
}

fn upgrade_limits(chk: &Chk) -> Option<Section<'_>> {
    Section::find(chk, [(b"PUPx", 61), (b"UPGR", 46)], |rows| rows * (3 * SLOTS + 2))
}

pub(super) fn has_values(chk: &Chk) -> bool {
    [b"UNIx", b"UNIS", b"UPGx", b"UPGS", b"TECx", b"TECS", b"PUPx", b"UPGR"]
        .iter()
        .any(|&tag| chk.sections.contains_key(tag))
}

pub(super) fn values(tables: &Tables, chk: &Chk) -> Values {
    let mut values = Values::of(tables);
    if let Some(section) =
        Section::find(chk, [(b"UNIx", 130), (b"UNIS", 100)], |weapons| 16 * UNITS + 4 * weapons)
    {
        section
            .changed(UNITS)
            .for_each(|row| override_unit(tables, chk, &section, row, &mut values));
    }
    if let Some(section) =
        Section::find(chk, [(b"UPGx", 61), (b"UPGS", 46)], |rows| 13 * rows + rows % 2)
    {
        for row in section.changed(section.rows.min(values.upgrades.len())) {
            let it = &mut values.upgrades[row];
            let word = |column| {
                section.word(section.rows.next_multiple_of(2) + 2 * column * section.rows, row)
            };
            [it.minerals, it.minerals_step, it.gas, it.gas_step, it.time, it.time_step] =
                std::array::from_fn(word);
        }
    }
    if let Some(section) = Section::find(chk, [(b"TECx", 44), (b"TECS", 24)], |rows| 9 * rows) {
        for row in section.changed(section.rows.min(values.techs.len())) {
            let it = &mut values.techs[row];
            let word = |column| section.word(section.rows + 2 * column * section.rows, row);
            [it.minerals, it.gas, it.time, it.energy] = std::array::from_fn(word);
        }
    }
    if let Some(section) = upgrade_limits(chk) {
        for (row, upgrade) in values.upgrades.iter_mut().enumerate().take(section.rows) {
            let named = (0..SLOTS)
                .flat_map(|slot| [0, 1].map(|which| section.for_slot(2, which, slot, row)));
            upgrade.levels = named.fold(upgrade.levels, u8::max);
        }
    }
    values
}

fn override_unit(tables: &Tables, chk: &Chk, section: &Section, row: usize, values: &mut Values) {
    let (kind, unit) = (Kind(row as u16), &mut values.units[row]);
    let word = |column: usize| section.word(column * UNITS, row);
    unit.hit_points =
        u32::from(section.word(UNITS, 2 * row)) | u32::from(section.word(UNITS, 2 * row + 1)) << 16;
    unit.armour = section.bytes[7 * UNITS + row];
    [unit.shields, unit.build_time, unit.minerals, unit.gas] = [5, 8, 10, 12].map(word);
    let name = usize::from(word(14)).checked_sub(1).and_then(|string| chk.strings.get(string));
    values.names.extend(name.map(|name| (kind, name)));
    let weapons =
        [false, true].into_iter().filter_map(|air| tables.weapon_of(kind, air)).map(usize::from);
    for weapon in weapons.filter(|&weapon| weapon < section.rows) {
        values.weapons[weapon].damage = section.word(16 * UNITS, weapon);
        values.weapons[weapon].bonus = section.word(16 * UNITS + 2 * section.rows, weapon);
    }
}

/// Gives a player the research that the map does, and bars what it does not allow.
pub(super) fn restrict(chk: &Chk, rules: &Rules, slot: usize, player: &mut Player) {
    if let Some(section) = Section::find(chk, [(b"PUNI", UNITS); 2], |rows| rows * (2 * SLOTS + 1))
    {
        let barred = (0..UNITS).filter(|&row| section.for_slot(1, 0, slot, row) == 0);
        player.bans.kinds.extend(barred.map(|row| Kind(row as u16)));
    }
    if let Some(section) = upgrade_limits(chk) {
        for row in 0..section.rows {
            let [most, first] =
                [0, 1].map(|which| usize::from(section.for_slot(2, which, slot, row)));
            player.upgrades.extend(levels(rules, UpgradeId(row as u16)).take(first));
            player.bans.upgrades.extend(levels(rules, UpgradeId(row as u16)).skip(most.max(first)));
        }
    }
    let Some(section) =
        Section::find(chk, [(b"PTEx", 44), (b"PTEC", 24)], |rows| rows * (3 * SLOTS + 2))
    else {
        return;
    };
    for row in 0..section.rows {
        let research = tech::research(row as u16);
        match [0, 1].map(|which| section.for_slot(2, which, slot, row) != 0) {
            [_, true] => _ = player.upgrades.insert(research),
            [false, _] if is_researched(research) => {
                player.bans.upgrades.insert(research);
                let taught =
                    |&it: &AbilityId| spell(it).is_some_and(|it| it.tech == Some(research));
                player.bans.abilities.extend((0..ability::COUNT).map(AbilityId).filter(taught));
            }
            _ => {}
        }
    }
}

/// Bars all that came with Brood War. The first edition has 46 upgrades and 24 technologies.
pub(crate) fn bar_expansion(world: &mut World) {
    for (_, player) in world.resource_mut::<Players>().iter_mut() {
        player.bans.kinds.extend((0..unit::COUNT).map(Kind).filter(|&kind| is_expansion(kind)));
        player.bans.upgrades.extend((46..upgrade::COUNT).map(UpgradeId));
        player.bans.upgrades.extend((24..tech::COUNT).map(tech::research));
    }
}
