//! The orders of soldiers on the march and in a fight.

use muster_math::{Area, CELL, Pos};
use muster_mechanics::{Body, Health, Order, Units};

use crate::{
    lore::blow,
    role::Role,
    turn::{Own, Turn},
};

/// Whoever stands this near the end of a stage has got there.
const ARRIVED: i32 = 3 * CELL;
/// How near a camp they hold their fire.
const WARY: i32 = 18 * CELL;

pub(super) fn advance(turn: &Turn, units: &[&Own], to: Pos) {
    units.iter().for_each(|unit| unit.take());
    let waiting = |unit: &Own| unit.is_idle() && unit.at.within(ARRIVED, to);
    let free = units.iter().copied().filter(|unit| unit.quarry().is_none() && !waiting(unit));
    // Soldiers who look for a fight would rouse every camp that they pass.
    let by_a_camp =
        |unit: &&Own| turn.is_near_a_camp(unit.at, WARY) && !turn.is_contested(unit.at, WARY);
    let (quiet, keen): (Vec<_>, Vec<_>) = free.partition(by_a_camp);
    turn.order(quiet, Order::Move(to));
    turn.order(keen, Order::AttackMove(to));
}

/// Brings everybody into a fight, and leaves those who are in it to choose their own targets.
pub(super) fn fight(turn: &Turn, units: &[&Own], at: Pos) {
    let mut joining = Vec::new();
    let mut marked = Vec::new();
    for &unit in units {
        unit.take();
        let shoots = turn.habits.focuses_fire && matches!(unit.role, Role::Ranged | Role::Flyer);
        if let Some(victim) = shoots.then(|| mark(turn, unit, &mut marked)).flatten() {
            turn.order([unit], Order::Attack(victim.id));
        } else if unit.quarry().is_none()
            || matches!(unit.task.order, Order::Attack(_) | Order::Move(_))
        {
            joining.push(unit);
        }
    }
    turn.order(joining, Order::AttackMove(at));
}

/// The enemy in range that is worth most for the shots that it takes to kill.
/// `marked` holds the damage that is meant for each already.
fn mark<'w>(turn: &Turn<'w>, unit: &Own, marked: &mut Vec<(&'w Body, i32)>) -> Option<&'w Body> {
    let weapon = unit.def.weapon.as_ref()?;
    let reach = unit.def.radius() + i32::from(weapon.range);
    let in_range =
        turn.foes.iter().filter(|foe| foe.armed && !foe.building && foe.within(reach, unit.at));
    let rated = in_range.filter_map(|&foe| {
        let (def, health) = (&turn.rules[foe.kind], turn.world.unit::<Health>(foe.id)?.now);
        let meant: i32 = marked.iter().filter(|(it, _)| it.id == foe.id).map(|it| it.1).sum();
        let (blow, _) = blow(turn.rules, unit.def, def)?;
        (meant < health).then(|| (turn.lore.worth(foe.kind) * blow * 16 / health.max(1), foe, blow))
    });
    let (_, victim, blow) = rated.max_by_key(|&(rating, ..)| rating)?;
    marked.push((victim, blow));
    Some(victim)
}

/// Goes for a building or a straggler, or for a place where there may be one.
pub(super) fn raze(turn: &Turn, units: &[&Own], target: Area) {
    let building = turn.holdings.iter().find(|(_, it)| it.at == target.centre()).map(|it| it.0);
    let straggler =
        || turn.foes.iter().find(|it| !it.building && it.area() == target).map(|it| it.id);
    let victim = building.or_else(straggler);
    let (mut close, mut far) = (Vec::new(), Vec::new());
    for &unit in units {
        unit.take();
        // Left to itself, a soldier attacks only what it can walk straight up to.
        let directed = unit.is_idle() && unit.def.weapon.is_some() && victim.is_some();
        match () {
            _ if unit.quarry().is_some() => {}
            _ if directed && unit.at.within(12 * CELL, target.centre()) => close.push(unit),
            _ => far.push(unit),
        }
    }
    if let Some(id) = victim {
        turn.order(close, Order::Attack(id));
    }
    turn.order(far, Order::AttackMove(target.centre()));
}
