//! Mock installs. A number such as D3 is that of a fault that players of other engines report.

use std::fs;
use std::path::Path;

use muster_formats::{dat, mock as file};
use muster_vfs::{Archive, Folder, mock as pack};

use crate::search::find_under;
use crate::{Report, Status, find_at};

type Files = Vec<(String, Vec<u8>)>;

fn files<const N: usize>(list: [(&str, Vec<u8>); N]) -> Files {
    list.into_iter().map(|(name, bytes)| (name.into(), bytes)).collect()
}

fn mpq(files: Files) -> Vec<u8> {
    pack::mpq(&files)
}

fn write(root: &Path, files: &Files) {
    for (name, bytes) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), bytes).unwrap();
    }
}

fn maindat() -> Vec<u8> {
    let mut entries = vec![file::palette(); 22];
    entries.extend([file::sprite(), file::font(), file::pud(&[])]);
    pack::war(1000, &entries)
}

fn dos() -> Files {
    files([
        ("data/MainDat.WAR", maindat()),
        ("data/rezdat.war", pack::war(3000, &[file::sprite()])),
        ("data/STRDAT.war", pack::war(4000, &[file::tbl(), file::tbl()])),
        ("data/sfxdat.sud", pack::war(5000, &[file::wav()])),
        ("Fords.PUD", file::pud(&[])),
    ])
}

fn tileset(stem: &str, extensions: &[&str]) -> Files {
    extensions.iter().map(|extension| (format!("{stem}.{extension}"), file::palette())).collect()
}

fn war2dat() -> Vec<u8> {
    let rest = files([
        ("art/unit/portrait/portrait.grp", file::sprite()),
        ("rez/stat_txt.tbl", file::tbl()),
    ]);
    mpq([tileset("art/bgs/forest/forest", &["ppl", "cv4", "vx4", "vr4"]), rest].concat())
}

fn stardat(marine: Vec<u8>) -> Vec<u8> {
    let mut all = files([
        ("rez/stat_txt.tbl", file::tbl()),
        ("scripts/iscript.bin", vec![0; 9]),
        ("game/tunit.pcx", file::pcx()),
        ("arr/images.tbl", b"\x01\0\x04\0terran\\marine.grp\0".into()),
        ("arr/sfxdata.tbl", file::tbl()),
        ("unit/terran/marine.grp", marine),
    ]);
    for table in dat::names() {
        let smallest = (1..).map(|size| vec![0; size]).find(|it| dat::decode(table, it).is_ok());
        all.push((format!("arr/{table}.dat"), smallest.unwrap()));
    }
    for name in ["badlands", "platform", "install", "ashworld", "jungle"] {
        all.extend(tileset(&format!("tileset/{name}"), &["wpe", "cv5", "vx4", "vr4", "vf4"]));
    }
    mpq(all)
}

fn starcraft() -> Files {
    files([("STARDAT.MPQ", stardat(file::sprite())), ("Patch_rt.mpq", mpq(Vec::new()))])
}

fn war3() -> Vec<u8> {
    let sheets = ["terrainart/terrain", "units/abilitydata", "units/unitbalance", "units/unitdata"];
    let mut all = files([
        ("scripts/common.j", Vec::new()),
        ("scripts/blizzard.j", Vec::new()),
        ("A.mpq", mpq(files([("cliff.blp", file::blp()), ("(listfile)", b"cliff.blp".into())]))),
        ("(listfile)", b"A.mpq".into()),
    ]);
    all.extend(sheets.map(|sheet| (format!("{sheet}.slk"), file::SHEET.into())));
    mpq(all)
}

fn check(install: &Files) -> Report {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), install);
    check_at(home.path())
}

fn check_at(picked: &Path) -> Report {
    let installs = find_at(picked).unwrap();
    assert_eq!(installs.len(), 1, "{picked:?}");
    installs[0].check(|done, all| assert!(done <= all))
}

#[test]
fn d1_d2_an_install_in_an_awkward_folder_is_read_and_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let root = home.path().join("Игры & 'more'; \u{201c}old\u{201d}");
    write(&root, &dos());
    let state =
        || (Folder::new(&root).members().unwrap(), root.metadata().unwrap().modified().unwrap());
    let before = state();
    let report = check_at(&root);
    assert_eq!(
        (report.status, report.decoded["map"], report.decoded["tileset"]),
        (Status::Sound, 2, 3)
    );
    assert_eq!(state(), before);
}

#[test]
fn d3_every_layout_is_recognised_and_sound() {
    let star_disc = files([(
        "INSTALL.EXE",
        pack::installer(&[("files/stardat.mpq", stardat(file::sprite()))]),
    )]);
    let tome = mpq(files([("files/stardat.mpq", stardat(file::sprite()))]));
    let war_disc = files([
        ("INSTALL.EXE", pack::installer(&[("files/war2dat.mpq", war2dat())])),
        ("SUPPORT/TOMES/TOME.1", maindat()),
    ]);
    for (install, edition) in [
        (dos(), "for DOS"),
        (war_disc, "Battle.net Edition (disc)"),
        (files([("war2dat.mpq", war2dat()), ("install.exe", b"MZ".into())]), "installed or GOG"),
        (starcraft(), "1.16.1"),
        (files([("sc.iso", pack::iso(&star_disc))]), "StarCraft (disc)"),
        (star_disc, "StarCraft (disc)"),
        (files([("Installer Tome.mpq", tome)]), "StarCraft (disc)"),
        (files([("war3.mpq", war3()), ("war3patch.mpq", mpq(Vec::new()))]), "up to 1.27"),
        (files([("war3.mpq", war3()), ("war3local.mpq", mpq(Vec::new()))]), "1.28"),
    ] {
        let report = check(&install);
        assert!(report.edition.contains(edition) && report.status == Status::Sound, "{report}");
        assert!(
            report.decoded.contains_key("sprite") || report.decoded["picture"] == 1,
            "{report}"
        );
    }
}

#[test]
fn d3_an_unsupported_edition_is_named_with_what_to_do() {
    let info = |product: &str| format!("Branch!STRING:0|Product!STRING:0\nus|{product}\n").into();
    let report = check(&files([(".build.info", info("s1")), ("patch_rt.mpq", mpq(Vec::new()))]));
    let text = report.to_string();
    assert!(text.contains("Remastered") && text.contains("use StarCraft 1.16.1"), "{text}");
    assert!(check(&files([(".build.info", info("w3"))])).edition.contains("Reforged"));
}

#[test]
fn d4_wine_gog_and_steam_trees_are_found() {
    let (home, drive) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let places = [
        home.path().join(".wine/drive_c/Program Files (x86)/StarCraft"),
        home.path().join("GOG Games/Warcraft II BNE"),
        home.path().join(".local/share/Steam/steamapps/compatdata/7/pfx/drive_c/games/SC"),
        drive.path().join("steamapps/common/StarCraft"),
    ];
    places.iter().for_each(|place| write(place, &files([("patch_rt.mpq", mpq(Vec::new()))])));
    let list = format!("\"1\"\n{{\n\t\"path\"\t\t{:?}\n}}", drive.path());
    write(home.path(), &files([(".local/share/Steam/steamapps/libraryfolders.vdf", list.into())]));
    let found = find_under(vec![home.path().into()]);
    assert_eq!(found.len(), places.len());
    assert!(places.iter().all(|place| found.iter().any(|install| install.path == *place)));
}

#[test]
fn d4_a_folder_its_parent_or_anything_in_it_can_be_picked() {
    let home = tempfile::tempdir().unwrap();
    let root = home.path().join("games/war2");
    write(&root, &dos());
    for picked in ["", "games", "games/war2", "games/war2/data", "games/war2/data/MainDat.WAR"] {
        assert_eq!(Path::new(&check_at(&home.path().join(picked)).path), root);
    }
}

#[test]
fn d5_a_missing_a_cut_an_unreadable_and_a_wrong_archive_each_have_their_message() {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), &starcraft());
    let (archive, whole) = (home.path().join("STARDAT.MPQ"), stardat(file::sprite()));
    let problems = || check_at(home.path()).problems.join("|").to_lowercase();
    fs::write(&archive, &whole[..whole.len() / 2]).unwrap();
    assert_eq!(problems(), "stardat.mpq: cut short in its tables");
    fs::write(&archive, war3()).unwrap();
    assert_eq!(problems(), "stardat.mpq: not the archive that its name says it is");
    fs::remove_file(&archive).unwrap();
    assert_eq!(problems(), "stardat.mpq: not found");
    fs::create_dir(&archive).unwrap();
    assert_eq!(problems(), "stardat.mpq: cannot be read: it is not a plain file");
}

#[test]
fn d6_without_speech_and_movies_it_is_sound_and_says_so_once() {
    let report = check(&dos());
    assert_eq!(report.status, Status::Sound);
    assert_eq!(report.to_string().matches("speech (SNDDAT.WAR), movies (MUDDAT.CUD)").count(), 1);
}

#[test]
fn a_bad_file_that_only_a_table_names_is_a_fault_and_a_bad_map_is_not() {
    let bad_map = files([("maps/mine/bad.scx", b"junk".into())]);
    let report = check(&[starcraft(), bad_map].concat());
    assert_eq!(
        (report.status, &report.bad_maps[..]),
        (Status::Sound, &["maps/mine/bad.scx: not an archive".into()][..])
    );
    let report = check(&files([("StarDat.mpq", stardat(file::sprite()[..16].into()))]));
    assert_eq!(report.problems, ["StarDat.mpq/unit/terran/marine.grp: cut short in a frame"]);
}
