//! What a trigger can do.

use anyhow::{Result, ensure};
use bevy_ecs::prelude::*;
use muster_math::Cell;
use muster_mechanics::{
    Order, Outcome, Owner, Players, Rules, Sight, Source, Stock, Units, defeat, hand_over, kill,
    order_units, remove,
};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    Countdown, Group, Journal, Line, Mark, Script, Squad,
    condition::Condition,
    names::{find, on_map, player},
    script::{Progress, ticks},
    squad::set_health,
    troops::Troops,
};

/// The most characters in anything that is shown.
const MAX_TEXT: usize = 400;
/// A line stays up for this long, and longer by the time that it takes to read.
const GLANCE_SECONDS: u32 = 2;
const LETTERS_A_SECOND: usize = 14;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    /// Seconds.
    Wait(u32),
    Until(Condition),
    /// Sets an objective, and waits until it is met.
    Task(String, Condition),
    /// The same, with the place marked meanwhile.
    TaskAt(Cell, String, Condition),
    /// Sets an objective, and waits for as long as it is kept. The next steps follow its failure.
    Duty(String, Condition),
    /// Waits for whoever is speaking, and goes on as soon as its own line has begun.
    Say(String, String),
    /// Shown until a task is next met.
    Hint(String),
    Countdown(String, u32),
    Ping(Cell),
    Look(Cell),
    /// Lifts a player's fog for so many cells around a cell, for so many seconds.
    Reveal(Owner, Cell, u8, u32),
    Spawn(Squad),
    Send(Troops, Errand),
    Give(Troops, Owner),
    Kill(Troops),
    /// They vanish, with no death.
    Remove(Troops),
    Grant(Owner, u16, String),
    Count(String, i32),
    /// Defeats all of a player's foes.
    Victory(Owner),
    Defeat(Owner),
    /// Sets an objective that counts as met only while its condition holds. Nothing follows it.
    Aim(String, Condition),
    /// They leave their group, and a counter counts them.
    Discharge(Troops, String),
    /// Sets their health, up to what their kind has.
    Health(Troops, u16),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Errand {
    Hold,
    /// Each of these goes by way of the cells in order.
    Move(Vec<Cell>),
    AttackMove(Vec<Cell>),
    Patrol(Vec<Cell>),
    Fell(Cell),
    /// The first of the troops.
    Mine(Troops),
}

impl Step {
    pub fn check(&self, world: &World, script: &Script) -> Result<()> {
        use Step::*;
        if let Task(text, _)
        | TaskAt(_, text, _)
        | Duty(text, _)
        | Aim(text, _)
        | Say(_, text)
        | Hint(text)
        | Countdown(text, _) = self
        {
            ensure!(text.chars().count() <= MAX_TEXT, "its text is over {MAX_TEXT} characters");
        }
        if let TaskAt(cell, ..) | Ping(cell) | Look(cell) | Reveal(_, cell, ..) = self {
            on_map(world, *cell)?;
        }
        if let Reveal(owner, ..)
        | Give(_, owner)
        | Grant(owner, ..)
        | Victory(owner)
        | Defeat(owner) = self
        {
            player(world, *owner)?;
        }
        match self {
            Until(it) | Task(_, it) | TaskAt(.., it) | Duty(_, it) | Aim(_, it) => {
                it.check(world, script)
            }
            Say(speaker, _) => find("speaker", speaker, script.speaker(speaker)).map(drop),
            Spawn(squad) => squad.unit(world).map(drop),
            Send(troops, errand) => troops.check(world, script).and(errand.check(world, script)),
            Give(troops, _)
            | Kill(troops)
            | Remove(troops)
            | Discharge(troops, _)
            | Health(troops, _) => troops.check(world, script),
            Grant(.., id) => find("resource", id, world.resource::<Rules>().resource(id)).map(drop),
            _ => Ok(()),
        }
    }

    /// Takes a step that a trigger reached on tick `reached`. Returns whether it is over.
    pub fn take(&self, world: &mut World, script: &Script, trigger: usize, reached: u32) -> bool {
        let now = world.resource::<Tick>().0;
        let later = |world: &World, seconds| now.saturating_add(ticks(world, seconds));
        match self {
            Step::Wait(seconds) => return now - reached.min(now) >= ticks(world, *seconds),
            Step::Until(condition) => return condition.holds(world),
            Step::Task(text, goal) => return pursue(world, trigger, text, goal, None),
            Step::TaskAt(at, text, goal) => return pursue(world, trigger, text, goal, Some(*at)),
            Step::Duty(text, condition) => {
                let failed = !condition.holds(world);
                journal(world).objective(trigger, text, true).settled =
                    failed.then_some((false, now));
                return failed;
            }
            Step::Aim(text, goal) => {
                aim(world, trigger, text, goal);
                return false;
            }
            Step::Say(..) if journal(world).line.is_some() => return false,
            Step::Say(speaker, text) => {
                let seconds = GLANCE_SECONDS + (text.chars().count() / LETTERS_A_SECOND) as u32;
                let (text, ends) = (text.as_str().into(), later(world, seconds));
                let line = |speaker| Line { speaker, text, began: now, ends, trigger };
                journal(world).line = script.speaker(speaker).cloned().map(line);
            }
            Step::Hint(text) => journal(world).hint = Some(text.clone()),
            Step::Countdown(label, seconds) => {
                let (label, ends) = (label.clone(), later(world, *seconds));
                journal(world).countdown = Some(Countdown { label, ends, reading: None });
            }
            &Step::Ping(at) => journal(world).pings.push(Mark { at, tick: now }),
            &Step::Look(at) => journal(world).look = Some(Mark { at, tick: now }),
            &Step::Reveal(owner, at, radius, seconds) => {
                let until = later(world, seconds);
                world.resource_mut::<Sight>().reveal(owner, at, radius, until);
            }
            // The story goes on with those for whom there is room.
            Step::Spawn(squad) => _ = squad.place(world),
            Step::Send(troops, errand) => errand.send(world, &troops.find(world)),
            Step::Give(troops, owner) => {
                troops.find(world).into_iter().for_each(|id| hand_over(world, id, *owner));
            }
            Step::Kill(troops) => troops.find(world).into_iter().for_each(|id| kill(world, id)),
            Step::Remove(troops) => troops.find(world).into_iter().for_each(|id| remove(world, id)),
            Step::Grant(owner, amount, id) => {
                let resource = world.resource::<Rules>().resource(id);
                let gift = resource.map(|resource| Stock::of(resource, (*amount).into()));
                world.resource_mut::<Players>()[*owner].stock += gift.unwrap_or_default();
            }
            Step::Count(name, by) => world.resource_mut::<Progress>().add(name, *by),
            Step::Discharge(troops, counter) => {
                for id in troops.find(world) {
                    world.detach::<Group>(id);
                    world.resource_mut::<Progress>().add(counter, 1);
                }
            }
            Step::Health(troops, health) => {
                troops.find(world).into_iter().for_each(|id| set_health(world, id, *health));
            }
            Step::Victory(owner) if world.resource::<Players>()[*owner].defeated => {}
            Step::Victory(owner) => {
                let players = world.resource::<Players>();
                let team = players[*owner].team;
                let all = players.iter().map(|(player, _)| player);
                let foes: Vec<_> = all.filter(|&it| players.foes(*owner).contains(it)).collect();
                foes.into_iter().for_each(|foe| defeat(world, foe));
                // Even if all its foes were bystanders.
                world.insert_resource(Outcome::Won { team });
                world.resource_mut::<Progress>().won = true;
                for kept in journal(world).objectives.iter_mut().filter(|it| it.duty) {
                    kept.settled.get_or_insert((true, now));
                }
            }
            Step::Defeat(owner) => defeat(world, *owner),
        }
        true
    }
}

fn journal(world: &mut World) -> &mut Journal {
    world.resource_mut::<Journal>().into_inner()
}

fn pursue(
    world: &mut World,
    trigger: usize,
    text: &str,
    goal: &Condition,
    at: Option<Cell>,
) -> bool {
    let (met, tally) = (goal.holds(world), goal.tally(world));
    let (now, glance) = (world.resource::<Tick>().0, ticks(world, GLANCE_SECONDS));
    let journal = journal(world);
    let objective = journal.objective(trigger, text, false);
    objective.tally = tally.filter(|&(_, wanted)| wanted > 1 && !met);
    objective.place = at.filter(|_| !met);
    if met {
        objective.settled = Some((true, now));
        journal.hint = None;
        // A quick player need not sit through the rest of the instruction.
        if let Some(line) = journal.line.as_mut().filter(|line| line.trigger == trigger) {
            line.ends = line.ends.min(line.began + glance);
        }
    }
    met
}

fn aim(world: &mut World, trigger: usize, text: &str, goal: &Condition) {
    let (met, tally, now) = (goal.holds(world), goal.tally(world), world.resource::<Tick>().0);
    let journal = journal(world);
    let last = journal.objectives.iter_mut().rfind(|it| it.trigger == trigger);
    let was = last.filter(|it| it.text == text.into()).and_then(|it| it.settled.take());
    let objective = journal.objective(trigger, text, false);
    objective.tally = tally.filter(|&(_, wanted)| wanted > 1 && !met);
    objective.settled = met.then(|| was.unwrap_or((true, now)));
}

impl Errand {
    fn check(&self, world: &World, script: &Script) -> Result<()> {
        match self {
            Errand::Hold => Ok(()),
            Errand::Move(cells) | Errand::AttackMove(cells) | Errand::Patrol(cells) => {
                cells.iter().try_for_each(|&cell| on_map(world, cell).map(drop))
            }
            Errand::Fell(cell) => on_map(world, *cell).map(drop),
            Errand::Mine(troops) => troops.check(world, script),
        }
    }

    fn send(&self, world: &mut World, units: &[SimId]) {
        let via = |cells: &[Cell], order: fn(_) -> Order| {
            cells.iter().map(|cell| order(cell.centre())).collect()
        };
        let orders: Vec<Order> = match self {
            Errand::Hold => vec![Order::Hold],
            Errand::Move(cells) => via(cells, Order::Move),
            Errand::AttackMove(cells) => via(cells, Order::AttackMove),
            Errand::Patrol(cells) => via(cells, Order::Patrol),
            Errand::Fell(cell) => vec![Order::Gather(Source::Tree(*cell))],
            Errand::Mine(troops) => {
                let first = troops.find(world).into_iter().take(1);
                first.map(|id| Order::Gather(Source::Deposit(id))).collect()
            }
        };
        for (index, order) in orders.into_iter().enumerate() {
            order_units(world, units.to_vec(), order, index > 0);
        }
    }
}
