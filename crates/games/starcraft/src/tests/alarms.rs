//! What a victim learns and does: OpenBW's `on_unit_damage` and `on_hit_change_target`.

use super::{movement::MESA, *};

#[test]
fn whoever_fires_from_high_ground_is_shown_for_a_while() {
    let (mut field, [below, above]) =
        plan().on(MESA).in_fog().at_war().place([(MEDIC, US, 290, 100), (MARINE, THEM, 400, 100)]);
    assert!(!field.sees(US, above));
    field.next_wound(below);
    assert!(field.sees(US, above));
    field.order(above, Order::Move(px(402, 100)));
    field.order(below, Order::Move(px(200, 100)));
    assert!(field.until(200, |it| !it.sees(US, above)) > 20);
}

#[test]
fn the_idle_run_from_what_they_cannot_hit_back() {
    for (kind, order, flees) in [
        (ZEALOT, Order::Stop, true),
        (SCV, Order::Stop, true),
        (ZEALOT, Order::Hold, false),
        (DRAGOON, Order::Stop, false),
    ] {
        let (mut field, [victim, wraith]) =
            plan().at_war().place([(kind, US, 400, 200), (WRAITH, THEM, 300, 200)]);
        field.order(victim, order);
        field.until(60, |it| it.get::<Health>(victim).hurt.is_some());
        field.kill(wraith);
        field.run(70);
        let run = (field.at(victim).x / PIXEL - 400 + 8) / 16 * 16;
        assert_eq!(run, if flees { 192 } else { 0 }, "{kind:?} {order:?}");
    }
}
