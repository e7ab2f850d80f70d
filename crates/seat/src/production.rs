//! Filling and emptying the queues of the selected buildings.

use std::collections::BTreeMap;

use muster_mechanics::{
    Action, Item, Producer, Refusal, Site, Stock, Units, Who, check_item, price_for,
};
use muster_sim::SimId;
use muster_view::sound::Cue;

use crate::{Seat, lookout::Lookout};

impl Seat {
    /// Orders up to `count`, each at whichever building will be free the soonest.
    pub(crate) fn produce(&mut self, look: &Lookout, item: Item, count: usize) {
        if self.troops(look).is_empty() {
            return;
        }
        for ordered in 0..count {
            match self.readiest(look, item) {
                Ok(at) => {
                    self.promised.push((at, item));
                    self.commands.push(self.command(Action::Produce { at, item }));
                    self.sound(Cue::Click);
                }
                Err(why) if ordered == 0 => return self.refuse(look, why),
                Err(_) => return,
            }
        }
    }

    /// Where an item would go, counting what has been ordered but not yet obeyed.
    pub(crate) fn readiest(&self, look: &Lookout, item: Item) -> Result<SimId, Refusal> {
        let mut queues = BTreeMap::<SimId, (Vec<Item>, u16)>::new();
        let offering = self.selection.squads().iter();
        let offering =
            offering.filter(|squad| Item::offered_by(look.def(squad[0])).any(|it| it == item));
        for who in offering.flatten() {
            if let Some(producer) = look.world.unit::<Producer>(who.id) {
                queues
                    .insert(who.id, (producer.queue.iter().copied().collect(), producer.progress));
            }
        }
        let mut bill = price_for(look.world, look.viewer, item);
        for &(at, promised) in &self.promised {
            bill += promised.price(look.rules);
            queues.get_mut(&at).into_iter().for_each(|(queue, _)| queue.push(promised));
        }
        let verdict = |(&at, (queue, progress)): (&SimId, &(Vec<Item>, u16))| {
            check_item(look.world, at, item)?;
            if queue.len() >= Producer::limit(look.rules) {
                return Err(Refusal::QueueFull);
            }
            if !matches!(item, Item::Unit(_)) && queue.contains(&item) {
                return Err(Refusal::AlreadyOrdered);
            }
            let work: i32 = queue.iter().map(|item| i32::from(item.time(look.rules))).sum();
            Ok((work - i32::from(*progress), at))
        };
        let soonest = queues.iter().filter_map(|queue| verdict(queue).ok()).min();
        let first = || queues.iter().next().map_or(Err(Refusal::Unable), verdict);
        let (_, at) = soonest.map_or_else(first, Ok)?;
        let stock = look.player().map_or(Stock::default(), |player| player.stock);
        stock.shortage(bill).map_or(Ok(at), |sort| Err(Refusal::Lacks(sort)))
    }

    /// The building that Cancel acts on, and the length of its queue. A site counts as one item.
    pub(crate) fn busiest(&self, look: &Lookout) -> Option<(SimId, usize)> {
        let load = |who: &Who| {
            let queue = look.world.unit::<Producer>(who.id).map(|producer| producer.queue.len());
            let length = queue.unwrap_or(look.world.unit::<Site>(who.id).into_iter().count());
            let added = self.promised.iter().filter(|&&(at, _)| at == who.id).count();
            let removed = self.withdrawn.iter().filter(|&&at| at == who.id).count();
            (queue.is_some(), (length + added).saturating_sub(removed), who.id)
        };
        let busy = |who: &&Who| {
            look.def(**who).is_building() || look.world.unit::<Producer>(who.id).is_some()
        };
        let (_, length, id) = self
            .selection
            .lead()
            .iter()
            .take_while(busy)
            .map(load)
            .filter(|&(_, length, _)| length > 0)
            .max()?;
        Some((id, length))
    }

    /// Takes one item off the longest queue, by default the last, or gives up a building site.
    pub(crate) fn unqueue(&mut self, look: &Lookout, index: Option<u8>) {
        let Some((at, length)) = self.busiest(look).filter(|_| !self.troops(look).is_empty())
        else {
            return;
        };
        let index = index.unwrap_or(length as u8 - 1);
        if usize::from(index) < length {
            self.withdrawn.push(at);
            self.commands.push(self.command(Action::Cancel { at, index }));
            self.sound(Cue::Click);
        }
    }
}
