//! Wounds, and how bystanders answer them.

use bevy_ecs::prelude::*;
use muster_math::{CELL, Pos, Rng};
use muster_sim::{Dice, Ids, SimId, Tick};

use crate::{
    Attacker, Body, Crowd, Event, Events, Gait, Health, Motion, Order, Orders, Owner, Players,
    Position, Rules, Shield, Stats, Unit, Who,
    death::Fallen,
    rules::{DamageRule, Kind},
};

/// Idle friends this close to a victim come to its aid.
const EARSHOT: i32 = 5 * CELL;
/// Ticks before a victim calls for help again.
const CALL_PAUSE: u32 = 20;

pub struct Blow {
    pub target: SimId,
    pub amount: i32,
    /// The part of the amount that armour does not lessen.
    pub piercing: i32,
    /// The kind whose weapon dealt it. Magic has none, and ignores armour.
    pub weapon: Option<Kind>,
    pub by: Owner,
    pub source: Option<SimId>,
    /// Whoever deals it has asked [`admit_harm`](crate::admit_harm) already.
    pub admitted: bool,
    /// It is the splash or the rebound of a blow that was aimed at something else.
    pub glancing: bool,
}

impl Blow {
    pub fn magic(target: SimId, amount: i32, by: Owner, source: Option<SimId>) -> Blow {
        let (admitted, glancing) = (false, false);
        Blow { target, amount, piercing: amount, weapon: None, by, source, admitted, glancing }
    }
}

/// The blows that fall in this tick, in order.
#[derive(Resource, Default)]
pub struct Blows(pub Vec<Blow>);

impl DamageRule {
    /// The most that a weapon's blow can deal.
    pub fn most(self, amount: i32, piercing: i32, percent: i32, armour: i32) -> i32 {
        let raw = amount * percent / 100;
        match self {
            DamageRule::Flat => (raw - armour).max(raw / 5).max(1),
            DamageRule::Rolled => (raw - armour).max(piercing * percent / 100),
        }
    }

    pub(crate) fn roll(self, most: i32, dice: &mut Rng) -> i32 {
        match self {
            DamageRule::Flat => most,
            DamageRule::Rolled => dice.between((most + 1) / 2, most),
        }
    }
}

/// Those whom an indiscriminate splash catches, each with the number that divides their damage.
pub(crate) fn blast(crowd: &Crowd, at: Pos, splash: i32) -> impl Iterator<Item = (&Body, i32)> {
    crowd.near(at, splash * 3 / 2).filter_map(move |body| {
        let gap = (body.at.x - at.x).abs().max((body.at.y - at.y).abs());
        (gap <= splash).then_some((body, if 2 * gap <= splash { 1 } else { 4 }))
    })
}

pub(crate) fn take_blows(
    (tick, rules, players): (Res<Tick>, Res<Rules>, Res<Players>),
    (ids, crowd, mut dice): (Res<Ids>, Res<Crowd>, ResMut<Dice>),
    (mut blows, mut fallen, mut events): (ResMut<Blows>, ResMut<Fallen>, ResMut<Events>),
    mut victims: Query<(&Unit, &Position, &Stats, &mut Health, Option<&mut Shield>)>,
    mut helpers: Query<(&Attacker, &mut Orders, &mut Motion)>,
) {
    for blow in blows.0.drain(..) {
        let Some(Ok((&unit, position, stats, mut health, shield))) =
            ids.entity(blow.target).map(|entity| victims.get_mut(entity))
        else {
            continue;
        };
        let sheltered = crowd.body(blow.target).is_some_and(|body| body.gait == Gait::Inside);
        if health.now <= 0 || stats.flags.invulnerable || sheltered {
            continue;
        }
        let weapon = blow
            .weapon
            .map(|kind| &rules[kind])
            .and_then(|def| def.weapon_against(rules[unit.kind].realm).or(def.weapon.as_ref()));
        let mut damage = match weapon {
            Some(weapon) => {
                let (rule, percent) =
                    (rules.policy.damage, weapon.percent_against(&rules[unit.kind]));
                rule.roll(rule.most(blow.amount, blow.piercing, percent, stats.armour), &mut dice)
            }
            None => blow.amount,
        };
        if let Some(mut shield) = shield.filter(|_| !rules.policy.own_strikes) {
            damage -= shield.absorb(damage);
        }
        health.now -= damage;
        let who = Who::new(blow.target, unit, position.at);
        events.0.push(Event::Hurt { who, by: blow.by, damage });
        if health.now <= 0 {
            fallen.0.push((blow.target, Some(blow.by)));
        }

        let has_called = health
            .hurt
            .replace(tick.0)
            .is_some_and(|then| then / CALL_PAUSE == tick.0 / CALL_PAUSE);
        let enemy = blow.source.and_then(|id| crowd.body(id));
        let Some(enemy) =
            enemy.filter(|it| !has_called && players.foes(unit.owner).contains(it.owner))
        else {
            continue;
        };
        // Those who are fighting already have their friends beside them.
        let busy =
            |entity| helpers.get(entity).is_ok_and(|(attacker, ..)| attacker.target.is_some());
        if ids.entity(blow.target).is_some_and(busy) {
            continue;
        }
        for friend in crowd.near(who.at, EARSHOT) {
            let able =
                friend.owner == unit.owner && friend.armed && !friend.building && !friend.cloaked;
            if able
                && rules[friend.kind]
                    .weapon
                    .iter()
                    .any(|weapon| weapon.reaches(enemy.realm, enemy.building))
                && let Some(Ok((attacker, mut orders, mut motion))) =
                    ids.entity(friend.id).map(|entity| helpers.get_mut(entity))
                && orders.is_idle()
                && attacker.target.is_none()
            {
                orders.current = Order::Guard(friend.at).into();
                orders.interrupt(&mut motion, Order::AttackMove(enemy.at));
            }
        }
    }
}
