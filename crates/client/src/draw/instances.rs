//! A scene in the form that the shaders read. Each type here mirrors one of theirs.

use bevy::math::Vec2;
use bevy::render::render_resource::VertexFormat;
use bytemuck::{Pod, Zeroable};
use muster_stage::Atlas;
use muster_view::art::CELL_PIXELS;
use muster_view::scene::{Colours, Fog, Mark, Paint, Scene, Sprite};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LensUniform {
    origin: [f32; 2],
    pub size: [f32; 2],
    scale: f32,
    millis: u32,
    linear: u32,
    padding: u32,
}

impl LensUniform {
    /// Shaders count time in floats, which hold whole numbers only up to here.
    const CLOCK_WRAP: u32 = 1 << 24;

    pub fn of_window(scene: &Scene, size: Vec2) -> LensUniform {
        LensUniform {
            origin: scene.lens.origin,
            size: size.into(),
            scale: scene.lens.zoom,
            millis: scene.millis % Self::CLOCK_WRAP,
            linear: 1,
            padding: 0,
        }
    }

    /// The canvas that covers this window, on whole map pixels. From far away it leaves some out,
    /// so as to stay within twice the window's size and within `largest_side`.
    pub fn canvas(self, largest_side: u32) -> LensUniform {
        let in_view = Vec2::from(self.size) / self.scale;
        let fitting = (largest_side - 4) as f32 / in_view.max_element();
        let scale = (self.scale * 2.0).min(fitting).min(1.0);
        let origin = ((Vec2::from(self.origin) * scale).floor() - 1.0) / scale;
        let size = (in_view * scale).ceil() + 3.0;
        LensUniform { origin: origin.into(), size: size.into(), scale, linear: 0, ..self }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SpriteInstance {
    corner: [i32; 2],
    slot: [u16; 4],
    tint: [u8; 4],
    paint: [u8; 4],
}

impl SpriteInstance {
    pub const FORMAT: &[VertexFormat] = {
        use VertexFormat::*;
        &[Sint32x2, Uint16x4, Unorm8x4, Uint8x4]
    };

    /// A frame that its sheet lacks is left out.
    pub fn new(sprite: &Sprite, atlas: &Atlas) -> Option<SpriteInstance> {
        let slot = atlas.slot(sprite.sheet, sprite.frame)?;
        let Paint { palette, opacity, shadow, tint } = sprite.paint;
        let [left, top] = slot.inset.map(i32::from);
        let left = if sprite.mirrored { -left - i32::from(slot.size[0]) } else { left };
        Some(SpriteInstance {
            corner: [sprite.corner[0] + left, sprite.corner[1] + top],
            slot: [slot.place[0], slot.place[1], slot.size[0], slot.size[1]],
            tint,
            paint: [palette, opacity, shadow, sprite.mirrored.into()],
        })
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MarkInstance {
    ends: [[f32; 2]; 2],
    width: f32,
    colour: [u8; 4],
    shape: u32,
}

impl MarkInstance {
    pub const FORMAT: &[VertexFormat] = {
        use VertexFormat::*;
        &[Float32x4, Float32, Unorm8x4, Uint32]
    };

    pub fn new(&Mark { shape, from, to, width, colour }: &Mark) -> MarkInstance {
        MarkInstance { ends: [from, to], width, colour, shape: shape as u32 }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Spans {
    canvas: [[f32; 2]; 2],
    fog: [f32; 4],
}

impl Spans {
    pub const FORMAT: &[VertexFormat] = &[VertexFormat::Float32x4; 2];

    pub fn new(canvas: LensUniform, Fog { area, .. }: &Fog) -> Spans {
        let cells = [area.min.x, area.min.y, area.width(), area.height()];
        Spans {
            canvas: [canvas.origin, canvas.size.map(|side| side / canvas.scale)],
            fog: cells.map(|cells| (cells * CELL_PIXELS) as f32),
        }
    }
}

/// A palette's two rows of texels: its colours with their roles, and the cycle or the cover of each.
pub fn palette_rows(palette: &Colours) -> [[[u8; 4]; 256]; 2] {
    const CYCLES: u8 = 1;
    const SHADOW: u8 = 2;
    const GLOWS: u8 = 4;
    let role = if palette.cover.is_some() { GLOWS } else { 0 };
    let mut colours = palette.by_index.map(|[red, green, blue]| [red, green, blue, role]);
    palette.shadow.into_iter().for_each(|index| colours[usize::from(index)][3] = SHADOW);
    let mut cycles = palette.cover.unwrap_or([0; 256]).map(|cover| [cover, 0, 0, 0]);
    for cycle in &palette.cycles {
        let [low, high] = cycle.millis.max(1).to_le_bytes();
        for index in (usize::from(cycle.first)..256).take(cycle.length.into()) {
            colours[index][3] |= CYCLES;
            cycles[index] = [cycle.first, cycle.length, low, high];
        }
    }
    [colours, cycles]
}
