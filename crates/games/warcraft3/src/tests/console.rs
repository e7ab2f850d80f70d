//! The HUD, as a person uses it.

use super::{desk::*, *};
use crate::{abilities, heroes, items};

#[test]
fn a_hero_learns_a_spell_by_its_keys_and_casts_it_on_a_friend() {
    let units = [("Hpal", US, 1000, 1000), ("hfoo", US, 1300, 1000)];
    let (field, [_, friend]) = furnished().stage(units, |world, [_, friend]| {
        world.unit_mut::<Health>(friend).unwrap().now = 100;
    });
    let mut desk = Desk::at(field);
    desk.enter("hero 1");
    let subject = desk.hud().subject.unwrap();
    assert_eq!(subject.rank, Some(("Level 1 Templar".into(), 0.0)));
    assert!(subject.figures.contains(&("Str•".into(), "22".into())), "{:?}", subject.figures);
    assert_eq!(desk.hud().heroes[0].count, Some(1));
    assert!(!desk.portrait().unwrap().draws.is_empty());

    desk.enter("card key O");
    assert_eq!(desk.button("Second Dawn").unwrap().missing, ["Requires hero level 6."]);
    desk.enter("card key Q");
    assert_eq!(desk.hud().heroes[0].count, None);
    let before = desk.picture().draws.len();
    desk.enter("card key Q");
    desk.click("select", 1300, 1000);
    desk.wait(10);
    assert!(desk.field.health(friend) >= 300);
    assert!(desk.button("Grace").unwrap().waiting.is_some_and(|share| share > 0.8));
    assert_ne!(desk.picture().draws.len(), before);
}

#[test]
fn an_item_is_bought_moved_dropped_seen_and_picked_up_again() {
    let (field, [hero, shop]) = furnished().stage(
        [("Hpal", US, 1000, 1000), ("ngme", NOBODY, 1300, 1300)],
        |world, [_, shop]| {
            items::stock(world, shop, Id::of("phea"), 1, 1);
        },
    );
    let mut desk = Desk::at(field);
    let name = FURNISHED.catalog().unwrap().item(Id::of("phea")).text("Name");
    desk.click("select", 1300, 1300);
    assert_eq!(desk.seat.selection(), [shop]);
    desk.press(name);
    assert!(desk.field.stock(US)[0] < RICH);
    assert!(desk.button(name).unwrap().waiting.is_some());

    desk.enter("hero 1; pocket 1 lift; pocket 4");
    assert_eq!(desk.hud().pockets.iter().position(|it| it.title == name), Some(3));
    desk.enter("pocket 4 lift");
    desk.click("select", 800, 800);
    desk.wait(40);
    assert_eq!(items::slots(desk.field.world(), hero), [None; 6]);
    assert_eq!(desk.hud().writings.iter().map(|it| &*it.text).collect::<Vec<_>>(), [name]);
    desk.click("command", 800, 800);
    desk.wait(40);
    assert_eq!(desk.hud().pockets[0].title, name);
}

#[test]
fn an_altar_offers_a_fallen_hero_in_place_of_another_of_its_kind() {
    let units = [("Hpal", US, 600, 600), ("halt", US, 1300, 1300), ("htow", US, 2300, 1300)];
    let map = Sketch::flat(24, 16).running("call MeleeStartingHeroLimit()");
    let (field, [hero, ..]) = furnished().on(map).stage(units, |world, [hero, ..]| {
        muster_mechanics::kill(world, hero);
    });
    let mut desk = Desk::at(field);
    desk.wait(3);
    assert!(desk.hud().heroes[0].locked);
    desk.click("select", 1300, 1300);
    assert_eq!(desk.button("Templar"), None);
    desk.press("Revive");
    let name = heroes::proper_name(desk.field.world(), hero).to_owned();
    assert_eq!(desk.hud().subject.unwrap().work.map(|it| it.0), Some(name));
    desk.press("Cancel");
    assert_eq!(desk.field.stock(US), [RICH; 2]);
}

#[test]
fn a_right_click_switches_a_spell_for_all_and_workers_take_up_arms() {
    let units = [
        ("hmpr", US, 600, 600),
        ("hmpr", US, 700, 600),
        ("hpea", US, 1900, 1300),
        ("htow", US, 2300, 1300),
    ];
    let (field, [first, second, ..]) = furnished().place(units);
    let mut desk = Desk::at(field);
    let switches = |desk: &Desk| {
        [first, second]
            .map(|id| abilities::powers(desk.field.world(), id).iter().find_map(|it| it.autocast))
    };
    desk.enter("select every hmpr");
    let before = switches(&desk);
    let spell =
        desk.hud().card.into_iter().flatten().find(|it| it.text.contains("Right-click")).unwrap();
    desk.enter(&spell.other_command.join(" "));
    assert_eq!(switches(&desk), before.map(|it| it.map(|on| !on)));

    desk.enter("select every hpea");
    desk.press("Take Up Arms");
    desk.wait(60);
    assert_eq!(desk.field.all(US, "hmil").len(), 1);
    assert!(desk.button("Back to Work").is_some());
    assert_eq!(desk.hud().counters.last().unwrap().text, "No upkeep");
}

#[test]
fn a_hero_is_hired_and_casts_at_the_ground_under_the_spells_circle() {
    let units = [
        ("hpea", US, 1000, 1000),
        ("ntav", NOBODY, 1344, 1344),
        ("halt", US, 384, 384),
        ("htow", US, 2432, 1536),
        ("opeo", THEM, 1700, 700),
    ];
    let (field, [.., foe]) = furnished().stage(units, |world, [_, tavern, ..]| {
        items::stock(world, tavern, Id::of("Nplh"), 1, 1);
    });
    let mut desk = Desk::at(field);
    desk.click("select", 1344, 1344);
    desk.press("Pit Fiend");
    assert_eq!(desk.field.all(US, "Nplh").len(), 1);
    desk.enter("hero 1");
    desk.enter("card key O");
    desk.press("Cinder Storm");
    desk.press("Cinder Storm");
    assert!(desk.hud().prompt.is_some());
    desk.seat.look_at(desk.field.at(foe).cell());
    desk.point(1700, 700);
    assert_eq!(desk.seat.outlook(desk.field.world()).aim.map(|it| it.1), Some(800));
    let life = desk.field.health(foe);
    desk.click("select", 1700, 700);
    desk.wait(40);
    assert!(desk.field.health(foe) < life);
}

#[test]
fn items_are_used_given_and_pawned_with_the_mouse() {
    let units = [("Hpal", US, 1000, 1000), ("Hmkg", US, 800, 800), ("ngme", NOBODY, 1344, 1344)];
    let (field, [hero, friend, _]) = furnished().stage(units, |world, [hero, ..]| {
        super::items::equip(world, hero, &["phea", "hslv", "rde1", "ckng"]);
        world.unit_mut::<Health>(hero).unwrap().now = 100;
    });
    let mut desk = Desk::at(field);
    desk.enter("hero 1; pocket 1");
    assert!(desk.field.health(hero) >= 350);
    // 3.9 of its own, 2 from the ring and 1.5 from the crown's agility.
    assert!(desk.hud().subject.unwrap().figures.contains(&("Hero armour".into(), "7".into())));
    for (pocket, [x, y]) in [("2", [800, 800]), ("3 lift", [800, 800]), ("4 lift", [1344, 1344])] {
        desk.enter(&format!("pocket {pocket}"));
        desk.click("select", x, y);
        desk.wait(40);
    }
    assert_eq!(abilities::buffs(desk.field.world(), friend).len(), 1);
    assert_eq!(
        [hero, friend].map(|id| desk.field.carried(id)),
        ["- hslv - - - -", "rde1 - - - - -"]
    );
    assert_eq!(desk.field.stock(US)[0], RICH + 500);
}
