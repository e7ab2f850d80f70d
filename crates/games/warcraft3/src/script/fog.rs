//! Fog that a script lifts.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use muster_jass::Handle;
use muster_math::{Area, Cell};
use muster_mechanics::{MAX_SIGHT, Owner, Players, Sight, Stats, Units};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{slots::Slots, space::Space};

/// Ticks for which a modifier lights its ground at a time.
const PERIOD: u32 = 10;
/// As `fogstate` numbers them.
pub(super) const MASKED: i32 = 1;
pub(super) const FOGGED: i32 = 2;
pub(super) const VISIBLE: i32 = 4;
/// Of a map's cells, the share in percent that is as good as all of them: its border is never played on.
const ALL_OF_IT: i32 = 60;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Modifier {
    pub owner: Owner,
    pub state: i32,
    pub cells: Area,
    pub is_round: bool,
    pub is_on: bool,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Fog {
    pub modifiers: BTreeMap<Handle, Modifier>,
    /// Units, and to whom they lend their eyes.
    pub lent: BTreeSet<(SimId, Owner)>,
    pub disabled: bool,
    pub unmasked: bool,
    /// Those who see everything because of the script, and not of a cheat.
    all_seeing: muster_mechanics::Owners,
}

impl Modifier {
    fn lights_all(self, whole: Area) -> bool {
        let size = |area: Area| i64::from(area.width().max(0)) * i64::from(area.height().max(0));
        self.state == VISIBLE
            && 100 * size(self.cells.clipped(whole)) >= i64::from(ALL_OF_IT) * size(whole)
    }

    fn covers(self, cell: Cell) -> bool {
        !self.is_round
            || self.cells.centre().within(self.cells.width() * muster_math::CELL / 2, cell.centre())
    }

    pub fn explore(self, world: &mut World) {
        let cells = self.cells.clipped(world.resource::<Space>().cells).cells();
        let mut sight = world.resource_mut::<Sight>();
        cells.filter(|&cell| self.covers(cell)).for_each(|cell| sight.explore(self.owner, cell));
    }

    /// Sight is given in discs, so a rectangle is lit by as many as fill it.
    fn light(self, sight: &mut Sight, whole: Area, until: u32) {
        let cells = if self.is_round { self.cells } else { self.cells.clipped(whole) };
        let shorter = cells.width().min(cells.height());
        if self.is_round && shorter / 2 <= MAX_SIGHT {
            return sight.reveal(self.owner, cells.centre().cell(), (shorter / 2) as u8, until);
        }
        let (cells, side) = (cells.clipped(whole), (shorter / 3).clamp(2, MAX_SIGHT));
        let steps = |from: i32, to: i32| {
            (from..=to).step_by(side as usize).map(move |it| (it + side / 2).min(to - side / 2))
        };
        for y in steps(cells.min.y, cells.max.y) {
            for cell in steps(cells.min.x, cells.max.x)
                .map(|x| Cell::new(x, y))
                .filter(|&it| self.covers(it))
            {
                sight.reveal(self.owner, cell, (side * 3 / 4) as u8, until);
            }
        }
    }
}

pub(super) fn unmask(world: &mut World) {
    let cells = world.resource::<Space>().cells;
    for owner in (0..world.resource::<Slots>().playing as u8).map(Owner) {
        Modifier { owner, state: FOGGED, cells, is_round: false, is_on: true }.explore(world);
    }
}

pub(super) fn lift(world: &mut World) {
    let (now, whole) = (*world.resource::<Tick>(), world.resource::<Space>().cells);
    if !now.every(PERIOD) {
        return;
    }
    world.resource_scope(|world, mut fog: Mut<Fog>| {
        fog.lent.retain(|&(id, owner)| {
            let Some(radius) = world.unit::<Stats>(id).map(|it| it.sight) else { return false };
            if let Some(who) = world.who(id) {
                world.resource_mut::<Sight>().reveal(owner, who.at.cell(), radius, now.0 + PERIOD);
            }
            true
        });
        let mut all_seeing = muster_mechanics::Owners(if fog.disabled { u32::MAX } else { 0 });
        for modifier in fog.modifiers.values().filter(|it| it.is_on && it.state == VISIBLE) {
            match modifier.lights_all(whole) {
                true => all_seeing.insert(modifier.owner),
                false => modifier.light(&mut world.resource_mut(), whole, now.0 + PERIOD),
            }
        }
        let before = std::mem::replace(&mut fog.all_seeing, all_seeing);
        for (owner, player) in world.resource_mut::<Players>().iter_mut() {
            if before.contains(owner) != all_seeing.contains(owner) {
                player.sees_all = all_seeing.contains(owner);
            }
        }
    });
}
