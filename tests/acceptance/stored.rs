//! The user folders that releases left in `tests/stored`. Never record them again: every later
//! release must open them. StarCraft's files were played on `base/tables.pk3`, a frozen copy of the
//! mock install's tables, and Warcraft III's with no install.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::{console::say, program::Sandbox};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
    }
}

pub fn released() -> Sandbox {
    let sandbox = Sandbox::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    for release in ["0.1.0", "0.2.0"] {
        copy(&stored.join(release), &sandbox.path("home"));
    }
    sandbox
}

/// The tick, and each player's units, buildings and kills.
fn standing(summary: &Value) -> Value {
    let players = summary["players"].as_array().unwrap().iter();
    let armies: Vec<_> = players.map(|it| [&it["units"], &it["buildings"], &it["kills"]]).collect();
    json!([summary["ticks"], armies])
}

#[test]
fn its_saves_open_whole_and_play_on() {
    let sandbox = released();
    for (game, name, expected, hash) in [
        ("marches", "Fight", json!([6500, [[29, 12, 18], [35, 11, 20]]]), "17db2343ae0927de"),
        ("warcraft2", "Fight", json!([21000, [[56, 22, 3], [56, 22, 2]]]), "ad5636023a75b176"),
        ("starcraft", "Fight", json!([8000, [[28, 9, 9], [37, 6, 20]]]), "cc646f58a6892662"),
        ("starcraft", "Clash", json!([11000, [[56, 22, 24], [67, 7, 1]]]), "e757790296c7f930"),
        ("warcraft3", "Fight", json!([8000, [[13, 12, 13], [17, 12, 14]]]), "10c2820d2a146e40"),
    ] {
        let load = format!("match --game {game} --load home/{game}/saves/{name}.save --max-ticks");
        let opened = sandbox.json(&format!("{load} 0"));
        assert_eq!((standing(&opened), opened["hash"].as_str()), (expected, Some(hash)), "{game}");
        let later = opened["ticks"].as_u64().unwrap() + 50;
        assert_eq!(sandbox.json(&format!("{load} {later}"))["ticks"], later);
    }
}

#[test]
fn its_replays_verify() {
    let sandbox = released();
    for (game, name, hash) in [
        ("marches", "Fight", "c102d795fe30392c"),
        ("marches", "Played", "e2dac1b7da342ecd"),
        ("warcraft2", "Fight", "06575cd685373e5a"),
        ("starcraft", "Fight", "989dfe944a89789a"),
        ("starcraft", "Clash", "a61bf63373934f0c"),
        ("warcraft3", "Fight", "e08c96e3b1e8a71f"),
    ] {
        let file = format!("home/{game}/replays/{name}.replay");
        assert_eq!(sandbox.json(&format!("replay {file} --game {game} --verify"))["hash"], hash);
    }
}

#[test]
fn a_save_keeps_its_groups_its_view_its_mod_and_its_mission() {
    let script = "load Played; hash; group recall 3; status; mods\nload Tutorial; hash";
    let printed = say(&released(), &[], script);
    for part in [
        "tick 425 hash e2dac1b7da342ecd",
        "gold=890 lumber=650 supply=10/10 selected=3",
        "view=50.5,30.5",
        "bounty               running",
        "tick 200 hash d31e567d27929463",
    ] {
        assert!(printed.contains(part), "{part} is not in {printed}");
    }
}

/// Progress through the campaigns is among those lines.
#[test]
fn its_configs_load_without_complaint_and_lose_no_line_when_rewritten() {
    let sandbox = released();
    for (game, won) in
        [("marches", "tutorial pilgrim-road"), ("warcraft2", "human-1 human-2 orc-x1")]
    {
        let config =
            || String::from_utf8(sandbox.read(&format!("home/{game}/config.cfg"))).unwrap();
        let before = config();
        let printed = say(&sandbox, &["--game", game], "missions_won");
        assert!(printed.contains(&format!("missions_won is \"{won}\"")), "{printed}");
        let after = config();
        let lost: Vec<_> =
            before.lines().filter(|&old| after.lines().all(|it| it != old)).collect();
        assert_eq!(lost, [""; 0], "{game}");
    }
}
