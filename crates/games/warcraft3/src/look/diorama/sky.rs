//! The light at each hour, and the weather. The game reads them from files; these numbers are ours.

use glam::{Vec2, Vec3, Vec4};
use muster_math::Area;
use muster_view::diorama::{Light, Weather};

use crate::script::Air;

/// The hour, the sun's or the moon's light, and the sky's.
const HOURS: [(f32, [f32; 3], [f32; 3]); 8] = [
    (0.0, [0.26, 0.32, 0.44], [0.34, 0.40, 0.58]),
    (5.5, [0.26, 0.32, 0.44], [0.34, 0.40, 0.58]),
    (6.2, [0.72, 0.52, 0.36], [0.46, 0.46, 0.54]),
    (7.5, [0.66, 0.63, 0.54], [0.52, 0.53, 0.56]),
    (16.5, [0.66, 0.63, 0.54], [0.52, 0.53, 0.56]),
    (17.8, [0.78, 0.50, 0.30], [0.46, 0.43, 0.50]),
    (18.5, [0.26, 0.32, 0.44], [0.34, 0.40, 0.58]),
    (24.0, [0.26, 0.32, 0.44], [0.34, 0.40, 0.58]),
];

pub fn light_at(hour: f32, air: &Air) -> Light {
    let hour = hour.rem_euclid(24.0);
    let next = HOURS.iter().position(|it| it.0 > hour).unwrap_or(HOURS.len() - 1).max(1);
    let (from, to) = (HOURS[next - 1], HOURS[next]);
    let blend =
        |a: [f32; 3], b: [f32; 3]| Vec3::from(a).lerp(b.into(), (hour - from.0) / (to.0 - from.0));
    // The game has it in the south-west. From further west, shadows do not hide behind their owners.
    let toward = Vec3::new(-0.6, -0.3, 0.74);
    let (direct, ambient) = match air.indoors {
        true => (Vec3::new(0.42, 0.38, 0.32), Vec3::new(0.42, 0.44, 0.52)),
        false => (blend(from.1, to.1), blend(from.2, to.2)),
    };
    let haze =
        air.haze.map(|(colour, span)| (Vec3::from(colour).clamp(Vec3::ZERO, Vec3::ONE), span));
    let water = air.water.map(|it| Vec4::from(it.map(f32::from)) / 255.0);
    Light { toward, direct, ambient, haze, water }
}

/// An id starts with R for rain or SN for snow, and its third letter is l where that is light.
pub fn weather(air: &Air) -> Vec<Weather> {
    let falling = air.weather.values().filter(|it| it.2).filter_map(|&(id, [from, to], _)| {
        let (fall, size, colour) = match id.0 {
            [b'R', ..] => {
                (Vec3::new(200.0, 0.0, -1400.0), Vec2::new(1.6, 34.0), [0.8, 0.9, 1.0, 0.4])
            }
            [b'S', b'N', ..] => {
                (Vec3::new(60.0, 20.0, -170.0), Vec2::splat(4.5), [1.0, 1.0, 1.0, 0.9])
            }
            _ => return None,
        };
        let (cells, density) =
            (Area { min: from.cell(), max: to.cell() }, if id.0[2] == b'l' { 6 } else { 16 });
        Some(Weather { cells, fall, size, colour: colour.into(), density })
    });
    falling.collect()
}
