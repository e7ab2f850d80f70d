use std::path::Path;

use tempfile::TempDir;

use super::write;
use crate::{FileSystem, Fingerprint, Layout, Level, Mount, Source, mock};

/// Lowest first. Each place holds a file `who` that says which place it is.
const PLACES: [&str; 15] = [
    "install/patch-a.mpq",
    "install/Patch-B.MPQ",
    "home/downloads/shipped.pk3",
    "game/base/a.pk3",
    "game/base/B.pk3",
    "game/base",
    "home/Base/a.pk3",
    "home/Base",
    "game/base_1.2",
    "home/base_1.10",
    "home/basemod",
    "game/total/a.pk3",
    "game/total/c.pk3",
    "game/total",
    "home/mods/tweak",
];
const IDLE: &str = "home/mods/idle/b.pk3";

fn fingerprint(root: &Path, place: &str) -> Fingerprint {
    Fingerprint::of(&Source::file(&root.join(place)).unwrap()).unwrap()
}

fn everything() -> (TempDir, Layout) {
    let home = tempfile::tempdir().unwrap();
    let root = home.path();
    for place in PLACES.into_iter().chain([IDLE, "game/base_2.0", "install/other.mpq"]) {
        match crate::name::extension(place).as_str() {
            "pk3" => write(root, place, mock::pk3(&[("WHO", place)])),
            "mpq" => write(root, place, mock::mpq(&[("who", place)])),
            _ => write(root, &format!("{place}/Who"), place),
        }
    }
    let retail = |name: &str, expansion| {
        let archive = Source::memory(name, mock::mpq(&[("who", name)])).into_archive().unwrap();
        Mount { expansion, ..Mount::new(Level::Retail, archive) }
    };
    let layout = Layout {
        fixed: vec![retail("original", false), retail("expansion", true)],
        install: Some(root.join("install")),
        defaults: vec![fingerprint(root, PLACES[2])],
        base_path: Some(root.join("game")),
        home_path: Some(root.join("home")),
        version: Some((1, 10)),
        game: "Total".into(),
        mods: vec!["tweak".into()],
        ..Layout::default()
    };
    (home, layout)
}

/// Who holds the file, lowest first.
fn order(layout: &Layout) -> Vec<String> {
    let (files, problems) = layout.mount();
    assert!(problems.is_empty(), "{problems:?}");
    let text = |mount: &Mount| mount.archive.open("who").unwrap().read_all().unwrap();
    let mut order: Vec<_> = files.which("who").map(text).collect();
    assert_eq!(files.read("who").unwrap(), order[0]);
    order.reverse();
    order.into_iter().map(|bytes| String::from_utf8(bytes).unwrap()).collect()
}

#[test]
fn every_level_has_its_place() {
    let (_home, layout) = everything();
    assert_eq!(order(&layout), [&["original", "expansion"][..], &PLACES].concat());
}

#[test]
fn the_menus_and_the_base_game_load_less() {
    let (_home, layout) = everything();
    let menus = Layout { menus: true, hide_expansion: true, ..layout };
    assert_eq!(order(&menus), [&["original"][..], &PLACES[..3], &["home/basemod"]].concat());
}

#[test]
fn fs_game_can_name_the_last_base_folder() {
    let (_home, layout) = everything();
    for (game, last) in
        [("base", "home/Base"), ("base_1.2", "game/base_1.2"), ("base_2.0", "game/base_2.0")]
    {
        let order = order(&Layout { game: game.into(), mods: Vec::new(), ..layout.clone() });
        assert_eq!(order[order.len() - 2..], [last, "home/basemod"]);
    }
}

#[test]
fn pure_mode_loads_only_what_is_listed_or_shipped() {
    let (home, layout) = everything();
    let listed = [PLACES[4], PLACES[11], IDLE, PLACES[12]];
    let pure = Some(listed.map(|place| fingerprint(home.path(), place)).into());
    let layout = Layout { pure, mods: Vec::new(), ..layout };
    assert_eq!(order(&layout), [&["original", "expansion", PLACES[2]][..], &listed].concat());
    std::fs::remove_file(home.path().join(IDLE)).unwrap();
    assert!(matches!(&layout.mount().1[..], [lost] if lost.is_missing()));
}

#[test]
fn a_broken_pack_and_a_wrong_mod_are_reported_and_the_rest_loads() {
    let (home, layout) = everything();
    write(home.path(), "home/basemod/broken.pk3", "PK and no more");
    let (files, problems) =
        Layout { mods: vec!["typo".into(), "../game".into()], ..layout }.mount();
    let problems: Vec<_> = problems.iter().map(ToString::to_string).collect();
    assert_eq!(problems[..2], ["mods/typo: not found", "../game: not the name of a folder"]);
    assert!(problems[2].contains("broken.pk3: cut short"), "{problems:?}");
    assert_eq!(files.read("who").unwrap(), b"game/total");
}

#[test]
fn numbered_entries_appear_in_a_folder() {
    let war = Source::memory("a.war", mock::war(1000, &["zero", "one"])).into_archive().unwrap();
    let files =
        FileSystem::new(vec![Mount { prefix: "main/".into(), ..Mount::new(Level::Retail, war) }]);
    assert_eq!(files.list("Main"), ["main/0", "main/1"]);
    assert_eq!(files.locate(Path::new("MAIN\\1")).unwrap().read_all().unwrap(), b"one");
}

#[test]
fn a_map_dropped_in_the_home_path_is_found_and_its_neighbours_are_not() {
    let (home, layout) = everything();
    let files = layout.mount().0;
    write(home.path(), "home/maps/Mine/Duel.pud", "map");
    write(home.path(), "home/config.cfg", "mine");
    assert_eq!(files.list("maps"), ["maps/mine/duel.pud"]);
    assert!(files.open("config.cfg").is_err());
}
