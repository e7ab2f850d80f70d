//! Who plays in which slot.

use anyhow::{Result, ensure};
use bevy_ecs::prelude::*;
use muster_mechanics::{Owner, Players};
use muster_runtime::{Control, Entrant};

use super::lobby::{Lobby, Seat, control};
use crate::{slots::Slots, space::Space};

/// Above any team that a lobby gives.
const OWN_TEAMS: u8 = 100;

/// The players of a match: those who asked, the map's own, and those who only own things.
pub(super) fn cast(lobby: &Lobby, asked: &[Entrant]) -> Result<(Vec<Entrant>, Slots)> {
    // The map's own players have no start, and are cast afresh when a match is restarted.
    let mut players: Vec<_> = asked.iter().filter(|it| it.start.is_some()).cloned().collect();
    let playable: Vec<_> = lobby.playable().collect();
    let (count, room) = (players.len(), playable.len());
    ensure!(count <= room, "the map has {room} starts, too few for {count} players");
    let attended = !lobby.is_melee && players.iter().any(|it| it.control == Control::Person);
    let (mut free, mut slots) = ((0..room).collect::<Vec<_>>(), vec![0; count]);
    // People choose first, since a map keeps some slots for them.
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_key(|&index| players[index].control != Control::Person);
    for index in order {
        let player = &mut players[index];
        let is_person = player.control == Control::Person;
        let merit = |&place: &usize| {
            let misfit = is_person != (playable[free[place]].control == control::PERSON);
            (attended && is_person && misfit, Some(free[place]) != player.start)
        };
        let start = free.remove((0..free.len()).min_by_key(merit).unwrap_or(0));
        (player.start, slots[index]) = (Some(start), playable[start].slot);
    }
    // A scenario's own sides are part of its story.
    let is_own = |seat: &&Seat| match seat.control {
        control::PERSON => false,
        control::COMPUTER => !lobby.is_melee && (attended || lobby.fixes_races),
        _ => true,
    };
    let vacant = |slots: &[u8], wanted: &mut dyn Iterator<Item = u8>| -> Vec<u8> {
        wanted.filter(|slot| !slots.contains(slot)).collect()
    };
    slots.extend(vacant(&slots, &mut lobby.seats.iter().filter(is_own).map(|seat| seat.slot)));
    let playing = slots.len();
    // A script may give units to any slot.
    let is_used =
        |slot: &u8| !lobby.is_melee || *slot == lobby.players || lobby.seat(*slot).is_some();
    slots.extend(vacant(&slots, &mut (0..lobby.players + Slots::PASSIVE).filter(is_used)));
    players.extend(slots[count..].iter().map(|&slot| stand_in(lobby, slot)));
    for (player, seat) in
        players.iter_mut().zip(&slots).filter_map(|(it, &slot)| Some((it, lobby.seat(slot)?)))
    {
        if lobby.fixes_races || player.start.is_none() {
            player.faction = seat.race.map(Into::into).or(player.faction.take());
        }
        if lobby.fixes_teams || !lobby.is_melee {
            player.colour = seat.slot;
        }
        if lobby.fixes_teams {
            player.team = seat.force.map_or(OWN_TEAMS + seat.slot, |force| force + 1);
        }
    }
    Ok((players, Slots { slots, playing, players: lobby.players }))
}

fn stand_in(lobby: &Lobby, slot: u8) -> Entrant {
    let name = match (slot.checked_sub(lobby.players), lobby.seat(slot)) {
        (Some(Slots::HOSTILE), _) => "Creeps".into(),
        (Some(_), _) => "Neutral".into(),
        (None, Some(seat)) if !seat.name.is_empty() => seat.name.clone(),
        (None, _) => format!("Player {}", slot + 1),
    };
    // The neutral colour follows the 24 of the players.
    let colour = if slot < lobby.players { slot } else { 24 };
    Entrant { name, team: OWN_TEAMS + slot, colour, ..Entrant::default() }
}

/// Gives each player a home, and keeps those who take no part out of the contest.
pub(super) fn seat(world: &mut World, lobby: &Lobby) {
    let (slots, space) = (world.resource::<Slots>().clone(), *world.resource::<Space>());
    let players = world.resource_mut::<Players>().into_inner();
    for (owner, &slot) in (0..).map(Owner).zip(&slots.slots) {
        let seat = lobby.seat(slot);
        let [x, y] = seat.map_or([0.0; 2], |seat| seat.start);
        let is_quiet =
            slot > lobby.players || seat.is_some_and(|it| it.control > control::COMPUTER);
        players[owner].home = space.pos(x, y).cell();
        players[owner].bystander = is_quiet || !slots.is_playing(owner);
        for other in (0..players.count() as u8).map(Owner).filter(|&it| is_quiet && it != owner) {
            players.make_truce(owner, other);
        }
    }
}
