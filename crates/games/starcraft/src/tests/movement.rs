use muster_mechanics::{Motion, Orders, Position};

use super::*;
use crate::bounds::Bounds;

pub(super) const MESA: &str = "
    ..........#^^^^^^^^^^^
    ..........#^^^^^^^^^^^
    ..........#^^^^^^^^^^^
    ..........#^^^^^^^^^^^
    ..........#^^^^^^^^^^^
    ..........#^^^^^^^^^^^
    ..........#^^^^^^^^^^^
    ..........#^^^^^^^^^^^
    ..........//^^^^^^^^^^
    ..........//^^^^^^^^^^
    ..........#^^^^^^^^^^^
    ..........#^^^^^^^^^^^";

/// The pixels that a unit covers in 32 frames, once it is up to speed.
fn cruise(kind: Kind, research: &[UpgradeId]) -> i32 {
    let (mut field, [id]) = plan().knowing(research).place([(kind, US, 40, 300)]);
    field.order(id, Order::Move(px(780, 300)));
    field.run(40);
    let before = field.at(id);
    field.run(32);
    (field.at(id).x - before.x) / PIXEL
}

#[test]
fn units_go_at_the_speeds_of_their_scripts_and_flingies() {
    // BWAPI's topSpeed, in pixels a frame: 4, 4.92, 6.67 and 0.83.
    assert_eq!(
        [MARINE, SCV, MUTALISK, OVERLORD].map(|kind| cruise(kind, &[])),
        [128, 157, 213, 26]
    );
    // get_modified_unit_speed: half as much again, and at least 3 1/3.
    assert_eq!(cruise(ZEALOT, &[upgrade::LEG_ENHANCEMENTS]), 192);
    assert_eq!(cruise(OVERLORD, &[upgrade::PNEUMATIZED_CARAPACE]), 106);
}

#[test]
fn a_flyer_turns_speeds_up_and_brakes_onto_its_goal() {
    let (mut field, [ship]) = plan().place([(BATTLECRUISER, US, 400, 100)]);
    let goal = px(400, 400);
    field.order(ship, Order::Move(goal));
    let mut speeds = vec![0];
    while field.at(ship) != goal && speeds.len() < 200 {
        let facing = field.get::<Position>(ship).facing;
        field.run(1);
        // BWAPI's turnRadius and acceleration: 20/256 of a turn, and 27/256 of a pixel.
        assert!(crate::locomotion::between(facing, field.get::<Position>(ship).facing) <= 20);
        speeds.push(field.get::<crate::locomotion::Drive>(ship).speed);
    }
    assert!(speeds.windows(2).all(|pair| pair[1] - pair[0] <= 27), "{speeds:?}");
    assert_eq!(speeds.iter().max(), Some(&640));
    assert!(field.at(ship).within(4 * PIXEL, goal) && speeds[speeds.len() - 1] < 320, "{speeds:?}");
}

#[test]
fn boxes_go_round_each_other_and_enemies_block_a_ramp() {
    let (mut field, [walker, one, other]) = plan().on(MESA).at_war().place([
        (DRAGOON, US, 200, 288),
        (MEDIC, THEM, 350, 272),
        (MEDIC, THEM, 350, 303),
    ]);
    [one, other].into_iter().for_each(|id| field.order(id, Order::Hold));
    field.order(walker, Order::Move(px(600, 288)));
    for _ in 0..120 {
        field.run(1);
        let [own, first, second] = [(DRAGOON, walker), (MEDIC, one), (MEDIC, other)]
            .map(|(kind, id)| Bounds::of(GAME.tables(), kind, field.at(id)));
        assert!(!own.overlaps(first) && !own.overlaps(second));
    }
    assert!(field.at(walker).x < px(350, 0).x);
    field.order(other, Order::Move(px(460, 40)));
    field.order(one, Order::Move(px(420, 288)));
    field.until(300, |it| it.at(walker).within(8 * PIXEL, px(600, 288)));
}

#[test]
fn a_squad_finds_the_ramp_and_a_flyer_crosses_the_cliff() {
    let squad = [0, 1, 2, 3, 4, 5].map(|place| (MARINE, US, 100 + 24 * place, 50));
    let (mut field, marines) = plan().on(MESA).place(squad);
    field
        .attempt(
            marines[0],
            Action::Order { units: marines.into(), order: Order::Move(px(500, 50)), queued: false },
        )
        .unwrap();
    field.until(150, |it| it.at(marines[5]).y > px(0, 250).y);
    field.until(250, |it| {
        marines
            .iter()
            .all(|&id| it.get::<Orders>(id).is_idle() && it.at(id).within(64 * PIXEL, px(500, 50)))
    });

    let (mut field, [wraith]) = plan().on(MESA).place([(WRAITH, US, 100, 50)]);
    field.order(wraith, Order::Move(px(500, 50)));
    field.until(100, |it| it.at(wraith).within(4 * PIXEL, px(500, 50)));
}

#[test]
fn a_zergling_slips_between_buildings_where_an_ultralisk_cannot() {
    // BWAPI's dimensions leave 25 pixels under a barracks and over a depot.
    let alley = "............ ".repeat(5) + "############ ############";
    let wall = [(BARRACKS, US, 192, 48), (SUPPLY_DEPOT, US, 176, 128)];
    for (kind, passes) in [(ZERGLING, true), (ULTRALISK, false)] {
        let (mut field, [.., runner]) =
            plan().on(&alley).place([wall[0], wall[1], (kind, US, 40, 90)]);
        field.order(runner, Order::Move(px(340, 90)));
        field.run(120);
        assert_eq!(field.at(runner).x > px(300, 0).x, passes);
        assert!(!field.get::<Motion>(runner).is_walking());
    }
}

#[test]
fn high_ground_hides_from_those_below_but_not_from_flyers() {
    let (mut field, [below, above, flyer]) = plan().on(MESA).in_fog().place([
        (MEDIC, US, 290, 100),
        (MEDIC, THEM, 400, 100),
        (DROPSHIP, US, 30, 350),
    ]);
    field.run(2);
    assert!(field.sees(THEM, below) && !field.sees(US, above));
    field.order(flyer, Order::Move(px(290, 100)));
    field.until(150, |it| it.sees(US, above));
    field.kill(flyer);
    field.order(below, Order::Move(px(420, 200)));
    field.run(2);
    assert!(!field.sees(US, above));
    field.until(150, |it| it.sees(US, above));
    assert!(field.at(below).x >= px(320, 0).x);
}

#[test]
fn nearly_half_of_the_shots_uphill_miss() {
    let row = |y| [(MARINE, US, 300, y), (SUPPLY_DEPOT, THEM, 400, 96), (MARINE, US, 500, y)];
    let misses = |shooter: usize| {
        let crew = [0, 1, 2, 3].map(|place| row(60 + 24 * place)[shooter]);
        let (mut field, [a, b, c, d, depot]) =
            plan().on(MESA).place([crew[0], crew[1], crew[2], crew[3], row(0)[1]]);
        field.run(240);
        let hits = field
            .log
            .iter()
            .filter(|(_, it)| matches!(it, Event::Hurt { who, .. } if who.id == depot))
            .count();
        100 - 100 * hits / [a, b, c, d].iter().map(|&id| field.shots(id).len()).sum::<usize>()
    };
    // unit_target_miss_chance: 120 in 256, and 1 in 256 on the level.
    assert!((33..=60).contains(&misses(0)) && misses(2) <= 6, "{} {}", misses(0), misses(2));
}

#[test]
fn whoever_finds_its_goal_taken_stops_beside_it() {
    let (mut field, pack) = plan().place::<8>(std::array::from_fn(|place| {
        (ZERGLING, US, 100 + 40 * place as i32, 100 + 11 * place as i32)
    }));
    for id in pack {
        field.order(id, Order::Move(px(400, 320)));
        field.run(2);
        field.until(110, |it| it.get::<muster_mechanics::Orders>(id).is_idle());
        assert!(field.at(id).within(48 * PIXEL, px(400, 320)));
    }
}

#[test]
fn friends_who_stand_on_the_route_are_got_past_in_the_end() {
    let is_lost = |&seed: &u64| {
        let mut dice = muster_math::Rng::new(seed);
        let mut near = |kind, x: i32, y: i32| {
            (kind, US, x - 6 + dice.below(13) as i32, y - 6 + dice.below(13) as i32)
        };
        let (mut field, [lurker, ..]) = plan().place([
            near(LURKER, 296, 310),
            (HATCHERY, US, 352, 368),
            near(LURKER, 257, 303),
            near(LURKER, 261, 336),
            near(HYDRALISK, 296, 350),
            near(HYDRALISK, 274, 363),
            near(HYDRALISK, 296, 376),
        ]);
        field.order(lurker, Order::AttackMove(px(288, 400)));
        field.run(240);
        !field.get::<muster_mechanics::Orders>(lurker).is_idle()
    };
    assert_eq!((0..100).filter(is_lost).collect::<Vec<_>>(), [0; 0]);
}
