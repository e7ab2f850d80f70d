//! `muster view`: a browser for archives and installs that plays sprites, sounds and models.
//!
//! It is an app of its own. egui draws the lists and whatever is flat, and models are drawn as in a
//! match, into a picture that egui shows.

mod browser;
mod flat;
mod panels;
mod studio;

use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::Result;
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{ExtractSchedule, MainWorld, RenderApp};
use bevy_egui::{EguiGlobalSettings, EguiPrimaryContextPass, PrimaryEguiContext};
use muster_formats::palette::Palette;
use muster_vfs::FileSystem;

use crate::pace::{Exit, Failures};
use crate::{assets, launch, screenshot, solid};

#[derive(Resource)]
pub struct Viewer {
    pub title: String,
    /// Where files are read from, a model's textures included.
    pub files: FileSystem,
    /// The files to list.
    pub names: Vec<String>,
    /// The one to show first.
    pub first: Option<String>,
    /// The colours of sprites, until a file with a palette is opened.
    pub palette: Palette,
    /// How the name of the sequence that a model starts with begins.
    pub sequence: String,
    /// How many seconds into its animation the first file starts.
    pub start: f32,
    /// Save the first complete frame here, and leave. No time passes.
    pub screenshot: Option<PathBuf>,
}

/// The frames in a row in which nothing was compiling.
#[derive(Resource, Default)]
struct Settled(u32);

impl Viewer {
    /// Opens the window, and returns when it is closed.
    pub fn run(self) -> Result<()> {
        let mut app = App::new();
        assets::serve(&mut app);
        app.world().resource::<assets::GameFiles>().mount(self.files.reader());
        launch::add_engine(&mut app, Window { title: self.title.clone(), ..default() })?;
        let (failures, failed) = mpsc::channel();
        app.insert_resource(self).insert_resource(Failures(failures)).init_resource::<Settled>();
        app.add_plugins((crate::interface::host_egui, bevy_kira_audio::AudioPlugin))
            .add_plugins(solid::plugin)
            .init_resource::<studio::Studio>()
            .init_resource::<browser::Browser>()
            .add_systems(Startup, add_interface_camera)
            .add_systems(EguiPrimaryContextPass, panels::show)
            .add_systems(Update, (browser::open_chosen, studio::perform, take_screenshot).chain());
        app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
        app.sub_app_mut(RenderApp).add_systems(ExtractSchedule, wait_for_shaders);
        app.run();
        failed.try_recv().map_or(Ok(()), Err)
    }

    /// The seconds by which animations move in this frame.
    fn step(&self, time: &Time, paused: bool) -> f32 {
        if paused || self.screenshot.is_some() { 0.0 } else { time.delta_secs() }
    }
}

fn add_interface_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, PrimaryEguiContext));
}

fn wait_for_shaders(mut main: ResMut<MainWorld>, cache: Res<PipelineCache>) {
    if cache.waiting_pipelines().next().is_some() {
        main.resource_mut::<Settled>().0 = 0;
    }
}

fn take_screenshot(viewer: Res<Viewer>, mut settled: ResMut<Settled>, mut commands: Commands) {
    /// The interface needs a few frames to find its sizes and to upload its pictures.
    const SETTLING_FRAMES: u32 = 8;
    let Some(path) = viewer.screenshot.clone() else { return };
    settled.0 += 1;
    if settled.0 == SETTLING_FRAMES {
        commands.spawn(Screenshot::primary_window()).observe(
            move |shot: On<ScreenshotCaptured>, mut exit: Exit| {
                exit.with(screenshot::save(&shot.image, &path));
            },
        );
    }
}
