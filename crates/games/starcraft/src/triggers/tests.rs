//! Each test writes a small map, and plays it under the twin test.

mod players;
mod timing;
mod units;

use std::sync::LazyLock;

use muster_formats::chk::{Action, Condition};
use muster_mechanics::{Owner, Players, Unit, Who, rules::Kind};
use muster_runtime::{Control, Match, Setup, Twins};
use muster_triggers::Journal;
use muster_vfs::Source;

use super::{
    codes::{action::*, comparison::*, condition::*, *},
    draft::*,
    *,
};
use crate::{Starcraft, ids::unit::*, mock, scenario::Mode};

static GAME: LazyLock<Starcraft> = LazyLock::new(|| Starcraft::over(mock::files()).unwrap());

const ME: Owner = Owner(0);
const FOE: Owner = Owner(1);
/// The locations of [`field`].
const WEST: u32 = 1;
const EAST: u32 = 2;
/// Its death counter is the tests' notebook.
const NOTE: u16 = CAVE.0;

/// A person's marine in the west, and the computer's zergling far in the south.
fn field() -> Draft {
    let mut map = mock::Scenario::flat(64, 64).start(0, 160, 160).unit(MARINE.0, 0, 160, 160);
    map = map.start(1, 1800, 1800).unit(ZERGLING.0, 1, 1800, 1800);
    map.owners[1] = 5;
    map.races[..4].fill(1);
    let mut draft = Draft::new(map);
    draft.location([96, 96, 224, 224], 0);
    draft.location([1000, 96, 1128, 224], 0);
    draft
}

fn with(mut draft: Draft, kind: Kind, slot: u8, x: u16, y: u16) -> Draft {
    draft.map = draft.map.unit(kind.0, slot, x, y);
    draft
}

fn set(kind: u8, unit: u16, modifier: u8, target: u32) -> Action {
    Action { unit, modifier, target, ..act(kind) }
}

fn note() -> Action {
    set(SET_DEATHS, NOTE, modifier::ADD, 1)
}

fn script(name: &[u8; 4], location: u32) -> Action {
    Action { target: u32::from_le_bytes(*name), location, ..act(SCRIPT_AT) }
}

fn wait(time: u32) -> Action {
    Action { time, ..act(WAIT) }
}

struct Play(Twins<'static>);

impl Play {
    fn new(draft: Draft) -> Play {
        let mut setup = Setup::free_for_all("test.chk", 0, &[Control::Person]);
        setup.options.insert(Mode::OPTION.into(), "ums".into());
        let file = Source::memory("test.chk", draft.finish().chk());
        let begun = Match::opened(&*GAME, GAME.opening_of(&file, &setup).unwrap()).unwrap();
        Play(Twins::new(&*GAME, begun, 37).unwrap())
    }

    /// After the first turn, in which the person has taken these actions.
    fn after(mut draft: Draft, actions: &[Action]) -> Play {
        draft.on(0, &[when(ALWAYS)], actions);
        Play::new(draft).run(2)
    }

    fn run(mut self, frames: u32) -> Play {
        (0..frames).for_each(|_| self.0.advance().unwrap());
        self
    }

    fn world(&self) -> &World {
        self.0.current().world()
    }

    fn players(&self) -> &Players {
        self.0.current().players()
    }

    fn journal(&self) -> &Journal {
        Journal::of(self.world(), ME).unwrap()
    }

    fn deaths(&self, slot: Slot, row: u16) -> u32 {
        let ledger = &self.world().resource::<Triggers>().ledgers[usize::from(slot)];
        ledger.deaths.get(&row).copied().unwrap_or(0)
    }

    fn notes(&self) -> u32 {
        self.deaths(0, NOTE)
    }

    /// The frames, from 1, on which a note is made.
    fn noted(mut self, frames: u32) -> Vec<u32> {
        let mut noted = Vec::new();
        for frame in 1..=frames {
            let before = self.notes();
            self = self.run(1);
            noted.extend((self.notes() != before).then_some(frame));
        }
        noted
    }

    fn all(&self, kind: Kind) -> Vec<Who> {
        let world = self.world();
        let is_one = |&id: &_| world.unit::<Unit>(id).is_some_and(|unit| unit.kind == kind);
        world.resource::<Ids>().living().filter(is_one).filter_map(|id| world.who(id)).collect()
    }
}

/// Whether each condition holds for the person, a turn after they took some actions.
fn answers<const N: usize>(mut draft: Draft, first: &[Action], asked: [Condition; N]) -> [bool; N] {
    draft.on(0, &[when(ALWAYS)], first);
    for (switch, condition) in (100..).zip(asked) {
        let later = counts(ELAPSED, 0, AT_LEAST, 1, 0);
        draft.on(0, &[later, condition], &[set(SET_SWITCH, 0, modifier::ON, switch)]);
    }
    let play = Play::new(draft).run(33);
    std::array::from_fn(|place| play.world().resource::<Triggers>().is_set(100 + place as u8))
}
