//! A model that follows directions: it picks its sequences, and keeps their time.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};
use muster_math::Cell;
use muster_puppet::Rig;
use muster_view::diorama::{Guise, Mesh, Texture};
use muster_view::terrain::hash;

use super::marionette::{Livery, Marionette};
use super::store::{Dummy, Store};

/// What is played in place of an animation that a model lacks. In the end it stands.
const UNDERSTUDIES: [(&str, &str); 3] =
    [("spell", "attack"), ("attack lumber", "stand work lumber"), ("dissipate", "decay")];
/// One that comes into view has been burning or smoking for a while, in steps of this many seconds.
const WARM_UP: [f32; 8] = [0.125; 8];

/// How an animation keeps time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// Over and over, this many times as fast as it was made.
    Looping(f32),
    /// It stays at its end, and is there at once unless it was seen to begin.
    Once,
    /// From 0 to 1.
    Share(f32),
}

pub struct Actor {
    pub guise: Guise,
    pub marionette: Marionette,
    /// Anticlockwise from east.
    pub facing: Option<f32>,
    /// Its decals as they were last laid, and where.
    pub decals: Option<(Vec2, Vec<(Arc<Texture>, Mesh)>)>,
    skin: Option<(u32, Arc<Texture>)>,
    /// What it was last told to do.
    act: Option<String>,
    /// Seconds into its sequence.
    played: f32,
    dice: Cell,
}

/// The sequence for an act, with no understudy.
pub fn sequence_for(rig: &Rig, act: &str, guise: &Guise, chance: f32) -> Option<usize> {
    rig.choose(&format!("{act} {}", guise.words), chance)
}

/// None if the model has no such sequence.
pub fn seconds_of(dummy: &Dummy, act: &str, guise: &Guise) -> Option<f32> {
    sequence_for(&dummy.rig, act, guise, 0.0).map(|sequence| dummy.rig.seconds(sequence))
}

impl Actor {
    pub fn new(dummy: Arc<Dummy>, guise: &Guise, seed: u32, store: &mut Store) -> Actor {
        let skin = guise.skin.as_ref();
        Actor {
            guise: guise.clone(),
            marionette: Marionette::new(dummy, 0),
            facing: None,
            decals: None,
            skin: skin.and_then(|(id, path)| Some((*id, store.texture(path, [true; 2])?))),
            act: None,
            played: 0.0,
            dice: Cell::new(seed as i32, 0),
        }
    }

    fn chance(&mut self) -> f32 {
        self.dice.y += 1;
        (hash(self.dice, 0) >> 8) as f32 / (1 << 24) as f32
    }

    fn begin(&mut self, act: &str) {
        let (chance, rig) = (self.chance(), &self.marionette.dummy.rig);
        let understudy = UNDERSTUDIES.iter().find(|(star, _)| act.starts_with(star));
        let mut acts = [act].into_iter().chain(understudy.map(|it| it.1)).chain(["stand"]);
        let sequence = acts.find_map(|act| sequence_for(rig, act, &self.guise, chance));
        match self.act {
            Some(_) => self.marionette.puppet.blend_to(sequence.unwrap_or(0)),
            None => self.marionette.puppet.play(sequence.unwrap_or(0)),
        }
        (self.act, self.played) = (Some(act.into()), 0.0);
    }

    fn length(&self) -> f32 {
        self.marionette.dummy.rig.seconds(self.marionette.puppet.sequence())
    }

    pub fn perform(
        &mut self,
        (act, pace): (&str, Pace),
        seconds: f32,
        (placement, camera): (Affine3A, Quat),
        store: &mut Store,
    ) {
        let entering = self.act.is_none();
        if self.act.as_deref() != Some(act) {
            self.begin(act);
        }
        self.played = match pace {
            // A crowd must not move as one.
            Pace::Looping(_) if entering => self.chance() * self.length(),
            Pace::Looping(rate) if self.played + seconds * rate > self.length() => {
                let over = (self.played + seconds * rate) % self.length().max(0.001);
                self.begin(act);
                over
            }
            Pace::Looping(rate) => self.played + seconds * rate,
            Pace::Once if entering => self.length(),
            Pace::Once => self.played + seconds,
            Pace::Share(share) => share * self.length(),
        };
        let emits = !self.marionette.dummy.rig.model.particle_emitters.is_empty();
        let warms = entering && emits && matches!(pace, Pace::Looping(_));
        for &step in WARM_UP.iter().filter(|_| warms).chain([&seconds]) {
            self.marionette.puppet.cue(self.played);
            self.marionette.advance(step, placement, camera, store);
        }
    }

    pub fn livery(&self, team: Vec3) -> Livery {
        Livery { team, tint: self.guise.tint, skin: self.skin.clone() }
    }

    /// Where an attachment point is. A model that lacks it has it at a likely height.
    pub fn point(&self, words: &str) -> Affine3A {
        let Marionette { dummy, puppet, placement, .. } = &self.marionette;
        let share = match words.split([' ', ',']).next().unwrap_or_default() {
            "overhead" => 1.1,
            "head" | "sprite" => 0.8,
            "chest" | "hand" | "weapon" => 0.55,
            _ => 0.0,
        };
        let guess = || *placement * Affine3A::from_translation(Vec3::Z * dummy.bounds[1].z * share);
        dummy.rig.point(words).map_or_else(guess, |node| puppet.frame_of(node))
    }
}
