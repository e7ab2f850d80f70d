//! Effects that are still to come: missiles in flight, delays and channels.

use bevy_ecs::prelude::*;
use muster_mechanics::{Caster, Order, Orders, Target, Units, finish_order, interject};
use muster_sim::Tick;
use serde::{Deserialize, Serialize};

use super::Cast;
use crate::abilities::{Chore, Effect, Effects, Grimoire, Happening, Happenings};

#[derive(Serialize, Deserialize)]
struct Work {
    cast: Cast,
    due: u32,
    period: u32,
    /// How many more times it works.
    left: u32,
    /// The order that the caster must keep to.
    channel: Option<Order>,
    effects: Effects,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Works(Vec<Work>);

impl Cast {
    pub(super) fn put_off(self, world: &mut World, effect: &Effect) {
        let (wait, period, left, channel, effects) = match *effect {
            Effect::After(time, ref effects) => (time, 0, 1, None, effects),
            Effect::Missile(speed, ref effects) => {
                let time =
                    self.from.distance(self.at).checked_div(speed).unwrap_or(0).max(0) as u32;
                let Cast { ability, from, at: to, target, .. } = self;
                Happenings::report(world, Happening::Launched { ability, from, to, target, time });
                (time, 0, 1, None, effects)
            }
            Effect::Repeat { period, count, channel, ref effects } => {
                let ability = Grimoire::of(world).def_of(Chore::Channel);
                let order = Order::Cast { ability, target: Target::Ground(self.at) };
                (0, period.max(1), count, channel.then_some(order), effects)
            }
            _ => return,
        };
        channel.into_iter().for_each(|order| interject(world, self.caster, order));
        let (due, effects) = (world.resource::<Tick>().0.saturating_add(wait), effects.clone());
        world.resource_mut::<Works>().0.push(Work {
            cast: self,
            due,
            period,
            left,
            channel,
            effects,
        });
    }
}

pub fn carry_on(world: &mut World) {
    let now = world.resource::<Tick>().0;
    let mut works = std::mem::take(&mut world.resource_mut::<Works>().0);
    works.retain_mut(|work| {
        let Work { mut cast, channel, .. } = *work;
        let doing = world.unit::<Orders>(cast.caster).map(|orders| orders.current.order);
        if channel.is_some() && channel != doing {
            return false;
        }
        let lost = cast.target.is_some_and(|id| world.who(id).is_none());
        if channel.is_some() && (lost || work.left == 0 && work.due <= now) {
            finish_order(world, cast.caster);
            // A spell that is queued behind it must not count as begun.
            world.unit_mut::<Caster>(cast.caster).into_iter().for_each(|it| it.windup = 0);
            return false;
        }
        if work.due <= now && work.left > 0 {
            cast = cast.target.map_or(cast, |id| cast.on(world, id));
            cast.work(world, &work.effects);
            if work.period > 0 && cast.target.is_none() {
                Happenings::report(world, Happening::Pulsed { ability: cast.ability, at: cast.at });
            }
            (work.left, work.due) = (work.left - 1, now.saturating_add(work.period));
        }
        work.left > 0 || channel.is_some()
    });
    world.resource_mut::<Works>().0.splice(..0, works);
}
