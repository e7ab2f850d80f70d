//! Gathering and building, race by race.

use muster_mechanics::{Order, Source};

use super::*;

fn mine(field: &mut Field, workers: &[SimId], mine: SimId) {
    workers.iter().for_each(|&it| field.order(it, Order::Gather(Source::Deposit(mine))).unwrap());
}

#[test]
fn a_worker_brings_ten_gold_a_trip() {
    let (mut field, [_, pit, worker]) = plan().place([
        ("htow", US, 1024, 1024),
        ("ngol", NOBODY, 1792, 1024),
        ("hpea", US, 1400, 1024),
    ]);
    mine(&mut field, &[worker], pit);
    field.until(200, |it| it.stock(US)[0] > RICH);
    assert_eq!(field.stock(US), [RICH + 10, RICH]);
}
