//! Commands that no sane player gives.
//!
//! Most parts of each are plausible, so that many get past the checks and reach the rules. The rest
//! are anything that their type can hold.

use muster_math::{CELL, Pos, Rng};
use muster_mechanics::{
    Action, Cheat, Command, Crowd, Item, Order, Owner, Rules, Source, Stock, Target, Unit, Units,
    army,
    rules::{AbilityId, Kind, UnitDef, UpgradeId},
};
use muster_runtime::Match;
use muster_sim::SimId;

/// One part in so many is wild.
const WILD: u32 = 12;

struct Fool<'a> {
    current: &'a Match,
    rules: &'a Rules,
    dice: &'a mut Rng,
}

pub fn command(current: &Match, dice: &mut Rng) -> Command {
    let mut fool = Fool { current, rules: current.rules(), dice };
    let owner = fool.owner();
    Command { owner, action: fool.action(owner) }
}

impl<'a> Fool<'a> {
    fn one_in(&mut self, odds: u32) -> bool {
        self.dice.below(odds) == 0
    }

    /// Usually a number below `bound`. Callers cut it down to their own type.
    fn number(&mut self, bound: usize) -> u32 {
        let (bound, any) = (bound as u32, self.dice.below(u32::MAX));
        let wild = [bound, u32::MAX, 1 << 31, (1 << 31) - 1, any];
        if self.one_in(WILD) { wild[self.dice.below(5) as usize] } else { self.dice.below(bound) }
    }

    /// Usually one of these, if there are any.
    fn among<T>(&mut self, apt: impl IntoIterator<Item = T>, any: fn(u32) -> T) -> T {
        let mut apt: Vec<_> = apt.into_iter().collect();
        match self.number(apt.len()) as usize {
            index if index < apt.len() => apt.swap_remove(index),
            _ => any(self.number(self.rules.units.len())),
        }
    }

    fn owner(&mut self) -> Owner {
        Owner(self.number(self.current.players().iter().count()) as u8)
    }

    fn kind(&mut self, apt: impl IntoIterator<Item = Kind>) -> Kind {
        self.among(apt, |any| Kind(any as u16))
    }

    fn stock(&mut self) -> Stock {
        let sorts = self.rules.resources.len();
        Stock(std::array::from_fn(|sort| self.number(if sort < sorts { 500 } else { 0 }) as i32))
    }

    fn place(&mut self, near: Pos) -> Pos {
        if self.one_in(3) {
            let ground = &self.current.map().ground;
            let sides = [ground.width(), ground.height()];
            let [x, y] = sides.map(|cells| self.number((cells * CELL) as usize) as i32);
            return Pos::new(x, y);
        }
        let [x, y] = [(); 2].map(|()| self.dice.between(-8 * CELL, 8 * CELL));
        near + Pos::new(x, y)
    }

    fn anybody(&mut self, near: Pos) -> SimId {
        let reach = if self.one_in(3) { 2048 * CELL } else { 10 * CELL };
        let bodies = self.current.world().resource::<Crowd>().bodies().iter();
        let mut close: Vec<_> =
            bodies.filter(|it| it.at.within(reach, near)).map(|it| it.id).collect();
        close.sort_unstable();
        self.among(close, SimId)
    }

    fn target(&mut self, near: Pos) -> Target {
        if self.one_in(2) {
            Target::Ground(self.place(near))
        } else {
            Target::Unit(self.anybody(near))
        }
    }

    fn action(&mut self, owner: Owner) -> Action {
        let (world, rules) = (self.current.world(), self.rules);
        let army = army(world, owner);
        let at = self.among(army.iter().copied(), SimId);
        let (def, near) =
            world.who(at).map_or((&rules.units[0], Pos::ZERO), |it| (&rules[it.kind], it.at));
        match self.dice.below(100) {
            0..55 => {
                let others = if self.one_in(4) { self.dice.below(12) } else { 0 };
                let mut units = vec![at];
                units.extend((0..others).map(|_| self.among(army.iter().copied(), SimId)));
                Action::Order { units, order: self.order(def, near), queued: self.one_in(4) }
            }
            55..65 => {
                let any = |it: u32| match it % 3 {
                    0 => Item::Unit(Kind(it as u16)),
                    1 => Item::Become(Kind(it as u16)),
                    _ => Item::Upgrade(UpgradeId(it as u16)),
                };
                Action::Produce { at, item: self.among(Item::offered_by(def), any) }
            }
            65..69 => Action::Cancel { at, index: self.number(2) as u8 },
            69..74 => Action::Rally { at, target: self.target(near) },
            // Two offers that met would end the match.
            74 => {
                Action::Ally { with: self.owner(), on: owner.0.is_multiple_of(2) && self.one_in(2) }
            }
            75 => Action::ShareVision { with: self.owner(), on: self.one_in(2) },
            76..79 => Action::Gift { to: self.owner(), stock: self.stock() },
            79 => Action::Delegate(!self.one_in(8)),
            80 if self.one_in(50) => Action::Surrender,
            80 => Action::Mod { name: "no.such".into(), words: vec![self.number(9).to_string()] },
            81..84 => Action::Cheat(Cheat::Grant(self.stock())),
            84 => Action::Cheat(Cheat::Reveal),
            85..87 => Action::Cheat(Cheat::Kill(self.anybody(near))),
            _ => {
                let unit =
                    Unit { kind: self.kind(rules.all_kinds().map(|it| it.0)), owner: self.owner() };
                let count = self.dice.below(3) as u16;
                Action::Cheat(Cheat::Spawn { unit, at: self.place(near), count })
            }
        }
    }

    fn order(&mut self, def: &'a UnitDef, near: Pos) -> Order {
        let (place, other) = (self.place(near), self.anybody(near));
        // A caster mostly casts.
        match self.dice.below(if def.abilities.is_empty() { 17 } else { 34 }) {
            0 => Order::Stop,
            1 => Order::Hold,
            2 => Order::Move(place),
            3 => Order::AttackMove(place),
            4 => Order::Guard(place),
            5 => Order::Patrol(place),
            6 => Order::Attack(other),
            7 => Order::Follow(other),
            8 => Order::Gather(Source::Deposit(other)),
            9 => Order::Gather(Source::Tree(place.cell())),
            10 => Order::Return,
            11 => {
                Order::Build { kind: self.kind(def.builds.iter().map(|it| **it)), at: place.cell() }
            }
            12 => Order::Repair(other),
            13 => Order::Board(other),
            14 => Order::Unload(place),
            15 => Order::AttackGround(place),
            _ => {
                let known = def.abilities.iter().map(|it| **it);
                let ability = self.among(known, |any| AbilityId(any as u16));
                Order::Cast { ability, target: self.target(near) }
            }
        }
    }
}
