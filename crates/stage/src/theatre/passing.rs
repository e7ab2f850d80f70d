//! What events leave behind for a while: spells, bursts and remains.
//!
//! None of it is in the simulation. It exists only if the viewer saw its event.

use std::collections::VecDeque;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use muster_math::{Angle, Area, Pos};
use muster_mechanics::{Event, Events, Who};
use muster_view::diorama::{Anchor, Beam, Diorama, Flourish, Guise, Level, Occasion};

use super::actor::{Pace, seconds_of};
use super::store::Store;
use super::troupe::{Name, Part, Troupe};
use super::units::radians;
use super::{beams, cell_under, shots};
use crate::canvas::pixels;
use crate::witness::Witness;

/// The oldest give way beyond this many.
const LIMIT: usize = 1024;
const FADE_SECONDS: f32 = 1.5;
/// For remains that have no animation of their decay.
const LYING_SECONDS: f32 = 8.0;
/// The share of its decay for which a body keeps its flesh.
const FLESH: f32 = 0.15;

#[derive(Default)]
pub struct Passing {
    shows: VecDeque<Show>,
    made: u32,
    /// Each with the second at which it began, and how many it lasts.
    beams: Vec<(Beam, [f32; 2])>,
}

struct Show {
    number: u32,
    guise: Guise,
    anchor: Anchor,
    facing: f32,
    team: Vec3,
    born: u32,
    /// Each with its seconds.
    acts: Vec<(&'static str, f32)>,
    /// For remains: whose they are, how far they fall, and how long they then lie and fade.
    remains: Option<(Who, f32, f32)>,
    /// Whence it flies during its first act, and how high it arcs for its length.
    flight: Option<(Anchor, f32)>,
}

/// What a show needs in order to begin.
pub struct Prompt<'a, 'w> {
    pub diorama: &'a dyn Diorama,
    pub witness: &'a Witness<'w>,
    pub store: &'a mut Store,
}

impl Passing {
    /// Adds the shows of the last tick. Brief ones outside `near` would never be seen.
    pub fn follow(&mut self, mut prompt: Prompt, near: Area) {
        let (diorama, witness) = (prompt.diorama, prompt.witness);
        let watched = |at: Pos| near.contains(at.cell()) && witness.vision.sees_cell(at.cell());
        let place = |at: Pos, height: f32| {
            Anchor::Place(diorama.lift(pixels(at), Level::Top) + Vec3::Z * height)
        };
        let is_watched = |anchor: &Anchor| match *anchor {
            Anchor::Place(at) => watched(cell_under(diorama, at.xy()).centre()),
            Anchor::Unit(id) => witness.crowd.body(id).is_some_and(|it| watched(it.at)),
        };
        for flourish in diorama.flourishes(witness.world) {
            match flourish {
                Flourish::Flash(guise, anchor) if is_watched(&anchor) => {
                    self.flash(&mut prompt, &[guise], anchor, &[]);
                }
                Flourish::Flight { guise, from, to, seconds, arc }
                    if [from, to].iter().any(is_watched) =>
                {
                    let dummy = prompt.store.dummy(&guise.model);
                    let burst = dummy.and_then(|dummy| seconds_of(&dummy, "death", &guise));
                    let show = self.begin(witness, guise, to);
                    show.acts = vec![("stand", seconds), ("death", burst.unwrap_or(0.0))];
                    show.flight = Some((from, arc));
                }
                Flourish::Beam(beam, seconds) if beam.ends.iter().any(is_watched) => {
                    self.beams.push((beam, [witness.seconds(), seconds]));
                }
                _ => {}
            }
        }
        for event in &witness.world.resource::<Events>().0 {
            match *event {
                Event::Impact { shooter, at } if watched(at) && witness.taste.particles => {
                    let shot = diorama.effects(Occasion::Shot { kind: shooter.0, at_air: false });
                    let weapon = witness.rules[shooter].weapon.as_ref();
                    let lobbed =
                        weapon.is_some_and(|it| it.missile.as_ref().is_some_and(|it| it.lobbed));
                    let height =
                        if lobbed { 0.0 } else { shots::CHEST_CELLS * diorama.optics().cell };
                    self.flash(&mut prompt, shot, place(at, height), &["death"]);
                }
                Event::Burst { hazard, at } if watched(at) => {
                    let guises = diorama.effects(Occasion::Hazard(hazard.0));
                    self.flash(&mut prompt, guises, place(at, 0.0), &["death"]);
                }
                Event::Died { who, facing, .. } => _ = self.death(&mut prompt, who, facing),
                _ => {}
            }
        }
        let is_gone = |show: &Show| {
            let who = show.remains.map(|it| it.0).filter(|_| show.age(witness) > show.acts[0].1);
            who.is_some_and(|who| watched(who.at) && diorama.is_carried_off(witness.world, who))
        };
        self.shows.retain(|show| show.age(witness) < show.span() && !is_gone(show));
        self.beams.retain(|&(_, [began, lasts])| witness.seconds() < began + lasts);
        self.shows.drain(..self.shows.len().saturating_sub(LIMIT));
    }

    fn begin(&mut self, witness: &Witness, guise: Guise, anchor: Anchor) -> &mut Show {
        self.made += 1;
        self.shows.push_back_mut(Show {
            number: self.made,
            guise,
            anchor,
            facing: radians(Angle::SOUTH),
            team: Vec3::splat(0.3),
            born: witness.millis,
            acts: Vec::new(),
            remains: None,
            flight: None,
        })
    }

    /// With no acts, a model is born, or else stands once, and then dies.
    fn flash(
        &mut self,
        prompt: &mut Prompt,
        guises: &[Guise],
        anchor: Anchor,
        acts: &[&'static str],
    ) {
        for guise in guises {
            let Some(dummy) = prompt.store.dummy(&guise.model) else { continue };
            let timed = |act: &&'static str| Some((*act, seconds_of(&dummy, act, guise)?));
            let life =
                ["birth", "stand", "spell"].iter().find_map(timed).filter(|_| acts.is_empty());
            let end = if acts.is_empty() { &["death"] } else { acts };
            let acts = life.into_iter().chain(end.iter().filter_map(timed)).collect();
            self.begin(prompt.witness, guise.clone(), anchor).acts = acts;
        }
    }

    fn death(&mut self, prompt: &mut Prompt, who: Who, facing: Angle) -> Option<()> {
        let (diorama, witness) = (prompt.diorama, prompt.witness);
        witness.saw_die(who).then_some(())?;
        let turn = diorama.turn(witness.world, who.kind.0, None);
        let (guise, dummy) = (&turn.guise, prompt.store.dummy(&turn.guise.model)?);
        let length = |act| seconds_of(&dummy, act, guise);
        let (mut acts, mut lying) = (vec![("death", length("death")?)], 0.0);
        if let Some(seconds) = length("dissipate") {
            acts.push(("dissipate", seconds));
        } else if length("decay").is_some() {
            acts.push(("decay flesh", turn.decay_seconds * FLESH));
            let has_bones = length("decay bone") != length("decay flesh");
            match has_bones {
                true => acts.push(("decay bone", turn.decay_seconds * (1.0 - FLESH))),
                false => acts[1].1 = turn.decay_seconds,
            }
        } else {
            lying = turn.decay_seconds.min(LYING_SECONDS);
        }
        let at = diorama.lift(pixels(who.at), diorama.stature(who.kind.0).level.beneath());
        let guise = Guise { decals: Default::default(), casts_shadow: false, ..turn.guise };
        let show = self.begin(witness, guise, Anchor::Place(at));
        (show.facing, show.team) = (radians(facing), witness.team_of(who.owner, None));
        (show.acts, show.remains) = (acts, Some((who, turn.altitude, lying + FADE_SECONDS)));
        Some(())
    }

    pub fn play(&self, troupe: &mut Troupe, witness: &Witness, near: Area) {
        self.shows.iter().for_each(|show| _ = show.play(troupe, witness, near));
        for (beam, [began, lasts]) in &self.beams {
            let left = 1.0 - (witness.seconds() - began) / lasts;
            beams::play(troupe, witness, beam, (left * 2.0).clamp(0.0, 1.0));
        }
    }
}

impl Show {
    fn age(&self, witness: &Witness) -> f32 {
        witness.millis.saturating_sub(self.born) as f32 / 1000.0
    }

    fn span(&self) -> f32 {
        self.acts.iter().map(|act| act.1).sum::<f32>() + self.remains.map_or(0.0, |it| it.2)
    }

    fn play(&self, troupe: &mut Troupe, witness: &Witness, near: Area) -> Option<()> {
        let (name, age) = (Name::Passing(self.number), self.age(witness));
        let mut part = match self.anchor {
            _ if let Some((from, arc)) = self.flight => {
                let ends = [troupe.chest(witness, from)?, troupe.chest(witness, self.anchor)?];
                let share = (age / self.acts[0].1.max(0.001)).min(1.0);
                shots::lob(name, &self.guise, ends, arc, share)
            }
            Anchor::Unit(id) => troupe.worn(name, &self.guise, id)?,
            Anchor::Place(at) => {
                let cell = cell_under(troupe.diorama, Vec2::new(at.x, at.y));
                (near.contains(cell) && witness.vision.explored(cell)).then_some(())?;
                Part::new(name, &self.guise, at, self.facing)
            }
        };
        let mut into = age;
        (part.act, part.pace) = (self.acts.last()?.0, Pace::Share(1.0));
        for &(act, seconds) in &self.acts {
            if (0.0..seconds).contains(&into) {
                (part.act, part.pace) = (act, Pace::Share(into / seconds));
            }
            into -= seconds;
        }
        if let Some((_, drop, _)) = self.remains {
            part.at.z += drop * (1.0 - age * age).max(0.0);
            part.tint = Vec4::ONE.with_w(((self.span() - age) / FADE_SECONDS).clamp(0.0, 1.0));
        }
        troupe.play(&Part { team: self.team, ..part }).map(drop)
    }
}
