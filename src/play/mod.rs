//! Playing: in a window, or headless with the console on standard input.

mod arguments;
mod headless;

use std::{
    io::{Write, stdout},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

use anyhow::{Result, ensure};
pub use arguments::{respell, split as split_arguments};
use muster_console::{Journal, Launch};
use muster_shell::{Boot, Cartridge, Shell, VIDEO_MODES, video_mode};

use crate::games;

/// The exit status of any Rust program that panics.
const CRASHED: u8 = 101;

#[derive(clap::Args)]
#[command(
    after_help = "Console commands may follow, each after a plus: +set name Ann +map wolfs-throat

Saves, replays and settings are kept in your folder, which MUSTER_HOME overrides. The exit status \
is 1 for bad input or a failed check, and 2 for bad usage."
)]
pub struct Play {
    /// Skip the menus: a path, the name of a listed map, or random:PLAYERS:SEED
    #[arg(group = "place", value_name = "MAP")]
    named_map: Option<String>,
    /// The same as MAP
    #[arg(long, group = "place")]
    map: Option<String>,
    #[command(flatten)]
    game: games::Choice,
    /// Another path for the generated config.cfg
    #[arg(long, value_name = "FILE")]
    config: Option<String>,
    /// Open the lobby of a network match, on MAP if one is given
    #[arg(long, conflicts_with = "join")]
    host: bool,
    /// Join a network match, or return to one
    #[arg(long, visible_alias = "connect", value_name = "ADDR")]
    join: Option<String>,
    /// The window's size
    #[arg(long, value_name = "WxH", value_parser = |size: &str| video_mode(size).map(|_| size.to_owned()))]
    window: Option<String>,
    /// List the numbered window sizes, and exit
    #[arg(long = "vid_modes", alias = "vid-modes")]
    vid_modes: bool,
    /// Play no sound
    #[arg(long)]
    nosound: bool,
    /// Open no window, and run the console on standard input and output
    #[arg(long, group = "mode")]
    headless: bool,
    /// Load everything, draw nothing, and exit
    #[arg(long, group = "mode")]
    check: bool,
    /// Save a picture of the map, or of the main menu, and exit
    #[arg(long, group = "mode", value_name = "OUT.png")]
    screenshot: Option<PathBuf>,
    /// Take the picture after this many ticks
    #[arg(long, requires = "screenshot", value_name = "N")]
    at_tick: Option<u32>,
}

impl Play {
    pub fn run(self, commands: Vec<Vec<String>>) -> Result<ExitCode> {
        if self.vid_modes {
            for (number, [width, height]) in VIDEO_MODES.iter().enumerate() {
                writeln!(stdout(), "{number}: {width}x{height}")?;
            }
            return Ok(ExitCode::SUCCESS);
        }
        let mut shell = Shell::new(Boot {
            cartridge: Cartridge {
                id: self.game.game.to_lowercase(),
                mods: self.game.mods.clone(),
                open: games::open,
            },
            launch: self.launch(commands),
            journal: Journal::on_terminal(),
            traceless: self.check || self.screenshot.is_some(),
        })?;
        shell.windowed = !self.headless && !self.check;
        shell.guarded(|shell| self.play(shell)).unwrap_or_else(|message| {
            eprintln!("{message}");
            Ok(CRASHED.into())
        })
    }

    fn play(self, mut shell: Shell) -> Result<ExitCode> {
        shell.begin(self.host)?;
        if self.check {
            shell.frame(Duration::ZERO);
            shell.check()?;
        } else if self.headless {
            headless::run(&mut shell);
            shell.shut_down()?;
        } else {
            if self.screenshot.is_some() {
                shell.frame(Duration::ZERO);
                ensure!(
                    self.at_tick.is_none() || shell.session().is_some(),
                    "--at-tick needs a map"
                );
                while shell.session().is_some_and(|open| Some(open.current().tick()) < self.at_tick)
                    && shell.tick()
                {}
            }
            return self.open_window(shell).map(|()| ExitCode::SUCCESS);
        }
        Ok(if shell.launch_failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn launch(&self, commands: Vec<Vec<String>>) -> Launch {
        let options = [
            ("map", self.map.clone().or(self.named_map.clone())),
            ("data", self.game.data.as_ref().map(|path| path.display().to_string())),
            ("config", self.config.clone()),
            ("connect", self.join.clone()),
            ("vid_mode", self.window.clone()),
            ("fs_expansion", (self.game.tft || self.game.roc).then(|| self.game.tft.to_string())),
        ];
        let given = options.into_iter().filter_map(|(cvar, value)| Some((cvar.to_owned(), value?)));
        Launch { commands, options: given.collect() }
    }

    #[cfg(feature = "client")]
    fn open_window(self, shell: Shell) -> Result<()> {
        let sound = !self.nosound && self.screenshot.is_none();
        muster_client::run(shell, muster_client::Options { screenshot: self.screenshot, sound })
    }

    #[cfg(not(feature = "client"))]
    fn open_window(self, _: Shell) -> Result<()> {
        anyhow::bail!(
            "this build has no window; use --headless, or build with the default features"
        )
    }
}
