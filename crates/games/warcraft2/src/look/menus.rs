//! What the game changes in the menus that it borrows: maps, options, speeds and keys.

use std::ops::RangeInclusive;

use muster_formats::pud;
use muster_runtime::lent::FOLDER;
use muster_vfs::{FileSystem, Level, Mount, name};
use muster_view::screen::{Screens, Setting};

/// The maps in the Battle.net disc's archive, which does not list them.
const DISC_MAPS: &str = include_str!("../../../../../assets/warcraft2/disc-maps.txt");

/// The entries of `MAINDAT.WAR` that are the DOS edition's own skirmish maps.
pub const BUILT_IN: RangeInclusive<u16> = 220..=247;

/// The retail speeds, as shares of 30 ticks a second.
const SPEEDS: [(&str, &str); 7] = [
    ("Slowest", "0.42"),
    ("Slower", "0.56"),
    ("Slow", "0.72"),
    ("Normal", "0.83"),
    ("Fast", "1"),
    ("Faster", "1.27"),
    ("Fastest", "2.57"),
];

fn choices(all: &[(&str, &str)]) -> Vec<(String, String)> {
    all.iter().map(|&(label, value)| (label.into(), value.into())).collect()
}

pub fn options() -> Vec<Setting> {
    [
        (
            "selection_limit",
            "How many units can be selected at once",
            [("Select any number", "off"), ("Select up to nine", "on")],
        ),
        (
            "queues",
            "Whether a building takes more than one order",
            [("Queues", "on"), ("No queues", "off")],
        ),
        (
            "rally_points",
            "Whether new units can be sent somewhere",
            [("Rally points", "on"), ("No rally points", "off")],
        ),
    ]
    .map(|(cvar, label, all)| Setting {
        label: label.into(),
        cvar: cvar.into(),
        choices: choices(&all),
    })
    .into()
}

/// Those maps have only numbers, so this names each by its description too.
pub fn built_in(files: FileSystem) -> Mount {
    let read = move |path: &str| {
        let number = path.strip_prefix("built-in/")?.split_once('/')?.0.parse().ok()?;
        (built_in_name(&files, number)? == path).then(|| files.read(&format!("maindat/{number}")))
    };
    Mount { level: Level::Retail, ..Mount::derived("MAINDAT.WAR", read) }
}

fn built_in_name(files: &FileSystem, number: u16) -> Option<String> {
    let pud = files.open(&format!("maindat/{number}")).ok()?.decode(pud::decode).ok()?;
    let words = pud.description.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    Some(name::fold(&format!("built-in/{number}/{}.pud", Vec::from_iter(words).join(" "))))
}

/// Every PUD in the install and the user's folders, but the campaigns'; or with none, Marches' maps.
pub fn maps(files: &FileSystem) -> Vec<String> {
    let mut maps = files.list("");
    let is_text_map = |path: &str| path.starts_with("maps/") && name::extension(path) == "ron";
    maps.retain(|it| {
        name::extension(it) == "pud" && !it.starts_with("campaign/") || is_text_map(it)
    });
    maps.extend(files.among(DISC_MAPS, ".pud"));
    maps.extend(BUILT_IN.filter_map(|number| built_in_name(files, number)));
    maps.sort_by_cached_key(|path| (name::base(path).to_owned(), path.clone()));
    maps.dedup();
    if maps.is_empty() { files.list(&format!("{FOLDER}maps")) } else { maps }
}

pub fn tailor(screens: &mut Screens) {
    screens.suit_retail(&SPEEDS);
}
