//! What a unit wears: its own sprite or a building site, a load, flames, and the marks of spells.
//! Each tick its state is summed up as a [`Guise`], and its sprites follow any change in that.

use std::ops::Range;

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Deposit, Gait, Health, Item, Motion, Owner, Position, Producer, Rules, Site, Statuses, Unit,
    Units, Worker,
    rules::{Kind, StatusId},
};
use muster_sim::{Ids, SimId};
use serde::{Deserialize, Serialize};

use crate::{
    ids::{resource, status, unit},
    revision::since_0_2,
    sprite::{Figure, Host, Sprite, Sprites, Studio, animation::*, direct},
    tables::{Overlay, Tables, UnitRow, flag},
    troops::{Troops, holds},
    weapons::damage::Vitals,
};

/// The first image of each status's three sizes.
const MARKS: [(StatusId, u16); 7] = [
    (status::LOCKED_DOWN, 361),
    (status::IN_STASIS, 365),
    (status::DEFENSIVE_MATRIX, 371),
    (status::IRRADIATED, 380),
    (status::ENSNARED, 384),
    (status::PLAGUED, 388),
    (status::IN_MAELSTROM, 982),
];
/// The far half of a matrix, in its three sizes.
const MATRIX_BACKS: Range<u16> = 374..377;
const SPORES: Range<u16> = 986..998;
/// Minerals, and then gas as the Protoss, the Zerg and the Terrans carry it; then their shadows.
const LOADS: Range<u16> = 397..408;
/// For each point of a damage overlay a small flame, and 22 on a large one.
const FLAMES: Range<u16> = 450..494;
const WARP_ANCHOR: u16 = 211;
const GEYSER: u16 = 344;
const FLYING_ELEVATION: u8 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Growth {
    #[default]
    Bare,
    /// So many fifths built.
    Rising(u8),
    Whole,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Guise {
    kind: Kind,
    owner: Owner,
    growth: Growth,
    elevation: u8,
    /// The animation that its state calls for.
    pose: Option<u8>,
    load: Option<u16>,
    flames: u8,
    /// A bit for each of the [`MARKS`].
    marks: u8,
    spores: u8,
}

type Wearer<'a> = (
    (&'a Unit, &'a Health, &'a Motion, &'a Vitals),
    (
        Option<&'a Site>,
        Option<&'a Producer>,
        Option<&'a Worker>,
        Option<&'a Deposit>,
        Option<&'a Statuses>,
    ),
);

impl Guise {
    fn of(rules: &Rules, tables: &Tables, wearer: Wearer) -> Guise {
        let ((unit, health, motion, vitals), (site, producer, worker, deposit, statuses)) = wearer;
        let (def, row) = (&rules[unit.kind], tables.unit(unit.kind));
        let work = producer
            .filter(|it| it.progress > 0)
            .and_then(|it| Some((*it.queue.front()?, it.progress)));
        let growth = match (site, work) {
            (Some(site), _) => Growth::Rising((site.percent(def) / 20) as u8),
            (_, Some((item @ Item::Become(_), progress))) if def.is_building() => {
                Growth::Rising((5 * u32::from(progress) / u32::from(item.time(rules).max(1))) as u8)
            }
            _ => Growth::Whole,
        };
        let pose = match deposit.map(|deposit| deposit.left) {
            // OpenBW's `set_unit_resources`.
            Some(left) if (unit::MINERAL_FIELD_1..=unit::MINERAL_FIELD_3).contains(&unit.kind) => {
                Some(
                    [SPECIAL_1, SPECIAL_2, ALMOST_BUILT, WORK_TO_IDLE]
                        [(left / 250).min(3) as usize],
                )
            }
            _ if holds(statuses, status::UNPOWERED) || holds(statuses, status::DISABLED) => {
                Some(DISABLE)
            }
            _ if worker.is_some() => (motion.gait == Gait::Toiling).then_some(ALMOST_BUILT),
            _ => (work.is_some() && def.is_building()).then_some(WORK),
        };
        let carrier = 2 * (1 + u16::from(row.is_zerg()) + 2 * u16::from(row.is_terran()));
        let load = worker.and_then(|worker| worker.load).map(|load| {
            LOADS.start
                + u16::from(load.amount < 8)
                + if load.resource == resource::GAS { carrier } else { 0 }
        });
        // They begin at two thirds of its health, and are all ablaze at one third.
        let flames = (2 * i32::from(def.health) - 3 * health.now) * 8 / i32::from(def.health);
        let marked = |(bit, (status, _)): (usize, &(StatusId, u16))| {
            u8::from(holds(statuses, *status)) << bit
        };
        Guise {
            kind: unit::grounded(unit.kind),
            owner: unit.owner,
            growth,
            elevation: match () {
                _ if unit::grounded(unit.kind) != unit.kind => FLYING_ELEVATION,
                _ if holds(statuses, status::BURROWED) => 1,
                _ => row.elevation,
            },
            pose: pose.filter(|_| growth == Growth::Whole),
            load,
            flames: if row.is(flag::BUILDING) && growth == Growth::Whole {
                flames.clamp(0, 8) as u8
            } else {
                0
            },
            marks: statuses.map_or(0, |_| MARKS.iter().enumerate().map(marked).sum()),
            spores: [0, 1, 2, 2, 3, 3].get(vitals.spores.len()).copied().unwrap_or(4),
        }
    }

    fn bears(self, status: StatusId) -> bool {
        MARKS.iter().position(|it| it.0 == status).is_some_and(|bit| self.marks >> bit & 1 != 0)
    }

    /// Takes off all that would otherwise outlast a death.
    pub fn strip(sprite: &mut Sprite) {
        let marks = MARKS.map(|(_, first)| first..first + 3);
        marks
            .into_iter()
            .chain([MATRIX_BACKS, SPORES, LOADS, FLAMES])
            .for_each(|images| sprite.remove_images(images));
    }
}

pub(crate) fn dress_units(
    world: &mut World,
    units: &mut QueryState<(&SimId, &Guise, Wearer<'static>)>,
) {
    let (rules, tables) = (world.resource::<Rules>(), world.resource::<Tables>());
    let changed =
        units.iter(world).filter(|&(_, worn, wearer)| *worn != Guise::of(rules, tables, wearer));
    let mut changed: Vec<SimId> = changed.map(|(&id, ..)| id).collect();
    changed.sort_unstable();
    changed.into_iter().for_each(|id| _ = tend(world, id));
}

/// Has a unit put on its own looks afresh.
pub(crate) fn shed(world: &mut World, id: SimId) {
    world.attach(id, Guise::default());
    tend(world, id);
}

/// Brings a unit's sprites up to date at once.
pub(crate) fn tend(world: &mut World, id: SimId) -> Option<()> {
    let entity = world.entity(world.resource::<Ids>().entity(id)?);
    let new =
        Guise::of(world.resource(), world.resource(), entity.get_components::<Wearer>().ok()?);
    let (old, position) = (*entity.get::<Guise>()?, entity.get::<Position>().copied());
    let (illusory, revised) = (world.has(id, status::HALLUCINATION), since_0_2(world));
    world.attach(id, new);
    world.resource_mut::<Sprites>().figures.entry(id).or_default();
    direct(world, id, |studio, tables, figure| {
        figure.illusory = illusory;
        position.iter().for_each(|position| {
            (figure.body.at, figure.body.facing) = (position.at, position.facing)
        });
        let mut fitting = Fitting { studio, tables, figure, row: tables.unit(new.kind), new };
        let worn = fitting.grow(old);
        fitting.adorn(worn);
        if revised {
            fitting.line(old, worn);
        }
    })
}

struct Fitting<'a> {
    studio: &'a mut Studio,
    tables: &'a Tables,
    figure: &'a mut Figure,
    row: &'a UnitRow,
    new: Guise,
}

impl Fitting<'_> {
    fn play(&mut self, animation: u8) -> bool {
        self.studio.play(self.tables, &mut self.figure.body, animation)
    }

    /// Changes the main image if need be, and returns what it is wearing after that.
    fn grow(&mut self, old: Guise) -> Guise {
        let (new, row) = (self.new, self.row);
        // Its own image, or the one that it has while it is built.
        let scaffold = |growth| match growth {
            Growth::Rising(_) if row.is_protoss() => Some(WARP_ANCHOR),
            Growth::Rising(fifths) if row.is_zerg() || fifths < 3 => {
                Some(row.construction_image).filter(|&it| it != 0)
            }
            _ => None,
        };
        let afresh = old.growth == Growth::Bare
            || old.kind != new.kind
            || scaffold(old.growth) != scaffold(new.growth);
        if afresh {
            self.dress(scaffold(new.growth));
        }
        let finished = matches!(old.growth, Growth::Rising(_));
        match new.growth {
            _ if old.growth == new.growth && !afresh => {}
            Growth::Rising(_) if row.is_protoss() => {}
            Growth::Rising(1) => _ = self.play(SPECIAL_1),
            Growth::Rising(2) => _ = self.play(SPECIAL_2),
            Growth::Rising(3) if !row.is_zerg() => _ = self.play(ALMOST_BUILT),
            Growth::Whole if row.is(flag::BUILDING) => {
                if finished && row.is_protoss() {
                    self.play(WARP_IN);
                }
                _ = finished && row.is_zerg() && self.play(ALMOST_BUILT) || self.play(BUILT);
            }
            _ => {}
        }
        if afresh {
            Guise { pose: None, load: None, flames: 0, marks: 0, spores: 0, ..new }
        } else {
            old
        }
    }

    fn dress(&mut self, image: Option<u16>) {
        let (tables, body) = (self.tables, &mut self.figure.body);
        body.kind = tables.flingy_of(self.new.kind).sprite;
        (body.elevation, body.host) =
            (self.new.elevation, Host { is_unit: true, ..Host::default() });
        match image.filter(|&image| tables.image(image).is_some()) {
            Some(image) => self.studio.dress_in(tables, body, image),
            None => self.studio.dress(tables, body),
        }
        // An archon's script waits a frame before it guards the making of the layer that attacks.
        if matches!(self.new.kind, unit::ARCHON | unit::DARK_ARCHON | unit::TASSADAR_ZERATUL) {
            self.studio.advance(tables, body);
        }
        self.figure.turret = tables.turret_of(self.new.kind).map(|turret| {
            let mut sprite = Sprite::new(
                tables.flingy_of(turret).sprite,
                self.new.owner,
                body.at,
                body.facing,
                0,
            );
            sprite.host = body.host;
            self.studio.dress(tables, &mut sprite);
            sprite
        });
    }

    /// Sees to what lies under the main image.
    fn line(&mut self, old: Guise, worn: Guise) {
        let (new, body) = (self.new, &mut self.figure.body);
        // These two take the geyser's place at once, but do not hide it until they are whole.
        let founded = old.growth == Growth::Bare && new.growth != Growth::Whole;
        if founded && matches!(new.kind, unit::ASSIMILATOR | unit::EXTRACTOR) {
            self.studio.underlay(self.tables, body, GEYSER);
        }
        if worn.marks != new.marks {
            body.remove_images(MATRIX_BACKS);
            if new.bears(status::DEFENSIVE_MATRIX) {
                let back = MATRIX_BACKS.start + self.row.overlay_size();
                self.studio.underlay(self.tables, body, back);
            }
        }
    }

    fn adorn(&mut self, old: Guise) {
        let (new, tables, size) = (self.new, self.tables, self.row.overlay_size());
        match (old.pose, new.pose) {
            (was, now) if was == now => {}
            (_, Some(pose)) => _ = self.play(pose),
            (Some(DISABLE), _) => _ = self.play(ENABLE),
            (Some(WORK), _) => _ = self.play(WORK_TO_IDLE),
            _ if self.figure.body.animation() == ALMOST_BUILT => _ = self.play(GROUND_TO_IDLE),
            _ => {}
        }
        let body = &mut self.figure.body;
        (body.owner, body.elevation) = (new.owner, new.elevation);
        if old.load != new.load {
            body.remove_images(LOADS);
            new.load.into_iter().for_each(|load| self.studio.pin(tables, body, load));
        }
        if old.flames != new.flames {
            body.remove_images(FLAMES);
            let half = FLAMES.len() / 2;
            let points: Vec<_> = (0..half)
                .filter_map(|at| Some((at, body.point(tables, Overlay::Damage, at)?)))
                .collect();
            // Each flame is lit small and then grows, before the next is lit.
            let steps = (2 * points.len() * usize::from(new.flames)).div_ceil(8);
            for (lit, &(at, offset)) in points.iter().enumerate().take(steps.div_ceil(2)) {
                let large = if 2 * lit + 1 < steps { half } else { 0 };
                self.studio.overlay(tables, body, FLAMES.start + (at + large) as u16, offset);
            }
        }
        self.figure
            .turret
            .iter_mut()
            .for_each(|it| (it.owner, it.elevation) = (new.owner, new.elevation));
        let top = self.figure.gunner();
        for (bit, (_, first)) in
            MARKS.into_iter().enumerate().filter(|(bit, _)| (old.marks ^ new.marks) >> bit & 1 != 0)
        {
            top.remove_images(first..first + 3);
            if new.marks >> bit & 1 != 0 {
                self.studio.overlay(tables, top, first + size, (0, 0));
            }
        }
        if old.spores != new.spores {
            top.remove_images(SPORES);
            if let Some(thickness) = new.spores.checked_sub(1) {
                self.studio.overlay(
                    tables,
                    top,
                    SPORES.start + 4 * size + u16::from(thickness),
                    (0, 0),
                );
            }
        }
    }
}
