//! Does to the camera what a map's script asks.

use glam::Vec2;
use muster_mechanics::Target;
use muster_view::direction::Direction;

use crate::{Marker, Seat, camera::pixels, lookout::Lookout};

/// The share of the way to a unit that is followed which is left after a second.
const TRAILING: f32 = 0.000_5;

impl Seat {
    pub(crate) fn take_direction(&mut self, look: &Lookout) {
        let Some(steward) = self.steward() else { return };
        let direction = steward.direction(look.world, look.viewer);
        let last = self.direction.shots.last().map_or(0, |shot| shot.number);
        for shot in direction.shots.iter().filter(|shot| shot.number > last) {
            shot.target.into_iter().for_each(|at| self.camera.pan(pixels(at), shot.seconds));
            let framed = self.camera.perspective.as_mut().zip(shot.framing);
            framed.into_iter().for_each(|(it, framing)| it.frame(framing, shot.seconds));
        }
        self.camera.bounds = direction.bounds.map(|corners| corners.map(pixels));
        if direction.alert != self.direction.alert {
            self.alerts.latest = direction.alert;
        }
        let marker = |&id| Marker { target: Target::Unit(id), hostile: false, age: 0.0 };
        self.markers.extend(direction.marked.iter().map(marker));
        if direction.locked {
            self.close_card();
        }
        self.direction = direction;
    }

    /// What a script plays in place of the usual music.
    pub fn music(&self) -> Option<&[String]> {
        self.direction.music.as_deref()
    }

    pub(crate) fn follow_direction(&mut self, look: &Lookout, seconds: f32) {
        let Direction { follows, quake, .. } = self.direction;
        let tremor = Vec2::from([53.0, 71.0].map(|rate| (self.clock * rate).sin() as f32)) * quake;
        self.camera.perspective.iter_mut().for_each(|it| it.tremor = tremor);
        self.camera.glide(seconds);
        if let Some(who) = follows.and_then(|id| look.in_sight(id)) {
            self.camera.look_at(pixels(who.at).lerp(self.camera.centre(), TRAILING.powf(seconds)));
        }
    }
}
