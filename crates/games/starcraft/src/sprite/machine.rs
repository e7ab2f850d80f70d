//! Making sprites, starting their animations, and running them for a frame.

use muster_math::{Angle, Pos, Rng};
use muster_mechanics::Owner;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Image, Noise, PIXEL, Sprite, animation::*};
use crate::tables::{Overlay, Tables};

/// Limits that keep a script that loops or breeds without end from stalling the game.
const MAX_IMAGES: usize = 64;
const MAX_NESTING: u8 = 6;
const MAX_FRESH: usize = 4096;
/// Instructions for one sprite in one frame, those of what it makes included.
const FUEL: u32 = 2048;

/// What all scripts share.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Studio {
    pub rng: Rng,
    pub tileset: u8,
    /// Loose sprites that have been made since the last frame.
    pub fresh: Vec<Sprite>,
    #[serde(skip)]
    pub noises: Vec<Noise>,
    /// How often a script has run into something that is no instruction.
    #[serde(skip)]
    pub faults: u32,
    #[serde(skip)]
    pub(super) fuel: u32,
    #[serde(skip)]
    nesting: u8,
}

impl Default for Studio {
    fn default() -> Studio {
        let (fresh, noises) = Default::default();
        Studio { rng: Rng::new(0), tileset: 0, fresh, noises, faults: 0, fuel: 0, nesting: 0 }
    }
}

/// Where a new image goes in its sprite.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Top,
    Over(u8),
    Under(u8),
}

impl Studio {
    /// Gives a sprite the image of its kind, in place of all that it had.
    pub fn dress(&mut self, tables: &Tables, sprite: &mut Sprite) {
        let image = tables.image_of_sprite(sprite.kind).unwrap_or(u16::MAX);
        self.dress_in(tables, sprite, image);
    }

    pub fn dress_in(&mut self, tables: &Tables, sprite: &mut Sprite, image: u16) {
        let Sprite { kind, owner, at, facing, elevation, host, .. } = *sprite;
        *sprite = Sprite { kind, owner, at, facing, elevation, host, ..Sprite::default() };
        self.add(tables, sprite, Image { kind: image, ..Image::default() }, Place::Top);
    }

    /// Sets a sprite loose, to play until it ends.
    pub fn release(&mut self, tables: &Tables, mut sprite: Sprite) {
        if self.fresh.len() < MAX_FRESH {
            self.dress(tables, &mut sprite);
            self.fresh.push(sprite);
        }
    }

    /// The same for an effect that belongs to nobody.
    pub fn flash(&mut self, tables: &Tables, kind: u16, at: Pos, elevation: u8) {
        self.release(
            tables,
            Sprite { kind, owner: Owner::NEUTRAL, at, elevation, ..Sprite::default() },
        );
    }

    pub fn sound(&mut self, sound: u16, at: Pos) {
        self.noises.push(Noise { sound, at });
    }

    /// Lays an image over all others.
    pub fn overlay(&mut self, tables: &Tables, sprite: &mut Sprite, kind: u16, offset: (i16, i16)) {
        self.add(tables, sprite, Image { kind, offset, ..Image::default() }, Place::Top);
    }

    /// Lays an image under the main one.
    pub fn underlay(&mut self, tables: &Tables, sprite: &mut Sprite, kind: u16) {
        self.add(tables, sprite, Image { kind, ..Image::default() }, Place::Under(sprite.main));
    }

    /// Adds an image that moves with the main one, such as a worker's load.
    pub fn pin(&mut self, tables: &Tables, sprite: &mut Sprite, kind: u16) {
        let image = Image { kind, pinned: true, ..Image::default() };
        self.add(tables, sprite, image, Place::Over(sprite.main));
    }

    pub(super) fn add(
        &mut self,
        tables: &Tables,
        sprite: &mut Sprite,
        mut image: Image,
        place: Place,
    ) {
        if sprite.images.len() >= MAX_IMAGES || tables.image(image.kind).is_none() {
            return;
        }
        // The main image's tag is not given out again, so that no overlay is taken for it.
        let free = |&tag: &u8| sprite.images.iter().all(|other| other.tag != tag);
        image.tag = if sprite.images.is_empty() { 0 } else { (1..).find(free).unwrap_or(u8::MAX) };
        let place = match place {
            Place::Top => None,
            Place::Over(tag) => sprite.index_of(tag).map(|index| index + 1),
            Place::Under(tag) => sprite.index_of(tag),
        };
        sprite.images.insert(place.unwrap_or(sprite.images.len()), image);
        sprite.align(tables);
        self.start(tables, sprite, image.tag, INIT);
    }

    /// Starts an animation in every image that has it, and says whether the main one has.
    pub fn play(&mut self, tables: &Tables, sprite: &mut Sprite, animation: u8) -> bool {
        let main = sprite.main().map(|image| image.tag);
        let tags: SmallVec<[u8; 16]> = sprite.images.iter().rev().map(|image| image.tag).collect();
        let started = tags.into_iter().filter(|&tag| self.start(tables, sprite, tag, animation));
        started.filter(|&tag| Some(tag) == main).count() > 0
    }

    pub(super) fn start(
        &mut self,
        tables: &Tables,
        sprite: &mut Sprite,
        tag: u8,
        wanted: u8,
    ) -> bool {
        let Some(index) = sprite.index_of(tag) else { return false };
        let image = &mut sprite.images[index];
        let Some(row) = tables.image(image.kind).filter(|row| row.full_script || wanted <= DEATH)
        else {
            return false;
        };
        let animation = match (wanted, image.animation) {
            (DEATH | WALK | WORK, playing) if playing == wanted => return true,
            (GROUND_REPEAT, GROUND_ATTACK | GROUND_REPEAT)
            | (AIR_REPEAT, AIR_ATTACK | AIR_REPEAT) => wanted,
            (GROUND_REPEAT, _) => GROUND_ATTACK,
            (AIR_REPEAT, _) => AIR_ATTACK,
            _ => wanted,
        };
        let entry = |animation| tables.scripts.entry(row.script, animation);
        let first = (animation == GROUND_REPEAT || animation == AIR_REPEAT).then(|| animation - 3);
        let Some(next) = entry(animation).or_else(|| entry(first?)) else {
            // What cannot die by its script would otherwise stay for ever.
            if wanted == DEATH {
                sprite.images.remove(index);
            }
            return false;
        };
        (image.animation, image.next, image.resume, image.wait) = (animation, next, 0, 0);
        self.run(tables, sprite, tag);
        true
    }

    /// Ends an attack or a spell that has lost its purpose.
    pub fn relax(&mut self, tables: &Tables, sprite: &mut Sprite) {
        (sprite.unbreakable, sprite.swinging) = (false, false);
        let rest = match sprite.animation() {
            GROUND_ATTACK | GROUND_REPEAT => GROUND_TO_IDLE,
            AIR_ATTACK | AIR_REPEAT => AIR_TO_IDLE,
            CAST => WALK_TO_IDLE,
            _ => return,
        };
        self.play(tables, sprite, rest);
    }

    /// Runs every image for one frame.
    #[inline]
    pub fn advance(&mut self, tables: &Tables, sprite: &mut Sprite) {
        let mut due = SmallVec::<[u8; 16]>::new();
        for image in sprite.images.iter_mut().rev() {
            match image.wait.checked_sub(1) {
                Some(less) => image.wait = less,
                None => due.extend((image.next != 0).then_some(image.tag)),
            }
        }
        due.into_iter().for_each(|tag| self.run(tables, sprite, tag));
    }

    fn run(&mut self, tables: &Tables, sprite: &mut Sprite, tag: u8) {
        if self.nesting == 0 {
            self.fuel = FUEL;
        }
        if self.nesting < MAX_NESTING {
            self.nesting += 1;
            self.execute(tables, sprite, tag);
            self.nesting -= 1;
        }
    }
}

impl Sprite {
    pub(super) fn index_of(&self, tag: u8) -> Option<usize> {
        self.images.iter().position(|image| image.tag == tag)
    }

    #[inline]
    pub(crate) fn face(&mut self, tables: &Tables, facing: Angle) {
        if std::mem::replace(&mut self.facing, facing).facing(32) != facing.facing(32) {
            self.align(tables);
        }
    }

    /// Turns each image to the sprite's facing. The western half is the eastern, mirrored.
    pub(super) fn align(&mut self, tables: &Tables) {
        let step = self.facing.facing(32);
        for image in &mut self.images {
            if tables.image(image.kind).is_some_and(|row| row.turns) {
                (image.turn, image.flipped) = (step.min(32 - step), step > 16);
            }
        }
        if self.images.iter().any(|image| image.pinned) {
            let point = self.point(tables, Overlay::Special, 0).unwrap_or_default();
            self.images.iter_mut().filter(|it| it.pinned).for_each(|it| it.offset = point);
        }
    }

    /// One of the main image's points, in pixels from the sprite's place.
    pub(crate) fn point(&self, tables: &Tables, list: Overlay, index: usize) -> Option<(i16, i16)> {
        self.main()?.point(tables, list as usize, index)
    }
}

impl Image {
    pub(super) fn point(&self, tables: &Tables, list: usize, index: usize) -> Option<(i16, i16)> {
        let (x, y) = tables.points(self.kind, list)?.get(self.frame().into(), index)?;
        Some((if self.flipped { -i16::from(x) } else { x.into() }, y.into()))
    }
}

/// An offset in pixels, in position units.
pub(crate) fn pixels((x, y): (i16, i16)) -> Pos {
    Pos::new(i32::from(x) * PIXEL, i32::from(y) * PIXEL)
}
