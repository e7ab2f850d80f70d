//! The title picture: two hosts meet at a river at sunset. The left third is left to the menu.

mod landscape;

use anyhow::Result;
use glam::{IVec2, Vec2};
use image::RgbImage;

use super::briar::growth::{fern, toadstool};
use super::briar::trees::{crown, trunk};

use super::kit::*;
use super::palette;
use super::pose::STROKE_STEPS;
use crate::oven::Oven;
use crate::studio::{Camera, Model, Pixel, dither, render};
use landscape::{HORIZON, SUN, colour};

const SIZE: IVec2 = IVec2::new(960, 540);
/// Each channel is dithered to steps of this size, which suits the sprites and keeps the file small.
const COLOUR_STEP: f32 = 7.;

const MARCH: Pose = Pose::of(Action::Walk, 1, 6);
const STRIDE: Pose = Pose::of(Action::Walk, 4, 6);
const RISING: Pose = Pose::of(Action::Attack, 0, STROKE_STEPS);
const WIND_UP: Pose = Pose::of(Action::Attack, 1, STROKE_STEPS);

/// A unit, its pose, where its feet are in the picture, and its heading.
const CAST: [(&str, Pose, [i32; 2], f32); 19] = [
    ("pikeman", Pose::REST, [712, 388], 230.),
    ("pikeman", Pose::REST, [736, 392], 230.),
    ("pikeman", Pose::REST, [760, 396], 230.),
    ("thornguard", MARCH, [606, 390], 120.),
    ("thornguard", RISING, [578, 394], 125.),
    ("slinger", WIND_UP, [548, 398], 120.),
    ("mangonel", Pose::REST, [925, 420], 242.),
    ("boulderback", Pose::REST, [330, 420], 115.),
    ("crossbowman", WIND_UP, [738, 440], 240.),
    ("chaplain", WIND_UP, [852, 432], 215.),
    ("stag_rider", STRIDE, [566, 460], 108.),
    ("hexweaver", WIND_UP, [482, 470], 145.),
    ("pikeman", RISING, [738, 522], 240.),
    ("elder_oak", MARCH, [398, 524], 142.),
    ("thornguard", RISING, [528, 534], 135.),
    ("lancer", MARCH, [912, 530], 238.),
    ("champion", Pose::REST, [812, 534], 208.),
    ("hawk_rider", MARCH, [740, 160], 235.),
    ("gloomwing", MARCH, [580, 180], 140.),
];

struct Canvas(Vec<Vec3>);

pub fn bake(oven: &Oven) -> Result<()> {
    let places = || (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| IVec2::new(x, y)));
    let mut canvas = Canvas(places().map(|at| landscape::paint(at.as_vec2())).collect());
    canvas.strongholds();
    for (id, pose, [x, y], heading) in CAST {
        let zoom = if y as f32 > HORIZON { (y as f32 - HORIZON + 20.) / 92. } else { 1.5 };
        canvas.place([x, y], zoom, heading, 0., |pen| super::unit(id)(pen, pose));
    }
    canvas.foreground();
    let pixels = places().zip(canvas.0).flat_map(|(at, paint)| {
        let from_centre = (at.as_vec2() - Vec2::new(650., 270.)) / Vec2::new(900., 620.);
        let shaded = paint * (1.04 - from_centre.length_squared() * 0.9);
        ((shaded / COLOUR_STEP + dither(at)).floor() * COLOUR_STEP).to_array().map(|c| c as u8)
    });
    let picture = RgbImage::from_raw(SIZE.x as u32, SIZE.y as u32, pixels.collect());
    oven.write_png("title.png", picture.expect("three bytes for each pixel"))
}

impl Canvas {
    fn strongholds(&mut self) {
        for index in 0..46 {
            let (x, y) = (index * 97 % 560, 338 + index * 3 / 4);
            let zoom = 0.5 + hash(index, 0, 0) * 0.35 + (560 - x) as f32 * 0.0011;
            self.place([x, y], zoom, index as f32 * 50., 0.5 - index as f32 * 0.006, tree);
        }
        self.place([456, 372], 1.7, 10., 0.2, |pen| super::briar::heartwood::worldroot(pen, 0.));
        self.place([842, 370], 1.65, 32., 0.2, |pen| {
            for (index, spoke) in pen.ring(13) {
                spoke.at(v(0, 62, 0)).crag(
                    index,
                    24.,
                    28. + jitter(index, 0) * 7.,
                    CRAG.tone(-0.08),
                );
                crown(spoke.turn(12.).at(v(0, 84, 3)), v(10, 10, 7), FOLIAGE.tone(-0.16));
            }
            super::crown::hall::citadel(pen.at(v(0, 0, 24)), 0.);
        });
    }

    fn foreground(&mut self) {
        for index in 0..34 {
            let (x, y) = (index * 131 % 620, 520 + index);
            self.place([x, y], 2.6, index as f32 * 70., 0., |pen| match index % 6 {
                0 => toadstool(pen, 4., PINE.glowing()),
                _ => fern(pen, 11. + jitter(index, 0) * 3., PINE.tone(-0.2)),
            });
        }
        for index in 0..40 {
            let at = [(hash(index, 1, 0) * 600.) as i32, 300 + (hash(index, 2, 0) * 220.) as i32];
            self.glow(IVec2::from(at), 5. + hash(index, 3, 0) * 7., colour(0x70ffb0));
        }
    }

    fn at(&mut self, place: IVec2) -> Option<&mut Vec3> {
        let inside = place.cmpge(IVec2::ZERO).all() && place.cmplt(SIZE).all();
        inside.then(|| &mut self.0[(place.y * SIZE.x + place.x) as usize])
    }

    fn glow(&mut self, centre: IVec2, radius: f32, light: Vec3) {
        let reach = radius as i32;
        for step in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y))) {
            let strength = (1. - step.as_vec2().length() / radius).max(0.).powi(4);
            self.at(centre + step).into_iter().for_each(|paint| *paint += light * strength);
        }
    }

    /// Stands a model in the picture, lit from the sun's side. West of the sun, teams are red.
    fn place(
        &mut self,
        foot: [i32; 2],
        zoom: f32,
        heading: f32,
        haze: f32,
        draw: impl FnOnce(Pen),
    ) {
        let (foot, model) = (IVec2::from(foot), Model::build(zoom, draw));
        let west = (foot.x as f32) < SUN.x;
        let sun = v(if west { 0.8 } else { -0.8 }, -0.36, 0.48);
        let ground_shadow = foot.y as f32 > HORIZON;
        let elevation = if ground_shadow { 13. } else { 36. };
        let camera = Camera { heading, elevation, zoom, sun, ground_shadow, ..Camera::GAME };
        let mist = landscape::mist(foot.x as f32);
        for (step, pixel) in render(&model, &camera).places() {
            let Some(under) = self.at(foot + step) else { continue };
            match pixel {
                Pixel::Clear => {}
                Pixel::Shadow => *under *= v(0.5, 0.5, 0.62),
                Pixel::Paint(ramp, level) => {
                    let ramp = if west && ramp == palette::TEAM { palette::RED_TEAM } else { ramp };
                    let evening = v(0.6, 0.58, 0.86).lerp(v(1.22, 1.02, 0.78), level);
                    let paint = Vec3::from(ramp.rgb(palette::contrast(level)).map(f32::from));
                    *under = if ramp == palette::WISP {
                        paint
                    } else {
                        (paint * evening).lerp(mist, haze)
                    };
                }
            }
        }
    }
}

fn tree(pen: Pen) {
    trunk(pen, 6., 44., 14., BARK.tone(-0.2));
    for (at, size) in [(v(-14, 0, 40), 17.), (v(13, 5, 44), 16.), (v(0, -4, 60), 19.)] {
        crown(pen.at(at), v(size, size, size * 0.75), PINE.grain(Grain::Leaves).tone(-0.18));
    }
}
