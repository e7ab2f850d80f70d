//! What events leave behind for a while: sparks, blasts, spells, corpses and rubble.
//!
//! None of it is in the simulation. An effect exists only if the viewer saw its event.

use std::collections::VecDeque;

use glam::Vec2;
use muster_math::{Angle, Area, Pos};
use muster_mechanics::rules::Realm;
use muster_mechanics::{Event, Events, Owner, Who};
use muster_view::scene::Paint;
use muster_view::terrain::hash;

use crate::canvas::{Canvas, Storey, cell_at, pixels};
use crate::figures::OVERHANG;
use crate::missiles::CHEST_HEIGHT;
use crate::wardrobe::{Costume, Moment};
use crate::witness::Witness;

/// The oldest give way beyond this many, among the passing and among the lasting.
const LIMIT: usize = 2048;
const CORPSE_MILLIS: u32 = 16_000;
const RUBBLE_MILLIS: u32 = 45_000;
const SPELL_MILLIS: u32 = 700;
/// The clip of a missile that comes down, or of a hazard that goes off.
const BURST: &str = "burst";
/// The clip that remains go through while they linger.
const DECAY: &str = "decay";

#[derive(Default)]
pub struct Effects {
    passing: VecDeque<Effect>,
    remains: VecDeque<Effect>,
}

#[derive(Clone, Copy)]
struct Effect {
    /// Its place in the wardrobe.
    costume: u16,
    clip: &'static str,
    at: Vec2,
    /// Above the ground. Remains fall from here as their animation plays.
    height: f32,
    facing: Angle,
    owner: Owner,
    born: u32,
    /// How long it stays after its animation, fading for the last part of that.
    lingers: u32,
}

impl Effects {
    /// Adds the effects of the last tick. Passing ones outside `view` would never be seen.
    pub fn follow(&mut self, witness: &Witness, view: Area) {
        let near = view.grown(OVERHANG);
        let watched = |at: Pos| near.contains(at.cell()) && witness.vision.sees_cell(at.cell());
        let particles = witness.taste.particles;
        for event in &witness.world.resource::<Events>().0 {
            match *event {
                Event::Hurt { who, .. } if particles && watched(who.at) => self.wound(witness, who),
                Event::Impact { shooter, at } if particles && watched(at) => {
                    let weapon = witness.rules[shooter].weapon.as_ref();
                    let splash = weapon.map_or(0, |it| it.splash);
                    let missile = weapon.and_then(|it| it.missile.as_ref()).map_or("", |it| &it.id);
                    let own = Effect::of_clip(witness, missile, BURST, pixels(at));
                    let id = if witness.is_wet(at) { "splash" } else { "explosion_small" };
                    let usual = Effect::new(witness, id, pixels(at)).filter(|_| splash > 0);
                    self.passing.extend(own.or(usual));
                }
                Event::Burst { hazard, at } if watched(at) => {
                    let id = &witness.rules[hazard].id;
                    self.passing.extend(Effect::of_clip(witness, id, BURST, pixels(at)));
                }
                Event::Cast { ability, at, who, .. } if watched(at) => {
                    let spell = Effect::new(witness, &witness.rules[ability].id, pixels(at));
                    let lingers =
                        if witness.rules[ability].status.is_some() { SPELL_MILLIS } else { 0 };
                    self.passing.extend(spell.map(|spell| Effect {
                        owner: who.owner,
                        lingers,
                        ..spell
                    }));
                }
                Event::Died { who, facing, .. } if witness.saw_die(who) => {
                    self.death(witness, who, facing)
                }
                _ => {}
            }
        }
        for effects in [&mut self.passing, &mut self.remains] {
            effects.retain(|effect| witness.millis < effect.born + effect.span(witness));
            effects.drain(..effects.len().saturating_sub(LIMIT));
        }
    }

    fn wound(&mut self, witness: &Witness, who: Who) {
        let Some(body) = witness.in_sight(who.id) else { return };
        let at = pixels(who.at) + scatter(who.at, witness.millis) * f32::from(body.radius) / 12.0;
        let height = witness.altitude(body.realm) + CHEST_HEIGHT;
        self.passing.extend(Effect::new(witness, "hit", at).map(|hit| Effect { height, ..hit }));
    }

    fn death(&mut self, witness: &Witness, who: Who, facing: Angle) {
        let def = &witness.rules[who.kind];
        let (at, wet) = (pixels(who.at), def.realm == Realm::Water || witness.is_wet(who.at));
        let particle = |id, at| Effect::new(witness, id, at).filter(|_| witness.taste.particles);
        if def.is_building() {
            let rubble = if wet { "wreck".into() } else { format!("rubble_{}", def.size) };
            let rubble = Effect::new(witness, &rubble, at);
            self.remains.extend(rubble.map(|rubble| Effect { lingers: RUBBLE_MILLIS, ..rubble }));
            self.passing.extend(particle("explosion_large", at));
            for number in 1..=2 * u32::from(def.size) {
                let spot = at + scatter(who.at, number) * f32::from(def.size) * 12.0;
                let blast = particle(if wet { "splash" } else { "explosion_small" }, spot);
                self.passing
                    .extend(blast.map(|blast| Effect { born: blast.born + number * 90, ..blast }));
            }
        } else if let Some(body) = Effect::of_clip(witness, &def.id, "death", at) {
            let (height, lingers) =
                (witness.altitude(def.realm), if wet { 600 } else { CORPSE_MILLIS });
            self.remains.push_back(Effect { height, facing, owner: who.owner, lingers, ..body });
            self.passing.extend(particle("splash", at).filter(|_| wet));
        }
    }

    pub fn paint(&self, witness: &Witness, canvas: &mut Canvas) {
        let near = canvas.view.grown(OVERHANG);
        let due =
            |effect: &&Effect| effect.born <= witness.millis && near.contains(cell_at(effect.at));
        for effect in self.remains.iter().filter(due) {
            let played = effect.age(witness) as f32 / effect.length(witness) as f32;
            let falling = effect.clip != Costume::IDLE && played < 1.0;
            let storey = if falling { Storey::Ground } else { Storey::Floor };
            let height = effect.height * (1.0 - played * played).max(0.0);
            if played >= 1.0 && witness.wardrobe[effect.costume].has(DECAY) {
                let lain = (effect.age(witness) - effect.length(witness)) as f32;
                let moment = Moment::Share(lain / effect.lingers.max(1) as f32);
                effect.paint(witness, DECAY, moment, height, storey, canvas);
            } else {
                effect.paint(witness, effect.clip, Moment::Share(played), height, storey, canvas);
            }
        }
        for effect in self.passing.iter().filter(due) {
            effect.paint(
                witness,
                effect.clip,
                Moment::Looping(effect.age(witness)),
                effect.height,
                Storey::Sky,
                canvas,
            );
        }
    }
}

impl Effect {
    fn new(witness: &Witness, id: &str, at: Vec2) -> Option<Effect> {
        Effect::of_clip(witness, id, Costume::IDLE, at)
    }

    /// None if the art has no such clip.
    fn of_clip(witness: &Witness, id: &str, clip: &'static str, at: Vec2) -> Option<Effect> {
        Some(Effect {
            costume: witness.wardrobe.costume(id).filter(|it| it.has(clip))?.number,
            clip,
            at,
            height: 0.0,
            facing: Angle::SOUTH,
            owner: Owner::NEUTRAL,
            born: witness.millis,
            lingers: 0,
        })
    }

    fn age(&self, witness: &Witness) -> u32 {
        witness.millis - self.born
    }

    /// Of its animation.
    fn length(&self, witness: &Witness) -> u32 {
        witness.wardrobe[self.costume].millis(self.clip)
    }

    fn span(&self, witness: &Witness) -> u32 {
        self.length(witness) + self.lingers
    }

    fn paint(
        &self,
        witness: &Witness,
        clip: &str,
        moment: Moment,
        height: f32,
        storey: Storey,
        canvas: &mut Canvas,
    ) {
        let left = self.span(witness).saturating_sub(self.age(witness));
        let opacity = (255 * left / (self.lingers / 3).max(1)).min(255) as u8;
        let paint = Paint { opacity, ..witness.paint_of(self.owner) };
        let at = self.at - Vec2::Y * height;
        let sprite = witness.wardrobe[self.costume].sprite(clip, moment, self.facing, at, paint);
        canvas.stand(storey, self.at.y, sprite);
    }
}

/// A point in the square from -1 to 1, which looks random and draws on no state.
fn scatter(at: Pos, salt: u32) -> Vec2 {
    let [x, y, ..] = hash((at.x, at.y).into(), salt).to_le_bytes();
    Vec2::new(x.into(), y.into()) / 127.5 - 1.0
}
