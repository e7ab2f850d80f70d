//! The shared computer player, as each race.

use muster_ai::Level;
use muster_mechanics::{Census, Outcome, Target, army};

use super::*;
use crate::{heroes::Hero, races};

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
