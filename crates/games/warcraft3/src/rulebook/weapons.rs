//! A unit's two weapons as the sheets have them, and as the shared combat needs them.

use muster_mechanics::rules::{MissileDef, UnitDef, WeaponDef};

use super::{
    Digest, Traits,
    measure::{pace, ticks, word},
};
use crate::{data::Row, space::length};

/// More dice than this are thrown as this many, each counting for more.
pub const MOST_DICE: i32 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attack {
    #[default]
    Normal,
    Pierce,
    Siege,
    Magic,
    Chaos,
    Spells,
    Hero,
}

impl Attack {
    pub const ALL: [Attack; 7] = {
        use Attack::*;
        [Normal, Pierce, Siege, Magic, Chaos, Spells, Hero]
    };
    pub const NAMES: [&str; 7] = ["normal", "pierce", "siege", "magic", "chaos", "spells", "hero"];
}

/// In the order of the `DamageBonus` constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Armour {
    Light,
    Medium,
    Heavy,
    Fortified,
    Normal,
    Hero,
    Divine,
    #[default]
    Unarmoured,
}

impl Armour {
    pub const ALL: [Armour; 8] = {
        use Armour::*;
        [Light, Medium, Heavy, Fortified, Normal, Hero, Divine, Unarmoured]
    };
    pub const NAMES: [&str; 8] =
        ["small", "medium", "large", "fort", "normal", "hero", "divine", "none"];

    /// As upgrades and abilities number them, from 0.
    pub fn numbered(number: i32) -> Option<Armour> {
        Armour::ALL.get(usize::try_from(number).ok()?).copied()
    }

    pub(super) fn tag(self) -> String {
        format!("armour {}", Armour::NAMES[self as usize])
    }
}

/// The one of some values that a word names.
pub(super) fn pick<T: Copy + Default>(values: &[T], names: &[&str], word: &str) -> T {
    let place = names.iter().position(|name| name.eq_ignore_ascii_case(word));
    place.map_or_else(T::default, |place| values[place])
}

/// The sorts of target that a list such as `ground,structure,enemy` names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Targets(u8);

impl Targets {
    pub const GROUND: Targets = Targets(1);
    pub const AIR: Targets = Targets(2);
    pub const STRUCTURE: Targets = Targets(4);
    pub const ENEMY: Targets = Targets(32);
    pub const FRIEND: Targets = Targets(64);
    const SORTS: Targets = Targets(31);
    const WORDS: [&str; 7] = ["ground", "air", "structure", "ward", "tree", "enem", "friend"];

    pub(super) fn of(row: Row, column: &str) -> Targets {
        let bit = |word: &str| Targets::WORDS.iter().position(|it| word.starts_with(it));
        let bits = row.list(column).filter_map(|word| bit(&word.to_ascii_lowercase()));
        Targets(bits.fold(0, |all, bit| all | 1 << bit))
    }

    pub fn meets(self, other: Targets) -> bool {
        self.0 & other.0 != 0
    }

    /// A list that names no side allows both.
    pub fn allows_side(self, hostile: bool) -> bool {
        let side = if hostile { Targets::ENEMY } else { Targets::FRIEND };
        self.meets(side) || self.0 & !Targets::SORTS.0 == 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Delivery {
    #[default]
    Melee,
    Instant,
    Missile,
    Splash,
    Bounce,
    Line,
    Artillery,
    ArtilleryLine,
}

/// Lengths are in position units, and shares in thousandths.
#[derive(Clone, Debug, Default)]
pub struct Weapon {
    /// 1 or 2.
    pub number: u16,
    pub attack: Attack,
    pub delivery: Delivery,
    pub targets: Targets,
    pub base: i32,
    pub dice: i32,
    pub sides: i32,
    /// What an upgrade that applies the attack bonus adds.
    pub step: i32,
    pub splashes: Targets,
    /// Each ring's radius and its share of the damage.
    pub rings: [(i32, i32); 3],
    pub most_targets: i32,
    /// The share that is lost from one target to the next.
    pub loss: i32,
    pub spill: i32,
    pub spill_radius: i32,
}

impl Weapon {
    pub(super) fn of(unit: Row, number: u16) -> Weapon {
        use Delivery::*;
        let cell = |name: &str| format!("{name}{number}");
        let (int, milli) = (|name| unit.int(&cell(name)), |name| unit.milli(&cell(name)));
        let reach = |name| length(int(name).clamp(0, 1 << 14));
        let delivery = pick(
            &[Instant, Missile, Splash, Bounce, Line, Artillery, ArtilleryLine],
            &["instant", "missile", "msplash", "mbounce", "mline", "artillery", "aline"],
            unit.text(&cell("weapTp")),
        );
        let mut targets = Targets::of(unit, &cell("targs"));
        if unit.has(&cell("targs")) && !targets.meets(Targets::SORTS) && int("dice") > 0 {
            // Such as `enemies` alone. Scenery, too, is no sort that a unit can be.
            let scenery = ["debris", "wall", "item", "bridge"];
            if !scenery.iter().any(|word| unit.lists(&cell("targs"), word)) {
                targets.0 |= 15;
            }
        }
        Weapon {
            number,
            attack: pick(&Attack::ALL, &Attack::NAMES, unit.text(&cell("atkType"))),
            delivery,
            targets,
            base: int("dmgplus").clamp(-1 << 24, 1 << 24),
            dice: int("dice").clamp(0, 1 << 10),
            sides: int("sides").clamp(0, 1 << 16),
            step: int("dmgUp"),
            splashes: Targets::of(unit, &cell("splashTargs")),
            rings: [
                (reach("Farea"), 1000),
                (reach("Harea"), milli("Hfact")),
                (reach("Qarea"), milli("Qfact")),
            ],
            most_targets: int("targCount"),
            loss: milli("damageLoss").clamp(0, 1000),
            spill: reach("spillDist"),
            spill_radius: reach("spillRadius"),
        }
    }

    /// What the shared rules take it to deal: about its mean. Each strike's throw corrects that.
    pub fn nominal(&self) -> u16 {
        word(self.base + self.dice * (self.sides + 1) / 2)
    }

    /// The same for one more die.
    pub fn nominal_die(&self) -> u16 {
        word((self.sides + 1) / 2)
    }

    pub fn is_lobbed(&self) -> bool {
        matches!(self.delivery, Delivery::Artillery | Delivery::ArtilleryLine)
    }

    fn shared(&self, unit: Row, digest: &Digest) -> WeaponDef {
        let (cell, place) = (|name: &str| format!("{name}{}", self.number), self.number - 1);
        let flies = !matches!(self.delivery, Delivery::Melee | Delivery::Instant);
        let speed = crate::data::milli(unit.item("Missilespeed", place.into())) / 1000;
        let missile = MissileDef {
            id: unit.item("Missileart", place.into()).into(),
            speed: word(pace(if speed > 0 { speed } else { 900 })).max(1),
            lobbed: self.is_lobbed(),
            bounces: 0,
        };
        // Only the computer player reads these.
        let bonus = Armour::ALL.map(|it| (it.tag(), digest.factor(self.attack, it) / 10 - 100));
        let bonus = bonus.into_iter().filter(|&(_, percent)| percent != 0);
        WeaponDef {
            damage: self.nominal(),
            step: self.nominal_die(),
            range: word(length(unit.int(&cell("rangeN")))),
            least_range: word(length(unit.int("minRange"))),
            notice: word(length(unit.int("acquire"))).max(1),
            cooldown: ticks(unit.milli(&cell("cool"))).max(2),
            windup: ticks(unit.milli(&cell("dmgpt"))),
            bombards: self.is_lobbed(),
            bonus: bonus.map(|(tag, percent)| (tag, percent.clamp(-100, 900) as i16)).collect(),
            missile: flies.then_some(missile),
            ..WeaponDef::default()
        }
    }
}

pub(super) fn arm(def: &mut UnitDef, unit: Row, traits: &Traits, digest: &Digest) {
    let (land, air) = (traits.main_weapon(false), traits.main_weapon(true));
    let Some(first) = land.or(air) else { return };
    def.weapon = Some(WeaponDef {
        hits_air: air.is_some(),
        spares_land: land.is_none(),
        spares_ships: land.is_none(),
        only_buildings: land.is_some() && !first.targets.meets(Targets::GROUND),
        ..first.shared(unit, digest)
    });
    let second = air.filter(|air| air.number != first.number);
    def.air_weapon = second.map(|air| WeaponDef { hits_air: true, ..air.shared(unit, digest) });
}
