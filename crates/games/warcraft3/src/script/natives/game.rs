//! The match as a whole: its clock, its end, and what follows it.

use muster_mechanics::Players;
use muster_runtime::Request;
use muster_sim::Frozen;

use crate::{
    data::Edition,
    daylight::{Clock, HOUR},
    script::{native::natives, run::Run, sides::NO_RESULT},
    slots::Slots,
};

const FAST: i32 = 3;

pub(in crate::script) fn time_of_day(run: &Run) -> f32 {
    run.get::<Clock>().now as f32 / HOUR as f32
}

/// Those who leave take no further part, whether or not a program is there to go.
fn leave(run: &mut Run, request: Request) {
    let audience = run.audience();
    run.request(audience, request);
    for owner in audience.iter() {
        run.retire(run.slot(owner), NO_RESULT);
    }
}

fn neutral(run: &Run, place: u8) -> i32 {
    (run.get::<Slots>().players + place).into()
}

natives! { run;
    VersionGet() -> version = (run.catalog().edition() == Edition::FrozenThrone).into();
    VersionCompatible(it: version) -> boolean = it == i32::from(run.catalog().edition() == Edition::FrozenThrone);
    VersionSupported(it: version) -> boolean = it <= i32::from(run.catalog().edition() == Edition::FrozenThrone);
    GetBJMaxPlayers() -> integer = neutral(run, 0);
    GetPlayerNeutralAggressive() -> integer = neutral(run, Slots::HOSTILE);
    GetBJPlayerNeutralVictim() -> integer = neutral(run, 1);
    GetBJPlayerNeutralExtra() -> integer = neutral(run, 2);
    GetPlayerNeutralPassive() -> integer = neutral(run, Slots::PASSIVE);
    GetBJMaxPlayerSlots() -> integer = run.get::<Slots>().count().into();
    MathRound(it: real) -> integer = it.round() as i32;

    // How fast ticks pass is each person's own choice, and no rule may depend on it.
    GetGameSpeed() -> gamespeed = FAST;
    PauseGame(on: boolean) = run.get_mut::<Frozen>().0 = on;
    GetFloatGameState(_: fgamestate) -> real = time_of_day(run);
    SetFloatGameState(_: fgamestate, hours: real) = run.get_mut::<Clock>().now = (hours * HOUR as f32) as i64;
    SuspendTimeOfDay(on: boolean) = run.get_mut::<Clock>().suspended = on;
    SetTimeOfDayScale(pace: real) = run.get_mut::<Clock>().pace = (pace * 1000.0) as i32;
    GetTimeOfDayScale() -> real = run.get::<Clock>().pace as f32 / 1000.0;

    // No match here is a tournament's, has lost its connection, or has these cheats.
    GetIntegerGameState(_: igamestate) -> integer = 0;
    GetTournamentFinishSoonTimeRemaining() -> real = 0.0;
    GetTournamentFinishNowRule() -> integer = 0;
    GetTournamentScore(_: player) -> integer = 0;
    IsNoVictoryCheat() -> boolean = false;
    IsNoDefeatCheat() -> boolean = false;
    IsPlayerObserver(_: player) -> boolean = false;

    RemovePlayer(it: player, result: playergameresult) = run.retire(it, result);
    EndGame(_: boolean) = leave(run, Request::Leave);
    RestartGame(_: boolean) = leave(run, Request::Restart);
    ChangeLevel(map: string, _: boolean) = leave(run, Request::ChangeMap(map));
    GetWinningPlayer() -> player = {
        let muster_mechanics::Outcome::Won { team } = *run.get() else { return None };
        run.slot(run.get::<Players>().iter().find(|(_, it)| it.team == team)?.0)
    };

    // Files are read when they are first needed. A script can neither write one nor run one.
    Preload(_: string) = ();
    Preloader(_: string) = ();
    PreloadStart() = ();
    PreloadRefresh() = ();
    PreloadEnd(_: real) = ();
    PreloadEndEx() = ();
}
