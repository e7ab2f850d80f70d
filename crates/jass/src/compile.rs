//! From text to bytecode, in time that grows with the text.
//!
//! JASS declares every name before its use, so one pass both parses and checks types. It makes a
//! [`tree`] of each function, in which names and operators are already resolved, and [`emit`]
//! turns that into operations before the next function is read.
//!
//! A fault of syntax gives up on its line, and a fault of meaning goes on with a value of unknown
//! type, so that one run finds many faults and each only once.

mod annotations;
mod assume;
mod calls;
mod declarations;
mod emit;
mod expressions;
mod lexer;
mod literals;
mod locally;
mod names;
mod operators;
mod reading;
mod statements;
mod tree;
mod types;

use std::collections::HashMap;

use logos::Lexer;
use twox_hash::XxHash3_64;

use self::annotations::Flags;
use self::lexer::Token;
use self::names::{Scope, Signature, Symbol};
use self::types::Types;
use crate::op::{self, Op, Word};
use crate::{Diagnostic, Errors, MAX_SOURCE_BYTES, Program, Source};

/// Compiles scripts that each build on those before: `common.j`, `Blizzard.j`, and a map's.
pub fn compile(sources: &[Source]) -> Result<Program, Errors> {
    Compiler::run(sources, false).map(Compiler::finish)
}

/// The same, where the game's own scripts are missing or older than the map. A name that only they
/// could declare becomes a native that is missing, or a variable that starts as zero.
pub fn compile_assuming(sources: &[Source]) -> Result<Program, Errors> {
    Compiler::run(sources, true).map(Compiler::finish)
}

struct Compiler<'a> {
    sources: &'a [Source],
    source: usize,
    lexer: Lexer<'a, Token>,
    /// The token that is next to be taken.
    token: Token,
    depth: usize,
    /// What the comment lines just read ask of the next function.
    annotated: Flags,

    types: Types<'a>,
    names: HashMap<&'a str, Symbol>,
    signatures: Vec<Signature>,
    scope: Scope<'a>,
    strings: HashMap<Vec<u8>, Word>,
    /// The literals that were given to `StringHash`, by their hash.
    hashed: HashMap<i32, Word>,

    /// The index of the native `GetLocalPlayer`, once it is declared.
    local_player: Option<u32>,

    /// Whether an undeclared name may be the game's.
    assumes: bool,
    /// The script and offset where each name that is taken to be the game's was first used.
    assumed: HashMap<&'a str, (usize, usize)>,

    program: Program,
    errors: Vec<Diagnostic>,
    has_given_up: bool,
}

impl<'a> Compiler<'a> {
    fn run(sources: &'a [Source], assumes: bool) -> Result<Compiler<'a>, Errors> {
        let types = Types::new();
        let mut compiler = Compiler {
            sources,
            source: 0,
            lexer: lexer::open(b""),
            token: Token::End,
            depth: 0,
            annotated: Flags::default(),
            names: types.built_in().map(|(name, ty)| (name, Symbol::Type(ty))).collect(),
            types,
            signatures: Vec::new(),
            scope: Scope::default(),
            strings: HashMap::new(),
            hashed: HashMap::new(),
            local_player: None,
            assumes,
            assumed: HashMap::new(),
            program: Program { code: vec![Op::Halt], ..Program::default() },
            errors: Vec::new(),
            has_given_up: false,
        };
        for source in 0..sources.len() {
            compiler.read(source);
            // What a broken script failed to declare would be missed all over the next.
            if !compiler.errors.is_empty() {
                return Err(Errors(compiler.errors));
            }
        }
        Ok(compiler)
    }

    fn finish(self) -> Program {
        let mut assumed: Vec<_> = self.assumed.into_keys().map(Into::into).collect();
        assumed.sort();
        let hash = |seed, source: &Source| XxHash3_64::oneshot_with_seed(seed, &source.bytes);
        let fingerprint = self.sources.iter().fold(op::VERSION, hash);
        Program { sources: self.sources.to_vec(), fingerprint, assumed, ..self.program }
    }

    fn read(&mut self, source: usize) {
        let bytes = &self.sources[source].bytes;
        (self.source, self.lexer) = (source, lexer::open(bytes));
        if bytes.len() > MAX_SOURCE_BYTES {
            self.give_up(0, format!("a script has at most {} MiB", MAX_SOURCE_BYTES >> 20));
        } else if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
            self.give_up(0, "the game cannot read UTF-16; save the script as UTF-8");
        }
        self.advance();
        self.declarations();
    }
}
