//! Who plays what. The host decides it, and everybody has a copy.

use std::collections::BTreeMap;

use muster_mechanics::{Owner, Terms};
use muster_runtime::{Control, Level};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub name: String,
    pub stage: Stage,
    pub terms: Terms,
    /// As [`Setup::options`](muster_runtime::Setup::options) will have them.
    pub options: BTreeMap<String, String>,
    /// The tick of the save that it goes on from. A save fixes the map and the slots.
    pub resumed_at: Option<u32>,
    /// When the match starts, the empty ones are removed. From then on an index is an [`Owner`].
    pub slots: Vec<Slot>,
    pub members: Vec<Member>,
    pub paused_by: Option<MemberId>,
    /// Who is holding up the match.
    pub waiting_for: Vec<MemberId>,
    /// The match runs as fast as its players can follow.
    pub unpaced: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Lobby,
    Playing,
    /// The host issues no more turns.
    Over,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub occupant: Occupant,
    /// With none, the seed picks one.
    pub faction: Option<String>,
    pub team: u8,
    pub colour: u8,
    pub start: usize,
    /// Who plays it while its people are away.
    pub stand_in: Option<StandIn>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    /// For people. If several sit in it, they share its army.
    #[default]
    Open,
    Closed,
    Idle,
    Computer(Level),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StandIn {
    Computer,
    /// The people of this slot command both armies.
    Ally(usize),
    /// The match goes on, and the army gets no orders.
    Nobody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    /// One line of plain text, unlike any other member's.
    pub name: String,
    /// A spectator has none.
    pub slot: Option<usize>,
    pub ready: bool,
    pub attendance: Attendance,
    pub pauses_left: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attendance {
    /// Getting the map or a mod.
    Fetching,
    /// Loading a snapshot, or running the turns since.
    CatchingUp,
    Present,
    /// Not connected. The slot is kept.
    Away,
}

impl MemberId {
    /// The person at the host, if there is one.
    pub const HOST: MemberId = MemberId(0);
}

impl From<Control> for Occupant {
    fn from(control: Control) -> Occupant {
        match control {
            Control::Idle => Occupant::Idle,
            Control::Person => Occupant::Open,
            Control::Computer(level) => Occupant::Computer(level),
        }
    }
}

impl Room {
    pub const MAX_SLOTS: usize = 16;
    pub const MAX_MEMBERS: usize = 48;
    pub const PAUSES: u8 = 3;

    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub(crate) fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    pub fn name_of(&self, id: MemberId) -> &str {
        self.member(id).map_or("The host", |member| &member.name)
    }

    pub fn slot_of(&self, id: MemberId) -> Option<usize> {
        self.member(id)?.slot
    }

    pub fn seated(&self, slot: usize) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.slot == Some(slot))
    }

    /// The slots for people in which nobody sits.
    pub fn vacancies(&self) -> impl Iterator<Item = usize> {
        (0..self.slots.len()).filter(|&slot| {
            self.slots[slot].occupant == Occupant::Open && self.seated(slot).next().is_none()
        })
    }

    /// Whether a member's commands count for an army: their own, or one handed to them.
    pub fn commands(&self, id: MemberId, army: Owner) -> bool {
        let stand_in = self.slots.get(army.index()).and_then(|slot| slot.stand_in);
        self.slot_of(id)
            .is_some_and(|own| own == army.index() || stand_in == Some(StandIn::Ally(own)))
    }

    /// Why the match cannot start yet.
    pub fn objection(&self) -> Option<String> {
        let mut players = self.members.iter().filter(|member| member.slot.is_some());
        let unready = players.find_map(|Member { id, name, ready, attendance, .. }| {
            if *attendance != Attendance::Present {
                return Some(format!("{name} does not have the map and the mods yet"));
            }
            (!ready && *id != MemberId::HOST).then(|| format!("{name} is not ready"))
        });
        let mut teams = self.entered().map(|(_, slot)| slot.team);
        let opposed = teams.next().is_some_and(|first| teams.any(|team| team != first));
        let lonely = !opposed && self.resumed_at.is_none();
        unready.or(lonely.then(|| "A match needs two teams".to_owned()))
    }

    /// The slots that will be in the match.
    pub(crate) fn entered(&self) -> impl Iterator<Item = (usize, &Slot)> {
        self.slots.iter().enumerate().filter(|(index, slot)| match slot.occupant {
            Occupant::Open => self.resumed_at.is_some() || self.seated(*index).next().is_some(),
            occupant => occupant != Occupant::Closed,
        })
    }

    /// Whether it is safe to index and to show. A peer checks this of every copy.
    pub(crate) fn is_sound(&self) -> bool {
        let exists = |slot: usize| slot < self.slots.len();
        self.slots.len() <= Owner::LIMIT
            && self.members.len() <= Room::MAX_MEMBERS
            && self.name == plain(&self.name, MAX_LINE)
            && self.options.iter().all(|(_, value)| *value == plain(value, MAX_LINE))
            && self.members.iter().all(|member| {
                member.slot.is_none_or(exists) && member.name == plain(&member.name, MAX_LINE)
            })
            && self.slots.iter().all(|slot| match slot.stand_in {
                Some(StandIn::Ally(ally)) => exists(ally),
                _ => true,
            })
    }
}

pub(crate) const MAX_NAME: usize = 24;
pub(crate) const MAX_LINE: usize = 240;

/// One line of up to `limit` characters, with none that steers a terminal or the text's direction.
pub(crate) fn plain(text: &str, limit: usize) -> String {
    let steers = |it: char| matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = text.chars().map(|it| if it.is_control() || steers(it) { ' ' } else { it });
    shown.take(limit).collect::<String>().trim().to_owned()
}
