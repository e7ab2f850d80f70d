//! The orcs' buildings: logs, hides, iron and tusks. Their fronts face -y.

use super::heads::{self, BONE};
use crate::art::crown::fittings::{barrel, flag};
use crate::art::crown::forge::anvil;
use crate::art::crown::gear::{axe, log};
use crate::art::kit::*;

const LOGS: Material = PLANKS.tone(-0.08);
const HIDE: Material = RUSSET.grain(Grain::Thatch).tone(-0.1);

fn tusk(pen: Pen, size: f32) {
    pen.scale(size).vine(&[O, v(0, 5, 6), v(0, 4, 15)], 2.2, 0.2, BONE);
}

/// Returns a pen at its peak.
fn hut(pen: Pen<'_>, radius: f32, height: f32) -> Pen<'_> {
    let rise = radius * 0.62;
    pen.lathe(O, &[(radius * 1.1, 0.), (radius * 1.04, 5.), (radius, 5.)], CRAG);
    pen.lathe(O, &[(radius, 0.), (radius * 0.9, height)], LOGS);
    let eaves = pen.at(v(0, 0, height));
    eaves.lathe(O, &[(radius * 1.2, -3.), (radius * 0.72, rise * 0.45)], HIDE);
    eaves.lathe(O, &[(radius * 0.8, rise * 0.36), (radius * 0.18, rise), (0., rise)], ROOF);
    for (_, spoke) in eaves.turn(30.).ring(6) {
        spoke.rod(v(0, radius * 1.25, -3), v(0, -radius * 0.1, rise + 6.), 1.4, TIMBER);
        tusk(spoke.at(v(0, radius * 1.15, -3)), 0.3 + radius / 55.);
    }
    eaves.at(v(0, 0, rise))
}

fn gate(pen: Pen, size: f32) {
    let pen = pen.scale(size);
    pen.block(O, v(13, 10, 16), DARK);
    pen.taper(v(0, 0, 16), v(20, 14, 6), (3., 14.), HIDE);
    heads::bull(pen.at(v(0, -6, 21)).turn(180.).scale(0.7), BONE);
    for side in pen.both() {
        side.rod(v(8, -5, 0), v(8, -5, 17), 2., TIMBER);
        tusk(side.at(v(11, -7, 0)).turn(130.), 1.);
    }
}

fn stakes(pen: Pen, radius: f32, count: i32) {
    for (index, spoke) in pen.turn(180.).ring(count).filter(|it| it.0 > 1 && it.0 < count - 1) {
        spoke.spike(v(0, radius, 0), v(0, radius + 7., 17. + jitter(index, 1) * 4.), 3., WOOD);
    }
}

fn brazier(pen: Pen, time: f32, glow: Material) {
    pen.lathe(O, &[(3., 0.), (1.5, 6.), (5., 11.)], IRON);
    pen.at(v(0, 0, 9)).scale(1. + wave(time) * 0.15).lathe(
        O,
        &[(3., 0.), (4., 3.), (0., 12.)],
        glow,
    );
}

pub fn hall(pen: Pen, time: f32, tier: i32) {
    let mut peak = hut(pen, 38., 24.);
    if tier > 0 {
        peak = hut(pen.at(v(0, 0, 34)), 21., 14. + tier as f32 * 8.);
    }
    flag(peak.scale(1.2), 20., time);
    gate(pen.at(v(0, -38, 0)), 1.35);
    stakes(pen, 50., 22);
    for side in pen.both() {
        brazier(side.at(v(24, -50, 0)), time, FIRE);
        if tier > 1 {
            hut(side.at(v(41, -20, 0)), 12., 40.);
        }
    }
}

pub fn burrow(pen: Pen, _: f32) {
    hut(pen, 22., 10.);
    gate(pen.at(v(0, -21, 0)), 0.7);
}

pub fn barracks(pen: Pen, time: f32) {
    pen.taper(v(0, 4, 0), v(62, 42, 24), (56., 36.), LOGS);
    pen.taper(v(0, 4, 22), v(72, 52, 12), (60., 26.), HIDE);
    pen.taper(v(0, 4, 33), v(64, 30, 14), (56., 2.), ROOF);
    for (side, x) in pen.both().into_iter().flat_map(|side| [12, 31].map(|x| (side, x))) {
        side.rod(v(x, -24, 21), v(x, 10, 54), 1.8, TIMBER);
        side.rod(v(x, 32, 21), v(x, -2, 54), 1.8, TIMBER);
        tusk(side.at(v(x + 3, -20, 20)).turn(180.), 0.8);
    }
    gate(pen.at(v(0, -19, 0)), 1.1);
    flag(pen.at(v(-34, -26, 0)), 44., time);
    axe(pen.at(v(27, -27, 4)).turn(90.).scale(1.6));
}

pub fn mill(pen: Pen, time: f32) {
    hut(pen.at(v(-10, 8, 0)), 26., 20.);
    gate(pen.at(v(-10, -18, 0)), 0.9);
    pen.lathe(v(26, 14, 0), &[(14., 0.), (11., 18.), (6., 26.), (6., 44.)], CRAG);
    brazier(pen.at(v(26, 14, 36)), time, FIRE);
    anvil(pen.at(v(20, -12, 0)));
    for (y, z) in [(-32, 3), (-26, 3), (-29, 8)] {
        log(pen, v(8, y, z), v(36, y, z), 3.);
    }
}

pub fn altar(pen: Pen, time: f32) {
    pen.lathe(O, &[(38., 0.), (36., 5.), (27., 5.), (25., 10.), (0., 10.)], CRAG);
    pen.disc(v(0, 0, 10.4), 17., TEAM);
    for (index, spoke) in pen.turn(45.).ring(4) {
        tusk(spoke.at(v(0, 30, 4)).turn(180.).pitch(-14.), if index % 3 == 0 { 3.4 } else { 2.2 });
    }
    brazier(pen.at(v(0, 0, 10)).scale(1.5), time, FOAM);
}

pub fn lodge(pen: Pen, time: f32) {
    pen.lathe(O, &[(32., 0.), (19., 26.)], SAPWOOD.grain(Grain::Folds));
    pen.lathe(O, &[(20., 25.), (4., 56.)], CLOTH);
    pen.ring(6).for_each(|(_, spoke)| spoke.turn(30.).rod(v(0, 35, 0), v(0, -4, 72), 1.5, TIMBER));
    gate(pen.at(v(0, -28, 0)), 0.9);
    pen.both().into_iter().for_each(|side| brazier(side.at(v(26, -30, 0)), time, WISP));
}

pub fn den(pen: Pen, time: f32) {
    flag(hut(pen.at(v(0, 12, 0)), 24., 16.), 14., time);
    gate(pen.at(v(0, -11, 0)), 1.);
    stakes(pen, 35., 20);
    barrel(pen.at(v(20, -20, 0)));
}

pub fn totem(pen: Pen, time: f32) {
    pen.lathe(O, &[(34., 0.), (30., 6.), (0., 6.)], CRAG);
    pen.cone(O, v(0, 0, 66), 13., 10., LOGS);
    [20, 44].into_iter().for_each(|z| pen.hoop(v(0, 0, z), 12., 3., TEAM));
    heads::bull(pen.at(v(0, -4, 66)).turn(180.).scale(2.6), WOOD);
    pen.both().into_iter().for_each(|side| brazier(side.at(v(22, -16, 6)), time, FIRE));
}

pub fn tower(pen: Pen, _: f32) {
    for (_, leg) in pen.turn(45.).ring(4) {
        leg.rod(v(0, 24, 0), v(0, 14, 52), 3., WOOD);
        leg.rod(v(0, 22, 8), v(16, 0, 42), 1.6, TIMBER);
    }
    hut(pen.at(v(0, 0, 48)), 18., 18.);
}
