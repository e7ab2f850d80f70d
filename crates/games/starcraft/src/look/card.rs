//! Where each button lies on the card, with its icon and its key. The keys are the first letters of
//! the buttons' strings, so those of a translation or a mod count.

use muster_mechanics::Rules;
use muster_mechanics::rules::{AbilityId, Kind, StatusId, UpgradeId};
use muster_view::card::{Card, Place};
use muster_view::look::Look;

use crate::ids::{ability, status, tech, unit, upgrade};
use crate::tables::{Tables, flag};
use crate::tech::{Deed, Page, buttons, spell};

/// The orders that many kinds share: name, slot, string of `stat_txt.tbl` and frame of `cmdicons.grp`.
type Shared = (&'static str, Option<u8>, u16, u16);

const ORDERS: [Shared; 15] = [
    ("move", Some(0), 663, 228),
    ("stop", Some(1), 664, 229),
    ("attack", Some(2), 665, 230),
    ("patrol", Some(3), 666, 254),
    ("hold", Some(4), 667, 255),
    ("repair", Some(3), 676, 232),
    ("gather", Some(4), 674, 231),
    ("return", Some(5), 675, 233),
    ("rally", Some(5), 671, 286),
    ("build", Some(6), 677, 234),
    ("build_advanced", Some(7), 678, 235),
    ("load", Some(7), 682, 309),
    ("unload", Some(8), 683, 312),
    ("cancel", Some(8), 686, 236),
    ("back", Some(8), 686, 236),
];
const DRONE: [Shared; 3] =
    [("build", Some(6), 679, 257), ("build_advanced", Some(7), 680, 258), left_out("repair")];
const PROBE: [Shared; 3] =
    [("build", Some(6), 677, 272), ("build_advanced", Some(7), 678, 273), left_out("repair")];
const HATCHERY: [Shared; 2] =
    [("brood", Some(0), 673, unit::LARVA.0), ("rally", Some(1), 671, 286)];

/// Pairs that share a slot: each ability, and whether it is offered with a status or without it.
const TOGGLES: [(AbilityId, StatusId, bool); 5] = [
    (ability::BURROW, status::BURROWED, false),
    (ability::UNBURROW, status::BURROWED, true),
    (ability::CLOAKING_FIELD, status::CLOAKED, false),
    (ability::PERSONNEL_CLOAKING, status::CLOAKED, false),
    (ability::DECLOAK, status::CLOAKED, true),
];

const fn left_out(name: &'static str) -> Shared {
    (name, None, 0, 0)
}

pub fn deal(look: &mut Look, tables: &Tables, rules: &Rules) {
    let (mut card, icons) = (Card { columns: 3, ..Card::default() }, &mut look.art.icons.frames);
    icons.insert("idle_worker".into(), 231);
    for (id, def) in (0..).map(UpgradeId).zip(&rules.upgrades) {
        icons.entry(def.id.clone()).or_insert(upgrade_icon(tables, first_level(rules, id)));
    }
    let mut put = |name: String, slot: Option<u8>, text, icon, advanced| {
        let key = slot.and_then(|_| key(tables, text));
        card.places.insert(name.clone(), Place { slot, key, advanced });
        icons.extend(slot.map(|_| (name, icon)));
    };
    ORDERS.iter().for_each(|&(name, slot, text, icon)| put(name.into(), slot, text, icon, false));
    for (kind, def) in (0..).map(Kind).zip(&rules.units) {
        let own = |name: &str| format!("{}/{name}", def.id);
        for (name, slot, text, icon) in exceptions(tables, kind) {
            put(own(name), slot, text, icon, false);
        }
        // What a hatchery's larvae become is on their card.
        def.trains.iter().for_each(|made| put(own(&rules[**made].id), None, 0, 0, false));
        for button in buttons(kind) {
            let mut put = |name: &str, icon| {
                put(own(name), Some(button.slot), button.text, icon, button.page == Page::Advanced);
            };
            match button.deed {
                Deed::Build(made) | Deed::Train(made) | Deed::Become(made) => {
                    put(&rules[made].id, made.0)
                }
                Deed::Use(ability) => put(&rules[ability].id, ability_icon(tables, ability)),
                Deed::Research(first) => {
                    let levels =
                        def.researches.iter().filter(|it| first_level(rules, ***it) == first);
                    levels.for_each(|level| put(&rules[**level].id, upgrade_icon(tables, first)));
                }
            }
        }
        card.sites.extend(
            (unit::is_lifted(kind)).then(|| ((kind.0, ability::LAND.0), unit::grounded(kind).0)),
        );
    }
    card.sites.insert((unit::NYDUS_CANAL.0, ability::NYDUS_EXIT.0), unit::NYDUS_CANAL.0);
    card.broods = [unit::HATCHERY, unit::LAIR, unit::HIVE].map(|it| (it.0, unit::LARVA.0)).into();
    // Heroes have a second copy of each ability, which needs no research.
    for (ability, status, held) in TOGGLES {
        card.toggles.extend([0, ability::COUNT].map(|copy| (ability.0 + copy, (status.0, held))));
    }
    look.card = Some(card);
}

fn exceptions(tables: &Tables, kind: Kind) -> Vec<Shared> {
    let mut shared: Vec<_> = match kind {
        unit::DRONE => DRONE.into(),
        unit::PROBE => PROBE.into(),
        unit::HATCHERY | unit::LAIR | unit::HIVE => HATCHERY.into(),
        unit::LARVA | unit::EGG | unit::COCOON | unit::LURKER_EGG => {
            ["move", "stop", "attack", "patrol", "hold", "rally"].map(left_out).into()
        }
        unit::SIEGED_TANK | unit::DUKE_SIEGED => ["move", "patrol", "hold"].map(left_out).into(),
        unit::NYDUS_CANAL => ["load", "unload"].map(left_out).into(),
        _ => Vec::new(),
    };
    let row = tables.unit(kind);
    if row.is(flag::WORKER) || unit::is_lifted(kind) {
        shared.extend(["patrol", "hold"].map(left_out));
    }
    if !row.is(flag::BUILDING) || row.is(flag::ADDON) || kind == unit::SCIENCE_FACILITY {
        shared.push(left_out("rally"));
    }
    shared
}

fn key(tables: &Tables, text: u16) -> Option<char> {
    let letter = char::from(*tables.text.raw(text.into())?.first()?);
    letter.is_ascii_alphabetic().then(|| letter.to_ascii_uppercase())
}

fn first_level(rules: &Rules, level: UpgradeId) -> UpgradeId {
    let earlier = std::iter::successors(Some(level), |&it| rules[it].after.as_deref().copied());
    earlier.take(rules.upgrades.len()).last().unwrap_or(level)
}

fn upgrade_icon(tables: &Tables, first: UpgradeId) -> u16 {
    let icon = match first.0 {
        row @ ..upgrade::COUNT => tables.upgrades.get(usize::from(row)).map(|row| row.icon),
        _ => tables.techs.get(usize::from(tech::row(first))).map(|row| row.icon),
    };
    icon.unwrap_or(0)
}

/// Those that no technology gives are named in PyMS's `Icons.txt`.
fn ability_icon(tables: &Tables, ability: AbilityId) -> u16 {
    match AbilityId(ability.0 % ability::COUNT) {
        ability::TANK_MODE => 246,
        ability::DECLOAK => 253,
        ability::UNBURROW => 260,
        ability::LIFT_OFF => 282,
        ability::LAND => 283,
        ability::RECHARGE_SHIELDS => 308,
        ability::NUCLEAR_STRIKE => 311,
        ability::NYDUS_EXIT => unit::NYDUS_CANAL.0,
        _ => spell(ability).and_then(|it| it.tech).map_or(0, |tech| upgrade_icon(tables, tech)),
    }
}
