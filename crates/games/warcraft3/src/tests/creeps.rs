//! Camps: waking, chasing, going home, bounty and loot.

use muster_mechanics::Cheat;

use super::{dummies::*, script::scripted, *};
use crate::{
    abilities,
    creeps::set_acquire_range,
    daylight::{Clock, HOUR},
};

#[test]
fn a_camp_lets_a_stranger_pass_at_a_distance_and_falls_on_one_who_comes_close() {
    let units = [
        (dummy("dummy"), US, 1100, 1000),
        ("nogr", CREEPS, 1500, 1000),
        ("nogr", CREEPS, 1900, 1000),
    ];
    let (mut field, [walker, near, far]) = among_dummies().stage(units, |world, [_, near, far]| {
        [near, far].into_iter().for_each(|id| _ = set_acquire_range(world, id, 200));
    });
    let posts = [near, far].map(|id| field.at(id));
    field.run(60);
    assert_eq!((field.health(walker), [near, far].map(|id| field.at(id))), (4000, posts));
    field.order(walker, Order::Move(field.pos(1330, 1000))).unwrap();
    field.until(120, |it| it.health(walker) < 4000 && it.at(far).within(1000, it.at(walker)));
}

#[test]
fn creeps_give_up_a_long_chase_and_go_back_to_their_posts() {
    let units = [(dummy("dummy"), US, 2500, 1000), ("nwlt", CREEPS, 2800, 1000)];
    let (mut field, [walker, wolf]) = among_dummies().place(units);
    let post = field.at(wolf);
    field.until(60, |it| it.health(walker) < 4000);
    field.order(walker, Order::Move(field.pos(200, 1000))).unwrap();
    field.until(100, |it| !it.at(wolf).within(2400, post));
    field.until(300, |it| {
        assert!(it.at(wolf).within(4800, post));
        it.at(wolf).within(200, post)
    });
    let life = field.health(walker);
    field.run(100);
    assert!(field.at(wolf).within(200, post) && field.health(walker) == life);
}

#[test]
fn sleepers_are_left_alone_by_night_and_wake_when_they_are_struck() {
    let units = [
        (dummy("knight"), US, 500, 1000),
        ("nogr", CREEPS, 1500, 1000),
        ("nogr", CREEPS, 1600, 1100),
    ];
    let (mut field, [knight, one, other]) =
        among_dummies().stage(units, |world, _| world.resource_mut::<Clock>().now = 20 * HOUR);
    field.order(knight, Order::Move(field.pos(1380, 1000))).unwrap();
    field.run(120);
    assert_eq!([knight, one, other].map(|id| field.health(id)), [4000, 400, 400]);
    field.order(knight, Order::Attack(one)).unwrap();
    field.until(200, |it| it.health(one) == 0);
    let life = field.health(knight);
    field.until(60, |it| it.health(knight) < life);
}

#[test]
fn roused_creeps_cast_what_they_know_without_research() {
    let units =
        [("hfoo", US, 1200, 1000), ("nftt", CREEPS, 1500, 1000), ("nomg", CREEPS, 1600, 1100)];
    let (mut field, [footman, trapper, sage]) = plan().place(units);
    let bears = |field: &Field, id| !abilities::buffs(field.world(), id).is_empty();
    field.until(100, |it| bears(it, footman) && (bears(it, trapper) || bears(it, sage)));
}

#[test]
fn a_creep_pays_a_bounty_and_a_players_unit_does_not() {
    let units = [
        (dummy("knight"), US, 1400, 1000),
        ("opeo", THEM, 1400, 1100),
        ("nogr", CREEPS, 2800, 1900),
    ];
    let (mut field, [knight, peon, ogre]) = among_dummies().place(units);
    field.order(knight, Order::Attack(peon)).unwrap();
    field.until(400, |it| it.health(peon) == 0);
    assert_eq!(field.stock(US), [RICH; 2]);
    field.order(knight, Order::Attack(ogre)).unwrap();
    field.until(500, |it| it.health(ogre) == 0);
    assert!((8..=10).contains(&(field.stock(US)[0] - RICH)));
}

#[test]
fn a_creep_drops_from_its_table_as_the_editor_writes_it() {
    let functions = [
        "Loot: call RandomDistReset(); call RandomDistAddItem('rat6', 100); call UnitDropItem(GetTriggerUnit(), RandomDistChoose());
            call RandomDistReset(); call RandomDistAddItem(ChooseRandomItemEx(ITEM_TYPE_POWERUP, 1), 100);
            call UnitDropItem(GetTriggerUnit(), RandomDistChoose())",
        "Start: set u = CreateUnit(Player(12), 'nogr', 1500, 1000, 0); call TriggerRegisterUnitEvent(On(function Loot), u, EVENT_UNIT_DEATH)",
    ];
    let mut field = scripted(Sketch::flat(24, 16), &functions).open().unwrap();
    let ogre = field.world().resource::<Ids>().living().next().unwrap();
    field.act(US, Action::Cheat(Cheat::Kill(ogre))).unwrap();
    field.run(3);
    let [claws, tome] = &field.lying()[..] else { panic!("{:?}", field.lying()) };
    let tome = GAME.catalog().unwrap().item(Id::of(tome));
    assert_eq!((&**claws, tome.text("class"), tome.int("Level")), ("rat6", "PowerUp", 1));
    let mut lying = field.world().resource::<crate::items::Items>().lying();
    assert!(lying.all(|(_, at)| at.within(400, field.pos(1500, 1000))));
}
