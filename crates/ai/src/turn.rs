//! All that a computer player may know in one turn, and the commands that it gives.

use std::cell::RefCell;

use bevy_ecs::prelude::*;
use muster_math::{Area, CELL, Cell, Pos};
use muster_mechanics::{
    Action, Attacker, Body, Census, Crowd, Gait, Memory, Order, Owner, Player, Players, Remembered,
    Rules, Tally, Terrain, Tile, Units, Vision,
    rules::{Kind, Realm, UnitDef},
};
use muster_nav::{Leg, Mover, Router};
use muster_sim::{Ids, SimId, Tick};

pub(crate) use crate::own::Own;
use crate::{
    chart::{Charted, WALKER},
    level::Habits,
    lore::Lore,
    role::Role,
    roster::Roster,
};

pub(crate) struct Turn<'w> {
    /// Only for the checks that commands undergo, and for what is in plain sight.
    pub world: &'w World,
    pub rules: &'w Rules,
    pub lore: &'w Lore,
    pub habits: &'static Habits,
    pub owner: Owner,
    pub player: &'w Player,
    pub tally: &'w Tally,
    pub vision: Vision<'w>,
    /// In seconds.
    pub now: u32,
    pub bounds: Area,
    /// The middle of the main base, or where its people are while it has none.
    pub home: Pos,
    /// In id order.
    pub own: Vec<Own<'w>>,
    /// The enemy's units and buildings that are in sight. Creeps count while they fight.
    pub foes: Vec<&'w Body>,
    /// Their buildings as last seen.
    pub holdings: Vec<(SimId, &'w Remembered)>,
    /// Where creeps are thought to be.
    pub camps: Vec<Pos>,
    creeps: Option<Owner>,
    terrain: &'w Terrain,
    memory: &'w Memory,
    pub roster: Roster,
    pub router: RefCell<Router>,
    pub actions: RefCell<Vec<Action>>,
}

impl<'w> Turn<'w> {
    pub fn new(
        world: &'w World,
        lore: &'w Lore,
        habits: &'static Habits,
        owner: Owner,
        roster: Roster,
        router: Router,
    ) -> Turn<'w> {
        let (rules, players) = (world.resource::<Rules>(), world.resource::<Players>());
        let (terrain, memory) = (world.resource::<Terrain>(), world.resource::<Memory>());
        let (vision, hostile) = (Vision::of(world, owner), players.foes(owner));
        let (ids, bodies) = (world.resource::<Ids>(), world.resource::<Crowd>().bodies());
        let (mut own, mut foes) = (Vec::new(), Vec::new());
        let creeps = lore.counsel.map(|counsel| (counsel.creeps)(world));
        let stirs = |body: &Body| {
            Some(body.owner) != creeps
                || world.unit::<Attacker>(body.id).is_some_and(|it| it.target.is_some())
        };
        for body in bodies {
            if body.owner == owner {
                own.push(body);
            } else if hostile.contains(body.owner)
                && body.gait != Gait::Inside
                && vision.sees(body)
                && stirs(body)
            {
                foes.push(body);
            }
        }
        own.sort_unstable_by_key(|body| body.id);

        let own = own.into_iter().filter_map(|body| Own::new(world, rules, lore, ids, body));
        let own: Vec<_> = own.collect();
        let first_home = players[owner].home.centre();
        let rank = |it: &Own| match it.role {
            Role::Base => 0,
            Role::Worker => 1,
            _ if it.def.realm != Realm::Land => 4,
            _ if it.def.is_building() => 2,
            _ => 3,
        };
        let seat = own.iter().min_by_key(|it| (rank(it), (it.at - first_home).length_squared()));

        let holdings = vision.remembered(memory).filter(|(_, it)| hostile.contains(it.owner));
        Turn {
            world,
            rules,
            lore,
            habits,
            owner,
            player: &players[owner],
            tally: &world.resource::<Census>()[owner],
            vision,
            now: world.resource::<Tick>().0 / rules.ticks_per_second,
            bounds: terrain.tiles().area(),
            home: seat.map_or(first_home, |seat| seat.at),
            own,
            foes,
            holdings: holdings.collect(),
            camps: Vec::new(),
            creeps,
            terrain,
            memory,
            roster,
            router: RefCell::new(router),
            actions: RefCell::default(),
        }
    }

    pub fn unit(&self, id: SimId) -> Option<&Own<'w>> {
        self.own.binary_search_by_key(&id, |unit| unit.id).ok().map(|index| &self.own[index])
    }

    pub fn all(&self, role: Role) -> impl Iterator<Item = &Own<'w>> + Clone {
        self.own.iter().filter(move |unit| unit.role == role)
    }

    pub fn soldiers(&self) -> impl Iterator<Item = &Own<'w>> + Clone {
        self.own.iter().filter(|unit| unit.role.fights())
    }

    /// What some units count for in a fight, with their wounds.
    pub fn might<'u>(&self, units: impl IntoIterator<Item = &'u Own<'u>>) -> i32 {
        let might = |it: &Own| self.lore.might(it.kind) * (50 + it.health_percent()) / 150;
        units.into_iter().map(might).sum()
    }

    /// The first of some units, as many as make up a might.
    pub fn enough<'u>(&self, mut units: Vec<&'u Own<'u>>, mut might: i32) -> Vec<&'u Own<'u>> {
        units.retain(|&unit| {
            let needed = might > 0;
            might -= self.might([unit]);
            needed
        });
        units
    }

    /// The kinds in a role that it can come to make, cheapest first.
    pub fn kinds(&self, role: Role) -> impl Iterator<Item = Kind> {
        self.roster().filter(move |&kind| self.lore.role(kind) == role)
    }

    pub fn roster(&self) -> impl Iterator<Item = Kind> + Clone {
        self.roster.kinds.iter().copied()
    }

    /// The kinds in a role that it owns or can come to make.
    pub fn within_reach(&self, role: Role) -> impl Iterator<Item = &'w UnitDef> {
        let all = self.roster().chain(self.roster.held.iter().copied());
        all.filter(move |&kind| self.lore.role(kind) == role).map(|kind| &self.rules[kind])
    }

    /// The kind of base that its workers found.
    pub fn base(&self) -> Option<Kind> {
        let founds = |&kind: &Kind| self.within_reach(Role::Worker).any(|it| builds(it, kind));
        self.kinds(Role::Base).find(founds)
    }

    /// Whether a unit can come to stand beside some cells.
    pub fn comes_to(&self, unit: &Own, place: Area) -> bool {
        self.reaches(unit.def.on_chart(), unit.at, place.grown(1))
    }

    /// Every building of others that it knows of, mines included.
    pub fn landmarks(&self) -> impl Iterator<Item = (SimId, &'w Remembered)> {
        self.vision.remembered(self.memory)
    }

    /// A cell as last seen.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.vision.tile(self.terrain, self.memory, cell)
    }

    pub fn is_wooded(&self, cell: Cell) -> bool {
        self.tile(cell).is_some_and(|tile| tile.wood > 0)
    }

    pub fn reaches(&self, mover: Mover, from: Pos, goal: Area) -> bool {
        self.router.borrow_mut().reachable(mover, from, goal)
    }

    /// Whether somebody on foot can come to stand beside some cells.
    pub fn walks(&self, from: Pos, to: Area) -> bool {
        self.reaches(WALKER, from, to.grown(1))
    }

    pub fn can_strike(&self, unit: &Own, target: Area) -> bool {
        self.reaches(unit.def.on_chart(), unit.at, target.grown(unit.reach()))
    }

    pub fn route_length(&self, mover: Mover, from: Pos, goal: Area) -> Option<i32> {
        self.router.borrow_mut().distance(mover, from, goal)
    }

    /// The point that is at least `length` along a route, or its end.
    pub fn along(&self, mover: Mover, from: Pos, goal: Area, length: i32) -> Pos {
        let (mut at, mut left) = (from, length);
        while left > 0
            && let Leg::Toward(next) = self.router.borrow_mut().next(mover, at, goal)
        {
            left -= at.distance(next).max(CELL);
            at = next;
        }
        at
    }

    pub fn act(&self, action: Action) {
        self.actions.borrow_mut().push(action);
    }

    /// Takes some units for this turn, and commands those that are not obeying the order already.
    pub fn order<'u>(&self, units: impl IntoIterator<Item = &'u Own<'u>>, order: Order) {
        let units = units.into_iter().inspect(|unit| unit.take());
        let units: Vec<_> = units.filter(|unit| !unit.obeys(order)).map(|unit| unit.id).collect();
        if !units.is_empty() {
            self.act(Action::Order { units, order, queued: false });
        }
    }

    /// Whether it would see something cloaked at a place.
    pub fn detects(&self, at: Pos) -> bool {
        self.own
            .iter()
            .any(|it| it.def.detects && it.at.within((i32::from(it.def.sight) - 2) * CELL, at))
    }

    /// Whether some cell beside a building is open to a realm, once another site is built on too.
    pub fn has_a_door(&self, building: Area, realm: Realm, site: Option<Area>) -> bool {
        let open = |cell| self.tile(cell).is_some_and(|tile| tile.open_to(realm));
        building.cells().flat_map(Cell::sides).any(|cell| {
            !building.contains(cell) && open(cell) && site.is_none_or(|site| !site.contains(cell))
        })
    }

    pub fn is_creep(&self, owner: Owner) -> bool {
        self.creeps == Some(owner)
    }

    pub fn is_near_a_camp(&self, at: Pos, reach: i32) -> bool {
        self.camps.iter().any(|camp| camp.within(reach, at))
    }

    /// Whether armed enemies are in sight near a place.
    pub fn is_contested(&self, at: Pos, reach: i32) -> bool {
        self.foes.iter().any(|foe| foe.armed && foe.at.within(reach, at))
    }
}

/// Whether the creeps of a camp would fall on those who work a mine.
pub(crate) fn guards(camp: Pos, mine: Area) -> bool {
    camp.within(16 * CELL, mine.centre())
}

pub(crate) fn builds(worker: &UnitDef, kind: Kind) -> bool {
    worker.builds.iter().any(|known| **known == kind)
}

/// The one of some things that is nearest to a point as the crow flies.
pub(crate) fn nearest<T>(
    things: impl IntoIterator<Item = T>,
    to: Pos,
    place: impl Fn(&T) -> Pos,
) -> Option<T> {
    things.into_iter().min_by_key(|thing| (place(thing) - to).length_squared())
}
