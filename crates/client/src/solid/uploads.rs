//! Meshes and textures on the GPU. Each stays there for as long as the stage keeps it.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use bevy::prelude::default;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bytemuck::Pod;
use image::RgbaImage;
use image::imageops::thumbnail;
use muster_view::diorama::{Mesh, Texture};

use crate::draw::describe;

/// By the address of the original, which the weak reference keeps from being reused.
pub struct Copies<T, C>(HashMap<usize, (Weak<T>, C)>);

impl<T, C> Default for Copies<T, C> {
    fn default() -> Self {
        Copies(HashMap::new())
    }
}

impl<T, C> Copies<T, C> {
    pub fn of(&mut self, original: &Arc<T>, copy: impl FnOnce(&T) -> C) -> &C {
        let entry = self.0.entry(Arc::as_ptr(original).addr());
        &entry.or_insert_with(|| (Arc::downgrade(original), copy(original))).1
    }

    pub fn sweep(&mut self) {
        self.0.retain(|_, (original, _)| original.strong_count() > 0);
    }
}

#[derive(Clone, Copy)]
pub struct Gpu<'a> {
    pub device: &'a RenderDevice,
    pub queue: &'a RenderQueue,
}

impl Gpu<'_> {
    pub fn buffer<T: Pod>(self, usage: BufferUsages, items: &[T]) -> Buffer {
        let contents = bytemuck::cast_slice(items);
        self.device.create_buffer_with_data(&BufferInitDescriptor { label: None, contents, usage })
    }

    /// Its vertices and its indices.
    pub fn mesh(self, mesh: &Mesh) -> [Buffer; 2] {
        [
            self.buffer(BufferUsages::VERTEX, &mesh.vertices),
            self.buffer(BufferUsages::INDEX, &mesh.indices),
        ]
    }

    pub fn texels(self, descriptor: &TextureDescriptor, bytes: &[u8]) -> TextureView {
        let texture =
            self.device.create_texture_with_data(self.queue, descriptor, default(), bytes);
        texture.create_view(&default())
    }

    /// With its smaller levels. Those that the card cannot hold are left out.
    pub fn texture(self, Texture { picture, halvings, .. }: &Texture) -> TextureView {
        let halve = |level: &RgbaImage| {
            let (width, height) = level.dimensions();
            (width.max(height) > 1)
                .then(|| thumbnail(level, (width / 2).max(1), (height / 2).max(1)))
        };
        let largest = self.device.limits().max_texture_dimension_2d;
        let levels = std::iter::successors(Some(picture.clone()), halve);
        let levels = levels.filter(|level| level.width().max(level.height()) <= largest);
        let levels: Vec<_> = levels.take((*halvings as usize).saturating_add(1)).collect();
        let descriptor = TextureDescriptor {
            mip_level_count: levels.len() as u32,
            ..describe(levels[0].dimensions().into(), TextureFormat::Rgba8Unorm)
        };
        self.texels(
            &descriptor,
            &Vec::from_iter(levels.into_iter().map(RgbaImage::into_raw)).concat(),
        )
    }
}
