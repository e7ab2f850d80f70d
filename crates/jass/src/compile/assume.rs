//! Standing in for `common.j` and `Blizzard.j` where they are not at hand, or are too old.
//!
//! An undeclared name is taken to be theirs only if it is spelt as theirs are. Its first use then
//! declares it, so that later uses must agree, and so that the script cannot declare it afterwards.

use super::names::{Signature, Symbol, Variable};
use super::{Compiler, reading::Name, types::Type};
use crate::natives;

impl<'a> Compiler<'a> {
    /// Their types are all handles, named in small letters.
    pub fn assume_type(&mut self, name: Name<'a>) -> Option<Symbol> {
        (self.assumes && name.text.bytes().all(|letter| letter.is_ascii_lowercase())).then(|| {
            let ty = self.types.extend(name.text, Type::HANDLE, true);
            self.assume(name, Symbol::Type(ty))
        })
    }

    /// Their globals are constants in capitals, or start with `bj_` or `filter`.
    pub fn assume_variable(&mut self, name: Name<'a>, is_array: bool) -> Option<Symbol> {
        let is_constant = name.text.len() > 3 && !name.text.contains(char::is_lowercase);
        let is_filter = name.text.strip_prefix("filter").is_some_and(starts_with_capital);
        let has_prefix = is_filter || name.text.starts_with("bj_");
        (self.assumes && (is_constant && !is_array || has_prefix)).then(|| {
            let storage = self.new_global(name, Type::UNKNOWN, is_array);
            let variable = Variable { is_constant, storage, ..Variable::unknown(is_array) };
            self.assume(name, Symbol::Variable(variable))
        })
    }

    /// Their functions start with a capital, and not as those that the editor writes for a map do.
    pub fn assume_function(&mut self, name: Name<'a>, arguments: usize) -> Option<Symbol> {
        let is_a_maps = name.text.starts_with("Trig_") || name.text.starts_with("InitTrig_");
        if !self.assumes || is_a_maps || !starts_with_capital(name.text) {
            return None;
        }
        let mut find = |text| match text {
            "" => Type::NOTHING,
            _ => self.find_type(Name { text, ..name }),
        };
        let (parameters, returns) = match natives::signature(name.text) {
            Some((takes, returns)) => (takes.map(&mut find).collect(), find(returns)),
            None => (vec![Type::UNKNOWN; arguments], Type::UNKNOWN),
        };
        let callee = self.new_native(name);
        self.signatures.push(Signature { callee, parameters, returns, is_constant: true });
        Some(self.assume(name, Symbol::Function(self.signatures.len() - 1)))
    }

    fn assume(&mut self, name: Name<'a>, symbol: Symbol) -> Symbol {
        self.assumed.insert(name.text, (self.source, name.at));
        self.names.insert(name.text, symbol);
        symbol
    }
}

fn starts_with_capital(text: &str) -> bool {
    text.starts_with(char::is_uppercase)
}
