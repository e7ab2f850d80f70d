//! The players as triggers know them: slots, forces, alliances, and who has won.

use bevy_ecs::prelude::*;
use muster_formats::chk::{Chk, SLOTS};
use muster_mechanics::{Outcome, Owner, Owners, Player, Players, army, defeat, hand_over};
use muster_runtime::{Control, Setup};

use super::{codes::group::*, state::Slot, turn::Turn};
use crate::revision::since_0_3;
use crate::scenario::{
    Scenario,
    slots::{self, ALLIED, COMPUTERS, PEOPLE, PLAYERS, RESCUABLE, controller},
};

// A force's other flags in `FORC`.
const SHARES_VICTORY: u8 = 1 << 2;
const SHARES_SIGHT: u8 = 1 << 3;

// What one player is to another.
pub const ENEMY: u16 = 0;
pub const ALLY: u16 = 1;
pub const PARTNER: u16 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Lost,
    Drawn,
}

/// What never changes about the slots.
pub struct Sides {
    owners: [Option<Owner>; SLOTS],
    controls: [u8; PLAYERS as usize],
    forces: [u8; PLAYERS as usize],
    /// How many people are at the controls.
    pub persons: usize,
}

fn byte(chk: &Chk, tag: &[u8; 4], at: usize) -> u8 {
    slots::byte(chk, tag, at).unwrap_or(0)
}

/// The places among a trigger's owners that stand for a slot.
pub fn audiences(chk: &Chk, slot: Slot) -> [usize; 3] {
    let force = FIRST_FORCE + u32::from(byte(chk, b"FORC", slot.into()));
    [slot.into(), ALL as usize, if force <= LAST_FORCE { force } else { ALL } as usize]
}

impl Sides {
    pub fn of(world: &World, chk: &Chk) -> Sides {
        let (scenario, entrants) =
            (world.resource::<Scenario>(), &world.resource::<Setup>().players);
        Sides {
            owners: std::array::from_fn(|slot| scenario.owner_of(slot as Slot)),
            controls: std::array::from_fn(|slot| controller(chk, slot as Slot)),
            forces: std::array::from_fn(|slot| byte(chk, b"FORC", slot)),
            persons: entrants.iter().filter(|it| it.control == Control::Person).count(),
        }
    }

    pub fn every_slot(&self) -> impl Iterator<Item = Slot> + use<> {
        0..SLOTS as Slot
    }

    /// Those who take turns, and can win and lose.
    pub fn contenders(&self) -> impl Iterator<Item = (Slot, Owner)> {
        let slots = (0..PLAYERS).filter(|&slot| self.is_person(slot) || self.is_computer(slot));
        slots.filter_map(|slot| Some((slot, self.owner_of(slot)?)))
    }

    pub fn owner_of(&self, slot: Slot) -> Option<Owner> {
        self.owners[usize::from(slot)]
    }

    pub fn slot_of(&self, owner: Owner) -> Slot {
        self.owners
            .iter()
            .position(|&it| it == Some(owner))
            .map_or(crate::scenario::NEUTRAL_SLOT, |slot| slot as Slot)
    }

    pub fn is_person(&self, slot: Slot) -> bool {
        self.controls.get(usize::from(slot)).is_some_and(|it| PEOPLE.contains(it))
    }

    pub fn is_computer(&self, slot: Slot) -> bool {
        self.controls.get(usize::from(slot)).is_some_and(|it| COMPUTERS.contains(it))
    }
}

impl Turn<'_> {
    fn player(&self, slot: Slot) -> Option<&Player> {
        self.world.resource::<Players>().get(self.sides.owner_of(slot)?)
    }

    pub fn player_mut(&mut self, slot: Slot) -> Option<&mut Player> {
        self.world.resource_mut::<Players>().into_inner().get_mut(self.sides.owner_of(slot)?)
    }

    pub fn is_playing(&self, slot: Slot) -> bool {
        slot < PLAYERS && self.player(slot).is_some_and(|player| !player.defeated)
    }

    pub fn is_undecided(&self) -> bool {
        *self.world.resource::<Outcome>() == Outcome::Open
    }

    /// The slots that a trigger of the current player means.
    pub fn group(&self, group: u32) -> impl Iterator<Item = Slot> + use<> {
        self.group_of(self.me(), group)
    }

    /// The slots whose units it means. Maps count on All Players to take in the neutral ones.
    pub fn holders(&self, group: u32) -> impl Iterator<Item = Slot> + use<> {
        let bystanders =
            PLAYERS..if group == ALL && since_0_3(self.world) { SLOTS as Slot } else { 0 };
        self.group(group).chain(bystanders)
    }

    /// After `trigger_players_pred` in OpenBW.
    pub fn group_of(&self, me: Slot, group: u32) -> impl Iterator<Item = Slot> + use<> {
        let belongs = |slot: Slot| match group {
            ..CURRENT => u32::from(slot) == group,
            CURRENT => slot == me,
            _ if !self.is_playing(slot) => false,
            ALL => true,
            FIRST_FORCE..=LAST_FORCE => {
                u32::from(self.sides.forces[usize::from(slot)]) == group - FIRST_FORCE
            }
            _ if slot == me => false,
            FOES => self.stance(me, slot) == ENEMY,
            ALLIES => self.stance(me, slot) == PARTNER,
            NEUTRALS => self.stance(me, slot) == ALLY,
            RIVALS => self.contends(slot) && !self.are_partners(me, slot),
            _ => false,
        };
        let bits = self.sides.every_slot().filter(|&slot| belongs(slot)).map(|slot| 1 << slot);
        Owners(bits.sum()).iter().map(|bit| bit.0)
    }

    fn contends(&self, slot: Slot) -> bool {
        self.player(slot).is_some_and(|player| !player.bystander)
    }

    fn stance(&self, of: Slot, to: Slot) -> u16 {
        let Some((one, other)) = self.sides.owner_of(of).zip(self.sides.owner_of(to)) else {
            return ENEMY;
        };
        let players = self.world.resource::<Players>();
        // An alliance that was made in the diplomacy screen is a team.
        let shares = self.state.ledgers[usize::from(of)].partners.contains(other)
            || players.allies(one).contains(other);
        if players.foes(one).contains(other) {
            ENEMY
        } else if shares {
            PARTNER
        } else {
            ALLY
        }
    }

    fn are_partners(&self, one: Slot, other: Slot) -> bool {
        self.stance(one, other) == PARTNER && self.stance(other, one) == PARTNER
    }

    /// It binds only the first of the two.
    pub fn set_stance(&mut self, of: Slot, to: Slot, stance: u16) {
        let Some(other) = self.sides.owner_of(to).filter(|_| of != to) else { return };
        let other = Owners::of(other);
        self.state.ledgers[usize::from(of)].partners.set(other, stance == PARTNER);
        self.player_mut(of).into_iter().for_each(|player| player.truce.set(other, stance != ENEMY));
    }

    /// A force's members may be allied without sharing their sight, so none of them is a team.
    pub fn join_forces(&mut self) {
        for (owner, player) in self.world.resource_mut::<Players>().iter_mut() {
            (player.team, player.allies) = (owner.0 + 1, Owners::of(owner));
        }
        for slot in 0..PLAYERS {
            let force = self.sides.forces[usize::from(slot)];
            let flags = byte(self.chk, b"FORC", 16 + usize::from(force));
            for fellow in self.group_of(slot, FIRST_FORCE + u32::from(force.min(4))) {
                if flags & ALLIED != 0 {
                    let stance = if flags & SHARES_VICTORY != 0 { PARTNER } else { ALLY };
                    self.set_stance(slot, fellow, stance);
                }
                if flags & SHARES_SIGHT != 0 {
                    self.share_sight(slot, fellow, true);
                }
            }
        }
    }

    /// Rescuable and neutral players are at peace with everybody.
    pub fn seat_bystanders(&mut self) {
        for slot in self.sides.every_slot() {
            if self.player(slot).is_some_and(|player| player.bystander) {
                self.stand_by(slot, controller(self.chk, slot) == RESCUABLE);
            }
        }
    }

    pub fn stand_by(&mut self, slot: Slot, awaits_rescue: bool) {
        for other in self.sides.every_slot() {
            self.set_stance(slot, other, ALLY);
            self.set_stance(other, slot, ALLY);
        }
        let persons =
            self.sides.contenders().filter(|it| awaits_rescue && self.sides.is_person(it.0));
        let rescuers = Owners(persons.map(|(_, owner)| Owners::of(owner).0).sum());
        self.player_mut(slot)
            .into_iter()
            .for_each(|it| (it.rescuers, it.bystander) = (rescuers, true));
    }

    pub fn share_sight(&mut self, with: Slot, of: Slot, on: bool) {
        let informer = self.sides.owner_of(of).filter(|_| of != with);
        if let Some((player, informer)) = self.player_mut(with).zip(informer) {
            player.informers.set(Owners::of(informer), on);
        }
    }

    /// Carries out a turn's verdicts. A victory ends the match for all, and is shared by partners.
    pub fn pronounce(&mut self) {
        let verdicts = std::mem::take(&mut self.verdicts);
        let with = |wanted| verdicts.iter().filter(move |it| *it.1 == wanted).map(|it| *it.0);
        let is_winner = |slot| {
            let shares = |winner| !verdicts.contains_key(&slot) && self.are_partners(slot, winner);
            with(Verdict::Won).any(|winner| winner == slot || shares(winner))
        };
        let (winners, others): (Vec<_>, Vec<_>) = self
            .sides
            .contenders()
            .partition(|&(slot, _)| self.is_playing(slot) && is_winner(slot));
        if let Some(&(_, first)) = winners.first() {
            // A team of their own, since one that they are in may hold a loser too.
            let team = first.0 + 1 + SLOTS as u8;
            winners.iter().for_each(|it| self.world.resource_mut::<Players>()[it.1].team = team);
            others.iter().for_each(|&(_, owner)| defeat(self.world, owner));
            return self.world.insert_resource(Outcome::Won { team });
        }
        for owner in with(Verdict::Lost).filter_map(|slot| self.sides.owner_of(slot)) {
            defeat(self.world, owner);
            army(self.world, owner)
                .into_iter()
                .for_each(|id| hand_over(self.world, id, Owner::NEUTRAL));
        }
        if with(Verdict::Drawn).next().is_some() || others.iter().all(|it| !self.is_playing(it.0)) {
            self.world.insert_resource(Outcome::Drawn);
        }
    }
}
