//! The catalog as shared rules.
//!
//! Whatever a map has made of its objects, the result is playable: a reference to something that is
//! not there is dropped, and a number is clamped to what the engine holds.

pub mod measure;
mod traits;
mod units;
mod upgrades;
mod weapons;
pub mod work;

use std::collections::BTreeMap;

use anyhow::Result;
use bevy_ecs::prelude::*;
use measure::{price, word};
use muster_map::Ground;
use muster_mechanics::{
    Rules, Unit, Units,
    rules::{
        FactionDef, ForestDef, Kind, Policy, Realm, ResourceDef, Rulebook, UnitDef, UpgradeId,
    },
};
use muster_sim::SimId;
pub use traits::{Digest, Form, Ladder, Regeneration, Study, Traits, ability_of};
pub use units::requirement_column;
pub use weapons::{Armour, Attack, Delivery, MOST_DICE, Targets, Weapon};

use crate::{
    data::{Catalog, Edition, Id, Row},
    space::TICKS,
};

/// Each race's id, name, hall and first workers.
const RACES: [(&str, &str, &str, &[&str]); 4] = [
    ("human", "Human", "htow", &["hpea"; 5]),
    ("orc", "Orc", "ogre", &["opeo"; 5]),
    ("undead", "Undead", "unpl", &["uaco", "uaco", "uaco", "ugho"]),
    ("nightelf", "Night Elf", "etol", &["ewsp"; 5]),
];
const GOLD_MINE: &str = "ngol";
/// Stands for a hall or a mine that the sheets lack, or that a map has made into something else.
const SPARE: &str = "~~~~";

pub fn rules(catalog: &Catalog) -> Result<Rules> {
    Ok(rulebook(catalog).try_into()?)
}

pub fn rulebook(catalog: &Catalog) -> Rulebook {
    let traits = catalog.digest().traits.iter();
    let mut units: Vec<_> = traits.map(|traits| units::define(catalog, traits)).collect();
    relate(catalog, &mut units);
    let spare = UnitDef { id: SPARE.into(), health: 1, size: 4, ..UnitDef::default() };
    units.push(UnitDef { deposit: Some(work::deposit(1, 1)), ..spare });
    let sound = |id: &'static str, suits: fn(&UnitDef) -> bool| {
        if units.iter().any(|def| def.id == id && suits(def)) { id } else { SPARE }
    };
    // Blizzard.j's `bj_MELEE_STARTING_GOLD` and its like; the food ceiling is in no file.
    let (stock, ceiling) = match catalog.edition() {
        Edition::ReignOfChaos => (price(750, 200), 90),
        Edition::FrozenThrone => (price(500, 150), 100),
    };
    let factions = RACES.map(|(id, name, hall, workers)| FactionDef {
        id: id.into(),
        name: name.into(),
        blurb: String::new(),
        base: sound(hall, |def| def.is_building() && def.realm == Realm::Land).into(),
        units: (workers.iter().filter(|id| sound(id, |_| true) != SPARE))
            .map(|&id| id.into())
            .collect(),
        stock: stock.clone(),
    });
    let constants = catalog.constants();
    let resources = [("gold", "Gold"), ("lumber", "Lumber")];
    let mut book = Rulebook {
        ticks_per_second: TICKS,
        supply_limit: match constants.int("FoodCeiling") {
            ..=0 => ceiling,
            stated => word(stated),
        },
        mana_time: u16::MAX,
        resources: resources
            .map(|(id, name)| ResourceDef { id: id.into(), name: name.into() })
            .into(),
        forest: ForestDef { resource: "lumber".into(), wood: 50 },
        cover: "blight".into(),
        mine: sound(GOLD_MINE, |def| def.deposit.is_some()).into(),
        factions: factions.into(),
        upgrades: upgrades::define(catalog, &units),
        units,
        abilities: Vec::new(),
        statuses: Vec::new(),
        hazards: Vec::new(),
        policy: Policy {
            barren: vec![Ground::Dirt],
            site_refund_percent: Some(
                (constants.milli("ConstructionRefundRate") / 10).clamp(0, 100) as u8,
            ),
            neutrals_attackable: true,
            own_impacts: true,
            own_openings: true,
            any_form: true,
            miners_queue: true,
            ..Policy::default()
        },
    };
    crate::races::enrich(&mut book, catalog);
    crate::abilities::enrich(&mut book, catalog);
    book
}

/// What a building's definition takes from those that make it.
fn relate(catalog: &Catalog, units: &mut [UnitDef]) {
    let (mut builders, mut forebears) = (BTreeMap::new(), BTreeMap::new());
    let row = |def: &UnitDef| catalog.unit(id_in(&def.id));
    for def in &*units {
        def.builds.iter().for_each(|it| _ = builders.entry(it.name.clone()).or_insert(row(def)));
        def.becomes.iter().for_each(|it| _ = forebears.entry(it.name.clone()).or_insert(row(def)));
    }
    let mine = units.iter().find(|def| def.id == GOLD_MINE && def.deposit.is_some());
    let mine = mine.map(|def| (def.size, def.depth));
    for def in units {
        let own = row(def);
        if let Some(builder) = builders.get(&def.id) {
            def.spends_builder = builder.lists("race", "nightelf") && own.lists("type", "ancient");
            def.grows |= def.spends_builder || builder.lists("race", "undead");
        } else if let Some(earlier) = forebears.get(&def.id).filter(|_| def.is_building()) {
            // Later versions give what it has cost in all.
            let paid = |column| match catalog.constants().flag("RelativeUpgradeCost") {
                true => own.int(column),
                false => own.int(column).saturating_sub(earlier.int(column)),
            };
            def.price = price(paid("goldcost"), paid("lumbercost"));
        }
        if let Some(shape) = mine.filter(|_| def.deposit.is_some() && !def.has_tag(work::OPEN)) {
            ((def.size, def.depth), def.founded_on) = (shape, Some(GOLD_MINE.into()));
        }
    }
}

/// The id that a definition's name starts with.
pub fn id_in(name: &str) -> Id {
    let mut letters = name.chars().map(|letter| letter as u8);
    Id([0; 4].map(|_: u8| letters.next().unwrap_or(0)))
}

/// A unit's plain form.
pub fn kind(rules: &Rulebook, id: Id) -> Option<Kind> {
    // The catalog's units come first, in order. The spare and any that a mod adds follow them.
    let place = rules.units.partition_point(|def| id_in(&def.id) < id);
    let is_it = |def: &UnitDef| id_in(&def.id) == id;
    let found = rules.units.get(place).filter(|def| is_it(def)).map(|_| place);
    found.or_else(|| rules.units.iter().position(is_it)).map(|place| Kind(place as u16))
}

/// The same for every form of a unit.
pub fn id_of(rules: &Rulebook, kind: Kind) -> Id {
    id_in(&rules[kind].id)
}

/// The same for a unit in play.
pub fn type_of(world: &World, unit: SimId) -> Option<Id> {
    Some(id_of(world.resource::<Rules>(), world.unit::<Unit>(unit)?.kind))
}

/// An empty row for a unit that is gone.
pub fn row_of(world: &World, unit: SimId) -> Row<'_> {
    world.resource::<Catalog>().unit(type_of(world, unit).unwrap_or_default())
}

/// Another form of the same unit, if it has that.
pub fn form_of(world: &World, of: Kind, form: Form) -> Option<Kind> {
    let (all, id) = (&world.resource::<Catalog>().digest().traits, traits(world, of).id);
    let first = all.partition_point(|traits| traits.id < id);
    let mut forms = all[first..].iter().take_while(|traits| traits.id == id);
    forms.position(|traits| traits.form == form).map(|place| Kind((first + place) as u16))
}

/// One level of an upgrade, from 1.
pub fn upgrade(rules: &Rulebook, id: Id, level: u8) -> Option<UpgradeId> {
    rules.upgrade(&upgrades::name(id, level))
}

/// An upgrade's id and its level.
pub fn upgrade_of(rules: &Rulebook, upgrade: UpgradeId) -> (Id, u8) {
    let name = &rules[upgrade].id;
    (id_in(name), name.rsplit_once('.').and_then(|(_, level)| level.parse().ok()).unwrap_or(1))
}

/// A kind that a mod has added has none to speak of.
pub fn traits(world: &World, kind: Kind) -> &Traits {
    static NONE: std::sync::LazyLock<Traits> = std::sync::LazyLock::new(Traits::default);
    world.resource::<Catalog>().digest().traits.get(usize::from(kind.0)).unwrap_or(&NONE)
}
