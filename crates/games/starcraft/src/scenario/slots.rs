//! Who plays in which of a map's twelve slots.

use anyhow::{Result, ensure};
use muster_formats::chk::{self, Chk};
use muster_math::{Pos, Rng};
use muster_runtime::{Control, Entrant, Setup};

use super::{Mode, NEUTRAL_SLOT, at_pixel};
use crate::ids::faction;

/// The name of the lobby option that can leave a melee's starts to chance.
pub(crate) const STARTS_OPTION: &str = "starts";
/// The slots that can play. The others only own things.
pub(crate) const PLAYERS: u8 = 8;
/// A slot's byte in `OWNR`.
pub(crate) const COMPUTERS: [u8; 2] = [1, 5];
pub(crate) const PEOPLE: [u8; 2] = [2, 6];
pub(crate) const RESCUABLE: u8 = 3;
const NEUTRAL: u8 = 7;
/// A force's flags in `FORC`.
const SHUFFLED: u8 = 1;
pub(crate) const ALLIED: u8 = 2;

pub(crate) fn byte(chk: &Chk, tag: &[u8; 4], at: usize) -> Option<u8> {
    chk.sections.get(tag)?.get(at).copied()
}

pub(crate) fn controller(chk: &Chk, slot: u8) -> u8 {
    byte(chk, b"OWNR", slot.into()).unwrap_or(0)
}

/// The slot that one person playing alone takes.
pub(crate) fn first_person(chk: &Chk) -> u8 {
    (0..PLAYERS).find(|&slot| PEOPLE.contains(&controller(chk, slot))).unwrap_or(0)
}

/// The race that a map fixes for a slot, if it does.
pub(super) fn race(chk: &Chk, slot: u8) -> Option<u8> {
    byte(chk, b"SIDE", slot.into()).filter(|&race| u16::from(race) < faction::COUNT)
}

pub(super) fn start(chk: &Chk, slot: u8) -> Option<Pos> {
    let start =
        chk.units.iter().rfind(|unit| unit.kind == chk::Unit::START && unit.owner == slot)?;
    Some(at_pixel(start.x.min(32 * chk.width - 1), start.y.min(32 * chk.height - 1)))
}

pub(super) fn home(chk: &Chk, slot: u8) -> Pos {
    start(chk, slot).unwrap_or(at_pixel(16 * chk.width, 16 * chk.height))
}

/// In melee, a slot with no start location is an observer's.
pub(super) fn playable(chk: &Chk, mode: Mode) -> Vec<u8> {
    let open = |&slot: &u8| [COMPUTERS, PEOPLE].concat().contains(&controller(chk, slot));
    (0..PLAYERS)
        .filter(open)
        .filter(|&slot| mode == Mode::MapSettings || start(chk, slot).is_some())
        .collect()
}

/// The players of a match and the slot of each: those who asked, and then the map's own.
pub(super) fn cast(chk: &Chk, mode: Mode, setup: &Setup) -> Result<(Vec<Entrant>, Vec<u8>)> {
    let playable = playable(chk, mode);
    // The map's own players have no start, and are cast afresh when a match is restarted.
    let asked = setup.players.iter().filter(|it| it.start.is_some() || mode == Mode::Melee);
    let (mut players, room) = (asked.cloned().collect::<Vec<_>>(), playable.len());
    let count = players.len();
    ensure!(count <= room, "the map has {room} starts, too few for {count} players");
    let attended =
        mode == Mode::MapSettings && players.iter().any(|it| it.control == Control::Person);
    let (mut free, mut slots) = (playable.clone(), vec![0; count]);
    // People choose first, since a map's settings keep some slots for them.
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_key(|&index| attended && players[index].control != Control::Person);
    for index in order {
        let player = &mut players[index];
        let kind = if player.control == Control::Person { PEOPLE } else { COMPUTERS };
        let wished = player.start.and_then(|start| playable.get(start));
        let merit =
            |slot: &u8| (attended && !kind.contains(&controller(chk, *slot)), Some(slot) != wished);
        let place = (0..free.len()).min_by_key(|&place| merit(&free[place])).unwrap_or(0);
        slots[index] = free.remove(place);
        player.start = playable.iter().position(|&slot| slot == slots[index]);
    }
    if mode == Mode::Melee {
        return Ok((players, slots));
    }
    if attended {
        shuffle_forces(chk, &mut slots, setup.seed);
    }
    let owns =
        |slot| chk.units.iter().any(|unit| unit.owner == slot && unit.kind != chk::Unit::START);
    let own = |&slot: &u8| match controller(chk, slot) {
        _ if slot >= PLAYERS => owns(slot) || attended && !chk.triggers.is_empty(),
        RESCUABLE | NEUTRAL => true,
        controller => attended && COMPUTERS.contains(&controller) && free.contains(&slot),
    };
    slots.extend((0..NEUTRAL_SLOT).filter(own));
    players.extend(
        slots[count..]
            .iter()
            .map(|slot| Entrant { name: format!("Player {}", slot + 1), ..Entrant::default() }),
    );
    for (player, &slot) in players.iter_mut().zip(&slots) {
        player.team = force_with(chk, slot, ALLIED).map_or(5 + slot, |force| 1 + force);
        player.colour = byte(chk, b"COLR", slot.into()).filter(|_| slot < PLAYERS).unwrap_or(slot);
        player.faction =
            race(chk, slot).map(|race| faction::id(race.into())).or(player.faction.take());
    }
    Ok((players, slots))
}

/// The force of a slot, if that has a flag.
fn force_with(chk: &Chk, slot: u8, flag: u8) -> Option<u8> {
    let force = byte(chk, b"FORC", slot.into()).filter(|&force| slot < PLAYERS && force < 4)?;
    (byte(chk, b"FORC", 16 + usize::from(force))? & flag != 0).then_some(force)
}

/// Deals those in a force with random starts among its slots that are open to people.
fn shuffle_forces(chk: &Chk, slots: &mut [u8], seed: u64) {
    let force =
        |slot| force_with(chk, slot, SHUFFLED).filter(|_| PEOPLE.contains(&controller(chk, slot)));
    let (mut free, mut chance) = (Vec::from_iter(0..PLAYERS), Rng::new(!seed));
    for slot in slots.iter_mut().filter(|slot| force(**slot).is_some()) {
        let fellows: Vec<_> =
            (0..free.len()).filter(|&it| force(free[it]) == force(*slot)).collect();
        *slot = free.remove(fellows[chance.below(fellows.len() as u32) as usize]);
    }
}

/// A slot of a melee for each player. The set-up does not say which, so nobody can look it up.
pub(super) fn draw_lots(chk: &Chk, players: usize, seed: u64) -> Vec<u8> {
    // The seed itself picks the races.
    let (mut free, mut chance) = (playable(chk, Mode::Melee), Rng::new(!seed));
    (0..players).map(|_| free.remove(chance.below(free.len() as u32) as usize)).collect()
}

/// Whether a slot neither wins nor has to be beaten.
pub(super) fn is_bystander(chk: &Chk, slot: u8) -> bool {
    slot >= PLAYERS || matches!(controller(chk, slot), RESCUABLE | NEUTRAL)
}
