//! What a kind of unit is good for, judged from its rules.

use muster_math::CELL;
use muster_mechanics::{
    Rules,
    rules::{Realm, ResourceId, UnitDef},
};

use crate::purpose::Purpose;

/// The most cells along the side of a base, but for games of a finer grain.
const USUAL_BASE: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Worker,
    /// A worker afloat.
    Tanker,
    /// A soldier who is felling trees for now.
    Feller,
    /// A worker under arms for a while.
    Levy,
    Hero,
    Melee,
    Ranged,
    Siege,
    Caster,
    /// Blows itself up.
    Sapper,
    Scout,
    /// An unarmed flyer that detects.
    Spy,
    Stalker,
    Flyer,
    /// A flyer that fights only other flyers.
    Chaser,
    Warship,
    Carrier,
    /// A unit that neither works nor fights.
    Bystander,
    /// Takes in what is mined, or is what a faction starts from.
    Base,
    /// Takes in only what is felled.
    Camp,
    /// Stands on a sealed deposit, and opens it.
    Well,
    /// Stands on a mine, for workers who can work it in no other way.
    Pithead,
    /// Provides supply. It need not be a building.
    Farm,
    Tower,
    /// Trains soldiers.
    School,
    /// Any other building.
    Annex,
}

impl Role {
    /// By kind. The units come first, since a building's role depends on what it trains.
    pub fn of_all(rules: &Rules, is_hero: impl Fn(&UnitDef) -> bool) -> Vec<Role> {
        let of_unit = |def: &UnitDef| match () {
            _ if def.is_building() => Role::Annex,
            _ if is_hero(def) => Role::Hero,
            _ => Role::of_unit(rules, def),
        };
        let units: Vec<_> = rules.units.iter().map(of_unit).collect();
        let of_any = |(def, &role): (&UnitDef, _)| match def.is_building() {
            true => Role::of_building(rules, def, trains_soldiers(&units, def)),
            false => role,
        };
        rules.units.iter().zip(&units).map(of_any).collect()
    }

    fn of_building(rules: &Rules, def: &UnitDef, is_school: bool) -> Role {
        let is_a_seat = || {
            let mut seats = rules.factions.iter().flat_map(|faction| rules.line_of(*faction.base));
            seats.any(|kind| rules[kind].id == def.id)
        };
        // Where the grain is finer, buildings that only swat at their neighbours are common.
        let shoots =
            def.weapon.iter().any(|it| scale(rules) == 1 || i32::from(it.range) > 3 * CELL);
        match () {
            _ if def.founded_on.as_deref() == Some(&*rules.mine) => Role::Pithead,
            _ if def.founded_on.is_some() => Role::Well,
            _ if def.accepts(staple(rules)) || !def.depot.is_empty() && is_a_seat() => Role::Base,
            _ if def.accepts(*rules.forest.resource) => Role::Camp,
            // One with a hold is only as strong as its garrison.
            _ if shoots && def.hold == 0 => Role::Tower,
            _ if is_school => Role::School,
            _ if def.feeds > 0 => Role::Farm,
            _ => Role::Annex,
        }
    }

    fn of_unit(rules: &Rules, def: &UnitDef) -> Role {
        let range = def.weapon.as_ref().map(|weapon| i32::from(weapon.range));
        let mut purposes = def.abilities.iter().filter_map(|it| Purpose::of(rules, &rules[**it]));
        // The game works out what a granted spell does, and when to cast it.
        let knows =
            purposes.clone().next().is_some() || def.abilities.iter().any(|it| rules[**it].granted);
        let casts = def.mana > 0 && def.realm == Realm::Land && knows;
        match range {
            _ if def.is_worker() && def.realm == Realm::Water => Role::Tanker,
            _ if def.is_worker() && !def.militant => Role::Worker,
            _ if def.feeds > 0 => Role::Farm,
            _ if def.hold > 0 => Role::Carrier,
            _ if purposes.any(|it| it == Purpose::Demolish) => Role::Sapper,
            // One that fights hand to hand belongs in the line, whatever spells it knows.
            _ if casts && range.is_none_or(|range| range > CELL * scale(rules)) => Role::Caster,
            None if def.realm == Realm::Air && def.detects => Role::Spy,
            None => Role::Bystander,
            // Such as a mine, or what a mother ship launches.
            _ if def.expendable => Role::Bystander,
            _ if def.realm == Realm::Water => Role::Warship,
            _ if def.realm == Realm::Air && hits(def, Realm::Land) => Role::Flyer,
            _ if def.realm == Realm::Air => Role::Chaser,
            _ if def.cloaked => Role::Stalker,
            _ if def.detects => Role::Scout,
            _ if def.weapon.iter().any(|weapon| weapon.only_buildings) => Role::Siege,
            Some(range) if range > 6 * CELL && 2 * range > i32::from(def.sight) * CELL => {
                Role::Siege
            }
            Some(range) if range > 2 * CELL * scale(rules) => Role::Ranged,
            Some(_) => Role::Melee,
        }
    }

    pub fn works(self) -> bool {
        matches!(self, Role::Worker | Role::Tanker)
    }

    pub fn fights(self) -> bool {
        matches!(self, Role::Warship | Role::Sapper | Role::Hero) || self.share() > 0
    }

    /// How much of an army each kind in this role makes up, when nothing is known of the enemy.
    pub fn share(self) -> i32 {
        match self {
            Role::Ranged => 32,
            Role::Melee => 22,
            Role::Siege => 12,
            Role::Flyer | Role::Caster => 9,
            Role::Stalker | Role::Chaser => 5,
            Role::Scout => 1,
            _ => 0,
        }
    }
}

/// The resource that comes out of mines.
pub(crate) fn staple(rules: &Rules) -> ResourceId {
    rules[*rules.mine].deposit.as_ref().map_or(ResourceId(0), |deposit| *deposit.resource)
}

pub(crate) fn trains_soldiers(roles: &[Role], def: &UnitDef) -> bool {
    def.trains.iter().any(|kind| roles[usize::from(kind.0)].share() > 0)
}

/// How many cells stand for one in a game whose bases are of the usual size.
pub(crate) fn scale(rules: &Rules) -> i32 {
    let widest = rules.factions.iter().map(|faction| rules[*faction.base].size).max();
    if widest > Some(USUAL_BASE) { 2 } else { 1 }
}

pub(crate) fn hits(def: &UnitDef, realm: Realm) -> bool {
    def.weapon_against(realm).is_some_and(|weapon| weapon.hits(realm))
}
