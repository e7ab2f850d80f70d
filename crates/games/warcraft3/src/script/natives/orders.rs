//! Giving orders.

use std::collections::BTreeMap;

use bevy_ecs::resource::Resource;
use muster_jass::Handle;
use muster_math::Pos;
use muster_mechanics::{
    Action, Command, Crowd, Deposit, Inbox, Item, Order, Orders, Owner, Producer, Refusal, Source,
    Target, Terrain, Units, Worker, assign, can_obey, check, check_site, context_order,
};
use muster_sim::SimId;

use super::order_names::{NAMES, number, number_of};
use crate::{
    abilities,
    data::Id,
    items,
    races::tech,
    rulebook,
    script::{
        events::{self, Backlog, Notice},
        native::natives,
        run::Run,
        things::Widget,
    },
};

/// How far a worker looks for a mine or a tree, in cells.
const SEARCH: i32 = 32;

/// Orders that failed where a unit was too new to see or be seen. They are tried in the next tick.
#[derive(Resource, Default, serde::Serialize, serde::Deserialize)]
pub(in crate::script) struct Postponed(BTreeMap<SimId, (i32, SimId)>);

pub(in crate::script) fn issue_postponed(run: &mut Run) {
    for (id, (number, other)) in std::mem::take(&mut run.get_mut::<Postponed>().0) {
        run.issue(id, number, Aim::At(Widget::Unit(other)));
    }
}

#[derive(Clone, Copy)]
enum Aim {
    Nothing,
    Point([f32; 2]),
    At(Widget),
}

impl Run<'_> {
    /// Queues and other things that cost are for the shared commands, which check them.
    pub(super) fn submit(&mut self, owner: Owner, action: Action) -> Option<()> {
        let command = Command { owner, action };
        check(self.world, &command).ok()?;
        self.vm.spend(1000);
        self.get_mut::<Inbox>().0.push(command);
        Some(())
    }

    fn produce(&mut self, at: SimId, id: Id) -> Option<()> {
        let (rules, who) = (self.rules(), self.world.who(at)?);
        let next_level =
            || rulebook::upgrade(rules, id, tech::level(self.world, who.owner, id).checked_add(1)?);
        let item = Item::offered_by(&rules[who.kind]).find(|&item| match item {
            Item::Unit(kind) | Item::Become(kind) => rulebook::id_of(rules, kind) == id,
            Item::Upgrade(upgrade) => Some(upgrade) == next_level(),
        })?;
        self.submit(who.owner, Action::Produce { at, item })
    }

    fn nearest_source(&self, worker: SimId, gold: bool) -> Option<Order> {
        let at = self.world.who(worker)?.at;
        if gold {
            let near = self
                .get::<Crowd>()
                .near(at, SEARCH * muster_math::CELL)
                .filter(|it| self.world.unit::<Deposit>(it.id).is_some());
            return near
                .min_by_key(|it| it.at.distance(at))
                .map(|it| Order::Gather(Source::Deposit(it.id)));
        }
        let terrain = self.get::<Terrain>();
        let mut cells =
            terrain.flood(Default::default(), at.cell(), SEARCH).flat_map(|(cell, _)| cell.sides());
        cells.find(|&cell| terrain.wood(cell) > 0).map(|cell| Order::Gather(Source::Tree(cell)))
    }

    /// One of the shared orders, if the name means one here.
    fn shared_order(&self, id: SimId, name: &str, target: Option<Target>) -> Option<Order> {
        use Target::{Ground, Unit};
        let place = |other| self.world.who(other).map(|it| it.at);
        Some(match (name, target) {
            ("stop", None) => Order::Stop,
            ("holdposition", None) => Order::Hold,
            ("returnresources", _) => Order::Return,
            ("autoharvestgold" | "autoharvestlumber", None) => {
                self.nearest_source(id, name.ends_with("gold"))?
            }
            ("resumeharvesting", None) if self.world.unit::<Worker>(id)?.load.is_some() => {
                Order::Return
            }
            ("unloadall" | "unloadallinstant", None) => Order::Unload(place(id)?),
            ("move" | "aimove", Some(Ground(at))) => Order::Move(at),
            ("attack" | "attackonce", Some(Ground(at))) => Order::AttackMove(at),
            ("patrol", Some(Ground(at))) => Order::Patrol(at),
            ("attackground", Some(Ground(at))) => Order::AttackGround(at),
            ("unloadall", Some(Ground(at))) => Order::Unload(at),
            ("harvest", Some(Ground(at))) => Order::Gather(Source::Tree(at.cell())),
            ("move" | "aimove", Some(Unit(other))) => Order::Follow(other),
            ("attack" | "attackonce", Some(Unit(other))) => Order::Attack(other),
            ("patrol", Some(Unit(other))) => Order::Patrol(place(other)?),
            ("harvest", Some(Unit(other))) => Order::Gather(Source::Deposit(other)),
            ("repair" | "renew" | "restoration" | "resumebuild", Some(Unit(other))) => {
                Order::Repair(other)
            }
            ("board", Some(Unit(other))) => Order::Board(other),
            ("smart", Some(target @ Unit(other))) => {
                context_order(self.world, id, target).or(place(other).map(Order::AttackMove))?
            }
            ("smart", Some(target)) => context_order(self.world, id, target)?,
            _ => return None,
        })
    }

    /// A script may aim at what its player cannot see.
    pub(super) fn give_order(&mut self, id: SimId, order: Order) -> Option<()> {
        let order = match (can_obey(self.world, id, order), order) {
            (Ok(()), _) => order,
            _ if matches!(order.target(), Some(Target::Unit(other)) if self.are_new([id, other])) =>
            {
                return None;
            }
            (Err(Refusal::BadTarget), Order::Attack(other)) => {
                Order::AttackMove(self.world.who(other)?.at)
            }
            (Err(Refusal::BadTarget), Order::Follow(other)) => {
                Order::Move(self.world.who(other)?.at)
            }
            _ => return None,
        };
        assign(self.world, id, order.into(), false)
    }

    fn build(&mut self, id: SimId, kind: Id, at: Pos) -> Option<()> {
        let kind = rulebook::kind(self.rules(), kind)?;
        let at = self.rules()[kind].area_around(at).min;
        let owner = self.owner_of(id)?;
        check_site(self.world, owner, kind, at).ok()?;
        self.give_order(id, Order::Build { kind, at })
    }

    pub(super) fn target_of(&self, widget: Widget) -> Option<Target> {
        match widget {
            Widget::Unit(id) => self.world.who(id).map(|_| Target::Unit(id)),
            other => self.place_of(other).map(Target::Ground),
        }
    }

    fn are_new(&self, units: [SimId; 2]) -> bool {
        units
            .iter()
            .any(|&id| self.world.who(id).is_some() && self.get::<Crowd>().body(id).is_none())
    }

    fn issue(&mut self, id: SimId, number: i32, aim: Aim) -> Option<bool> {
        self.get_mut::<Postponed>().0.remove(&id);
        self.issue_now(id, number, aim).or_else(|| {
            let Aim::At(Widget::Unit(other)) = aim else { return None };
            self.are_new([id, other]).then_some(())?;
            self.get_mut::<Postponed>().0.insert(id, (number, other));
            Some(true)
        })
    }

    fn issue_now(&mut self, id: SimId, number: i32, aim: Aim) -> Option<bool> {
        self.world.who(id)?;
        let target = match aim {
            Aim::Nothing => None,
            Aim::Point(point) => Some(Target::Ground(self.pos(point))),
            Aim::At(widget) => Some(self.target_of(widget)?),
        };
        match (NAMES.get(&number).copied(), aim, target) {
            (None, _, None) => return self.produce(id, number.into()).map(|()| true),
            (None, _, Some(Target::Ground(at))) => self.build(id, number.into(), at)?,
            (None, _, Some(Target::Unit(on))) => {
                self.build(id, number.into(), self.world.who(on)?.at)?
            }
            (Some("cancel"), ..) => {
                let index = self
                    .world
                    .unit::<Producer>(id)
                    .map_or(0, |it| it.queue.len().saturating_sub(1) as u8);
                return self
                    .submit(self.owner_of(id)?, Action::Cancel { at: id, index })
                    .map(|()| true);
            }
            (Some("setrally"), _, Some(target)) => {
                self.world.unit_mut::<Producer>(id)?.rally = Some(target)
            }
            (Some("load"), _, Some(Target::Unit(other))) => {
                self.give_order(other, Order::Board(id))?
            }
            (Some("smart" | "getitem"), Aim::At(Widget::Item(item)), _) => {
                self.give_order(id, items::pick_up(self.world, item)?)?
            }
            (Some(name), ..) => match self.shared_order(id, name, target) {
                Some(order) => self.give_order(id, order)?,
                None => (crate::races::by_order(self.world, id, name, target)
                    || abilities::by_order(self.world, id, name, target))
                .then_some(())?,
            },
        }
        let wrecked = if let Aim::At(Widget::Destructable(it)) = aim { Some(it) } else { None };
        let is_attack =
            matches!(self.world.unit::<Orders>(id)?.current.order, Order::AttackMove(_));
        crate::world::set_wrecker(self.world, id, wrecked.filter(|_| is_attack));
        let widget = if let Aim::At(widget) = aim { Some(widget) } else { None };
        self.get_mut::<Backlog>().notices.push_back(Notice::Ordered(id, number, target, widget));
        events::raise_reported(self);
        Some(true)
    }

    fn issue_to_all(&mut self, group: Handle, number: i32, aim: Aim) -> Option<bool> {
        Some(
            self.members(group)?.into_iter().filter_map(|id| self.issue(id, number, aim)).count()
                > 0,
        )
    }

    fn rally(&self, id: SimId) -> Option<Target> {
        self.world.unit::<Producer>(id)?.rally.or(Some(Target::Unit(id)))
    }
}

natives! { run;
    OrderId(name: string) -> integer = number(&name)?;
    OrderId2String(it: integer) -> string = (*NAMES.get(&it)?).into();
    GetUnitCurrentOrder(it: unit) -> integer =
        Some(run.world.unit::<Orders>(it)?.current.order).filter(|it| !matches!(it, Order::Stop | Order::Guard(_))).map(|order| number_of(run.world, order))?;
    GetUnitRallyUnit(it: unit) -> unit = if let Target::Unit(id) = run.rally(it)? { id } else { return None };
    GetUnitRallyPoint(it: unit) -> location = if let Target::Ground(at) = run.rally(it)? { run.point(at) } else { return None };

    IssueImmediateOrder(it: unit, name: string) -> boolean = run.issue(it, number(&name)?, Aim::Nothing)?;
    IssueImmediateOrderById(it: unit, order: integer) -> boolean = run.issue(it, order, Aim::Nothing)?;
    IssuePointOrder(it: unit, name: string, x: real, y: real) -> boolean = run.issue(it, number(&name)?, Aim::Point([x, y]))?;
    IssuePointOrderLoc(it: unit, name: string, at: location) -> boolean = run.issue(it, number(&name)?, Aim::Point(at.1))?;
    IssuePointOrderById(it: unit, order: integer, x: real, y: real) -> boolean = run.issue(it, order, Aim::Point([x, y]))?;
    IssuePointOrderByIdLoc(it: unit, order: integer, at: location) -> boolean = run.issue(it, order, Aim::Point(at.1))?;
    IssueTargetOrder(it: unit, name: string, at: widget) -> boolean = run.issue(it, number(&name)?, Aim::At(at))?;
    IssueTargetOrderById(it: unit, order: integer, at: widget) -> boolean = run.issue(it, order, Aim::At(at))?;
    IssueBuildOrder(it: unit, name: string, x: real, y: real) -> boolean = run.issue(it, number(&name)?, Aim::Point([x, y]))?;
    IssueBuildOrderById(it: unit, id: integer, x: real, y: real) -> boolean = run.issue(it, id, Aim::Point([x, y]))?;

    GroupImmediateOrder(it: group, name: string) -> boolean = run.issue_to_all(it, number(&name)?, Aim::Nothing)?;
    GroupImmediateOrderById(it: group, order: integer) -> boolean = run.issue_to_all(it, order, Aim::Nothing)?;
    GroupPointOrder(it: group, name: string, x: real, y: real) -> boolean = run.issue_to_all(it, number(&name)?, Aim::Point([x, y]))?;
    GroupPointOrderLoc(it: group, name: string, at: location) -> boolean = run.issue_to_all(it, number(&name)?, Aim::Point(at.1))?;
    GroupPointOrderById(it: group, order: integer, x: real, y: real) -> boolean = run.issue_to_all(it, order, Aim::Point([x, y]))?;
    GroupPointOrderByIdLoc(it: group, order: integer, at: location) -> boolean = run.issue_to_all(it, order, Aim::Point(at.1))?;
    GroupTargetOrder(it: group, name: string, at: widget) -> boolean = run.issue_to_all(it, number(&name)?, Aim::At(at))?;
    GroupTargetOrderById(it: group, order: integer, at: widget) -> boolean = run.issue_to_all(it, order, Aim::At(at))?;
}
