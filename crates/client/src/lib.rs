//! The window: drawing, sound and input.
//!
//! This is the only crate that sees all of Bevy, and it decides nothing. Each frame it hands events
//! to the [`Shell`], lets it tick, asks the stage for a scene, and draws that and the interface.

mod assets;
mod audio;
mod controls;
mod draw;
mod input;
mod interface;
mod launch;
mod pace;
mod screenshot;
mod show;
mod solid;
mod terminal;
mod video;
mod viewer;

use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::Result;
use bevy::prelude::*;
use muster_shell::Shell;

pub use draw::Picture;
pub use viewer::Viewer;

pub struct Options {
    /// Save the first complete frame here, and leave.
    pub screenshot: Option<PathBuf>,
    pub sound: bool,
}

/// The steps of `Update`, which follow the frame's input and its ticks.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// The shell runs its commands and moves the camera.
    Act,
    /// The scene is made.
    Stage,
    /// All else that follows from the shell's state.
    Present,
}

/// Opens the window, and plays until the shell quits or the window is closed.
pub fn run(shell: Shell, options: Options) -> Result<()> {
    let (failures, failed) = mpsc::channel();
    app(shell, options)?.insert_resource(pace::Failures(failures)).run();
    failed.try_recv().map_or(Ok(()), Err)
}

/// The window, ready to run. Benchmarks add their own systems to it.
pub fn app(shell: Shell, options: Options) -> Result<App> {
    let mut app = App::new();
    assets::serve(&mut app);
    launch::add_engine(&mut app, video::first_window(&shell))?;
    app.configure_sets(Update, (Step::Act, Step::Stage, Step::Present).chain());
    app.add_plugins((
        draw::plugin,
        solid::plugin,
        interface::plugin,
        input::plugin,
        terminal::plugin,
        pace::plugin,
        show::plugin,
        video::plugin,
        screenshot::plugin,
    ));
    if options.sound {
        app.add_plugins(audio::plugin);
    }
    if let Some(path) = options.screenshot {
        app.insert_resource(screenshot::Portrait::to(path));
    }
    app.insert_resource(pace::Failures(mpsc::channel().0)).insert_non_send(shell);
    Ok(app)
}
