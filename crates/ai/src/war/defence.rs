//! Driving off whoever comes among the buildings.

use muster_math::{Area, CELL, Pos};
use muster_mechanics::{Body, Order, rules::Realm};

use super::tactics;
use crate::{
    chart::Charted,
    role::{Role, hits},
    turn::{Own, Turn, nearest},
};

/// An enemy this near a building is an intruder.
const BOUNDS: i32 = 9 * CELL;
/// Intruders this near each other are dealt with as one.
const PARTY: i32 = 12 * CELL;
/// Workers this near take up arms when soldiers are lacking.
const MILITIA: i32 = 7 * CELL;

pub(super) struct Intrusion {
    pub at: Pos,
    pub might: i32,
    on_foot: bool,
}

/// The party of intruders that is nearest to home, soldiers before workers.
pub(super) fn intrusion(turn: &Turn) -> Option<Intrusion> {
    let buildings: Vec<_> = turn.own.iter().filter(|it| it.def.is_building()).collect();
    let intrudes = |foe: &&Body| {
        // A worker who only passes by is not worth a chase.
        let reach = if foe.armed { BOUNDS } else { 3 * CELL } * turn.lore.scale;
        // Nor is one on the far side of a river or a forest.
        let def = &turn.rules[foe.kind];
        let range = def.weapon.as_ref().map_or(0, |weapon| i32::from(weapon.range)) / CELL + 2;
        let menaces = |it: &Own| match foe.building {
            true => it.area().grown(range).overlaps(foe.area()),
            false => turn.reaches(def.on_chart(), foe.at, it.area().grown(range)),
        };
        turn.lore.might(foe.kind) > 0
            && buildings.iter().any(|it| it.at.within(reach, foe.at) && menaces(it))
    };
    let intruders = turn.foes.iter().copied().filter(intrudes);
    let first = intruders.min_by_key(|foe| (!foe.armed, foe.at.distance(turn.home)))?;
    let party = turn.foes.iter().filter(|foe| foe.at.within(PARTY, first.at));
    Some(Intrusion {
        at: first.at,
        might: party.clone().map(|foe| turn.lore.might(foe.kind)).sum(),
        on_foot: party.into_iter().any(|foe| foe.realm != Realm::Air),
    })
}

pub(super) fn repel(turn: &Turn, intrusion: &Intrusion, reserve: &[&Own]) {
    let (at, place) = (intrusion.at, Area::of(intrusion.at.cell()));
    let able = |unit: &&Own| {
        (intrusion.on_foot || hits(unit.def, Realm::Air)) && turn.can_strike(unit, place)
    };
    let mut defenders: Vec<_> = reserve.iter().copied().filter(able).collect();
    defenders.sort_by_key(|unit| unit.at.distance(at));
    // The rest of the reserve stays free to attack.
    tactics::fight(turn, &turn.enough(defenders, 3 * intrusion.might), at);

    let near = |unit: &&Own| unit.at.within(MILITIA, at);
    let guards =
        turn.might(turn.own.iter().filter(|it| it.role != Role::Worker && it.at.within(PARTY, at)));
    let workers: Vec<_> = turn.all(Role::Worker).filter(|it| it.is_free()).filter(near).collect();
    let militia = turn.might(workers.iter().copied());
    let harried = workers.iter().any(|worker| worker.health_percent() < 100);
    if guards >= intrusion.might || intrusion.might < turn.lore.soldier / 2 && !harried {
        stand_down(turn);
    } else if intrusion.on_foot
        && guards + militia >= intrusion.might
        && turn.walks(turn.home, place)
    {
        let enough = 3 + 8 * intrusion.might / turn.lore.soldier;
        turn.order(workers.into_iter().take(enough as usize), Order::AttackMove(at));
    } else if turn.habits.shrewd {
        let refuges = turn.all(Role::Base).filter(|base| !base.at.within(PARTY, at));
        if let Some(refuge) = nearest(refuges, at, |base| base.at) {
            turn.order(workers, Order::Move(refuge.at));
        }
    }
}

/// Sends workers who took up arms back to work.
pub(super) fn stand_down(turn: &Turn) {
    let armed = |it: &&Own| it.is_free() && matches!(it.task.order, Order::AttackMove(_));
    turn.order(turn.all(Role::Worker).filter(armed), Order::Stop);
}
