//! What one slot grants another, in terms of the shared allies, truces and rescuers.

use muster_mechanics::{Owner, Owners, Players};

use super::{events, run::Run};
use crate::slots::Slots;

// As `alliancetype` numbers them.
pub(super) const PASSIVE: i32 = 0;
const VISION: i32 = 5;
const RESCUABLE: i32 = 8;

impl Run<'_> {
    pub fn grants(&mut self, from: u8, to: u8, what: i32) -> Option<bool> {
        let (giver, taker, players) = (self.owner(from), self.owner(to), self.get::<Players>());
        Some(match what {
            _ if from == to => true,
            // A slot that the match does not have is nobody's friend.
            _ if self.slot(giver) != from || self.slot(taker) != to => false,
            PASSIVE => taker == Owner::NEUTRAL || !players.foes(giver).contains(taker),
            VISION => players
                .get(taker)
                .is_some_and(|it| it.allies.contains(giver) || it.informers.contains(giver)),
            RESCUABLE => players.get(giver)?.rescuers.contains(taker),
            _ => match self.side(from)?.grants.get(&what) {
                Some(slots) => slots >> to & 1 != 0,
                None => what < VISION && self.get::<Players>().allies(giver).contains(taker),
            },
        })
    }

    /// The engine's allies are at peace and share their sight, both ways. Less than that is a truce.
    pub fn grant(&mut self, from: u8, to: u8, what: i32, on: bool) -> Option<()> {
        if from == to || self.grants(from, to, what) == Some(on) {
            return None;
        }
        let (giver, taker) = (self.owner(from), self.owner(to));

        let players = self.get_mut::<Players>();
        players.get(giver).and(players.get(taker))?;
        let pairs = [(giver, taker), (taker, giver)];
        for (one, other) in pairs.into_iter().filter(|_| matches!(what, PASSIVE | VISION)) {
            if players[one].allies.contains(other) {
                players[one].allies.remove(other);
                players[one].truce.insert(other);
                players[one].informers.insert(other);
            }
        }
        match what {
            PASSIVE => players[giver].truce.set(Owners::of(taker), on),
            VISION => players[taker].informers.set(Owners::of(giver), on),
            RESCUABLE => players[giver].rescuers.set(Owners::of(taker), on),
            _ => {
                let usual = (0..self.get::<Slots>().count())
                    .filter(|&it| self.grants(from, it, what) == Some(true));
                let slots = usual.fold(0, |slots, slot| slots | 1 << slot) ^ 1 << to;
                self.side(from)?.grants.insert(what, slots);
            }
        }
        let players = self.get_mut::<Players>();
        if pairs.iter().all(|&(one, other)| {
            players[one].truce.contains(other) && players[one].informers.contains(other)
        }) {
            pairs.into_iter().for_each(|(one, other)| players[one].allies.insert(other));
        }
        events::raise_for_player(self, events::ALLIANCE_CHANGED, from, &[]);
        Some(())
    }
}
