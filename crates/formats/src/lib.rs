//! File formats, from bytes to plain structs. One module reads one format.
//!
//! No decoder panics, hangs or allocates past a limit that its module states. An [`Error`] gives
//! the cause in one line; the caller, who knows the file's name, adds that.

mod asset;
pub mod blp;
pub mod chk;
pub mod dat;
pub mod encode;
mod error;
mod facts;
pub mod font;
pub mod grp;
pub mod indexed;
pub mod iscript;
pub mod lo;
pub mod mdx;
pub mod mock;
mod overview;
pub mod palette;
pub mod pud;
mod reader;
pub mod slk;
pub mod smk;
pub mod spk;
pub mod tbl;
#[cfg(test)]
mod tests;
pub mod text;
pub mod tga;
pub mod tileset;
pub mod truetype;
pub mod w3map;
pub mod wav;
pub mod xmi;

pub use asset::{Asset, UNKNOWN};
pub use error::{Error, Result};
pub use reader::Reader;

/// The longest side of a picture, in pixels.
pub const MAX_PICTURE_SIDE: usize = 4096;
