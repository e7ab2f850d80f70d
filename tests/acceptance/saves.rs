//! Saves are exact, stay small, and are refused when damaged.

use muster_marches::{Marches, grand_battle};
use muster_runtime::{Control, Level, Match, Setup, Twins};

use crate::program::Sandbox;

#[test]
fn a_save_loaded_in_a_new_process_matches_the_uninterrupted_run() {
    let sandbox = Sandbox::new();
    let play = "match --map greywater-ford --players hard,hard --factions crown,briar --seed 3";
    sandbox.json(&format!("{play} --max-ticks 4321 --save early.save"));
    let whole = sandbox.json(&format!("{play} --max-ticks 9321"));
    assert_eq!(sandbox.json("match --load early.save --max-ticks 9321"), whole);
    assert!(whole["players"][0]["kills"].as_u64() > Some(0), "the save must span a fight");
}

#[test]
fn computer_players_pass_the_twin_test() {
    let game = Marches::shipped();
    let controls = [Level::Hard, Level::Hard, Level::Normal, Level::Easy].map(Control::Computer);
    let mut current =
        Match::new(&game, &Setup::free_for_all("herring-sound", 5, &controls)).unwrap();
    (0..5000).for_each(|_| current.advance());
    let mut twins = Twins::new(&game, current, 700).unwrap();
    (0..5000).for_each(|_| twins.advance().unwrap());
}

/// Loading costs what the save holds, so the size stands in for the time.
#[test]
fn a_save_does_not_grow_with_the_age_of_the_match() {
    let (sandbox, game) = (Sandbox::new(), Marches::shipped());
    let mut battle = grand_battle(&game, 40).unwrap();
    let mut size_at = |tick| {
        (battle.tick()..tick).for_each(|_| battle.advance());
        battle.save(&sandbox.path("battle.save")).unwrap();
        sandbox.read("battle.save").len()
    };
    let (young, old) = (size_at(1200), size_at(2 * 3600 * 20));
    assert!(old < young + young / 4, "{young} bytes grew to {old}");
    assert_eq!(Match::load(&game, &sandbox.path("battle.save")).unwrap().hash(), battle.hash());
}

#[test]
fn a_damaged_save_is_refused_with_the_cause_and_left_untouched() {
    let sandbox = Sandbox::new();
    sandbox.json("match --map wolfs-throat --players idle,idle --max-ticks 1 --save good.save --record a.replay");
    let good = sandbox.read("good.save");
    let flipped = |at: usize| [&good[..at], &[!good[at]], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not a save"),
        (sandbox.read("a.replay"), "not a save"),
        (good[..10].to_vec(), "cut short"),
        (good[..40].to_vec(), "cut short"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        (flipped(8), "format 254"),
        (flipped(22), "damaged"),
        (flipped(good.len() / 2), "damaged"),
    ] {
        sandbox.write("bad.save", &bytes);
        let error = sandbox.refusal("match --load bad.save --save bad.save");
        assert!(error.contains("bad.save") && error.contains(cause), "{error}");
        assert_eq!(sandbox.read("bad.save"), bytes);
    }
}

/// Written before the first release, so it lacks state that has been added since.
#[test]
fn files_of_format_1_still_open() {
    let sandbox = Sandbox::new();
    sandbox.write("old.save", include_bytes!("../stored/format_1.save"));
    sandbox.write("old.replay", include_bytes!("../stored/format_1.replay"));
    let saved = sandbox.json("match --load old.save --max-ticks 6300");
    assert_eq!((&saved["map"], &saved["ticks"]), (&"Wolf's Throat".into(), &6300.into()));
    assert_eq!(saved["players"][0]["units"], 31);
    // The replay ends on a snapshot, so it ends in the same state even if the simulation changes.
    assert_eq!(sandbox.json("replay old.replay")["players"], saved["players"]);
    assert_eq!(sandbox.json("match --load old.save --max-ticks 6400")["ticks"], 6400);
}
