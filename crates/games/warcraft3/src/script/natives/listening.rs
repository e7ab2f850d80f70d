//! Registering for events, and what is asked once one has come.

use muster_jass::{Handle, Value};
use muster_sim::SimId;

use crate::script::{
    events::{self, Gauge, Listener, Subject, Watched},
    native::{Native, natives},
    run::Run,
    things::Widget,
};

impl Run<'_> {
    fn register(
        &mut self,
        trigger: Handle,
        event: i32,
        subject: Subject,
        filter: Handle,
    ) -> Option<Handle> {
        self.listen(event.clamp(0, 1 << 16), subject, Listener { trigger, filter, phrase: None })
    }

    /// For an event that the script names by its number.
    fn register_any(
        &mut self,
        trigger: Handle,
        event: i32,
        subject: Subject,
        filter: Handle,
    ) -> Option<Handle> {
        if !events::is_raised(event) {
            self.lack(&format!("the event that common.j numbers {event}"));
        }
        self.register(trigger, event, subject, filter)
    }

    fn register_unit(
        &mut self,
        trigger: Handle,
        event: i32,
        id: SimId,
        filter: Handle,
    ) -> Option<Handle> {
        if let events::ACQUIRED | events::IN_RANGE = event {
            return self.watch(trigger, filter, Watched::Quarry { of: id, event });
        }
        let subject = self.subject(Widget::Unit(id))?;
        self.register_any(trigger, event, subject, filter)
    }

    fn subject(&mut self, widget: Widget) -> Option<Subject> {
        self.handle_of(widget).map(Subject::Thing)
    }

    fn limit(
        &mut self,
        trigger: Handle,
        gauge: Gauge,
        relation: i32,
        limit: f32,
    ) -> Option<Handle> {
        self.watch(trigger, Handle::NULL, Watched::Limit { gauge, relation, limit, last: 0.0 })
    }

    fn answered_point(&self, natives: [&str; 2]) -> Option<[f32; 2]> {
        let [Value::Real(x), Value::Real(y)] = natives.map(|it| self.vm.response(it)) else {
            return None;
        };
        Some([x, y])
    }
}

natives! { run;
    TriggerRegisterGameEvent(it: trigger, event: gameevent) -> event = run.register_any(it, event, Subject::Game, Handle::NULL)?;
    TriggerRegisterPlayerEvent(it: trigger, slot: player, event: playerevent) -> event =
        run.register_any(it, event, Subject::Player(slot), Handle::NULL)?;
    TriggerRegisterPlayerUnitEvent(it: trigger, slot: player, event: playerunitevent, filter: boolexpr) -> event =
        run.register_any(it, event, Subject::Player(slot), filter)?;
    TriggerRegisterUnitEvent(it: trigger, id: unit, event: unitevent) -> event = run.register_unit(it, event, id, Handle::NULL)?;
    TriggerRegisterFilterUnitEvent(it: trigger, id: unit, event: unitevent, filter: boolexpr) -> event = run.register_unit(it, event, id, filter)?;
    TriggerRegisterDeathEvent(it: trigger, of: widget) -> event =
        run.subject(of).and_then(|subject| run.register(it, events::WIDGET_DEATH, subject, Handle::NULL))?;
    TriggerRegisterPlayerAllianceChange(it: trigger, slot: player, _: alliancetype) -> event =
        run.register(it, events::ALLIANCE_CHANGED, Subject::Player(slot), Handle::NULL)?;
    TriggerRegisterPlayerChatEvent(it: trigger, slot: player, phrase: string, exactly: boolean) -> event =
        run.listen(events::CHAT, Subject::Player(slot), Listener { trigger: it, filter: Handle::NULL, phrase: Some((phrase, exactly)) })?;
    TriggerRegisterDialogEvent(it: trigger, of: dialog) -> event = run.register(it, events::DIALOG_CLICK, Subject::Thing(of), Handle::NULL)?;
    TriggerRegisterDialogButtonEvent(it: trigger, of: button) -> event = run.register(it, events::BUTTON_CLICK, Subject::Thing(of), Handle::NULL)?;

    TriggerRegisterEnterRegion(it: trigger, region: region, filter: boolexpr) -> event = run.watch(it, filter, Watched::Region { region, leaving: false })?;
    TriggerRegisterLeaveRegion(it: trigger, region: region, filter: boolexpr) -> event = run.watch(it, filter, Watched::Region { region, leaving: true })?;
    TriggerRegisterUnitInRange(it: trigger, of: unit, reach: real, filter: boolexpr) -> event = run.watch(it, filter, Watched::Range { of, reach })?;
    TriggerRegisterGameStateEvent(it: trigger, _: gamestate, relation: limitop, limit: real) -> event = run.limit(it, Gauge::TimeOfDay, relation, limit)?;
    TriggerRegisterPlayerStateEvent(it: trigger, slot: player, state: playerstate, relation: limitop, limit: real) -> event =
        run.limit(it, Gauge::Player(slot, state), relation, limit)?;
    TriggerRegisterUnitStateEvent(it: trigger, id: unit, state: unitstate, relation: limitop, limit: real) -> event =
        run.limit(it, Gauge::Unit(id, state), relation, limit)?;

    GetOrderPointLoc() -> location = run.answered_point(["GetOrderPointX", "GetOrderPointY"])?;
    GetSpellTargetLoc() -> location = run.answered_point(["GetSpellTargetX", "GetSpellTargetY"])?;
    GetSpellTargetDestructable() -> destructable =
        run.get::<crate::world::Destructables>().standing_on(run.pos(run.answered_point(["GetSpellTargetX", "GetSpellTargetY"])?).cell())?;
}

macro_rules! responses {
    ($($result:ident: $($name:ident)*;)*) => {
        /// Those that only give what the event, filter or enumeration has told their thread.
        pub(super) const RESPONSES: &[Native] = &[$($(Native {
            name: stringify!($name),
            takes: &[],
            returns: stringify!($result),
            run: |call, _| Some(call.vm.response(stringify!($name))),
        },)*)*];
    };
}

responses! {
    unit: GetTriggerUnit GetFilterUnit GetEnumUnit GetEnteringUnit GetLeavingUnit GetAttacker GetRescuer
        GetDyingUnit GetKillingUnit GetConstructingStructure GetCancelledStructure GetConstructedStructure
        GetResearchingUnit GetTrainedUnit GetSummoningUnit GetSummonedUnit GetTransportUnit GetLoadedUnit
        GetSellingUnit GetSoldUnit GetBuyingUnit GetChangingUnit GetManipulatingUnit GetOrderedUnit
        GetOrderTargetUnit GetSpellAbilityUnit GetSpellTargetUnit GetLevelingUnit GetLearningUnit
        GetRevivableUnit GetRevivingUnit GetEventDamageSource BlzGetEventDamageTarget GetEventTargetUnit
        GetSelectedUnit;
    player: GetTriggerPlayer GetFilterPlayer GetEnumPlayer GetChangingUnitPrevOwner;
    item: GetFilterItem GetEnumItem GetManipulatedItem GetSoldItem GetOrderTargetItem;
    destructable: GetFilterDestructable GetEnumDestructable GetTriggerDestructable GetOrderTargetDestructable;
    widget: GetTriggerWidget GetOrderTarget;
    integer: GetResearched GetTrainedUnitType GetIssuedOrderId GetSpellAbilityId GetLearnedSkill GetLearnedSkillLevel;
    real: GetOrderPointX GetOrderPointY GetSpellTargetX GetSpellTargetY GetEventDamage;
    string: GetEventPlayerChatString GetEventPlayerChatStringMatched;
    region: GetTriggeringRegion;
    button: GetClickedButton;
    dialog: GetClickedDialog;
    gamestate: GetEventGameState;
    playerstate: GetEventPlayerState;
    unitstate: GetEventUnitState;
}
