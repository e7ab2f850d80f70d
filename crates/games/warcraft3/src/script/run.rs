//! The world and the machine together, as natives and events have them.

use bevy_ecs::prelude::*;
use muster_jass::{Call, Cause, Handle, Host, LOCAL_PLAYER, Value, Vm};
use muster_math::Pos;
use muster_mechanics::{Owner, Owners, Rules};
use muster_sim::Tick;

use super::{Faults, Shown, natives, sides::Sides, things::Things};
use crate::{data::Catalog, slots::Slots, space::Space};

const MOST_FAULTS: usize = 256;

pub(super) struct Run<'a> {
    pub world: &'a mut World,
    pub vm: &'a mut Vm,
}

/// Why the native under way could not go on, if that is to end its thread.
#[derive(Resource, Default)]
pub(super) struct Failure(Option<Cause>);

struct Hosting<'a>(&'a mut World);

impl Host for Hosting<'_> {
    fn call(&mut self, native: usize, call: &mut Call) -> Result<Value, Cause> {
        match natives::call(native, call, self.0) {
            Some(value) => Ok(value),
            None => self.0.resource_mut::<Failure>().0.take().map_or(Ok(Value::Null), Err),
        }
    }

    fn viewer(&mut self, place: usize) -> Option<Handle> {
        self.0.resource::<Things>().player(*self.0.resource::<Sides>().viewers.get(place)?)
    }
}

/// Tells the log, once.
pub(super) fn complain(world: &mut World, fault: &str) {
    let faults = &mut world.resource_mut::<Faults>().into_inner().0;
    if faults.len() < MOST_FAULTS && !faults.iter().any(|known| known == fault) {
        log::warn!("{fault}");
        faults.push(fault.into());
    }
}

impl Run<'_> {
    pub fn script<T>(&mut self, act: impl FnOnce(&mut Vm, &mut dyn Host) -> T) -> T {
        let result = act(self.vm, &mut Hosting(self.world));
        self.get_mut::<Failure>().0 = None;
        result
    }

    /// Whether a filter lets something through.
    pub fn passes(&mut self, filter: Handle, native: &'static str, subject: Value) -> bool {
        filter == Handle::NULL
            || self.script(|vm, host| vm.test(host, filter, &[(native, subject)]))
    }

    pub fn checked<T>(&mut self, result: Result<T, Cause>) -> Option<T> {
        result.map_err(|cause| self.get_mut::<Failure>().0 = Some(cause)).ok()
    }

    /// For a use of a native that we lack, where its other uses work.
    pub fn lack(&mut self, what: &str) {
        complain(self.world, &format!("the script asks for {what}, which is not supported"));
    }

    pub fn get<T: Resource>(&self) -> &T {
        self.world.resource()
    }

    pub fn get_mut<T: Resource<Mutability = bevy_ecs::component::Mutable>>(&mut self) -> &mut T {
        self.world.resource_mut::<T>().into_inner()
    }

    pub fn shown(&mut self) -> &mut Shown {
        self.get_mut()
    }

    pub fn rules(&self) -> &Rules {
        self.get()
    }

    pub fn catalog(&self) -> &Catalog {
        self.get()
    }

    pub fn now(&self) -> u32 {
        self.get::<Tick>().0
    }

    pub fn pos(&self, [x, y]: [f32; 2]) -> Pos {
        self.get::<Space>().pos(x, y)
    }

    pub fn point(&self, at: Pos) -> [f32; 2] {
        self.get::<Space>().world(at)
    }

    pub fn owner(&self, slot: u8) -> Owner {
        self.get::<Slots>().owner(slot)
    }

    pub fn slot(&self, owner: Owner) -> u8 {
        self.get::<Slots>().slot(owner)
    }

    /// The one viewer that a statement is being run for, if it has asked who is watching.
    pub fn local_player(&self) -> Option<u8> {
        let Value::Handle(player) = self.vm.response(LOCAL_PLAYER) else { return None };
        self.get::<Things>().slot(player)
    }

    /// Who gets to see what is shown now.
    pub fn audience(&self) -> Owners {
        let everybody =
            || self.get::<Sides>().viewers.iter().map(|&it| Owners::of(self.owner(it)).0).sum();
        self.local_player().map_or_else(|| Owners(everybody()), |it| Owners::of(self.owner(it)))
    }

    /// That part of the audience which is one player.
    pub fn audience_of(&self, slot: u8) -> Owners {
        Owners(self.audience().0 & Owners::of(self.owner(slot)).0)
    }
}
