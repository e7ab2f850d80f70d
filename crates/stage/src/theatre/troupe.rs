//! The actors in view. One that gets no part in a frame leaves, so the others cost nothing.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles, Vec4};
use muster_puppet::{Blend, Style};
use muster_sim::SimId;
use muster_view::diorama::{Anchor, Diorama, Guise, Level};

use super::actor::{self, Actor, Pace};
use super::drape::Drapes;
use super::store::Store;
use super::tableau::{Draw, GLAZE, Rank, Tableau};
use crate::witness::Witness;

/// How far particles and shadows are taken to reach beyond a model, in cells.
const AURA_CELLS: f32 = 2.0;
/// The opacity of a shadow.
const SHADE: f32 = 0.36;

/// Who plays a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Unit(SimId),
    /// What a unit wears, by its cause and its place among the models of that.
    Worn(SimId, u32, usize),
    Extra(u64),
    /// A shot or a hazard, by a hash of what stays the same about it.
    Flying(u32),
    Passing(u32),
    Planned(u32),
}

pub struct Part<'a> {
    pub name: Name,
    pub guise: &'a Guise,
    pub at: Vec3,
    pub rotation: Quat,
    pub act: &'a str,
    pub pace: Pace,
    pub team: Vec3,
    pub tint: Vec4,
    /// The surface on which its decals lie.
    pub level: Level,
    /// It is remembered, and stands still.
    pub frozen: bool,
}

impl<'a> Part<'a> {
    pub fn new(name: Name, guise: &'a Guise, at: Vec3, facing: f32) -> Part<'a> {
        Part {
            name,
            guise,
            at,
            rotation: Quat::from_rotation_z(facing),
            act: "stand",
            pace: Pace::Looping(1.0),
            team: Vec3::splat(0.3),
            tint: Vec4::ONE,
            level: Level::Footing,
            frozen: false,
        }
    }

    pub fn placement(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.guise.scale, self.rotation, self.at)
    }
}

/// One frame while it is being staged.
pub struct Troupe<'a> {
    pub diorama: &'a dyn Diorama,
    pub store: &'a mut Store,
    pub tableau: Tableau,
    pub drapes: Drapes,
    /// Of the match, since the last frame.
    pub seconds: f32,
    pub shadows: bool,
    /// Those of the last frame that have had no part yet, and those that have.
    pub waiting: BTreeMap<Name, Actor>,
    pub playing: BTreeMap<Name, Actor>,
}

impl Troupe<'_> {
    /// None if it is out of view, or has no model.
    pub fn play(&mut self, part: &Part) -> Option<&mut Actor> {
        let guise = part.guise;
        let former = self.waiting.remove(&part.name).filter(|actor| {
            (&actor.guise.model, &actor.guise.words) == (&guise.model, &guise.words)
        });
        let dummy = match &former {
            Some(actor) => actor.marionette.dummy.clone(),
            None => self.store.dummy(&guise.model)?,
        };
        let ([low, high], placement) = (dummy.bounds, part.placement());
        let radius = low.distance(high) / 2.0 * guise.scale.abs().max_element();
        let middle = placement.transform_point3(low.midpoint(high));
        self.tableau
            .eye
            .sees(middle, radius + AURA_CELLS * self.diorama.optics().cell)
            .then_some(())?;

        let seed = part.at.x.to_bits() ^ part.at.y.to_bits().rotate_left(16);
        let mut actor = former.unwrap_or_else(|| Actor::new(dummy, guise, seed, self.store));
        let seconds = if part.frozen { 0.0 } else { self.seconds };
        let stance = (placement, self.tableau.eye.rotation);
        actor.perform((part.act, part.pace), seconds, stance, self.store);
        let mut livery = actor.livery(part.team);
        livery.tint = guise.tint * part.tint;
        let first = self.tableau.draws.len();
        actor.marionette.draw(&livery, self.store, &mut self.tableau);
        if self.shadows && guise.casts_shadow {
            self.cast_shadow(first, self.diorama.height(part.at.xy(), part.level));
        }

        if self.shadows && livery.tint.w > 0.9 && !guise.decals.is_empty() {
            actor.decals.take_if(|(at, _)| *at != part.at.xy());
            let (_, laid) = actor.decals.get_or_insert_with(|| {
                let lay = |it| super::drape::lay(it, part, self.diorama, self.store);
                (part.at.xy(), guise.decals.iter().map(lay).collect())
            });
            self.drapes.add_decals(laid);
        }
        Some(self.playing.entry(part.name).insert_entry(actor).into_mut())
    }

    /// Of the solid draws from `first` on.
    fn cast_shadow(&mut self, first: usize, height: f32) {
        for number in first..self.tableau.draws.len() {
            let draw = &self.tableau.draws[number];
            let Rank::Solid(model, pass) = draw.rank else { continue };
            let is_cut_out = draw.style.blend == Blend::Cutout;
            let shadow = Draw {
                texture: if is_cut_out { &draw.texture } else { &self.store.plain }.clone(),
                style: Style { tests_depth: false, two_sided: true, ..GLAZE },
                tint: Vec4::new(height, 0.0, 0.0, SHADE),
                rank: Rank::Shadow(model, pass),
                ..draw.clone()
            };
            self.tableau.draws.push(shadow);
        }
    }

    /// None if the model has no such animation.
    pub fn seconds_of(&mut self, guise: &Guise, act: &str) -> Option<f32> {
        actor::seconds_of(&*self.store.dummy(&guise.model)?, act, guise)
    }

    /// A place, or the middle of a unit. None unless the viewer sees it.
    pub fn chest(&self, witness: &Witness, anchor: Anchor) -> Option<Vec3> {
        match anchor {
            Anchor::Place(at) => {
                witness.light(super::cell_under(self.diorama, at.xy()))[1].then_some(at)
            }
            Anchor::Unit(id) => {
                let body = witness.in_sight(id)?;
                let stature = self.diorama.stature(body.kind.0);
                let ground = self.diorama.lift(witness.place_of(id, body.at), stature.level);
                Some(ground + Vec3::Z * (stature.altitude + stature.height * 0.6))
            }
        }
    }

    /// The part of a model that hangs on a unit, if that has played.
    pub fn worn<'g>(&self, name: Name, guise: &'g Guise, host: SimId) -> Option<Part<'g>> {
        let host = self.playing.get(&Name::Unit(host))?;
        let (_, rotation, at) = host.point(&guise.point).to_scale_rotation_translation();
        let rotation = if rotation.is_finite() { rotation.normalize() } else { Quat::IDENTITY };
        Some(Part { rotation, ..Part::new(name, guise, at, 0.0) })
    }
}
