//! Sight over uneven ground. An eye on the ground sees the edge of what is higher, and nothing
//! behind that.

use muster_math::{Area, Cell, Grid};

use super::{Disc, Fog};
use crate::{Body, Owner, Relief, rules::Realm};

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
        let (centre, radius) = (self.disc.centre, i32::from(self.disc.radius));
        // By offset from the centre: whether sight goes on past a cell.
        let mut clear = Grid::filled(2 * radius + 1, 2 * radius + 1, false);
        let outward = || (0..=radius).chain((-radius..0).rev());
        for dy in outward() {
            let span = self.disc.span(centre.y + dy);
            for dx in outward().filter(|dx| span.contains(&(centre.x + dx))) {
                let here = Cell::new(dx + radius, dy + radius);
                // Light comes along the main direction, or along the diagonal that is nearest to it.
                let (sx, sy) = (dx.signum(), dy.signum());
                let straight = here.offset(
                    -sx * i32::from(dx.abs() >= dy.abs()),
                    -sy * i32::from(dy.abs() >= dx.abs()),
                );
                if (dx, dy) != (0, 0) && !clear[straight] && !clear[here.offset(-sx, -sy)] {
                    continue;
                }
                let cell = centre.offset(dx, dy);
                let higher = self.level.zip(heights.get(cell)).is_some_and(|(own, &it)| it > own);
                clear[here] = !higher || (dx, dy) == (0, 0);
                fog.watch(cell, open);
            }
        }
    }
}
