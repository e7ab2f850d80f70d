//! Lays baked sprites out on grass, to judge them by.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use muster_formats::grp::{self, Frame};
use muster_math::Angle;
use muster_view::art::{Art, SHADOW};
use muster_view::scene::Paint;

use super::INDEX;
use crate::oven::Oven;

const WIDTH: u32 = 900;
const GAP: u32 = 4;
const GRASS: Rgba<u8> = Rgba([66, 112, 36, 255]);
const SOUTH_EAST: Angle = Angle(96);

#[derive(clap::Args)]
pub struct Contact {
    /// The PNG file to write
    picture: PathBuf,
    /// Show only the sheets whose paths contain one of these, such as briar, units or serf
    filters: Vec<String>,
    /// Show every step of every clip
    #[arg(long)]
    clips: bool,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=4))]
    zoom: u32,
}

impl Contact {
    pub fn draw(&self, oven: &Oven) -> Result<()> {
        let art: Art = oven.read_ron(INDEX)?;
        let (palette, chosen) = (oven.read(&art.palette.file)?, Oven::new(self.filters.clone()));
        let mut sheets: Vec<_> = art.sheets.values().filter(|it| chosen.wants(&it.file)).collect();
        ensure!(!sheets.is_empty(), "no sheet matches {}", self.filters.join(" or "));
        sheets.sort_by_key(|sheet| &sheet.file);
        let mut stills = Vec::new();
        for sheet in sheets {
            let sprite = grp::decode(&oven.read(&sheet.file)?)?;
            for (_, clip) in sheet.clips.iter().filter(|(name, _)| self.clips || *name == "idle") {
                let steps = 0..if self.clips { clip.steps.into() } else { 1 };
                let frames =
                    steps.map(|step| &sprite.frames[usize::from(clip.frame(step, SOUTH_EAST).0)]);
                stills.extend(frames.map(|frame| coloured(frame, &palette)));
            }
        }
        let page = lay_out(&stills);
        imageops::resize(&page, WIDTH * self.zoom, page.height() * self.zoom, FilterType::Nearest)
            .save(&self.picture)
            .with_context(|| format!("cannot write {}", self.picture.display()))
    }
}

fn coloured(frame: &Frame, palette: &[u8]) -> RgbaImage {
    RgbaImage::from_fn(frame.width.into(), frame.height.into(), |x, y| {
        Rgba(match frame.pixels[(y * u32::from(frame.width) + x) as usize] {
            None => [0; 4],
            Some(SHADOW) => [0, 0, 0, Paint::SHADOW],
            Some(index) => {
                let [red, green, blue] = palette.as_chunks().0[usize::from(index)];
                [red, green, blue, 255]
            }
        })
    })
}

/// In rows, like words on a page.
fn lay_out(stills: &[RgbaImage]) -> RgbaImage {
    let (mut left, mut top, mut bottom) = (GAP, GAP, 0);
    let mut places = Vec::new();
    for still in stills {
        if left + still.width() > WIDTH {
            (left, top) = (GAP, bottom);
        }
        places.push((left, top));
        left += still.width() + GAP;
        bottom = bottom.max(top + still.height() + GAP);
    }
    let mut page = RgbaImage::from_pixel(WIDTH, bottom, GRASS);
    for (still, (left, top)) in stills.iter().zip(places) {
        imageops::overlay(&mut page, still, left.into(), top.into());
    }
    page
}
