//! Uploads a scene and records its two passes.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::texture::TextureCache;
use bevy::render::view::ViewTarget;
use bytemuck::Pod;
use muster_view::scene::{Mark, Sprite};

use super::instances::{LensUniform, MarkInstance, Spans, SpriteInstance, palette_rows};
use super::pipelines::{CANVAS_FORMAT, Pipelines};
use super::{LoadedArt, Picture};

/// What stays on the GPU from frame to frame.
#[derive(Default)]
pub struct Uploaded {
    art: Option<(Arc<LoadedArt>, BindGroup)>,
    ground: Instances<SpriteInstance>,
    underfoot: Instances<MarkInstance>,
    bodies: Instances<SpriteInstance>,
    ripples: Instances<SpriteInstance>,
    spans: Instances<Spans>,
    overlay: Instances<MarkInstance>,
}

pub fn draw_scene(
    view: ViewQuery<(&ViewTarget, &ExtractedCamera)>,
    picture: Res<Picture>,
    pipelines: Res<Pipelines>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    mut textures: ResMut<TextureCache>,
    mut uploaded: Local<Uploaded>,
    mut context: RenderContext,
) {
    let (window, camera) = view.into_inner();
    let compiled = pipelines.ids.map(|id| cache.get_render_pipeline(id));
    let [Some(sprites), Some(underfoot), Some(ripples), Some(present), Some(overlay)] = compiled
    else {
        return;
    };
    let (Some(scene), Some(art)) = (&picture.scene, &picture.art) else { return };
    let Some(window_size) = camera.physical_target_size else { return };
    let gpu = Gpu { device: &device, queue: &queue, pipelines: &pipelines };
    let uploaded = &mut *uploaded;

    uploaded.art.take_if(|(bound, _)| !Arc::ptr_eq(bound, art));
    let (_, art_group) = uploaded.art.get_or_insert_with(|| (art.clone(), gpu.bind_art(art)));
    let window_lens = LensUniform::of_window(scene, window_size.as_vec2());
    let mark = |mark: &Mark| MarkInstance::new(mark);
    uploaded.overlay.fill(gpu, scene.overlay.iter().map(mark));
    if scene.is_overlay() {
        let (encoder, calls) = (context.command_encoder(), [uploaded.overlay.drawn_by(overlay)]);
        return gpu.record(encoder, window.get_color_attachment(), window_lens, art_group, &calls);
    }
    let canvas_lens = window_lens.canvas(device.limits().max_texture_dimension_2d);
    let sprite = |sprite: &Sprite| SpriteInstance::new(sprite, &art.atlas);
    uploaded.ground.fill(gpu, scene.ground.iter().filter_map(sprite));
    uploaded.underfoot.fill(gpu, scene.underfoot.iter().map(mark));
    uploaded.bodies.fill(gpu, scene.bodies.iter().filter_map(sprite));
    uploaded.ripples.fill(gpu, scene.ripples.iter().filter_map(sprite));
    uploaded.spans.fill(gpu, [Spans::new(canvas_lens, &scene.fog)]);

    let mut canvas = describe(canvas_lens.size.map(|side| side as u32), CANVAS_FORMAT);
    canvas.usage |= TextureUsages::RENDER_ATTACHMENT;
    let canvas = textures.get(&device, canvas).default_view;
    let fog_size = [scene.fog.area.width(), scene.fog.area.height()].map(|side| side as u32);
    let fog = gpu.texture(fog_size, TextureFormat::Rg8Unorm, &scene.fog.light);
    let layers = BindGroupEntries::sequential((&canvas, &fog, &pipelines.blended));
    let layers = device.create_bind_group("present", &pipelines.present_layout, &layers);

    let on_canvas = RenderPassColorAttachment {
        view: &canvas,
        depth_slice: None,
        resolve_target: None,
        ops: Operations::default(),
    };
    let encoder = context.command_encoder();
    let first = [
        uploaded.ground.drawn_by(sprites),
        uploaded.underfoot.drawn_by(underfoot),
        uploaded.bodies.drawn_by(sprites),
        uploaded.ripples.drawn_by(ripples),
    ];
    gpu.record(encoder, on_canvas, canvas_lens, art_group, &first);
    let second = [uploaded.spans.drawn_by(present), uploaded.overlay.drawn_by(overlay)];
    gpu.record(encoder, window.get_color_attachment(), window_lens, &layers, &second);
}

struct Instances<T: Pod>(RawBufferVec<T>);

impl<T: Pod> Default for Instances<T> {
    fn default() -> Self {
        Instances(RawBufferVec::new(BufferUsages::VERTEX))
    }
}

impl<T: Pod> Instances<T> {
    fn fill(&mut self, gpu: Gpu, instances: impl IntoIterator<Item = T>) {
        self.0.clear();
        self.0.extend(instances);
        self.0.reserve(self.0.len().next_power_of_two(), gpu.device);
        self.0.write_buffer(gpu.device, gpu.queue);
    }

    fn drawn_by<'a>(&'a self, pipeline: &'a RenderPipeline) -> Option<Call<'a>> {
        let count = self.0.len() as u32;
        Some(Call { pipeline, instances: self.0.buffer().filter(|_| count > 0)?, count })
    }
}

struct Call<'a> {
    pipeline: &'a RenderPipeline,
    instances: &'a Buffer,
    count: u32,
}

#[derive(Clone, Copy)]
struct Gpu<'a> {
    device: &'a RenderDevice,
    queue: &'a RenderQueue,
    pipelines: &'a Pipelines,
}

impl Gpu<'_> {
    fn texture<T: Pod>(self, size: [u32; 2], format: TextureFormat, texels: &[T]) -> TextureView {
        let (descriptor, bytes) = (describe(size, format), bytemuck::cast_slice(texels));
        let texture =
            self.device.create_texture_with_data(self.queue, &descriptor, default(), bytes);
        texture.create_view(&default())
    }

    fn bind_art(self, LoadedArt { atlas, palettes }: &LoadedArt) -> BindGroup {
        let atlas = self.texture(atlas.size(), TextureFormat::R8Uint, atlas.indices());
        let rows: Vec<_> = palettes.iter().flat_map(palette_rows).collect();
        let palettes = self.texture([256, rows.len() as u32], TextureFormat::Rgba8Uint, &rows);
        let entries = BindGroupEntries::sequential((&atlas, &palettes));
        self.device.create_bind_group("art", &self.pipelines.art_layout, &entries)
    }

    fn record(
        self,
        encoder: &mut CommandEncoder,
        target: RenderPassColorAttachment,
        lens: LensUniform,
        textures: &BindGroup,
        calls: &[Option<Call>],
    ) {
        let lens = self.device.create_buffer_with_data(&BufferInitDescriptor {
            label: Some("lens"),
            contents: bytemuck::bytes_of(&lens),
            usage: BufferUsages::UNIFORM,
        });
        let lens = BindGroupEntries::single(lens.as_entire_binding());
        let lens = self.device.create_bind_group("lens", &self.pipelines.lens_layout, &lens);

        let color_attachments = &[Some(target)];
        let mut pass =
            encoder.begin_render_pass(&RenderPassDescriptor { color_attachments, ..default() });
        pass.set_bind_group(0, &*lens, &[]);
        pass.set_bind_group(1, &**textures, &[]);
        for call in calls.iter().flatten() {
            pass.set_pipeline(call.pipeline);
            pass.set_vertex_buffer(0, *call.instances.slice(..));
            pass.draw(0..4, 0..call.count);
        }
    }
}

pub fn describe([width, height]: [u32; 2], format: TextureFormat) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: None,
        size: Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}
