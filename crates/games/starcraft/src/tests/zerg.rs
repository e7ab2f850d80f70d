use muster_mechanics::{Census, Terrain};

use super::*;

#[test]
fn a_hatchery_keeps_three_larvae_and_an_egg_gives_two_zerglings() {
    let (mut field, [hatchery, ..]) =
        plan().place([(HATCHERY, US, 448, 208), (SPAWNING_POOL, US, 272, 192)]);
    field.until(2, |it| it.all(LARVA).len() == 1);
    field
        .attempt(hatchery, Action::Rally { at: hatchery, target: Target::Ground(px(700, 400)) })
        .unwrap();
    field.make(hatchery, Item::Unit(ZERGLING));
    field.run(2);
    assert_eq!((field.all(EGG).len(), field.world().resource::<Census>()[US].supply_used), (1, 2));
    assert_eq!(field.try_make(hatchery, Item::Unit(OVERLORD)), Err(Refusal::Requires(LARVA)));
    // secondary_order_SpawningLarva, and BWAPI's buildTime.
    assert_eq!(field.until(400, |it| it.all(LARVA).len() == 1) + 2, 342);
    assert_eq!(field.until(100, |it| it.all(ZERGLING).len() == 2) + 342, 420);
    field.until(120, |it| {
        it.all(ZERGLING).iter().all(|&id| it.at(id).within(48 * PIXEL, px(700, 400)))
    });
    field.run(950);
    assert_eq!((field.all(LARVA).len(), field.gained()), (3, [-50, 0]));

    let larva = field.all(LARVA)[0];
    field.make(larva, Item::Become(OVERLORD));
    field.run(5);
    field.attempt(larva, Action::Cancel { at: larva, index: 0 }).unwrap();
    field.run(1);
    assert_eq!((field.alive(larva), field.gained()), (false, [-50, 0]));
}

#[test]
fn a_drone_becomes_a_building_on_creep_where_nobody_else_can_build() {
    let (mut field, [_, drone, scv]) =
        plan().place([(HATCHERY, US, 192, 208), (DRONE, US, 300, 300), (SCV, US, 600, 300)]);
    assert_eq!(field.try_build(drone, CREEP_COLONY, 20, 6), Err(Refusal::NeedsCover));
    assert_eq!(field.try_build(scv, SUPPLY_DEPOT, 9, 6), Err(Refusal::Blocked));
    field.try_build(drone, CREEP_COLONY, 11, 6).unwrap();
    field.until(60, |it| !it.alive(drone));
    let site = field.all(CREEP_COLONY)[0];
    field.attempt(site, Action::Cancel { at: site, index: 0 }).unwrap();
    field.run(2);
    field.try_build(field.all(DRONE)[0], CREEP_COLONY, 11, 6).unwrap();
    field.until(600, |it| it.world().resource::<Terrain>().tiles()[Cell::new(19, 7)].covered());
}

#[test]
fn a_colony_morphs_into_either_tower_and_keeps_its_place() {
    let (mut field, [colony, _, marine]) = plan().place([
        (CREEP_COLONY, US, 320, 320),
        (SPAWNING_POOL, US, 208, 320),
        (GOLIATH, THEM, 500, 320),
    ]);
    assert_eq!(
        field.try_make(colony, Item::Become(SPORE_COLONY)),
        Err(Refusal::Requires(EVOLUTION_CHAMBER))
    );
    field.make(colony, Item::Become(SUNKEN_COLONY));
    assert_eq!(field.until(400, |it| it.get::<Unit>(colony).kind == SUNKEN_COLONY), 300);
    // BWAPI's Subterranean Tentacle: 40 explosive.
    assert_eq!((field.health(colony), field.next_wound(marine)), (300, 39 * 256));
}

#[test]
fn a_lurker_hatches_from_a_hydralisk_and_strikes_a_line_only_from_below() {
    let (mut field, [lurker, _]) =
        plan().place([(HYDRALISK, US, 200, 300), (OVERLORD, US, 100, 100)]);
    assert_eq!(
        field.try_make(lurker, Item::Become(LURKER)),
        Err(Refusal::RequiresUpgrade(tech::LURKER_ASPECT))
    );
    let (mut field, [lurker, _, near, far, aside]) =
        plan().in_fog().knowing(&[tech::LURKER_ASPECT]).place([
            (HYDRALISK, US, 200, 300),
            (OVERLORD, US, 100, 100),
            (SCV, THEM, 300, 300),
            (SCV, THEM, 380, 300),
            (SCV, THEM, 300, 400),
        ]);
    field.make(lurker, Item::Become(LURKER));
    field.run(5);
    field.attempt(lurker, Action::Cancel { at: lurker, index: 0 }).unwrap();
    field.until(40, |it| {
        it.get::<Unit>(lurker).kind == HYDRALISK && !it.has(lurker, status::CHANGING)
    });
    field.make(lurker, Item::Become(LURKER));
    field.until(700, |it| {
        it.get::<Unit>(lurker).kind == LURKER && !it.has(lurker, status::CHANGING)
    });
    assert_eq!(field.world().resource::<Census>()[US].supply_used, 4);
    assert_eq!(field.try_order(lurker, Order::Attack(near)), Err(Refusal::Unable));
    field.cast(lurker, AbilityId(ability::BURROW.0 + ability::COUNT), lurker);
    field.until(100, |it| it.wounds(far) > 0);
    // bullet_hit: each unit on the line once, for 20.
    assert_eq!([near, far, aside].map(|id| field.wounds(id) / 256), [20, 20, 0]);
    assert!(!field.sees(THEM, lurker));
}

#[test]
fn the_burrowed_hide_heal_and_must_come_up_to_move() {
    let (mut field, [ling, _]) = plan()
        .in_fog()
        .knowing(&[tech::BURROWING])
        .at_health(0, 50)
        .place([(ZERGLING, US, 300, 300), (OVERLORD, US, 100, 100)]);
    let before = field.wounds(ling);
    field.cast(ling, ability::BURROW, ling);
    field.run(128);
    // update_unit_values: 4/256 in each frame.
    assert_eq!(before - field.wounds(ling), 512);
    assert_eq!(field.try_order(ling, Order::Move(px(400, 300))), Err(Refusal::Unable));
    field.cast(ling, ability::UNBURROW, ling);
    field.run(1);
    field.order(ling, Order::Move(px(400, 300)));
    field.until(60, |it| it.at(ling).x > px(390, 0).x);
}

#[test]
fn a_canal_takes_the_zerg_to_its_exit_and_falls_with_it() {
    let (mut field, [canal, _, ling, marine, overlord]) = plan().place([
        (NYDUS_CANAL, US, 96, 96),
        (HATCHERY, US, 704, 400),
        (ZERGLING, US, 200, 100),
        (MARINE, US, 200, 200),
        (OVERLORD, US, 300, 100),
    ]);
    assert_eq!(
        field.try_order(ling, Order::Board(overlord)),
        Err(Refusal::RequiresUpgrade(upgrade::VENTRAL_SACS))
    );
    field.cast_at(canal, ability::NYDUS_EXIT, px(576, 384));
    field.until(610, |it| it.finished(NYDUS_CANAL) == 2);
    assert_eq!(
        (field.try_order(marine, Order::Board(canal)), field.gained()),
        (Err(Refusal::BadTarget), [0, 0])
    );
    field.order(ling, Order::Board(canal));
    field.until(40, |it| it.at(ling).within(96 * PIXEL, px(576, 384)));
    field.kill(canal);
    field.until(3, |it| it.all(NYDUS_CANAL).is_empty());
}

#[test]
fn a_queen_infests_a_command_center_below_half_and_its_troops_blow_up() {
    let (mut field, [queen, base, sound, bomb]) = plan().at_health(1, 49).place([
        (QUEEN, US, 300, 300),
        (COMMAND_CENTER, THEM, 448, 304),
        (COMMAND_CENTER, THEM, 704, 112),
        (INFESTED_TERRAN, US, 100, 600),
    ]);
    // unit_can_be_infested.
    assert_eq!(
        field.try_order(
            queen,
            Order::Cast { ability: ability::INFESTATION, target: Target::Unit(sound) }
        ),
        Err(Refusal::BadTarget)
    );
    field.cast(queen, ability::INFESTATION, base);
    field
        .until(60, |it| *it.get::<Unit>(base) == Unit { kind: INFESTED_COMMAND_CENTER, owner: US });
    field.order(bomb, Order::Attack(sound));
    // BWAPI's Suicide: 500 explosive.
    assert_eq!((field.next_wound(sound), field.alive(bomb)), (499 * 256, false));
}

#[test]
fn a_scourge_dies_in_its_attack_and_a_devourer_leaves_spores() {
    let (mut field, [scourge, ship]) =
        plan().place([(SCOURGE, US, 300, 300), (BATTLECRUISER, THEM, 400, 300)]);
    assert_eq!((field.next_wound(ship), field.alive(scourge)), (107 * 256, false));
    let (mut field, [_, ship, beside]) = plan().place([
        (DEVOURER, US, 250, 300),
        (BATTLECRUISER, THEM, 400, 300),
        (WRAITH, THEM, 440, 330),
    ]);
    // weapon_deal_damage adds one for each spore.
    assert_eq!([field.next_wound(ship), field.next_wound(ship)], [22 * 256, 23 * 256]);
    assert!(field.has(beside, status::ACID_SPORES));
}

#[test]
fn creep_in_a_maps_tiles_needs_no_building() {
    // OpenBW's reading of `MTXM`: the top bit of a cell. Here it is set on the western half.
    let mut plan = plan();
    let cell = |at: usize| if at % 28 < 14 { [32, 0x80] } else { [32, 0] };
    plan.map.sections.push((*b"MTXM", (0..28 * 20).flat_map(cell).collect()));
    let (mut field, [_, drone, scv]) =
        plan.place([(HATCHERY, US, 800, 528), (DRONE, US, 200, 200), (SCV, US, 300, 300)]);
    field.run(RELOAD + 1);
    assert_eq!(field.try_build(scv, SUPPLY_DEPOT, 9, 6), Err(Refusal::Blocked));
    assert_eq!(field.try_build(drone, CREEP_COLONY, 14, 1), Err(Refusal::NeedsCover));
    field.try_build(drone, CREEP_COLONY, 2, 2).unwrap();
    field.until(90, |it| !it.all(CREEP_COLONY).is_empty());
}
