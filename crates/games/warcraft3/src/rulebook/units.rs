//! A unit's row as a shared definition.

use muster_math::CELL;
use muster_mechanics::rules::{Kind, Named, Realm, UnitDef};

use super::{
    Form, Traits, ability_of,
    measure::{byte, cells, pace, price, ticks, word},
    upgrades, weapons, work,
};
use crate::{
    data::{Catalog, Footprint, Id, Row, Sort},
    space::{GRAIN, length},
};

/// The most cells along a building's side.
const WIDEST: u32 = 8;
/// A mine's texture has a wide rim, and workers should not vanish at the edge of that.
const MINE: u8 = 6;

pub(super) fn name(traits: &Traits) -> String {
    let mark = match traits.form {
        Form::Plain => "",
        Form::Refitted => "+",
        Form::Uprooted => "~",
        Form::Grounded => "_",
        Form::Clubbed => "!",
        Form::Orbed => "*",
    };
    format!("{}{mark}", traits.id)
}

pub(super) fn define(catalog: &Catalog, traits: &Traits) -> UnitDef {
    let unit = catalog.unit(traits.id);
    let words = unit.list("type").chain(unit.list("race")).map(str::to_ascii_lowercase);
    let marks = [(traits.is_structure, "structure"), (traits.id.is_hero(), "hero")];
    let marks = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned());
    let studies = unit.list("upgrades").map(String::from);
    let hold = ["Acar", "Abun"].into_iter().find_map(|code| ability_of(catalog, unit, code));
    let mut def = UnitDef {
        id: name(traits),
        name: unit.text("Name").into(),
        blurb: unit.text("Ubertip").into(),
        tags: words.chain(marks).chain(studies).chain([traits.armour_type.tag()]).collect(),
        price: price(unit.int("goldcost"), unit.int("lumbercost")),
        time: ticks(unit.milli("bldtm")),
        supply: byte(unit.int("fused")),
        feeds: byte(unit.int("fmade")),
        requires: plain_requirements(catalog, unit, 0),
        health: word(traits.health),
        armour: byte(traits.armour),
        sight: byte(cells(unit.int("sight")).min(31)),
        repairable: unit.lists("type", "mechanical") || traits.is_structure,
        repair: work::repair(catalog, unit),
        wanders: ability_of(catalog, unit, "Awan").is_some(),
        mana: word(unit.int("manaN")),
        first_mana: Some(word(unit.int("mana0"))),
        hold: hold.map_or(0, |hold| byte(hold.int("DataA"))),
        bulk: byte(unit.int("cargoSize")).max(1),
        counts_as: (traits.form != Form::Plain).then(|| named(traits.id)),
        ..UnitDef::default()
    };
    weapons::arm(&mut def, unit, traits, catalog.digest());
    if traits.form != Form::Uprooted {
        offer(catalog, unit, traits, &mut def);
    }
    if traits.is_structure && traits.form != Form::Uprooted {
        work::furnish(catalog, unit, &mut def);
        stand(&mut def, unit, catalog.footprint(unit));
    } else {
        work::employ(catalog, unit, &mut def);
        walk(&mut def, unit, traits.form);
    }
    def
}

fn named<K: Default>(id: Id) -> Named<K> {
    id.to_string().as_str().into()
}

/// What it builds, trains, researches and becomes.
fn offer(catalog: &Catalog, unit: Row, traits: &Traits, def: &mut UnitDef) {
    let listed = |column| {
        let mut seen = std::collections::BTreeSet::new();
        let ids = unit.ids(column).filter(move |&id| seen.insert(id));
        ids.filter_map(|id| catalog.find(Sort::Unit, id))
    };
    let buildings = |wanted| move |it: &Row| it.flag("isbldg") == wanted;
    def.trains = listed("Trains").filter(buildings(false)).map(|it| named(it.id)).collect();
    def.becomes = listed("Upgrade").filter(|it| it.id != unit.id).map(|it| named(it.id)).collect();
    if !traits.is_structure {
        def.builds = listed("Builds").filter(buildings(true)).map(|it| named(it.id)).collect();
        return;
    }
    for id in unit.ids("Researches") {
        let levels = catalog.digest().ladders.get(&id).map_or(0, |ladder| ladder.levels);
        def.researches.extend((1..=levels).map(|level| upgrades::name(id, level).as_str().into()));
    }
}

fn stand(def: &mut UnitDef, unit: Row, footprint: Option<Footprint>) {
    let across = (2 * length(unit.int("collision").clamp(0, 256)) * GRAIN / CELL) as u32;
    let Footprint { size, solid } =
        footprint.unwrap_or(Footprint { size: [across; 2], solid: [0; 2] });
    let most = if def.deposit.is_some() { MINE.into() } else { WIDEST };
    let [width, depth] = size.map(|side| side.div_ceil(GRAIN as u32).clamp(1, most));
    (def.size, def.depth) = (width as u8, if depth == width { 0 } else { depth as u8 });
    let half =
        |side: u32, cells: u32| (side.min(cells * GRAIN as u32) as i32 * CELL / GRAIN / 2) as u16;
    let (x, y) = (half(solid[0], width), half(solid[1], depth));
    (def.extents, def.flat) = (Some([x, y, x, y]), x == 0);
    if unit.lists("preventPlace", "unfloat") {
        def.realm = Realm::Water;
    }
}

fn walk(def: &mut UnitDef, unit: Row, form: Form) {
    def.realm = match unit.text("movetp").to_ascii_lowercase().as_str() {
        "fly" if form != Form::Grounded => Realm::Air,
        "float" => Realm::Water,
        _ => Realm::Land,
    };
    // With no speed at all the shared rules would take it for a building.
    def.speed = byte(pace(unit.int("spd")).clamp(1, 120));
    // Flyers have next to no collision, and keep apart by a rule of their own.
    let least = if def.realm == Realm::Air { 32 } else { 4 };
    let collision = unit.int("collision").clamp(least, 64);
    def.extents = Some([word(length(collision)); 4]);
    def.size = 1;
    // A pathing cell less than the original asks for, since crowds here jostle more.
    def.girth = match collision {
        _ if def.realm != Realm::Land => 0,
        ..=16 => 1,
        17..=47 => 2,
        _ => 3,
    };
}

/// The column of an object's requirements at a tier from 0, or of their amounts.
pub fn requirement_column(amounts: bool, tier: u8) -> String {
    let stem = if amounts { "Requiresamount" } else { "Requires" };
    if tier == 0 { stem.into() } else { format!("{stem}{tier}") }
}

/// Those that are simply a building. [`tech::check`](crate::races::tech::check) sees to the rest.
pub(super) fn plain_requirements(catalog: &Catalog, object: Row, tier: u8) -> Vec<Named<Kind>> {
    let units = object.ids(&requirement_column(false, tier)).map(|id| catalog.unit(id));
    let plain = units.filter(|unit| unit.flag("isbldg") && !unit.has("DependencyOr"));
    plain.map(|unit| named(unit.id)).collect()
}
