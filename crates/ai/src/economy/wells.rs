//! Resources that flow only once something is built on their deposit, on land or at sea.

use muster_math::{Area, CELL, Pos};
use muster_mechanics::{
    Order, Source, Stock,
    rules::{Kind, Realm, ResourceId, UnitDef},
};
use serde::{Deserialize, Serialize};

use super::plan::{FIRST_WORKERS, Planner};
use super::siting::Plot;
use crate::{
    chart::{Chart, Charted},
    crossing::ports,
    intel::Intel,
    role::Role,
    turn::{Own, Turn, builds},
};

/// A deposit on land is opened only this near a base.
const AT_HAND: i32 = 12 * CELL;
/// The workers that keep a well on land busy.
pub(super) const CREW: usize = 3;
/// The workers that come before a well on land, and before one at sea that only the army needs.
const BEFORE_A_WELL: usize = FIRST_WORKERS + 3;
const BEFORE_A_PLATFORM: usize = 2 * FIRST_WORKERS;
const MOST_TANKERS: usize = 4;
/// Seconds between two searches for a deposit at sea.
const SOUNDING_TIME: u32 = 45;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Wells {
    /// What to build next, and where.
    prospect: Option<(Kind, Area)>,
    /// Water by the home shore from which tankers can reach their well.
    pub berth: Option<Pos>,
    next_sounding: u32,
}

fn yield_of(def: &UnitDef) -> Option<ResourceId> {
    def.deposit.as_ref().map(|deposit| *deposit.resource)
}

/// Whether a resource is coming in from a well.
pub(super) fn flows(turn: &Turn, sort: ResourceId) -> bool {
    turn.all(Role::Well).any(|well| well.finished && yield_of(well.def) == Some(sort))
        && turn.own.iter().any(|unit| unit.def.gathering(sort).is_some())
}

impl Wells {
    pub(super) fn survey(&mut self, turn: &Turn, chart: &Chart, intel: &Intel) {
        let open = chart.sealed.iter().filter_map(|&(deposit, site)| {
            let fits = |&well: &Kind| turn.rules[well].founded_on.as_deref() == Some(&deposit);
            let taken = || turn.all(Role::Well).any(|well| well.area() == site);
            let safe = || intel.danger(turn, site.centre(), AT_HAND) == 0;
            turn.kinds(Role::Well)
                .find(fits)
                .filter(|_| !taken() && safe())
                .map(|well| (well, site))
        });
        let (mut afloat, ashore): (Vec<_>, Vec<_>) =
            open.partition(|&(well, _)| turn.rules[well].realm == Realm::Water);
        let at_hand = |&(_, site): &(Kind, Area)| {
            let mut bases = turn.all(Role::Base).filter(|base| base.finished);
            bases.any(|base| base.at.within(AT_HAND, site.centre()) && turn.walks(base.at, site))
        };
        let Some(tanker) = turn.within_reach(Role::Tanker).next().map(UnitDef::on_chart) else {
            (self.prospect, self.berth) = (ashore.into_iter().find(at_hand), None);
            return;
        };
        let platforms = turn.all(Role::Well).filter(|it| it.def.realm == Realm::Water);
        let platforms: Vec<_> = platforms.map(|it| (it.kind, it.area())).collect();
        let settled = match self.prospect {
            Some(prospect) => platforms.is_empty() && afloat.contains(&prospect),
            None => platforms.is_empty() == self.berth.is_none(),
        };
        if settled && turn.now < self.next_sounding {
            return;
        }
        self.next_sounding = turn.now + SOUNDING_TIME;
        if !platforms.is_empty() {
            afloat.clone_from(&platforms);
        }
        let ports = if afloat.is_empty() { Vec::new() } else { ports(turn, tanker) };
        let voyages =
            ports.iter().flat_map(|&(_, berth)| afloat.iter().map(move |&it| (berth, it)));
        let voyages =
            voyages.filter(|&(berth, (_, site))| turn.reaches(tanker, berth, site.grown(1)));
        let best = voyages.min_by_key(|&(berth, (_, site))| {
            let ours = |it: &Own| {
                it.def.realm == Realm::Water && turn.reaches(tanker, berth, it.area().grown(1))
            };
            (
                !turn.own.iter().any(ours),
                berth.distance(turn.home) + 2 * berth.distance(site.centre()),
            )
        });
        self.berth = best.map(|(berth, _)| berth);
        self.prospect = best.map(|(_, prospect)| prospect).filter(|_| platforms.is_empty());
    }

    /// The most that there will ever be of each resource, if one of them cannot be had.
    pub fn limit(&self, turn: &Turn) -> Option<Stock> {
        let wells = turn.all(Role::Well).map(|well| well.def);
        let wells = wells.chain(self.prospect.map(|(kind, _)| &turn.rules[kind]));
        let mut limit = Stock([i32::MAX; Stock::SORTS]);
        for (sort, _) in turn.rules.all_resources() {
            let had = [Some(turn.lore.staple), turn.lore.wood].contains(&Some(sort));
            if !had && wells.clone().all(|well| yield_of(well) != Some(sort)) {
                limit[sort] = turn.player.stock[sort];
            }
        }
        limit.0.iter().any(|&most| most < i32::MAX).then_some(limit)
    }
}

/// Puts a crew to work at each well.
pub(super) fn man(turn: &Turn) {
    let (stock, workers) = (turn.player.stock, turn.all(Role::Worker).count());
    for (index, well) in turn.all(Role::Well).filter(|well| well.finished).enumerate() {
        let Some(sort) = yield_of(well.def) else { continue };
        let job = Order::Gather(Source::Deposit(well.id));
        let glut = stock[sort] > stock[turn.lore.staple].saturating_add(4 * turn.lore.soldier);
        let wanted = match well.def.realm {
            Realm::Water => usize::MAX,
            _ if glut => 0,
            _ => CREW.min((workers / 3).saturating_sub(CREW * index)),
        };
        let spare = |it: &Own| match it.task.order {
            Order::Gather(Source::Deposit(id)) => turn.unit(id).is_none() && !it.is_laden(),
            order => order == Order::Stop,
        };
        let able = turn.own.iter().filter(|it| it.is_free() && it.def.gathering(sort).is_some());
        let able =
            able.filter(|it| it.task.order == job || spare(it) && turn.comes_to(it, well.area()));
        let mut crew: Vec<_> = able.collect();
        crew.sort_by_key(|it| (it.task.order != job, it.at.distance(well.at)));
        turn.order(crew.into_iter().take(wanted), job);
    }
}

impl Planner<'_, '_> {
    /// Opens the next well, once there is a use for what it gives.
    pub(super) fn tap(&mut self, workers: usize) {
        let (turn, wells) = (self.turn, self.budget.sources.wells);
        if let Some(berth) = wells.berth {
            let Some(tanker) = turn.within_reach(Role::Tanker).next() else { return };
            let Some(sort) = tanker.gathers.first().map(|gather| *gather.resource) else { return };
            let naval = self.has_a_navy_in_mind();
            let ashore =
                turn.roster().map(|kind| &turn.rules[kind]).filter(|it| it.realm != Realm::Water);
            let dearest = ashore.map(|def| def.price[sort]).max().unwrap_or(0);
            let lacking = turn.player.stock[sort] < dearest
                && workers >= BEFORE_A_PLATFORM.min(turn.habits.most_workers);
            if !naval && !lacking {
                return;
            }
            let rich = turn.player.stock[sort] > 4 * turn.lore.soldier;
            let wanted = if naval && flows(turn, sort) && !rich { MOST_TANKERS } else { 1 };
            if let Some(kind) = turn.kinds(Role::Tanker).next() {
                self.launch(kind, wanted, berth);
            }
            self.refine(sort);
        } else if workers
            < (BEFORE_A_WELL * (1 + self.budget.count_all(Role::Well)))
                .min(turn.habits.most_workers)
        {
            return;
        }
        if let Some((kind, site)) = wells.prospect
            && self.budget.coming(kind) == 0
            && turn.all(Role::Well).all(|well| well.area() != site)
            && turn.own.iter().any(|unit| builds(unit.def, kind))
        {
            self.budget.build(kind, Plot::On(site));
        }
    }

    /// Once a whole fleet of tankers is out, a building that adds to their loads pays.
    fn refine(&mut self, sort: ResourceId) {
        let turn = self.turn;
        let refinery = turn.roster().find(|&kind| turn.rules[kind].yields[sort] > 0);
        if let Some(kind) = refinery.filter(|_| turn.all(Role::Tanker).count() >= MOST_TANKERS)
            && self.budget.affords(*turn.rules[kind].price)
        {
            self.budget.acquire(kind);
        }
    }
}
