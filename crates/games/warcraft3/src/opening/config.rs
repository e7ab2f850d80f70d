//! The seats of a map whose description a protector has cut short, from a trial run of its `config`.

use std::{collections::BTreeMap, sync::Arc};

use muster_jass::{Call, Cause, Host, Program, Value, Vm};

use super::lobby::{RACES, Seat};

const NATIVES: [&str; 5] = [
    "Player",
    "DefineStartLocation",
    "SetPlayerStartLocation",
    "SetPlayerController",
    "SetPlayerRacePreference",
];
/// The `racepreference` of each of [`RACES`].
const PREFERENCES: [i32; 4] = [1, 2, 8, 4];

#[derive(Default)]
struct Notes {
    starts: BTreeMap<i32, [f32; 2]>,
    /// By slot, and by the native that set it.
    settings: BTreeMap<i32, [Option<i32>; NATIVES.len()]>,
}

impl Host for Notes {
    fn call(&mut self, native: usize, call: &mut Call) -> Result<Value, Cause> {
        match native {
            // A player is just its slot here.
            0 => return Ok(call.integer(0).into()),
            1 => _ = self.starts.insert(call.integer(0), [call.real(1), call.real(2)]),
            _ => {
                _ = self.settings.entry(call.integer(0)).or_default()[native]
                    .get_or_insert(call.integer(1))
            }
        }
        Ok(Value::Null)
    }
}

pub(super) fn seats(program: &Arc<Program>, slots: u8) -> Vec<Seat> {
    let (mut vm, mut notes) = (Vm::new(program.clone(), &NATIVES, 0), Notes::default());
    vm.initialise(&mut notes);
    vm.spawn(&mut notes, program.function("config").unwrap_or_default(), &[]);
    let seat = |slot: u8| {
        let &[.., start, control, race] = notes.settings.get(&slot.into())?;
        let race = PREFERENCES.iter().position(|&it| Some(it) == race).map(|place| RACES[place]);
        Some(Seat {
            slot,
            control: control?,
            race,
            start: *notes.starts.get(&start?)?,
            ..Seat::default()
        })
    };
    (0..slots).filter_map(seat).collect()
}
