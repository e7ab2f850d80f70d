//! The trigger system by itself, in small scripts.

use bevy_ecs::world::World;
use muster_formats::text::parse_ron;
use muster_map::Ground;
use muster_mechanics::{Owner, Stock, Units, Worker, army};
use muster_runtime::{Control, Entrant, Game, Match, Setup};
use muster_triggers::{Journal, Script};

use crate::{Marches, broad_field};

fn begin(triggers: &str) -> anyhow::Result<Match> {
    let game = Marches::shipped();
    let script = format!(
        r#"(speakers: {{"Wat": (name: "Wat", portrait: "serf")}},
            units: [(name: "Guard", kind: "pikeman", at: (30, 30), count: 2)],
            triggers: [{triggers}])"#
    );
    let script: Script = parse_ron(script.as_bytes())?;
    let setup = Setup::free_for_all(game.maps()[0], 1, &[Control::Idle; 2]);
    Match::staged(&game, &setup, game.open_map(&setup.map)?, |world| script.begin(world))
}

fn after(ticks: u32, triggers: &str) -> Match {
    let mut current = begin(triggers).unwrap();
    (0..ticks).for_each(|_| current.advance());
    current
}

fn journal(current: &Match) -> &Journal {
    current.world().resource()
}

#[test]
fn a_trigger_runs_once_unless_it_repeats_and_then_once_a_tick_at_most() {
    let triggers = r#"(then: [Grant(0, 1000, "gold")]), (repeats: true, then: [Grant(0, 1, "GOLD")]),
        (when: Elapsed(1), repeats: true, then: [Grant(0, 1, "lumber"), Wait(2)])"#;
    let stock = |ticks| after(ticks, triggers).players()[Owner(0)].stock;
    assert_eq!(stock(100) - stock(0), Stock([1100, 2, 0, 0]));
}

#[test]
fn speakers_take_turns() {
    let triggers = r#"(then: [Say("wat", "One")]), (then: [Say("WAT", "Two")])"#;
    let said = |ticks| {
        journal(&after(ticks, triggers)).line.clone().map(|line| line.text.read(&World::new()))
    };
    assert_eq!([40, 41, 81].map(said), [Some("One".into()), Some("Two".into()), None]);
}

#[test]
fn a_task_shows_its_tally_and_is_met_by_a_gift() {
    let triggers = r#"(then: [Hint("Ask"), Task("Muster", AtLeast(2, (owner: 1, role: Fighter)))]),
        (then: [Wait(1), Give((group: "guard"), 1)])"#;
    let (early, late) = (after(5, triggers), after(25, triggers));
    assert_eq!(journal(&early).objectives[0].tally, Some((0, 2)));
    assert_eq!(journal(&early).hint.as_deref(), Some("Ask"));
    assert_eq!(journal(&late).objectives[0].settled, Some((true, 21)));
    assert_eq!(journal(&late).hint, None);
}

#[test]
fn a_worker_of_nobodys_delivers_to_nobody() {
    let script = r#"(
        units: [
            (kind: "hall", neutral: true, at: (20, 22)),
            (kind: "gold_mine", at: (28, 22)),
            (kind: "serf", neutral: true, at: (26, 23)),
        ],
        triggers: [(then: [Send((kind: "serf"), Mine((kind: "gold_mine")))])])"#;
    let (game, mut field) = (Marches::shipped(), broad_field(48));
    field.ground.values_mut().fill(Ground::Grass);
    let setup = Setup { players: vec![Entrant::default()], ..Setup::default() };
    let script: Script = parse_ron(script.as_bytes()).unwrap();
    let mut current = Match::staged(&game, &setup, field, |world| script.begin(world)).unwrap();
    let serf = army(current.world(), Owner::NEUTRAL).pop().unwrap();
    let mut laden = Vec::new();
    for _ in 0..400 {
        current.advance();
        laden.push(current.world().unit::<Worker>(serf).unwrap().load.is_some());
    }
    assert!(laden.windows(2).any(|pair| pair == [true, false]));
}

#[test]
fn every_fault_is_named_before_play_begins() {
    let long = format!("Hint({:?})", "a".repeat(401));
    let faults = [
        (r#"Say("isolde", "")"#, "there is no speaker \"isolde\""),
        (r#"Until(Not(Any((group: "gard"))))"#, "there is no group \"gard\""),
        (r#"Until(Counted("barges", 1))"#, "there is no counter \"barges\""),
        (r#"Spawn((kind: "dragon", at: (1, 1)))"#, "there is no kind \"dragon\""),
        (r#"Grant(0, 5, "oil")"#, "there is no resource \"oil\""),
        ("Victory(2)", "there is no player 2"),
        ("Kill((seen_by: 7))", "there is no player 7"),
        ("Send((), Move([(1, 1), (2147483647, 1)]))", "(2147483647, 1) is off the map"),
        (&long, "its text is over 400 characters"),
    ];
    for (step, cause) in faults {
        let error = begin(&format!("(then: [Wait(1), {step}])")).err().unwrap();
        assert_eq!(format!("{error:#}"), format!("trigger 1, step 2: {cause}"));
    }
}
