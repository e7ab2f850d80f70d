//! Every ability's row, read into recipes and into the shared rules' spells and statuses.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Rules, Unit, Units,
    rules::{AbilityDef, AbilityId, Aim, Kind, Rulebook, Side, StatusDef, StatusId},
};
use muster_sim::SimId;

use super::{
    Aiming, Effect, Gifts, Reach, Recipe, Spell,
    nature::Nature,
    recipes::{self, Draft, length, ticks},
};
use crate::{
    data::{Catalog, Id, Row, Sort},
    items::SLOTS,
    races,
    rulebook::id_in,
    space::{self, TICKS},
};

/// The rules hold 16,384 definitions of a sort. Levels that find no room act as the last that did.
const ROOM: usize = 16_000;
/// Ticks from the order to the effect. The original takes it from each unit's `castpt`.
const CAST_POINT: u32 = 6;
const CHORE: &str = "chore";

/// What a unit is ordered to do as if it were a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chore {
    Channel,
    PickUp,
    /// Drop, give or pawn the item in a slot.
    Hand(usize),
}

pub struct Ability {
    /// It is cast unasked while it is switched on.
    pub autocasts: bool,
    /// Immunity to magic does not stop it.
    pub ultimate: bool,
    /// The upgrades that it needs, each with its level.
    pub needs: Vec<(Id, i32)>,
    /// The upgrades that raise its level.
    raisers: Vec<Id>,
    levels: Vec<Level>,
}

pub struct Level {
    pub recipe: Recipe,
    pub def: Option<AbilityId>,
    pub mana: u16,
    pub cooldown: u32,
    pub range: i32,
    pub radius: i32,
}

#[derive(Clone)]
pub struct Buff {
    pub id: Id,
    pub ability: Id,
    pub level: u8,
    pub gifts: Gifts,
    pub good: bool,
    /// It can be dispelled and stolen.
    pub magic: bool,
    /// Its bearer's striking or casting ends it.
    pub fragile: bool,
    pub damage_per_second: i32,
    /// What its bearer looks like, on the ground and in the air.
    pub disguise: [Option<Id>; 2],
}

#[derive(Default)]
pub struct Grimoire {
    abilities: BTreeMap<Id, Ability>,
    buffs: Vec<Buff>,
    defs: Vec<AbilityDef>,
    /// The keys of its first definitions in the rules.
    first_def: usize,
    first_buff: usize,
    natures: Vec<Nature>,
    kinds: BTreeMap<Id, Kind>,
    /// The least and the most speed, for each tick.
    pub speeds: [i32; 2],
    /// The first Reign of Chaos has no ability for an inventory, and gives every hero one.
    pub born_with_pockets: bool,
}

/// The grimoire is made when it is first needed, from the catalog and the rules, which never change.
#[derive(Resource, Default)]
pub(super) struct Shelf(OnceLock<Arc<Grimoire>>);

impl Ability {
    /// The levels that research has added for a unit.
    pub fn studied(&self, world: &World, id: SimId) -> u8 {
        let level = |&it: &Id| Some(races::tech::level(world, world.unit::<Unit>(id)?.owner, it));
        self.raisers.iter().filter_map(level).fold(0, u8::saturating_add)
    }

    /// The last stands for those beyond it.
    pub fn at(&self, level: u8) -> &Level {
        &self.levels[usize::from(level).clamp(1, self.levels.len()) - 1]
    }
}

impl Grimoire {
    pub fn of(world: &World) -> &Arc<Grimoire> {
        world.resource::<Shelf>().0.get_or_init(|| {
            let (catalog, rules) = (world.resource::<Catalog>(), world.resource::<Rules>());
            let first_def = rules.abilities.iter().position(|def| def.id.starts_with(CHORE));
            let first_buff = rules.statuses.iter().position(|def| def.id.contains('#'));
            let mut book = Grimoire::read(catalog, first_def.unwrap_or(0), first_buff.unwrap_or(0));
            book.natures = rules.units.iter().map(|def| Nature::of(catalog, def)).collect();
            for (kind, def) in rules.all_kinds() {
                book.kinds.entry(id_in(&def.id)).or_insert(kind);
            }
            let speed = |name| space::length(catalog.constants().int(name)) / TICKS as i32;
            book.speeds = ["MinUnitSpeed", "MaxUnitSpeed"].map(speed);
            book.born_with_pockets = catalog.find(Sort::Ability, Id::of("AInv")).is_none();
            Arc::new(book)
        })
    }

    fn read(catalog: &Catalog, first_def: usize, first_buff: usize) -> Grimoire {
        let mut book = Grimoire { first_def, first_buff, ..Grimoire::default() };
        let reach = |name| space::length(catalog.constants().int(name)).clamp(0, 8000) as u16;
        let chores = [(u16::MAX, u16::MAX), (reach("PickupItemRange"), 1)];
        let chores = chores.into_iter().chain([(reach("GiveItemRange"), 1); SLOTS]).enumerate();
        book.defs.extend(chores.map(|(place, (range, windup))| AbilityDef {
            range,
            windup,
            radius: 1,
            ..blank(format!("{CHORE} {place}"))
        }));
        let (buffs, mut raisers) = (RefCell::default(), BTreeMap::<Id, Vec<Id>>::new());
        for upgrade in catalog.all(Sort::Upgrade) {
            let effects = (1..=4).map(|place| upgrade.at(place));
            let raised = effects
                .filter(|it| it.text("effect") == "rlev")
                .filter_map(|it| it.first_id("code"));
            raised
                .collect::<BTreeSet<_>>()
                .into_iter()
                .for_each(|it| raisers.entry(it).or_default().push(upgrade.id));
        }
        for row in catalog.all(Sort::Ability) {
            let code = recipes::code_of(row);
            let Some(write) = recipes::find(code) else { continue };
            let mut levels: Vec<Level> = Vec::new();
            for level in 1..=row.int("levels").clamp(1, 100) as u8 {
                if (first_buff + Vec::len(&buffs.borrow())).max(first_def + book.defs.len()) > ROOM
                {
                    break;
                }
                let row = row.at(level.into());
                let recipe = write(&Draft { catalog, row, level, first_buff, buffs: &buffs });
                levels.push(book.level(row, level, recipe, levels.last().and_then(|it| it.def)));
            }
            let amounts =
                row.millis("Requiresamount").map(|it| it / 1000).chain(std::iter::repeat(1));
            let needs =
                row.ids("Requires").zip(amounts).filter(|_| recipes::heeds_requirements(row));
            let needs =
                needs.filter(|&(id, _)| catalog.find(Sort::Upgrade, id).is_some()).collect();
            let (autocasts, ultimate) = (recipes::autocasts(code), row.int("reqLevel") >= 6);
            if !levels.is_empty() {
                book.abilities.insert(
                    row.id,
                    Ability {
                        autocasts,
                        ultimate,
                        needs,
                        raisers: raisers.remove(&row.id).unwrap_or_default(),
                        levels,
                    },
                );
            }
        }
        Grimoire { buffs: buffs.into_inner(), ..book }
    }

    /// Levels that are ordered alike share a definition.
    fn level(&mut self, row: Row, level: u8, recipe: Recipe, earlier: Option<AbilityId>) -> Level {
        let mana = row.int("Cost").clamp(0, u16::MAX.into()) as u16;
        let range =
            recipe.spell.as_ref().and_then(|it| it.range).unwrap_or(length(row.milli("Rng")));
        let (cooldown, radius) = (ticks(row.milli("Cool")), length(row.milli("Area")));
        let def = recipe.spell.as_ref().map(|spell| {
            let id = if level == 1 { row.id.to_string() } else { format!("{}:{level}", row.id) };
            let def = AbilityDef {
                name: row.text("Name").into(),
                mana,
                ..define(id, spell, range, radius)
            };
            let terms = |def: &AbilityDef| (def.mana, def.range, def.windup, def.aim, def.radius);
            earlier.filter(|_| self.defs.last().map(terms) == Some(terms(&def))).unwrap_or_else(
                || {
                    self.defs.push(def);
                    AbilityId((self.first_def + self.defs.len() - 1) as u16)
                },
            )
        });
        Level { recipe, def, mana, cooldown, range, radius }
    }

    pub fn ability(&self, id: Id) -> Option<&Ability> {
        self.abilities.get(&id)
    }

    /// The ability that a definition in the rules stands for.
    pub fn defined_by(&self, def: AbilityId) -> Option<Id> {
        let def = self
            .defs
            .get(usize::from(def.0).checked_sub(self.first_def + 2 + SLOTS)? + 2 + SLOTS)?;
        Some(id_in(&def.id))
    }

    pub fn chore(&self, def: AbilityId) -> Option<Chore> {
        match usize::from(def.0).checked_sub(self.first_def)? {
            0 => Some(Chore::Channel),
            1 => Some(Chore::PickUp),
            place => (place < 2 + SLOTS).then_some(Chore::Hand(place - 2)),
        }
    }

    pub fn def_of(&self, chore: Chore) -> AbilityId {
        let place = match chore {
            Chore::Channel => 0,
            Chore::PickUp => 1,
            Chore::Hand(slot) => 2 + slot.min(SLOTS - 1),
        };
        AbilityId((self.first_def + place) as u16)
    }

    pub fn buff(&self, status: StatusId) -> Option<&Buff> {
        self.buffs.get(usize::from(status.0).checked_sub(self.first_buff)?)
    }

    pub fn nature(&self, kind: Kind) -> &Nature {
        &self.natures[usize::from(kind.0)]
    }

    pub fn kind(&self, id: Id) -> Option<Kind> {
        self.kinds.get(&id).copied()
    }
}

fn blank(id: String) -> AbilityDef {
    AbilityDef { id, affects: Side::Anyone, own: true, granted: true, ..AbilityDef::default() }
}

fn define(id: String, spell: &Spell, range: i32, radius: i32) -> AbilityDef {
    let (aim, range) = match spell.aiming {
        Aiming::Nothing => (Aim::Itself, u16::MAX),
        _ => (Aim::Afar, range.clamp(0, u16::MAX.into()) as u16),
    };
    let windup = (CAST_POINT + spell.delay).min(60_000) as u16;
    // Any radius makes the shared rules aim it at the ground, and draw its area there.
    let radius = match spell.effects.first() {
        _ if spell.aiming != Aiming::Point => 0,
        Some(Effect::Area(Reach { wedge: Some(_), .. }, _)) => 1,
        _ => radius.clamp(1, u16::MAX.into()) as u16,
    };
    AbilityDef { aim, range, windup, radius, ..blank(id) }
}

/// Adds the spells and buffs to the rules, and tells each kind of caster which it is born with.
pub fn enrich(rules: &mut Rulebook, catalog: &Catalog) {
    let book = Grimoire::read(catalog, rules.abilities.len(), rules.statuses.len());
    for def in rules.units.iter_mut().filter(|def| def.mana > 0) {
        let innate = catalog.unit(id_in(&def.id)).ids("abilList");
        let spells = innate.filter(|&id| book.ability(id).is_some_and(|it| it.at(1).def.is_some()));
        def.abilities.extend(spells.map(|id| id.to_string().as_str().into()));
    }
    rules.statuses.extend(book.buffs.iter().enumerate().map(|(place, buff)| StatusDef {
        id: format!("{}#{place}", buff.id),
        name: catalog.buff(buff.id).text("Bufftip").into(),
        damage_per_second: ((buff.damage_per_second + 500) / 1000).clamp(0, 60_000) as u16,
        fragile: buff.fragile,
        ..StatusDef::default()
    }));
    rules.abilities.extend(book.defs);
}
