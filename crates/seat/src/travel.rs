//! Moving the camera: scrolling, and jumps to places of interest.

use glam::Vec2;
use muster_console::Cvars;

use crate::{Seat, camera::pixels, lookout::Lookout};

/// How near the window's edge the pointer scrolls, in window pixels.
const EDGE: f32 = 4.0;
/// A frame that takes longer was a stall, and must not fling the view across the map.
const LONGEST_FRAME: f32 = 0.25;

pub(crate) const DIRECTIONS: [(&str, Vec2); 4] =
    [("left", Vec2::NEG_X), ("right", Vec2::X), ("up", Vec2::NEG_Y), ("down", Vec2::Y)];

impl Seat {
    pub(crate) fn scroll(&mut self, seconds: f32, cvars: &Cvars) {
        let held = DIRECTIONS.iter().zip(self.mouse.scroll_keys).filter(|&(_, held)| held);
        let way = self.edge_pushed(cvars) + held.map(|((_, way), _)| *way).sum::<Vec2>();
        if let Some(way) = way.try_normalize().filter(|_| !self.direction.locked) {
            let way = self.camera.perspective.as_ref().map_or(way, |it| it.on_map(way));
            let speed = cvars.float("camera_speed") * self.camera.span();
            self.camera.look_at(self.camera.centre() + way * speed * seconds.min(LONGEST_FRAME));
        }
    }

    /// Which way the pointer pushes against the window's edges. Near a corner it pushes both ways.
    pub(crate) fn edge_pushed(&self, cvars: &Cvars) -> Vec2 {
        let free = cvars.bool("camera_edge_scroll") && self.mouse.grip.is_none();
        let free = free && !self.direction.locked;
        let Some(at) = self.mouse.at.filter(|_| free) else { return Vec2::ZERO };
        let within = |margin: f32| {
            let far = at.cmpge(self.camera.window - margin);
            Vec2::from(far) - Vec2::from(at.cmplt(Vec2::splat(margin)))
        };
        if within(EDGE) == Vec2::ZERO { Vec2::ZERO } else { within(6.0 * EDGE) }
    }

    /// Goes to a base, and from one base to the next.
    pub(crate) fn look_home(&mut self, look: &Lookout) {
        let bases = look.bases();
        let shown = bases.iter().rposition(|base| self.camera.shows(base.at));
        let next = shown.map(|index| bases[(index + 1) % bases.len()].at);
        self.camera.look_at(pixels(next.unwrap_or_else(|| look.home())));
    }

    /// Centres on the unit nearest the middle of the selection, which itself may be empty ground.
    pub(crate) fn look_at_selection(&mut self, look: &Lookout) {
        let found = self.selection().iter().filter_map(|&id| look.find(id));
        let places: Vec<_> = found.map(|who| pixels(who.at)).collect();
        let middle = places.iter().sum::<Vec2>() / places.len() as f32;
        let nearest = places.into_iter().min_by_key(|place| place.distance(middle) as u32);
        nearest.into_iter().for_each(|place| self.camera.look_at(place));
    }
}
