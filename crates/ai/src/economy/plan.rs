//! What to buy, most pressing first.

use muster_math::CELL;
use muster_mechanics::{Item, Order, Source, Stock, rules::Realm};

use super::{
    budget::Budget,
    labour,
    siting::Plot,
    sources::{Lode, SHORT_HAUL},
    wells::CREW,
};
use crate::{
    crossing::Crossing,
    intel::Intel,
    role::{Role, hits},
    turn::{Own, Turn, guards, nearest},
    war::War,
};

/// A walk from the trees that is longer than this calls for a depot beside them.
const LONG_HAUL: i32 = 7 * CELL;
/// The workers that come before the first soldiers' school.
pub(super) const FIRST_WORKERS: usize = 8;

/// With this many soldiers' worth in stock, it need not wait for them.
const RICH: i32 = 12;
/// Seconds in which the guard at home grows by a soldier.
const GUARD_TIME: u32 = 18;
/// Seconds for which the opening stock is kept for a boat.
const BOAT_TIME: u32 = 240;

pub(super) struct Planner<'t, 'w> {
    pub turn: &'t Turn<'w>,
    pub intel: &'t Intel,
    pub war: &'t War,
    pub budget: Budget<'t, 'w>,
    pub whim: u32,
}

impl Planner<'_, '_> {
    pub fn spend(&mut self) {
        let (turn, crossings) = (self.turn, [self.budget.sources.crossing, self.war.crossing]);
        let berth = crossings.into_iter().flatten().find_map(|crossing| crossing.berth());
        self.budget.berth = berth.or(self.budget.sources.wells.berth);
        let (army, workers) = (turn.might(turn.soldiers()), self.budget.count_all(Role::Worker));
        let workers = workers + turn.all(Role::Levy).count();
        if self.settle() {
            return;
        }
        let sources = &self.budget.sources;
        let (spent, treeless) =
            (sources.is_spent(), turn.lore.wood.is_some() && sources.groves.is_empty());
        let digging_out = sources.crossing.and_then(Crossing::obstacle).is_some();
        let rich = turn.player.stock[turn.lore.staple] > RICH * turn.lore.soldier;

        // What cannot be replaced goes first on whatever can still win the match.
        if spent {
            self.reach_a_mine();
        }
        if (spent && !digging_out || treeless) && berth.is_some() {
            self.keep(Role::Carrier, 1);
            if self.budget.count_all(Role::Carrier) == 0 && turn.now < BOAT_TIME {
                self.train_workers(workers);
                return;
            }
        }
        if spent && !digging_out || treeless {
            self.open_a_school();
        }
        self.raise_pitheads();
        self.keep_supply_ahead(workers);
        self.train_fellers();
        if workers >= FIRST_WORKERS / 2 || rich {
            self.keep_heroes(1);
        }
        self.answer_the_air();
        self.restock();
        if self.war.threat > army && workers >= FIRST_WORKERS / 2 {
            self.recruit(i32::MAX);
        }
        // Where one building trains both, workers would always come first.
        if workers > FIRST_WORKERS && turn.base().is_some_and(|base| turn.lore.is_school(base)) {
            self.recruit(self.least_army());
        }
        if workers >= 2 * FIRST_WORKERS && self.is_grounded() {
            self.keep(Role::Flyer, 2);
        }
        let more_workers = self.train_workers(workers);
        let staffed =
            workers >= FIRST_WORKERS || !more_workers && (!spent || rich) || rich && workers > 2;
        if staffed || workers >= turn.habits.most_workers {
            self.open_a_school();
        }
        if self.budget.sources.lasting_mines() == 0 && !spent {
            self.reach_a_mine();
        }
        self.recruit(self.least_army());
        if staffed {
            if !spent {
                self.shorten_the_haul();
            }
            self.keep_heroes(turn.habits.most_heroes);
            self.tap(workers);
            self.prepare_the_crossing();
            self.answer_the_unseen();
            if self.war.threat == 0 {
                self.expand();
                self.make_room_for_heroes();
            }
            if self.war.threat == 0 && !self.is_grounded() {
                self.study();
                self.fortify();
            }
        }
        if !self.is_grounded() {
            self.recruit(i32::MAX);
            self.add_schools();
        }
    }

    /// Founds the first base, and says whether all else must wait for it.
    fn settle(&mut self) -> bool {
        let turn = self.turn;
        let homeless = turn.all(Role::Base).all(|base| !base.finished);
        let Some(base) = turn.base().filter(|_| homeless) else { return false };
        let (price, sources) = (*turn.rules[base].price, &self.budget.sources);
        if self.budget.coming(base) > 0 {
            return true;
        }
        if self.budget.works.clearing(base).is_some() && turn.all(Role::Camp).next().is_some() {
            self.budget.build(base, Plot::Town);
            return true;
        }
        let obstacle = sources.crossing.and_then(Crossing::obstacle);
        let digging_out = obstacle.is_some_and(|cell| turn.is_wooded(cell));
        if sources.prospect.is_none() && !digging_out {
            // A wall is soon down.
            return obstacle.is_some() && self.budget.affords(price);
        }
        // With a camp, it can fell the wood that it lacks, or that hides the mine.
        let staple = |price: Stock| price[turn.lore.staple];
        let camp = turn.kinds(Role::Camp).next().filter(|&camp| {
            let outlay = if self.budget.count(camp) == 0 {
                *turn.rules[camp].price
            } else {
                Stock::default()
            };
            self.budget.affords(outlay) && staple(self.budget.spare - outlay) >= staple(price)
        });
        match camp {
            Some(camp) if digging_out || !self.budget.affords(price) => self.budget.acquire(camp),
            _ if !self.budget.can_raise(price) => return false,
            _ if digging_out => return self.budget.build(base, Plot::Town),
            _ => {}
        }
        self.open_a_mine();
        true
    }

    /// Whether it needs flyers and has no way to train them yet. Money and room are kept for that.
    fn is_grounded(&self) -> bool {
        let flyer = self.turn.kinds(Role::Flyer).next().map(Item::Unit);
        let locked = |item| {
            !self.budget.is_unlocked(item) && self.budget.can_raise(item.price(self.turn.rules))
        };
        self.war.crossing.is_some_and(|it| it.berth().is_none())
            && self.war.needs_wings(self.turn)
            && flyer.is_some_and(locked)
    }

    /// The army that comes before any investment.
    fn least_army(&self) -> i32 {
        let lore = self.turn.lore;
        let guard = (self.turn.now.saturating_sub(60) / GUARD_TIME).min(14) as i32 * lore.soldier
            / lore.scale;
        match self.war.crossing {
            Some(_) => (guard / 3).max(self.intel.strongest(self.turn) / 2),
            None => guard.max(self.intel.strongest(self.turn) * 4 / 5),
        }
    }

    fn keep_supply_ahead(&mut self, workers: usize) {
        let (turn, rules) = (self.turn, self.turn.rules);
        let Some(farm) = turn.kinds(Role::Farm).next() else { return };
        let coming = self.budget.coming(farm) as i32 * i32::from(rules[farm].feeds);
        let makers = turn.all(Role::Base).count() + 2 * turn.all(Role::School).count();
        let frugal = self.budget.sources.is_spent() || workers < FIRST_WORKERS / 2 + 1;
        let mouth = turn.kinds(Role::Worker).next().map_or(1, |it| rules[it].supply.max(1));
        let margin =
            i32::from(mouth) * if frugal { 1 } else { (2 + makers as i32) * turn.lore.scale };
        if self.budget.free_supply + coming >= margin
            || turn.tally.supply + coming >= rules.supply_limit.into()
        {
            return;
        }
        match rules[farm].is_building() {
            true => self.budget.build(farm, Plot::Town),
            false => self.budget.produce(Item::Unit(farm)),
        };
    }

    /// Says whether it wants more of them, and can have them.
    fn train_workers(&mut self, workers: usize) -> bool {
        let (turn, sources) = (self.turn, &self.budget.sources);
        let miners: usize = sources.lodes.iter().map(|lode| lode.hands).sum();
        let drillers = turn.all(Role::Well).filter(|it| it.def.realm == Realm::Land).count() * CREW;
        let fellers = match () {
            _ if sources.groves.is_empty() || !labour::workers_fell(turn) => 0,
            _ if sources.is_spent() && sources.crossing.and_then(Crossing::obstacle).is_some() => {
                FIRST_WORKERS
            }
            _ => (turn.lore.scale as usize).pow(2) + miners * 3 * turn.lore.toil as usize / 1000,
        };
        let opening = turn.all(Role::Base).filter(|base| !base.finished).count();
        // A base beside a far mine pays better than more workers on the road to it.
        let moving = sources.lasting_mines() == 0 && sources.prospect.is_some() && opening == 0;
        let most =
            turn.habits.most_workers.min(if moving { FIRST_WORKERS + 2 } else { usize::MAX });
        let wanted = (miners + drillers + fellers + 1 + 4 * opening).min(most);
        let Some(worker) = turn.kinds(Role::Worker).next() else { return false };
        for _ in workers..wanted {
            if !self.budget.produce(Item::Unit(worker)) {
                break;
            }
        }
        let fed = self.budget.free_supply > 0 || turn.kinds(Role::Farm).next().is_some();
        workers < wanted && fed
    }

    fn open_a_school(&mut self) {
        let (turn, price) = (self.turn, |&item: &Item| self.budget.price_to_unlock(item));
        let line = turn.kinds(Role::Melee).chain(turn.kinds(Role::Ranged)).map(Item::Unit);
        let others = turn.roster().filter(|&it| turn.lore.role(it).share() > 0).map(Item::Unit);
        if let Some(item) = line.min_by_key(price).or_else(|| others.min_by_key(price)) {
            self.budget.unlock(item);
        }
    }

    fn reach_a_mine(&mut self) {
        if self.budget.sources.crossing.is_some_and(|crossing| crossing.berth().is_some()) {
            self.keep(Role::Carrier, 1);
            let price = self.turn.base().map(|base| *self.turn.rules[base].price);
            self.budget.set_aside(price.unwrap_or_default());
        }
        self.open_a_mine();
    }

    fn expand(&mut self) {
        if self.budget.sources.lacks_a_mine(self.turn, self.whim) {
            self.open_a_mine();
        }
    }

    /// Builds on each of its mines that its workers cannot work as it is.
    fn raise_pitheads(&mut self) {
        let turn = self.turn;
        if let Some(counsel) = turn.lore.counsel {
            let calm = |base: &&Own| base.is_idle() && !turn.is_contested(base.at, 2 * SHORT_HAUL);
            let claims = turn
                .all(Role::Base)
                .filter(calm)
                .filter_map(|it| (counsel.claim)(turn.world, it.who()));
            claims.for_each(|action| turn.act(action));
        }
        let bare = |lode: &&Lode| {
            lode.hands == 0 && turn.all(Role::Pithead).all(|it| it.area() != lode.area)
        };
        let site = self.budget.sources.lodes.iter().find(bare).map(|lode| lode.area);
        if let Some((kind, site)) = turn.kinds(Role::Pithead).next().zip(site)
            && self.budget.coming(kind) == 0
        {
            self.budget.build(kind, Plot::On(site));
        }
    }

    fn open_a_mine(&mut self) {
        let guarded = |mine| self.turn.camps.iter().any(|&camp| guards(camp, mine));
        if self.budget.sources.prospect.is_some_and(guarded) {
            return;
        }
        // A pithead that takes in its own gold needs no base beside it.
        let alone = self.turn.within_reach(Role::Worker).any(|it| it.gathers_in_place)
            && self.turn.all(Role::Base).next().is_some();
        let pithead = self.turn.kinds(Role::Pithead).next().filter(|_| alone);
        if let Some((kind, mine)) = pithead.zip(self.budget.sources.prospect) {
            if self.budget.coming(kind) == 0
                && self.budget.has_room_for(kind)
                && !self.budget.build(kind, Plot::On(mine))
            {
                self.budget.sources.shun_prospect(self.turn);
            }
            return;
        }
        let deposits = self.budget.sources.deposits.clone();
        if let Some(base) = self.turn.base().filter(|_| self.budget.sources.prospect.is_some())
            && self.budget.coming(base) == 0
            && self.budget.has_room_for(base)
            && !self.budget.build(base, Plot::Mine(&deposits))
            && !self.budget.has_room_for(base)
            && self.budget.works.clearing(base).is_none()
        {
            self.budget.sources.shun_prospect(self.turn);
        }
    }

    fn shorten_the_haul(&mut self) {
        let turn = self.turn;
        let Some(camp) = turn.kinds(Role::Camp).next() else { return };
        let felling = |order| matches!(order, Order::Gather(Source::Tree(_)));
        let fellers = turn.all(Role::Worker).filter(|it| felling(it.task.order)).count();
        if let Some(&grove) = self.budget.sources.groves.first()
            && grove.haul > LONG_HAUL
            && fellers >= 3
            && self.budget.coming(camp) == 0
            && self.budget.count(camp) <= turn.now as usize / 300
        {
            self.budget.build(camp, Plot::Near(grove.stand.centre()));
        }
    }

    fn fortify(&mut self) {
        let turn = self.turn;
        let feared = if self.intel.fears_air { Realm::Air } else { Realm::Land };
        let towers = turn.kinds(Role::Tower).filter(|&it| hits(&turn.rules[it], feared));
        let Some(tower) = towers.min_by_key(|&it| !hits(&turn.rules[it], Realm::Air)) else {
            return;
        };
        let raided = self.intel.fears_air || self.intel.fears_cloak;
        let wanted = turn.habits.towers_per_base * (1 + usize::from(raided));
        let guards = |at| turn.all(Role::Tower).filter(|it| it.at.within(12 * CELL, at)).count();
        let bare = turn.all(Role::Base).filter(|base| base.finished && guards(base.at) < wanted);
        if let Some(base) = nearest(bare, self.budget.front, |base| base.at)
            && (raided || turn.now > 300)
            && self.budget.coming(tower) == 0
        {
            let toward_the_front = (self.budget.front - base.at).capped(3 * CELL);
            let outside = toward_the_front.with_length(base.def.radius() + 2 * CELL);
            self.budget.build(tower, Plot::Near(base.at + outside));
        }
    }
}
