//! Starting threads, putting them to sleep, and waking them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::clock::{Alarm, Micros, Ticket};
use super::host::Response;
use super::interpreter::{Cursor, Frame};
use super::{Cause, Host, Responses, Value, Vm, memory};
use crate::Code;
use crate::op::{Address, HALT, Word};

/// How deep threads and conditions nest. They do so on the host's stack.
const MAX_DEPTH: usize = 200;
/// What starting a thread counts as, in operations.
const THREAD_COST: usize = 20;

#[derive(Clone, Copy)]
pub enum Wait {
    For(Micros),
    /// Until that sleeping job is done.
    On(Ticket),
}

/// A thread that is not on the stack.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Thread {
    next: Address,
    /// Where its innermost function's registers start.
    base: u32,
    registers: Vec<Word>,
    frames: Vec<Frame>,
    arrays: Vec<Vec<Word>>,
}

enum Outcome {
    Returned(Word),
    Failed,
    Waits(Thread, Wait),
}

/// Functions that run one after another, each as a thread: a trigger's actions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Job {
    sleeping: Option<Thread>,
    rest: VecDeque<Code>,
    responses: Vec<Response>,
    /// The job that waits on this one.
    waiter: Option<Ticket>,
}

impl Job {
    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.sleeping.iter().flat_map(|it| it.registers.iter().chain(it.arrays.iter().flatten()))
    }

    pub fn bytes(&self) -> usize {
        let thread = |it: &Thread| {
            let arrays: usize = it.arrays.iter().map(|array| memory::array_bytes(array)).sum();
            arrays + 4 * it.registers.len() + 8 * it.frames.len()
        };
        let response = |(_, value): &Response| match value {
            Value::String(text) => memory::OBJECT_BYTES + text.len(),
            _ => memory::OBJECT_BYTES,
        };
        let lists = 4 * self.rest.len() + self.responses.iter().map(response).sum::<usize>();
        4 * memory::OBJECT_BYTES + self.sleeping.as_ref().map_or(0, thread) + lists
    }
}

impl Vm {
    /// Runs a function as a thread that may sleep, as `main` is run.
    pub fn spawn(&mut self, host: &mut dyn Host, function: Code, responses: Responses) {
        self.responding(responses, |vm| vm.start_job(host, [function].into()));
    }

    /// Runs a function to its end, as `ForGroup` does, and says whether it returned true.
    pub fn call(&mut self, host: &mut dyn Host, function: Code, responses: Responses) -> bool {
        let Some(thread) = self.thread_for(function) else { return false };
        let outcome = self.responding(responses, |vm| vm.run(host, thread, false));
        matches!(outcome, Outcome::Returned(1..))
    }

    /// Makes one turn of all that is run. Inside another turn, it is part of that one.
    pub(super) fn turn<T>(&mut self, run: impl FnOnce(&mut Vm) -> T) -> T {
        if self.depth == 0 {
            self.operations = self.limits.turn_operations.into();
        }
        self.depth += 1;
        let result = run(self);
        self.depth -= 1;
        result
    }

    /// Guards every recursion.
    pub(super) fn deeper<T>(&mut self, run: impl FnOnce(&mut Vm) -> T) -> Result<T, Cause> {
        self.turn(|vm| {
            vm.spend(THREAD_COST);
            match vm.depth {
                MAX_DEPTH.. => Err(Cause::TooDeep),
                _ if vm.operations < 0 => Err(Cause::TurnLimit),
                _ => Ok(run(vm)),
            }
        })
    }

    /// Counts work that is done outside the interpreter against the turn.
    pub fn spend(&mut self, operations: usize) {
        self.operations = self.operations.saturating_sub(operations as i64);
    }

    fn thread_for(&self, function: Code) -> Option<Thread> {
        self.program.entry(function).map(|next| Thread { next, ..Thread::default() })
    }

    /// Gives the job's ticket if it has gone to sleep.
    pub(super) fn start_job(
        &mut self,
        host: &mut dyn Host,
        rest: VecDeque<Code>,
    ) -> Option<Ticket> {
        self.spend(rest.len());
        self.work(host, Job { rest, ..Job::default() }, None)
    }

    pub(super) fn wake(&mut self, host: &mut dyn Host, ticket: Ticket) {
        let Some(mut job) = self.state.sleepers.remove(&ticket) else { return };
        let outer = std::mem::replace(&mut self.responses, std::mem::take(&mut job.responses));
        self.work(host, job, Some(ticket));
        self.responses = outer;
    }

    fn work(&mut self, host: &mut dyn Host, mut job: Job, own: Option<Ticket>) -> Option<Ticket> {
        while job.sleeping.is_some() || !job.rest.is_empty() {
            let thread = job.sleeping.take().or_else(|| self.thread_for(job.rest.pop_front()?));
            let Some(Outcome::Waits(thread, wait)) = thread.map(|it| self.run(host, it, true))
            else {
                continue;
            };
            let address = thread.next - 1;
            (job.sleeping, job.responses) = (Some(thread), self.visible_responses());
            if let Err(cause) = self.charge(job.bytes()) {
                self.report(address, || cause);
                break;
            }
            let ticket = own.unwrap_or_else(|| self.state.clock.ticket());
            match wait {
                Wait::On(other) if let Some(other) = self.state.sleepers.get_mut(&other) => {
                    other.waiter = Some(ticket);
                }
                Wait::On(_) => _ = self.state.clock.set(0, Alarm::Job(ticket)),
                Wait::For(span) => _ = self.state.clock.set(span, Alarm::Job(ticket)),
            }
            self.state.sleepers.insert(ticket, job);
            return Some(ticket);
        }
        if let Some(waiter) = job.waiter {
            self.state.clock.set(0, Alarm::Job(waiter));
        }
        None
    }

    /// Without those that later ones hide, or threads that start each other would pile them up.
    fn visible_responses(&self) -> Vec<Response> {
        let mut visible: Vec<_> = self.responses.iter().rev().cloned().collect();
        visible.sort_by(|(a, _), (b, _)| a.cmp(b));
        visible.dedup_by(|(a, _), (b, _)| a == b);
        visible
    }

    /// Puts a thread on the stack, runs it, and leaves the stack as it was.
    fn run(&mut self, host: &mut dyn Host, thread: Thread, may_wait: bool) -> Outcome {
        let (floor, frames, arrays) = (self.top, self.frames.len(), self.state.arrays.len());
        let Some(registers) = self.stack.get_mut(floor..floor + thread.registers.len()) else {
            return Outcome::Failed;
        };
        registers.copy_from_slice(&thread.registers);
        self.frames.push(Frame { resume_at: HALT, shift: 0 });
        self.frames.extend(thread.frames);
        self.state.arrays.extend(thread.arrays);

        let (next, base) = (thread.next as usize, floor + thread.base as usize);
        let mut cursor = Cursor { next, base, fuel: 0 };
        let ran = self.deeper(|vm| vm.execute(host, &mut cursor)).flatten();
        let outcome = match ran {
            Ok(None) => Ok(Outcome::Returned(self.stack[floor])),
            Ok(Some(_)) if !may_wait => Err(Cause::CannotWait),
            Ok(Some(wait)) => {
                let lifted = self.lift(&cursor, floor, frames + 1, arrays);
                lifted.map(|thread| Outcome::Waits(thread, wait)).ok_or(Cause::Damaged)
            }
            Err(cause) => Err(cause),
        };
        self.top = floor;
        self.frames.truncate(frames);
        self.keep_arrays(arrays);
        outcome.unwrap_or_else(|cause| {
            let has_moved = cursor.next != next;
            self.report(cursor.next.saturating_sub(has_moved.into()) as Address, || cause);
            Outcome::Failed
        })
    }

    fn lift(&self, cursor: &Cursor, floor: usize, frames: usize, arrays: usize) -> Option<Thread> {
        Some(Thread {
            next: cursor.next as Address,
            base: cursor.base.checked_sub(floor)? as u32,
            registers: self.stack.get(floor..self.top)?.to_vec(),
            frames: self.frames.get(frames..)?.to_vec(),
            arrays: self.state.arrays.get(arrays..)?.to_vec(),
        })
    }
}
