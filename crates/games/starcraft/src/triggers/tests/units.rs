use muster_math::Pos;
use muster_mechanics::{Caster, Deposit, Health, Hold, Shield};

use super::*;
use crate::{ids::status, sprite::PIXEL, troops::Troops};

fn make(kind: Kind, count: u8, location: u32) -> Action {
    Action { modifier: count, ..upon(CREATE, kind, location) }
}

fn brings(amount: u32, unit: u16, location: u32) -> Condition {
    Condition { location, ..counts(BRING, group::CURRENT, EXACTLY, amount, unit) }
}

#[test]
fn a_location_holds_what_touches_it_at_the_heights_that_it_allows() {
    // A marine's box reaches 8 pixels to its left, and the location ends at 224.
    let mut draft = with(with(field(), MARINE, 0, 232, 130), MARINE, 0, 234, 190);
    draft = with(with(draft, WRAITH, 0, 120, 120), BARRACKS, 0, 640, 656);
    let in_the_air = draft.location([96, 96, 224, 224], 0b111);
    let most = |kind, unit: Kind| Condition { unit: unit.0, location: WEST, ..when(kind) };
    let asked = [
        brings(2, MARINE.0, WEST),
        brings(3, class::MEN, WEST),
        brings(1, class::ANY, in_the_air),
        brings(1, class::FACTORIES, ANYWHERE),
        brings(0, class::ANY, EAST),
        most(COMMAND_MOST_AT, MARINE),
        most(COMMAND_LEAST, ZERGLING),
        most(COMMAND_LEAST_AT, ZERGLING),
    ];
    assert_eq!(answers(draft, &[], asked), [true; 8]);
    assert_eq!(answers(field(), &[], [most(COMMAND_MOST, ZERGLING)]), [false]);
}

#[test]
fn units_are_created_with_their_properties() {
    let mut draft = field();
    // Invincible and cloaked; health and energy are given.
    let entry = [0x11, 0, 0x0a, 0, 0, 50, 0, 100, 0, 0, 0, 0, 0, 0, 0x11, 0, 0, 0, 0, 0];
    draft.map.sections.push((*b"UPRP", [[0; 20], entry].concat()));
    let special = Action { kind: CREATE_WITH_PROPERTIES, target: 2, ..make(WRAITH, 1, EAST) };
    let play = Play::after(
        draft,
        &[make(GHOST, 3, EAST), special, make(BUNKER, 2, WEST), make(VESPENE_GEYSER, 1, EAST)],
    );
    assert_eq!([GHOST, BUNKER].map(|kind| play.all(kind).len()), [3, 1]);
    assert_eq!(play.all(VESPENE_GEYSER)[0].owner, Owner::NEUTRAL);
    let (wraith, world) = (play.all(WRAITH)[0], play.world());
    assert_eq!(wraith.at, Pos::new(1064 * PIXEL, 160 * PIXEL));
    assert_eq!(
        (
            world.unit::<Health>(wraith.id).unwrap().now,
            world.unit::<Caster>(wraith.id).unwrap().mana
        ),
        (60, 200)
    );
    assert!(world.has(wraith.id, status::INVINCIBLE) && world.has(wraith.id, status::CLOAKED));
}

#[test]
fn a_kill_counts_as_a_death_and_a_removal_does_not() {
    let draft = || with(with(field(), MARINE, 0, 120, 120), MARINE, 0, 1064, 160);
    let left = |play: &Play| Vec::from_iter(play.all(MARINE).iter().map(|it| it.at.x / PIXEL));
    let one = Action { modifier: 1, ..upon(KILL_AT, MARINE, WEST) };
    let play = Play::after(draft(), &[one]);
    assert_eq!((left(&play), play.deaths(0, MARINE.0)), (vec![160, 1064], 1));
    let play = Play::after(draft(), &[upon(REMOVE_AT, MARINE, WEST)]);
    assert_eq!((left(&play), play.deaths(0, MARINE.0)), (vec![1064], 0));
    assert_eq!(Play::after(draft(), &[upon(KILL, MARINE, 0)]).deaths(0, MARINE.0), 3);
    assert!(left(&Play::after(draft(), &[upon(REMOVE, MARINE, 0)])).is_empty());
}

#[test]
fn units_and_locations_are_moved_given_and_ordered() {
    let to_east = |kind, modifier| Action { target: EAST, modifier, ..upon(kind, MARINE, WEST) };
    assert_eq!(Play::after(field(), &[to_east(MOVE_UNIT, 0)]).all(MARINE)[0].at.x, 1064 * PIXEL);
    assert!(Play::after(field(), &[to_east(ORDER, 2)]).run(40).all(MARINE)[0].at.x > 260 * PIXEL);
    let give = Action { target: 1, ..upon(GIVE, MARINE, WEST) };
    assert_eq!(Play::after(field(), &[give]).all(MARINE)[0].owner, FOE);
    let follow = Action { player: 1, target: EAST, ..upon(MOVE_LOCATION, ZERGLING, ANYWHERE) };
    let play = Play::after(field(), &[follow, make(OBSERVER, 1, EAST)]);
    assert_eq!(play.all(OBSERVER)[0].at, play.all(ZERGLING)[0].at);
}

#[test]
fn units_are_altered() {
    let mut draft = with(with(field(), CARRIER, 0, 1064, 160), ARBITER, 0, 1064, 160);
    draft = with(with(draft, MINERAL_FIELD_1, 11, 1056, 208), LEFT_PIT_DOOR, 11, 1064, 110);
    let alter = |kind, unit, target| Action { target, ..upon(kind, unit, EAST) };
    let play = Play::after(
        draft,
        &[
            alter(SET_HEALTH, CARRIER, 10),
            alter(SET_SHIELDS, CARRIER, 0),
            alter(SET_ENERGY, ARBITER, 100),
            alter(ADD_TO_HANGAR, CARRIER, 1),
            alter(ADD_TO_HANGAR, CARRIER, 2),
            Action { player: 11, ..alter(SET_DEPOSIT, MARINE, 77) },
            Action { modifier: modifier::TOGGLE, ..alter(SET_INVINCIBLE, ARBITER, 0) },
            Action {
                player: group::ALL,
                modifier: modifier::TOGGLE,
                ..alter(SET_DOODAD, LEFT_PIT_DOOR, 0)
            },
        ],
    );
    let [carrier, arbiter, field, door] =
        [CARRIER, ARBITER, MINERAL_FIELD_1, LEFT_PIT_DOOR].map(|it| play.all(it)[0].id);
    let world = play.world();
    assert_eq!(
        (world.unit::<Health>(carrier).unwrap().now, world.unit::<Shield>(carrier).unwrap().now),
        (30, 0)
    );
    assert_eq!(
        (crate::stocked(world, carrier), world.unit::<Caster>(arbiter).unwrap().mana),
        (3, 200)
    );
    assert_eq!(world.unit::<Deposit>(field).unwrap().left, 77);
    assert!(world.has(arbiter, status::INVINCIBLE) && world.has(door, status::DISABLED));
}

#[test]
fn a_passenger_is_where_its_carrier_is_and_dies_with_it() {
    let mut draft = with(with(field(), DROPSHIP, 1, 1064, 160), GHOST, 1, 1040, 160);
    draft.on(1, &[], &[script(b"EnTr", EAST)]);
    let later = counts(ELAPSED, 0, AT_LEAST, 4, 0);
    draft.on(1, &[later, brings(1, GHOST.0, EAST)], &[upon(KILL, DROPSHIP, 0)]);
    let play = Play::new(draft).run(60);
    assert_eq!(play.world().unit::<Hold>(play.all(DROPSHIP)[0].id).unwrap().passengers.len(), 1);
    let play = play.run(5);
    assert_eq!([DROPSHIP, GHOST].map(|kind| play.deaths(1, kind.0)), [1, 1]);
}

#[test]
fn scripts_send_the_computers_units_hunting_or_give_them_up_for_rescue() {
    let scripted = |name, x| {
        let mut draft = with(field(), ULTRALISK, 1, x, 160);
        draft.on(1, &[], &[script(name, ANYWHERE)]);
        Play::new(draft).run(70).all(ULTRALISK)[0]
    };
    assert!(scripted(b"Suic", 1064).at.x < 1000 * PIXEL);
    assert_ne!(scripted(b"JYDg", 1064).at, Pos::new(1064 * PIXEL, 160 * PIXEL));
    assert_eq!(scripted(b"Rscu", 195).owner, ME);
}

#[test]
fn a_rescuable_players_units_join_whoever_comes_near() {
    let mut draft = with(with(field(), GHOST, 2, 185, 160), GOLIATH, 2, 1750, 1800);
    draft.map.owners[2] = 3;
    let play = Play::after(draft, &[]).run(40);
    assert_eq!([GHOST, GOLIATH].map(|kind| play.all(kind)[0].owner), [ME, Owner(2)]);
    assert_eq!(play.world().unit::<Health>(play.all(ZERGLING)[0].id).unwrap().hurt, None);
}

#[test]
fn all_players_takes_in_the_units_of_the_neutral_slots() {
    let map = || with(with(field(), CIVILIAN, 11, 1050, 150), CIVILIAN, 9, 1090, 190);
    let there = |amount| Condition { player: group::ALL, ..brings(amount, CIVILIAN.0, EAST) };
    assert_eq!(answers(map(), &[], [there(2), there(0)]), [true, false]);
    let clear = Action { player: group::ALL, ..upon(REMOVE_AT, CIVILIAN, EAST) };
    assert_eq!(Play::after(map(), &[clear]).all(CIVILIAN), []);
}
