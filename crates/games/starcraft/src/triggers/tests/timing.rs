//! The figures are those of `process_triggers` in OpenBW's `bwgame.h`.

use super::*;

fn noted(triggers: &[&[Action]], frames: u32) -> Vec<u32> {
    let mut draft = field();
    triggers.iter().for_each(|actions| draft.on(0, &[when(ALWAYS)], actions));
    Play::new(draft).noted(frames)
}

#[test]
fn triggers_run_on_the_second_frame_and_then_on_every_31st() {
    assert_eq!(noted(&[&[note(), act(PRESERVE)]], 100), [2, 33, 64, 95]);
    assert_eq!(noted(&[&[note()]], 40), [2]);
}

#[test]
fn a_wait_counts_42_milliseconds_a_frame() {
    // 1000 ms run out on the 24th frame, and the turn follows on the next.
    assert_eq!(noted(&[&[wait(1000), note()]], 40), [27]);
}

#[test]
fn waits_of_nothing_bring_a_turn_every_second_frame() {
    let hasty: Vec<_> = [wait(0); 4].into_iter().chain([act(PRESERVE)]).collect();
    assert_eq!(noted(&[&[note(), act(PRESERVE)], &hasty], 12), [2, 4, 6, 8, 10]);
}

#[test]
fn one_wait_holds_up_a_players_others() {
    assert_eq!(noted(&[&[wait(1000)], &[wait(0), note()]], 40), [29]);
}

#[test]
fn what_is_disabled_is_left_out() {
    let mut draft = field();
    let never = Condition { flags: DISABLED, ..when(NEVER) };
    draft.on(0, &[never], &[Action { flags: DISABLED, ..note() }, note()]);
    draft.on(0, &[when(NEVER)], &[note()]);
    draft.on(0, &[], &[note()]);
    draft.triggers[2].flags = flag::DISABLED;
    assert_eq!(Play::new(draft).run(2).notes(), 1);
}

#[test]
fn the_clock_and_the_countdown_keep_seconds_of_16_frames() {
    let timed = |first: &[Action], condition| {
        let mut draft = field();
        draft.on(0, &[when(ALWAYS)], first);
        draft.on(0, &[condition], &[note()]);
        Play::new(draft).noted(130)
    };
    assert_eq!(timed(&[], counts(ELAPSED, 0, AT_LEAST, 4, 0)), [64]);
    let five = Action { time: 5, modifier: modifier::SET_TO, ..act(SET_COUNTDOWN) };
    let over = counts(COUNTDOWN, 0, EXACTLY, 0, 0);
    assert_eq!(timed(&[five], over), [95]);
    assert!(timed(&[five, act(HOLD_COUNTDOWN)], over).is_empty());
    assert_eq!(timed(&[five, act(HOLD_COUNTDOWN), wait(1000), act(RESUME_COUNTDOWN)], over), [120]);
    let shown = Play::after(field(), &[five]).run(16);
    assert_eq!(shown.journal().countdown.as_ref().unwrap().reading, Some(4));
}

#[test]
fn a_transmission_speaks_and_waits() {
    let mut draft = field();
    let (text, sound) =
        (draft.string("\x03Move \x04out\x14 unseen"), draft.string("staredit\\wav\\go.wav"));
    let said = Action {
        text,
        sound,
        time: 800,
        modifier: modifier::ADD,
        target: 200,
        ..upon(TRANSMISSION, MARINE, WEST)
    };
    let play = Play::after(draft, &[said, note()]);
    let (journal, world) = (play.journal(), play.world());
    let line = journal.line.as_ref().unwrap();
    assert_eq!(
        (line.speaker.portrait.as_str(), line.text.read(world).as_str()),
        ("marine", "Move out")
    );
    let (yellow, white) = (Some([220, 220, 60]), Some([255; 3]));
    assert_eq!(line.text.letters(world)[3..6], [('e', yellow), (' ', yellow), ('o', white)]);
    assert_eq!(journal.sounds[0].0.read(world), "staredit\\wav\\go.wav");
    assert_eq!(journal.pings[0].at, muster_math::Cell::new(5, 5));
    assert_eq!(play.noted(30), [25]);
}

#[test]
fn a_pause_holds_the_units_while_the_trigger_goes_on() {
    let march = Action { target: EAST, ..upon(ORDER, MARINE, WEST) };
    let play = Play::after(field(), &[march, act(PAUSE), wait(1000), note()]);
    let start = play.all(MARINE)[0].at;
    let play = play.run(24);
    assert_eq!((play.all(MARINE)[0].at, play.notes()), (start, 0));
    let play = play.run(20);
    assert!(play.all(MARINE)[0].at.x > start.x && play.notes() == 1);
}
