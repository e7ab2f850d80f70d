//! Each race's console, cut into the retail textures.

use glam::{Vec2, vec2};
use image::imageops::{crop_imm, replace};
use image::{Rgba, RgbaImage};
use muster_view::skin::{Dock, Patch};
use muster_warcraft3::look::console::{self, COVER, SIZE, TEXTURE_HEIGHT, TILE_WIDTHS};

use crate::art::palette::{BARK, DUSK, GOLD, LEAF, LINEN, SLATE, STEEL, STONE, WOOD};
use crate::studio::{Grain, Ramp};

/// Its walls and their grain, its trim, and the shape of its top edge along each 64 pixels.
fn style(race: &str) -> (Ramp, Grain, Ramp, fn(f32) -> f32) {
    match race {
        "Human" => (STONE, Grain::Masonry, GOLD, |along| if along < 0.6 { 1. } else { 0.2 }),
        "Orc" => {
            (WOOD, Grain::Planks, STEEL, |along| 1.1 - ((along * 2.).fract() - 0.5).abs() * 2.2)
        }
        "NightElf" => (BARK, Grain::Bark, LEAF, |along| (1. - (along * 2. - 1.).powi(2)).sqrt()),
        _ => (DUSK, Grain::Scales, LINEN, |along| (1. - (along - 0.5).abs() * 2.).powi(3) * 1.3),
    }
}

/// How far outside a patch a point is.
fn outside((x, y, width, height): Patch, at: Vec2) -> f32 {
    let half = vec2(width.into(), height.into()) / 2.;
    ((at - vec2(x.into(), y.into()) - half).abs() - half).max_element()
}

fn draw(race: &str, wells: &[Patch]) -> RgbaImage {
    let (wall, grain, trim, crest) = style(race);
    let Dock { solid, emblem: portrait, .. } = console::dock("");
    RgbaImage::from_fn(SIZE[0], SIZE[1], |x, y| {
        let at = vec2(x as f32, y as f32) + 0.5;
        let rise = crest((x % 64) as f32 / 64.) * 16.;
        let below = solid.iter().filter(|it| (it.0..it.0 + it.2).contains(&(x as u16)));
        let depth = below.map(|it| at.y - f32::from(it.1)).fold(f32::MIN, f32::max);
        let rim = wells.iter().map(|&well| outside(well, at)).fold(f32::MAX, f32::min);
        let relief = grain.relief((vec2((x % 256) as f32, 400. - at.y) / 4.).extend(0.));
        let (ramp, light) = match (rim, depth) {
            // The portrait shows through.
            _ if outside(portrait, at) < 0. => return Rgba([0; 4]),
            (..0., _) => (SLATE, 0.02),
            (..4., _) => (trim, 0.62 - (rim - 1.5).abs() * 0.13),
            (_, depth) if depth + rise < 0. => return Rgba([0; 4]),
            (_, depth) if depth + rise < 3. => (wall, 0.72),
            (_, 2.0..9.) => (trim, 0.7 - (depth - 4.).abs() * 0.09),
            _ => (wall, 0.42 + relief - (1. - rim.min(depth.abs()) / 14.).max(0.) * 0.16),
        };
        let [red, green, blue] = ramp.rgb((light * 14.).round() / 14.);
        Rgba([red, green, blue, u8::MAX])
    })
}

/// The four tiles, and then what covers the inventory.
pub fn textures(race: &str) -> Vec<RgbaImage> {
    let dock = console::dock("");
    let grid = |(x, y, width, height): Patch, stride: (u16, u16), columns: u16| {
        (0..columns * 3).map(move |it| {
            (x + it % columns * stride.0, y + it / columns * stride.1, width, height)
        })
    };
    let mut wells = vec![dock.minimap, dock.subject, dock.emblem];
    wells.extend(grid(dock.button, dock.stride, 4).chain(dock.wing.iter().map(|it| it.vitals)));
    let covered = draw(race, &wells);
    wells.extend(dock.wing.iter().flat_map(|wing| grid(wing.pocket, wing.stride, 2)));
    let (whole, mut left) = (draw(race, &wells), 0);
    let cut = |from: &RgbaImage, left: u32, width: u32| {
        let mut texture = RgbaImage::new(width, TEXTURE_HEIGHT);
        let piece = crop_imm(from, left, 0, width, SIZE[1]).to_image();
        replace(&mut texture, &piece, 0, (TEXTURE_HEIGHT - SIZE[1]).into());
        texture
    };
    let tiles = TILE_WIDTHS.map(|width| {
        left += width;
        cut(&whole, left - width, width)
    });
    tiles.into_iter().chain([cut(&covered, COVER.0, COVER.1)]).collect()
}
