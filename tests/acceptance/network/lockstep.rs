use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use bevy_app::App;
use bevy_ecs::prelude::*;
use muster_marches::Marches;
use muster_math::Cell;
use muster_mechanics::{Health, Owner, army};
use muster_netplay::{Change, Mounter, Notice, Occupant, Presence, Request};
use muster_runtime::{Game, Level};
use muster_sim::{Ids, Phase, Tick};

use super::table::{CLEAR, ROUGH, Table};
use crate::altered::Altered;

#[test]
fn n1_peers_with_different_frame_rates_stay_in_step_and_their_replays_verify() {
    let mut table = Table::lobby(ROUGH, "herring-sound", &["ann", "bob", "cat"]);
    table.ask("ann", Request::Change(3, Change::Occupant(Occupant::Computer(Level::Hard))));
    table.start();
    for (name, frame) in [("ann", 15), ("bob", 5), ("cat", 130)] {
        let path = table.sandbox.path(&format!("{name}.replay"));
        table[name].frame = Some(frame);
        table[name].session.current_mut().unwrap().record(&path).unwrap();
    }
    table.play(30);
    table.finish();
    assert!(table["ann"].tick() >= 600);
    for name in ["ann", "bob", "cat"] {
        assert_eq!(table[name].loads(), 1, "{name} needed a snapshot");
        table[name].session.current_mut().unwrap().stop_recording().unwrap();
        let replayed = table.sandbox.json(&format!("replay {name}.replay --verify"));
        assert_eq!(replayed["hash"], format!("{:016x}", table["ann"].current().hash()));
    }
}

/// Marches, but the first so many times that it runs tick 107, a hall loses five points.
fn faulty(game: Marches, faults: Arc<AtomicU32>) -> impl Game {
    Altered(game, move |app: &mut App| {
        let faults = faults.clone();
        let fault = move |world: &mut World| {
            if world.resource::<Tick>().0 == 106 && faults.load(Ordering::Relaxed) > 0 {
                faults.fetch_sub(1, Ordering::Relaxed);
                let unit = world.resource::<Ids>().entity(army(world, Owner(0))[0]).unwrap();
                world.get_mut::<Health>(unit).unwrap().now -= 5;
            }
        };
        app.add_systems(Phase::Outcome, fault.ambiguous_with_all());
    })
}

/// The report, and the line that it should hold.
fn desync(faults: u32) -> (String, String) {
    let faults = Arc::new(AtomicU32::new(faults));
    let mount: Mounter = Arc::new(move |_, layout| {
        Ok((Arc::new(faulty(Marches::new(layout).0, faults.clone())) as Arc<dyn Game>, Vec::new()))
    });
    let mut table = Table::lobby(ROUGH, "greywater-ford", &["ann"]);
    table.ask("ann", Request::Change(0, Change::Faction(Some("crown".into()))));
    table.join(table.local_with("bob", &[], mount), "");
    table.until(|table| table["bob"].is_present());
    table.start();
    table.play(12);
    table.finish();
    assert!(table["ann"].heard("bob had strayed by tick 120"));
    assert_eq!(table["bob"].loads(), 2);

    let report = table["bob"].notices.iter().find_map(|notice| match notice {
        Notice::Desync { report } => std::fs::read_to_string(report).ok(),
        _ => None,
    });
    let world = table["ann"].current().world();
    let unit = army(world, Owner(0))[0];
    let health = world.get::<Health>(world.resource::<Ids>().entity(unit).unwrap()).unwrap().now;
    (report.unwrap(), format!("\nunit {unit} health.now: {} against {health}\n", health - 5))
}

#[test]
fn n2_one_changed_field_is_reported_by_tick_unit_field_and_values_and_then_mended() {
    let (report, line) = desync(1);
    assert!(report.contains("First differing tick: 107\n") && report.contains(&line), "{report}");
}

#[test]
fn a_fault_that_repeats_itself_is_reported_against_the_hosts_snapshot() {
    let (report, line) = desync(u32::MAX);
    assert!(report.contains("tick: after 100, and by 120\n") && report.contains(&line), "{report}");
}

#[test]
fn a_stall_names_who_holds_up_the_match() {
    let mut table = Table::playing(ROUGH, "herring-sound", &["ann", "bob", "cat"]);
    table["bob"].frame = None;
    table.run(4000);
    let tick = table["ann"].tick();
    table.run(2000);
    assert_eq!((table["ann"].tick(), table["cat"].awaited()), (tick, vec!["bob"]));
    table["bob"].frame = Some(15);
    table.play(3);
    assert!(table["ann"].tick() > tick + 40 && table["cat"].awaited().is_empty());
    table.finish();
}

#[test]
fn each_player_has_three_pauses_and_anybody_can_end_one() {
    let mut table = Table::playing(CLEAR, "greywater-ford", &["ann", "bob", "spy"]);
    for pause in 0..4 {
        table.ask("bob", Request::Pause(true));
        let tick = table["ann"].tick();
        table.ask("spy", Request::Pause(false));
        assert_eq!(table["ann"].tick() == tick, pause < 3);
        table.ask("ann", Request::Pause(false));
    }
    assert!(table["bob"].heard("no pauses left") && table["spy"].heard("spectators cannot"));
    table.finish();
}

#[test]
fn people_who_share_an_army_both_command_it_and_see_each_other() {
    let mut table = Table::lobby(ROUGH, "greywater-ford", &["ann", "bob", "cat"]);
    table.ask("cat", Request::Sit(Some(1)));
    table.start();
    assert_eq!(table["ann"].current().players()[Owner(1)].name, "bob & cat");
    let selection = army(table["bob"].current().world(), Owner(1));
    let presence = Presence { cursor: Some(Cell::new(3, 4).centre()), selection };
    table["cat"].hold(1);
    for _ in 0..40 {
        table["bob"].session.show(presence.clone());
        table.run(100);
    }
    assert!(table["ann"].sees_holding(1) && table["ann"].session.presences().is_empty());
    assert_eq!(table["cat"].session.presences()[&table["bob"].session.me()], presence);

    table.kill("cat");
    let tick = table["ann"].tick();
    table.play(15);
    assert!(table["ann"].tick() >= tick + 299 && !table["ann"].sees_holding(1));
    table.finish();
}
