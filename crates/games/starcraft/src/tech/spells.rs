//! Who can use what, and how it is aimed. Costs and most ranges come from the tables.

use muster_mechanics::rules::{AbilityId, Kind, UpgradeId};

use crate::ids::{ability as a, tech as t, unit::*};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Itself,
    Unit,
    Ground,
}

#[derive(Clone, Copy, Debug)]
pub struct Spell {
    pub ability: AbilityId,
    pub aim: Aim,
    /// The technology that gives its cost in energy and its icon.
    pub tech: Option<UpgradeId>,
    /// Its row of `orders.dat`, which names its weapon and its animation.
    pub order: u8,
    pub(super) slot: u8,
    pub(crate) text: u16,
    users: &'static [Kind],
}

const GHOSTS: &[Kind] = &[GHOST, KERRIGAN, SAMIR_DURAN, STUKOV, INFESTED_DURAN];
const SPIES: &[Kind] = &[GHOST, KERRIGAN, SAMIR_DURAN, STUKOV, INFESTED_DURAN, INFESTED_KERRIGAN];
const WRAITHS: &[Kind] = &[WRAITH, TOM_KAZANSKY];
const VESSELS: &[Kind] = &[SCIENCE_VESSEL, MAGELLAN];
const QUEENS: &[Kind] = &[QUEEN, MATRIARCH];
const DEFILERS: &[Kind] = &[DEFILER, UNCLEAN_ONE];
const ARBITERS: &[Kind] = &[ARBITER, DANIMOTH];
#[rustfmt::skip]
const BURROWERS: &[Kind] = &[
    DRONE, ZERGLING, HYDRALISK, DEFILER, INFESTED_TERRAN, LURKER, DEVOURING_ONE, HUNTER_KILLER, UNCLEAN_ONE,
];

const fn row(
    (ability, tech, order): (AbilityId, Option<UpgradeId>, u8),
    aim: Aim,
    (slot, text): (u8, u16),
    users: &'static [Kind],
) -> Spell {
    Spell { ability, aim, tech, order, slot, text, users }
}

/// In the order of [`crate::ids::ability`].
#[rustfmt::skip]
const SPELLS: [Spell; a::COUNT as usize] = [
    row((a::STIM_PACKS, Some(t::STIM_PACKS), 23), Aim::Itself, (6, 333), &[MARINE, FIREBAT, RAYNOR_MARINE, GUI_MONTAG]),
    row((a::LOCKDOWN, Some(t::LOCKDOWN), 115), Aim::Unit, (7, 334), GHOSTS),
    row((a::EMP_SHOCKWAVE, Some(t::EMP_SHOCKWAVE), 122), Aim::Ground, (7, 340), VESSELS),
    row((a::SPIDER_MINES, Some(t::SPIDER_MINES), 132), Aim::Ground, (6, 335), &[VULTURE, RAYNOR_VULTURE]),
    row((a::SCANNER_SWEEP, Some(t::SCANNER_SWEEP), 139), Aim::Ground, (0, 336), &[COMSAT_STATION]),
    row((a::SIEGE_MODE, Some(t::SIEGE_MODE), 98), Aim::Itself, (6, 337), &[SIEGE_TANK, DUKE_TANK]),
    row((a::TANK_MODE, None, 99), Aim::Itself, (6, 338), &[SIEGED_TANK, DUKE_SIEGED]),
    row((a::DEFENSIVE_MATRIX, Some(t::DEFENSIVE_MATRIX), 141), Aim::Unit, (6, 339), VESSELS),
    row((a::IRRADIATE, Some(t::IRRADIATE), 143), Aim::Unit, (8, 341), VESSELS),
    row((a::YAMATO_GUN, Some(t::YAMATO_GUN), 113), Aim::Unit, (6, 342), &[BATTLECRUISER, MENGSK, HYPERION, NORAD_II, DUGALLE]),
    row((a::CLOAKING_FIELD, Some(t::CLOAKING_FIELD), 109), Aim::Itself, (6, 343), WRAITHS),
    row((a::PERSONNEL_CLOAKING, Some(t::PERSONNEL_CLOAKING), 109), Aim::Itself, (6, 343), SPIES),
    row((a::DECLOAK, None, 110), Aim::Itself, (6, 344), &[
        WRAITH, TOM_KAZANSKY, GHOST, KERRIGAN, SAMIR_DURAN, STUKOV, INFESTED_DURAN, INFESTED_KERRIGAN,
    ]),
    row((a::RESTORATION, Some(t::RESTORATION), 180), Aim::Unit, (7, 1247), &[MEDIC]),
    row((a::OPTICAL_FLARE, Some(t::OPTICAL_FLARE), 185), Aim::Unit, (8, 1248), &[MEDIC]),
    row((a::HEALING, Some(t::HEALING), 176), Aim::Unit, (6, 1246), &[MEDIC]),
    row((a::NUCLEAR_STRIKE, None, 128), Aim::Ground, (8, 684), &[GHOST]),
    row((a::LIFT_OFF, None, 72), Aim::Itself, (8, 670), &LIFTING),
    row((a::LAND, None, 71), Aim::Ground, (8, 669), &[]),
    row((a::BURROW, Some(t::BURROWING), 116), Aim::Itself, (8, 371), BURROWERS),
    row((a::UNBURROW, None, 118), Aim::Itself, (8, 372), BURROWERS),
    row((a::INFESTATION, Some(t::INFESTATION), 27), Aim::Unit, (5, 373), QUEENS),
    row((a::SPAWN_BROODLINGS, Some(t::SPAWN_BROODLINGS), 121), Aim::Unit, (7, 374), QUEENS),
    row((a::DARK_SWARM, Some(t::DARK_SWARM), 119), Aim::Ground, (6, 375), DEFILERS),
    row((a::PLAGUE, Some(t::PLAGUE), 144), Aim::Ground, (7, 377), DEFILERS),
    row((a::CONSUME, Some(t::CONSUME), 145), Aim::Unit, (5, 378), &[DEFILER, UNCLEAN_ONE, INFESTED_KERRIGAN, INFESTED_DURAN]),
    row((a::ENSNARE, Some(t::ENSNARE), 146), Aim::Ground, (8, 380), &[QUEEN, MATRIARCH, INFESTED_KERRIGAN]),
    row((a::PARASITE, Some(t::PARASITE), 120), Aim::Unit, (6, 376), QUEENS),
    row((a::NYDUS_EXIT, None, 46), Aim::Ground, (0, 628), &[NYDUS_CANAL]),
    row((a::PSIONIC_STORM, Some(t::PSIONIC_STORM), 142), Aim::Ground, (6, 399), &[HIGH_TEMPLAR, TASSADAR, ALDARIS, INFESTED_KERRIGAN]),
    row((a::HALLUCINATION, Some(t::HALLUCINATION), 148), Aim::Unit, (7, 400), &[HIGH_TEMPLAR, TASSADAR, ALDARIS]),
    row((a::RECALL, Some(t::RECALL), 137), Aim::Ground, (6, 401), ARBITERS),
    row((a::STASIS_FIELD, Some(t::STASIS_FIELD), 147), Aim::Ground, (7, 402), ARBITERS),
    row((a::ARCHON_WARP, Some(t::ARCHON_WARP), 105), Aim::Itself, (8, 403), &[HIGH_TEMPLAR]),
    row((a::DISRUPTION_WEB, Some(t::DISRUPTION_WEB), 181), Aim::Ground, (6, 1264), &[CORSAIR, RASZAGAL]),
    row((a::MIND_CONTROL, Some(t::MIND_CONTROL), 182), Aim::Unit, (7, 1265), &[DARK_ARCHON]),
    row((a::DARK_ARCHON_MELD, Some(t::DARK_ARCHON_MELD), 183), Aim::Itself, (8, 1263), &[DARK_TEMPLAR]),
    row((a::FEEDBACK, Some(t::FEEDBACK), 184), Aim::Unit, (6, 1266), &[DARK_ARCHON]),
    row((a::MAELSTROM, Some(t::MAELSTROM), 186), Aim::Ground, (8, 1267), &[DARK_ARCHON]),
    row((a::RECHARGE_SHIELDS, None, 66), Aim::Unit, (0, 672), &[SHIELD_BATTERY]),
];

/// Who must have a spell researched. Heroes and the lurker need not.
#[rustfmt::skip]
const PUPILS: &[Kind] = &[
    MARINE, FIREBAT, GHOST, MEDIC, VULTURE, SIEGE_TANK, WRAITH, SCIENCE_VESSEL, BATTLECRUISER, DRONE, ZERGLING,
    HYDRALISK, DEFILER, INFESTED_TERRAN, QUEEN, HIGH_TEMPLAR, DARK_ARCHON, CORSAIR, ARBITER,
];

impl Spell {
    /// The ability as a kind has it. Each has a twin that needs no research, after all the others.
    pub(super) fn as_known_by(&self, kind: Kind) -> AbilityId {
        let innate = !PUPILS.contains(&kind) && self.tech.is_some_and(super::is_researched);
        AbilityId(self.ability.0 + if innate { a::COUNT } else { 0 })
    }
}

/// None for an ability that a mod has added.
pub fn spell(ability: AbilityId) -> Option<&'static Spell> {
    (ability.0 < 2 * a::COUNT).then(|| &SPELLS[usize::from(ability.0 % a::COUNT)])
}

pub(super) fn known_by(kind: Kind) -> impl Iterator<Item = &'static Spell> {
    let flying = is_lifted(kind);
    SPELLS.iter().filter(move |it| it.users.contains(&kind) || flying && it.ability == a::LAND)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_spell_is_in_its_place() {
        assert!((0..).zip(super::SPELLS).all(|(place, spell)| spell.ability.0 == place));
    }
}
