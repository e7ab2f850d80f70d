use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Realm, UnitDef};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeaponDef {
    pub damage: u16,
    /// Added to the damage for each of a boost's `steps`.
    pub step: u16,
    /// How many such hits an attack is, where the game's own strikes make it more than one.
    pub hits: u8,
    /// The part of the damage that armour does not lessen, where damage is rolled.
    pub piercing: u16,
    /// From the edge of the attacker to the edge of its target.
    pub range: u16,
    /// It cannot hit what is this close.
    pub least_range: u16,
    /// How far off it goes for an enemy unasked. With none, eight cells.
    pub notice: u16,
    /// Ticks from the start of one swing to the next.
    pub cooldown: u16,
    /// Ticks from the start of a swing to the blow.
    pub windup: u16,
    pub hits_air: bool,
    pub spares_land: bool,
    /// It still hits buildings in the water.
    pub spares_ships: bool,
    /// Of what is not in the air, it hits only buildings.
    pub only_buildings: bool,
    /// It can be aimed at the ground.
    pub bombards: bool,
    /// Percent added to the damage for each of the target's tags.
    pub bonus: BTreeMap<String, i16>,
    /// Enemies within this of the impact are hit too, less hard the further they are.
    pub splash: u16,
    /// The splash is square, reaches only centres, and hits friends too: in full within half of it,
    /// and a quarter as hard beyond.
    pub indiscriminate: bool,
    pub missile: Option<MissileDef>,
}

impl WeaponDef {
    #[inline]
    pub fn hits(&self, realm: Realm) -> bool {
        self.reaches(realm, false)
    }

    #[inline]
    pub fn reaches(&self, realm: Realm, building: bool) -> bool {
        match realm {
            Realm::Land | Realm::Water if self.only_buildings && !building => false,
            Realm::Land => !self.spares_land,
            Realm::Water => building || !self.spares_ships,
            Realm::Air => self.hits_air,
        }
    }

    /// Its damage against a target, in percent.
    pub fn percent_against(&self, target: &UnitDef) -> i32 {
        let bonuses = self.bonus.iter().filter(|(tag, _)| target.has_tag(tag));
        (100 + bonuses.map(|(_, &bonus)| i32::from(bonus)).sum::<i32>()).clamp(0, 1000)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MissileDef {
    /// Names its picture and its sounds.
    pub id: String,
    /// Per tick.
    pub speed: u16,
    /// It falls where the target stood, and so can be dodged. Other missiles follow their target.
    pub lobbed: bool,
    /// How many more times it comes down, each a cell and a half further on.
    pub bounces: u8,
}
