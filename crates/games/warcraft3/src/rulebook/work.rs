//! Workers, mines and depots, which the sheets describe as abilities.

use muster_mechanics::rules::{Craft, DepositDef, GatherDef, RepairDef, UnitDef};

use super::{
    ability_of,
    measure::{byte, cells, price, share, ticks, word},
};
use crate::data::{Catalog, Id, Row};

/// The tags of the three sorts of gold mine.
pub const OPEN: &str = "open mine";
pub const HAUNTED: &str = "haunted mine";
pub const ENTANGLED: &str = "entangled mine";
/// How many wisps an entangled mine holds, unless its own hold says.
const WISPS: i32 = 5;

fn gather(resource: &str, load: i32, milli: i32, inside: bool) -> GatherDef {
    let (load, time) = (word(load).max(1), ticks(milli).max(1));
    GatherDef { resource: resource.into(), load, time, inside, unloading: 0 }
}

pub(super) fn employ(catalog: &Catalog, unit: Row, def: &mut UnitDef) {
    let own = |code| ability_of(catalog, unit, code);
    let stock = |id| catalog.ability(Id::of(id)).at(1);
    let chopping = |ability: Row| {
        let chops = ability.milli("DataB") / ability.milli("DataA").max(1);
        gather("lumber", ability.int("DataB"), ability.milli("Dur").saturating_mul(chops), false)
    };
    // The mine pays once in each interval, for each of its places in turn.
    let tending = |mine: Row, places: i32, inside| {
        gather("gold", mine.int("DataA"), mine.milli("DataB").saturating_mul(places), inside)
    };
    let (gathers, works) = if let Some(harvest) = own("Ahar") {
        let gold = gather("gold", harvest.int("DataC"), stock("Agld").milli("DataB"), true);
        (vec![gold, chopping(harvest)], OPEN)
    } else if let Some(harvest) = own("Awha") {
        let lumber = gather("lumber", harvest.int("DataA"), harvest.milli("Dur"), false);
        (vec![tending(stock("Aegm"), WISPS, true), lumber], ENTANGLED)
    } else if own("Aaha").is_some() {
        (vec![tending(stock("Abgm"), stock("Abgm").int("DataC"), false)], HAUNTED)
    } else {
        (own("Ahrl").map(chopping).into_iter().collect(), OPEN)
    };
    def.works = (!gathers.is_empty()).then(|| works.into());
    (def.gathers, def.gathers_in_place) = (gathers, works != OPEN);
    def.militant = !unit.lists("type", "peon");
    let power = own("Arep").filter(|repair| repair.milli("DataD") > 0);
    def.craft = Some(match power {
        Some(repair) => Craft::Beside {
            pace: byte(repair.milli("DataD") / 10),
            price: byte(repair.milli("DataC") / 10),
        },
        None if unit.lists("race", "human") => Craft::Beside { pace: 0, price: 0 },
        None => Craft::Within,
    });
    // Militia have a peasant's abilities, and use none of them.
    if own("Amil").is_some_and(|call| call.first_id("DataB") == Some(unit.id)) {
        (def.gathers, def.builds) = (Vec::new(), Vec::new());
    }
}

pub(super) fn furnish(catalog: &Catalog, unit: Row, def: &mut UnitDef) {
    let own = |code| ability_of(catalog, unit, code);
    if let Some(takes) = own("Artn") {
        let sorts = [("DataA", "gold"), ("DataB", "lumber")].into_iter();
        def.depot = sorts.filter(|(column, _)| takes.flag(column)).map(|it| it.1.into()).collect();
    }
    let blight = own("Abli").filter(|blight| blight.flag("DataB"));
    def.spreads = blight.map_or(0, |blight| byte(cells(blight.int("Area")).min(31)));
    def.needs_cover = unit.lists("requirePlace", "blighted");
    let (tag, slots, amount) = match (own("Agld"), own("Abgm"), own("Aegm")) {
        (Some(mine), ..) => (OPEN, mine.int("DataC"), mine.int("DataA")),
        (_, Some(mine), _) => (HAUNTED, mine.int("DataC"), 0),
        (.., Some(_)) => (ENTANGLED, own("Aenc").map_or(WISPS, |hold| hold.int("DataA")), 0),
        _ => return,
    };
    let usual = catalog.ability(Id::of("Agld")).at(1).int("DataA");
    def.tags.push(tag.into());
    def.invulnerable = tag == OPEN;
    def.grows |= tag == ENTANGLED;
    def.deposit = Some(deposit(slots, if amount > 0 { amount } else { usual }));
}

pub(super) fn deposit(slots: i32, amount: i32) -> DepositDef {
    let (resource, slots, amount) = ("gold".into(), byte(slots).max(1), amount.max(1) as u32);
    DepositDef { resource, slots, amount, sealed: false, spills: false, dregs: 0 }
}

/// All four races repair at the same price and pace.
pub(super) fn repair(catalog: &Catalog, unit: Row) -> Option<RepairDef> {
    let repair = catalog.find(crate::data::Sort::Ability, Id::of("Arep"))?.at(1);
    // A sheet with no columns for repair goes by those for building.
    let either = |own, other| if unit.has(own) { own } else { other };
    let cost = |own, other| share(unit.int(either(own, other)), repair.milli("DataA"));
    let time = ticks(share(unit.milli(either("reptm", "bldtm")), repair.milli("DataB")));
    Some(RepairDef {
        price: price(cost("goldRep", "goldcost"), cost("lumberRep", "lumbercost")),
        time,
    })
}
