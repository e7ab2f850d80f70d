//! The shared computer player, as each race.

use muster_ai::Level;
use muster_mechanics::{Census, Cheat, Deposit, Outcome, Target, army};

use super::*;
use crate::{
    heroes::{self, Hero},
    items, races,
};

const RACES: [&str; 4] = ["human", "orc", "undead", "nightelf"];
const MINUTE: u32 = 60 * 20;

#[test]
fn each_race_gathers_both_resources_and_raises_a_school() {
    let halls = [
        ("htow", "hpea", "hbar"),
        ("ogre", "opeo", "obar"),
        ("unpl", "uaco", "usep"),
        ("etol", "ewsp", "eaom"),
    ];
    for (race, (hall, worker, school)) in RACES.into_iter().zip(halls) {
        let map = Sketch::drawn(&"..........................TT\n".repeat(20));
        let plan = Plan {
            controls: vec![Control::Computer(Level::Hard), Control::Idle],
            factions: vec![race, "orc"],
            ..plan().on(map)
        };
        let (hall, mine) = ((hall, US, 2432, 1280), ("ngol", NOBODY, 2432, 1984));
        let [worker, ghoul] = [worker, "ugho"].map(|id| (id, US, 2800, 1280));
        let (mut field, _) = plan.stage(
            [hall, mine, ghoul, worker, worker, worker, worker],
            |world, [hall, mine, ghoul, ..]| {
                races::by_order(world, hall, "entangleinstant", Some(Target::Unit(mine)));
                if race != "undead" {
                    muster_mechanics::remove(world, ghoul);
                }
                world.resource_mut::<Players>()[US].stock.0[1] = 600;
            },
        );
        field.until(3 * MINUTE, |it| {
            let gathered = it.world().resource::<Players>()[US].score.gathered.0;
            gathered[0] > 0 && gathered[1] > 0 && !it.all(US, school).is_empty()
        });
    }
}

/// A hard computer against nobody, on a meadow of 5,120 by 2,560.
fn hard(race: &'static str, edits: &[(&str, &str, &str, i32)]) -> Plan {
    let controls = vec![Control::Computer(Level::Hard), Control::Idle];
    let map = Sketch::flat(40, 20).editing(edits);
    Plan { controls, factions: vec![race, "orc"], ..plan().on(map) }
}

fn heroes_of(field: &Field) -> Vec<SimId> {
    let mut all = army(field.world(), US);
    all.retain(|&id| field.world().who(id).is_some() && heroes::is_hero(field.world(), id));
    all
}

#[test]
fn it_builds_an_altar_and_trains_teaches_and_revives_a_hero() {
    let quick = ["halt", "Hamg", "Hmkg", "Hpal", "Hblm"].map(|id| ("w3u", id, "ubld", 3));
    let (hall, worker) = (("htow", US, 1024, 1024), ("hpea", US, 1400, 1024));
    let (mut field, _) = hard("human", &quick).place([hall, ("ngol", NOBODY, 1792, 1024), worker]);
    field.until(MINUTE, |it| !heroes_of(it).is_empty());
    let hero = heroes_of(&field)[0];
    field.until(40, |it| heroes::skills(it.world(), hero).iter().any(|it| it.level == 1));
    field.act(US, Action::Cheat(Cheat::Kill(hero))).unwrap();
    field.until(5, |it| heroes_of(it).is_empty());
    field.until(MINUTE / 2, |it| heroes_of(it) == [hero]);
}

#[test]
fn a_hero_clears_the_camp_that_it_can_beat_casts_there_and_takes_the_spoils() {
    let (hall, footman) = (("htow", US, 600, 1024), ("hfoo", US, 1100, 1024));
    let (weak, strong) = (("nogr", CREEPS, 2400, 400), ("nggr", CREEPS, 1800, 2300));
    let units = [hall, ("Hmkg", US, 1100, 900), footman, footman, weak, weak, strong, strong];
    let (mut field, [_, hero, _, _, first, second, golem, _]) =
        hard("human", &[]).stage(units, |world, [_, hero, _, _, creep, ..]| {
            heroes::set_level(world, hero, 2);
            items::create(world, Id::of("rat6"), world.who(creep).unwrap().at);
        });
    field.until(MINUTE, |it| it.health(first) + it.health(second) == 0);
    field.until(300, |it| items::slots(it.world(), hero).iter().any(Option::is_some));
    assert!(field.world().unit::<Hero>(hero).unwrap().xp > 200);
    let spells = field.events.iter().filter_map(|event| match *event {
        Event::Cast { who, ability, .. } if who.id == hero => Some(ability),
        _ => None,
    });
    assert!(spells.into_iter().any(|it| field.world().resource::<Rules>()[it].mana > 0));
    field.run(300);
    assert_eq!(field.health(golem), 1500);
}

#[test]
fn it_opens_a_second_mine_only_once_its_guard_is_dead() {
    let (worker, knight) = (("hpea", US, 1400, 1024), ("hkni", US, 1400, 400));
    let (hall, guard) = (("htow", US, 1024, 1024), ("ngno", CREEPS, 3900, 1300));
    let mines = [1792, 4352].map(|x| ("ngol", NOBODY, x, 1024));
    let (mut field, [guard, ..]) = hard("human", &[]).stage(
        [guard, mines[0], mines[1], hall, worker, knight],
        |world, [_, mine, ..]| {
            world.unit_mut::<Deposit>(mine).unwrap().left = 100;
        },
    );
    field.until(MINUTE, |it| it.all(US, "htow").len() == 2);
    assert_eq!(field.health(guard), 0);
}

#[test]
fn a_tree_that_has_no_mine_entangles_one() {
    let (mut field, _) =
        hard("nightelf", &[]).place([("etol", US, 1152, 1024), ("ngol", NOBODY, 1792, 1024)]);
    field.until(100, |it| it.all(US, "egol").len() == 1);
}

#[test]
fn raiders_are_met_by_militia_and_manned_burrows() {
    for (race, hall, worker, farm) in
        [("human", "htow", "hpea", "hhou"), ("orc", "ogre", "opeo", "otrb")]
    {
        let (worker, raider) = ((worker, US, 1400, 900), ("ogru", THEM, 1700, 1400));
        let units = [(hall, US, 1024, 1024), (farm, US, 1536, 640), worker, worker, raider, raider];
        let (mut field, [_, _, worker, ..]) = hard(race, &[]).place(units);
        field.until(100, |it| match race {
            "human" => it.all(US, "hmil").contains(&worker),
            _ => it.world().who(worker).is_none() && it.health(worker) > 0,
        });
    }
}

/// `MUSTER_SHEETS` may name a folder of real sheets to lay over the mock's, `MUSTER_MAP` a map, and
/// `MUSTER_RACES` the pairs that play, as in `orc,undead`.
#[test]
#[ignore = "takes minutes"]
fn hard_beats_easy_as_each_race() {
    let game = Warcraft3::over(crate::data::tests::install(), Edition::FrozenThrone);
    let map = std::env::var("MUSTER_MAP").unwrap_or(mock::maps::THREE_FORDS.into());
    let usual = "human,orc orc,undead undead,nightelf nightelf,human";
    for pair in std::env::var("MUSTER_RACES").unwrap_or(usual.into()).split(' ') {
        let levels = [Level::Hard, Level::Easy].map(Control::Computer);
        let mut setup = Setup::free_for_all(&map, 1, &levels);
        for (player, race) in setup.players.iter_mut().zip(pair.split(',')) {
            player.faction = Some(race.into());
        }
        let mut played = Match::new(&game, &setup).unwrap();
        while played.outcome() == Outcome::Open && played.tick() < 30 * MINUTE {
            (0..MINUTE).for_each(|_| played.advance());
            let briefs = [US, THEM].map(|owner| brief(played.world(), owner));
            println!("{:2} {}", played.tick() / MINUTE, briefs.join("\n   "));
        }
        assert_eq!(played.winner(), Some(US), "{pair}");
    }
}

fn brief(world: &World, owner: Owner) -> String {
    let (tally, rules) = (&world.resource::<Census>()[owner], world.resource::<Rules>());
    let owned = rules.all_kinds().filter(|it| tally.finished(it.0) > 0);
    let owned = owned.map(|(kind, def)| format!("{}{}", tally.finished(kind), def.id));
    let levels = army(world, owner).into_iter().filter_map(|id| world.unit::<Hero>(id));
    let levels: Vec<_> = levels.map(|hero| hero.level).collect();
    let plans = muster_ai::plans(world, owner).into_iter().map(|it| it.1);
    let words = owned
        .chain(plans.filter(|it| it != "rally" && it != "next mine"))
        .collect::<Vec<_>>()
        .join(" ");
    let (player, food) = (&world.resource::<Players>()[owner], tally.supply_used);
    let (stock, mined) = (&player.stock.0[..2], player.score.gathered.0[0]);
    format!("{stock:?} {mined} {food}/{} {levels:?} {words}", tally.supply)
}
