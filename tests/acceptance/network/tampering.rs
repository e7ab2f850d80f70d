//! Messages that were changed beneath the transport's checksums, by a relay between one peer and
//! the host. Nobody may panic, and the other peers must stay in step.

use std::{net::SocketAddr, time::Duration};

use muster_math::Rng;
use muster_net::{Client, Connection, Lane, Server};
use muster_netplay::{Audience, Change, Request, Session, Status};

use super::table::{ADDRESS, CLEAR, STEP_MS, Table};
use crate::program::mutation_seeds;

const RELAY: SocketAddr = SocketAddr::new(ADDRESS.ip(), 4001);
/// Small values are mostly another variant, slot or length. The long ones are varints.
const PIECES: [&[u8]; 9] =
    [&[], &[0], &[1], &[2], &[5], &[31], &[127], &[255, 1], &[255, 255, 255, 255, 15]];

struct Relay {
    front: Server,
    back: Client,
    /// Whether it changes what goes to the host, or what comes from it.
    upward: bool,
    /// It changes one message in so many.
    odds: u32,
    dice: Rng,
    changed: u32,
}

impl Relay {
    fn step(&mut self) {
        let elapsed = Duration::from_millis(STEP_MS.into());
        self.front.update(elapsed);
        self.back.update(elapsed);
        let Some(peer) = self.front.ids().first().and_then(|&id| self.front.get(id)) else {
            return;
        };
        let mut forward = |from: &mut Connection, to: &mut Connection, tamper: bool| {
            for lane in [Lane::Prompt, Lane::Fleeting, Lane::Bulk] {
                while let Some(mut message) = from.receive(lane) {
                    // Turns and acknowledgements are short, and would drown out the rest.
                    let odds = if message.len() < 5 { 10 * self.odds } else { self.odds };
                    if tamper && self.dice.below(odds) == 0 {
                        let at = self.dice.below(message.len() as u32) as usize;
                        let piece = PIECES[self.dice.below(PIECES.len() as u32) as usize];
                        message.splice(at..=at, piece.iter().copied());
                        self.changed += 1;
                    }
                    to.send(lane, &message);
                }
            }
        };
        forward(peer, &mut self.back.connection, self.upward);
        forward(&mut self.back.connection, peer, !self.upward);
        self.front.flush();
        self.back.flush();
    }
}

/// Returns how many messages were changed.
fn play(seed: u64) -> u32 {
    let mut table = Table::lobby(CLEAR, "random:3:1:small", &["ann", "bob"]);
    // With some seeds Eve joins in the lobby, and with the others she watches a running match.
    let late = seed % 4 >= 2;
    if late {
        table.start();
    }
    let mut relay = Relay {
        front: Server::bind(&table.ether, RELAY).unwrap(),
        back: Client::dial(&table.ether, ADDRESS).unwrap(),
        upward: seed.is_multiple_of(2),
        odds: 2 + (seed / 4 % 8) as u32,
        dice: Rng::new(seed),
        changed: 0,
    };
    table.seat("eve".into(), Session::join(table.local("eve"), RELAY, "").unwrap());
    for moment in 0..30 {
        let (name, request) = match moment {
            4 => ("eve", Request::Change(2, Change::Colour(5))),
            5 => ("eve", Request::Sit(Some(2))),
            6 => ("eve", Request::Ready(true)),
            7 => ("bob", Request::Ready(true)),
            9 => ("ann", Request::Start),
            _ if moment % 2 == 0 => ("eve", Request::Say(Audience::Team, "hi".into())),
            _ => ("eve", Request::Ping(muster_math::Pos::new(900, 900))),
        };
        table[name].session.request(request);
        if !matches!(table["eve"].session.status(), Status::Ended(_)) {
            table.give_orders();
        }
        for _ in 0..200 / STEP_MS {
            relay.step();
            table.step();
        }
    }
    table.kill("eve");
    assert_eq!(*table["bob"].session.status(), Status::Joined);
    if table["ann"].session.current().is_some() {
        table.finish();
        assert_eq!(table["bob"].loads(), 1);
    }
    relay.changed
}

#[test]
fn changed_messages_harm_nobody_else() {
    let changed: u32 = mutation_seeds(12).inspect(|seed| print!("{seed} ")).map(play).sum();
    println!("\n{changed} messages were changed");
    assert!(changed > 0);
}
