//! How the game's world units lie on the engine's map.
//!
//! A cell is 64 world units, the grid that buildings stand on, and holds four pathing cells. The
//! game's Y runs north and the engine's south.

// Reals come only from maps and scripts, and meet only operations that IEEE 754 fixes.
#![allow(clippy::float_arithmetic)]

use bevy_ecs::prelude::*;
use muster_formats::w3map::ground::Ground;
use muster_math::{Angle, Area, CELL, Cell, Pos};

/// In a second.
pub const TICKS: u32 = 20;
/// Position units in a world unit.
pub const UNIT: i32 = 4;
/// Cells along the side of a terrain tile.
pub const TILE: i32 = 2;
/// Pathing cells along the side of a cell.
pub const GRAIN: i32 = 2;
/// Positions stay within this, so that no sum of them overflows.
const FARTHEST: f32 = (1 << 22) as f32;

pub const fn length(world_units: i32) -> i32 {
    world_units.saturating_mul(UNIT)
}

/// The same for a script's real.
pub fn distance(world_units: f32) -> i32 {
    (world_units * UNIT as f32).clamp(-FARTHEST, FARTHEST).round() as i32
}

pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS as f32).round().min(1e9) as u32
}

/// The pathing cell that a point is in.
pub const fn fine(at: Pos) -> Cell {
    at.scaled(GRAIN, 1).cell()
}

/// The game counts degrees against the clock from east.
pub fn angle(degrees: f32) -> Angle {
    Angle(((90.0 - degrees) * (256.0 / 360.0)).round() as i64 as u8)
}

pub fn degrees(angle: Angle) -> f32 {
    f32::from(64_u8.wrapping_sub(angle.0)) * (360.0 / 256.0)
}

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Space {
    /// The north-west corner, in world units.
    corner: [f32; 2],
    pub cells: Area,
}

impl Space {
    pub fn of(ground: &Ground) -> Space {
        let [width, height] = [ground.width, ground.height].map(|tiles| tiles as i32 * TILE);
        let [west, south] = ground.origin;
        let corner = [west, south + (height * CELL / UNIT) as f32];
        Space { corner, cells: Area::new(Cell::new(0, 0), width, height) }
    }

    /// The nearest point on the map.
    pub fn pos(self, x: f32, y: f32) -> Pos {
        self.cells.nearest_point(self.unbounded(x, y))
    }

    pub fn unbounded(self, x: f32, y: f32) -> Pos {
        Pos::new(distance(x - self.corner[0]), distance(self.corner[1] - y))
    }

    pub fn world(self, at: Pos) -> [f32; 2] {
        [self.corner[0] + at.x as f32 / UNIT as f32, self.corner[1] - at.y as f32 / UNIT as f32]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_compass_runs_the_other_way_from_east() {
        let facings = [0.0, 90.0, 180.0, 270.0, -90.0, 450.0].map(angle);
        assert_eq!(facings, [64, 0, 192, 128, 128, 0].map(Angle));
        assert_eq!(degrees(Angle::SOUTH), 270.0);
    }
}
