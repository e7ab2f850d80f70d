//! Every kind is put through its paces: on the mock, and on any real tables that are at hand.

use std::{path::PathBuf, sync::Arc};

use muster_runtime::Game;
use muster_vfs::{FileSystem, Folder, Level, Mount};

use super::*;
use crate::{sprite::Sprites, tables::flag};

#[derive(Debug, Default, PartialEq)]
struct Counts {
    spawned: u32,
    moved: u32,
    attacked: u32,
    died: u32,
    failures: Vec<String>,
}

/// Runs with no twin, since there are so many.
fn drill(game: &'static Starcraft, kinds: impl Iterator<Item = Kind>) -> Counts {
    let (rules, mut counts) = (game.rules().unwrap(), Counts::default());
    for kind in kinds.filter(|&kind| !game.tables().unit(kind).is(flag::TURRET)) {
        let def = &rules[kind];
        let airborne = def.weapon.as_ref().is_some_and(|weapon| weapon.spares_land);
        let ready =
            Properties { hangar: Some(4), burrowed: Some(kind == LURKER), ..Properties::default() };
        // A flame trap's script fixes its aim, and its flames are short.
        let (x, y) = match kind {
            LEFT_FLAME_TRAP => (176, 176),
            RIGHT_FLAME_TRAP => (80, 176),
            _ => (290, 128),
        };
        let (mut game, [id, victim, _]) =
            Plan { game, map: mock::Scenario::flat(20, 10), ..plan() }.with(0, ready).open([
                (kind, US, 128, 128),
                (if airborne { NORAD_II } else { TORRASQUE }, THEM, x, y),
                (PYLON, US, 128, 256),
            ]);

        counts.spawned += 1;
        let mut trial = |game: &mut Match, what: &str, order, done: &dyn Fn(&World) -> bool| {
            let command = Command {
                owner: US,
                action: Action::Order { units: vec![id], order, queued: false },
            };
            check(game.world(), &command).ok()?;
            game.submit(command);
            let met = (0..300).any(|_| {
                game.advance();
                done(game.world())
            });
            counts.failures.extend((!met).then(|| format!("{} {what}", def.id)));
            Some(u32::from(met))
        };
        let goal = px(128, 60);
        let arrived =
            |world: &World| world.who(id).is_some_and(|who| who.at.within(8 * PIXEL, goal));
        let moved = trial(&mut game, "moves", Order::Move(goal), &arrived);
        let hurt =
            |world: &World| world.unit::<Health>(victim).is_none_or(|health| health.hurt.is_some());
        let attacked = trial(&mut game, "attacks", Order::Attack(victim), &hurt);
        (counts.moved, counts.attacked) =
            (counts.moved + moved.unwrap_or(0), counts.attacked + attacked.unwrap_or(0));
        game.submit(Command { owner: US, action: Action::Cheat(Cheat::Kill(id)) });
        (0..24).for_each(|_| game.advance());
        let sprites = game.world().resource::<Sprites>();
        counts.died += u32::from(sprites.of(id).is_none());
        counts
            .failures
            .extend((sprites.faults() > 0).then(|| format!("{} has a faulty script", def.id)));
    }
    counts
}

#[test]
fn every_unit_that_can_be_trained_moves_attacks_and_dies() {
    let rules = GAME.rules().unwrap();
    let made =
        rules.units.iter().flat_map(|def| def.trains.iter().chain(&def.becomes)).map(|kind| **kind);
    let counts = drill(&GAME, made.collect::<std::collections::BTreeSet<_>>().into_iter());
    assert!(
        counts.failures.is_empty() && counts.died == counts.spawned && counts.attacked > 25,
        "{counts:?}"
    );
}

/// The mock, under any folders and archives that `STARCRAFT_TABLES` lists as `PATH` would.
pub(super) fn overlaid() -> FileSystem {
    let paths = std::env::var_os("STARCRAFT_TABLES");
    let mount = |path: PathBuf| match path.is_dir() {
        true => Mount::new(Level::Mod, Arc::new(Folder::new(&path))),
        false => Mount::new(Level::Mod, muster_vfs::open_archive(&path).unwrap()),
    };
    let real = paths.iter().flat_map(std::env::split_paths).map(mount);
    FileSystem::new([mock::mount()].into_iter().chain(real).collect())
}

#[test]
#[ignore = "slow, and meant for real tables"]
fn real_tables_and_scripts_run_every_kind() {
    let game = &*GAME;
    let scripts = &game.tables().scripts;
    let code: Vec<_> = scripts.reachable().map(|it| it.unwrap().opcode).collect();
    let opcodes: std::collections::BTreeSet<_> = code.iter().collect();
    println!("{} scripts, {} instructions, {} opcodes", scripts.count(), code.len(), opcodes.len());
    // The game never uses this one, whose ground weapon can hit only flyers.
    let counts = drill(game, (0..COUNT).map(Kind).filter(|&kind| kind != INDEPENDENT_STARPORT));
    println!("{counts:?}");
    assert!(counts.failures.is_empty() && counts.died == counts.spawned);
}

#[test]
fn with_no_install_it_says_what_it_needs() {
    let error = Starcraft::new(muster_vfs::Layout::default()).err().unwrap().to_string();
    assert!(error.contains("--data") && error.contains("StarDat.mpq"), "{error}");
}
