//! Icons: likenesses of the models, and emblems for orders, spells, items and research.

use glam::IVec2;
use image::{Rgba, RgbaImage};

use super::cast::{Design, heads};
use crate::art::briar::growth::fern;
use crate::art::crown::gear::{axe, hammer, shield, sword};
use crate::art::effects::{flames, missiles, spells};
use crate::art::icons::{self, Emblem, orders, photograph, set_against};
use crate::art::kit::*;
use crate::art::palette::{self as ramp, contrast};
use crate::studio::{Camera, Model, Picture, Pixel, Ramp};

/// Each faces -y, and fits in a square of 40.
#[rustfmt::skip]
const EMBLEMS: &[Emblem] = &[
    ("sword", ramp::BLOOD, |pen| sword(pen.at(v(-11, 0, -11)).roll(45.).turn(80.).scale(1.45), 27., BLADE)),
    ("shield", ramp::SLATE, |pen| shield(pen.turn(195.).scale(1.8))),
    ("arrows", ramp::MOSS, |pen| (-1..=1).for_each(|it| missiles::javelin(pen.roll(45.).at(v(it * 8, 0, -2)).pitch(-90.).scale(1.2), 0.))),
    ("axe", ramp::MOSS, |pen| axe(pen.at(v(-8, 0, -11)).roll(25.).turn(90.).scale(1.8))),
    ("hammer", ramp::WATER, |pen| hammer(pen.at(v(-8, 0, -11)).roll(35.).turn(70.).scale(2.))),
    ("flame", ramp::BLOOD, |pen| flames(pen.at(v(0, 0, -17)), 12., 0.3, FIRE)),
    ("snowflake", ramp::WATER, |pen| pen.pitch(90.).ring(6).for_each(|(_, ray)| {
        ray.spike(O, v(0, 19, 0), 2.2, FOAM.tone(0.3));
        ray.both().into_iter().for_each(|side| side.spike(v(0, 9, 0), v(5, 14, 0), 1.4, FOAM.tone(0.2)));
    })),
    ("bolt", ramp::DUSK, |pen| pen.both().into_iter().zip([1., -1.]).for_each(|(side, up)| {
        side.stretch(v(1, 1, up)).panel(&[v(7, 0, 20), v(-9, 0, -3), v(3, 0, -3)], LIGHT);
    })),
    ("skull", ramp::PINE, |pen| heads::skull(pen.turn(190.).scale(3.3), LINEN)),
    ("cross", ramp::GOLD, |pen| spells::cross(pen, 11., LIGHT.tone(0.2))),
    ("leaf", ramp::EARTH, |pen| fern(pen.pitch(70.), 24., LEAF.tone(0.15))),
    ("eye", ramp::VIOLET, |pen| { pen.egg(O, v(18, 4, 10), LINEN.tone(0.2)); pen.egg(v(0, -2, 0), v(8, 4, 8), FOAM.tone(-0.3)); pen.ball(v(0, -5, 0), 3.6, DARK) }),
    ("moon", ramp::DUSK, |pen| { pen.vine(&[v(6, 0, 16), v(-8, 0, 9), v(-9, 0, -7), v(8, 0, -15)], 2., 4.5, LIGHT); pen.at(v(8, 0, 2)).star(7., LIGHT) }),
    ("paw", ramp::RUSSET, |pen| { pen.egg(v(0, 0, -7), v(10, 3, 8), LINEN); [-48., -16., 16., 48.].into_iter().for_each(|it| pen.at(v(0, 0, -6)).roll(it).egg(v(0, 0, 16), v(3.6, 3, 5.6), LINEN)) }),
    ("halo", ramp::WATER, |pen| { pen.pitch(35.).hoop(O, 15., 2.2, LIGHT); pen.star(11., LIGHT) }),
    ("drop", ramp::SLATE, |pen| pen.lathe(O, &[(0., -16.), (8., -13.), (11., -6.), (8., 3.), (0., 19.)], WATER.gloss(1.))),
    ("boot", ramp::MOSS, |pen| { pen.cone(v(-4, 0, -10), v(-6, 0, 14), 6., 8., WOOD); pen.limb(v(-5, 0, -11), v(11, 0, -12), 6., 4., WOOD); pen.at(v(-4, -8, 2)).roll(-50.).leaf(18., 8., 0., LINEN) }),
    ("wave", ramp::EARTH, |pen| [5., 11., 18.].into_iter().for_each(|radius| pen.pitch(40.).hoop(O, radius, 1.6, FIRE))),
    ("potion", ramp::DUSK, |pen| { pen.ball(v(0, 0, -5), 11.5, BLOOD.gloss(1.).tone(0.1)); pen.rod(O, v(0, 0, 13), 3.6, STEEL); pen.rod(v(0, 0, 13), v(0, 0, 17), 3., WOOD) }),
    ("scroll", ramp::WATER, |pen| { pen.block(v(0, 0, -13), v(22, 1, 26), LINEN.tone(0.1)); [-13, 13].into_iter().for_each(|z| pen.rod(v(-14, 0, z), v(14, 0, z), 3.4, SAPWOOD)); pen.ball(v(0, -1, 0), 4., BLOOD) }),
    ("ring", ramp::VIOLET, |pen| { pen.at(v(0, 0, -3)).pitch(70.).hoop(O, 11., 2.8, GOLD); pen.ball(v(0, 0, 11), 5., WISP) }),
    ("tome", ramp::PINE, |pen| { let book = pen.turn(-20.).roll(8.); book.block(v(0, 0, -15), v(23, 8, 30), BLOOD); book.block(v(1, 0, -14), v(23, 6, 28), LINEN); book.at(v(0, -4, 0)).star(8., GOLD) }),
    ("gem", ramp::SLATE, |pen| pen.at(v(0, 0, -15)).crag(3, 13., 30., VIOLET.gloss(1.).tone(0.2))),
    ("wand", ramp::VIOLET, |pen| { pen.rod(v(-15, 0, -15), v(6, 0, 6), 2., SAPWOOD); pen.at(v(7, -2, 7)).star(11., LIGHT) }),
    ("skill", ramp::BLOOD, |pen| spells::cross(pen, 10., GOLD)),
];

/// What sets one spell or item apart from another with the same emblem.
pub const BACKDROPS: [Ramp; muster_warcraft3::look::stand_ins::BACKDROPS] =
    [ramp::BLOOD, ramp::WATER, ramp::PINE, ramp::VIOLET, ramp::EARTH, ramp::SLATE];

pub fn emblems() -> impl Iterator<Item = &'static str> {
    let named = EMBLEMS.iter().chain(orders::ORDERS).map(|emblem| emblem.0);
    named.chain(orders::RESOURCES.map(|it| it.0))
}

pub fn emblem(name: &str, backdrop: Option<Ramp>, side: i32) -> RgbaImage {
    let shoot = |draw| icons::emblem(draw, side as f32 / 42., IVec2::splat(side));
    if let Some(&(_, draw)) = orders::RESOURCES.iter().find(|it| it.0 == name) {
        return paint(&shoot(draw));
    }
    let found = EMBLEMS.iter().chain(orders::ORDERS).find(|it| it.0 == name);
    let &(_, usual, draw) = found.expect("a known emblem");
    paint(&set_against(shoot(draw), backdrop.unwrap_or(usual)))
}

pub fn likeness(design: &Design, props: &str, side: i32) -> RgbaImage {
    let draw = |pen: Pen| (design.form(props).draw)(pen, Pose::REST);
    let model = Model::build(if design.is_unit() { 3. } else { 0.7 }, draw);
    let whole = (v(0, 0, model.top() * 0.45), model.top().max(72.) * 0.56);
    let (target, radius) = model.face.filter(|_| design.is_unit()).unwrap_or(whole);
    let (heading, elevation) = if design.is_unit() { (205., 10.) } else { (28., 24.) };
    let camera =
        Camera { heading, elevation, zoom: side as f32 * 0.5 / radius, target, ..Camera::GAME };
    let backdrop = if design.is_unit() { ramp::SLATE } else { ramp::PINE };
    paint(&set_against(photograph(&model, camera, IVec2::splat(side)), backdrop))
}

fn paint(picture: &Picture) -> RgbaImage {
    RgbaImage::from_fn(picture.size.x as u32, picture.size.y as u32, |x, y| {
        match picture.pixels[(y * picture.size.x as u32 + x) as usize] {
            Pixel::Paint(ramp, level) => {
                let [red, green, blue] = ramp.rgb((contrast(level) * 12.).round() / 12.);
                Rgba([red, green, blue, u8::MAX])
            }
            _ => Rgba([0; 4]),
        }
    })
}
