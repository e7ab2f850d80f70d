//! Game time, and the timers and sleepers that wait on it.
//!
//! Each goes off at its own microsecond, however long the host's tick is, and those that are due
//! together go off in the order in which they were set.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};

use super::handles::Object;
use super::triggers::{EVENT_ID, TIMER_EXPIRED};
use super::{Handle, Host, Value, Vm};
use crate::Code;

pub type Micros = u64;
/// A number that is given out only once.
pub type Ticket = u64;

/// A timer of no length goes off about 10,000 times a second in the game, according to jassdoc.
const SHORTEST_TIMER: Micros = 100;
/// A guess. The game's waits end with a network turn, and are never much shorter.
pub const SHORTEST_SLEEP: Micros = 100_000;
/// What it counts as when a timer goes off, in operations.
const EXPIRY_COST: usize = 50;
pub const EXPIRED_TIMER: &str = "GetExpiredTimer";

pub fn span(seconds: f32) -> Micros {
    (f64::from(seconds) * 1e6 + 0.5) as Micros
}

pub fn seconds(span: Micros) -> f32 {
    (span as f64 / 1e6) as f32
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Alarm {
    Timer(Handle),
    Job(Ticket),
}

type Due = (Micros, Ticket);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Clock {
    now: Micros,
    tickets: Ticket,
    alarms: BTreeMap<Due, Alarm>,
}

impl Clock {
    pub fn ticket(&mut self) -> Ticket {
        self.tickets = self.tickets.wrapping_add(1);
        self.tickets
    }

    pub fn set(&mut self, after: Micros, alarm: Alarm) -> Due {
        let due = (self.now.saturating_add(after), self.ticket());
        self.alarms.insert(due, alarm);
        due
    }

    pub fn cancel(&mut self, due: Option<Due>) {
        due.and_then(|due| self.alarms.remove(&due));
    }

    fn next_until(&mut self, end: Micros) -> Option<(Due, Alarm)> {
        let (due, alarm) = self.alarms.first_entry().filter(|it| it.key().0 <= end)?.remove_entry();
        self.now = self.now.max(due.0);
        Some((due, alarm))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timer {
    pub timeout: Micros,
    pub is_periodic: bool,
    pub handler: Code,
    pub triggers: Vec<Handle>,
    pub due: Option<Due>,
    /// What was left when it was paused.
    pub paused_at: Option<Micros>,
}

impl Vm {
    /// Lets game time pass, and runs all that falls due. If that takes more than one turn's
    /// operations, the rest runs late, in the next.
    pub fn advance(&mut self, host: &mut dyn Host, elapsed: Duration) {
        let end = self.state.clock.now.saturating_add(elapsed.as_micros() as Micros);
        self.turn(|vm| {
            // The host makes garbage too, even if no script ever runs.
            vm.settle(vm.top);
            // So that no thread is lost to the limit for want of its own full allowance.
            let reserve = vm.limits.thread_operations.min(vm.limits.turn_operations / 2);
            while vm.operations > reserve.into() {
                match vm.state.clock.next_until(end) {
                    Some((_, Alarm::Job(ticket))) => vm.wake(host, ticket),
                    Some((due, Alarm::Timer(timer))) => vm.expire(host, timer, due),
                    None => break,
                }
            }
        });
        self.state.clock.now = end;
    }

    fn expire(&mut self, host: &mut dyn Host, handle: Handle, due: Due) {
        let Some(timer) = self.timer(handle) else { return };
        let (handler, mut triggers) = (timer.handler, std::mem::take(&mut timer.triggers));
        self.spend(EXPIRY_COST + triggers.len());
        triggers.retain(|&trigger| self.is_alive(trigger));
        if let Some(timer) = self.timer(handle) {
            timer.triggers.clone_from(&triggers);
        }
        let responses = [(EXPIRED_TIMER, handle.into()), (EVENT_ID, Value::Integer(TIMER_EXPIRED))];
        self.call(host, handler, &responses[..1]);
        for trigger in triggers {
            self.fire(host, trigger, &responses);
        }
        // Unless they have paused it or started it afresh.
        match self.timer(handle).filter(|timer| timer.due == Some(due)) {
            Some(&mut Timer { is_periodic: true, timeout, .. }) => self.wind(handle, timeout),
            Some(timer) => timer.due = None,
            None => {}
        }
    }

    pub(crate) fn timer(&mut self, handle: Handle) -> Option<&mut Timer> {
        match self.state.handles.get_mut(handle)? {
            Object::Timer(timer) => Some(timer),
            _ => None,
        }
    }

    /// Sets a timer running.
    pub(crate) fn wind(&mut self, handle: Handle, span: Micros) {
        if let Some(Object::Timer(timer)) = self.state.handles.get_mut(handle) {
            self.state.clock.cancel(timer.due);
            timer.due = Some(self.state.clock.set(span.max(SHORTEST_TIMER), Alarm::Timer(handle)));
            timer.paused_at = None;
        }
    }

    pub(crate) fn pause(&mut self, handle: Handle) {
        let left = self.time_left(handle);
        if let Some(Object::Timer(timer)) = self.state.handles.get_mut(handle)
            && timer.due.is_some()
        {
            self.state.clock.cancel(timer.due.take());
            timer.paused_at = Some(left);
        }
    }

    /// Of a timer.
    pub fn seconds_left(&mut self, handle: Handle) -> f32 {
        seconds(self.time_left(handle))
    }

    pub(crate) fn time_left(&mut self, handle: Handle) -> Micros {
        let now = self.state.clock.now;
        self.timer(handle).map_or(0, |timer| {
            let running = timer.due.map(|(time, _)| time.saturating_sub(now));
            running.or(timer.paused_at).unwrap_or(0).min(timer.timeout)
        })
    }
}
