//! A scene while it is being painted: sprites come in any order and leave sorted.

use glam::Vec2;
use muster_math::Area;
pub use muster_view::animator::Storey;
use muster_view::art::Rgb;
use muster_view::scene::{Lens, Mark, Rgba, Scene, Shape, Sprite};
pub use muster_view::scene::{cell_at, pixels};

pub struct Canvas {
    pub scene: Scene,
    /// The cells that the window shows any part of. They may lie off the map.
    pub view: Area,
    standing: Vec<(Storey, i32, Sprite)>,
}

impl Canvas {
    pub fn new(lens: Lens, millis: u32) -> Canvas {
        let scene = Scene { lens, millis, ..Scene::default() };
        Canvas { scene, view: lens.cells(), standing: Vec::new() }
    }

    /// Sprites with the same storey and `foot` keep the order in which they came.
    pub fn stand(&mut self, storey: Storey, foot: f32, sprite: Sprite) {
        self.standing.push((storey, foot as i32, sprite));
    }

    /// Lays a sprite's outline on the ground.
    pub fn cast_shadow(&mut self, sprite: Sprite) {
        self.stand(Storey::Shade, 0.0, Sprite { paint: sprite.paint.shadowed(), ..sprite });
    }

    pub fn underfoot(&mut self) -> Pen<'_> {
        Pen { marks: &mut self.scene.underfoot, pixel: self.scene.lens.zoom.recip().max(1.0) }
    }

    /// Its strokes are whole pixels of the window, and thicken in steps as the map is enlarged.
    pub fn overlay(&mut self) -> Pen<'_> {
        let zoom = self.scene.lens.zoom;
        Pen { marks: &mut self.scene.overlay, pixel: (zoom * 0.75).round().max(1.0) / zoom }
    }

    pub fn finish(mut self, shadows: bool) -> Scene {
        self.standing.sort_by_key(|&(storey, foot, _)| (storey, foot));
        for (storey, _, mut sprite) in self.standing {
            sprite.paint.shadow *= u8::from(shadows);
            match storey {
                Storey::Shade if !shadows => {}
                Storey::Floor => self.scene.ground.push(sprite),
                _ => self.scene.bodies.push(sprite),
            }
        }
        self.scene
    }
}

/// Adds marks to one layer.
pub struct Pen<'a> {
    marks: &'a mut Vec<Mark>,
    /// The unit of the width of strokes, in map pixels.
    pub pixel: f32,
}

impl Pen<'_> {
    fn mark(&mut self, shape: Shape, from: Vec2, to: Vec2, width: f32, colour: Rgba) {
        let width = width * self.pixel;
        self.marks.push(Mark { shape, from: from.into(), to: to.into(), width, colour });
    }

    pub fn fill(&mut self, [from, to]: [Vec2; 2], colour: Rgba) {
        self.mark(Shape::Box, from, to, 0.0, colour);
    }

    /// Fills what lies in `outer` and not in `inner`.
    pub fn surround(&mut self, inner: [Vec2; 2], outer: [Vec2; 2], colour: Rgba) {
        let inner = inner.map(|corner| corner.max(outer[0]).min(outer[1]));
        self.fill([outer[0], outer[1].with_y(inner[0].y)], colour);
        self.fill([outer[0].with_y(inner[1].y), outer[1]], colour);
        self.fill([inner[0].with_x(outer[0].x), inner[1].with_x(inner[0].x)], colour);
        self.fill([inner[0].with_x(inner[1].x), inner[1].with_x(outer[1].x)], colour);
    }

    /// A border around a rectangle.
    pub fn frame(&mut self, [from, to]: [Vec2; 2], width: f32, colour: Rgba) {
        let (low, high, rim) = (from.min(to), from.max(to), width * self.pixel);
        self.surround([low, high], [low - rim, high + rim], colour);
    }

    pub fn circle(&mut self, centre: Vec2, radius: f32, width: f32, colour: Rgba) {
        self.mark(Shape::Ring, centre - radius, centre + radius, width, colour);
    }

    /// A circle that lies on the ground, and so looks flattened.
    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Rgba) {
        let radii = Vec2::new(radius, radius * 0.66);
        self.mark(Shape::Ring, centre - radii, centre + radii, width, colour);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Rgba) {
        self.mark(Shape::Line, from, to, width, colour);
    }
}

pub fn corners(area: Area) -> [Vec2; 2] {
    [area.min, area.max.offset(1, 1)].map(|cell| pixels(cell.corner()))
}

/// `opacity` runs from 0 to 1.
pub fn faded([red, green, blue]: Rgb, opacity: f32) -> Rgba {
    [red, green, blue, (opacity * 255.0) as u8]
}
