//! The shaders, and how each is fed.

use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer_sized};
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;

use super::instances::{MarkInstance, Spans, SpriteInstance};

/// Not linear: the art was made to be blended as it is stored, which is also the cheapest way.
pub const CANVAS_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const WINDOW_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

#[derive(Resource)]
pub struct Shaders {
    sprites: Handle<Shader>,
    marks: Handle<Shader>,
    present: Handle<Shader>,
}

impl Shaders {
    pub fn add_to(assets: &mut Assets<Shader>) -> Shaders {
        let lens = concat!(include_str!("lens.wgsl"), include_str!("gamma.wgsl"));
        let mut add = |name, text| assets.add(Shader::from_wgsl([lens, text].concat(), name));
        Shaders {
            sprites: add("sprites.wgsl", include_str!("sprites.wgsl")),
            marks: add("marks.wgsl", include_str!("marks.wgsl")),
            present: add("present.wgsl", include_str!("present.wgsl")),
        }
    }
}

#[derive(Resource)]
pub struct Pipelines {
    /// Sprites, marks underfoot, ripples, the canvas with its fog, and the overlay.
    pub ids: [CachedRenderPipelineId; 5],
    pub lens_layout: BindGroupLayout,
    pub art_layout: BindGroupLayout,
    pub present_layout: BindGroupLayout,
    pub blended: Sampler,
}

pub fn queue(
    mut commands: Commands,
    shaders: Res<Shaders>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
) {
    let stages = ShaderStages::VERTEX_FRAGMENT;
    let indices = texture_2d(TextureSampleType::Uint);
    let colours = texture_2d(TextureSampleType::Float { filterable: true });
    let blended = sampler(SamplerBindingType::Filtering);
    let layout = BindGroupLayoutDescriptor::new;
    let lens = uniform_buffer_sized(false, None);
    let lens = layout("lens", &BindGroupLayoutEntries::single(stages, lens));
    let art = layout("art", &BindGroupLayoutEntries::sequential(stages, (indices, indices)));
    let present = BindGroupLayoutEntries::sequential(stages, (colours, colours, blended));
    let present = layout("present", &present);

    let queue = |(shader, entry): (&Handle<Shader>, &'static str),
                 instance: &[VertexFormat],
                 textures,
                 target| {
        let instance = instance.iter().copied();
        let buffer = VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, instance);
        cache.queue_render_pipeline(RenderPipelineDescriptor {
            layout: [Some(&lens), textures].into_iter().flatten().cloned().collect(),
            vertex: VertexState { shader: shader.clone(), buffers: vec![buffer], ..default() },
            fragment: Some(FragmentState {
                shader: shader.clone(),
                entry_point: Some(entry.into()),
                targets: vec![Some(target)],
                ..default()
            }),
            primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
            ..default()
        })
    };
    let over = |format| ColorTargetState {
        format,
        blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        write_mask: ColorWrites::ALL,
    };
    let alpha = ColorTargetState { write_mask: ColorWrites::ALPHA, ..CANVAS_FORMAT.into() };
    let [sprites, marks, enlarged] =
        [&shaders.sprites, &shaders.marks, &shaders.present].map(|shader| (shader, "fragment"));
    commands.insert_resource(Pipelines {
        ids: [
            queue(sprites, SpriteInstance::FORMAT, Some(&art), over(CANVAS_FORMAT)),
            queue(marks, MarkInstance::FORMAT, None, over(CANVAS_FORMAT)),
            queue((&shaders.sprites, "ripple"), SpriteInstance::FORMAT, Some(&art), alpha),
            queue(enlarged, Spans::FORMAT, Some(&present), WINDOW_FORMAT.into()),
            queue(marks, MarkInstance::FORMAT, None, over(WINDOW_FORMAT)),
        ],
        lens_layout: cache.get_bind_group_layout(&lens),
        art_layout: cache.get_bind_group_layout(&art),
        present_layout: cache.get_bind_group_layout(&present),
        blended: device.create_sampler(&SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..default()
        }),
    });
}
