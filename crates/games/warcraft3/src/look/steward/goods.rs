//! The buttons of items, of what shops sell, and of heroes who can be brought back.

use bevy_ecs::world::World;
use muster_mechanics::{Owner, Players, Refusal, Stock, Who};
use muster_sim::SimId;
use muster_view::card::Place;
use muster_view::hud::{Button, CARD_SLOTS};
use muster_view::steward::Offer;

use super::{costs, doing, labelled, spells, waiting};
use crate::abilities::Deeds;
use crate::data::{Catalog, Sort};
use crate::items::{self, Items, Ware};
use crate::look::interface::words::Label;
use crate::{heroes, rulebook::row_of, text::plain};

pub fn carried(world: &World, unit: SimId, slot: usize) -> Option<Offer> {
    let id = (*items::slots(world, unit).get(slot)?)?;
    let (row, item) = (items::row(world, id), world.resource::<Items>().get(id)?);
    let mut offer = labelled(world, Sort::Item, Label::of(row));
    offer.button.title = plain(row.text("Name"));
    offer.button.text += "\nRight-click to drop it, give it away or sell it at a shop.";
    offer.button.count = usize::try_from(item.charges).ok().filter(|&it| it > 0);
    let holders = Vec::from_iter(items::power(world, unit, slot).map(|power| (unit, power)));
    Some(spells::empowered(world, &holders, offer))
}

/// What a player can buy at a building, the fallen included.
pub fn on_sale(world: &World, buyer: Owner, at: Who) -> Vec<Offer> {
    if world.resource::<Players>().foes(buyer).contains(at.owner) {
        return Vec::new();
    }
    let wares = items::wares(world, at.id).into_iter().map(|it| ware(world, buyer, at.id, it));
    let wares = wares.filter(|offer| offer.refusal != Some(Refusal::Forbidden));
    wares.chain(revivals(world, buyer, at)).chain(cancel(world, buyer, at)).collect()
}

fn ware(world: &World, buyer: Owner, shop: SimId, ware: Ware) -> Offer {
    let sort = if ware.is_unit { Sort::Unit } else { Sort::Item };
    let row = world.resource::<Catalog>().row(sort, ware.id);
    let is_free = ware.is_unit && ware.id.is_hero() && heroes::has_token(world, buyer);
    let price = if is_free { Stock::default() } else { ware.price };
    let offer = labelled(world, sort, Label::of(row));
    let button = Button {
        costs: costs(world, buyer, price, row.int("fused")),
        count: usize::try_from(ware.stock).ok().filter(|&it| it > 0),
        waiting: waiting(ware.cooling),
        ..offer.button
    };
    doing(world, buyer, Deeds::buy(shop, ware.id), Offer { button, ..offer })
}

fn revivals(world: &World, owner: Owner, altar: Who) -> Vec<Offer> {
    let is_own_altar = row_of(world, altar.id).flag("Revive") && altar.owner == owner;
    if !(is_own_altar || heroes::is_tavern(world, altar.id)) {
        return Vec::new();
    }
    let revival = |(slot, hero)| {
        let row = row_of(world, hero);
        let offer = labelled(world, Sort::Unit, Label::of(row));
        let button = Button {
            title: format!("Revive {}", super::dossier::name_of(world, hero)),
            costs: costs(
                world,
                owner,
                heroes::revival_price(world, altar.id, hero),
                row.int("fused"),
            ),
            ..offer.button
        };
        let place = Place { slot: Some(slot), ..offer.place };
        doing(world, owner, Deeds::revive(altar.id, hero), Offer { button, place, ..offer })
    };
    (0..CARD_SLOTS as u8).zip(heroes::fallen(world, owner)).map(revival).collect()
}

fn cancel(world: &World, owner: Owner, altar: Who) -> Option<Offer> {
    heroes::revival_at(world, altar.id).filter(|_| altar.owner == owner)?;
    let label = Label::of(world.resource::<Catalog>().section("CmdCancel"));
    let mut offer = labelled(world, Sort::Ability, label);
    offer.button.icon = "cancel".into();
    Some(doing(world, owner, Deeds::cancel_revival(altar.id), offer))
}
