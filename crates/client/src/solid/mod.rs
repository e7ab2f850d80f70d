//! Draws [`Tableau`]x: the ground and the models of a match, its portrait, and the viewer's model.
//!
//! Everything is one kind of mesh under one shader. It is painted on a canvas in gamma space, for
//! which the art was made, and then copied to the window or to a picture that egui shows.

mod passes;
mod pipelines;
mod uploads;

use bevy::core_pipeline::core_2d::main_transparent_pass_2d;
use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::render::{ExtractSchedule, MainWorld, RenderApp, RenderStartup};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};
use muster_stage::Tableau;

/// What is to be drawn in this frame, each into a picture or else the window.
#[derive(Resource, Default)]
pub struct Exhibits(pub Vec<(Tableau, Option<AssetId<Image>>)>);

/// Whatever else is drawn in the window comes after it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exhibition;

/// A picture that a tableau can be drawn into, and its name in egui.
pub struct Easel {
    pub image: Handle<Image>,
    pub shown: egui::TextureId,
}

impl Easel {
    pub fn new(world: &mut World, side: u32) -> Easel {
        let image = Image::new_target_texture(side, side, TextureFormat::Rgba8UnormSrgb, None);
        let image = world.resource_mut::<Assets<Image>>().add(image);
        let shared = EguiTextureHandle::Strong(image.clone());
        Easel { shown: world.resource_mut::<EguiUserTextures>().add_image(shared), image }
    }
}

pub fn plugin(app: &mut App) {
    let shaders = pipelines::Shaders::add_to(&mut app.world_mut().resource_mut());
    let draw = passes::draw.in_set(Exhibition).in_set(Core2dSystems::MainPass);
    app.init_resource::<Exhibits>()
        .sub_app_mut(RenderApp)
        .insert_resource(shaders)
        .init_resource::<Exhibits>()
        .add_systems(RenderStartup, pipelines::prepare)
        .add_systems(ExtractSchedule, hand_over)
        .add_systems(Core2d, draw.after(main_transparent_pass_2d));
}

fn hand_over(mut main: ResMut<MainWorld>, mut drawn: ResMut<Exhibits>) {
    drawn.0 = std::mem::take(&mut main.resource_mut::<Exhibits>().0);
}
