use super::*;
use crate::{Ammunition, stocked};

#[test]
fn buildings_warp_in_by_themselves_and_work_only_in_a_pylons_field() {
    let (mut field, [pylon, probe, _]) =
        plan().place([(PYLON, US, 192, 320), (PROBE, US, 300, 250), (NEXUS, US, 704, 112)]);
    // is_in_psionic_matrix_range: under 256 pixels along the pylon's own row.
    assert_eq!(field.try_build(probe, GATEWAY, 12, 9), Err(Refusal::NeedsPower(PYLON)));
    field.try_build(probe, GATEWAY, 11, 9).unwrap();
    field.until(60, |it| it.all(GATEWAY).len() == 1);
    field.kill(probe);
    assert_eq!(field.until(1000, |it| it.finished(GATEWAY) == 1) + 1, 900);
    let gateway = field.all(GATEWAY)[0];
    assert_eq!((field.health(gateway), field.shields(gateway)), (500, 500));
    field.make(gateway, Item::Unit(ZEALOT));
    field.kill(pylon);
    field.run(20);
    let progress = field.get::<muster_mechanics::Producer>(gateway).progress;
    field.run(20);
    assert_eq!(field.get::<muster_mechanics::Producer>(gateway).progress, progress);
    assert_eq!(field.try_make(gateway, Item::Unit(ZEALOT)), Err(Refusal::NeedsPower(PYLON)));
}

#[test]
fn a_battery_gives_two_shields_for_one_energy() {
    let drained = Properties { shields: Some(0), ..Properties::default() };
    let (mut field, [battery, _, archon]) = plan().with(2, drained).place([
        (SHIELD_BATTERY, US, 304, 320),
        (PYLON, US, 192, 320),
        (ARCHON, US, 420, 320),
    ]);
    field.cast(battery, ability::RECHARGE_SHIELDS, archon);
    // order_RechargeShieldsUnit: 5 in each frame.
    assert_eq!(field.until(100, |it| it.shields(archon) == 350), 70);
    assert!((25..=29).contains(&field.energy(battery)), "{}", field.energy(battery));
}

#[test]
fn a_carrier_holds_four_interceptors_that_fight_and_come_home() {
    let three = Properties { hangar: Some(3), ..Properties::default() };
    let (mut field, [carrier, target]) = plan()
        .with(0, three)
        .at_health(1, 40)
        .place([(CARRIER, US, 100, 300), (DROPSHIP, THEM, 800, 300)]);
    field.make(carrier, Item::Unit(INTERCEPTOR));
    field.run(1);
    // unit_max_interceptor_count.
    assert_eq!(field.try_make(carrier, Item::Unit(INTERCEPTOR)), Err(Refusal::HoldFull));
    field.until(300, |it| stocked(it.world(), carrier) == 4);
    field.order(carrier, Order::Attack(target));
    // BWAPI's Pulse Cannon: 6.
    assert_eq!(field.next_wound(target), 5 * 256);
    field.until(300, |it| !it.alive(target));
    field.until(200, |it| it.get::<Ammunition>(carrier).0 == 4 && it.all(INTERCEPTOR).is_empty());
    assert_eq!(kills(field.world(), carrier), 1);
}

#[test]
fn a_reaver_spends_a_scarab_on_each_attack() {
    let one = Properties { hangar: Some(1), ..Properties::default() };
    let (mut field, [reaver, target]) = plan()
        .with(0, one)
        .knowing(&[upgrade::SCARAB_DAMAGE])
        .place([(REAVER, US, 100, 300), (COMMAND_CENTER, THEM, 384, 304)]);
    // BWAPI's Scarab: 100, and 25 for the upgrade.
    assert_eq!(field.next_wound(target), 124 * 256);
    field.run(120);
    assert_eq!((field.wounds(target), stocked(field.world(), reaver)), (124 * 256, 0));
}

#[test]
fn two_templar_merge_into_either_archon() {
    for (templar, ability, archon) in [
        (HIGH_TEMPLAR, ability::ARCHON_WARP, ARCHON),
        (DARK_TEMPLAR, ability::DARK_ARCHON_MELD, DARK_ARCHON),
    ] {
        let (mut field, ids) = plan().place([
            (templar, US, 200, 300),
            (templar, US, 400, 300),
            (templar, US, 800, 100),
        ]);
        let order = Order::Cast { ability, target: Target::Unit(ids[0]) };
        field
            .attempt(ids[0], Action::Order { units: ids[..2].into(), order, queued: false })
            .unwrap();
        field.until(80, |it| it.all(archon).len() == 1);
        let id = field.all(archon)[0];
        // BWAPI's buildTime.
        assert_eq!(
            (field.until(400, |it| !it.has(id, status::CHANGING)), field.all(templar).len()),
            (300, 1)
        );
        assert_eq!(field.shields(id), if archon == ARCHON { 350 } else { 200 });
    }
}

#[test]
fn an_arbiter_cloaks_its_neighbours_and_recalls_from_afar() {
    let (mut field, [arbiter, zealot, outside, watcher]) =
        plan().in_fog().knowing(&[tech::RECALL]).place([
            (ARBITER, US, 100, 100),
            (ZEALOT, US, 800, 500),
            (ZEALOT, US, 700, 500),
            (SUPPLY_DEPOT, THEM, 336, 160),
        ]);
    field.order(arbiter, Order::Hold);
    field.cast_at(arbiter, ability::RECALL, px(800, 500));
    // order_CastRecall: 22 frames, 64 pixels and 150 energy.
    assert_eq!(field.until(40, |it| it.at(zealot).x < px(200, 0).x), 23);
    assert!(
        field.at(outside) == px(700, 500) && field.energy(arbiter) <= 51 && field.alive(watcher)
    );
    field.run(9);
    assert!(
        field.has(zealot, status::VEILED) && !field.sees(THEM, zealot) && field.sees(THEM, arbiter)
    );
}
