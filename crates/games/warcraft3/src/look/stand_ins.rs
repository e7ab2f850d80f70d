//! Our own models and pictures, for whatever the install and the map lack.
//!
//! They ship in one pack, which `cargo xtask bake` writes. The mock install is made of the same
//! designs, and both choose one by the words in a retail path, or by an id.

use std::{path::Path, sync::Arc, sync::LazyLock};

use muster_vfs::{Archive, Level, Mount, Source, name};

use crate::data::{Id, Row, Sort};

/// Everything in the pack lies here.
pub const FOLDER: &str = "StandIns";
pub const CLIFF: &str = "StandIns\\Ground\\cliff.blp";
pub const WATER: &str = "StandIns\\Ground\\water.blp";
pub const BLIGHT: &str = "StandIns\\Ground\\blight.blp";

/// How many an emblem comes with.
pub const BACKDROPS: usize = 6;

const PACK: &[u8] = include_bytes!("../../../../../assets/warcraft3/stand-ins.pk3");
/// Under each `[section]`, a design's name and other words for it. `=?Ttw` is a pattern of ids.
const DESIGNS: &str = include_str!("designs.txt");
/// Under each `[folder\prefix]`, a tile's id, the rest of its retail file's name, and its surface.
const TILES: &str = include_str!("tiles.txt");

/// By the first letter of an id: a unit, a hero, a flyer and a building.
const USUAL: [(u8, [&str; 4]); 5] = [
    (b'n', ["gnoll", "ogre", "dragon", "burrow"]),
    (b'h', ["footman", "paladin", "gryphon", "farm"]),
    (b'o', ["grunt", "blademaster", "wyvern", "burrow"]),
    (b'e', ["archer", "warden", "moth", "moonwell"]),
    (b'u', ["skeleton", "lich", "gargoyle", "ziggurat"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Unit,
    Hero,
    Flyer,
    Building,
    Scenery,
    Item,
    Missile,
    Effect,
}

pub struct Tile {
    pub id: &'static str,
    pub folder: &'static str,
    pub file: String,
    pub surface: &'static str,
}

pub fn mount() -> Mount {
    static ARCHIVE: LazyLock<Arc<dyn Archive>> = LazyLock::new(|| {
        Source::memory("stand-ins.pk3", PACK).into_archive().expect("the shipped pack is sound")
    });
    Mount::new(Level::Defaults, ARCHIVE.clone())
}

/// Each entry of a table, with the heading that it is under, split at its first colon.
pub(crate) fn entries(table: &str) -> impl Iterator<Item = (&str, &str, &str)> + Clone {
    table.split('[').filter_map(|section| section.split_once(']')).flat_map(|(heading, entries)| {
        let entries = entries.split_whitespace().filter_map(|entry| entry.split_once(':'));
        entries.map(move |(key, rest)| (heading, key, rest))
    })
}

/// The names of the designs in a section.
pub fn designs(section: &str) -> impl Iterator<Item = &'static str> + Clone {
    entries(DESIGNS).filter(move |entry| entry.0 == section).map(|entry| entry.1)
}

/// An id that is given in full wins, then the longest word, then the closest pattern.
fn closest(section: &str, text: &str, id: Id) -> Option<&'static str> {
    let (text, id) = (text.to_lowercase(), id.to_string());
    let fit = |word: &str| match word.strip_prefix('=') {
        Some(pattern) if pattern == id => Some(usize::MAX),
        Some(pattern) => {
            let given = || pattern.bytes().zip(id.bytes()).filter(|pair| pair.0 != b'?');
            given().all(|(a, b)| a == b).then(|| given().count())
        }
        None => (!word.is_empty() && text.contains(word)).then(|| word.len() + id.len()),
    };
    let designs = entries(DESIGNS).filter(|entry| entry.0 == section);
    let fits = designs.filter_map(|(_, design, words)| {
        Some((words.split(',').chain([design]).filter_map(fit).max()?, design))
    });
    fits.max().map(|best| best.1)
}

/// The name of the design that is most like a model. Maps put any model on anything.
pub fn design(path: &str, id: Id, role: Role) -> &'static str {
    let letter = id.to_string().bytes().next().map(|it| it.to_ascii_lowercase());
    let usual = USUAL.iter().find(|race| Some(race.0) == letter).unwrap_or(&USUAL[0]).1;
    let (section, usual) = match role {
        Role::Unit | Role::Hero | Role::Flyer => ("unit", usual[role as usize]),
        Role::Building => ("building", usual[role as usize]),
        Role::Scenery => ("scenery", "rock"),
        Role::Item => return "treasure",
        Role::Missile => ("effect", "arrow"),
        Role::Effect => ("effect", "frost"),
    };
    let path = name::fold(path);
    let section = match path.split('/').next() {
        Some("units") if role != Role::Building => "unit",
        Some("buildings") => "building",
        Some("doodads") => "scenery",
        Some("abilities") => "effect",
        _ => section,
    };
    let stem = Path::new(name::base(&path)).file_stem().unwrap_or_default();
    closest(section, &stem.to_string_lossy(), id).unwrap_or(usual)
}

pub fn model(path: &str, id: Id, role: Role) -> String {
    format!("{FOLDER}\\{}.mdx", design(path, id, role))
}

pub fn role_of(unit: Row) -> Role {
    match unit.text("movetp") {
        _ if unit.flag("isbldg") => Role::Building,
        _ if unit.id.is_hero() => Role::Hero,
        "fly" => Role::Flyer,
        _ => Role::Unit,
    }
}

/// The name of the design that an object's icon shows.
pub fn emblem(sort: Sort, row: Row) -> &'static str {
    if sort == Sort::Unit {
        return design(row.text("file"), row.id, role_of(row));
    }
    let words = ["Order", "Name", "Ubertip", "Targetart"].map(|column| row.item(column, 0));
    words.into_iter().find_map(|text| closest("icon", text, row.id)).unwrap_or_else(|| {
        let luck: usize = row.id.to_string().bytes().map(usize::from).sum();
        designs("icon").cycle().nth(luck).unwrap_or_default()
    })
}

/// Which of the [`BACKDROPS`] sets an object apart from others with its emblem.
pub fn backdrop(id: Id) -> usize {
    id.0.into_iter().map(usize::from).sum::<usize>() % BACKDROPS
}

pub fn icon(sort: Sort, row: Row) -> String {
    match sort {
        Sort::Unit => picture(emblem(sort, row)),
        _ => picture(&format!("{}{}", emblem(sort, row), backdrop(row.id))),
    }
}

/// An icon or a piece of the console.
pub fn picture(name: &str) -> String {
    format!("{FOLDER}\\Pictures\\{name}.blp")
}

pub fn tiles() -> impl Iterator<Item = Tile> {
    entries(TILES).filter_map(|(heading, id, rest)| {
        let ((folder, prefix), (file, surface)) =
            (heading.split_once('\\')?, rest.split_once(':')?);
        Some(Tile { id, folder, file: format!("{prefix}{file}"), surface })
    })
}

pub fn ground(tile: Id) -> String {
    let surface = tiles().find(|it| it.id == tile.to_string()).map_or("dirt", |it| it.surface);
    format!("{FOLDER}\\Ground\\{surface}.blp")
}

#[cfg(test)]
mod tests {
    use muster_formats::{blp, mdx};
    use muster_vfs::FileSystem;

    use super::*;

    #[test]
    fn a_design_goes_by_the_path_and_then_by_the_id() {
        let cases = [
            (
                "units\\human\\HeroMountainKing\\HeroMountainKing",
                "Hmkg",
                Role::Hero,
                "mountainking",
            ),
            ("units\\creeps\\GnollArcher\\GnollArcher.mdl", "h001", Role::Unit, "gnoll"),
            ("war3mapImported\\Thing.mdx", "O000", Role::Hero, "blademaster"),
            ("Doodads\\Terrain\\LordaeronTree\\LordaeronTree", "WTst", Role::Scenery, "snowtree"),
            ("Doodads\\Terrain\\LOSBlocker\\LOSBlocker", "h002", Role::Unit, "nothing"),
            ("", "ZPsh", Role::Scenery, "shrub"),
            ("", "ZPfw", Role::Scenery, "flower"),
        ];
        for (path, id, role, wanted) in cases {
            assert_eq!(design(path, Id::of(id), role), wanted, "{path} {id}");
        }
    }

    #[test]
    fn the_pack_holds_every_design_with_its_textures() {
        let files = FileSystem::new(vec![mount()]);
        let mut pictures: Vec<_> = [CLIFF, WATER, BLIGHT].map(String::from).into();
        for (section, design, _) in entries(DESIGNS) {
            pictures.extend(["unit", "building"].contains(&section).then(|| picture(design)));
            pictures.extend((section == "icon").then(|| picture(&format!("{design}5"))));
            if section != "icon" {
                let model = mdx::decode(&files.read(&format!("{FOLDER}/{design}.mdx")).unwrap());
                let textures =
                    model.unwrap().textures.into_iter().filter(|it| it.replaceable_id == 0);
                pictures.extend(textures.map(|it| it.path.text().to_string()));
            }
        }
        pictures.extend(tiles().map(|tile| ground(Id::of(tile.id))));
        pictures.sort();
        pictures.dedup();
        pictures.iter().for_each(|path| _ = blp::decode(&files.read(path).unwrap()).unwrap());
    }
}
