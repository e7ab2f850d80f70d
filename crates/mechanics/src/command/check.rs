//! Whether a command would be obeyed. The answers use only what its sender can know.

use bevy_ecs::prelude::*;
use muster_math::{Cell, Pos};
use muster_sim::SimId;

use super::{Action, Cheat, Command, Refusal, Verdict, demand};
use crate::{
    Caster, Census, Crowd, Customs, Hold, Item, Memory, Order, Owner, Players, Producer, Rules,
    Site, Source, Stats, Target, Terms, Terrain, Unit, Units, Vetoes, Vision, Who, Worker,
    ability::touched,
    army, available, check_site,
    economy::harvest::may_work,
    price_for,
    rules::{AbilityId, Aim, Kind, Named, Realm, UnitDef},
};

pub fn check(world: &World, command: &Command) -> Verdict {
    let (owner, players) = (command.owner, world.resource::<Players>());
    demand(players.get(owner).is_some_and(|player| !player.defeated), Refusal::NotPlaying)?;
    let mine = |id| {
        let unit = world.unit::<Unit>(id).ok_or(Refusal::BadTarget)?;
        demand(unit.owner == owner, Refusal::NotYours)
    };
    let another = |other| {
        let playing = players.get(other).is_some_and(|player| !player.defeated);
        demand(playing && other != owner, Refusal::BadTarget)
    };
    match command.action {
        Action::Order { ref units, order, queued } => {
            // Some may have died since the order was given.
            demand(units.iter().all(|&id| mine(id) != Err(Refusal::NotYours)), Refusal::NotYours)?;
            check_order(world, owner, order, queued)?;
            let mut verdicts = units.iter().map(|&id| can_obey(world, id, order));
            let telling = |verdict: &Verdict| *verdict != Err(Refusal::Unable);
            let best = verdicts.clone().find(Result::is_ok).or_else(|| verdicts.find(telling));
            best.unwrap_or(Err(Refusal::Unable))
        }
        Action::Produce { at, item } => mine(at).and_then(|()| check_item(world, at, item)),
        Action::Cancel { at, index } => {
            mine(at)?;
            let queued = world.unit::<Producer>(at).map_or(0, |producer| producer.queue.len());
            demand(usize::from(index) < queued || world.unit::<Site>(at).is_some(), Refusal::Unable)
        }
        Action::Rally { at, target } => {
            mine(at)?;
            demand(world.unit::<Producer>(at).is_some(), Refusal::Unable)?;
            demand(!world.resource::<Rules>().policy.no_rally_points, Refusal::Forbidden)?;
            check_target(world, owner, target)
        }
        Action::Ally { with, .. } | Action::ShareVision { with, .. } => another(with),
        Action::Gift { to, stock } => {
            let generous = stock.total() > 0 && stock.0.iter().all(|&amount| amount >= 0);
            demand(generous, Refusal::Malformed)?;
            let unknown = &stock.0[world.resource::<Rules>().resources.len()..];
            demand(unknown.iter().all(|&amount| amount == 0), Refusal::Malformed)?;
            another(to).and_then(|()| players[owner].afford(stock))
        }
        Action::Delegate(_) | Action::Surrender | Action::Mod { .. } => Ok(()),
        Action::Deed(deed) => {
            (world.get_resource::<Customs>().ok_or(Refusal::Malformed)?.check)(world, owner, deed)
        }
        Action::Signal(ref signal) => demand(signal.is_well_formed(), Refusal::Malformed),
        Action::Cheat(cheat) => {
            demand(world.resource::<Terms>().cheats, Refusal::NoCheats)?;
            let Cheat::Spawn { unit, at, .. } = cheat else { return Ok(()) };
            let owned = players.get(unit.owner).is_some() || unit.owner == Owner::NEUTRAL;
            demand(
                owned && is_kind(world, unit.kind) && on_map(world, at.cell()),
                Refusal::Malformed,
            )
        }
    }
}

fn is_kind(world: &World, kind: Kind) -> bool {
    usize::from(kind.0) < world.resource::<Rules>().units.len()
}

fn on_map(world: &World, cell: Cell) -> bool {
    world.resource::<Terrain>().tiles().area().contains(cell)
}

/// A unit and its place as far as a player knows: in sight, or as remembered.
pub(crate) fn known(world: &World, owner: Owner, id: SimId) -> Option<(Unit, Pos)> {
    match world.resource::<Crowd>().body(id).filter(|body| Vision::of(world, owner).sees(body)) {
        Some(body) => Some((Unit { kind: body.kind, owner: body.owner }, body.at)),
        None => {
            let building = world.resource::<Memory>().building(owner, id)?;
            Some((Unit { kind: building.kind, owner: building.owner }, building.at))
        }
    }
}

fn check_target(world: &World, owner: Owner, target: Target) -> Verdict {
    match target {
        Target::Ground(at) => demand(on_map(world, at.cell()), Refusal::Malformed),
        Target::Unit(id) => demand(known(world, owner, id).is_some(), Refusal::BadTarget),
    }
}

/// The part of an order that does not depend on who is to obey it.
fn check_order(world: &World, owner: Owner, order: Order, queued: bool) -> Verdict {
    let rules = world.resource::<Rules>();
    if let Order::Build { at, .. } | Order::Gather(Source::Tree(at)) = order {
        demand(on_map(world, at), Refusal::Malformed)?;
    }
    order.target().map_or(Ok(()), |target| check_target(world, owner, target))?;
    match order {
        Order::Build { kind, at } => {
            demand(is_kind(world, kind) && rules[kind].is_building(), Refusal::Malformed)?;
            available(world, owner, Item::Unit(kind))?;
            check_requirements(world, owner, &rules[kind].requires)?;
            check_site(world, owner, kind, at)?;
            // It is paid for when the builder arrives, which a queued one will do much later.
            if queued {
                Ok(())
            } else {
                world.resource::<Players>()[owner].afford(*rules[kind].price)
            }
        }
        Order::Cast { ability, .. } => {
            demand(usize::from(ability.0) < rules.abilities.len(), Refusal::Malformed)?;
            check_ability(world, owner, ability)
        }
        _ => Ok(()),
    }
}

/// Whether a player's casters know a spell.
pub fn check_ability(world: &World, owner: Owner, ability: AbilityId) -> Verdict {
    let def = &world.resource::<Rules>()[ability];
    let player = world.resource::<Players>().get(owner).ok_or(Refusal::NotPlaying)?;
    demand(!player.bans.abilities.contains(&ability), Refusal::Forbidden)?;
    if let Some(&upgrade) = def.research.as_deref() {
        demand(player.upgrades.contains(&upgrade), Refusal::RequiresUpgrade(upgrade))?;
    }
    check_requirements(world, owner, &def.requires)
}

pub fn check_requirements(world: &World, owner: Owner, required: &[Named<Kind>]) -> Verdict {
    demand(owner != Owner::NEUTRAL, Refusal::NotPlaying)?;
    let (rules, tally) = (world.resource::<Rules>(), &world.resource::<Census>()[owner]);
    required.iter().try_for_each(|kind| demand(tally.has(rules, **kind), Refusal::Requires(**kind)))
}

/// Whether one unit can carry out a well-formed order.
pub fn can_obey(world: &World, id: SimId, order: Order) -> Verdict {
    let who = world.who(id).ok_or(Refusal::Unable)?;
    is_able(world, who, order).and_then(|()| (world.resource::<Vetoes>().order)(world, who, order))
}

fn is_able(world: &World, who: Who, order: Order) -> Verdict {
    let (rules, id) = (world.resource::<Rules>(), who.id);
    let def = &rules[who.kind];
    let able = |can: bool| demand(can && world.unit::<Site>(id).is_none(), Refusal::Unable);
    let target = |other: SimId, suits: &dyn Fn(Unit, &UnitDef) -> bool| {
        let (unit, _) = known(world, who.owner, other).ok_or(Refusal::BadTarget)?;
        demand(other != id && suits(unit, &rules[unit.kind]), Refusal::BadTarget)
    };
    let allies = world.resource::<Players>().allies(who.owner);
    match order {
        Order::Stop => Ok(()),
        _ if world.unit::<Stats>(id).is_some_and(|it| it.flags.stunned) => Err(Refusal::Unable),
        Order::Hold
        | Order::Move(_)
        | Order::AttackMove(_)
        | Order::Guard(_)
        | Order::Patrol(_) => able(!def.is_building()),
        Order::Follow(other) => able(!def.is_building()).and(target(other, &|_, _| true)),
        Order::Attack(other) => able(def.weapon.is_some()).and(target(other, &|unit, victim| {
            (unit.owner != Owner::NEUTRAL || rules.policy.neutrals_attackable)
                && !victim.invulnerable
                && def.weapon.iter().any(|it| it.reaches(victim.realm, victim.is_building()))
        })),
        Order::AttackGround(_) => able(def.weapon.iter().any(|weapon| weapon.bombards)),
        Order::Gather(Source::Tree(_)) => able(def.gathering(*rules.forest.resource).is_some()),
        Order::Gather(Source::Deposit(other)) => {
            able(!def.gathers.is_empty()).and(target(other, &|unit, source| {
                may_work(def, who.owner, source, unit.owner)
                    && (unit.owner != who.owner || world.unit::<Site>(other).is_none())
            }))
        }
        Order::Return => able(world.unit::<Worker>(id).is_some_and(|worker| worker.load.is_some())),
        Order::Build { kind, .. } => able(def.can_build(kind)),
        Order::Repair(other) => {
            able(!def.builds.is_empty()).and(target(other, &|unit, patient| {
                let own_work = def.can_build(unit.kind) && world.unit::<Site>(other).is_some();
                allies.contains(unit.owner)
                    && (own_work || !def.only_builds)
                    && (patient.is_building() || patient.repairable)
            }))
        }
        Order::Cast { ability, target } => can_cast(world, id, ability, target),
        Order::Board(other) => {
            able(!def.is_building() && def.realm == Realm::Land && def.hold == 0)?;
            target(other, &|unit, carrier| unit.owner == who.owner && carrier.hold > 0)?;
            demand(Hold::room(world, other) >= def.room_taken(), Refusal::HoldFull)
        }
        Order::Unload(_) => able(def.hold > 0),
    }
}

fn can_cast(world: &World, id: SimId, ability: AbilityId, target: Target) -> Verdict {
    let (rules, players) = (world.resource::<Rules>(), world.resource::<Players>());
    let (who, caster) = world.who(id).zip(world.unit::<Caster>(id)).ok_or(Refusal::Unable)?;
    let def = &rules[ability];
    let innate = || rules[who.kind].abilities.iter().any(|known| **known == ability);
    demand(def.granted || innate(), Refusal::Unable)?;
    demand(caster.mana >= def.mana, Refusal::Mana)?;
    if def.radius > 0 || def.aim != Aim::Afar {
        return Ok(());
    }
    let Target::Unit(other) = target else { return Err(Refusal::BadTarget) };
    let (unit, _) = known(world, who.owner, other).ok_or(Refusal::BadTarget)?;
    let side = touched(players, who.owner, def.affects);
    demand(side(unit.owner) && def.suits(&rules[unit.kind]), Refusal::BadTarget)
}

/// Whether a building can add an item to its queue now.
pub fn check_item(world: &World, at: SimId, item: Item) -> Verdict {
    let rules = world.resource::<Rules>();
    let (who, producer) = world.who(at).zip(world.unit::<Producer>(at)).ok_or(Refusal::Unable)?;
    demand(Item::offered_by(&rules[who.kind]).any(|offered| offered == item), Refusal::Unable)?;
    let player = world.resource::<Players>().get(who.owner).ok_or(Refusal::NotPlaying)?;
    available(world, who.owner, item)?;
    match item {
        Item::Unit(_) => {}
        Item::Become(_) => {
            let changing = producer.queue.iter().any(|queued| matches!(queued, Item::Become(_)));
            demand(!changing, Refusal::AlreadyOrdered)?;
        }
        Item::Upgrade(upgrade) => {
            let queued = |id| world.unit::<Producer>(id).is_some_and(|it| it.queue.contains(&item));
            let ordered = player.upgrades.contains(&upgrade)
                || army(world, who.owner).into_iter().any(queued);
            demand(!ordered, Refusal::AlreadyOrdered)?;
            if let Some(&first) = rules[upgrade].after.as_deref() {
                demand(player.upgrades.contains(&first), Refusal::RequiresUpgrade(first))?;
            }
        }
    }
    check_requirements(world, who.owner, item.requires(rules))?;
    (world.resource::<Vetoes>().item)(world, who, item)?;
    demand(producer.queue.len() < Producer::limit(rules), Refusal::QueueFull)?;
    player.afford(price_for(world, who.owner, item))?;
    demand(world.resource::<Census>()[who.owner].can_feed(item.supply(rules)), Refusal::Supply)
}
