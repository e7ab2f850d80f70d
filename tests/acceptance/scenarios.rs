//! The files in `tests/scenarios`, and what their runner says of faulty ones.

use std::path::Path;

use muster_marches::Marches;
use muster_runtime::scenario;

use crate::program::Sandbox;

#[test]
fn every_scenario_passes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios");
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let failed =
        files.iter().filter_map(|file| scenario::run(&Marches::shipped(), file, None).err());
    let failures: Vec<_> = failed.map(|error| format!("{error:#}")).collect();
    assert!(files.len() > 30 && failures.is_empty(), "{}", failures.join("\n"));
}

const WALK: &str = r#"(
    map: ["........", "........"],
    units: [(name: "man", kind: "pikeman", at: (0, 0))],
    orders: [(units: "man", order: Move((6, 1)))],
    expect: [(By(100), Near("man", (6, 1), 0))],
)"#;

#[test]
fn a_failure_says_what_broke_when_and_what_was_found() {
    let sandbox = Sandbox::new();
    sandbox.write("slow.ron", WALK.replace("By(100)", "At(2)"));
    let error = sandbox.refusal("scenario slow.ron");
    for part in ["slow.ron", "expectation 1", "Near", "at tick 2", "found cell (0, 0)"] {
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn a_scenario_leaves_a_replay_whether_it_passes_or_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("stay.ron", WALK.replace("By(100)", "At(90)"));
    sandbox.write("slow.ron", WALK.replace("By(100)", "At(7)"));
    assert!(sandbox.run("scenario stay.ron --record walk.replay").status.success());
    assert_eq!(sandbox.json("replay walk.replay --verify")["ticks"], 90);
    sandbox.refusal("scenario slow.ron --record walk.replay");
    assert_eq!(sandbox.json("replay walk.replay --verify")["ticks"], 7);
    assert!(sandbox.refusal("scenario stay.ron slow.ron --record x").contains("one scenario"));
    assert!(sandbox.refusal("scenario --record stay.ron ./stay.ron").contains("of its own"));
}

#[test]
fn a_scenario_saved_on_windows_runs_the_same() {
    let sandbox = Sandbox::new();
    sandbox.write("walk.ron", WALK);
    let clean = sandbox.run("scenario walk.ron");
    sandbox.write(
        "walk.ron",
        format!("\u{feff}\n{}\n\n", WALK.replace("pikeman", "Pikeman")).replace('\n', "\r\n"),
    );
    assert!(clean.status.success());
    assert_eq!(sandbox.run("scenario walk.ron"), clean);
}

#[test]
fn a_faulty_scenario_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    for (sound, faulty, cause) in [
        ("pikeman", "pikemen", "no kind \"pikemen\""),
        ("at: (0, 0)", "at: (0, 2147483647)", "off the map"),
        ("at: (0, 0)", "at: (0, 0), owner: 7", "no player 7"),
        ("at: (0, 0)", "at: (0, 0), count: 99999999", "limit"),
        ("Move((6, 1))", "Move((-9, 1))", "off the map"),
        ("units: \"man\"", "units: \"men\"", "\"men\""),
        ("By(100)", "By(4000000000)", "limit"),
        ("orders", "ordres", "line 4"),
        ("\"........\",", "\"...?....\",", "not ground"),
    ] {
        sandbox.write("bad.ron", WALK.replace(sound, faulty));
        let error = sandbox.refusal("scenario bad.ron");
        assert!(error.contains("bad.ron") && error.contains(cause), "{error}");
    }
}
