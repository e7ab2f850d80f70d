//! Whom an ability may touch, from the words of its `targs` column.

use bevy_ecs::prelude::*;
use muster_mechanics::{Health, Owner, Players, Stats, Unit, Units};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::{Grimoire, Trait, is, is_summoned};

/// Of each group of words, a unit must fit one, unless the group has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Targets(u32);

const WORDS: [&str; 26] = [
    "air",
    "ground",
    "structure",
    "ward",
    "self",
    "player",
    "ally",
    "neutral",
    "enemy",
    "organic",
    "mechanical",
    "hero",
    "nonhero",
    "ancient",
    "nonancient",
    "sapper",
    "nonsapper",
    "vuln",
    "invu",
    // The sheets know none of these.
    "undead",
    "living",
    "summoned",
    "born",
    "notself",
    "tauren",
    "other",
];
const GROUPS: [u32; 10] =
    [15, SIDES, 3 << 9, 3 << 11, 3 << 13, 3 << 15, SAFETY, 3 << 19, 3 << 21, 3 << 24];
const SIDES: u32 = 31 << 4;
const SAFETY: u32 = 3 << 17;

impl Targets {
    pub fn of<'a>(words: impl IntoIterator<Item = &'a str>) -> Targets {
        let bit = |word: &str| {
            WORDS.iter().position(|it| it.eq_ignore_ascii_case(word)).map_or(0, |place| 1 << place)
        };
        Targets(words.into_iter().fold(0, |bits, word| {
            bits | match word {
                "friend" => bit("player") | bit("ally"),
                "allies" => bit("ally"),
                "enemies" => bit("enemy"),
                "invulnerable" => bit("invu"),
                "vulnerable" => bit("vuln"),
                word => bit(word),
            }
        }))
    }

    /// The words replace those of their groups.
    pub fn only(self, words: &str) -> Targets {
        let more = Targets::of(words.split(' ')).0;
        let replaced: u32 = GROUPS.into_iter().filter(|group| more & group != 0).sum();
        Targets(self.0 & !replaced | more)
    }

    /// Many harmful spells list no side, and the game spares friends all the same.
    pub fn or_foes(self) -> Targets {
        if self.0 & SIDES & !NEUTRAL == 0 { self.only("enemy") } else { self }
    }

    pub fn has(self, word: &str) -> bool {
        self.0 & Targets::of([word]).0 != 0
    }

    pub fn and(self, other: Targets) -> Targets {
        Targets(self.0 | other.0)
    }

    /// `nature` has a word of each group that it is to be judged by.
    pub fn fit(self, nature: Targets) -> bool {
        let wanted = if self.0 & SAFETY == 0 { self.0 | VULNERABLE } else { self.0 };
        let met =
            |group| wanted & group == 0 || nature.0 & group == 0 || wanted & nature.0 & group != 0;
        GROUPS.into_iter().all(met) && !(wanted & NOT_SELF != 0 && nature.0 & SELF != 0)
    }

    pub fn side(world: &World, by: Owner, of: Owner) -> Targets {
        let players = world.resource::<Players>();
        Targets(match () {
            _ if of == by => PLAYER,
            _ if players.allies(by).contains(of) => ALLY,
            _ if players.foes(by).contains(of) => ENEMY,
            _ => NEUTRAL,
        })
    }

    /// Whether a unit on the map can be touched. Magic spares foes that are immune to it.
    pub fn admit(
        self,
        world: &World,
        (caster, by): (SimId, Owner),
        id: SimId,
        magic: bool,
    ) -> bool {
        let (Some(unit), Some(stats)) = (world.unit::<Unit>(id), world.unit::<Stats>(id)) else {
            return false;
        };
        let side = if id == caster { Targets(SELF) } else { Targets::side(world, by, unit.owner) };
        let safety = if stats.flags.invulnerable { SAFETY ^ VULNERABLE } else { VULNERABLE };
        let origin = if is_summoned(world, id) { SUMMONED } else { SUMMONED << 1 };
        let nature = Grimoire::of(world).nature(unit.kind).targets;
        let hostile = side.0 & (ENEMY | NEUTRAL) != 0;
        self.fit(Targets(nature.0 | side.0 | safety | origin))
            && world.who(id).is_some()
            && world.unit::<Health>(id).is_some_and(|health| health.now > 0)
            && !is(world, id, Trait::Untouchable)
            && !(magic && hostile && is(world, id, Trait::MagicImmune))
    }
}

const SELF: u32 = 1 << 4;
const PLAYER: u32 = 1 << 5;
const ALLY: u32 = 1 << 6;
const NEUTRAL: u32 = 1 << 7;
const ENEMY: u32 = 1 << 8;
const VULNERABLE: u32 = 1 << 17;
const SUMMONED: u32 = 1 << 21;
const NOT_SELF: u32 = 1 << 23;
