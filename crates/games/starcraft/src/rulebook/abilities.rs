//! Abilities and statuses. The game carries out its own spells, so their effects here only tell
//! the computer player what they are good for.

use muster_mechanics::rules::{
    self, AbilityDef, AbilityId, Boost, Flags, Side, StatusDef, StatusId,
};

use super::{Values, caption, in_words};
use crate::{
    ids::{ability, ability::*, status, tech, unit},
    protoss::battery,
    sprite::PIXEL,
    tables::Tables,
    tech::{Aim, Spell, is_researched, spell},
};

/// A medic's 200/256 of a hit point in each frame, at two for a point of energy, is dealt out ten
/// frames at a time.
const HEALED: u16 = 8;
/// How often a storm strikes whoever stays in it.
const STORM_BOLTS: u16 = 8;

pub(super) fn all(tables: &Tables, values: &Values) -> Vec<AbilityDef> {
    let taught = (0..ability::COUNT)
        .filter_map(|row| spell(AbilityId(row)))
        .map(|it| define(tables, values, it));
    let innate = taught.clone().map(|def| AbilityDef {
        id: format!("innate_{}", def.id),
        research: None,
        ..def
    });
    taught.chain(innate).collect()
}

fn define(tables: &Tables, values: &Values, spell: &Spell) -> AbilityDef {
    let (id, order) = (ability::id(spell.ability.0), tables.orders.get(usize::from(spell.order)));
    let numbers = spell.tech.and_then(|it| values.techs.get(usize::from(tech::row(it))));
    let weapon = order.and_then(|order| tables.weapon(order.weapon)).cloned().unwrap_or_default();
    let sight = |kind| 32 * u32::from(tables.unit(kind).sight);
    let pixels = match spell.ability {
        SCANNER_SWEEP | RECALL | NYDUS_EXIT | LAND => u32::MAX,
        DEFENSIVE_MATRIX => sight(unit::SCIENCE_VESSEL),
        HALLUCINATION => sight(unit::HIGH_TEMPLAR),
        NUCLEAR_STRIKE => sight(unit::GHOST),
        RECHARGE_SHIELDS => battery::RANGE as u32,
        HEALING => 30,
        SPIDER_MINES | INFESTATION => 4,
        _ => weapon.max_range,
    };
    let (affects, damage, status) = match spell.ability {
        HEALING | DEFENSIVE_MATRIX | RECHARGE_SHIELDS | CONSUME | RESTORATION | HALLUCINATION
        | RECALL | DARK_SWARM => (
            Side::Friends,
            0,
            (spell.ability == DEFENSIVE_MATRIX).then_some(status::DEFENSIVE_MATRIX),
        ),
        STIM_PACKS => (Side::Friends, 0, Some(status::STIMMED)),
        YAMATO_GUN => (Side::Enemies, weapon.damage, None),
        PSIONIC_STORM => (Side::Enemies, weapon.damage.saturating_mul(STORM_BOLTS), None),
        IRRADIATE => (Side::Enemies, weapon.damage, Some(status::IRRADIATED)),
        PLAGUE => (Side::Enemies, weapon.damage, Some(status::PLAGUED)),
        LOCKDOWN => (Side::Enemies, 0, Some(status::LOCKED_DOWN)),
        ENSNARE => (Side::Enemies, 0, Some(status::ENSNARED)),
        STASIS_FIELD => (Side::Enemies, 0, Some(status::IN_STASIS)),
        MAELSTROM => (Side::Enemies, 0, Some(status::IN_MAELSTROM)),
        OPTICAL_FLARE => (Side::Enemies, 0, Some(status::BLIND)),
        _ => (Side::Enemies, 0, None),
    };
    let heals = spell.ability == HEALING;
    let name = numbers
        .and_then(|it| tables.label(it.label))
        .or_else(|| Some(caption(tables, spell.text)?.0));
    AbilityDef {
        name: name.unwrap_or_else(|| in_words(&id)),
        id,
        research: spell
            .tech
            .filter(|&it| is_researched(it))
            .map(|it| tech::id(tech::row(it)).as_str().into()),
        mana: match spell.ability {
            HEALING => HEALED / 2,
            // The table gives it a cost that the game never asks.
            DARK_ARCHON_MELD => 0,
            _ => numbers.map_or(0, |it| it.energy),
        },
        range: pixels.saturating_mul(PIXEL as u32).min(u16::MAX.into()) as u16,
        aim: if spell.aim == Aim::Itself { rules::Aim::Itself } else { rules::Aim::Afar },
        radius: if spell.aim == Aim::Ground {
            weapon.inner_splash.clamp(48, 256) * PIXEL as u16
        } else {
            0
        },
        // These may be cast on either side.
        affects: if matches!(spell.ability, IRRADIATE | RESTORATION | HALLUCINATION | PARASITE) {
            Side::Anyone
        } else {
            affects
        },
        tags: if heals { vec!["organic".into()] } else { Vec::new() },
        spares_air: heals,
        damage,
        heal: if heals { HEALED } else { 0 },
        status: status.map(|it| status::id(it.0).as_str().into()),
        windup: if heals { 9 } else { 0 },
        autocast: heals,
        own: !heals,
        ..AbilityDef::default()
    }
}

/// The times are OpenBW's timers, which count down on every eighth frame.
pub(super) fn statuses() -> Vec<StatusDef> {
    use status::{DEFENSIVE_MATRIX, HALLUCINATION, PARASITE, *};
    let (plain, free) = (Boost::default(), Flags::default());
    let (rooted, stunned) =
        (Boost { speed_percent: -1000, ..plain }, Flags { stunned: true, ..free });
    let (cloaked, disarmed) = (Flags { cloaked: true, ..free }, Flags { disarmed: true, ..free });
    let define = |row| {
        let (beats, boost, flags) = match StatusId(row) {
            STIMMED => (37, Boost { speed_percent: 50, haste_percent: 100, ..plain }, free),
            ENSNARED => (75, Boost { speed_percent: -50, haste_percent: -20, ..plain }, free),
            PLAGUED | IRRADIATED => (75, plain, free),
            LOCKED_DOWN => (131, plain, stunned),
            IN_STASIS => (131, plain, Flags { invulnerable: true, ..stunned }),
            IN_MAELSTROM => (22, plain, stunned),
            DEFENSIVE_MATRIX => (168, plain, free),
            BLIND => (0, plain, Flags { blind: true, ..free }),
            CLOAKED => (0, plain, cloaked),
            // These two are given afresh on every beat.
            VEILED => (2, plain, cloaked),
            WEBBED => (2, plain, disarmed),
            BURROWED => (0, rooted, cloaked),
            UNPOWERED => (0, plain, stunned),
            INVINCIBLE => (0, plain, Flags { invulnerable: true, ..free }),
            ROOTED => (0, rooted, free),
            DISARMED | DISABLED | HOLDING_FIRE => (0, plain, disarmed),
            SWIFT => (0, Boost { speed_percent: 50, ..plain }, free),
            IGNORED => (0, plain, Flags { ignored: true, ..free }),
            CONCEALED => (0, plain, Flags { disarmed: true, ..cloaked }),
            CHANGING => (0, rooted, disarmed),
            PARASITE | ACID_SPORES | HALLUCINATION => (0, plain, free),
            _ => unreachable!("every status is listed"),
        };
        let id = status::id(row);
        StatusDef { name: in_words(&id), id, time: 8 * beats, boost, flags, ..StatusDef::default() }
    };
    (0..status::COUNT).map(define).collect()
}
