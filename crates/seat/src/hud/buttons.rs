//! The buttons of the command card, with what each costs and what it lacks.

use muster_mechanics::{
    Census, Item, Order, Orders, Refusal, Site, Stock, Units, check_requirements, price_for,
    rules::{Kind, Named},
};
use muster_view::hud::{Button, Counter};
use muster_view::steward::{Offer, Press};

use super::{button, counter, figures};
use crate::{
    Seat,
    aim::Aim,
    card::{Deed, Page, queued},
    lookout::Lookout,
    orders::explain,
};

impl Seat {
    pub(super) fn card_button(
        &self,
        look: &Lookout,
        slot: usize,
        deed: Deed,
        offers: &[Offer],
    ) -> Button {
        let command = vec!["card".to_owned(), (slot + 1).to_string()];
        let hotkey = self.place_of(look, deed).and_then(|place| place.key).map(String::from);
        if let Deed::Offer(number, _) = deed {
            let Offer { button, press, refusal, .. } = offers[number].clone();
            // A wait shows on the button itself.
            let button = match refusal.filter(|_| button.waiting.is_none()) {
                Some(why) => lacking(look, button, &[], Some(why)),
                None => button,
            };
            let aimed = matches!(press, Press::Aim(spell) if self.aim == Some(Aim::Cast(spell)));
            let other_command = [&command[..], &["other".into()]].concat();
            return Button {
                active: button.active || aimed,
                command,
                other_command,
                hotkey,
                ..button
            };
        }
        let (rules, lead) = (look.rules, self.selection.lead());
        let mut shown = match deed {
            Deed::Produce(item) => Button {
                count: Some(queued(look, lead, item)).filter(|&count| count > 0),
                ..offer(look, item, self.readiest(look, item).err())
            },
            Deed::Aim(aim @ Aim::Build(kind)) => Button {
                title: format!("Build {}", rules[kind].name),
                ..offer(look, Item::Unit(kind), self.objection(look, aim, false).err())
            },
            Deed::Aim(aim @ Aim::Cast(spell)) => {
                let (def, why) = (&rules[spell], self.objection(look, aim, false).err());
                let mut cast = button(&def.id, 0, &def.name, "");
                cast.text = def.blurb.clone();
                let cost = || counter("mana", "Mana", def.mana, why == Some(Refusal::Mana));
                cast.costs.extend((def.mana > 0).then(cost));
                lacking(look, cast, &def.requires, why)
            }
            Deed::Aim(Aim::Unload) if self.objection(look, Aim::Unload, false).is_err() => {
                Button { locked: true, missing: vec!["Nobody is aboard.".into()], ..plain(deed) }
            }
            Deed::Unqueue
                if self
                    .busiest(look)
                    .is_some_and(|(id, _)| look.world.unit::<Site>(id).is_some()) =>
            {
                Button { text: "Give up this building for a refund.".into(), ..plain(deed) }
            }
            _ => plain(deed),
        };
        let orders = lead.first().and_then(|who| look.world.unit::<Orders>(who.id));
        shown.active = match self.aim {
            Some(aim) => deed == Deed::Aim(aim),
            None => orders.and_then(|orders| deed_behind(orders.current.order)) == Some(deed),
        };
        if let Some([title, text]) = self.words_for(look, &shown.icon) {
            (shown.title, shown.text, shown.figures) = (title, text, Vec::new());
        }
        let (icon, colour) = (self.icon_for(look, shown.icon), look.colour(look.viewer));
        Button { icon, colour, hotkey, command, ..shown }
    }
}

/// The button that lights up while an order is carried out.
fn deed_behind(order: Order) -> Option<Deed> {
    Some(match order {
        Order::Move(_) | Order::Follow(_) => Deed::Aim(Aim::Move),
        Order::Attack(_) | Order::AttackMove(_) => Deed::Aim(Aim::Attack),
        Order::AttackGround(_) => Deed::Aim(Aim::AttackGround),
        Order::Patrol(_) => Deed::Aim(Aim::Patrol),
        Order::Gather(_) => Deed::Aim(Aim::Gather),
        Order::Repair(_) => Deed::Aim(Aim::Repair),
        Order::Unload(_) => Deed::Aim(Aim::Unload),
        Order::Hold | Order::Return => Deed::Order(order),
        _ => return None,
    })
}

#[rustfmt::skip]
fn words(deed: Deed) -> (&'static str, &'static str, &'static str) {
    match deed {
        Deed::Aim(Aim::Move) => ("move", "Move", "Go to a place without stopping to fight, or follow a unit."),
        Deed::Aim(Aim::Attack) => ("attack", "Attack", "Attack a target, or go to a place and fight whatever is on the way."),
        Deed::Aim(Aim::AttackGround) => ("attack_ground", "Attack ground", "Fire at a place until told otherwise."),
        Deed::Aim(Aim::Patrol) => ("patrol", "Patrol", "Go back and forth, and fight whatever comes near."),
        Deed::Aim(Aim::Gather) => ("gather", "Gather", "Work a mine or a forest until told otherwise."),
        Deed::Aim(Aim::Repair) => ("repair", "Repair", "Mend a building or a machine, or help to build."),
        Deed::Aim(Aim::Load) => ("load", "Load", "Take a unit aboard."),
        Deed::Aim(Aim::Unload) => ("unload", "Unload", "Land the passengers near a place."),
        Deed::Aim(Aim::Rally) => ("rally", "Rally point", "Send new units to a place. Workers sent to a mine or a tree start work."),
        Deed::Order(Order::Stop) => ("stop", "Stop", "Drop every order."),
        Deed::Order(Order::Hold) => ("hold", "Hold", "Stay on the spot, and strike only what is in range."),
        Deed::Order(Order::Return) => ("return", "Return", "Deliver the load, then go back to work."),
        Deed::Open(Page::Basic) => ("build", "Build", "Choose a building."),
        Deed::Open(_) => ("build_advanced", "Build advanced", "Choose a building that needs an improved base."),
        Deed::Brood => ("brood", "Select brood", "Select what has hatched here, to make units of it."),
        Deed::Unqueue => ("cancel", "Cancel", "Take the last item off the queue for a refund."),
        _ => ("back", "Back", ""),
    }
}

fn plain(deed: Deed) -> Button {
    let (icon, title, text) = words(deed);
    Button { text: text.into(), ..button(icon, 0, title, "") }
}

/// What a deed's icon and its place on the card go by.
pub(crate) fn name_of<'w>(look: &Lookout<'w>, deed: Deed) -> &'w str {
    match deed {
        Deed::Produce(item) => names(look, item).0,
        Deed::Aim(Aim::Build(kind)) => &look.rules[kind].id,
        Deed::Aim(Aim::Cast(spell)) => &look.rules[spell].id,
        _ => words(deed).0,
    }
}

/// The id and the name of an item.
pub(super) fn names<'w>(look: &Lookout<'w>, item: Item) -> (&'w str, &'w str) {
    match item {
        Item::Unit(kind) | Item::Become(kind) => (&look.rules[kind].id, &look.rules[kind].name),
        Item::Upgrade(upgrade) => (&look.rules[upgrade].id, &look.rules[upgrade].name),
    }
}

fn offer(look: &Lookout, item: Item, why: Option<Refusal>) -> Button {
    let (rules, (id, name)) = (look.rules, names(look, item));
    let (verb, text, figures) = match item {
        Item::Unit(kind) => ("Train", &rules[kind].blurb, figures::of_kind(rules, &rules[kind])),
        Item::Become(kind) if !rules[kind].is_building() => {
            ("Become", &rules[kind].blurb, figures::of_kind(rules, &rules[kind]))
        }
        Item::Become(kind) => ("Improve to", &rules[kind].blurb, Vec::new()),
        Item::Upgrade(upgrade) => ("Research", &rules[upgrade].blurb, Vec::new()),
    };
    let mut costs = price(look, price_for(look.world, look.viewer, item));
    let supply = item.supply(rules);
    let fed = look.world.resource::<Census>()[look.viewer].can_feed(supply);
    costs.extend(
        (supply > 0).then(|| counter("supply", "Supply", figures::supply(rules, supply), !fed)),
    );
    let seconds = u32::from(item.time(rules)).div_ceil(rules.ticks_per_second);
    costs.push(counter("time", "Time", format!("{seconds} s"), false));
    let offer = Button {
        text: text.clone(),
        figures,
        costs,
        ..button(id, 0, &format!("{verb} {name}"), "")
    };
    lacking(look, offer, item.requires(rules), why)
}

fn price(look: &Lookout, price: Stock) -> Vec<Counter> {
    let stock = look.players[look.viewer].stock;
    let needed = look.rules.all_resources().filter(|&(sort, _)| price[sort] > 0);
    needed
        .map(|(sort, def)| counter(&def.id, &def.name, price[sort], stock[sort] < price[sort]))
        .collect()
}

/// Lists every building that is missing, and whatever else stands in the way.
fn lacking(
    look: &Lookout,
    button: Button,
    requires: &[Named<Kind>],
    why: Option<Refusal>,
) -> Button {
    let unmet =
        requires.chunks(1).filter_map(|one| check_requirements(look.world, look.viewer, one).err());
    let mut reasons: Vec<_> = unmet.collect();
    reasons.extend(why.filter(|why| reasons.is_empty() || !matches!(why, Refusal::Requires(_))));
    let lasting = |why: &Refusal| {
        matches!(why, Refusal::Requires(_) | Refusal::RequiresUpgrade(_) | Refusal::AlreadyOrdered)
    };
    let locked = reasons.iter().any(lasting);
    Button {
        locked,
        missing: reasons.into_iter().map(|why| explain(look, why)).collect(),
        ..button
    }
}
