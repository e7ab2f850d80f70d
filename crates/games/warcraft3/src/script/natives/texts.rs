//! Writing over the map, speeches and pings.

use muster_mechanics::Owners;
use muster_triggers::{Line, Mark, Message, Speaker};

use crate::{
    data::Id,
    script::{
        Words,
        native::natives,
        run::Run,
        story::{MOST_AT_ONCE, words},
    },
    space::{self, TICKS},
};

const MOST_MESSAGES: usize = 16;
/// Our own words for the keys that the game's script library looks up.
const PHRASES: &str = include_str!("phrases.txt");

fn localised(run: &Run, key: &str) -> String {
    let known = PHRASES.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "));
    match (known, words(key)) {
        (Some(phrase), _) => phrase.into(),
        (None, quote @ Words::Quote(_)) => quote.read(run.world),
        _ => key.into(),
    }
}

impl Run<'_> {
    /// With no time given, it stays for long enough to be read.
    fn write(&mut self, audience: Owners, marked: &str, seconds: Option<f32>) {
        let text = words(marked);
        let reading = || 5 * TICKS + text.read(self.world).chars().count() as u32 * TICKS / 6;
        let ends = self.now() + seconds.filter(|&it| it > 0.0).map_or_else(reading, space::ticks);
        self.tell(audience, |journal| {
            journal.messages.push(Message { text: text.clone(), ends });
            journal.messages.drain(..journal.messages.len().saturating_sub(MOST_MESSAGES));
        });
    }

    fn ping(&mut self, point: [f32; 2]) {
        let mark = Mark { at: self.pos(point).cell(), tick: self.now() };
        self.tell(self.audience(), |it| {
            it.pings.extend((it.pings.len() < MOST_AT_ONCE).then_some(mark))
        });
    }
}

natives! { run;
    GetLocalizedString(key: string) -> string = localised(run, &key);
    // No button of a dialog has a key.
    GetLocalizedHotkey(_: string) -> integer = 0;
    DisplayTextToPlayer(to: player, _: real, _: real, text: string) = run.write(run.audience_of(to), &text, None);
    DisplayTimedTextToPlayer(to: player, _: real, _: real, seconds: real, text: string) = run.write(run.audience_of(to), &text, Some(seconds));
    DisplayTimedTextFromPlayer(from: player, _: real, _: real, seconds: real, text: string) = {
        let text = text.replacen("%s", &run.player(from)?.name, 1);
        run.write(run.audience(), &text, Some(seconds));
    };
    ClearTextMessages() = run.tell(run.audience(), |journal| journal.messages.clear());
    PingMinimap(x: real, y: real, _: real) = run.ping([x, y]);
    PingMinimapEx(x: real, y: real, _: real, _: integer, _: integer, _: integer, _: boolean) = run.ping([x, y]);
    SetCinematicScene(portrait: integer, _: playercolor, name: string, text: string, seconds: real, _: real) = {
        let portrait = if portrait == 0 { String::new() } else { Id::from(portrait).to_string() };
        let speaker = Speaker { name: words(&name).read(run.world), portrait, owner: Default::default() };
        let line = Line { speaker, text: words(&text), began: run.now(), ends: run.now() + space::ticks(seconds), trigger: 0 };
        run.tell(run.audience(), |journal| journal.line = Some(line.clone()));
    };
    EndCinematicScene() = run.tell(run.audience(), |journal| journal.line = None);
}
