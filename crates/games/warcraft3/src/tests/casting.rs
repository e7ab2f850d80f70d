//! What all spells have in common.

use muster_mechanics::{Orders, Target};
use muster_runtime::Saga;

use super::{dummies::*, *};
use crate::{
    abilities::{self, Deeds, Press, best_cast, by_order, mana},
    data::Sort,
    heroes,
};

fn teach(world: &mut World, unit: SimId, abilities: &[&str]) {
    abilities.iter().for_each(|it| assert!(abilities::add(world, unit, Id::of(it))));
}

impl Field {
    fn power(&self, unit: SimId, ability: &str) -> abilities::Power {
        let mut all = abilities::powers(self.world(), unit).into_iter();
        all.find(|it| it.ability == Id::of(ability)).unwrap()
    }

    fn spell(&self, unit: SimId, ability: &str, target: Target) -> Order {
        let Press::Cast(ability, _) = self.power(unit, ability).press else { panic!("{ability}") };
        Order::Cast { ability, target }
    }

    fn cast(&mut self, unit: SimId, ability: &str, on: SimId) -> Result<(), Refusal> {
        self.order(unit, self.spell(unit, ability, Target::Unit(on)))
    }
}

fn duel(ours: &[&str], theirs: &[&str]) -> (Field, [SimId; 2]) {
    let units = [(dummy("dummy"), US, 500, 500), (dummy("dummy"), THEM, 1000, 500)];
    among_dummies().stage(units, |world, [me, foe]| {
        teach(world, me, ours);
        teach(world, foe, theirs);
    })
}

#[test]
fn a_caster_walks_into_range_pays_and_waits_out_the_cooldown() {
    let (mut field, [me, foe]) = duel(&["AEmb"], &[]);
    field.run(1);
    let before = mana(field.world(), me);
    field.cast(me, "AEmb", foe).unwrap();
    field.until(60, |it| it.health(foe) < 4000);
    assert!((1200..1400).contains(&field.at(me).distance(field.at(foe))));
    assert_eq!(
        (before - mana(field.world(), me), field.power(me, "AEmb").cooling),
        (50, [139, 140])
    );
    assert_eq!(field.cast(me, "AEmb", foe), Err(Refusal::NotReady));
    assert_eq!(field.until(200, |it| it.power(me, "AEmb").verdict.is_ok()), 139);
}

#[test]
fn a_spell_needs_its_research_its_mana_and_a_voice() {
    let units = [("hmpr", US, 500, 500), ("hsor", US, 600, 500), (dummy("dummy"), THEM, 1300, 500)];
    let (mut field, [priest, witch, foe]) =
        among_dummies().stage(units, |world, [_, witch, foe]| {
            abilities::set_mana(world, witch, 0);
            teach(world, foe, &["ANsi"]);
        });
    assert!(matches!(field.cast(priest, "Ainf", witch), Err(Refusal::RequiresUpgrade(_))));
    assert_eq!(field.cast(witch, "Aslo", foe), Err(Refusal::Mana));
    field.order(foe, field.spell(foe, "ANsi", Target::Ground(field.at(priest)))).unwrap();
    field.run(10);
    assert_eq!(field.cast(priest, "Ahea", witch), Err(Refusal::Unable));
}

#[test]
fn immunity_stops_spells_but_not_ultimates_or_nets() {
    let (mut field, [me, foe]) = duel(&["AHtb", "ANfd", "ACen"], &["Amim"]);
    assert_eq!(field.cast(me, "AHtb", foe), Err(Refusal::BadTarget));
    assert_eq!(field.cast(me, "ACen", foe), Ok(()));
    field.run(20);
    field.cast(me, "ANfd", foe).unwrap();
    field.until(20, |it| it.health(foe) == 3500);
}

#[test]
fn a_stun_or_a_silence_breaks_a_channel() {
    for spell in ["AHtb", "ANso"] {
        let (mut field, [me, foe]) = duel(&["AHbz"], &[spell]);
        field.order(me, field.spell(me, "AHbz", Target::Ground(field.at(foe)))).unwrap();
        field.until(20, |it| it.health(foe) < 4000);
        field.cast(foe, spell, me).unwrap();
        field.run(60);
        assert_eq!(field.health(foe), 3970);
    }
}

#[test]
fn a_spell_queued_behind_a_channel_still_needs_its_range() {
    let (mut field, [me, foe]) = duel(&["AHdr", "AEmb"], &[]);
    field.cast(me, "AHdr", foe).unwrap();
    let order = field.spell(me, "AEmb", Target::Unit(foe));
    field.act(US, Action::Order { units: vec![me], order, queued: true }).unwrap();
    assert!(field.until(200, |it| it.health(foe) < 4000) > 120);
    assert!(field.at(me).within(1400, field.at(foe)));
}

#[test]
fn a_priest_heals_unasked_until_that_is_switched_off_and_then_marches_on() {
    let units = [("hmpr", US, 500, 500), (dummy("dummy"), US, 900, 500)];
    let (mut field, [priest, patient]) = among_dummies()
        .stage(units, |world, [_, patient]| world.unit_mut::<Health>(patient).unwrap().now = 100);
    let goal = field.pos(2500, 500);
    field.order(priest, Order::AttackMove(goal)).unwrap();
    field.until(200, |it| it.health(patient) == 125);
    field.deed(Deeds::autocast(priest, Id::of("Ahea"))).unwrap();
    field.until(300, |it| it.at(priest).within(256, goal));
    assert_eq!(field.health(patient), 125);
}

#[test]
fn a_hired_creep_casts_unasked_what_its_row_names_by_code() {
    let (field, [troll]) = plan().place([("nfsp", US, 500, 500)]);
    assert_eq!(field.power(troll, "Anh1").autocast, Some(true));
}

#[test]
fn of_two_auras_of_a_kind_the_stronger_counts() {
    let units = [("Hpal", US, 500, 500), ("Hpal", US, 600, 500), (dummy("dummy"), US, 700, 500)];
    let (mut field, [.., friend]) = among_dummies().stage(units, |world, [weak, strong, _]| {
        [weak, strong].into_iter().for_each(|id| teach(world, id, &["AHad"]));
        abilities::set_level(world, strong, Id::of("AHad"), 2);
    });
    field.run(20);
    for _ in 0..40 {
        field.run(1);
        assert_eq!(abilities::amount(field.world(), friend, abilities::Trait::Armour), 3000);
    }
}

#[test]
fn what_is_summoned_eats_nothing_and_goes_when_its_time_is_up() {
    let mut map = with_dummies(Sketch::flat(24, 16));
    map.imports.push(edits("w3a", &[("AHwe", "A000", "adur=3 DataA=2".into())]));
    let (mut field, [me]) = plan()
        .on(map)
        .stage([(dummy("dummy"), US, 500, 500)], |world, [me]| teach(world, me, &["A000"]));
    field.cast(me, "A000", me).unwrap();
    field.until(20, |it| it.all(US, "hwat").len() == 2);
    assert_eq!(field.world().resource::<muster_mechanics::Census>()[US].supply_used, 0);
    assert_eq!(field.until(100, |it| it.all(US, "hwat").is_empty()), 60);
}

#[test]
fn a_maps_own_spell_takes_its_numbers_and_the_shortest_stun_ends() {
    let mut map = with_dummies(Sketch::flat(24, 16));
    map.imports.push(edits("w3a", &[("AHtb", "A000", "DataA=77 adur=0.01 amcs=1".into())]));
    let units = [(dummy("dummy"), US, 500, 500), (dummy("dummy"), THEM, 900, 500)];
    let (mut field, [me, foe]) =
        plan().on(map).stage(units, |world, [me, _]| teach(world, me, &["A000"]));
    field.cast(me, "A000", foe).unwrap();
    field.run(30);
    assert_eq!((field.health(foe), field.stats(foe).flags.stunned), (4000 - 77, false));
}

#[test]
fn a_spell_book_lends_its_spells_and_hides_its_passives() {
    let mut map = with_dummies(Sketch::flat(24, 16));
    map.imports.push(edits("w3a", &[("Aspb", "A000", "DataA=AIlf,AHtb,A000".into())]));
    let units = [(dummy("dummy"), US, 500, 500), (dummy("dummy"), THEM, 900, 500)];
    let (mut field, [me, foe]) =
        plan().on(map).stage(units, |world, [me, _]| teach(world, me, &["A000"]));
    assert_eq!(field.stats(me).health, 4150);
    assert!(abilities::powers(field.world(), me).iter().all(|it| it.ability != Id::of("AIlf")));
    field.cast(me, "AHtb", foe).unwrap();
    field.until(30, |it| it.health(foe) == 3900);
}

#[test]
fn scripts_cast_and_switch_by_the_names_of_orders() {
    let units = [(dummy("dummy"), US, 500, 500), (dummy("dummy"), THEM, 900, 500)];
    let (mut field, [me, foe]) = among_dummies().stage(units, |world, [me, foe]| {
        teach(world, me, &["AHtb", "Afae", "AHfa", "ANms"]);
        world.run_schedule(muster_sim::Rebuild);
        for (order, target, obeyed) in [
            ("thunderbolt", None, false),
            ("", None, false),
            ("blizzard", Some(Target::Unit(foe)), false),
            ("faeriefireon", None, true),
            ("faeriefireoff", None, true),
            ("flamingarrows", None, true),
            ("manashieldon", None, true),
            ("ThunderBolt", Some(Target::Unit(foe)), true),
        ] {
            assert_eq!(by_order(world, me, order, target), obeyed, "{order}");
        }
    });
    field.until(30, |it| it.health(foe) == 3900);
    assert_eq!(["Afae", "AHfa"].map(|it| field.power(me, it).autocast), [Some(false), Some(true)]);
    assert!(field.power(me, "ANms").active);
}

#[test]
fn a_scripts_caster_with_no_cast_point_casts_on_several_in_one_frame() {
    let mut map = Sketch::flat(24, 16);
    map.imports.push(edits("w3u", &[("hsor", "h000", "ucpt=0 uaen=0".into())]));
    map.imports.push(edits("w3a", &[("Aslo", "Aslo", "acdn=0 amcs=0".into())]));
    let units = [("h000", US, 500, 500), ("opeo", THEM, 900, 500), ("opeo", THEM, 900, 700)];
    let (mut field, [_, victims @ ..]) =
        plan().on(map).stage(units, |world, [me, victims @ ..]| {
            world.run_schedule(muster_sim::Rebuild);
            victims
                .into_iter()
                .for_each(|id| assert!(by_order(world, me, "slow", Some(Target::Unit(id)))));
        });
    field.run(1);
    assert_eq!(victims.map(|id| abilities::buffs(field.world(), id).len()), [1, 1]);
}

#[test]
fn each_racial_hero_finds_spells_worth_casting_in_a_fight() {
    let catalog = GAME.catalog().unwrap();
    let heroes = ["halt", "oalt", "uaod", "eate"]
        .into_iter()
        .flat_map(|it| catalog.unit(Id::of(it)).ids("Trains"));
    let mut camps = Vec::new();
    let (mut field, []) = plan().on(with_dummies(Sketch::flat(64, 64))).stage([], |world, _| {
        for (place, id) in (0..).zip(heroes) {
            let mut put = |id: &str, owner, aside: i32| {
                let at = world
                    .resource::<Space>()
                    .pos((place % 4 * 2048 + 900 + aside) as f32, (place / 4 * 2048 + 900) as f32);
                let id =
                    spawn(world, Unit { kind: kind_of(world.resource(), id), owner }, at).unwrap();
                world.unit_mut::<Health>(id).unwrap().now /= 2;
                id
            };
            let hero = put(&id.to_string(), US, 0);
            for (owner, aside) in [(US, -80), (THEM, 100), (THEM, 140)] {
                put(dummy("knight"), owner, aside);
            }
            heroes::set_level(world, hero, 10);
            while let Some(lesson) = heroes::skills(world, hero).into_iter().find(|it| it.open) {
                heroes::learn(world, hero, lesson.ability);
            }
            camps.push((id, hero, 0));
        }
    });
    for _ in 0..8 {
        field.run(10);
        for (_, hero, casts) in &mut camps {
            let cast = field.world().who(*hero).and_then(|who| best_cast(field.world(), who));
            *casts += cast.map_or(0, |cast| field.act(US, cast).map(|()| 1).unwrap());
        }
    }
    assert_eq!(camps.len(), 16);
    assert!(camps.iter().all(|it| it.2 > 0), "{camps:?}");
}

#[test]
fn a_map_is_told_which_of_its_abilities_do_nothing() {
    let mut map = Sketch::flat(24, 16).running("call CreateUnit(Player(0), 'h000', 500, 500, 0)");
    map.imports.push(edits(
        "w3u",
        &[("hfoo", "h000", "uabi=A000,AHtb,Axyz".into()), ("hfoo", "h001", "uabi=A001".into())],
    ));
    let gates = [("ANdp", "A000", "anam=Gate".into()), ("ANdp", "A001", String::new())];
    map.imports.push(edits("w3a", &gates));
    let field = plan().on(map).open().unwrap();
    assert!(
        GAME.lacks(field.world()).contains(&"These abilities do nothing: A000 Gate, Axyz".into())
    );
}

#[test]
fn no_deed_and_no_number_in_a_row_upsets_a_match() {
    let catalog = GAME.catalog().unwrap();
    let names: Vec<_> = catalog.all(Sort::Ability).map(|row| row.id.to_string()).collect();
    for number in ["2000000000", "-2000000000", "0"] {
        let columns =
            "DataA DataB DataC DataD DataE DataF adur ahdu aare aran acdn acas amsp".split(' ');
        let fields =
            columns.map(|it| format!("{it}={number} ")).collect::<String>() + "amcs=0 areq=_";
        let objects: Vec<_> = names.iter().map(|id| (&**id, &**id, fields.clone())).collect();
        let mut map = with_dummies(Sketch::flat(24, 16));
        map.imports.push(edits("w3a", &objects));
        let mut casters = Vec::new();
        let (mut field, []) = plan().on(map).stage([], |world, _| {
            for (place, ability) in (0..).zip(&names) {
                let unit = Unit {
                    kind: kind_of(world.resource(), dummy("titan")),
                    owner: Owner(place as u8 % 2),
                };
                let at = world
                    .resource::<Space>()
                    .pos((place % 24 * 120 + 100) as f32, (place / 24 * 110 + 100) as f32);
                let id = spawn(world, unit, at).unwrap();
                teach(world, id, &[ability]);
                casters.push(id);
            }
        });
        for (place, &unit) in casters.iter().enumerate() {
            let Some(who) = field.world().who(unit) else { continue };
            let targets = [1, 2].map(|step| Target::Unit(casters[(place + step) % casters.len()]));
            for power in abilities::powers(field.world(), unit) {
                _ = match power.press {
                    Press::Cast(ability, _) => {
                        targets.map(|target| field.order(unit, Order::Cast { ability, target }))[0]
                    }
                    Press::Deed(deed) => field.act(who.owner, Action::Deed(deed)),
                    Press::Passive => Ok(()),
                };
            }
            let garbage = Deed {
                unit,
                verb: place as u8 % 10,
                object: u32::MAX >> (place % 32),
                with: Some(unit),
            };
            _ = field.act(who.owner, Action::Deed(garbage));
        }
        field.run(21);
        let casts = field.events.iter().filter(|it| matches!(it, Event::Cast { .. }));
        assert!(casts.count() > 10, "{number}");
        assert!(
            casters
                .iter()
                .filter_map(|&id| field.world().unit::<Orders>(id))
                .all(|it| it.queue.len() <= 2)
        );
    }
}
