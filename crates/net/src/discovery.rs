//! Finding hosts on the LAN: a browser asks by broadcast, and each host's beacon answers.

use std::{
    collections::BTreeMap,
    io,
    net::{IpAddr, SocketAddr},
    ops::Range,
    time::Duration,
};

use crate::{Allowance, DEFAULT_PORT, Network, Socket, socket::drain};

/// A beacon takes the first that is free, so one machine can hold several hosts.
const DISCOVERY_PORTS: Range<u16> = DEFAULT_PORT + 10..DEFAULT_PORT + 14;
const QUESTION: &[u8] = b"MUSTER?1";
const ANSWER: &[u8] = b"MUSTER!1";
/// A question is padded to this size and no answer is longer, so a beacon amplifies nothing.
const SIZE: usize = 512;
const ASK_EVERY: Duration = Duration::from_secs(1);
const FORGET_AFTER: Duration = Duration::from_secs(4);
const MAX_SIGHTINGS: usize = 128;

pub struct Beacon {
    socket: Box<dyn Socket>,
    port: u16,
    answers: Allowance,
}

impl Beacon {
    /// Advertises the server at `address`, on the same interface.
    pub fn bind(network: &dyn Network, address: SocketAddr) -> Option<Beacon> {
        let bind = |port| network.bind(SocketAddr::new(address.ip(), port)).ok();
        let socket = DISCOVERY_PORTS.into_iter().find_map(bind)?;
        Some(Beacon { socket, port: address.port(), answers: Allowance::new(50, 50) })
    }

    pub fn update(&mut self, elapsed: Duration, advert: impl Fn() -> Vec<u8>) {
        self.answers.refill(elapsed);
        drain(&*self.socket, |question, from| {
            if question.len() == SIZE && question.starts_with(QUESTION) && self.answers.spend(1) {
                let answer = [ANSWER, &self.port.to_le_bytes(), &advert()].concat();
                self.socket.send(&answer[..answer.len().min(SIZE)], from);
            }
        });
    }
}

pub struct Sighting {
    pub advert: Vec<u8>,
    pub round_trip: Duration,
    seen_at: Duration,
}

pub struct Browser {
    socket: Box<dyn Socket>,
    target: IpAddr,
    now: Duration,
    asked_at: Option<Duration>,
    pub sightings: BTreeMap<SocketAddr, Sighting>,
}

impl Browser {
    /// `target` is the broadcast address, or that of one machine.
    pub fn open(network: &dyn Network, target: IpAddr) -> io::Result<Browser> {
        let (socket, sightings) = (network.bind_towards((target, 0).into())?, BTreeMap::new());
        Ok(Browser { socket, target, now: Duration::ZERO, asked_at: None, sightings })
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.now += elapsed;
        let round_trip = self.now - self.asked_at.unwrap_or_default();
        drain(&*self.socket, |answer, from| {
            if let Some((port, advert)) =
                answer.strip_prefix(ANSWER).and_then(<[u8]>::split_first_chunk)
                && self.sightings.len() < MAX_SIGHTINGS
            {
                let sighting = Sighting { advert: advert.to_vec(), round_trip, seen_at: self.now };
                self.sightings.insert((from.ip(), u16::from_le_bytes(*port)).into(), sighting);
            }
        });
        self.sightings.retain(|_, sighting| self.now - sighting.seen_at < FORGET_AFTER);
        if self.asked_at.is_none() || round_trip >= ASK_EVERY {
            self.asked_at = Some(self.now);
            let mut question = QUESTION.to_vec();
            question.resize(SIZE, 0);
            for port in DISCOVERY_PORTS {
                self.socket.send(&question, (self.target, port).into());
            }
        }
    }
}
