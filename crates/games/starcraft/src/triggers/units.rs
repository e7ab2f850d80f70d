//! The actions that make, unmake, move and alter units.

use muster_ai::Sentry;
use muster_formats::{Reader, chk, chk::Action};
use muster_math::Pos;
use muster_mechanics::{
    Hold, Order, Owner, Rules, Terrain, Unit, Units, hand_over, kill, order_units, remove,
    rules::Kind,
};
use muster_sim::Ids;

use super::{
    codes::{action::*, class, modifier},
    roll::{Member, Query},
    scripts::Rover,
    state::Slot,
    turn::Turn,
};
use crate::{
    change::set_burrowed,
    ids::{status, unit},
    scenario::{NEUTRAL_SLOT, Properties, create, is_resource, set_enabled},
    stocked,
    tables::flag,
    teleport,
    troops::Troops,
};

/// The retail game makes no more once it has this many, and maps count on that.
const MOST_UNITS: usize = 1700;
/// One entry of `UPRP`.
const PROPERTIES_BYTES: usize = 20;

impl Turn<'_> {
    pub fn create(&mut self, slot: Slot, action: &Action) -> Option<()> {
        self.unit_row(action.unit).filter(|row| !row.is(flag::TURRET))?;
        let kind = Some(Kind(action.unit)).filter(|&kind| kind != unit::START_LOCATION)?;
        let owner = if is_resource(kind) { Owner::NEUTRAL } else { self.sides.owner_of(slot)? };
        let given =
            self.properties(action.target).filter(|_| action.kind == CREATE_WITH_PROPERTIES);
        let (at, properties) = (self.centre(action.location)?, given.unwrap_or_default());
        let room = MOST_UNITS.saturating_sub(self.world.resource::<Ids>().living().count());
        // The first editor made one at a time, and left the count at zero.
        for _ in 0..usize::from(action.modifier.max(1)).min(room) {
            if self.is_clear(kind, at) || properties.lifted == Some(true) {
                let id = create(self.world, Unit { kind, owner }, at, &properties)?;
                self.credit_making(self.world.who(id)?);
                self.roll.take();
            }
        }
        Some(())
    }

    /// A building is not made on top of another.
    fn is_clear(&self, kind: Kind, at: Pos) -> bool {
        let (def, tiles) =
            (&self.world.resource::<Rules>()[kind], self.world.resource::<Terrain>().tiles());
        !def.blocks()
            || def.area_around(at).cells().all(|cell| tiles.get(cell).is_some_and(|it| !it.built))
    }

    fn properties(&self, number: u32) -> Option<Properties> {
        let entries = self.chk.sections.get(b"UPRP")?.chunks_exact(PROPERTIES_BYTES);
        let mut entry =
            Reader::new(entries.clone().nth((number as usize).checked_sub(1)?)?, "UPRP");
        let (valid, [owner, percentages @ ..]) =
            (entry.each(Reader::u16).ok()?, entry.array::<4>().ok()?);
        let (resources, [hangar, state]) = (entry.u32().ok()?, entry.each(Reader::u16).ok()?);
        let record =
            chk::Unit { x: 0, y: 0, kind: 0, owner, valid, percentages, resources, hangar, state };
        Some(Properties::of(&record))
    }

    pub fn handle_units(&mut self, action: &Action) {
        // Doors are nobody's, whomever the map gave them to.
        let is_door = (unit::LEFT_UPPER_DOOR.0..=unit::RIGHT_PIT_DOOR.0).contains(&action.unit);
        let group = if is_door { NEUTRAL_SLOT.into() } else { action.player };
        self.holders(group).for_each(|slot| self.handle_units_of(slot, action));
    }

    fn handle_units_of(&mut self, slot: Slot, action: &Action) {
        let kind = action.kind;
        let class = if kind == SET_DEPOSIT { class::ANY } else { action.unit };
        let location = Some(action.location).filter(|_| !matches!(kind, KILL | REMOVE));
        let mut members: Vec<_> =
            self.find(slot, Query { class, location, unfinished: true }).collect();
        members.retain(|it| it.carrier.is_none() || !matches!(kind, MOVE_UNIT | ORDER));
        // With a count, the game takes the leftmost.
        if !matches!(kind, KILL | REMOVE | SET_DOODAD | SET_INVINCIBLE | ORDER)
            && action.modifier > 0
        {
            members.sort_by_key(|member| member.at.x);
            members.truncate(action.modifier.into());
        }
        if !members.is_empty() && matches!(kind, KILL..=REMOVE_AT | MOVE_UNIT | GIVE) {
            self.roll.take();
        }
        match kind {
            ORDER => _ = self.order(&members, action),
            _ => members.into_iter().for_each(|member| _ = self.handle(member, action)),
        }
    }

    fn handle(&mut self, member: Member, action: &Action) -> Option<()> {
        let (id, mut changes) = (member.id, Properties::default());
        let percent = Some(action.target.min(100) as u8);
        match action.kind {
            KILL | KILL_AT if member.carrier.is_none() => kill(self.world, id),
            KILL | KILL_AT => remove(self.world, id),
            REMOVE | REMOVE_AT => {
                let hold = self.world.unit::<Hold>(id).into_iter().flat_map(|it| &it.passengers);
                hold.chain([&id]).for_each(|gone| _ = self.state.aboard.remove(gone));
                remove(self.world, id);
            }
            MOVE_UNIT => {
                let to = self.centre(action.target)?;
                self.is_clear(self.world.kind_of(id)?, to).then_some(())?;
                self.world.send(id, Order::Stop);
                teleport(self.world, id, to);
            }
            GIVE => {
                let owner = self.sides.owner_of(self.group(action.target).next()?)?;
                Some(()).filter(|()| !is_resource(Kind(member.row)))?;
                self.world.detach::<Rover>(id);
                hand_over(self.world, id, owner);
            }
            SET_DOODAD => {
                let enabled =
                    modifier::state(action.modifier, !self.world.has(id, status::DISABLED));
                set_enabled(self.world, id, enabled);
            }
            SET_INVINCIBLE => {
                let now = self.world.has(id, status::INVINCIBLE);
                changes.invincible = Some(modifier::state(action.modifier, now));
            }
            SET_HEALTH => changes.health = percent,
            SET_ENERGY => changes.energy = percent,
            SET_SHIELDS => changes.shields = percent,
            SET_DEPOSIT => changes.resources = Some(action.target.min(u16::MAX.into())),
            _ => {
                let at_home = self.world.unit::<crate::Ammunition>(id)?.0;
                let out = stocked(self.world, id) - usize::from(at_home);
                let room = crate::capacity(self.world, *self.world.unit(id)?).saturating_sub(out);
                changes.hangar =
                    Some((usize::from(at_home) + action.target as usize).min(room) as u16);
            }
        }
        Some(changes).filter(|&it| it != Properties::default())?.apply(self.world, id)
    }

    fn order(&mut self, members: &[Member], action: &Action) -> Option<()> {
        let order =
            [Order::Move, Order::Patrol, Order::AttackMove].get(usize::from(action.modifier))?;
        let to = self.centre(action.target)?;
        for member in members {
            if self.world.has(member.id, status::BURROWED) && member.row != unit::SPIDER_MINE.0 {
                set_burrowed(self.world, member.id, false);
            }
            // The computer player must not call back what the map has sent.
            self.world.detach::<Rover>(member.id);
            if !self.world.row_of(member.id)?.is(flag::BUILDING | flag::WORKER) {
                self.world.attach(member.id, Sentry);
            }
        }
        let (units, order) = (Vec::from_iter(members.iter().map(|it| it.id)), order(to));
        // The unarmed go there all the same.
        let (able, unarmed) = units
            .into_iter()
            .partition(|&id| muster_mechanics::can_obey(self.world, id, order).is_ok());
        order_units(self.world, able, order, false);
        order_units(self.world, unarmed, Order::Move(to), false);
        Some(())
    }
}
