//! What a unit wears: its own sprite or a building site, a load, flames, and the marks of spells.
//! Each tick its state is summed up as a [`Guise`], and its sprites follow any change in that.

mod fitting;

use std::ops::Range;

use bevy_ecs::prelude::*;
use fitting::Fitting;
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
    sprite::{Sprite, Sprites, animation::*, direct},
    tables::{Tables, flag},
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
                _ if unit::is_lifted(unit.kind) => FLYING_ELEVATION,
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
