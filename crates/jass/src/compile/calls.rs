//! Calls, and functions as values.

use super::annotations::Flag;
use super::expressions::Typed;
use super::reading::{Name, Parsed};
use super::tree::{Callee, Expression};
use super::{Compiler, lexer::Token, types::Type};
use crate::{Code, MAX_ARGUMENTS, natives, op::string_index};

/// The game crashes on a call with more, according to pjass.
const SAFE_ARGUMENTS: usize = 31;
/// Natives that crash the game, or give null, while globals are set up. Also according to pjass.
#[rustfmt::skip]
const TOO_EARLY: [&str; 8] = [
    "CreateLeaderboard", "CreateMultiboard", "CreateQuest", "CreateRegion", "GetObjectName",
    "OrderId", "OrderId2String", "UnitId2String",
];

impl<'a> Compiler<'a> {
    pub fn call(&mut self, name: Name<'a>) -> Parsed<Typed> {
        self.expect(Token::Open, "`(`")?;
        let mut arguments = Vec::new();
        let mut has_more = self.token != Token::Close;
        while has_more {
            if arguments.len() == MAX_ARGUMENTS {
                let complaint = format!("a call has at most {MAX_ARGUMENTS} arguments");
                return Err(self.misspelt(self.at(), complaint));
            }
            arguments.push(self.expression()?);
            has_more = self.take(Token::Comma);
        }
        self.expect(Token::Close, "`,` or `)`")?;
        Ok(self.checked_call(name, arguments))
    }

    fn checked_call(&mut self, name: Name<'a>, arguments: Vec<Typed>) -> Typed {
        let Some(function) = self.find_function(name, arguments.len()) else {
            return Typed { expression: Expression::ZERO, ty: Type::UNKNOWN, at: name.at };
        };
        let signature = &self.signatures[function];
        let (callee, ty) = (signature.callee, signature.returns);
        let (wanted, given) = (signature.parameters.len(), arguments.len());
        if wanted != given {
            let is_guess = ty == Type::UNKNOWN && self.assumed.contains_key(name.text);
            let takes = if is_guess { "was first called with" } else { "takes" };
            let plural = if wanted == 1 { "" } else { "s" };
            self.error(name.at, format!("{name} {takes} {wanted} argument{plural}, not {given}"));
        } else if self.is_in_constant_function() && !signature.is_constant {
            self.error(name.at, format!("a constant function cannot call {name}, which is not"));
        } else if self.scope.declaring.is_some() && self.scope.function == Some(function) {
            self.error(name.at, "a function cannot call itself for a local's first value");
        }
        self.warn_of_call(name, &arguments);
        let arguments = arguments.into_iter().zip(0..wanted).map(|(argument, index)| {
            self.required(argument, self.signatures[function].parameters[index])
        });
        Typed { expression: Expression::Call(callee, arguments.collect()), ty, at: name.at }
    }

    fn warn_of_call(&mut self, name: Name, arguments: &[Typed]) {
        if arguments.len() > SAFE_ARGUMENTS && !self.asks(Flag::NoRuntimeError) {
            self.warn(name.at, format!("the game crashes on over {SAFE_ARGUMENTS} arguments"));
        }
        if self.scope.function.is_none() && TOO_EARLY.contains(&name.text) {
            self.warn(name.at, format!("in the game, {name} does not work among the globals"));
        }
        let [Typed { expression, ty, at }] = arguments else { return };
        match (name.text, expression) {
            ("Filter" | "Condition", Expression::Code { may_be_boolean: false, .. })
                if self.asks(Flag::Filter) =>
            {
                self.warn(*at, format!("{name} wants a function that returns boolean"));
            }
            ("StringHash", &Expression::Constant(word))
                if self.asks(Flag::StringHash) && *ty == Type::STRING =>
            {
                let text = string_index(word).and_then(|index| self.program.strings.get(index));
                let hash = text.map_or(0, |text| natives::string_hash(text));
                if *self.hashed.entry(hash).or_insert(word) != word {
                    self.warn(*at, "an earlier string has the same hash as this one");
                }
            }
            _ => {}
        }
    }

    /// What follows `function` in an expression.
    pub fn code(&mut self) -> Parsed<Typed> {
        let name = self.name("a function")?;
        let (mut code, mut may_be_boolean) = (Code::NULL, true);
        if let Some(signature) = self.find_function(name, 0) {
            let signature = &self.signatures[signature];
            may_be_boolean = self.types.fits(signature.returns, Type::BOOLEAN);
            match signature.callee {
                Callee::Native(_) if self.assumed.contains_key(name.text) => {}
                Callee::Native(_) => self.error(name.at, format!("the native {name} is not code")),
                _ if !signature.parameters.is_empty() => {
                    self.error(name.at, format!("code takes nothing, but {name} has parameters"));
                }
                Callee::Function(function) => code = Code::of(function),
            }
        }
        let expression = Expression::Code { code, may_be_boolean };
        Ok(Typed { expression, ty: Type::CODE, at: name.at })
    }
}
