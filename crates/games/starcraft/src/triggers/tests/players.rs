use muster_mechanics::Outcome;
use muster_runtime::Saga;

use super::*;

/// A second computer, in the person's force.
fn with_fellow(force_flags: u8) -> Draft {
    let mut draft = with(field(), ZEALOT, 2, 1000, 1000);
    draft.map.owners[2] = 5;
    let forces = [&[0, 1, 0, 3, 3, 3, 3, 3][..], &[0; 8], &[force_flags, 0, 0, 0]].concat();
    draft.map.sections.push((*b"FORC", forces));
    draft
}

#[test]
fn a_trigger_runs_once_for_each_of_its_players_and_tells_only_them() {
    let mut draft = with_fellow(0);
    let text = draft.string("Hello");
    draft.on(group::ALL, &[], &[note()]);
    draft.on(group::FIRST_FORCE, &[], &[note()]);
    draft.on(1, &[], &[Action { text, ..act(MESSAGE) }]);
    let play = Play::new(draft).run(2);
    assert_eq!([0, 1, 2, 3].map(|slot| play.deaths(slot, NOTE)), [2, 1, 2, 0]);
    assert!(play.journal().messages.is_empty());
    assert_eq!(
        Journal::of(play.world(), FOE).unwrap().messages[0].text.read(play.world()),
        "Hello"
    );
}

#[test]
fn forces_and_alliances_decide_the_groups() {
    let men = |group, amount| counts(COMMAND, group, EXACTLY, amount, class::MEN);
    let groups = [
        men(group::FOES, 1),
        men(group::ALLIES, 1),
        men(group::NEUTRALS, 1),
        men(group::RIVALS, 1),
    ];
    assert_eq!(answers(with_fellow(2 | 4), &[], groups), [true, true, false, true]);
    assert_eq!(answers(with_fellow(2), &[], groups), [true, false, true, false]);
    let two = counts(OPPONENTS, group::CURRENT, EXACTLY, 2, 0);
    let betray = Action { player: 2, unit: 0, ..act(SET_ALLIANCE) };
    assert_eq!(answers(with_fellow(2 | 4), &[betray], [men(group::FOES, 2), two]), [true; 2]);

    let play = Play::after(with_fellow(2), &[betray]);
    assert!(
        play.players().foes(ME).contains(Owner(2)) && !play.players().foes(Owner(2)).contains(ME)
    );
    let sees = |play: Play| play.players()[ME].informers.contains(Owner(2));
    let script = |name| Action { kind: SCRIPT, ..script(name, 0) };
    assert!(sees(Play::after(with_fellow(8), &[])) && !sees(play));
    assert!(sees(Play::after(with_fellow(0), &[script(b"+Vi2")])));
    assert!(!sees(Play::after(with_fellow(8), &[script(b"-Vi2")])));
}

#[test]
fn only_a_trigger_ends_the_match() {
    let mut draft = field();
    draft.on(1, &[], &[act(DEFEAT)]);
    let play = Play::new(draft).run(40);
    assert!(play.players()[FOE].defeated && play.0.current().outcome() == Outcome::Open);
    assert_eq!(play.all(ZERGLING)[0].owner, Owner::NEUTRAL);

    let lost = |play: Play| [0, 1, 2].map(|owner| play.players()[Owner(owner)].defeated);
    let won = Play::after(with_fellow(2 | 4), &[act(VICTORY)]);
    assert_eq!(won.0.current().winner(), Some(ME));
    assert_eq!(lost(won), [false, true, false]);
    assert_eq!(lost(Play::after(with_fellow(2), &[act(VICTORY)])), [false, true, true]);
    assert_eq!(Play::after(field(), &[act(DRAW)]).0.current().outcome(), Outcome::Drawn);
}

#[test]
fn switches_counters_resources_and_scores_are_set_and_compared() {
    use modifier::*;
    let first = [
        set(SET_SWITCH, 0, ON, 1),
        set(SET_SWITCH, 0, TOGGLE, 2),
        set(SET_SWITCH, 0, TOGGLE, 1),
        set(SET_DEATHS, NOTE, SET_TO, 3),
        set(SET_DEATHS, NOTE, SUBTRACT, 7),
        set(SET_RESOURCES, 2, SET_TO, 40),
        set(SET_RESOURCES, 1, ADD, 5),
        set(SET_SCORE, 7, SET_TO, 9),
    ];
    let about = |subject, condition| Condition { subject, ..condition };
    let is = |kind, amount| counts(kind, group::CURRENT, EXACTLY, amount, NOTE);
    let is_set = Condition { comparison: IS_SET, ..when(SWITCH) };
    let yes = [
        about(2, is_set),
        is(DEATHS, 0),
        about(0, is(ACCUMULATE, 40)),
        about(2, is(ACCUMULATE, 85)),
        about(7, is(SCORE, 9)),
        about(7, when(HIGHEST_SCORE)),
        about(1, when(MOST_RESOURCES)),
        about(4, when(LOWEST_SCORE)),
        when(MOST_KILLS),
        when(LEAST_KILLS),
    ];
    assert_eq!(answers(field(), &first, yes), [true; 10]);
    let no = [
        about(1, is_set),
        about(7, when(LOWEST_SCORE)),
        about(1, when(LEAST_RESOURCES)),
        when(IS_BRIEFING),
    ];
    assert_eq!(answers(field(), &first, no), [false; 4]);

    let tosses: Vec<_> = (0..32).map(|switch| set(SET_SWITCH, 0, RANDOMISE, switch)).collect();
    let heads = Play::after(field(), &tosses).world().resource::<Triggers>().switches.len();
    assert!((6..27).contains(&heads), "{heads}");
}

#[test]
fn a_fight_counts_a_kill_a_death_and_points() {
    let mut draft = with(with(field(), ZERGLING, 1, 260, 160), MARINE, 0, 130, 160);
    let killed = counts(KILLS, group::CURRENT, EXACTLY, 1, class::MEN);
    let points = GAME.tables().unit(ZERGLING).destroy_score.into();
    let scored = Condition { subject: 4, ..counts(SCORE, group::CURRENT, EXACTLY, points, 0) };
    draft.on(0, &[killed, scored, counts(DEATHS, group::FOES, EXACTLY, 1, class::ANY)], &[note()]);
    let play = Play::new(draft).run(130);
    assert_eq!((play.notes(), play.deaths(1, ZERGLING.0)), (1, 1));
}

#[test]
fn a_leaderboard_ranks_the_players() {
    let rows = |actions: &[Action]| {
        let draft = with(with(field(), ZERGLING, 1, 1700, 1800), ZERGLING, 1, 1600, 1800);
        Play::after(draft, actions).run(16).journal().leaderboard.clone().map(|board| board.rows)
    };
    let most = set(BOARD_CONTROL, class::MEN, 0, 0);
    assert_eq!(rows(&[most]), Some(vec![(FOE, 3), (ME, 1)]));
    assert_eq!(rows(&[set(GOAL_CONTROL, class::MEN, 0, 0)]), Some(vec![(ME, 1), (FOE, 3)]));
    assert_eq!(rows(&[most, set(BOARD_COMPUTERS, 0, modifier::OFF, 0)]), Some(vec![(ME, 1)]));
    assert_eq!(rows(&[most, act(BOARD_GREED)]), None);
}

#[test]
fn the_journal_takes_objectives_views_and_portraits() {
    let mut draft = field();
    let text = draft.string("Hold on");
    let shown = [
        Action { text, ..act(OBJECTIVES) },
        upon(CENTRE_VIEW, MARINE, EAST),
        Action { time: 420, ..upon(PORTRAIT, GHOST, 0) },
        act(MUTE),
    ];
    let play = Play::after(draft, &shown);
    let journal = play.journal();
    assert_eq!(journal.objectives[0].text.read(play.world()), "Hold on");
    assert_eq!(journal.look.unwrap().at, muster_math::Cell::new(33, 5));
    assert!(journal.hushed && journal.line.is_some());
    assert!(play.run(12).journal().line.is_none());
}

#[test]
fn what_is_lacking_is_listed_and_the_computer_stands_in_for_a_town() {
    let mut draft = field();
    let script = |name| script(name, EAST);
    let poke = Action { player: 200_000, ..note() };
    draft.on(1, &[], &[script(b"ZLOf"), script(b"VluA"), script(b"+Vi0"), poke]);
    draft.on(0, &[counts(DEATHS, 0, AT_LEAST, 0, 4000)], &[note()]);
    let play = Play::new(draft);
    assert_eq!(muster_ai::level(play.world(), FOE), None);
    let play = play.run(2);
    assert_eq!(
        (muster_ai::level(play.world(), FOE), play.notes()),
        (Some(muster_ai::Level::Easy), 0)
    );
    assert_eq!(
        GAME.lacks(play.world()),
        [
            "It uses the retail program's memory (EUD): 1 conditions never hold, and 1 actions do nothing",
            "It runs retail AI scripts (ZLOf): the computer player stands in",
            "It runs retail AI scripts (VluA): they do nothing",
        ]
    );
}

#[test]
fn any_numbers_at_all_are_harmless() {
    let mut dice = muster_math::Rng::new(1);
    let mut wild =
        || [0, 1, 2, 7, 11, 13, 17, 64, 229, 255, 65535, u32::MAX][dice.below(12) as usize];
    let mut draft = field();
    draft.location([i32::MAX, i32::MIN, i32::MIN, i32::MAX], 0);
    for kind in (1..=70).filter(|kind| ![VICTORY, DEFEAT, DRAW].contains(kind)).cycle().take(1200) {
        let [location, text, sound, time, player, target, unit, how] = [(); 8].map(|()| wild());
        let (unit, modifier) = (unit as u16, (how as u8).min(12));
        let asked = Condition {
            kind: kind % 25 + 1,
            location,
            player,
            amount: target,
            unit,
            comparison: modifier,
            subject: time as u8,
            flags: 0,
        };
        draft.on(group::ALL, &[asked], &[]);
        let location = location % 4;
        draft.on(
            group::ALL,
            &[],
            &[Action {
                kind,
                location,
                text,
                sound,
                time,
                player,
                target,
                unit,
                modifier,
                flags: 0,
            }],
        );
    }
    assert_eq!(Play::new(draft).run(40).0.current().tick(), 40);
}
