//! From a function's tree to operations: its statements here, and the values in them below.

mod conditions;
mod values;

use std::mem;

use super::tree::{Action, Arm, Array, Callee, Expression, Slot, Statement};
use crate::Program;
use crate::op::{Address, Op, Register};

/// Jumps that wait to be told their target.
type Jumps = Vec<usize>;

struct Emitter<'a> {
    program: &'a mut Program,
    /// The first free register.
    top: Register,
    /// How many local arrays the function has.
    arrays: u32,
    /// Out of the innermost loop.
    exits: Jumps,
}

/// A function with no body had errors, which an annotation excused.
pub fn function(
    program: &mut Program,
    at: usize,
    parameters: Register,
    arrays: u32,
    body: Option<&[Statement]>,
) {
    let mut emitter = Emitter { program, top: parameters, arrays, exits: Vec::new() };
    emitter.mark(at);
    let Some(body) = body else { return emitter.op(Op::Refuse) };
    if arrays > 0 {
        emitter.op(Op::PushArrays(arrays));
    }
    emitter.block(body);
    emitter.leave(&Expression::ZERO);
}

impl Emitter<'_> {
    fn op(&mut self, op: Op) {
        self.program.code.push(op);
    }

    fn here(&self) -> Address {
        self.program.code.len() as Address
    }

    /// Notes where in the script the next operations come from.
    fn mark(&mut self, at: usize) {
        self.program.statements.push((self.here(), at as u32));
    }

    fn jump(&mut self, op: Op, jumps: &mut Jumps) {
        jumps.push(self.program.code.len());
        self.op(op);
    }

    fn aim(&mut self, jumps: Jumps, address: Address) {
        for jump in jumps {
            if let Some(target) = self.program.code[jump].target() {
                *target = address;
            }
        }
    }

    fn land(&mut self, jumps: Jumps) {
        self.aim(jumps, self.here());
    }

    fn block(&mut self, block: &[Statement]) {
        for Statement { at, action } in block {
            self.mark(*at);
            let locals = self.top + Register::from(matches!(action, Action::Declare(_)));
            self.statement(action);
            self.top = locals;
        }
    }

    fn statement(&mut self, action: &Action) {
        match action {
            Action::Declare(value) | Action::Call(value) => self.place(value, self.top),
            Action::Set(Slot::Local(local), value) => self.place(value, *local),
            &Action::Set(Slot::Global(global), ref value) => {
                let value = self.operand(value);
                self.op(Op::SetGlobal { global, value });
            }
            &Action::Set(Slot::RealGlobal(global), ref value) => {
                let value = self.operand(value);
                self.op(Op::SetRealGlobal { global, value, top: self.top });
            }
            Action::SetItem { array, index, value } => {
                let (index, value, top) = (self.operand(index), self.operand(value), self.top);
                self.op(match *array {
                    Array::Global(array) => Op::SetItem { array, index, value, top },
                    Array::Local(array) => {
                        Op::SetLocalItem { from_end: self.arrays - array, index, value, top }
                    }
                });
            }
            Action::If(arms, otherwise) => self.choice(arms, otherwise),
            Action::Loop(body) => self.repetition(body),
            Action::Locally { next, body } => self.turns(*next, body),
            Action::ExitWhen(condition) => {
                let mut exits = mem::take(&mut self.exits);
                self.branch(condition, true, &mut exits);
                self.exits = exits;
            }
            Action::Return(value) => self.leave(value),
        }
    }

    fn choice(&mut self, arms: &[Arm], otherwise: &[Statement]) {
        let mut done = Jumps::new();
        for (index, arm) in arms.iter().enumerate() {
            let mut skips = Jumps::new();
            self.mark(arm.at);
            self.branch(&arm.condition, false, &mut skips);
            self.block(&arm.body);
            if index + 1 < arms.len() || !otherwise.is_empty() {
                self.jump(Op::Jump(0), &mut done);
            }
            self.land(skips);
        }
        self.block(otherwise);
        self.land(done);
    }

    fn repetition(&mut self, body: &[Statement]) {
        let (outer, mut again) = (mem::take(&mut self.exits), Jumps::new());
        // Most loops start with their test. Repeating it at the end saves a jump each time round.
        let test = match body {
            [Statement { at, action: Action::ExitWhen(condition) }, ..] => Some((*at, condition)),
            _ => None,
        };
        let (first, rest) = body.split_at(test.is_some().into());
        self.block(first);
        let start = self.here();
        self.block(rest);
        match test {
            Some((at, condition)) => {
                self.mark(at);
                self.branch(condition, false, &mut again);
            }
            None => self.jump(Op::Jump(0), &mut again),
        }
        self.aim(again, start);
        let exits = mem::replace(&mut self.exits, outer);
        self.land(exits);
    }

    fn turns(&mut self, next: u32, body: &[Statement]) {
        let (turn, mut done) = (self.top, Jumps::new());
        let held = || Expression::Variable(Slot::Local(turn));
        self.place(&Expression::ZERO, turn);
        self.top += 1;
        let start = self.here();
        self.place(&Expression::Call(Callee::Native(next), vec![held()]), turn);
        self.branch(&held(), false, &mut done);
        self.block(body);
        self.op(Op::Jump(start));
        self.land(done);
    }

    fn leave(&mut self, value: &Expression) {
        let leave = match value {
            Expression::Constant(word) => Op::ReturnConstant(*word),
            _ => Op::Return(self.operand(value)),
        };
        if self.arrays > 0 {
            self.op(Op::PopArrays(self.arrays));
        }
        self.op(leave);
    }
}
