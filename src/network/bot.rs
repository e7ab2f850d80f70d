use anyhow::{Context, Result};
use muster_mechanics::{Command, Outcome};
use muster_netplay::{Attendance, Request, Session, Stage, Status, resolve};
use muster_runtime::{Adviser, Control, Level};

use super::Options;

#[derive(clap::Args)]
pub struct Bot {
    /// The host
    #[arg(value_name = "ADDR:PORT")]
    address: String,
    /// easy, normal or hard
    #[arg(long, default_value = "hard", value_parser = level)]
    level: Level,
    /// A bot that is restarted under the same name gets its slot back
    #[arg(long, default_value = "Bot")]
    name: String,
    /// Agree to download the host's mods
    #[arg(long)]
    download: bool,
    #[command(flatten)]
    options: Options,
}

fn level(word: &str) -> Result<Level> {
    word.parse().ok().and_then(Control::level).context("a level is easy, normal or hard")
}

impl Bot {
    pub fn run(self) -> Result<()> {
        let local = self.options.local(&self.name)?;
        let mut session = Session::join(local, resolve(&self.address)?, &self.options.password)?;
        let (mut adviser, mut advised_at, mut said_ready) = (None, None, false);
        let mut declined = None;
        let played = self.options.play(&mut session, |session| {
            match session.status() {
                Status::Offered { .. } if self.download => session.accept_download(),
                Status::Offered { packs, .. } => declined = Some(packs.join(", ")),
                _ => {}
            }
            let me = session.room().member(session.me());
            let present = me.is_some_and(|me| me.attendance == Attendance::Present);
            // The host takes everybody's word back when it changes the map or the terms.
            let asked =
                present && session.room().stage == Stage::Lobby && me.is_some_and(|me| !me.ready);
            if asked && !said_ready {
                session.request(Request::Ready(true));
            }
            said_ready = asked;

            let Some(current) = session.current() else { return declined.is_none() };
            let is_open = current.outcome() == Outcome::Open;
            let playing = session.owner().filter(|&it| present && !current.players()[it].defeated);
            if let Some(owner) = playing
                && advised_at.replace(current.tick()) != Some(current.tick())
            {
                let whim =
                    current.setup().seed as u32 ^ u32::from(owner.0).wrapping_mul(0x9e37_79b9);
                let new = || Adviser::new(current.world(), owner, self.level, whim);
                let under_way = session.has_commands_in_flight();
                for action in adviser.get_or_insert_with(new).advise(current.world(), under_way) {
                    session.submit(Command { owner, action });
                }
            }
            // A host with a window plays on after the verdict.
            is_open
        });
        let played = match declined {
            Some(packs) => {
                Err(anyhow::anyhow!("the host plays with {packs}; pass --download to get it"))
            }
            None => played,
        };
        self.options.conclude(session, played)
    }
}
