//! Sight over uneven ground. An eye on the ground sees the edge of what is higher, and nothing
//! behind that.

use std::ops::Range;

use muster_math::{Area, Cell, Grid};

use super::{Disc, Fog, fog::MAX_SIGHT};
use crate::{Body, Owner, Relief, rules::Realm};

/// The bit of a row that stands for the eye's own column.
const MIDDLE: i32 = 63;

/// The cells that an eye sees, by rows from the north.
type View = [u128; 2 * MAX_SIGHT as usize + 1];

/// A disc, and the height from which it is seen. A flyer's has none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lookout {
    pub owner: Owner,
    disc: Disc,
    level: Option<u8>,
}

impl Lookout {
    pub fn of(body: &Body, heights: &Grid<u8>) -> Lookout {
        let disc = Disc { centre: body.at.cell(), radius: body.sight };
        let level = heights.get(disc.centre).filter(|_| body.realm != Realm::Air);
        Lookout { owner: body.owner, disc, level: level.map(|it| it % Relief::SCREEN) }
    }

    pub fn reaches(self, area: Area) -> bool {
        area.grown(self.disc.radius.into()).contains(self.disc.centre)
    }

    /// Adds its eye to the cells that it sees, or takes it off them.
    pub fn stamp(self, fog: &mut Fog, heights: &Grid<u8>, open: bool) {
        let Cell { x, y } = self.disc.centre;
        let view = self.view(heights);
        self.disc.rows().for_each(|row| fog.watch(row, x - MIDDLE, row_of(&view, row - y), open));
    }

    /// Moves its eye. After a single step, only the cells that it gains and loses are touched.
    pub fn shift(self, to: Lookout, fog: &mut Fog, heights: &Grid<u8>) {
        let (old, new) = (self.disc, to.disc);
        if old.centre.distance_squared(new.centre) > 2 {
            self.stamp(fog, heights, false);
            return to.stamp(fog, heights, true);
        }
        let (before, after, left) = (self.view(heights), to.view(heights), new.centre.x - MIDDLE);
        for row in old.rows().start.min(new.rows().start)..old.rows().end.max(new.rows().end) {
            let seen =
                row_of(&before, row - old.centre.y) << 1 >> (1 + new.centre.x - old.centre.x);
            let sees = row_of(&after, row - new.centre.y);
            fog.watch(row, left, sees & !seen, true);
            fog.watch(row, left, seen & !sees, false);
        }
    }

    /// Light comes to a cell along the main direction, or along the diagonal that is nearest to it.
    /// Each quarter is worked out a row at a time, with a bit for each cell from the middle outward.
    fn view(self, heights: &Grid<u8>) -> View {
        let (centre, mut view) = (self.disc.centre, [0; _]);
        for step in [-1, 1] {
            // Where sight goes on past the last row, to the west and to the east.
            let mut clear = [0; 2];
            for away in 0..=i32::from(self.disc.radius) {
                let (row, steep) = (centre.y + step * away, (1_u64 << away) - 1);
                let span = self.disc.span(row);
                let inside = (1_u64 << (span.end - centre.x)) - 1;
                let low = !self.higher(heights, row, span);
                let halves = [(low as u64).reverse_bits(), (low >> MIDDLE) as u64];
                let [west, east] = [0, 1].map(|side| {
                    let (eye, last) = (u64::from(away == 0), clear[side]);
                    let (low, lit) =
                        (halves[side] | eye, (last & steep | last << 1 | eye) & inside);
                    // The carry of a sum takes the light along the row, up to the first high cell.
                    let level = low & inside & !steep;
                    let seen = (lit | ((level + (lit & level)) ^ level)) & inside;
                    clear[side] = seen & low;
                    seen
                });
                view[(MAX_SIGHT + step * away) as usize] =
                    u128::from(west.reverse_bits()) | u128::from(east) << MIDDLE;
            }
        }
        view
    }

    /// The cells of a row that are higher than the eye.
    fn higher(self, heights: &Grid<u8>, row: i32, span: Range<i32>) -> u128 {
        let (start, end) = (span.start.max(0), span.end.min(heights.width()));
        let (Some(own), Some(first)) = (self.level, heights.index_of(Cell::new(start, row))) else {
            return 0;
        };
        let cells = &heights.values()[first..][..(end - start).max(0) as usize];
        let bits = cells.iter().rfold(0, |bits, &it| bits << 1 | u128::from(it > own));
        bits << (start - self.disc.centre.x + MIDDLE)
    }
}

fn row_of(view: &View, offset: i32) -> u128 {
    view.get((offset + MAX_SIGHT) as usize).copied().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use muster_math::Rng;

    use super::*;

    /// The rule, one cell at a time.
    fn seen_plainly(eye: Lookout, heights: &Grid<u8>) -> Vec<Cell> {
        let (centre, radius) = (eye.disc.centre, i32::from(eye.disc.radius));
        let mut clear = Grid::filled(2 * radius + 1, 2 * radius + 1, false);
        let (outward, mut seen) = (|| (0..=radius).chain((-radius..0).rev()), Vec::new());
        for dy in outward() {
            for dx in outward().filter(|dx| eye.disc.span(centre.y + dy).contains(&(centre.x + dx)))
            {
                let (here, cell) = (Cell::new(dx + radius, dy + radius), centre.offset(dx, dy));
                let (sx, sy) = (dx.signum(), dy.signum());
                let (across, down) = (dx.abs() >= dy.abs(), dy.abs() >= dx.abs());
                let straight = here.offset(-sx * i32::from(across), -sy * i32::from(down));
                if cell == centre || clear[straight] || clear[here.offset(-sx, -sy)] {
                    let higher =
                        eye.level.zip(heights.get(cell)).is_some_and(|(own, &it)| it > own);
                    clear[here] = !higher || cell == centre;
                    seen.push(cell);
                }
            }
        }
        seen
    }

    #[test]
    fn a_wandering_eye_sees_what_the_rule_says() {
        let mut dice = Rng::new(1);
        let heights =
            Grid::from_fn(70, 50, |_| [1, 2].get(dice.below(12) as usize).map_or(0, |&it| it));
        let disc = Disc { centre: Cell::new(3, 3), radius: MAX_SIGHT as u8 };
        let (mut eye, mut fog) =
            (Lookout { owner: Owner(0), disc, level: Some(0) }, Fog::default());
        fog.reset(70, 50);
        eye.stamp(&mut fog, &heights, true);
        for turn in 0..300 {
            let (mut next, stride) = (eye, if turn % 10 == 0 { 40 } else { 1 });
            let [dx, dy] = [0; 2].map(|_| dice.between(-stride, stride));
            let Cell { x, y } = eye.disc.centre.offset(dx, dy);
            next.disc.centre = Cell::new(x.clamp(0, 69), y.clamp(0, 49));
            next.disc.radius = MAX_SIGHT as u8 - dice.below(2) as u8 * dice.below(32) as u8;
            next.level = [None, Some(0), Some(0), Some(1)][dice.below(4) as usize];
            std::mem::replace(&mut eye, next).shift(next, &mut fog, &heights);
            let mut expected = heights.map(|_| false);
            let seen = seen_plainly(eye, &heights).into_iter();
            seen.filter(|&it| heights.area().contains(it)).for_each(|it| expected[it] = true);
            assert!(
                heights.area().cells().all(|it| fog.watched(it) == expected[it]),
                "turn {turn}"
            );
        }
    }
}
