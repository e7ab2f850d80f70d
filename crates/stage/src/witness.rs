//! One viewer at one instant: what they may know, and the colours in which they see it.

use std::cell::OnceCell;

use bevy_ecs::world::World;
use glam::{Vec2, Vec3};
use muster_map::Ground;
use muster_math::{Cell, Pos};
use muster_mechanics::rules::{Kind, Realm};
use muster_mechanics::{
    Body, Crowd, Memory, Motion, Owner, Players, Rules, Target, Terrain, Units, Vision, Who,
};
use muster_sim::{Ids, SimId, Tick};
use muster_view::art::Rgb;
use muster_view::scene::{Paint, Side};
use muster_view::terrain::Plot;

use crate::Taste;
use crate::canvas::pixels;
use crate::wardrobe::{Costume, Wardrobe};

pub struct Witness<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub ids: &'a Ids,
    pub tick: Tick,
    pub crowd: &'a Crowd,
    pub memory: &'a Memory,
    pub vision: Vision<'a>,
    pub wardrobe: &'a Wardrobe,
    pub taste: Taste,
    /// The time of the picture, which is up to one tick behind the match.
    pub millis: u32,
    /// That lag, in ticks.
    pub lag: f32,
    pub viewer: Owner,
    players: &'a Players,
    terrain: &'a Terrain,
    /// By kind, each looked up when first wanted.
    costumes: Vec<OnceCell<Option<&'a Costume>>>,
}

impl<'a> Witness<'a> {
    pub fn new(
        world: &'a World,
        wardrobe: &'a Wardrobe,
        viewer: Owner,
        taste: Taste,
        through: f32,
    ) -> Self {
        let (rules, lag) = (world.resource::<Rules>(), 1.0 - through);
        let ticks = f64::from(world.resource::<Tick>().0) - f64::from(lag);
        Witness {
            world,
            rules,
            ids: world.resource(),
            tick: *world.resource(),
            crowd: world.resource(),
            memory: world.resource(),
            vision: Vision::of(world, viewer),
            wardrobe,
            taste,
            millis: (ticks * 1000.0 / f64::from(rules.ticks_per_second)) as u32,
            lag,
            viewer,
            players: world.resource(),
            terrain: world.resource(),
            costumes: vec![OnceCell::new(); rules.units.len()],
        }
    }

    /// The same time in seconds.
    pub fn seconds(&self) -> f32 {
        self.millis as f32 / 1000.0
    }

    pub fn millis_in(&self, ticks: f32) -> f32 {
        ticks * 1000.0 / self.rules.ticks_per_second as f32
    }

    /// Where something is in the picture, if it ended the last tick at `at` with this `step`.
    pub fn between_ticks(&self, at: Pos, step: Pos) -> Vec2 {
        pixels(at) - pixels(step) * self.lag
    }

    pub fn place_of(&self, id: SimId, at: Pos) -> Vec2 {
        self.between_ticks(
            at,
            self.world.unit::<Motion>(id).map_or(Pos::ZERO, |motion| motion.step),
        )
    }

    pub fn in_sight(&self, id: SimId) -> Option<&'a Body> {
        self.crowd.body(id).filter(|body| self.vision.sees(body))
    }

    /// A friend's death is always seen, though the dead no longer light the place where they fell.
    pub fn saw_die(&self, who: Who) -> bool {
        let area = self.rules[who.kind].area_around(who.at);
        self.is_privy_to(who.owner) || self.vision.sees_area(area)
    }

    /// Where a target is, as far as the viewer knows.
    pub fn locate(&self, target: Target) -> Option<Vec2> {
        match target {
            Target::Ground(at) => Some(pixels(at)),
            Target::Unit(id) => match self.in_sight(id) {
                Some(body) => Some(self.place_of(id, body.at)),
                None => self.memory.building(self.viewer, id).map(|known| pixels(known.at)),
            },
        }
    }

    /// Whether a cell is explored, and whether it is in sight. The map's rim continues outward.
    #[inline]
    pub fn light(&self, cell: Cell) -> [bool; 2] {
        let (right, bottom) = (self.terrain.tiles().width() - 1, self.terrain.tiles().height() - 1);
        let cell = Cell::new(cell.x.min(right).max(0), cell.y.min(bottom).max(0));
        let explored = self.vision.explored(cell);
        [explored, explored && self.vision.sees_cell(cell)]
    }

    pub fn plot(&self, cell: Cell) -> Plot {
        let tile = self.vision.tile(self.terrain, self.memory, cell).unwrap_or_default();
        let wood = (u32::from(tile.wood) * 100).div_ceil(self.rules.forest.wood.max(1).into());
        Plot { ground: tile.ground, wood: wood as u8, moss: tile.covered() }
    }

    /// How far above the ground a thing in this realm is drawn.
    pub fn altitude(&self, realm: Realm) -> f32 {
        if realm == Realm::Air { self.wardrobe.look.flying_height() } else { 0.0 }
    }

    pub fn is_wet(&self, at: Pos) -> bool {
        self.terrain.tiles().get(at.cell()).is_some_and(|tile| tile.ground == Ground::Water)
    }

    /// An onlooker takes the first player's part.
    pub fn side_of(&self, owner: Owner) -> Side {
        let viewer = if self.viewer == Owner::NEUTRAL { Owner(0) } else { self.viewer };
        match owner {
            Owner::NEUTRAL => Side::Neutral,
            _ if owner == viewer => Side::Own,
            _ if self.players.allies(viewer).contains(owner) => Side::Ally,
            _ if self.players.foes(viewer).contains(owner) => Side::Enemy,
            _ => Side::Neutral,
        }
    }

    /// Whether the viewer may know an owner's orders, queues and mana.
    pub fn is_privy_to(&self, owner: Owner) -> bool {
        self.viewer == Owner::NEUTRAL || self.players.allies(self.viewer).contains(owner)
    }

    pub fn colour_of(&self, side: Side) -> Rgb {
        side.colour(self.taste.side_colours)
    }

    pub fn paint_of(&self, owner: Owner) -> Paint {
        Paint::plain(match self.players.get(owner).filter(|_| !self.taste.side_colours) {
            Some(player) => self.wardrobe.team_palette(player.colour),
            None => Wardrobe::side_palette(self.side_of(owner)),
        })
    }

    /// The colour of an owner's models, unless they were given one of their own.
    pub fn team_of(&self, owner: Owner, own: Option<u8>) -> Vec3 {
        let number = own.or(self.players.get(owner).map(|player| player.colour));
        let team = number.and_then(|it| self.wardrobe.look.art.team_colours.get(usize::from(it)));
        let colour = match team {
            _ if self.taste.side_colours => self.side_of(owner).colour(true),
            Some(team) => team.pure(),
            None => [72; 3],
        };
        Vec3::from(colour.map(f32::from)) / 255.0
    }

    pub fn costume_of(&self, kind: Kind) -> Option<&'a Costume> {
        *self.costumes[usize::from(kind.0)]
            .get_or_init(|| self.wardrobe.dress(&self.rules[kind].id))
    }
}
