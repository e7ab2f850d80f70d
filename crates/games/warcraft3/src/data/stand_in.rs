//! Made-up rows for what a map names and the sheets lack.

use std::collections::BTreeSet;

use muster_formats::w3map::{W3Map, objects::Value};

use super::{Id, Sort, row::Record};

const UNIT: &str = "hp=300 regenhp=0.25 regentype=always def=0 deftype=medium spd=270 movetp=foot \
    collision=16 sight=1400 nsight=800 targtype=ground level=1 bldtm=20 reptm=20 goldcost=100 \
    cargosize=1 deathtype=3 death=3 turnrate=0.6 scale=1 modelscale=1 red=255 green=255 blue=255 \
    weapson=1 acquire=500 targs1=ground,structure,ward,debris rangen1=90 atktype1=normal \
    weaptp1=normal cool1=1.5 dice1=1 sides1=3 dmgplus1=10 dmgpt1=0.4 race=other";
const HERO: &str = "hp=100 str=20 agi=15 int=15 strplus=2 agiplus=1.5 intplus=1.5 primary=STR \
    deftype=hero atktype1=hero dmgplus1=0 dice1=2 sides1=6 def=2 spd=300 abillist=AInv mana0=100";
const SCENERY: &str = "hp=50 numvar=1 minscale=1 maxscale=1 defscale=1 fixedrot=-1";
const ITEM: &str = "hp=75 droppable=1 pawnable=1 sellable=1 scale=1 class=Permanent level=1";
/// The fields of a unit that list other units.
const UNIT_LISTS: [&[u8; 4]; 4] = [b"ubui", b"utra", b"useu", b"uupt"];

pub(super) fn of(sort: Sort, id: Id) -> Record {
    let made_up = match sort {
        Sort::Unit if id.is_hero() => format!("{UNIT} {HERO}"),
        Sort::Unit => UNIT.into(),
        Sort::Destructable | Sort::Doodad => SCENERY.into(),
        Sort::Item => ITEM.into(),
        Sort::Ability | Sort::Buff => "levels=1".into(),
        Sort::Upgrade => "maxlevel=1".into(),
    };
    let name = id.to_string();
    let cells = made_up.split_whitespace().filter_map(|pair| pair.split_once('='));
    let cells = cells.chain([("name", &*name), ("code", &*name)]);
    let cells = cells.map(|(column, value)| (column.into(), value.into())).collect();
    Record { base: id, cells, is_stand_in: true }
}

/// Every id that a map may use. Some of them are other numbers.
pub(super) fn named_by(map: &W3Map, script: &[u8]) -> BTreeSet<Id> {
    let changes = map.objects.get("w3u").into_iter().flatten().flat_map(|unit| &unit.changes);
    let lists = changes.filter_map(|change| match &change.value {
        Value::Text(list) if UNIT_LISTS.contains(&&change.field) => Some(list),
        _ => None,
    });
    let listed = lists.flat_map(|list| list.split(',')).filter_map(Id::parse);
    let words = script.split(|&byte| !(byte.is_ascii_alphanumeric() || b"'$".contains(&byte)));
    let named = listed
        .chain(words.filter_map(literal))
        .chain(map.units.iter().map(|it| Id(it.placement.kind)));
    named.filter(|id| id.0.iter().all(u8::is_ascii_alphanumeric)).collect()
}

/// The retail units' ids start with their race's letter.
pub(super) fn may_be_unit(id: Id) -> bool {
    b"hoeunz".contains(&id.0[0].to_ascii_lowercase())
}

/// Protectors rewrite `'hfoo'` as a decimal or hexadecimal number.
fn literal(word: &[u8]) -> Option<Id> {
    let number = |digits, radix| i32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok();
    match word {
        &[b'\'', a, b, c, d, b'\''] => Some(Id([a, b, c, d])),
        [b'$', digits @ ..] | [b'0', b'x', digits @ ..] => number(digits, 16).map(Id::from),
        _ if word.len() == 10 => number(word, 10).map(Id::from),
        _ => None,
    }
}
