//! Short ways to write effects, gifts, buffs and spells.

use muster_mechanics::Stock;

use crate::{
    abilities::{
        Effect::{self, *},
        Effects, Gifts, Reach, Recipe, Spell, Targets,
        Trait::{self, *},
        When,
        grimoire::Buff,
    },
    data::Id,
    space::length,
};

/// The amount of a trait that a unit has or has not.
pub const YES: i32 = 1;
/// Ticks between two pulses of an aura.
pub const PULSE: u32 = 10;

impl<const N: usize> From<[(Trait, i32); N]> for Gifts {
    fn from(traits: [(Trait, i32); N]) -> Gifts {
        Gifts { traits: traits.into(), ..Gifts::default() }
    }
}

impl Gifts {
    pub fn on(mut self, when: When, effects: impl Into<Effects>) -> Gifts {
        self.reflexes.push((when, effects.into()));
        self
    }
}

pub fn on(when: When, effects: impl Into<Effects>) -> Gifts {
    Gifts::default().on(when, effects)
}

pub fn passive(gifts: impl Into<Gifts>) -> Recipe {
    Recipe { gifts: gifts.into(), spell: None }
}

impl Buff {
    /// It cannot be dispelled.
    pub fn firm(self) -> Buff {
        Buff { magic: false, ..self }
    }

    pub fn fragile(self) -> Buff {
        Buff { fragile: true, ..self }
    }

    pub fn burning(self, damage_per_second: i32) -> Buff {
        Buff { damage_per_second, ..self }
    }

    pub fn named(self, id: &str) -> Buff {
        Buff { id: Id::of(id), ..self }
    }
}

impl Recipe {
    fn amend(mut self, change: impl FnOnce(&mut Spell)) -> Recipe {
        self.spell.as_mut().map(change);
        self
    }

    pub fn instant(self) -> Recipe {
        self.amend(|spell| spell.instant = true)
    }

    pub fn physical(self) -> Recipe {
        self.amend(|spell| spell.physical = true)
    }

    pub fn aimed_at(self, targets: Targets) -> Recipe {
        self.amend(|spell| spell.targets = targets)
    }

    pub fn up_to_level(self, level: i32) -> Recipe {
        self.amend(|spell| spell.creep_level = level / 1000)
    }

    /// In world units.
    pub fn within(self, range: i32) -> Recipe {
        self.amend(|spell| spell.range = Some(length(range)))
    }

    pub fn priced(self, price: Stock, food: u8) -> Recipe {
        self.amend(|spell| (spell.price, spell.food) = (price, food))
    }

    pub fn delayed(self, delay: u32) -> Recipe {
        self.amend(|spell| spell.delay = delay)
    }
}

pub fn might(share: i32) -> [(Trait, i32); 2] {
    [(MeleeMight, share), (RangedMight, share)]
}

pub fn slowed(pace: i32, haste: i32) -> [(Trait, i32); 2] {
    [(Pace, -pace), (Haste, -haste)]
}

/// Every period for a time.
pub fn repeat(period: u32, time: u32, effects: impl Into<Effects>) -> Effect {
    let period = period.max(1);
    Repeat { period, count: (time / period).max(1), channel: false, effects: effects.into() }
}

pub fn channel(period: u32, time: u32, effects: impl Into<Effects>) -> Effect {
    let period = period.max(1);
    Repeat { period, count: (time / period).max(1), channel: true, effects: effects.into() }
}

pub fn summon(unit: Id, count: i32, time: u32) -> Effect {
    Summon { unit, count: count / 1000, time, limit: 0, effects: Vec::new() }
}

impl Effect {
    /// Of a summons.
    pub(super) fn limited(mut self, most: i32) -> Effect {
        if let Summon { limit, .. } = &mut self {
            *limit = most / 1000;
        }
        self
    }

    /// Makes a summons work on each that it calls up.
    pub(super) fn then(mut self, effect: Effect) -> Effect {
        if let Summon { effects, .. } = &mut self {
            effects.push(effect);
        }
        self
    }
}

pub fn each(reach: Reach, effects: impl Into<Effects>) -> Effect {
    Area(reach, effects.into())
}

pub fn only(words: &str, then: impl Into<Effects>, otherwise: impl Into<Effects>) -> Effect {
    If(Targets::default().only("vuln invu").only(words), then.into(), otherwise.into())
}
