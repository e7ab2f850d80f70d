//! A trial for each ability. They are written in `trials.txt`, which explains them.

mod arena;
mod census;

use arena::{Arena, SIDE};

use super::{dummies::with_dummies, *};
use crate::daylight::{Clock, HOUR};

/// Arenas along the side of the map.
const ACROSS: usize = 8;

#[derive(Clone, Copy)]
struct Trial {
    line: &'static str,
    ability: Id,
    setting: &'static str,
    steps: &'static str,
}

/// Each with the name of its part.
fn trials() -> Vec<(&'static str, Trial)> {
    // Read as the test runs, so that a new trial needs no build.
    static TEXT: LazyLock<String> = LazyLock::new(|| {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/trials/trials.txt");
        std::fs::read_to_string(path).unwrap()
    });
    let (mut part, mut all) = ("", Vec::new());
    for line in TEXT.lines().filter(|it| !it.is_empty() && !it.starts_with('#')) {
        match line.split_once('|') {
            Some((head, steps)) => {
                let (ability, setting) = (Id::of(&head[..4]), &head[4..]);
                all.push((part, Trial { line, ability, setting, steps }));
            }
            None => part = line.trim_matches(['[', ']']),
        }
    }
    all
}

/// Runs a part's trials side by side. Each comes back with the step at which it stuck, if it did.
fn hold(part: &str, withheld: bool) -> Vec<(Trial, Option<String>)> {
    let trials: Vec<_> = trials().into_iter().filter(|it| it.0 == part).map(|it| it.1).collect();
    let corner = |place: usize| [place % ACROSS, place / ACROSS].map(|it| it as i32 * SIDE);
    let tiles = |arenas: usize| arenas * SIDE as usize / 128;
    let mut map = with_dummies(Sketch::flat(tiles(ACROSS), tiles(trials.len().div_ceil(ACROSS))));
    let placed = trials.iter().enumerate().map(|(place, &trial)| (trial, corner(place)));
    map.scenery.extend(placed.clone().flat_map(|(trial, corner)| arena::trees(trial, corner)));
    let mut arenas = Vec::new();
    let (mut field, []) = Plan { fog: true, ..plan().on(map) }.stage([], |world, _| {
        if part.ends_with("by night") {
            world.resource_mut::<Clock>().now = 20 * HOUR;
        }
        arenas.extend(placed.map(|(trial, corner)| Arena::new(world, trial, corner, withheld)));
    });
    while arenas.iter().any(Arena::goes_on) {
        field.run(1);
        arenas.iter_mut().for_each(|arena| arena.proceed(&mut field));
    }
    arenas.into_iter().map(|arena| (arena.trial, arena.fault)).collect()
}

/// The trials must pass, and none of them may pass without its ability.
fn prove(part: &str) {
    let failed = hold(part, false).into_iter();
    let failed =
        failed.filter_map(|(trial, fault)| Some(format!("{}\n    {}\n", trial.line, fault?)));
    let idle = hold(part, true).into_iter().filter(|it| it.1.is_none());
    let idle = idle.map(|(trial, _)| format!("{}\n    passes without the ability\n", trial.line));
    let faults: String = failed.chain(idle).collect();
    assert!(faults.is_empty(), "\n{faults}");
}

macro_rules! parts {
    ($($test:ident: $part:literal,)*) => {
        const PARTS: &[&str] = &[$($part),*];
        $(#[test]
        fn $test() {
            prove($part);
        })*
    };
}

parts! {
    human_abilities_have_their_effects: "humans",
    orc_abilities_have_their_effects: "orcs",
    undead_abilities_have_their_effects: "undead",
    night_elf_abilities_have_their_effects: "night elves by night",
    neutral_abilities_have_their_effects: "creeps and hired heroes",
    item_abilities_have_their_effects: "items",
}
