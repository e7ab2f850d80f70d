//! One end of a connection: `renet` channels, with their packets bundled into few datagrams.

use std::{collections::VecDeque, fmt, sync::Arc, time::Duration};

use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};
use renetcode::NETCODE_MAX_PAYLOAD_BYTES;
use serde::{Deserialize, Serialize};

use crate::{
    Allowance,
    pieces::{Assembly, PIECE, piece},
    screening,
};

/// Silence for this long ends a connection.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(10);
/// Never changes, so that releases that differ can still connect and say so.
pub(crate) const PROTOCOL: u64 = u64::from_le_bytes(*b"MUSTERNP");
/// The most pieces that a server holds while it waits for an earlier one.
const MAX_EARLY: u64 = 8192;
const RESEND: Duration = Duration::from_millis(250);
/// A little over a tick, so that in a match every receipt travels with a turn.
const RECEIPT_DELAY: Duration = Duration::from_millis(70);
const CHANNEL_MEMORY: usize = 4 << 20;
/// Bulk bytes in flight. More would overflow the receiver's socket.
const BULK_WINDOW: usize = 64 << 10;
/// For each of these that the share of lost datagrams exceeds, small packets are sent once more.
const LOSS_STEPS: [f32; 2] = [0.015, 0.05];
const REPEATED_BYTES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Reliable and in order.
    Prompt,
    /// Reliable and in order, and never in the way of the others. Only a server sends on it.
    Bulk,
    /// May be lost. A message of over 1,000 bytes always is.
    Fleeting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Silent,
    Closed,
    Malformed,
    Oversized,
    Flooding,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Fault::Silent => "no answer",
            Fault::Closed => "the connection was closed",
            Fault::Malformed => "a malformed packet",
            Fault::Oversized => "an oversized message",
            Fault::Flooding => "too much traffic",
        })
    }
}

#[derive(Serialize, Deserialize)]
struct Datagram<'a> {
    /// Gaps in it show loss.
    count: u8,
    /// The sender's clock in milliseconds.
    stamp: [u8; 2],
    /// The last stamp that the sender received, plus the time for which it held it.
    echo: Option<[u8; 2]>,
    #[serde(borrow)]
    packets: Vec<&'a [u8]>,
}

pub struct Connection {
    channels: RenetClient,
    assemblies: [Assembly; 2],
    /// Each parcel, and how much of it has been handed to the channel.
    parcels: VecDeque<(Arc<[u8]>, usize)>,
    /// How much the other end may send. A client takes what its server gives.
    intake: Option<Allowance>,
    pieces_read: u64,
    fault: Option<Fault>,
    now: Duration,
    heard_at: Duration,
    flushed_at: Duration,
    has_heard: bool,
    has_news: bool,
    sent: u8,
    received: u8,
    their_stamp: Option<u16>,
    round_trip: Option<Duration>,
    loss: f32,
    /// The packets of the last few flushes.
    repeats: Vec<Vec<Vec<u8>>>,
}

impl Connection {
    /// `limits` are the sizes of the longest prompt and bulk messages that it accepts.
    pub(crate) fn new(limits: [usize; 2], intake: Option<Allowance>) -> Connection {
        let channel = |lane| ChannelConfig {
            channel_id: lane as u8,
            max_memory_usage_bytes: CHANNEL_MEMORY,
            send_type: match lane {
                Lane::Fleeting => SendType::Unreliable,
                _ => SendType::ReliableOrdered { resend_time: RESEND },
            },
        };
        let lanes = [Lane::Prompt, Lane::Fleeting, Lane::Bulk].map(channel);
        let mut channels = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: BULK_WINDOW as u64,
            server_channels_config: lanes.to_vec(),
            client_channels_config: lanes.to_vec(),
        });
        channels.set_connected();
        Connection {
            channels,
            assemblies: limits.map(Assembly::new),
            parcels: VecDeque::new(),
            intake,
            pieces_read: 0,
            fault: None,
            now: Duration::ZERO,
            heard_at: Duration::ZERO,
            flushed_at: Duration::ZERO,
            has_heard: false,
            has_news: false,
            sent: 0,
            received: 0,
            their_stamp: None,
            round_trip: None,
            loss: 0.0,
            repeats: Vec::new(),
        }
    }

    /// Why it has ended, if it has.
    pub fn fault(&self) -> Option<Fault> {
        self.fault.or(self.channels.is_disconnected().then_some(Fault::Malformed))
    }

    pub fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    pub fn round_trip(&self) -> Duration {
        self.round_trip.unwrap_or_default()
    }

    pub(crate) fn has_heard(&self) -> bool {
        self.has_heard
    }

    pub fn send(&mut self, lane: Lane, message: &[u8]) {
        self.has_news = true;
        match lane {
            Lane::Bulk => self.send_shared(message.into()),
            Lane::Fleeting if message.len() > PIECE => {}
            Lane::Fleeting => self.channels.send_message(lane as u8, message.to_vec()),
            Lane::Prompt => {
                for from in (0..message.len().max(1)).step_by(PIECE) {
                    self.channels.send_message(lane as u8, piece(&message[from..]));
                }
            }
        }
    }

    /// Sends on the bulk lane, without a copy for each connection.
    pub fn send_shared(&mut self, parcel: Arc<[u8]>) {
        self.parcels.push_back((parcel, 0));
    }

    /// Whether all that was sent on a reliable lane has arrived.
    pub fn delivered(&self, lane: Lane) -> bool {
        self.in_flight(lane) == 0 && (lane != Lane::Bulk || self.parcels.is_empty())
    }

    pub fn receive(&mut self, lane: Lane) -> Option<Vec<u8>> {
        while let Some(piece) = self.channels.receive_message(lane as u8) {
            let Some(assembly) = self.assemblies.get_mut(lane as usize) else {
                return Some(piece.into());
            };
            self.pieces_read += 1;
            match assembly.add(&piece) {
                Ok(None) => {}
                Ok(whole) => return whole,
                Err(fault) => {
                    self.fail(fault);
                    self.channels.disconnect();
                }
            }
        }
        None
    }

    /// Of the bulk message that is arriving: the bytes so far, and all of them.
    pub fn progress(&self) -> (usize, usize) {
        self.assemblies[Lane::Bulk as usize].progress()
    }

    pub(crate) fn pass(&mut self, elapsed: Duration) {
        // What arrives during a freeze of this process is read next, so that is no silence.
        if self.now - self.heard_at > TIMEOUT {
            self.fail(Fault::Silent);
        }
        self.now += elapsed;
        self.channels.update(elapsed);
        self.intake.iter_mut().for_each(|intake| intake.refill(elapsed));
    }

    pub(crate) fn absorb(&mut self, payload: &[u8]) {
        if self.intake.as_mut().is_some_and(|intake| !intake.spend(payload.len())) {
            return self.fail(Fault::Flooding);
        }
        let horizon = if self.intake.is_some() { self.pieces_read + MAX_EARLY } else { u64::MAX };
        let is_tame = |packet: &&[u8]| screening::is_tame(packet, horizon);
        let datagram = postcard::from_bytes::<Datagram>(payload).ok();
        let Some(datagram) = datagram.filter(|it| it.packets.iter().all(is_tame)) else {
            return self.fail(Fault::Malformed);
        };
        datagram.packets.iter().for_each(|packet| self.channels.process_packet(packet));

        self.has_heard = true;
        let skipped = datagram.count.wrapping_sub(self.received) as i8;
        if skipped >= 0 {
            self.loss += (f32::from(skipped.min(1)) - self.loss) / 100.0;
            self.received = datagram.count.wrapping_add(1);
        }
        (self.heard_at, self.their_stamp) = (self.now, Some(u16::from_le_bytes(datagram.stamp)));
        if let Some(echo) = datagram.echo {
            let sample = milliseconds(self.now).wrapping_sub(u16::from_le_bytes(echo)) as i16;
            let sample = Duration::from_millis(sample.clamp(0, 2000) as u64);
            self.round_trip = Some(self.round_trip.map_or(sample, |old| (old * 7 + sample) / 8));
        }
    }

    /// Gives `send` the payloads that are due.
    pub(crate) fn flush(&mut self, mut send: impl FnMut(&[u8])) {
        self.feed_bulk();
        if !std::mem::take(&mut self.has_news) && self.now - self.flushed_at < RECEIPT_DELAY {
            return;
        }
        self.flushed_at = self.now;
        let mut fresh = self.channels.get_packets_to_send();
        let mut earlier = std::mem::take(&mut self.repeats);
        let (mut bundle, mut size) = (Vec::new(), 0);
        for packet in earlier.iter().flatten().chain(&fresh) {
            if size + packet.len() > NETCODE_MAX_PAYLOAD_BYTES - 16 {
                send(&self.seal(std::mem::take(&mut bundle)));
                size = 0;
            }
            size += packet.len() + 2;
            bundle.push(&packet[..]);
        }
        send(&self.seal(bundle));
        // The last is the receipt, which the next one replaces.
        fresh.pop();
        let is_small = fresh.iter().map(Vec::len).sum::<usize>() <= REPEATED_BYTES;
        earlier.push(if is_small { fresh } else { Vec::new() });
        let depth = LOSS_STEPS.iter().filter(|&&step| self.loss > step).count();
        self.repeats = earlier.split_off(earlier.len().saturating_sub(depth));
    }

    fn seal(&mut self, packets: Vec<&[u8]>) -> Vec<u8> {
        let held = milliseconds(self.now - self.heard_at);
        let datagram = Datagram {
            count: self.sent,
            stamp: milliseconds(self.now).to_le_bytes(),
            echo: self.their_stamp.take().map(|stamp| stamp.wrapping_add(held).to_le_bytes()),
            packets,
        };
        self.sent = self.sent.wrapping_add(1);
        postcard::to_stdvec(&datagram).expect("a datagram serialises")
    }

    fn in_flight(&self, lane: Lane) -> usize {
        CHANNEL_MEMORY - self.channels.channel_available_memory(lane as u8)
    }

    fn feed_bulk(&mut self) {
        while self.fault().is_none()
            && self.in_flight(Lane::Bulk) < BULK_WINDOW
            && let Some((parcel, from)) = self.parcels.pop_front()
        {
            self.channels.send_message(Lane::Bulk as u8, piece(&parcel[from..]));
            self.has_news = true;
            if from + PIECE < parcel.len() {
                self.parcels.push_front((parcel, from + PIECE));
            }
        }
    }
}

fn milliseconds(time: Duration) -> u16 {
    time.as_millis() as u16
}

#[cfg(test)]
mod tests {
    use muster_math::Rng;

    use super::*;

    #[test]
    fn damaged_payloads_end_a_connection_or_are_ignored() {
        let new = || Connection::new([4000, 0], Some(Allowance::new(0, 1 << 20)));
        let (mut dice, mut ended) = (Rng::new(1), 0);
        for _ in 0..5000 {
            let (mut client, mut server) = (new(), new());
            for lane in [Lane::Prompt, Lane::Fleeting, Lane::Prompt] {
                client.send(lane, &vec![7; dice.below(1500) as usize]);
                client.flush(|payload| {
                    let mut payload = payload.to_vec();
                    let at = dice.below(payload.len().min(24) as u32) as usize;
                    payload[at] = dice.below(256) as u8;
                    server.absorb(&payload);
                });
                while server.receive(lane).is_some() {}
                server.send(Lane::Prompt, b"answer");
                server.flush(|payload| client.absorb(payload));
            }
            ended += u32::from(server.fault().is_some());
        }
        assert!((1000..5000).contains(&ended), "{ended}");
    }
}
