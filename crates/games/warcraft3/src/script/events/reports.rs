//! From what the engine and the abilities report to the script's events.

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::prelude::*;
use muster_jass::Value;
use muster_math::Angle;
use muster_mechanics::{Attacker, Event, Events, Target, Unit, Units, Who};
use muster_sim::SimId;

use super::{
    ALLIANCE_CHANGED, Listeners, PLAYER_LEAVE, Subject, UnitEvent as On, WIDGET_DEATH,
    commands::{self, Notice},
    raise, raise_for_player, raise_for_unit,
};
use crate::{
    abilities::{Happening, Happenings, Remains},
    data::Id,
    items::ItemId,
    rulebook,
    script::{
        native::give,
        run::Run,
        sides::NO_RESULT,
        things::{Things, Trace, Widget},
    },
    world::Felled,
};

/// Triggers may set each other off for ever, so only so many reports are heard in a tick.
const MOST_IN_A_TICK: u32 = 100_000;

/// How far this tick's reports have been heard. Between ticks it is empty.
#[derive(Resource, Default)]
pub(in crate::script) struct Backlog {
    events: usize,
    happenings: usize,
    heard: u32,
    pub notices: VecDeque<Notice>,
    /// One that was made as a corpse, and so has no death to hear of.
    pub stillborn: Option<SimId>,
    /// Who last hurt each unit.
    assailants: BTreeMap<SimId, SimId>,
}

pub(in crate::script) fn end_tick(world: &mut World) {
    *world.resource_mut() = Backlog::default();
    world.resource_mut::<Felled>().0.clear();
}

/// Natives call it too, so that a death or an order is heard of before they return.
pub(in crate::script) fn raise_reported(run: &mut Run) {
    while run.get::<Backlog>().heard < MOST_IN_A_TICK {
        let Backlog { events, happenings, .. } = *run.get::<Backlog>();
        run.get_mut::<Backlog>().heard += 1;
        if let Some(notice) = run.get_mut::<Backlog>().notices.pop_front() {
            commands::hear(run, notice);
        } else if let Some(&happening) = Happenings::now(run.world).get(happenings) {
            run.get_mut::<Backlog>().happenings += 1;
            hear_happening(run, happening);
        } else if let Some(event) = run.get::<Events>().0.get(events).cloned() {
            run.get_mut::<Backlog>().events += 1;
            hear_event(run, event);
        } else if let Some(number) = run.get_mut::<Felled>().0.pop() {
            mourn(run, Widget::Destructable(number));
        } else {
            return run.get_mut::<Backlog>().heard -= 1;
        }
    }
}

fn none(_: &mut Run) -> Vec<(&'static str, Value)> {
    Vec::new()
}

fn number(id: Id) -> Value {
    i32::from(id).into()
}

fn mourn(run: &mut Run, widget: Widget) -> Option<()> {
    let handle = run.get::<Things>().records.get(&widget)?.handle;
    let name =
        if let Widget::Unit(_) = widget { "GetTriggerUnit" } else { "GetTriggerDestructable" };
    raise(
        run,
        WIDGET_DEATH,
        Subject::Thing(handle),
        &[(name, handle.into()), ("GetTriggerWidget", handle.into())],
    );
    Some(())
}

impl Run<'_> {
    /// Keeps what a script may yet ask about a unit that has died.
    fn keep_trace(&mut self, who: Who, facing: Angle) -> Option<()> {
        let (unit, died) = (Unit { kind: who.kind, owner: who.owner }, Some(self.now()));
        self.record(Widget::Unit(who.id))?.trace = Some(Trace { unit, at: who.at, facing, died });
        Some(())
    }

    /// For one that may have died in this tick, before its death has been heard of.
    fn recall(&mut self, id: SimId) -> Option<SimId> {
        if self.world.who(id).is_none() && self.trace(id).is_none_or(|it| it.died.is_none()) {
            let death = self.get::<Events>().0.iter().find_map(|event| match *event {
                Event::Died { who, facing, .. } if who.id == id => Some((who, facing)),
                _ => None,
            });
            death.and_then(|(who, facing)| self.keep_trace(who, facing));
        }
        self.who(id).map(|_| id)
    }

    fn recalled(&mut self, id: Option<SimId>) -> Value {
        id.and_then(|id| self.recall(id)).map_or(Value::Null, |id| self.unit_value(id))
    }

    fn item_value(&mut self, id: ItemId) -> Value {
        give::item(self, id).unwrap_or(Value::Null)
    }
}

fn hear_event(run: &mut Run, event: Event) -> Option<()> {
    match event {
        Event::Died { who, facing, .. } => {
            let is_known = run.get::<Things>().records.contains_key(&Widget::Unit(who.id));
            (is_known || run.get::<Listeners>().any_for_unit(On::DEATH)).then_some(())?;
            run.keep_trace(who, facing);
            if run.record(Widget::Unit(who.id))?.bursts {
                run.get_mut::<Remains>().0.retain(|corpse| corpse.was != who.id);
            }
            (run.get::<Backlog>().stillborn != Some(who.id)).then_some(())?;
            let killer = run.get::<Backlog>().assailants.get(&who.id).copied();
            raise_for_unit(run, On::DEATH, who.id, &["GetDyingUnit"], |run| {
                vec![("GetKillingUnit", run.recalled(killer))]
            });
            mourn(run, Widget::Unit(who.id))
        }
        Event::Struck(who) => {
            run.get::<Listeners>().any_for_unit(On::ATTACKED).then_some(())?;
            let target = run.recall(run.world.unit::<Attacker>(who.id)?.target?)?;
            raise_for_unit(run, On::ATTACKED, target, &[], |run| {
                vec![("GetAttacker", run.recalled(Some(who.id)))]
            })
        }
        Event::Founded(who) => {
            raise_for_unit(run, On::CONSTRUCT_START, who.id, &["GetConstructingStructure"], none)
        }
        Event::Built(who) if commands::was_producing(run, who.id) => {
            raise_for_unit(run, On::UPGRADE_FINISH, who.id, &[], none)
        }
        Event::Built(who) => {
            raise_for_unit(run, On::CONSTRUCT_FINISH, who.id, &["GetConstructedStructure"], none)
        }
        Event::Trained(who) => {
            let kind = number(rulebook::id_of(run.rules(), who.kind));
            let trainer = commands::trainer_of(run, who).unwrap_or(who.id);
            commands::raise_training(run, On::TRAIN_FINISH, trainer, who.id, kind)
        }
        Event::Researched { who, upgrade } => {
            let id = number(rulebook::upgrade_of(run.rules(), upgrade).0);
            raise_for_unit(run, On::RESEARCH_FINISH, who.id, &["GetResearchingUnit"], |_| {
                vec![("GetResearched", id)]
            })
        }
        Event::Rescued { who, from } => {
            super::raise_as(run, On::RESCUED, who.id, run.slot(from), &[], |run| {
                vec![("GetRescuer", run.unit_value(who.id))]
            })
        }
        Event::Boarded(who) => raise_for_unit(run, On::LOADED, who.id, &["GetLoadedUnit"], |run| {
            vec![("GetTransportUnit", run.recalled(run.carrier(who.id).map(|it| it.id)))]
        }),
        Event::Overture { from, .. } => {
            raise_for_player(run, ALLIANCE_CHANGED, run.slot(from), &[]);
            None
        }
        Event::Defeated(owner) => {
            let slot = run.slot(owner);
            run.side(slot)?
                .result
                .is_none()
                .then(|| raise_for_player(run, PLAYER_LEAVE, slot, &[]))?;
            run.retire(slot, NO_RESULT)
        }
        Event::Signal { owner, signal } => commands::hear_signal(run, owner, signal),
        _ => None,
    }
}

fn hear_happening(run: &mut Run, happening: Happening) -> Option<()> {
    let handled = |run: &mut Run, event, unit, item| {
        raise_for_unit(run, event, unit, &["GetManipulatingUnit"], |run| {
            vec![("GetManipulatedItem", run.item_value(item))]
        })
    };
    match happening {
        Happening::Cast { caster, ability, target } => {
            let stages = [
                On::SPELL_CHANNEL,
                On::SPELL_CAST,
                On::SPELL_EFFECT,
                On::SPELL_FINISH,
                On::SPELL_ENDCAST,
            ];
            for stage in stages {
                raise_for_unit(run, stage, caster, &["GetSpellAbilityUnit"], |run| {
                    let unit = target.and_then(|it| {
                        if let Target::Unit(id) = it { run.recall(id) } else { None }
                    });
                    let ground = target
                        .and_then(|it| if let Target::Ground(at) = it { Some(at) } else { None });
                    let [x, y] = ground
                        .or_else(|| Some(run.who(unit?)?.at))
                        .map_or([0.0; 2], |at| run.point(at));
                    let aim = [
                        ("GetSpellTargetUnit", run.recalled(unit)),
                        ("GetSpellTargetX", x.into()),
                        ("GetSpellTargetY", y.into()),
                    ];
                    [("GetSpellAbilityId", number(ability))].into_iter().chain(aim).collect()
                });
            }
            None
        }
        Happening::Damaged { target, source, amount } => {
            let assailants = &mut run.get_mut::<Backlog>().assailants;
            assailants.extend(source.map(|source| (target, source)));
            run.get::<Listeners>().any_for_unit(On::DAMAGED).then(|| run.recall(target))??;
            raise_for_unit(run, On::DAMAGED, target, &["BlzGetEventDamageTarget"], |run| {
                vec![
                    ("GetEventDamage", (amount as f32).into()),
                    ("GetEventDamageSource", run.recalled(source)),
                ]
            })
        }
        Happening::Summoned { summoner, unit } => {
            raise_for_unit(run, On::SUMMON, summoner, &["GetSummoningUnit"], |run| {
                vec![("GetSummonedUnit", run.unit_value(unit))]
            })
        }
        Happening::LevelGained(hero) => {
            raise_for_unit(run, On::LEVEL, hero, &["GetLevelingUnit"], none)
        }
        Happening::Learned { hero, ability, level } => {
            raise_for_unit(run, On::SKILL, hero, &["GetLearningUnit"], |_| {
                vec![
                    ("GetLearnedSkill", number(ability)),
                    ("GetLearnedSkillLevel", i32::from(level).into()),
                ]
            })
        }
        Happening::Revivable(hero) => {
            raise_for_unit(run, On::REVIVABLE, hero, &["GetRevivableUnit"], none)
        }
        Happening::Revived(hero) => {
            raise_for_unit(run, On::REVIVE_FINISH, hero, &["GetRevivingUnit"], none)
        }
        Happening::PickedUp { unit, item } => handled(run, On::PICKUP_ITEM, unit, item),
        Happening::Dropped { unit, item } => handled(run, On::DROP_ITEM, unit, item),
        Happening::Used { unit, item } => handled(run, On::USE_ITEM, unit, item),
        Happening::Pawned { unit, shop, item } => {
            raise_for_unit(run, On::PAWN_ITEM, unit, &["GetSellingUnit"], |run| {
                vec![("GetBuyingUnit", run.unit_value(shop)), ("GetSoldItem", run.item_value(item))]
            })
        }
        Happening::ItemSold { shop, buyer, item } => {
            raise_for_unit(run, On::SELL_ITEM, shop, &["GetSellingUnit"], |run| {
                vec![
                    ("GetBuyingUnit", run.unit_value(buyer)),
                    ("GetSoldItem", run.item_value(item)),
                ]
            })
        }
        Happening::UnitSold { shop, buyer, unit } => {
            raise_for_unit(run, On::SELL, shop, &["GetSellingUnit"], |run| {
                vec![
                    ("GetBuyingUnit", run.unit_value(buyer)),
                    ("GetSoldUnit", run.unit_value(unit)),
                    ("GetFilterUnit", run.unit_value(unit)),
                ]
            })
        }
        _ => None,
    }
}
