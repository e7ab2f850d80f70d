//! The art of a match: which sheet shows what, and which palette paints whose.

use std::{ops::Index, sync::Arc};

use glam::Vec2;
use muster_math::Angle;
use muster_view::art::{Clip, Rgb, Sheet, TEAM_SHADES};
use muster_view::look::Look;
use muster_view::scene::{Colours, Gallery, Paint, Side, Sprite};

pub const TILES: u16 = 0;
pub const PROPS: u16 = 1;
const LONGEST_CLIP_MILLIS: u32 = 60_000;

/// The palettes are the land's, then one for each side, each team colour and each glow.
pub const LAND_PALETTE: u8 = 0;
const FIRST_SIDE_PALETTE: u8 = 1;
const FIRST_TEAM_PALETTE: u8 = FIRST_SIDE_PALETTE + Side::ALL.len() as u8;

pub struct Wardrobe {
    pub look: Arc<Look>,
    pub gallery: Gallery,
    /// In order of id.
    costumes: Vec<(String, Costume)>,
    /// What units have on a diorama, where they are models.
    bare: Option<Costume>,
}

/// The animations of one unit, building, projectile or effect.
pub struct Costume {
    /// Its place in the wardrobe.
    pub number: u16,
    /// Its file's place in the gallery. Costumes may share one.
    file: u16,
    sheet: Sheet,
}

/// How far an animation has got.
#[derive(Clone, Copy)]
pub enum Moment {
    /// In milliseconds, starting again at the end.
    Looping(u32),
    /// From 0 to 1, holding the last step.
    Share(f32),
}

impl Wardrobe {
    pub fn new(look: Arc<Look>) -> Result<Wardrobe, String> {
        let art = &look.art;
        let mut sheets: Vec<String> = look.scenery.sheets().into_iter().map(Into::into).collect();
        let mut costumes = Vec::new();
        for ((id, sheet), number) in art.sheets.clone().into_iter().zip(0..) {
            let file = sheets.iter().position(|file| *file == sheet.file).unwrap_or(sheets.len());
            sheets.extend((file == sheets.len()).then(|| sheet.file.clone()));
            costumes.push((id, Costume { number, file: file as u16, sheet }));
        }

        let mut palettes = vec![look.colours(look.scenery.palette().unwrap_or(&art.palette))?];
        let plain = look.colours(&art.palette)?;
        let sides = Side::ALL.map(|side| shades_of(side.colour(true)));
        for shades in sides.iter().chain(art.team_colours.iter().map(|team| &team.shades)) {
            let mut colours = plain.clone();
            art.palette.roles.dye(&mut colours.by_index, shades);
            palettes.push(colours);
        }
        for glow in &art.glows {
            let entries: [_; 256] = std::array::from_fn(|at| *glow.get(at).unwrap_or(&[0; 4]));
            palettes.push(Colours {
                by_index: entries.map(|[red, green, blue, _]| [red, green, blue]),
                cover: Some(entries.map(|[.., cover]| cover)),
                cycles: Vec::new(),
                shadow: None,
            });
        }
        let bare = Costume { number: 0, file: 0, sheet: Sheet::default() };
        let bare = look.scenery.diorama().map(|_| bare);
        Ok(Wardrobe { gallery: Gallery { sheets, palettes }, costumes, bare, look })
    }

    pub fn numbered(&self, number: u16) -> Option<&Costume> {
        Some(&self.costumes.get(usize::from(number))?.1)
    }

    pub fn costume(&self, id: &str) -> Option<&Costume> {
        let place = self.costumes.binary_search_by(|(other, _)| other.as_str().cmp(id));
        Some(&self.costumes[place.ok()?].1)
    }

    /// The costume of a unit or a building.
    pub fn dress(&self, id: &str) -> Option<&Costume> {
        self.bare.as_ref().or_else(|| self.costume(id))
    }

    pub fn side_palette(side: Side) -> u8 {
        FIRST_SIDE_PALETTE + side as u8
    }

    /// With more players than colours, they come round again.
    pub fn team_palette(&self, colour: u8) -> u8 {
        let team = usize::from(colour).checked_rem(self.look.art.team_colours.len());
        team.map_or(FIRST_SIDE_PALETTE, |team| FIRST_TEAM_PALETTE + team as u8)
    }

    pub fn glow_palette(&self, glow: u8) -> Option<u8> {
        let from_end = self.look.art.glows.len().checked_sub(usize::from(glow) + 1)?;
        (self.gallery.palettes.len() - 1 - from_end).try_into().ok()
    }
}

impl Index<u16> for Wardrobe {
    type Output = Costume;

    fn index(&self, number: u16) -> &Costume {
        &self.costumes[usize::from(number)].1
    }
}

impl Costume {
    pub const IDLE: &str = "idle";

    /// How far it rises above the ground, in map pixels.
    pub fn height(&self) -> f32 {
        self.sheet.height.into()
    }

    pub fn has(&self, clip: &str) -> bool {
        self.sheet.clips.contains_key(clip)
    }

    pub fn millis(&self, clip: &str) -> u32 {
        let clip = self.clip(clip);
        (u32::from(clip.steps) * u32::from(clip.millis_per_step)).clamp(1, LONGEST_CLIP_MILLIS)
    }

    pub fn sprite(
        &self,
        clip: &str,
        moment: Moment,
        heading: Angle,
        at: Vec2,
        paint: Paint,
    ) -> Sprite {
        let clip = self.clip(clip);
        let step = match moment {
            Moment::Looping(millis) => {
                millis / u32::from(clip.millis_per_step.max(1)) % u32::from(clip.steps.max(1))
            }
            Moment::Share(share) => (share * f32::from(clip.steps)) as u32,
        };
        let (frame, mirrored) = clip.frame(step, heading);
        self.frame(frame, mirrored, at, paint)
    }

    /// One frame, with the sheet's origin on a point.
    pub fn frame(&self, frame: u16, mirrored: bool, at: Vec2, paint: Paint) -> Sprite {
        let (left, top) = self.sheet.origin;
        let left = if mirrored { -i32::from(left) } else { left.into() };
        let corner = [at.x.round() as i32 - left, at.y.round() as i32 - i32::from(top)];
        Sprite { sheet: self.file, frame, corner, mirrored, paint }
    }

    /// For what has one animation and faces no way.
    pub fn playing(&self, moment: Moment, at: Vec2, paint: Paint) -> Sprite {
        self.sprite(Self::IDLE, moment, Angle::SOUTH, at, paint)
    }

    /// What a sheet does not animate, it shows standing.
    fn clip(&self, name: &str) -> &Clip {
        static STILL: Clip = Clip {
            first: 0,
            steps: 1,
            facings: 1,
            millis_per_step: 1,
            mirrored: false,
            order: Vec::new(),
        };
        let clips = &self.sheet.clips;
        clips.get(name).or_else(|| clips.get(Self::IDLE)).unwrap_or(&STILL)
    }
}

/// From near black, through the colour, to a highlight.
fn shades_of(colour: Rgb) -> [Rgb; TEAM_SHADES] {
    const DARK_AND_PALE: [(u32, u32); TEAM_SHADES] =
        [(25, 0), (45, 0), (63, 0), (80, 0), (92, 0), (100, 0), (80, 20), (55, 45)];
    DARK_AND_PALE
        .map(|(own, white)| colour.map(|part| ((u32::from(part) * own + 255 * white) / 100) as u8))
}
