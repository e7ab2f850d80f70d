//! The shared computer player as each race, on small generated maps.

use muster_mechanics::{Crowd, Deposit, Event, Owner, Units, rules::Kind};
use muster_runtime::{Match, Setup, Stalls, Twins};
use muster_vfs::Source;

use super::GAME;
use crate::{ids::unit::*, mock::Scenario};

const MINUTE: u32 = 60 * 24;
const COMPUTER: Owner = Owner(0);
const RACES: [&str; 3] = ["zerg", "terran", "protoss"];

/// A base at each end, a free one beside the first, and some ground of a kind between the ends.
fn field(middle: char) -> Scenario {
    let row = format!("{}{}{} ", ".".repeat(36), String::from(middle).repeat(14), ".".repeat(22));
    let starts = Scenario::drawn(&row.repeat(56)).start(0, 12 * 32, 14 * 32 + 16).start(
        1,
        60 * 32,
        14 * 32 + 16,
    );
    starts.resources((10, 13), -1).resources((58, 13), 1).resources((10, 43), -1)
}

fn open(map: &Scenario, race: &str, rival: &str) -> Match {
    let mut setup =
        Setup::free_for_all("field.chk", 1, &["hard", rival].map(|it| it.parse().unwrap()));
    setup.players[0].faction = Some(race.into());
    let opening = GAME.opening_of(&Source::memory("field.chk", map.chk()), &setup).unwrap();
    Match::opened(&*GAME, opening).unwrap()
}

/// Hard must beat idle within some minutes, with no worker stuck. Returns the kinds that it made.
fn win(map: &Scenario, race: &str, minutes: u32) -> Vec<Kind> {
    let (mut current, mut stalls, mut made) =
        (open(map, race, "idle"), Stalls::default(), Vec::new());
    while current.winner().is_none() && current.tick() < minutes * MINUTE {
        current.advance();
        stalls.watch(&current);
        made.extend(current.events().iter().filter_map(|event| match *event {
            Event::Trained(who) | Event::Built(who) | Event::Morphed { who, .. } => Some(who.kind),
            _ => None,
        }));
    }
    assert_eq!((current.winner(), stalls.reports), (Some(COMPUTER), vec![]), "{race}");
    made
}

#[test]
fn each_race_feeds_an_army_and_marches() {
    let needs = [[OVERLORD, ZERGLING], [SUPPLY_DEPOT, MARINE], [PYLON, ZEALOT]];
    for (race, needs) in RACES.into_iter().zip(needs) {
        let made = win(&field('.'), race, 10);
        assert!(needs.iter().all(|kind| made.contains(kind)), "{race}");
    }
}

#[test]
fn each_race_takes_gas_and_crosses_water() {
    let needs = [[EXTRACTOR, MUTALISK], [CONTROL_TOWER, DROPSHIP], [ASSIMILATOR, SHUTTLE]];
    for (race, needs) in RACES.into_iter().zip(needs) {
        let made = win(&field('~'), race, 20);
        assert!(needs.iter().all(|kind| made.contains(kind)), "{race}");
    }
}

#[test]
fn a_stack_of_minerals_keeps_a_whole_crew_at_work() {
    let starts =
        Scenario::flat(64, 32).start(0, 12 * 32, 14 * 32 + 16).start(1, 54 * 32, 14 * 32 + 16);
    let map = (0..12).fold(starts, |map, _| map.unit(MINERAL_FIELD_1.0, 11, 6 * 32, 14 * 32 + 16));
    assert!(win(&map, "protoss", 10).iter().filter(|&&kind| kind == PROBE).count() > 6);
}

#[test]
fn a_miner_who_moves_on_to_a_free_field_is_left_to_work_it() {
    let starts =
        Scenario::flat(64, 32).start(0, 22 * 32, 14 * 32 + 16).start(1, 54 * 32, 14 * 32 + 16);
    // The second is too long a haul for the computer to send anybody there.
    let map = [13, 9]
        .into_iter()
        .fold(starts, |map, column| map.unit(MINERAL_FIELD_1.0, 11, column * 32, 14 * 32 + 16));
    let mut current = open(&map, "protoss", "idle");
    (0..MINUTE).for_each(|_| current.advance());
    let world = current.world();
    let fields =
        world.resource::<Crowd>().buildings().filter_map(|it| world.unit::<Deposit>(it.id));
    assert_eq!(fields.filter(|it| it.left < 1500).count(), 2);
}

#[test]
fn a_loaded_computer_plays_on_exactly() {
    let mut twins =
        Twins::new(&*GAME, open(&field('.'), "zerg", "hard"), 500).unwrap().comparing_every(50);
    (0..3 * MINUTE).for_each(|_| twins.advance().unwrap());
    assert!(twins.current().players().iter().all(|(_, it)| it.score.gathered.total() > 1000));
}
