//! Opening, running and closing a match.

use std::{fs, time::Duration};

use anyhow::{Context, Result, anyhow, bail, ensure};
use muster_console::Call;
use muster_mechanics::{Action, Outcome, Owner};
use muster_runtime::{Control, Match};
use muster_view::screen::Screens;

use crate::Shell;
use crate::session::{Session, Source};

const SPEEDS: [f32; 9] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0, 8.0, 16.0];
/// Stepping holds up the window, so one command may not ask for more.
const MAX_STEP: u32 = 100_000;
const GRAND_BATTLE: u32 = 10_000;

impl Shell {
    pub(crate) fn open_session(&mut self) -> Result<&mut Session> {
        self.session.as_mut().context("no match is open")
    }

    /// Plays a match in place of the open one, and records it.
    pub(crate) fn play(&mut self, current: Match) -> Result<()> {
        self.open(Source::Live(current.into()))?;
        self.start_recording();
        Ok(())
    }

    pub(crate) fn start_recording(&mut self) {
        if !self.traceless {
            let recording = self.record();
            self.report("this match is not recorded", recording);
        }
    }

    fn record(&mut self) -> Result<()> {
        if let Some(session) = &mut self.session
            && let Some(current) = session.source.live()
        {
            let path = self.replays.place(&self.replays.unused_name(&current.map().name))?;
            current.record(&path)?;
            self.black_box.facts().replay = Some(path.clone());
            session.recording = Some(path);
        }
        Ok(())
    }

    pub(crate) fn open(&mut self, source: Source) -> Result<()> {
        let game =
            if let Source::Network(link) = &source { link.net.game() } else { &self.mounts.game }
                .clone();
        let session = Session::new(source, &*game)?;
        self.close();
        let cvars = &mut self.console.cvars;
        _ = cvars.set("map", &session.current().setup().map);
        // A save or a replay brings its own value, which lasts as long as it does.
        self.cheats_asked_for = cvars.bool("sv_cheats");
        _ = cvars.set("sv_cheats", &session.current().setup().terms.cheats.to_string());
        cvars.lock(true);
        self.menus.clear();
        self.face.alert = None;
        self.sessions_opened += 1;
        self.session = Some(Session { id: self.sessions_opened, ..session });
        self.open_mods();
        self.seat_frame(Duration::ZERO);
        self.admit_lacks();
        Ok(())
    }

    /// Closes the match, having saved it if it is still being fought.
    pub(crate) fn leave(&mut self) {
        if self.session.as_ref().is_some_and(|open| open.current().tick() > open.first_tick) {
            self.autosave();
        }
        self.close();
    }

    pub(crate) fn close(&mut self) {
        self.await_autosave();
        self.leave_room();
        self.close_mods();
        let Some(mut session) = self.session.take() else { return };
        if let Some(current) = session.source.live() {
            self.report("the replay is cut short", current.stop_recording());
            if let Some(empty) = session.recording.filter(|_| current.tick() == session.first_tick)
            {
                _ = fs::remove_file(empty);
            }
        }
        self.black_box.facts().replay = None;
        if let Source::Network(link) = session.source {
            link.net.leave();
        }
        self.console.cvars.lock(false);
        _ = self.console.cvars.set("map", "");
        _ = self.console.cvars.set("sv_cheats", &self.cheats_asked_for.to_string());
        self.face.toast = None;
        self.hush();
        self.close_screens();
    }

    /// Runs one tick, deals with what it brought, and says whether there was one to run.
    pub(crate) fn advance(&mut self) -> bool {
        self.poll_autosave();
        let Some(session) = &mut self.session else { return false };
        let was_decided = session.decided();
        let diverged = |session: &Session| session.playback()?.divergence();
        let had_diverged = diverged(session).is_some();
        match session.advance(&*self.mounts.game) {
            Ok(true) => {}
            Ok(false) => return false,
            Err(error) => {
                session.paused = true;
                self.alert(format!("{error:#}"));
                return false;
            }
        }
        let (tick, rate) = (session.current().tick(), session.current().rules().ticks_per_second);
        let interval = self.console.cvars.int("g_autosave_minutes") as u32 * 60 * rate;
        if session.decided() && !was_decided && session.playback().is_none() {
            self.conclude();
        } else if diverged(session).is_some() && !had_diverged {
            self.warn_of_divergence();
        } else if tick.is_multiple_of(interval) {
            self.autosave();
        }
        self.hear_triggers();
        self.follow_script();
        self.hear_mods();
        true
    }

    fn conclude(&mut self) {
        let Some(session) = &mut self.session else { return };
        let won = session.won();
        // One who is beaten early must not become a spy for those who fight on.
        let fought_on = session.networked() && session.current().outcome() == Outcome::Open;
        session.watch(session.person().filter(|_| fought_on).unwrap_or(Owner::NEUTRAL));
        // The replay is whole from here, however the program ends.
        if let Some(current) = session.source.live().filter(|_| !fought_on) {
            let ended = current.stop_recording();
            self.report("the replay is cut short", ended);
        }
        self.console
            .print(won.map_or("The match is over", |won| if won { "Victory" } else { "Defeat" }));
        self.credit_mission();
        self.show_screen(Screens::RESULT);
    }

    pub(crate) fn start_map(&mut self, call: &Call) -> Result<()> {
        self.mods.last_map = Some(call.rest(0));
        let current = self.arrange(&call.rest(0))?;
        self.play(current)
    }

    pub(crate) fn start_battle(&mut self, call: &Call) -> Result<()> {
        let units = number(call, 0)?.unwrap_or(GRAND_BATTLE);
        let mut setup = self.game().battle(units).context("this game has no grand battle")?;
        setup.terms.cheats = self.cheats_wanted();
        let you = &mut setup.players[0];
        (you.name, you.control) = (self.console.cvars.text("name").into(), Control::Person);
        self.play(Match::new(&**self.game(), &setup)?)
    }

    pub(crate) fn start_skirmish(&mut self, _: &Call) -> Result<()> {
        self.start_map(&Call::new("map", &[&self.chosen_map()]))?;
        self.offer_briefing();
        self.keep_config()
    }

    pub(crate) fn alone(&self) -> Result<()> {
        ensure!(!self.networked(), "that cannot be done in a network match");
        Ok(())
    }

    pub(crate) fn restart(&mut self, _: &Call) -> Result<()> {
        self.alone()?;
        let game = self.game().clone();
        let Source::Live(current) = &self.open_session()?.source else {
            self.close_screens();
            return self.seek(&Call::new("seek", &["0"]));
        };
        let again = Match::new(&*game, current.setup())?;
        self.play(again)
    }

    pub(crate) fn disconnect(&mut self, _: &Call) -> Result<()> {
        self.leave();
        Ok(())
    }

    pub(crate) fn pause(&mut self, _: &Call) -> Result<()> {
        let session = self.open_session()?;
        if session.networked() {
            let wanted = !session.paused;
            return self.request(muster_netplay::Request::Pause(wanted));
        }
        session.paused ^= true;
        Ok(())
    }

    pub(crate) fn step(&mut self, call: &Call) -> Result<()> {
        self.alone()?;
        let ticks = number(call, 0)?.unwrap_or(1);
        ensure!(ticks <= MAX_STEP, "step runs at most {MAX_STEP} ticks");
        self.open_session()?.paused = true;
        (0..ticks).for_each(|_| _ = self.advance());
        self.await_autosave();
        Ok(())
    }

    pub(crate) fn change_speed(&mut self, call: &Call) -> Result<()> {
        self.alone()?;
        let cvar = self.session.as_ref().map_or("g_speed", Session::speed_cvar);
        let now = self.console.cvars.float(cvar);
        let next = match call.args[0].to_lowercase().as_str() {
            "up" => SPEEDS.into_iter().find(|&speed| speed > now),
            "down" => SPEEDS.into_iter().rfind(|&speed| speed < now),
            _ => bail!("usage: speed up|down"),
        };
        let speed = next.unwrap_or(now);
        self.announce(&format!("Speed {speed}x"));
        self.console.cvars.set(cvar, &speed.to_string()).map_err(|cause| anyhow!(cause))
    }

    pub(crate) fn surrender(&mut self, _: &Call) -> Result<()> {
        self.open_session()?.act(Action::Surrender)?;
        // The menu or a pause may be holding the match.
        self.advance();
        Ok(())
    }

    pub(crate) fn print_hash(&mut self, _: &Call) -> Result<()> {
        let current = self.open_session()?.current();
        let line = format!("tick {} hash {:016x}", current.tick(), current.hash());
        self.console.print(line);
        Ok(())
    }
}

pub(crate) fn number<T: std::str::FromStr>(call: &Call, index: usize) -> Result<Option<T>> {
    call.number(index).map_err(|cause| anyhow!(cause))
}
