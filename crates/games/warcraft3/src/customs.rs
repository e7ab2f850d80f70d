//! The game's answers to what the shared rules ask: who may do what, and what comes of a death.

use bevy_app::App;
use bevy_ecs::prelude::*;
use muster_mechanics::{Customs, Item, Order, Owner, Verdict, Vetoes, Who};

use crate::{
    abilities::{self, deeds},
    creeps, heroes, items, races, script,
};

pub fn install(app: &mut App) {
    app.insert_resource(Vetoes { order: veto_order, item: veto_item, ..Vetoes::default() });
    app.insert_resource(Customs {
        bonus: |world, id| abilities::bonus(world, id).unwrap_or_default(),
        dying,
        context: items::context,
        is_free: heroes::is_free,
        check: deeds::check,
        obey: deeds::obey,
    });
}

fn veto_order(world: &World, who: Who, order: Order) -> Verdict {
    if let Order::Build { kind, .. } = order {
        return veto_item(world, who, Item::Unit(kind));
    }
    abilities::veto_order(world, who, order)?;
    races::veto_order(world, who, order)
}

fn veto_item(world: &World, who: Who, item: Item) -> Verdict {
    if let Item::Unit(kind) | Item::Become(kind) = item {
        script::within_limit(world, who.owner, kind)?;
    }
    races::tech::check_item(world, who.owner, item)?;
    heroes::veto_item(world, who, item)
}

/// Says whether the unit is a hero, who stays in the match.
fn dying(world: &mut World, who: Who, killer: Option<Owner>) -> bool {
    abilities::answer_death(world, who.id);
    heroes::drown(world, who);
    let real = !abilities::is_illusion(world, who.id);
    if let Some(killer) = killer.filter(|_| real) {
        heroes::reward(world, who, killer);
        creeps::pay_bounty(world, who, killer);
    }
    abilities::leave_corpse(world, who, !abilities::is_summoned(world, who.id));
    let stays = real && heroes::fall(world, who.id).is_some();
    items::spill(world, who, stays);
    stays
}
