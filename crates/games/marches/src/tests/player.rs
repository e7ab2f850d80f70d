//! Plays a mission with the commands that a person has, under the twin test.

use muster_math::{Area, Cell};
use muster_mechanics::{
    Action, Command, Hold, Item, Order, Orders, Outcome, Owner, Producer, Source, Unit, Units,
    army, check,
    rules::{Kind, Realm, UnitDef},
};
use muster_runtime::{Match, Twins};
use muster_sim::{Ids, SimId};
use muster_triggers::Journal;

use crate::Marches;

const PERSON: Owner = Owner(0);
const SECOND: u32 = 20;
/// No step of a mission takes longer than this.
const PATIENCE: u32 = 900 * SECOND;

pub struct Player<'a>(Twins<'a>);

impl<'a> Player<'a> {
    pub fn begin(game: &'a Marches, mission: &str) -> Player<'a> {
        let begun = Match::mission(game, mission).unwrap();
        Player(Twins::new(game, begun, 37 * SECOND + 1).unwrap())
    }

    pub fn now(&self) -> &Match {
        self.0.current()
    }

    fn kind(&self, id: &str) -> Kind {
        self.now().rules().kind(id).unwrap()
    }

    fn owned(&self, wanted: impl Fn(&UnitDef) -> bool) -> Vec<SimId> {
        let (world, rules) = (self.now().world(), self.now().rules());
        let suits = |&id: &SimId| world.who(id).is_some_and(|who| wanted(&rules[who.kind]));
        army(world, PERSON).into_iter().filter(suits).collect()
    }

    pub fn own(&self, kind: &str) -> Vec<SimId> {
        self.owned(|def| def.id == kind)
    }

    pub fn soldiers(&self) -> Vec<SimId> {
        self.owned(|def| def.realm == Realm::Land && !def.is_building() && !def.is_worker())
    }

    pub fn idle(&self, mut units: Vec<SimId>) -> Vec<SimId> {
        units.retain(|&id| self.now().world().unit::<Orders>(id).is_some_and(Orders::is_idle));
        units
    }

    pub fn at(&self, id: SimId) -> Cell {
        self.now().world().who(id).unwrap().at.cell()
    }

    pub fn passengers(&self, ship: SimId) -> usize {
        self.now().world().unit::<Hold>(ship).unwrap().passengers.len()
    }

    /// Anybody's units of a kind.
    pub fn all(&self, kind: &str) -> Vec<SimId> {
        let (world, kind) = (self.now().world(), self.kind(kind));
        let is_one = |&id: &SimId| world.unit::<Unit>(id).is_some_and(|unit| unit.kind == kind);
        world.resource::<Ids>().living().filter(is_one).collect()
    }

    /// Gives a command unless it would be refused, and says whether it did.
    fn act(&mut self, action: Action) -> bool {
        let command = Command { owner: PERSON, action };
        check(self.now().world(), &command).map(|()| self.0.submit(command)).is_ok()
    }

    pub fn order(&mut self, units: Vec<SimId>, order: Order) -> bool {
        self.act(Action::Order { units, order, queued: false })
    }

    pub fn mine(&mut self, workers: Vec<SimId>) {
        self.order(workers, Order::Gather(Source::Deposit(self.all("gold_mine")[0])));
    }

    /// Trains one at each building that is doing nothing else.
    pub fn train(&mut self, building: &str, kind: &str) {
        for at in self.own(building) {
            if self.now().world().unit::<Producer>(at).is_some_and(|it| it.queue.is_empty()) {
                self.act(Action::Produce { at, item: Item::Unit(self.kind(kind)) });
            }
        }
    }

    /// Founds a building as near a cell as it may stand, as soon as it can be paid for. Other
    /// business waits while it cannot.
    pub fn build(
        &mut self,
        worker: &str,
        building: &str,
        near: (i32, i32),
        meanwhile: impl Fn(&mut Self),
    ) {
        let (kind, before) = (self.kind(building), self.own(building).len());
        self.until(building, |player| {
            let founded = player.own(building).len() > before;
            let builder = player.own(worker)[..1].to_vec();
            let mut sites = (0..4).flat_map(|ring| Area::of(near.into()).grown(ring).rim());
            if founded || sites.any(|at| player.order(builder.clone(), Order::Build { kind, at })) {
                meanwhile(player);
            }
            founded
        });
    }

    /// Sends the idle soldiers to fight their way to a cell.
    pub fn press(&mut self, to: (i32, i32)) {
        self.order(self.idle(self.soldiers()), Order::AttackMove(Cell::from(to).centre()));
    }

    /// Sends all soldiers, and waits until they have nothing left to do.
    pub fn march(&mut self, to: (i32, i32)) {
        self.order(self.soldiers(), Order::AttackMove(Cell::from(to).centre()));
        self.wait(1);
        self.until("the march", |player| player.idle(player.soldiers()) == player.soldiers());
    }

    pub fn wait(&mut self, seconds: u32) {
        (0..seconds * SECOND).for_each(|_| self.0.advance().unwrap());
    }

    /// Takes a turn each second, until one returns true.
    pub fn until(&mut self, what: &str, mut turn: impl FnMut(&mut Self) -> bool) {
        let began = self.now().tick();
        while !turn(self) {
            let hopeful =
                self.now().outcome() == Outcome::Open && self.now().tick() - began < PATIENCE;
            assert!(hopeful, "{what} never came: {}", self.account());
            self.wait(1);
        }
    }

    /// Takes turns until the objective that starts with these words is met.
    pub fn achieve(&mut self, objective: &str, mut turn: impl FnMut(&mut Self)) {
        self.until(objective, |player| {
            let met = player.settled(objective) == Some(true);
            if !met {
                turn(player);
            }
            met
        });
    }

    pub fn settled(&self, objective: &str) -> Option<bool> {
        let objectives = &self.now().world().resource::<Journal>().objectives;
        Some(
            objectives
                .iter()
                .find(|it| it.text.read(self.now().world()).starts_with(objective))?
                .settled?
                .0,
        )
    }

    /// Plays on to the end, and says whether that is a victory.
    pub fn finish(&mut self, mut turn: impl FnMut(&mut Self)) -> bool {
        self.until("the end", |player| {
            turn(player);
            player.now().outcome() != Outcome::Open
        });
        println!("{}", self.account());
        self.now().winner() == Some(PERSON)
    }

    fn account(&self) -> String {
        let objectives = &self.now().world().resource::<Journal>().objectives;
        let objectives: Vec<_> = objectives.iter().map(|it| (&it.text, it.settled)).collect();
        let (tick, score) = (self.now().tick(), &self.now().players()[PERSON].score);
        format!("at tick {tick}, {} soldiers, {score:?}, {objectives:?}", self.soldiers().len())
    }
}
