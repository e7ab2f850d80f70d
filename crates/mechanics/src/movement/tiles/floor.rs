//! Who holds each cell, and short searches around them.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use muster_math::{Area, Cell, Grid, Pos};
use muster_nav::Mover;

use crate::{Routes, rules::Realm};

/// The eight steps, clockwise from north.
pub(super) const COMPASS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// A search looks this many cells to each side, and at this many in all.
const REACH: i32 = 7;
const EFFORT: usize = 160;
const SIDE: usize = 2 * REACH as usize + 1;

/// For the surface and the air, the walker that holds each cell. It is laid anew in every tick.
#[derive(Resource, Default)]
pub(crate) struct Floor {
    levels: [Grid<Option<u32>>; 2],
    /// What there is to clear, so that an empty map costs nothing.
    trodden: Vec<(usize, Cell)>,
}

/// One walker's way of standing on the floor. Its place is the top left cell that it covers.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub walker: u32,
    pub mover: Mover,
}

impl Footing {
    fn level(self) -> usize {
        usize::from(self.mover.layer == Realm::Air as u8)
    }

    pub fn area(self, place: Cell) -> Area {
        Area::new(place, self.mover.size.into(), self.mover.size.into())
    }

    pub fn place(self, at: Pos) -> Cell {
        Area::around(at, self.mover.size.into()).min
    }

    pub fn centre(self, place: Cell) -> Pos {
        self.area(place).centre()
    }

    /// Where a step leads, if the ground allows it without cutting a corner.
    pub fn step(self, routes: &Routes, from: Cell, (dx, dy): (i32, i32)) -> Option<Cell> {
        let fits = |dx, dy| routes.fits(self.mover, self.centre(from.offset(dx, dy)));
        let open = fits(dx, dy) && (dx == 0 || dy == 0 || fits(dx, 0) && fits(0, dy));
        open.then_some(from.offset(dx, dy))
    }

    /// Searches the `open` places around one, until it finds one that is `enough`.
    pub fn explore(
        self,
        routes: &Routes,
        from: Cell,
        open: impl Fn(Cell) -> bool,
        mut enough: impl FnMut(Cell) -> bool,
    ) -> Search {
        let mut search = Search { from, came_by: [None; SIDE * SIDE], found: Vec::new() };
        let mut frontier = VecDeque::from([from]);
        while let Some(place) = frontier.pop_front().filter(|_| search.found.len() < EFFORT) {
            // Straight steps first, so that ways do not zigzag.
            for heading in [0, 2, 4, 6, 1, 3, 5, 7] {
                let (dx, dy) = COMPASS[usize::from(heading)];
                let next = place.offset(dx, dy);
                let fresh = search.index(next).filter(|&it| search.came_by[it].is_none());
                let Some(index) = fresh.filter(|_| next != from && open(next)) else { continue };
                if self.step(routes, place, (dx, dy)).is_some() {
                    search.came_by[index] = Some(heading);
                    search.found.push(next);
                    frontier.push_back(next);
                    if enough(next) {
                        return search;
                    }
                }
            }
        }
        search
    }
}

pub(super) struct Search {
    from: Cell,
    came_by: [Option<u8>; SIDE * SIDE],
    /// Nearest first.
    pub found: Vec<Cell>,
}

impl Search {
    fn index(&self, place: Cell) -> Option<usize> {
        let (x, y) = (place.x - self.from.x + REACH, place.y - self.from.y + REACH);
        Area::of(self.from).grown(REACH).contains(place).then(|| y as usize * SIDE + x as usize)
    }

    /// The way to a place that was found, last step first.
    pub fn way_to(&self, place: Cell) -> Vec<Cell> {
        let back = |&place: &Cell| {
            let (dx, dy) = COMPASS[usize::from(self.came_by[self.index(place)?]?)];
            Some(place.offset(-dx, -dy)).filter(|&before| before != self.from)
        };
        std::iter::successors(Some(place), back).collect()
    }
}

impl Floor {
    pub(super) fn clear(&mut self, map: Area) {
        for (level, cell) in self.trodden.drain(..) {
            self.levels[level][cell] = None;
        }
        if self.levels[0].area() != map {
            self.levels = [(); 2].map(|()| Grid::filled(map.width(), map.height(), None));
        }
    }

    /// Another walker who holds any of the cells that one would cover.
    pub(super) fn holder(&self, footing: Footing, place: Cell) -> Option<usize> {
        let level = &self.levels[footing.level()];
        let other = |cell| level.get(cell)?.filter(|&walker| walker != footing.walker);
        let found = match footing.mover.size {
            1 => other(place),
            _ => footing.area(place).cells().find_map(other),
        };
        found.map(|walker| walker as usize)
    }

    /// All such walkers, some of them more than once.
    pub(super) fn holders(&self, footing: Footing, place: Cell) -> impl Iterator<Item = usize> {
        let level = &self.levels[footing.level()];
        let held = footing.area(place).cells().filter_map(|cell| *level.get(cell)?);
        held.filter(move |&walker| walker != footing.walker).map(|walker| walker as usize)
    }

    /// Takes those of a place's cells that are free.
    pub(super) fn take(&mut self, footing: Footing, place: Cell) {
        for cell in footing.area(place).cells() {
            if let Some(holder @ None) = self.levels[footing.level()].get_mut(cell) {
                *holder = Some(footing.walker);
                self.trodden.push((footing.level(), cell));
            }
        }
    }

    pub(super) fn leave(&mut self, footing: Footing, place: Cell) {
        for cell in footing.area(place).cells() {
            if let Some(holder) = self.levels[footing.level()].get_mut(cell) {
                holder.take_if(|walker| *walker == footing.walker);
            }
        }
    }
}
