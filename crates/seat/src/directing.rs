//! Does to the camera what a map's script asks.

use muster_view::direction::Direction;

use crate::{Seat, camera::pixels, lookout::Lookout};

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
        if direction.locked {
            self.close_card();
        }
        self.direction = direction;
    }

    pub(crate) fn follow_direction(&mut self, look: &Lookout, seconds: f32) {
        let Direction { follows, .. } = self.direction;
        self.camera.glide(seconds);
        if let Some(who) = follows.and_then(|id| look.in_sight(id)) {
            self.camera.look_at(pixels(who.at).lerp(self.camera.centre(), TRAILING.powf(seconds)));
        }
    }
}
