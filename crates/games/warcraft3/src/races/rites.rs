//! The orders that only one race's workers or buildings take. They travel as spells.

use bevy_ecs::prelude::*;
use muster_math::CELL;
use muster_mechanics::{
    Hold, Order, Producer, Refusal, Rules, Site, Target, Units, Who, can_obey, demand, order_units,
    rules::{AbilityDef, AbilityId, Aim, Rulebook, Side},
};
use muster_sim::SimId;

use super::{ancients, burrows, militia, tech, unsummon};
use crate::{
    data::{Catalog, Id, Row},
    rulebook::{Form, ability_of, measure::ticks, traits},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rite {
    Arm,
    Disarm,
    Bell,
    AllClear,
    Stations,
    StandDown,
    Entangle,
    Root,
    Uproot,
    Unsummon,
}

/// Each with the code of its ability and the word by which scripts order it. They are the first of
/// the rules' abilities, in this order.
const RITES: [(Rite, &str, &str); 10] = [
    (Rite::Arm, "Amil", "militia"),
    (Rite::Disarm, "Amil", "militiaoff"),
    (Rite::Bell, "Amic", "townbellon"),
    (Rite::AllClear, "Amic", "townbelloff"),
    (Rite::Stations, "Abtl", "battlestations"),
    (Rite::StandDown, "Astd", "standdown"),
    (Rite::Entangle, "Aent", "entangle"),
    (Rite::Root, "Aroo", "root"),
    (Rite::Uproot, "Aroo", "unroot"),
    (Rite::Unsummon, "Auns", "unsummon"),
];

/// The codes of all the abilities that work through the races' rules.
pub const CODES: &str = "Aaha Abgm Abli Abtl Abun Acar Aegm Aenc Aent Agld Ahar Ahrl Amic Amil Aren Arep \
    Aroo Arst Artn Astd Atol Ault Auns Awan Awha";

impl Rite {
    pub fn of(ability: AbilityId) -> Option<Rite> {
        RITES.get(usize::from(ability.0)).map(|it| it.0)
    }

    pub fn ability(self) -> AbilityId {
        AbilityId(self as u16)
    }

    /// Whether it is the second face of its ability, with the `Un` columns for its button.
    pub fn undoes(self) -> bool {
        matches!(self, Rite::Disarm | Rite::AllClear | Rite::Uproot)
    }

    /// The row of the ability by which a type of unit knows it.
    pub(super) fn row(self, catalog: &Catalog, unit: Id) -> Option<Row<'_>> {
        let (code, unit) = (RITES[self as usize].1, catalog.unit(unit));
        // The first human hall gets its bell from the melee script, and the later ones from the sheets.
        let later =
            || unit.ids("Upgrade").find_map(|it| ability_of(catalog, catalog.unit(it), code));
        ability_of(catalog, unit, code).or_else(|| later().filter(|_| code == "Amic"))
    }

    fn suits(self, row: Row, unit: Id, form: Form) -> bool {
        match self {
            Rite::Arm => row.first_id("DataA") == Some(unit),
            Rite::Disarm => row.first_id("DataB") == Some(unit),
            Rite::Root => form == Form::Uprooted,
            _ => form != Form::Uprooted,
        }
    }
}

pub fn enrich(book: &mut Rulebook, catalog: &Catalog) {
    let rooting = ticks(catalog.ability(Id::of("Aro1")).at(1).milli("Dur"));
    let name = |(_, code, word): (Rite, &str, &str)| format!("{code} {word}");
    let defs = RITES.map(|entry| {
        let (aim, range, radius, windup) = match entry.0 {
            Rite::Entangle => (Aim::Afar, u16::MAX, 0, 1),
            Rite::Unsummon => (Aim::Afar, CELL as u16, 0, 10),
            Rite::Root => (Aim::Afar, 0, 1, rooting),
            Rite::Uproot => (Aim::Itself, u16::MAX, 0, rooting),
            _ => (Aim::Itself, u16::MAX, 0, 1),
        };
        let (id, name, affects) = (name(entry), entry.2.into(), Side::Anyone);
        AbilityDef {
            id,
            name,
            aim,
            range,
            radius,
            windup,
            affects,
            own: true,
            ..AbilityDef::default()
        }
    });
    book.abilities.splice(..0, defs);
    for (def, traits) in book.units.iter_mut().zip(&catalog.digest().traits) {
        let knows = |entry: &(Rite, _, _)| {
            let row = entry.0.row(catalog, traits.id);
            row.is_some_and(|row| entry.0.suits(row, traits.id, traits.form))
        };
        def.abilities.extend(RITES.into_iter().filter(knows).map(|it| name(it).as_str().into()));
    }
}

/// Those that a unit knows, each with the ability whose row has its button.
pub fn rites(world: &World, id: SimId) -> Vec<(Rite, Id)> {
    let Some(who) = world.who(id).filter(|_| world.unit::<Site>(id).is_none()) else {
        return Vec::new();
    };
    let known = world.resource::<Rules>()[who.kind].abilities.iter();
    let button = |rite: Rite| Some((rite, row_of(world, who, rite)?.id));
    known.filter_map(|ability| Rite::of(**ability)).filter_map(button).collect()
}

pub(super) fn row_of(world: &World, who: Who, rite: Rite) -> Option<Row<'_>> {
    rite.row(world.resource(), traits(world, who.kind).id)
}

/// Obeys a script's order, and says whether it is one of these that the unit can carry out.
pub fn by_order(world: &mut World, id: SimId, word: &str, target: Option<Target>) -> bool {
    let Some(who) = world.who(id) else { return false };
    if let "entangleinstant" | "autoentangleinstant" = word {
        let mine = target.and_then(|it| if let Target::Unit(id) = it { Some(id) } else { None });
        return ancients::entangle(world, who, mine, true).is_some();
    }
    let Some(&(rite, ..)) = RITES.iter().find(|it| it.2 == word) else { return false };
    let order =
        Order::Cast { ability: rite.ability(), target: target.unwrap_or(Target::Ground(who.at)) };
    can_obey(world, id, order).map(|()| order_units(world, vec![id], order, false)).is_ok()
}

pub(super) fn check(world: &World, who: Who, rite: Rite, target: Target) -> Result<(), Refusal> {
    let row = row_of(world, who, rite).ok_or(Refusal::Unable)?;
    tech::check(world, who.owner, row, 0)?;
    let idle = world.unit::<Producer>(who.id).is_none_or(|it| it.queue.is_empty());
    let manned = world.unit::<Hold>(who.id).is_some_and(|it| !it.passengers.is_empty());
    match (rite, target) {
        (Rite::Arm | Rite::Disarm, _) => militia::nearest_hall(world, who).map(drop),
        (Rite::Stations, _) => demand(Hold::room(world, who.id) > 0, Refusal::HoldFull),
        (Rite::StandDown, _) => demand(manned, Refusal::Unable),
        (Rite::Uproot, _) => demand(idle, Refusal::AlreadyOrdered),
        (Rite::Root, Target::Ground(at)) => ancients::rooting_site(world, who, at).map(drop),
        (Rite::Entangle, Target::Unit(mine)) => ancients::check_mine(world, who, mine),
        (Rite::Unsummon, Target::Unit(building)) => unsummon::check(world, who, building),
        (Rite::Bell | Rite::AllClear, _) => Ok(()),
        _ => Err(Refusal::BadTarget),
    }
}

pub(super) fn perform(world: &mut World, caster: SimId, rite: Rite, target: Target) -> Option<()> {
    let who = world.who(caster)?;
    match (rite, target) {
        (Rite::Arm | Rite::Disarm, _) => {
            militia::report(world, who, militia::nearest_hall(world, who).ok()?)
        }
        (Rite::Bell | Rite::AllClear, _) => militia::ring(world, who, rite == Rite::Bell),
        (Rite::Stations, _) => burrows::call_in(world, who),
        (Rite::StandDown, _) => burrows::stand_down(world, who),
        (Rite::Uproot, _) => ancients::uproot(world, who),
        (Rite::Root, Target::Ground(at)) => ancients::root(world, who, at),
        (Rite::Entangle, Target::Unit(mine)) => ancients::entangle(world, who, Some(mine), false),
        (Rite::Unsummon, Target::Unit(building)) => unsummon::begin(world, who, building),
        _ => None,
    }
}
