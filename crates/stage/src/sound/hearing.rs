//! Which noises of a tick reach a listener. Nothing is heard that could not be seen.

use bevy_ecs::world::World;
use glam::Vec2;
use muster_math::Pos;
use muster_mechanics::{
    Crowd, Event, Events, Gait, Order, Orders, Owner, Players, Rules, Source, Units, Vision, Who,
};
use muster_sim::Tick;
use muster_triggers::Journal;
use muster_view::animator;
use muster_view::scene::{Lens, pixels, position};
use muster_view::sound::{Deed, Signal};

use super::mixer::Placing;

/// Sounds fade to nothing this many half-views from the middle of the view.
const HORIZON: f32 = 1.7;
/// How far to one side a sound at the edge of the view is heard.
const WIDTH: f32 = 0.65;

pub enum Noise<'a> {
    At(Pos, &'a str, Deed),
    /// The listener has a new unit or building, which is heard wherever it is.
    Ready(&'a str),
    /// One of the listener's is attacked out of view.
    Alarm(&'a str),
    Signal(Signal),
}

/// The view, in map pixels.
#[derive(Clone, Copy)]
pub struct Earshot {
    middle: Vec2,
    half: Vec2,
}

impl Earshot {
    pub fn of(lens: Lens) -> Earshot {
        let half = (Vec2::from(lens.size) / lens.zoom / 2.0).max(Vec2::ONE);
        Earshot { middle: lens.middle(), half }
    }

    /// From the middle of the view, whose edges are at 1 and -1.
    fn offset(self, at: Pos) -> Vec2 {
        (pixels(at) - self.middle) / self.half
    }

    fn distance(self, at: Pos) -> f32 {
        self.offset(at).abs().max_element()
    }

    pub fn place(self, at: Pos) -> Placing {
        let volume = ((HORIZON - self.distance(at)) / (HORIZON - 0.5)).clamp(0.0, 1.0);
        Placing { volume, pan: (self.offset(at).x * WIDTH).clamp(-1.0, 1.0) }
    }

    fn corner(self, side: f32) -> Pos {
        position(self.middle + self.half * HORIZON * side)
    }
}

pub fn reaches(world: &World, listener: Owner, earshot: Earshot, noise: &animator::Noise) -> bool {
    let vision = Vision::of(world, listener);
    let maker = noise.maker.and_then(|id| world.resource::<Crowd>().body(id));
    earshot.distance(noise.at) < HORIZON
        && maker.map_or(vision.sees_cell(noise.at.cell()), |body| vision.sees(body))
}

pub fn noises(world: &World, listener: Owner, earshot: Earshot) -> Vec<Noise<'_>> {
    let (rules, crowd) = (world.resource::<Rules>(), world.resource::<Crowd>());
    let players = world.resource::<Players>();
    let vision = Vision::of(world, listener);
    let name = |who: Who| rules[who.kind].id.as_str();
    let seen = |who: Who| match crowd.body(who.id) {
        Some(body) => vision.sees(body),
        // The dead have no body left to look at, and see nothing themselves.
        None => players.allies(listener).contains(who.owner) || vision.sees_cell(who.at.cell()),
    };
    let own = |who: Who| who.owner == listener;
    let by = |who: Who, deed| seen(who).then(|| Noise::At(who.at, name(who), deed));
    let upon = |at: Pos, id, deed| vision.sees_cell(at.cell()).then_some(Noise::At(at, id, deed));

    let events = world.resource::<Events>().0.iter().filter_map(|event| match *event {
        Event::Struck(who) => by(who, Deed::Strike),
        Event::Died { who, .. } => by(who, Deed::Die),
        Event::Founded(who) if own(who) => by(who, Deed::Founded),
        Event::Landed(who) if own(who) => by(who, Deed::Landed),
        Event::Rescued { who, .. } if own(who) => by(who, Deed::Rescued),
        Event::Delivered { who, load } if own(who) => {
            let (_, resource) = rules.all_resources().find(|&(resource, _)| load[resource] > 0)?;
            upon(who.at, resource.id.as_str(), Deed::Deliver)
        }
        Event::Impact { shooter, at } => {
            upon(at, rules[shooter].weapon.as_ref()?.missile.as_ref()?.id.as_str(), Deed::Land)
        }
        Event::Cast { ability, at, .. } => upon(at, rules[ability].id.as_str(), Deed::Cast),
        Event::Trained(who) | Event::Built(who) if own(who) => Some(Noise::Ready(name(who))),
        Event::Researched { who, .. } if own(who) => Some(Noise::Signal(Signal::Researched)),
        Event::Hurt { who, by, .. } if own(who) && players.foes(listener).contains(by) => {
            (earshot.distance(who.at) > 1.0).then_some(Noise::Alarm(name(who)))
        }
        _ => None,
    });

    let (tick, stroke) = (*world.resource::<Tick>(), rules.ticks_per_second.max(1));
    let nearby = crowd.rows(earshot.corner(-1.0), earshot.corner(1.0)).flatten();
    let toiling = nearby.filter(|body| body.gait == Gait::Toiling && tick.turn_of(body.id, stroke));
    let work = toiling.filter_map(|body| match world.unit::<Orders>(body.id)?.current.order {
        Order::Gather(Source::Tree(_)) => by(world.who(body.id)?, Deed::Chop),
        Order::Build { .. } | Order::Repair(_) => by(world.who(body.id)?, Deed::Build),
        _ => None,
    });
    let audible =
        |noise: &Noise| !matches!(*noise, Noise::At(at, ..) if earshot.distance(at) >= HORIZON);
    let line = world.get_resource::<Journal>().and_then(|journal| journal.line.as_ref());
    let spoken =
        line.filter(|line| line.began + 1 == tick.0).map(|_| Noise::Signal(Signal::Message));
    events.chain(work).filter(audible).chain(spoken).collect()
}
