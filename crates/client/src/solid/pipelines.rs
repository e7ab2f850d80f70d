//! A pipeline for each way of blending, made when it is first wanted.

use std::collections::HashMap;

use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::{
    sampler, storage_buffer_read_only_sized, texture_2d, uniform_buffer_sized,
};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use muster_puppet::{Blend, Style};
use muster_stage::Footing;

pub const CANVAS_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth24PlusStencil8;

#[derive(Resource)]
pub struct Shaders {
    solid: Handle<Shader>,
    copy: Handle<Shader>,
}

impl Shaders {
    pub fn add_to(assets: &mut Assets<Shader>) -> Shaders {
        let copy = [include_str!("../draw/gamma.wgsl"), include_str!("copy.wgsl")].concat();
        Shaders {
            solid: assets.add(Shader::from_wgsl(include_str!("solid.wgsl"), "solid.wgsl")),
            copy: assets.add(Shader::from_wgsl(copy, "copy.wgsl")),
        }
    }
}

#[derive(Resource)]
pub struct Pipelines {
    shaders: [Handle<Shader>; 2],
    by_style: HashMap<(Style, Footing), CachedRenderPipelineId>,
    copy: Option<CachedRenderPipelineId>,
    pub frame_layout: BindGroupLayoutDescriptor,
    pub texture_layout: BindGroupLayoutDescriptor,
    /// By whether they repeat across and down.
    pub samplers: [[Sampler; 2]; 2],
    /// To a pixel.
    pub samples: u32,
}

pub fn prepare(
    mut commands: Commands,
    shaders: Res<Shaders>,
    device: Res<RenderDevice>,
    adapter: Res<RenderAdapterInfo>,
) {
    // Smooth edges and sharp slopes cost a graphics card nothing, and a software renderer dearly.
    let lavish = format!("{:?}", adapter.device_type) != "Cpu";
    let make_sampler = |repeats: [bool; 2]| {
        let [address_mode_u, address_mode_v] =
            repeats.map(|it| if it { AddressMode::Repeat } else { AddressMode::ClampToEdge });
        device.create_sampler(&SamplerDescriptor {
            address_mode_u,
            address_mode_v,
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            mipmap_filter: if lavish {
                MipmapFilterMode::Linear
            } else {
                MipmapFilterMode::Nearest
            },
            anisotropy_clamp: if lavish { 8 } else { 1 },
            ..default()
        })
    };
    let colours = texture_2d(TextureSampleType::Float { filterable: true });
    let blended = sampler(SamplerBindingType::Filtering);
    let buffers = (uniform_buffer_sized(false, None), storage_buffer_read_only_sized(false, None));
    let frame = (buffers.0, buffers.1, colours, blended);
    let frame = BindGroupLayoutEntries::sequential(ShaderStages::VERTEX, frame);
    let texture = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, (colours, blended));
    commands.insert_resource(Pipelines {
        shaders: [shaders.solid.clone(), shaders.copy.clone()],
        by_style: HashMap::new(),
        copy: None,
        frame_layout: BindGroupLayoutDescriptor::new("frame", &frame),
        texture_layout: BindGroupLayoutDescriptor::new("texture", &texture),
        samplers: [false, true]
            .map(|across| [false, true].map(|down| make_sampler([across, down]))),
        samples: if lavish { 4 } else { 1 },
    });
}

impl Pipelines {
    /// From the canvas to a target that takes linear colours.
    pub fn copy(&mut self, cache: &PipelineCache) -> CachedRenderPipelineId {
        let shader = &self.shaders[1];
        *self.copy.get_or_insert_with(|| {
            let targets = vec![Some(TextureFormat::Rgba8UnormSrgb.into())];
            cache.queue_render_pipeline(RenderPipelineDescriptor {
                layout: vec![self.texture_layout.clone()],
                vertex: VertexState { shader: shader.clone(), ..default() },
                fragment: Some(FragmentState { shader: shader.clone(), targets, ..default() }),
                ..default()
            })
        })
    }

    pub fn of(
        &mut self,
        style: Style,
        footing: Footing,
        cache: &PipelineCache,
    ) -> CachedRenderPipelineId {
        // Those two are flags of the instance.
        let style = Style { lit: false, mirror: false, ..style };
        if let Some(&id) = self.by_style.get(&(style, footing)) {
            return id;
        }
        let id = cache.queue_render_pipeline(self.describe(style, footing));
        *self.by_style.entry((style, footing)).or_insert(id)
    }

    fn describe(&self, style: Style, footing: Footing) -> RenderPipelineDescriptor {
        use BlendFactor::{Dst, One, OneMinusSrcAlpha, Src, SrcAlpha, Zero};
        use VertexFormat::{Float32x2, Float32x3, Float32x4, Uint32, Unorm8x4};
        let factors = match style.blend {
            Blend::Opaque | Blend::Cutout => None,
            Blend::Alpha => Some((SrcAlpha, OneMinusSrcAlpha)),
            Blend::Add => Some((SrcAlpha, One)),
            Blend::Multiply => Some((Zero, Src)),
            Blend::MultiplyTwice => Some((Dst, Src)),
        };
        let blend = factors.map(|(src_factor, dst_factor)| {
            let both = BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
            BlendState { color: both, alpha: both }
        });
        let entry_point = match style.blend {
            _ if footing == Footing::Shadow => "shadow",
            Blend::Cutout => "cut_out",
            Blend::Multiply | Blend::MultiplyTwice => "trimmed",
            Blend::Alpha if style.writes_depth => "trimmed",
            _ => "whole",
        };
        let vertex = [Float32x3, Float32x3, Float32x2, Unorm8x4, Uint32];
        let instance = [Float32x4, Float32x4, Float32x2, Uint32, Uint32];
        let buffers = vec![
            VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, vertex),
            VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, instance)
                .offset_locations_by(vertex.len() as u32),
        ];
        let target =
            ColorTargetState { format: CANVAS_FORMAT, blend, write_mask: ColorWrites::ALL };
        let test =
            if style.tests_depth { CompareFunction::LessEqual } else { CompareFunction::Always };
        // The stencil is 1 where bare ground is seen, and the pass's reference is 1.
        let (compare, pass_op) = match footing {
            Footing::Ground => (CompareFunction::Always, StencilOperation::Replace),
            Footing::Other => (CompareFunction::Always, StencilOperation::Keep),
            Footing::Shadow => (CompareFunction::Equal, StencilOperation::Zero),
        };
        let face = StencilFaceState { compare, pass_op, ..default() };
        RenderPipelineDescriptor {
            layout: vec![self.frame_layout.clone(), self.texture_layout.clone()],
            vertex: VertexState { shader: self.shaders[0].clone(), buffers, ..default() },
            fragment: Some(FragmentState {
                shader: self.shaders[0].clone(),
                entry_point: Some(entry_point.into()),
                targets: vec![Some(target)],
                ..default()
            }),
            primitive: PrimitiveState {
                cull_mode: (!style.two_sided).then_some(Face::Back),
                ..default()
            },
            depth_stencil: Some(DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(style.writes_depth),
                depth_compare: Some(test),
                stencil: StencilState { front: face, back: face, read_mask: 1, write_mask: 1 },
                bias: default(),
            }),
            multisample: MultisampleState { count: self.samples, ..default() },
            ..default()
        }
    }
}
