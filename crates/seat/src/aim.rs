//! Orders that wait for a target, and what they come to once they have one.

use glam::Vec2;
use muster_math::{Area, Pos};
use muster_mechanics::{
    Action, Order, Orders, Owner, Producer, Refusal, Source, Target, Units, Who, can_obey,
    context_order,
    rules::{AbilityId, Kind, Side as Affects},
    snap_site, survey_site,
};
use muster_sim::SimId;
use muster_view::{scene::Side, steward::Recipient};

use crate::{Ghost, Seat, card::Deed, lookout::Lookout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Whatever suits each unit and the target.
    Context,
    Move,
    Attack,
    AttackGround,
    Patrol,
    Follow,
    Gather,
    Repair,
    /// Carriers take a unit aboard.
    Load,
    Unload,
    Rally,
    Build(Kind),
    Cast(AbilityId),
    /// What is in a pocket.
    Hand(u8),
}

impl Seat {
    /// What a point of the map stands for. Of things that overlap, the aim takes what suits it.
    pub(crate) fn target_at(&self, look: &Lookout, aim: Aim, point: Vec2) -> Target {
        let trunk = || self.camera.trunks(point).into_iter().find(|at| look.is_wooded(at.cell()));
        // For the rest, a tree must not hide what lies behind it.
        let works =
            |squad: &Vec<Who>| look.def(squad[0]).is_worker() || look.def(squad[0]).is_building();
        let for_work = matches!(aim, Aim::Context | Aim::Rally | Aim::Gather)
            && self.selection.squads().iter().any(works);
        let ground = match self.camera.place(point) {
            at if for_work && !look.is_wooded(at.cell()) => trunk().unwrap_or(at),
            at => at,
        };
        let hostile = |who: Who| look.side(who.owner) == Side::Enemy;
        let best = |rank: &dyn Fn(Who) -> bool| {
            self.picker().under(look, point, |who| (!rank(who), look.def(who).is_building()))
        };
        let hit = match aim {
            Aim::Patrol | Aim::AttackGround | Aim::Unload | Aim::Build(_) => None,
            Aim::Cast(spell) if look.rules[spell].radius > 0 => None,
            Aim::Cast(spell) => {
                let def = &look.rules[spell];
                best(&|who| match def.affects {
                    Affects::Anyone => def.suits(look.def(who)),
                    side => hostile(who) == (side == Affects::Enemies),
                })
            }
            // A stray click on a friend in a melee must not turn the army on him.
            Aim::Attack => best(&hostile).filter(|&who| {
                let (def, stray) = (look.def(who), who.owner == Owner::NEUTRAL);
                let fair_game = stray && look.rules.policy.neutrals_attackable && !def.invulnerable;
                hostile(who) || fair_game || def.is_building() && look.commands(who.owner)
            }),
            Aim::Move | Aim::Follow | Aim::Hand(_) => self.picker().foremost(look, point),
            Aim::Load => best(&|who| look.commands(who.owner) && !self.is_selected(who.id)),
            Aim::Repair => best(&|who| look.def(who).is_building() || look.def(who).repairable),
            Aim::Gather => best(&|who| look.def(who).deposit.is_some())
                .filter(|&who| look.def(who).deposit.is_some()),
            // Those who crowd round a mine or a tree, or who are being ordered, are not meant.
            Aim::Context | Aim::Rally => {
                let serves = |who| look.def(who).is_building() || look.def(who).hold > 0;
                let bystander =
                    |who: Who| self.is_selected(who.id) || look.is_wooded(ground.cell());
                best(&|who| hostile(who) || serves(who))
                    .filter(|&who| hostile(who) || serves(who) || !bystander(who))
            }
        };
        hit.map_or(Target::Ground(ground), |who| Target::Unit(who.id))
    }

    pub(crate) fn actions_for(
        &self,
        look: &Lookout,
        units: &[SimId],
        aim: Aim,
        target: Target,
        queued: bool,
    ) -> Result<Vec<Action>, Refusal> {
        let (at, other) = match target {
            Target::Ground(at) => (at, None),
            Target::Unit(id) => {
                look.find(id).map(|who| (who.at, Some(who))).ok_or(Refusal::BadTarget)?
            }
        };
        let unit = other.map(|who| who.id).ok_or(Refusal::BadTarget);
        let rallies = || {
            let wanted = aim == Aim::Rally || !look.rules.policy.no_rally_points;
            let makers = units.iter().filter(move |&&id| wanted && trains(look, id));
            makers.map(|&at| Action::Rally { at, target })
        };
        let order = match aim {
            Aim::Rally => return Ok(rallies().collect()),
            Aim::Hand(pocket) => {
                let action = self.handing(look, pocket, Recipient::Target(target));
                return Ok(vec![action.ok_or(Refusal::BadTarget)?]);
            }
            Aim::Load => return loading(look, units, other.ok_or(Refusal::BadTarget)?, queued),
            Aim::Context
                if let Some(passenger) = other.filter(|_| self.carriers_fetch(look))
                    && let Ok(actions) = loading(look, units, passenger, queued) =>
            {
                return Ok(actions);
            }
            Aim::Context => {
                let each = |id| context_order(look.world, id, target);
                return Ok(by_order(units, queued, each).chain(rallies()).collect());
            }
            // Those who cannot strike the target still go along.
            Aim::Attack if let Ok(victim) = unit => {
                let each = |id| {
                    let mut choices = [Order::Attack(victim), Order::AttackMove(at)].into_iter();
                    choices.find(|&order| can_obey(look.world, id, order).is_ok())
                };
                let actions: Vec<_> = by_order(units, queued, each).collect();
                return if actions.is_empty() { Err(Refusal::BadTarget) } else { Ok(actions) };
            }
            Aim::Attack => Order::AttackMove(at),
            Aim::AttackGround => Order::AttackGround(at),
            Aim::Move => {
                match other.filter(|&it| !look.def(it).is_building() && !self.is_selected(it.id)) {
                    Some(leader) => Order::Follow(leader.id),
                    None => Order::Move(at),
                }
            }
            Aim::Patrol => Order::Patrol(at),
            Aim::Follow => Order::Follow(unit?),
            Aim::Gather if other.is_none() && look.is_wooded(at.cell()) => {
                Order::Gather(Source::Tree(at.cell()))
            }
            Aim::Gather => Order::Gather(Source::Deposit(unit?)),
            Aim::Repair => Order::Repair(unit?),
            Aim::Unload => Order::Unload(at),
            Aim::Cast(ability) => Order::Cast { ability, target },
            Aim::Build(kind) => {
                let area = site_around(look, kind, at);
                if self.planned_sites(look).iter().any(|site| site.overlaps(area)) {
                    return Err(Refusal::Blocked);
                }
                Order::Build { kind, at: area.min }
            }
        };
        Ok(vec![Action::Order { units: units.to_vec(), order, queued }])
    }

    /// Whether the selection is all carriers, in a game whose card has a button to load them.
    fn carriers_fetch(&self, look: &Lookout) -> bool {
        self.can_load(look) && self.selection.squads().iter().all(|it| look.def(it[0]).hold > 0)
    }

    pub(crate) fn can_load(&self, look: &Lookout) -> bool {
        self.place_of(look, Deed::Aim(Aim::Load)).is_some_and(|place| place.slot.is_some())
    }

    pub(crate) fn ghost_at(&self, look: &Lookout, kind: Kind, at: Pos) -> Ghost {
        let (area, planned) = (site_around(look, kind, at), self.planned_sites(look));
        let blocked =
            survey_site(look.world, look.viewer, kind, area.min).filter(|(cell, verdict)| {
                verdict.is_err() || planned.iter().any(|it| it.contains(*cell))
            });
        Ghost { kind, corner: area.min, blocked: blocked.map(|(cell, _)| cell).collect() }
    }

    /// Where builders are on their way to build, except for plans that the next click replaces.
    fn planned_sites(&self, look: &Lookout) -> Vec<Area> {
        let builders = look.own().filter(|&who| !look.def(who).builds.is_empty());
        let committed = builders.filter(|who| self.chained || self.selection() != [who.id]);
        let orders = committed.filter_map(|who| look.world.unit::<Orders>(who.id));
        let tasks = orders.flat_map(|orders| orders.queue.iter().chain([&orders.current]));
        let site = |order| match order {
            Order::Build { kind, at } => Some(look.rules[kind].area_from(at)),
            _ => None,
        };
        tasks.filter_map(|task| site(task.order)).collect()
    }
}

/// The nearest carrier with room and its passenger go to meet each other.
fn loading(
    look: &Lookout,
    units: &[SimId],
    passenger: Who,
    queued: bool,
) -> Result<Vec<Action>, Refusal> {
    let carriers = units.iter().filter_map(|&id| look.find(id)).filter(|&it| look.def(it).hold > 0);
    let verdict = |carrier: Who| can_obey(look.world, passenger.id, Order::Board(carrier.id));
    let nearest = carriers.min_by_key(|&it| (verdict(it).is_err(), it.at.distance(passenger.at)));
    let carrier = nearest.ok_or(Refusal::Unable)?;
    verdict(carrier)?;
    let order = |who: Who, order, queued| Action::Order { units: vec![who.id], order, queued };
    Ok(vec![
        order(passenger, Order::Board(carrier.id), false),
        order(carrier, Order::Follow(passenger.id), queued),
    ])
}

fn site_around(look: &Lookout, kind: Kind, at: Pos) -> Area {
    look.rules[kind].area_from(snap_site(look.world, look.viewer, kind, at))
}

pub(crate) fn trains(look: &Lookout, id: SimId) -> bool {
    look.in_sight(id).is_some_and(|who| !look.def(who).trains.is_empty())
        && look.world.unit::<Producer>(id).is_some()
}

/// One action for each order that some of the units take, so that they march as a group.
fn by_order(
    units: &[SimId],
    queued: bool,
    order_of: impl Fn(SimId) -> Option<Order>,
) -> impl Iterator<Item = Action> {
    let mut bands: Vec<(Order, Vec<SimId>)> = Vec::new();
    for (id, order) in units.iter().filter_map(|&id| Some((id, order_of(id)?))) {
        match bands.iter_mut().find(|(same, _)| *same == order) {
            Some((_, band)) => band.push(id),
            None => bands.push((order, vec![id])),
        }
    }
    bands.into_iter().map(move |(order, units)| Action::Order { units, order, queued })
}
