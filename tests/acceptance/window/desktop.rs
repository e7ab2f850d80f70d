//! A display of the test's own.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::program::{Running, Sandbox};

/// A software renderer takes every core that it can get, so windows take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Desktop {
    pub sandbox: Sandbox,
    display: String,
    _server: Running,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Desktop {
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1400x900x24".split(' '));
        let server = server.stdout(Stdio::piped()).spawn();
        let mut server = Running(server.expect("Xvfb runs; scripts/test installs it"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb names its display").unwrap());
        Desktop { sandbox: Sandbox::new(), display, _server: server, _turn }
    }

    /// The game on this display, with no audio device.
    pub fn muster(&self, arguments: &str) -> Command {
        let mut muster = self.sandbox.command();
        muster.args(arguments.split(' '));
        muster.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        muster.env("ALSA_CONFIG_PATH", "/dev/null").env("WINIT_X11_SCALE_FACTOR", "1");
        muster
    }

    /// Runs a program on this display, and returns what it printed.
    pub fn run(&self, line: &str) -> String {
        let mut words = line.split(' ');
        let mut program = Command::new(words.next().unwrap());
        let output = program.args(words).env("DISPLAY", &self.display).output().expect(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}
