//! Every sprite of a match.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::{Noise, Sprite, Studio};
use crate::{tables::Tables, weapons::bullet::Bullet};

/// A unit's sprites. They are kept apart from it, because they go on playing when it has died.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Figure {
    pub body: Sprite,
    pub turret: Option<Sprite>,
    /// It is a hallucination, which leaves no corpse.
    pub(crate) illusory: bool,
    /// It is drawn above its shadow.
    pub(crate) raised: bool,
}

impl Figure {
    /// The sprite that aims and fires.
    pub(crate) fn gunner(&mut self) -> &mut Sprite {
        self.turret.as_mut().unwrap_or(&mut self.body)
    }
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Sprites {
    pub(crate) figures: BTreeMap<SimId, Figure>,
    pub(crate) bullets: Vec<Bullet>,
    pub(crate) loose: Vec<Sprite>,
    /// The map's own.
    pub(crate) doodads: Vec<Sprite>,
    pub(crate) studio: Studio,
}

impl Sprites {
    pub fn of(&self, id: SimId) -> Option<&Figure> {
        self.figures.get(&id)
    }

    /// All that is no unit: bullets, explosions, corpses and doodads.
    pub fn loose(&self) -> impl Iterator<Item = &Sprite> {
        let bullets = self.bullets.iter().map(|bullet| &bullet.sprite);
        self.doodads.iter().chain(&self.loose).chain(&self.studio.fresh).chain(bullets)
    }

    /// Those of the loose sprites that belong to the map.
    pub fn doodads(&self) -> &[Sprite] {
        &self.doodads
    }

    /// Removes the loose sprites of a kind from a place.
    pub(crate) fn erase(&mut self, kind: u16, at: Pos) {
        for sprites in [&mut self.loose, &mut self.studio.fresh] {
            sprites.retain(|sprite| (sprite.kind, sprite.at) != (kind, at));
        }
    }

    /// The sounds of the last tick.
    pub fn noises(&self) -> &[Noise] {
        &self.studio.noises
    }

    /// How often, since the match was opened or loaded, a script has met an unknown opcode or run
    /// without end.
    #[cfg(test)]
    pub fn faults(&self) -> u32 {
        self.studio.faults
    }
}

/// Works on a unit's sprites, if it has any.
pub(crate) fn direct<T>(
    world: &mut World,
    id: SimId,
    work: impl FnOnce(&mut Studio, &Tables, &mut Figure) -> T,
) -> Option<T> {
    let tables = world.resource::<Tables>().clone();
    let Sprites { figures, studio, .. } = world.resource_mut::<Sprites>().into_inner();
    Some(work(studio, &tables, figures.get_mut(&id)?))
}
