use std::{
    collections::BTreeMap,
    net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use muster_map::Map;
use muster_mechanics::{Command, Owner};
use muster_runtime::{Game, Match};
use muster_sim::Phase;

use crate::{
    DEFAULT_PORT, Local, MemberId, Notice, Presence, Request, Room, Stage, Status,
    host::Host,
    peer::Peer,
    protocol::{Packed, Up},
};

/// The most ticks between two updates, so that one who catches up still draws and answers.
const BURST: u32 = 40;
const PRESENCE_EVERY: Duration = Duration::from_millis(100);
/// An unchanged presence is sent this often, as it may have been lost.
const PRESENCE_REPEAT: Duration = Duration::from_secs(1);

pub enum Opening {
    /// As [`Game::open_map`] takes it.
    Map(String),
    /// A match to go on with, such as one that was loaded from a save.
    Resume(Box<Match>),
}

pub struct Hosting {
    pub address: SocketAddr,
    /// What the LAN list calls it, if not by the host's name.
    pub title: Option<String>,
    pub opening: Opening,
    pub seed: u64,
    /// Empty for none.
    pub password: String,
    /// Nobody sits at the host, which is then no member.
    pub dedicated: bool,
    pub unpaced: bool,
    /// How long a slot may hold up the match before the computer stands in.
    pub patience: Duration,
}

impl Hosting {
    /// On every interface at the default port, with a fresh seed.
    pub fn new(opening: Opening) -> Hosting {
        Hosting {
            address: (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            title: None,
            opening,
            seed: u64::from_le_bytes(muster_net::random_bytes()),
            password: String::new(),
            dedicated: false,
            unpaced: false,
            patience: Duration::from_secs(60),
        }
    }
}

/// What the host and a peer both know.
pub(crate) struct Common {
    pub local: Local,
    pub game: Arc<dyn Game>,
    pub status: Status,
    pub me: MemberId,
    pub room: Room,
    pub map: Option<Arc<Map>>,
    pub current: Option<Match>,
    pub notices: Vec<Notice>,
    pub round_trips: BTreeMap<MemberId, u16>,
    pub presences: BTreeMap<MemberId, Presence>,
}

enum End {
    Host(Box<Host>),
    Peer(Box<Peer>),
}

/// A network game from the lobby to the end, at the host or at a peer.
///
/// Each frame, call [`update`](Self::update), then [`advance`](Self::advance) until it returns
/// false, and read the [notices](Self::take_notices). That holds in menus and in pauses too.
pub struct Session {
    common: Common,
    end: End,
    burst: u32,
    /// The last presence that was sent, and its age.
    shown: (Presence, Duration),
}

impl Session {
    pub fn host(local: Local, hosting: Hosting) -> Result<Session> {
        let mut common = Common::new(local, Status::Joined);
        let host = Host::open(&mut common, hosting)?;
        Ok(Session::new(common, End::Host(Box::new(host))))
    }

    /// Tries for ten seconds. One who has a slot at that address returns to it.
    pub fn join(local: Local, address: SocketAddr, password: &str) -> Result<Session> {
        let peer = Peer::dial(&local, address, password)?;
        Ok(Session::new(Common::new(local, Status::Connecting), End::Peer(Box::new(peer))))
    }

    fn new(common: Common, end: End) -> Session {
        Session { common, end, burst: 0, shown: Default::default() }
    }

    /// Lets real time pass, and deals with what has arrived.
    pub fn update(&mut self, elapsed: Duration) {
        self.burst = BURST;
        self.shown.1 += elapsed;
        match &mut self.end {
            _ if matches!(self.common.status, Status::Ended(_)) => {}
            End::Host(host) => host.update(&mut self.common, elapsed),
            End::Peer(peer) => peer.update(&mut self.common, elapsed),
        }
        let Common { room, me, presences, .. } = &mut self.common;
        presences.retain(|&id, _| {
            let present = |it: &crate::Member| it.attendance == crate::Attendance::Present;
            room.member(id).is_some_and(present) && room.slot_of(id) == room.slot_of(*me)
        });
    }

    /// Runs a tick if one is due, calling `after` as each phase ends. If none is, it sends what is
    /// waiting to be sent and returns false.
    pub fn advance(&mut self, after: impl FnMut(Phase)) -> bool {
        let may_run = self.burst > 0 && !matches!(self.common.status, Status::Ended(_));
        self.burst = self.burst.saturating_sub(1);
        let ran = match &mut self.end {
            _ if !may_run => false,
            End::Host(host) => host.advance(&mut self.common, after),
            End::Peer(peer) => peer.advance(&mut self.common, after),
        };
        match &mut self.end {
            _ if ran => {}
            End::Host(host) => host.flush(&self.common),
            End::Peer(peer) => peer.flush(),
        }
        ran
    }

    /// How much of the time to the next tick has passed, from 0 to 1.
    pub fn tick_fraction(&self) -> f32 {
        match &self.end {
            End::Host(host) => host.tick_fraction(),
            End::Peer(peer) => peer.follower().tick_fraction(),
        }
    }

    /// The host drops a command for an army that this member does not [command](Room::commands).
    pub fn submit(&mut self, command: Command) {
        self.tell_host(Up::Command(Packed::new(command)));
    }

    pub fn request(&mut self, request: Request) {
        self.tell_host(Up::Request(request));
    }

    /// Call it every frame. It sends little, and nothing unless the army is shared.
    pub fn show(&mut self, mut presence: Presence) {
        presence.selection.truncate(Presence::MAX_SELECTION);
        let (room, (last, age)) = (&self.common.room, &self.shown);
        let shared = room.slot_of(self.me()).is_some_and(|slot| room.seated(slot).count() > 1);
        if shared && *age >= if presence == *last { PRESENCE_REPEAT } else { PRESENCE_EVERY } {
            self.shown = (presence.clone(), Duration::ZERO);
            self.tell_host(Up::Presence(presence));
        }
    }

    fn tell_host(&mut self, message: Up) {
        match &mut self.end {
            End::Host(host) => host.heed(&mut self.common, MemberId::HOST, message),
            End::Peer(peer) => peer.send(&message),
        }
    }

    /// Agrees to what [`Status::Offered`] lists.
    pub fn accept_download(&mut self) {
        if let End::Peer(peer) = &mut self.end {
            peer.accept_download();
        }
    }

    /// Says goodbye. To the others, a session that is only dropped looks like a crash.
    pub fn leave(mut self) {
        match &mut self.end {
            End::Host(host) => host.close(),
            End::Peer(peer) => peer.close("has left"),
        }
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.common.notices)
    }

    pub fn status(&self) -> &Status {
        &self.common.status
    }

    pub fn room(&self) -> &Room {
        &self.common.room
    }

    pub fn me(&self) -> MemberId {
        self.common.me
    }

    pub fn is_host(&self) -> bool {
        matches!(self.end, End::Host(_))
    }

    /// Where the host listens.
    pub fn address(&self) -> SocketAddr {
        match &self.end {
            End::Host(host) => host.address(),
            End::Peer(peer) => peer.address,
        }
    }

    /// This member's army in the match. A spectator has none.
    pub fn owner(&self) -> Option<Owner> {
        let slot = self.room().slot_of(self.me()).filter(|_| self.room().stage != Stage::Lobby);
        slot.map(|slot| Owner(slot as u8))
    }

    /// The game with the host's packs. Take rules and art from this one while the session lasts.
    pub fn game(&self) -> &Arc<dyn Game> {
        &self.common.game
    }

    /// The lobby's map, once it is here.
    pub fn map(&self) -> Option<&Arc<Map>> {
        self.common.map.as_ref()
    }

    /// There is one from the first [`Notice::Loaded`] on.
    pub fn current(&self) -> Option<&Match> {
        self.common.current.as_ref()
    }

    /// For recording and for routes. To submit to it or advance it would cause a desync.
    pub fn current_mut(&mut self) -> Option<&mut Match> {
        self.common.current.as_mut()
    }

    /// Between a member and the host.
    pub fn round_trip(&self, id: MemberId) -> Duration {
        Duration::from_millis(self.common.round_trips.get(&id).copied().unwrap_or(0).into())
    }

    /// Of the others who share this member's army.
    pub fn presences(&self) -> &BTreeMap<MemberId, Presence> {
        &self.common.presences
    }

    /// Whether some of this member's commands have yet to be run.
    pub fn has_commands_in_flight(&self) -> bool {
        match &self.end {
            End::Host(host) => host.has_commands_waiting(),
            End::Peer(peer) => peer.follower().in_flight > 0,
        }
    }

    /// The host has finished the match, and this peer has run all its turns. At the host: every
    /// peer has then left.
    pub fn is_over(&self) -> bool {
        self.room().stage == Stage::Over
            && match &self.end {
                End::Host(host) => host.is_deserted(),
                End::Peer(peer) => peer.follower().has_caught_up(),
            }
    }
}

impl Common {
    fn new(local: Local, status: Status) -> Common {
        Common {
            game: local.game.clone(),
            local,
            status,
            me: MemberId::HOST,
            room: Room::default(),
            map: None,
            current: None,
            notices: Vec::new(),
            round_trips: BTreeMap::new(),
            presences: BTreeMap::new(),
        }
    }
}

/// Reads `HOST` or `HOST:PORT`.
pub fn resolve(address: &str) -> Result<SocketAddr> {
    if let Ok(ip) = address.parse::<IpAddr>() {
        return Ok((ip, DEFAULT_PORT).into());
    }
    let found = match address.contains(':') {
        true => address.to_socket_addrs(),
        false => (address, DEFAULT_PORT).to_socket_addrs(),
    };
    let best = found.with_context(|| address.to_owned())?.min_by_key(SocketAddr::is_ipv6);
    best.with_context(|| format!("{address}: there is no such host"))
}
