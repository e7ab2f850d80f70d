//! How the machine and a game talk.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Cause, Handle, Vm, Wait, clock};
use crate::op::{Address, Word, real_word};
use crate::{Code, Program, natives};

/// What a call of a native counts as, in operations.
const NATIVE_COST: usize = 10;

/// The game world, as scripts reach it.
pub trait Host {
    /// Runs the native that has this index among the names that the machine was made with.
    /// It may run more scripts through `call.vm`. An error ends the thread that called.
    fn call(&mut self, native: usize, call: &mut Call) -> Result<Value, Cause>;

    /// The players who are watching, by their place from 0. They are the same on every peer.
    fn viewer(&mut self, _place: usize) -> Option<Handle> {
        None
    }
}

/// A host with no natives.
impl Host for () {
    fn call(&mut self, _: usize, _: &mut Call) -> Result<Value, Cause> {
        Ok(Value::Null)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// Also what a native that returns nothing gives.
    Null,
    /// Also a member of an enumeration, such as a `race`, by the number it was converted from.
    Integer(i32),
    Real(f32),
    Boolean(bool),
    String(Arc<[u8]>),
    Handle(Handle),
}

macro_rules! value_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Value {
                Value::$variant(value.into())
            }
        }
    )*};
}
value_from!(i32 => Integer, f32 => Real, bool => Boolean, &[u8] => String, Handle => Handle);

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        text.as_bytes().into()
    }
}

impl From<()> for Value {
    fn from((): ()) -> Value {
        Value::Null
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

/// What natives such as `GetTriggerUnit` are to answer, each by its name. They hold for one thread
/// and for those that it starts, and last through its sleep.
pub type Responses<'a> = &'a [(&'static str, Value)];
pub(super) type Response = (Cow<'static, str>, Value);

/// A script's call of a native. Arguments count from zero, and any that it lacks is zero or null.
pub struct Call<'a> {
    pub vm: &'a mut Vm,
    first: usize,
    count: usize,
    pub(crate) wait: Option<Wait>,
}

impl Call<'_> {
    pub(crate) fn word(&self, index: usize) -> Word {
        let word = self.vm.stack.get(self.first + index);
        word.filter(|_| index < self.count).copied().unwrap_or(0)
    }

    /// Also reads a member of an enumeration.
    pub fn integer(&self, index: usize) -> i32 {
        self.word(index) as i32
    }

    /// Never a NaN.
    pub fn real(&self, index: usize) -> f32 {
        f32::from_bits(real_word(f32::from_bits(self.word(index))))
    }

    pub fn boolean(&self, index: usize) -> bool {
        self.word(index) != 0
    }

    /// Empty for null.
    pub fn string(&mut self, index: usize) -> Arc<[u8]> {
        self.vm.string(self.word(index)).unwrap_or_default()
    }

    pub fn handle(&self, index: usize) -> Handle {
        self.vm.state.handles.named(self.word(index))
    }

    pub fn code(&self, index: usize) -> Code {
        Code(self.word(index))
    }

    /// Puts the calling thread to sleep once the native has returned.
    pub fn sleep(&mut self, seconds: f32) {
        self.wait = Some(Wait::For(clock::span(seconds).max(clock::SHORTEST_SLEEP)));
    }
}

#[derive(Clone, Copy)]
pub(super) enum Link {
    Host(usize),
    Own(natives::Native),
    Missing,
}

impl Link {
    pub fn all(program: &Program, host_natives: &[&str]) -> Vec<Link> {
        let hosted: BTreeMap<_, _> = host_natives.iter().copied().zip(0..).collect();
        let link = |name: &str| match hosted.get(name) {
            Some(&index) => Link::Host(index),
            None => natives::find(name).map_or(Link::Missing, Link::Own),
        };
        program.natives.iter().map(|name| link(name)).collect()
    }
}

impl Vm {
    /// What the running thread was told to answer for this native, or null.
    pub fn response(&self, native: &str) -> Value {
        let latest = self.responses.iter().rfind(|(name, _)| name == native);
        latest.map_or(Value::Null, |(_, value)| value.clone())
    }

    /// Null takes it back, which only the thread that set it may do.
    pub(crate) fn set_response(&mut self, native: &'static str, value: Value) {
        self.responses.retain(|(name, _)| name != native);
        self.responses.extend((value != Value::Null).then(|| (native.into(), value)));
    }

    pub(super) fn responding<T>(&mut self, to: Responses, run: impl FnOnce(&mut Vm) -> T) -> T {
        let outer = self.responses.len();
        self.responses.extend(to.iter().map(|(name, value)| (Cow::from(*name), value.clone())));
        let result = run(self);
        self.responses.truncate(outer);
        result
    }

    /// Its arguments lie from `first` to the top of the stack, and its result replaces them.
    pub(super) fn call_native(
        &mut self,
        host: &mut dyn Host,
        native: usize,
        first: usize,
        address: Address,
    ) -> Result<Option<Wait>, Cause> {
        self.spend(NATIVE_COST);
        let mut call = Call { first, count: self.top - first, wait: None, vm: self };
        let value = match call.vm.links[native] {
            Link::Host(index) => host.call(index, &mut call)?,
            Link::Own(run) => run(&mut call, host)?,
            Link::Missing => {
                let program = call.vm.program.clone();
                call.vm
                    .report(address, || Cause::MissingNative(program.natives[native].to_string()));
                Value::Null
            }
        };
        let wait = call.wait;
        self.stack[first] = match value {
            Value::Null => 0,
            Value::Integer(integer) => integer as Word,
            Value::Real(real) => real_word(real),
            Value::Boolean(boolean) => boolean.into(),
            Value::String(text) => self.intern(&text)?,
            Value::Handle(handle) => self.state.handles.word(handle),
        };
        Ok(wait)
    }
}
