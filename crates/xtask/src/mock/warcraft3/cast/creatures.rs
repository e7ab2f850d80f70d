//! What has more legs than two, or wings, or none.

use super::heads::{self, BONE, Head};
use crate::art::beast::Beast;
use crate::art::briar::folk::eyes;
use crate::art::flight::soar;
use crate::art::kit::*;

/// Returns a pen at its back.
pub fn hound<'a>(pen: Pen<'a>, pose: Pose, coat: Material, girth: f32, head: Head) -> Pen<'a> {
    let beast =
        Beast { reach: 8.5, height: 14., girth, legs: girth * 0.33, coat, foot: coat.tone(-0.2) };
    let body = beast.stand(pen, pose);
    body.egg(v(0, 8, 2), v(1.15, 1, 1.2) * girth, coat.tone(0.1));
    body.vine(&[v(0, -11, 2), v(0, -17, 3), v(pose.gait(0.2) * 3., -22, 0)], 2.2, 0.8, coat);
    beast.drape(body, -6., 2., 1., TEAM);
    let neck = body.at(v(0, 10. + girth, 4)).scale(girth / 5.6).pitch(pose.mix(0., -22., 14.));
    head(neck, coat);
    neck.face(v(0, 2, 0), 10.);
    body.at(v(0, -2, girth))
}

pub fn spider(pen: Pen, pose: Pose, shell: Material, horned: bool) {
    let fall = pose.fall();
    let body = pen
        .at(v(0, pose.mix(0., -2., 5.), 11. - fall * 7. + pose.breath()))
        .pitch(pose.mix(0., -24., 10.));
    body.egg(v(0, -10, 3), v(8.5, 11, 7.5), shell);
    body.egg(v(0, -9, 6), v(5, 8, 5.4), TEAM);
    body.egg(v(0, 3, 1), v(6, 7, 5), shell.tone(0.1));
    let head = body.at(v(0, 11, 2));
    head.ball(O, 4., shell);
    head.face(O, 10.);
    eyes(head, v(1.8, 3.4, 1), 0.9, WISP);
    if horned {
        head.vine(&[v(0, 0, 2), v(0, 6, 7), v(0, 5, 17)], 3., 0.4, GOLD);
    }
    for (side, lag) in [(1., 0.), (-1., 0.5)] {
        head.spike(v(side * 2., 3, -2), v(side, 8, -5), 1.3, BONE);
        for leg in [-1., 0., 1.] {
            let (lag, hip) = (lag + leg * 0.5, pen.locate(body, v(side * 4., 2. + leg * 3., 0)));
            let lift = pose.gait(lag - 0.25).max(0.) * 4. + fall * 10.;
            let foot = v(side * (19. - fall * 9.), leg * 15. + pose.gait(lag) * 5., lift);
            let knee = hip.midpoint(foot) + v(side * 2., 0, 10);
            pen.limb(hip, knee, 1.8, 1.5, shell);
            pen.spike(knee, foot, 1.6, shell.tone(0.14));
        }
    }
}

/// Of skin, on both sides of the pen.
pub fn wings(pen: Pen, raised: f32, span: f32, bone: Material) {
    for side in pen.both() {
        let wing = side.at(v(3, 0, 0)).roll(-raised).scale(span / 30.);
        let wrist = v(13, 6, 2);
        wing.limb(O, wrist, 2., 1.4, bone);
        let tips = [v(30, 2, -1), v(24, -10, -2), v(13, -13, -1), v(0, -9, 0)];
        for (index, pair) in tips.windows(2).enumerate() {
            let web = TEAM.tone(-0.06 * index as f32);
            wing.panel(&[wrist, pair[0], pair[0].midpoint(pair[1]).lerp(wrist, 0.2), pair[1]], web);
            wing.spike(wrist, pair[0], 1.1, bone);
        }
        wing.panel(&[O, wrist, tips[3]], TEAM.tone(-0.15));
    }
}

/// Returns a pen at its back.
pub fn drake<'a>(pen: Pen<'a>, pose: Pose, hide: Material, glow: Material) -> Pen<'a> {
    let (body, raised) = soar(pen, pose);
    body.egg(O, v(5.6, 11, 5.4), hide);
    body.vine(&[v(0, -8, 0), v(0, -18, -2), v(0, -30, 1)], 4., 0.5, hide);
    body.vine(&[v(0, 7, 1), v(0, 13, 3), v(0, 17, 7)], 4., 2.6, hide);
    let head = body.at(v(0, 19, 7.5)).pitch(pose.mix(8., -25., 25.));
    head.limb(O, v(0, 8, -0.5), 3.6, 2., hide.tone(0.08));
    head.face(v(0, 3, 0), 10.);
    eyes(head, v(2.4, 3.4, 1.6), 0.8, glow);
    for (side, cheek) in body.both().into_iter().zip(head.both()) {
        cheek.spike(v(2, -1, 2), v(4, -9, 6), 1.3, BONE);
        side.limb(v(4, -4, -3), v(5, -8, -10), 2.4, 1.2, hide);
    }
    [-16, -10, -4].into_iter().for_each(|y| body.spike(v(0, y, 1), v(0, y - 3, 8), 1.6, BONE));
    wings(body.at(v(0, 4, 3)), raised, 32., hide);
    body.at(v(0, -1, 5)).scale(0.8)
}

/// A light with motes about it.
pub fn wisp(pen: Pen, pose: Pose) {
    let heart = pen.at(v(0, 0, 20. + wave(pose.time()) * 2.)).scale(1. - pose.dying() * 0.9);
    heart.ball(O, 4.6, FOAM.tone(0.2));
    heart.ball(O, 8., FOAM.sheer(0.6));
    heart.face(O, 11.);
    for (index, spoke) in heart.roll(25.).turn(pose.time() * 360.).ring(3) {
        spoke.vine(&[v(0, 11, index), v(-7, 8, 0), v(-11, 0, -2)], 1.8, 0.2, TEAM.tone(0.2));
    }
}

/// A trunk with arms, on a whirl in place of legs.
pub fn spirit(pen: Pen, pose: Pose, stuff: Material) {
    let pen = pen.at(v(0, 0, wave(pose.time()) - pose.fall() * 36.));
    pen.turn(pose.time() * 360.).lathe(
        O,
        &[(7., 0.), (3., 5.), (5., 14.), (8., 22.)],
        stuff.tone(-0.12),
    );
    pen.hoop(v(0, 0, 15), 5.6, 1.4, TEAM);
    let chest = pen.at(v(0, pose.mix(0., -2., 4.), 24)).pitch(pose.mix(6., -14., 22.));
    chest.egg(O, v(9.5, 7, 7), stuff);
    let head = chest.at(v(0, 3, 9));
    head.ball(O, 4.4, stuff.tone(0.1));
    head.face(O, 10.);
    eyes(head, v(1.8, 3.8, 0.4), 0.9, LIGHT);
    for side in chest.both() {
        side.at(v(9, 0, 3)).pitch(pose.mix(-15., -150., -70.)).limb(
            O,
            v(4, 0, -14),
            3.6,
            3.,
            stuff,
        );
    }
}

pub fn totem(pen: Pen, glow: Material) {
    pen.cone(O, v(0, 0, 24), 2., 1.4, WOOD);
    heads::skull(pen.at(v(0, 0, 25)).scale(0.8), BONE);
    pen.ball(v(0, 0, 33), 2.8, glow);
    pen.face(v(0, 0, 26), 11.);
    pen.both().into_iter().for_each(|side| side.at(v(1, 0, 20)).roll(115.).leaf(11., 4., 0., TEAM));
}

pub fn airship(pen: Pen, pose: Pose, gas: bool) {
    let (craft, _) = soar(pen, Pose::REST);
    craft.egg(O, v(6, 13, 5), STRAKES);
    craft.block(v(0, -15, 0), v(1, 7, 9), TEAM);
    heads::dwarf(craft.at(v(0, 1, 7)).scale(0.7), SKIN);
    craft.face(v(0, 1, 7), 12.);
    match gas {
        true => craft.egg(v(0, 0, 22), v(12, 22, 11), CLOTH),
        false => craft.block(v(0, 3, 0), v(40, 8, 1.2), TEAM),
    }
    for (_, blade) in craft.at(v(0, 14, 0)).pitch(90.).turn(pose.time() * 720.).ring(3) {
        blade.block(v(0, 4, 0), v(2.4, 8, 0.6), STEEL);
    }
}
