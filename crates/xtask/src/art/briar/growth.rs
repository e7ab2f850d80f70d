//! The small things that grow, stand and glimmer wherever the Briar lives.

use crate::art::building::patch;
use crate::art::kit::*;

/// Deep moss with ferns and flowers round its edge.
pub fn bed(pen: Pen, radius: f32) {
    patch(pen, radius, MOSS.grain(Grain::Rough).tone(-0.14));
    let plants = radius * if pen.is_coarse() { 0.15 } else { 0.45 };
    for index in 0..plants as i32 {
        let at = around(index as f32 * 137.5, radius * (0.8 + jitter(index, 5) * 0.1), 0.);
        match index % 4 {
            0 => fern(pen.at(at).turn(index as f32 * 40.), 8., LEAF),
            1 => pen.ball(at.with_z(1.5), 1.3, ROSE.tone(0.2).soft()),
            _ => pen.lump(at, v(4.5, 4, 2), MOSS.tone(0.04).soft()),
        }
    }
}

pub fn fern(pen: Pen, size: f32, material: Material) {
    for (_, frond) in pen.ring(6) {
        frond.pitch(35.).leaf(size, size * 0.38, size * 0.4, material);
    }
}

/// A spotted dome, whose rim is at the pen.
pub fn cap(pen: Pen, radius: f32, material: Material) {
    let dome = pen.scale(radius);
    dome.lathe(O, &[(0.95, -0.08), (1., 0.06), (0.82, 0.4), (0.45, 0.66), (0., 0.74)], material);
    dome.disc(O, 0.95, SAPWOOD);
    for (index, spot) in dome.turn(20.).ring(7) {
        let (at, tilt) =
            if index % 2 == 0 { (v(0, 0.82, 0.38), 52.) } else { (v(0, 0.45, 0.64), 24.) };
        spot.at(at).pitch(tilt).egg(O, v(0.17, 0.17, 0.06), LINEN.tone(0.2));
    }
}

pub fn toadstool(pen: Pen, size: f32, material: Material) {
    pen.cone(O, v(0, 0, size * 1.3), size * 0.42, size * 0.28, LINEN);
    cap(pen.at(v(0, 0, size * 1.25)).pitch(-8.), size, material);
}

/// A stem through the points, set with thorns.
pub fn bramble(pen: Pen, points: &[Vec3], radius: f32, material: Material) {
    pen.vine(points, radius, radius * 0.3, material);
    let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let count = (length / (radius * 1.5 + 2.)) as i32;
    for index in (1..count).step_by(if pen.is_coarse() { 2 } else { 1 }) {
        let along = index as f32 / count as f32;
        let (at, size) = (curve(points, along), radius * (1. - along * 0.55));
        let out = pen.at(at).aim(curve(points, along + 0.02) - at).turn(index as f32 * 137.);
        out.spike(v(0, size * 0.5, 0), v(0, size * 1.8 + 2., size), size * 0.4 + 0.4, THORN);
    }
}

/// A standing stone with a glowing rune on the side that faces -y.
pub fn menhir(pen: Pen, seed: i32, height: f32, glow: Material) {
    let width = 5. + height * 0.2;
    let stone = pen.roll(jitter(seed, 1) * 5.);
    stone.taper(O, v(width, 7, height * 0.86), (width * 0.85, 6.), MENHIR);
    stone.taper(
        v(0, 0, height * 0.86),
        v(width * 0.85, 6, height * 0.14),
        (width * 0.4, 4.),
        MENHIR,
    );
    stone.lump(v(-1, 0, 1), v(width * 0.7, 5.5, 4), MOSS);
    let strokes = [v(-2, -3.5, -5), v(2.2, -3.5, -1.5), v(-2.2, -3.5, 1.5), v(1.5, -3.5, 5)];
    for pair in strokes.windows(2) {
        stone.at(v(0, 0, height * 0.52)).rod(pair[0], pair[1], 0.75, glow);
    }
}

/// Lights that drift round in a ring, each reaching the next one's place as the loop ends.
pub fn wisps(pen: Pen, count: i32, radius: f32, time: f32, glow: Material) {
    for index in 0..count {
        let turns = (index as f32 + time) / count as f32;
        pen.ball(around(turns * 360., radius, wave(turns * 3.) * 4.), 1.5, glow.tone(0.15));
    }
}

/// A glowing fruit that hangs from the pen.
pub fn lantern(pen: Pen, drop: f32, time: f32) {
    let fruit = v(wave(time + drop * 0.13) * 0.8, 0, -drop);
    pen.rod(O, fruit, 0.5, PINE);
    pen.egg(fruit, v(2.6, 2.6, 3.4), AMBER.glowing().tone(0.14));
}

/// A great dyed leaf that hangs from the pen: the Briar's banner.
pub fn pennant(pen: Pen, length: f32, time: f32) {
    let hung = pen.pitch(186.).roll(wave(time) * 3.);
    hung.leaf(length, length * 0.5, 1., TEAM.tone(0.16));
    hung.rod(v(0, 0.4, 0), v(0, 1, length * 0.8), 0.55, SAPWOOD.tone(0.2));
}

/// A pointed opening that faces -y, framed by two roots.
pub fn hollow(pen: Pen, width: f32, height: f32, inside: Material) {
    pen.egg(v(0, 1, height * 0.25), v(width * 0.56, 3.6, height * 0.75), DARK);
    pen.egg(v(0, -0.6, height * 0.2), v(width * 0.36, 3, height * 0.58), inside);
    for side in pen.both() {
        let frame =
            [v(width * 0.7, -4, 0), v(width * 0.56, -2, height * 0.55), v(-1, 0, height * 1.08)];
        side.vine(&frame, 2.8, 1.8, SAPWOOD.grain(Grain::Bark));
    }
}
