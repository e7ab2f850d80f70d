use muster_mechanics::{Census, Stats};

use super::*;

/// A caster that knows every spell and stands out of its weapon's reach, and whom it casts on.
fn duel(caster: Kind, target: Kind, owner: Owner) -> (Field, [SimId; 2]) {
    let all: Vec<_> = (0..tech::COUNT).map(tech::research).collect();
    plan().knowing(&all).place([(caster, US, 100, 300), (target, owner, 460, 300)])
}

#[test]
fn spells_cost_their_energy_and_last_their_time() {
    // BWAPI's energyCost, and the timers of lockdown_unit and its like, in beats of 8 frames.
    let spells = [
        (GHOST, ability::LOCKDOWN, GOLIATH, status::LOCKED_DOWN, 100, 131),
        (SCIENCE_VESSEL, ability::DEFENSIVE_MATRIX, GOLIATH, status::DEFENSIVE_MATRIX, 100, 168),
        (QUEEN, ability::ENSNARE, GOLIATH, status::ENSNARED, 75, 75),
        (ARBITER, ability::STASIS_FIELD, GOLIATH, status::IN_STASIS, 100, 131),
        (DARK_ARCHON, ability::MAELSTROM, ULTRALISK, status::IN_MAELSTROM, 100, 22),
    ];
    for (caster, spell, target, status, cost, beats) in spells {
        let (mut field, [one, other]) =
            duel(caster, target, if status == status::DEFENSIVE_MATRIX { US } else { THEM });
        field.cast(one, spell, other);
        field.until(150, |it| it.has(other, status));
        assert!((200 - cost..=202 - cost).contains(&field.energy(one)));
        field.kill(one);
        assert_eq!(field.bears(other, status), 8 * beats, "{status:?}");
    }
}

#[test]
fn spells_refuse_the_wrong_targets_and_need_their_research() {
    let wrong = [
        (GHOST, ability::LOCKDOWN, MARINE),
        (QUEEN, ability::SPAWN_BROODLINGS, PROBE),
        (DEFILER, ability::CONSUME, ZERGLING),
        (DARK_ARCHON, ability::FEEDBACK, ZEALOT),
        (DARK_ARCHON, ability::MIND_CONTROL, PYLON),
    ];
    for (caster, ability, target) in wrong {
        let (mut field, [one, other]) = duel(caster, target, THEM);
        assert_eq!(
            field.try_order(one, Order::Cast { ability, target: Target::Unit(other) }),
            Err(Refusal::BadTarget)
        );
    }
    let (mut field, [ghost, hero, tank]) =
        plan().place([(GHOST, US, 100, 100), (KERRIGAN, US, 100, 200), (GOLIATH, THEM, 600, 100)]);
    let lock = |ability| Order::Cast { ability, target: Target::Unit(tank) };
    assert_eq!(
        field.try_order(ghost, lock(ability::LOCKDOWN)),
        Err(Refusal::RequiresUpgrade(tech::LOCKDOWN))
    );
    assert_eq!(
        field.try_order(hero, lock(AbilityId(ability::LOCKDOWN.0 + ability::COUNT))),
        Ok(())
    );
}

#[test]
fn damaging_spells_deal_their_retail_totals() {
    // Yamato's 260 less armour; eight bolts of 14; 75 doses of 250/75 and of 300/76, in 256ths.
    let spells = [
        (BATTLECRUISER, ability::YAMATO_GUN, BATTLECRUISER, 150, 257 * 256),
        (HIGH_TEMPLAR, ability::PSIONIC_STORM, BATTLECRUISER, 160, 112 * 256),
        (SCIENCE_VESSEL, ability::IRRADIATE, KERRIGAN, 700, 75 * 853),
        (DEFILER, ability::PLAGUE, BATTLECRUISER, 700, 75 * 1010),
    ];
    for (caster, spell, target, ticks, total) in spells {
        let (mut field, [one, other]) = duel(caster, target, THEM);
        field.order(other, Order::Hold);
        field.cast(one, spell, other);
        field.until(200, |it| it.wounds(other) > 0);
        field.kill(one);
        field.run(ticks);
        assert_eq!(field.wounds(other), total, "{spell:?}");
    }
    let (mut field, [defiler, marine]) = duel(DEFILER, MARINE, THEM);
    field.cast(defiler, ability::PLAGUE, marine);
    field.run(250);
    assert_eq!(field.health(marine), 1);
}

#[test]
fn a_matrix_takes_250_and_stasis_takes_everything() {
    let (mut field, [vessel, ship, _, _]) = plan().at_war().place([
        (SCIENCE_VESSEL, US, 100, 300),
        (DROPSHIP, US, 200, 300),
        (SCOURGE, THEM, 800, 300),
        (SCOURGE, THEM, 800, 320),
    ]);
    field.cast(vessel, ability::DEFENSIVE_MATRIX, ship);
    field.run(2);
    field.kill(vessel);
    field.all(SCOURGE).into_iter().for_each(|id| field.order(id, Order::Attack(ship)));
    field.until(200, |it| it.all(SCOURGE).is_empty());
    field.run(20);
    // Half a point of each hit gets through.
    assert_eq!(
        (field.get::<crate::weapons::damage::Vitals>(ship).matrix, field.wounds(ship)),
        (30 * 256, 256)
    );

    let (mut field, [arbiter, target]) = duel(ARBITER, GOLIATH, THEM);
    field.cast(arbiter, ability::STASIS_FIELD, target);
    field.until(100, |it| it.has(target, status::IN_STASIS));
    field.order(arbiter, Order::AttackMove(field.at(target)));
    field.run(150);
    assert_eq!(
        (field.wounds(target), field.try_order(target, Order::Move(px(0, 0)))),
        (0, Err(Refusal::Unable))
    );
}

#[test]
fn emp_and_feedback_turn_on_energy() {
    let (mut field, [vessel, arbiter]) = duel(SCIENCE_VESSEL, ARBITER, THEM);
    field.cast(vessel, ability::EMP_SHOCKWAVE, arbiter);
    field.until(150, |it| it.shields(arbiter) == 0 && it.energy(arbiter) == 0);
    let (mut field, [archon, ship]) = duel(DARK_ARCHON, BATTLECRUISER, THEM);
    field.cast(archon, ability::FEEDBACK, ship);
    assert_eq!((field.next_wound(ship), field.energy(ship)), (200 * 256, 0));
}

#[test]
fn mind_control_takes_a_unit_for_all_of_the_casters_shields() {
    let (mut field, [archon, tank]) = duel(DARK_ARCHON, SIEGE_TANK, THEM);
    field.cast(archon, ability::MIND_CONTROL, tank);
    field.until(100, |it| it.get::<Unit>(tank).owner == US);
    assert_eq!(field.shields(archon), 0);
}

#[test]
fn hallucinations_take_no_supply_deal_nothing_and_fade() {
    let (mut field, [templar, dragoon, target]) = plan().knowing(&[tech::HALLUCINATION]).place([
        (HIGH_TEMPLAR, US, 100, 300),
        (DRAGOON, US, 200, 300),
        (SUPPLY_DEPOT, THEM, 816, 320),
    ]);
    field.cast(templar, ability::HALLUCINATION, dragoon);
    field.until(20, |it| it.all(DRAGOON).len() == 3);
    assert_eq!(field.world().resource::<Census>()[US].supply_used, 8);
    let copy = field.all(DRAGOON)[2];
    field.order(copy, Order::Attack(target));
    // default_remove_timer.
    assert_eq!(field.until(1400, |it| !it.alive(copy)), 1350);
    assert!(field.shots(copy).len() > 10 && field.wounds(target) == 0);
}

#[test]
fn a_swarm_stops_bullets_and_a_web_stops_guns() {
    let (mut field, [defiler, scv, marine]) = plan().at_war().place([
        (DEFILER, US, 100, 300),
        (SCV, US, 300, 300),
        (MARINE, THEM, 800, 300),
    ]);
    field.cast(defiler, ability::DARK_SWARM, scv);
    field.until(60, |it| it.all(DARK_SWARM).len() == 1);
    field.kill(defiler);
    field.order(marine, Order::Attack(scv));
    field.until(300, |it| it.shots(marine).len() > 8);
    assert_eq!(field.wounds(scv), 0);

    let (mut field, [corsair, turret]) = plan()
        .at_war()
        .knowing(&[tech::DISRUPTION_WEB])
        .place([(CORSAIR, US, 100, 300), (MISSILE_TURRET, THEM, 448, 320)]);
    field.cast(corsair, ability::DISRUPTION_WEB, turret);
    field.until(100, |it| it.has(turret, status::WEBBED));
    field.order(corsair, Order::Move(field.at(turret)));
    // disruption_web: 360 frames.
    assert!((350..=390).contains(&field.until(420, |it| !it.shots(turret).is_empty())));
}

#[test]
fn queens_and_defilers_feed_on_others() {
    let (mut field, [queen, tank]) = duel(QUEEN, SIEGE_TANK, THEM);
    field.cast(queen, ability::SPAWN_BROODLINGS, tank);
    field.until(150, |it| !it.alive(tank) && it.all(BROODLING).len() == 2);

    let low = Properties { energy: Some(10), ..Properties::default() };
    let (mut field, [defiler, ling]) = plan()
        .knowing(&[tech::CONSUME])
        .with(0, low)
        .place([(DEFILER, US, 100, 300), (ZERGLING, US, 140, 300)]);
    field.cast(defiler, ability::CONSUME, ling);
    field.until(60, |it| !it.alive(ling));
    assert!((70..=72).contains(&field.energy(defiler)));
}

#[test]
fn a_parasite_and_a_sweep_lend_their_sight() {
    let (mut field, [queen, host, comsat, templar]) = plan().in_fog().place([
        (QUEEN, US, 100, 100),
        (GOLIATH, THEM, 300, 100),
        (COMSAT_STATION, US, 64, 576),
        (DARK_TEMPLAR, THEM, 800, 560),
    ]);
    field.cast(queen, ability::PARASITE, host);
    field.until(100, |it| it.has(host, status::PARASITE));
    field.kill(queen);
    field.order(host, Order::Move(px(800, 100)));
    field.run(130);
    assert!(field.sees(US, host) && !field.sees(US, templar));
    field.cast_at(comsat, ability::SCANNER_SWEEP, px(800, 500));
    field.until(3, |it| it.sees(US, templar));
    field.until(270, |it| !it.sees(US, templar));
}

#[test]
fn a_medic_heals_unasked_blinds_and_restores() {
    let (mut field, [medic, firebat, vulture]) = plan().at_health(1, 10).at_health(2, 10).place([
        (MEDIC, US, 100, 300),
        (GUI_MONTAG, US, 130, 300),
        (VULTURE, US, 100, 260),
    ]);
    field.run(100);
    // medic_try_heal: 200/256 in each frame, for half as much energy.
    let healed = field.health(firebat) - 16;
    assert!((72..=80).contains(&healed) && field.health(vulture) == 8, "{healed}");
    assert!(i32::from(field.energy(medic)).abs_diff(203 - healed / 2) <= 1);

    let (mut field, [medic, observer]) = duel(MEDIC, OBSERVER, THEM);
    field.cast(medic, ability::OPTICAL_FLARE, observer);
    field.until(100, |it| it.get::<Stats>(observer).sight == 2);
    field.cast(medic, ability::RESTORATION, observer);
    field.until(100, |it| it.get::<Stats>(observer).sight == 9);
}

#[test]
fn spells_on_an_area_show_their_own_clouds() {
    // `ensnare`, `stasis_field` and `maelstrom`, with the rows of `bwenums.h`.
    for (caster, spell, sprite) in [
        (QUEEN, ability::ENSNARE, 364),
        (ARBITER, ability::STASIS_FIELD, 361),
        (DARK_ARCHON, ability::MAELSTROM, 514),
    ] {
        let (mut field, [one, other]) = duel(caster, ULTRALISK, THEM);
        field.cast(one, spell, other);
        field.until(200, |it| {
            it.world().resource::<crate::sprite::Sprites>().loose().any(|it| it.kind == sprite)
        });
    }
}
