//! A JASS compiler and a saveable virtual machine.
//!
//! [`compile`] turns `common.j`, `Blizzard.j` and a map's script into a [`Program`], which a [`Vm`]
//! runs. The machine has the natives that need no game world, and asks a [`Host`] for the rest.
//! All that a script can change is in one [`State`], which saves with serde.
//!
//! A run depends on nothing but the program, the seed and the host's answers. Hash maps are only
//! ever looked up in, and reals use only the basic `f32` operations and `libm`.

mod compile;
mod natives;
mod op;
mod program;
mod source;
#[cfg(test)]
mod tests;
mod vm;

pub use compile::{compile, compile_assuming};
pub use natives::{
    has_native, names as native_names, signature as native_signature, viewers::LOCAL_PLAYER,
};
pub use program::{Code, Program};
pub use source::{Diagnostic, Errors, Place, Source};
pub use vm::triggers::meets_limit;
pub use vm::{Call, Cause, Fault, Handle, Host, Limits, Responses, State, Value, Vm, WrongProgram};

/// The largest script, in bytes.
pub const MAX_SOURCE_BYTES: usize = 32 << 20;
/// How deep blocks and expressions nest, and types extend each other.
pub const MAX_NESTING: usize = 200;
/// The most parameters and locals in one function.
pub const MAX_LOCALS: usize = 30_000;
/// The most arguments in one call.
pub const MAX_ARGUMENTS: usize = 64;
/// The longest name or string, in bytes.
pub const MAX_TEXT_BYTES: usize = 1 << 16;
/// How many items an array holds: `JASS_MAX_ARRAY_SIZE` of version 1.29.
pub const ARRAY_SIZE: usize = 32_768;
