//! A medic's script heals without end, until the game tells it to stop (OpenBW's
//! `order_MedicHealToIdle`).

use bevy_ecs::prelude::*;
use muster_mechanics::{Caster, Order, Orders, Unit, Units, in_id_order};
use muster_sim::SimId;

use crate::{
    ids::unit::MEDIC,
    sprite::{animation, direct},
};

pub(crate) fn rest_medics(world: &mut World, casters: &mut QueryState<&SimId, With<Caster>>) {
    for id in in_id_order(world, casters) {
        let healing = |orders: &Orders| matches!(orders.current.order, Order::Cast { .. });
        if world.unit::<Unit>(id).is_some_and(|it| it.kind == MEDIC)
            && !world.unit(id).is_some_and(healing)
        {
            direct(world, id, |studio, tables, figure| {
                if figure.body.animation() == animation::SPECIAL_1 {
                    studio.play(tables, &mut figure.body, animation::WALK_TO_IDLE);
                }
            });
        }
    }
}
