//! A game's pictures as textures, each made when it is first drawn.

use std::{collections::BTreeMap, sync::Arc};

use egui::{ColorImage, Context, TextureHandle, TextureOptions, load::SizedTexture, mutex::Mutex};
use muster_formats::{blp, palette::Palette, smk, tga};
use muster_view::art;
use muster_view::look::{Look, decoded};

use crate::theme::rgb;

pub struct Pictures {
    pub look: Arc<Look>,
    ctx: Context,
    /// A failure is kept too, so that it is reported once.
    textures: Mutex<BTreeMap<String, Option<TextureHandle>>>,
    /// By their files.
    reels: Mutex<BTreeMap<Vec<String>, Reel>>,
}

/// What wgpu asks of every device. A larger texture would be a fatal error there.
const MAX_SIDE: usize = 8192;

/// The frames of some videos, one after another.
#[derive(Default)]
struct Reel {
    millis: u32,
    frames: Vec<TextureHandle>,
}

impl Pictures {
    pub fn new(ctx: &Context, look: Arc<Look>) -> Self {
        Self { look, ctx: ctx.clone(), textures: Mutex::default(), reels: Mutex::default() }
    }

    /// A PNG, JPEG, BLP or TGA file.
    pub fn file(&self, path: &str) -> Option<SizedTexture> {
        self.texture(path.to_owned(), || {
            Ok(colour_image(&match path.to_lowercase().rsplit('.').next() {
                Some("blp") => decoded(&self.look.assets, path, blp::decode)?,
                Some("tga") => decoded(&self.look.assets, path, tga::decode)?,
                _ => decoded(&self.look.assets, path, image::load_from_memory)?.into_rgba8(),
            }))
        })
    }

    pub fn icon(&self, id: &str, colour: u8) -> Option<SizedTexture> {
        self.still(&self.look.art.icons, id, colour, &[])
    }

    pub fn portrait(&self, id: &str, colour: u8) -> Option<SizedTexture> {
        self.likeness(id, colour, [1.0; 2])
    }

    /// The frame that a moving face has got to, if the game has one for a unit.
    pub fn face(&self, id: &str, talking: bool) -> Option<SizedTexture> {
        let takes = self.look.art.faces.get(id)?;
        let files = if talking && !takes.talking.is_empty() { &takes.talking } else { &takes.idle };
        let mut reels = self.reels.lock();
        let reel = reels.entry(files.clone()).or_insert_with(|| self.reel(files));
        let millis = (self.ctx.input(|input| input.time) * 1000.0) as usize;
        let step = millis.checked_div(reel.millis as usize)?.checked_rem(reel.frames.len())?;
        Some(SizedTexture::from_handle(&reel.frames[step]))
    }

    /// Whoever speaks: a face, or else a portrait, unless those are only gauges.
    pub fn speaker(&self, id: &str, colour: u8, talking: bool) -> Option<SizedTexture> {
        let icon = || self.icon(id, colour).filter(|_| !self.look.dials.is_empty());
        self.face(id, talking).or_else(icon).or_else(|| self.portrait(id, colour))
    }

    fn reel(&self, files: &[String]) -> Reel {
        let mut reel = Reel::default();
        for file in files {
            let video = decoded(&self.look.assets, file, smk::decode);
            let Ok(video) = video.inspect_err(|cause| log::warn!("{cause}")) else { continue };
            reel.millis = video.millis;
            reel.frames.extend(video.frames.iter().map_while(|frame| {
                self.upload(file, colour_image(&frame.paint(&Palette::default())))
            }));
        }
        reel
    }

    /// A portrait, with its dials set for shares of health and of shields.
    pub fn likeness(&self, id: &str, colour: u8, shares: [f32; 2]) -> Option<SizedTexture> {
        let steps: Vec<_> = self.look.dials.iter().map(|dial| dial.step(shares)).collect();
        self.still(&self.look.art.portraits, id, colour, &steps)
    }

    fn still(
        &self,
        set: &art::Pictures,
        id: &str,
        colour: u8,
        steps: &[usize],
    ) -> Option<SizedTexture> {
        if let Some(path) = self.look.card.as_ref().and_then(|card| card.icons.get(id)) {
            return self.file(path);
        }
        let index = usize::from(*set.frames.get(id)?);
        self.texture(format!("{} {id} {colour} {steps:?}", set.file), || {
            let (art, sheet) = (&self.look.art, self.look.sheet(&set.file)?);
            let mut palette = self.look.colours(&art.palette)?.by_index;
            if let Some(team) = art.team_colours.get(usize::from(colour)) {
                art.palette.roles.dye(&mut palette, &team.shades);
            }
            for (dial, &step) in self.look.dials.iter().zip(steps) {
                let run = palette[dial.first.into()..].iter_mut();
                run.zip(&dial.steps[step]).for_each(|(entry, &colour)| *entry = colour);
            }
            let frame = sheet.frames.get(index).ok_or(format!("{}: no frame {index}", set.file))?;
            let ink = |index: Option<u8>| index.map(|index| rgb(palette[usize::from(index)]));
            let pixels =
                sheet.canvas(frame).into_iter().map(|index| ink(index).unwrap_or_default());
            Ok(ColorImage::new([sheet.width.into(), sheet.height.into()], pixels.collect()))
        })
    }

    fn texture(
        &self,
        name: String,
        paint: impl FnOnce() -> Result<ColorImage, String>,
    ) -> Option<SizedTexture> {
        let mut textures = self.textures.lock();
        let texture = textures.entry(name).or_insert_with_key(|name| {
            let image = paint().inspect_err(|cause| log::warn!("{cause}")).ok()?;
            self.upload(name, image)
        });
        texture.as_ref().map(SizedTexture::from_handle)
    }

    fn upload(&self, name: &str, image: ColorImage) -> Option<TextureHandle> {
        if image.size.iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            log::warn!("{name}: a picture's sides must be from 1 to {MAX_SIDE} pixels");
            return None;
        }
        Some(self.ctx.load_texture(name, image, TextureOptions::LINEAR))
    }
}

fn colour_image(image: &image::RgbaImage) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], image)
}
