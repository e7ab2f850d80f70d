use std::{path::Path, sync::Arc};

use muster_formats::w3map::{
    W3Map,
    info::Info,
    objects::{Change, Object, Value},
};
use muster_vfs::{FileSystem, Folder, Level, Mount, Source};

use super::*;
use crate::{chart::Package, mock, rulebook};

const FOOTMAN: Id = Id::of("hfoo");

/// The mock, under the real sheets in the folder that `MUSTER_SHEETS` names, if it names one.
pub(crate) fn install() -> FileSystem {
    let real = std::env::var_os("MUSTER_SHEETS").map(|it| Arc::new(Folder::new(Path::new(&it))));
    let real = real.map(|folder| Mount::new(Level::Retail, folder));
    FileSystem::new([mock::mount()].into_iter().chain(real).collect())
}

fn mount(level: Level, files: &[(&str, impl AsRef<[u8]>)]) -> Mount {
    Mount::new(level, Source::memory("test", muster_vfs::mock::mpq(files)).into_archive().unwrap())
}

fn sheet(rows: &[&str]) -> String {
    mock::sheets::sylk(rows.iter().map(|row| row.split(' ').collect()))
}

fn map(info: Info, kind: &'static str, objects: Vec<Object>) -> W3Map {
    let (objects, strings) = ([(kind, objects)].into(), [(7, "Seven, \"or so\"".into())].into());
    W3Map {
        info,
        ground: None,
        paths: None,
        doodads: vec![],
        units: vec![],
        objects,
        strings,
        faults: vec![],
    }
}

/// Each change is a field, a level, a column and a value.
fn object(base: &str, id: &str, changes: &[(&str, u32, u32, &str)]) -> Object {
    let changes = changes.iter().map(|&(field, level, column, value)| Change {
        field: Id::of(field).0,
        level,
        column,
        value: value.parse().map_or(Value::Text(value.into()), Value::Real),
    });
    Object { base: Id::of(base).0, id: Id::of(id).0, changes: changes.collect() }
}

fn edited(kind: &'static str, objects: Vec<Object>, imports: &[(&str, Vec<u8>)]) -> Catalog {
    let files = FileSystem::new(vec![mock::mount(), mount(Level::Mod, imports)]);
    Catalog::load(&files, Some(&map(Info::default(), kind, objects)), Edition::FrozenThrone)
        .unwrap()
}

#[test]
fn numbers_are_read_as_the_sheets_write_them() {
    let read = ["1.35", ".4", "-0.25", " - ", "0.666666667", "12abc", "9999999999999999999999"];
    assert_eq!(read.map(milli), [1350, 400, -250, 0, 667, 12_000, i32::MAX]);
}

#[test]
fn the_overlay_follows_the_edition_and_the_data_set_and_a_maps_own_sheet_beats_it() {
    let health = |folder: &str, points| {
        (format!("{folder}Units/UnitData.slk"), sheet(&["unitID HP", &format!("hfoo {points}")]))
    };
    let sheets = [("", 1), ("Custom_V1/", 2), ("Melee_V0/", 3), ("Custom_V0/", 4)]
        .map(|it| health(it.0, it.1));
    let retail = mount(Level::Retail, &sheets.each_ref().map(|(name, text)| (&**name, text)));
    let read = |mounts: &[Mount], edition, data_set, flags| {
        let map = map(Info { data_set, flags, ..Info::default() }, "w3u", vec![]);
        Catalog::load(&FileSystem::new(mounts.to_vec()), Some(&map), edition)
            .unwrap()
            .unit(FOOTMAN)
            .int("hp")
    };
    let choices = [(0, 4), (0, 0), (1, 4), (2, 0)];
    let install = [retail.clone()];
    assert_eq!(choices.map(|it| read(&install, Edition::FrozenThrone, it.0, it.1)), [1, 2, 2, 1]);
    assert_eq!(choices.map(|it| read(&install, Edition::ReignOfChaos, it.0, it.1)), [3, 4, 4, 3]);
    let (name, text) = health("", 5);
    assert_eq!(
        read(&[retail, mount(Level::Mod, &[(&name, text)])], Edition::FrozenThrone, 1, 0),
        5
    );
}

#[test]
fn profiles_and_old_sheets_are_read_as_they_really_are() {
    let profile = "\u{feff}// Notes\r\n[AHBZ]\r\nTip=\"One, two\",Three // why\r\nART = a.blp\r\nArt=b.blp\r\n\r\n[CmdMove]\r\nHotkey=M";
    let old = sheet(&["alias Data12 Data22 targs", "AHbz 30 40 air"]);
    let files = [("Units/AbilityData.slk", &*old), ("units/commandfunc.txt", profile)];
    let files = FileSystem::new(vec![mount(Level::Retail, &files)]);
    let catalog = Catalog::load(&files, None, Edition::ReignOfChaos).unwrap();
    let spell = catalog.ability(Id::of("AHbz"));
    assert_eq!([0, 1, 2].map(|it| spell.item("tip", it)), ["One, two", "Three", "Three"]);
    assert_eq!([1, 2, 9].map(|it| spell.at(it).int("DataB")), [30, 40, 40]);
    assert_eq!([spell.text("Art"), spell.at(2).text("targs")], ["a.blp", "air"]);
    assert_eq!(catalog.section("cmdmove").text("Hotkey"), "M");
}

#[test]
fn an_old_install_states_the_price_of_each_step_and_may_keep_a_column_in_any_sheet() {
    let data = sheet(&["unitID collision", "htow 176", "hkee 176"]);
    let balance =
        sheet(&["unitBalanceID GOLDCOST bldtm", "htow 400 100", "hkee 320 -", "hzzz 1 _"]);
    let files = [
        ("Units/UnitData.slk", &*data),
        ("Units/UnitBalance.slk", &*balance),
        ("Units/UnitUI.slk", &*sheet(&["unitUIID isbldg", "htow 1", "hkee 1"])),
        ("Units/AbilityData.slk", &*sheet(&["alias code Data11 Data12", "Arep Arep 0.35 1.5"])),
        ("Units/HumanUnitFunc.txt", "[htow]\nUpgrade=hkee"),
    ];
    let files = FileSystem::new(vec![mount(Level::Retail, &files)]);
    let rules =
        rulebook::rules(&Catalog::load(&files, None, Edition::ReignOfChaos).unwrap()).unwrap();
    let [hall, keep] =
        ["htow", "hkee"].map(|id| &rules[rulebook::kind(&rules, Id::of(id)).unwrap()]);
    assert_eq!((keep.is_building(), keep.price.total(), rules.supply_limit), (true, 320, 90));
    let repair = hall.repair.as_ref().unwrap();
    assert_eq!((repair.price.total(), repair.time), (140, 150 * 20));
    assert_eq!(rulebook::kind(&rules, Id::of("hzzz")), None);
}

#[test]
fn a_broken_sheet_is_named() {
    let files = FileSystem::new(vec![mount(Level::Retail, &[("Units/ItemData.slk", "junk")])]);
    let error = Catalog::load(&files, None, Edition::FrozenThrone).unwrap_err();
    assert!(format!("{error:#}").starts_with("Units/ItemData.slk: "), "{error:#}");
}

#[test]
fn a_new_unit_starts_from_the_games_own_and_not_from_the_maps_edit_of_it() {
    let changes = [("unam", 0, 0, "TRIGSTR_007"), ("ubpy", 0, 0, "2"), ("ua1c", 0, 0, "0.35")];
    let objects =
        vec![object("hfoo", "hfoo", &[("uhpm", 0, 0, "9")]), object("hfoo", "h000", &changes)];
    let catalog = edited("w3u", objects, &[("war3mapMisc.txt", "[Misc]\nDayLength=60".into())]);
    let made = catalog.unit(Id::of("h000"));
    assert_eq!(
        [catalog.unit(FOOTMAN).int("HP"), made.int("HP"), made.milli("cool1")],
        [9, 400, 350]
    );
    assert_eq!((made.base(), made.text("Name")), (FOOTMAN, "Seven, \"or so\""));
    assert_eq!([0, 1].map(|it| made.item("Buttonpos", it)), ["0", "2"]);
    assert_eq!(["DayLength", "Dusk"].map(|it| catalog.constants().int(it)), [60, 18]);
}

#[test]
fn levels_and_data_columns_find_their_cells() {
    let changes = [("Har2", 5, 2, "77"), ("atp1", 2, 0, "Second"), ("Hwe1", 1, 0, "hfoo")];
    let catalog = edited("w3a", vec![object("Ahar", "A000", &changes)], &[]);
    let made = catalog.ability(Id::of("A000"));
    assert_eq!([4, 5].map(|it| made.at(it).int("DataB")), [10, 77]);
    assert_eq!(
        [made.item("Tip", 1), made.at(1).text("UnitID"), made.text("code")],
        ["Second", "hfoo", "Ahar"]
    );
    let catalog = edited("w3q", vec![object("Rhme", "Rhme", &[("greq", 2, 0, "hbar")])], &[]);
    assert_eq!(catalog.upgrade(Id::of("Rhme")).text("Requires1"), "hbar");
}

#[test]
fn a_newer_editors_skins_count() {
    let words = |all: &[u32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let change = [&b"unam"[..], &words(&[3]), b"Skinned\0", &words(&[0])].concat();
    let skin = [words(&[3, 0, 1]), b"hfooh000".to_vec(), words(&[1, 0, 1]), change].concat();
    let objects = vec![object("hfoo", "h000", &[("uhpm", 0, 0, "9")])];
    let catalog = edited("w3u", objects, &[("war3mapSkin.w3u", skin)]);
    let made = catalog.unit(Id::of("h000"));
    assert_eq!((made.text("Name"), made.int("HP")), ("Skinned", 9));
}

#[test]
fn units_that_the_sheets_lack_get_stand_ins() {
    let script = format!("call F('nzzz', {}, $485A5A5A, 'Ahar')", i32::from(Id::of("ozzz")));
    let objects = vec![object("uzzz", "u000", &[("uhpm", 0, 0, "9")])];
    let catalog = edited("w3u", objects, &[("war3map.j", script.into())]);
    let stand_ins = catalog.all(Sort::Unit).filter(|it| it.is_stand_in());
    let stand_ins: Vec<_> = stand_ins.map(|it| format!("{} {}", it.id, it.int("HP"))).collect();
    assert_eq!(stand_ins, ["HZZZ 100", "nzzz 300", "ozzz 300", "u000 9"]);
}

#[test]
fn whatever_a_map_does_to_its_units_the_rules_can_be_played() {
    let fields = include_str!("fields.txt").split_whitespace().filter_map(|it| it.split_once('='));
    let fields: Vec<_> = fields.map(|it| it.0).filter(|it| it.len() == 4).collect();
    for value in ["0", "-2000000000", "2000000000", "", "hfoo,hfoo,htow,ngol,Rhme,Agld,Aroo,zzzz"] {
        let changes: Vec<_> = fields.iter().map(|&field| (field, 1, 0, value)).collect();
        for (kind, ids) in [
            ("w3u", &["htow", "ngol", "hpea", "otbk"][..]),
            ("w3q", &["Rhme"]),
            ("w3a", &["Arep", "Ahar"]),
        ] {
            let whole = ids.iter().map(|id| object(id, id, &changes));
            let single = changes.iter().zip(0..).filter(|_| kind == "w3u" && value.len() > 20);
            let single = single.map(|(change, n)| object("etol", &format!("e{n:03}"), &[*change]));
            rulebook::rules(&edited(kind, whole.chain(single).collect(), &[])).unwrap();
        }
    }
    rulebook::rules(&Catalog::load(&FileSystem::default(), None, Edition::FrozenThrone).unwrap())
        .unwrap();
}

/// `MUSTER_MAPS` names a folder of maps.
#[test]
#[ignore = "needs outside files"]
fn every_edit_of_real_maps_finds_its_cell_and_makes_rules() {
    let (install, folder) = (install(), std::env::var("MUSTER_MAPS").unwrap());
    for (name, path) in Folder::new(Path::new(&folder)).children() {
        let Package { map, files, .. } =
            Package::read(&install, &muster_vfs::open_path(&path).unwrap()).unwrap();
        let catalog = Catalog::load(&files, Some(&map), Edition::FrozenThrone).unwrap();
        let rules = rulebook::rules(&catalog).unwrap();
        let sorts = Sort::ALL.into_iter().zip(objects::KINDS);
        let edits = sorts.flat_map(|(sort, kind)| {
            let objects = map.objects.get(kind).into_iter().flatten();
            objects.flat_map(move |it| it.changes.iter().map(move |change| (sort, change)))
        });
        let lost = edits.clone().filter(|&(sort, change)| edits::cell_of(sort, change).is_none());
        let lost: std::collections::BTreeSet<_> =
            lost.map(|(_, change)| Id(change.field)).collect();
        let stand_ins = catalog.all(Sort::Unit).filter(|it| it.is_stand_in()).count();
        let (edits, kinds, levels) = (edits.count(), rules.units.len(), rules.upgrades.len());
        println!(
            "{name}: {edits} edits, {kinds} kinds, {stand_ins} stand-ins, {levels} levels, lost {lost:?}"
        );
        // Only editors and map tools have a use for these.
        assert!(
            lost.iter()
                .all(|it| it.0.ends_with(b"sf") || matches!(&it.0[1..], b"suf" | b"usr" | b"urs")),
            "{name}"
        );
    }
}
