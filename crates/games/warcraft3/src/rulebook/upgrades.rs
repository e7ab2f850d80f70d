//! Research. Each level of an upgrade is a shared upgrade of its own.

use std::collections::BTreeMap;

use muster_mechanics::rules::{UnitDef, UpgradeDef, UpgradeId};

use super::{
    Ladder,
    measure::{price, ticks},
    units::plain_requirements,
};
use crate::data::{Catalog, Id, Row, Sort};

/// The shared rules hold a little more than this.
const MOST_LEVELS_IN_ALL: usize = 16_000;

/// Its amounts are in thousandths.
pub(super) struct Effect {
    pub code: Id,
    pub base: i32,
    pub step: i32,
    pub subject: Option<Id>,
}

pub(super) fn effects(upgrade: Row) -> impl Iterator<Item = Effect> {
    (1..=4).filter_map(move |n| {
        Some(Effect {
            code: upgrade.first_id(&format!("effect{n}"))?,
            base: upgrade.milli(&format!("base{n}")),
            step: upgrade.milli(&format!("mod{n}")),
            subject: upgrade.first_id(&format!("code{n}")),
        })
    })
}

pub(super) fn ladders(catalog: &Catalog) -> BTreeMap<Id, Ladder> {
    let all = catalog.all(Sort::Upgrade).take(MOST_LEVELS_IN_ALL);
    let levels = |upgrade: Row, most: u8| upgrade.int("maxlevel").clamp(1, most.into()) as u8;
    let fits = |&most: &u8| {
        all.clone().map(|it| usize::from(levels(it, most))).sum::<usize>() <= MOST_LEVELS_IN_ALL
    };
    let most = [255, 100, 30, 10, 3].into_iter().find(fits).unwrap_or(1);
    let mut next = 0;
    let ladders = all.map(|upgrade| {
        let ladder = Ladder { first: UpgradeId(next), levels: levels(upgrade, most) };
        next += u16::from(ladder.levels);
        (upgrade.id, ladder)
    });
    ladders.collect()
}

pub(super) fn name(id: Id, level: u8) -> String {
    if level == 1 { id.to_string() } else { format!("{id}.{level}") }
}

pub(super) fn define(catalog: &Catalog, units: &[UnitDef]) -> Vec<UpgradeDef> {
    let ladders = catalog.digest().ladders.iter();
    let levels =
        ladders.flat_map(|(&id, ladder)| (1..=ladder.levels).map(move |level| (id, level)));
    levels.map(|(id, level)| define_level(catalog, catalog.upgrade(id), level, units)).collect()
}

fn define_level(catalog: &Catalog, upgrade: Row, level: u8, units: &[UnitDef]) -> UpgradeDef {
    let tier = level - 1;
    let grown = |name: &str| {
        let more = upgrade.int(&format!("{name}mod")).saturating_mul(tier.into());
        upgrade.int(&format!("{name}base")).saturating_add(more)
    };
    // One unit is taken off the list and another put on it.
    let swapped = |sign: i32| {
        let mut changes = effects(upgrade).filter(|it| it.code == Id::of("rtma") && level == 1);
        let id = changes.find(|it| it.base.signum() == sign)?.subject?.to_string();
        units.iter().find(|def| def.id == id)
    };
    let form = |def: &UnitDef| (def.is_building(), def.size, def.rows(), def.realm);
    let swap = swapped(1).zip(swapped(-1)).filter(|(from, to)| form(from) == form(to));
    UpgradeDef {
        id: name(upgrade.id, level),
        name: upgrade.item("Name", tier.into()).into(),
        blurb: upgrade.item("Ubertip", tier.into()).into(),
        price: price(grown("gold"), grown("lumber")),
        time: ticks(grown("time").saturating_mul(1000)),
        requires: plain_requirements(catalog, upgrade, tier),
        after: (level > 1).then(|| name(upgrade.id, tier).as_str().into()),
        tags: vec![upgrade.id.to_string()],
        converts: swap.map(|(from, to)| ((*from.id).into(), (*to.id).into())).into_iter().collect(),
        ..UpgradeDef::default()
    }
}
