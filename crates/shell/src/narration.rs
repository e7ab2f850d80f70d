//! Reads briefings aloud, and passes on the sounds that a map's triggers play.

use std::{collections::VecDeque, time::Duration};

use muster_formats::wav::{self, Sound};
use muster_runtime::{Briefing, Passage, Recital, saga_of};
use muster_sim::Tick;
use muster_triggers::Journal;
use muster_view::{
    face,
    scene::position,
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
    /// A script's sound, which takes the place of any other with its number.
    Recite {
        number: u32,
        file: Vec<u8>,
        recital: Recital,
    },
    Stop(u32),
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
    /// The tick on which a script last began a sound.
    recited: Option<Tick>,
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
        let now = self.session.as_ref().map(|it| *it.current().world().resource::<Tick>());
        // Its match has been left, or has gone back.
        if self.narration.recited.is_some_and(|then| now.is_none_or(|now| now.0 < then.0)) {
            self.hush();
        }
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

    pub(crate) fn recite(&mut self, number: u32, recital: Option<Recital>) -> Option<()> {
        let session =
            self.session.as_ref().filter(|_| self.narration.voices.len() < MOST_WAITING)?;
        let Some(mut recital) = recital else {
            self.narration.voices.push(Voice::Stop(number));
            return Some(());
        };
        let listener = position(session.seat.lens().middle());
        recital.volume = Some(recital.volume_at(listener)).filter(|&it| it > 0)?;
        let file = self.game().saga()?.sound(session.current().setup().story(), &recital.name);
        let file = file.and_then(|file| Ok(file.read_all()?));
        let file = file.inspect_err(|error| log::debug!("{error:#}")).ok()?;
        self.narration.recited = Some(*session.current().world().resource());
        self.narration.voices.push(Voice::Recite { number, file, recital });
        Some(())
    }

    /// Starts a sound, and says how long it lasts. An install may have no speech, and says so itself.
    fn voice(&mut self, name: &str, sound: &str) -> Duration {
        let saga = saga_of(&**self.game(), name);
        let saga = saga.filter(|_| self.narration.voices.len() < MOST_WAITING);
        let Some(saga) = saga else { return Duration::ZERO };
        match saga.sound(name, sound).and_then(|file| Ok(file.decode(wav::decode)?)) {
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
