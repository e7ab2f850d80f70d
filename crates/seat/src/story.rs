//! Passes on what a mission's script says and points at.

use bevy_ecs::world::World;
use muster_console::Binds;
use muster_triggers::{Countdown, Journal, Leaderboard, Letter, Line, Mark, Objective};
use muster_view::{
    art::Rgb,
    face,
    hud::{Speech, Story},
};

use crate::{Seat, camera::pixels, lookout::Lookout};

/// How long a settled objective stays in view.
const LINGER_SECONDS: u32 = 6;
/// How long one that is only stated does.
const NEWS_SECONDS: u32 = 20;
/// Maps push old messages out of view with blank lines, and count on this many.
const MESSAGE_LINES: usize = 11;
/// How often the place of an objective is marked on the minimap.
const REMINDER_SECONDS: u32 = 20;

impl Seat {
    pub(crate) fn follow_story(&mut self, look: &Lookout) {
        let Some(journal) = Journal::of(look.world, look.viewer) else { return };
        let fresh = |mark: &&Mark| mark.tick.saturating_add(1) == look.tick();
        journal.look.iter().filter(fresh).for_each(|mark| self.look_at(mark.at));
        journal.pings.iter().filter(fresh).for_each(|mark| self.ping(mark.at));
        if look.tick().is_multiple_of(REMINDER_SECONDS * look.rules.ticks_per_second) {
            journal.destination().into_iter().for_each(|cell| self.ping(cell));
        }
    }

    pub(crate) fn story(&self, look: &Lookout, binds: &Binds) -> Story {
        let world = look.world;
        let Some(journal) = Journal::of(world, look.viewer) else { return Story::default() };
        let (now, rate) = (look.tick(), look.rules.ticks_per_second);
        let in_view = |objective: &&Objective| {
            objective.settled.is_none_or(|(_, tick)| now.abs_diff(tick) < LINGER_SECONDS * rate)
                && objective.stated.is_none_or(|tick| now.abs_diff(tick) < NEWS_SECONDS * rate)
        };
        let speech = |Line { speaker, text, .. }: &Line| Speech {
            speaker: match look.rules.kind(&speaker.portrait).filter(|_| speaker.name.is_empty()) {
                Some(kind) => look.rules[kind].name.clone(),
                None => speaker.name.clone(),
            },
            // A steward's game tells its ids apart by their case.
            portrait: match self.steward() {
                Some(_) => speaker.portrait.clone(),
                None => speaker.portrait.to_ascii_lowercase(),
            },
            colour: look.colour(speaker.owner),
            text: text.read(world),
        };
        let countdown = |Countdown { label, ends, reading }: &Countdown| {
            let seconds = reading.unwrap_or(ends.saturating_sub(now).div_ceil(rate));
            (seconds > 0).then(|| (label.clone(), seconds))
        };
        let leaderboard = |Leaderboard { label, rows }: &Leaderboard| {
            let name = |owner| Some(look.players.get(owner)?.name.clone());
            let rows = rows.iter().filter_map(|(owner, n)| Some((name(*owner)?, n.to_string())));
            (label.read(world), rows.collect())
        };
        let objectives = journal.objectives.iter().filter(in_view);
        Story {
            speech: journal.line.as_ref().map(speech),
            objectives: objectives.flat_map(|it| describe_objective(world, it)).collect(),
            messages: last_lines(
                journal.messages.iter().map(|it| it.text.letters(world)).collect(),
            ),
            leaderboard: journal.leaderboard.as_ref().map(leaderboard),
            hint: journal.hint.as_ref().map(|hint| with_keys(hint, binds)),
            countdown: journal.countdown.as_ref().and_then(countdown),
            beacon: journal
                .destination()
                .map(|cell| self.camera.to_window(pixels(cell.centre())).into()),
            ..Story::default()
        }
    }
}

/// An objective as the interface lists it.
pub fn describe_objective(world: &World, objective: &Objective) -> Vec<face::Objective> {
    let tally = objective.tally.map(|(reached, wanted)| format!(" ({reached}/{wanted})"));
    let text = objective.text.read(world) + &tally.unwrap_or_default();
    let met = objective.settled.map(|(met, _)| met);
    let lines = text.lines().map(|line| line.trim_start_matches(['-', ' ']).trim());
    lines
        .filter(|line| !line.is_empty())
        .map(|it| face::Objective { text: it.into(), met })
        .collect()
}

fn last_lines(messages: Vec<Vec<Letter>>) -> Vec<(String, Option<Rgb>)> {
    let lines = messages.iter().flat_map(|text| text.split(|it| it.0 == '\n'));
    let lines: Vec<_> = lines.map(trimmed).collect();
    let shown = &lines[lines.len().saturating_sub(MESSAGE_LINES)..];
    let text = shown.join(&('\n', None));
    let text = &text[text.iter().take_while(|it| it.0 == '\n').count()..];
    let stretches = text.chunk_by(|one, next| one.1 == next.1);
    stretches.map(|stretch| (stretch.iter().map(|it| it.0).collect(), stretch[0].1)).collect()
}

fn trimmed(line: &[Letter]) -> &[Letter] {
    let is_print = |it: &Letter| !it.0.is_whitespace();
    let ends = line.iter().position(is_print).zip(line.iter().rposition(is_print));
    ends.map_or(&[], |(first, last)| &line[first..=last])
}

/// Replaces each `{command}` with whatever the person has bound to it.
fn with_keys(hint: &str, binds: &Binds) -> String {
    let (mut text, mut rest) = (String::new(), hint);
    while let Some((before, after)) = rest.split_once('{')
        && let Some((command, after)) = after.split_once('}')
    {
        let key = match binds.plainest(command) {
            Some(stroke) if stroke.key.code() == "MouseLeft" => "the left button".to_owned(),
            Some(stroke) if stroke.key.code() == "MouseRight" => "the right button".to_owned(),
            Some(stroke) => stroke.to_string(),
            None => format!("a key that you bind to \"{command}\""),
        };
        text.extend([before, &key]);
        rest = after;
    }
    text + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(messages: [(&str, Option<Rgb>); 2]) -> Vec<(String, Option<Rgb>)> {
        last_lines(messages.map(|(text, ink)| text.chars().map(|it| (it, ink)).collect()).into())
    }

    #[test]
    fn blank_lines_push_old_messages_out_of_view() {
        let red = Some([255, 0, 0]);
        let stretches = [("old".into(), red), ("\nnew\ntwo".into(), None)];
        assert_eq!(shown([("old", red), ("new\n two", None)]), stretches);
        let low = format!("{}new", "\n".repeat(10));
        assert_eq!(shown([("old", red), (&low, None)]), [("new".into(), None)]);
    }
}
