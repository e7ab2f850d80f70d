//! Items, and the pools that random ones are drawn from.

use muster_jass::Handle;
use muster_mechanics::{Owner, Target};
use muster_sim::{Dice, SimId};

use crate::{
    creeps,
    data::{Catalog, Id, Row, Sort},
    items::{self, Item, ItemId, Items, Place},
    script::{
        native::{give, natives},
        run::Run,
        things::{Thing, Things, Widget},
    },
    text,
};

/// As `itemtype` numbers them.
const CLASSES: [&str; 7] =
    ["Permanent", "Charged", "PowerUp", "Artifact", "Purchasable", "Campaign", "Miscellaneous"];
/// Beyond this many, a script makes no more items.
const MOST_ITEMS: usize = 20_000;

impl Run<'_> {
    fn item(&mut self, id: ItemId) -> Option<&mut Item> {
        self.get_mut::<Items>().get_mut(id)
    }

    /// Also of one that has just been used up.
    fn item_row(&self, id: ItemId) -> Option<Row<'_>> {
        let known = self.get::<Things>().records.get(&Widget::Item(id)).map(|it| it.kind);
        Some(self.catalog().item(self.get::<Items>().get(id).map(|it| it.kind).or(known)?))
    }

    fn create_item(&mut self, kind: i32, point: [f32; 2]) -> Option<ItemId> {
        self.catalog().find(Sort::Item, kind.into())?;
        self.vm.spend(1000);
        self.get::<Items>().are_fewer_than(MOST_ITEMS).then_some(())?;
        let id = items::create(self.world, kind.into(), self.pos(point));
        self.record(Widget::Item(id)).map(|_| id)
    }

    fn add_new(&mut self, to: SimId, kind: i32) -> Option<(ItemId, bool)> {
        let id = self.create_item(kind, self.point(self.who(to)?.at))?;
        Some((id, self.then_report(|world| items::give(world, to, id))))
    }

    fn slot_of(&self, bearer: SimId, place: i32) -> Option<ItemId> {
        *items::slots(self.world, bearer).get(usize::try_from(place).ok()?)?
    }

    fn put_down(&mut self, id: ItemId, point: [f32; 2]) -> Option<ItemId> {
        let at = self.pos(point);
        self.then_report(|world| items::put_down(world, id, at));
        Some(id)
    }

    fn take_from(&mut self, bearer: SimId, id: ItemId) -> Option<ItemId> {
        items::slots(self.world, bearer).contains(&Some(id)).then_some(())?;
        self.put_down(id, self.point(self.who(bearer)?.at))
    }

    fn pool(&mut self, handle: Handle) -> Option<&mut Vec<(Id, f32)>> {
        if let Thing::Pool(pool) = self.thing(handle)? { Some(pool) } else { None }
    }

    fn set_weight(&mut self, pool: Handle, id: i32, weight: f32) -> Option<()> {
        let pool = self.pool(pool)?;
        pool.retain(|it| it.0 != id.into());
        pool.extend((weight > 0.0 && pool.len() < 4096).then_some((id.into(), weight)));
        Some(())
    }

    fn draw(&mut self, pool: Handle) -> Option<i32> {
        let share = self.get_mut::<Dice>().below(1 << 20) as f32 / (1 << 20) as f32;
        let pool = self.pool(pool)?;
        let mut left = share * pool.iter().map(|it| it.1).sum::<f32>();
        let drawn = pool.iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        Some(drawn.or(pool.last())?.0.into())
    }
}

natives! { run;
    CreateItem(kind: integer, x: real, y: real) -> item = run.create_item(kind, [x, y])?;
    BlzCreateItemWithSkin(kind: integer, x: real, y: real, _: integer) -> item = run.create_item(kind, [x, y])?;
    RemoveItem(it: item) = run.then_report(|world| items::remove(world, it));
    GetItemTypeId(it: item) -> integer = run.item_row(it)?.id.into();
    GetItemName(it: item) -> string = text::plain(run.item_row(it)?.text("Name"));
    GetItemLevel(it: item) -> integer = run.item_row(it)?.int("Level");
    GetItemType(it: item) -> itemtype = CLASSES.iter().position(|class| run.item_row(it).is_some_and(|it| it.lists("class", class))).unwrap_or(7) as i32;
    GetItemX(it: item) -> real = run.point(run.place_of(Widget::Item(it))?)[0];
    GetItemY(it: item) -> real = run.point(run.place_of(Widget::Item(it))?)[1];
    SetItemPosition(it: item, x: real, y: real) = run.put_down(it, [x, y]);
    GetItemCharges(it: item) -> integer = run.item(it)?.charges;
    SetItemCharges(it: item, charges: integer) = run.item(it)?.charges = charges.max(0);
    GetItemUserData(it: item) -> integer = run.record(Widget::Item(it))?.user_data;
    SetItemUserData(it: item, data: integer) = run.record(Widget::Item(it))?.user_data = data;
    SetItemVisible(it: item, on: boolean) = run.item(it)?.visible = on;
    IsItemVisible(it: item) -> boolean = run.item(it)?.visible;
    SetItemPlayer(it: item, slot: player, _: boolean) = run.record(Widget::Item(it))?.slot = Some(slot);
    GetItemPlayer(it: item) -> player = run.record(Widget::Item(it))?.slot.unwrap_or(run.slot(Owner::NEUTRAL));
    SetItemInvulnerable(it: item, on: boolean) = run.record(Widget::Item(it))?.is_invulnerable = on;
    IsItemInvulnerable(it: item) -> boolean = run.record(Widget::Item(it))?.is_invulnerable;
    // Only the game's own statistics ask who dropped an item.
    SetItemDropID(_: item, _: integer) = ();
    IsItemOwned(it: item) -> boolean = matches!(run.item(it)?.place, Place::Carried(_));
    IsItemPowerup(it: item) -> boolean = run.item_row(it)?.flag("powerup");
    IsItemSellable(it: item) -> boolean = run.item_row(it)?.flag("sellable");
    IsItemPawnable(it: item) -> boolean = run.item(it)?.pawnable;
    SetItemPawnable(it: item, on: boolean) = run.item(it)?.pawnable = on;
    SetItemDroppable(it: item, on: boolean) = run.item(it)?.droppable = on;
    SetItemDropOnDeath(it: item, on: boolean) = run.item(it)?.drops_on_death = on;
    IsItemIdPowerup(kind: integer) -> boolean = run.catalog().item(kind.into()).flag("powerup");
    IsItemIdSellable(kind: integer) -> boolean = run.catalog().item(kind.into()).flag("sellable");
    IsItemIdPawnable(kind: integer) -> boolean = run.catalog().item(kind.into()).flag("pawnable");
    EnumItemsInRect(over: rect, filter: boolexpr, action: code) = {
        let is_inside = |item: &Item| matches!(item.place, Place::Ground(at) if over.1.contains(run.point(at)));
        let inside: Vec<_> = run.get::<Items>().iter().filter(|it| is_inside(it.1)).map(|it| it.0).collect();
        for id in inside {
            let it = give::item(run, id)?;
            if run.passes(filter, "GetFilterItem", it.clone()) {
                run.script(|vm, host| vm.call(host, action, &[("GetEnumItem", it)]));
            }
        }
    };

    UnitAddItem(to: unit, it: item) -> boolean = run.then_report(|world| items::give(world, to, it));
    UnitAddItemById(to: unit, kind: integer) -> item = run.add_new(to, kind)?.0;
    UnitAddItemToSlotById(to: unit, kind: integer, place: integer) -> boolean = {
        let (id, given) = run.add_new(to, kind)?;
        items::slot_of(run.world, to, id).zip(place.try_into().ok()).and_then(|(from, place)| items::swap(run.world, to, from, place));
        given
    };
    UnitRemoveItem(from: unit, it: item) = run.take_from(from, it);
    UnitRemoveItemFromSlot(from: unit, place: integer) -> item = run.take_from(from, run.slot_of(from, place)?)?;
    UnitDropItemPoint(from: unit, it: item, x: real, y: real) -> boolean = run.take_from(from, it).and_then(|it| run.put_down(it, [x, y])).is_some();
    UnitDropItemSlot(bearer: unit, it: item, place: integer) -> boolean =
        items::swap(run.world, bearer, items::slot_of(run.world, bearer, it)?, place.try_into().ok()?).is_some();
    UnitDropItemTarget(bearer: unit, it: item, to: widget) -> boolean = {
        let order = items::hand(run.world, items::slot_of(run.world, bearer, it)?, run.target_of(to)?);
        run.give_order(bearer, order).is_some()
    };
    UnitHasItem(bearer: unit, it: item) -> boolean = items::slots(run.world, bearer).contains(&Some(it));
    UnitItemInSlot(bearer: unit, place: integer) -> item = run.slot_of(bearer, place)?;
    UnitInventorySize(bearer: unit) -> integer = items::slots(run.world, bearer).len() as i32;
    UnitUseItem(by: unit, it: item) -> boolean = run.then_report(|world| items::use_item(world, by, it, None));
    UnitUseItemPoint(by: unit, it: item, x: real, y: real) -> boolean = items::use_item(run.world, by, it, Some(Target::Ground(run.pos([x, y]))));
    UnitUseItemTarget(by: unit, it: item, on: widget) -> boolean = items::use_item(run.world, by, it, Some(run.target_of(on)?));

    ChooseRandomItem(level: integer) -> integer = items::choose_random(run.world, None, level).map_or(-1, Into::into);
    ChooseRandomItemEx(class: itemtype, level: integer) -> integer =
        items::choose_random(run.world, CLASSES.get(class as usize).copied(), level).map_or(-1, Into::into);
    ChooseRandomCreep(level: integer) -> integer = creeps::choose_random(run.world, level).map_or(-1, Into::into);
    ChooseRandomNPBuilding() -> integer =
        Catalog::draw(run.world, Sort::Unit, |it| it.flag("nbrandom") && it.flag("isbldg")).map_or(-1, Into::into);

    CreateItemPool() -> itempool = run.make(Thing::Pool(Vec::new()))?;
    DestroyItemPool(it: itempool) = run.destroy(it);
    ItemPoolAddItemType(it: itempool, kind: integer, weight: real) = run.set_weight(it, kind, weight);
    ItemPoolRemoveItemType(it: itempool, kind: integer) = run.set_weight(it, kind, 0.0);
    PlaceRandomItem(from: itempool, x: real, y: real) -> item = run.draw(from).and_then(|kind| run.create_item(kind, [x, y]))?;
    CreateUnitPool() -> unitpool = run.make(Thing::Pool(Vec::new()))?;
    DestroyUnitPool(it: unitpool) = run.destroy(it);
    UnitPoolAddUnitType(it: unitpool, kind: integer, weight: real) = run.set_weight(it, kind, weight);
    UnitPoolRemoveUnitType(it: unitpool, kind: integer) = run.set_weight(it, kind, 0.0);
    PlaceRandomUnit(from: unitpool, owner: player, x: real, y: real, facing: real) -> unit =
        run.draw(from).and_then(|kind| run.create(owner, kind.into(), [x, y], facing))?;
}
