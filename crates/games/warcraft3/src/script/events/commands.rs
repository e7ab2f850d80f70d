//! Events that come of what players do: orders, queues, chat, dialogs and selecting.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use muster_jass::Value;
use muster_mechanics::{
    Action, Command, Inbox, Item, Order, Owner, Owners, Producer, Signal, Site, Target, Unit,
    Units, Who, can_obey, check,
};
use muster_runtime::Request;
use muster_sim::SimId;

use super::{
    BUTTON_CLICK, Backlog, CHAT, DIALOG_CLICK, END_CINEMATIC, Listeners, Subject, UnitEvent as On,
    raise, raise_as, raise_for_player, raise_for_unit,
};
use crate::{
    items::Items,
    rulebook,
    script::{
        natives::order_names,
        run::Run,
        things::{Things, Trace, Widget},
    },
    world::Destructables,
};

/// Something that the engine carries out and does not report.
#[derive(Clone, Copy)]
pub(in crate::script) enum Notice {
    /// With the order's number, and whatever it is aimed at.
    Ordered(SimId, i32, Option<Target>, Option<Widget>),
    Queued(SimId, Item),
    Cancelled(SimId, Item),
    Abandoned(Who),
}

/// What stood first in each queue as the tick began.
#[derive(Resource, Default)]
struct Works(BTreeMap<SimId, Item>);

/// Looks over the commands that are about to be obeyed.
pub(in crate::script) fn overhear_commands(
    world: &mut World,
    producers: &mut QueryState<(&SimId, &Producer)>,
) {
    let works = producers.iter(world).filter_map(|(&id, it)| Some((id, *it.queue.front()?)));
    world.insert_resource(Works(works.collect()));
    let listeners = world.resource::<Listeners>();
    let hears_orders = [On::ORDER, On::POINT_ORDER, On::TARGET_ORDER]
        .into_iter()
        .any(|it| listeners.any_for_unit(it));
    let is_of_note = |it: &&Command| hears_orders || !matches!(it.action, Action::Order { .. });
    let commands =
        world.resource::<Inbox>().0.iter().filter(is_of_note).filter(|it| check(world, it).is_ok());
    let notices: Vec<_> = commands.flat_map(|command| notices(world, &command.action)).collect();
    world.resource_mut::<Backlog>().notices.extend(notices);
}

fn notices(world: &World, action: &Action) -> Vec<Notice> {
    match *action {
        Action::Order { ref units, order, queued: false } => {
            let obedient = units.iter().filter(|&&id| can_obey(world, id, order).is_ok());
            let target = order.target().filter(|_| order != Order::Stop);
            let number = order_names::number_of(world, order);
            let widget = target.and_then(|target| widget_at(world, number, target));
            obedient.map(|&id| Notice::Ordered(id, number, target, widget)).collect()
        }
        Action::Produce { at, item } => vec![Notice::Queued(at, item)],
        Action::Cancel { at, .. } if world.unit::<Site>(at).is_some() => {
            world.who(at).map(Notice::Abandoned).into_iter().collect()
        }
        Action::Cancel { at, index } => {
            let item = world.unit::<Producer>(at).and_then(|it| it.queue.get(usize::from(index)));
            item.map(|&item| Notice::Cancelled(at, item)).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// A building that has just been finished had nothing in its queue. One that was upgraded had.
pub(super) fn was_producing(run: &Run, id: SimId) -> bool {
    run.world.get_resource::<Works>().is_some_and(|works| works.0.contains_key(&id))
}

pub(super) fn trainer_of(run: &Run, trained: Who) -> Option<SimId> {
    let works = run
        .world
        .get_resource::<Works>()?
        .0
        .iter()
        .filter(|(_, item)| matches!(item, Item::Unit(_)));
    let own = works.filter_map(|(&id, &item)| {
        Some((run.world.who(id).filter(|it| it.owner == trained.owner)?, item))
    });
    own.min_by_key(|(it, item)| (*item != Item::Unit(trained.kind), it.at.distance(trained.at)))
        .map(|it| it.0.id)
}

/// A filter is asked about the unit that was trained, and not about the building.
pub(super) fn raise_training(
    run: &mut Run,
    event: On,
    trainer: SimId,
    trained: SimId,
    kind: Value,
) -> Option<()> {
    raise_for_unit(run, event, trainer, &[], |run| {
        let trained = run.unit_value(trained);
        vec![
            ("GetFilterUnit", trained.clone()),
            ("GetTrainedUnit", trained),
            ("GetTrainedUnitType", kind),
        ]
    })
}

/// Orders name an item or a destructable only by its place.
fn widget_at(world: &World, number: i32, target: Target) -> Option<Widget> {
    match (target, number) {
        (Target::Unit(id), _) => Some(Widget::Unit(id)),
        (Target::Ground(at), order_names::SMART) => {
            world.resource::<Items>().lying().find(|it| it.1 == at).map(|it| Widget::Item(it.0))
        }
        (Target::Ground(at), order_names::ATTACK | order_names::HARVEST) => {
            world.resource::<Destructables>().standing_on(at.cell()).map(Widget::Destructable)
        }
        _ => None,
    }
}

fn hear_order(
    run: &mut Run,
    id: SimId,
    number: i32,
    target: Option<Target>,
    aim: Option<Widget>,
) -> Option<()> {
    let event = aim.map_or(target.map_or(On::ORDER, |_| On::POINT_ORDER), |_| On::TARGET_ORDER);
    raise_for_unit(run, event, id, &["GetOrderedUnit"], |run| {
        let mut answers = vec![("GetIssuedOrderId", number.into())];
        if let Some(widget) = aim {
            let name = match widget {
                Widget::Unit(_) => "GetOrderTargetUnit",
                Widget::Item(_) => "GetOrderTargetItem",
                Widget::Destructable(_) => "GetOrderTargetDestructable",
            };
            let handle = run.handle_of(widget);
            answers.extend([("GetOrderTarget", handle.into()), (name, handle.into())]);
        }
        let at = match target {
            Some(Target::Ground(at)) => Some(at),
            _ => aim.and_then(|widget| run.place_of(widget)),
        };
        let point = at.into_iter().flat_map(|at| run.point(at)).map(Value::from);
        answers.extend(["GetOrderPointX", "GetOrderPointY"].into_iter().zip(point));
        answers
    })
}

pub(super) fn hear(run: &mut Run, notice: Notice) -> Option<()> {
    match notice {
        Notice::Ordered(id, number, target, aim) => hear_order(run, id, number, target, aim),
        Notice::Queued(at, item) | Notice::Cancelled(at, item) => {
            let (id, events, name) = match item {
                Item::Unit(kind) => (
                    rulebook::id_of(run.rules(), kind),
                    [On::TRAIN_CANCEL, On::TRAIN_START],
                    "GetTrainedUnitType",
                ),
                Item::Become(kind) => (
                    rulebook::id_of(run.rules(), kind),
                    [On::UPGRADE_CANCEL, On::UPGRADE_START],
                    "GetTrainedUnitType",
                ),
                Item::Upgrade(it) => (
                    rulebook::upgrade_of(run.rules(), it).0,
                    [On::RESEARCH_CANCEL, On::RESEARCH_START],
                    "GetResearched",
                ),
            };
            let begun = matches!(notice, Notice::Queued(..));
            hear(
                run,
                Notice::Ordered(
                    at,
                    if begun { id.into() } else { order_names::CANCEL },
                    None,
                    None,
                ),
            );
            raise_for_unit(run, events[usize::from(begun)], at, &["GetResearchingUnit"], |_| {
                vec![(name, i32::from(id).into())]
            })
        }
        Notice::Abandoned(Who { id, kind, owner, at }) => {
            run.get::<Listeners>().any_for_unit(On::CONSTRUCT_CANCEL).then_some(())?;
            let trace = Trace {
                unit: Unit { kind, owner },
                at,
                facing: Default::default(),
                died: Some(run.now()),
            };
            run.record(Widget::Unit(id))?.trace = Some(trace);
            raise_for_unit(run, On::CONSTRUCT_CANCEL, id, &["GetCancelledStructure"], |_| {
                Vec::new()
            })
        }
    }
}

pub(super) fn hear_signal(run: &mut Run, owner: Owner, signal: Signal) -> Option<()> {
    let slot = run.slot(owner);
    match signal {
        Signal::Said(text) => {
            raise_for_player(run, CHAT, slot, &[("GetEventPlayerChatString", text.as_str().into())])
        }
        Signal::Skipped => raise_for_player(run, END_CINEMATIC, slot, &[]),
        Signal::Pressed(number) => {
            let mut open =
                run.shown().dialogs.iter_mut().filter(|(_, it)| it.audience.contains(owner));
            let (dialog, button) = open.find_map(|(&handle, dialog)| {
                let button = dialog.buttons.iter().find(|it| it.number == number)?.clone();
                dialog.audience.remove(owner);
                Some((handle, button))
            })?;
            let player = run.get::<Things>().player(slot).into();
            let answers = [
                ("GetClickedDialog", dialog.into()),
                ("GetClickedButton", button.handle.into()),
                ("GetTriggerPlayer", player),
            ];
            raise(run, BUTTON_CLICK, Subject::Thing(button.handle), &answers);
            raise(run, DIALOG_CLICK, Subject::Thing(dialog), &answers);
            button.quits.then(|| run.request(Owners::of(owner), Request::Leave))?;
        }
        Signal::Selected(mut units) => {
            units.retain(|&id| run.world.who(id).is_some());
            let before = run.shown().selections.insert(owner, units.clone()).unwrap_or_default();
            for (event, these, others) in
                [(On::DESELECTED, &before, &units), (On::SELECTED, &units, &before)]
            {
                for &id in these.iter().filter(|id| !others.contains(id)) {
                    run.who(id).and_then(|_| {
                        raise_as(run, event, id, slot, &["GetSelectedUnit"], |_| Vec::new())
                    });
                }
            }
        }
    }
    Some(())
}
