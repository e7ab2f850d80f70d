//! What this game forbids that the shared rules would allow.

use bevy_ecs::prelude::*;
use muster_math::Area;
use muster_mechanics::{
    Caster, Health, Item, Order, Producer, Refusal, Rules, Site, Target, Unit, Units, Verdict,
    Vetoes, Who, check_site, demand,
    rules::{AbilityId, Kind},
};
use muster_sim::SimId;

use crate::{
    ids::{ability as a, status, tech, unit::*, upgrade},
    protoss::{battery, hangar, psi},
    spells::effects::STIM_COST,
    tables::{Tables, flag},
    tech::{attachment, spell},
    terran::{addons, nuke},
    troops::{Ammunition, Troops},
    weapons::{can_hit, damage::is_invincible},
    zerg::{infestation, larvae, nydus},
};

pub(crate) const VETOES: Vetoes = Vetoes { order, item, site };

fn order(world: &World, who: Who, order: Order) -> Verdict {
    let has = |status| world.has(who.id, status);
    let row = world.resource::<Tables>().unit(who.kind);
    let wild = matches!(
        who.kind,
        LARVA | SPIDER_MINE | SCARAB | INTERCEPTOR | NUCLEAR_MISSILE | SCANNER_SWEEP
    );
    demand(!wild, Refusal::Unable)?;
    // A tank that is packing up can be told where to go next.
    let fixed = has(status::BURROWED) || has(status::ROOTED) && !has(status::CHANGING);
    match order {
        Order::Stop | Order::Hold => Ok(()),
        Order::Attack(_) => demand(!has(status::DISARMED), Refusal::Unable),
        Order::Cast { ability, target } => match spell(ability) {
            Some(spell) => cast(world, who, spell.ability, target),
            None => Ok(()),
        },
        Order::Unload(_) => demand(who.kind != NYDUS_CANAL, Refusal::Unable),
        _ if fixed => Err(Refusal::Unable),
        Order::Build { .. } | Order::Gather(_) | Order::Repair(_) if has(status::HALLUCINATION) => {
            Err(Refusal::Unable)
        }
        Order::Repair(patient) => {
            demand(world.row_of(patient).is_some_and(|it| it.is_terran()), Refusal::BadTarget)
        }
        Order::Board(carrier) => {
            demand(
                world.unit::<Site>(carrier).is_none() && !world.has(carrier, status::HALLUCINATION),
                Refusal::BadTarget,
            )?;
            match world.kind_of(carrier) {
                Some(BUNKER) => {
                    demand(row.is_terran() && row.is(flag::ORGANIC), Refusal::BadTarget)
                }
                Some(NYDUS_CANAL) => {
                    demand(row.is_zerg() && nydus::is_open(world, carrier), Refusal::BadTarget)
                }
                Some(OVERLORD) => {
                    let sacs = upgrade::VENTRAL_SACS;
                    demand(world.has_researched(who.owner, sacs), Refusal::RequiresUpgrade(sacs))
                }
                _ => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

fn cast(world: &World, who: Who, ability: AbilityId, target: Target) -> Verdict {
    let (id, has) = (who.id, |status| world.has(who.id, status));
    let able = |can: bool| demand(can, Refusal::Unable);
    let mimed = matches!(ability, a::BURROW | a::UNBURROW | a::SIEGE_MODE | a::TANK_MODE);
    able(!has(status::CHANGING) && (mimed || !has(status::HALLUCINATION)))?;
    able(has(status::BURROWED) == (ability == a::UNBURROW))?;
    let place = |kind: Kind| {
        let at = match target {
            Target::Ground(at) => at,
            Target::Unit(_) => return Err(Refusal::Blocked),
        };
        check_site(world, who.owner, kind, world.resource::<Rules>()[kind].area_around(at).min)
    };
    match (ability, target) {
        (a::STIM_PACKS, _) => able(world.unit::<Health>(id).is_some_and(|it| it.now > STIM_COST)),
        (a::CLOAKING_FIELD | a::PERSONNEL_CLOAKING, _) => able(!has(status::CLOAKED)),
        (a::DECLOAK, _) => able(has(status::CLOAKED)),
        (a::SPIDER_MINES, _) => able(world.unit::<Ammunition>(id).is_some_and(|it| it.0 > 0)),
        (a::NUCLEAR_STRIKE, _) => {
            demand(nuke::armed_silo(world, who.owner).is_some(), Refusal::Requires(NUCLEAR_MISSILE))
        }
        (a::LIFT_OFF, _) => demand(
            world.unit::<Producer>(id).is_none_or(|it| it.queue.is_empty()),
            Refusal::AlreadyOrdered,
        ),
        (a::LAND, _) => place(grounded(who.kind)),
        (a::NYDUS_EXIT, _) => {
            able(world.unit::<nydus::Link>(id).is_none()).and_then(|()| place(who.kind))
        }
        (_, Target::Unit(other))
            if spell(ability).is_some_and(|it| it.aim == crate::tech::Aim::Unit) =>
        {
            demand(suits(world, who, ability, other) == Some(true), Refusal::BadTarget)
        }
        _ => Ok(()),
    }
}

/// OpenBW's `spell_order_valid`.
fn suits(world: &World, caster: Who, ability: AbilityId, id: SimId) -> Option<bool> {
    let (tables, Unit { kind, owner }) = (world.resource::<Tables>(), *world.unit(id)?);
    let (row, own) = (tables.unit(kind), owner == caster.owner);
    let unit = !row.is(flag::BUILDING);
    let weapon = || tables.weapon(tables.orders.get(usize::from(spell(ability)?.order))?.weapon);
    let fitting = match ability {
        a::HEALING => !world.has(id, status::HALLUCINATION),
        a::INFESTATION => !own && infestation::is_infestable(world, id),
        a::RECHARGE_SHIELDS => battery::want(world, id).is_some(),
        a::FEEDBACK => unit && row.is(flag::HAS_ENERGY) && world.unit::<Caster>(id).is_some(),
        a::MIND_CONTROL => {
            unit && !own
                && !matches!(
                    kind,
                    SPIDER_MINE | LARVA | EGG | LURKER_EGG | COCOON | INTERCEPTOR | SCARAB
                )
        }
        a::HALLUCINATION => {
            unit && !matches!(kind, INTERCEPTOR | SCARAB | LARVA | EGG | LURKER_EGG | COCOON)
        }
        a::DEFENSIVE_MATRIX | a::IRRADIATE | a::RESTORATION | a::OPTICAL_FLARE => unit,
        a::CONSUME => unit && own && !row.is_terran() && kind != LARVA,
        _ => can_hit(world, weapon()?, id),
    };
    Some(fitting && id != caster.id && !is_invincible(world, id))
}

fn item(world: &World, who: Who, item: Item) -> Verdict {
    let (rules, tables) = (world.resource::<Rules>(), world.resource::<Tables>());
    let queue = &world.unit::<Producer>(who.id).ok_or(Refusal::Unable)?.queue;
    if let Some(pylon) =
        rules[who.kind].powered_by.as_deref().filter(|_| world.has(who.id, status::UNPOWERED))
    {
        return Err(Refusal::NeedsPower(*pylon));
    }
    let hindered = [status::HALLUCINATION, status::BURROWED, status::CHANGING];
    demand(!hindered.iter().any(|&it| world.has(who.id, it)), Refusal::Unable)?;
    let addon = || addons::addon_of(world, who);
    match item {
        Item::Unit(_) if matches!(who.kind, HATCHERY | LAIR | HIVE) => {
            demand(larvae::spare_larvae(world, who.id) > 0, Refusal::Requires(LARVA))
        }
        Item::Unit(INTERCEPTOR | SCARAB) => {
            let room = hangar::capacity(world, Unit { kind: who.kind, owner: who.owner });
            demand(hangar::stocked(world, who.id) + queue.len() < room, Refusal::HoldFull)
        }
        Item::Unit(NUCLEAR_MISSILE) => {
            demand(queue.is_empty() && !nuke::is_armed(world, who.id), Refusal::AlreadyOrdered)
        }
        Item::Unit(kind) if tables.unit(kind).is(flag::ADDON) => {
            let planned = queue
                .iter()
                .any(|it| matches!(*it, Item::Unit(it) if tables.unit(it).is(flag::ADDON)));
            demand(!planned && addon().is_none(), Refusal::AlreadyOrdered)?;
            check_site(world, who.owner, kind, addons::site_of(world, who, kind).min)
        }
        Item::Unit(kind) => attachment(kind).map_or(Ok(()), |needed| {
            let joined =
                addon().is_some_and(|it| it.kind == needed && world.unit::<Site>(it.id).is_none());
            demand(joined, Refusal::Requires(needed))
        }),
        Item::Become(LURKER) => demand(
            world.has_researched(who.owner, tech::LURKER_ASPECT),
            Refusal::RequiresUpgrade(tech::LURKER_ASPECT),
        ),
        Item::Become(_) | Item::Upgrade(_) => Ok(()),
    }
}

fn site(world: &World, unit: Unit, area: Area) -> Verdict {
    world.resource::<Rules>()[unit.kind].powered_by.as_deref().map_or(Ok(()), |&pylon| {
        demand(psi::is_powered(world, unit.owner, pylon, area.centre()), Refusal::NeedsPower(pylon))
    })
}
