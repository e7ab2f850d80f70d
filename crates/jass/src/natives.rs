//! The natives that need no game world. None of them reaches the disk, the network or a clock.

mod maths;
mod tables;
mod text;
mod timers;
mod triggers;
pub mod viewers;

use std::{collections::BTreeMap, sync::LazyLock};

pub use self::text::string_hash;
use crate::{Call, Cause, Host, Value};

pub type Native = fn(&mut Call, &mut dyn Host) -> Result<Value, Cause>;
/// Each is declared as `Name(parameter types) result type`.
type Natives = &'static [(&'static str, Native)];

struct Entry {
    takes: &'static str,
    returns: &'static str,
    run: Native,
}

static NATIVES: LazyLock<BTreeMap<&str, Entry>> = LazyLock::new(|| {
    let lists = [maths::ALL, tables::ALL, text::ALL, timers::ALL, triggers::ALL];
    let entry = |&(declaration, run): &(&'static str, Native)| {
        let (name, types) = declaration.split_once('(')?;
        let (takes, returns) = types.split_once(')')?;
        Some((name, Entry { takes, returns: returns.trim(), run }))
    };
    lists.into_iter().flatten().filter_map(entry).collect()
});

pub fn find(name: &str) -> Option<Native> {
    let is_for_handles = |verb| name.starts_with(verb) && name.ends_with("Handle");
    match NATIVES.get(name) {
        Some(entry) => Some(entry.run),
        None if name == viewers::NEXT_VIEWER => Some(viewers::next_viewer),
        // A member of an enumeration is the number that it was converted from.
        None if name.starts_with("Convert") => Some(|call, _| give(call.integer(0))),
        None if is_for_handles("Save") => Some(tables::save_handle),
        None if is_for_handles("Load") => Some(tables::load_handle),
        None => None,
    }
}

pub fn has_native(name: &str) -> bool {
    find(name).is_some()
}

/// The names of the types that a native takes, and of the one that it returns, or else `""`.
pub fn signature(name: &str) -> Option<(impl Iterator<Item = &'static str> + use<>, &'static str)> {
    NATIVES.get(name).map(|entry| (entry.takes.split_whitespace(), entry.returns))
}

/// Those that are not `Convert...`, `Save...Handle` or `Load...Handle`.
pub fn names() -> impl Iterator<Item = &'static str> {
    NATIVES.keys().copied()
}

fn give(value: impl Into<Value>) -> Result<Value, Cause> {
    Ok(value.into())
}
