//! Picking up, carrying, using, giving and losing items.

use muster_mechanics::{Cheat, Target, context_order};

use super::{dummies::*, *};
use crate::{
    abilities::{Deeds, Press},
    heroes::{self, Attribute},
    items::{self, ItemId, Items, Place},
};

pub(super) fn equip(world: &mut World, unit: SimId, kinds: &[&str]) {
    for kind in kinds {
        let item = items::create(world, Id::of(kind), Pos::ZERO);
        assert!(items::give(world, unit, item));
    }
}

fn lay(world: &mut World, kind: &str, x: i32, y: i32) {
    items::create(world, Id::of(kind), world.resource::<Space>().pos(x as f32, y as f32));
}

impl Field {
    /// Slot by slot, with a dash for an empty one.
    pub(super) fn carried(&self, unit: SimId) -> String {
        let name = |id| items::row(self.world(), id).id.to_string();
        let names: Vec<_> =
            items::slots(self.world(), unit).iter().map(|it| it.map_or("-".into(), name)).collect();
        names.join(" ")
    }

    pub(super) fn lying(&self) -> Vec<String> {
        let all = self.world().resource::<Items>().lying();
        all.map(|(id, _)| items::row(self.world(), id).id.to_string()).collect()
    }

    fn click(&mut self, unit: SimId, x: i32, y: i32) {
        let order = context_order(self.world(), unit, Target::Ground(self.pos(x, y)));
        self.order(unit, order.unwrap()).unwrap();
    }

    pub(super) fn hand(&mut self, unit: SimId, slot: usize, to: Target) -> Result<(), Refusal> {
        self.order(unit, items::hand(self.world(), slot, to))
    }
}

#[test]
fn a_click_on_an_item_fetches_it_and_its_bonus_lasts_until_it_is_dropped() {
    let (mut field, [hero]) =
        plan().stage([("Hpal", US, 500, 500)], |world, _| lay(world, "rat6", 1200, 500));
    let bare = field.stats(hero).damage;
    field.click(hero, 1220, 510);
    assert!(field.until(100, |it| it.lying().is_empty()) > 30);
    assert_eq!((&*field.carried(hero), field.stats(hero).damage), ("rat6 - - - - -", bare + 6));
    field.deed(Deeds::swap(hero, 0, 5)).unwrap();
    assert_eq!(field.deed(Deeds::swap(hero, 5, 6)), Err(Refusal::Unable));
    let spot = field.pos(500, 900);
    assert_eq!(field.hand(hero, 0, Target::Ground(spot)), Err(Refusal::Unable));
    field.hand(hero, 5, Target::Ground(spot)).unwrap();
    field.until(100, |it| it.lying() == ["rat6"]);
    assert_eq!(
        field.world().resource::<Items>().get(ItemId(1)).unwrap().place,
        Place::Ground(spot)
    );
    assert_eq!(field.stats(hero).damage, bare);
}

#[test]
fn a_full_hero_takes_a_tome_and_nothing_else_and_a_soldier_takes_neither() {
    let units = [("Hpal", US, 500, 500), ("hfoo", US, 700, 600)];
    let (mut field, [hero, soldier]) = plan().stage(units, |world, [hero, _]| {
        equip(world, hero, &["rat6"; 6]);
        ["rde1", "tstr"].into_iter().for_each(|kind| lay(world, kind, 700, 500));
    });
    let fetch = items::pick_up(field.world(), ItemId(7)).unwrap();
    assert_eq!(field.order(soldier, fetch), Err(Refusal::Unable));
    field.click(hero, 700, 500);
    field.until(60, |it| it.lying() == ["rde1"]);
    assert_eq!(heroes::attribute(field.world(), hero, Attribute::Strength, false), 23);
    assert_eq!(field.order(hero, fetch), Err(Refusal::InventoryFull));
}

#[test]
fn of_two_who_race_for_an_item_one_gets_it() {
    let units = [(dummy("champion"), US, 500, 500), (dummy("champion"), US, 1500, 500)];
    let (mut field, heroes) =
        among_dummies().stage(units, |world, _| lay(world, "rat6", 1000, 500));
    heroes.into_iter().for_each(|hero| field.click(hero, 1000, 500));
    field.run(60);
    assert_eq!(heroes.map(|it| field.carried(it)), ["rat6 - - - - -", "- - - - - -"]);
}

#[test]
fn potions_of_a_group_share_a_cooldown_and_go_with_their_last_charge() {
    let (mut field, [hero]) =
        among_dummies().stage([(dummy("champion"), US, 500, 500)], |world, [hero]| {
            equip(world, hero, &["phea", "pghe", "rat6"]);
            world.unit_mut::<Health>(hero).unwrap().now = 100;
        });
    assert!(items::power(field.world(), hero, 2).is_none());
    let Press::Deed(drink) = items::power(field.world(), hero, 0).unwrap().press else { panic!() };
    field.deed(drink).unwrap();
    assert_eq!((field.health(hero), &*field.carried(hero)), (350, "- pghe rat6 - - -"));
    assert_eq!(field.deed(drink), Err(Refusal::Unable));
    assert_eq!(field.deed(Deeds::use_item(hero, 1)), Err(Refusal::NotReady));
    field.run(400);
    field.deed(Deeds::use_item(hero, 1)).unwrap();
    assert_eq!(field.health(hero), 850);
}

#[test]
fn an_aimed_item_spends_a_charge_at_each_use() {
    let units = [("Hpal", US, 500, 500), ("hfoo", US, 700, 500)];
    let (mut field, [hero, friend]) =
        plan().stage(units, |world, [hero, _]| equip(world, hero, &["hslv"]));
    for left in [2, 1, 0] {
        let Press::Cast(ability, _) = items::power(field.world(), hero, 0).unwrap().press else {
            panic!()
        };
        field.order(hero, Order::Cast { ability, target: Target::Unit(friend) }).unwrap();
        field
            .until(20, |it| it.world().resource::<Items>().get(ItemId(1)).unwrap().charges == left);
    }
    assert_eq!(field.carried(hero), "- - - - - -");
}

#[test]
fn a_soldier_with_a_backpack_carries_without_using_and_drops_all_as_it_dies() {
    let units = [("Hpal", US, 500, 500), ("hfoo", US, 900, 500), ("opeo", THEM, 2900, 1900)];
    let (mut field, [hero, soldier, foe]) = plan().stage(units, |world, [hero, ..]| {
        crate::races::tech::set_level(world, US, Id::of("Rhpm"), 1);
        equip(world, hero, &["rat6", "phea"]);
    });
    let bare = field.stats(soldier).damage;
    assert_eq!(field.hand(hero, 0, Target::Unit(foe)), Err(Refusal::BadTarget));
    field.hand(hero, 0, Target::Unit(soldier)).unwrap();
    field.until(60, |it| it.carried(soldier) == "rat6 -");
    assert_eq!(field.stats(soldier).damage, bare);
    [soldier, hero]
        .into_iter()
        .for_each(|id| field.act(US, Action::Cheat(Cheat::Kill(id))).unwrap());
    field.run(40);
    assert_eq!(field.lying(), ["rat6"]);
    assert_eq!(field.carried(hero), "- phea - - - -");
}

#[test]
fn an_ankh_brings_its_bearer_back_once() {
    let units = [("Hpal", US, 500, 500), (dummy("knight"), THEM, 620, 500)];
    let (mut field, [hero, _]) = among_dummies().stage(units, |world, [hero, _]| {
        equip(world, hero, &["ankh"]);
        world.unit_mut::<Health>(hero).unwrap().now = 1;
    });
    field.until(40, |it| it.world().who(hero).is_none());
    assert_eq!(heroes::fallen(field.world(), US), []);
    assert_eq!(field.until(200, |it| it.world().who(hero).is_some()), 140);
    assert_eq!((field.health(hero), &*field.carried(hero)), (500, "- - - - - -"));
    field.until(400, |it| heroes::fallen(it.world(), US) == [hero]);
}
