//! The camera in space, and how window pixels relate to it.

use glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::art::CELL_PIXELS;

/// How a game's camera looks at its ground.
#[derive(Clone, Debug, Default)]
pub struct Optics {
    /// The side of a cell, in space.
    pub cell: f32,
    /// From the top to the bottom of what the HUD leaves free, in radians.
    pub field: f32,
    /// The steps of the zoom from far to near: the distance, and the angle below the horizon.
    pub steps: Vec<(f32, f32)>,
    pub usual_step: usize,
    /// How far the eye sees.
    pub reach: f32,
    /// The corners between which the middle of the view stays, in map pixels.
    pub bounds: [Vec2; 2],
    /// How bright unexplored ground is, as a share of what is remembered.
    pub unexplored: f32,
}

impl Optics {
    /// From map pixels.
    pub fn to_space(&self, point: Vec2) -> Vec2 {
        point * Vec2::new(1.0, -1.0) * (self.cell / CELL_PIXELS as f32)
    }

    pub fn to_map(&self, at: Vec2) -> Vec2 {
        at * Vec2::new(1.0, -1.0) * (CELL_PIXELS as f32 / self.cell)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub at: Vec3,
    /// It looks along its own negative Z, with its Y up.
    pub rotation: Quat,
    /// In window pixels, as are the next two.
    pub focal_length: f32,
    /// Where its axis meets the window.
    pub middle: Vec2,
    pub window: Vec2,
    /// The nearest and the furthest that it sees.
    pub range: [f32; 2],
}

impl Eye {
    /// One that has `field` radians from the top of its window to the bottom.
    pub fn aimed(at: Vec3, target: Vec3, field: f32, window: Vec2) -> Eye {
        let distance = at.distance(target).max(1.0);
        let ahead = (target - at).try_normalize().unwrap_or(Vec3::NEG_X);
        let up = if ahead.xy() == Vec2::ZERO { Vec3::Y } else { Vec3::Z };
        Eye {
            at,
            rotation: Quat::look_to_rh(ahead, up).inverse(),
            focal_length: window.y / 2.0 / (field / 2.0).tan(),
            middle: window / 2.0,
            window,
            range: [distance / 20.0, distance * 20.0],
        }
    }

    /// The window pixel that shows a point, and how many pixels a unit of space takes there.
    pub fn project(&self, point: Vec3) -> (Vec2, f32) {
        let seen = self.rotation.conjugate() * (point - self.at);
        let scale = self.focal_length / (-seen.z).max(self.range[0]);
        (self.middle + Vec2::new(seen.x, -seen.y) * scale, scale)
    }

    /// Whether any of a ball may be in the window.
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        let (pixel, scale) = self.project(centre);
        // Away from the axis a ball looks stretched.
        let margin = radius * scale * 1.3;
        pixel.cmpge(Vec2::splat(-margin)).all() && pixel.cmple(self.window + margin).all()
    }

    /// The way through a window pixel, one unit deep.
    pub fn ray(&self, pixel: Vec2) -> Vec3 {
        let across = (pixel - self.middle) / self.focal_length;
        self.rotation * Vec3::new(across.x, -across.y, -1.0)
    }

    /// Where the way through a pixel first meets a surface, or else where sight ends.
    pub fn trace(&self, pixel: Vec2, height: impl Fn(Vec2) -> f32) -> Vec3 {
        const STRIDES: u16 = 96;
        const HALVINGS: u32 = 14;
        let (ray, stride) = (self.ray(pixel), self.range[1] / f32::from(STRIDES));
        let along = |depth: f32| self.at + ray * depth;
        let buried = |depth: f32| along(depth).z <= height(along(depth).xy());
        let first = (1..=STRIDES).map(|it| f32::from(it) * stride).find(|&depth| buried(depth));
        let Some(mut far) = first else { return along(self.range[1]) };
        let mut near = far - stride;
        for _ in 0..HALVINGS {
            let middle = near.midpoint(far);
            *if buried(middle) { &mut far } else { &mut near } = middle;
        }
        along(far)
    }

    /// From space to clip coordinates, in which depth runs from 0 to 1.
    pub fn matrix(&self) -> Mat4 {
        let [near, far] = self.range;
        let [low, high] = [-self.middle, self.window - self.middle];
        let [low, high] = [low, high].map(|corner| corner * near / self.focal_length);
        let lens = Mat4::frustum_rh(low.x, high.x, -high.y, -low.y, near, far);
        lens * Mat4::from_rotation_translation(self.rotation, self.at).inverse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_matrix_the_projection_and_the_trace_agree_off_centre_and_on_a_slope() {
        let eye = Eye::aimed(Vec3::new(0.0, -900.0, 1400.0), Vec3::ZERO, 0.6, [1280., 720.].into());
        let eye = Eye { middle: Vec2::new(700.0, 280.0), range: [100.0, 5000.0], ..eye };
        let slope = |at: Vec2| at.x / 4.0;
        for at in [Vec2::ZERO, Vec2::new(-700.0, 400.0), Vec2::new(300.0, -350.0)] {
            let point = at.extend(slope(at));
            let (pixel, clip) = (eye.project(point).0, eye.matrix().project_point3(point));
            let drawn = (Vec2::new(clip.x, -clip.y) + 1.0) / 2.0 * eye.window;
            assert!(drawn.distance(pixel) < 0.01 && (0.0..1.0).contains(&clip.z));
            assert!(eye.trace(pixel, slope).distance(point) < 0.1);
        }
        assert!(eye.project(Vec3::ZERO).0.distance(eye.middle) < 0.01);
    }
}
