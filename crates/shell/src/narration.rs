//! Reads briefings aloud, and passes on the sounds that a map's triggers play.

use std::{collections::VecDeque, time::Duration};

use muster_formats::wav::{self, Sound};
use muster_runtime::{Briefing, Passage, saga_of};
use muster_triggers::Journal;
use muster_view::{
    face,
    screen::{Item, Screens},
};

use crate::Shell;

/// Between two recordings of one passage.
const BREATH: Duration = Duration::from_millis(255);
/// With no window nobody takes them, so only so many wait.
const MOST_WAITING: usize = 8;

/// What the loudspeaker is to do.
pub enum Voice {
    Play(Sound),
    Mp3(Vec<u8>),
    /// Stops all that it was given.
    Hush,
}

#[derive(Default)]
pub(crate) struct Narration {
    /// The mission whose briefing is told. Between briefings it is empty.
    name: String,
    coming: VecDeque<Passage>,
    speech: VecDeque<String>,
    until_speech: Duration,
    /// With none, the passage lasts as long as its speech.
    until_passage: Option<Duration>,
    voices: Vec<Voice>,
}

impl Shell {
    pub fn take_voices(&mut self) -> Vec<Voice> {
        std::mem::take(&mut self.narration.voices)
    }

    /// Shows a briefing and begins to read it, unless it is being read.
    pub(crate) fn narrate(&mut self, name: &str, briefing: Briefing) {
        if self.narration.name == name {
            return;
        }
        let describe = |Passage { speaker, text, .. }: &Passage| face::Passage {
            speaker: speaker.clone(),
            text: text.clone(),
        };
        let passages = briefing.passages.iter().map(describe).collect();
        let Briefing { title, objectives, passages: coming } = briefing;
        self.face.briefing = face::Briefing { title, passages, objectives, reached: 0 };
        self.hush();
        (self.narration.name, self.narration.coming) = (name.to_owned(), coming.into());
    }

    pub(crate) fn hush(&mut self) {
        self.narration = Narration { voices: vec![Voice::Hush], ..Narration::default() };
    }

    /// Tells the briefing of the open match.
    pub(crate) fn show_briefing(&mut self) {
        let name = self.session.as_ref().map(|session| session.current().setup().story());
        let name = name.unwrap_or_default().to_owned();
        self.narrate(&name, Briefing::of(&**self.game(), &name).unwrap_or_default());
    }

    /// Holds a new match back behind its map's briefing, if it has one.
    pub(crate) fn offer_briefing(&mut self) {
        if self.session.as_ref().is_some_and(|session| session.mission_objectives().is_some()) {
            self.show_briefing();
            if !self.face.briefing.passages.is_empty() {
                self.show_screen(Screens::BRIEFING);
            }
        }
    }

    pub(crate) fn narration_frame(&mut self, elapsed: Duration) {
        if self.narration.name.is_empty() {
            return;
        } else if !self.shows(|item| matches!(item, Item::Missions | Item::Briefing)) {
            return self.hush();
        }
        let now = &mut self.narration;
        now.until_speech = now.until_speech.saturating_sub(elapsed);
        now.until_passage = now.until_passage.map(|left| left.saturating_sub(elapsed));
        let silent = now.until_speech.is_zero() && now.speech.is_empty();
        if now.until_passage.map_or(silent, |left| left.is_zero())
            && let Some(passage) = now.coming.pop_front()
        {
            (now.speech, now.until_passage) = (passage.speech.into(), passage.lasts);
            now.until_speech = Duration::ZERO;
            self.face.briefing.reached += 1;
        }
        if now.until_speech.is_zero()
            && let Some(sound) = now.speech.pop_front()
        {
            let name = now.name.clone();
            self.narration.until_speech = self.voice(&name, &sound) + BREATH;
        }
    }

    /// Plays what the triggers asked for in the last tick.
    pub(crate) fn hear_triggers(&mut self) {
        let Some(session) = &self.session else { return };
        let (world, name) = (session.current().world(), session.current().setup().story());
        let asked = Journal::of(world, session.viewer()).into_iter().flat_map(|it| &it.sounds);
        let sounds: Vec<_> = asked.map(|(sound, _)| (name.to_owned(), sound.read(world))).collect();
        sounds.iter().for_each(|(name, sound)| _ = self.voice(name, sound));
    }

    /// Starts a sound, and says how long it lasts. An install may have no speech, and says so itself.
    fn voice(&mut self, name: &str, sound: &str) -> Duration {
        let saga = saga_of(&**self.game(), name);
        let saga = saga.filter(|_| self.narration.voices.len() < MOST_WAITING);
        let Some(saga) = saga else { return Duration::ZERO };
        let file = saga.sound(name, sound);
        if let Some(mp3) = file.iter().find(|it| muster_vfs::name::extension(it.path()) == "mp3") {
            self.narration.voices.extend(mp3.read_all().map(Voice::Mp3));
            return Duration::ZERO;
        }
        match file.and_then(|file| Ok(file.decode(wav::decode)?)) {
            Ok(sound) => {
                let length = Duration::from_secs_f64(sound.seconds());
                self.narration.voices.push(Voice::Play(sound));
                length
            }
            Err(error) => {
                log::debug!("{error:#}");
                Duration::ZERO
            }
        }
    }

    /// Says what the open match's map needs and does not get.
    pub(crate) fn admit_lacks(&mut self) {
        let open = self.game().saga().zip(self.session.as_ref());
        let lacks = open.map_or(Vec::new(), |(saga, it)| saga.lacks(it.current().world()));
        if !lacks.is_empty() {
            self.announce(&lacks.join("\n"));
        }
    }
}
