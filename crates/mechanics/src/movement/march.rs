//! The orders that only ask a unit to be somewhere.

use bevy_ecs::prelude::*;
use muster_math::{Area, CELL, Cell};

use super::{CLOSE_ENOUGH, Gait, Goal, Motion};
use crate::{Attacker, Crowd, Order, Orders, Players, Position, Routes, Rules, Sight, Unit};

const FOLLOW_GAP: i32 = CELL;

pub(crate) fn march(
    (rules, players, crowd, sight): (Res<Rules>, Res<Players>, Res<Crowd>, Res<Sight>),
    routes: Res<Routes>,
    mut units: Query<(&Unit, &Position, Option<&Attacker>, &mut Orders, &mut Motion)>,
) {
    units.iter_mut().for_each(|(unit, position, attacker, orders, motion)| {
        if attacker.is_some_and(|attacker| attacker.target.is_some()) {
            return;
        }
        let (orders, motion) = (orders.into_inner(), motion.into_inner());
        let task = orders.current;
        match task.order {
            Order::Stop => orders.finish(motion),
            Order::Hold => motion.stand(Gait::Planted),
            Order::Move(spot)
            | Order::AttackMove(spot)
            | Order::Guard(spot)
            | Order::Patrol(spot) => {
                let field = Area::of(task.via.unwrap_or(spot.cell()));
                let peaceful = matches!(task.order, Order::Move(_));
                motion.seek(
                    Goal { spot, field },
                    if peaceful { Gait::Marching } else { Gait::Advancing },
                );
                let hidden = |middle: Cell| {
                    let mover = rules[unit.kind].mover();
                    !position.at.within(CLOSE_ENOUGH, spot)
                        && !routes.clear_line(mover, middle.centre(), spot)
                };
                if motion.arrived() && task.via.is_some_and(hidden) {
                    // Its place is behind something, so it goes the rest of the way by itself.
                    orders.current.via = None;
                    motion.halt();
                } else if motion.arrived() {
                    if matches!(task.order, Order::Patrol(_)) {
                        // A patrol that ends a queue goes back and forth over its last leg.
                        let round =
                            orders.queue.iter().all(|next| matches!(next.order, Order::Patrol(_)));
                        orders.queue.extend(round.then_some(task));
                    } else if orders
                        .queue
                        .front()
                        .is_some_and(|next| matches!(next.order, Order::Patrol(_)))
                    {
                        orders.queue.push_back(Order::Patrol(position.at).into());
                    }
                    orders.finish(motion);
                }
            }
            Order::Follow(leader) => {
                let vision = sight.of(&players, unit.owner);
                let Some(leader) = crowd.body(leader).filter(|body| vision.sees(body)) else {
                    return orders.finish(motion);
                };
                // The gap is wider once it is closed, so that a follower does not stutter.
                let slack = if motion.goal.is_some() { FOLLOW_GAP } else { 2 * FOLLOW_GAP };
                if !leader.within(rules[unit.kind].radius() + slack, position.at) {
                    motion.seek(Goal::of(leader), Gait::Marching);
                } else if orders.queue.is_empty() {
                    motion.halt();
                } else {
                    orders.finish(motion);
                }
            }
            _ => {}
        }
    });
}
