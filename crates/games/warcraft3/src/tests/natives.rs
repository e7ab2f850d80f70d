//! What single natives do to the world.

use muster_mechanics::{Census, Item, Site};
use muster_runtime::{Request, Saga};

use super::{script::run, *};
use crate::{abilities::Remains, items, script::library};

/// Runs some statements, and then says each of some integers, or 1 and 0 for `?` and a boolean.
fn values(statements: &str, asked: &[&str]) -> Vec<i32> {
    let say = |asked: &&str| match asked.strip_prefix('?') {
        Some(test) => format!(";if {test} then;call Say(\"1\");else;call Say(\"0\");endif"),
        None => format!(";call Say(I2S(R2I({asked})))"),
    };
    let field =
        run(&[&format!("Start: {statements}{}", asked.iter().map(say).collect::<String>())]);
    field.said(US).iter().map(|it| it.parse().unwrap()).collect()
}

const PALADIN: &str = "set u = CreateUnit(Player(0), 'Hpal', 900, 900, 0)";

#[test]
fn the_manual_counts_them() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/warcraft3.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let (before, rest) = manual.split_once("Muster has **").unwrap();
    let (stated, after) = rest.split_once("** natives").unwrap();
    let count = library::signatures().count().to_string();
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        return std::fs::write(path, format!("{before}Muster has **{count}** natives{after}"))
            .unwrap();
    }
    assert_eq!(stated, count, "run it with UPDATE_REFERENCE=1");
}

#[test]
fn an_empty_slot_of_a_melee_has_no_buildings_and_no_allies() {
    let start = "Start: call CreateUnit(Player(15), 'ngol', 900, 900, 0);
        if not GetPlayerAlliance(Player(0), Player(5), ALLIANCE_PASSIVE) then; call Say(I2S(GetPlayerStructureCount(Player(5), true))); endif";
    let mut plan = script::scripted(Sketch::flat(24, 16), &[start]);
    let melee = Source::memory("a.w3x", Sketch { script: None, ..plan.map.clone() }.to_bytes());
    let description = melee.into_archive().unwrap().open("war3map.w3i").unwrap().read_all();
    plan.map.imports.push(("war3map.w3i".into(), description.unwrap()));
    assert_eq!(plan.open().unwrap().said(US), ["0"]);
}

#[test]
fn a_hero_levels_learns_and_carries() {
    let statements = format!(
        "local integer bare; {PALADIN}; call SetHeroLevel(u, 3, false); call SelectHeroSkill(u, 'AHhb');
         call SelectHeroSkill(u, 'AHhb'); call SelectHeroSkill(u, 'AHhb'); call SetHeroStr(u, 40, true);
         set bare = R2I(GetUnitState(u, UNIT_STATE_MAX_LIFE)); call SetHeroStr(u, 42, true);
         call UnitAddItemToSlotById(u, 'phea', 4); call UnitDropItemSlot(u, UnitItemInSlot(u, 4), 2)"
    );
    let asked = [
        "GetHeroXP(u)",
        "GetUnitAbilityLevel(u, 'AHhb')",
        "GetHeroSkillPoints(u)",
        "GetUnitState(u, UNIT_STATE_MAX_LIFE) - bare",
        "?GetItemTypeId(UnitItemInSlot(u, 2)) == 'phea'",
    ];
    assert_eq!(values(&statements, &asked), [500, 2, 1, 50, 1]);
}

#[test]
fn a_hero_dies_and_is_revived_with_its_things() {
    let statements = format!(
        "local boolean fell; {PALADIN}; call UnitAddItemById(u, 'stwp'); call KillUnit(u);
         set fell = IsUnitType(u, UNIT_TYPE_DEAD); call ReviveHero(u, 1500, 700, false)"
    );
    let asked =
        ["?fell", "?IsUnitType(u, UNIT_TYPE_DEAD)", "GetUnitX(u)", "?UnitItemInSlot(u, 0) != null"];
    assert_eq!(values(&statements, &asked), [1, 0, 1500, 1]);
}

#[test]
fn an_order_casts_a_spell_and_a_potion_is_used_up() {
    let mut field = run(&[
        "Cast: call Say(GetObjectName(GetSpellAbilityId()) + I2S(GetUnitUserData(GetSpellTargetUnit())))",
        "Used: call Say(GetItemName(GetManipulatedItem()))",
        &format!(
            "Start: {PALADIN}; set v = CreateUnit(Player(0), 'hfoo', 1100, 900, 0); call SetWidgetLife(v, 10);
             call SetUnitUserData(v, 7); call SelectHeroSkill(u, 'AHhb'); call SetWidgetLife(u, 100);
             call TriggerRegisterUnitEvent(On(function Used), u, EVENT_UNIT_USE_ITEM); call UnitUseItem(u, UnitAddItemById(u, 'phea'));
             call TriggerRegisterUnitEvent(On(function Cast), u, EVENT_UNIT_SPELL_EFFECT); call IssueTargetOrder(u, \"holybolt\", v)"
        ),
    ]);
    let (hero, footman) = (field.all(US, "Hpal")[0], field.all(US, "hfoo")[0]);
    field.until(60, |it| it.health(footman) > 200);
    let catalog = GAME.catalog().unwrap();
    let names =
        [catalog.item(Id::of("phea")), catalog.ability(Id::of("AHhb"))].map(|it| it.text("Name"));
    assert_eq!(field.said(US), [names[0].into(), format!("{}7", names[1])]);
    assert!(field.health(hero) > 300 && items::slots(field.world(), hero)[0].is_none());
}

#[test]
fn a_creep_drops_what_its_trigger_draws() {
    let mut field = run(&[
        "Drop: call RandomDistReset(); call RandomDistAddItem(ChooseRandomItemEx(ITEM_TYPE_CHARGED, 3), 100);
         call Say(I2S(GetItemLevel(UnitDropItem(GetTriggerUnit(), RandomDistChoose()))))",
        "Picks: if GetOrderTargetItem() != null then; call Say(OrderId2String(GetIssuedOrderId())); endif",
        &format!(
            "Start: {PALADIN}; set v = CreateUnit(Player(PLAYER_NEUTRAL_AGGRESSIVE), 'ngno', 1000, 900, 0); call SetWidgetLife(v, 5);
             call TriggerRegisterUnitEvent(On(function Drop), v, EVENT_UNIT_DEATH);
             call TriggerRegisterUnitEvent(On(function Picks), u, EVENT_UNIT_ISSUED_TARGET_ORDER)"
        ),
    ]);
    field.until(200, |it| it.said(US) == ["3"]);
    let (hero, world) = (field.all(US, "Hpal")[0], field.world());
    let (item, _) = world.resource::<items::Items>().lying().next().unwrap();
    field.order(hero, items::pick_up(world, item).unwrap()).unwrap();
    field.until(100, |it| items::slots(it.world(), hero)[0] == Some(item));
    assert_eq!(field.said(US), ["3", "smart"]);
}

#[test]
fn a_script_makes_no_item_beyond_the_limit_until_one_has_gone() {
    let start = "Start: local item last; call TriggerSleepAction(0); set last = CreateItem('phea', 500, 500);
        call Say(I2S(GetItemCharges(CreateItem('phea', 500, 500)))); call RemoveItem(last);
        call Say(I2S(GetItemCharges(CreateItem('phea', 500, 500))))";
    let (mut field, []) =
        script::scripted(Sketch::flat(24, 16), &[start]).stage([], |world, []| {
            (1..20_000).for_each(|_| _ = items::create(world, Id::of("phea"), Pos::ZERO));
        });
    field.until(10, |it| it.said(US).len() == 2);
    assert_eq!(field.said(US), ["0", "1"]);
}

#[test]
fn a_full_market_gives_up_its_oldest_ware_and_sells_at_a_scripts_word() {
    let mut field = run(&[&format!(
        "Start: local group g = CreateGroup(); {PALADIN}; call CreateUnit(Player(15), 'nmrk', 1280, 896, 0);
         call GroupEnumUnitsOfType(g, \"marketplace\", null); set v = FirstOfGroup(g); call SetAllItemTypeSlots(2);
         call AddItemToStock(v, 'phea', 1, 1); call AddItemToStock(v, 'pman', 1, 1); call AddItemToStock(v, 'stwp', 1, 1);
         call SetPlayerState(Player(0), PLAYER_STATE_RESOURCE_GOLD, 1000); call TriggerSleepAction(0);
         call IssueNeutralImmediateOrderById(Player(0), v, 'stwp')"
    )]);
    field.run(6);
    let wares = items::wares(field.world(), field.all(NOBODY, "nmrk")[0]);
    let wares: Vec<_> = wares.iter().map(|it| (it.id, it.stock)).collect();
    assert_eq!((wares, field.stock(US)[0]), (vec![(Id::of("pman"), 1), (Id::of("stwp"), 0)], 650));
}

#[test]
fn classes_can_be_given_and_taken_and_a_handicap_takes_life() {
    let statements = "local integer whole; set u = CreateUnit(Player(0), 'hpea', 900, 900, 0); set whole = BlzGetUnitMaxHP(u);
        call UnitAddType(u, UNIT_TYPE_SAPPER); call UnitRemoveType(u, UNIT_TYPE_PEON); call SetPlayerHandicap(Player(0), 0.5)";
    let asked = [
        "?IsUnitType(u, UNIT_TYPE_SAPPER)",
        "?IsUnitType(u, UNIT_TYPE_PEON)",
        "?IsUnitIdType('hpea', UNIT_TYPE_PEON)",
        "?UnitAddType(u, UNIT_TYPE_HERO)",
        "100 * GetWidgetLife(u) / whole",
    ];
    assert_eq!(values(statements, &asked), [1, 0, 1, 0, 50]);
}

#[test]
fn food_that_a_script_sets_stays_on_top_of_what_units_make_and_eat() {
    let mut field = run(&["Start: call SetPlayerState(Player(0), PLAYER_STATE_FOOD_CAP_CEILING, 150);
        call SetPlayerState(Player(0), PLAYER_STATE_RESOURCE_FOOD_CAP, 140); call SetPlayerState(Player(0), PLAYER_STATE_RESOURCE_FOOD_USED, 7);
        call CreateUnit(Player(0), 'hfoo', 900, 900, 0); call CreateUnit(Player(0), 'hhou', 1400, 900, 0)"]);
    field.run(220);
    let tally = &field.world().resource::<Census>()[US];
    assert_eq!([tally.supply, tally.supply_used], [146, 9]);
}

#[test]
fn a_locust_is_not_found_or_pushed_and_an_anchored_unit_does_not_walk() {
    let mut field = run(&["Start: local group g = CreateGroup(); set u = CreateUnit(Player(0), 'hpea', 900, 900, 0);
        call UnitAddAbility(u, 'Aloc'); call TriggerSleepAction(0); set v = CreateUnit(Player(0), 'hfoo', 905, 900, 0); call GroupEnumUnitsInRange(g, 900, 900, 99, null);
        call Say(I2S(BlzGroupGetSize(g))); set v = CreateUnit(Player(0), 'hkni', 900, 400, 0); call SetUnitPropWindow(v, 0);
        call IssuePointOrder(v, \"move\", 2000, 400)"]);
    field.run(30);
    let places = ["hpea", "hfoo", "hkni"].map(|id| field.at(field.all(US, id)[0]));
    assert_eq!(places, [(900, 900), (905, 900), (900, 400)].map(|(x, y)| field.pos(x, y)));
    assert_eq!(field.said(US), ["1"]);
}

#[test]
fn a_captive_lends_its_eyes_and_joins_whoever_comes_for_it() {
    let mut field = run(&["Start: set u = CreateUnit(Player(0), 'hfoo', 200, 900, 0); set v = CreateUnit(Player(2), 'hpea', 2800, 900, 0);
        call SetPlayerAlliance(Player(0), Player(2), ALLIANCE_PASSIVE, true); call UnitShareVision(v, Player(0), true);
        call SetUnitRescuable(v, Player(0), true)"]);
    field.run(12);
    assert!(muster_mechanics::Vision::of(field.world(), US).sees_cell(field.pos(2800, 900).cell()));
    assert_eq!(field.all(US, "hpea"), []);
    field.order(field.all(US, "hfoo")[0], Order::Move(field.pos(2600, 900))).unwrap();
    field.until(220, |it| it.all(US, "hpea").len() == 1);
}

#[test]
fn a_script_hurries_building_and_upgrading() {
    let mut field = run(&[
        "Begun: call UnitSetConstructionProgress(GetTriggerUnit(), 99); call UnitSetUpgradeProgress(GetTriggerUnit(), 99)",
        "Start: call TriggerRegisterAnyUnitEventBJ(On(function Begun), EVENT_PLAYER_UNIT_CONSTRUCT_START);
         call TriggerRegisterAnyUnitEventBJ(On(function Begun), EVENT_PLAYER_UNIT_UPGRADE_START);
         call SetPlayerState(Player(0), PLAYER_STATE_RESOURCE_GOLD, 900); call SetPlayerState(Player(0), PLAYER_STATE_RESOURCE_LUMBER, 900);
         call CreateUnit(Player(0), 'htow', 512, 512, 0); set u = CreateUnit(Player(0), 'hpea', 1100, 900, 0);
         call TriggerSleepAction(0); call IssueBuildOrderById(u, 'hhou', 1280, 896)",
    ]);
    let upgrade =
        Action::Produce { at: field.all(US, "htow")[0], item: Item::Become(field.kind("hkee")) };
    field.act(US, upgrade).unwrap();
    field.run(60);
    let farm = field.all(US, "hhou")[0];
    assert_eq!((field.all(US, "hkee").len(), field.world().unit::<Site>(farm)), (1, None));
    assert!(field.health(farm) > 490);
}

#[test]
fn timed_life_can_wait_and_only_real_deaths_are_heard_of() {
    let mut field = run(&[
        "Died: call Say(I2S(GetUnitUserData(GetTriggerUnit())))",
        "Start: call TriggerRegisterAnyUnitEventBJ(On(function Died), EVENT_PLAYER_UNIT_DEATH);
         call CreateCorpse(Player(0), 'hfoo', 300, 300, 0); set u = CreateUnit(Player(0), 'hpea', 900, 900, 0); call SetUnitUserData(u, 5);
         call SetUnitExploded(u, true); call UnitApplyTimedLife(u, 0, 1); call UnitPauseTimedLife(u, true); call TriggerSleepAction(2);
         call UnitPauseTimedLife(u, false)",
    ]);
    assert!((58..=62).contains(&field.until(70, |it| it.said(US) == ["5"])));
    let corpses = field.world().resource::<Remains>().0.iter().map(|it| it.unit);
    assert_eq!(corpses.collect::<Vec<_>>(), [Id::of("hfoo")]);
}

#[test]
fn a_unit_tells_of_the_target_that_it_takes() {
    let mut field = run(&[
        "Took: call Say(I2S(GetUnitUserData(GetEventTargetUnit())))",
        "Start: set u = CreateUnit(Player(0), 'hfoo', 900, 900, 0); call SetUnitUserData(CreateUnit(Player(1), 'hhou', 1280, 896, 0), 4);
         call TriggerRegisterUnitEvent(On(function Took), u, EVENT_UNIT_ACQUIRED_TARGET); call IssuePointOrder(u, \"attack\", 1500, 900)",
    ]);
    field.run(40);
    assert_eq!(field.said(US), ["4"]);
}

#[test]
fn a_sound_comes_from_its_unit_and_fades_with_distance() {
    let mut field = run(&[&format!(
        "Start: local sound s = CreateSound(\"roar.mp3\", false, true, false, 0, 0, \"\"); {PALADIN}; call SetSoundVolume(s, 64);
         call SetSoundDistances(s, 100, 9999); call SetSoundDistanceCutoff(s, 500); call AttachSoundToUnit(s, u); call StartSound(s);
         call TriggerSleepAction(1); call StopSound(s, false, false)"
    )]);
    field.run(1);
    let Some(Request::Sound(number, Some(recital))) = GAME.requests(field.world(), US).pop() else {
        panic!("one sound begins")
    };
    assert_eq!(recital.name, "roar.mp3");
    assert_eq!([950, 1200, 1500].map(|x| recital.volume_at(field.pos(x, 900))), [50, 25, 0]);
    field.until(25, |it| GAME.requests(it.world(), US) == [Request::Sound(number, None)]);
}
