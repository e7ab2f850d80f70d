//! A function once it has been checked. A run of operators is a list, so that a long one is not deep.

use crate::op::{Register, Word};
use crate::program::Code;

#[derive(Clone, Copy)]
pub enum Slot {
    Local(Register),
    Global(u32),
    RealGlobal(u32),
}

#[derive(Clone, Copy)]
pub enum Array {
    Local(u32),
    Global(u32),
}

#[derive(Clone, Copy)]
pub enum Callee {
    Function(usize),
    Native(u32),
}

pub enum Expression {
    Constant(Word),
    Code {
        code: Code,
        may_be_boolean: bool,
    },
    Variable(Slot),
    Item(Array, Box<Expression>),
    Call(Callee, Vec<Expression>),
    /// A value, and what is done to it in turn.
    Chain(Box<Expression>, Vec<Step>),
    Not(Box<Expression>),
    /// `or` if the first `true` decides it, and `and` if the first `false` does.
    Logic {
        decided_by: bool,
        operands: Vec<Expression>,
    },
}

pub enum Step {
    ToReal,
    Integer(Arithmetic, Expression),
    Real(Arithmetic, Expression),
    Join(Expression),
    /// True if the test comes out as the `bool` says.
    Compare(Test, bool, Expression),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy)]
pub enum Test {
    Equal,
    Less,
    Greater,
    RealLess,
    RealGreater,
    RealNear,
    RealDiffers,
}

impl Expression {
    pub const ZERO: Expression = Expression::Constant(0);

    pub fn then(self, step: Step) -> Expression {
        match (self, step) {
            (Expression::Constant(integer), Step::ToReal) => {
                Expression::Constant((integer as i32 as f32).to_bits())
            }
            (Expression::Chain(first, mut steps), step) => {
                steps.push(step);
                Expression::Chain(first, steps)
            }
            (first, step) => Expression::Chain(first.into(), vec![step]),
        }
    }
}

pub struct Statement {
    /// Its offset in the script.
    pub at: usize,
    pub action: Action,
}

pub enum Action {
    /// Makes the next local.
    Declare(Expression),
    Set(Slot, Expression),
    SetItem {
        array: Array,
        index: Expression,
        value: Expression,
    },
    Call(Expression),
    /// The first arm that holds is run, or else the block that follows.
    If(Vec<Arm>, Vec<Statement>),
    Loop(Vec<Statement>),
    /// Runs the block for as long as this native gives it another turn.
    Locally {
        next: u32,
        body: Vec<Statement>,
    },
    ExitWhen(Expression),
    Return(Expression),
}

pub struct Arm {
    pub at: usize,
    pub condition: Expression,
    pub body: Vec<Statement>,
}

/// Whether a block has a `return` on each way through it. As in the game, loops are taken to run.
pub fn returns(block: &[Statement]) -> bool {
    block.iter().any(|statement| match &statement.action {
        Action::If(arms, otherwise) => {
            returns(otherwise) && arms.iter().all(|arm| returns(&arm.body))
        }
        Action::Loop(body) => returns(body),
        action => matches!(action, Action::Return(_)),
    })
}
