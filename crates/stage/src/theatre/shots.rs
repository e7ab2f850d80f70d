//! Shots in flight, and what spells have left on the map. Their height is only for the eye.

use glam::{Quat, Vec2, Vec3};
use muster_math::{Area, Cell, Pos};
use muster_mechanics::rules::Realm;
use muster_mechanics::{Hazard, Hazards, Missile, Missiles};
use muster_view::diorama::{Guise, Level, Occasion};
use muster_view::terrain::hash;

use super::troupe::{Name, Part, Troupe};
use crate::canvas::{cell_at, pixels};
use crate::witness::Witness;

/// How high on its target a shot strikes.
pub const CHEST_CELLS: f32 = 0.9;

pub fn play(troupe: &mut Troupe, witness: &Witness, near: Area) {
    let seen = |at: Pos, step: Pos| {
        let at = witness.between_ticks(at, step);
        Some(at).filter(|&at| near.contains(cell_at(at)) && witness.vision.sees_cell(cell_at(at)))
    };
    for missile in &witness.world.resource::<Missiles>().0 {
        seen(missile.at, missile.step).map(|at| fly(troupe, witness, missile, at));
    }
    for hazard in &witness.world.resource::<Hazards>().0 {
        seen(hazard.at, hazard.step).into_iter().for_each(|at| linger(troupe, witness, hazard, at));
    }
}

fn name_of(place: Pos, salt: u32) -> Name {
    Name::Flying(hash(Cell::new(place.x, place.y), salt))
}

fn linger(troupe: &mut Troupe, witness: &Witness, hazard: &Hazard, at: Vec2) {
    let (diorama, moves) = (troupe.diorama, hazard.step != Pos::ZERO);
    let [at, way] = [at, pixels(hazard.step)].map(|point| diorama.optics().to_space(point));
    let height = if moves { CHEST_CELLS * diorama.optics().cell } else { 0.0 };
    let at = at.extend(diorama.height(at, Level::Top) + height);
    for (guise, number) in diorama.effects(Occasion::Hazard(hazard.kind.0)).iter().zip(0..) {
        let salt = u32::from(hazard.kind.0) << 8 | number;
        let name =
            name_of(if moves { Pos::new(hazard.owner.0.into(), 0) } else { hazard.at }, salt);
        let part = Part::new(name, guise, at, way.to_angle());
        troupe.play(&Part { team: witness.team_of(hazard.owner, None), ..part });
    }
}

fn fly(troupe: &mut Troupe, witness: &Witness, missile: &Missile, at: Vec2) -> Option<()> {
    let (diorama, def) = (troupe.diorama, missile.def(witness.rules)?);
    let (kind, at_air) = (missile.shooter.0, missile.realm == Realm::Air);
    let guise = diorama.effects(Occasion::Shot { kind, at_air }).first()?;
    let shooter = diorama.turn(witness.world, kind, None);
    let [from, at, to] =
        [pixels(missile.from), at, pixels(missile.to)].map(|it| diorama.optics().to_space(it));

    let start =
        diorama.height(from, diorama.stature(kind).level) + shooter.altitude + shooter.muzzle.z;
    let target = witness.crowd.body(missile.target).filter(|_| !def.lobbed);
    let end = target.map_or(diorama.height(to, Level::Top), |body| {
        let stature = diorama.stature(body.kind.0);
        diorama.height(to, stature.level) + stature.altitude + CHEST_CELLS * diorama.optics().cell
    });
    let length = (from.distance(at) + at.distance(to)).max(1.0);
    let share = from.distance(at) / length;
    let muzzle = (to - from).normalize_or(Vec2::X).rotate(shooter.muzzle.truncate());
    let ends = [(from + muzzle).extend(start), to.extend(end)];
    let part = lob(name_of(missile.from, missile.target.0), guise, ends, shooter.arc, share);
    troupe.play(&Part { team: witness.team_of(missile.owner, None), ..part }).map(drop)
}

/// A share of the way along an arc, with its nose forward.
pub fn lob(name: Name, guise: &Guise, [from, to]: [Vec3; 2], arc: f32, share: f32) -> Part<'_> {
    let way = (to - from).truncate();
    let bulge = 4.0 * arc * way.length();
    let at = from.lerp(to, share) + Vec3::Z * bulge * share * (1.0 - share);
    let climb = to.z - from.z + bulge * (1.0 - 2.0 * share);
    let part = Part::new(name, guise, at, way.to_angle());
    Part { rotation: part.rotation * Quat::from_rotation_y(-climb.atan2(way.length())), ..part }
}
