//! Buying things in order of importance. What cannot be paid for yet is saved up for.

use muster_math::Pos;
use muster_mechanics::{
    Action, Item, Producer, Refusal, Stock, check_item, price_for,
    rules::{Kind, Realm, ResourceId},
};

use super::{errand::Works, sources::Sources};
use crate::{
    chart::Charted,
    lore::offers,
    role::Role,
    roster::Roster,
    turn::{Own, Turn},
};

pub(super) struct Budget<'t, 'w> {
    pub turn: &'t Turn<'w>,
    pub sources: &'t mut Sources,
    pub works: &'t mut Works,
    /// What has been neither spent nor set aside.
    pub spare: Stock,
    pub free_supply: i32,
    /// Everything that is in a queue.
    queued: Vec<Item>,
    /// Buildings that are being saved for.
    pub wished: Vec<Kind>,
    /// The resource for which the most pressing purchase waits longest.
    pub awaited: Option<ResourceId>,
    /// Where soldiers gather, which is a good place for towers.
    pub front: Pos,
    /// The sea that a harbour should stand in.
    pub berth: Option<Pos>,
}

impl<'t, 'w> Budget<'t, 'w> {
    pub fn new(
        turn: &'t Turn<'w>,
        sources: &'t mut Sources,
        works: &'t mut Works,
        front: Pos,
    ) -> Budget<'t, 'w> {
        let mut spare = turn.player.stock;
        works.errands.iter().for_each(|errand| spare -= *turn.rules[errand.kind].price);
        let makers = turn.own.iter().filter(|it| it.def.produces() || it.role == Role::Bystander);
        let waiting = makers.clone().flat_map(|it| it.queue().skip(1));
        let promised: i32 = waiting.map(|item| i32::from(item.supply(turn.rules))).sum();
        Budget {
            turn,
            sources,
            works,
            spare: Stock(spare.0.map(|amount| amount.max(0))),
            free_supply: turn.tally.supply - turn.tally.supply_used - promised,
            queued: makers.flat_map(Own::queue).collect(),
            wished: Vec::new(),
            awaited: None,
            front,
            berth: None,
        }
    }

    /// How many are queued, being built or about to be.
    pub fn coming(&self, kind: Kind) -> usize {
        let queued = self.queued.iter();
        let queued = queued.filter(|&&it| it == Item::Unit(kind) || it == Item::Become(kind));
        let sites = self.turn.own.iter().filter(|it| it.kind == kind && !it.finished);
        let errands = self.works.errands.iter().filter(|errand| errand.kind == kind);
        queued.count()
            + errands.count()
            + if self.turn.rules[kind].is_building() { sites.count() } else { 0 }
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.turn.tally.finished(kind) as usize + self.coming(kind)
    }

    pub fn count_all(&self, role: Role) -> usize {
        let Roster { kinds, held, .. } = &self.turn.roster;
        let in_role = |kind: &&Kind| self.turn.lore.role(**kind) == role;
        let relics = held.iter().filter(in_role).filter(|kind| !kinds.contains(kind));
        kinds.iter().filter(in_role).chain(relics).map(|&kind| self.count(kind)).sum()
    }

    pub fn is_queued(&self, item: Item) -> bool {
        self.queued.contains(&item)
    }

    /// False for a while after a search for a site has failed.
    pub fn has_room_for(&self, kind: Kind) -> bool {
        !self.works.lacks_room_for(self.turn, kind)
    }

    pub fn affords(&self, price: Stock) -> bool {
        self.spare.shortage(price).is_none()
    }

    /// Whether a price can be paid now or after saving.
    pub fn can_raise(&self, price: Stock) -> bool {
        self.sources.can_raise(self.turn, self.spare, price)
    }

    pub fn set_aside(&mut self, price: Stock) {
        if self.can_raise(price) {
            let (lore, lack) = (self.turn.lore, price - self.spare);
            let wood = lore.wood.filter(|&it| lack[it] > 0 && 3 * lack[it] > lack[lore.staple]);
            self.awaited = self.awaited.or(wood).or(self.spare.shortage(price));
            self.deduct(price);
        }
    }

    /// Sets aside the part of a price that could never be made up.
    pub fn keep_back(&mut self, price: Stock) {
        for (sort, _) in self.turn.rules.all_resources() {
            let part = Stock::of(sort, price[sort]);
            if sort != self.turn.lore.staple
                && !self.sources.renews(self.turn, part)
                && Some(sort) != self.turn.lore.wood
            {
                self.deduct(part);
            }
        }
    }

    fn deduct(&mut self, price: Stock) {
        self.spare = Stock((self.spare - price).0.map(|amount| amount.max(0)));
    }

    /// Whether what a building makes would be in the sea of the berth, if it is a ship.
    pub fn launches_at_berth(&self, maker: &Own, item: Item) -> bool {
        let (Item::Unit(kind), Some(berth)) = (item, self.berth) else { return true };
        let def = &self.turn.rules[kind];
        def.realm != Realm::Water || self.turn.reaches(def.on_chart(), berth, maker.area().grown(1))
    }

    /// Whether only money, supply or its queue keep a building from training a unit.
    pub fn is_equipped(&self, maker: &Own, item: Item) -> bool {
        let verdict = || check_item(self.turn.world, maker.id, item);
        matches!(item, Item::Upgrade(_))
            || matches!(
                verdict(),
                Ok(()) | Err(Refusal::Lacks(_) | Refusal::Supply | Refusal::QueueFull)
            )
    }

    /// A building that could start on an item within a turn or two.
    pub fn idle_maker(&self, item: Item) -> Option<&'t Own<'w>> {
        let (turn, rules) = (self.turn, self.turn.rules);
        let lead = (turn.habits.reaction * rules.ticks_per_second / 5).min(60) as u16;
        let nearly_idle = |producer: &Producer| match producer.queue.len() {
            0 => true,
            // What hatches does not wait for the building's own work.
            _ if matches!(item, Item::Unit(kind) if rules[kind].morph.is_some()) => true,
            1 => producer.progress.saturating_add(lead) >= producer.queue[0].time(rules),
            _ => false,
        };
        let makers = turn.own.iter().filter(|it| {
            it.def.is_building()
                && it.is_free()
                && offers(it.def, item)
                && it.entity.get::<Producer>().is_some_and(nearly_idle)
                && self.launches_at_berth(it, item)
                && self.is_equipped(it, item)
        });
        makers.min_by_key(|maker| maker.at.distance(turn.home))
    }

    /// Queues an item if a building is free for it, or saves for it. Says whether it was queued.
    pub fn produce(&mut self, item: Item) -> bool {
        let rules = self.turn.rules;
        let price = price_for(self.turn.world, self.turn.owner, item);
        let supply = i32::from(item.supply(rules));
        let Some(maker) = self.idle_maker(item).filter(|_| supply <= self.free_supply.max(0))
        else {
            return false;
        };
        let bought = self.affords(price) && check_item(self.turn.world, maker.id, item).is_ok();
        self.set_aside(price);
        if bought {
            self.turn.act(Action::Produce { at: maker.id, item });
            maker.take();
            self.free_supply -= supply;
            self.queued.push(item);
        }
        bought
    }
}
