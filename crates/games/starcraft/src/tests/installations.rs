//! What the campaigns' maps lean on: traps, ambushes, things to carry, and what cannot be hurt.

use super::*;

#[test]
fn a_trap_is_hidden_until_it_fires_and_can_then_be_shot() {
    let (mut field, [trap, zealot]) =
        plan().in_fog().at_war().place([(FLOOR_GUN_TRAP, THEM, 400, 200), (ZEALOT, US, 180, 200)]);
    field.run(40);
    assert!(!field.sees(US, trap) && field.shots(trap).is_empty());
    field.order(zealot, Order::Move(px(260, 200)));
    field.until(120, |it| !it.shots(trap).is_empty());
    assert!(field.sees(US, trap));
    field.order(zealot, Order::Move(px(60, 200)));
    field.until(200, |it| it.has(trap, status::CONCEALED));
    field.order(zealot, Order::AttackMove(px(400, 200)));
    field.until(400, |it| !it.alive(trap));
}

#[test]
fn nobody_wastes_shots_on_the_invincible_or_on_a_mere_eye() {
    let invincible = Properties { invincible: Some(true), ..Properties::default() };
    let (mut field, [marine, _, _, eye, depot]) = plan().with(1, invincible).place([
        (MARINE, US, 200, 200),
        (ZERGLING, THEM, 240, 200),
        (TERRAN_BEACON, THEM, 200, 270),
        (MAP_REVEALER, THEM, 200, 160),
        (SUPPLY_DEPOT, THEM, 80, 160),
    ]);
    field.until(100, |it| it.wounds(depot) > 0);
    assert!(field.alive(eye) && field.shots(marine).len() <= 2);
}

#[test]
fn what_a_worker_carries_is_its_owners_unless_it_is_a_flag() {
    let (mut field, [emitter, flag, ..]) = plan().place([
        (PSI_EMITTER, NOBODY, 200, 200),
        (FLAG, THEM, 500, 200),
        (SCV, US, 200, 200),
        (SCV, US, 500, 200),
    ]);
    field.run(20);
    assert_eq!([emitter, flag].map(|id| field.get::<Unit>(id).owner), [US, THEM]);
}

#[test]
fn the_burrowed_surface_when_hit_and_a_computers_when_an_enemy_is_near() {
    let burrowed = Properties { burrowed: Some(true), ..Properties::default() };
    let units = [(HYDRALISK, THEM, 300, 200), (MARINE, US, 100, 200)];
    let (mut field, [hydralisk, marine]) = plan().with(0, burrowed).place(units);
    field.order(marine, Order::Attack(hydralisk));
    field.until(100, |it| !it.has(hydralisk, status::BURROWED));
    assert!(field.wounds(hydralisk) > 0);

    for (rival, springs) in [(6, false), (5, true)] {
        let (mut field, [hydralisk, marine]) =
            Plan { rival, ..plan() }.in_fog().at_war().with(0, burrowed).place(units);
        field.order(marine, Order::Move(px(260, 200)));
        field.run(100);
        assert_eq!(field.has(hydralisk, status::BURROWED), !springs);
    }
}
