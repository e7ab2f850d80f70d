//! The ground as one player knows it.
//!
//! The match's own router would give away trees felled and walls built under the fog, so each
//! computer keeps one of its own. The player's buildings and its enemies' are left off it.

use std::{
    collections::{BTreeSet, VecDeque},
    iter,
};

use bevy_ecs::prelude::*;
use muster_map::Ground;
use muster_math::{Area, Cell, Grid};
use muster_mechanics::{
    Battlefield, Crowd, Owner, Players, Rules, Terrain, Tile,
    rules::{Kind, Realm, UnitDef},
};
use muster_nav::{Mover, Router};
use serde::{Deserialize, Serialize};

use crate::{role::Role, turn::Turn};

/// The smallest thing that walks.
pub(crate) const WALKER: Mover = Mover { layer: Realm::Land as u8, size: 1 };

pub(crate) trait Charted {
    /// How it moves on a chart, which has whole cells even where the match routes on finer ones.
    fn on_chart(&self) -> Mover;
}

impl Charted for UnitDef {
    fn on_chart(&self) -> Mover {
        Mover { layer: self.realm as u8, size: self.size }
    }
}

/// For how many updates the router keeps its fields.
const FIELD_LIFE: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Barrier {
    pub area: Area,
    pub breakable: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Chart {
    updates: u32,
    /// Blasted rocks too.
    felled: BTreeSet<Cell>,
    /// Those that have been seen, and those of the map's preview that may still be there.
    pub mines: Vec<Area>,
    /// The same for deposits that must be built on.
    #[serde(default)]
    pub sealed: Vec<(Kind, Area)>,
    /// Walls, and the other buildings of those who are neither friend nor foe.
    #[serde(default)]
    pub barriers: Vec<Barrier>,
    /// The deposits and walls that the map places besides its mines, until their ground is explored.
    #[serde(default)]
    rumours: Option<Vec<(Kind, Area)>>,
    /// Derived from the above, and lent to each turn.
    #[serde(skip)]
    pub router: Option<Router>,
}

impl Chart {
    pub fn take_router(&mut self, world: &World) -> Router {
        self.router.take().unwrap_or_else(|| {
            let ground = &world.resource::<Battlefield>().0.ground;
            let layers = [Ground::walkable, Ground::sailable, |_| true];
            let layers = layers.map(|open| ground.map(|&ground| open(ground)));
            let units = world.resource::<Rules>().units.iter().filter(|def| !def.is_building());
            let movers: Vec<_> = units.map(|def| def.on_chart()).chain([WALKER]).collect();
            let mut router = Router::new(layers.into(), &movers);
            self.felled.iter().for_each(|&cell| router.set_open(WALKER.layer, cell, true));
            for cell in self.closed() {
                router.set_open(WALKER.layer, cell, false);
            }
            router
        })
    }

    fn closed(&self) -> impl Iterator<Item = Cell> {
        self.mines
            .iter()
            .chain(self.barriers.iter().map(|it| &it.area))
            .flat_map(|area| area.cells())
    }

    /// Takes in what has been seen since the last time.
    pub fn update(&mut self, turn: &Turn) {
        let (map, router) =
            (&turn.world.resource::<Battlefield>().0, &mut *turn.router.borrow_mut());
        let tiles = turn.world.resource::<Terrain>().tiles();
        let is_cleared = |tile: &Tile, ground| {
            tile.wood == 0 && (tile.ground == Ground::Forest || tile.ground != ground)
        };
        let both = (0..).zip(tiles.values().iter().zip(map.ground.values()));
        for (index, (tile, _)) in both.filter(|&(_, (tile, &ground))| is_cleared(tile, ground)) {
            let cell = Cell::new(index % tiles.width(), index / tiles.width());
            let known = || match tile.ground {
                Ground::Forest => !turn.is_wooded(cell),
                _ => turn.vision.sees_cell(cell),
            };
            if !router.fits(WALKER, cell.centre()) && known() && self.felled.insert(cell) {
                router.set_open(WALKER.layer, cell, self.closed().all(|it| it != cell));
            }
        }

        let (mines, barriers) = self.survey(turn);
        if mines != self.mines || barriers != self.barriers {
            let before: Vec<_> = self.closed().collect();
            (self.mines, self.barriers) = (mines, barriers);
            let closed: BTreeSet<_> = self.closed().collect();
            for cell in before.into_iter().filter(|cell| !closed.contains(cell)) {
                let walkable = map.ground.get(cell).is_some_and(|ground| ground.walkable());
                router.set_open(WALKER.layer, cell, walkable || self.felled.contains(&cell));
            }
            closed.into_iter().for_each(|cell| router.set_open(WALKER.layer, cell, false));
        }
        // Only so that old routes take up no memory.
        self.updates += 1;
        if self.updates.is_multiple_of(FIELD_LIFE) {
            router.forget_fields();
        }
    }

    /// Notes the sealed deposits, and returns the mines and the barriers.
    fn survey(&mut self, turn: &Turn) -> (Vec<Area>, Vec<Barrier>) {
        let (rules, map) = (turn.rules, &turn.world.resource::<Battlefield>().0);
        let rumours = self.rumours.get_or_insert_with(|| {
            let all =
                turn.world.resource::<Crowd>().buildings().filter(|it| it.owner == Owner::NEUTRAL);
            let mut placed: Vec<_> =
                all.map(|it| (it.kind, rules[it.kind].area_around(it.at))).collect();
            placed.retain(|&(kind, area)| {
                kind != *rules.mine || map.mines.iter().all(|it| it.area() != area)
            });
            placed.sort_unstable();
            placed
        });
        let unexplored = |(_, area): &(Kind, Area)| !turn.vision.explored(area.centre().cell());
        rumours.retain(unexplored);
        let mines = map.mines.iter().map(|mine| (*rules.mine, mine.area())).filter(unexplored);
        let rumoured =
            mines.chain(rumours.iter().copied()).map(|(kind, area)| (kind, area, Owner::NEUTRAL));
        let foes = turn.world.resource::<Players>().foes(turn.owner);
        let seen = turn.landmarks().filter(|(_, it)| !foes.contains(it.owner));
        let seen = seen.map(|(_, it)| (it.kind, rules[it.kind].area_around(it.at), it.owner));

        let (mut mines, mut barriers) = (BTreeSet::new(), BTreeSet::new());
        let mut sealed = BTreeSet::new();
        mines.extend(turn.all(Role::Pithead).map(|it| it.area()));
        for (kind, area, owner) in seen.chain(rumoured) {
            let (def, nobodys) = (&rules[kind], owner == Owner::NEUTRAL);
            match def.deposit.as_ref().filter(|_| nobodys) {
                Some(deposit) if deposit.sealed => _ = sealed.insert((kind, area)),
                Some(deposit) if *deposit.resource == turn.lore.staple => {
                    mines.insert(area);
                    continue;
                }
                _ => {}
            }
            let breakable = (!nobodys || rules.policy.neutrals_attackable)
                && !def.invulnerable
                && def.deposit.is_none();
            if def.blocks() && def.realm == Realm::Land {
                barriers.insert(Barrier { area, breakable });
            }
        }
        self.sealed = sealed.into_iter().collect();
        (mines.into_iter().collect(), barriers.into_iter().collect())
    }
}

/// What it takes to enter a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Going {
    Open,
    Wooded,
    Shut,
}

/// A cell that has been reached, and the trees in the way.
#[derive(Clone, Copy)]
pub(crate) struct Trail {
    pub end: Cell,
    pub steps: i32,
    pub trees: u32,
    pub first_tree: Option<Cell>,
}

/// The cells of `bounds` that can be reached from the given ones: fewest trees first, then nearest.
pub(crate) fn trails(
    bounds: Area,
    from: impl IntoIterator<Item = Cell>,
    going: impl Fn(Cell) -> Going,
) -> impl Iterator<Item = Trail> {
    let mut met = Grid::filled(bounds.width().max(0), bounds.height().max(0), false);
    let mut step = move |trail: Trail, [open, wooded]: &mut [VecDeque<Trail>; 2]| {
        let mark = met.get_mut(trail.end.offset(-bounds.min.x, -bounds.min.y));
        if mark.is_none_or(|mark| std::mem::replace(mark, true)) {
            return;
        }
        match going(trail.end) {
            Going::Open => open.push_back(trail),
            Going::Wooded => {
                let first_tree = trail.first_tree.or(Some(trail.end));
                wooded.push_back(Trail { trees: trail.trees + 1, first_tree, ..trail });
            }
            Going::Shut => {}
        }
    };
    let mut queues = [VecDeque::new(), VecDeque::new()];
    for end in from {
        step(Trail { end, steps: 0, trees: 0, first_tree: None }, &mut queues);
    }
    iter::from_fn(move || {
        if queues[0].is_empty() {
            queues.swap(0, 1);
        }
        let trail = queues[0].pop_front()?;
        for end in trail.end.sides() {
            step(Trail { end, steps: trail.steps + 1, ..trail }, &mut queues);
        }
        Some(trail)
    })
}
