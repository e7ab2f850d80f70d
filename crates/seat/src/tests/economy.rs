use muster_mechanics::{Item, Producer, Site, Source, rules::Rulebook};
use muster_view::sound::Cue;

use super::*;
use crate::card::Deed;

fn with_serf() -> (Rig, SimId) {
    let mut rig = Rig::new();
    let serf = rig.all(ME, "serf")[0];
    rig.select(&[serf]);
    (rig, serf)
}

fn queue(rig: &Rig, id: SimId) -> usize {
    rig.world.unit::<Producer>(id).unwrap().queue.len()
}

#[test]
fn one_click_starts_endless_gathering_and_the_load_shows() {
    let (mut rig, _) = with_serf();
    let gold = rig.stock().0[0];
    rig.click(RIGHT, rig.mine());
    rig.until(|rig| rig.hud().subject.unwrap().figures.iter().any(|(name, _)| name == "Gold"));
    assert_eq!(rig.button("return").hotkey.unwrap(), "R");
    rig.until(|rig| rig.stock().0[0] >= gold + 30);
    assert_eq!(rig.hud().counters[0].text, rig.stock().0[0].to_string());
    rig.select(&[rig.mine()]);
    assert_eq!(rig.hud().subject.unwrap().figures[1], ("Workers".into(), "1".into()));
}

#[test]
fn the_ghost_marks_blocked_cells_and_a_refused_site_can_be_tried_again() {
    let (mut rig, serf) = with_serf();
    rig.tap("B");
    rig.hotkey("barracks");
    rig.hover((17, 17));
    let ghost = rig.outlook().ghost.unwrap();
    assert_eq!((ghost.corner, ghost.blocked), (Cell::new(16, 16), vec![Cell::new(18, 18)]));
    assert_eq!(rig.hud().prompt.unwrap(), "Something is in the way.");
    rig.tap(LEFT);
    assert_eq!(rig.refusal(), "Something is in the way.");
    assert!(rig.seat.take_cues().contains(&Cue::Refusal) && rig.seat.commands.is_empty());

    rig.click(LEFT, (15, 17));
    assert_eq!((rig.seat.take_cues(), rig.outlook().ghost), (vec![Cue::Place], None));
    assert_eq!(rig.order(serf), Order::Build { kind: rig.kind("barracks"), at: Cell::new(14, 16) });
    assert!(rig.button("build").hotkey.is_some(), "the card is back on its first page");
}

#[test]
fn a_ghost_that_has_snapped_onto_its_deposit_is_not_faulted() {
    let (mut rig, _) = with_serf();
    let mut book = Rulebook::clone(rig.rules());
    let barracks = &mut book.units[usize::from(rig.kind("barracks").0)];
    barracks.deposit = rig.rules()[rig.kind("gold_mine")].deposit.clone();
    barracks.founded_on = Some("gold_mine".into());
    rig.world.insert_resource(Rules::try_from(book).unwrap());
    rig.tick(8);
    rig.run("build barracks");
    rig.hover((27, 19));
    let ghost = rig.outlook().ghost.unwrap();
    assert_eq!((ghost.corner, ghost.blocked), (Cell::new(27, 18), Vec::new()));
    assert_eq!(rig.hud().prompt.unwrap(), "Choose a place for the Barracks.");
}

#[test]
fn the_ghost_gives_away_nothing_under_fog() {
    let (mut rig, _) = with_serf();
    let scout = rig.spawn(ME, "outrider", (50, 20));
    muster_mechanics::remove(&mut rig.world, scout);
    rig.tick(1);
    rig.spawn(FOE, "barracks", (50, 20));
    rig.tick(8);
    rig.run("look 50 20; build barracks");
    rig.hover((50, 20));
    assert_eq!(rig.outlook().ghost.unwrap().blocked, []);
    rig.run("look 80 20");
    assert_eq!(rig.outlook().ghost.unwrap().blocked.len(), 9, "unexplored");
}

#[test]
fn shift_places_a_row_of_buildings_that_cannot_overlap() {
    let (mut rig, serf) = with_serf();
    rig.enrich();
    rig.run("build barracks");
    for x in [14, 15, 17] {
        rig.click("SHIFT+MOUSE1", (x, 15));
        rig.tick(1);
    }
    assert_eq!(rig.refusal(), "Something is in the way.");
    assert_eq!(rig.world.unit::<Orders>(serf).unwrap().queue.len(), 1);
}

#[test]
fn a_site_shows_its_progress_and_is_given_up_for_a_refund() {
    let (mut rig, _) = with_serf();
    rig.run("build barracks 15 17");
    rig.until(|rig| !rig.all(ME, "barracks").is_empty());
    let (site, paid) = (rig.all(ME, "barracks")[0], rig.stock().0[0]);
    rig.tick(100);
    rig.select(&[site]);
    assert!(rig.hud().subject.unwrap().work.unwrap().1 > 0.0);
    assert_eq!(rig.hud().card.iter().flatten().count(), 1);
    rig.hotkey("cancel");
    rig.tick(2);
    assert!(rig.world.unit::<Site>(site).is_none() && rig.stock().0[0] > paid);
}

#[test]
fn a_tooltip_gives_the_cost_the_key_and_all_that_is_missing() {
    let (mut rig, _) = with_serf();
    *rig.stock() = Stock([5000, 0, 0, 0]);
    rig.hotkey("build_advanced");
    let (stables, price) = (rig.button("stables"), *rig.rules()[rig.kind("stables")].price);
    let costs = stables.costs.iter().map(|cost| (&*cost.name, cost.text.parse().ok(), cost.short));
    let expected = [("Gold", Some(price.0[0]), false), ("Lumber", Some(price.0[1]), true)];
    assert_eq!(Vec::from_iter(costs.take(2)), expected);
    assert_eq!((stables.hotkey.as_deref(), stables.locked), (Some("Q"), true));
    assert_eq!(stables.missing, ["Requires Keep."]);
    rig.tap("Q");
    assert_eq!(rig.refusal(), "Requires Keep.");
    rig.tap("V Z Q");
    assert_eq!((&*rig.refusal(), rig.hud().prompt), ("Not enough lumber.", None));

    rig.run("unbind Q; bind K \"card 1\"");
    assert_eq!(rig.button("cottage").hotkey.unwrap(), "K");
}

#[test]
fn a_queue_shows_progress_and_refunds_what_is_cancelled() {
    let mut rig = Rig::new();
    let before = *rig.stock();
    rig.click(LEFT, rig.hall());
    rig.tap("Q Q Q");
    rig.tick(20);
    let subject = rig.hud().subject.unwrap();
    let (making, progress) = subject.work.unwrap();
    assert!(making == "Serf" && progress > 0.0 && progress < 1.0);
    assert_eq!((subject.contents.len(), rig.button("serf").count), (3, Some(3)));
    rig.press(&subject.contents[1], false);
    rig.tick(1);
    rig.tap("V V");
    rig.tick(1);
    assert_eq!((queue(&rig, rig.hall()), *rig.stock()), (0, before));
}

#[test]
fn several_buildings_share_the_work_even_while_the_match_is_paused() {
    let mut rig = Rig::new();
    let barracks = [12, 16].map(|x| rig.spawn(ME, "barracks", (x, 13)));
    *rig.stock() = rig.rules()[rig.kind("pikeman")].price.scaled(6, 1);
    rig.click("MOUSE1 MOUSE1", barracks[0]);
    rig.tap("Q SHIFT+Q");
    assert_eq!(rig.refusal(), "");
    rig.tap("Q");
    assert_eq!(rig.refusal(), "Not enough gold.");
    rig.tick(1);
    assert_eq!(barracks.map(|id| queue(&rig, id)), [3, 3]);
}

#[test]
fn lack_of_supply_names_the_cure() {
    let mut rig = Rig::new();
    rig.spawn_many(ME, "pikeman", (14, 14), 30);
    rig.click("MOUSE1 Q", rig.hall());
    assert_eq!(rig.refusal(), "Not enough supply. Build another Cottage.");
    assert!(rig.hud().counters[2].short);
}

#[test]
fn research_and_improvement_keep_their_slots() {
    let mut rig = Rig::new();
    rig.enrich();
    let forge = rig.spawn(ME, "forge", (12, 13));
    rig.spawn(ME, "barracks", (16, 13));
    rig.click("MOUSE1 Z", rig.hall());
    rig.click("MOUSE1 W W", forge);
    assert_eq!(rig.refusal(), "That is done or under way already.");
    rig.until(|rig| rig.hud().card[1].as_ref().unwrap().icon == "plate_2");
    assert_eq!(rig.button("steel_1").hotkey.unwrap(), "Q");
    rig.until(|rig| !rig.all(ME, "keep").is_empty());
    assert_eq!(rig.button("plate_2").missing, [""; 0]);
}

#[test]
fn a_rally_point_on_a_resource_puts_new_workers_to_work() {
    for on_mine in [true, false] {
        let mut rig = Rig::new();
        rig.click("MOUSE1 Q", rig.hall());
        if on_mine {
            rig.click(RIGHT, rig.mine());
        } else {
            rig.hotkey("rally");
            rig.click(LEFT, (17, 25));
        }
        let count = rig.all(ME, "serf").len();
        rig.until(|rig| rig.all(ME, "serf").len() > count);
        let Order::Gather(source) = rig.order(rig.all(ME, "serf")[count]) else { panic!() };
        assert_eq!(matches!(source, Source::Deposit(_)), on_mine);
    }
}

#[test]
fn everything_in_the_rules_is_on_a_card_and_has_an_icon() {
    let mut rig = Rig::new();
    let rules = rig.rules().clone();
    let art: muster_view::art::Art = text::parse_ron(&assets()("art.ron").unwrap()).unwrap();
    for (index, def) in (0..).zip(&rules.units) {
        let x = if def.realm == muster_mechanics::rules::Realm::Water { 2 } else { 60 };
        let id = rig.spawn(ME, &def.id, (x, 4 + 2 * index));
        let mut deeds = Vec::new();
        for page in ["", "card 9", "card 10"] {
            rig.select(&[id]);
            rig.run(page);
            deeds.extend(
                rig.seat.card(&crate::lookout::Lookout::new(&rig.world, Role::Player(ME))).0,
            );
            for button in rig.hud().card.into_iter().flatten() {
                assert!(art.icons.frames.contains_key(&button.icon) && button.hotkey.is_some());
            }
        }
        let first = |item: &Item| !matches!(item, Item::Upgrade(it) if rules[*it].after.is_some());
        let made = Item::offered_by(def).filter(first).map(Deed::Produce);
        let built = def.builds.iter().map(|kind| Deed::Aim(crate::aim::Aim::Build(**kind)));
        let cast = def.abilities.iter().map(|spell| Deed::Aim(crate::aim::Aim::Cast(**spell)));
        for deed in made.chain(built).chain(cast) {
            assert!(deeds.contains(&Some(deed)), "{} lacks {deed:?}", def.id);
        }
    }
}
