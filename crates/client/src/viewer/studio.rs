//! The camera that circles a model, and the picture that it draws into.

use std::sync::Arc;

use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::render::render_resource::Extent3d;
use muster_formats::mdx::Model;
use muster_puppet::Rig;
use muster_stage::{Livery, Marionette, Store, Tableau};
use muster_view::diorama::{Eye, Shelf};

use super::Viewer;
use crate::solid::{Easel, Exhibits};

const BACKDROP: Vec3 = Vec3::new(0.16, 0.18, 0.21);
/// The step in which time is skipped, in seconds.
const STEP: f32 = 1.0 / 30.0;
/// The longest time that is skipped.
const MAX_SECONDS: f32 = 60.0;

#[derive(Resource)]
pub struct Studio {
    pub easel: Easel,
    pub model: Option<Marionette>,
    /// The size that the picture is shown at, in pixels.
    pub size: UVec2,
    /// Round the model from its front, and up from the ground, in radians.
    pub angles: Vec2,
    pub zoom: f32,
    pub team: Vec3,
    pub paused: bool,
    store: Store,
    centre: Vec3,
    radius: f32,
}

impl FromWorld for Studio {
    fn from_world(world: &mut World) -> Studio {
        let assets = world.resource::<Viewer>().files.reader();
        Studio {
            easel: Easel::new(world, 64),
            model: None,
            size: UVec2::splat(64),
            angles: Vec2::new(-0.6, 0.4),
            zoom: 1.0,
            team: Vec3::new(1.0, 0.0, 0.0),
            paused: false,
            store: Store::new(Arc::new(Shelf::new(assets, log::Level::Warn))),
            centre: Vec3::ZERO,
            radius: 1.0,
        }
    }
}

impl Studio {
    pub fn open(&mut self, model: Model, viewer: &Viewer) -> muster_formats::Result<()> {
        let dummy = self.store.dress(Rig::new(model)?);
        let sequence = dummy.rig.sequence(&viewer.sequence).unwrap_or(0);
        let mut model = Marionette::new(dummy, sequence);
        self.aim_at(model.clone());
        self.skip(&mut model, viewer.start, |_| {});
        self.model = Some(model);
        Ok(())
    }

    fn eye(&self) -> Eye {
        let way =
            (Vec2::from_angle(self.angles.x) * self.angles.y.cos()).extend(self.angles.y.sin());
        let at = self.centre + way * self.radius * 3.0 / self.zoom;
        let eye = Eye::aimed(at, self.centre, std::f32::consts::FRAC_PI_4, self.size.as_vec2());
        Eye { range: [eye.range[0] / 2.0, eye.range[1] * 5.0], ..eye }
    }

    fn advance(&mut self, model: &mut Marionette, seconds: f32) {
        model.advance(seconds, Affine3A::IDENTITY, self.eye().rotation, &mut self.store);
    }

    fn skip(
        &mut self,
        model: &mut Marionette,
        seconds: f32,
        mut each_step: impl FnMut(&Marionette),
    ) {
        for _ in 0..(seconds.min(MAX_SECONDS) / STEP).round() as u32 {
            self.advance(model, STEP);
            each_step(model);
        }
    }

    /// Aims at the box that a rehearsal of the sequence stays in. Glows and sparks reach far, so
    /// they count only in a model that has nothing solid.
    fn aim_at(&mut self, mut rehearsal: Marionette) {
        let mut boxes = [(Vec3::INFINITY, Vec3::NEG_INFINITY); 2];
        let seconds = rehearsal.dummy.rig.seconds(rehearsal.puppet.sequence()).clamp(0.5, 3.0);
        self.skip(&mut rehearsal, seconds, |Marionette { puppet, .. }| {
            for pass in &puppet.rig().passes {
                let (low, high) = &mut boxes[usize::from(!pass.style.writes_depth)];
                for point in puppet.outline(pass).into_iter().filter(|point| point.is_finite()) {
                    (*low, *high) = (low.min(point), high.max(point));
                }
            }
        });
        let (low, high) = boxes[usize::from(!boxes[0].0.is_finite())];
        let radius = low.distance(high) / 2.0;
        (self.centre, self.radius) =
            if radius.is_normal() { (low.midpoint(high), radius) } else { (Vec3::ZERO, 100.0) };
        self.zoom = 1.0;
    }
}

pub fn perform(
    mut studio: ResMut<Studio>,
    mut images: ResMut<Assets<Image>>,
    mut exhibits: ResMut<Exhibits>,
    (viewer, time): (Res<Viewer>, Res<Time>),
) {
    let Some(mut model) = studio.model.take() else { return };
    let seconds = viewer.step(&time, studio.paused);
    if model.puppet.finished() && seconds > 0.0 {
        model.puppet.play(model.puppet.sequence());
    }
    studio.advance(&mut model, seconds);
    let mut tableau = Tableau::new(studio.eye(), BACKDROP);
    model.draw(&Livery::of_team(studio.team), &studio.store, &mut tableau);
    exhibits.0.push((tableau.finish(), Some(studio.easel.image.id())));
    studio.model = Some(model);

    if images.get(&studio.easel.image).is_some_and(|target| target.size() != studio.size)
        && let Some(mut target) = images.get_mut(&studio.easel.image)
    {
        target.resize(Extent3d { width: studio.size.x, height: studio.size.y, ..default() });
    }
}
