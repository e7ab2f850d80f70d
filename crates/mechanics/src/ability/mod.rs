//! Casting spells.

mod effects;
pub(crate) mod hazard;

use bevy_ecs::prelude::*;
use muster_math::{CELL, Pos};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    Body, Crowd, Event, Events, Gait, Goal, Health, Motion, Order, Orders, Owner, Players,
    Position, Routes, Rules, Stats, Target, Units, Who, can_obey, check_ability, finish_order,
    interject,
    rules::{AbilityDef, AbilityId, Aim, Side},
    status,
    unit::in_id_order,
};

/// Ticks between two looks for somebody to heal.
const GLANCE: u32 = 10;

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Caster {
    pub mana: u16,
    /// Ticks spent on the spell under way.
    pub windup: u16,
}

pub(crate) fn cast_spells(world: &mut World, casters: &mut QueryState<&SimId, With<Caster>>) {
    let (rules, tick) = (world.resource::<Rules>().clone(), *world.resource::<Tick>());
    for id in in_id_order(world, casters) {
        let (Some(who), Some(orders)) = (world.who(id), world.unit::<Orders>(id)) else { continue };
        match orders.current.order {
            Order::Cast { ability, target } => {
                let over = cast(world, &rules, who, ability, target).is_none();
                if over {
                    finish_order(world, id);
                }
            }
            Order::Stop
            | Order::Hold
            | Order::AttackMove(_)
            | Order::Guard(_)
            | Order::Patrol(_)
                if tick.turn_of(id, GLANCE) =>
            {
                if let Some(order) = volunteer(world, &rules, who) {
                    interject(world, id, order);
                }
            }
            _ => {}
        }
        let casting = world
            .unit::<Orders>(id)
            .is_some_and(|it| matches!(it.current.order, Order::Cast { .. }));
        let most = world.unit::<Stats>(id).map_or(0, |stats| stats.mana);
        let Some(caster) = world.unit_mut::<Caster>(id) else { continue };
        caster.windup *= u16::from(casting);
        if tick.turn_of(id, rules.mana_time.into()) && caster.mana < most {
            caster.mana += 1;
        }
    }
}

/// Works on a spell for one tick. Returns `None` once it is cast or cannot be.
fn cast(
    world: &mut World,
    rules: &Rules,
    who: Who,
    ability: AbilityId,
    target: Target,
) -> Option<()> {
    let def = &rules[ability];
    can_obey(world, who.id, Order::Cast { ability, target }).ok()?;
    let crowd = world.resource::<Crowd>();
    let aim = match target {
        _ if def.aim == Aim::Itself => *crowd.body(who.id)?,
        Target::Ground(at) => Body { at, ..Body::default() },
        Target::Unit(id) => *crowd.body(id)?,
    };
    let begun = world.unit::<Caster>(who.id)?.windup > 0;
    let motion = world.unit_mut::<Motion>(who.id)?;
    // The longest range spans any map.
    if !begun
        && def.range < u16::MAX
        && !aim.within(i32::from(def.range) + rules[who.kind].radius(), who.at)
    {
        motion.seek(Goal::of(&aim), Gait::Marching);
        if !(motion.arrived() && def.aim == Aim::Contact) {
            return (!motion.arrived() && !rules[who.kind].is_building()).then_some(());
        }
    }
    motion.stand(Gait::Planted);
    if motion.striding {
        return Some(());
    }
    if def.aim != Aim::Itself {
        world.unit_mut::<Position>(who.id)?.face(aim.at);
    }
    let caster = world.unit_mut::<Caster>(who.id)?;
    caster.windup = caster.windup.saturating_add(1);
    if caster.windup < def.windup {
        return Some(());
    }
    let (target, mut aim) = crate::gate::admit_spell(world, (who, ability), target, aim)?;
    let caster = world.unit_mut::<Caster>(who.id)?;
    caster.windup = 0;
    if !def.effects.iter().any(|effect| effect.is_metered()) {
        caster.mana = caster.mana.saturating_sub(def.mana);
    }
    if def.aim == Aim::Contact {
        aim = *world.resource::<Crowd>().body(who.id)?;
    }
    status::break_fragile(world, rules, who.id);
    Events::report(world, Event::Cast { who, ability, target, at: aim.at });
    if def.own {
        return None;
    }
    let struck = if def.radius == 0 { vec![aim] } else { caught(world, rules, who, def, aim.at) };
    let spell = effects::Spell { rules, def, caster: who, aim, struck };
    def.all_effects().for_each(|effect| spell.work(world, &effect));
    def.repeats.then_some(())
}

/// Says whose units are on a side, as a caster's owner sees it.
pub(crate) fn touched(players: &Players, by: Owner, side: Side) -> impl Fn(Owner) -> bool {
    let (allies, foes) = (players.allies(by), players.foes(by));
    move |owner| match side {
        Side::Friends => allies.contains(owner),
        Side::Enemies => foes.contains(owner),
        Side::Anyone => true,
    }
}

fn caught(world: &World, rules: &Rules, who: Who, def: &AbilityDef, at: Pos) -> Vec<Body> {
    let side = touched(world.resource(), who.owner, def.affects);
    let near = world.resource::<Crowd>().near(at, def.radius.into());
    let exposed = near.filter(|body| body.gait != Gait::Inside && side(body.owner));
    exposed.filter(|body| def.suits(&rules[body.kind])).copied().collect()
}

/// A healing spell for the worst wounded friend in range who would waste little of it.
fn volunteer(world: &World, rules: &Rules, who: Who) -> Option<Order> {
    let allies = world.resource::<Players>().allies(who.owner);
    let holding = world.unit::<Orders>(who.id)?.current.order == Order::Hold;
    let known = rules[who.kind].abilities.iter().map(|ability| **ability);
    known.filter(|&ability| rules[ability].autocast).find_map(|ability| {
        let def = &rules[ability];
        check_ability(world, who.owner, ability).ok()?;
        let reach = i32::from(def.range) + if holding { 0 } else { 2 * CELL };
        let near = world.resource::<Crowd>().near(who.at, reach);
        // It takes a step or two for a patient, but never a walk round a lake.
        let at_hand = |body: &Body| {
            body.within(def.range.into(), who.at)
                || world.resource::<Routes>().clear_line(rules[who.kind].mover(), who.at, body.at)
        };
        let friends =
            near.filter(|body| !body.building && allies.contains(body.owner) && at_hand(body));
        let wounds = friends.filter_map(|body| {
            Some((i32::from(rules[body.kind].health) - world.unit::<Health>(body.id)?.now, body.id))
        });
        let order = |patient| Order::Cast { ability, target: Target::Unit(patient) };
        let worth = |&(wound, id): &(i32, SimId)| {
            2 * wound >= def.heal.into() && can_obey(world, who.id, order(id)).is_ok()
        };
        wounds.filter(worth).max().map(|(_, patient)| order(patient))
    })
}
