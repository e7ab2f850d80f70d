use muster_mechanics::{Census, Outcome};
use muster_runtime::{Game, Level};

use super::*;
use crate::scenario::Scenario;

fn open(map: &mock::Scenario, controls: &[Control]) -> anyhow::Result<Match> {
    let setup = Setup::free_for_all("test.scx", 1, controls);
    Match::opened(&*GAME, GAME.opening_of(&Source::memory("test.scx", map.archive()), &setup)?)
}

fn count(game: &Match, owner: Owner, kind: Kind) -> u32 {
    game.world().resource::<Census>()[owner].finished(kind)
}

/// The mock with one file changed.
fn patched(name: &str, change: impl FnOnce(&mut Vec<u8>)) -> anyhow::Result<Starcraft> {
    let mut bytes = GAME.files().read(name).unwrap();
    change(&mut bytes);
    Starcraft::over(mock::patched(&[(&name.replace('/', "\\"), bytes)]))
}

#[test]
fn melee_gives_each_race_its_opening_and_is_lost_with_the_last_building() {
    let mut setup = Setup::free_for_all("(4)green corners", 1, &[Control::Idle; 3]);
    setup.terms.cheats = true;
    setup
        .players
        .iter_mut()
        .zip(["zerg", "terran", "protoss"])
        .for_each(|(it, race)| it.faction = Some(race.into()));
    let mut game = Match::new(&*GAME, &setup).unwrap();
    let zerg = [HATCHERY, DRONE, LARVA, OVERLORD].map(|kind| count(&game, US, kind));
    assert_eq!(
        (zerg, count(&game, THEM, SCV), count(&game, Owner(2), PROBE)),
        ([1, 4, 3, 1], 4, 4)
    );
    assert!(game.players().iter().all(|(_, player)| player.stock.0[..2] == [50, 0]));
    for owner in [US, THEM] {
        let base = muster_mechanics::army(game.world(), owner)[0];
        game.submit(Command { owner, action: Action::Cheat(Cheat::Kill(base)) });
    }
    game.advance();
    assert_eq!(game.outcome(), Outcome::Won { team: 3 });
}

#[test]
fn a_maps_settings_override_the_tables_and_survive_a_save() {
    let mut units = [vec![1; 228], vec![0; 15 * 228 + 4 * 130]].concat();
    // The marine: 1,000 hit points, an armour of 7, the map's second string, and a rifle of 50.
    (units[0], units[7 * 228], units[14 * 228], units[16 * 228]) = (0, 7, 2, 50);
    units[228..232].copy_from_slice(&(1000_u32 << 8).to_le_bytes());
    let mut allowed = vec![1; 25 * 228];
    allowed[12 * 228 + usize::from(GHOST.0)] = 0;
    // Everybody starts at level 5 of infantry weapons, of 9.
    let mut levels = [vec![0; 26 * 61], vec![1; 12 * 61]].concat();
    (levels[24 * 61 + 7], levels[25 * 61 + 7]) = (9, 5);
    let mut techs = [vec![0; 26 * 44], vec![1; 12 * 44]].concat();
    techs[25 * 44] = 1;
    let mut map = mock::Scenario::flat(32, 32)
        .unit(MARINE.0, 0, 100, 100)
        .unit(ZEALOT.0, 1, 900, 900)
        .unit(CIVILIAN.0, 4, 500, 100);
    (map.races, map.owners[1], map.owners[4]) = ([1; 12], 5, 3);
    map.strings.push("Sergeant".into());
    map.sections =
        vec![(*b"UNIx", units), (*b"PUNI", allowed), (*b"PUPx", levels), (*b"PTEx", techs)];

    let game =
        Match::from_bytes(&*GAME, open(&map, &[Control::Person]).unwrap().to_bytes()).unwrap();
    let (marine, player) = (&game.rules()[MARINE], &game.players()[US]);
    assert_eq!((marine.health, marine.armour, &*marine.name), (1000, 7, "Sergeant"));
    assert_eq!(crate::rulebook::levels(game.rules(), upgrade::INFANTRY_WEAPONS).count(), 9);
    assert_eq!(crate::rulebook::level_of(game.rules(), player, upgrade::INFANTRY_WEAPONS), 5);
    assert!(player.bans.kinds.contains(&GHOST) && player.upgrades.contains(&tech::STIM_PACKS));
    assert!(player.bans.upgrades.contains(&tech::LOCKDOWN));
    // The map's computer and its rescuable player join unasked.
    let owners = [0, 1, 2, 4].map(|slot| game.world().resource::<Scenario>().owner_of(slot));
    assert_eq!(owners, [Some(US), Some(THEM), None, Some(Owner(2))]);
    assert!(game.players()[Owner(2)].bystander && count(&game, THEM, ZEALOT) == 1);
    let restarted =
        GAME.opening_of(&Source::memory("test.scx", map.archive()), game.setup()).unwrap();
    assert_eq!(restarted.setup, *game.setup());
}

#[test]
fn junk_in_a_protected_map_is_left_out() {
    let mut map = mock::Scenario::flat(32, 32).start(0, 200, 200).start(1, 800, 800);
    for (kind, owner, at) in [
        (500, 11, 100),
        (MINERAL_FIELD_1.0, 200, 65535),
        (GOLIATH_TURRET.0, 11, 50),
        (MINERAL_FIELD_1.0, 11, 0),
    ] {
        map = map.unit(kind, 11, at, at);
        map.units.last_mut().unwrap().owner = owner;
    }
    map.sections =
        vec![(*b"UNIx", vec![0; 9]), (*b"THG2", vec![0xFF; 20]), (*b"MTXM", vec![0xFF; 64])];
    let mut twins = Twins::new(&*GAME, open(&map, &[Control::Idle; 2]).unwrap(), 5).unwrap();
    (0..10).for_each(|_| twins.advance().unwrap());
    let refusal = open(&map, &[Control::Computer(Level::Easy); 3]).err().unwrap();
    assert_eq!(format!("{refusal:#}"), "test.scx: the map has 2 starts, too few for 3 players");
}

#[test]
fn a_save_names_the_installs_files_and_refuses_others() {
    let game =
        Match::new(&*GAME, &Setup::free_for_all("(2)two mesas", 1, &[Control::Idle; 2])).unwrap();
    let snapshot = serde_json::to_value(muster_sim::Registry::save(game.world())).unwrap();
    assert!(
        ["rules", "map"].iter().all(|section| snapshot[section].as_array().unwrap().len() < 400)
    );
    assert_eq!(Match::from_bytes(&*GAME, game.to_bytes()).unwrap().hash(), game.hash());
    let map = GAME.map_files().into_iter().find(|path| path.contains("two mesas")).unwrap();
    let another = mock::Scenario::flat(8, 8).archive();
    let others = [
        (patched("arr/weapons.dat", |bytes| bytes[0] ^= 1), "other tables or scripts"),
        (patched(&map, |bytes| *bytes = another), "another version of maps/"),
    ];
    for (other, words) in others {
        let refusal = Match::from_bytes(&other.unwrap(), game.to_bytes()).err().unwrap();
        assert!(format!("{refusal:#}").contains(words), "{refusal:#}");
    }
}

#[test]
fn damaged_tables_are_refused_by_name_and_damaged_scripts_stall_nothing() {
    let refusal = patched("arr/units.dat", |bytes| bytes.truncate(1001)).err().unwrap();
    assert!(format!("{refusal:#}").contains("units.dat"), "{refusal:#}");
    // The marine's first animation jumps to itself.
    let looping = patched("scripts/iscript.bin", |bytes| {
        let tables = GAME.tables();
        let script = tables
            .image(tables.image_of_sprite(tables.flingy_of(MARINE).sprite).unwrap())
            .unwrap()
            .script;
        let at = tables.scripts.entry(script, 0).unwrap();
        bytes[usize::from(at)..][..3].copy_from_slice(&[7, at as u8, (at >> 8) as u8]);
    });
    let game = Box::leak(Box::new(looping.unwrap()));
    let (mut field, [marine]) = Plan { game, ..plan() }.place([(MARINE, US, 100, 100)]);
    assert_eq!(field.world().resource::<crate::sprite::Sprites>().faults(), 1);
    field.order(marine, Order::Move(px(200, 100)));
    field.until(40, |it| it.at(marine).x > px(190, 0).x);
}

#[test]
fn random_starts_follow_from_the_seed_and_never_clash() {
    let homes = |seed, starts: &str| {
        let mut setup = Setup::free_for_all("(4)green corners", seed, &[Control::Idle; 2]);
        setup.options.insert("starts".into(), starts.into());
        let game = Match::new(&*GAME, &setup).unwrap();
        [US, THEM].map(|owner| game.world().resource::<Scenario>().slot_of(owner))
    };
    let drawn = [1, 2, 3, 4].map(|seed| homes(seed, "random"));
    assert!(
        drawn.iter().all(|[one, other]| one != other) && drawn.iter().any(|it| *it != drawn[0])
    );
    assert_eq!((homes(1, "random"), homes(1, "fixed")), (drawn[0], [0, 1]));
}

#[test]
fn a_force_with_random_starts_deals_a_person_among_its_own_open_slots() {
    let mut map = (0..5).fold(mock::Scenario::flat(32, 32), |map, slot| {
        map.unit(MARINE.0, slot, 100 + 100 * u16::from(slot), 100)
    });
    map.owners[1] = 5;
    let mut dealt = |flags| {
        let forces = [&[0, 0, 0, 0, 1, 0, 0, 0][..], &[0; 8], &[flags; 4]].concat();
        map.sections = vec![(*b"FORC", forces)];
        let file = Source::memory("test.scx", map.archive());
        let slot = |seed| {
            let setup = Setup::free_for_all("test.scx", seed, &[Control::Person]);
            let game = Match::opened(&*GAME, GAME.opening_of(&file, &setup).unwrap()).unwrap();
            game.world().resource::<Scenario>().slot_of(US)
        };
        Vec::from_iter((0..20).map(slot).collect::<std::collections::BTreeSet<_>>())
    };
    assert_eq!((dealt(0), dealt(1)), (vec![0], vec![0, 2, 3]));
}
