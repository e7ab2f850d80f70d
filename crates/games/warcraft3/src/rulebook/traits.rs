//! What the game's own systems need to know of each kind, beyond its shared definition.

use std::collections::BTreeMap;

use muster_mechanics::{Player, rules::UpgradeId};

use super::{
    measure::cells,
    upgrades,
    weapons::{Armour, Attack, Targets, Weapon, pick},
};
use crate::data::{Catalog, Id, Row, Sort};

/// One unit of the sheets may be several kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Plain,
    /// An upgrade has changed which of its weapons it uses.
    Refitted,
    /// An ancient that walks.
    Uprooted,
    /// A flyer in a net.
    Grounded,
    /// It has pulled up a tree to strike with.
    Clubbed,
    /// A hero whose orb lets it strike flyers.
    Orbed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Regeneration {
    #[default]
    Never,
    Always,
    OnBlight,
    ByDay,
    ByNight,
}

/// The levels of one upgrade, which have neighbouring keys.
#[derive(Clone, Copy, Debug)]
pub struct Ladder {
    pub first: UpgradeId,
    pub levels: u8,
}

impl Ladder {
    pub fn keys(self) -> impl Iterator<Item = UpgradeId> {
        (self.first.0..).take(self.levels.into()).map(UpgradeId)
    }

    pub fn level_of(self, player: &Player) -> u8 {
        let end = UpgradeId(self.first.0 + u16::from(self.levels));
        let highest = player.upgrades.range(self.first..end).next_back();
        highest.map_or(0, |key| (key.0 - self.first.0) as u8 + 1)
    }
}

/// One effect of an upgrade that a unit uses. Its amounts are in thousandths.
#[derive(Clone, Copy, Debug)]
pub struct Study {
    pub ladder: Ladder,
    pub effect: Id,
    pub base: i32,
    pub step: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Traits {
    pub id: Id,
    pub form: Form,
    /// True of an ancient that walks too.
    pub is_structure: bool,
    /// No building, and yet it has no speed, as a ward has none.
    pub is_fixed: bool,
    /// What weapons take it for.
    pub sort: Targets,
    pub health: i32,
    /// In thousandths of a point a second.
    pub regeneration: i32,
    pub regenerates: Regeneration,
    pub armour: i32,
    /// What each level of an armour upgrade adds.
    pub armour_step: i32,
    pub armour_type: Armour,
    /// How many cells less far it sees at night.
    pub night_blindness: i32,
    /// The ability that would let it see as well as by day.
    pub ultravision: Option<Id>,
    /// The unit that it shelters, if it is a burrow.
    pub shelters: Option<Id>,
    /// Those that are in use.
    pub weapons: Vec<Weapon>,
    pub studies: Vec<Study>,
}

impl Traits {
    pub fn weapon_against(&self, sort: Targets) -> Option<&Weapon> {
        self.weapons.iter().find(|weapon| weapon.targets.meets(sort))
    }

    /// The one that the shared combat knows of.
    pub fn main_weapon(&self, in_the_air: bool) -> Option<&Weapon> {
        match in_the_air {
            true => self.weapon_against(Targets::AIR),
            false => {
                self.weapon_against(Targets::GROUND).or(self.weapon_against(Targets::STRUCTURE))
            }
        }
    }
}

/// The first of a unit's abilities that works as the one with this code does.
pub fn ability_of<'a>(catalog: &'a Catalog, unit: Row, code: &str) -> Option<Row<'a>> {
    let mut abilities = unit.ids("abilList").map(|id| catalog.ability(id).at(1));
    abilities.find(|ability| ability.text("code") == code)
}

#[derive(Debug)]
pub struct Digest {
    /// By kind.
    pub traits: Vec<Traits>,
    pub ladders: BTreeMap<Id, Ladder>,
    /// The share of each type of attack that each type of armour lets through.
    factors: [[i32; Armour::ALL.len()]; Attack::ALL.len()],
    /// What a point of armour is worth.
    pub armour_worth: i32,
}

impl Digest {
    pub fn of(catalog: &Catalog) -> Digest {
        let constants = catalog.constants();
        let factors = Attack::NAMES.map(|name| {
            let column = format!("DamageBonus{name}");
            let mut listed = constants.millis(&column);
            Armour::ALL.map(|_| listed.next().unwrap_or(1000).max(0))
        });
        let ladders = upgrades::ladders(catalog);
        let traits = catalog.all(Sort::Unit).flat_map(|unit| forms(catalog, unit, &ladders));
        let armour_worth = constants.milli("DefenseArmor").clamp(0, 1000);
        Digest { traits: traits.collect(), ladders, factors, armour_worth }
    }

    /// In thousandths.
    pub fn factor(&self, attack: Attack, armour: Armour) -> i32 {
        self.factors[attack as usize][armour as usize]
    }
}

fn forms(catalog: &Catalog, unit: Row, ladders: &BTreeMap<Id, Ladder>) -> Vec<Traits> {
    let weapons = |mask: i32| {
        let numbers = [1, 2].into_iter().filter(|&number| mask & i32::from(number) != 0);
        numbers.map(|number| Weapon::of(unit, number)).collect::<Vec<_>>()
    };
    let mut plain = plain(catalog, unit, ladders);
    let root = ability_of(catalog, unit, "Aroo").filter(|_| plain.is_structure);
    plain.weapons = weapons(root.map_or(unit.int("weapsOn"), |root| root.int("DataA")));
    let refit = plain.studies.iter().find(|study| study.effect == Id::of("renw"));
    let refitted = refit.map(|study| Traits {
        form: Form::Refitted,
        weapons: weapons(study.base / 1000),
        ..plain.clone()
    });
    let uprooted = root.map(|root| Traits {
        form: Form::Uprooted,
        weapons: weapons(root.int("DataB")),
        armour_type: Armour::numbered(root.int("DataD")).unwrap_or(plain.armour_type),
        ..plain.clone()
    });
    let grounded = (plain.sort == Targets::AIR).then(|| Traits {
        form: Form::Grounded,
        sort: Targets::GROUND,
        ..plain.clone()
    });
    let clubbed = ability_of(catalog, unit, "Agra").map(|grab| Traits {
        form: Form::Clubbed,
        weapons: weapons(1 << grab.int("DataD").clamp(0, 1)),
        ..plain.clone()
    });
    let is_earthbound =
        unit.id.is_hero() && plain.main_weapon(true).is_none() && unit.has("targs2");
    let orbed = is_earthbound.then(|| Traits {
        form: Form::Orbed,
        weapons: weapons(unit.int("weapsOn") | 2),
        ..plain.clone()
    });
    [Some(plain), refitted, uprooted, grounded, clubbed, orbed].into_iter().flatten().collect()
}

fn plain(catalog: &Catalog, unit: Row, ladders: &BTreeMap<Id, Ladder>) -> Traits {
    use Regeneration::*;
    let is_structure = unit.flag("isbldg");
    let known =
        unit.ids("upgrades").filter_map(|id| Some((catalog.upgrade(id), *ladders.get(&id)?)));
    let studies = known.flat_map(|(upgrade, ladder)| {
        upgrades::effects(upgrade).map(move |it| Study {
            ladder,
            effect: it.code,
            base: it.base,
            step: it.step,
        })
    });
    let sort = match Targets::of(unit, "targType") {
        _ if unit.lists("movetp", "fly") && !is_structure => Targets::AIR,
        none if none == Targets::default() => Targets::GROUND,
        listed => listed,
    };
    let burrow = ability_of(catalog, unit, "Abun").map(|_| {
        let stations = ability_of(catalog, unit, "Abtl");
        stations.and_then(|it| it.first_id("UnitID")).unwrap_or(Id::of("opeo"))
    });
    Traits {
        id: unit.id,
        form: Form::Plain,
        is_structure,
        is_fixed: !is_structure && unit.int("spd") <= 0,
        sort,
        health: unit.int("HP").clamp(1, 1 << 30),
        regeneration: unit.milli("regenHP"),
        regenerates: pick(
            &[Always, OnBlight, ByDay, ByNight],
            &["always", "blight", "day", "night"],
            unit.text("regenType"),
        ),
        armour: unit.int("def").clamp(-10_000, 10_000),
        armour_step: unit.int("defUp").clamp(-1000, 1000),
        armour_type: pick(&Armour::ALL, &Armour::NAMES, unit.text("defType")),
        night_blindness: cells(unit.int("sight")).min(31) - cells(unit.int("nsight")).min(31),
        ultravision: ability_of(catalog, unit, "Ault").map(|ability| ability.id),
        shelters: burrow,
        weapons: Vec::new(),
        studies: studies.collect(),
    }
}
