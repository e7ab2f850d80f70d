//! Clearing creeps' camps, for the heroes' sake or for a mine's.

use muster_math::{Area, CELL, Pos};
use muster_mechanics::{Crowd, Order};
use serde::{Deserialize, Serialize};

use super::{
    camps::{Camp, Camps, EARSHOT},
    squad::{RETREAT_TIME, STAGE, contact},
    tactics,
};
use crate::{
    chart::WALKER,
    intel::Intel,
    role::Role,
    turn::{Own, Turn, guards, nearest},
};

/// How strong a party must be to set out and to fight on, in percent of the camp's strength.
const SURE: i32 = 300;
const LOSING: i32 = 50;
/// Seconds that a raid may take, and for which a camp is left alone after one has failed.
const PATIENCE: u32 = 150;
/// Seconds between two looks for a camp.
const PAUSE: u32 = 4;
/// How many of the nearest camps are considered in one look.
const SHORTLIST: usize = 4;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Raid {
    On { camp: Pos, since: u32 },
    Fleeing { until: u32 },
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Raids {
    current: Option<Raid>,
    next_look: u32,
    shunned: Vec<(Pos, u32)>,
}

fn area(camp: &Camp) -> Area {
    Area::of(camp.at.cell()).grown(2)
}

/// Those of the reserve who are free to go.
fn party<'t, 'w>(reserve: &[&'t Own<'w>]) -> Vec<&'t Own<'w>> {
    reserve.iter().copied().filter(|it| it.is_free() && it.role != Role::Warship).collect()
}

impl Raids {
    /// Sets out for the nearest camp that it can beat. With a mine given, only for that mine's guards.
    pub fn begin(
        &mut self,
        turn: &Turn,
        intel: &Intel,
        camps: &Camps,
        reserve: &[&Own],
        mine: Option<Area>,
    ) {
        let party = party(reserve);
        let hero = party.iter().find(|it| it.role == Role::Hero);
        let leader = hero.or(party.first().filter(|_| mine.is_some()));
        let Some(leader) = leader.filter(|_| self.current.is_none() && turn.now >= self.next_look)
        else {
            return;
        };
        if mine.is_none() {
            self.next_look = turn.now + PAUSE;
        }
        self.shunned.retain(|&(_, until)| turn.now < until);
        let (mut weak, strong): (Vec<_>, Vec<_>) =
            camps.all().iter().partition(|camp| camp.falls_to(turn, &party, SURE));
        let is_theirs = |at: Pos| {
            intel.targets.iter().any(|it| 3 * it.centre().distance(at) < 2 * turn.home.distance(at))
        };
        weak.retain(|camp| {
            mine.map_or_else(|| !is_theirs(camp.at), |mine| guards(camp.at, mine))
                && self.shunned.iter().all(|it| it.0 != camp.at)
                && turn.walks(leader.at, area(camp))
        });
        weak.sort_by_key(|camp| camp.at.distance(leader.at) + camp.at.distance(turn.home));
        let is_clear = |camp: &&Camp| {
            let step = |&at: &Pos| {
                let next = turn.along(WALKER, at, area(camp), CELL);
                (next != at).then(|| at + (next - at).capped(EARSHOT))
            };
            let mut way = std::iter::successors(Some(leader.at), step).take(64);
            way.all(|at| strong.iter().all(|it| !it.at.within(EARSHOT, at)))
        };
        let chosen = weak.into_iter().take(SHORTLIST).find(is_clear);
        self.current = chosen.map(|camp| Raid::On { camp: camp.at, since: turn.now });
        self.lead(turn, camps, reserve);
    }

    pub fn call_off(&mut self) {
        self.current = None;
    }

    pub fn lead(&mut self, turn: &Turn, camps: &Camps, reserve: &[&Own]) {
        let party = party(reserve);
        self.current = self.current.and_then(|raid| match raid {
            Raid::Fleeing { until } => (turn.now < until).then(|| {
                turn.order(party, Order::Move(turn.home));
                raid
            }),
            Raid::On { camp: at, since } => {
                let in_time = turn.now < since + PATIENCE;
                let Some(camp) = camps.all().iter().find(|camp| camp.at == at) else {
                    // The party waits while its heroes take the spoils.
                    let busy = turn
                        .all(Role::Hero)
                        .any(|it| !it.is_free() && it.at.within(2 * EARSHOT, at));
                    return (busy && in_time)
                        .then(|| party.iter().for_each(|it| it.take()))
                        .map(|()| raid);
                };
                let helpers = turn.all(Role::Hero).filter(|it| !it.is_free());
                let all: Vec<_> = party.iter().copied().chain(helpers).collect();
                if in_time && camp.falls_to(turn, &all, LOSING) {
                    storm(turn, &party, camp);
                    return Some(raid);
                }
                self.shunned.push((at, turn.now + PATIENCE));
                Some(Raid::Fleeing { until: turn.now + RETREAT_TIME / 2 })
            }
        });
    }

    pub fn plan(&self) -> Option<(Pos, String)> {
        let Raid::On { camp, .. } = self.current? else { return None };
        Some((camp, "clear the camp".into()))
    }
}

fn storm(turn: &Turn, party: &[&Own], camp: &Camp) -> Option<()> {
    party.iter().for_each(|unit| unit.take());
    let to_go = |unit: &&Own| Some((turn.route_length(WALKER, unit.at, area(camp))?, unit.at));
    let mut column: Vec<_> = party.iter().filter_map(to_go).collect();
    column.sort_unstable();
    let &(left, at) = column.get(column.len() / 2)?;
    let crowd = turn.world.resource::<Crowd>();
    let seen =
        camp.creeps.iter().filter_map(|it| crowd.body(it.0)).filter(|it| turn.vision.sees(it));
    if let Some(contact) = contact(turn, party, at) {
        tactics::fight(turn, party, contact);
    } else if let Some(creep) = nearest(seen, at, |it| it.at).filter(|_| left < STAGE) {
        // Nobody picks a fight with a sleeper unasked.
        turn.order(party.iter().copied(), Order::Attack(creep.id));
    } else {
        tactics::advance(turn, party, turn.along(WALKER, at, area(camp), STAGE));
    }
    Some(())
}
