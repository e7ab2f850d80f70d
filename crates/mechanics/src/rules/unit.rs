use muster_math::{Area, CELL, Cell, Pos};
use muster_nav::Mover;
use serde::{Deserialize, Serialize};

use super::{AbilityId, Kind, Named, Price, ResourceId, UpgradeId, WeaponDef, named::one_or_more};

/// Where a unit moves, or what a building stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Realm {
    #[default]
    Land,
    Water,
    Air,
}

impl Realm {
    pub const ALL: [Realm; 3] = [Realm::Land, Realm::Water, Realm::Air];
}

/// A type of unit or building.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UnitDef {
    pub id: String,
    pub name: String,
    pub blurb: String,
    /// Weapon bonuses and upgrades pick units by these.
    pub tags: Vec<String>,

    pub price: Price,
    /// Ticks to train or build.
    pub time: u16,
    /// The supply that it uses.
    pub supply: u8,
    /// The supply that it provides.
    pub feeds: u8,
    pub requires: Vec<Named<Kind>>,

    pub health: u16,
    /// They take blows before its health does, and come back by themselves.
    pub shields: u16,
    pub armour: u8,
    /// In cells.
    pub sight: u8,
    /// Its side, in cells.
    pub size: u8,
    /// A building's height in cells, if that is not its size.
    pub depth: u8,
    /// From its centre to the left, top, right and bottom of its box. On a fine [`Relief`](crate::Relief),
    /// a building closes only the ground under its box.
    pub extents: Option<[u16; 4]>,
    /// Its width in the cells of a fine relief, on which it is routed.
    pub girth: u8,
    pub realm: Realm,
    /// Per tick. Whatever has none is a building.
    pub speed: u8,
    /// A lower speed while it carries a load, in tiled locomotion.
    pub laden_speed: Option<u8>,
    pub weapon: Option<WeaponDef>,
    /// What it uses against flyers in place of its `weapon`, which must then hit them too.
    pub air_weapon: Option<WeaponDef>,
    pub cloaked: bool,
    /// Striking does not give it away.
    pub stays_cloaked: bool,
    pub detects: bool,
    /// Workers can mend it although it is no building.
    pub repairable: bool,
    /// What mending the whole of it takes, if that does not follow from its price and time.
    pub repair: Option<RepairDef>,
    /// Health regained in a thousand ticks.
    pub healing: u16,
    pub invulnerable: bool,
    /// A building that units pass over.
    pub flat: bool,
    /// A building that belongs to nobody once it is finished.
    pub ownerless: bool,
    /// It does not keep its owner in the match.
    pub expendable: bool,
    /// Ticks that it lives when trained or summoned. With none, for ever.
    pub lifetime: u32,
    /// Ticks for which its corpse can be raised.
    pub corpse: u16,
    /// It strolls about when idle.
    pub wanders: bool,

    pub gathers: Vec<GatherDef>,
    /// It works only deposits that have this tag.
    pub works: Option<String>,
    /// Its loads go straight into stock, and it leaves trees whole.
    pub gathers_in_place: bool,
    /// It gathers, but is a soldier first.
    pub militant: bool,
    /// How it builds, if that is not as the policy has it.
    pub craft: Option<Craft>,
    /// Whoever builds can also repair.
    pub builds: Vec<Named<Kind>>,
    /// It builds, but repairs nothing that is finished.
    pub only_builds: bool,
    pub trains: Vec<Named<Kind>>,
    pub researches: Vec<Named<UpgradeId>>,
    /// What it can turn into. The result still meets every requirement that this does.
    #[serde(deserialize_with = "one_or_more")]
    pub becomes: Vec<Named<Kind>>,
    /// The resources that workers may bring to it.
    pub depot: Vec<Named<ResourceId>>,
    /// Percent added to each of its owner's deliveries. Only the highest counts.
    pub yields: Price,
    pub deposit: Option<DepositDef>,
    /// The deposit that it is built on. It takes over the contents, and leaves the rest when it falls.
    pub founded_on: Option<Named<Kind>>,
    pub abilities: Vec<Named<AbilityId>>,
    pub mana: u16,
    /// With none, it starts with half.
    pub first_mana: Option<u16>,
    /// How many cells' worth of land units it carries.
    pub hold: u8,
    /// The room that it takes in a hold, if that is not its size.
    pub bulk: u8,
    /// How a unit that becomes this does so.
    pub morph: Option<MorphDef>,
    /// The kind that it is for requirements, supply and defeat.
    pub counts_as: Option<Named<Kind>>,

    /// Once founded, it builds itself.
    pub grows: bool,
    /// How many cells from its centre it spreads cover, such as moss or creep.
    pub spreads: u8,
    pub needs_cover: bool,
    pub shuns_cover: bool,
    /// Its builder turns into it.
    pub spends_builder: bool,
    /// It works only near one of these. How near is for the game's [`Vetoes`](crate::Vetoes) to say.
    pub powered_by: Option<Named<Kind>>,
    /// Health regained each second on cover.
    pub heals_on_cover: u8,
}

impl UnitDef {
    pub fn is_building(&self) -> bool {
        self.speed == 0
    }

    /// Whether it closes its cells to those who move.
    pub fn blocks(&self) -> bool {
        self.is_building() && !self.flat
    }

    pub(super) fn can_turn_into(&self, next: &UnitDef) -> bool {
        let form = |def: &UnitDef| (def.is_building(), def.size, def.rows(), def.realm);
        form(next) == form(self)
            || next.morph.is_some() && !next.is_building() && !self.is_building()
    }

    /// The weapon with which it strikes a realm, if any does.
    #[inline]
    pub fn weapon_against(&self, realm: Realm) -> Option<&WeaponDef> {
        let second = self.air_weapon.as_ref().filter(|_| realm == Realm::Air);
        second.or(self.weapon.as_ref()).filter(|weapon| weapon.reaches(realm, true))
    }

    /// The cells from its top to its bottom.
    #[inline]
    pub fn rows(&self) -> u8 {
        if self.depth > 0 { self.depth } else { self.size }
    }

    pub fn room_taken(&self) -> i32 {
        i32::from(if self.bulk > 0 { self.bulk } else { self.size })
    }

    pub fn is_worker(&self) -> bool {
        !self.gathers.is_empty() || !self.builds.is_empty()
    }

    pub fn can_build(&self, kind: Kind) -> bool {
        self.builds.iter().any(|known| **known == kind)
    }

    /// Whether it has a use for the deposit that a building is.
    pub fn can_work(&self, source: &UnitDef) -> bool {
        source.deposit.iter().any(|it| !it.sealed && self.gathering(*it.resource).is_some())
            && self.works.iter().all(|tag| source.has_tag(tag))
    }

    pub fn produces(&self) -> bool {
        !self.trains.is_empty() || !self.researches.is_empty() || !self.becomes.is_empty()
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    pub fn gathering(&self, resource: ResourceId) -> Option<&GatherDef> {
        self.gathers.iter().find(|gather| *gather.resource == resource)
    }

    pub fn accepts(&self, resource: ResourceId) -> bool {
        self.depot.iter().any(|accepted| **accepted == resource)
    }

    #[inline]
    pub fn mover(&self) -> Mover {
        Mover { layer: self.realm as u8, size: if self.girth > 0 { self.girth } else { self.size } }
    }

    /// Half a building's side; a little less for units, which may stand shoulder to shoulder.
    #[inline]
    pub fn radius(&self) -> i32 {
        match self.extents {
            _ if self.is_building() => i32::from(self.size) * CELL / 2,
            Some(extents) => extents.into_iter().map(i32::from).sum::<i32>() / 4,
            None => i32::from(self.size) * 104,
        }
    }

    /// The cells that it covers with its centre at a point.
    pub fn area_around(&self, centre: Pos) -> Area {
        Area::centred(centre, self.size.into(), self.rows().into())
    }

    /// The cells that it covers with its top left on a cell.
    pub fn area_from(&self, corner: Cell) -> Area {
        Area::new(corner, self.size.into(), self.rows().into())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GatherDef {
    pub resource: Named<ResourceId>,
    pub load: u16,
    /// Ticks of work for one load.
    pub time: u16,
    /// The work is done inside the deposit.
    #[serde(default)]
    pub inside: bool,
    /// Ticks spent inside the depot with each load.
    #[serde(default)]
    pub unloading: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Craft {
    /// From inside the site, where nobody can help it.
    Within,
    /// Each helper adds a percentage of the first builder's pace, and costs one of the price for
    /// working as long as the first would have.
    Beside { pace: u8, price: u8 },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RepairDef {
    pub price: Price,
    pub time: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DepositDef {
    pub resource: Named<ResourceId>,
    /// How many can work it at full speed. More share that speed.
    pub slots: u8,
    /// What it holds unless the map says otherwise.
    pub amount: u32,
    /// It yields nothing until something is founded on it.
    #[serde(default)]
    pub sealed: bool,
    /// A worker who finds its slots taken goes to a free one close by.
    #[serde(default)]
    pub spills: bool,
    /// The load that it goes on giving once it is empty. With none, it is gone then.
    #[serde(default)]
    pub dregs: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MorphDef {
    /// What it is meanwhile. The supply that this uses counts toward the result's.
    pub shell: Named<Kind>,
    /// How many come out.
    pub brood: u8,
    /// Cancelling gives the unit back. Otherwise the shell dies.
    pub reverts: bool,
}
