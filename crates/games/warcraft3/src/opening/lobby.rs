//! What a map says of its slots before anybody sits down.

use std::sync::Arc;

use muster_formats::w3map::W3Map;
use muster_jass::Program;

/// The ids of the factions, as maps number them from 1.
pub(crate) const RACES: [&str; 4] = ["human", "orc", "undead", "nightelf"];
/// Flags of the map's description.
const MELEE: u32 = 4;
const FIXED_SETTINGS: u32 = 0x20;
const OWN_FORCES: u32 = 0x40;
/// Flags of a force: its members are allies, or win together.
const ALLIED: u32 = 3;
const MOST_SLOTS: u8 = 24;

/// As `mapcontrol` numbers them.
pub(crate) mod control {
    pub const PERSON: i32 = 0;
    pub const COMPUTER: i32 = 1;
    pub const RESCUABLE: i32 = 2;
    pub const NEUTRAL: i32 = 3;
    pub const CREEP: i32 = 4;
    pub const NONE: i32 = 5;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Seat {
    pub slot: u8,
    pub control: i32,
    pub name: String,
    pub race: Option<&'static str>,
    /// The force that it is allied with.
    pub force: Option<u8>,
    pub start: [f32; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lobby {
    /// In the order of their slots.
    pub seats: Vec<Seat>,
    /// The map changes nothing in the standard game.
    pub is_melee: bool,
    pub fixes_races: bool,
    pub fixes_teams: bool,
    /// How many slots come before the neutral ones.
    pub players: u8,
}

impl Lobby {
    pub fn of(map: &W3Map) -> Lobby {
        let info = &map.info;
        let known = info.players.iter().filter(|player| player.slot < MOST_SLOTS.into());
        let seats = known.map(|player| Seat {
            slot: player.slot as u8,
            control: match player.controller {
                1 => control::PERSON,
                2 => control::COMPUTER,
                4 => control::RESCUABLE,
                _ => control::NEUTRAL,
            },
            name: crate::text::plain(map.text(&player.name)),
            race: RACES.get((player.race as usize).wrapping_sub(1)).copied(),
            force: (0..MOST_SLOTS)
                .zip(&info.forces)
                .find(|(_, it)| it.players >> player.slot & 1 != 0)
                .filter(|(_, it)| it.flags & ALLIED != 0)
                .map(|it| it.0),
            start: player.start,
        });
        let mut seats: Vec<_> = seats.collect();
        seats.sort_by_key(|seat| seat.slot);
        seats.dedup_by_key(|seat| seat.slot);
        let is_wide = info.has_24_slots() || seats.iter().any(|it| it.slot >= MOST_SLOTS / 2);
        Lobby {
            seats,
            is_melee: info.flags & MELEE != 0,
            fixes_races: info.flags & FIXED_SETTINGS != 0,
            fixes_teams: info.flags & OWN_FORCES != 0,
            players: if is_wide { MOST_SLOTS } else { MOST_SLOTS / 2 },
        }
    }

    /// A `common.j` from before version 1.29 has twelve slots, whatever the map was made for.
    pub fn fitted_to(mut self, program: Option<Arc<Program>>) -> Lobby {
        let Some(program) = program else { return self };
        if program.natives().all(|name| name != "GetPlayerNeutralPassive") {
            self.players = MOST_SLOTS / 2;
            self.seats.retain(|seat| seat.slot < MOST_SLOTS / 2);
        }
        if self.seats.is_empty() {
            self.seats = super::config::seats(&program, self.players);
        }
        self
    }

    pub fn playable(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|it| matches!(it.control, control::PERSON | control::COMPUTER))
    }

    pub fn seat(&self, slot: u8) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.slot == slot)
    }
}
