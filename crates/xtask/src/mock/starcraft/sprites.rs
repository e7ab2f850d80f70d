//! Marches' sheets, rearranged as the mock's scripts expect and tinted by race.

use std::collections::HashMap;

use anyhow::Result;
use glam::{IVec2, Vec3};
use muster_formats::grp::{self, Grp};
use muster_formats::palette::{self, Palette};
use muster_math::Angle;
use muster_starcraft::mock::{self, Picture, Shape, colours};
use muster_view::art::{Art, Sheet};

use super::cel::{Cel, Ink, frame};
use super::minerals;
use crate::mock::Files;
use crate::oven::Oven;

/// By folder: what light is multiplied by to give a race's colours.
const TINTS: [(&str, Vec3); 3] = [
    ("unit/terran/", Vec3::new(0.95, 1.04, 1.2)),
    ("unit/zerg/", Vec3::new(1.6, 0.92, 0.86)),
    ("unit/protoss/", Vec3::new(1.55, 1.25, 0.55)),
];
/// A frame's place on its canvas must fit in a byte.
const WIDEST: i32 = 254;

pub fn index(colour: Vec3) -> u8 {
    colours::nearest(colour.to_array().map(|level| level as u8))
}

pub struct Wardrobe {
    pub art: Art,
    pub ours: Palette,
    pub sheets: HashMap<String, Grp>,
}

impl Wardrobe {
    pub fn open(oven: &Oven) -> Result<Wardrobe> {
        let art: Art = oven.read_ron("art.ron")?;
        let files = art.sheets.values().map(|sheet| &sheet.file).chain([&art.icons.file]);
        let sheets = files.map(|file| Ok((file.clone(), grp::decode(&oven.read(file)?)?)));
        Ok(Wardrobe {
            sheets: sheets.collect::<Result<_>>()?,
            ours: palette::decode(&oven.read(&art.palette.file)?)?,
            art,
        })
    }

    pub fn sprites(&self) -> Result<Files> {
        let drawn = mock::pictures().values();
        drawn
            .map(|picture| Ok((picture.path.clone(), grp::encode(&self.sprite(picture))?)))
            .collect()
    }

    fn sprite(&self, picture: &Picture) -> Grp {
        let numbers: Vec<_> =
            (0..picture.shape.frames()).map(|it| self.source(picture, it)).collect();
        let cels: HashMap<_, _> = numbers.iter().map(|&it| (it, self.cel(picture, it))).collect();
        let reach = |cel: &Cel| cel.corner.abs().max((cel.corner + cel.size).abs()).max_element();
        let side = (2 * cels.values().map(reach).max().unwrap_or(0)).clamp(2, WIDEST);
        let paint = |cel: &Cel| frame(side, |place| self.paint(picture, cel.at(place)?));
        let frames: HashMap<_, _> = cels.iter().map(|(source, cel)| (source, paint(cel))).collect();
        let frames = numbers.iter().map(|source| frames[source].clone()).collect();
        Grp { width: side as u16, height: side as u16, frames }
    }

    fn sheet(&self, picture: &Picture) -> Option<&Sheet> {
        self.art.sheets.get(picture.art?)
    }

    /// The frame of Marches' sheet that one of a picture's shows. A burrowed figure shows none.
    fn source(&self, picture: &Picture, frame: usize) -> Option<u16> {
        let Some(sheet) = self.sheet(picture) else { return Some(0) };
        let (clip, step, steps) = match (picture.shape, frame / 17) {
            (Shape::Figure, 0) | (Shape::Shot, _) => ("idle", 0, 1),
            (Shape::Figure, row @ 1..9) => ("walk", row - 1, 8),
            (Shape::Figure, row @ 9..14) => ("attack", row - 9, 5),
            (Shape::Figure, row @ 14..20) => ("death", row - 14, 6),
            (Shape::Figure, _) => return None,
            (Shape::Building, _) => (["idle", "construction"][frame / 4], frame % 4, 4),
            (Shape::Effect, _) => ("idle", frame, 8),
        };
        let clip = sheet.clips.get(clip).unwrap_or(&sheet.clips["idle"]);
        let step = step * usize::from(clip.steps) / steps;
        Some(clip.frame(step as u32, Angle((frame % 17 * 8) as u8)).0)
    }

    /// What a picture shows at rest, facing south-east.
    pub fn likeness(&self, picture: &Picture) -> Cel {
        let turns = matches!(picture.shape, Shape::Figure | Shape::Shot);
        self.cel(picture, self.source(picture, if turns { 12 } else { 0 }))
    }

    fn cel(&self, picture: &Picture, source: Option<u16>) -> Cel {
        let scale = picture.percent as f32 / 100.0;
        let Some(sheet) = self.sheet(picture) else {
            return minerals::draw(picture).map_or_else(Cel::default, |cel| cel.scaled(scale));
        };
        let frames = &self.sheets[&sheet.file].frames;
        let Some(source) = source else { return minerals::hole(frames[0].width) };
        // A retail sprite stands on its middle, and Marches' on their feet.
        let rise = match picture.shape {
            Shape::Figure => sheet.height / 3,
            Shape::Building => -4,
            Shape::Shot | Shape::Effect => 0,
        };
        let origin = IVec2::new(sheet.origin.0.into(), (sheet.origin.1 - rise).into());
        let fit = picture.width.map(|width| (width as f32 / f32::from(frames[0].width)).min(1.3));
        Cel::of(&frames[usize::from(source)], origin, &self.ours).scaled(fit.unwrap_or(scale))
    }

    fn paint(&self, picture: &Picture, ink: Ink) -> Option<u8> {
        if picture.shadow || ink == Ink::Shadow {
            return (picture.shadow && ink == Ink::Shadow).then_some(1);
        }
        if picture.remapping > 0 {
            return Some(
                1 + (ink.light() * (colours::fire_rows(picture.remapping) - 1) as f32) as u8,
            );
        }
        let tint = TINTS.iter().find(|(folder, _)| picture.path.starts_with(folder));
        Some(match (ink, tint) {
            (Ink::Colour(colour), Some((_, tint))) => {
                index(colour.lerp(tint * ink.light() * 255.0, 0.8))
            }
            (Ink::Colour(colour), None) => index(colour),
            (Ink::Team(shade), _) => 15 - shade,
            (Ink::Shadow, _) => 0,
        })
    }
}
