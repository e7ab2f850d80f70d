//! Abilities as lists of effects, and the hazards that some leave on the map.

use serde::{Deserialize, Serialize};

use super::{HazardId, Kind, Named, Realm, StatusId, UnitDef, UpgradeId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Friends,
    #[default]
    Enemies,
    Anyone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    /// At one unit or, with a radius, at the ground. One caster of a group obeys.
    #[default]
    Afar,
    /// At the caster or, with a radius, around it. All of a group obey.
    Itself,
    /// The same, once the caster has come as close to the target as it can.
    Contact,
}

/// A spell. Only its damage touches buildings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AbilityDef {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub requires: Vec<Named<Kind>>,
    pub research: Option<Named<UpgradeId>>,
    /// For each cast, or for each use of a [metered](Effect::is_metered) effect.
    pub mana: u16,
    pub range: u16,
    pub windup: u16,
    pub aim: Aim,
    /// It is cast again and again until the mana is spent.
    pub repeats: bool,

    pub affects: Side,
    /// With any, it touches only units that have one of them.
    pub tags: Vec<String>,
    pub spares_air: bool,
    /// With none it is aimed at one unit; with one, at the ground.
    pub radius: u16,

    /// This and the next two are short for the effects of the same meaning.
    pub damage: u16,
    pub heal: u16,
    pub status: Option<Named<StatusId>>,
    pub effects: Vec<Effect>,
    /// Casters with nothing better to do use it on the wounded unasked.
    pub autocast: bool,
    /// The game answers its [`Event::Cast`](crate::Event::Cast). Its effects only describe it.
    pub own: bool,
    /// Units come by it one by one, and the game's [`Vetoes`](crate::Vetoes) say who knows it.
    pub granted: bool,
}

impl AbilityDef {
    pub fn all_effects(&self) -> impl Iterator<Item = Effect> {
        let damage = (self.damage > 0).then_some(Effect::Damage(self.damage));
        let heal = (self.heal > 0).then_some(Effect::Heal(self.heal));
        let short = [damage, heal, self.status.clone().map(Effect::Inflict)];
        short.into_iter().flatten().chain(self.effects.iter().cloned())
    }

    /// Whether it can touch a unit of a kind, whoever owns it.
    pub fn suits(&self, target: &UnitDef) -> bool {
        let wrecks = || self.all_effects().any(|effect| matches!(effect, Effect::Damage(_)));
        (self.tags.is_empty() || self.tags.iter().any(|tag| target.has_tag(tag)))
            && !(self.spares_air && target.realm == Realm::Air)
            && (!target.is_building() || self.own || wrecks())
    }
}

/// Armour lessens none of these.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Effect {
    // On each unit that the spell touches.
    Damage(u16),
    Heal(u16),
    /// Up to so much, for mana by the point.
    MeteredDamage(u16),
    MeteredHeal(u16),
    /// So much in all, from the weakest first, and the caster gains it.
    Drain(u16),
    /// Takes this percentage of its health, but never the last point.
    Sap(u8),
    Inflict(Named<StatusId>),
    Lift(Named<StatusId>),
    /// Kills it if it has this tag.
    Slay(String),
    /// Kills it, and leaves a unit of nobody's in its place.
    Replace(Named<Kind>),

    // Once, where the spell falls.
    Summon(Named<Kind>),
    /// Turns corpses into units, for mana by the corpse.
    Raise(Named<Kind>),
    /// Shows the ground within the radius for so many ticks.
    Reveal(u16),
    Unleash(Named<HazardId>),
    /// Clears trees and rocks.
    Raze,
    /// Kills the caster.
    Perish,
}

impl Effect {
    pub fn is_metered(&self) -> bool {
        matches!(self, Effect::MeteredDamage(_) | Effect::MeteredHeal(_) | Effect::Raise(_))
    }
}

/// Something that stays on the map and hurts friend and foe alike.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HazardDef {
    /// Names its picture and its sounds.
    pub id: String,
    /// How many ticks it lasts.
    pub time: u16,
    /// Ticks to its first burst.
    pub delay: u16,
    /// Ticks between two bursts. With none it is a trap, which bursts once, when trodden on.
    pub period: u16,
    /// The rules' [`DamageRule`](super::DamageRule) rolls it, but not a trap's.
    pub damage: u16,
    /// As for an [indiscriminate](super::WeaponDef::indiscriminate) weapon.
    pub splash: u16,
    pub pattern: Pattern,
    pub course: Course,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pattern {
    #[default]
    Single,
    /// So many, each on a cell at most `reach` cells from the target.
    Scattered { count: u8, reach: u8 },
    /// On the target's cell and the four beside it. Those that find no room are refunded.
    Cross,
}

/// Speeds are per tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Course {
    #[default]
    Still,
    Wanders(u8),
    /// From the caster to the target, where its time starts to run, and on at half the speed.
    Flies(u8),
    /// It stays with the target, whom it spares.
    Clings,
}
