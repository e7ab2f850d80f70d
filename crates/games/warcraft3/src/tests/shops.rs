//! Buying, pawning and hiring.

use muster_mechanics::Target;
use muster_sim::Tick;

use super::{items::equip, *};
use crate::{abilities::Deeds, heroes::Tallies, items};

impl Field {
    fn buy(&mut self, shop: SimId, ware: &str) -> Result<(), Refusal> {
        self.deed(Deeds::buy(shop, Id::of(ware)))
    }
}

/// So that the first deliveries have come.
fn late(world: &mut World) {
    world.resource_mut::<Tick>().0 = 440 * 20;
}

#[test]
fn a_merchant_sells_to_a_hero_nearby_what_has_been_delivered() {
    let units = [("Hpal", US, 300, 512), ("ngme", NOBODY, 1536, 512), ("hfoo", US, 1250, 512)];
    let (mut field, [hero, shop, _]) = plan().place(units);
    assert_eq!(field.buy(shop, "cnob"), Err(Refusal::NoPatron));
    field.order(hero, Order::Move(field.pos(1200, 512))).unwrap();
    field.run(80);
    assert_eq!(field.buy(shop, "stwp"), Err(Refusal::OutOfStock));
    assert_eq!(field.buy(shop, "ckng"), Err(Refusal::Unable));
    field.buy(shop, "dust").unwrap();
    assert_eq!((&*field.carried(hero), field.stock(US)[0]), ("dust - - - - -", RICH - 75));
    assert_eq!(field.buy(shop, "dust"), Err(Refusal::OutOfStock));
    let stocked = |it: &Field| {
        items::wares(it.world(), shop).iter().any(|it| it.id == Id::of("dust") && it.stock == 1)
    };
    assert!((1199..1220).contains(&field.until(1300, stocked)));
}

#[test]
fn a_purchase_needs_room_and_gold_and_two_in_one_tick_get_one_item() {
    let units = [("Hpal", US, 1200, 512), ("ngme", NOBODY, 1536, 512), ("Hpal", THEM, 1536, 850)];
    let (mut field, [hero, shop, _]) = plan().stage(units, |world, [hero, ..]| {
        equip(world, hero, &["rat6"; 5]);
        world.resource_mut::<Players>()[THEM].stock = Stock([74, 0, 0, 0]);
    });
    let dust = || Action::Deed(Deeds::buy(shop, Id::of("dust")));
    assert!(matches!(field.act(THEM, dust()), Err(Refusal::Lacks(_))));
    (0..2).for_each(|_| field.act(US, dust()).unwrap());
    field.run(1);
    assert_eq!((field.stock(US)[0], field.lying().len()), (RICH - 75, 0));
    assert!(field.carried(hero).ends_with("dust"));
    assert_eq!(field.buy(shop, "cnob"), Err(Refusal::InventoryFull));
}

#[test]
fn a_races_own_shop_is_stocked_at_once_asks_for_its_tiers_and_serves_no_foe() {
    let units = [
        ("Hpal", US, 1200, 512),
        ("hvlt", US, 1536, 512),
        ("hkee", US, 2304, 1536),
        ("Obla", THEM, 1536, 850),
    ];
    let (mut field, [hero, shop, ..]) = plan().place(units);
    let potion = Action::Deed(Deeds::buy(shop, Id::of("phea")));
    assert_eq!(field.act(THEM, potion), Err(Refusal::Unable));
    assert_eq!(field.buy(shop, "ofir"), Err(Refusal::Requires(field.kind("hcas"))));
    field.buy(shop, "stwp").unwrap();
    assert_eq!(field.carried(hero), "stwp - - - - -");
}

#[test]
fn a_shop_pays_half_and_less_for_what_has_been_used() {
    let units = [("Hpal", US, 800, 512), ("ngme", NOBODY, 1536, 512)];
    let (mut field, [hero, shop]) =
        plan().stage(units, |world, [hero, _]| equip(world, hero, &["ckng", "dust"]));
    field.deed(Deeds::use_item(hero, 1)).unwrap();
    for (slot, gain) in [(0, 500), (1, 518)] {
        field.hand(hero, slot, Target::Unit(shop)).unwrap();
        field.until(100, |it| items::slots(it.world(), hero)[slot].is_none());
        assert_eq!(field.stock(US)[0], RICH + gain);
    }
}

#[test]
fn a_camp_hires_out_to_any_unit_while_there_is_food() {
    let units = [("hpea", US, 1200, 512), ("nmer", NOBODY, 1536, 512), ("hhou", US, 512, 1536)];
    let (mut field, [_, camp, _]) = plan().stage(units, |world, _| late(world));
    field.run(21);
    field.buy(camp, "nogm").unwrap();
    assert_eq!((field.all(US, "nogm").len(), field.stock(US)[0]), (1, RICH - 300));
    assert_eq!(field.buy(camp, "nftb"), Err(Refusal::Supply));
}

#[test]
fn a_tavern_needs_an_altar_and_takes_the_token_for_the_first_hero() {
    let tavern = |altar| {
        let units = [
            ("hpea", US, 1200, 512),
            ("ntav", NOBODY, 1536, 512),
            ("htow", US, 512, 1536),
            (altar, US, 2304, 1536),
        ];
        let (mut field, [_, tavern, ..]) = plan().stage(units, |world, _| {
            late(world);
            world.resource_mut::<Tallies>()[US].hero_tokens = 1;
        });
        field.run(21);
        (field, tavern)
    };
    let (mut field, inn) = tavern("hhou");
    assert_eq!(field.buy(inn, "Npbm"), Err(Refusal::Requires(field.kind("halt"))));
    let (mut field, inn) = tavern("halt");
    field.buy(inn, "Npbm").unwrap();
    assert_eq!((field.all(US, "Npbm").len(), field.stock(US)), (1, [RICH; 2]));
    assert_eq!(field.buy(inn, "Nbrn"), Err(Refusal::Requires(field.kind("hkee"))));
}
