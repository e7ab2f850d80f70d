//! Replays verify, seek, survive a crash and turn into live matches.

use bevy_app::App;
use bevy_ecs::prelude::*;
use muster_marches::Marches;
use muster_math::Cell;
use muster_mechanics::{Action, Command, Order, Owner, Players, army};
use muster_runtime::{Control, Game, Level, Match, Playback, Setup, contained};
use muster_sim::{Phase, Tick};

use crate::{altered::Altered, program::Sandbox};

/// Records a person who keeps sending their units about, and returns each tick's hash.
fn record(game: &dyn Game, sandbox: &Sandbox) -> Vec<u64> {
    let controls = [Control::Person, Control::Computer(Level::Hard)];
    let mut current =
        Match::new(game, &Setup::free_for_all("greywater-ford", 1, &controls)).unwrap();
    current.record(&sandbox.path("a.replay")).unwrap();
    let mut hashes = vec![current.hash()];
    for tick in 0..1000 {
        if tick % 50 == 0 {
            let order = Order::Move(Cell::new(tick / 25, 30).centre());
            let action =
                Action::Order { units: army(current.world(), Owner(0)), order, queued: false };
            current.submit(Command { owner: Owner(0), action });
        }
        current.advance();
        hashes.push(current.hash());
    }
    hashes
}

/// The hash after the next tick, as the commands for it are already waiting in a playback.
fn next_hash(game: &dyn Game, playback: &mut Playback, tick: u32) -> u64 {
    playback.seek(game, tick).unwrap();
    playback.step(game).unwrap();
    playback.current().hash()
}

#[test]
fn a_replay_jumps_to_any_moment_and_can_be_taken_over() {
    let (game, sandbox) = (Marches::shipped(), Sandbox::new());
    let hashes = record(&game, &sandbox);
    let mut playback = Playback::open(&game, &sandbox.path("a.replay")).unwrap();
    for tick in [777, 0, 999, 300, 298, 600, 601, 12] {
        assert_eq!(next_hash(&game, &mut playback, tick), hashes[tick as usize + 1], "at {tick}");
    }
    assert_eq!((playback.divergence(), playback.cut_short()), (None, false));

    let mut live = playback.take_over(&game, Owner(1)).unwrap();
    assert_eq!(live.setup().players[1].control, Control::Person);
    live.record(&sandbox.path("b.replay")).unwrap();
    live.submit(Command { owner: Owner(1), action: Action::Surrender });
    live.advance();
    live.stop_recording().unwrap();
    let summary = sandbox.json("replay b.replay --verify");
    assert_eq!((&summary["ticks"], &summary["winner"]), (&14.into(), &0.into()));
}

#[test]
fn a_recorded_match_verifies_and_one_cut_short_plays_to_the_cut() {
    let sandbox = Sandbox::new();
    let play = "match --map wolfs-throat --players hard,easy";
    let played = sandbox.json(&format!("{play} --max-ticks 1010 --record a.replay"));
    assert_eq!(sandbox.json("replay a.replay --verify"), played);

    let whole = sandbox.read("a.replay");
    sandbox.write("cut.replay", &whole[..whole.len() * 9 / 10]);
    let warning = sandbox.run("replay cut.replay --verify").stderr;
    assert!(String::from_utf8(warning).unwrap().contains("cut short"));
    let cut = sandbox.json("replay cut.replay --verify");
    assert!((20..1010).contains(&cut["ticks"].as_u64().unwrap()));
    assert_eq!(cut, sandbox.json(&format!("{play} --max-ticks {}", cut["ticks"])));
}

fn tip(tick: Res<Tick>, mut players: ResMut<Players>) {
    players[Owner(0)].stock.0[0] += i32::from(tick.0 == 110);
}

#[test]
fn a_replay_that_diverges_says_so_and_goes_on_from_its_next_snapshot() {
    let (game, sandbox) = (Marches::shipped(), Sandbox::new());
    let tipping = |app: &mut App| _ = app.add_systems(Phase::Movement, tip.ambiguous_with_all());
    let hashes = record(&Altered(Marches::shipped(), tipping), &sandbox);
    let error = sandbox.refusal("replay a.replay --verify");
    assert!(
        error.contains("a.replay") && error.contains("diverges") && error.contains("120"),
        "{error}"
    );

    let mut playback = Playback::open(&game, &sandbox.path("a.replay")).unwrap();
    (0..1000).for_each(|_| playback.step(&game).unwrap());
    assert_eq!((playback.divergence(), playback.current().hash()), (Some(120), hashes[1000]));
}

#[test]
fn a_panic_in_the_middle_of_a_tick_leaves_a_replay_up_to_that_tick() {
    let sandbox = Sandbox::new();
    let fail = |tick: Res<Tick>| assert!(tick.0 != 333, "a fault in the rules");
    let failing = |app: &mut App| _ = app.add_systems(Phase::Combat, fail.ambiguous_with_all());
    let crashed = contained(|| Ok(record(&Altered(Marches::shipped(), failing), &sandbox)));
    assert!(crashed.unwrap_err().to_string().contains("a fault in the rules"));
    assert_eq!(sandbox.json("replay a.replay --verify")["ticks"], 333);
}
