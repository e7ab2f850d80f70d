//! Who listens for what, and firing their triggers.

mod commands;
mod reports;
mod watches;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
pub(super) use commands::{Notice, overhear_commands};
use muster_jass::{Handle, Value};
use muster_sim::SimId;
pub(super) use reports::{Backlog, end_tick, raise_reported};
use serde::{Deserialize, Serialize};
pub(super) use watches::{ACQUIRED, Gauge, IN_RANGE, Watch, Watched, raise_watched};

use super::{
    native::give,
    run::Run,
    things::{Things, Widget},
};

// As `common.j` numbers them.
pub(super) const GAME_VICTORY: i32 = 0;
pub(super) const ALLIANCE_CHANGED: i32 = 12;
pub(super) const PLAYER_DEFEAT: i32 = 13;
pub(super) const PLAYER_VICTORY: i32 = 14;
const PLAYER_LEAVE: i32 = 15;
pub(super) const CHAT: i32 = 16;
const END_CINEMATIC: i32 = 17;
pub(super) const WIDGET_DEATH: i32 = 89;
pub(super) const BUTTON_CLICK: i32 = 90;
pub(super) const DIALOG_CLICK: i32 = 91;

/// What befalls a unit has one number for those who listen to its owner, and one for those who
/// listen to the unit itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct UnitEvent(i32, i32);

macro_rules! unit_events {
    ($($name:ident $player:literal $unit:literal),*) => {
        impl UnitEvent {
            $(pub const $name: UnitEvent = UnitEvent($player, $unit);)*
            const ALL: &[UnitEvent] = &[$(UnitEvent::$name),*];
        }
    };
}
unit_events!(
    ATTACKED 18 62, RESCUED 19 63, DEATH 20 53, HIDDEN 23 56, SELECTED 24 57, DESELECTED 25 58,
    CONSTRUCT_START 26 26, CONSTRUCT_CANCEL 27 64, CONSTRUCT_FINISH 28 65,
    UPGRADE_START 29 66, UPGRADE_CANCEL 30 67, UPGRADE_FINISH 31 68,
    TRAIN_START 32 69, TRAIN_CANCEL 33 70, TRAIN_FINISH 34 71,
    RESEARCH_START 35 72, RESEARCH_CANCEL 36 73, RESEARCH_FINISH 37 74,
    ORDER 38 75, POINT_ORDER 39 76, TARGET_ORDER 40 77,
    LEVEL 41 78, SKILL 42 79, REVIVABLE 43 80, REVIVE_FINISH 46 83, SUMMON 47 84,
    DROP_ITEM 48 85, PICKUP_ITEM 49 86, USE_ITEM 50 87, LOADED 51 88, DAMAGED 308 52,
    SELL 269 286, CHANGE_OWNER 270 287, SELL_ITEM 271 288, PAWN_ITEM 277 294,
    SPELL_CHANNEL 272 289, SPELL_CAST 273 290, SPELL_EFFECT 274 291, SPELL_FINISH 275 292,
    SPELL_ENDCAST 276 293
);

/// Whether anything ever raises an event that a script registers by its number.
pub(super) fn is_raised(event: i32) -> bool {
    // A match that is loaded, or is a tournament's, must not play differently for it.
    const NEVER_DUE: [i32; 4] = [256, 257, 258, 259];
    matches!(event, GAME_VICTORY | ALLIANCE_CHANGED..=END_CINEMATIC)
        || NEVER_DUE.contains(&event)
        || UnitEvent::ALL.iter().any(|it| it.0 == event || it.1 == event)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Subject {
    Game,
    Player(u8),
    Thing(Handle),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Listener {
    pub trigger: Handle,
    pub filter: Handle,
    /// What a line of chat must hold, and whether it must be just that.
    pub phrase: Option<(String, bool)>,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Listeners {
    all: BTreeMap<(i32, Subject), Vec<Listener>>,
    watches: Vec<Watch>,
}

impl Listeners {
    fn any_for(&self, event: i32) -> bool {
        self.all.range((event, Subject::Game)..(event + 1, Subject::Game)).next().is_some()
    }

    fn any_for_unit(&self, event: UnitEvent) -> bool {
        self.any_for(event.0) || self.any_for(event.1)
    }

    pub fn hears_escape(&self) -> bool {
        self.any_for(END_CINEMATIC)
    }

    pub fn hears_chat(&self) -> bool {
        self.any_for(CHAT)
    }
}

impl Run<'_> {
    pub fn listen(&mut self, event: i32, subject: Subject, listener: Listener) -> Option<Handle> {
        let made = self.vm.new_event(listener.trigger);
        let made = self.checked(made).filter(|&it| it != Handle::NULL)?;
        self.get_mut::<Listeners>().all.entry((event, subject)).or_default().push(listener);
        Some(made)
    }

    pub fn unit_value(&mut self, id: SimId) -> Value {
        give::unit(self, id).unwrap_or(Value::Null)
    }

    pub fn player_value(&self, slot: u8) -> Value {
        self.get::<Things>().player(slot).into()
    }
}

pub(super) type Answers<'a> = &'a [(&'static str, Value)];

pub(super) fn raise(run: &mut Run, event: i32, subject: Subject, answers: Answers) {
    let Some(listeners) = run.get::<Listeners>().all.get(&(event, subject)).cloned() else {
        return;
    };
    let mut answers = [answers, &[("GetTriggerEventId", event.into())]].concat();
    let find = |name| answers.iter().find(|it| it.0 == name).map_or(Value::Null, |it| it.1.clone());
    let said = find("GetEventPlayerChatString");
    let unit = Some(find("GetFilterUnit"))
        .filter(|it| *it != Value::Null)
        .unwrap_or(find("GetTriggerUnit"));
    run.vm.spend(listeners.len());
    for Listener { trigger, filter, phrase } in listeners {
        if let (Some((phrase, exactly)), Value::String(said)) = (phrase, &said) {
            let (said, wanted) =
                (String::from_utf8_lossy(said).to_lowercase(), phrase.to_lowercase());
            if if exactly { said != wanted } else { !said.contains(&wanted) } {
                continue;
            }
            answers.push(("GetEventPlayerChatStringMatched", phrase.as_str().into()));
        }
        if run.passes(filter, "GetFilterUnit", unit.clone()) {
            run.script(|vm, host| vm.fire(host, trigger, &answers));
        }
    }
}

pub(super) fn raise_for_player(run: &mut Run, event: i32, slot: u8, answers: Answers) {
    let answers = [answers, &[("GetTriggerPlayer", run.player_value(slot))]].concat();
    raise(run, event, Subject::Player(slot), &answers);
}

/// `names` are the natives that answer with the unit, beside `GetTriggerUnit`. `more` is only asked
/// if somebody listens, since its answers may need handles.
pub(super) fn raise_for_unit(
    run: &mut Run,
    event: UnitEvent,
    id: SimId,
    names: &[&'static str],
    more: impl FnOnce(&mut Run) -> Vec<(&'static str, Value)>,
) -> Option<()> {
    run.get::<Listeners>().any_for_unit(event).then_some(())?;
    let slot = run.slot(run.owner_of(id)?);
    raise_as(run, event, id, slot, names, more)
}

/// The same, for the listeners of a player who need not be its owner.
fn raise_as(
    run: &mut Run,
    event: UnitEvent,
    id: SimId,
    slot: u8,
    names: &[&'static str],
    more: impl FnOnce(&mut Run) -> Vec<(&'static str, Value)>,
) -> Option<()> {
    let own =
        run.get::<Things>().records.get(&Widget::Unit(id)).map(|it| Subject::Thing(it.handle));
    let keys = [Some((event.0, Subject::Player(slot))), own.map(|own| (event.1, own))];
    keys.iter().flatten().any(|key| run.get::<Listeners>().all.contains_key(key)).then_some(())?;
    let (unit, mut answers) = (run.unit_value(id), more(run));
    answers.extend(
        names
            .iter()
            .chain(&["GetTriggerUnit", "GetTriggerWidget"])
            .map(|&name| (name, unit.clone())),
    );
    answers.push(("GetTriggerPlayer", run.player_value(slot)));
    keys.into_iter().flatten().for_each(|(event, subject)| raise(run, event, subject, &answers));
    Some(())
}

/// Forgets the listeners whose triggers or subjects are gone.
pub(super) fn tidy(run: &mut Run) {
    let Listeners { all, watches } = run.world.resource_mut::<Listeners>().into_inner();
    watches.retain(|watch| run.vm.is_alive(watch.trigger));
    all.retain(|&(_, subject), listeners| {
        listeners.retain(|listener| run.vm.is_alive(listener.trigger));
        !listeners.is_empty() && !matches!(subject, Subject::Thing(it) if !run.vm.is_alive(it))
    });
}
