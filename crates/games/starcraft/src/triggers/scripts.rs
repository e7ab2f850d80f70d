//! The "AI scripts" that triggers run, by their four letters (Chkdraft's `sc.h` lists them).
//!
//! Most set a town to work, and the shared computer player stands in for those. The rest are
//! really further actions, and are carried out as such.

use bevy_ecs::prelude::*;
use muster_ai::{Level, Sentry, level, set_level};
use muster_math::{CELL, Pos};
use muster_mechanics::{
    Crowd, Hold, Order, Orders, Players, Rules, Target, Units, order_units, rules::AbilityId,
};
use muster_sim::{Dice, Ids, SimId};
use serde::{Deserialize, Serialize};

use super::{
    codes::{class, group},
    roll::{Member, Query},
    sides::{ALLY, ENEMY},
    state::Slot,
    turn::Turn,
};
use crate::{ids::ability, troops::on_map};

/// Frames between two looks for rovers with nothing to do.
const SPUR_PERIOD: u32 = 32;
/// How far a roaming unit goes at a time. A guess.
const ROAMING: i32 = 8 * CELL;

#[derive(Clone, Copy)]
pub enum Script {
    Town(Level),
    /// A hint to the retail computer player, which ours has no use for.
    Advice,
    Sight(Slot, bool),
    Rove(Rover),
    AwaitRescue,
    Stance(u16),
    Board {
        bunker: bool,
    },
    Unload,
    MarkWaypoint,
    Patrol,
    Cast(AbilityId),
}

/// A unit that finds its own next order.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Rover {
    /// It seeks out the nearest enemy, seen or not.
    Hunting,
    Roaming,
}

impl Script {
    pub fn named(name: [u8; 4]) -> Script {
        match &name {
            [sign @ (b'+' | b'-'), b'V', b'i', slot @ b'0'..=b'7'] => {
                Script::Sight(slot - b'0', *sign == b'+')
            }
            b"Suic" | b"SuiR" => Script::Rove(Rover::Hunting),
            b"JYDg" => Script::Rove(Rover::Roaming),
            b"Rscu" => Script::AwaitRescue,
            b"Enmy" => Script::Stance(ENEMY),
            b"Ally" => Script::Stance(ALLY),
            b"EnBk" | b"EnTr" => Script::Board { bunker: name[2] == b'B' },
            b"ExTr" => Script::Unload,
            b"StTg" => Script::MarkWaypoint,
            b"StPt" => Script::Patrol,
            b"NuHe" => Script::Cast(ability::NUCLEAR_STRIKE),
            b"DWHe" => Script::Cast(ability::DISRUPTION_WEB),
            b"ReHe" => Script::Cast(ability::RECALL),
            b"ClrC" | b"VluA" | b"HaHe" | b"MvTe" => Script::Advice,
            [_, b'L', b'O', _] | [_, b'A', b'R', _] => Script::Town(Level::Easy),
            [_, b'H', b'I', _] | [_, b'S', b'U', _] | [_, b'M', b'C', _] => {
                Script::Town(Level::Hard)
            }
            _ => Script::Town(Level::Normal),
        }
    }
}

impl Turn<'_> {
    pub fn run_script(&mut self, name: u32, location: Option<u32>) -> Option<()> {
        let (me, at) = (self.me(), location.and_then(|it| self.centre(it)));
        let owner = self.sides.owner_of(me)?;
        let query = |class| Query { class, location, unfinished: false };
        let men = |turn: &Turn| -> Vec<_> {
            turn.find(me, query(class::MEN)).filter(|it| it.carrier.is_none()).collect()
        };
        match Script::named(name.to_le_bytes()) {
            Script::Sight(of, on) => self.share_sight(me, of, on),
            Script::Stance(stance) => {
                let is_there = |&slot: &Slot| self.find(slot, query(class::ANY)).next().is_some();
                let there: Vec<_> = self.group(group::ALL).filter(is_there).collect();
                there.into_iter().for_each(|slot| self.set_stance(me, slot, stance));
            }
            // Only the computer's own units obey the others.
            _ if !self.sides.is_computer(me) => {}
            Script::Town(wanted) if level(self.world, owner).is_none() => {
                self.post_sentries(me);
                at.into_iter()
                    .for_each(|at| self.world.resource_mut::<Players>()[owner].home = at.cell());
                set_level(self.world, owner, Some(wanted));
            }
            Script::Town(_) | Script::Advice => {}
            Script::Rove(rover) => {
                let rules = self.world.resource::<Rules>().clone();
                let is_fit = |it: &Member| {
                    matches!(rover, Rover::Roaming) || !rules.units[usize::from(it.row)].is_worker()
                };
                for member in men(self).into_iter().filter(is_fit) {
                    self.world.attach(member.id, (rover, Sentry));
                }
            }
            Script::AwaitRescue => {
                self.stand_by(me, true);
                set_level(self.world, owner, None);
            }
            Script::Board { bunker } => {
                men(self).into_iter().for_each(|it| _ = self.board(it, bunker))
            }
            Script::Unload => {
                for member in self.find(me, query(class::ANY)).collect::<Vec<_>>() {
                    if self
                        .world
                        .unit::<Hold>(member.id)
                        .is_some_and(|it| !it.passengers.is_empty())
                    {
                        self.send(vec![member.id], Order::Unload(member.at));
                    }
                }
            }
            Script::MarkWaypoint => self.state.waypoint = at?,
            Script::Patrol => {
                let patrol = Order::Patrol(self.state.waypoint);
                self.send(men(self).iter().map(|it| it.id).collect(), patrol);
            }
            Script::Cast(spell) => self.cast(spell, at?)?,
        }
        Some(())
    }

    /// What the map has placed stays where it is. The computer attacks with what it makes.
    fn post_sentries(&mut self, slot: Slot) {
        let rules = self.world.resource::<Rules>().clone();
        let men = self.find(slot, Query { class: class::MEN, location: None, unfinished: false });
        let is_guard = |it: &Member| {
            let def = &rules.units[usize::from(it.row)];
            !def.is_worker() && def.feeds == 0 && def.supply > 0
        };
        for guard in men.filter(is_guard).collect::<Vec<_>>() {
            self.world.attach(guard.id, Sentry);
        }
    }

    fn board(&mut self, member: Member, bunker: bool) -> Option<()> {
        let class = if bunker { class::BUILDINGS } else { class::MEN };
        let all = self.find(self.me(), Query { class, location: None, unfinished: false });
        let rules = self.world.resource::<Rules>();
        let has_room = |it: &Member| {
            let aboard = self.world.unit::<Hold>(it.id).map(|hold| hold.passengers.len());
            it.id != member.id
                && aboard.is_some_and(|count| count < rules.units[usize::from(it.row)].hold.into())
        };
        let carrier = all.filter(has_room).min_by_key(|it| it.at.distance(member.at))?;
        self.send(vec![member.id], Order::Board(carrier.id));
        Some(())
    }

    fn cast(&mut self, ability: AbilityId, at: Pos) -> Option<()> {
        let rules = self.world.resource::<Rules>();
        let knows = |it: &Member| {
            rules.units[usize::from(it.row)].abilities.iter().any(|known| **known == ability)
        };
        let men =
            self.find(self.me(), Query { class: class::MEN, location: None, unfinished: false });
        let caster = men.filter(knows).min_by_key(|it| it.at.distance(at))?;
        self.send(vec![caster.id], Order::Cast { ability, target: Target::Ground(at) });
        Some(())
    }

    fn send(&mut self, units: Vec<SimId>, order: Order) {
        order_units(self.world, units, order, false);
    }

    pub fn spur_rovers(&mut self) {
        if !self.now.is_multiple_of(SPUR_PERIOD) {
            return;
        }
        let world = &*self.world;
        let rover = |id| {
            let rover = *world.unit::<Rover>(id)?;
            world.unit::<Orders>(id)?.is_idle().then_some((rover, world.who(id)?))
        };
        for (rover, who) in world.resource::<Ids>().living().filter_map(rover).collect::<Vec<_>>() {
            let goal = match rover {
                Rover::Roaming => {
                    let mut dice = self.world.resource_mut::<Dice>();
                    let [x, y] = [(); 2].map(|()| dice.below(2 * ROAMING as u32) as i32 - ROAMING);
                    Some(on_map(self.world, who.at + Pos::new(x, y)))
                }
                Rover::Hunting => {
                    let foes = self.world.resource::<Players>().foes(who.owner);
                    let bodies = self.world.resource::<Crowd>().bodies().iter();
                    let prey = bodies.filter(|it| foes.contains(it.owner) && !it.unseen);
                    prey.min_by_key(|it| ((it.at - who.at).length_squared(), it.id)).map(|it| it.at)
                }
            };
            goal.into_iter().for_each(|goal| self.send(vec![who.id], Order::AttackMove(goal)));
        }
    }
}
