//! The buildings of the undead: black stone, bone and green fire. Their fronts face -y.

use super::heads::{self, BONE};
use crate::art::kit::*;

const BASALT: Material = DUSK.grain(Grain::Masonry).tone(-0.02);
const TRIM: Material = MENHIR.tone(0.05);

/// Returns a pen on top.
fn terraces(pen: Pen<'_>, side: f32, count: i32) -> Pen<'_> {
    let (mut top, mut side, height) = (pen, side, 5. + side * 0.1);
    for _ in 0..count {
        top.taper(O, v(side, side, height), (side * 0.86, side * 0.86), BASALT);
        top.block(v(0, 0, height - 2.6), v(side * 0.92, side * 0.92, 2), TEAM);
        top.block(v(0, -side * 0.47, 2), v(side * 0.22, 3, height * 0.4), WISP);
        (top, side) = (top.at(v(0, 0, height)), side * 0.7);
    }
    top
}

fn crystal(pen: Pen, size: f32, time: f32, glow: Material) {
    let gem = pen.at(v(0, 0, size * 1.5 + wave(time) * 1.5)).turn(time * 360.).scale(size);
    gem.taper(O, v(1, 1, 1.7), (0.02, 0.02), glow.tone(0.05));
    gem.taper(v(0, 0, -1.1), v(0.02, 0.02, 1.1), (1., 1.), glow.tone(-0.2));
}

fn obelisk(pen: Pen, height: f32) {
    pen.taper(O, v(9, 9, height), (5.5, 5.5), TRIM);
    pen.taper(v(0, 0, height), v(7, 7, 8), (0.1, 0.1), GOLD.tone(-0.15));
}

/// They curve in over the middle.
fn ribs(pen: Pen, count: i32, radius: f32, height: f32) {
    for (_, spoke) in pen.turn(180. / count as f32).ring(count) {
        let curve =
            [v(0, radius, 0), v(0, radius * 1.15, height * 0.55), v(0, radius * 0.6, height)];
        spoke.vine(&curve, 1.6 + height * 0.045, 0.3, BONE);
    }
}

fn portal(pen: Pen, size: f32) {
    let pen = pen.scale(size);
    pen.taper(O, v(22, 12, 22), (16., 10.), TRIM);
    pen.taper(v(0, -1.5, 0), v(12, 10, 16), (8., 9.), WISP.tone(-0.25));
    heads::skull(pen.at(v(0, -4, 24)).turn(180.).scale(1.2), BONE);
}

pub fn necropolis(pen: Pen, time: f32, tier: i32) {
    pen.lathe(O, &[(40., 0.), (36., 4.), (28., 4.)], TRIM);
    pen.disc(v(0, 0, 3), 29., WISP.tone(-0.25));
    let afloat = pen.at(v(0, 0, 30. + wave(time) * 1.5));
    afloat.taper(v(0, 0, -20), v(24, 24, 20), (76., 76.), BASALT);
    let top = terraces(afloat, 80., 3 + tier.min(1));
    crystal(top, 8. + tier as f32 * 2., time, if tier > 1 { HEX } else { WISP });
    portal(afloat.at(v(0, -35, 0)), 0.95);
    for (_, corner) in afloat.ring(4) {
        obelisk(corner.at(v(37, 37, -8)), 28. + tier as f32 * 14.);
    }
    ribs(pen, 4, 50., 30.);
}

pub fn ziggurat(pen: Pen, time: f32, glow: Option<Material>) {
    let top = terraces(pen, 50., 3);
    match glow {
        Some(glow) => {
            ribs(top, 4, 10., 26.);
            crystal(top.at(v(0, 0, 10)), 10., time, glow);
        }
        None => crystal(top, 7., time, WISP),
    }
    ribs(pen, 4, 30., 20.);
}

pub fn crypt(pen: Pen, _: f32) {
    let floor = terraces(pen, 74., 1);
    floor.block(v(0, 4, 0), v(42, 46, 22), BASALT);
    floor.taper(v(0, 4, 22), v(50, 52, 20), (2., 48.), ROOF.tone(-0.1));
    portal(floor.at(v(0, -20, 0)), 1.15);
    floor.ring(4).for_each(|(_, corner)| obelisk(corner.at(v(28, 28, -4)), 34.));
    [-10, 4, 18].into_iter().for_each(|y| floor.spike(v(0, y, 40), v(0, y, 56), 2.6, BONE));
}

pub fn graveyard(pen: Pen, time: f32) {
    pen.lathe(O, &[(42., 0.), (36., 4.), (0., 6.)], EARTH.tone(-0.25));
    crystal(terraces(pen.at(v(0, 16, 3)), 32., 3), 5., time, WISP);
    for index in 0..7 {
        let grave = pen.at(around(80. + index as f32 * 33., 27., 3.)).roll(jitter(index, 1) * 12.);
        grave.taper(O, v(8, 3, 12 + index % 3 * 3), (6., 3.), STONE);
    }
}

pub fn altar(pen: Pen, time: f32) {
    let top = terraces(pen, 66., 2);
    ribs(top.at(v(0, 0, -10)), 6, 24., 52.);
    heads::crowned(top.at(v(0, 0, 20. + wave(time) * 2.)).turn(180.).scale(2.4), BONE);
}

pub fn temple(pen: Pen, time: f32) {
    let floor = terraces(pen, 72., 1);
    floor.lathe(O, &[(24., 0.), (20., 30.), (25., 34.)], BASALT);
    floor.lathe(v(0, 0, 34), &[(25., 0.), (17., 12.), (4., 20.), (0., 20.)], ROOF.tone(-0.1));
    crystal(floor.at(v(0, 0, 54)), 7., time, HEX);
    portal(floor.at(v(0, -22, 0)), 1.);
    ribs(floor, 4, 36., 50.);
}

pub fn pit(pen: Pen, time: f32) {
    pen.lathe(O, &[(40., 0.), (36., 14.), (27., 14.), (25., 6.)], BASALT);
    pen.hoop(v(0, 0, 14), 32., 2.4, TEAM);
    pen.disc(v(0, 0, 8), 27., BLOOD.glowing().tone(-0.25));
    ribs(pen, 8, 36., 46.);
    crystal(pen.at(v(0, 0, 14)), 7., time, BLOOD.glowing());
}

/// Stands round a gold mine.
pub fn haunt(pen: Pen, time: f32) {
    ribs(pen, 5, 46., 74.);
    pen.hoop(v(0, 0, 3), 48., 2.4, TEAM);
    crystal(pen.at(v(0, 0, 68)), 9., time, WISP);
}
