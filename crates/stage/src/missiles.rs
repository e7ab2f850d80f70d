//! Shots in flight, and what spells have left on the map. The rules fly shots along the ground;
//! their height is only for the eye.

use glam::Vec2;
use muster_math::{Angle, Pos};
use muster_mechanics::{Hazard, Hazards, Missile, Missiles};
use muster_view::terrain::hash;

use crate::canvas::{Canvas, Storey, cell_at, pixels};
use crate::figures::OVERHANG;
use crate::wardrobe::{Costume, Moment};
use crate::witness::Witness;

/// How high on its target a shot strikes, in map pixels.
pub const CHEST_HEIGHT: f32 = 12.0;

pub fn paint(witness: &Witness, canvas: &mut Canvas) {
    let near = canvas.view.grown(OVERHANG);
    for missile in &witness.world.resource::<Missiles>().0 {
        if near.contains(missile.at.cell()) {
            fly(witness, missile, canvas);
        }
    }
    let hazards = witness.world.resource::<Hazards>().0.iter();
    hazards.filter(|it| near.contains(it.at.cell())).for_each(|it| _ = linger(witness, it, canvas));
}

fn linger(witness: &Witness, hazard: &Hazard, canvas: &mut Canvas) -> Option<()> {
    let (def, at) = (&witness.rules[hazard.kind], witness.between_ticks(hazard.at, hazard.step));
    witness.vision.sees_cell(cell_at(at)).then_some(())?;
    let (costume, paint) = (witness.wardrobe.costume(&def.id)?, witness.paint_of(hazard.owner));
    // Those of one storm must not keep time with each other.
    let moment = Moment::Looping(witness.millis.wrapping_add(hash(hazard.at.cell(), 0) % 512));
    let sprite = costume.sprite("hazard", moment, Angle::of(hazard.step), at, paint);
    canvas.stand(if def.period == 0 { Storey::Floor } else { Storey::Sky }, at.y, sprite);
    Some(())
}

fn fly(witness: &Witness, missile: &Missile, canvas: &mut Canvas) -> Option<()> {
    let at = witness.between_ticks(missile.at, missile.step);
    witness.vision.sees_cell(cell_at(at)).then_some(())?;
    let def = missile.def(witness.rules)?;
    let costume = witness.wardrobe.costume(&def.id)?;

    let (from, to) = (pixels(missile.from), pixels(missile.to));
    let length = (from.distance(at) + at.distance(to)).max(1.0);
    let share = from.distance(at) / length;
    let shooter = witness.costume_of(missile.shooter).map_or(0.0, Costume::height);
    let start = witness.altitude(witness.rules[missile.shooter].realm) + shooter * 0.6;
    let (end, bulge) = match def.lobbed {
        true => (witness.altitude(missile.realm), length * 1.3),
        false => (witness.altitude(missile.realm) + CHEST_HEIGHT, length * 0.35),
    };
    let height = start + (end - start) * share + bulge * share * (1.0 - share);
    let climb = end - start + bulge * (1.0 - 2.0 * share);

    let sprite = |at, way: Vec2| {
        let heading = Angle::of(Pos::new(way.x as i32, way.y as i32));
        let paint = witness.paint_of(missile.owner);
        costume.sprite(Costume::IDLE, Moment::Looping(witness.millis), heading, at, paint)
    };
    canvas.cast_shadow(sprite(at, to - from));
    canvas.stand(Storey::Sky, at.y, sprite(at - Vec2::Y * height, to - from - Vec2::Y * climb));
    Some(())
}
