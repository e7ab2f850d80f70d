//! What shops have in stock, and buying from them.

use muster_mechanics::{Action, Units};
use muster_sim::{Ids, SimId};

use super::units::id_named;
use crate::{
    abilities::{self, Deeds},
    data::Id,
    items,
    script::{native::natives, run::Run},
};

/// The two sorts of ware. Each has its ability, which lets scripts stock a shop, and its setting.
#[derive(Clone, Copy, PartialEq)]
struct Sort(Id, &'static str);

const ITEMS: Sort = Sort(Id::of("Asid"), "item slots");
const UNITS: Sort = Sort(Id::of("Asud"), "unit slots");
/// As the game's own scripts set it.
const USUAL_SLOTS: i32 = 11;

impl Sort {
    fn setting_of(self, shop: SimId) -> String {
        format!("{} of {}", self.1, shop.0)
    }
}

impl Run<'_> {
    /// With no slot left, the ware that has been there longest makes way.
    fn stock(&mut self, shop: SimId, sort: Sort, id: i32, [now, most]: [i32; 2]) -> Option<()> {
        let slots = self.kept(&sort.setting_of(shop), self.kept(sort.1, USUAL_SLOTS));
        let row = self.row(shop)?;
        let is_own = |id| items::own_wares(row).any(|it| it == id);
        let mut added = items::wares(self.world, shop);
        added.retain(|it| it.is_unit == (sort == UNITS) && !is_own(it.id) && it.id != id.into());
        let excess =
            (added.len() + 1).saturating_sub(usize::try_from(slots).ok().filter(|&it| it > 0)?);
        added[..excess].iter().for_each(|ware| items::unstock(self.world, shop, ware.id));
        items::stock(self.world, shop, id.into(), now, most)
    }

    fn markets(&mut self, sort: Sort) -> Vec<SimId> {
        self.vm.spend(self.get::<Ids>().slots());
        self.get::<Ids>()
            .living()
            .filter(|&id| abilities::level(self.world, id, sort.0) > 0)
            .collect()
    }

    fn stock_all(&mut self, sort: Sort, id: i32, amounts: [i32; 2]) {
        self.markets(sort).into_iter().for_each(|shop| _ = self.stock(shop, sort, id, amounts));
    }

    fn unstock_all(&mut self, sort: Sort, id: i32) {
        self.markets(sort).into_iter().for_each(|shop| items::unstock(self.world, shop, id.into()));
    }

    fn buy(&mut self, slot: u8, shop: SimId, ware: Id) -> Option<bool> {
        self.player(slot)?;
        let deed = Deeds::buy(self.world.who(shop)?.id, ware);
        self.submit(self.owner(slot), Action::Deed(deed)).map(|()| true)
    }
}

natives! { run;
    AddItemToStock(shop: unit, id: integer, now: integer, most: integer) = run.stock(shop, ITEMS, id, [now, most]);
    AddUnitToStock(shop: unit, id: integer, now: integer, most: integer) = run.stock(shop, UNITS, id, [now, most]);
    RemoveItemFromStock(shop: unit, id: integer) = items::unstock(run.world, shop, id.into());
    RemoveUnitFromStock(shop: unit, id: integer) = items::unstock(run.world, shop, id.into());
    AddItemToAllStock(id: integer, now: integer, most: integer) = run.stock_all(ITEMS, id, [now, most]);
    AddUnitToAllStock(id: integer, now: integer, most: integer) = run.stock_all(UNITS, id, [now, most]);
    RemoveItemFromAllStock(id: integer) = run.unstock_all(ITEMS, id);
    RemoveUnitFromAllStock(id: integer) = run.unstock_all(UNITS, id);
    SetAllItemTypeSlots(slots: integer) = run.keep(ITEMS.1, slots);
    SetAllUnitTypeSlots(slots: integer) = run.keep(UNITS.1, slots);
    SetItemTypeSlots(shop: unit, slots: integer) = run.keep(&ITEMS.setting_of(shop), slots);
    SetUnitTypeSlots(shop: unit, slots: integer) = run.keep(&UNITS.setting_of(shop), slots);
    IssueNeutralImmediateOrder(by: player, shop: unit, name: string) -> boolean = run.buy(by, shop, id_named(&name)?)?;
    IssueNeutralImmediateOrderById(by: player, shop: unit, id: integer) -> boolean = run.buy(by, shop, id.into())?;
}
