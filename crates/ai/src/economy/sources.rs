//! Where there is something to gather, and where to open the next mine.

use std::collections::BTreeMap;

use muster_math::{Area, CELL, Cell};
use muster_mechanics::{Body, Crowd, Deposit, Stock, Units, rules::ResourceId};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::wells::{self, Wells};
use crate::{
    chart::{Chart, Going, WALKER, trails},
    crossing::{Crossing, Means},
    intel::Intel,
    role::Role,
    turn::{Own, Turn, nearest},
};

/// The longest walk from a mine to its own base.
pub(super) const SHORT_HAUL: i32 = 8 * CELL;
/// A mine this near an enemy building is theirs.
const CLAIMED: i32 = 16 * CELL;
/// A mine with no more loads than this left will soon need replacing.
const LAST_LOADS: u32 = 250;
/// The same for one that is part of a cluster.
const LAST_FEW_LOADS: u32 = 30;
/// How far apart the deposits of one cluster lie, and the fewest that are worth a base.
pub(super) const CLUSTER: i32 = 11 * CELL;
const SMALLEST_CLUSTER: usize = 3;
/// Seconds for which a mine with no room for a base is passed over.
const SHUN_TIME: u32 = 150;
/// Seconds between two searches for a way to a mine that cannot be walked to.
const CROSSING_TIME: u32 = 10;
/// Seconds between two choices of the next mine, while there is no hurry.
const PROSPECT_TIME: u32 = 30;

/// A mine that workers can reach from a base.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Lode {
    /// None until it has been seen.
    pub id: Option<SimId>,
    pub area: Area,
    pub haul: i32,
    /// How many workers it keeps busy. None, while it waits for a pithead.
    pub hands: usize,
    pub failing: bool,
    /// It is not the first of its cluster.
    #[serde(default)]
    pub minor: bool,
}

/// The tree that is the shortest walk from a depot.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Grove {
    pub tree: Cell,
    /// Where to stand to fell it.
    pub stand: Cell,
    pub haul: i32,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Sources {
    /// The mines to work.
    pub(super) lodes: Vec<Lode>,
    /// Shortest haul first.
    pub(super) groves: Vec<Grove>,
    /// The best mine that has no base yet.
    pub(super) prospect: Option<Area>,
    /// The way to the prospect, or to trees, when no worker can walk there.
    pub crossing: Option<Crossing>,
    /// The prospect, and the rest of its cluster.
    #[serde(default)]
    pub(super) deposits: Vec<Area>,
    #[serde(default)]
    pub wells: Wells,
    next_prospect: u32,
    next_crossing: u32,
    shunned: BTreeMap<Area, u32>,
}

impl Sources {
    pub(super) fn survey(&mut self, turn: &Turn, chart: &Chart, intel: &Intel) {
        self.shunned.retain(|_, until| turn.now < *until);
        let has_base = |&&mine: &&Area| {
            turn.all(Role::Base).any(|base| is_beside(base, mine))
                || turn.all(Role::Pithead).any(|it| it.area() == mine)
        };
        let near = chart.mines.iter().filter(has_base).filter_map(|&mine| lode(turn, mine));
        self.lodes = near.filter(|lode| lode.haul <= SHORT_HAUL).collect();
        if self.lodes.is_empty() {
            // A far mine is better than none.
            let far = chart.mines.iter().filter(|&&mine| !is_claimed(turn, mine));
            self.lodes = far.filter_map(|&mine| lode(turn, mine)).collect();
            self.lodes.sort_by_key(|lode| lode.haul);
            self.lodes.truncate(if turn.lore.clustered { 2 * SMALLEST_CLUSTER } else { 1 });
        }

        for index in (0..self.lodes.len()).filter(|_| turn.lore.clustered) {
            let at = self.lodes[index].area.centre();
            let mut earlier = self.lodes[..index].iter().filter(|it| !it.failing);
            self.lodes[index].minor = earlier.any(|it| it.area.centre().within(CLUSTER, at));
        }
        self.wells.survey(turn, chart, intel);

        let takes_wood = |it: &&Own| turn.lore.wood.is_some_and(|wood| it.def.accepts(wood));
        let depots = turn.own.iter().filter(|it| it.finished).filter(takes_wood);
        self.groves = depots.filter_map(|depot| grove(turn, depot)).collect();
        self.groves.sort_by_key(|grove| grove.haul);
        let urgent = self.lasting_mines() == 0
            || self.prospect.is_some_and(|it| self.lodes.iter().any(|lode| lode.area == it));
        if urgent || turn.now >= self.next_prospect {
            self.next_prospect = turn.now + PROSPECT_TIME;
            self.choose_prospect(turn, chart, intel);
        }
    }

    fn choose_prospect(&mut self, turn: &Turn, chart: &Chart, intel: &Intel) {
        let unopened = |&mine: &Area| {
            let served = |base: &Own| haul(turn, base, mine).is_some_and(|it| it <= SHORT_HAUL);
            !self.shunned.contains_key(&mine)
                && turn.all(Role::Pithead).all(|it| it.area() != mine)
                && (!turn.lore.clustered || cluster(chart, mine).count() >= SMALLEST_CLUSTER)
                && !is_claimed(turn, mine)
                && !turn.all(Role::Base).filter(|it| is_beside(it, mine)).any(served)
                && intel.danger(turn, mine.centre(), 10 * CELL) == 0
        };
        let open: Vec<_> = chart.mines.iter().copied().filter(unopened).collect();
        let home = Area::of(turn.home.cell());
        let walk = |mine: Area| {
            let door = turn.router.borrow_mut().nearest_reachable(WALKER, turn.home, mine.centre());
            turn.route_length(WALKER, door, home)
        };
        let by_land = open.iter().copied().filter(|&mine| turn.walks(turn.home, mine));
        let settled = |&mine: &Area| turn.all(Role::Worker).any(|it| turn.walks(it.at, mine));
        self.prospect = by_land.min_by_key(|&mine| walk(mine)).or_else(|| {
            nearest(open.iter().copied().filter(settled), turn.home, |mine| mine.centre())
        });
        self.deposits = match self.prospect {
            Some(mine) if turn.lore.clustered => cluster(chart, mine).collect(),
            prospect => prospect.into_iter().collect(),
        };
        if self.prospect.is_some() || self.lasting_mines() > 0 {
            self.crossing = None;
        } else if turn.now >= self.next_crossing
            || self.crossing.is_some_and(|it| it.is_outdated(turn))
        {
            self.next_crossing = turn.now + CROSSING_TIME;
            self.crossing = Crossing::to(turn, chart, &open, self.is_spent());
        }
    }

    pub(super) fn shun_prospect(&mut self, turn: &Turn) {
        self.prospect = None;
        self.shunned.extend(self.deposits.drain(..).map(|mine| (mine, turn.now + SHUN_TIME)));
    }

    /// How many mines have a base beside them and plenty left.
    pub(super) fn lasting_mines(&self) -> usize {
        self.lodes
            .iter()
            .filter(|lode| lode.haul <= SHORT_HAUL && !lode.failing && !lode.minor)
            .count()
    }

    /// Whether it is time for one more.
    pub(super) fn lacks_a_mine(&self, turn: &Turn, whim: u32) -> bool {
        let time = turn.lore.stretched(turn.habits.expansion_time as i32) as u32;
        let due = 1 + (turn.now + whim % 60) / time;
        self.lasting_mines() < turn.habits.most_mines.min(due as usize)
    }

    /// Whether nothing is being mined, so that the stock is all there will be.
    pub fn is_spent(&self) -> bool {
        self.lodes.is_empty()
    }

    /// Whether nothing is being mined, and there is no way to a mine either.
    pub fn is_hopeless(&self, turn: &Turn) -> bool {
        let settles = turn.base().is_some_and(|base| {
            turn.player.stock[turn.lore.staple] >= turn.rules[base].price[turn.lore.staple]
        });
        let homeless = turn.all(Role::Base).next().is_none();
        self.is_spent()
            && match self.crossing.map(|crossing| crossing.means) {
                None => !(settles && self.prospect.is_some()),
                Some(Means::Sail { .. }) => !settles,
                Some(Means::Cut { .. }) => homeless && !settles,
                Some(_) => true,
            }
    }

    /// Whether waiting can make up what a stock lacks of a price.
    pub(super) fn can_raise(&self, turn: &Turn, stock: Stock, price: Stock) -> bool {
        self.renews(turn, price - stock)
    }

    /// Whether every resource in a price is coming in.
    pub(super) fn renews(&self, turn: &Turn, price: Stock) -> bool {
        let flows = |sort: ResourceId| match () {
            _ if sort == turn.lore.staple => !self.lodes.is_empty(),
            _ if Some(sort) == turn.lore.wood => !self.groves.is_empty(),
            _ => wells::flows(turn, sort),
        };
        let working = || turn.all(Role::Worker).next().is_some();
        turn.rules.all_resources().all(|(it, _)| price[it] <= 0 || flows(it) && working())
    }
}

fn cluster(chart: &Chart, mine: Area) -> impl Iterator<Item = Area> {
    let all = chart.mines.iter().chain(chart.sealed.iter().map(|(_, area)| area));
    all.copied().filter(move |other| other.centre().within(CLUSTER, mine.centre()))
}

fn is_claimed(turn: &Turn, mine: Area) -> bool {
    let theirs = turn.holdings.iter().map(|(_, it)| it.at.distance(mine.centre())).min();
    let mut neighbours = turn.world.resource::<Crowd>().near(mine.centre(), SHORT_HAUL);
    let allied = |it: &Body| it.owner != turn.owner && turn.player.allies.contains(it.owner);
    theirs
        .is_some_and(|gap| gap < (CLAIMED * turn.lore.scale).min(turn.home.distance(mine.centre())))
        || neighbours.any(|it| allied(it) && turn.lore.role(it.kind) == Role::Base)
}

fn is_beside(base: &Own, mine: Area) -> bool {
    base.at.within(2 * SHORT_HAUL, mine.centre())
}

fn haul(turn: &Turn, base: &Own, mine: Area) -> Option<i32> {
    let door = turn.router.borrow_mut().nearest_reachable(WALKER, base.at, mine.centre());
    mine.grown(1).contains(door.cell()).then_some(())?;
    let door = Some(mine.grown(1).nearest_point(base.at))
        .filter(|&near| turn.reaches(WALKER, base.at, Area::of(near.cell())))
        .unwrap_or(door);
    turn.route_length(WALKER, door, base.area())
}

fn lode(turn: &Turn, area: Area) -> Option<Lode> {
    let bases = turn.all(Role::Base).filter(|base| base.finished && turn.walks(base.at, area));
    let base = nearest(bases, area.centre(), |base| base.at)?;
    let haul = haul(turn, base, area)?;
    let pithead = turn.all(Role::Pithead).find(|it| it.area() == area);
    let mut stack = turn.landmarks().filter(|(_, it)| it.at == area.centre());
    let seen = stack.next().map(|(id, it)| (id, it.kind));
    let seen = pithead.map(|it| (it.id, it.kind)).or(seen);
    let kind = seen.map_or(*turn.rules.mine, |(_, kind)| kind);
    let deposit = turn.rules[kind].deposit.as_ref()?;
    let worker = turn.within_reach(Role::Worker).next()?;
    let gather = worker.gathering(*deposit.resource)?;
    let workable = worker.can_work(&turn.rules[kind]) && pithead.is_none_or(|it| it.finished);
    let hopeful = pithead.is_some() || turn.kinds(Role::Pithead).next().is_some();
    (workable || hopeful).then_some(())?;
    // What is not carried has no way to go, wherever the mine is.
    let haul = if worker.gathers_in_place && pithead.is_some() { 0 } else { haul };
    let (work, walk) = (i32::from(gather.time.max(1)), 2 * haul / i32::from(worker.speed.max(1)));
    let stacked = if deposit.spills { 1 + stack.count() as i32 } else { 1 };
    let slots = if workable { i32::from(deposit.slots) * stacked } else { 0 };
    let id = seen.map(|(id, _)| id);
    let in_sight = id.filter(|_| turn.vision.sees_area(area));
    let left = in_sight.and_then(|id| turn.world.unit::<Deposit>(id)).map(|it| it.left);
    // A handful of workers takes much longer over the same loads.
    let crew = turn.all(Role::Worker).count().clamp(1, 10) as u32;
    let last_loads = if turn.lore.clustered { LAST_FEW_LOADS } else { LAST_LOADS * crew / 10 };
    Some(Lode {
        id,
        area,
        haul,
        hands: ((slots * (work + walk) + work - 1) / work).min(16) as usize,
        failing: left.is_some_and(|left| left < last_loads * u32::from(gather.load)),
        minor: false,
    })
}

fn grove(turn: &Turn, depot: &Own) -> Option<Grove> {
    let going = |cell: Cell| match turn.router.borrow().fits(WALKER, cell.centre()) {
        true => Going::Open,
        false => Going::Shut,
    };
    let mut walk = trails(turn.bounds, depot.area().cells(), going);
    walk.find_map(|trail| {
        let tree = trail.end.sides().into_iter().find(|&side| turn.is_wooded(side))?;
        Some(Grove { tree, stand: trail.end, haul: trail.steps * CELL })
    })
}
