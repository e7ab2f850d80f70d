//! What a script has done to single units that their numbers must show.

use bevy_ecs::prelude::*;
use muster_mechanics::{Bonus, Gait, Motion, Rules, Unit, Units, refresh_stats};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::{run::Run, sides::Side};
use crate::rulebook::measure::part;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tweaks {
    pub paused: bool,
    pub invulnerable: bool,
    /// In place of its kind's.
    pub speed: Option<u8>,
    /// On top of the most life and mana that it would have.
    pub life: i32,
    pub mana: i16,
    /// It cannot walk, whatever its speed.
    pub anchored: bool,
    /// A bit for each `unittype` that it has been given, and for each that it has lost.
    pub classes: [u32; 2],
    /// What was left of its timed life when that was paused.
    pub respite: Option<u32>,
}

/// It passes through other units.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ghostly;

pub(super) fn let_ghosts_through(mut ghosts: Query<&mut Motion, With<Ghostly>>) {
    let abroad = ghosts.iter_mut().filter(|motion| !motion.gait.at_work());
    abroad.for_each(|mut motion| motion.gait = Gait::Slipping);
}

/// For the hook that derives a unit's stats.
pub fn add_tweaks(world: &World, id: SimId, bonus: &mut Bonus) -> Option<()> {
    let &Unit { kind, owner } = world.unit(id)?;
    let def = &world.resource::<Rules>()[kind];
    if let Some(share) = Side::of(world, owner).and_then(|side| side.handicap) {
        let whole = bonus.health.saturating_add(def.health.into());
        bonus.health = part(whole, share) - i32::from(def.health);
    }
    let (tweaks, usual) = (world.unit::<Tweaks>(id)?, i32::from(def.speed));
    bonus.speed += tweaks.speed.filter(|_| usual > 0).map_or(0, |it| i32::from(it) - usual);
    bonus.speed = if tweaks.anchored { -usual } else { bonus.speed };
    bonus.health = bonus.health.saturating_add(tweaks.life);
    bonus.boost.mana = bonus.boost.mana.saturating_add(tweaks.mana);
    bonus.flags.stunned |= tweaks.paused;
    bonus.flags.invulnerable |= tweaks.invulnerable;
    bonus.flags.ignored |= tweaks.invulnerable;
    Some(())
}

impl Run<'_> {
    /// A unit's component, which it gets if it has none.
    pub fn part<T: Component<Mutability = bevy_ecs::component::Mutable> + Default>(
        &mut self,
        id: SimId,
    ) -> Option<&mut T> {
        self.world.unit_entity(id)?.insert_if_new(T::default());
        self.world.unit_mut(id)
    }

    pub fn tweak(&mut self, id: SimId, change: impl FnOnce(&mut Tweaks)) -> Option<()> {
        change(self.part(id)?);
        refresh_stats(self.world, id);
        Some(())
    }
}
