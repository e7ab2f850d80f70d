use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use muster_netplay::{Change, Hosting, Occupant, Opening, Request, Session, Stage, resolve};
use muster_runtime::{Control, Match};

use super::Options;
use crate::matches::{is_over, keep_apart};

/// How long the peers have to run the last turns and leave.
const LINGER: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub struct Serve {
    /// Where to listen
    #[arg(long, value_name = "ADDR:PORT", default_value = "0.0.0.0")]
    bind: String,
    /// A path, the name of a listed map, or random:PLAYERS:SEED
    #[arg(long, required_unless_present = "load")]
    map: Option<String>,
    /// For each start in order: remote, idle, easy, normal or hard
    #[arg(long, value_delimiter = ',', value_parser = occupant, required_unless_present = "load")]
    players: Vec<Occupant>,
    /// Each player's team, from 1 [default: all play alone]
    #[arg(long, value_delimiter = ',')]
    teams: Vec<u8>,
    /// [default: a new one each time]
    #[arg(long)]
    seed: Option<u64>,
    /// Go on from a save
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "players", "teams", "seed"])]
    load: Option<PathBuf>,
    /// Start with this many people's slots empty; in a save, the computer plays them
    #[arg(long, value_name = "N", default_value_t = 0, requires = "load")]
    absent: usize,
    /// Stop at this tick, counted from the start of the match [default: three game hours]
    #[arg(long, value_name = "N")]
    max_ticks: Option<u32>,
    /// Run as fast as the players can follow
    #[arg(long)]
    unpaced: bool,
    /// How long to wait for a missing player before the computer stands in
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    patience: u32,
    /// Write a save at the last tick
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// What the LAN browser shows
    #[arg(long, default_value = "Server")]
    name: String,
    #[command(flatten)]
    options: Options,
}

fn occupant(word: &str) -> Result<Occupant, &'static str> {
    let control = if word.trim().eq_ignore_ascii_case("remote") { "person" } else { word };
    let control =
        control.parse::<Control>().or(Err("a player is remote, idle, easy, normal or hard"));
    control.map(Occupant::from)
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let mut session = self.open()?;
        eprintln!("Listening on {}", session.address());
        let mut finished_at = None;
        let played = self.options.play(&mut session, |session| {
            if session.room().stage == Stage::Lobby && self.is_ready(session) {
                session.request(Request::Start);
            }
            let over = session.current().is_some_and(|it| is_over(it, self.max_ticks));
            if over && finished_at.is_none() {
                session.request(Request::Finish);
                finished_at = Some(Instant::now());
            }
            finished_at.is_none_or(|then| then.elapsed() < LINGER)
        });
        let to_save = self.save.as_deref().zip(session.current());
        let saved = played.and_then(|()| to_save.map_or(Ok(()), |(path, it)| it.save(path)));
        self.options.conclude(session, saved)
    }

    fn open(&self) -> Result<Session> {
        let local = self.options.local(&self.name)?;
        if let Some(replay) = &self.options.record {
            keep_apart(replay, self.load.iter().chain(&self.save))?;
        }
        let opening = match &self.load {
            Some(path) => Opening::Resume(Box::new(Match::load(&*local.game, path)?)),
            None => Opening::Map(self.map.clone().unwrap_or_default()),
        };
        let usual = Hosting::new(opening);
        let hosting = Hosting {
            address: resolve(&self.bind)?,
            seed: self.seed.unwrap_or(usual.seed),
            password: self.options.password.clone(),
            dedicated: true,
            unpaced: self.unpaced,
            patience: Duration::from_secs(self.patience.into()),
            ..usual
        };
        let mut session = Session::host(local, hosting)?;
        let Some(map) = &self.map else { return Ok(session) };

        let (slots, count) = (session.room().slots.len(), self.players.len());
        ensure!(count <= slots, "{map}: the map has {slots} starts, too few for {count} players");
        ensure!(self.teams.is_empty() || self.teams.len() == count, "give a team for each player");
        let opposed = count > 1
            && (self.teams.is_empty() || self.teams.iter().any(|it| *it != self.teams[0]));
        ensure!(opposed, "a match needs two teams");
        for slot in 0..slots {
            let occupant = self.players.get(slot).copied().unwrap_or(Occupant::Closed);
            session.request(Request::Change(slot, Change::Occupant(occupant)));
        }
        for (slot, &team) in self.teams.iter().enumerate() {
            session.request(Request::Change(slot, Change::Team(team)));
        }
        Ok(session)
    }

    fn is_ready(&self, session: &Session) -> bool {
        session.room().vacancies().count() <= self.absent && session.room().objection().is_none()
    }
}
