//! Paints the minimap: the ground as it is known, dimmed by fog, under all that is known to stand.

use std::sync::Arc;

use muster_math::{Area, Cell, Grid};
use muster_view::{
    art::Rgb,
    gauge::Stance,
    hud::Picture,
    look::{Look, Scenery},
    scene::Side,
    terrain::{Plot, hash},
};

use crate::lookout::Lookout;

/// The most pixels along a side. On larger maps a pixel stands for several cells.
const LARGEST: u32 = 256;
/// Real seconds for which a picture is good enough.
const FRESH: f64 = 0.2;
/// From this many pixels across, one of them is too small to see.
const FINE: i32 = 100;

pub(crate) struct Surveyor {
    scenery: Scenery,
    team_colours: Vec<Rgb>,
    stances: Vec<Stance>,
    picture: Arc<Picture>,
    /// When it was painted, of which tick, and whether by sides.
    painted: Option<(f64, u32, bool)>,
}

impl Surveyor {
    pub fn new(style: &Look) -> Surveyor {
        let team_colours = style.art.team_colours.iter().map(|team| team.pure()).collect();
        Surveyor {
            scenery: style.scenery.clone(),
            team_colours,
            stances: style.stances.clone(),
            picture: Arc::default(),
            painted: None,
        }
    }

    pub fn forget(&mut self) {
        self.painted = None;
    }

    pub fn picture(&mut self, look: &Lookout, now: f64, by_sides: bool) -> Arc<Picture> {
        let good = |(when, tick, was_by_sides)| {
            was_by_sides == by_sides && (tick == look.tick() || now - when < FRESH)
        };
        if !self.painted.is_some_and(good) {
            self.picture = Arc::new(self.paint(look, by_sides));
            self.painted = Some((now, look.tick(), by_sides));
        }
        self.picture.clone()
    }

    fn paint(&self, look: &Lookout, by_sides: bool) -> Picture {
        let last = look.last_cell();
        let stride = (last.x.max(last.y) as u32 + 1).div_ceil(LARGEST) as i32;
        let shrunk = |cell: Cell| Cell::new(cell.x / stride, cell.y / stride);
        let size = shrunk(last).offset(1, 1);
        let mut pixels = Grid::from_fn(size.x, size.y, |pixel| {
            self.ground(look, Cell::new(pixel.x * stride, pixel.y * stride))
        });
        let least = i32::from(size.x.max(size.y) >= FINE);
        let mut things: Vec<_> = look.everything().collect();
        things.retain(|who| {
            self.stances.get(usize::from(who.kind.0)).is_none_or(Stance::is_tangible)
        });
        // Enemies go on top, where a raider in a base cannot be missed.
        things.sort_by_key(|who| look.side(who.owner) == Side::Enemy);
        for who in things {
            let area = look.def(who).area_around(who.at);
            let min = shrunk(area.min);
            let max = shrunk(area.max).max(min.offset(least, least));
            let team = self.team_colours.get(usize::from(look.colour(who.owner)));
            let colour = match (look.side(who.owner), team) {
                (Side::Ally | Side::Enemy, Some(&team)) if !by_sides => team,
                (side, _) => side.colour(by_sides),
            };
            Area { min, max }.clipped(pixels.area()).cells().for_each(|at| pixels[at] = colour);
        }
        Picture { size: [size.x as usize, size.y as usize], pixels: pixels.values().to_vec() }
    }

    fn ground(&self, look: &Lookout, cell: Cell) -> Rgb {
        let unexplored = self.scenery.diorama().map_or(0.0, |it| it.optics().unexplored);
        let share = if look.vision.explored(cell) { 1.0 } else { unexplored };
        let Some(tile) = look.charted(cell).filter(|_| share > 0.0) else { return [0; 3] };
        let plot = Plot { ground: tile.ground, wood: tile.wood.min(1) as u8, moss: tile.covered() };
        let grain = 94 + hash(cell, 0) % 7;
        let percent = if look.vision.sees_cell(cell) { grain } else { grain * 3 / 5 };
        let percent = (percent as f32 * share) as u32;
        self.scenery.minimap_colour(cell, plot).map(|part| (u32::from(part) * percent / 100) as u8)
    }
}
