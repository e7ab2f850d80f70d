use muster_mechanics::{Census, Deposit, Source};

use super::*;

fn gather(id: SimId) -> Order {
    Order::Gather(Source::Deposit(id))
}

#[test]
fn a_worker_mines_eight_in_75_frames_and_a_second_takes_the_next_field() {
    let (mut field, [_, one, other, near, next]) = plan().place([
        (NEXUS, US, 448, 304),
        (PROBE, US, 280, 304),
        (PROBE, US, 330, 304),
        (MINERAL_FIELD_1, NOBODY, 224, 304),
        (MINERAL_FIELD_2, NOBODY, 224, 336),
    ]);
    [one, other].into_iter().for_each(|id| field.order(id, gather(near)));
    field.until(30, |it| it.get::<muster_mechanics::Motion>(one).gait.at_work());
    // order_MiningMinerals and unit_gather_resources_from.
    assert_eq!(field.until(100, |it| it.get::<Deposit>(near).left < 1500) + 1, 75);
    field.until(120, |it| it.gained() == [16, 0]);
    assert_eq!([near, next].map(|id| field.get::<Deposit>(id).left), [1492; 2]);
}

#[test]
fn a_crowd_at_the_last_field_is_slow_but_not_stuck() {
    let units = std::array::from_fn(|index| match index as i32 {
        0 => (MINERAL_FIELD_1, NOBODY, 224, 304),
        1 => (NEXUS, US, 448, 304),
        n => (PROBE, US, 280 + n % 4 * 26, 150 + n / 4 * 26),
    });
    let (mut field, [last, _, probes @ ..]): (_, [_; 52]) = plan().place(units);
    probes.into_iter().for_each(|id| field.order(id, gather(last)));
    let mut stalls = muster_runtime::Stalls::default();
    for _ in 0..4 * 60 * 24 {
        field.run(1);
        stalls.watch(field.twins.current());
    }
    assert_eq!(stalls.reports, [""; 0]);
    assert!(field.gained()[0] >= 8 * 50);
}

#[test]
fn gas_needs_a_refinery_and_an_empty_geyser_still_gives_two() {
    let dregs = Properties { resources: Some(8), ..Properties::default() };
    let (mut field, [_, scv, geyser]) = plan().with(2, dregs).place([
        (COMMAND_CENTER, US, 448, 304),
        (SCV, US, 300, 300),
        (VESPENE_GEYSER, NOBODY, 192, 320),
    ]);
    assert_eq!(field.try_order(scv, gather(geyser)), Err(Refusal::BadTarget));
    assert_eq!(field.try_build(scv, REFINERY, 4, 2), Err(Refusal::NeedsDeposit(VESPENE_GEYSER)));
    field.try_build(scv, REFINERY, 4, 9).unwrap();
    field.until(800, |it| it.gained() == [-100, 8]);
    // unit_gather_resources_from.
    field.until(200, |it| it.gained() == [-100, 10]);
    field.kill(field.all(REFINERY)[0]);
    field.run(1);
    assert_eq!(field.all(VESPENE_GEYSER).len(), 1);
}

#[test]
fn supply_is_counted_in_halves_and_stops_training() {
    let (mut field, [barracks, base, ..]) = plan().place([
        (BARRACKS, US, 192, 112),
        (COMMAND_CENTER, US, 448, 304),
        (BATTLECRUISER, US, 700, 100),
        (SIEGE_TANK, US, 700, 300),
        (ZERGLING, US, 700, 400),
    ]);
    field.make(base, Item::Unit(SCV));
    field.run(1);
    // BWAPI's supplyProvided and supplyRequired: 20 for 12, 4, 1 and 2.
    let tally = &field.world().resource::<Census>()[US];
    assert_eq!((tally.supply_used, tally.supply), (19, 20));
    assert_eq!(field.try_make(barracks, Item::Unit(MARINE)), Err(Refusal::Supply));
    assert_eq!(field.try_make(barracks, Item::Unit(MEDIC)), Err(Refusal::Requires(ACADEMY)));
    assert_eq!(field.until(400, |it| it.finished(SCV) == 1) + 1, 300);
}

#[test]
fn each_level_of_an_upgrade_costs_more_and_the_second_needs_more() {
    let rules = GAME.tables();
    let rules = crate::rulebook::rules(rules, &crate::rulebook::Values::of(rules)).unwrap();
    let levels: Vec<_> = crate::rulebook::levels(&rules, upgrade::INFANTRY_WEAPONS).collect();
    // BWAPI's mineralPrice and upgradeTime.
    let terms = levels.iter().map(|&level| (rules[level].price.0[0], rules[level].time));
    assert_eq!(terms.collect::<Vec<_>>(), [(100, 4000), (175, 4480), (250, 4960)]);
    let (mut field, [bay]) = plan().knowing(&levels[..1]).place([(ENGINEERING_BAY, US, 448, 304)]);
    assert_eq!(
        field.try_make(bay, Item::Upgrade(levels[1])),
        Err(Refusal::Requires(SCIENCE_FACILITY))
    );
}

#[test]
fn everything_that_can_be_researched_has_one_place_and_an_effect() {
    let rules = muster_runtime::Game::rules(&*GAME).unwrap();
    let offered: std::collections::BTreeSet<_> =
        rules.units.iter().flat_map(|def| &def.researches).map(|it| **it).collect();
    // BWAPI lists 50 upgrades, 16 of them with three levels, and 24 technologies that are researched.
    assert_eq!(offered.len(), 50 + 2 * 16 + 24);
    for id in offered {
        let boosts =
            rules.units.iter().any(|def| rules[id].tags.iter().any(|tag| def.has_tag(tag)));
        let teaches = rules.abilities.iter().any(|def| def.research.as_deref() == Some(&id));
        let asked = [
            upgrade::VENTRAL_SACS,
            upgrade::REAVER_CAPACITY,
            upgrade::CARRIER_CAPACITY,
            tech::LURKER_ASPECT,
        ];
        assert!(boosts || teaches || asked.contains(&id), "{}", rules[id].id);
    }
}

#[test]
fn upgrades_of_sight_range_and_energy_have_their_retail_sizes() {
    let research = [
        upgrade::OCULAR_IMPLANTS,
        upgrade::MOEBIUS_REACTOR,
        upgrade::SINGULARITY_CHARGE,
        upgrade::CHITINOUS_PLATING,
    ];
    let (field, ids) = plan().knowing(&research).place([
        (GHOST, US, 100, 100),
        (DRAGOON, US, 200, 100),
        (ULTRALISK, US, 300, 100),
    ]);
    let [ghost, dragoon, ultralisk] = ids.map(|id| *field.get::<muster_mechanics::Stats>(id));
    // unit_sight_range, unit_max_energy, weapon_max_range and unit_armor.
    assert_eq!(
        (ghost.sight, ghost.mana, dragoon.range / PIXEL, ultralisk.armour),
        (11, 250, 192, 3)
    );
}

#[test]
fn a_worker_carries_a_flag_until_it_dies() {
    let (mut field, [scv, flag]) = plan().place([(SCV, US, 100, 100), (FLAG, NOBODY, 100, 100)]);
    field.run(8);
    field.order(scv, Order::Move(px(300, 100)));
    field.run(70);
    field.kill(scv);
    field.run(5);
    assert!(field.at(flag).within(16 * PIXEL, px(300, 100)));
}
