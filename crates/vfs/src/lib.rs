//! Folders and archives layered into one file system.
//!
//! A [`Source`] is a run of bytes that is read by range. An [`Archive`] is opened on a source and
//! hands out its members as sources, so archives nest and none is ever read whole. A
//! [`FileSystem`] stacks archives in the order that a [`Layout`] describes.
//!
//! Names ignore letter case and take either slash.

mod archive;
mod content;
mod derived;
mod error;
mod file_system;
mod folder;
mod index;
mod iso;
mod layout;
pub mod mock;
mod mpq;
pub mod name;
mod pk3;
mod source;
#[cfg(test)]
mod tests;
mod war;

pub use archive::{Archive, Kind, Member, open_archive, open_path};
pub use content::Content;
pub use error::{Cause, Error, Result};
pub use file_system::{FileSystem, Level, Mount};
pub use folder::Folder;
pub use layout::{Fingerprint, Layout};
pub use mpq::{ENGLISH, Mpq, UNNAMED};
pub use source::Source;

/// The largest file that is read into memory whole, in bytes.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The most files that a folder, a disc or a pack can list.
pub const MAX_MEMBERS: usize = 1 << 18;
/// How deep archives nest in a path, and folders in a listing.
pub const MAX_DEPTH: usize = 16;
