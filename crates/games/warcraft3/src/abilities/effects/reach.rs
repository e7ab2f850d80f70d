//! Effects on many units.

use bevy_ecs::prelude::*;
use muster_mechanics::{Body, Crowd, Gait, Units};
use muster_sim::SimId;

use super::Cast;
use crate::{
    abilities::{Effect, Reach},
    rulebook::measure::part,
};

impl Cast {
    /// Nearest first.
    pub fn reached(self, world: &World, reach: Reach) -> Vec<SimId> {
        let (centre, radius) = match reach.wedge {
            Some((length, width)) => (self.from, length + width.max(reach.radius)),
            None => (self.at, reach.radius),
        };
        let inside = |body: &Body| {
            let Some((length, width)) = reach.wedge else { return true };
            let way = (self.aim - self.from).with_length(length);
            let along = (body.at - self.from).dot(way) / i64::from(length.max(1));
            let along = along.min(length.into()) as i32;
            let breadth = reach.radius + part(width - reach.radius, along * 1000 / length.max(1));
            along > 0 && body.within(breadth, self.from + way.scaled(along, length.max(1)))
        };
        let near = world.resource::<Crowd>().near(centre, radius).filter(|body| {
            body.gait != Gait::Inside
                && !(reach.spares_target && self.target == Some(body.id))
                && inside(body)
                && self.admits(world, reach.targets, body.id)
        });
        let mut near: Vec<_> = near.map(|it| ((it.at - centre).length_squared(), it.id)).collect();
        near.sort_unstable();
        let most = usize::try_from(reach.most).ok().filter(|&it| it > 0).unwrap_or(usize::MAX);
        near.into_iter().take(most).map(|(_, id)| id).collect()
    }

    pub(super) fn spread(self, world: &mut World, reach: Reach, effects: &[Effect]) {
        let reached = self.reached(world, reach);
        let each = if reach.shares > 0 { reach.shares / reached.len().max(1) as i32 } else { 1000 };
        for id in reached {
            let built = world.resource::<Crowd>().body(id).is_some_and(|body| body.building);
            let scale =
                part(part(self.scale, each.min(1000)), if built { reach.buildings } else { 1000 });
            Cast { scale, ..self.on(world, id) }.work(world, effects);
        }
    }

    pub(super) fn chain(
        mut self,
        world: &mut World,
        reach: Reach,
        loss: i32,
        effects: &[Effect],
    ) -> Option<()> {
        let mut touched = Vec::new();
        for _ in 0..reach.most.max(1) {
            self.work(world, effects);
            touched.push(self.target?);
            let mut near = self.reached(world, reach.most(0)).into_iter();
            let next = near.find(|id| !touched.contains(id) && world.who(*id).is_some())?;
            self = Cast { scale: part(self.scale, 1000 - loss), ..self.on(world, next) };
        }
        Some(())
    }
}
