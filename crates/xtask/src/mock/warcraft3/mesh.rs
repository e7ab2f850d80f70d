//! Sorts a rig's shapes into geosets, one for each coat.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use super::coats::Coat;
use super::rigging::Rig;
use crate::studio::Part;

/// The most grains in one model. Each is another call to draw.
const GRAINS: usize = 5;
/// In square world units: on less, a grain is not worth its call.
const BROAD: f32 = 14_000.;

pub struct Geoset {
    pub coat: Coat,
    pub places: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub bones: Vec<u8>,
    pub corners: Vec<u16>,
}

pub fn geosets(rig: &Rig, grained: bool) -> Vec<Geoset> {
    let mut areas: Vec<(Coat, f32)> = Vec::new();
    for (part, _) in rig.parts.iter().filter(|_| grained) {
        let Some(coat) = Coat::grained(&part.material) else { continue };
        match areas.iter_mut().find(|it| it.0 == coat) {
            Some((_, area)) => *area += part.area(),
            None => areas.push((coat, part.area())),
        }
    }
    areas.sort_by(|a, b| b.1.total_cmp(&a.1));
    let broad: Vec<_> =
        areas.iter().take(GRAINS).filter(|it| it.1 > BROAD).map(|it| it.0).collect();
    let coat_of = |part: &Part| {
        let grained = Coat::grained(&part.material).filter(|coat| broad.contains(coat));
        grained.unwrap_or(Coat::plain(&part.material))
    };
    let coats = broad.iter().copied().chain([Coat::Plain, Coat::Team, Coat::Glow, Coat::Haze]);
    let geosets =
        coats.map(|coat| weld(coat, rig.parts.iter().filter(|it| coat_of(&it.0) == coat)));
    geosets.filter(|geoset| !geoset.corners.is_empty()).collect()
}

/// Numbers are rounded, so that corners merge and the file packs well.
fn weld<'a>(coat: Coat, parts: impl Iterator<Item = &'a (Part, usize)>) -> Geoset {
    let (places, normals, uvs, bones, corners) = Default::default();
    let mut geoset = Geoset { coat, places, normals, uvs, bones, corners };
    let mut known = HashMap::new();
    for (part, bone) in parts {
        let fine = if part.radius() < 12. { 4. } else { 2. };
        for &triangle in &part.triangles {
            let [a, b, c] = triangle;
            let outward: Vec3 = triangle.iter().map(|&corner| part.vertices[corner].normal).sum();
            let facing = part.plane(triangle);
            if facing.length() < 0.05 {
                continue;
            }
            for corner in if facing.dot(outward) < 0. { [a, c, b] } else { triangle } {
                let vertex = &part.vertices[corner];
                let place = (vertex.at * fine).round() / fine + 0.;
                let normal = (vertex.normal * 4.).round() / 4. + 0.;
                let uv = (coat.place(&part.material, vertex) * 64.).round() / 64. + 0.;
                let key = [place, normal, uv.extend(*bone as f32)]
                    .map(|it| it.to_array().map(f32::to_bits));
                geoset.corners.push(*known.entry(key).or_insert_with(|| {
                    geoset.places.push(place);
                    geoset.normals.push(normal);
                    geoset.uvs.push(uv);
                    geoset.bones.push(*bone as u8);
                    u16::try_from(geoset.places.len() - 1).expect("a coarse model is small")
                }));
            }
        }
    }
    geoset
}
