//! Uploads a tableau and records its two passes.

use std::sync::Arc;

use bevy::color::LinearRgba;
use bevy::ecs::system::{Local, Res, ResMut};
use bevy::math::{Mat4, Vec2, Vec3, Vec4};
use bevy::prelude::default;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::texture::{GpuImage, TextureCache};
use bevy::render::view::ViewTarget;
use bytemuck::{Pod, Zeroable};
use muster_puppet::Blend;
use muster_stage::{Draw, Footing, Tableau};
use muster_view::diorama::{Mesh, Texture};

use super::Exhibits;
use super::pipelines::{CANVAS_FORMAT, DEPTH_FORMAT, Pipelines};
use super::uploads::{Copies, Gpu};
use crate::draw::describe;

#[derive(Default)]
pub struct Uploaded {
    meshes: Copies<Mesh, [Buffer; 2]>,
    textures: Copies<Texture, BindGroup>,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    tint: [f32; 4],
    uv: [f32; 6],
    first_joint: u32,
    /// Lit, mirror, fogged, glowing and flat, from the lowest bit.
    flags: u32,
}

impl Instance {
    fn of(draw: &Draw) -> Instance {
        let is_flat = draw.footing() == Footing::Shadow;
        let flags = [
            is_flat,
            draw.style.blend > Blend::Alpha,
            draw.fogged,
            draw.style.mirror,
            draw.style.lit,
        ];
        Instance {
            tint: draw.tint.into(),
            uv: draw.uv.to_cols_array(),
            first_joint: draw.first_joint,
            flags: flags.into_iter().fold(0, |flags, flag| flags << 1 | u32::from(flag)),
        }
    }
}

/// The shader's `Frame`.
fn frame_of(tableau: &Tableau) -> Vec<[f32; 4]> {
    let (eye, light, [corner, size]) = (tableau.eye, tableau.light, tableau.fog_span());
    let ways =
        [eye.rotation * Vec3::X, eye.rotation * Vec3::Y, light.toward, light.direct, light.ambient];
    let per_unit = if tableau.fog.light.is_empty() { Vec2::ZERO } else { size.recip() };
    let mut rows = eye.matrix().to_cols_array_2d().to_vec();
    rows.extend(ways.map(|way| way.extend(0.0).to_array()));
    rows.push(Vec4::from((corner, per_unit)).into());
    let (colour, [near, far]) = light.haze.unwrap_or((Vec3::ZERO, [1e9, 2e9]));
    rows.extend([
        colour.extend(near).to_array(),
        [(far - near).max(1.0).recip(), tableau.unexplored, 0.0, 0.0],
    ]);
    rows
}

/// Whether one call can draw both.
fn alike(a: &Draw, b: &Draw) -> bool {
    let mesh = |draw: &Draw| draw.mesh.as_ref().map(Arc::as_ptr);
    (mesh(a), &a.indices, a.style, a.footing()) == (mesh(b), &b.indices, b.style, b.footing())
        && Arc::ptr_eq(&a.texture, &b.texture)
}

pub fn draw(
    view: ViewQuery<&ViewTarget>,
    exhibits: Res<Exhibits>,
    mut pipelines: ResMut<Pipelines>,
    cache: Res<PipelineCache>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    images: Res<RenderAssets<GpuImage>>,
    mut targets: ResMut<TextureCache>,
    mut uploaded: Local<Uploaded>,
    mut context: RenderContext,
) {
    let (window, gpu) = (view.into_inner(), Gpu { device: &device, queue: &queue });
    uploaded.meshes.sweep();
    uploaded.textures.sweep();
    for (tableau, image) in &exhibits.0 {
        let target = match image.map(|image| images.get(image)) {
            Some(Some(image)) => attachment(&image.texture_view, None),
            Some(None) => continue,
            None => window.get_color_attachment(),
        };
        let mut painter =
            Painter { gpu, pipelines: &mut pipelines, cache: &cache, uploaded: &mut uploaded };
        let canvas = painter.paint(tableau, &mut targets, context.command_encoder());
        painter.copy(&canvas, target, context.command_encoder());
    }
}

fn attachment<'a>(
    view: &'a TextureView,
    resolved: Option<&'a TextureView>,
) -> RenderPassColorAttachment<'a> {
    RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: resolved.map(|it| &**it),
        ops: default(),
    }
}

struct Painter<'a> {
    gpu: Gpu<'a>,
    pipelines: &'a mut Pipelines,
    cache: &'a PipelineCache,
    uploaded: &'a mut Uploaded,
}

impl Painter<'_> {
    fn bind_frame(&self, tableau: &Tableau) -> BindGroup {
        let (gpu, fog) = (self.gpu, &tableau.fog);
        let frame = gpu.buffer(BufferUsages::UNIFORM, &frame_of(tableau));
        let rows = |joint| Mat4::from(joint).transpose().to_cols_array_2d().into_iter().take(3);
        let joints: Vec<_> = tableau.joints.iter().copied().flat_map(rows).collect();
        let joints = gpu.buffer(BufferUsages::STORAGE, &joints);
        let (size, light) = match fog.light.as_flattened() {
            [] => ([1, 1], &[u8::MAX; 2][..]),
            light => ([fog.area.width(), fog.area.height()].map(|side| side as u32), light),
        };
        let fog = gpu.texels(&describe(size, TextureFormat::Rg8Unorm), light);
        let buffers = (frame.as_entire_binding(), joints.as_entire_binding());
        let entries = (buffers.0, buffers.1, &fog, &self.pipelines.samplers[0][0]);
        let layout = self.cache.get_bind_group_layout(&self.pipelines.frame_layout);
        gpu.device.create_bind_group("frame", &layout, &BindGroupEntries::sequential(entries))
    }

    /// Returns the canvas.
    fn paint(
        &mut self,
        tableau: &Tableau,
        targets: &mut TextureCache,
        encoder: &mut CommandEncoder,
    ) -> TextureView {
        let (gpu, samples) = (self.gpu, self.pipelines.samples);
        let largest = gpu.device.limits().max_texture_dimension_2d;
        let size = tableau.eye.window.to_array().map(|side| (side as u32).clamp(1, largest));
        let mut target = |format, sample_count| {
            let mut descriptor = TextureDescriptor { sample_count, ..describe(size, format) };
            descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
            targets.get(gpu.device, descriptor).default_view
        };
        let (canvas, depth) = (target(CANVAS_FORMAT, 1), target(DEPTH_FORMAT, samples));
        let sampled = (samples > 1).then(|| target(CANVAS_FORMAT, samples));
        let backdrop = LinearRgba::rgb(tableau.backdrop.x, tableau.backdrop.y, tableau.backdrop.z);
        let ops = Operations { load: LoadOp::Clear(backdrop.into()), store: StoreOp::Store };
        let colours = match &sampled {
            Some(sampled) => {
                RenderPassColorAttachment { ops, ..attachment(sampled, Some(&canvas)) }
            }
            None => RenderPassColorAttachment { ops, ..attachment(&canvas, None) },
        };
        let depth_ops = Some(Operations { load: LoadOp::Clear(1.0), store: StoreOp::Discard });
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(colours)],
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops,
                stencil_ops: Some(Operations { load: LoadOp::Clear(0), store: StoreOp::Discard }),
            }),
            ..default()
        });
        if tableau.draws.is_empty() {
            return canvas;
        }

        let instances: Vec<_> = tableau.draws.iter().map(Instance::of).collect();
        pass.set_stencil_reference(1);
        pass.set_bind_group(0, &*self.bind_frame(tableau), &[]);
        pass.set_vertex_buffer(1, *gpu.buffer(BufferUsages::VERTEX, &instances).slice(..));
        let (loose, mut end) = (gpu.mesh(&tableau.loose), 0);
        let layout = self.cache.get_bind_group_layout(&self.pipelines.texture_layout);
        for run in tableau.draws.chunk_by(alike) {
            let (draw, start) = (&run[0], end);
            end += run.len() as u32;
            let pipeline = self.pipelines.of(draw.style, draw.footing(), self.cache);
            let Some(pipeline) = self.cache.get_render_pipeline(pipeline) else { continue };
            let texture = self.uploaded.textures.of(&draw.texture, |texture| {
                let [across, down] = texture.repeats.map(usize::from);
                let entries = (&gpu.texture(texture), &self.pipelines.samplers[across][down]);
                gpu.device.create_bind_group(None, &layout, &BindGroupEntries::sequential(entries))
            });
            let [vertices, indices] = match &draw.mesh {
                Some(mesh) => self.uploaded.meshes.of(mesh, |mesh| gpu.mesh(mesh)),
                None => &loose,
            };
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, &**texture, &[]);
            pass.set_vertex_buffer(0, *vertices.slice(..));
            pass.set_index_buffer(*indices.slice(..), IndexFormat::Uint32);
            pass.draw_indexed(draw.indices.clone(), 0, start..end);
        }
        canvas
    }

    fn copy(
        &mut self,
        canvas: &TextureView,
        target: RenderPassColorAttachment,
        encoder: &mut CommandEncoder,
    ) {
        let layout = self.cache.get_bind_group_layout(&self.pipelines.texture_layout);
        let entries = BindGroupEntries::sequential((canvas, &self.pipelines.samplers[0][0]));
        let canvas = self.gpu.device.create_bind_group("canvas", &layout, &entries);
        let color_attachments = &[Some(target)];
        let mut pass =
            encoder.begin_render_pass(&RenderPassDescriptor { color_attachments, ..default() });
        if let Some(copy) = self.cache.get_render_pipeline(self.pipelines.copy(self.cache)) {
            pass.set_pipeline(copy);
            pass.set_bind_group(0, &*canvas, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
