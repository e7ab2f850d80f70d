//! The light at each hour. The game reads it from a model for each tileset; these colours are ours.

use glam::Vec3;
use muster_view::diorama::Light;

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

pub fn light_at(hour: f32) -> Light {
    let hour = hour.rem_euclid(24.0);
    let next = HOURS.iter().position(|it| it.0 > hour).unwrap_or(HOURS.len() - 1).max(1);
    let (from, to) = (HOURS[next - 1], HOURS[next]);
    let blend =
        |a: [f32; 3], b: [f32; 3]| Vec3::from(a).lerp(b.into(), (hour - from.0) / (to.0 - from.0));
    // From the south-west, as `UI\MiscData.txt` has it.
    let toward = Vec3::new(-0.46, -0.46, 0.76);
    Light { toward, direct: blend(from.1, to.1), ambient: blend(from.2, to.2) }
}
