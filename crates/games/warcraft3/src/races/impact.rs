//! From a strike that has landed to its blows: the throw of the dice, high ground, splash and bounce.

use bevy_ecs::prelude::*;
use muster_math::{Pos, Rng};
use muster_mechanics::{
    Blow, Blows, Body, Crowd, Gait, Landed, Missile, Missiles, Players, Relief, Rules, Unit,
    rules::Realm,
};
use muster_sim::Dice;

use super::{arms, study};
use crate::{
    data::Catalog,
    rulebook::{Delivery, MOST_DICE, Weapon, measure::share, traits},
    space::length,
};

pub(super) fn land_strikes(world: &mut World) {
    for missile in std::mem::take(&mut world.resource_mut::<Landed>().0) {
        let (blows, rebound) = world.resource_scope(|world, mut dice: Mut<Dice>| {
            Impact::of(world, missile).resolve(&mut dice)
        });
        world.resource_mut::<Blows>().0.extend(blows);
        world.resource_mut::<Missiles>().0.extend(rebound);
    }
}

struct Impact<'w> {
    world: &'w World,
    missile: Missile,
    by: Unit,
    weapon: &'w Weapon,
}

impl<'w> Impact<'w> {
    fn of(world: &'w World, missile: Missile) -> Impact<'w> {
        // A kind that a mod has added deals just what its definition says.
        static PLAIN: std::sync::LazyLock<Weapon> = std::sync::LazyLock::new(Weapon::default);
        let weapon = arms::weapon_for(world, missile.shooter, missile.target).unwrap_or(&PLAIN);
        Impact { world, missile, by: Unit { kind: missile.shooter, owner: missile.owner }, weapon }
    }

    fn resolve(&self, dice: &mut Rng) -> (Vec<Blow>, Option<Missile>) {
        let (missile, weapon) = (&self.missile, self.weapon);
        let target = self.world.resource::<Crowd>().body(missile.target);
        let target = target.filter(|body| !weapon.is_lobbed() || body.within(0, missile.to));
        let splashes = matches!(weapon.delivery, Delivery::Splash) || weapon.is_lobbed();
        let mut amount = self.throw(dice);
        if self.is_uphill() {
            let constants = self.world.resource::<Catalog>().constants();
            if (dice.below(1000) as i32) < constants.milli("ChanceToMiss") {
                if !splashes {
                    return Default::default();
                }
                amount = share(amount, constants.milli("MissDamageReduction"));
            }
        }
        let mut hits: Vec<(&Body, i32)> = target.map(|body| (body, amount)).into_iter().collect();
        if splashes {
            hits.extend(self.splash(amount, target));
        }
        if matches!(weapon.delivery, Delivery::Line | Delivery::ArtilleryLine) {
            let spilt = self.spill(amount, &hits);
            hits.extend(spilt);
        }
        let blows = hits.into_iter().filter(|&(_, amount)| amount > 0).map(|(body, amount)| Blow {
            weapon: Some(missile.shooter),
            glancing: body.id != missile.target || missile.bounced > 0,
            piercing: 0,
            ..Blow::magic(body.id, amount, missile.owner, Some(missile.source))
        });
        (blows.collect(), self.rebound())
    }

    fn throw(&self, dice: &mut Rng) -> i32 {
        let (missile, weapon) = (&self.missile, self.weapon);
        let (sure, count) = arms::terms(self.world, self.by, weapon, missile.realm, missile.damage);
        let thrown = count.min(MOST_DICE);
        let pips = (0..thrown).filter(|_| weapon.sides > 0).map(|_| dice.between(1, weapon.sides));
        let pips = i64::from(pips.sum::<i32>()) * i64::from(count) / i64::from(thrown.max(1));
        (0..missile.bounced).fold(sure + pips as i32, |amount, _| share(amount, self.kept()))
    }

    /// The share that goes on from one target to the next.
    fn kept(&self) -> i32 {
        1000 - self.weapon.loss + study::sum(self.world, self.by, "radl").clamp(-1000, 1000)
    }

    /// Only what is thrown from the ground at something on higher ground can miss.
    fn is_uphill(&self) -> bool {
        let (missile, heights) = (&self.missile, &self.world.resource::<Relief>().heights);
        let height = |at: Pos| heights.get(at.cell()).map(|it| it % Relief::SCREEN);
        let aloft = [missile.realm, self.world.resource::<Rules>()[missile.shooter].realm];
        self.weapon.delivery != Delivery::Melee
            && !aloft.contains(&Realm::Air)
            && height(missile.to) > height(missile.from)
    }

    /// Those near a point whom the weapon's splash may touch.
    fn exposed(&self, at: Pos, reach: i32) -> impl Iterator<Item = &'w Body> {
        let (world, missile, allowed) = (self.world, self.missile, self.weapon.splashes);
        let friends = world.resource::<Players>().allies(missile.owner);
        world.resource::<Crowd>().near(at, reach).filter(move |body| {
            body.id != missile.source
                && body.gait != Gait::Inside
                && (body.realm == Realm::Air) == (missile.realm == Realm::Air)
                && allowed.meets(traits(world, body.kind).sort)
                && allowed.allows_side(!friends.contains(body.owner))
        })
    }

    fn splash(&self, amount: i32, struck: Option<&Body>) -> impl Iterator<Item = (&'w Body, i32)> {
        let (at, rings, struck) = (self.missile.to, self.weapon.rings, struck.map(|it| it.id));
        let widest = rings.iter().map(|ring| ring.0).max().unwrap_or(0);
        self.exposed(at, widest).filter(move |body| Some(body.id) != struck).filter_map(
            move |body| {
                let ring = rings.iter().find(|ring| ring.0 > 0 && body.within(ring.0, at))?;
                Some((body, share(amount, ring.1)))
            },
        )
    }

    /// Those behind the target, each of whom takes a little less than the one before.
    fn spill(&self, amount: i32, hit: &[(&Body, i32)]) -> Vec<(&'w Body, i32)> {
        let more = |code| length((study::sum(self.world, self.by, code) / 1000).clamp(0, 4096));
        let (reach, radius) =
            (self.weapon.spill + more("rasd"), self.weapon.spill_radius + more("rasr"));
        let (start, way) = (self.missile.to, self.missile.to - self.missile.from);
        let on_the_line = |body: &&Body| {
            let along = body.at.distance(start).min(reach);
            reach > 0 && body.within(radius, start + way.with_length(along))
        };
        let behind = self.exposed(start, reach + radius).filter(on_the_line);
        let mut behind: Vec<_> =
            behind.filter(|it| hit.iter().all(|hit| hit.0.id != it.id)).collect();
        behind.sort_by_key(|body| (body.at.distance(start), body.id));
        let amounts = std::iter::successors(Some(amount), |&it| Some(share(it, self.kept())));
        behind.into_iter().zip(amounts.skip(1)).collect()
    }

    fn rebound(&self) -> Option<Missile> {
        let (mut missile, weapon) = (self.missile, self.weapon);
        (weapon.delivery == Delivery::Bounce).then_some(())?;
        let most = weapon.most_targets + study::sum(self.world, self.by, "ratc") / 1000;
        missile.bounced = missile.bounced.checked_add(1).filter(|&it| i32::from(it) < most)?;
        let foes = self.world.resource::<Players>().foes(missile.owner);
        // It does not go back to where it came from.
        let fresh = |it: &&Body| it.id != missile.target && !it.within(0, missile.from);
        let others = self.exposed(missile.to, weapon.rings[0].0).filter(fresh);
        let others = others.filter(|it| foes.contains(it.owner) && !it.cloaked);
        let next = others.min_by_key(|body| (body.at.distance(missile.to), body.id))?;
        (missile.from, missile.to, missile.target) = (missile.to, next.at, next.id);
        Some(missile)
    }
}
