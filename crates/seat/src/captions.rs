//! Writing over the map, and the other news that a game's steward brings.

use glam::{Vec2, Vec3};
use muster_mechanics::Target;
use muster_view::diorama::Level;
use muster_view::hud::Writing;
use muster_view::sound::Cue;
use muster_view::steward::{Caption, News};

use crate::{Seat, camera::pixels, lookout::Lookout};

/// Real seconds for which a caption rises, and the share of the window's height that it climbs.
pub(crate) const RISING: f64 = 2.5;
const RISE: f32 = 0.07;

impl Seat {
    pub(crate) fn hear_steward(&mut self, look: &Lookout) {
        let news = self.steward().map(|it| it.news(look.world, look.viewer));
        self.rising.retain(|&(_, began)| self.clock - began < RISING);
        for news in news.unwrap_or_default() {
            match news {
                News::Notice(text, tone, place) => {
                    self.tell(text, tone);
                    place.into_iter().for_each(|at| self.alerts.ping(at, tone));
                }
                News::Rising(caption) => self.rising.push((caption, self.clock)),
                News::Sound(thing, deed, at) if self.camera.shows(at) => {
                    self.sound(Cue::Deed(thing, deed));
                }
                News::Sound(..) => {}
            }
        }
    }

    pub(crate) fn writings(&self, look: &Lookout) -> Vec<Writing> {
        let Some(steward) = self.steward() else { return Vec::new() };
        let pointed = self.hovering().filter(|_| !self.direction.locked).map(|point| {
            let unit = self.picker().foremost(look, point);
            unit.map_or(Target::Ground(self.camera.place(point)), |who| Target::Unit(who.id))
        });
        let rising = self.rising.iter().map(|(caption, began)| {
            let (mut caption, age) = (caption.clone(), ((self.clock - began) / RISING) as f32);
            caption.shift[1] += RISE * age;
            caption.colour[3] = (f32::from(caption.colour[3]) * (3.0 - 3.0 * age).min(1.0)) as u8;
            caption
        });
        let captions = rising.chain(steward.captions(look.world, look.viewer, pointed));
        captions.filter_map(|caption| self.write(look, caption)).collect()
    }

    fn write(&self, look: &Lookout, caption: Caption) -> Option<Writing> {
        let (perspective, eye) = self.camera.solid()?;
        let foot = match caption.over {
            Target::Ground(at) => perspective.diorama.lift(pixels(at), Level::Top),
            Target::Unit(id) => {
                let who = look.find(id)?;
                let stature = perspective.diorama.stature(who.kind.0);
                let feet = perspective.diorama.lift(pixels(who.at), stature.level);
                feet + Vec3::Z * (stature.altitude + stature.height)
            }
        };
        let (foot, window) = (foot + Vec3::Z * caption.height, self.camera.window.y);
        let at = eye.project(foot).0 + Vec2::from(caption.shift) * Vec2::new(window, -window);
        let Caption { text, size, colour, .. } = caption;
        let writing = Writing { text, at: at.into(), size: size.map(|it| it * window), colour };
        eye.sees(foot, 0.0).then_some(writing)
    }
}
