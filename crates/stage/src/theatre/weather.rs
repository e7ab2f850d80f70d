//! Rain and snow. Each drop's place follows from its cell and the time, so none is kept.

use glam::{Vec2, Vec3};
use muster_math::Area;
use muster_puppet::{Quad, Style};
use muster_view::diorama::{Level, Weather};
use muster_view::terrain::hash;

use super::tableau::{Draw, GLAZE, Rank};
use super::troupe::Troupe;
use crate::{canvas::pixels, witness::Witness};

const CLOUD_CELLS: f32 = 12.0;
const MOST_DROPS: usize = 4000;

pub fn play(troupe: &mut Troupe, witness: &Witness, weather: &Weather, near: Area) {
    let (diorama, eye) = (troupe.diorama, troupe.tableau.eye);
    let (cell, seconds) =
        (diorama.optics().cell, CLOUD_CELLS * diorama.optics().cell / -weather.fall.z);
    let across = weather.fall.cross(eye.rotation * Vec3::Z).normalize_or(Vec3::X);
    let [across, along] =
        [across * weather.size.x, (eye.rotation * Vec3::Z).cross(across) * weather.size.y];
    let cells =
        weather.cells.clipped(near).cells().filter(|&it| hash(it, 1) % 16 < weather.density);
    let drops = cells.take(MOST_DROPS).map(|over| {
        let age = witness.seconds() / seconds + (hash(over, 2) & 255) as f32 / 256.0;
        let [x, y, ..] = hash(over, age as u32).to_le_bytes().map(|it| f32::from(it) / 128.0 - 1.0);
        let ground = diorama.optics().to_space(pixels(over.centre())) + Vec2::new(x, y) * cell;
        let at = ground.extend(diorama.height(ground, Level::Swell));
        let at = at - weather.fall * seconds * (1.0 - age.fract());
        Quad {
            corners: [
                at - across + along,
                at + across + along,
                at + across - along,
                at - across - along,
            ],
            uvs: [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y],
            colour: weather.colour,
        }
    });
    let indices = troupe.tableau.add_quads(&drops.collect::<Vec<_>>());
    let style = Style { two_sided: true, ..GLAZE };
    troupe.tableau.draws.push(Draw::loose(indices, &troupe.store.blot, style, Rank::Sheer(1)));
}
