//! The match as one viewer knows it.

use bevy_ecs::prelude::*;
use muster_math::{Cell, Pos};
use muster_mechanics::{
    Body, Crowd, Memory, Orders, Owner, Player, Players, Remembered, Rules, Terrain, Tile, Units,
    Vision, Who, rules::UnitDef,
};
use muster_sim::{SimId, Tick};
use muster_view::scene::Side;

use crate::Role;

pub(crate) struct Lookout<'w> {
    /// For the checks of the mechanics, and for details of what [`Self::find`] has found in sight.
    pub world: &'w World,
    pub rules: &'w Rules,
    pub players: &'w Players,
    pub vision: Vision<'w>,
    pub viewer: Owner,
    role: Role,
    crowd: &'w Crowd,
    memory: &'w Memory,
    terrain: &'w Terrain,
}

impl<'w> Lookout<'w> {
    pub fn new(world: &'w World, role: Role) -> Self {
        Lookout {
            world,
            rules: world.resource(),
            players: world.resource(),
            vision: Vision::of(world, role.viewer()),
            viewer: role.viewer(),
            role,
            crowd: world.resource(),
            memory: world.resource(),
            terrain: world.resource(),
        }
    }

    pub fn tick(&self) -> u32 {
        self.world.resource::<Tick>().0
    }

    /// The viewer, unless that is nobody.
    pub fn player(&self) -> Option<&'w Player> {
        self.players.get(self.viewer)
    }

    pub fn def(&self, who: Who) -> &'w UnitDef {
        &self.rules[who.kind]
    }

    /// Whether the seat gives orders to a player's units.
    pub fn commands(&self, owner: Owner) -> bool {
        self.role == Role::Player(owner)
    }

    /// Whether many of a player's units can be selected at once.
    pub fn musters(&self, owner: Owner) -> bool {
        owner != Owner::NEUTRAL && (owner == self.viewer || self.player().is_none())
    }

    /// Whether a player's orders, queues and passengers are open to the viewer.
    pub fn is_privy_to(&self, owner: Owner) -> bool {
        self.player().is_none_or(|player| player.allies.contains(owner))
    }

    pub fn side(&self, owner: Owner) -> Side {
        match owner {
            Owner::NEUTRAL => Side::Neutral,
            _ if owner == self.viewer => Side::Own,
            _ if self.players.foes(self.viewer).contains(owner) => Side::Enemy,
            _ if self.player().is_some_and(|it| it.truce.contains(owner)) => Side::Neutral,
            _ => Side::Ally,
        }
    }

    pub fn colour(&self, owner: Owner) -> u8 {
        self.players.get(owner).map_or(0, |player| player.colour)
    }

    pub fn in_sight(&self, id: SimId) -> Option<Who> {
        self.crowd.body(id).filter(|body| self.vision.sees(body)).map(seen)
    }

    pub fn remembered(&self, id: SimId) -> Option<&'w Remembered> {
        self.memory.building(self.viewer, id)
    }

    /// A unit in sight, or a building as it was last seen.
    pub fn find(&self, id: SimId) -> Option<Who> {
        self.in_sight(id).or_else(|| self.remembered(id).map(|known| recalled(id, known)))
    }

    /// All that is known to stand between two corners, and some that is close by.
    pub fn between(&self, low: Pos, high: Pos) -> impl Iterator<Item = Who> {
        let bodies = self.crowd.rows(low, high).flatten().filter(|body| self.vision.sees(body));
        let lost =
            self.vision.remembered(self.memory).filter(|&(id, _)| self.in_sight(id).is_none());
        bodies.map(seen).chain(lost.map(|(id, known)| recalled(id, known)))
    }

    /// In a mine, a hall or a building site.
    pub fn is_indoors(&self, id: SimId) -> bool {
        self.crowd.body(id).is_some_and(|body| body.gait == muster_mechanics::Gait::Inside)
    }

    pub fn everything(&self) -> impl Iterator<Item = Who> {
        self.between(Pos::ZERO, self.last_cell().centre())
    }

    /// The viewer's units and buildings on the map.
    pub fn own(&self) -> impl Iterator<Item = Who> {
        let mine = |body: &&Body| body.owner == self.viewer && body.owner != Owner::NEUTRAL;
        self.crowd.bodies().iter().filter(mine).map(seen)
    }

    /// In order of id.
    pub fn idle_workers(&self) -> Vec<SimId> {
        let workers = self.own().filter(|&who| self.def(who).is_worker()).map(|who| who.id);
        let mut idle: Vec<_> =
            workers.filter(|&id| self.world.unit(id).is_some_and(Orders::is_idle)).collect();
        idle.sort_unstable();
        idle
    }

    /// The viewer's bases, oldest first.
    pub fn bases(&self) -> Vec<Who> {
        let rules = self.rules;
        let kinds: Vec<_> = rules.factions.iter().flat_map(|it| rules.line_of(*it.base)).collect();
        let mut bases: Vec<_> = self.own().filter(|who| kinds.contains(&who.kind)).collect();
        bases.sort_by_key(|base| base.id);
        bases
    }

    /// A base, or else any of the viewer's units, or else where the match began.
    pub fn home(&self) -> Pos {
        let held = self.bases().first().copied().or_else(|| self.own().min_by_key(|who| who.id));
        let player = self.player().or(self.players.get(Owner(0)));
        held.map_or(player.map_or(Pos::ZERO, |player| player.home.centre()), |who| who.at)
    }

    pub fn last_cell(&self) -> Cell {
        self.terrain.tiles().area().max
    }

    /// None where it is unexplored.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.charted(cell).filter(|_| self.vision.explored(cell))
    }

    /// As it was last seen, or else as the match began.
    pub fn charted(&self, cell: Cell) -> Option<Tile> {
        self.vision.tile(self.terrain, self.memory, cell)
    }

    pub fn is_wooded(&self, cell: Cell) -> bool {
        self.tile(cell).is_some_and(|tile| tile.wood > 0)
    }
}

fn seen(body: &Body) -> Who {
    Who { id: body.id, kind: body.kind, owner: body.owner, at: body.at }
}

fn recalled(id: SimId, known: &Remembered) -> Who {
    Who { id, kind: known.kind, owner: known.owner, at: known.at }
}
