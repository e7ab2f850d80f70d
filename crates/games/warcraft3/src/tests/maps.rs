//! Checks on outside files. `MAPS` is a folder of maps, and `OVERLAY` one that is laid over the mock:
//! the game's own `Scripts`, say.

use std::{env, path::Path};

use muster_runtime::{Game, Level};
use muster_vfs::{FileSystem, Mount, open_archive};

use super::*;
use crate::script::{Faults, library};

fn game() -> Warcraft3 {
    let overlay = env::var_os("OVERLAY").map(|folder| open_archive(Path::new(&folder)).unwrap());
    let overlay = overlay.map(|it| Mount::new(muster_vfs::Level::Retail, it));
    let mounts = [mock::mount()].into_iter().chain(overlay).collect();
    Warcraft3::over(FileSystem::new(mounts), Edition::FrozenThrone)
}

#[test]
#[ignore = "needs maps"]
fn every_map_plays_five_minutes_under_the_twin_test() {
    let (game, ticks) = (game(), env::var("TICKS").map_or(6000, |it| it.parse().unwrap()));
    let mut paths: Vec<_> = std::fs::read_dir(env::var("MAPS").unwrap())
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    paths.sort();
    for path in paths.iter().map(|it| it.to_str().unwrap()) {
        let opened = game.open_map(path).and_then(|map| {
            let controls = [Control::Person, Control::Computer(Level::Normal)];
            Match::new(
                &game,
                &Setup::free_for_all(path, 1, &controls[..map.starts.len().clamp(1, 2)]),
            )
        });
        let Ok(opened) = opened.inspect_err(|error| println!("refused: {error:#}")) else {
            continue;
        };
        let mut twins = Twins::new(&game, opened, 1499).unwrap().comparing_every(100);
        (0..ticks)
            .try_for_each(|_| twins.advance())
            .unwrap_or_else(|error| panic!("{path}: {error:#}"));
        let (current, world) = (twins.current(), twins.current().world());
        let units = world.resource::<Ids>().living().count();
        let program = world.resource::<crate::chart::Chart>().script.program().unwrap();
        assert_eq!(library::Lacks::of(&program).undeclared, [""; 0], "{path}");
        println!(
            "{path}: {units} units, {:?}, {:#?}",
            current.outcome(),
            world.resource::<Faults>().0
        );
    }
}

#[test]
#[ignore = "needs the game's scripts"]
fn the_games_own_melee_works() {
    let game = Box::leak(Box::new(game()));
    melee::each_race_opens_and_wins(game);
    melee::a_hired_hero_gets_a_scroll_and_comes_only_once(game);
    melee::research_lifts_the_bar_on_its_unit(game);
}

#[test]
#[ignore = "needs the game's common.j"]
fn natives_take_and_give_what_the_game_declares() {
    let common = String::from_utf8(game().files().read("Scripts/common.j").unwrap()).unwrap();
    let declared = common.lines().filter_map(|line| {
        let line = line.split("//").next()?.replace(',', " ");
        let words: Vec<_> = line.split_whitespace().skip_while(|&it| it != "native").collect();
        let [_, name, "takes", ref takes @ .., "returns", returns] = words[..] else { return None };
        let takes: Vec<_> = takes.chunks_exact(2).map(|pair| pair[0]).collect();
        let signature = format!("{name}({}) {}", takes.join(" "), returns.replace("nothing", ""));
        library::works(name).then_some((name.to_owned(), signature))
    });
    let declared: std::collections::BTreeMap<_, _> = declared.collect();
    let differs = |ours: &String| {
        declared.get(ours.split('(').next().unwrap()).is_some_and(|theirs| theirs != ours)
    };
    assert_eq!(library::signatures().filter(differs).collect::<Vec<_>>(), [""; 0]);
    println!("{} of its natives work", declared.len());
}
