//! Each of StarCraft's races, played by the retail keys on a mock install.

use std::fs::File;

use muster_starcraft::mock;

use crate::{installs::star_dat, program::Sandbox};

fn installed() -> Sandbox {
    let sandbox = Sandbox::new();
    let needed =
        |name: &str| !name.starts_with("tileset/") || name.starts_with("tileset/badlands.");
    sandbox.write("install/StarDat.mpq", star_dat(needed));
    let field = mock::Scenario::flat(64, 64).start(0, 512, 528).start(1, 1792, 1808);
    sandbox.write("install/Maps/field.scx", field.archive());
    sandbox
}

/// What a script prints in a match as a race. A `|` stands for time enough to obey.
fn play(race: &str, script: &str) -> String {
    let sandbox = installed();
    let start = format!(
        "sv_cheats 1; skirmish_map field; slot 1 faction {race}; slot 2 control idle; skirmish; give"
    );
    sandbox.write("script", format!("{start}\nwait 2\n{}\n", script.replace('|', "\nwait 4\n")));
    let mut muster = sandbox.command();
    muster.args(["--headless", "--game", "starcraft", "--data", "install"]);
    let output = muster.stdin(File::open(sandbox.path("script")).unwrap()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn count(printed: &str, kind: &str) -> usize {
    printed.matches(&format!("kind={kind} owner=0")).count()
}

#[test]
fn s_selects_the_larvae_and_d_makes_a_drone_of_each() {
    let printed = play("zerg", "select every hatchery; card key s; card key d|wait 340; units");
    assert_eq!(count(&printed, "drone"), 7, "{printed}");
}

#[test]
fn one_key_burrows_and_unburrows() {
    let hide = "spawn lurker|select every lurker; card key u; wait 40; order move 24 15; wait 90";
    let printed = play(
        "zerg",
        &format!(
            "{hide}; units lurker; card key u; wait 40; order move 24 15; wait 90; units lurker"
        ),
    );
    let moved: Vec<_> = printed
        .lines()
        .filter(|it| it.contains("kind=lurker"))
        .map(|it| it.contains("cell=24,15"))
        .collect();
    assert_eq!(moved, [false, true], "{printed}");
}

#[test]
fn a_building_takes_an_addon_lifts_and_lands() {
    let addon = "spawn factory|select every factory; card key c; wait 620; units machine_shop";
    let flight =
        "card key l; wait 120; units factory_lifted; cast land 10 9; wait 400; units factory";
    let printed = play("terran", &format!("{addon}; {flight}"));
    assert_eq!(
        ["machine_shop", "factory_lifted", "factory"].map(|kind| count(&printed, kind)),
        [1; 3],
        "{printed}"
    );
}

#[test]
fn templar_merge_and_every_selected_reaver_builds_a_scarab() {
    let merge =
        "spawn high_templar 2; spawn reaver 2|select every high_templar; card key r; wait 400";
    let printed =
        play("protoss", &format!("{merge}; select every reaver; card key r|units archon; status"));
    assert_eq!(count(&printed, "archon"), 1, "{printed}");
    assert!(printed.contains("minerals=10020"), "{printed}");
}

#[test]
fn a_transport_fetches_a_passenger_on_command_or_by_a_right_click() {
    let apart = "spawn dropship; spawn marine|select every marine; order move 22 22; \
        select every dropship; order move 30 16; wait 200";
    for fetch in ["order load 22 22", "order context 22 22"] {
        let printed = play("terran", &format!("{apart}; units marine; {fetch}; wait 90; units"));
        assert_eq!((count(&printed, "marine"), count(&printed, "dropship")), (1, 1), "{printed}");
    }
}

#[test]
fn checking_a_folder_checks_its_maps() {
    let sandbox = installed();
    sandbox.write("install/Maps/TORN.SCM", "no map");
    let output = sandbox.run("check install/Maps --game starcraft --data install");
    assert!(String::from_utf8_lossy(&output.stdout).contains("field.scx: a map for 2 players"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("TORN.SCM"), "{output:?}");
}
