//! Starting, one frame, and shutting down.

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Error, Result};
use muster_console::{Call, Configs, Console, Journal, Launch, Origin, user_folder};
use muster_formats::text;
use muster_runtime::Game;
use muster_seat::Pointing;
use muster_view::face::Face;
use muster_view::screen::Screens;

use crate::commands::{self, When};
use crate::{
    Cartridge, Session, crash, games, input::Rebinding, installs::Search, lobby, menus::Menus,
    mounts::Mounts, network, settings, shelf::Shelf,
};

pub struct Boot {
    pub cartridge: Cartridge,
    pub launch: Launch,
    pub journal: Journal,
    /// The run is a check or a picture, and writes no log, config, save or replay by itself.
    pub traceless: bool,
}

pub struct Shell {
    pub console: Console,
    /// A text field has the keyboard.
    pub typing: bool,
    /// There is a window, or will be.
    pub windowed: bool,
    pub(crate) black_box: crash::BlackBox,
    pub(crate) mods: crate::mods::Context,
    pub(crate) mounts: Mounts,
    /// The user's folder for this game.
    pub(crate) folder: PathBuf,
    pub(crate) saves: Shelf,
    pub(crate) autosaving: Option<std::thread::JoinHandle<Result<()>>>,
    pub(crate) replays: Shelf,
    pub(crate) session: Option<Session>,
    pub(crate) sessions_opened: u64,
    /// What `sv_cheats` was before the open match.
    pub(crate) cheats_asked_for: bool,
    pub(crate) menus: Menus,
    pub(crate) lobby: lobby::Memory,
    pub(crate) library: crate::missions::Library,
    pub(crate) narration: crate::narration::Narration,
    pub(crate) network: network::Network,
    pub(crate) search: Search,
    pub(crate) face: Face,
    /// What the game was last said to play without.
    pub(crate) told: String,
    pub(crate) pointing: Pointing,
    pub(crate) rebinding: Option<Rebinding>,
    pub(crate) screenshot: Option<PathBuf>,
    pub(crate) traceless: bool,
    pub(crate) quitting: bool,
    /// A change of match that was asked for in mid-frame. The commands after it wait with it.
    request: Option<Call>,
    pub(crate) launch_failed: bool,
    frames: i64,
    frame_began: Instant,
}

impl Shell {
    /// Loads the configs, and queues the command line's commands for the first frame.
    pub fn new(Boot { cartridge, launch, journal, traceless }: Boot) -> Result<Shell> {
        let mut console = Console::default();
        console.journal = journal;
        settings::declare(&mut console.cvars);
        lobby::declare(&mut console.cvars);
        network::declare(&mut console.cvars);
        commands::declare(&mut console);
        muster_seat::register(&mut console);
        console.set_early(&launch);

        let home = settings::path(&console.cvars, "fs_homepath").unwrap_or_else(user_folder);
        let folder = home.join(&cartridge.id);
        let mut mounts = Mounts::first(cartridge, &mut console, &folder)?;
        let log = folder.join(crash::LOG);
        if !traceless && let Err(cause) = console.journal.write_to_file(&log) {
            log::warn!("{}: {cause}", log.display());
        }
        games::declare_options(&*mounts.game, &mut console.cvars);
        let shipped = mounts.game.files().read("config.cfg")?;
        let generated = settings::path(&console.cvars, "config");
        console.load(Configs { shipped: &shipped, folder: folder.clone(), generated }, &launch);
        // An install that the config remembers may have moved, which must not lock the person out.
        let followed = mounts.follow(&console.cvars, &folder);

        let mut screens = mounts.menus.open(Screens::PATH)?.decode(text::parse_ron)?;
        mounts.game.tailor(&mut screens);
        let (game, title) = (mounts.game.id().into(), mounts.game.title().into());
        let mut shell = Shell {
            console,
            typing: false,
            windowed: false,
            black_box: Default::default(),
            mods: Default::default(),
            mounts,
            saves: Shelf::new(folder.join("saves"), "save"),
            autosaving: None,
            replays: Shelf::new(folder.join("replays"), "replay"),
            folder,
            session: None,
            sessions_opened: 0,
            cheats_asked_for: false,
            menus: Menus::default(),
            lobby: lobby::Memory::default(),
            face: Face { game, title, screens, ..Face::default() },
            pointing: Pointing::default(),
            network: network::Network::default(),
            library: Default::default(),
            narration: Default::default(),
            search: Search::default(),
            told: String::new(),
            rebinding: None,
            screenshot: None,
            traceless,
            quitting: false,
            request: None,
            launch_failed: false,
            frames: 0,
            frame_began: Instant::now(),
        };
        shell.close_screens();
        shell.tell_shortfalls();
        if let Err(error) = followed {
            shell.alert(format!("{error:#}"));
        }
        Ok(shell)
    }

    /// Goes where the command line's `connect` or `map` says, before its other commands run.
    pub fn begin(&mut self, hosting: bool) -> Result<()> {
        let given = |name| {
            let value = Some(self.console.cvars.text(name)).filter(|value| !value.is_empty());
            value.map(|value| Call::new(name, &[value]))
        };
        let map = given("map");
        let words: Vec<_> = map.iter().flat_map(|call| &call.args).map(String::as_str).collect();
        let first = hosting.then(|| Call::new("host", &words)).or(given("connect")).or(map.clone());
        first
            .and_then(|call| Some(commands::find(&call.name)?.1(self, &call)))
            .unwrap_or(Ok(()))?;
        self.recall_crash();
        Ok(())
    }

    /// In a network match, it has the host's packs.
    pub fn game(&self) -> &Arc<dyn Game> {
        self.link().map_or(&self.mounts.game, |link| link.net.game())
    }

    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    /// Runs the commands that are due, and lets `elapsed` pass for all but the match.
    pub fn frame(&mut self, elapsed: Duration) {
        self.keep_to_frame_rate();
        self.run_calls_and_requests();
        self.console.end_frame();
        self.network_frame(elapsed);
        self.seat_frame(elapsed);
        self.mods_frame();
        self.narration_frame(elapsed);
        self.age_toast(elapsed);
        self.frames += 1;
        self.quitting |= (1..=self.frames).contains(&self.console.cvars.int("com_frame_limit"));
    }

    fn keep_to_frame_rate(&mut self) {
        let most = self.console.cvars.int("vid_max_fps") as u32;
        if let Some(period) = Duration::from_secs(1).checked_div(most).filter(|_| self.windowed) {
            std::thread::sleep(period.saturating_sub(self.frame_began.elapsed()));
            self.frame_began = Instant::now();
        }
    }

    /// Runs a typed line now. It must not be called in mid-frame, since it may change the match.
    pub fn run_line(&mut self, line: &str) {
        self.console.type_line(line);
        self.run_calls_and_requests();
    }

    /// Whether time passes in the match.
    pub fn running(&self) -> bool {
        self.menus.is_clear() && self.session.as_ref().is_some_and(Session::can_advance)
    }

    /// Advances the match unless it is held, and says whether it did.
    pub fn tick(&mut self) -> bool {
        // No menu holds up other people.
        (self.running() || self.networked()) && self.advance()
    }

    /// The real time between two calls of [`tick`](Self::tick).
    pub fn tick_period(&self) -> Duration {
        // The host says when a tick is due, so it is asked for often.
        const POLL: Duration = Duration::from_millis(8);
        if self.networked() {
            return POLL;
        }
        const WITHOUT_A_MATCH: Duration = Duration::from_millis(50);
        self.session.as_ref().map_or(WITHOUT_A_MATCH, |session| {
            let rate = session.current().rules().ticks_per_second as f32;
            Duration::from_secs(1).div_f32(rate * self.console.cvars.float(session.speed_cvar()))
        })
    }

    pub fn take_screenshot_request(&mut self) -> Option<PathBuf> {
        self.screenshot.take()
    }

    pub fn quitting(&self) -> bool {
        self.quitting
    }

    /// Whether the command line named a map, save, replay or server that could not be opened.
    pub fn launch_failed(&self) -> bool {
        self.launch_failed
    }

    /// Saves a match in progress, ends its replay and writes the config.
    pub fn shut_down(&mut self) -> Result<()> {
        self.leave();
        self.keep_config()
    }

    pub(crate) fn keep_config(&mut self) -> Result<()> {
        if self.traceless || self.console.cvars.int("com_frame_limit") > 0 {
            return Ok(());
        }
        // The next start may be in another folder.
        let install = settings::path(&self.console.cvars, "data");
        let install = install.filter(|path| path.is_relative() && path.exists());
        if let Some(install) = install.and_then(|path| std::path::absolute(path).ok()) {
            self.console.cvars.set("data", &install.to_string_lossy()).map_err(Error::msg)?;
        }
        self.console.write_config().map(drop).map_err(Error::msg)
    }

    /// Runs commands up to the first that would change the match.
    pub(crate) fn run_calls(&mut self) {
        while !self.quitting && self.request.is_none() {
            let Some(call) = self.console.next_call() else { break };
            self.follow_cvars();
            match commands::find(&call.name) {
                Some((When::BetweenFrames, _)) => self.request = Some(call),
                _ => self.carry_out(&call),
            }
        }
        self.follow_cvars();
    }

    fn run_calls_and_requests(&mut self) {
        self.run_calls();
        while let Some(call) = self.request.take() {
            self.carry_out(&call);
            self.run_calls();
        }
    }

    fn carry_out(&mut self, call: &Call) {
        let command = commands::find(&call.name);
        let outcome = match command {
            Some((_, run)) => run(self, call),
            None if self.mods.has_command(&call.name) => self.run_mod_command(call),
            None => self.run_in_seat(call),
        };
        let Err(error) = outcome else { return };
        let cause = format!("{error:#}");
        self.console.fail(&call.origin, &cause);
        let request = matches!(command, Some((When::BetweenFrames, _)));
        self.launch_failed |= request && call.origin == Origin::CommandLine;
        let clicked = command.is_some() && call.origin == Origin::Interface;
        if clicked || (request && call.origin != Origin::Typed) {
            self.face.alert = Some(cause);
        }
    }

    fn follow_cvars(&mut self) {
        if self.session.is_none() && !self.networked() {
            let mounted = self.mounts.follow(&self.console.cvars, &self.folder);
            if self.report("the mounts stay as they were", mounted) == Some(true) {
                self.tell_shortfalls();
            }
        }
    }
}
