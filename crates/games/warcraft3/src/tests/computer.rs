//! The shared computer player, as each race.

use muster_ai::Level;
use muster_mechanics::{Census, Outcome, Target};

use super::*;
use crate::races;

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

/// `MUSTER_SHEETS` may name a folder of real sheets to lay over the mock's, and `MUSTER_RACES` the
/// two races that play.
#[test]
#[ignore = "takes minutes"]
fn every_pair_of_races_plays_to_a_result() {
    let game = Warcraft3::over(crate::data::tests::install(), Edition::FrozenThrone);
    let only = std::env::var("MUSTER_RACES").unwrap_or_default();
    let pairs = RACES.iter().flat_map(|&one| RACES.map(|other| [one, other]));
    for pair in
        pairs.filter(|pair| only.is_empty() || only.split(' ').any(|it| it == pair.join(",")))
    {
        let mut setup = Setup::free_for_all(
            mock::maps::THREE_FORDS,
            1,
            &[Control::Computer(Level::Hard), Control::Computer(Level::Easy)],
        );
        setup.players.iter_mut().zip(pair).for_each(|(it, race)| it.faction = Some(race.into()));
        let mut played = Match::new(&game, &setup).unwrap();
        for minute in 1..=30 {
            (0..MINUTE).for_each(|_| played.advance());
            let world = played.world();
            let brief = |owner| {
                let (tally, rules) =
                    (&world.resource::<Census>()[owner], world.resource::<Rules>());
                let owned = rules.all_kinds().filter(|it| tally.finished(it.0) > 0);
                let owned: Vec<_> = owned
                    .map(|(kind, def)| format!("{}{}", tally.finished(kind), def.id))
                    .collect();
                format!(
                    "{:?} {}",
                    &world.resource::<Players>()[owner].stock.0[..2],
                    owned.join(" ")
                )
            };
            println!("{minute:2} {} | {}", brief(US), brief(THEM));
            if *world.resource::<Outcome>() != Outcome::Open {
                break;
            }
        }
        assert_ne!(*played.world().resource::<Outcome>(), Outcome::Open, "{pair:?}");
    }
}
