//! The heights of a map. Its corners are counted from the south-west, as its file has them.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use muster_formats::w3map::{
    W3Map,
    ground::{Corner, Ground},
};
use muster_math::{Area, Cell, Grid};
use muster_view::terrain::hash;

/// The side of a tile, which is also the height of a cliff.
pub const TILE: f32 = 128.0;
/// The cliff level that has no height.
pub const GROUND_LEVEL: f32 = 2.0;
/// South-west, south-east, north-west and north-east.
pub const CORNERS: [(i32, i32); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
/// How many corners each way the swell is smoothed over, twice.
const SWELL_REACH: i32 = 3;

pub struct Survey {
    map: Arc<W3Map>,
    /// Cliff levels, in which the foot of a ramp is half a level up.
    levels: Grid<f32>,
    swell: Grid<f32>,
    /// From a corner's water to its surface.
    water_offset: f32,
}

fn blend([a, b, c, d]: [f32; 4], within: Vec2) -> f32 {
    let (south, north) = (a + (b - a) * within.x, c + (d - c) * within.x);
    south + (north - south) * within.y
}

/// The values at the corners around a point of a grid, blended.
pub fn between(point: Vec2, value: impl Fn(Cell) -> f32) -> f32 {
    let (low, within) = (point.floor().as_ivec2(), point.fract_gl());
    blend(CORNERS.map(|(x, y)| value(Cell::new(low.x + x, low.y + y))), within)
}

/// From -1 to 1, changing over about one unit.
pub fn noise(point: Vec2) -> f32 {
    between(point, |corner| (hash(corner, 7) & 255) as f32 / 127.5 - 1.0)
}

impl Survey {
    pub fn new(map: Arc<W3Map>, water_offset: f32) -> Survey {
        let empty = || Grid::filled(1, 1, 0.0);
        let mut survey = Survey { map, levels: empty(), swell: empty(), water_offset };
        let far = survey.tiles().max;
        let level = |corner| f32::from(survey.corner(corner).cliff_level);
        let mut levels = Grid::from_fn(far.x + 2, far.y + 2, level);
        for tile in survey.tiles().cells().filter(|&tile| survey.is_ramp(tile)) {
            let corners = CORNERS.map(|(x, y)| tile.offset(x, y));
            let foot = corners.map(level).into_iter().fold(f32::MAX, f32::min);
            corners
                .into_iter()
                .filter(|&it| level(it) == foot)
                .for_each(|it| levels[it] = foot + 0.5);
        }
        survey.levels = levels;
        let top = |corner| survey.top(survey.place(corner));
        let mut swell = Grid::from_fn(far.x + 2, far.y + 2, top);
        for (x, y) in [(1, 0), (0, 1), (1, 0), (0, 1)] {
            swell = Grid::from_fn(far.x + 2, far.y + 2, |corner| {
                let near = (-SWELL_REACH..=SWELL_REACH).map(|it| corner.offset(it * x, it * y));
                near.map(|it| swell[survey.clamp(it)]).sum::<f32>() / (2 * SWELL_REACH + 1) as f32
            });
        }
        Survey { swell, ..survey }
    }

    pub fn ground(&self) -> &Ground {
        self.map.ground.as_ref().expect("a landscape has ground")
    }

    /// Each goes by its south-west corner.
    pub fn tiles(&self) -> Area {
        Area::new(Cell::new(0, 0), self.ground().width as i32, self.ground().height as i32)
    }

    pub fn clamp(&self, corner: Cell) -> Cell {
        let Ground { width, height, .. } = *self.ground();
        Cell::new(corner.x.clamp(0, width as i32), corner.y.clamp(0, height as i32))
    }

    pub fn corner(&self, corner: Cell) -> &Corner {
        let (ground, Cell { x, y }) = (self.ground(), self.clamp(corner));
        &ground.corners[y as usize * (ground.width as usize + 1) + x as usize]
    }

    pub fn corners(&self, tile: Cell) -> [&Corner; 4] {
        CORNERS.map(|(x, y)| self.corner(tile.offset(x, y)))
    }

    /// Of a corner, in space.
    pub fn place(&self, corner: Cell) -> Vec2 {
        Vec2::new(corner.x as f32, corner.y as f32 - self.ground().height as f32) * TILE
    }

    /// From the game's world to space.
    pub fn locate(&self, world: [f32; 2]) -> Vec2 {
        Vec2::from(world) - Vec2::from(self.ground().origin) + self.place(Cell::new(0, 0))
    }

    /// In tiles from the south-west, and on the map.
    pub fn in_tiles(&self, at: Vec2) -> Vec2 {
        let size = Vec2::new(self.ground().width as f32, self.ground().height as f32);
        (at / TILE + size.with_x(0.0)).max(Vec2::ZERO).min(size)
    }

    pub fn is_cliff(&self, tile: Cell) -> bool {
        let [first, rest @ ..] = self.corners(tile).map(|it| it.cliff_level);
        rest != [first; 3]
    }

    /// Whether it is the sloping part of a ramp.
    pub fn is_ramp(&self, tile: Cell) -> bool {
        let corners = self.corners(tile);
        let [a, b, c, d] = corners.map(|it| it.cliff_level);
        corners.iter().all(|it| it.ramp) && (a != d || b != c)
    }

    pub fn is_level(&self, tile: Cell) -> bool {
        let [first, rest @ ..] = CORNERS.map(|(x, y)| self.levels[self.clamp(tile.offset(x, y))]);
        rest == [first; 3]
    }

    /// The height without the cliffs.
    pub fn hills(&self, at: Vec2) -> f32 {
        between(self.in_tiles(at), |corner| self.corner(corner).height as f32 / 4.0)
    }

    /// The cliff levels, blended evenly.
    pub fn level(&self, at: Vec2) -> f32 {
        between(self.in_tiles(at), |corner| self.levels[self.clamp(corner)])
    }

    /// Between two levels it climbs evenly on a ramp, and elsewhere in one ragged step.
    pub fn height(&self, at: Vec2) -> f32 {
        let (point, mut level) = (self.in_tiles(at), self.level(at));
        if level.fract() > 0.0 {
            let ramp = between(point, |corner| self.corner(corner).ramp.into());
            let ragged = level.fract() + 0.1 * noise(point * 2.0) + 0.05 * noise(point * 5.0);
            let climbed = ((ragged - 0.5) / 0.5 + 0.5).clamp(0.0, 1.0);
            let stepped = level.floor() + climbed * climbed * (3.0 - 2.0 * climbed);
            level = stepped + (level - stepped) * ramp * ramp;
        }
        self.hills(at) + (level - GROUND_LEVEL) * TILE
    }

    /// Of the water on a tile, if any of its corners has some.
    pub fn water(&self, tile: Cell, at: Vec2) -> Option<f32> {
        let corners = self.corners(tile);
        let wet = corners.iter().find(|it| it.water)?;
        let heights = corners.map(|it| if it.water { it } else { wet }.water_height as f32 / 4.0);
        Some(blend(heights, (at - self.place(tile)) / TILE) + self.water_offset)
    }

    pub fn top(&self, at: Vec2) -> f32 {
        let point = self.in_tiles(at);
        let water = self.water(
            Cell::new(point.x as i32, point.y as i32),
            point * TILE + self.place(Cell::new(0, 0)),
        );
        self.height(at).max(water.unwrap_or(f32::MIN))
    }

    pub fn swell(&self, at: Vec2) -> f32 {
        between(self.in_tiles(at), |corner| self.swell[self.clamp(corner)])
    }
}

/// Of a surface, from its heights `step` away.
pub fn normal(at: Vec2, step: f32, height: impl Fn(Vec2) -> f32) -> Vec3 {
    let fall = |way: Vec2| height(at - way * step) - height(at + way * step);
    Vec3::new(fall(Vec2::X), fall(Vec2::Y), 2.0 * step).normalize()
}
