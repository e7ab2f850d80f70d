//! Thousands of units, and long trips on the largest maps.

use muster_map::{Ground, Map};
use muster_marches::{Marches, broad_field};
use muster_math::{Area, CELL, Cell, Pos};
use muster_mechanics::{
    Action, Command, Order, Orders, Owner, Position, Rules, Unit, Units, Victory, place,
};
use muster_runtime::{Control, Match, Setup, Twins};
use muster_sim::SimId;

fn encamp(game: &Marches, map: Map, camps: &[Cell], size: usize) -> (Match, Vec<Vec<SimId>>) {
    let (mut setup, mut groups) = (Setup::free_for_all("", 0, &[Control::Idle]), Vec::new());
    (setup.terms.victory, setup.players[0].start) = (Victory::Scripted, None);
    let current = Match::staged(game, &setup, map, |world| {
        let unit =
            Unit { kind: world.resource::<Rules>().kind("lancer").unwrap(), owner: Owner(0) };
        groups.extend(camps.iter().map(|camp| place(world, unit, camp.centre(), size)));
        Ok(())
    });
    (current.unwrap(), groups)
}

fn order(units: &[SimId], order: Order) -> Command {
    Command { owner: Owner(0), action: Action::Order { units: units.into(), order, queued: false } }
}

fn place_of(twins: &Twins, id: SimId) -> Pos {
    twins.current().world().unit::<Position>(id).unwrap().at
}

#[test]
fn a_flood_of_orders_sets_everybody_moving_within_five_ticks_and_keeps_its_order() {
    let game = Marches::shipped();
    let camps: Vec<_> =
        (0..300).map(|at| Cell::new(20 + at % 20 * 14, 20 + at / 20 * 14)).collect();
    let (current, groups) = encamp(&game, broad_field(400), &camps, 10);
    let mut twins = Twins::new(&game, current, 2).unwrap();
    let before: Vec<_> = groups.concat().into_iter().map(|id| (id, place_of(&twins, id))).collect();
    for (group, camp) in groups.iter().zip(&camps) {
        twins.submit(order(group, Order::Move(Cell::new(camp.y + 100, camp.x + 100).centre())));
    }
    twins.advance().unwrap();
    let last = &groups[299];
    twins.submit(order(last, Order::Hold));
    (0..4).for_each(|_| twins.advance().unwrap());
    assert!(before[..2990].iter().all(|&(id, at)| place_of(&twins, id) != at));
    twins.advance().unwrap();
    let told = twins.current().world().unit::<Orders>(last[0]).unwrap().current.order;
    assert_eq!(told, Order::Hold);
}

#[test]
fn many_groups_find_the_one_gap_in_a_long_wall() {
    let (game, mut map) = (Marches::shipped(), broad_field(300));
    Area::new(Cell::new(150, 0), 3, 220).cells().for_each(|cell| map.ground[cell] = Ground::Rock);
    let camps: Vec<_> = (0..20).map(|at| Cell::new(120, 100 + 5 * at)).collect();
    let (current, groups) = encamp(&game, map, &camps, 2);
    let mut twins = Twins::new(&game, current, 1000).unwrap();
    let goal = |camp: &Cell| Cell::new(190, camp.y).centre();
    groups
        .iter()
        .zip(&camps)
        .for_each(|(it, camp)| twins.submit(order(it, Order::Move(goal(camp)))));
    (0..2600).for_each(|_| twins.advance().unwrap());
    for (group, camp) in groups.iter().zip(&camps) {
        assert!(
            group.iter().all(|&id| place_of(&twins, id).within(4 * CELL, goal(camp))),
            "{camp}"
        );
    }
}

#[test]
fn a_host_closes_up_behind_an_obstacle() {
    let (game, mut map) = (Marches::shipped(), broad_field(100));
    map.ground.values_mut().fill(Ground::Grass);
    Area::new(Cell::new(73, 47), 2, 6).cells().for_each(|cell| map.ground[cell] = Ground::Rock);
    let (current, groups) = encamp(&game, map, &[Cell::new(30, 50)], 600);
    let (mut twins, goal) = (Twins::new(&game, current, 450).unwrap(), Cell::new(70, 50).centre());
    twins.submit(order(&groups[0], Order::Move(goal)));
    (0..900).for_each(|_| twins.advance().unwrap());
    let lee = Area::new(Cell::new(78, 48), 4, 4);
    let places = || groups[0].iter().map(|&id| place_of(&twins, id));
    assert!(places().filter(|at| lee.contains(at.cell())).count() >= 8);
    assert!(places().all(|at| at.within(18 * CELL, goal)));
}
