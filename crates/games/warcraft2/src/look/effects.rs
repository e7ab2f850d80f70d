//! The sheets of missiles, spells, hazards, fire and ruins.
//!
//! The numbers agree in Wargus and WarDraft. The Battle.net Edition's names are matched to them by the sheets'
//! sizes, as published with a Stratagus port that reads that edition.

use super::cast::sprite;
use super::entry::{Entry, Sprite};

pub struct Effect {
    pub id: &'static str,
    /// Named as the stage asks for them.
    pub clips: &'static [(&'static str, Reel)],
    pub stand_in: &'static str,
}

/// Some or all of a sheet, as one animation.
#[derive(Clone, Copy)]
pub struct Reel {
    pub sprite: Sprite,
    /// It has a row of five frames for each step.
    pub turns: bool,
    pub first_step: u16,
    pub steps: u16,
    pub millis_per_step: u16,
}

const fn flying(names: &'static str, number: u16, steps: u16) -> Reel {
    Reel { turns: true, ..still(names, number, steps, 66) }
}

const fn still(names: &'static str, number: u16, steps: u16, millis_per_step: u16) -> Reel {
    Reel { sprite: Sprite::one(names, number), turns: false, first_step: 0, steps, millis_per_step }
}

const fn ruin(sprite: Sprite, first_step: u16) -> Reel {
    Reel { sprite, turns: false, first_step, steps: 2, millis_per_step: 1 }
}

const fn effect(
    id: &'static str,
    clips: &'static [(&'static str, Reel)],
    stand_in: &'static str,
) -> Effect {
    Effect { id, clips, stand_in }
}

pub const EXPLOSION: Reel = still("other/boom", 347, 16, 50);
const THUD: Reel = still("other/cathit", 345, 6, 66);
const PUFF: Reel = still("other/canboom", 350, 4, 80);
const SPARKLE: Reel = still("other/sparkle", 346, 6, 110);
// The first row of these two flies, and the others are what it does on arrival.
const LIGHTNING: Reel = flying("other/lightng", 324, 1);
const DARKNESS: Reel = flying("other/dkatak", 334, 1);
const ARRIVAL: Reel = Reel { first_step: 1, steps: 5, ..DARKNESS };
const RUBBLE: Sprite = sprite("other/bldgdth blddth", [121, 163, 191, 512]);
/// Wargus has the first three in another order. This is the 2.02 program's.
const BROKEN_WALL: Sprite = sprite("other/dwall", [188, 189, 190, 524]);
const RUINS: &[(&str, Reel)] =
    &[("idle", Reel { steps: 1, ..ruin(RUBBLE, 0) }), ("decay", ruin(RUBBLE, 0))];

#[rustfmt::skip]
pub const EFFECTS: &[Effect] = &[
    effect("lightning", &[("idle", LIGHTNING), ("burst", Reel { sprite: LIGHTNING.sprite, ..ARRIVAL })], "spark"),
    effect("touch_of_death", &[("idle", DARKNESS), ("burst", ARRIVAL)], "spore"),
    effect("gryphon_hammer", &[("idle", flying("other/hammer", 325, 3)), ("burst", EXPLOSION)], "javelin"),
    effect("dragon_breath", &[("idle", flying("other/fireball", 326, 1)), ("burst", EXPLOSION)], "spit"),
    effect("big_cannon", &[("idle", flying("other/hbattle", 331, 4)), ("burst", PUFF)], "boulder"),
    effect("catapult_rock", &[("idle", flying("other/stone", 337, 3)), ("burst", THUD)], "boulder"),
    effect("ballista_bolt", &[("idle", flying("other/bolt", 338, 1)), ("burst", THUD)], "harpoon"),
    effect("arrow", &[("idle", flying("other/arrow", 339, 1))], "bolt"),
    effect("axe", &[("idle", flying("other/axe", 340, 3))], "barb"),
    effect("submarine_missile", &[("idle", flying("other/torpedo", 341, 1)), ("burst", THUD)], "harpoon"),
    effect("turtle_missile", &[("idle", flying("other/torpedo", 342, 1)), ("burst", THUD)], "spit"),
    effect("small_cannon", &[("idle", flying("other/cannon", 348, 3)), ("burst", PUFF)], "boulder"),
    effect("daemon_fire", &[("idle", flying("other/fire", 351, 3))], "spark"),

    effect("fireball", &[("hazard", flying("other/fireball", 327, 1)), ("burst", EXPLOSION)], "spark"),
    effect("flame_shield", &[("hazard", still("other/ltfire", 328, 6, 66))], "fire_large"),
    effect("blizzard", &[("hazard", still("other/blizzard", 329, 4, 100))], "splash"),
    effect("death_and_decay", &[("hazard", still("other/rot", 330, 8, 100))], "entangle"),
    effect("rune", &[("hazard", still("other/rune", 335, 4, 170)), ("burst", EXPLOSION)], "ward"),
    effect("whirlwind", &[("hazard", still("other/phoon", 336, 4, 66))], "spore_cloud"),

    effect("healing", &[("idle", still("other/heal", 333, 6, 80))], "mend"),
    effect("exorcism", &[("idle", still("other/exorcism", 332, 6, 80))], "sunfire"),
    effect("death_coil", &[("idle", ARRIVAL)], "entangle"),
    effect("demolish", &[("idle", EXPLOSION)], "explosion_large"),
    effect("holy_vision", &[("idle", SPARKLE)], "sunfire"),
    effect("slow", &[("idle", SPARKLE)], "entangle"),
    effect("haste", &[("idle", SPARKLE)], "mend"),
    effect("bloodlust", &[("idle", SPARKLE)], "frenzy"),
    effect("invisibility", &[("idle", SPARKLE)], "mend"),
    effect("unholy_armor", &[("idle", SPARKLE)], "ward"),
    effect("polymorph", &[("idle", SPARKLE)], "spore_cloud"),
    effect("raise_dead", &[("idle", SPARKLE)], "entangle"),

    // Marches has these under the same names, or does without.
    effect("blaze", &[("fire_small", still("other/ltfire", 343, 6, 66)), ("fire_large", still("other/hvfire", 344, 10, 66))], ""),
    effect("explosion_large", &[("idle", EXPLOSION)], ""),
    effect("rubble_1", &[("idle", Reel { steps: 1, ..ruin(BROKEN_WALL, 0) }), ("decay", ruin(BROKEN_WALL, 0))], ""),
    effect("rubble_2", RUINS, ""),
    effect("rubble_3", RUINS, ""),
    effect("rubble_4", RUINS, ""),
    effect("wreck", &[("idle", Reel { steps: 1, ..ruin(RUBBLE, 2) }), ("decay", ruin(RUBBLE, 2))], ""),
];

/// The frames of [`charms`], in order, each with how far to the right of the first it is drawn.
pub const CHARMS: [(&str, i16); 5] =
    [("bloodlust", 0), ("haste", 16), ("slow", 16), ("invisibility", 32), ("unholy_armor", 48)];

/// The small signs of a unit's statuses.
pub fn charms() -> Entry {
    Entry::main(323, "art/unit/other/charms.grp")
}
