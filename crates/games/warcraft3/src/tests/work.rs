//! Gathering and building, race by race. Rates are those of the retail abilities' rows.

use muster_mechanics::{
    Census, Deposit, Gait, Item, Motion, Site, Source, Target, Terrain, set_spread,
};

use super::*;
use crate::races::{self, Rite};

const SECOND: u32 = 20;

impl Field {
    fn set_to(&mut self, workers: &[SimId], source: Source) {
        workers.iter().for_each(|&it| self.order(it, Order::Gather(source)).unwrap());
    }

    /// The gold and lumber that come in over some seconds.
    fn income(&mut self, seconds: u32) -> [i32; 2] {
        let before = self.stock(US);
        self.run(seconds * SECOND);
        [0, 1].map(|sort| self.stock(US)[sort] - before[sort])
    }

    fn build(&mut self, worker: SimId, id: &str, x: i32, y: i32) -> Result<(), Refusal> {
        let kind = self.kind(id);
        let at = self.world().resource::<Rules>()[kind].area_around(self.pos(x, y)).min;
        self.order(worker, Order::Build { kind, at })
    }

    fn site_of(&mut self, id: &str) -> SimId {
        self.until(300, |it| !it.all(US, id).is_empty());
        self.all(US, id)[0]
    }

    fn finish(&mut self, site: SimId) -> u32 {
        self.until(2500, |it| it.world().unit::<Site>(site).is_none())
    }

    fn rite(&mut self, unit: SimId, rite: Rite, target: Option<Target>) -> Result<(), Refusal> {
        let target = target.unwrap_or(Target::Ground(self.at(unit)));
        self.order(unit, Order::Cast { ability: rite.ability(), target })
    }
}

fn woods() -> Plan {
    plan().on(Sketch::drawn(&"............TT......\n".repeat(16)))
}

fn tree(field: &Field) -> Source {
    Source::Tree(field.pos(1560, 1000).cell())
}

#[test]
fn five_workers_take_ten_gold_a_second_from_a_mine_and_more_take_no_more() {
    let worker = ("hpea", US, 1400, 1024);
    let (hall, mine) = (("htow", US, 1024, 1024), ("ngol", NOBODY, 1792, 1024));
    let (mut field, [_, mine, crew @ ..]) =
        plan().place([hall, mine, worker, worker, worker, worker, worker, worker, worker]);
    field.set_to(&crew[..5], Source::Deposit(mine));
    field.run(10 * SECOND);
    assert!((190..=210).contains(&field.income(20)[0]));
    field.set_to(&crew[5..], Source::Deposit(mine));
    assert!((190..=220).contains(&field.income(20)[0]));
}

#[test]
fn lumber_comes_ten_in_eleven_seconds_and_research_doubles_both() {
    for (level, load) in [(0, 10), (1, 20)] {
        let units = [("hlum", US, 1200, 1024), ("hpea", US, 1500, 1000)];
        let (mut field, [_, worker]) = woods()
            .stage(units, |world, _| _ = races::tech::set_level(world, US, Id::of("Rhlh"), level));
        field.set_to(&[worker], tree(&field));
        let took = field.until(600, |it| it.stock(US)[1] > RICH);
        assert_eq!((field.stock(US)[1] - RICH, took / 110), (load, load as u32 / 5));
    }
}

#[test]
fn a_wisp_gathers_five_lumber_in_eight_seconds_with_no_depot_and_harms_no_tree() {
    let (mut field, [wisp]) = woods().place([("ewsp", US, 1500, 1000)]);
    field.set_to(&[wisp], tree(&field));
    assert_eq!(field.income(25), [0, 15]);
    assert_eq!(field.world().resource::<Terrain>().wood(field.pos(1560, 1000).cell()), 50);
}

#[test]
fn a_worker_who_delivers_without_a_step_is_not_taken_for_stuck() {
    let (mut field, [wisp]) = woods().place([("ewsp", US, 1500, 1000)]);
    field.set_to(&[wisp], tree(&field));
    let mut stalls = muster_runtime::Stalls::default();
    for _ in 0..125 * SECOND {
        field.run(1);
        stalls.watch(field.twins.current());
    }
    assert_eq!(stalls.reports, [""; 0]);
}

#[test]
fn a_ghoul_carries_twenty_lumber_and_an_acolyte_none() {
    let units = [("unpl", US, 1100, 1024), ("ugho", US, 1500, 1000), ("uaco", US, 1450, 900)];
    let (mut field, [_, ghoul, acolyte]) = woods().place(units);
    assert_eq!(field.order(acolyte, Order::Gather(tree(&field))), Err(Refusal::Unable));
    field.set_to(&[ghoul], tree(&field));
    assert_eq!(field.income(17), [0, 20]);
}

#[test]
fn acolytes_haunt_a_mine_before_they_work_it_and_it_outlasts_the_haunting() {
    let units = [("ngol", NOBODY, 1792, 1024), ("uaco", US, 1500, 1024), ("hpea", US, 1500, 900)];
    let plan = plan().on(Sketch::flat(24, 16).editing(&[("w3u", "ugol", "ubld", 2)]));
    let (mut field, [mine, acolyte, peasant]) = plan.place(units);
    assert_eq!(field.order(acolyte, Order::Gather(Source::Deposit(mine))), Err(Refusal::BadTarget));
    field.build(acolyte, "ugol", 1792, 1024).unwrap();
    let haunted = field.site_of("ugol");
    field.finish(haunted);
    assert!(field.order(peasant, Order::Gather(Source::Deposit(haunted))).is_err());
    field.set_to(&[acolyte], Source::Deposit(haunted));
    assert_eq!(field.income(16), [30, 0]);
    field.act(US, Action::Cheat(muster_mechanics::Cheat::Kill(haunted))).unwrap();
    field.run(2);
    assert_eq!(field.world().unit::<Deposit>(field.all(NOBODY, "ngol")[0]).unwrap().left, 12_470);
}

#[test]
fn the_undead_summon_only_on_blight_and_need_not_stay() {
    let units = [("unpl", US, 600, 1024), ("uaco", US, 1000, 1024)];
    let (mut field, [_, acolyte]) =
        plan().stage(units, |world, [hall, _]| _ = set_spread(world, hall, 15));
    assert_eq!(field.build(acolyte, "uzig", 2400, 1024), Err(Refusal::NeedsCover));
    field.build(acolyte, "uzig", 1300, 1024).unwrap();
    let site = field.site_of("uzig");
    field.order(acolyte, Order::Move(field.pos(600, 300))).unwrap();
    assert_eq!(field.finish(site), 50 * SECOND - 1);
    field.run(2 * SECOND);
    field.build(acolyte, "uzig", 1860, 1024).unwrap();

    field.rite(acolyte, Rite::Unsummon, Some(Target::Unit(site))).unwrap();
    let before = field.stock(US);
    field.until(600, |it| it.health(site) == 0);
    assert_eq!(field.stock(US), [before[0] + 75, before[1] + 25]);
}

#[test]
fn a_second_peasant_adds_three_fifths_of_the_pace_for_a_part_of_the_price() {
    let (mut field, [first, second]) =
        plan().place([("hpea", US, 900, 1024), ("hpea", US, 1110, 1024)]);
    field.build(first, "hhou", 1024, 1024).unwrap();
    let site = field.site_of("hhou");
    field.order(second, Order::Repair(site)).unwrap();
    // 35 seconds over 1.6, in which the helper costs 15% of the price over 1.6.
    assert!((435..445).contains(&field.finish(site)));
    assert!((87..=88).contains(&(RICH - field.stock(US)[0])));
}

#[test]
fn a_peon_builds_from_inside_and_takes_no_help() {
    let (mut field, [first, second]) =
        plan().place([("opeo", US, 900, 1024), ("opeo", US, 1150, 1024)]);
    field.build(first, "otrb", 1024, 1024).unwrap();
    let site = field.site_of("otrb");
    field.run(2);
    field.order(second, Order::Repair(site)).unwrap();
    field.run(18);
    assert_eq!(field.world().unit::<Motion>(first).unwrap().gait, Gait::Inside);
    assert_eq!(field.finish(site), 49 * SECOND);
}

#[test]
fn mending_takes_half_as_long_again_as_building_and_35_percent_of_the_price() {
    let units = [("hhou", US, 1024, 1024), ("hpea", US, 940, 1024)];
    let (mut field, [farm, worker]) =
        plan().stage(units, |world, [farm, _]| world.unit_mut::<Health>(farm).unwrap().now = 250);
    field.order(worker, Order::Repair(farm)).unwrap();
    assert!((525..=630).contains(&field.until(700, |it| it.health(farm) == 500)));
    assert_eq!(field.stock(US), [RICH - 14, RICH - 4]);
}

#[test]
fn a_wisp_becomes_an_ancient_which_can_walk_off_and_root_again() {
    let plan = plan().on(Sketch::flat(24, 16).editing(&[("w3u", "eaom", "ubld", 2)]));
    let (mut field, [wisp]) = plan.place([("ewsp", US, 800, 1024)]);
    field.build(wisp, "eaom", 1024, 1024).unwrap();
    let ancient = field.site_of("eaom");
    assert_eq!(field.health(wisp), 0);
    field.finish(ancient);
    let (old, new) = (field.at(ancient), field.pos(1280, 1024));
    assert_eq!(field.order(ancient, Order::Move(new)), Err(Refusal::Unable));
    field.rite(ancient, Rite::Uproot, None).unwrap();
    field.run(3 * SECOND);
    let built =
        |field: &Field, at: Pos| field.world().resource::<Terrain>().tiles()[at.cell()].built;
    assert!(!built(&field, old));
    assert_eq!(races::arms::armour_of(field.world(), ancient), races::arms::Armour::Heavy);
    field.rite(ancient, Rite::Root, Some(Target::Ground(new))).unwrap();
    field.until(300, |it| built(it, new));
    assert_eq!((field.all(US, "eaom"), field.at(ancient)), (vec![ancient], new));
}

#[test]
fn a_tree_holds_its_mine_while_it_is_rooted() {
    let units = [("etol", US, 1152, 1024), ("ngol", NOBODY, 1792, 1024), ("ewsp", US, 1500, 1024)];
    let (mut field, [tree, _, wisp]) = plan().stage(units, |world, [tree, mine, _]| {
        assert!(races::by_order(world, tree, "entangleinstant", Some(Target::Unit(mine))));
    });
    field.set_to(&[wisp], Source::Deposit(field.all(US, "egol")[0]));
    assert_eq!(field.income(12), [20, 0]);
    field.rite(tree, Rite::Uproot, None).unwrap();
    field.until(100, |it| it.all(NOBODY, "ngol").len() == 1);
    field.rite(tree, Rite::Root, Some(Target::Ground(field.at(tree)))).unwrap();
    let again = field.site_of("egol");
    assert!(field.world().unit::<Site>(again).is_some());
    assert_eq!(field.world().unit::<Deposit>(again).unwrap().left, 12_480);
}

#[test]
fn the_bell_makes_militia_for_45_seconds_and_they_go_back_to_their_tree() {
    let (mut field, [hall, worker]) =
        woods().place([("htow", US, 1024, 1024), ("hpea", US, 1500, 1000)]);
    field.set_to(&[worker], tree(&field));
    field.run(5);
    field.rite(hall, Rite::Bell, None).unwrap();
    field.until(100, |it| it.all(US, "hmil") == [worker]);
    assert_eq!(field.until(1000, |it| it.all(US, "hpea") == [worker]), 45 * SECOND);
    field.until(400, |it| it.stock(US)[1] > RICH);
}

#[test]
fn a_burrow_fights_only_with_peons_inside_and_they_outlive_it() {
    let (peon, burrow) = (("opeo", US, 800, 1024), ("otrb", US, 1024, 1024));
    let (mut field, [burrow, peon, _, grunt, farm]) =
        plan().place([burrow, peon, peon, ("ogru", US, 200, 200), ("hhou", THEM, 1500, 1024)]);
    assert_eq!(field.order(grunt, Order::Board(burrow)), Err(Refusal::BadTarget));
    field.run(3 * SECOND);
    assert_eq!(field.health(farm), 500);
    field.rite(burrow, Rite::Stations, None).unwrap();
    field.until(200, |it| it.health(farm) < 500);
    assert_eq!(field.stats(burrow).cooldown, 2 * 20);
    field.rite(burrow, Rite::StandDown, None).unwrap();
    field.until(5, |it| it.world().who(peon).is_some());

    let units = [("otrb", US, 1024, 1024), ("opeo", US, 900, 1024), ("hkni", THEM, 1500, 1024)];
    let (mut field, [burrow, peon, knight]) =
        plan().stage(units, |world, [it, ..]| world.unit_mut::<Health>(it).unwrap().now = 1);
    field.order(peon, Order::Board(burrow)).unwrap();
    field.order(knight, Order::Attack(burrow)).unwrap();
    field.until(200, |it| it.health(burrow) == 0);
    assert!(field.world().who(peon).is_some());
}

#[test]
fn upkeep_takes_three_tenths_of_the_gold_above_50_food_and_six_above_80() {
    for (food, gold) in [(50, 10), (51, 7), (80, 7), (81, 4)] {
        let plan = plan().on(Sketch::flat(24, 16).editing(&[("w3u", "hpea", "ufoo", food)]));
        let (hall, mine) = (("htow", US, 1024, 1024), ("ngol", NOBODY, 1792, 1024));
        let (mut field, [_, mine, worker]) = plan.place([hall, mine, ("hpea", US, 1560, 1024)]);
        field.set_to(&[worker], Source::Deposit(mine));
        field.until(200, |it| it.stock(US)[0] > RICH);
        assert_eq!(field.stock(US), [RICH + gold, RICH]);
    }
}

#[test]
fn each_race_has_its_own_food_up_to_the_ceiling() {
    let food = |field: &Field| field.world().resource::<Census>()[US].supply;
    for (hall, farm, fed) in
        [("htow", "hhou", 18), ("ogre", "otrb", 20), ("unpl", "uzig", 20), ("etol", "emow", 20)]
    {
        assert_eq!(food(&plan().place([(hall, US, 600, 600), (farm, US, 1400, 600)]).0), fed);
    }
    for (misc, ceiling) in [("", 100), ("FoodCeiling=0", 100), ("FoodCeiling=150", 150)] {
        let mut map = Sketch::flat(24, 16).editing(&[("w3u", "hhou", "ufma", 200)]);
        map.imports.push(("war3mapMisc.txt".into(), format!("[Misc]\n{misc}").into()));
        assert_eq!(food(&plan().on(map).place([("hhou", US, 600, 600)]).0), ceiling);
    }
}

#[test]
fn nobody_is_trained_without_food() {
    let (knight, barracks) = (("hkni", US, 2000, 600), ("hbar", US, 1400, 600));
    let (mut field, [hall, barracks, ..]) =
        plan().place([("htow", US, 600, 600), barracks, knight, knight, ("hrif", US, 2000, 900)]);
    let [footman, peasant] = ["hfoo", "hpea"].map(|id| Item::Unit(field.kind(id)));
    assert_eq!(
        field.act(US, Action::Produce { at: barracks, item: footman }),
        Err(Refusal::Supply)
    );
    field.act(US, Action::Produce { at: hall, item: peasant }).unwrap();
    assert_eq!(field.until(400, |it| !it.all(US, "hpea").is_empty()) / SECOND, 15);
}
