//! Calling workers to arms or to shelter, where a game has a way to.

use muster_math::CELL;
use muster_mechanics::Order;
use serde::{Deserialize, Serialize};

use super::{defence::Intrusion, tactics};
use crate::{
    Counsel,
    role::Role,
    turn::{Own, Turn},
};

/// A building this near the intruders sounds the alarm.
const NEAR: i32 = 16 * CELL;
/// Seconds for which workers are left to answer it, and before it is sounded again.
const MUSTER_TIME: u32 = 8;
const PAUSE: u32 = 50;

/// When it was sounded, until the all-clear.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Alarm(Option<u32>);

impl Alarm {
    pub fn tend(&mut self, turn: &Turn, counsel: Counsel, intrusion: Option<&Intrusion>) {
        let buildings = turn.own.iter().filter(|it| it.def.is_building() && it.finished);
        let call = |building: &Own, on| (counsel.alarm)(turn.world, building.who(), on);
        let since = |time| self.0.is_none_or(|then| turn.now >= then + time);
        let Some(intrusion) = intrusion else {
            if since(MUSTER_TIME) && self.0.take().is_some() {
                buildings.filter_map(|it| call(it, false)).for_each(|action| turn.act(action));
            }
            return;
        };
        let guards = turn.might(turn.soldiers().filter(|it| it.at.within(2 * NEAR, intrusion.at)));
        if turn.habits.shrewd && since(PAUSE) && intrusion.might > guards + turn.lore.soldier {
            let near = buildings.filter(|it| it.at.within(NEAR, intrusion.at));
            for action in near.filter_map(|it| call(it, true)) {
                turn.act(action);
                self.0 = Some(turn.now);
            }
        }
        if self.0.is_some_and(|then| turn.now < then + MUSTER_TIME) {
            let called = |it: &&Own| !matches!(it.task.order, Order::Stop);
            turn.all(Role::Worker).filter(called).for_each(Own::take);
        }
        tactics::fight(turn, &turn.all(Role::Levy).collect::<Vec<_>>(), intrusion.at);
    }
}
