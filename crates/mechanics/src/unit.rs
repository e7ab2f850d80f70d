//! What every unit and building has, and how one comes to be.

use bevy_ecs::{component::Mutable, prelude::*, query::QueryFilter};
use muster_math::{Angle, Pos};
use muster_sim::{Ids, SimId};
use serde::{Deserialize, Serialize};

use crate::{
    Attacker, Bonus, Caster, Customs, Deposit, Hold, Motion, Orders, Owner, Producer, Rules,
    Shield, Spread, Terrain, Who, Worker,
    economy::cover,
    movement::{Stride, stroll::Stroller},
    rules::{Kind, Locomotion},
    stats, terrain,
};

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    pub kind: Kind,
    pub owner: Owner,
}

/// Where its centre is. A passenger or a withdrawn unit has none, which hides it from every system
/// that needs one.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Position {
    pub at: Pos,
    pub facing: Angle,
}

impl Position {
    pub(crate) fn face(&mut self, point: Pos) {
        if point != self.at {
            self.facing = Angle::of(point - self.at);
        }
    }
}

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Health {
    pub now: i32,
    /// The tick of the last wound.
    pub hurt: Option<u32>,
}

impl Health {
    pub fn heal(&mut self, amount: i32, full: impl Into<i32>) {
        // The dying stay so until they are removed.
        if self.now > 0 {
            self.now = self.now.saturating_add(amount).min(full.into());
        }
    }
}

/// Finds a unit's components by its id.
pub trait Units {
    fn unit<T: Component>(&self, id: SimId) -> Option<&T>;
    fn unit_mut<T: Component<Mutability = Mutable>>(&mut self, id: SimId) -> Option<&mut T>;
    fn unit_entity(&mut self, id: SimId) -> Option<EntityWorldMut<'_>>;

    fn attach(&mut self, id: SimId, components: impl Bundle) {
        if let Some(mut unit) = self.unit_entity(id) {
            unit.insert(components);
        }
    }

    fn detach<T: Component>(&mut self, id: SimId) -> Option<T> {
        self.unit_entity(id)?.take()
    }

    /// None for the dead, and for whoever has no [`Position`].
    fn who(&self, id: SimId) -> Option<Who> {
        Some(Who::new(id, *self.unit(id)?, self.unit::<Position>(id)?.at))
    }
}

impl Units for World {
    fn unit<T: Component>(&self, id: SimId) -> Option<&T> {
        self.get(self.resource::<Ids>().entity(id)?)
    }

    fn unit_mut<T: Component<Mutability = Mutable>>(&mut self, id: SimId) -> Option<&mut T> {
        self.get_mut(self.resource::<Ids>().entity(id)?).map(Mut::into_inner)
    }

    fn unit_entity(&mut self, id: SimId) -> Option<EntityWorldMut<'_>> {
        Some(self.entity_mut(self.resource::<Ids>().entity(id)?))
    }
}

pub fn in_id_order<F: QueryFilter>(world: &World, query: &mut QueryState<&SimId, F>) -> Vec<SimId> {
    let mut ids: Vec<_> = query.iter(world).copied().collect();
    ids.sort_unstable();
    ids
}

/// Puts a finished unit on the map, with no questions asked. A building snaps to its cells.
pub fn spawn(world: &mut World, unit: Unit, at: Pos) -> Option<SimId> {
    let id = spawn_bare(world, unit, at)?;
    equip(world, id);
    Some(id)
}

/// Spawns the part that a building site has too.
pub(crate) fn spawn_bare(world: &mut World, unit: Unit, mut at: Pos) -> Option<SimId> {
    let rules = world.resource::<Rules>().clone();
    let def = &rules[unit.kind];
    if def.is_building() {
        at = world.resource::<Terrain>().tiles().area().nearest_point(def.area_around(at).centre());
    }
    let position = Position { at, facing: Angle::SOUTH };
    let health = Health { now: def.health.into(), hurt: None };
    let stats = stats::derive(world, unit, None, Bonus::default());
    let (id, entity) =
        Ids::spawn(world, (unit, position, health, stats, Orders::default(), Motion::default()))?;
    if def.blocks() {
        terrain::set_built(world, def, at, true);
    } else if !def.is_building() && rules.policy.locomotion == Locomotion::Tiled {
        world.entity_mut(entity).insert(Stride::default());
    }
    Some(id)
}

/// Gives a unit the components that its kind calls for and that it lacks.
pub(crate) fn equip(world: &mut World, id: SimId) {
    let rules = world.resource::<Rules>().clone();
    let Some(mut unit) = world.unit_entity(id) else { return };
    let Some(def) = unit.get::<Unit>().map(|unit| &rules[unit.kind]) else { return };
    if def.weapon.is_some() {
        unit.insert_if_new(Attacker::default());
    }
    if def.shields > 0 {
        unit.insert_if_new(Shield::of(def.shields));
    }
    if def.is_worker() {
        unit.insert_if_new(Worker::default());
    }
    if def.produces() {
        unit.insert_if_new(Producer::default());
    }
    if let Some(deposit) = &def.deposit {
        unit.insert_if_new(Deposit { left: deposit.amount });
    }
    if !def.abilities.is_empty() {
        unit.insert_if_new(Caster { mana: def.first_mana.unwrap_or(def.mana / 2), windup: 0 });
    }
    if def.hold > 0 {
        unit.insert_if_new(Hold::default());
    }
    if def.wanders {
        unit.insert_if_new(Stroller);
    }
    if def.spreads > 0 {
        unit.insert_if_new(Spread::default());
    }
    if world.contains_resource::<Customs>() {
        stats::refresh_stats(world, id);
    }
}

/// Takes a unit out of the match without a trace: no death, no score.
pub fn remove(world: &mut World, id: SimId) {
    if let Some(who) = world.who(id) {
        let rules = world.resource::<Rules>().clone();
        cover::set_spread(world, id, 0);
        if rules[who.kind].blocks() {
            terrain::set_built(world, &rules[who.kind], who.at, false);
        }
    } else {
        for mut hold in world.query::<&mut Hold>().iter_mut(world) {
            hold.passengers.retain(|&passenger| passenger != id);
        }
    }
    for passenger in world.unit::<Hold>(id).map_or(Vec::new(), |hold| hold.passengers.clone()) {
        Ids::despawn(world, passenger);
    }
    Ids::despawn(world, id);
}

/// All of a player's units and buildings, in a fixed order.
pub fn army(world: &World, owner: Owner) -> Vec<SimId> {
    let owned = |&id: &SimId| world.unit::<Unit>(id).is_some_and(|unit| unit.owner == owner);
    world.resource::<Ids>().living().filter(owned).collect()
}
