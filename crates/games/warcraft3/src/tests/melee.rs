//! The standard melee, as a script library sets it up and ends it.

use muster_mechanics::{Cheat, Item};

use super::*;
use crate::{
    abilities::Deeds,
    items::{self, Items},
    mock::sketch::{HOSTILE, PASSIVE},
    races::tech,
    script::Faults,
};

/// Far enough from both starts for the melee to leave it there.
const CAMP: [i32; 2] = [2800, 600];

fn open(game: &'static Warcraft3, faction: &'static str) -> Plan {
    let units = vec![
        ("ngol", PASSIVE, [1408, 640]),
        ("ntav", PASSIVE, [640, 1536]),
        ("ngno", HOSTILE, [1200, 1200]),
        ("ngno", HOSTILE, CAMP),
    ];
    let starts = vec![[640, 640], [4480, 2432]];
    let map = Sketch { script: None, units, starts, ..Sketch::flat(40, 24) };
    Plan { game, factions: vec![faction, "human"], ..plan().on(map) }
}

pub(super) fn each_race_opens_and_wins(game: &'static Warcraft3) {
    for (faction, hall, worker, workers, mine) in [
        ("human", "htow", "hpea", 5, None),
        ("orc", "ogre", "opeo", 5, None),
        ("undead", "unpl", "uaco", 3, Some("ugol")),
        ("nightelf", "etol", "ewsp", 5, Some("egol")),
    ] {
        let mut field = open(game, faction).open().unwrap();
        assert_eq!([hall, worker].map(|id| field.all(US, id).len()), [1, workers]);
        assert_eq!(field.stock(US), [500, 150]);
        assert_eq!(["ugol", "egol"].into_iter().find(|id| !field.all(US, id).is_empty()), mine);
        let creeps = field.world().resource::<crate::slots::Slots>().hostile();
        assert_eq!(field.all(creeps, "ngno").len(), 1, "only the camp by the start is cleared");
        field.run(50);
        assert_eq!(field.twins.current().winner(), None);
        let theirs = field.all(THEM, "htow")[0];
        field.act(US, Action::Cheat(Cheat::Kill(theirs))).unwrap();
        field.until(30, |it| it.twins.current().winner() == Some(US));
        assert_eq!(field.world().resource::<Faults>().0, [""; 0]);
    }
}

pub(super) fn a_hired_hero_gets_a_scroll_and_comes_only_once(game: &'static Warcraft3) {
    let mut plan = open(game, "orc");
    let edits = [("w3u", "Nalc", "usst", 0), ("w3u", "Nalc", "usrg", 0)];
    plan.map = plan.map.editing(&edits);
    let units = [("oalt", US, 2000, 1500), ("ofrt", US, 2000, 2400), ("opeo", US, 640, 1250)];
    let (mut field, _) = plan.place(units);
    let hire = Action::Deed(Deeds::buy(field.all(NOBODY, "ntav")[0], Id::of("Nalc")));
    field.act(US, hire.clone()).unwrap();
    field.run(2);
    let carried = items::slots(field.world(), field.all(US, "Nalc")[0]).iter().flatten();
    let kinds = carried.map(|&it| field.world().resource::<Items>().get(it).unwrap().kind);
    assert_eq!(kinds.collect::<Vec<_>>(), [Id::of("stwp")]);
    assert_eq!(field.act(US, hire), Err(Refusal::Forbidden));
}

pub(super) fn research_lifts_the_bar_on_its_unit(game: &'static Warcraft3) {
    for level in [0, 1] {
        let units = [("obar", US, 2000, 1500), ("ofor", US, 2000, 2400)];
        let (mut field, [at, _]) = open(game, "orc").stage(units, |world, _| {
            tech::set_level(world, US, Id::of("Robk"), level);
        });
        let train = Action::Produce { at, item: Item::Unit(field.kind("otbk")) };
        assert_eq!(field.act(US, train).is_ok(), level == 1);
    }
}

#[test]
fn each_race_has_its_opening_and_the_last_building_ends_the_match() {
    each_race_opens_and_wins(&GAME);
}

#[test]
fn heroes_are_equipped_and_limited() {
    a_hired_hero_gets_a_scroll_and_comes_only_once(&GAME);
}

#[test]
fn a_refitted_unit_waits_for_its_research() {
    research_lifts_the_bar_on_its_unit(&GAME);
}

#[test]
fn reign_of_chaos_has_its_own_stock_and_its_saves_say_so() {
    static BASE: LazyLock<Warcraft3> =
        LazyLock::new(|| Warcraft3::over(mock::files(), Edition::ReignOfChaos));
    let field = open(&BASE, "orc").open().unwrap();
    assert_eq!(field.stock(US), [750, 200]);
    let error = Match::from_bytes(&*GAME, field.twins.current().to_bytes()).err().unwrap();
    assert!(format!("{error:#}").contains("start with -roc"));
}
