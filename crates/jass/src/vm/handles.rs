//! The things that scripts hold by number.
//!
//! As in the game, a destroyed thing's number is used again once no variable holds it, since maps
//! index arrays by those numbers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::clock::Timer;
use super::memory::{Census, ENTRY_BYTES, OBJECT_BYTES};
use super::triggers::{Condition, Trigger};
use super::{Cause, Vm};
use crate::op::Word;

/// The game's handles start here too. Members of enumerations lie below.
const FIRST_HANDLE: Word = 0x10_0000;

/// It can be kept for ever: once its number has gone to something else, scripts get null for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Handle {
    number: Word,
    generation: u32,
}

impl Handle {
    pub const NULL: Handle = Handle { number: 0, generation: 0 };

    /// No two that are alive together have the same.
    pub fn number(self) -> u32 {
        self.number
    }

    fn index(self) -> usize {
        self.number.wrapping_sub(FIRST_HANDLE) as usize
    }
}

/// A hashtable or a game cache, by two keys and the sort of value.
pub type Table = BTreeMap<(Word, Word, u8), Word>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Object {
    /// Its number is free.
    Vacant,
    Destroyed,
    /// Something of the host's.
    Hosted,
    /// The same, but it goes by itself once no script holds it.
    Loose,
    /// A trigger's action, condition or event, which is only ever told apart from others.
    Token,
    Timer(Timer),
    Trigger(Box<Trigger>),
    Condition(Condition),
    Table(Table),
}

impl Object {
    fn entries(&self) -> usize {
        match self {
            Object::Timer(timer) => timer.triggers.len(),
            Object::Trigger(trigger) => trigger.parts().count(),
            Object::Table(table) => table.len(),
            _ => 0,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Handles {
    /// Each with its generation.
    slots: Vec<(u32, Object)>,
    free: Vec<u32>,
}

impl Handles {
    /// What a script means by this number.
    pub fn named(&self, number: Word) -> Handle {
        let slot = self.slots.get(Handle { number, generation: 0 }.index());
        Handle { number, generation: slot.map_or(0, |&(generation, _)| generation) }
    }

    pub fn word(&self, handle: Handle) -> Word {
        if self.named(handle.number) == handle { handle.number } else { 0 }
    }

    pub fn get(&self, handle: Handle) -> Option<&Object> {
        let (generation, object) = self.slots.get(handle.index())?;
        (*generation == handle.generation).then_some(object)
    }

    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut Object> {
        let (generation, object) = self.slots.get_mut(handle.index())?;
        (*generation == handle.generation).then_some(object)
    }

    /// What they hold that may be a string or a handle.
    pub(super) fn words(&self) -> impl Iterator<Item = Word> {
        let tables = self.slots.iter().filter_map(|(_, object)| match object {
            Object::Table(table) => Some(table),
            _ => None,
        });
        tables.flatten().flat_map(|(&(parent, child, _), &value)| [parent, child, value])
    }

    pub(super) fn census(&self) -> Census {
        Census::new(FIRST_HANDLE, self.slots.len())
    }

    /// Gives the bytes that are left.
    pub(super) fn sweep(&mut self, census: &Census) -> usize {
        self.free.clear();
        let mut bytes = 0;
        for (at, (generation, object)) in self.slots.iter_mut().enumerate().rev() {
            if matches!(object, Object::Destroyed | Object::Loose) && !census.held[at] {
                (*generation, *object) = (generation.wrapping_add(1), Object::Vacant);
            }
            match object {
                Object::Vacant => {
                    self.free.push(at as u32);
                    bytes += ENTRY_BYTES;
                }
                _ => bytes += OBJECT_BYTES + object.entries() * ENTRY_BYTES,
            }
        }
        bytes
    }
}

impl Vm {
    /// A handle for something of the host's.
    pub fn new_handle(&mut self) -> Result<Handle, Cause> {
        self.add(Object::Hosted)
    }

    /// The same for what only scripts hold, such as a point. Maps leak those by the thousand, so one
    /// that no variable holds stops being [alive](Vm::is_alive) after a while.
    pub fn new_loose_handle(&mut self) -> Result<Handle, Cause> {
        self.add(Object::Loose)
    }

    /// Says that the thing behind one of the host's handles is gone.
    pub fn release(&mut self, handle: Handle) {
        if let Some(object @ (Object::Hosted | Object::Loose)) = self.state.handles.get_mut(handle)
        {
            *object = Object::Destroyed;
        }
    }

    /// False for null, and for whatever has been destroyed or released.
    pub fn is_alive(&self, handle: Handle) -> bool {
        !matches!(self.state.handles.get(handle), None | Some(Object::Vacant | Object::Destroyed))
    }

    pub(crate) fn add(&mut self, object: Object) -> Result<Handle, Cause> {
        self.charge(OBJECT_BYTES)?;
        let Handles { slots, free } = &mut self.state.handles;
        let at = free.pop().map(|at| at as usize).filter(|&at| at < slots.len());
        let at = at.unwrap_or_else(|| {
            slots.push((0, Object::Vacant));
            slots.len() - 1
        });
        slots[at].1 = object;
        Ok(Handle { number: FIRST_HANDLE + at as Word, generation: slots[at].0 })
    }

    /// Makes room for one more entry in a table or a list.
    pub(crate) fn charge_entry(&mut self) -> Result<(), Cause> {
        self.charge(ENTRY_BYTES)
    }

    /// Destroys one of the machine's own things, and all that belongs to it.
    pub(crate) fn destroy(&mut self, handle: Handle) {
        let Some(object) = self.state.handles.get_mut(handle) else { return };
        if matches!(object, Object::Vacant | Object::Hosted | Object::Loose) {
            return;
        }
        match std::mem::replace(object, Object::Destroyed) {
            Object::Timer(timer) => self.state.clock.cancel(timer.due),
            Object::Trigger(trigger) => trigger.parts().for_each(|part| self.destroy(part)),
            _ => {}
        }
    }
}
