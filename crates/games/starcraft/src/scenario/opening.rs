//! From a scenario to the first frame of a match.

use anyhow::Result;
use bevy_ecs::prelude::*;
use muster_formats::chk::{self, Chk};
use muster_math::{Angle, Area, CELL, Cell, Pos};
use muster_mechanics::{Owner, Players, Rules, Sight, Unit, Units, rules::Kind};
use muster_runtime::{Opening, Setup};
use muster_sim::{Dice, Phase, Rebuild};
use serde::{Deserialize, Serialize};

use super::{
    NEUTRAL_SLOT, Properties, Scenario, Script, at_pixel, create, set_enabled, settings, slots,
};
use crate::{
    ids::unit::*,
    rulebook,
    sprite::{PIXEL, Sprite, Sprites},
    tables::{Tables, flag},
    terran::addons,
    triggers::codes::action,
    troops::Troops,
    zerg::{larvae, nydus},
};

/// A doodad's flags in `THG2`: it is only a picture; it is a unit that is switched off.
const PICTURE: u16 = 0x1000;
const DISABLED: u16 = 0x8000;
/// The actions of triggers that create units.
const CREATING: [u8; 2] = [action::CREATE_WITH_PROPERTIES, action::CREATE];
/// What a map may put down. The retail game holds 1,700 units and 2,500 sprites.
const MAX_UNITS: usize = 8192;
const MAX_DOODADS: usize = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Each player starts with a base, and only the map's ground and neutral units count.
    #[default]
    Melee,
    /// The map's own units, values, forces and triggers are in force.
    MapSettings,
}

impl Mode {
    /// The name of the lobby option that chooses one.
    pub const OPTION: &str = "game_type";

    /// The one that a map was made for. A melee map has starts, and gives its players nothing.
    pub fn of(chk: &Chk) -> Mode {
        let starts = slots::playable(chk, Mode::Melee);
        let armed =
            |unit: &chk::Unit| starts.contains(&unit.owner) && !is_furniture(Kind(unit.kind));
        let mut actions = chk.triggers.iter().flat_map(|trigger| &trigger.actions);
        let creates = actions.any(|it| CREATING.contains(&it.kind) && !is_furniture(Kind(it.unit)));
        if starts.len() < 2 || creates || chk.units.iter().any(armed) {
            Mode::MapSettings
        } else {
            Mode::Melee
        }
    }

    fn chosen(setup: &Setup, chk: &Chk) -> Mode {
        match setup.options.get(Mode::OPTION).map(|it| it.to_lowercase()).as_deref() {
            _ if setup.mission.is_some() => Mode::MapSettings,
            Some("melee") => Mode::Melee,
            Some("ums") => Mode::MapSettings,
            _ => Mode::of(chk),
        }
    }
}

pub(crate) fn is_resource(kind: Kind) -> bool {
    matches!(kind, MINERAL_FIELD_1 | MINERAL_FIELD_2 | MINERAL_FIELD_3 | VESPENE_GEYSER)
}

fn is_furniture(kind: Kind) -> bool {
    is_resource(kind) || matches!(kind, START_LOCATION | MAP_REVEALER)
}

pub(crate) fn open<'a>(
    tables: &Tables,
    usual: &Rules,
    script: Script,
    setup: &Setup,
) -> Result<Opening<'a>> {
    let mode = Mode::chosen(setup, &script.chk);
    let (players, mut slots) = slots::cast(&script.chk, mode, setup)?;
    let starts = setup.options.get(slots::STARTS_OPTION);
    if mode == Mode::Melee && starts.is_some_and(|it| it.eq_ignore_ascii_case("random")) {
        slots = slots::draw_lots(&script.chk, players.len(), setup.seed);
    }
    let rules = match mode {
        Mode::MapSettings if settings::has_values(&script.chk) => {
            rulebook::rules(tables, &settings::values(tables, &script.chk))?
        }
        _ => usual.clone(),
    };
    let map = script.map(mode, &setup.map);
    let Script { chk, origin, land } = script;
    let scenario = Scenario { chk: Some(chk.clone()), mode, origin: Some(origin), slots, land };
    let populate = move |world: &mut World| {
        scenario.clone().settle(world);
        world.run_schedule(Rebuild);
        let seed = world.resource_mut::<Dice>().below(u32::MAX);
        let studio = &mut world.resource_mut::<Sprites>().into_inner().studio;
        (studio.rng, studio.tileset) = (muster_math::Rng::new(seed.into()), chk.tileset);
        seat_players(world, &scenario, &chk);
        place_units(world, &scenario, &chk);
        place_doodads(world, &scenario, &chk);
        for (owner, &slot) in (0..).map(Owner).zip(&scenario.slots) {
            if let Some(start) =
                slots::start(&chk, slot).filter(|_| starts_afresh(&scenario, &chk, slot))
            {
                found_base(world, owner, start);
            }
        }
        if mode == Mode::MapSettings {
            crate::triggers::begin(world, &chk);
        }
        world.run_schedule(Phase::Sight);
        addons::couple_placed(world);
        Ok(())
    };
    Ok(Opening {
        setup: Setup { players, ..setup.clone() },
        rules,
        map,
        populate: Box::new(populate),
    })
}

/// A player whose race the map leaves open starts as in melee, whatever the map has placed.
fn starts_afresh(scenario: &Scenario, chk: &Chk, slot: u8) -> bool {
    scenario.mode == Mode::Melee
        || !slots::is_bystander(chk, slot)
            && matches!(slots::byte(chk, b"SIDE", slot.into()), Some(5 | 6))
}

fn seat_players(world: &mut World, scenario: &Scenario, chk: &Chk) {
    let rules = world.resource::<Rules>().clone();
    for (owner, &slot) in (0..).map(Owner).zip(&scenario.slots) {
        let player = &mut world.resource_mut::<Players>().into_inner()[owner];
        player.home = slots::home(chk, slot).cell();
        if scenario.mode == Mode::Melee {
            continue;
        }
        player.bystander = slots::is_bystander(chk, slot);
        settings::restrict(chk, &rules, slot.into(), player);
        // A bit of `MASK` is set where the player's fog lies.
        let fog = chk.sections.get(b"MASK").into_iter().flatten().filter(|_| slot < 8);
        let cells = Area::new(Cell::new(0, 0), chk.width.into(), chk.height.into()).cells();
        let mut sight = world.resource_mut::<Sight>();
        cells
            .zip(fog)
            .filter(|(_, fog)| *fog >> slot & 1 == 0)
            .for_each(|(cell, _)| sight.explore(owner, cell));
    }
}

/// Who gets a unit that the map places, if anybody does.
fn holder(scenario: &Scenario, chk: &Chk, kind: Kind, slot: u8) -> Option<Owner> {
    let door = (LEFT_UPPER_DOOR..=RIGHT_PIT_DOOR).contains(&kind);
    match slot {
        _ if kind == START_LOCATION || kind.0 >= COUNT => None,
        _ if is_resource(kind) || door => Some(Owner::NEUTRAL),
        NEUTRAL_SLOT.. => Some(Owner::NEUTRAL),
        _ if starts_afresh(scenario, chk, slot) => None,
        _ => scenario.owner_of(slot),
    }
}

fn place_units(world: &mut World, scenario: &Scenario, chk: &Chk) {
    let tables = world.resource::<Tables>().clone();
    let mut canals = Vec::new();
    for (place, record) in chk.units.iter().enumerate().take(MAX_UNITS) {
        let kind = Kind(record.kind);
        let owner = holder(scenario, chk, kind, record.owner)
            .filter(|_| !tables.unit(kind).is(flag::TURRET));
        let at = at_pixel(record.x, record.y);
        let id = owner
            .and_then(|owner| create(world, Unit { kind, owner }, at, &Properties::of(record)));
        canals
            .extend(id.filter(|_| kind == NYDUS_CANAL).map(|id| (id, chk.serial_and_link(place))));
    }
    for &(id, [_, link]) in &canals {
        if let Some(&(exit, _)) =
            canals.iter().find(|&&(other, [serial, _])| serial == link && link != 0 && other != id)
        {
            nydus::link(world, id, exit);
        }
    }
}

fn place_doodads(world: &mut World, scenario: &Scenario, chk: &Chk) {
    let tables = world.resource::<Tables>().clone();
    for record in chk.sprites.iter().take(MAX_DOODADS) {
        let (kind, at) = (Kind(record.kind), at_pixel(record.x, record.y));
        if record.flags & PICTURE != 0 {
            let Sprites { doodads, studio, .. } = world.resource_mut::<Sprites>().into_inner();
            let mut sprite = Sprite::new(record.kind, Owner::NEUTRAL, at, Angle(0), 4);
            studio.dress(&tables, &mut sprite);
            doodads.push(sprite);
        } else if let Some(owner) = holder(scenario, chk, kind, record.owner)
            && let Some(id) = create(world, Unit { kind, owner }, at, &Properties::default())
        {
            // League maps switch off other units too, for the side effects.
            set_enabled(world, id, record.flags & DISABLED == 0 || kind < FLOOR_MISSILE_TRAP);
        }
    }
}

fn found_base(world: &mut World, owner: Owner, start: Pos) -> Option<()> {
    let rules = world.resource::<Rules>().clone();
    let player = &mut world.resource_mut::<Players>().into_inner()[owner];
    let faction = &rules[player.faction];
    player.stock = *faction.stock;
    let base = create(world, Unit { kind: *faction.base, owner }, start, &Properties::default())?;
    let at = world.who(base)?.at;
    for (place, kind) in (0..).zip(&faction.units) {
        let offset = match world.resource::<Tables>().unit(**kind).is(flag::WORKER) {
            true => Pos::new((2 * place - 3) * 13 * PIXEL, 2 * CELL),
            false => Pos::new(3 * CELL, -2 * CELL),
        };
        create(world, Unit { kind: **kind, owner }, at + offset, &Properties::default());
    }
    if world.kind_of(base) == Some(HATCHERY) {
        (0..larvae::BROOD).for_each(|_| _ = larvae::spawn_larva(world, base));
    }
    Some(())
}
