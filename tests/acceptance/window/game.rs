//! A running window. Tests act through xdotool and read the outcome through the console, so they
//! wait for states and never for a time.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use super::desktop::Desktop;
use crate::program::Running;

/// How long a slow, busy machine may take over one step.
const PATIENCE: Duration = Duration::from_secs(90);
/// The X key code of the keypad's star, which answers once all earlier events have been handled.
const BARRIER: u8 = 63;

pub struct Game {
    process: Running,
    lines: Receiver<String>,
    pub desktop: Desktop,
}

/// A line of `units` or `status`.
#[derive(Clone, Debug, PartialEq)]
pub struct Facts(String);

impl Facts {
    pub fn text(&self, name: &str) -> &str {
        let mut words = self.0.split(' ').filter_map(|word| word.split_once('='));
        words.find(|&(key, _)| key == name).unwrap_or_else(|| panic!("no {name} in {self:?}")).1
    }

    pub fn number(&self, name: &str) -> i32 {
        self.text(name).parse().unwrap()
    }

    pub fn pixel(&self) -> [i32; 2] {
        [self.number("x"), self.number("y")]
    }
}

impl Game {
    /// The Crown's opening, in a window in the display's top left corner.
    pub fn start(size: &str) -> Game {
        let desktop = Desktop::new();
        let mut muster = desktop.muster(&format!("--window {size} +sv_cheats +g_seed 1"));
        let muster = muster.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Running(muster.spawn().unwrap());
        let output = BufReader::new(process.0.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });

        let mut game = Game { process, lines, desktop };
        game.ask(r#"bind KP_STAR "echo handled""#);
        game.focus();
        game.input("mousemove 400 300");
        game.ask("slot 1 faction crown; slot 2 control easy; map greywater-ford; wait 5");
        game
    }

    pub fn focus(&self) {
        self.desktop.run("xdotool search --sync --onlyvisible --class muster windowfocus --sync");
    }

    /// Runs console commands, and returns what they printed.
    pub fn ask(&mut self, commands: &str) -> Vec<String> {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "{commands}; echo answered").unwrap();
        self.read_to("answered")
    }

    /// Sends events, and waits until the game has handled them.
    pub fn input(&mut self, events: &str) {
        self.desktop.run(&format!("xdotool {events} key {BARRIER}"));
        self.read_to("handled");
    }

    pub fn click(&mut self, button: u8, [x, y]: [i32; 2]) {
        self.input(&format!("mousemove {x} {y} click {button}"));
    }

    pub fn read_to(&mut self, marker: &str) -> Vec<String> {
        let next =
            || self.lines.recv_timeout(PATIENCE).unwrap_or_else(|it| panic!("{marker}: {it}"));
        std::iter::repeat_with(next).take_while(|line| line != marker).collect()
    }

    pub fn status(&mut self) -> Facts {
        self.ask("status").into_iter().find(|line| line.starts_with("status ")).map(Facts).unwrap()
    }

    pub fn units(&mut self, kind: &str) -> Vec<Facts> {
        let lines = self.ask(&format!("units {kind}")).into_iter();
        lines.filter(|line| line.starts_with("unit ")).map(Facts).collect()
    }

    pub fn unit(&mut self, kind: &str) -> Facts {
        self.units(kind).into_iter().next().unwrap_or_else(|| panic!("no {kind} is in sight"))
    }

    pub fn until(&mut self, what: &str, mut met: impl FnMut(&mut Game) -> bool) {
        let began = Instant::now();
        while !met(self) {
            assert!(began.elapsed() < PATIENCE, "never: {what}\n{:#?}", self.ask("status; units"));
        }
    }

    /// Saves a screenshot, and reads it back.
    pub fn picture(&mut self, name: &str) -> image::RgbImage {
        let path = self.desktop.sandbox.path(name);
        self.ask(&format!(r#"wait 2; screenshot "{}""#, path.display()));
        self.until("the screenshot is saved", |game| {
            game.ask("wait");
            path.exists()
        });
        image::open(path).unwrap().into_rgb8()
    }

    /// Returns whether it left with success.
    pub fn quit(&mut self) -> bool {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "quit").unwrap();
        while self.lines.recv_timeout(PATIENCE).is_ok() {}
        self.process.0.wait().unwrap().success()
    }
}
