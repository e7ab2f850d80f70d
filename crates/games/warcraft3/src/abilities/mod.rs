//! Spells, auras and passives, driven by their rows.
//!
//! `recipes` reads each row into a few kinds of effect. The shared rules walk a caster into range,
//! spend its mana and time its buffs; `casting` and `reflexes` then set the effects off, and `traits`
//! adds up what a unit has. Heroes, items and creeps take their turns from here too.

mod aim;
mod blows;
mod buffs;
mod casting;
mod deeds;
mod effects;
mod grimoire;
mod happening;
mod mana;
mod nature;
mod powers;
mod recipes;
mod reflexes;
mod shortfalls;
mod skills;
mod stances;
mod targets;
mod traits;
mod vocabulary;

pub use aim::best_cast;
use bevy_app::App;
use bevy_ecs::prelude::*;
pub use blows::wound;
pub(crate) use buffs::lift_buffs;
pub use buffs::{buffs, disguise, remove_buffs};
pub(crate) use casting::{perform, veto_order};
pub use deeds::Deeds;
pub use effects::corpses::{Corpse, Remains};
pub(crate) use effects::{earn, id_of};
pub(crate) use grimoire::{Chore, Grimoire, enrich};
pub use happening::{Happening, Happenings};
pub use mana::{mana, set_mana};
use muster_mechanics::{Customs, Owner, Shared, Weighing, Who};
use muster_sim::{Phase, RegisterState};
pub use powers::{Power, Press, by_order, power_of, powers};
pub(crate) use recipes::ticks;
#[cfg(test)]
pub(crate) use recipes::{code_of, codes};
pub use shortfalls::shortfalls;
pub(crate) use skills::held;
pub use skills::{
    Held, Skill, Skills, add, is_illusion, is_summoned, level, remove, reset_cooldowns, set_level,
};
use targets::Targets;
pub use traits::{Trait, amount, is};
pub(crate) use traits::{Traits, part};
pub use vocabulary::Aiming;
use vocabulary::*;

use crate::{creeps, heroes, items};

/// The systems of abilities, heroes, items and creeps, after the shared ones of their phase.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turn;

pub fn install(app: &mut App) {
    app.register_component::<Skills>("skills")
        .register_component::<heroes::Hero>("hero")
        .register_component::<items::Inventory>("inventory")
        .register_component::<items::Shop>("shop")
        .register_component::<creeps::Creep>("creep");
    app.init_saved::<effects::works::Works>("works");
    app.init_saved::<blows::Wounds>("wounds");
    app.init_saved::<Remains>("remains");
    app.init_saved::<heroes::Tallies>("tallies");
    app.init_saved::<heroes::Revivals>("revivals");
    app.init_saved::<items::Items>("items");
    app.init_resource::<Happenings>().init_resource::<grimoire::Shelf>().insert_resource(Customs {
        bonus: |world, id| traits::bonus(world, id).unwrap_or_default(),
        dying,
        context: items::context,
        is_free: heroes::is_free,
        check: deeds::check,
        obey: deeds::obey,
    });
    app.add_systems(
        Phase::Orders,
        (
            casting::answer_casts,
            effects::works::carry_on,
            aim::autocast,
            creeps::keep_watch,
            stances::keep,
        )
            .chain()
            .in_set(Turn)
            .after(Shared),
    );
    app.add_systems(Phase::Combat, blows::weigh.in_set(Weighing));
    app.add_systems(
        Phase::Production,
        (reflexes::pulse, mana::replenish, heroes::tend_altars, items::tend)
            .chain()
            .in_set(Turn)
            .after(Shared),
    );
}

/// Says whether the unit is a hero, who stays in the match.
fn dying(world: &mut World, who: Who, killer: Option<Owner>) -> bool {
    reflexes::answer_death(world, who.id);
    heroes::drown(world, who);
    let real = !is_illusion(world, who.id);
    if let Some(killer) = killer.filter(|_| real) {
        heroes::reward(world, who, killer);
        creeps::pay_bounty(world, who, killer);
    }
    effects::corpses::leave(world, who, !is_summoned(world, who.id));
    let stays = real && heroes::fall(world, who.id).is_some();
    items::spill(world, who, stays);
    stays
}
