//! The command card: what each slot does. A deed keeps its slot, so its key can be learnt.

use muster_mechanics::{
    Item, Order, Producer, Refusal, Site, Units, Who, Worker, available, check_ability,
    rules::{Kind, Rules, UnitDef, UpgradeId},
};
use muster_view::{
    card::Place,
    hud::{CARD_COLUMNS, CARD_ROWS, CARD_SLOTS},
};

use crate::{Seat, aim::Aim, lookout::Lookout};

const MIDDLE_ROW: usize = CARD_COLUMNS;
const BOTTOM_ROW: usize = 2 * CARD_COLUMNS;
/// Always goes back or cancels.
const LAST: usize = CARD_SLOTS - 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Page {
    #[default]
    Main,
    Basic,
    Advanced,
    /// One of the steward's.
    Own(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Aim(Aim),
    Order(Order),
    Produce(Item),
    Open(Page),
    /// Select what has hatched round a building.
    Brood,
    /// One of the steward's offers, by its number.
    Offer(usize, Place),
    Unqueue,
    Back,
}

#[derive(Default)]
pub(crate) struct Card(pub [Option<Deed>; CARD_SLOTS]);

/// The deeds on offer, each with the slot that it would like.
#[derive(Default)]
pub(crate) struct Hand(pub Vec<(usize, Deed)>);

impl Hand {
    fn put(&mut self, wished: usize, deed: Deed) {
        self.0.push((wished, deed));
    }

    /// Puts each deed in its slot, or else in the next that is free.
    fn laid_out(self) -> Card {
        let mut card = Card::default();
        for (wished, deed) in self.0 {
            let free = (wished..LAST).chain(0..wished).find(|&slot| card.0[slot].is_none());
            free.into_iter().for_each(|slot| card.0[slot] = Some(deed));
        }
        card
    }
}

impl Seat {
    pub(crate) fn card(&self, look: &Lookout) -> Card {
        let (lead, mut hand) = (self.selection.lead(), Hand::default());
        let offers = self.offers(look).into_iter().enumerate();
        let offers = offers.map(|(number, offer)| (0, Deed::Offer(number, offer.place)));
        let Some(def) = lead.first().filter(|who| look.commands(who.owner)).map(|&it| look.def(it))
        else {
            return self.arranged(look, Hand(offers.collect()));
        };
        if let Page::Own(_) = self.page {
            // It holds only offers.
        } else if self.page != Page::Main {
            let kinds = self.buildings_on(look, def, self.page);
            kinds.into_iter().for_each(|kind| hand.put(0, Deed::Aim(Aim::Build(kind))));
        } else if lead.iter().any(|who| look.world.unit::<Site>(who.id).is_none()) {
            self.deal_orders(look, def, &mut hand);
            deal_production(look, def, &mut hand);
            hand.0.extend(self.brood_kind().map(|_| (0, Deed::Brood)));
        }
        hand.0.extend(offers);
        hand.0.retain(|&(_, deed)| !is_ruled_out(look, deed) && !self.is_withheld(look, deed));
        let mut card =
            if self.style.card.is_some() { self.arranged(look, hand) } else { hand.laid_out() };
        let last = &mut card.0[self.card_columns() * CARD_ROWS - 1];
        if self.aim.is_some() || self.page != Page::Main {
            *last = Some(Deed::Back);
        } else if self.busiest(look).is_some() {
            *last = Some(Deed::Unqueue);
        }
        card
    }

    /// A steward's game shows nothing that it forbids, and one button where two orders take turns.
    fn is_withheld(&self, look: &Lookout, deed: Deed) -> bool {
        let slot = |deed| self.place_of(look, deed).and_then(|place| place.slot);
        self.steward().is_some()
            && match deed {
                Deed::Produce(item) => self.readiest(look, item) == Err(Refusal::Forbidden),
                Deed::Aim(Aim::Gather) => {
                    slot(deed) == slot(Deed::Order(Order::Return)) && self.is_laden(look)
                }
                _ => false,
            }
    }

    fn is_laden(&self, look: &Lookout) -> bool {
        let mut workers = self.selection.lead().iter().filter_map(|who| look.world.unit(who.id));
        workers.any(|worker: &Worker| worker.load.is_some())
    }

    fn buildings_on(&self, look: &Lookout, builder: &UnitDef, page: Page) -> Vec<Kind> {
        let mut kinds: Vec<_> = builder.builds.iter().map(|kind| **kind).collect();
        kinds.retain(|&kind| !is_ruled_out(look, Deed::Aim(Aim::Build(kind))));
        if self.style.card.is_none() {
            return usual_page(look.rules, kinds, page);
        }
        kinds.retain(|&kind| {
            let place = self.place_of(look, Deed::Aim(Aim::Build(kind)));
            place.is_some_and(|place| place.advanced) == (page == Page::Advanced)
        });
        kinds
    }

    fn deal_orders(&self, look: &Lookout, def: &UnitDef, card: &mut Hand) {
        let armed = self.selection.squads().iter().any(|squad| look.def(squad[0]).weapon.is_some());
        let page = |page| !self.buildings_on(look, def, page).is_empty();
        let deeds = [
            (0, Deed::Aim(Aim::Move), true),
            (1, Deed::Aim(Aim::Gather), !def.gathers.is_empty()),
            (2, Deed::Aim(Aim::Repair), !def.builds.is_empty() && !def.only_builds),
            (3, Deed::Order(Order::Return), def.is_worker() && self.is_laden(look)),
            (MIDDLE_ROW, Deed::Aim(Aim::Attack), armed),
            (MIDDLE_ROW + 1, Deed::Order(Order::Stop), true),
            (MIDDLE_ROW + 2, Deed::Order(Order::Hold), true),
            (MIDDLE_ROW + 3, Deed::Aim(Aim::Patrol), true),
            (BOTTOM_ROW, Deed::Open(Page::Basic), page(Page::Basic)),
            (BOTTOM_ROW + 1, Deed::Open(Page::Advanced), page(Page::Advanced)),
            (BOTTOM_ROW, Deed::Aim(Aim::AttackGround), def.weapon.iter().any(|it| it.bombards)),
        ];
        let given = deeds.into_iter().filter(|it| it.2 && !def.is_building());
        given.for_each(|(slot, deed, _)| card.put(slot, deed));
        if def.hold > 0 {
            card.0.extend(self.can_load(look).then_some((BOTTOM_ROW, Deed::Aim(Aim::Load))));
            card.put(BOTTOM_ROW, Deed::Aim(Aim::Unload));
        }
        let spells = def.abilities.iter().filter(|_| self.steward().is_none());
        spells.for_each(|spell| card.put(BOTTOM_ROW, Deed::Aim(Aim::Cast(**spell))));
    }
}

/// What the map or the lobby forbids has no button, nor has the unused one of a converted pair.
fn is_ruled_out(look: &Lookout, deed: Deed) -> bool {
    let barred = |item| available(look.world, look.viewer, item).is_err();
    match deed {
        Deed::Produce(item) => barred(item),
        Deed::Aim(Aim::Build(kind)) => barred(Item::Unit(kind)),
        Deed::Aim(Aim::Cast(spell)) => {
            check_ability(look.world, look.viewer, spell) == Err(Refusal::Forbidden)
        }
        Deed::Aim(Aim::Rally) => look.rules.policy.no_rally_points,
        _ => false,
    }
}

/// Units on top, then a slot for each line of research, then what the building can become.
fn deal_production(look: &Lookout, def: &UnitDef, card: &mut Hand) {
    def.trains.iter().for_each(|kind| card.put(0, Deed::Produce(Item::Unit(**kind))));
    if def.is_building() && def.weapon.is_some() {
        card.put(MIDDLE_ROW, Deed::Aim(Aim::Attack));
        card.put(MIDDLE_ROW + 1, Deed::Order(Order::Stop));
    }
    let offered = || def.researches.iter().map(|upgrade| **upgrade);
    let follows = |upgrade: UpgradeId| look.rules[upgrade].after.as_deref().copied();
    let firsts =
        offered().filter(|&upgrade| offered().all(|other| follows(upgrade) != Some(other)));
    let row = if def.trains.is_empty() { 0 } else { MIDDLE_ROW };
    for (column, first) in firsts.enumerate() {
        let mut line = vec![first];
        while let Some(upgrade) = line.pop() {
            if look.players[look.viewer].upgrades.contains(&upgrade) {
                line.extend(offered().filter(|&next| follows(next) == Some(upgrade)));
            } else {
                card.put((row + column).min(LAST), Deed::Produce(Item::Upgrade(upgrade)));
            }
        }
    }
    def.becomes.iter().for_each(|kind| card.put(BOTTOM_ROW, Deed::Produce(Item::Become(**kind))));
    if !def.trains.is_empty() {
        card.put(BOTTOM_ROW + 2, Deed::Aim(Aim::Rally));
    }
}

/// A building is advanced if it needs another to have been improved, or if the first page is full.
fn usual_page(rules: &Rules, kinds: Vec<Kind>, page: Page) -> Vec<Kind> {
    let improved =
        |kind: Kind| rules.units.iter().any(|def| def.becomes.iter().any(|it| **it == kind));
    let (mut basic, mut advanced): (Vec<_>, Vec<_>) = kinds
        .into_iter()
        .partition(|&kind| !rules[kind].requires.iter().any(|needed| improved(**needed)));
    advanced.extend(basic.drain(basic.len().min(LAST)..));
    if page == Page::Basic { basic } else { advanced }
}

/// How many of an item the leading buildings have in their queues.
pub(crate) fn queued(look: &Lookout, buildings: &[Who], item: Item) -> usize {
    let producers = buildings.iter().filter_map(|who| look.world.unit::<Producer>(who.id));
    producers.flat_map(|producer| &producer.queue).filter(|&&queued| queued == item).count()
}
