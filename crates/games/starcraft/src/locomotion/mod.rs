//! Movement pixel by pixel. The shared orders and routes say where to; scripts and `flingy.dat`
//! say how fast.

mod collision;
mod drive;
mod pace;

use bevy_ecs::prelude::*;
use collision::{Boxes, Passage, Walker};
pub use drive::Drive;
pub(crate) use drive::{Engine, FINE, between};
use muster_math::Pos;
use muster_mechanics::{
    Crowd, Gait, Motion, Owners, Players, Position, Routes, Rules, Stats, Statuses, Unit,
    rules::Realm,
};
use muster_sim::{Ids, SimId, Tick};
use pace::{Pace, Way};

use crate::{
    bounds::Bounds,
    ids::status,
    revision::Revision,
    sprite::{Sprites, animation},
    tables::Tables,
    troops::holds,
};

type Traveller<'a> = (
    &'a SimId,
    &'a Unit,
    &'a Stats,
    Option<&'a Statuses>,
    &'a mut Position,
    &'a mut Motion,
    &'a mut Drive,
);

pub(crate) fn travel(
    (tick, ids, rules, tables): (Res<Tick>, Res<Ids>, Res<Rules>, Res<Tables>),
    (players, crowd, revision): (Res<Players>, Res<Crowd>, Res<Revision>),
    (mut routes, sprites): (ResMut<Routes>, ResMut<Sprites>),
    mut units: Query<Traveller>,
) {
    let Sprites { figures, studio, .. } = sprites.into_inner();
    let (mut boxes, mut movers) = (Boxes(vec![None; ids.slots()]), Vec::new());
    for (&id, unit, stats, statuses, position, motion, drive) in &mut units {
        let def = &rules[unit.kind];
        if def.is_building() {
            continue;
        }
        let ghostly = matches!(motion.gait, Gait::Slipping | Gait::Toiling | Gait::Inside)
            || holds(statuses, status::BURROWED)
            || holds(statuses, status::DISABLED);
        boxes.0[id.slot()] =
            def.extents.filter(|_| !ghostly).map(|it| Bounds::reaching(it, position.at));
        movers.push((
            id,
            unit,
            stats,
            position.into_inner(),
            motion.into_inner(),
            drive.into_inner(),
        ));
    }
    // Whoever goes first takes a gap.
    movers.sort_unstable_by_key(|mover| mover.0);
    for (id, unit, stats, position, motion, drive) in movers {
        let (def, at) = (&rules[unit.kind], position.at);
        let Some(figure) = figures.get_mut(&id) else { continue };
        // A tank rolls on while its turret fires, but a marine finishes his burst.
        let held = stats.speed == 0 || figure.body.unbreakable;
        let waypoint = motion.set_out(&mut routes, def.mover(), at, (*tick, id), held);
        let wish = match waypoint {
            Some(point) => {
                let way = Way { to: point - at, stop: motion.stopping_distance(at, def.radius()) };
                let pace = Pace { tables: &tables, kind: unit.kind, def, stats };
                pace.follow(way, studio, &mut figure.body, &mut position.facing, drive)
            }
            None => {
                if std::mem::take(&mut drive.walking) && figure.body.animation() == animation::WALK
                {
                    studio.play(&tables, &mut figure.body, animation::WALK_TO_IDLE);
                }
                if def.realm == Realm::Air && drive.speed > 0 && stats.speed > 0 {
                    drive.glide(Engine::of(tables.flingy_of(unit.kind)))
                } else {
                    (drive.speed, drive.heading) = (0, position.facing);
                    Pos::ZERO
                }
            }
        };
        let yielding = if motion.is_squeezing() { players.allies(unit.owner) } else { Owners(0) };
        let walker = Walker { id, at, def, routes: &routes, yielding };
        let plain = |step| Passage { step, walled: false, jammed: false };
        let is_turned_back = |passage: &Passage| {
            *revision >= Revision::V0_2
                && wish != Pos::ZERO
                && passage.step.dot(wish) <= 0
                && matches!(motion.gait, Gait::Marching | Gait::Advancing)
        };
        let passage = if wish == Pos::ZERO {
            let idle = !held && waypoint.is_none() && motion.gait != Gait::Planted;
            plain(if idle && tick.turn_of(id, 2) {
                walker.spread(&crowd, &boxes)
            } else {
                Pos::ZERO
            })
        } else if def.realm == Realm::Air {
            plain(if routes.fits(def.mover(), at + wish) { wish } else { Pos::ZERO })
        } else {
            let passage = walker.pass(&crowd, &boxes, wish, &mut drive.veer);
            let bend = waypoint.filter(|&it| motion.goal.is_some_and(|goal| goal.spot != it));
            // A step back and a step on, by turns, would never use up its patience.
            if *revision >= Revision::V0_3
                && is_turned_back(&passage)
                && bend.is_some_and(|it| walker.is_forestalled(&crowd, &boxes, it))
            {
                let walker = Walker { yielding: players.allies(unit.owner), ..walker };
                walker.pass(&crowd, &boxes, wish, &mut drive.veer)
            } else {
                passage
            }
        };
        // It would otherwise walk round and round whoever has got to its goal first.
        let forestalled = is_turned_back(&passage)
            && motion.goal.is_some_and(|it| walker.is_forestalled(&crowd, &boxes, it.spot));
        position.at += passage.step;
        boxes.0[id.slot()] = boxes.0[id.slot()].map(|it| it.moved(passage.step));
        motion.step = passage.step;
        // Turning on the spot is no lack of headway.
        if let Some(point) = waypoint.filter(|&point| wish != Pos::ZERO || point == at) {
            let point = if forestalled { position.at } else { point };
            motion.review(position.at, point, wish, passage.walled, passage.jammed);
        }
    }
}
