//! What `config` sets up. Whatever the lobby has settled stands.

use crate::{
    opening::control,
    script::{native::natives, run::Run, sides::Sides},
    slots::Slots,
};

const MELEE: i32 = 1;
const USE_MAP_SETTINGS: i32 = 4;

impl Run<'_> {
    /// Keeps a value for the native of this name to give back.
    pub(super) fn keep(&mut self, native: &str, value: i32) {
        self.get_mut::<Sides>().settings.insert(native.into(), value);
    }

    pub(super) fn kept(&self, native: &str, usual: i32) -> i32 {
        self.get::<Sides>().settings.get(native).copied().unwrap_or(usual)
    }

    fn start(&self, number: i32) -> Option<[f32; 2]> {
        self.get::<Sides>().starts.get(&number).copied()
    }
}

fn define_start(run: &mut Run, number: i32, point: [f32; 2]) {
    if (0..run.get::<Slots>().count().into()).contains(&number) {
        run.get_mut::<Sides>().starts.insert(number, point);
    }
}

fn set_controller(run: &mut Run, slot: u8, control: i32) -> Option<()> {
    let (in_lobby, is_neutral) = (run.get::<Sides>().in_lobby, slot >= run.get::<Slots>().players);
    let side =
        run.side(slot).filter(|it| !in_lobby || !is_neutral && it.control == control::NONE)?;
    side.control = control;
    Some(())
}

fn set_flag(run: &mut Run, flag: i32, on: bool) {
    let flags = run.kept("IsMapFlagSet", 0);
    run.keep("IsMapFlagSet", if on { flags | flag } else { flags & !flag });
}

natives! { run;
    // The lobby has read the same from the map's description, and has seated the players.
    SetMapName(_: string) = ();
    SetMapDescription(_: string) = ();
    SetStartLocPrioCount(_: integer, _: integer) = ();
    SetStartLocPrio(_: integer, _: integer, _: integer, _: startlocprio) = ();
    SetEnemyStartLocPrioCount(_: integer, _: integer) = ();
    SetEnemyStartLocPrio(_: integer, _: integer, _: integer, _: startlocprio) = ();

    SetTeams(count: integer) = run.keep("GetTeams", count);
    GetTeams() -> integer = run.kept("GetTeams", 0);
    SetPlayers(count: integer) = run.keep("GetPlayers", count);
    GetPlayers() -> integer = run.kept("GetPlayers", 0);
    SetGamePlacement(how: placement) = run.keep("GetGamePlacement", how);
    GetGamePlacement() -> placement = run.kept("GetGamePlacement", 0);
    SetGameDifficulty(level: gamedifficulty) = run.keep("GetGameDifficulty", level);
    GetGameDifficulty() -> gamedifficulty = run.kept("GetGameDifficulty", 1);
    SetDefaultDifficulty(level: gamedifficulty) = run.keep("GetDefaultDifficulty", level);
    GetDefaultDifficulty() -> gamedifficulty = run.kept("GetDefaultDifficulty", 1);
    SetMapFlag(flag: mapflag, on: boolean) = set_flag(run, flag, on);
    IsMapFlagSet(flag: mapflag) -> boolean = run.kept("IsMapFlagSet", 0) & flag != 0;
    GetGameTypeSelected() -> gametype =
        if run.get::<crate::chart::Chart>().lobby.is_melee { MELEE } else { USE_MAP_SETTINGS };

    DefineStartLocation(number: integer, x: real, y: real) = define_start(run, number, [x, y]);
    DefineStartLocationLoc(number: integer, at: location) = define_start(run, number, at.1);
    GetStartLocationX(number: integer) -> real = run.start(number)?[0];
    GetStartLocationY(number: integer) -> real = run.start(number)?[1];
    GetStartLocationLoc(number: integer) -> location = run.start(number).unwrap_or_default();
    SetPlayerStartLocation(it: player, number: integer) = run.side(it)?.start = Some(number);
    ForcePlayerStartLocation(it: player, number: integer) = run.side(it)?.start = Some(number);
    GetPlayerStartLocation(it: player) -> integer = run.side(it)?.start.unwrap_or(-1);

    SetPlayerTeam(it: player, team: integer) = if !run.get::<Sides>().in_lobby { run.side(it)?.team = team };
    GetPlayerTeam(it: player) -> integer = run.side(it)?.team;
    SetPlayerColor(it: player, colour: playercolor) =
        if !run.get::<Sides>().in_lobby { run.player(it)?.colour = colour.clamp(0, 24) as u8 };
    GetPlayerColor(it: player) -> playercolor = run.player(it).map_or(it, |it| it.colour).into();
    SetPlayerController(it: player, control: mapcontrol) = set_controller(run, it, control);
    GetPlayerController(it: player) -> mapcontrol = run.side(it)?.control;
    SetPlayerRacePreference(it: player, race: racepreference) = run.side(it)?.race_preference = race;
    IsPlayerRacePrefSet(it: player, race: racepreference) -> boolean = run.side(it)?.race_preference & race != 0;
    SetPlayerRaceSelectable(it: player, on: boolean) = run.side(it)?.race_is_selectable = on;
    GetPlayerSelectable(it: player) -> boolean = run.side(it)?.race_is_selectable;
}
