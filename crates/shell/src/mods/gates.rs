//! Keys and sounds, on their way past the local scripts.

use muster_console::Stroke;
use muster_mods::events::{Input, Sound};
use muster_view::sound::{Play, Sounds};

use crate::Shell;

impl Shell {
    /// Whether keys that have no bind are of interest too.
    pub fn wants_every_key(&self) -> bool {
        self.capturing() || self.mods.open.is_some()
    }

    pub(crate) fn press_past_mods(&mut self, pressed: Stroke) {
        // No mod can lock the person in.
        let bound = self.console.binds.lookup(pressed);
        let exempt =
            !self.playing() || matches!(bound, Some("escape" | "toggleconsole" | "screen pause"));
        let (Some(open), Some(session), false) = (&self.mods.open, &self.session, exempt) else {
            return self.console.press(pressed.key, pressed.modifiers);
        };
        let event = Input { key: pressed.to_string() };
        let Some(admitted) = open.local.admit(Some(session.current().world()), event) else {
            return;
        };
        let stroke = admitted.key.parse().unwrap_or(pressed);
        if self.console.binds.lookup(stroke).is_some() {
            self.mods.stand_ins.insert(pressed.key, stroke.key);
            return self.console.press(stroke.key, stroke.modifiers);
        }
        let key = stroke.to_string();
        let command = |it: &muster_mods::Standing| {
            Vec::from_iter(it.binds.get(&key).map(|name| it.qualify(name)))
        };
        if let Some(name) = self.mods.gather(session.current(), command).pop() {
            self.console.submit([name]);
        }
    }

    /// The sound as the mods would have it, unless one of them refuses it.
    pub fn admit_sound(&self, play: Play) -> Option<Play> {
        let (Some(open), Some(session)) = (&self.mods.open, &self.session) else {
            return Some(play);
        };
        let percent = (play.volume * 100.0).round() as i64;
        let event = Sound { file: play.file.clone(), volume: percent };
        let Sound { file, volume } = open.local.admit(Some(session.current().world()), event)?;
        let volume =
            if volume == percent { play.volume } else { volume.clamp(0, 100) as f32 / 100.0 };
        // The asset server gives a meaning to these signs, and remembers every name that it is asked for.
        let path = format!("{}/{file}", Sounds::FOLDER);
        let is_there = || !file.contains(['#', ':']) && self.shown_files().has(&path);
        (file == play.file || is_there()).then_some(Play { file, volume, ..play })
    }
}
