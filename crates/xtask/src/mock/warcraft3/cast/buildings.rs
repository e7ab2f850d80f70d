//! The four races' buildings, and the neutral ones.

use super::{Design, Habit, barrow, camp};
use crate::art::briar::growth::{bramble, wisps};
use crate::art::building as marches;
use crate::art::crown::fittings::{barrel, chest, flag};
use crate::art::crown::gear::sword;
use crate::art::crown::walls::{battlements, stonework};
use crate::art::kit::*;

/// Marches' plots are 4, 3 and 2 cells wide, and these are 16, 12 and 4 cells of pathing.
const HALL: f32 = 1.25;
const USUAL: f32 = 1.25;
const SMALL: f32 = 0.92;

fn timed(draw: impl Fn(Pen, f32) + Sync) -> impl Fn(Pen, Pose) + Sync {
    move |pen, pose| draw(pen, pose.time())
}

fn building(name: &'static str, size: f32, draw: impl Fn(Pen, f32) + Sync + 'static) -> Design {
    Design::new(name, Habit::Stands, size, timed(draw))
}

fn tiers(name: &'static str, draw: fn(Pen, f32, i32)) -> Design {
    building(name, HALL, move |pen, time| draw(pen, time, 0))
        .or("Upgrade First", HALL, timed(move |pen, time| draw(pen, time, 1)))
        .or("Upgrade Second", HALL, timed(move |pen, time| draw(pen, time, 2)))
}

fn turret(pen: Pen, time: f32, top: fn(Pen)) {
    pen.taper(O, v(36, 36, 12), (28., 28.), MASONRY);
    let roof = stonework(pen, v(26, 26, 56));
    roof.block(O, v(34, 34, 4), TEAM);
    battlements(roof.at(v(0, 0, 4)), 32., 32.);
    flag(roof.at(v(14, 14, 4)), 24., time);
    top(roof.at(v(0, 0, 12)));
}

fn altar(pen: Pen, time: f32) {
    pen.taper(O, v(64, 64, 8), (58., 58.), MASONRY);
    pen.block(v(0, 0, 8), v(40, 40, 2), TEAM);
    sword(stonework(pen, v(22, 22, 24)).at(v(0, 0, 46)).roll(180.).turn(90.).scale(2.), 26., BLADE);
    pen.ring(4).for_each(|(_, corner)| flag(corner.at(v(26, 26, 8)), 30., time));
}

fn stall(pen: Pen, time: f32) {
    pen.block(v(0, 10, 0), v(48, 26, 26), PLANKS);
    pen.block(v(0, -16, 0), v(44, 8, 11), STRAKES);
    for stripe in 0..6 {
        let cloth = if stripe % 2 == 0 { TEAM } else { LINEN };
        pen.taper(v(stripe * 9 - 22, 0, 26), v(9, 54, 14), (9., 2.), cloth);
    }
    for side in pen.both() {
        side.rod(v(24, -24, 0), v(24, -24, 27), 1.4, WOOD);
        side.lathe(v(10, -16, 11), &[(3., 0.), (3., 3.), (1., 5.), (1., 8.)], HEX);
    }
    barrel(pen.at(v(32, -14, 0)));
    chest(pen.at(v(-32, -10, 0)), 10.);
    flag(pen.at(v(0, 0, 40)), 14., time);
}

fn well(pen: Pen, time: f32, glow: Material) {
    pen.lathe(O, &[(27., 0.), (25., 11.), (20., 11.), (19., 6.)], MENHIR);
    pen.hoop(v(0, 0, 6), 26., 1.6, TEAM);
    pen.disc(v(0, 0, 8), 21., glow);
    for side in pen.both() {
        side.vine(&[v(22, 10, 0), v(21, 13, 30), v(-3, 14, 46)], 4., 1.5, BARK);
    }
    wisps(pen.at(v(0, 0, 22)), 4, 10., time, glow);
}

fn entangled(pen: Pen, time: f32) {
    marches("gold_mine")(pen, 0.);
    for (_, spoke) in pen.turn(36.).ring(5) {
        bramble(spoke, &[v(0, 48, 0), v(10, 40, 34), v(-6, 8, 68)], 6., BARK);
        spoke.at(v(8, 40, 34)).pitch(50.).leaf(20., 11., 3., TEAM);
    }
    wisps(pen.at(v(0, 0, 70)), 4, 20., time, FOAM);
}

#[rustfmt::skip]
pub fn all() -> Vec<Design> {
    vec![
        tiers("townhall", |pen, time, tier| marches(["hall", "keep", "citadel"][tier as usize])(pen, time)),
        building("farm", SMALL, marches("cottage")),
        building("humanbarracks", USUAL, marches("barracks")),
        building("lumbermill", USUAL, marches("sawmill")),
        building("blacksmith", 1., marches("forge")),
        building("workshop", USUAL, marches("workshop")),
        building("sanctum", USUAL, marches("chapel")),
        building("aviary", USUAL, marches("aerie")),
        building("altarofkings", USUAL, altar),
        building("humantower", SMALL, |pen, time| turret(pen, time, |_| {}))
            .or("Upgrade First", SMALL, timed(marches("watchtower")))
            .or("Upgrade Second", SMALL, timed(|pen, time| turret(pen, time, |top| top.cone(v(0, 8, 0), v(0, -22, 8), 6., 4.5, IRON))))
            .or("Upgrade Third", SMALL, timed(|pen, time| turret(pen, time, |top| top.egg(v(0, 0, 10), v(7, 7, 13), HEX)))),

        tiers("greathall", camp::hall),
        building("burrow", SMALL, camp::burrow),
        building("orcbarracks", USUAL, camp::barracks),
        building("warmill", USUAL, camp::mill),
        building("altarofstorms", USUAL, camp::altar),
        building("lodge", USUAL, camp::lodge),
        building("beastiary", USUAL, camp::den),
        building("taurentotem", USUAL, camp::totem),
        building("watchtower", SMALL, camp::tower),

        building("treeoflife", HALL, marches("heartwood")),
        building("moonwell", SMALL, |pen, time| well(pen, time, FOAM)),
        building("ancientofwar", USUAL, marches("den")),
        building("ancientoflore", USUAL, marches("glade")),
        building("ancientofwind", USUAL, marches("roost")),
        building("altarofelders", USUAL, marches("hex_circle")),
        building("huntershall", USUAL, marches("root_cellar")),
        building("protector", 1.1, marches("thorn_spire")),
        building("entangled", 1.35, entangled),

        tiers("necropolis", barrow::necropolis),
        building("ziggurat", 1.1, |pen, time| barrow::ziggurat(pen, time, None))
            .or("Upgrade First", 1.1, timed(|pen, time| barrow::ziggurat(pen, time, Some(HEX))))
            .or("Upgrade Second", 1.1, timed(|pen, time| barrow::ziggurat(pen, time, Some(FOAM)))),
        building("crypt", USUAL, barrow::crypt),
        building("graveyard", USUAL, barrow::graveyard),
        building("altarofdarkness", USUAL, barrow::altar),
        building("temple", USUAL, barrow::temple),
        building("sacrificial", USUAL, barrow::pit),
        building("haunted", 1.35, |pen, time| { marches("gold_mine")(pen, 0.); barrow::haunt(pen, time) }),

        building("goldmine", 1.35, |pen, _| marches("gold_mine")(pen, 0.)),
        building("merchant", 1.2, stall),
        building("fountain", 1.5, |pen, time| well(pen, time, WISP)),
    ]
}
