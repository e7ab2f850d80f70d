//! What the triggers say to the player whose turn it is.

use muster_formats::chk::Action;
use muster_formats::text::before_nul;
use muster_triggers::{Journal, Journals, Line, Mark, Message, Objective, Speaker, Words};

use super::{
    codes::{action::*, modifier},
    roll::Query,
    strings::MOST_LETTERS,
    turn::{FRAME_MILLISECONDS, Turn},
};
use crate::ids::unit;

/// The game has this many lines for messages.
const MOST_MESSAGES: usize = 11;
/// Of pings, and of sounds, in one frame.
const MOST_AT_ONCE: usize = 16;
/// A message stays for this many frames, and one more for each letter. A guess.
const GLANCE_FRAMES: u32 = 96;

/// How long a transmission lasts, given the length of its sound.
pub fn duration(action: &Action) -> u32 {
    modifier::number(action.modifier, action.time, action.target)
}

impl Turn<'_> {
    pub fn journal(&mut self) -> &mut Journal {
        let owner = self.sides.owner_of(self.me()).unwrap_or_default();
        self.world.resource_mut::<Journals>().into_inner().0.entry(owner).or_default()
    }

    pub fn age_journals(&mut self) {
        let mut journals = self.world.resource_mut::<Journals>();
        journals.0.values_mut().for_each(|journal| journal.age(self.now));
    }

    pub fn tell(&mut self, action: &Action) {
        let text = Words::Quote(action.text);
        let mark = self.centre(action.location).map(|at| Mark { at: at.cell(), tick: self.now });
        match action.kind {
            PLAY_SOUND => self.play(action.sound),
            MESSAGE => self.write(action.text),
            CENTRE_VIEW => self.journal().look = mark,
            PING => self.ping(mark),
            // Maps set the same ones again in every turn.
            OBJECTIVES if self.journal().objectives.iter().any(|it| it.text == text) => {}
            OBJECTIVES => self.journal().objectives = vec![Objective::new(text, Some(self.now))],
            PORTRAIT => self.speak(action.unit, "".into(), action.time),
            NEXT_SCENARIO => self.journal().sequel = Some(text),
            _ => self.journal().hushed = action.kind == MUTE,
        }
    }

    /// Begins a transmission, and says how many milliseconds it holds its trigger up.
    pub fn transmit(&mut self, action: &Action) -> u32 {
        let query = Query { class: action.unit, location: Some(action.location), unfinished: true };
        let speaker = self.sides.every_slot().find_map(|slot| self.find(slot, query).next());
        self.ping(speaker.map(|it| Mark { at: it.at.cell(), tick: self.now }));
        self.play(action.sound);
        // The words stay up to be read, however short the speech.
        let reading = self.reading_frames(action.text) * FRAME_MILLISECONDS;
        self.speak(action.unit, Words::Quote(action.text), duration(action).max(reading));
        duration(action)
    }

    fn reading_frames(&self, text: u32) -> u32 {
        let bytes = (text as usize).checked_sub(1).and_then(|index| self.chk.strings.raw(index));
        let length = |bytes: &[u8]| before_nul(&bytes[..bytes.len().min(MOST_LETTERS)]).len();
        bytes.map_or(0, |bytes| GLANCE_FRAMES + length(bytes) as u32)
    }

    fn write(&mut self, text: u32) {
        let ends = self.now + self.reading_frames(text);
        let messages = &mut self.journal().messages;
        messages.push(Message { text: Words::Quote(text), ends });
        messages.drain(..messages.len().saturating_sub(MOST_MESSAGES));
    }

    fn speak(&mut self, row: u16, text: Words, milliseconds: u32) {
        let portrait = if row < unit::COUNT { unit::id(row) } else { String::new() };
        let owner = self.sides.owner_of(self.me()).unwrap_or_default();
        let speaker = Speaker { name: String::new(), portrait, owner };
        let (began, ends) = (self.now, self.now + milliseconds / FRAME_MILLISECONDS + 1);
        self.journal().line = Some(Line { speaker, text, began, ends, trigger: 0 });
    }

    fn play(&mut self, sound: u32) {
        let played = (Words::Quote(sound), self.now);
        let sounds = &mut self.journal().sounds;
        if sound != 0 && sounds.len() < MOST_AT_ONCE && !sounds.contains(&played) {
            sounds.push(played);
        }
    }

    fn ping(&mut self, mark: Option<Mark>) {
        let pings = &mut self.journal().pings;
        pings.extend(mark.filter(|_| pings.len() < MOST_AT_ONCE));
    }
}
