//! The eight tilesets, which differ only in their palettes. Every group of tiles is flat ground but
//! for creep and a few that no map made for the retail tilesets is known to use.

use std::sync::LazyLock;

use muster_formats::grp::{self, Frame, Grp};
use muster_formats::spk;
use muster_math::Rng;

use super::Catalogue;
use super::colours::{self, CREEP, HIGH, LOW, ROCK, TILESETS, WATER};
use crate::look::{creep, stars};

const GROUPS: u16 = 2048;
const FIRST_SPECIAL_GROUP: u16 = 880;

/// Each has sixteen tiles. Those of cliffs and water differ in which sides join their own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Low,
    Creep,
    High,
    Ramp,
    Rough,
    Cliff,
    Water,
}

use Ground::*;
const ALL: [Ground; 7] = [Low, Creep, High, Ramp, Rough, Cliff, Water];

impl Ground {
    pub fn group(self) -> u16 {
        match self {
            Low => 2,
            Creep => 1,
            special => FIRST_SPECIAL_GROUP + special as u16,
        }
    }

    /// The flags of its group, and of its pieces. Their meanings are in PyMS's tileset editor.
    fn flags(self) -> (u16, u16) {
        let (unbuildable, walkable, raised, ramp) = (0x80, 1, 2, 0x10);
        match self {
            Low | Creep => (0, walkable),
            High => (0, walkable | raised),
            Ramp => (unbuildable, walkable | ramp),
            Rough => (unbuildable, walkable),
            Cliff => (unbuildable, raised),
            Water => (unbuildable, 0),
        }
    }

    /// The colour of a pixel of one of its tiles.
    fn pixel(self, tile: u32, x: i32, y: i32) -> u8 {
        let seed = self as u32 * 16 + tile;
        // Bumps are lit from the upper left, and fade towards the edges so that any tiles can meet.
        let inland = x.min(y).min(31 - x).min(31 - y).min(5);
        let slope = |size| (bumps(seed, size, x, y) - bumps(seed, size, x - 1, y - 1)) * inland / 5;
        let grain = (speck(seed, x, y) - 128) / 3;
        let shade = |ramp: u8, level: i32| ramp + (level / 64).clamp(0, 7) as u8;
        let soil =
            |ramp, rough: i32| shade(ramp, 270 + grain + slope(8) * rough / 2 + slope(3) / 2);
        // How far it is from each side that does not join: north, east, south and west.
        let sides = [y, 31 - x, 31 - y, x].into_iter().enumerate();
        let open = sides.filter(|(side, _)| tile >> side & 1 == 0).map(|(_, far)| far);
        let shore = open.min().unwrap_or(32) - bumps(0, 8, x, y) / 48;
        match self {
            Low => soil(LOW, 2),
            High => soil(HIGH, 2),
            Rough => soil(LOW, 12),
            Ramp => shade(HIGH, 200 + grain + [-110, 70, 30, 0][(y / 2 % 4) as usize]),
            Creep => creep_pixel(tile, x, y),
            Cliff if shore < 0 => shade(LOW, 110 + grain),
            Cliff => {
                let face = (bumps(1, 8, x, y) - bumps(1, 8, x - 1, y - 2)) * 2 + slope(4);
                shade(ROCK, 250 + face + grain - (4 - shore).max(0) * 45)
            }
            Water if shore < 0 => soil(LOW, 2),
            Water if shore < 2 => shade(LOW, 40 + grain),
            Water => WATER + ((bumps(2, 16, x, 2 * y) + slope(6)).max(0) / 24 % 6) as u8,
        }
    }
}

fn creep_pixel(tile: u32, x: i32, y: i32) -> u8 {
    let vein = (bumps(3, 8, x, y) - 128).abs().min(60);
    CREEP + ((120 + vein * 3 + speck(tile, x, y) / 4) / 64).min(7) as u8
}

/// A number below 256 that is the same for the same place.
fn speck(seed: u32, x: i32, y: i32) -> i32 {
    Rng::new(u64::from(seed) << 32 | u64::from((x as u32 & 255) << 8 | y as u32 & 255).pow(2))
        .below(256) as i32
}

/// Smooth noise below 256, which repeats every tile if `size` divides one.
fn bumps(seed: u32, size: i32, x: i32, y: i32) -> i32 {
    let [x, y] = [x, y].map(|at| at.rem_euclid(32));
    let corner =
        |dx, dy| speck(seed + 999, (x / size + dx) * size % 32, (y / size + dy) * size % 32);
    let mix = |a: i32, b: i32, at: i32| (a * (size - at % size) + b * (at % size)) / size;
    mix(mix(corner(0, 0), corner(1, 0), x), mix(corner(0, 1), corner(1, 1), x), y)
}

fn words(numbers: impl IntoIterator<Item = u16>) -> muster_formats::Result<Vec<u8>> {
    Ok(numbers.into_iter().flat_map(u16::to_le_bytes).collect())
}

fn group(number: u16) -> impl Iterator<Item = u16> {
    let ground = ALL.into_iter().find(|ground| ground.group() == number).unwrap_or(Low);
    let header = [0, ground.flags().0].into_iter().chain([0; 8]);
    // Neighbouring groups start at different tiles, or a map's halves of a tile pair would match.
    let turn = if ground == Low { number * 7 } else { 0 };
    header.chain((0..16).map(move |place| ground as u16 * 16 + (place + turn) % 16))
}

/// Every tile's sixteen pieces of 8x8.
static PIXELS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let pixel = |at: i32| {
        let (tile, piece) = (at / 1024, at / 64 % 16);
        let (x, y) = (piece % 4 * 8 + at % 8, piece / 4 * 8 + at / 8 % 8);
        ALL[tile as usize / 16].pixel(tile as u32 % 16, x, y)
    };
    (0..ALL.len() as i32 * 16 * 1024).map(pixel).collect()
});

/// The creep that spills onto a bare tile from its neighbours.
fn fringe(frame: usize) -> Frame {
    let shown = |&around: &u8| creep::fringe(around) == Some(frame);
    let around = (0..=u8::MAX).filter(shown).min_by_key(|around| around.count_ones()).unwrap_or(0);
    let pixel = |at: i32| {
        let (x, y) = (at % 32, at / 32);
        let gap = |at: i32, side: i32| [at, 0, 31 - at][(side + 1) as usize];
        let sides = creep::AROUND.iter().enumerate().filter(|(bit, _)| around >> bit & 1 != 0);
        let near =
            sides.map(|(_, &(dx, dy))| (gap(x, dx).pow(2) + gap(y, dy).pow(2)).isqrt()).min()?;
        let depth = 5 + bumps(4, 8, x, y) / 28 - near;
        (depth >= 0).then(|| if depth < 2 { CREEP + 1 } else { creep_pixel(0, x, y) })
    };
    Frame::cropped(32, &(0..1024).map(pixel).collect::<Vec<_>>())
}

fn sky() -> muster_formats::Result<Vec<u8>> {
    let mut chance = Rng::new(1);
    let star = |_| {
        let [x, y, level] = [640, 480, 200].map(|bound| chance.below(bound) as u16);
        let [core, ray] = [55 + level, level / 2].map(|it| colours::nearest([it as u8; 3]));
        let twinkling = [0, ray, 0, ray, core, ray, 0, ray, 0];
        let (width, pixels) = if level > 180 { (3, twinkling.into()) } else { (1, vec![core]) };
        spk::Star { x, y, width, pixels }
    };
    Ok(spk::encode(&(0..400).map(star).collect::<Vec<_>>()))
}

pub fn add(catalogue: &mut Catalogue) {
    catalogue.add(stars::FILE, sky);
    for (tileset, (name, _)) in (0..).zip(TILESETS) {
        let path = |extension| format!("tileset/{name}.{extension}");
        catalogue.add(path("cv5"), || words((0..GROUPS).flat_map(group)));
        catalogue.add(path("vf4"), || words(ALL.iter().flat_map(|it| [it.flags().1; 16 * 16])));
        catalogue
            .add(path("vx4"), || words((0..ALL.len() as u16 * 16 * 16).map(|piece| piece << 1)));
        // Between the platforms lies space, which is index 0.
        let empty = move |index| tileset == stars::TILESET && index < LOW;
        let pixels = move || PIXELS.iter().map(|&it| if empty(it) { 0 } else { it }).collect();
        catalogue.add(path("vr4"), move || Ok(pixels()));
        catalogue.add(path("grp"), || {
            let frames = (0..creep::fringes()).map(fringe).collect();
            grp::encode(&Grp { width: 32, height: 32, frames })
        });
    }
}
