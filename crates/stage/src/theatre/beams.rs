//! Lightning: a jagged band between two points, which faces the eye.

use glam::{Vec2, Vec3};
use muster_math::Cell;
use muster_puppet::{Blend, Style};
use muster_view::diorama::{Beam, Vertex};
use muster_view::terrain::hash;

use super::tableau::{Draw, GLAZE, Rank};
use super::troupe::Troupe;
use crate::witness::Witness;

const GLOW: Style = Style { blend: Blend::Add, lit: false, two_sided: true, ..GLAZE };
const MOST_BENDS: f32 = 48.0;
/// How long one shape lasts.
const FLICKER_MILLIS: u32 = 70;

pub fn play(troupe: &mut Troupe, witness: &Witness, beam: &Beam, opacity: f32) -> Option<()> {
    let [from, to] = beam.ends.map(|end| troupe.chest(witness, end));
    let (from, to) = (from?, to?);
    let (cell, span) = (troupe.diorama.optics().cell, to - from);
    let aside = span.cross(troupe.tableau.eye.at - from).try_normalize()?;
    let bends = (span.length() / cell * 1.5).clamp(2.0, MOST_BENDS) as u32;
    let picture = beam.picture.as_ref().and_then(|path| troupe.store.texture(path, [true; 2]));
    let colour =
        (beam.colour.with_w(beam.colour.w * opacity) * 255.0).to_array().map(|it| it as u8);
    // With no picture, a white core lies in the glow.
    let core = picture.is_none().then_some((0.3, [255, 255, 255, colour[3]]));
    for (share, colour) in [(1.0, colour)].into_iter().chain(core) {
        let vertex = |step: u32, side: u32| {
            let along = step as f32 / bends as f32;
            let luck = hash(Cell::new(step as i32, from.x as i32), witness.millis / FLICKER_MILLIS);
            let slack = (along.min(1.0 - along) * 8.0).min(1.0) * cell / 3.0;
            let jag = ((luck & 255) as f32 / 127.5 - 1.0) * slack;
            let off: Vec3 = aside * (jag + beam.width * share * (side as f32 - 0.5));
            let across = if picture.is_some() { along * span.length() / cell / 4.0 } else { 0.5 };
            Vertex::new(from + span * along + off, Vec2::new(across, side as f32), colour)
        };
        let indices = troupe.tableau.loosen(|mesh| mesh.add_sheet([bends, 1], vertex));
        let texture = picture.as_ref().unwrap_or(&troupe.store.spot);
        troupe.tableau.draws.push(Draw::loose(indices, texture, GLOW, Rank::Sheer(0)));
    }
    Some(())
}
