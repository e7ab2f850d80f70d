//! Triggers, and the boolexprs that are their conditions.

use serde::{Deserialize, Serialize};

use super::clock::Ticket;
use super::handles::Object;
use super::interpreter::is_near;
use super::{Cause, Handle, Host, Responses, Value, Vm};
use crate::{Code, op::Word};

pub const TRIGGERING_TRIGGER: &str = "GetTriggeringTrigger";
pub const EVENT_ID: &str = "GetTriggerEventId";
/// `EVENT_GAME_VARIABLE_LIMIT` and `EVENT_GAME_TIMER_EXPIRED` of `common.j`.
const VARIABLE_LIMIT: i32 = 2;
pub const TIMER_EXPIRED: i32 = 4;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trigger {
    pub is_disabled: bool,
    pub waits_on_sleeps: bool,
    pub evaluations: u32,
    pub executions: u32,
    /// Each follows the handle by which it can be removed.
    pub conditions: Vec<(Handle, Handle)>,
    pub actions: Vec<(Handle, Code)>,
    pub events: Vec<Handle>,
}

impl Trigger {
    /// The handles that go when it does.
    pub fn parts(&self) -> impl Iterator<Item = Handle> {
        let conditions = self.conditions.iter().map(|&(part, _)| part);
        conditions
            .chain(self.actions.iter().map(|&(part, _)| part))
            .chain(self.events.iter().copied())
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Condition {
    Function(Code),
    And(Handle, Handle),
    Or(Handle, Handle),
    Not(Handle),
}

/// A trigger that waits for a real global to take a value.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Watch {
    pub trigger: Handle,
    /// A `limitop`.
    pub relation: i32,
    pub limit: f32,
}

impl Watch {
    fn is_met_by(self, value: f32) -> bool {
        meets_limit(value, self.relation, self.limit)
    }
}

/// The relation is from `LESS_THAN` to `NOT_EQUAL`, as `common.j` numbers them.
pub fn meets_limit(value: f32, relation: i32, limit: f32) -> bool {
    match relation {
        0 => value < limit,
        1 => value <= limit,
        2 => is_near(value, limit),
        3 => value >= limit,
        4 => value > limit,
        _ => value != limit,
    }
}

impl Vm {
    /// What an event does: if the trigger is enabled and its conditions hold, its actions start.
    pub fn fire(&mut self, host: &mut dyn Host, trigger: Handle, responses: Responses) {
        if self.trigger(trigger).is_some_and(|trigger| !trigger.is_disabled) {
            self.responding(responses, |vm| {
                vm.turn(|vm| vm.evaluate(host, trigger).then(|| vm.perform(host, trigger)));
            });
        }
    }

    /// Whether a boolexpr holds. Null does, as a filter that is null lets all through.
    pub fn test(&mut self, host: &mut dyn Host, boolexpr: Handle, responses: Responses) -> bool {
        let Some(&Object::Condition(condition)) = self.state.handles.get(boolexpr) else {
            return true;
        };
        let both = |vm: &mut Vm, host: &mut dyn Host, a, b, decided_by: bool| {
            let first = vm.test(host, a, responses);
            if first == decided_by { first } else { vm.test(host, b, responses) }
        };
        let holds = match condition {
            Condition::Function(function) => Ok(self.call(host, function, responses)),
            Condition::And(a, b) => self.deeper(|vm| both(vm, host, a, b, false)),
            Condition::Or(a, b) => self.deeper(|vm| both(vm, host, a, b, true)),
            Condition::Not(a) => self.deeper(|vm| !vm.test(host, a, responses)),
        };
        holds.unwrap_or(false)
    }

    /// An `event` handle that lasts as long as its trigger does.
    pub fn new_event(&mut self, trigger: Handle) -> Result<Handle, Cause> {
        self.attach(trigger, Object::Token, |trigger, event| trigger.events.push(event))
    }

    /// Makes a part for a trigger. It is null if there is no such trigger.
    pub(crate) fn attach(
        &mut self,
        trigger: Handle,
        part: Object,
        list: impl FnOnce(&mut Trigger, Handle),
    ) -> Result<Handle, Cause> {
        if self.trigger(trigger).is_none() {
            return Ok(Handle::NULL);
        }
        self.charge_entry()?;
        let part = self.add(part)?;
        if let Some(trigger) = self.trigger(trigger) {
            list(trigger, part);
        }
        Ok(part)
    }

    pub(crate) fn trigger(&mut self, handle: Handle) -> Option<&mut Trigger> {
        match self.state.handles.get_mut(handle)? {
            Object::Trigger(trigger) => Some(trigger),
            _ => None,
        }
    }

    /// Runs all of a trigger's conditions, even after one has failed.
    pub(crate) fn evaluate(&mut self, host: &mut dyn Host, handle: Handle) -> bool {
        let Some(trigger) = self.trigger(handle) else { return false };
        trigger.evaluations = trigger.evaluations.wrapping_add(1);
        let (conditions, mut holds) = (trigger.conditions.clone(), true);
        self.spend(conditions.len());
        for (part, condition) in conditions {
            if self.is_alive(part) {
                holds &= self.test(host, condition, &[(TRIGGERING_TRIGGER, handle.into())]);
            }
        }
        holds
    }

    /// Starts a trigger's actions, and gives their ticket if they sleep.
    pub(crate) fn perform(&mut self, host: &mut dyn Host, handle: Handle) -> Option<Ticket> {
        let trigger = self.trigger(handle)?;
        trigger.executions = trigger.executions.wrapping_add(1);
        let actions = trigger.actions.iter().map(|&(_, action)| action).collect();
        self.responding(&[(TRIGGERING_TRIGGER, handle.into())], |vm| vm.start_job(host, actions))
    }

    pub(crate) fn watch(&mut self, variable: &[u8], watch: Watch) -> Result<Handle, Cause> {
        let Some(&global) = self.program.real_globals.get(variable) else {
            return Ok(Handle::NULL);
        };
        self.charge_entry()?;
        self.state.watches.entry(global).or_default().push(watch);
        self.new_event(watch.trigger)
    }

    pub(super) fn set_watched(&mut self, host: &mut dyn Host, global: u32, word: Word) {
        let old = std::mem::replace(&mut self.state.globals[global as usize], word);
        let Some(watches) = self.state.watches.get(&global).filter(|_| old != word) else { return };
        let mut watches = watches.clone();
        self.spend(watches.len());
        watches.retain(|watch| self.is_alive(watch.trigger));
        self.state.watches.insert(global, watches.clone());
        for watch in watches.iter().filter(|watch| watch.is_met_by(f32::from_bits(word))) {
            self.fire(host, watch.trigger, &[(EVENT_ID, Value::Integer(VARIABLE_LIMIT))]);
        }
    }
}
