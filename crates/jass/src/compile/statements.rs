//! The lines of a function.

use super::annotations::Flag;
use super::declarations::Head;
use super::names::Storage;
use super::reading::Parsed;
use super::tree::{Action, Arm, Expression, Statement};
use super::{Compiler, lexer::Token, types::Type};

impl Compiler<'_> {
    /// Statements, up to a word that cannot be inside a block.
    pub fn block(&mut self) -> Vec<Statement> {
        let mut block = Vec::new();
        loop {
            let at = self.at();
            match self.token {
                Token::Else | Token::ElseIf | Token::EndIf | Token::EndLoop => return block,
                Token::EndFunction | Token::Function | Token::End => return block,
                Token::Newline => self.advance(),
                // The game checks these, and never runs them.
                Token::Debug => {
                    self.advance();
                    self.scope.is_past_locals = true;
                    self.statement();
                }
                _ => {
                    let action = self.statement().map(|action| self.localised(at, action));
                    block.extend(action.map(|action| Statement { at, action }));
                }
            }
        }
    }

    fn statement(&mut self) -> Option<Action> {
        if self.token == Token::Local {
            return self.line(Self::local).flatten();
        }
        self.scope.is_past_locals |= self.token != Token::Name;
        match self.token {
            Token::If => self.nested(|this| Ok(this.choice())).ok(),
            Token::Loop => self.nested(|this| Ok(this.repetition())).ok(),
            Token::Set => self.line(Self::assignment),
            Token::Call => self.line(|this| {
                this.advance();
                let name = this.name("a function")?;
                Ok(Action::Call(this.call(name)?.expression))
            }),
            Token::ExitWhen => self.line(|this| {
                if this.scope.loops == 0 {
                    this.misspelt(this.at(), "this `exitwhen` is in no loop");
                }
                this.advance();
                Ok(Action::ExitWhen(this.value_of(Type::BOOLEAN)?))
            }),
            Token::Return => self.line(Self::returning),
            _ => self.line(|this| Err(this.unexpected("`local`, `set`, `call` or the like"))),
        }
    }

    /// Reads the line that ends a block. Any other is left for the blocks around it.
    pub fn close(&mut self, token: Token, wanted: &str) {
        if self.expect(token, wanted).is_ok() {
            self.line(|_| Ok(()));
        }
    }

    fn local(&mut self) -> Parsed<Option<Action>> {
        if self.scope.is_past_locals {
            self.error(self.at(), "locals come before all other statements");
        }
        self.advance();
        let Head { ty, is_array, name, has_value } = self.head()?;
        self.declare_local(name, ty, is_array, !has_value);
        self.scope.declaring = Some(name.text);
        let value = if has_value { self.value_of(ty) } else { Ok(Expression::ZERO) };
        self.scope.declaring = None;
        Ok((!is_array).then_some(Action::Declare(value?)))
    }

    fn assignment(&mut self) -> Parsed<Action> {
        self.advance();
        let name = self.name("a variable")?;
        let index = self.index()?;
        self.expect(Token::Assign, "`=`")?;
        let variable = self.find_variable(name, index.is_some());
        if variable.is_constant {
            self.error(name.at, format!("{name} is a constant"));
        } else if self.is_in_constant_function() && !self.scope.locals.contains_key(name.text) {
            self.error(name.at, format!("a constant function cannot set the global {name}"));
        }
        let value = self.value_of(variable.ty);
        if variable.starts_empty {
            self.scope.assigned.insert(name.text);
        }
        Ok(match variable.storage {
            Storage::Single(slot) => Action::Set(slot, value?),
            Storage::Array(array) => {
                Action::SetItem { array, index: index.unwrap_or(Expression::ZERO), value: value? }
            }
        })
    }

    pub fn is_in_constant_function(&self) -> bool {
        self.scope.function.is_some_and(|function| self.signatures[function].is_constant)
    }

    fn choice(&mut self) -> Action {
        let (mut arms, mut otherwise) = (Vec::new(), Vec::new());
        while arms.is_empty() || self.token == Token::ElseIf {
            let at = self.at();
            let condition = self.line(|this| {
                this.advance();
                let condition = this.value_of(Type::BOOLEAN)?;
                this.expect(Token::Then, "`then`").map(|()| condition)
            });
            let condition = condition.unwrap_or(Expression::ZERO);
            arms.push(Arm { at, condition, body: self.block() });
        }
        if self.token == Token::Else {
            self.close(Token::Else, "`else`");
            otherwise = self.block();
        }
        self.close(Token::EndIf, "`endif`");
        Action::If(arms, otherwise)
    }

    fn repetition(&mut self) -> Action {
        self.close(Token::Loop, "`loop`");
        self.scope.loops += 1;
        let body = self.block();
        self.scope.loops -= 1;
        self.close(Token::EndLoop, "`endloop`");
        Action::Loop(body)
    }

    fn returning(&mut self) -> Parsed<Action> {
        let (at, wanted) = (self.at(), self.returned_type());
        self.advance();
        self.scope.has_return = true;
        if let Some((at, complaint)) = self.scope.wrong_return.take()
            && !self.asks(Flag::ReturnBug)
        {
            self.warn(at, complaint);
        }
        let complaint = |this: &Self, found| {
            let [wanted, found] = [wanted, found].map(|ty| this.types.name(ty));
            format!("the function returns {wanted}, not {found}")
        };
        if matches!(self.token, Token::Newline | Token::End) {
            if wanted != Type::NOTHING {
                self.error(at, complaint(self, Type::NOTHING));
            }
            return Ok(Action::Return(Expression::ZERO));
        }
        let value = self.expression()?;
        if wanted == Type::NOTHING {
            self.error(value.at, complaint(self, value.ty));
        } else if !self.types.fits(value.ty, wanted) {
            self.scope.wrong_return = Some((value.at, complaint(self, value.ty)));
        } else if let (Type::INTEGER, Type::REAL)
        | (Type::NULL, Type::INTEGER | Type::REAL | Type::CODE) =
            (self.types.base(value.ty), self.types.base(wanted))
        {
            // These convert in an assignment, but the game does not convert them here.
            self.warn(value.at, complaint(self, value.ty));
        }
        Ok(Action::Return(self.converted(value, wanted)))
    }
}
