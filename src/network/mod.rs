//! Network matches without a window: `serve` and `bot`.

mod bot;
mod serve;

use std::{
    path::PathBuf,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use muster_netplay::{Local, Notice, Session, Status};

use crate::{games, matches::Summary};

const NAP: Duration = Duration::from_millis(4);

#[derive(clap::Subcommand)]
pub enum Tool {
    /// Host a network match, with no window
    Serve(serve::Serve),
    /// Join a network match as a computer player, with no window
    Bot(bot::Bot),
}

impl Tool {
    pub fn run(self) -> Result<()> {
        match self {
            Tool::Serve(serve) => serve.run(),
            Tool::Bot(bot) => bot.run(),
        }
    }
}

#[derive(clap::Args)]
struct Options {
    /// Keeps out those who lack it
    #[arg(long, default_value = "", hide_default_value = true)]
    password: String,
    /// Write a replay; it begins again whenever a snapshot is loaded
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: games::Choice,
}

impl Options {
    fn local(&self, name: &str) -> Result<Local> {
        Ok(Local::new(name, self.game.open()?, self.game.layout(), Arc::new(games::open)))
    }

    /// Runs a session to its end. `steer` is called before every tick, and between ticks too.
    fn play(
        &self,
        session: &mut Session,
        mut steer: impl FnMut(&mut Session) -> bool,
    ) -> Result<()> {
        let mut last = Instant::now();
        loop {
            let now = Instant::now();
            session.update(now - std::mem::replace(&mut last, now));
            for notice in session.take_notices() {
                match (&notice, &self.record, session.current_mut()) {
                    (Notice::Loaded, Some(path), Some(current)) => current.record(path)?,
                    (Notice::Refused(why), ..) => bail!("{why}"),
                    _ => eprintln!("{notice}"),
                }
            }
            let mut ticks = 0;
            let goes_on = loop {
                let goes_on = steer(session);
                if !session.advance(|_| {}) {
                    break goes_on;
                }
                ticks += 1;
            };
            match session.status() {
                _ if !goes_on || session.is_over() => return Ok(()),
                Status::Ended(why) => bail!("{why}"),
                _ if ticks == 0 => thread::sleep(NAP),
                _ => {}
            }
        }
    }

    fn conclude(&self, mut session: Session, played: Result<()>) -> Result<()> {
        let summary = played.and_then(|()| {
            let current = session.current_mut().context("the match never began")?;
            current.stop_recording().map(|()| Summary::of(current))
        });
        session.leave();
        summary?.print(self.json)
    }
}
