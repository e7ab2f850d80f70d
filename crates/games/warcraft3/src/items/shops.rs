//! Shops, mercenary camps and taverns.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Census, Crowd, Owner, Players, Refusal, Rules, Site, Stock, Unit, Units, Who, demand, exit,
    spawn,
};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use super::{ItemId, Items, create, give, has_room, remove, row, slots};
use crate::{
    abilities::{Grimoire, Happening, Happenings, earn, ticks},
    data::{Catalog, Id, Row, Sort},
    heroes, races,
    rulebook::{ability_of, measure::part, row_of},
    space::length,
};

/// As many as a card has buttons for.
const SHELVES: usize = 12;
/// How near a patron must be, in world units, to a shop whose abilities do not say.
const NEAR: i32 = 450;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Shelf {
    id: Id,
    count: i32,
    most: i32,
    /// The tick on which the next arrives, and the ticks between two. With none, it never runs out.
    next: u32,
    period: u32,
    /// The first delivery, which fills it, is still to come.
    awaited: bool,
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shop(Vec<Shelf>);

/// An item or a unit on sale.
#[derive(Clone, Copy, Debug)]
pub struct Ware {
    pub id: Id,
    pub is_unit: bool,
    pub price: Stock,
    pub stock: i32,
    /// While there is none: the ticks until the next, and those that the whole wait takes.
    pub cooling: [u32; 2],
}

fn ware_row(catalog: &Catalog, id: Id) -> (Row<'_>, bool) {
    catalog.find(Sort::Item, id).map_or((catalog.unit(id), true), |row| (row, false))
}

fn price(row: Row) -> Stock {
    Stock([row.int("goldcost").max(0), row.int("lumbercost").max(0), 0, 0])
}

impl Shop {
    pub(super) fn restock(&mut self, now: u32) {
        for shelf in self.0.iter_mut().filter(|it| it.count < it.most && it.next <= now) {
            shelf.count =
                if std::mem::take(&mut shelf.awaited) { shelf.most } else { shelf.count + 1 };
            shelf.next = now.saturating_add(shelf.period);
        }
    }
}

/// What a type of unit sells, before any script has stocked it.
pub fn own_wares(shop: Row) -> impl Iterator<Item = Id> {
    ["Sellitems", "Makeitems", "Sellunits"].into_iter().flat_map(move |it| shop.ids(it))
}

/// The first delivery of what a shop only sells is timed from the start of the match.
pub fn open_shop(world: &mut World, id: SimId) -> Option<()> {
    let (catalog, now) = (world.resource::<Catalog>(), world.resource::<Tick>().0);
    let own = row_of(world, id);
    let shelves = own_wares(own).take(SHELVES).map(|id| {
        let (row, _) = ware_row(catalog, id);
        let [start, period] = ["stockStart", "stockRegen"].map(|it| ticks(row.milli(it)));
        let next = if own.ids("Makeitems").any(|it| it == id) { 0 } else { start };
        Shelf { id, count: 0, most: row.int("stockMax").max(1), next, period, awaited: true }
    });
    let mut shop = Some(Shop(shelves.collect())).filter(|shop| !shop.0.is_empty())?;
    shop.restock(now);
    world.unit_entity(id)?.insert_if_new(shop);
    Some(())
}

/// Puts an item or a unit on sale, as a script does.
pub fn stock(world: &mut World, shop: SimId, id: Id, count: i32, most: i32) -> Option<()> {
    unstock(world, shop, id);
    let period = ticks(ware_row(world.resource(), id).0.milli("stockRegen")).max(1);
    let next = world.resource::<Tick>().0.saturating_add(period);
    let mut body = world.unit_entity(shop)?;
    let shelves = &mut body.entry::<Shop>().or_default().into_mut().into_inner().0;
    (shelves.len() < SHELVES)
        .then(|| shelves.push(Shelf { id, count, most, next, period, awaited: false }))
}

pub fn unstock(world: &mut World, shop: SimId, id: Id) {
    world.unit_mut::<Shop>(shop).into_iter().for_each(|shop| shop.0.retain(|it| it.id != id));
}

pub fn wares(world: &World, shop: SimId) -> Vec<Ware> {
    let now = world.resource::<Tick>().0;
    let shelves = world.unit::<Shop>(shop).into_iter().flat_map(|shop| &shop.0);
    let ware = |shelf: &Shelf| {
        let (row, is_unit) = ware_row(world.resource(), shelf.id);
        let whole = if shelf.awaited { shelf.next } else { shelf.period };
        let cooling =
            if shelf.count > 0 { [0; 2] } else { [shelf.next.saturating_sub(now), whole] };
        Ware { id: shelf.id, is_unit, price: price(row), stock: shelf.count, cooling }
    };
    shelves.map(ware).collect()
}

fn ability<'a>(world: &'a World, shop: SimId, code: &str) -> Option<Row<'a>> {
    ability_of(world.resource(), row_of(world, shop), code)
}

pub(super) fn buys(world: &World, shop: SimId) -> bool {
    ability(world, shop, "Apit").is_some()
}

fn patrons(world: &World, owner: Owner, shop: Who, carrier: bool) -> Vec<SimId> {
    let greeter = ability(world, shop.id, "Aneu").or_else(|| ability(world, shop.id, "Aall"));
    let reach = length(greeter.map_or(NEAR, |it| it.int("DataA").min(1 << 16)));
    let near = world
        .resource::<Crowd>()
        .near(shop.at, reach + world.resource::<Rules>()[shop.kind].radius());
    let fit = near.filter(|it| {
        it.owner == owner
            && world.who(it.id).is_some()
            && !(carrier && slots(world, it.id).is_empty())
    });
    let mut fit: Vec<_> =
        fit.map(|it| (!heroes::is_hero(world, it.id), it.at.distance(shop.at), it.id)).collect();
    fit.sort_unstable();
    fit.into_iter().map(|(.., id)| id).collect()
}

/// The player's hero, or else other unit, that is nearest a shop and near enough.
pub fn patron(world: &World, owner: Owner, shop: Who, carrier: bool) -> Option<SimId> {
    patrons(world, owner, shop, carrier).first().copied()
}

/// The patron, and what it would pay.
pub fn check_purchase(
    world: &World,
    owner: Owner,
    shop: Who,
    id: Id,
    buyer: Option<SimId>,
) -> Result<(SimId, Stock), Refusal> {
    let (players, (row, is_unit)) = (world.resource::<Players>(), ware_row(world.resource(), id));
    let open = !players.foes(owner).contains(shop.owner) && world.unit::<Site>(shop.id).is_none();
    let mut ware =
        wares(world, shop.id).into_iter().find(|it| it.id == id && open).ok_or(Refusal::Unable)?;
    let kind = Grimoire::of(world).kind(id).filter(|_| is_unit);
    match kind {
        Some(kind) if players[owner].bans.kinds.contains(&kind) => return Err(Refusal::Forbidden),
        Some(kind) if id.is_hero() => {
            heroes::check_hire(world, owner, kind)?;
            ware.price =
                if heroes::has_token(world, owner) { Stock::default() } else { ware.price };
        }
        None if is_unit => return Err(Refusal::Unable),
        // Neutral shops ask for no buildings.
        None if shop.owner == Owner::NEUTRAL => {}
        _ => races::tech::check(world, owner, row, 0)?,
    }
    demand(ware.stock > 0, Refusal::OutOfStock)?;
    let mut near = patrons(world, owner, shop, !is_unit);
    near.retain(|&it| buyer.is_none_or(|buyer| buyer == it));
    near.first().ok_or(Refusal::NoPatron)?;
    let buyer = near
        .into_iter()
        .find(|&it| is_unit || has_room(world, it, row))
        .ok_or(Refusal::InventoryFull)?;
    players[owner].afford(ware.price)?;
    let fed = kind.is_none_or(|kind| {
        world.resource::<Census>()[owner].can_feed(world.resource::<Rules>()[kind].supply)
    });
    fed.then_some((buyer, ware.price)).ok_or(Refusal::Supply)
}

pub fn purchase(
    world: &mut World,
    owner: Owner,
    shop: SimId,
    id: Id,
    buyer: Option<SimId>,
) -> Option<()> {
    let (who, now) = (world.who(shop)?, world.resource::<Tick>().0);
    let (buyer, price) = check_purchase(world, owner, who, id, buyer).ok()?;
    let at = world.who(buyer)?.at;
    if ware_row(world.resource(), id).1 {
        let (rules, kind) = (world.resource::<Rules>(), Grimoire::of(world).kind(id)?);
        let door = exit(world, &rules[kind], rules[who.kind].area_around(who.at), at).unwrap_or(at);
        let supply = i32::from(rules[kind].supply);
        let unit = spawn(world, Unit { kind, owner }, door)?;
        world.resource_mut::<Census>()[owner].supply_used += supply;
        Happenings::report(world, Happening::UnitSold { shop, buyer, unit });
    } else {
        let item = create(world, id, at);
        Happenings::report(world, Happening::ItemSold { shop, buyer, item });
        give(world, buyer, item);
    }
    earn(world, owner, Stock::default() - price);
    let shelf =
        world.unit_mut::<Shop>(shop)?.0.iter_mut().find(|it| it.id == id && it.period > 0)?;
    if shelf.count >= shelf.most {
        shelf.next = now.saturating_add(shelf.period);
    }
    shelf.count -= 1;
    Some(())
}

/// One that has been used fetches less.
pub(super) fn pawn(world: &mut World, seller: Who, shop: SimId, item: ItemId) -> Option<()> {
    let (row, left) = (row(world, item), world.resource::<Items>().get(item)?.charges);
    let rate = world.resource::<Catalog>().constants().milli("PawnItemRate");
    let worth =
        if row.int("uses") > 0 { price(row).scaled(left, row.int("uses")) } else { price(row) };
    earn(world, seller.owner, Stock(worth.0.map(|amount| part(amount, rate))));
    Happenings::report(world, Happening::Pawned { unit: seller.id, shop, item });
    remove(world, item)
}
