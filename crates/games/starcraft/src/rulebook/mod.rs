//! The shared rulebook, made from the tables and the tech tree. Commands, the HUD, the computer
//! player and mods know the game only through it.

mod abilities;
mod units;
mod upgrades;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use muster_map::Ground;
use muster_mechanics::{
    Rules,
    rules::{FactionDef, ForestDef, Kind, Locomotion, Named, Policy, Price, ResourceDef, Rulebook},
};

pub use upgrades::{level_of, levels};

use crate::{
    ids::{faction, resource, unit},
    tables::{Tables, TechRow, UnitRow, UpgradeRow, WeaponRow},
    zerg::creep,
};

/// Frames in a second at the "fastest" speed, which is how the game is played.
const FRAME_RATE: u32 = 24;

/// The rows that a map may override.
#[derive(Clone)]
pub(crate) struct Values {
    pub units: Vec<UnitRow>,
    pub weapons: Vec<WeaponRow>,
    pub upgrades: Vec<UpgradeRow>,
    pub techs: Vec<TechRow>,
    pub names: BTreeMap<Kind, String>,
}

impl Values {
    pub fn of(tables: &Tables) -> Values {
        Values {
            units: tables.units.clone(),
            weapons: tables.weapons.clone(),
            upgrades: tables.upgrades.clone(),
            techs: tables.techs.clone(),
            names: BTreeMap::new(),
        }
    }
}

pub(crate) fn rules(tables: &Tables, values: &Values) -> Result<Rules> {
    let upgrades = upgrades::all(tables, values);
    let race = |id: u16, name: &str, blurb: &str, base, units: &[Kind]| FactionDef {
        id: faction::id(id),
        name: name.into(),
        blurb: blurb.into(),
        base: named(base),
        units: units.iter().copied().map(named).collect(),
        stock: price(50, 0),
    };
    let (drone, overlord) = (unit::DRONE, unit::OVERLORD);
    let book = Rulebook {
        ticks_per_second: FRAME_RATE,
        supply_limit: 400,
        // 8/256 of a point in each frame.
        mana_time: 32,
        resources: [(0, "Minerals"), (1, "Vespene gas")]
            .map(|(row, name)| ResourceDef { id: resource::id(row), name: name.into() })
            .into(),
        forest: ForestDef { resource: "minerals".into(), wood: 1 },
        cover: "creep".into(),
        mine: named(unit::MINERAL_FIELD_1),
        factions: vec![
            race(
                0,
                "Zerg",
                "Cheap, quick and many.",
                unit::HATCHERY,
                &[drone, drone, drone, drone, overlord],
            ),
            race(
                1,
                "Terran",
                "Long guns, and buildings that fly.",
                unit::COMMAND_CENTER,
                &[unit::SCV; 4],
            ),
            race(2, "Protoss", "Few, costly and shielded.", unit::NEXUS, &[unit::PROBE; 4]),
        ],
        units: units::all(tables, values, &upgrades),
        abilities: abilities::all(tables, values),
        statuses: abilities::statuses(),
        upgrades,
        hazards: Vec::new(),
        policy: Policy {
            locomotion: Locomotion::Own,
            barren: vec![Ground::Dirt],
            site_refund_percent: Some(75),
            neutrals_attackable: true,
            queue_limit: Some(5),
            own_strikes: true,
            own_openings: true,
            lone_builders: true,
            // An SCV mends as fast as it builds, and a site starts with a tenth.
            repair_percent: Some(111),
            shield_gain: 7,
            half_supply: true,
            cover_steps: Some(creep::STEPS),
            flyers_rescue: true,
            miners_settle: true,
            ..Policy::default()
        },
    };
    book.try_into().context("the tables in arr/")
}

pub(crate) fn id_of(kind: Kind) -> String {
    let grounded = unit::grounded(kind);
    unit::id(grounded.0) + if grounded == kind { "" } else { "_lifted" }
}

fn named(kind: Kind) -> Named<Kind> {
    id_of(kind).as_str().into()
}

fn price(minerals: u16, gas: u16) -> Price {
    [("minerals", minerals), ("gas", gas)].into_iter().collect()
}

/// An id as words, for whatever the install has no name for.
fn in_words(id: &str) -> String {
    [id[..1].to_uppercase(), id[1..].replace('_', " ")].concat()
}

/// The lines of a button's text, which follows its hotkey and a code.
fn caption(tables: &Tables, text: u16) -> Option<(String, String)> {
    let raw = tables.text.raw(text.into())?.get(2..)?;
    let text = crate::tables::plain(&muster_formats::text::decode_legacy(
        muster_formats::text::before_nul(raw),
    ));
    let (title, rest) = text.split_once('\n').unwrap_or((&text, ""));
    (!title.is_empty())
        .then(|| (title.into(), rest.replace('\n', " ").trim_matches(['(', ')']).into()))
}
