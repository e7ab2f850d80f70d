use muster_mechanics::{Census, Hold};

use super::{natures::body, *};
use crate::Ammunition;
use crate::sprite::animation;

#[test]
fn an_scv_builds_alone_and_a_cancelled_site_refunds_three_quarters() {
    let (mut field, [one, other]) = plan().place([(SCV, US, 300, 300), (SCV, US, 300, 350)]);
    field.try_build(one, SUPPLY_DEPOT, 10, 9).unwrap();
    field.until(40, |it| it.all(SUPPLY_DEPOT).len() == 1);
    field.order(other, Order::Repair(field.all(SUPPLY_DEPOT)[0]));
    // BWAPI's buildTime.
    assert!((599..=606).contains(&field.until(700, |it| it.finished(SUPPLY_DEPOT) == 1)));
    field.try_build(one, SUPPLY_DEPOT, 10, 5).unwrap();
    field.until(80, |it| it.all(SUPPLY_DEPOT).len() == 2);
    let site = field.all(SUPPLY_DEPOT)[1];
    field.attempt(site, Action::Cancel { at: site, index: 0 }).unwrap();
    field.run(1);
    // partially_refund_unit_costs.
    assert_eq!(field.gained(), [-125, 0]);
}

#[test]
fn a_building_below_a_third_burns_until_it_is_repaired_for_a_third_of_its_price() {
    let (mut field, [depot, scv, zealot]) = plan().at_health(0, 30).at_health(2, 50).place([
        (SUPPLY_DEPOT, US, 400, 320),
        (SCV, US, 330, 320),
        (DRAGOON, US, 200, 200),
    ]);
    field.run(64);
    // update_unit_values: 20/256 in each frame.
    assert_eq!(field.health(depot), 150 - 5);
    assert_eq!(field.try_order(scv, Order::Repair(zealot)), Err(Refusal::BadTarget));
    field.order(scv, Order::Repair(depot));
    // order_Repair: 500 hit points in 667 frames, for 33 minerals.
    assert!((470..=530).contains(&field.until(600, |it| it.health(depot) == 500)));
    assert_eq!(field.gained(), [-24, 0]);
}

#[test]
fn tanks_need_a_machine_shop_on_their_own_factory_and_it_stays_behind() {
    let (mut field, [factory, other, _]) = plan().place([
        (FACTORY, US, 192, 176),
        (FACTORY, US, 192, 400),
        (COMMAND_CENTER, US, 704, 112),
    ]);
    field.make(factory, Item::Unit(MACHINE_SHOP));
    assert!((599..=602).contains(&field.until(700, |it| it.finished(MACHINE_SHOP) == 1)));
    let shop = field.all(MACHINE_SHOP)[0];
    field.run(2);
    // Its addon_position is 128 pixels right and 32 down.
    assert_eq!((field.at(shop), field.gained()), (px(288, 192), [-50, -50]));
    assert_eq!(field.try_make(other, Item::Unit(SIEGE_TANK)), Err(Refusal::Requires(MACHINE_SHOP)));
    assert_eq!(field.try_make(factory, Item::Unit(MACHINE_SHOP)), Err(Refusal::AlreadyOrdered));

    [factory, other].into_iter().for_each(|id| field.cast(id, ability::LIFT_OFF, id));
    field.run(50);
    assert_eq!(
        (field.get::<Unit>(shop).owner, field.world().resource::<Census>()[US].buildings),
        (NOBODY, 3)
    );
    assert_eq!(body(&field, shop).animation(), animation::LIFT_OFF);
    field.order(factory, Order::Move(px(500, 176)));
    field.cast_at(other, ability::LAND, px(192, 176));
    // A pixel a frame.
    assert!((224..=260).contains(&field.until(300, |it| it.get::<Unit>(other).kind == FACTORY)));
    field.run(45);
    assert_eq!(
        (field.get::<Unit>(shop).owner, field.try_make(other, Item::Unit(SIEGE_TANK))),
        (US, Ok(()))
    );
    assert_eq!(body(&field, shop).animation(), animation::LAND);
}

#[test]
fn marines_in_a_bunker_reach_further_and_outlive_it() {
    let (mut field, [bunker, marine, tank, target]) = plan().place([
        (BUNKER, US, 208, 320),
        (MARINE, US, 130, 320),
        (VULTURE, US, 100, 100),
        (SUPPLY_DEPOT, THEM, 432, 320),
    ]);
    assert_eq!(field.try_order(tank, Order::Board(bunker)), Err(Refusal::BadTarget));
    field.kill(tank);
    field.order(marine, Order::Board(bunker));
    field.until(20, |it| it.get::<Hold>(bunker).passengers == [marine]);
    // weapon_max_range: 64 more than its 128, and the depot's edge is 176 away.
    assert_eq!(field.next_wound(target), 5 * 256);
    field.order(bunker, Order::Unload(field.at(bunker)));
    field.until(5, |it| it.world().who(marine).is_some());

    let (mut field, [bunker, marine, _]) = plan().at_war().at_health(0, 40).place([
        (BUNKER, US, 208, 320),
        (MARINE, US, 130, 320),
        (SIEGED_TANK, THEM, 560, 320),
    ]);
    field.order(marine, Order::Board(bunker));
    field.until(400, |it| !it.alive(bunker));
    assert_eq!(field.health(marine), 40);
}

#[test]
fn a_sieged_tank_cannot_move_or_hit_what_is_close() {
    let (mut field, [tank, far, close]) = plan().knowing(&[tech::SIEGE_MODE]).place([
        (SIEGE_TANK, US, 100, 300),
        (SUPPLY_DEPOT, THEM, 528, 320),
        (OVERLORD, THEM, 100, 100),
    ]);
    field.cast(tank, ability::SIEGE_MODE, tank);
    field.until(5, |it| it.get::<Unit>(tank).kind == SIEGED_TANK);
    // BWAPI's Arclite Shock Cannon: 70 damage, from 64 to 384 pixels.
    assert_eq!(field.next_wound(far), 69 * 256);
    assert_eq!(field.try_order(tank, Order::Move(field.at(close))), Err(Refusal::Unable));
    field.cast(tank, ability::TANK_MODE, tank);
    field.run(2);
    field.order(tank, Order::Move(px(100, 400)));
    field.until(200, |it| it.get::<Unit>(tank).kind == SIEGE_TANK && it.at(tank).y > px(0, 390).y);

    let (mut field, [_, close]) =
        plan().place([(SIEGED_TANK, US, 100, 300), (GOLIATH, THEM, 180, 300)]);
    field.run(160);
    assert_eq!(field.wounds(close), 0);
}

#[test]
fn a_vulture_has_three_mines_which_ignore_what_hovers() {
    let (mut field, [vulture, probe, ultralisk]) = plan()
        .in_fog()
        .knowing(&[tech::SPIDER_MINES])
        .place([(VULTURE, US, 300, 300), (PROBE, THEM, 800, 100), (ULTRALISK, THEM, 800, 300)]);
    field.cast_at(vulture, ability::SPIDER_MINES, px(320, 300));
    field.until(30, |it| it.all(SPIDER_MINE).len() == 1);
    let mine = field.all(SPIDER_MINE)[0];
    assert_eq!(field.get::<Ammunition>(vulture).0, 2);
    field.kill(vulture);
    field.order(probe, Order::Move(px(330, 280)));
    field.run(140);
    assert!(field.has(mine, status::BURROWED), "{:?}", field.log);
    assert!(!field.sees(THEM, mine));
    field.kill(probe);
    field.order(ultralisk, Order::Move(px(380, 300)));
    // BWAPI's Spider Mines: 125 explosive, less the ultralisk's armour of 1.
    assert_eq!(field.next_wound(ultralisk) / 256, 124);
    assert!(!field.alive(mine));
}

#[test]
fn a_nuke_takes_two_thirds_or_500_unless_its_ghost_is_stopped() {
    let base = [
        (NUCLEAR_SILO, US, 96, 96),
        (GHOST, US, 300, 400),
        (HIVE, THEM, 640, 400),
        (COMMAND_CENTER, US, 128, 208),
    ];
    let (mut field, [silo, ghost, hive, _]) = plan().place(base);
    let strike =
        Order::Cast { ability: ability::NUCLEAR_STRIKE, target: Target::Ground(field.at(hive)) };
    assert_eq!(field.try_order(ghost, strike), Err(Refusal::Requires(NUCLEAR_MISSILE)));
    field.order(ghost, Order::Hold);
    field.make(silo, Item::Unit(NUCLEAR_MISSILE));
    field.until(1501, |it| it.all(NUCLEAR_MISSILE).len() == 1);
    assert_eq!(field.world().resource::<Census>()[US].supply_used, 2 + 16);
    field.order(ghost, strike);
    field.run(100);
    let mut stopped =
        Field::of(&GAME, Match::from_bytes(&*GAME, field.twins.current().to_bytes()).unwrap());
    stopped.kill(ghost);
    stopped.run(2);
    assert!(stopped.all(NUCLEAR_MISSILE).is_empty());
    // bullet_damage_amount: two thirds of 2,500, less an armour of 1.
    field.until(400, |it| it.all(NUCLEAR_MISSILE).is_empty());
    field.until(20, |it| it.health(hive) < 2000);
    assert!((1665..=1675).contains(&(field.wounds(hive) / 256)), "the ghost adds a shot or two");
}
