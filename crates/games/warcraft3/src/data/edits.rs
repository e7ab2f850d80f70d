//! A map's object edits, laid over the game's tables.

use std::{collections::BTreeMap, sync::LazyLock};

use muster_formats::w3map::{
    W3Map,
    objects::{Change, Object, Value},
};

use super::{
    Id, Sort,
    row::{Record, is_blank},
    stand_in,
    table::Table,
};

static FIELDS: LazyLock<BTreeMap<Id, &str>> = LazyLock::new(|| {
    let lines = include_str!("fields.txt").lines().filter(|line| !line.starts_with('#'));
    let pairs = lines.flat_map(str::split_whitespace).filter_map(|pair| pair.split_once('='));
    pairs.map(|(field, column)| (Id::of(field), column)).collect()
});

/// The name of the cell that a change sets.
pub(super) fn cell_of(sort: Sort, change: &Change) -> Option<String> {
    let level = change.level.max(1);
    let Some(column) = FIELDS.get(&Id(change.field)) else {
        // Each ability has fields of its own, which say which of its data columns they are.
        return match (sort, change.column, &change.value) {
            (Sort::Ability, place @ 1..=26, _) => {
                Some(format!("data{}{level}", char::from(b'a' + place as u8 - 1)))
            }
            (Sort::Ability, 0, Value::Text(_)) if change.level > 0 => {
                Some(format!("unitid{level}"))
            }
            _ => None,
        };
    };
    Some(match (column.split_once(':'), column.split_at(column.len() - 1)) {
        (Some((name, "*")), _) => format!("{name}#{}", level - 1),
        (Some((name, place)), _) => format!("{name}#{place}"),
        (_, (name, "*")) if sort == Sort::Doodad => format!("{name}{level:02}"),
        (_, (name, "*")) => format!("{name}{level}"),
        (_, (name, "+")) if level > 1 => format!("{name}{}", level - 1),
        (_, (name, "+")) => name.into(),
        _ => (*column).into(),
    })
}

/// Makes the new objects first: they start from the game's own, not from the map's edits of those.
pub(super) fn apply(table: &mut Table, sort: Sort, objects: &[&Object], map: &W3Map) {
    let mut fresh = Table::new();
    for object in objects {
        let (id, base) = (Id(object.id), Id(object.base));
        if id != base || !table.contains_key(&id) {
            let copy = || table.get(&base).cloned().unwrap_or_else(|| stand_in::of(sort, base));
            fresh.entry(id).or_insert_with(copy);
        }
    }
    table.append(&mut fresh);
    for object in objects {
        let record = table.entry(Id(object.id)).or_default();
        object.changes.iter().for_each(|change| set(record, sort, change, map));
    }
}

fn set(record: &mut Record, sort: Sort, change: &Change, map: &W3Map) {
    let Some(cell) = cell_of(sort, change) else { return };
    let value = match &change.value {
        Value::Integer(number) => number.to_string(),
        Value::Real(number) => number.to_string(),
        Value::Text(text) if is_blank(text) => String::new(),
        Value::Text(text) => map.text(text).into(),
    };
    record.cells.insert(cell.into(), value.into());
}
