//! Whose eyes a statement is being run for.

use super::give;
use crate::{Call, Cause, Host, Value};

/// While a statement is run for one viewer, the thread's response of this name is that player.
pub const LOCAL_PLAYER: &str = "GetLocalPlayer";
/// No script can spell it: the compiler calls it around a statement that asks for the local player.
pub const NEXT_VIEWER: &str = "next viewer";
/// The turn of a statement inside another that is being run for one viewer.
const NESTED: i32 = -1;

/// Takes the last turn, at first 0, and gives the next, or 0 when all have had theirs.
pub fn next_viewer(call: &mut Call, host: &mut dyn Host) -> Result<Value, Cause> {
    let turn = call.integer(0);
    if turn <= NESTED {
        return give(0);
    } else if turn == 0 && call.vm.response(LOCAL_PLAYER) != Value::Null {
        return give(NESTED);
    }
    let viewer = host.viewer(turn as usize);
    call.vm.set_response(LOCAL_PLAYER, viewer.into());
    give(if viewer.is_some() || turn == 0 { turn + 1 } else { 0 })
}
