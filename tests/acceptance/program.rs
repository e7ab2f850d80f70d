//! Runs the real binary in a folder of its own.

use std::{
    ops::Range,
    path::PathBuf,
    process::{Child, Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

/// The seeds of a test that mutates its input. `MUTATIONS=FIRST..END` asks for others.
pub fn mutation_seeds(usual: u64) -> Range<u64> {
    let Ok(asked) = std::env::var("MUTATIONS") else { return 0..usual };
    let (first, end) = asked.split_once("..").expect("MUTATIONS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

/// A process that ends with the test, also when that fails.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Output {
        self.command().args(arguments.split(' ')).output().unwrap()
    }

    pub fn command(&self) -> Command {
        let mut muster = Command::new(env!("CARGO_BIN_EXE_muster"));
        muster.current_dir(&self.0).env("MUSTER_HOME", self.path("home"));
        muster
    }

    /// Runs it from a shell, after commands such as `ulimit`.
    #[cfg(unix)]
    pub fn run_limited(&self, limits: &str, arguments: &str) -> Output {
        let script = format!("ulimit -c 0; {limits}; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_muster")]);
        shell.current_dir(&self.0).env("MUSTER_HOME", self.path("home")).output().unwrap()
    }

    pub fn json(&self, arguments: &str) -> Value {
        let output = self.run(&format!("{arguments} --json"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The one line with which bad input is refused.
    pub fn refusal(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), error.lines().count()),
            (Some(1), 1),
            "{arguments}: {error}"
        );
        error
    }
}
