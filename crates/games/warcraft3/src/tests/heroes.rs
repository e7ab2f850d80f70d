//! Attributes, experience, skills, hiring and revival. The values are those of version 1.27's constants.

use muster_mechanics::{Census, Cheat, Item, Target, kill};

use super::{dummies::*, *};
use crate::{
    abilities::{self, Deeds, Trait},
    heroes::{self, Attribute, Hero, Tallies},
    items,
};

impl Field {
    fn hero(&self, unit: SimId) -> &Hero {
        self.world().unit(unit).unwrap()
    }

    fn train(&mut self, at: SimId, id: &str) -> Result<(), Refusal> {
        self.act(US, Action::Produce { at, item: Item::Unit(self.kind(id)) }).map(|()| self.run(1))
    }
}

fn frail(world: &mut World, units: &[SimId]) {
    units.iter().for_each(|&id| world.unit_mut::<Health>(id).unwrap().now = 1);
}

#[test]
fn attributes_give_life_mana_armour_damage_and_haste_and_grow_with_the_level() {
    let units = [("Hpal", US, 500, 500), ("Hpal", US, 700, 500)];
    let (mut field, [novice, master]) = plan().stage(units, |world, [novice, master]| {
        heroes::set_level(world, master, 10);
        frail(world, &[novice]);
    });
    let sheet = |id| {
        let (world, stats) = (field.world(), field.stats(id));
        let armour = 1000 * stats.armour + abilities::amount(world, id, Trait::Armour);
        let (least, most, _) = crate::races::arms::damage_span(world, id).unwrap();
        let attributes = Attribute::ALL.map(|of| heroes::attribute(world, id, of, true));
        (attributes, stats.health, stats.mana, armour, [least, most], stats.cooldown)
    };
    assert_eq!(sheet(novice), ([22, 13, 17], 650, 255, 3900, [24, 34], 34));
    assert_eq!(sheet(master), ([46, 26, 33], 1250, 495, 7800, [48, 58], 28));
    assert_eq!(field.health(master), 1250);
    assert_eq!(abilities::mana(field.world(), novice), 255);
    // 0.25 a second of its own, and 0.05 for each point of strength.
    field.run(400);
    assert!((27..=28).contains(&field.health(novice)), "{}", field.health(novice));
}

#[test]
fn levels_begin_at_the_experience_of_the_tables_and_end_at_ten() {
    let (field, [hero]) = plan().stage([("Hpal", US, 500, 500)], |world, [hero]| {
        heroes::add_xp(world, hero, 1_000_000);
    });
    let starts: Vec<_> = (2..=10).map(|level| heroes::level_xp(field.world(), level)).collect();
    assert_eq!(starts, [200, 500, 900, 1400, 2000, 2700, 3500, 4400, 5400]);
    let Hero { level, xp, skill_points, .. } = *field.hero(hero);
    assert_eq!([level, xp, skill_points], [10, 5400, 10]);
}

#[test]
fn heroes_nearby_share_a_kill_and_those_far_off_gain_only_when_none_is_near() {
    let units = [
        (dummy("hero"), US, 300, 300),
        (dummy("hero"), US, 400, 300),
        (dummy("hero"), US, 300, 1900),
        (dummy("knight"), US, 600, 300),
        (dummy("knight"), US, 2800, 1000),
        ("hfoo", THEM, 700, 300),
        ("Hpal", THEM, 2900, 1000),
        ("hhou", THEM, 2800, 800),
    ];
    let (mut field, [one, two, far, .., footman, rival, farm]) = among_dummies()
        .stage(units, |world, [.., footman, rival, farm]| frail(world, &[footman, rival, farm]));
    field.until(200, |it| [footman, rival, farm].map(|id| it.health(id)) == [0; 3]);
    // 40 for a unit of level 2, 100 for a hero of level 1, and nothing for a building.
    assert_eq!([one, two, far].map(|id| field.hero(id).xp), [20 + 33, 20 + 33, 33]);
}

#[test]
fn creeps_teach_less_with_each_level_and_nothing_from_the_fifth() {
    let gain = |level| {
        let units = [(dummy("champion"), US, 500, 500), ("nogr", CREEPS, 620, 500)];
        let (mut field, [hero, ogre]) = among_dummies().stage(units, |world, [hero, ogre]| {
            heroes::set_level(world, hero, level);
            frail(world, &[ogre]);
        });
        field.until(100, |it| it.health(ogre) == 0);
        field.hero(hero).xp - heroes::level_xp(field.world(), level)
    };
    assert_eq!([1, 2, 5].map(gain), [48, 42, 0]);
}

#[test]
fn skills_take_a_point_each_and_wait_for_their_levels() {
    let units = [("Hpal", US, 500, 500), ("Hpal", US, 700, 500), ("Hpal", THEM, 2900, 1900)];
    let (mut field, [novice, master, theirs]) =
        plan().stage(units, |world, [_, master, _]| _ = heroes::set_level(world, master, 6));
    let [light, aura, ultimate, foreign] = ["AHhb", "AHad", "AHre", "AHtb"].map(Id::of);
    let mut learn = |hero, skill| field.deed(Deeds::learn(hero, skill)).is_ok();
    assert_eq!(
        [ultimate, foreign, light, aura].map(|it| learn(novice, it)),
        [false, false, true, false]
    );
    assert_eq!([light; 4].map(|it| learn(master, it)), [true, true, true, false]);
    assert_eq!([ultimate, ultimate, aura].map(|it| learn(master, it)), [true, false, true]);
    assert!(!learn(theirs, light));
    assert_eq!(abilities::level(field.world(), master, light), 3);
    assert_eq!(field.hero(master).skill_points, 1);
}

#[test]
fn the_first_hero_is_free_each_is_alone_of_its_kind_and_the_second_needs_a_keep() {
    let units = [("halt", US, 512, 512), ("htow", US, 1536, 512), ("hhou", US, 512, 1536)];
    let map = Sketch::flat(24, 16).running("call MeleeStartingHeroLimit()");
    let (mut field, [altar, ..]) = plan().on(map).stage(units, |world, _| {
        world.resource_mut::<Tallies>().into_inner()[US].hero_tokens = 1;
    });
    field.train(altar, "Hpal").unwrap();
    assert_eq!(field.stock(US), [RICH; 2]);
    assert_eq!(field.train(altar, "Hpal"), Err(Refusal::Forbidden));
    assert_eq!(field.train(altar, "Hamg"), Err(Refusal::Requires(field.kind("hkee"))));
    let unit = Unit { kind: field.kind("hkee"), owner: US };
    field
        .act(US, Action::Cheat(Cheat::Spawn { unit, at: field.pos(2400, 1400), count: 1 }))
        .unwrap();
    field.run(2);
    field.train(altar, "Hamg").unwrap();
    assert_eq!(field.stock(US), [RICH - 425, RICH - 100]);
    for index in [1, 0] {
        field.act(US, Action::Cancel { at: altar, index }).unwrap();
        field.run(1);
    }
    assert_eq!(field.stock(US), [RICH; 2]);
}

fn bereaved(building: &str, owner: Owner) -> (Field, [SimId; 4]) {
    let units = [
        ("Hpal", US, 500, 1500),
        (building, owner, 1024, 512),
        ("htow", US, 2304, 1536),
        ("hpea", US, 700, 512),
    ];
    let (mut field, ids) = plan().stage(units, |world, [hero, ..]| {
        heroes::set_level(world, hero, 2);
        heroes::learn(world, hero, Id::of("AHhb"));
        let claws = items::create(world, Id::of("rat6"), Pos::ZERO);
        items::give(world, hero, claws);
        kill(world, hero);
    });
    field.run(2);
    (field, ids)
}

#[test]
fn an_altar_revives_a_hero_with_its_level_skills_and_items() {
    let (mut field, [hero, altar, hall, _]) = bereaved("halt", US);
    let food = |field: &Field| field.world().resource::<Census>()[US].supply_used;
    assert_eq!((heroes::fallen(field.world(), US), food(&field)), (vec![hero], 1));
    assert_eq!(field.order(hero, Order::Hold), Err(Refusal::Unable));
    assert_eq!(field.deed(Deeds::revive(hall, hero)), Err(Refusal::Unable));
    let rally = field.pos(1024, 1200);
    field.act(US, Action::Rally { at: altar, target: Target::Ground(rally) }).unwrap();
    field.deed(Deeds::revive(altar, hero)).unwrap();
    // 40% of its price and 10% for each further level; 65% of its time for each level.
    assert_eq!(field.stock(US), [RICH - 212, RICH]);
    assert_eq!(field.deed(Deeds::revive(altar, hero)), Err(Refusal::BadTarget));
    assert_eq!(field.until(1500, |it| !it.hero(hero).is_dead()), 1429);
    let world = field.world();
    assert_eq!([field.health(hero), abilities::mana(world, hero)], [700, 100]);
    assert_eq!(abilities::level(world, hero, Id::of("AHhb")), 1);
    assert!(items::slots(world, hero)[0].is_some());
    field.until(200, |it| it.at(hero).within(256, rally));
    assert_eq!(food(&field), 6);
}

#[test]
fn a_revival_is_refunded_if_it_is_cancelled_or_its_altar_falls() {
    let (mut field, [hero, altar, ..]) = bereaved("halt", US);
    for end in [Action::Deed(Deeds::cancel_revival(altar)), Action::Cheat(Cheat::Kill(altar))] {
        field.deed(Deeds::revive(altar, hero)).unwrap();
        field.act(US, end).unwrap();
        field.run(2);
        assert_eq!((field.stock(US), heroes::fallen(field.world(), US)), ([RICH; 2], vec![hero]));
    }
}

#[test]
fn a_tavern_wakes_a_hero_at_once_for_more_and_with_half_its_life() {
    let (mut field, [hero, tavern, ..]) = bereaved("ntav", NOBODY);
    field.deed(Deeds::revive(tavern, hero)).unwrap();
    assert_eq!(field.stock(US), [RICH - 425, RICH - 100]);
    assert_eq!([field.health(hero), abilities::mana(field.world(), hero)], [350, 0]);
    assert!(field.at(hero).within(2000, field.at(tavern)));
}

#[test]
fn an_illusion_of_a_hero_learns_nothing_and_is_not_mourned() {
    let (mut field, [hero]) = plan().stage([("Obla", US, 500, 500)], |world, [hero]| {
        heroes::learn(world, hero, Id::of("AOmi"));
        assert!(abilities::by_order(world, hero, "mirrorimage", None));
    });
    field.until(20, |it| it.all(US, "Obla").len() == 2);
    let image = field.all(US, "Obla")[1];
    assert_eq!(field.health(image), field.health(hero));
    assert_eq!(field.deed(Deeds::learn(image, Id::of("AOwk"))), Err(Refusal::Unable));
    field.act(US, Action::Cheat(Cheat::Kill(image))).unwrap();
    field.run(2);
    assert_eq!(heroes::fallen(field.world(), US), []);
    assert_eq!(field.all(US, "Obla"), [hero]);
}

#[test]
fn a_hero_who_is_lost_with_its_carrier_can_be_revived() {
    let (mut field, [hero, airship]) =
        plan().place([("Hpal", US, 500, 500), ("nzep", US, 700, 500)]);
    field.order(hero, Order::Board(airship)).unwrap();
    field.until(100, |it| it.world().who(hero).is_none());
    field.act(US, Action::Cheat(Cheat::Kill(airship))).unwrap();
    field.run(2);
    assert_eq!(heroes::fallen(field.world(), US), [hero]);
}

#[test]
fn a_hero_in_another_shape_keeps_its_skills_and_items_and_its_place() {
    let units = [("Edem", US, 500, 500), ("eate", US, 1536, 1024), ("etoe", US, 2432, 1024)];
    let map = Sketch::flat(24, 16).running("call MeleeStartingHeroLimit()");
    let (mut field, [hero, altar, _]) = plan().on(map).stage(units, |world, [hero, ..]| {
        heroes::set_level(world, hero, 6);
        heroes::learn(world, hero, Id::of("AEme"));
        super::items::equip(world, hero, &["ofir"]);
        assert!(abilities::by_order(world, hero, "metamorphosis", None));
    });
    let shape = |field: &Field| rulebook::type_of(field.world(), hero).unwrap().to_string();
    field.until(60, |it| shape(it) == "Edmm");
    assert_eq!(field.train(altar, "Edem"), Err(Refusal::Forbidden));
    field.until(1200, |it| shape(it) == "Edem");
    field.run(2);
    assert_eq!(field.train(altar, "Edem"), Err(Refusal::Forbidden));
    assert_eq!(abilities::level(field.world(), hero, Id::of("AEme")), 1);
    assert_eq!(
        (&*field.carried(hero), field.health(hero)),
        ("ofir - - - - -", field.stats(hero).health)
    );
}
