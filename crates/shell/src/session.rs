//! The match that is open: played live or watched as a replay.

use std::{collections::VecDeque, path::PathBuf, time::Instant};

use anyhow::{Context, Result, bail};
use muster_math::Pos;
use muster_mechanics::{Action, Command, Outcome, Owner, Routes};
use muster_runtime::{Control, Game, Match, Playback};
use muster_seat::{Outlook, Role, Seat};

use crate::{network::Link, report::verdict};

const TICKS_TIMED: usize = 120;

pub(crate) enum Source {
    Live(Box<Match>),
    Replay(Box<Playback>),
    /// Its match has been loaded.
    Network(Box<Link>),
}

pub struct Session {
    /// Changes whenever the match jumps to another state.
    pub id: u64,
    pub paused: bool,
    pub(crate) source: Source,
    pub(crate) seat: Seat,
    pub(crate) recording: Option<PathBuf>,
    /// The selection that a map's script was last told of.
    pub(crate) signalled: Vec<muster_sim::SimId>,
    pub(crate) first_tick: u32,
    /// For recent ticks, the milliseconds that each phase took.
    pub(crate) timings: VecDeque<Vec<f32>>,
}

impl Source {
    pub fn current(&self) -> &Match {
        match self {
            Source::Live(current) => current,
            Source::Replay(playback) => playback.current(),
            Source::Network(link) => link.net.current().expect("the match is loaded"),
        }
    }

    /// The match, unless it is a replay's.
    pub fn live(&mut self) -> Option<&mut Match> {
        match self {
            Source::Live(current) => Some(current),
            Source::Replay(_) => None,
            Source::Network(link) => link.net.current_mut(),
        }
    }

    pub fn submit(&mut self, command: Command) {
        match self {
            Source::Live(current) => current.submit(command),
            Source::Replay(_) => {}
            Source::Network(link) => link.net.submit(command),
        }
    }

    fn person(&self) -> Option<Owner> {
        let current = match self {
            Source::Live(current) => current,
            Source::Replay(_) => return None,
            Source::Network(link) => return link.net.owner(),
        };
        let mut players = (0..).map(Owner).zip(&current.setup().players);
        players.find(|(_, entrant)| entrant.control == Control::Person).map(|(owner, _)| owner)
    }
}

impl Session {
    pub(crate) fn new(source: Source, game: &dyn Game) -> Result<Session> {
        let role = source.person().map_or(Role::Onlooker(Owner::NEUTRAL), Role::Player);
        let world = source.current().world();
        Ok(Session {
            id: 0,
            paused: false,
            seat: Seat::new(world, role, game.look(Some(world))?.into()),
            recording: None,
            signalled: Vec::new(),
            first_tick: source.current().tick(),
            timings: VecDeque::new(),
            source,
        })
    }

    pub fn current(&self) -> &Match {
        self.source.current()
    }

    /// Whose fog is shown. [`Owner::NEUTRAL`] sees everything.
    pub fn viewer(&self) -> Owner {
        self.seat.viewer()
    }

    pub(crate) fn networked(&self) -> bool {
        matches!(self.source, Source::Network(_))
    }

    /// How much of the time to the next tick has passed, where the host keeps that time.
    pub fn tick_fraction(&self) -> Option<f32> {
        let Source::Network(link) = &self.source else { return None };
        Some(link.net.tick_fraction())
    }

    /// What a map's script plays in place of the usual music.
    pub fn music(&self) -> Option<&[String]> {
        self.seat.music()
    }

    pub fn outlook(&self) -> Outlook {
        self.seat.outlook(self.current().world())
    }

    pub(crate) fn watch(&mut self, viewer: Owner) {
        self.seat.set_role(self.source.current().world(), Role::Onlooker(viewer));
    }

    /// The place under the pointer, or else the person's home.
    pub(crate) fn looked_at(&self) -> Pos {
        let home = self.current().players().get(self.viewer()).map(|player| player.home.centre());
        self.seat.spot().or(home).unwrap_or_default()
    }

    /// The player whom the person commands, which in a replay is nobody.
    pub(crate) fn person(&self) -> Option<Owner> {
        self.source.person()
    }

    /// Whether the person has won, once that is settled.
    pub fn won(&self) -> Option<bool> {
        verdict(self.current().world(), self.person()?)
    }

    /// Whether it is over: for the person if there is one, or else for everybody.
    pub(crate) fn decided(&self) -> bool {
        match self.person() {
            Some(owner) => verdict(self.current().world(), owner).is_some(),
            None => self.current().outcome() != Outcome::Open,
        }
    }

    pub(crate) fn fighting(&self) -> bool {
        self.person().is_some() && !self.decided()
    }

    pub(crate) fn playback(&self) -> Option<&Playback> {
        if let Source::Replay(playback) = &self.source { Some(playback) } else { None }
    }

    pub(crate) fn seconds(&self, tick: u32) -> u32 {
        tick / self.current().rules().ticks_per_second
    }

    pub(crate) fn speed_cvar(&self) -> &'static str {
        if self.playback().is_some() { "replay_speed" } else { "g_speed" }
    }

    pub(crate) fn can_advance(&self) -> bool {
        !self.paused && !self.playback().is_some_and(Playback::finished)
    }

    pub(crate) fn routes(&mut self) -> &mut Routes {
        match &mut self.source {
            Source::Live(current) => current.routes(),
            Source::Replay(playback) => playback.routes(),
            Source::Network(link) => link.net.current_mut().expect("the match is loaded").routes(),
        }
    }

    /// The player with this number, counted from one.
    pub(crate) fn player(&self, number: usize) -> Result<Owner> {
        let players = self.current().players();
        let found = players.iter().find(|(owner, _)| owner.index() + 1 == number);
        Ok(found.with_context(|| format!("the players are 1 to {}", players.count()))?.0)
    }

    /// Gives a command of the person's to the next tick, unless it would be refused.
    pub(crate) fn act(&mut self, action: Action) -> Result<()> {
        let (owner, current) = (self.person().context("you are only watching")?, self.current());
        let command = Command { owner, action };
        if let Err(refusal) = muster_mechanics::check(current.world(), &command) {
            bail!(refusal.explain(current.rules()));
        }
        self.source.submit(command);
        Ok(())
    }

    pub(crate) fn advance(&mut self, game: &dyn Game) -> Result<bool> {
        let (mut began, mut phases) = (Instant::now(), Vec::new());
        let time = |_| {
            let took = std::mem::replace(&mut began, Instant::now()).elapsed();
            phases.push(took.as_secs_f32() * 1000.0);
        };
        match &mut self.source {
            Source::Live(current) => current.advance_watched(time),
            Source::Replay(playback) => playback.step_watched(game, time)?,
            Source::Network(link) => {
                link.behind = link.net.advance(time);
                if !link.behind {
                    return Ok(false);
                }
            }
        }
        self.seat.after_tick(self.source.current().world());
        self.timings.push_back(phases);
        self.timings.drain(..self.timings.len().saturating_sub(TICKS_TIMED));
        Ok(true)
    }
}
