//! Sounds. Whether one is playing follows from the length that the script gave it.

use muster_jass::{Handle, Value};
use muster_math::Pos;
use muster_runtime::{Recital, Request};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    script::{
        native::{Native, natives},
        run::Run,
        sides::Sides,
        story::MOST_AT_ONCE,
        things::{Thing, Things},
    },
    space::{self, TICKS, length},
};

const LOUDEST: i32 = 127;
/// Where a sound begins to fade and where it is cut off, as the editor usually sets them.
const USUAL_REACH: [i32; 2] = [length(600), length(3000)];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::script) struct Sound {
    number: u32,
    recital: Recital,
    is_placed: bool,
    at: Pos,
    bearer: Option<SimId>,
    reach: [i32; 2],
    milliseconds: i32,
    /// The tick on which it does.
    ends: u32,
}

impl Run<'_> {
    /// Its name is a file or a label of the sheets.
    fn new_sound(&mut self, name: String, repeats: bool, is_placed: bool) -> Option<Handle> {
        let made = &mut self.get_mut::<Sides>().sounds_made;
        *made = made.wrapping_add(1);
        // The loudness of one with a place is settled as it begins, so it must not go on for ever.
        let recital =
            Recital { name, volume: 100, pitch: 100, repeats: repeats && !is_placed, place: None };
        let sound =
            Sound { number: *made, recital, is_placed, reach: USUAL_REACH, ..Sound::default() };
        self.make(Thing::Sound(sound.into()))
    }

    fn sound(&mut self, handle: Handle) -> Option<&mut Sound> {
        if let Thing::Sound(sound) = self.thing(handle)? { Some(sound) } else { None }
    }

    fn ask_for(&mut self, number: u32, recital: Option<Recital>) {
        if self.shown().requests.len() < MOST_AT_ONCE {
            self.request(self.audience(), Request::Sound(number, recital));
        }
    }

    fn start_sound(&mut self, handle: Handle) -> Option<()> {
        let (now, sound) = (self.now(), self.sound(handle)?);
        let lasts = space::ticks(sound.milliseconds as f32 / 1000.0);
        sound.ends = if sound.recital.repeats { u32::MAX } else { now + lasts };
        let Sound { number, recital, is_placed, at, bearer, reach, .. } = sound.clone();
        let at = bearer.and_then(|id| self.who(id)).map_or(at, |who| who.at);
        self.ask_for(number, Some(Recital { place: is_placed.then_some((at, reach)), ..recital }));
        Some(())
    }
}

natives! { run;
    CreateSound(file: string, repeats: boolean, placed: boolean, _: boolean, _: integer, _: integer, _: string) -> sound =
        run.new_sound(file, repeats, placed)?;
    CreateSoundFilenameWithLabel(file: string, repeats: boolean, placed: boolean, _: boolean, _: integer, _: integer, _: string) -> sound =
        run.new_sound(file, repeats, placed)?;
    CreateSoundFromLabel(label: string, repeats: boolean, placed: boolean, _: boolean, _: integer, _: integer) -> sound =
        run.new_sound(label, repeats, placed)?;
    StartSound(it: sound) = run.start_sound(it);
    StartSoundEx(it: sound, _: boolean) = run.start_sound(it);
    StopSound(it: sound, _: boolean, _: boolean) = {
        let sound = run.sound(it)?;
        let number = sound.number;
        sound.ends = 0;
        run.ask_for(number, None);
    };
    SetSoundVolume(it: sound, volume: integer) = run.sound(it)?.recital.volume = (volume.clamp(0, LOUDEST) * 100 / LOUDEST) as u16;
    SetSoundPitch(it: sound, pitch: real) = run.sound(it)?.recital.pitch = (pitch * 100.0).clamp(10.0, 800.0) as u16;
    SetSoundPosition(it: sound, x: real, y: real, _: real) = {
        let place = (run.pos([x, y]), None);
        run.sound(it).map(|it| (it.at, it.bearer) = place)
    };
    AttachSoundToUnit(it: sound, to: unit) = run.sound(it)?.bearer = Some(to);
    SetSoundDistances(it: sound, near: real, _: real) = run.sound(it)?.reach[0] = space::distance(near);
    SetSoundDistanceCutoff(it: sound, far: real) = run.sound(it)?.reach[1] = space::distance(far);
    SetSoundDuration(it: sound, milliseconds: integer) = run.sound(it)?.milliseconds = milliseconds.max(0);
    GetSoundDuration(it: sound) -> integer = run.sound(it)?.milliseconds;
    GetSoundIsPlaying(it: sound) -> boolean = run.now() < run.sound(it)?.ends;
    GetSoundIsLoading(_: sound) -> boolean = false;
    // A sound goes by itself once no variable holds it.
    KillSoundWhenDone(_: sound) = ();
}

pub(super) const WAITS: &[Native] = &[Native {
    name: "TriggerWaitForSound",
    takes: &["sound", "real"],
    returns: "",
    run: |call, world| {
        let Thing::Sound(sound) = world.resource::<Things>().get(call.handle(0))? else {
            return None;
        };
        let left = sound.ends.saturating_sub(world.resource::<Tick>().0) as f32 / TICKS as f32;
        call.sleep(left.min(sound.milliseconds as f32 / 1000.0) - call.real(1));
        Some(Value::Null)
    },
}];
