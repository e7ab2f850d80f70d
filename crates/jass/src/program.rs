//! Compiled scripts.

use std::{
    collections::{BTreeMap, HashMap},
    mem,
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::op::{Address, Op, Word, string_index};
use crate::{Diagnostic, Place, Source, natives};

/// A function that takes nothing, as `function name` gives it, or null.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Code(pub(crate) Word);

impl Code {
    pub const NULL: Code = Code(0);

    pub(crate) fn of(function: usize) -> Code {
        Code(function as Word + 1)
    }

    fn function(self) -> Option<usize> {
        (self.0 as usize).checked_sub(1)
    }
}

#[derive(Debug)]
pub(crate) struct Function {
    pub name: Arc<str>,
    pub source: usize,
    pub entry: Address,
    pub takes_nothing: bool,
}

/// It never changes, and is never saved: a load compiles the same scripts again.
#[derive(Debug, Default)]
pub struct Program {
    pub(crate) sources: Vec<Source>,
    pub(crate) fingerprint: u64,
    pub(crate) code: Vec<Op>,
    /// Each statement's first operation, and its offset in its script.
    pub(crate) statements: Vec<(Address, u32)>,
    /// In the order of their code.
    pub(crate) functions: Vec<Function>,
    pub(crate) functions_by_name: HashMap<Arc<str>, usize>,
    /// A function for each block of globals.
    pub(crate) initialisers: Vec<Code>,
    pub(crate) natives: Vec<Box<str>>,
    pub(crate) strings: Vec<Arc<[u8]>>,
    pub(crate) globals: u32,
    pub(crate) real_globals: HashMap<Box<[u8]>, u32>,
    pub(crate) arrays: u32,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) assumed: Vec<Box<str>>,
}

impl Program {
    /// The function of this name, if it takes nothing.
    pub fn function(&self, name: &str) -> Option<Code> {
        let code = Code::of(*self.functions_by_name.get(name)?);
        self.entry(code).map(|_| code)
    }

    /// A hash of its scripts.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// All that its scripts declare.
    pub fn natives(&self) -> impl Iterator<Item = &str> {
        self.natives
            .iter()
            .map(|name| &**name)
            .filter(|&name| name != natives::viewers::NEXT_VIEWER)
    }

    /// What is wrong with the last script, but does not keep it from running.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The undeclared names that were taken to be the game's, in alphabetical order.
    pub fn assumed(&self) -> impl ExactSizeIterator<Item = &str> {
        self.assumed.iter().map(|name| &**name)
    }

    /// The natives that the last script can come to call, and that neither the machine nor the
    /// host has. Each comes with how many places call it, the most called first.
    pub fn missing_natives(&self, host_natives: &[&str]) -> Vec<(&str, usize)> {
        let calls = self.native_calls().into_iter();
        let mut missing: Vec<_> = calls
            .filter(|(name, _)| !host_natives.contains(name) && natives::find(name).is_none())
            .collect();
        missing.sort_by_key(|&(_, places)| std::cmp::Reverse(places));
        missing
    }

    fn native_calls(&self) -> BTreeMap<&str, usize> {
        let own = (0..self.functions.len())
            .filter(|&function| self.functions[function].source + 1 == self.sources.len());
        let initialisers = self.initialisers.iter().filter_map(|code| code.function());
        let mut open: Vec<_> = own.chain(initialisers).collect();
        let (mut seen, mut calls) = (vec![false; self.functions.len()], BTreeMap::new());
        while let Some(function) = open.pop() {
            if mem::replace(&mut seen[function], true) {
                continue;
            }
            let next = self.functions.get(function + 1);
            let end = next.map_or(self.code.len(), |next| next.entry as usize);
            for op in &self.code[self.functions[function].entry as usize..end] {
                match *op {
                    Op::CallNative { native, .. } => {
                        *calls.entry(&*self.natives[native as usize]).or_default() += 1;
                    }
                    Op::Call { entry, .. } => open.push(self.function_at(entry)),
                    Op::LoadCode(_, code) => open.extend(Code(code).function()),
                    Op::Load(_, word) => open.extend(self.function_named_by(word)),
                    _ => {}
                }
            }
        }
        calls
    }

    /// A string may be on its way to `ExecuteFunc`.
    fn function_named_by(&self, word: Word) -> Option<usize> {
        let name = str::from_utf8(self.strings.get(string_index(word)?)?).ok()?;
        self.function(name)?.function()
    }

    pub(crate) fn entry(&self, code: Code) -> Option<Address> {
        let function = self.functions.get(code.function()?)?;
        function.takes_nothing.then_some(function.entry)
    }

    fn function_at(&self, address: Address) -> usize {
        self.functions.partition_point(|function| function.entry <= address).saturating_sub(1)
    }

    /// The function and the statement that an operation belongs to.
    pub(crate) fn locate(&self, address: Address) -> Option<(Arc<str>, Place)> {
        let function = self.functions.get(self.function_at(address))?;
        let begun = self.statements.partition_point(|&(first, _)| first <= address);
        let (_, offset) = *self.statements[..begun].last()?;
        Some((function.name.clone(), self.sources[function.source].place(offset as usize)))
    }
}
