//! Trees, doodads, items, missiles and spells.

use super::{Design, Habit};
use crate::art::briar::growth::{cap, fern, menhir, toadstool};
use crate::art::crown::fittings::{barrel, chest, fence};
use crate::art::effects::{flames, missiles, spells};
use crate::art::kit::*;

/// A forest has thousands, so these are the plainest shapes of all.
fn conifer(pen: Pen, needles: Material) {
    pen.lathe(O, &[(5.5, 0.), (3., 30.)], BARK.grain(Grain::Plain));
    for (z, radius, tone) in [(14., 27., -0.2), (30., 22., -0.2), (46., 16.5, 0.), (62., 11., 0.)] {
        for (_, bough) in pen.at(v(0, 0, z)).turn(z * 9.).ring(7) {
            let (tip, top) = (v(0, radius, 0), v(0, 0, 18. + radius * 0.5));
            let notch = |side: f32| around(side * 360. / 14., radius * 0.62, 5.);
            bough.panel(&[top, tip, notch(-1.)], needles.tone(tone));
            bough.panel(&[top, notch(1.), tip], needles.tone(tone));
        }
    }
}

fn broadleaf(pen: Pen, leaves: Material) {
    pen.lathe(O, &[(8., 0.), (4.5, 9.), (3.5, 46.)], BARK.grain(Grain::Plain));
    pen.lump(v(0, 0, 66), v(19, 19, 17), leaves);
    pen.ring(3)
        .for_each(|(index, spoke)| spoke.lump(v(0, 13, 44 + index * 3), v(16, 16, 13), leaves));
}

fn palm(pen: Pen) {
    pen.vine(&[O, v(4, 0, 30), v(0, 2, 62)], 5., 2.6, WOOD);
    for (index, frond) in pen.at(v(0, 2, 60)).ring(10) {
        let (pitch, tone) = if index % 2 == 0 { (48., -0.16) } else { (20., -0.3) };
        frond.pitch(pitch + jitter(index, 0) * 10.).leaf(31., 11., 19., LEAF.tone(tone));
    }
}

fn wall(pen: Pen, gate: bool) {
    for side in pen.both() {
        side.block(
            v(if gate { 70 } else { 20 }, 0, 0),
            v(24, 26, if gate { 84 } else { 44 }),
            MASONRY,
        );
    }
    match gate {
        true => pen.block(O, v(120, 9, 68), PLANKS),
        false => pen.block(O, v(20, 16, 32), MASONRY),
    }
}

fn still(name: &'static str, draw: fn(Pen)) -> Design {
    Design::new(name, Habit::Lies, 1., move |pen, _| draw(pen))
}

fn tree(name: &'static str, draw: fn(Pen)) -> Design {
    Design::new(name, Habit::Grows, 1., move |pen, _| draw(pen))
}

fn spell(name: &'static str, draw: fn(Pen, f32)) -> Design {
    Design::new(name, Habit::Shines, 1.1, move |pen, pose| draw(pen, pose.time()))
}

/// It serves as a missile too, so it has no front.
fn orb(pen: Pen, time: f32, glow: Material) {
    pen.ball(O, 4., glow.tone(0.2));
    pen.scale(1. + wave(time) * 0.15).ball(O, 7.5, glow.sheer(0.4));
    for (index, spoke) in pen.turn(time * 360.).roll(30.).ring(5) {
        spoke.at(v(0, 11, wave(time + index as f32 * 0.4) * 5.)).ball(O, 1.6, glow);
    }
}

/// Shards fall from the sky and burst.
fn downpour(pen: Pen, time: f32, glow: Material) {
    for (index, spoke) in pen.ring(3) {
        let age = (time * 1.2 + index as f32 * 0.12).min(1.);
        let shard = pen.at(around(index as f32 * 120., 14., 0.) + v(30, 0, 150) * (1. - age));
        shard.spike(v(4, 0, 22), O, 4., glow.tone(0.2));
        shard.spike(v(4, 0, 22), v(12, 0, 64), 4.5, glow.sheer(0.4));
        let splash = spoke.at(v(0, 14, 1)).scale((age - 0.6).max(0.01) * 2.5);
        splash.lathe(O, &[(13., 0.), (11., 5.), (7., 0.)], glow.sheer(0.3));
    }
}

fn aura(pen: Pen, time: f32) {
    pen.lathe(v(0, 0, 3), &[(22., 0.), (18., 0.)], LIGHT.sheer(0.6));
    for (_, spoke) in pen.turn(time * 360.).ring(6) {
        spoke.panel(&[v(-4, 22, 3), v(0, 29, 3), v(4, 22, 3)], LIGHT.sheer(0.5));
    }
}

fn blast(pen: Pen, time: f32) {
    pen.scale(0.3 + time * 1.6).lathe(
        v(0, 0, 2),
        &[(24., 0.), (21., 5.), (16., 0.)],
        FIRE.sheer(0.3),
    );
    for (_, spoke) in pen.ring(7) {
        spoke.at(v(0, 4. + time * 26., 6. + time * 14.)).scale(1.1 - time).ball(
            O,
            8.,
            FIRE.sheer(0.1),
        );
    }
}

#[rustfmt::skip]
pub fn all() -> Vec<Design> {
    vec![
        tree("lordaerontree", |pen| conifer(pen, FOLIAGE)),
        tree("snowtree", |pen| conifer(pen, STEEL.grain(Grain::Leaves).tone(0.2))),
        tree("ashentree", |pen| broadleaf(pen, PINE.grain(Grain::Leaves))),
        tree("falltree", |pen| broadleaf(pen, RUSSET.grain(Grain::Leaves))),
        tree("citytree", |pen| broadleaf(pen, FOLIAGE)),
        tree("palmtree", palm),
        tree("shroomtree", |pen| { pen.cone(O, v(0, 0, 50), 9., 6., LINEN); cap(pen.at(v(0, 0, 48)), 26., VIOLET) }),
        still("rock", |pen| { pen.crag(1, 15., 20., CRAG); pen.at(v(13, -9, 0)).crag(2, 8., 10., CRAG) }),
        still("shrub", |pen| { pen.lump(v(0, 0, 5), v(11, 11, 9), FOLIAGE.tone(-0.1)); fern(pen.at(v(9, -7, 0)), 12., LEAF) }),
        still("flower", |pen| { fern(pen, 11., LEAF); pen.ring(3).for_each(|(_, it)| it.ball(v(0, 5, 10), 2., ROSE)) }),
        still("mushroom", |pen| toadstool(pen, 7., BLOOD)),
        still("lily", |pen| pen.ring(3).for_each(|(_, it)| it.disc(v(0, 9, 1), 6., LEAF))),
        still("crate", |pen| { chest(pen, 15.); barrel(pen.at(v(14, -4, 0)).scale(1.5)) }),
        still("fence", |pen| fence(pen.scale(1.6), v(-14, 0, 0), v(14, 0, 0))),
        still("pillar", |pen| menhir(pen.scale(1.5), 1, 30., FOAM)),
        still("wall", |pen| wall(pen, false)),
        still("gate", |pen| wall(pen, true)),
        still("bridge", |pen| pen.block(O, v(120, 260, 6), STRAKES)),
        still("treasure", |pen| { pen.block(O, v(18, 12, 9), STRAKES); pen.rod(v(-9, 0, 9), v(9, 0, 9), 6., WOOD); pen.both().into_iter().for_each(|it| it.rod(v(5, 0, 9), v(7.5, 0, 9), 6.8, GOLD)) }),
        still("nothing", |_| {}),
        spell("arrow", missiles::bolt),
        spell("spear", missiles::javelin),
        spell("boulder", missiles::boulder),
        spell("fire", |pen, time| orb(pen, time, FIRE)),
        spell("frost", |pen, time| orb(pen, time, FOAM)),
        spell("shadow", |pen, time| orb(pen, time, HEX)),
        spell("poison", |pen, time| orb(pen, time, WISP)),
        spell("hail", |pen, time| downpour(pen, time, FOAM)),
        spell("meteor", |pen, time| downpour(pen, time, FIRE)),
        spell("blaze", |pen, time| flames(pen, 11., time, FIRE)),
        spell("holy", spells::mend),
        spell("shield", spells::ward),
        spell("roots", spells::entangle),
        spell("frenzy", spells::frenzy),
        spell("aura", aura),
        spell("blast", blast),
    ]
}
