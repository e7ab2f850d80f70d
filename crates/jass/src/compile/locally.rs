//! Statements that ask `GetLocalPlayer` who is watching.
//!
//! In the game each machine answers for itself, and a careless script makes them part ways. Here
//! every machine runs such a statement once for each viewer, so all of them stay alike.

use super::Compiler;
use super::tree::{Action, Callee, Expression, Statement, Step};
use crate::natives::viewers::{LOCAL_PLAYER, NEXT_VIEWER};

impl Compiler<'_> {
    /// Notes a native that has just been declared.
    pub fn note_native(&mut self, name: &str) {
        if name == LOCAL_PLAYER {
            self.local_player = Some(self.program.natives.len() as u32 - 1);
            self.program.natives.push(NEXT_VIEWER.into());
        }
    }

    pub fn localised(&self, at: usize, action: Action) -> Action {
        let Some(native) = self.local_player else { return action };
        let for_each =
            |action| Action::Locally { next: native + 1, body: vec![Statement { at, action }] };
        match action {
            Action::Call(ref call) if calls(call, native) => for_each(action),
            // The arms before the one that asks hold for everybody or for nobody.
            Action::If(mut arms, otherwise)
                if let Some(first) = arms.iter().position(|arm| calls(&arm.condition, native))
                    && !arms[first..].iter().any(|arm| leaves(&arm.body, false))
                    && !leaves(&otherwise, false) =>
            {
                let action = for_each(Action::If(arms.split_off(first), otherwise));
                Action::If(arms, vec![Statement { at, action }])
            }
            _ => action,
        }
    }
}

fn calls(expression: &Expression, native: u32) -> bool {
    let any = |all: &[Expression]| all.iter().any(|it| calls(it, native));
    match expression {
        Expression::Constant(_) | Expression::Code { .. } | Expression::Variable(_) => false,
        Expression::Item(_, inner) | Expression::Not(inner) => calls(inner, native),
        Expression::Call(Callee::Native(callee), _) if *callee == native => true,
        Expression::Call(_, operands) | Expression::Logic { operands, .. } => any(operands),
        Expression::Chain(first, steps) => {
            calls(first, native)
                || steps.iter().any(|step| match step {
                    Step::ToReal => false,
                    Step::Integer(_, it) | Step::Real(_, it) | Step::Join(it) => calls(it, native),
                    Step::Compare(.., it) => calls(it, native),
                })
        }
    }
}

/// Whether a block can jump out of itself, after which it could not be run again.
fn leaves(block: &[Statement], in_loop: bool) -> bool {
    block.iter().any(|statement| match &statement.action {
        Action::Return(_) => true,
        Action::ExitWhen(_) => !in_loop,
        Action::Loop(body) => leaves(body, true),
        Action::If(arms, otherwise) => {
            leaves(otherwise, in_loop) || arms.iter().any(|arm| leaves(&arm.body, in_loop))
        }
        _ => false,
    })
}
