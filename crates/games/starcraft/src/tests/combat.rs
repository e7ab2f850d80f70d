use muster_mechanics::{Hold, Stats};

use super::*;

/// What the first hit of one kind takes off another, in 256ths.
fn first_hit(attacker: Kind, victim: Kind, research: &[UpgradeId]) -> i32 {
    let (mut field, [one, other]) =
        plan().knowing(research).place([(attacker, US, 300, 300), (victim, THEM, 400, 300)]);
    field.order(one, Order::Attack(other));
    field.next_wound(other)
}

#[test]
fn damage_types_count_against_sizes_after_armour() {
    // weapon_deal_damage, with BWAPI's 20 concussive, 20 explosive, and an armour of 1.
    assert_eq!(
        [SCV, VULTURE, GOLIATH].map(|it| first_hit(VULTURE, it, &[])),
        [20 * 256, 10 * 256, 19 * 64]
    );
    assert_eq!(
        [SCV, VULTURE, GOLIATH].map(|it| first_hit(DRAGOON, it, &[])),
        [10 * 256, 15 * 256, 19 * 256]
    );
}

#[test]
fn upgrades_add_to_weapons_and_armour_and_half_a_point_always_lands() {
    assert_eq!(first_hit(SIEGE_TANK, GOLIATH, &[upgrade::VEHICLE_WEAPONS]), (30 + 3 - 1) * 256);
    assert_eq!(first_hit(MARINE, GOLIATH, &[upgrade::VEHICLE_PLATING]), (6 - 2) * 256);
    assert_eq!(first_hit(PROBE, DUKE_TANK, &[]), (5 - 3) * 256);
    assert_eq!(first_hit(BROODLING, DUKE_TANK, &[upgrade::VEHICLE_PLATING]), 128);
}

#[test]
fn shields_take_the_whole_of_any_type_and_come_back() {
    let (mut field, [vulture, dragoon]) = plan()
        .knowing(&[upgrade::PLASMA_SHIELDS])
        .place([(VULTURE, US, 300, 300), (DRAGOON, THEM, 400, 300)]);
    field.until(60, |it| it.shields(dragoon) < 80);
    assert_eq!((field.shields(dragoon), field.health(dragoon)), (80 - 19, 100));
    field.kill(vulture);
    let before = field.get::<Shield>(dragoon).now;
    field.run(100);
    // update_unit_values.
    assert_eq!(field.get::<Shield>(dragoon).now - before, 700);
}

#[test]
fn the_cooldown_varies_by_a_frame_or_two_and_a_stim_pack_halves_it() {
    let (mut field, [marine, _]) = plan()
        .knowing(&[tech::STIM_PACKS])
        .place([(MARINE, US, 300, 300), (COMMAND_CENTER, THEM, 448, 304)]);
    let gaps = |field: &Field, from| {
        field
            .shots(marine)
            .windows(2)
            .filter(|it| it[0] > from)
            .map(|it| it[1] - it[0])
            .collect::<Vec<_>>()
    };
    field.run(200);
    // attack_unit_fire_weapon: 15, less one to plus two.
    assert!(
        gaps(&field, 30).len() > 8 && gaps(&field, 30).iter().all(|gap| (14..=17).contains(gap)),
        "{:?}",
        gaps(&field, 30)
    );
    field.cast(marine, ability::STIM_PACKS, marine);
    // action_stim_pack: 37 beats of 8 frames, for 10 hit points.
    assert_eq!((field.bears(marine, status::STIMMED), field.health(marine)), (296, 30));
    let stimmed = &gaps(&field, 230)[..20];
    assert!(stimmed.iter().all(|gap| (6..=9).contains(gap)), "{stimmed:?}");
}

#[test]
fn a_goliath_has_another_weapon_and_range_for_flyers() {
    let (mut field, [goliath, ship]) = plan()
        .knowing(&[upgrade::CHARON_BOOSTERS])
        .place([(GOLIATH, US, 200, 300), (DROPSHIP, THEM, 480, 300)]);
    // weapon_max_range: 160 + 96 for the missiles alone.
    assert_eq!(
        [field.get::<Stats>(goliath).range, field.get::<Stats>(goliath).air_range],
        [192 * PIXEL, 256 * PIXEL]
    );
    field.order(goliath, Order::Hold);
    field.until(100, |it| it.wounds(ship) == 2 * (10 - 1) * 256);
    assert_eq!(first_hit(GOLIATH, SCV, &[]), 12 * 256);
    assert_eq!(field.try_order(ship, Order::Attack(goliath)), Err(Refusal::Unable));
}

#[test]
fn splash_falls_off_by_rings_and_hits_friends() {
    let around = [
        (SIEGED_TANK, US, 100, 300),
        (GOLIATH, THEM, 400, 300),
        (GOLIATH, US, 400, 336),
        (GOLIATH, THEM, 450, 300),
        (GOLIATH, THEM, 400, 230),
    ];
    let (mut field, [tank, hit, friend, outer, spared]) = plan().place(around);
    field.order(friend, Order::Move(px(400, 336)));
    field.order(tank, Order::Attack(hit));
    field.until(200, |it| it.health(outer) < 125);
    // bullet_deal_splash_damage, with BWAPI's radii of 10, 25 and 40: all, a half and a quarter of 70.
    assert_eq!([friend, outer, spared].map(|id| field.wounds(id)), [34 * 256, 33 * 128, 0]);
    assert!(field.wounds(hit) >= 69 * 256);
}

#[test]
fn a_glave_wurm_bounces_twice_and_a_third_as_hard_each_time() {
    let victims = [0, 1, 2, 3].map(|place| (SCV, THEM, 400 + 30 * place, 300));
    let (mut field, [flyer, ids @ ..]) =
        plan().place([(MUTALISK, US, 300, 300), victims[0], victims[1], victims[2], victims[3]]);
    field.order(flyer, Order::Attack(ids[0]));
    field.next_wound(ids[0]);
    field.kill(flyer);
    field.run(40);
    let mut wounds = ids.map(|id| field.wounds(id));
    wounds.sort_unstable();
    assert_eq!(wounds, [0, 256, 3 * 256, 9 * 256]);
}

#[test]
fn the_cloaked_are_seen_only_by_detectors_and_a_cloak_costs_energy() {
    let (mut field, [wraith, templar, base, turret]) =
        plan().in_fog().knowing(&[tech::CLOAKING_FIELD]).place([
            (WRAITH, US, 200, 100),
            (DARK_TEMPLAR, US, 200, 300),
            (COMMAND_CENTER, THEM, 256, 208),
            (MISSILE_TURRET, THEM, 800, 96),
        ]);
    field.cast(wraith, ability::CLOAKING_FIELD, wraith);
    field.run(257);
    // unit_cloak_energy_cost: 25 at once, and 13/256 in each frame.
    assert!(field.energy(wraith).abs_diff(200 - 25 - 13) <= 1, "{}", field.energy(wraith));
    assert!(!field.sees(THEM, wraith) && !field.sees(THEM, templar) && field.health(base) < 1500);
    field.order(wraith, Order::Move(field.at(turret)));
    field.until(120, |it| it.sees(THEM, wraith));
}

#[test]
fn a_transport_takes_eight_slots_and_its_cargo_dies_with_it() {
    let (mut field, [ship, tank, goliath, zealot, marine]) = plan().place([
        (DROPSHIP, US, 300, 300),
        (SIEGE_TANK, US, 200, 300),
        (GOLIATH, US, 400, 300),
        (ZEALOT, US, 300, 200),
        (MARINE, US, 300, 400),
    ]);
    [tank, goliath, zealot].into_iter().for_each(|id| field.order(id, Order::Board(ship)));
    field.until(60, |it| it.get::<Hold>(ship).passengers.len() == 3);
    // BWAPI's spaceRequired: 4, 2 and 2.
    assert_eq!(field.try_order(marine, Order::Board(ship)), Err(Refusal::HoldFull));
    field.order(ship, Order::Unload(px(700, 300)));
    field.until(200, |it| it.get::<Hold>(ship).passengers.len() == 2);
    field.kill(ship);
    field.run(1);
    assert_eq!([tank, goliath, zealot].iter().filter(|&&id| field.alive(id)).count(), 1);
}

#[test]
fn the_dead_play_their_last_animation_and_attacks_make_sounds() {
    let (mut field, [_, victim]) =
        plan().at_health(1, 1).place([(MARINE, US, 300, 300), (ZERGLING, THEM, 400, 300)]);
    let sprites = |field: &Field| {
        field
            .world()
            .resource::<crate::sprite::Sprites>()
            .loose()
            .filter(|it| it.owner == THEM)
            .count()
    };
    field.until(40, |it| !it.world().resource::<crate::sprite::Sprites>().noises().is_empty());
    field.until(40, |it| !it.alive(victim));
    assert_eq!(sprites(&field), 1);
}

#[test]
fn the_computers_tanks_plant_themselves_and_its_lurkers_dig_in() {
    let led = Plan { control: Control::Computer(muster_runtime::Level::Easy), ..plan() };
    let (mut field, [tank, lurker, target]) = led.knowing(&[tech::SIEGE_MODE]).place([
        (SIEGE_TANK, US, 200, 300),
        (LURKER, US, 400, 400),
        (COMMAND_CENTER, THEM, 576, 304),
    ]);
    field.until(60, |it| {
        it.get::<Unit>(tank).kind == SIEGED_TANK && it.has(lurker, status::BURROWED)
    });
    field.kill(target);
    field.until(200, |it| {
        it.get::<Unit>(tank).kind == SIEGE_TANK && !it.has(lurker, status::BURROWED)
    });
}

#[test]
fn a_transport_is_heard_to_load_and_unload() {
    let (mut field, [zealot, shuttle]) =
        plan().place([(ZEALOT, US, 200, 200), (SHUTTLE, US, 240, 200)]);
    let hears = |row| {
        move |it: &Field| crate::look::noises::all(it.world()).iter().any(|it| it.effect == row)
    };
    // `unit_load_target` and `unit_unload_impl`: the third of each three is the Protoss'.
    field.order(zealot, Order::Board(shuttle));
    field.until(60, hears("42"));
    field.order(shuttle, Order::Unload(px(300, 200)));
    field.until(120, hears("45"));
}

#[test]
fn a_tower_detects_at_seven_tiles_while_it_has_power() {
    // `unit_calculate_detected_flags` and `unit_can_detect`. A cannon sees 11 tiles.
    let (mut field, [_, pylon, near, far]) = plan().in_fog().place([
        (PHOTON_CANNON, US, 96, 192),
        (PYLON, US, 96, 288),
        (DARK_TEMPLAR, THEM, 96 + 32 + 7 * 32, 192),
        (DARK_TEMPLAR, THEM, 96 + 32 + 8 * 32, 192),
    ]);
    field.run(2);
    assert_eq!([near, far].map(|id| field.sees(US, id)), [true, false]);
    field.kill(pylon);
    field.until(12, |it| !it.sees(US, near));
}

#[test]
fn ensnare_and_plague_show_the_cloaked() {
    for (caster, spell) in [(QUEEN, ability::ENSNARE), (DEFILER, ability::PLAGUE)] {
        let (mut field, [caster, templar]) = plan()
            .in_fog()
            .knowing(&[tech::ENSNARE, tech::PLAGUE])
            .place([(caster, US, 100, 200), (DARK_TEMPLAR, THEM, 300, 200)]);
        field.run(2);
        assert!(!field.sees(US, templar));
        field.cast_at(caster, spell, px(300, 200));
        field.until(200, |it| it.sees(US, templar));
    }
}

#[test]
fn a_kill_goes_to_one_attacker_and_a_friend_is_none() {
    let (mut field, [one, two, friend, first, second]) = plan().place([
        (MARINE, US, 200, 200),
        (MARINE, US, 200, 240),
        (DRONE, US, 140, 220),
        (ZERGLING, THEM, 280, 200),
        (ZERGLING, THEM, 280, 240),
    ]);
    field.until(300, |it| !it.alive(first) && !it.alive(second));
    field.order(one, Order::Attack(friend));
    field.until(300, |it| !it.alive(friend));
    assert_eq!(kills(field.world(), one) + kills(field.world(), two), 2);
}
