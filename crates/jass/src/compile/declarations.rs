//! The outermost level of a script: types, globals, natives and functions.

use super::names::{Scope, Signature, Storage, Symbol, Variable};
use super::reading::{Lost, Name, Parsed};
use super::tree::{self, Action, Array, Callee, Slot, Statement};
use super::{Compiler, emit, lexer::Token, types::Type};
use crate::op::Address;
use crate::program::Function;
use crate::{Code, MAX_NESTING};

/// What starts a declaration in the dialect that editors translate to JASS.
const VJASS: [&[u8]; 6] =
    [b"library", b"library_once", b"scope", b"struct", b"module", b"interface"];

/// A variable's declaration, up to its first value.
pub struct Head<'a> {
    pub ty: Type,
    pub is_array: bool,
    pub name: Name<'a>,
    pub has_value: bool,
}

impl<'a> Compiler<'a> {
    pub fn declarations(&mut self) {
        let (mut has_globals, mut has_functions) = (false, false);
        while self.token != Token::End {
            self.scope = Scope::default();
            let (at, is_constant) = (self.at(), self.take(Token::Constant));
            match self.token {
                Token::Function => {
                    has_functions = true;
                    self.function(is_constant);
                }
                Token::Native => {
                    if has_functions {
                        self.warn(at, "the game wants natives before all functions");
                    }
                    self.line(|this| this.header(is_constant));
                }
                _ if is_constant => self.skip_line("`function` or `native`"),
                Token::Globals => {
                    if std::mem::replace(&mut has_globals, true) {
                        self.warn(at, "the game wants all globals in one block");
                    }
                    self.globals();
                }
                Token::Type => _ = self.line(Self::type_declaration),
                Token::Newline => self.advance(),
                Token::Name if VJASS.contains(&self.lexer.slice()) => {
                    let complaint = "this is vJass, which the game cannot run either; \
                                     save the map in an editor that has JassHelper turned on";
                    self.give_up(at, complaint);
                }
                _ => self.skip_line("`type`, `globals`, `native` or `function`"),
            }
        }
    }

    fn skip_line(&mut self, wanted: &str) {
        self.line::<()>(|this| Err(this.unexpected(wanted)));
    }

    fn type_declaration(&mut self) -> Parsed<()> {
        self.advance();
        let name = self.name("a name")?;
        self.expect(Token::Extends, "`extends`")?;
        let parent = self.type_name()?;
        if self.types.lineage(parent).count() > MAX_NESTING {
            return Err(self.give_up(name.at, format!("types extend at most {MAX_NESTING} deep")));
        }
        let ty = self.types.extend(name.text, parent, false);
        self.declare(name, Symbol::Type(ty));
        Ok(())
    }

    fn globals(&mut self) {
        let (at, mut body) = (self.at(), Vec::new());
        self.line(|this| this.expect(Token::Globals, "`globals`"));
        while !matches!(self.token, Token::EndGlobals | Token::Function | Token::End) {
            if !self.take(Token::Newline) {
                body.extend(self.line(Self::global).flatten());
            }
        }
        self.close(Token::EndGlobals, "`endglobals`");
        let function = self.add_function("globals", true);
        self.program.initialisers.push(Code::of(function));
        self.emit(at, 0, &body);
    }

    fn global(&mut self) -> Parsed<Option<Statement>> {
        let is_constant = self.take(Token::Constant);
        let Head { ty, is_array, name, has_value } = self.head()?;
        if is_constant && !has_value {
            self.error(name.at, format!("the constant {name} needs a value"));
        }
        let storage = self.new_global(name, ty, is_array);
        let variable = Variable { ty, storage, is_constant, starts_empty: !has_value };
        self.declare(name, Symbol::Variable(variable));
        let (Storage::Single(slot), true) = (storage, has_value) else { return Ok(None) };
        Ok(Some(Statement { at: name.at, action: Action::Set(slot, self.value_of(ty)?) }))
    }

    pub fn new_global(&mut self, name: Name, ty: Type, is_array: bool) -> Storage {
        let program = &mut self.program;
        let storage = if is_array {
            Storage::Array(Array::Global(program.arrays))
        } else if self.types.base(ty) == Type::REAL {
            program.real_globals.insert(name.text.as_bytes().into(), program.globals);
            Storage::Single(Slot::RealGlobal(program.globals))
        } else {
            Storage::Single(Slot::Global(program.globals))
        };
        program.arrays += u32::from(is_array);
        program.globals += u32::from(!is_array);
        storage
    }

    pub fn new_native(&mut self, name: Name) -> Callee {
        self.program.natives.push(name.text.into());
        let native = self.program.natives.len() as u32 - 1;
        self.note_native(name.text);
        Callee::Native(native)
    }

    pub fn head(&mut self) -> Parsed<Head<'a>> {
        let (ty, is_array) = (self.type_name()?, self.take(Token::Array));
        let name = self.name("a name")?;
        if is_array && self.types.base(ty) == Type::CODE {
            self.error(name.at, "there are no arrays of code");
        }
        Ok(Head { ty, is_array, name, has_value: !is_array && self.take(Token::Assign) })
    }

    /// Declares a native or a function, and its parameters as locals.
    fn header(&mut self, is_constant: bool) -> Parsed<()> {
        let is_native = self.token == Token::Native;
        self.advance();
        let (name, mut parameters) = (self.name("a name")?, Vec::new());
        self.expect(Token::Takes, "`takes`")?;
        let mut has_more = !self.take(Token::Nothing);
        while has_more {
            let (ty, parameter) = (self.type_name()?, self.name("a name")?);
            self.declare_local(parameter, ty, false, false);
            parameters.push(ty);
            has_more = self.take(Token::Comma);
        }
        self.expect(Token::Returns, "`returns`")?;
        let returns = match self.take(Token::Nothing) {
            true => Type::NOTHING,
            false => self.name("a type or `nothing`").map(|ty| self.find_type(ty))?,
        };
        let callee = if is_native {
            self.new_native(name)
        } else {
            let function = self.add_function(name.text, parameters.is_empty());
            let program = &mut self.program;
            program.functions_by_name.insert(program.functions[function].name.clone(), function);
            Callee::Function(function)
        };
        self.scope.function = Some(self.signatures.len());
        self.declare(name, Symbol::Function(self.signatures.len()));
        self.signatures.push(Signature { callee, parameters, returns, is_constant });
        Ok(())
    }

    fn function(&mut self, is_constant: bool) {
        let at = self.at();
        // No annotation excuses a header, since calls rely on it.
        self.scope.flags = self.annotated.without_excuses();
        let flags = self.annotated;
        if self.line(|this| this.header(is_constant)).is_none() {
            return self.skip_function();
        }
        self.scope.flags = flags;
        let (parameters, body) = (self.scope.registers, self.block());
        let end = self.at();
        if self.token == Token::EndFunction {
            self.check_returns(&body, end);
            self.close(Token::EndFunction, "`endfunction`");
        } else {
            self.unexpected("a statement or `endfunction`");
            self.skip_function();
        }
        self.emit(at, parameters, &body);
    }

    fn check_returns(&mut self, body: &[Statement], end: usize) {
        // Versions before 1.24 looked only at the last `return`, and old maps cast by way of that.
        if let Some((at, complaint)) = self.scope.wrong_return.take() {
            self.error(at, complaint);
        }
        if self.returned_type() != Type::NOTHING && !tree::returns(body) && !self.scope.is_broken {
            let complaint = "the function can end without returning a value";
            match self.scope.has_return {
                true => self.warn(end, complaint),
                false => self.error(end, complaint),
            }
        }
    }

    pub fn returned_type(&self) -> Type {
        self.scope.function.map_or(Type::NOTHING, |function| self.signatures[function].returns)
    }

    /// Goes to the line that starts another function, or past the one that ends this.
    fn skip_function(&mut self) {
        while !matches!(self.token, Token::Function | Token::Constant | Token::End) {
            let is_last = self.token == Token::EndFunction;
            self.line::<()>(|_| Err(Lost));
            if is_last {
                return;
            }
            self.advance();
        }
    }

    fn add_function(&mut self, name: &str, takes_nothing: bool) -> usize {
        let (source, entry) = (self.source, self.program.code.len() as Address);
        self.program.functions.push(Function { name: name.into(), source, entry, takes_nothing });
        self.program.functions.len() - 1
    }

    fn emit(&mut self, at: usize, parameters: u16, body: &[Statement]) {
        if self.errors.is_empty() {
            let body = (!self.scope.is_broken).then_some(body);
            emit::function(&mut self.program, at, parameters, self.scope.arrays, body);
        }
    }
}
