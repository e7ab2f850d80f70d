//! The heads of everything that walks on two legs. Each is about 5 in radius, and takes its skin.

use crate::art::briar::folk::eyes;
use crate::art::briar::trees::antler;
use crate::art::crown::gear::{beard, face, great_helm, hood};
use crate::art::kit::*;

pub const BONE: Material = LINEN.tone(0.08);

pub type Head = fn(Pen, Material);

fn ears(head: Pen, tip: Vec3, skin: Material) {
    head.both().into_iter().for_each(|side| side.spike(v(3.8, 0, 0), tip, 1.6, skin));
}

fn horns(head: Pen, size: f32, material: Material) {
    for side in head.both() {
        side.at(v(3, 0, 3)).scale(size).vine(&[O, v(5, 0, 1.5), v(6.5, 2, 7)], 1.8, 0.2, material);
    }
}

fn tusks(head: Pen, length: f32) {
    for side in head.both() {
        side.spike(v(2.2, 4.6, -3), v(2.9, 5. + length * 0.4, length - 3.), 0.9, BONE.bold());
    }
}

pub fn squire(head: Pen, _: Material) {
    face(head, WOOD);
    head.lathe(v(0, -0.3, 1.6), &[(6.4, 0.), (4.9, 1.), (4., 3.4), (0., 5.4)], STEEL);
}

pub fn knight(head: Pen, _: Material) {
    great_helm(head, GOLD);
}

pub fn maiden(head: Pen, _: Material) {
    face(head, STRAW.tone(0.15));
    head.egg(v(0, -3, -3), v(5, 3, 7.5), STRAW.tone(0.15));
    head.hoop(v(0, 0, 2.6), 4.4, 0.7, GOLD);
}

pub fn wizard(head: Pen, _: Material) {
    face(head, LINEN);
    beard(head, 8., LINEN.tone(0.15));
    head.at(v(0, 0, 2.6)).pitch(-12.).lathe(O, &[(8.5, 0.), (4.2, 1.4), (0., 13.)], TEAM);
}

pub fn dwarf(head: Pen, _: Material) {
    face(head.scale(1.15), RUSSET);
    beard(head.scale(1.25), 7., RUSSET);
    head.lathe(v(0, 0, 2), &[(5.8, 0.), (4.6, 3.), (0., 5.)], STEEL);
    horns(head, 0.7, BONE);
}

pub fn hooded(head: Pen, _: Material) {
    face(head, TIMBER);
    hood(head, TEAM);
}

/// Nothing shows in the hood but eyes.
pub fn cowled(head: Pen, _: Material) {
    head.ball(O, 4.4, DARK);
    eyes(head, v(1.8, 4, 0.4), 0.9, WISP);
    hood(head, TEAM.tone(-0.1));
}

pub fn orc(head: Pen, skin: Material) {
    head.egg(v(0, 0.5, 0), v(4.8, 4.8, 4.6), skin);
    head.egg(v(0, 2.4, -2.8), v(4.4, 3.6, 2.6), skin.tone(-0.06));
    head.limb(v(-3, 4, 1.8), v(3, 4, 1.8), 1.1, 1.1, skin.tone(-0.14));
    head.vine(&[v(0, -1, 4), v(0, -3, 8), v(0, -7, 4)], 1.8, 0.8, DARK.tone(0.3));
    eyes(head, v(2, 4.6, 0.5), 0.7, FIRE);
    tusks(head.at(v(0, 0.8, 0.6)), 3.6);
    ears(head, v(8, -2, 2.5), skin);
}

pub fn raider(head: Pen, skin: Material) {
    orc(head, skin);
    head.lathe(v(0, 0, 2), &[(5.4, 0.), (4.2, 2.6), (0., 4.)], IRON);
    horns(head, 1., BONE);
}

/// Under a wolf's pelt.
pub fn seer(head: Pen, skin: Material) {
    orc(head, skin);
    let pelt = SMOKE.tone(0.2);
    head.egg(v(0, -1.5, 2), v(5.8, 5.8, 4.6), pelt);
    head.limb(v(0, 2, 4.5), v(0, 7.5, 3.6), 2.8, 1.6, pelt);
    ears(head.at(v(0, 0, 5)), v(4.5, -1, 5), pelt);
}

pub fn troll(head: Pen, skin: Material) {
    head.egg(v(0, 1.5, -0.5), v(3.6, 4.8, 4.8), skin);
    head.spike(v(0, 5, 0.5), v(0, 9.5, -2), 1.4, skin);
    head.egg(v(0, -1, 5), v(1.4, 5, 5), BLOOD.tone(0.1));
    eyes(head, v(1.8, 5.2, 1.2), 0.7, LIGHT);
    tusks(head.at(v(0, 1, -1)), 6.5);
    ears(head, v(11, -3, 3), skin);
}

pub fn bull(head: Pen, skin: Material) {
    head.egg(v(0, 2, -1), v(4.8, 5, 4.8), skin);
    head.limb(v(0, 4, -2), v(0, 8, -3.5), 3.4, 2.8, skin.tone(0.12));
    head.at(v(0, 10, -5)).pitch(90.).hoop(O, 1.4, 0.5, GOLD);
    head.egg(v(0, -3.5, -1), v(6, 5, 5.5), TIMBER);
    eyes(head, v(2.8, 5.6, 1), 0.6, FIRE);
    horns(head.at(v(0, 2, -1)), 1.35, BONE);
}

pub fn elf(head: Pen, skin: Material) {
    head.egg(O, v(3.9, 4.2, 4.9), skin);
    head.egg(v(0, -2, 0), v(4.6, 4.2, 5.8), PINE.tone(0.05));
    head.vine(&[v(0, -4, 2), v(0, -7, -3), v(0, -7, -11)], 3., 1., PINE.tone(0.05));
    eyes(head, v(1.7, 3.6, 0.4), 0.8, FOAM);
    ears(head, v(10, -4, 6), skin);
}

pub fn druid(head: Pen, skin: Material) {
    elf(head, skin);
    head.spike(v(0, 2.6, -3), v(0, 4.5, -11), 2.8, PINE.tone(0.05));
    head.both().into_iter().for_each(|side| antler(side.at(v(2, 0, 3.6)).scale(0.8), SAPWOOD));
}

pub fn skull(head: Pen, _: Material) {
    head.egg(v(0, 0, 0.8), v(4.2, 4.5, 4.3), BONE);
    head.block(v(0, 2.2, -4.6), v(4.4, 3.6, 3.4), BONE.tone(-0.1));
    head.block(v(0, 2.4, -3.4), v(4.6, 3.6, 0.7), DARK);
    eyes(head, v(1.9, 3.8, 0.4), 1., WISP);
}

pub fn crowned(head: Pen, skin: Material) {
    skull(head, skin);
    head.ring(5).for_each(|(_, spoke)| spoke.spike(v(0, 3.6, 3), v(0, 5, 11), 1.5, GOLD));
}

pub fn ghoul(head: Pen, skin: Material) {
    head.egg(v(0, 2, -1), v(4, 5, 4), skin);
    head.egg(v(0, 5, -3.5), v(3.2, 2.8, 2), BLOOD.tone(-0.2));
    eyes(head, v(1.9, 6, 0.4), 0.8, LIGHT);
    tusks(head.at(v(0, 2, -1)), 2.6);
    ears(head, v(8, -3, 2), skin);
}

pub fn demon(head: Pen, skin: Material) {
    head.egg(O, v(4, 4.4, 5), skin);
    eyes(head, v(1.8, 3.8, 0.5), 0.8, WISP);
    ears(head, v(8, -2, 2), skin);
    horns(head, 1.3, DARK.tone(0.35));
}

/// Of a dog, a rat or a bear.
pub fn snout(head: Pen, fur: Material) {
    head.egg(v(0, 1, 0), v(4.6, 4.6, 4.2), fur);
    head.limb(v(0, 3, -1), v(0, 8, -1.6), 2.8, 1.8, fur.tone(0.14));
    head.ball(v(0, 9.6, -1), 1., DARK.bold());
    eyes(head, v(2.2, 4.6, 1.4), 0.7, LIGHT);
    ears(head.at(v(0, 0, 2.5)), v(5, -1, 6), fur);
}

pub fn fish(head: Pen, skin: Material) {
    head.egg(v(0, 2, -3), v(7.5, 8, 6.5), skin);
    head.egg(v(0, 6.6, -5), v(5.6, 3.6, 1.6), DARK);
    for side in head.both() {
        side.ball(v(5, 6, 1), 2.2, LIGHT);
        side.spike(v(1, -2, 2), v(3, -9, 10), 1.6, FIRE.tone(-0.1));
    }
}

pub fn ogre(head: Pen, skin: Material) {
    head.egg(v(0, 1.5, -1), v(4.4, 4.4, 4.6), skin);
    head.egg(v(0, 3, -3.6), v(4.4, 3.4, 2.4), skin.tone(-0.06));
    head.spike(v(0, 2, 3), v(0, 4, 8), 1.4, BONE);
    eyes(head, v(1.8, 5.3, 0), 0.6, FIRE);
    tusks(head.at(v(0, 1, 0)), 2.6);
}

pub fn boulder(head: Pen, stone: Material) {
    head.at(v(0, 1, -5)).crag(2, 5.5, 9., stone);
    eyes(head, v(2, 5.6, -1), 0.9, FIRE);
}
