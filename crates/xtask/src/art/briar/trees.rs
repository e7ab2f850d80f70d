//! Trunks, boughs and crowns.

use crate::art::kit::*;

/// A bole of twisted strands that spread into roots, leaving a gap towards -y for a door.
pub fn trunk(pen: Pen, radius: f32, height: f32, spread: f32, bark: Material) {
    pen.lathe(
        O,
        &[(radius * 1.1, 0.), (radius * 0.85, height * 0.4), (radius * 0.85, height)],
        bark.tone(-0.08),
    );
    for strand in 0..8 {
        let bearing = 218. + strand as f32 * 40.5;
        let reach = spread * (1. + jitter(strand, radius as i32) * 0.14);
        let swerve = jitter(strand, 2) * 16.;
        let root = [
            around(bearing + 30., radius * 1.05, height * 1.2),
            around(bearing + 12., radius * 0.68, height * 0.55),
            around(bearing, radius * 0.95, height * 0.16),
            around(bearing + swerve, (radius + reach) * 0.52, radius * 0.14),
            around(bearing - swerve * 0.4, reach, 0.),
        ];
        pen.vine(&root[..4], radius * 0.17, radius * 0.34, bark);
        pen.vine(&root[2..], radius * 0.36, 0.8, bark);
    }
}

/// A cloud of leaves, made of tufts over a dark core.
pub fn crown(pen: Pen, radii: Vec3, leaves: Material) {
    if pen.is_coarse() {
        pen.lump(v(0, 0, radii.z * 0.15), radii * 0.85, leaves);
        let size = radii * v(0.5, 0.5, 0.6);
        return pen
            .ring(5)
            .for_each(|(_, spoke)| spoke.lump(v(0, radii.y * 0.66, 0), size, leaves));
    }
    pen.egg(O, radii * 0.8, leaves.tone(-0.26));
    let size = 3.2 + radii.x * 0.12;
    let count = (radii.x * (radii.y + radii.z) / (size * size) * 1.7) as i32;
    for index in 0..count {
        let up = 1. - 1.3 * (index as f32 + 0.5) / count as f32;
        let out = around(index as f32 * 137.5, (1. - up * up).sqrt(), up);
        let at = out * radii * (0.84 + jitter(index, count) * 0.16);
        let tuft = pen.at(at).aim(out + v(0, 0, 0.9)).turn(index as f32 * 50.);
        let tone = up * 0.16 - 0.07 + jitter(index, 8) * 0.05;
        tuft.egg(O, v(0.7, 0.7, 0.45) * size, leaves.tone(tone));
        for (_, spoke) in tuft.ring(5) {
            let blade = [O, v(0.5, 0.75, 0), v(0, 1.55, -0.4), v(-0.5, 0.75, 0)];
            spoke.panel(&blade.map(|point| point * size), leaves.grain(Grain::Plain).tone(tone));
        }
    }
}

/// A branch that sags out from the pen and rises to `tip`.
pub fn bough(pen: Pen, tip: Vec3, radius: f32, bark: Material) {
    pen.vine(&[O, tip * v(0.6, 0.6, 0.35), tip], radius, radius * 0.4, bark);
}

/// Shelves of fungus on a trunk of this radius.
pub fn brackets(pen: Pen, radius: f32, material: Material) {
    for (bearing, z, size) in [(0., 0., 7.), (22., 6., 5.5), (-14., 10., 4.5)] {
        pen.egg(around(bearing, radius, z), v(size, size, 1.8), material);
    }
}

/// Branching tines that grow up and to the right.
pub fn antler(pen: Pen, material: Material) {
    let beam = [O, v(4, -1, 3.5), v(7.5, -2, 9), v(6.5, -1, 15)];
    pen.vine(&beam, 1.2, 0.5, material.bold());
    for (along, tine) in [(0.25, v(-1, 4, 4)), (0.5, v(4.5, 2, 3)), (0.7, v(-4, 1, 4))] {
        let at = curve(&beam, along);
        pen.cone(at, at + tine, 0.9, 0.35, material.bold());
    }
}
