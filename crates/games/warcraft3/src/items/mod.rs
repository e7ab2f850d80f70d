//! Items, on the ground and in inventories.

mod chores;
mod shops;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
pub use chores::{GRASP, check_chore, context, do_chore, hand, pick_up};
use muster_math::Pos;
use muster_mechanics::{Target, Units, Who, refresh_stats};
use muster_sim::{Ids, SimId, Tick};
use serde::{Deserialize, Serialize};
pub use shops::{
    Shop, Ware, check_purchase, open_shop, own_wares, patron, purchase, stock, unstock, wares,
};

use crate::{
    abilities::{self, Grimoire, Happening, Happenings, Held, Power, Press, Skill, Trait, is},
    data::{Catalog, Id, Row, Sort},
    space::TICKS,
};

/// The most that a unit can carry.
pub const SLOTS: usize = 6;
/// Ticks for which scripts can still ask about an item that is gone.
const AFTERLIFE: u32 = 60 * TICKS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ItemId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Ground(Pos),
    Carried(SimId),
    /// Since a tick.
    Gone(u32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    pub kind: Id,
    pub charges: i32,
    pub place: Place,
    pub visible: bool,
    pub droppable: bool,
    pub pawnable: bool,
    pub drops_on_death: bool,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Items {
    all: BTreeMap<ItemId, Item>,
    made: u32,
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inventory([Option<ItemId>; SLOTS]);

impl Items {
    pub fn get(&self, id: ItemId) -> Option<&Item> {
        self.all.get(&id)
    }

    /// For all but its place, which the functions here change.
    pub fn get_mut(&mut self, id: ItemId) -> Option<&mut Item> {
        self.all.get_mut(&id)
    }

    /// Oldest first, without those that are gone.
    pub fn iter(&self) -> impl Iterator<Item = (ItemId, &Item)> {
        self.all
            .iter()
            .map(|(&id, item)| (id, item))
            .filter(|it| !matches!(it.1.place, Place::Gone(_)))
    }

    /// Those that are gone do not count.
    pub fn are_fewer_than(&self, most: usize) -> bool {
        self.all.len() < most || self.iter().count() < most
    }

    /// Those that can be seen and picked up.
    pub fn lying(&self) -> impl Iterator<Item = (ItemId, Pos)> {
        self.iter().filter_map(|(id, item)| match item.place {
            Place::Ground(at) if item.visible => Some((id, at)),
            _ => None,
        })
    }
}

pub fn row(world: &World, id: ItemId) -> Row<'_> {
    let kind = world.resource::<Items>().get(id).map_or(Id::default(), |item| item.kind);
    world.resource::<Catalog>().item(kind)
}

pub fn create(world: &mut World, kind: Id, at: Pos) -> ItemId {
    let row = world.resource::<Catalog>().item(kind);
    let [droppable, pawnable, drops_on_death] =
        ["droppable", "pawnable", "drop"].map(|it| row.flag(it));
    let (charges, place) = (row.int("uses"), Place::Ground(at));
    let items = world.resource_mut::<Items>().into_inner();
    items.made += 1;
    let item = Item { kind, charges, place, visible: true, droppable, pawnable, drops_on_death };
    items.all.insert(ItemId(items.made), item);
    ItemId(items.made)
}

/// As many as the unit has, full or empty.
pub fn slots(world: &World, id: SimId) -> &[Option<ItemId>] {
    let count =
        (abilities::amount(world, id, Trait::Pockets) / 1000).clamp(0, SLOTS as i32) as usize;
    &pockets(world, id)[..count]
}

/// All six, whatever the unit's traits, which depend on these.
pub fn pockets(world: &World, id: SimId) -> &[Option<ItemId>; SLOTS] {
    world.unit::<Inventory>(id).map_or(&[None; SLOTS], |inventory| &inventory.0)
}

pub fn slot_of(world: &World, id: SimId, item: ItemId) -> Option<usize> {
    pockets(world, id).iter().position(|&it| it == Some(item))
}

/// Takes it from wherever it is. One that is gone stays so.
fn shift(world: &mut World, id: ItemId, to: Place) -> Option<()> {
    let item = world
        .resource_mut::<Items>()
        .into_inner()
        .get_mut(id)
        .filter(|it| !matches!(it.place, Place::Gone(_)))?;
    if let Place::Carried(unit) = std::mem::replace(&mut item.place, to)
        && let Some(slot) = slot_of(world, unit, id)
    {
        world.unit_mut::<Inventory>(unit)?.0[slot] = None;
        refresh_stats(world, unit);
        Happenings::report(world, Happening::Dropped { unit, item: id });
    }
    Some(())
}

pub fn remove(world: &mut World, id: ItemId) -> Option<()> {
    shift(world, id, Place::Gone(world.resource::<Tick>().0))
}

pub fn put_down(world: &mut World, id: ItemId, at: Pos) -> Option<()> {
    shift(world, id, Place::Ground(at))
}

/// A tome or a rune needs no slot, but somebody who can use it.
pub fn has_room(world: &World, unit: SimId, kind: Row) -> bool {
    let fits = if kind.flag("powerup") {
        is(world, unit, Trait::UsesItems)
    } else {
        slots(world, unit).contains(&None)
    };
    fits && !abilities::is_illusion(world, unit)
}

/// Says whether the unit could take it.
pub fn give(world: &mut World, unit: SimId, id: ItemId) -> bool {
    let fits = has_room(world, unit, row(world, id)) && slot_of(world, unit, id).is_none();
    fits && shift(world, id, Place::Carried(unit)).and_then(|()| stow(world, unit, id)).is_some()
}

fn stow(world: &mut World, unit: SimId, item: ItemId) -> Option<()> {
    Happenings::report(world, Happening::PickedUp { unit, item });
    if row(world, item).flag("powerup") {
        for ability in row(world, item).ids("abilList").collect::<Vec<_>>() {
            let skill = Skill::new(ability, 1);
            abilities::perform(world, unit, Held { skill, item: None }, Some(Target::Unit(unit)));
        }
        return remove(world, item);
    }
    let slot = slots(world, unit).iter().position(Option::is_none)?;
    let mut body = world.unit_entity(unit)?;
    body.entry::<Inventory>().or_default().into_mut().0[slot] = Some(item);
    refresh_stats(world, unit);
    Some(())
}

pub fn swap(world: &mut World, unit: SimId, from: usize, to: usize) -> Option<()> {
    world.unit_mut::<Inventory>(unit).filter(|_| from.max(to) < SLOTS)?.0.swap(from, to);
    Some(())
}

/// What pressing a slot does, if its item can be used.
pub fn power(world: &World, unit: SimId, slot: usize) -> Option<Power> {
    let item =
        (*pockets(world, unit).get(slot)?).filter(|&item| row(world, item).flag("usable"))?;
    let lent = abilities::held(world, Grimoire::of(world), unit).filter(|it| it.item == Some(item));
    lent.filter_map(|held| abilities::power_of(world, unit, held))
        .find(|it| it.press != Press::Passive)
}

/// As a script does. Says whether the unit could.
pub fn use_item(world: &mut World, unit: SimId, id: ItemId, target: Option<Target>) -> bool {
    let power = slot_of(world, unit, id).and_then(|slot| power(world, unit, slot));
    power.is_some_and(|power| power.invoke(world, unit, target))
}

/// Takes a charge for a use.
pub fn spend(world: &mut World, unit: SimId, id: ItemId) {
    Happenings::report(world, Happening::Used { unit, item: id });
    let perishes = row(world, id).flag("perishable");
    if let Some(item) =
        world.resource_mut::<Items>().into_inner().get_mut(id).filter(|it| it.charges > 0)
    {
        item.charges -= 1;
        if item.charges == 0 && perishes {
            remove(world, id);
        }
    }
}

/// A hero who `stays` keeps most of what it carries.
pub fn spill(world: &mut World, who: Who, stays: bool) {
    let all = !stays || is(world, who.id, Trait::DropsItems);
    for id in pockets(world, who.id).to_owned().into_iter().flatten() {
        if all || world.resource::<Items>().get(id).is_some_and(|item| item.drops_on_death) {
            put_down(world, id, who.at);
        }
    }
}

/// One that may be dropped at random. A level below 0 is any.
pub fn choose_random(world: &mut World, class: Option<&str>, level: i32) -> Option<Id> {
    Catalog::draw(world, Sort::Item, |row| {
        // The first Reign of Chaos has other columns.
        (row.flag("pickRandom") || row.has("itemClass"))
            && (level < 0 || row.int("Level") == level)
            && class.is_none_or(|it| row.lists("class", it) || row.lists("itemClass", it))
    })
}

/// Restocks the shops, and forgets what has long been gone or has gone with its bearer.
pub fn tend(world: &mut World, shops: &mut QueryState<&mut Shop>) {
    let tick = *world.resource::<Tick>();
    if !tick.every(TICKS) {
        return;
    }
    shops.iter_mut(world).for_each(|mut shop| shop.restock(tick.0));
    world.resource_scope(|world, mut items: Mut<Items>| {
        items.all.retain(|_, item| match item.place {
            Place::Ground(_) => true,
            Place::Carried(unit) => world.resource::<Ids>().entity(unit).is_some(),
            Place::Gone(since) => tick.0 < since + AFTERLIFE,
        });
    });
}
