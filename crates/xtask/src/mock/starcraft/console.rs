//! Each race's console, the title picture and the pointers.

use anyhow::Result;
use glam::{IVec2, Vec2, Vec3};
use muster_formats::encode;
use muster_formats::grp::{self, Grp};
use muster_math::Rng;
use muster_starcraft::look::{POINTERS, dock};
use muster_starcraft::mock::colours::palette;
use muster_view::skin::{Patch, Skin};

use super::cel::frame;
use super::sprites::index;
use crate::mock::Files;
use crate::oven::Oven;

const SCREEN: IVec2 = IVec2::new(640, 480);

/// The letter of a race's files, the colours of its plating and its lights, and its ribbing.
type Style = (char, Vec3, Vec3, fn(Vec2) -> f32);

const STYLES: [Style; 3] = [
    ('t', Vec3::new(84.0, 96.0, 116.0), Vec3::new(248.0, 200.0, 40.0), |at| {
        f32::from(at.x % 46.0 < 1.0) * -0.4
    }),
    ('z', Vec3::new(112.0, 60.0, 72.0), Vec3::new(104.0, 220.0, 88.0), |at| {
        (at.x / 2.5 + (at.y / 9.0).sin() * 2.0).sin() * 0.22
    }),
    ('p', Vec3::new(160.0, 124.0, 56.0), Vec3::new(72.0, 196.0, 240.0), |at| {
        f32::from(((at.x - 320.0).abs() + at.y) % 24.0 < 2.0) * -0.3
    }),
];

pub fn all(oven: &Oven) -> Result<Files> {
    let screen = |colour: &dyn Fn(Vec2) -> Option<Vec3>| {
        let places =
            (0..SCREEN.element_product()).map(|at| IVec2::new(at % SCREEN.x, at / SCREEN.x));
        // Index 0 is clear, and 254 is as black.
        let opaque = |colour| Some(index(colour)).filter(|&it| it != 0).unwrap_or(254);
        let pixels: Vec<_> = places.map(|at| colour(at.as_vec2()).map_or(0, opaque)).collect();
        encode::pcx(SCREEN.x as u16, &pixels, &palette(0))
    };
    let mut files = vec![("glue/title/title.pcx".into(), screen(&|at| Some(title(at)))?)];
    let dock = dock("terran");
    let (x, y, width, height) = dock.button;
    let buttons =
        (0..9).map(|at| (x + at % 3 * dock.stride.0, y + at / 3 * dock.stride.1, width, height));
    let wells: Vec<_> = buttons.chain([dock.minimap, dock.subject, dock.emblem]).collect();
    for style in STYLES {
        files.push((
            format!("game/{}console.pcx", style.0),
            screen(&|at| plating(&dock.solid, &wells, style, at))?,
        ));
    }
    let skin: Skin = oven.read_ron(Skin::PATH)?;
    for (pointer, name) in POINTERS {
        let cursor = &skin.cursors[&pointer];
        let picture =
            image::load_from_memory(&oven.read(&format!("skin/{}", cursor.file))?)?.into_rgba8();
        let frames = vec![frame(128, |place| {
            let at = place + 1 + IVec2::new(cursor.hotspot.0.into(), cursor.hotspot.1.into());
            let [red, green, blue, alpha] = picture.get_pixel_checked(at.x as u32, at.y as u32)?.0;
            (alpha > 160).then(|| index([red, green, blue].map(f32::from).into()))
        })];
        files.push((
            format!("cursor/{name}.grp"),
            grp::encode(&Grp { width: 128, height: 128, frames })?,
        ));
    }
    Ok(files)
}

/// How far outside some patches a point is, with their corners rounded.
fn outside(patches: &[Patch], radius: f32, at: Vec2) -> f32 {
    let each = patches.iter().map(|&(x, y, width, height)| {
        let half = Vec2::new(width.into(), height.into()) / 2.0;
        let beyond = (at + 0.5 - Vec2::new(x.into(), y.into()) - half).abs() - half + radius;
        beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - radius
    });
    each.fold(f32::MAX, f32::min)
}

fn speckle(at: Vec2) -> f32 {
    Rng::new((at.y * 640.0 + at.x) as u64 * 2_654_435_761).below(1000) as f32 / 1000.0
}

/// A bevelled slab with wells sunk into it, and a row of lights along its top.
fn plating(
    solid: &[Patch; 3],
    wells: &[Patch],
    (_, metal, lights, ribs): Style,
    at: Vec2,
) -> Option<Vec3> {
    let slabs = solid.map(|(x, y, width, height)| (x.saturating_sub(4), y, width + 8, height + 40));
    let (depth, brink) = (-outside(&slabs, 14.0, at), outside(wells, 2.0, at));
    if depth <= 0.0 || brink < 0.0 {
        return (depth > 0.0).then_some(Vec3::ZERO);
    }
    if (7.0..10.0).contains(&depth)
        && brink > 5.0
        && at.x % 16.0 < 9.0
        && outside(&slabs, 14.0, at - Vec2::Y * 11.0) > 0.0
    {
        return Some(lights * (1.1 - (depth - 7.0) / 6.0));
    }
    let height = |at| (-outside(&slabs, 14.0, at)).min(5.0) + outside(wells, 2.0, at).min(3.0);
    let slope = height(at + 0.5) - height(at - 0.5);
    Some(metal * (0.8 + slope * 0.4 + ribs(at) + speckle(at) * 0.16 - (at.y - 340.0) / 600.0))
}

/// Stars behind the rim of a banded planet.
fn title(at: Vec2) -> Vec3 {
    let way = (at - Vec2::new(470.0, 520.0)) / 330.0;
    let Some(height) = Some(1.0 - way.length_squared()).filter(|&it| it > 0.0).map(f32::sqrt)
    else {
        let air = (1.0 - (way.length() - 1.0) * 14.0).max(0.0).powi(2) * (0.7 + speckle(at) * 0.3);
        return Vec3::new(40.0, 110.0, 220.0) * air + ((speckle(at) - 0.997) * 80_000.0).max(0.0);
    };
    let light = way.extend(height).dot(Vec3::new(-0.7, -0.68, 0.1)).max(0.0);
    let bands = ((way.y - way.x * 0.3) * 34.0 + (way.x * 9.0).sin()).sin() * 0.12;
    Vec3::new(72.0, 112.0, 212.0) * light * (0.9 + bands + speckle(at) * 0.25)
}
