//! The router, asked in map coordinates. Land may be routed on a finer grid than the map's.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use muster_math::{Area, CELL, Cell, Grid, Pos};
use muster_nav::{Leg, Mover, Router};

use crate::rules::Realm;

/// What a game knows of the ground beyond the map's cells. Where it is empty, the ground is flat
/// and walked by whole cells. It is not saved: the game puts it in place with the map.
#[derive(Resource, Clone, Default)]
pub struct Relief {
    /// With [`Relief::GRAIN`] values along each side of a cell, or half as many.
    pub walkable: Grid<bool>,
    /// For each cell. From the ground, nobody sees past a higher one.
    pub heights: Grid<u8>,
}

impl Relief {
    pub const GRAIN: i32 = 4;

    /// Added to the height of a cell that nobody on the ground sees past.
    pub const SCREEN: u8 = 128;

    pub(crate) fn is_fine(&self) -> bool {
        self.walkable.width() > 0
    }

    /// The fine cells whose middles lie in a box around a point.
    pub(crate) fn cells_in(extents: [u16; 4], at: Pos, grain: i32) -> Area {
        let ([left, up, right, down], half) = (extents.map(i32::from), CELL / grain / 2);
        let fine = |x, y| (at + Pos::new(x, y)).scaled(grain, 1).cell();
        Area {
            min: fine(half - 1 - left, half - 1 - up),
            max: fine(right - half - 1, down - half - 1),
        }
    }
}

#[derive(Resource)]
pub struct Routes {
    router: Router,
    /// By how many bits the land layer is finer than the map.
    shift: u32,
}

impl Default for Routes {
    fn default() -> Routes {
        Routes::new(Router::new(Vec::new(), &[]), 1)
    }
}

/// From map coordinates to a layer's own, and back.
#[derive(Clone, Copy)]
struct Scale(u32);

impl Scale {
    #[inline]
    fn up(self, at: Pos) -> Pos {
        Pos::new(at.x << self.0, at.y << self.0)
    }

    #[inline]
    fn down(self, at: Pos) -> Pos {
        Pos::new(at.x >> self.0, at.y >> self.0)
    }

    #[inline]
    fn area(self, area: Area) -> Area {
        let corner = |cell: Cell| Cell::new(cell.x << self.0, cell.y << self.0);
        Area { min: corner(area.min), max: corner(area.max.offset(1, 1)).offset(-1, -1) }
    }
}

/// Each of these is the [`Router`]'s method of the same name.
impl Routes {
    pub(crate) fn new(router: Router, grain: i32) -> Routes {
        Routes { router, shift: grain.ilog2() }
    }

    /// How many cells of the land layer lie along the side of one of the map's.
    pub(crate) fn grain(&self) -> i32 {
        1 << self.shift
    }

    #[inline]
    fn scale(&self, mover: Mover) -> Scale {
        Scale(if mover.layer == Realm::Land as u8 { self.shift } else { 0 })
    }

    #[inline]
    pub fn fits(&self, mover: Mover, at: Pos) -> bool {
        self.router.fits(mover, self.scale(mover).up(at))
    }

    #[inline]
    pub fn clear_line(&self, mover: Mover, from: Pos, to: Pos) -> bool {
        let scale = self.scale(mover);
        self.router.clear_line(mover, scale.up(from), scale.up(to))
    }

    pub fn nearest_fit(&self, mover: Mover, at: Pos) -> Option<Pos> {
        let scale = self.scale(mover);
        self.router.nearest_fit(mover, scale.up(at)).map(|at| scale.down(at))
    }

    pub fn region(&mut self, mover: Mover, at: Pos) -> Option<u32> {
        self.router.region(mover, self.scale(mover).up(at))
    }

    pub fn reachable(&mut self, mover: Mover, from: Pos, goal: Area) -> bool {
        let scale = self.scale(mover);
        self.router.reachable(mover, scale.up(from), scale.area(goal))
    }

    pub fn nearest_reachable(&mut self, mover: Mover, from: Pos, goal: Pos) -> Pos {
        let scale = self.scale(mover);
        scale.down(self.router.nearest_reachable(mover, scale.up(from), scale.up(goal)))
    }

    #[inline]
    pub fn next(&mut self, mover: Mover, from: Pos, goal: Area) -> Leg {
        let scale = self.scale(mover);
        match self.router.next(mover, scale.up(from), scale.area(goal)) {
            Leg::Toward(point) => Leg::Toward(scale.down(point)),
            Leg::Arrived => Leg::Arrived,
        }
    }

    pub fn landmark(&mut self, mover: Mover, from: Pos, goal: Area) -> Option<Pos> {
        let scale = self.scale(mover);
        self.router.landmark(mover, scale.up(from), scale.area(goal)).map(|at| scale.down(at))
    }

    pub fn distance(&mut self, mover: Mover, from: Pos, goal: Area) -> Option<i32> {
        let scale = self.scale(mover);
        self.router.distance(mover, scale.up(from), scale.area(goal)).map(|far| far >> scale.0)
    }
}

impl Deref for Routes {
    type Target = Router;
    #[inline]
    fn deref(&self) -> &Router {
        &self.router
    }
}

impl DerefMut for Routes {
    #[inline]
    fn deref_mut(&mut self) -> &mut Router {
        &mut self.router
    }
}
