//! A forged file can pass its checksums and still hold a state that no match could reach. The rules
//! take their state on trust, so work on such a state may panic. Here that becomes an error.

use std::{
    cell::RefCell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use anyhow::{Result, anyhow};

thread_local! {
    /// While work is contained, what its last panic said.
    static SAID: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// After an error, whatever `work` was changing is only fit to be dropped.
pub fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let note = |said: &mut String| *said = format!(" ({panic})").replace('\n', " ");
            if SAID.with_borrow_mut(|said| said.as_mut().map(note)).is_none() {
                usual(panic);
            }
        }));
    });
    let outer = SAID.replace(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    let said = SAID.replace(outer).unwrap_or_default();
    outcome.unwrap_or_else(|_| Err(anyhow!("the match broke down on an impossible state{said}")))
}
