//! One player's fog: how many eyes are on each cell, and which cells have ever been seen.

use std::ops::Range;

use muster_math::{Cell, Grid};
use serde::{Deserialize, Serialize};

/// The longest sight, in cells.
pub const MAX_SIGHT: i32 = 31;
const RADII: usize = MAX_SIGHT as usize + 1;

/// For each radius, how far each row of the disc extends to either side.
static HALF_WIDTHS: [[u8; RADII]; RADII] = {
    let mut table = [[0; RADII]; RADII];
    let mut entry = 0;
    while entry < RADII * RADII {
        let (radius, row) = (entry / RADII, entry % RADII);
        // The extra half cell keeps single cells from sticking out at the four poles.
        table[radius][row] = (radius * radius + radius).saturating_sub(row * row).isqrt() as u8;
        entry += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Disc {
    pub centre: Cell,
    pub radius: u8,
}

impl Disc {
    pub fn rows(self) -> Range<i32> {
        self.centre.y - i32::from(self.radius)..self.centre.y + i32::from(self.radius) + 1
    }

    #[inline]
    pub fn span(self, row: i32) -> Range<i32> {
        let away = row.abs_diff(self.centre.y);
        if away > self.radius.into() {
            return 0..0;
        }
        let half = i32::from(HALF_WIDTHS[usize::from(self.radius)][away as usize]);
        self.centre.x - half..self.centre.x + half + 1
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |y| self.span(y).map(move |x| Cell::new(x, y)))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Fog {
    /// A bit for each cell.
    #[serde(with = "serde_bytes")]
    explored: Vec<u8>,
    /// Wrapping, so a count is wrong only while an exact multiple of 65,536 eyes are on a cell.
    #[serde(skip)]
    watchers: Grid<u16>,
}

impl Fog {
    /// Closes every eye.
    pub fn reset(&mut self, width: i32, height: i32) {
        self.watchers = Grid::filled(width, height, 0);
        self.explored.resize(self.watchers.values().len().div_ceil(8), 0);
    }

    #[inline]
    pub fn watched(&self, cell: Cell) -> bool {
        self.watchers.get(cell).is_some_and(|&count| count > 0)
    }

    #[inline]
    pub fn explored(&self, cell: Cell) -> bool {
        self.watchers.index_of(cell).is_some_and(|at| self.explored[at / 8] & 1 << (at % 8) != 0)
    }

    pub fn explore(&mut self, cell: Cell) {
        if let Some(at) = self.watchers.index_of(cell) {
            self.explored[at / 8] |= 1 << (at % 8);
        }
    }

    pub fn open(&mut self, disc: Disc) {
        disc.rows().for_each(|row| self.gain(row, disc.span(row)));
    }

    pub fn close(&mut self, disc: Disc) {
        disc.rows().for_each(|row| self.lose(row, disc.span(row)));
    }

    /// Adds an eye to some cells of a row, or takes it off them. The lowest bit is the column `left`.
    pub fn watch(&mut self, row: i32, left: i32, mut cells: u128, open: bool) {
        while cells != 0 {
            let first = cells.trailing_zeros();
            let start = left + first as i32;
            let span = start..start + (cells >> first).trailing_ones() as i32;
            if open {
                self.gain(row, span)
            } else {
                self.lose(row, span)
            }
            cells &= cells.wrapping_add(1 << first);
        }
    }

    /// Moves an eye, touching only the cells that it gains and loses.
    pub fn shift(&mut self, from: Disc, to: Disc) {
        if from.centre.distance_squared(to.centre) > 2 {
            self.close(from);
            return self.open(to);
        }
        for row in from.rows().start.min(to.rows().start)..from.rows().end.max(to.rows().end) {
            let (old, new) = (from.span(row), to.span(row));
            self.gain(row, new.start..new.end.min(old.start));
            self.gain(row, new.start.max(old.end)..new.end);
            self.lose(row, old.start..old.end.min(new.start));
            self.lose(row, old.start.max(new.end)..old.end);
        }
    }

    #[inline]
    fn gain(&mut self, row: i32, span: Range<i32>) {
        for at in self.indices(row, span) {
            let count = &mut self.watchers.values_mut()[at];
            if *count == 0 {
                self.explored[at / 8] |= 1 << (at % 8);
            }
            *count = count.wrapping_add(1);
        }
    }

    #[inline]
    fn lose(&mut self, row: i32, span: Range<i32>) {
        for at in self.indices(row, span) {
            let count = &mut self.watchers.values_mut()[at];
            *count = count.wrapping_sub(1);
        }
    }

    #[inline]
    fn indices(&self, row: i32, span: Range<i32>) -> Range<usize> {
        let (start, end) = (span.start.max(0), span.end.min(self.watchers.width()));
        if start >= end || !(0..self.watchers.height()).contains(&row) {
            return 0..0;
        }
        let base = row * self.watchers.width();
        (base + start) as usize..(base + end) as usize
    }
}

#[cfg(test)]
mod tests {
    use muster_math::Rng;

    use super::*;

    #[test]
    fn a_shifted_eye_sees_what_a_fresh_one_does() {
        let (mut rng, mut fog) = (Rng::new(1), Fog::default());
        fog.reset(24, 20);
        let mut disc = Disc { centre: Cell::new(3, 3), radius: 5 };
        fog.open(disc);
        for _ in 0..2000 {
            let Cell { x, y } = disc.centre.offset(rng.between(-1, 1), rng.between(-2, 2));
            let centre = Cell::new(x.clamp(0, 23), y.clamp(0, 19));
            let next = Disc { centre, radius: rng.below(9) as u8 };
            fog.shift(std::mem::replace(&mut disc, next), next);
            for cell in fog.watchers.area().cells() {
                let inside = disc.span(cell.y).contains(&cell.x);
                assert_eq!(fog.watchers[cell], u16::from(inside));
                assert!(fog.explored(cell) || !inside);
            }
        }
    }
}
