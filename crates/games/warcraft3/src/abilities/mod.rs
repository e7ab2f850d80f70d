//! Spells, auras and passives, driven by their rows.
//!
//! `recipes` reads each row into a few kinds of effect. The shared rules walk a caster into range,
//! spend its mana and time its buffs; `casting` and `reflexes` then set the effects off, and `traits`
//! adds up what a unit has. Heroes, items and creeps take their turns from here too.

mod aim;
mod blows;
mod buffs;
mod casting;
pub mod deeds;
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
pub use buffs::{buffs, disguise, lift_buffs, remove_buffs};
pub use casting::{perform, veto_order};
pub use deeds::Deeds;
pub use effects::{
    corpses::{Remains, leave_corpse},
    earn,
};
pub use grimoire::{Chore, Grimoire, enrich};
pub use happening::{Happening, Happenings};
pub use mana::{mana, set_mana};
use muster_mechanics::{Shared, Weighing};
use muster_sim::{Phase, RegisterState};
pub use powers::{Power, Press, by_order, power_of, powers};
#[cfg(test)]
pub use recipes::codes;
pub use recipes::{code_of, ticks};
pub use reflexes::answer_death;
pub use shortfalls::shortfalls;
pub use skills::{
    Held, Skill, Skills, add, held, is_illusion, is_summoned, level, remove, reset_cooldowns,
    set_level,
};
use targets::Targets;
pub use traits::{Trait, Traits, amount, bonus, is};
pub use vocabulary::Aiming;
use vocabulary::*;

use crate::{creeps, heroes, items};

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
    app.init_resource::<Happenings>().init_resource::<grimoire::Shelf>();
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
            .after(Shared),
    );
    app.add_systems(Phase::Combat, blows::weigh.in_set(Weighing));
    app.add_systems(
        Phase::Production,
        (reflexes::pulse, mana::replenish, heroes::tend_altars, items::tend).chain().after(Shared),
    );
}
