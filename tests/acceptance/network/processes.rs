//! `muster serve` and `muster bot` on loopback.

use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader, read_to_string},
    net::SocketAddr,
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use muster_marches::Marches;
use muster_math::Rng;
use muster_net::{Network, Socket, Udp, mock::Weather};
use muster_runtime::Playback;
use serde_json::Value;

use super::table::CLEAR;
use crate::program::{Running, Sandbox};

/// So wide that no easy bot wins within half an hour.
const WIDE_MAP: &str = "random:8:1:islands:large";
const LOSSY: Weather = Weather { delay_ms: 75, loss_percent: 10, ..CLEAR };

/// Passes datagrams between clients and a server, through the weather.
struct Relay {
    server: SocketAddr,
    weather: Weather,
    dice: Rng,
    front: Box<dyn Socket>,
    /// For each client, the socket that speaks for it.
    backs: BTreeMap<SocketAddr, Box<dyn Socket>>,
    /// When each is due, whose it is, and whether it is bound for the server.
    held: Vec<(Instant, SocketAddr, bool, Vec<u8>)>,
}

impl Relay {
    fn new(server: SocketAddr, weather: Weather) -> Relay {
        let (front, dice) = (Udp.bind_towards(server).unwrap(), Rng::new(1));
        Relay { server, weather, dice, front, backs: BTreeMap::new(), held: Vec::new() }
    }

    fn pump(&mut self) {
        let (mut buffer, now) = ([0; 2048], Instant::now());
        let sockets = self.backs.iter().map(|(&client, back)| (Some(client), back));
        for (client, socket) in sockets.chain([(None, &self.front)]) {
            for _ in 0..1000 {
                let Ok((size, from)) = socket.receive(&mut buffer) else { break };
                for delay in self.weather.fate(&mut self.dice) {
                    let bytes = buffer[..size].to_vec();
                    self.held.push((now + delay, client.unwrap_or(from), client.is_none(), bytes));
                }
            }
        }
        for (_, client, upward, bytes) in self.held.extract_if(.., |it| it.0 <= now) {
            let back =
                self.backs.entry(client).or_insert_with(|| Udp.bind_towards(self.server).unwrap());
            if upward { back.send(&bytes, self.server) } else { self.front.send(&bytes, client) }
        }
    }
}

impl Running {
    fn start(sandbox: &Sandbox, arguments: &str, errors: Stdio) -> Running {
        let mut command = sandbox.command();
        command.args(arguments.split(' ')).arg("--json").stdout(Stdio::piped()).stderr(errors);
        Running(command.spawn().unwrap())
    }

    fn summary(&mut self) -> Value {
        assert!(self.0.wait().unwrap().success());
        serde_json::from_reader(self.0.stdout.take().unwrap()).unwrap()
    }
}

/// One bot is killed a third of the way through, and started again.
fn trial(map: &str, bots: usize, ticks: u32, weather: Option<Weather>) {
    let (sandbox, began) = (Sandbox::new(), Instant::now());
    let players = vec!["remote"; bots].join(",");
    let serve = format!(
        "serve --bind 127.0.0.1:0 --map {map} --players {players} --seed 1 --max-ticks {ticks} --unpaced --record host.replay"
    );
    let mut host = Running::start(&sandbox, &serve, Stdio::piped());
    let (mut log, mut line) = (BufReader::new(host.0.stderr.take().unwrap()), String::new());
    log.read_line(&mut line).unwrap();
    let address = line.trim().strip_prefix("Listening on ").expect(&line).parse().unwrap();
    let mut relay = weather.map(|weather| Relay::new(address, weather));
    let address = relay.as_ref().map_or(address, |relay| relay.front.address());
    // They share one name and one user folder, and must still be told apart.
    let bot = || Running::start(&sandbox, &format!("bot {address} --level easy"), Stdio::null());
    let mut bots: Vec<_> = (0..bots).map(|_| bot()).collect();

    let (game, replay) = (Marches::shipped(), sandbox.path("host.replay"));
    let (mut killed, mut look_at) = (false, Instant::now());
    while bots.iter_mut().chain([&mut host]).any(|it| it.0.try_wait().unwrap().is_none()) {
        assert!(began.elapsed() < Duration::from_secs(120 + u64::from(ticks) / 20));
        relay.iter_mut().for_each(Relay::pump);
        if !killed && Instant::now() >= look_at {
            look_at += Duration::from_millis(u64::from(ticks) / 10);
            killed = Playback::open(&game, &replay).is_ok_and(|it| it.last_tick() >= ticks / 3);
            if killed {
                drop(bots.remove(0));
                bots.push(bot());
            }
        }
        thread::sleep(Duration::from_millis(3));
    }
    let (summary, log) = (host.summary(), read_to_string(log).unwrap());
    println!("{log}{summary}\nin {:?}", began.elapsed());
    assert!(log.contains("is back") && !log.contains("strayed") && !log.contains("stands in"));
    assert!(summary["ticks"] == ticks);
    let has_played =
        |it: &Value| it["buildings"].as_u64() > Some(1) || it["losses"].as_u64() > Some(0);
    assert!(summary["players"].as_array().unwrap().iter().all(has_played));
    bots.iter_mut().for_each(|bot| assert_eq!(bot.summary(), summary));
    assert_eq!(sandbox.json("replay host.replay --verify"), summary);
}

#[test]
fn two_bots_finish_through_a_lossy_relay_though_one_is_killed() {
    trial("greywater-ford", 2, 1500, Some(LOSSY));
}

#[test]
#[ignore = "takes minutes"]
fn eight_bots_play_half_an_hour_directly() {
    trial(WIDE_MAP, 8, 36_000, None);
}

#[test]
#[ignore = "takes minutes"]
fn eight_bots_play_half_an_hour_through_a_lossy_relay() {
    trial(WIDE_MAP, 8, 36_000, Some(LOSSY));
}

#[test]
fn serve_refuses_a_match_that_could_never_start() {
    let refusal = |rest| {
        Sandbox::new().refusal(&format!("serve --bind 127.0.0.1:0 --map greywater-ford {rest}"))
    };
    assert!(refusal("--players remote,remote,hard").contains("2 starts, too few for 3 players"));
    assert!(refusal("--players remote").contains("needs two teams"));
    assert!(refusal("--players remote,hard --teams 1,1").contains("needs two teams"));
}

#[test]
fn serve_never_records_over_the_save_that_it_loads() {
    let sandbox = Sandbox::new();
    sandbox.json("match --map wolfs-throat --players idle,idle --max-ticks 1 --save a.save");
    let saved = sandbox.read("a.save");
    let serve = "serve --bind 127.0.0.1:0 --load a.save --record ./a.save --max-ticks 5";
    assert!(sandbox.refusal(serve).contains("a file of its own"));
    assert!(sandbox.read("a.save") == saved);
}
