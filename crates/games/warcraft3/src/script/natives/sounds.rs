//! Sounds. Whether one is playing follows from the length that the script gave it.

use muster_jass::{Handle, Value};

use crate::{
    script::{
        Words,
        native::{Native, natives},
        run::Run,
        story::MOST_AT_ONCE,
        things::{Thing, Things},
    },
    space::TICKS,
};

impl Run<'_> {
    fn new_sound(&mut self, file: String) -> Option<Handle> {
        self.make(Thing::Sound { file, milliseconds: 0, ends: 0 })
    }

    /// Its file, its length in milliseconds, and the tick on which it ends.
    fn sound(&mut self, handle: Handle) -> Option<(&str, &mut i32, &mut u32)> {
        let Thing::Sound { file, milliseconds, ends } = self.thing(handle)? else { return None };
        Some((file, milliseconds, ends))
    }

    fn start_sound(&mut self, handle: Handle) -> Option<()> {
        let (now, (file, milliseconds, ends)) = (self.now(), self.sound(handle)?);
        *ends = now
            + (*milliseconds as u32 / 1000 * TICKS + *milliseconds as u32 % 1000 * TICKS / 1000);
        let played = (Words::Own(Some(file).filter(|it| !it.is_empty())?.into()), now);
        self.tell(self.audience(), |journal| {
            let is_new = journal.sounds.len() < MOST_AT_ONCE && !journal.sounds.contains(&played);
            journal.sounds.extend(is_new.then(|| played.clone()));
        });
        Some(())
    }
}

natives! { run;
    CreateSound(file: string, _: boolean, _: boolean, _: boolean, _: integer, _: integer, _: string) -> sound = run.new_sound(file)?;
    CreateSoundFilenameWithLabel(file: string, _: boolean, _: boolean, _: boolean, _: integer, _: integer, _: string) -> sound = run.new_sound(file)?;
    StartSound(it: sound) = run.start_sound(it);
    SetSoundDuration(it: sound, milliseconds: integer) = *run.sound(it)?.1 = milliseconds.max(0);
    GetSoundDuration(it: sound) -> integer = *run.sound(it)?.1;
    GetSoundIsPlaying(it: sound) -> boolean = run.now() < *run.sound(it)?.2;
    GetSoundIsLoading(_: sound) -> boolean = false;
    // A sound goes by itself once no variable holds it.
    KillSoundWhenDone(_: sound) = ();
}

pub(super) const WAITS: &[Native] = &[Native {
    name: "TriggerWaitForSound",
    takes: &["sound", "real"],
    returns: "",
    run: |call, world| {
        let Thing::Sound { ends, .. } = world.resource::<Things>().get(call.handle(0))? else {
            return None;
        };
        let left =
            ends.saturating_sub(world.resource::<muster_sim::Tick>().0) as f32 / TICKS as f32;
        call.sleep(left - call.real(1));
        Some(Value::Null)
    },
}];
