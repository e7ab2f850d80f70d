//! Draws a [`Scene`] in two passes and at most six draw calls, however much it holds.
//!
//! The first pass paints sprites, and the marks between them, on a *canvas* with one texel to a map
//! pixel. Each layer is one run of instances over one atlas of palette indices. The second pass
//! enlarges the canvas to the window, lays the fog over it and adds the overlay. No sprite is an
//! entity, and there is no depth buffer: a scene comes sorted.

mod instances;
mod passes;
mod pipelines;

use std::sync::Arc;

use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{ExtractSchedule, MainWorld, RenderApp, RenderStartup};
use muster_stage::Atlas;
use muster_view::scene::{Colours, Scene};
pub use passes::describe;

/// What is to be drawn. With no scene or no art, the window shows only the interface.
#[derive(Resource, Default)]
pub struct Picture {
    pub scene: Option<Scene>,
    pub art: Option<Arc<LoadedArt>>,
}

impl Picture {
    /// The figures of `r_stats`.
    pub fn describe(&self) -> Option<String> {
        let (scene, art) = (self.scene.as_ref()?, self.art.as_ref()?);
        let sprites = [scene.ground.len(), scene.bodies.len(), scene.ripples.len()];
        let marks = [scene.underfoot.len(), scene.overlay.len()];
        let calls = 1 + sprites.iter().chain(&marks).filter(|&&count| count > 0).count();
        let ([ground, bodies, _], marks, [width, height]) =
            (sprites, marks[0] + marks[1], art.atlas.size());
        Some(format!(
            "{ground} tiles\n{bodies} bodies\n{marks} marks\n{calls} draw calls\n{width}x{height} atlas"
        ))
    }
}

pub struct LoadedArt {
    pub atlas: Atlas,
    pub palettes: Vec<Colours>,
}

/// Whether every shader has been compiled, so that a frame shows all that it should.
#[derive(Resource, Default)]
pub struct ShadersReady(pub bool);

pub fn plugin(app: &mut App) {
    app.init_resource::<Picture>().init_resource::<ShadersReady>().add_systems(Startup, add_camera);
    let shaders = pipelines::Shaders::add_to(&mut app.world_mut().resource_mut());
    app.sub_app_mut(RenderApp)
        .insert_resource(shaders)
        .init_resource::<Picture>()
        .add_systems(RenderStartup, pipelines::queue)
        .add_systems(ExtractSchedule, hand_over)
        .add_systems(
            Core2d,
            passes::draw_scene.in_set(Core2dSystems::MainPass).after(crate::solid::Exhibition),
        );
}

fn add_camera(mut commands: Commands) {
    let camera = Camera { clear_color: Color::BLACK.into(), ..default() };
    commands.spawn((Camera2d, camera, Msaa::Off));
}

/// Moves the scene to the render world.
fn hand_over(mut main: ResMut<MainWorld>, mut drawn: ResMut<Picture>, cache: Res<PipelineCache>) {
    main.resource_mut::<ShadersReady>().0 = cache.waiting_pipelines().next().is_none();
    let mut next = main.resource_mut::<Picture>();
    drawn.art = next.art.clone();
    drawn.scene = next.scene.take();
}
