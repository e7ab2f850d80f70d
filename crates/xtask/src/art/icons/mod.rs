//! Icons and portraits: close-ups of the models against a glowing backdrop.

pub mod emblems;
pub mod orders;

use anyhow::Result;
use glam::{IVec2, Vec2};
use muster_view::art::Pictures;

use super::building::{self, Building};
use super::kit::*;
use super::sheet::write_frames;
use super::unit::{Kind, Unit};
use super::{FACTIONS, gold_mine, palette};
use crate::oven::Oven;
use crate::studio::{Camera, Model, Picture, Pixel, Ramp, clouds, render};

const ICON: IVec2 = IVec2::new(46, 38);
const PORTRAIT: IVec2 = IVec2::new(80, 80);
const SUN: Vec3 = Vec3::new(-0.55, -0.64, 0.536);

type Still = (String, Picture);
/// An id, a backdrop and a model.
pub type Emblem = (&'static str, Ramp, fn(Pen));

pub fn icons(oven: &Oven) -> Result<Pictures> {
    let mut stills = roster(ICON);
    for &(id, backdrop, draw) in emblems::EMBLEMS.iter().chain(orders::ORDERS) {
        stills.push((id.into(), set_against(emblem(draw, 1., ICON), backdrop)));
    }
    stills.extend(orders::RESOURCES.map(|(id, draw)| (id.into(), emblem(draw, 1., ICON))));
    write(oven, "art/icons.grp", stills)
}

pub fn portraits(oven: &Oven) -> Result<Pictures> {
    write(oven, "art/portraits.grp", roster(PORTRAIT))
}

fn write(oven: &Oven, file: &str, stills: Vec<Still>) -> Result<Pictures> {
    let (names, pictures): (Vec<_>, Vec<_>) = stills.into_iter().unzip();
    write_frames(oven, file, &pictures)?;
    Ok(Pictures { file: file.into(), frames: names.into_iter().zip(0..).collect() })
}

fn roster(size: IVec2) -> Vec<Still> {
    let mut stills = vec![view(&gold_mine::MINE, size, palette::EARTH)];
    for faction in FACTIONS {
        stills.extend(faction.units.iter().map(|unit| likeness(unit, size, faction.backdrop)));
        stills.extend(faction.buildings.iter().map(|each| view(each, size, faction.backdrop)));
    }
    stills
}

fn likeness(unit: &Unit, size: IVec2, backdrop: Ramp) -> Still {
    let model = Model::build(7., |pen| (unit.draw)(pen, Pose::REST));
    let (target, radius) = model.face.expect("every unit marks its face");
    // Wide subjects, such as ships, read best from the side.
    let (heading, elevation) = match unit.kind {
        Kind::Flyer => (205., 42.),
        _ if radius > 16. => (128., 20.),
        _ => (202., 8.),
    };
    let zoom = (size.y as f32 * 0.4 + 5.) / radius;
    let camera = Camera { heading, elevation, zoom, target, ..Camera::GAME };
    (unit.id.into(), set_against(photograph(&model, camera, size), backdrop))
}

fn view(building: &Building, size: IVec2, backdrop: Ramp) -> Still {
    let model = Model::build(1., |pen| (building.draw)(pen, 0.));
    let extent = (building.radius() * 1.8).max(model.top() * 1.05);
    let zoom = size.element_sum() as f32 / 2. / extent;
    let target = v(0, 0, model.top() * 0.4);
    let camera = Camera { elevation: 24., zoom, target, ..building::CAMERA };
    (building.id.into(), set_against(photograph(&model, camera, size), backdrop))
}

pub fn emblem(draw: fn(Pen), zoom: f32, size: IVec2) -> Picture {
    // Clear of the ground, which would hide its lower half.
    let target = v(0, 0, 40);
    let model = Model::build(zoom, |pen| draw(pen.at(target)));
    photograph(&model, Camera { elevation: 12., target, zoom, ..Camera::GAME }, size)
}

pub fn photograph(model: &Model, camera: Camera, size: IVec2) -> Picture {
    let camera = Camera { window: Some(size), sun: SUN, ground_shadow: false, ..camera };
    Picture { corner: IVec2::ZERO, ..render(model, &camera) }
}

pub fn set_against(picture: Picture, backdrop: Ramp) -> Picture {
    let pixels = picture.places().map(|(place, pixel)| match pixel {
        Pixel::Clear => {
            let at = place.as_vec2() / picture.size.as_vec2() - 0.5;
            let glow = 0.52 - at.distance(Vec2::new(-0.1, -0.1)) * 0.62;
            let dither = (place.element_sum() & 1) as f32 * 0.05;
            Pixel::Paint(backdrop, (glow + clouds(at.extend(0.) * 4., 2) * 0.07 + dither).max(0.))
        }
        paint => paint,
    });
    Picture { pixels: pixels.collect(), ..picture }
}
