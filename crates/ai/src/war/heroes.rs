//! What heroes and casters do beside fighting in the line, by the game's counsel.

use std::collections::BTreeMap;

use muster_math::{Area, CELL, Cell};
use muster_mechanics::{Action, Caster, Order};
use muster_sim::Tick;
use serde::{Deserialize, Serialize};

use crate::{
    Counsel,
    role::Role,
    turn::{Own, Turn, nearest},
};

/// Below this share of its health, in percent, a hero who is being struck steps back.
const FRAIL: i32 = 30;
/// How far a hero goes for an item, and how near a foe keeps it from going.
const DETOUR: i32 = 14 * CELL;
/// Seconds after which an item that it has not got to is left lying.
const PATIENCE: u32 = 20;

/// When a hero first went for the items in each cell.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Spoils(BTreeMap<Cell, u32>);

pub(super) fn tend(turn: &Turn, counsel: Counsel, spoils: &mut Spoils) {
    spoils.0.retain(|_, since| turn.now < *since + 10 * PATIENCE);
    let able = |it: &&Own| it.role.fights() && it.entity.contains::<Caster>();
    let mut cast = Vec::new();
    for unit in turn.own.iter().filter(able) {
        let is_hero = unit.role == Role::Hero;
        if let Some(action) = is_hero.then(|| (counsel.learn)(turn.world, unit.id)).flatten() {
            turn.act(action);
        }
        if matches!(unit.task.order, Order::Cast { .. }) {
            unit.take();
            continue;
        }
        match turn.habits.shrewd.then(|| (counsel.cast)(turn.world, unit.who())).flatten() {
            // Two casters would choose alike.
            Some(Action::Order { order, .. }) if cast.contains(&order) => {}
            Some(Action::Order { order, .. }) => {
                cast.push(order);
                turn.order([unit], order);
            }
            Some(instant) => turn.act(instant),
            None => {}
        }
        if is_hero && unit.is_free() {
            step_back(turn, unit).or_else(|| spoils.fetch(turn, counsel, unit));
        }
    }
}

fn step_back(turn: &Turn, hero: &Own) -> Option<()> {
    let lately = turn.world.resource::<Tick>().0.saturating_sub(2 * turn.rules.ticks_per_second);
    let harried = turn.habits.shrewd && hero.health.hurt? > lately && hero.health_percent() < FRAIL;
    (harried && !hero.at.within(DETOUR / 2, turn.home))
        .then(|| turn.order([hero], Order::Move(turn.home)))
}

impl Spoils {
    fn fetch(&mut self, turn: &Turn, counsel: Counsel, hero: &Own) -> Option<()> {
        let mut loot = (counsel.loot)(turn.world, hero.who(), DETOUR);
        loot.retain(|&(at, _)| {
            self.0.get(&at.cell()).is_none_or(|since| turn.now < since + PATIENCE)
                && !turn.is_contested(at, DETOUR)
                && turn.comes_to(hero, Area::of(at.cell()))
        });
        let (at, order) = nearest(loot, hero.at, |it| it.0)?;
        self.0.entry(at.cell()).or_insert(turn.now);
        turn.order([hero], order);
        Some(())
    }
}
