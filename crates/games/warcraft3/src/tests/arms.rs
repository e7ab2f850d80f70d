//! Damage, armour, research, regeneration and the hours. The formulas are those of the game's own
//! strategy guide, and the factors those of `MiscGame.txt`.

use std::collections::BTreeSet;

use muster_mechanics::{Item, set_spread};

use super::*;
use crate::{
    daylight::{Clock, HOUR, is_night},
    races::{
        arms::{Armour, Attack, damage_span, dealt},
        tech,
    },
};

impl Field {
    fn wounds(&self, unit: SimId) -> Vec<i32> {
        let wounds = self.events.iter().filter_map(|event| match *event {
            Event::Hurt { who, damage, .. } if who.id == unit => Some(damage),
            _ => None,
        });
        wounds.collect()
    }

    fn queue(&mut self, at: SimId, item: Item) -> Result<(), Refusal> {
        self.act(US, Action::Produce { at, item })
    }
}

/// `hpea` is an unarmed dummy with a lot of health, and takes half as much again of normal damage.
fn range(map: Sketch, edits: &[(&str, &str, &str, i32)]) -> Plan {
    let dummy = [("w3u", "hpea", "uhpm", 100_000), ("w3u", "hpea", "uaen", 0)];
    plan().on(map.editing(&[&dummy, edits].concat()))
}

fn learn(world: &mut World, id: &str, level: u8) {
    tech::set_level(world, US, Id::of(id), level).unwrap();
}

#[test]
fn armour_and_its_type_lessen_a_blow() {
    let units = [("hpea", US, 300, 300), ("hfoo", US, 500, 300), ("hhou", US, 900, 300)];
    let (field, [medium, heavy, fortified]) = plan().place(units);
    let take = |attack, target, extra| dealt(field.world(), 1000, attack, target, extra);
    assert_eq!(
        [Attack::Normal, Attack::Pierce, Attack::Siege].map(|it| take(it, medium, 0)),
        [1500, 750, 500]
    );
    // 2 points: 1 / 1.12. 5 points: 1 / 1.3.
    assert_eq!([take(Attack::Normal, heavy, 0), take(Attack::Magic, heavy, 0)], [893, 1786]);
    assert_eq!(
        [take(Attack::Siege, fortified, 0), take(Attack::Spells, fortified, 0)],
        [1154, 1000]
    );
    // 2 - 0.94 ^ 5, and no worse than 2 - 0.94 ^ 20.
    assert_eq!(
        [-5000, -20_000, -90_000].map(|it| take(Attack::Chaos, medium, it)),
        [1266, 1710, 1710]
    );
}

#[test]
fn a_blow_is_its_base_and_its_dice_and_an_upgrade_adds_a_die() {
    for (level, span) in [(0, 12..=13), (2, 14..=17)] {
        let plan = range(Sketch::flat(24, 16), &[("w3u", "hfoo", "ua1c", 0)]);
        let units = [("hfoo", US, 1000, 1000), ("hpea", THEM, 1100, 1000)];
        let (mut field, [footman, dummy]) =
            plan.stage(units, |world, _| learn(world, "Rhme", level));
        assert_eq!(
            damage_span(field.world(), footman),
            Some((*span.start(), *span.end(), Attack::Normal))
        );
        field.run(200);
        let dealt: BTreeSet<_> = span.map(|it| (3 * it + 1) / 2).collect();
        assert_eq!(BTreeSet::from_iter(field.wounds(dummy)), dealt);
    }
}

#[test]
fn a_shell_falls_off_in_rings_and_spares_no_friend() {
    let plan =
        range(Sketch::flat(24, 16), &[("w3u", "hmtm", "ua1s", 1), ("w3u", "hmtm", "ua1b", 199)]);
    let dummy = |owner, y| ("hpea", owner, 1500, y);
    let (mut field, [mortar, dummies @ ..]) = plan.place([
        ("hmtm", US, 700, 1000),
        dummy(THEM, 1000),
        dummy(US, 1120),
        dummy(THEM, 780),
        dummy(THEM, 1400),
    ]);
    field.order(mortar, Order::Attack(dummies[0])).unwrap();
    field.run(60);
    assert_eq!(dummies.map(|it| field.wounds(it)), [vec![100], vec![40], vec![10], vec![]]);
}

#[test]
fn a_glaive_goes_on_to_one_more_foe_at_half_its_strength() {
    let plan =
        range(Sketch::flat(24, 16), &[("w3u", "esen", "ua1s", 1), ("w3u", "esen", "ua1b", 39)]);
    let dummy = |x| ("hpea", THEM, x, 1000);
    let (mut field, [huntress, dummies @ ..]) =
        plan.place([("esen", US, 800, 1000), dummy(1000), dummy(1150), dummy(1300)]);
    field.order(huntress, Order::Attack(dummies[0])).unwrap();
    field.run(35);
    assert_eq!(dummies.map(|it| field.wounds(it)), [vec![60], vec![30], vec![]]);
}

#[test]
fn each_weapon_has_its_targets_and_research_enables_one() {
    let units = [
        ("hgyr", US, 300, 300),
        ("hmtt", US, 300, 900),
        ("hpea", THEM, 2500, 300),
        ("hhou", THEM, 2500, 900),
    ];
    let (mut field, [flyer, engine, worker, farm]) = plan().place(units);
    assert_eq!(field.order(flyer, Order::Attack(worker)), Err(Refusal::BadTarget));
    assert_eq!(field.order(engine, Order::Attack(worker)), Err(Refusal::BadTarget));
    field.order(engine, Order::Attack(farm)).unwrap();
    let (mut field, [flyer, _, worker, _]) =
        plan().stage(units, |world, _| learn(world, "Rhgb", 1));
    field.order(flyer, Order::Attack(worker)).unwrap();
    field.until(200, |it| !it.wounds(worker).is_empty());
}

#[test]
fn a_quarter_of_the_shots_uphill_miss() {
    let map = Sketch::drawn(&"........^^^^^^^^\n".repeat(12));
    let units = [("hrif", US, 800, 700), ("hpea", THEM, 1150, 700)];
    let (mut field, [_, dummy]) = range(map, &[("w3u", "hrif", "ua1c", 0)]).place(units);
    field.run(600);
    let shots = field.events.iter().filter(|it| matches!(it, Event::Struck(_))).count();
    assert!(shots > 190 && (67..=83).contains(&(100 * field.wounds(dummy).len() / shots)));
}

#[test]
fn a_hall_costs_the_difference_and_opens_the_next_level_of_research() {
    let plan =
        plan()
            .on(Sketch::flat(24, 16)
                .editing(&[("w3u", "hkee", "ubld", 1), ("w3q", "Rhar", "gtib", 1)]));
    let units = [("htow", US, 600, 600), ("hbla", US, 1400, 600), ("hfoo", US, 1400, 1200)];
    let (mut field, [hall, smith, footman]) = plan.place(units);
    let rules = field.world().resource::<Rules>().clone();
    let [first, second] = [1, 2].map(|it| rulebook::upgrade(&rules, Id::of("Rhar"), it).unwrap());
    assert_eq!(field.queue(smith, Item::Upgrade(second)), Err(Refusal::RequiresUpgrade(first)));
    field.queue(smith, Item::Upgrade(first)).unwrap();
    field.run(25);
    assert_eq!((field.stock(US), field.stats(footman).armour), ([RICH - 125, RICH - 75], 2 + 2));
    assert_eq!(
        field.queue(smith, Item::Upgrade(second)),
        Err(Refusal::Requires(field.kind("hkee")))
    );
    field.queue(hall, Item::Become(field.kind("hkee"))).unwrap();
    field.run(25);
    field.queue(smith, Item::Upgrade(second)).unwrap();
    field.run(1);
    assert_eq!(field.stock(US), [RICH - 125 - 320 - 175, RICH - 75 - 210 - 175]);
    assert_eq!(
        ["htow", "TWN2", "TWN3", "Rhar"].map(|it| tech::count(field.world(), US, Id::of(it))),
        [1, 1, 0, 1]
    );
}

#[test]
fn research_adds_health_and_range_and_swaps_a_unit() {
    let units = [("hhou", US, 600, 600), ("hrif", US, 1400, 600), ("ohun", US, 1400, 1200)];
    let (field, [farm, rifleman, hunter]) = plan().stage(units, |world, _| {
        [("Rhac", 2), ("Rhri", 1), ("Robk", 1)].into_iter().for_each(|it| learn(world, it.0, it.1));
    });
    assert_eq!(
        (field.stats(farm).health, field.health(farm), field.stats(farm).armour),
        (600, 600, 7)
    );
    assert_eq!(field.stats(rifleman).range, crate::space::length(600));
    assert_eq!(field.all(US, "otbk"), [hunter]);
}

#[test]
fn each_race_heals_in_its_own_time_and_place() {
    for (hour, expected) in [(12, [2, 0, 16, 0]), (22, [2, 4, 16, 0])] {
        let (mut field, [_, patients @ ..]) = plan().stage(
            [
                ("uzig", US, 300, 300),
                ("hfoo", US, 2000, 300),
                ("earc", US, 2200, 300),
                ("ugho", US, 500, 300),
                ("ugho", US, 2400, 300),
            ],
            |world, [ziggurat, patients @ ..]| {
                set_spread(world, ziggurat, 12);
                world.resource_mut::<Clock>().now = hour * HOUR;
                patients.iter().for_each(|&it| world.unit_mut::<Health>(it).unwrap().now = 100);
            },
        );
        field.run(8 * 20);
        assert_eq!(patients.map(|it| field.health(it) - 100), expected);
    }
}

#[test]
fn an_hour_is_twenty_seconds_and_night_shortens_sight_but_for_ultravision() {
    let (mut field, eyes) =
        plan().stage([("hfoo", US, 300, 300), ("earc", US, 500, 300)], |world, _| {
            world.resource_mut::<Clock>().now = 17 * HOUR;
            learn(world, "Reuv", 1);
        });
    assert_eq!(eyes.map(|it| field.stats(it).sight), [22, 22]);
    assert_eq!(field.until(500, |it| is_night(it.world())), 400);
    assert_eq!(eyes.map(|it| field.stats(it).sight), [13, 22]);
}

#[test]
fn every_type_of_attack_meets_every_type_of_armour_as_the_table_says() {
    let digest = GAME.catalog().unwrap().digest();
    let table = Attack::ALL.map(|attack| Armour::ALL.map(|it| digest.factor(attack, it) / 10));
    // Light, medium, heavy, fortified, normal, hero, divine and unarmoured.
    let expected = [
        [100, 150, 100, 70, 100, 100, 5, 100],
        [200, 75, 100, 35, 100, 50, 5, 150],
        [100, 50, 100, 150, 100, 50, 5, 150],
        [125, 75, 200, 35, 100, 50, 5, 100],
        [100; 8],
        [100, 100, 100, 100, 100, 70, 5, 100],
        [100, 100, 100, 50, 100, 100, 5, 100],
    ];
    assert_eq!(table, expected);
}

#[test]
fn each_race_waits_for_its_own_buildings_to_train_its_best() {
    let trees = [
        ("hbar", "hkni", ["hlum", "hcas", "hbla"]),
        ("obar", "ocat", ["ofor", "ostr", "ostr"]),
        ("usep", "ugar", ["ugrv", "unp1", "unp1"]),
        ("eaoe", "edoc", ["etoa", "etoa", "etoa"]),
    ];
    for (school, unit, needs) in trees {
        let [first, second, third] = [0, 1, 2].map(|n| (needs[n], US, 400 + 800 * n as i32, 1400));
        let (mut field, [alone, _]) =
            plan().place([(school, US, 600, 500), ("hhou", US, 1400, 500)]);
        let item = Item::Unit(field.kind(unit));
        assert_eq!(field.queue(alone, item), Err(Refusal::Requires(field.kind(needs[0]))));
        let (mut field, [school, ..]) =
            plan().place([(school, US, 600, 500), first, second, third]);
        field.queue(school, item).unwrap();
    }
}
