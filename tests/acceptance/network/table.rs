//! People around one in-process network, on one clock.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    ops::{Index, IndexMut},
    sync::Arc,
    time::Duration,
};

use muster_marches::Marches;
use muster_math::{Cell, Rng};
use muster_mechanics::{Action, Command, Order, Owner, army};
use muster_net::mock::{Ether, Weather};
use muster_netplay::{
    Attendance, Hosting, Local, Mounter, Notice, Opening, Request, Session, Stage, Status,
};
use muster_runtime::{Game, Match};
use muster_vfs::Layout;

use crate::program::Sandbox;

pub const ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 4000);
pub const CLEAR: Weather =
    Weather { delay_ms: 20, jitter_ms: 0, loss_percent: 0, duplicate_percent: 0 };
pub const ROUGH: Weather =
    Weather { delay_ms: 50, jitter_ms: 60, loss_percent: 10, duplicate_percent: 5 };
pub const STEP_MS: u32 = 5;

pub struct Person {
    name: String,
    pub session: Session,
    pub notices: Vec<Notice>,
    /// Milliseconds between frames. With none, the process is frozen.
    pub frame: Option<u32>,
    since_frame: u32,
}

pub struct Table {
    pub ether: Ether,
    pub sandbox: Sandbox,
    pub now_ms: u32,
    people: Vec<Person>,
    dice: Rng,
}

pub fn marches() -> Mounter {
    Arc::new(|_, layout| {
        let (game, problems) = Marches::new(layout);
        Ok((Arc::new(game) as Arc<dyn Game>, problems))
    })
}

pub fn hosting(map: &str) -> Hosting {
    Hosting { address: ADDRESS, seed: 7, ..Hosting::new(Opening::Map(map.into())) }
}

impl Table {
    pub fn new(weather: Weather) -> Table {
        let (ether, sandbox) = (Ether::new(weather, 1), Sandbox::new());
        Table { ether, sandbox, now_ms: 0, people: Vec::new(), dice: Rng::new(2) }
    }

    /// The first name hosts, and the others have joined in order.
    pub fn lobby(weather: Weather, map: &str, names: &[&str]) -> Table {
        let mut table = Table::new(weather);
        table.host(table.local(names[0]), hosting(map));
        names[1..].iter().for_each(|name| table.enter(name));
        table
    }

    pub fn playing(weather: Weather, map: &str, names: &[&str]) -> Table {
        let mut table = Table::lobby(weather, map, names);
        table.start();
        table
    }

    /// Each name has a home folder of that name.
    pub fn local(&self, name: &str) -> Local {
        self.local_with(name, &[], marches())
    }

    pub fn local_with(&self, name: &str, mods: &[&str], mount: Mounter) -> Local {
        let mods = mods.iter().map(|&name| name.to_owned()).collect();
        let layout = Layout { home_path: Some(self.sandbox.path(name)), mods, ..Layout::default() };
        let game = mount(Marches::ID, layout.clone()).unwrap().0;
        Local { network: Arc::new(self.ether.clone()), ..Local::new(name, game, layout, mount) }
    }

    pub fn host(&mut self, local: Local, hosting: Hosting) {
        self.seat(local.name.clone(), Session::host(local, hosting).unwrap());
    }

    pub fn join(&mut self, local: Local, password: &str) {
        self.seat(local.name.clone(), Session::join(local, ADDRESS, password).unwrap());
    }

    pub fn seat(&mut self, name: String, session: Session) {
        let (notices, frame) = (Vec::new(), Some(STEP_MS));
        self.people.push(Person { name, session, notices, frame, since_frame: 0 });
    }

    /// Joins, and waits until all is there.
    pub fn enter(&mut self, name: &str) {
        self.join(self.local(name), "");
        self.until(|table| table[name].is_present());
    }

    /// Why one who has joined is turned away.
    pub fn refusal(&mut self, name: &str) -> String {
        self.until(|table| matches!(table[name].session.status(), Status::Ended(_)));
        let Status::Ended(why) = self.kill(name).session.status().clone() else { unreachable!() };
        why
    }

    pub fn kill(&mut self, name: &str) -> Person {
        self.people.remove(self.people.iter().position(|it| it.name == name).unwrap())
    }

    pub fn ask(&mut self, name: &str, request: Request) {
        self[name].session.request(request);
        self.run(1200);
    }

    pub fn start(&mut self) {
        self.people[1..].iter_mut().for_each(|it| it.session.request(Request::Ready(true)));
        self.until(|table| table.people[0].session.room().objection().is_none());
        self.people[0].session.request(Request::Start);
        let playing = |it: &Person| it.session.room().stage == Stage::Playing && it.is_present();
        self.until(|table| table.people[1..].iter().all(playing));
    }

    pub fn step(&mut self) {
        self.now_ms += STEP_MS;
        self.ether.pass(Duration::from_millis(STEP_MS.into()));
        for person in &mut self.people {
            person.since_frame += STEP_MS;
            if person.frame.is_some_and(|frame| person.since_frame >= frame) {
                let elapsed = std::mem::take(&mut person.since_frame);
                person.session.update(Duration::from_millis(elapsed.into()));
                while person.session.advance(|_| {}) {}
                person.notices.extend(person.session.take_notices());
            }
        }
    }

    pub fn run(&mut self, milliseconds: u32) {
        (0..milliseconds / STEP_MS).for_each(|_| self.step());
    }

    /// Returns the milliseconds that it took.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Table) -> bool) -> u32 {
        let began = self.now_ms;
        while !done(self) {
            let states = self.people.iter().map(|it| (it.session.status(), &it.notices));
            assert!(self.now_ms - began < 90_000, "{:?}", states.collect::<Vec<_>>());
            self.step();
        }
        self.now_ms - began
    }

    /// Gives orders five times a second.
    pub fn play(&mut self, seconds: u32) {
        for _ in 0..seconds * 5 {
            self.give_orders();
            self.run(200);
        }
    }

    /// Every player sends twelve units, picked at random, somewhere.
    pub fn give_orders(&mut self) {
        for at in 0..self.people.len() {
            let session = &mut self.people[at].session;
            if let (Some(owner), Some(current)) = (session.owner(), session.current()) {
                let (mut units, home) =
                    (army(current.world(), owner), current.players()[owner].home);
                while units.len() > 12 {
                    units.swap_remove(self.dice.below(units.len() as u32) as usize);
                }
                let [x, y] = [home.x, home.y].map(|it| it + self.dice.between(-4, 4));
                let order = Order::Move(Cell::new(x, y).centre());
                let action = Action::Order { units, order, queued: false };
                session.submit(Command { owner, action });
            }
        }
    }

    /// Finishes the match, and checks that everybody has the host's state.
    #[track_caller]
    pub fn finish(&mut self) {
        self.people[0].session.request(Request::Finish);
        self.until(|table| table.people[1..].iter().all(|it| it.session.is_over()));
        let end = |it: &Person| (it.tick(), it.current().hash());
        for person in &self.people {
            assert_eq!(end(person), end(&self.people[0]), "{}", person.name);
        }
    }
}

impl Person {
    pub fn current(&self) -> &Match {
        self.session.current().unwrap()
    }

    pub fn tick(&self) -> u32 {
        self.session.current().map_or(0, Match::tick)
    }

    pub fn is_present(&self) -> bool {
        let me = self.session.room().member(self.session.me());
        *self.session.status() == Status::Joined
            && me.is_some_and(|me| me.attendance == Attendance::Present)
    }

    pub fn heard(&self, words: &str) -> bool {
        self.notices.iter().any(|notice| notice.to_string().contains(words))
    }

    pub fn loads(&self) -> usize {
        self.notices.iter().filter(|notice| **notice == Notice::Loaded).count()
    }

    pub fn awaited(&self) -> Vec<&str> {
        let room = self.session.room();
        room.waiting_for.iter().map(|&id| room.name_of(id)).collect()
    }

    /// Tells an army to hold its ground, which shows whether a command got through.
    pub fn hold(&mut self, owner: u8) {
        let (owner, order) = (Owner(owner), Order::Hold);
        let units = army(self.current().world(), owner);
        self.session
            .submit(Command { owner, action: Action::Order { units, order, queued: false } });
    }

    pub fn sees_holding(&self, owner: u8) -> bool {
        use muster_mechanics::{Orders, Units};
        let world = self.current().world();
        let holds = |id| world.unit::<Orders>(id).is_some_and(|it| it.current.order == Order::Hold);
        army(world, Owner(owner)).into_iter().any(holds)
    }

    pub fn sees_computer(&self, owner: u8) -> bool {
        muster_ai::level(self.current().world(), Owner(owner)).is_some()
    }
}

impl Index<&str> for Table {
    type Output = Person;
    fn index(&self, name: &str) -> &Person {
        self.people.iter().find(|it| it.name == name).unwrap()
    }
}

impl IndexMut<&str> for Table {
    fn index_mut(&mut self, name: &str) -> &mut Person {
        self.people.iter_mut().find(|it| it.name == name).unwrap()
    }
}
