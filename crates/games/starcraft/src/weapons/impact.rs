//! What a bullet does where it strikes, after OpenBW's `bullet_hit`.

use bevy_ecs::prelude::*;
use muster_mechanics::{Body, Rules, Units, rules::Realm};
use muster_sim::{Dice, SimId};

use super::{
    bullet::{Bullet, Shot},
    damage::{Hit, POINT, Vitals, is_invincible},
};
use crate::{
    bounds::Bounds,
    ids::{status, unit::INTERCEPTOR},
    spells::effects,
    tables::{WeaponRow, explosion::*, flag},
    troops::Troops,
};

/// Storms hurt a unit only once in each beat of so many frames.
const STORM_BEAT: u32 = 8;

/// Whether a weapon's target flags allow a unit.
pub(crate) fn can_hit(world: &World, weapon: &WeaponRow, id: SimId) -> bool {
    let Some((kind, row)) = world.kind_of(id).zip(world.row_of(id)) else { return false };
    let flying = world.resource::<Rules>()[kind].realm == Realm::Air;
    let demands = [
        (4, row.is(flag::MECHANICAL)),
        (8, row.is(flag::ORGANIC)),
        (0x10, !row.is(flag::BUILDING)),
        (0x20, !row.is(flag::ROBOTIC)),
        (0x80, row.is(flag::MECHANICAL | flag::ORGANIC)),
    ];
    weapon.targets & (if flying { 1 } else { 2 }) != 0
        && demands.into_iter().all(|(bit, met)| weapon.targets & bit == 0 || met)
        && !is_invincible(world, id)
}

impl Bullet {
    pub(super) fn strike(&mut self, world: &mut World, row: &WeaponRow) {
        let (hit, heading) = (self.shot.hit, self.sprite.facing);
        let target = self.shot.target.filter(|&id| world.who(id).is_some());
        match row.explosion {
            NOTHING => {}
            SINGLE | ACID if self.missed => {}
            SINGLE | YAMATO | ACID => {
                // Each bounce is a third as hard as the last.
                let weakened = hit.divided(3_i32.pow(self.struck.len() as u32));
                target.and_then(|id| weakened.strike(world, id, heading));
                if row.explosion == ACID && !hit.feigned {
                    effects::spatter(world, self.sprite.at, hit.by);
                }
            }
            SPLASH | ENEMY_SPLASH | NUCLEAR | AIR_SPLASH => self.splash(world, row),
            _ => _ = effects::take_hold(world, row, Shot { target, ..self.shot }),
        }
    }

    fn splash(&mut self, world: &mut World, row: &WeaponRow) {
        let (Shot { hit, target, .. }, at) = (self.shot, self.sprite.at);
        let spares_own = matches!(row.explosion, ENEMY_SPLASH | AIR_SPLASH);
        let distance = |body: &Body| {
            Bounds::of(world.resource(), body.kind, body.at).gap(Bounds::square(at, 0))
        };
        let near = Bounds::square(at, row.outer_splash.into()).occupants(world);
        let caught = near.iter().filter(|body| {
            (Some(body.id) != hit.source || Bullet::lingers(row))
                && !(spares_own && body.owner == hit.by && Some(body.id) != target)
                && !self.struck.contains(&body.id)
                && can_hit(world, row, body.id)
        });
        let caught: Vec<(Body, i32)> = caught
            .map(|body| (*body, distance(body)))
            .filter(|it| it.1 <= row.outer_splash.into())
            .collect();
        // Of flyers only one takes the whole: the target if it is close, or else any.
        let centre = (row.explosion == AIR_SPLASH).then(|| {
            let close = caught
                .iter()
                .find(|(it, gap)| Some(it.id) == target && *gap <= row.inner_splash.into());
            close
                .or_else(|| {
                    caught.get(world.resource_mut::<Dice>().below(caught.len() as u32) as usize)
                })
                .map(|it| it.0.id)
        });
        for (body, gap) in caught {
            let divisor = match centre {
                Some(centre) if centre == Some(body.id) => 1,
                Some(_) if Some(body.id) == target || body.kind == INTERCEPTOR => continue,
                None if gap <= row.inner_splash.into() => 1,
                _ if world.has(body.id, status::BURROWED) => continue,
                _ if gap <= row.middle_splash.into() => 2,
                _ => 4,
            };
            if Bullet::lingers(row) && !expose(world, body.id) {
                continue;
            }
            self.struck.extend(Bullet::pierces(row).then_some(body.id));
            let amount =
                if row.explosion == NUCLEAR { nuclear_damage(world, &body) } else { hit.amount };
            Hit { amount, ..hit }.divided(divisor).strike(world, body.id, self.sprite.facing);
        }
    }
}

/// Whether a storm hurts a unit now.
fn expose(world: &mut World, id: SimId) -> bool {
    let now = world.now();
    let vitals = world.unit_mut::<Vitals>(id).filter(|vitals| vitals.sheltered <= now);
    vitals.map(|vitals| vitals.sheltered = (now + 1).next_multiple_of(STORM_BEAT)).is_some()
}

/// Two thirds of all that a unit can take, and at least 500.
fn nuclear_damage(world: &World, body: &Body) -> i32 {
    let def = &world.resource::<Rules>()[body.kind];
    ((i32::from(def.health) + i32::from(def.shields)) * 2 / 3).max(500) * POINT
}
