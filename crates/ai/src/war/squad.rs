//! Soldiers who march, fight and retreat together.

use muster_math::{Area, CELL, Pos};
use muster_mechanics::{Attacker, Crowd, Order, rules::Realm};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::{defence::Intrusion, tactics};
use crate::{
    chart::Charted,
    intel::Intel,
    role::Role,
    turn::{Own, Turn, nearest},
};

/// How far ahead of its main body a squad is sent. The quick wait there for the slow.
pub(super) const STAGE: i32 = 10 * CELL;
/// Who is this near a fight takes part in it.
const FIELD: i32 = 12 * CELL;
/// Seconds without headway or a blow struck before it stops keeping together, and before it gives up.
const SCATTER_TIME: u32 = 20;
const GIVE_UP_TIME: u32 = 70;
pub(super) const RETREAT_TIME: u32 = 12;

#[derive(Serialize, Deserialize)]
pub(super) struct Squad {
    /// In id order.
    units: Vec<SimId>,
    target: Option<Area>,
    /// Where its main body is.
    at: Pos,
    /// The least that was left of the way, and when it last got anywhere.
    closest: i32,
    progressed: u32,
    /// It retreats only from a rout.
    bold: bool,
    retreats_until: Option<u32>,
}

pub(super) enum Report {
    Busy,
    Done,
    Stuck(Area),
}

/// The nearest target that a unit can get at.
pub(super) fn target_for(
    turn: &Turn,
    intel: &Intel,
    shunned: &[(Area, u32)],
    unit: &Own,
) -> Option<Area> {
    // Warships also go for what is afloat and would not count toward victory.
    let afloat = turn.holdings.iter().filter(|_| unit.role == Role::Warship);
    let afloat = afloat.map(|(_, it)| (&turn.rules[it.kind], it.at));
    let afloat =
        afloat.filter(|(def, _)| def.realm == Realm::Water).map(|(def, at)| def.area_around(at));
    let open = intel.targets.iter().copied().chain(afloat).filter(|&target| {
        (unit.def.realm == Realm::Air || shunned.iter().all(|&(it, _)| it != target))
            && intel.can_harm(turn, unit.def, target)
            && turn.can_strike(unit, target)
    });
    nearest(open, unit.at, |target| target.centre())
}

/// Where the nearest armed enemy is that any of some soldiers is fighting.
pub(super) fn contact(turn: &Turn, members: &[&Own], at: Pos) -> Option<Pos> {
    let crowd = turn.world.resource::<Crowd>();
    let quarries = members.iter().filter_map(|unit| crowd.body(unit.quarry()?));
    nearest(quarries.filter(|it| it.armed), at, |it| it.at).map(|it| it.at)
}

/// Joins squads that have met on the way to the same place.
pub(super) fn merge(turn: &Turn, squads: &mut Vec<Squad>) {
    let serves = |&id: &SimId| turn.unit(id).is_some_and(|it| it.role != Role::Feller);
    squads.iter_mut().for_each(|squad| squad.units.retain(serves));
    squads.retain(|squad| !squad.units.is_empty());
    for late in (1..squads.len()).rev() {
        let joins = |first: &Squad| {
            let late = &squads[late];
            first.is_attacking()
                && late.is_attacking()
                && first.at.within(FIELD, late.at)
                && first.leaders(turn).zip(late.leaders(turn)).next().is_some_and(|(one, other)| {
                    one.def.realm == other.def.realm
                        && turn.reaches(one.def.on_chart(), one.at, other.area().grown(1))
                })
        };
        if let Some(first) = squads[..late].iter().position(joins) {
            let units = squads.remove(late).units;
            squads[first].units.extend(units);
            squads[first].units.sort_unstable();
        }
    }
}

impl Squad {
    pub fn new(turn: &Turn, members: &[&Own], bold: bool) -> Squad {
        members.iter().for_each(|unit| unit.take());
        let mut units: Vec<_> = members.iter().map(|unit| unit.id).collect();
        units.sort_unstable();
        let (at, closest, progressed) = (members[0].at, i32::MAX, turn.now);
        Squad { units, target: None, at, closest, progressed, bold, retreats_until: None }
    }

    pub fn has(&self, id: SimId) -> bool {
        self.units.binary_search(&id).is_ok()
    }

    pub fn place(&self) -> Pos {
        self.at
    }

    pub fn is_attacking(&self) -> bool {
        self.retreats_until.is_none()
    }

    fn members<'t, 'w>(&self, turn: &'t Turn<'w>) -> impl Iterator<Item = &'t Own<'w>> + Clone {
        self.units.iter().filter_map(|&id| turn.unit(id))
    }

    /// Those who set its course: the ones that go wherever it can, on foot if any are.
    fn leaders<'t, 'w>(&self, turn: &'t Turn<'w>) -> impl Iterator<Item = &'t Own<'w>> + Clone {
        let mover = self.members(turn).map(|unit| unit.def.on_chart()).min();
        self.members(turn).filter(move |unit| Some(unit.def.on_chart()) == mover)
    }

    /// Whether home needs it more than the attack does.
    pub fn should_turn_back(&self, turn: &Turn, intrusion: &Intrusion) -> bool {
        let to_go = self.target.map_or(i32::MAX, |target| target.centre().distance(self.at));
        let serious = 3 * intrusion.might > turn.might(self.members(turn));
        let place = Area::of(intrusion.at.cell());
        (serious && to_go > FIELD || intrusion.at.within(2 * FIELD, self.at) && to_go > 2 * FIELD)
            && self.leaders(turn).next().is_some_and(|leader| turn.can_strike(leader, place))
    }

    pub fn lead(
        &mut self,
        turn: &Turn,
        intel: &Intel,
        shunned: &[(Area, u32)],
        rally: Pos,
    ) -> Report {
        let members: Vec<_> = self.members(turn).filter(|unit| unit.is_free()).collect();
        if let Some(until) = self.retreats_until {
            if turn.now >= until || turn.might(members.iter().copied()) == 0 {
                return Report::Done;
            }
            turn.order(members, Order::Move(rally));
            return Report::Busy;
        }
        let Some(leader) = nearest(self.leaders(turn), self.at, |unit| unit.at) else {
            return Report::Done;
        };
        let kept = self.target.filter(|it| intel.targets.contains(it) && self.closest < 2 * FIELD);
        let Some(target) = kept.or_else(|| target_for(turn, intel, shunned, leader)) else {
            return Report::Done;
        };
        if self.target.replace(target) != Some(target) {
            (self.closest, self.progressed) = (i32::MAX, turn.now);
        }
        let (mover, goal) = (leader.def.on_chart(), target.grown(leader.reach()));
        let to_go = |unit: &Own| match unit.def.realm {
            Realm::Air => Some(unit.at.distance(target.centre())),
            _ => turn.route_length(mover, unit.at, goal),
        };
        let mut column: Vec<_> =
            self.leaders(turn).filter_map(|it| Some((to_go(it)?, it.at))).collect();
        column.sort_unstable();
        let Some(&(left, at)) = column.get(column.len() * 3 / 5) else { return Report::Done };
        self.at = at;
        let striking =
            |unit: &&Own| unit.entity.get::<Attacker>().is_some_and(|it| it.cooldown > 0);
        if left < self.closest - CELL || members.iter().any(striking) {
            (self.closest, self.progressed) = (left, turn.now);
        }
        if turn.now > self.progressed + GIVE_UP_TIME {
            self.target = None;
            return Report::Stuck(target);
        }

        let contact = contact(turn, &members, at);
        let front = contact.unwrap_or(column[0].1);
        if self.is_outmatched(turn, intel, front) && turn.reaches(mover, at, Area::of(rally.cell()))
        {
            self.retreats_until = Some(turn.now + RETREAT_TIME);
            turn.order(members, Order::Move(rally));
        } else if let Some(contact) = contact {
            tactics::fight(turn, &members, contact);
        } else if left < STAGE || turn.now > self.progressed + SCATTER_TIME {
            tactics::raze(turn, &members, target);
        } else {
            let ahead = |length| match leader.def.realm {
                Realm::Air => at + (target.centre() - at).capped(length),
                _ => turn.along(mover, at, goal, length),
            };
            // Nobody waits beside a camp.
            let mut stages = (1..4).map(|count| ahead(count * STAGE));
            let stage =
                stages.find(|&it| !turn.is_near_a_camp(it, FIELD)).unwrap_or_else(|| ahead(STAGE));
            tactics::advance(turn, &members, stage);
        }
        Report::Busy
    }

    fn is_outmatched(&self, turn: &Turn, intel: &Intel, front: Pos) -> bool {
        let field = turn.lore.stretched(FIELD);
        let theirs = if turn.habits.shrewd { intel.danger(turn, front, field) } else { 0 };
        if theirs == 0 || turn.all(Role::Base).any(|base| base.at.within(field, front)) {
            return false;
        }
        let near = turn.world.resource::<Crowd>().near(front, field);
        let allies =
            near.filter(|it| it.owner != turn.owner && turn.player.allies.contains(it.owner));
        let ours = turn.might(turn.soldiers().filter(|it| it.at.within(3 * field / 2, front)))
            + allies.map(|ally| turn.lore.might(ally.kind)).sum::<i32>();
        theirs > if self.bold { 3 * ours } else { ours * 3 / 2 }
    }

    pub fn plan(&self) -> Option<(Pos, String)> {
        Some(match self.is_attacking() {
            true => (self.target?.centre(), format!("attack with {}", self.units.len())),
            false => (self.at, format!("retreat with {}", self.units.len())),
        })
    }
}
