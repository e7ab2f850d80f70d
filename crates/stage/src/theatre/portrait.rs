//! The moving picture of whoever is selected.

use glam::{Affine3A, Quat, Vec2, Vec3};
use muster_view::diorama::{Eye, Guise};

use super::actor::{Actor, Pace};
use super::store::Store;
use super::tableau::Tableau;

/// In pixels.
pub const PORTRAIT_SIDE: u32 = 192;
const BACKDROP: Vec3 = Vec3::new(0.05, 0.06, 0.08);
/// The game shows this share of the angle that a model's camera names.
const FIELD_SHARE: f32 = 0.75;

/// The seconds for which one who is selected talks.
const GREETING: f32 = 1.5;

/// Who sits, and for how many seconds so far.
#[derive(Default)]
pub struct Sitter(Option<(Actor, Eye)>, f32);

impl Sitter {
    pub fn portray(
        &mut self,
        guise: &Guise,
        is_building: bool,
        team: Vec3,
        seconds: f32,
        store: &mut Store,
    ) -> Option<Tableau> {
        self.0.take_if(|(actor, _)| actor.guise != *guise);
        self.1 = if self.0.is_some() { self.1 + seconds } else { 0.0 };
        let act =
            (if self.1 < GREETING { "portrait talk" } else { "portrait" }, Pace::Looping(1.0));
        if self.0.is_none() {
            let mut actor = Actor::new(store.dummy(&guise.model)?, guise, 0, store);
            actor.perform(act, 0.0, (Affine3A::IDENTITY, Quat::IDENTITY), store);
            let eye = aim_at(&actor, is_building);
            self.0 = Some((actor, eye));
        }
        let (actor, eye) = self.0.as_mut()?;
        let mut tableau = Tableau::new(*eye, BACKDROP + team * 0.12);
        actor.perform(act, seconds, (Affine3A::IDENTITY, eye.rotation), store);
        actor.marionette.draw(&actor.livery(team), store, &mut tableau);
        Some(tableau.finish())
    }
}

/// With no camera of its own, a model that is taller than wide shows its upper part.
fn aim_at(actor: &Actor, is_building: bool) -> Eye {
    let (puppet, window) = (&actor.marionette.puppet, Vec2::splat(PORTRAIT_SIDE as f32));
    if let Some(camera) = puppet.rig().model.cameras.first() {
        let field = (camera.field_of_view * FIELD_SHARE).clamp(0.1, 2.5);
        return Eye::aimed(camera.position.into(), camera.target_position.into(), field, window);
    }
    let solids = puppet.rig().passes.iter().filter(|pass| pass.style.writes_depth);
    let points = solids.flat_map(|pass| puppet.outline(pass)).filter(|point| point.is_finite());
    let [low, high] =
        points.fold([Vec3::ZERO, Vec3::ONE], |[low, high], at| [low.min(at), high.max(at)]);
    let size = high - low;
    let (target, radius, way) = match !is_building && size.z > size.x * 0.8 {
        true => (Vec3::Z * (high.z - size.z * 0.27), size.z * 0.36, Vec3::new(0.9, -0.4, 0.18)),
        false => (low.midpoint(high), size.length() * 0.36, Vec3::new(0.8, -0.45, 0.4)),
    };
    Eye::aimed(target + way * radius * 3.9, target, 0.5, window)
}
