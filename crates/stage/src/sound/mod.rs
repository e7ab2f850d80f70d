//! What one person hears. [`hearing`] picks the noises of a tick that they may know of, and the
//! [`Mixer`] places them round the camera and keeps a battle from becoming a roar.

mod hearing;
mod mixer;

use std::{slice, sync::Arc, time::Duration};

use bevy_ecs::world::World;
use muster_formats::text;
use muster_math::Pos;
use muster_mechanics::{Owner, Players, Rules};
use muster_sim::Tick;
use muster_view::animator::Animator;
use muster_view::face::Assets;
use muster_view::look::decoded;
use muster_view::scene::Lens;
use muster_view::sound::{Cue, Deed, Play, Signal, Sounds};

use hearing::{Earshot, Noise};
use mixer::{Lane, Mixer};

/// How many times running a unit can be selected before it complains.
const PATIENCE: usize = 4;

pub struct Soundtrack {
    /// That of the match that is heard.
    pub animator: Option<Arc<dyn Animator>>,
    sounds: Sounds,
    mixer: Mixer,
    heard: Tick,
    /// The id of the listener's.
    faction: String,
    /// Whether the listener has won, once that is settled.
    verdict: Option<bool>,
    /// The last cue, and how many times running it has come.
    repeated: (Cue, usize),
}

impl Soundtrack {
    pub fn new(assets: &Assets) -> Result<Soundtrack, String> {
        let sounds = decoded(assets, Sounds::PATH, text::parse_ron)?;
        Ok(Soundtrack {
            animator: None,
            sounds,
            mixer: Mixer::default(),
            heard: Tick(0),
            faction: String::new(),
            verdict: None,
            repeated: (Cue::Click, 0),
        })
    }

    /// Call it after each tick; twice is harmless. A listener of [`Owner::NEUTRAL`] is a spectator.
    pub fn hear(&mut self, world: &World, listener: Owner, lens: Lens) {
        let tick = *world.resource::<Tick>();
        let last = std::mem::replace(&mut self.heard, tick);
        self.faction = faction_of(world, listener).unwrap_or_default().into();
        // A pause repeats a tick, and a load or a jump in a replay lands on an unrelated one.
        if tick.0 != last.0 + 1 {
            return;
        }
        let earshot = Earshot::of(lens);
        let mut placed = Vec::new();
        for noise in hearing::noises(world, listener, earshot) {
            match noise {
                Noise::At(at, id, deed) => placed.push((at, id, deed)),
                Noise::Ready(id) => self.perform(id, Deed::Ready, Lane::News),
                Noise::Alarm(id) if self.can(id, Deed::Alarm) => {
                    self.perform(id, Deed::Alarm, Lane::Alarm)
                }
                Noise::Alarm(_) => self.signal(Signal::UnderAttack, Lane::Alarm),
                Noise::Signal(signal) => self.signal(signal, Lane::Interface),
            }
        }
        // When there are too many, what matters most is heard, and of that the nearest.
        let loudness = |at: Pos| earshot.place(at).volume;
        placed.sort_by(|a, b| b.2.cmp(&a.2).then(loudness(b.0).total_cmp(&loudness(a.0))));
        for (at, id, deed) in placed {
            self.perform(id, deed, Lane::Field(earshot.place(at)));
        }
        if self.animator.as_ref().is_some_and(|animator| animator.warns(world)) {
            self.signal(Signal::Warning, Lane::Interface);
        }
        let scripted = self.animator.iter().flat_map(|animator| animator.noises(world));
        for noise in scripted.filter(|noise| hearing::reaches(world, listener, earshot, noise)) {
            if let Some(takes) = self.sounds.effects.get(&noise.effect) {
                self.mixer.start(takes, Lane::Field(earshot.place(noise.at)));
            }
        }
    }

    /// Takes note of whether the listener has won or lost. A new verdict gets a fanfare, and the
    /// music rests while it stands.
    pub fn judge(&mut self, verdict: Option<bool>) {
        if let (None, Some(won)) = (std::mem::replace(&mut self.verdict, verdict), verdict) {
            self.signal(if won { Signal::Victory } else { Signal::Defeat }, Lane::Interface);
        }
    }

    pub fn answer(&mut self, cue: &Cue) {
        let times = if self.repeated.0 == *cue { self.repeated.1 + 1 } else { 1 };
        // It calms down again after as many complaints.
        self.repeated = (cue.clone(), times % (2 * PATIENCE));
        match cue {
            Cue::Select(id) if times > PATIENCE && self.can(id, Deed::Pestered) => {
                self.perform(id, Deed::Pestered, Lane::Reply)
            }
            Cue::Select(id) => self.perform(id, Deed::Selected, Lane::Reply),
            Cue::Order(id) => self.perform(id, Deed::Ordered, Lane::Reply),
            Cue::Attack(id) => self.perform(id, Deed::Roused, Lane::Reply),
            Cue::Place => self.signal(Signal::Place, Lane::Interface),
            Cue::Refusal => self.signal(Signal::Refusal, Lane::Interface),
            Cue::Advice(lack) if self.effect_of(*lack).is_some() => self.signal(*lack, Lane::News),
            Cue::Advice(_) => self.answer(&Cue::Refusal),
            Cue::Deed(id, deed) => self.perform(id, *deed, Lane::Interface),
            Cue::Click => self.signal(Signal::Click, Lane::Interface),
        }
    }

    /// The sounds to start in this frame, which took `elapsed` of real time.
    pub fn take_plays(&mut self, elapsed: Duration) -> Vec<Play> {
        self.mixer.take_plays(elapsed)
    }

    /// The pieces that should be playing in turn, in a match or outside one.
    pub fn music(&self, listening: Option<(&World, Owner)>) -> &[String] {
        let Sounds { menu, themes, playlists, .. } = &self.sounds;
        let Some((world, listener)) = listening else {
            return if menu.is_empty() { &[] } else { slice::from_ref(menu) };
        };
        let Some(faction) = faction_of(world, listener) else { return &[] };
        let ending = self.verdict.map_or("", |won| if won { "/victory" } else { "/defeat" });
        let theme = themes.get(faction).filter(|_| ending.is_empty()).map(slice::from_ref);
        playlists.get(&format!("{faction}{ending}")).map(Vec::as_slice).or(theme).unwrap_or(&[])
    }

    fn can(&self, id: &str, deed: Deed) -> bool {
        self.sounds.things.get(id).is_some_and(|deeds| deeds.contains_key(&deed))
    }

    fn perform(&mut self, id: &str, deed: Deed, lane: Lane) {
        let deeds = self.sounds.things.get(id);
        if let Some(takes) = deeds.and_then(|deeds| self.sounds.effects.get(deeds.get(&deed)?)) {
            self.mixer.start(takes, lane);
        }
    }

    fn effect_of(&self, signal: Signal) -> Option<&String> {
        let own = self.sounds.advisers.get(&self.faction).and_then(|own| own.get(&signal));
        own.or(self.sounds.signals.get(&signal))
    }

    fn signal(&mut self, signal: Signal, lane: Lane) {
        if let Some(takes) = self.effect_of(signal).and_then(|it| self.sounds.effects.get(it)) {
            self.mixer.start(takes, lane);
        }
    }
}

/// A spectator hears what the first player does.
fn faction_of(world: &World, listener: Owner) -> Option<&str> {
    let players = world.resource::<Players>();
    let player = players.get(listener).or(players.get(Owner(0)))?;
    Some(&world.resource::<Rules>()[player.faction].id)
}
