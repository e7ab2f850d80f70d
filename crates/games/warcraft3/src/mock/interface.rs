//! The profiles of the plain orders, and the file that names each race's interface art.

use std::fmt::Write;

use super::Files;

/// On each line: a section, its key among the skins, its picture, its slot, key, title and text.
const COMMANDS: &str = include_str!("interface.txt");
pub const SKINS: &str = "UI/war3skins.txt";
pub const RACES: [&str; 4] = ["Human", "Orc", "NightElf", "Undead"];
/// Keys among the skins, and their pictures.
const ICONS: [(&str, &str); 4] = [
    ("GoldIcon", "gold"),
    ("LumberIcon", "lumber"),
    ("SupplyIcon", "supply"),
    ("IdlePeon", "idle_worker"),
];

fn commands() -> impl Iterator<Item = [&'static str; 7]> {
    COMMANDS.lines().filter_map(|line| line.split(';').collect::<Vec<_>>().try_into().ok())
}

/// For each icon: its key among the skins, its path, and the name of its picture.
pub fn icons() -> impl Iterator<Item = (&'static str, String, &'static str)> {
    let keys = commands().map(|[_, key, picture, ..]| (key, picture)).chain(ICONS);
    keys.map(|(key, picture)| {
        (key, format!("ReplaceableTextures\\CommandButtons\\BTN{key}.blp"), picture)
    })
}

/// The keys of a race's console among the skins, and their paths, which have no ending.
pub fn console(race: &str) -> impl Iterator<Item = (String, String)> {
    let tile =
        move |key: String, name: String| (key, format!("UI\\Console\\{race}\\{race}UITile{name}"));
    let tiles = (1..=4).map(move |it| tile(format!("ConsoleTexture0{it}"), format!("0{it}")));
    tiles.chain([tile("ConsoleInventoryCoverTexture".into(), "-InventoryCover".into())])
}

pub fn files() -> Files {
    let (mut places, mut texts) = (String::new(), String::new());
    for [section, art, _, slot, key, title, text] in commands() {
        _ = write!(places, "[{section}]\r\nArt={art}\r\nButtonpos={slot}\r\n");
        let title = title.replacen(key, &format!("|cffffcc00{key}|r"), 1);
        _ = write!(texts, "[{section}]\r\nTip={title}\r\nUbertip=\"{text}\"\r\nHotkey={key}\r\n");
    }
    let mut skins = String::from("[Default]\r\n");
    icons().for_each(|(key, path, _)| _ = write!(skins, "{key}={path}\r\n"));
    for race in RACES {
        _ = write!(skins, "[{race}]\r\n");
        console(race).for_each(|(key, path)| _ = write!(skins, "{key}={path}\r\n"));
    }
    let files =
        [("Units/CommandFunc.txt", places), ("Units/CommandStrings.txt", texts), (SKINS, skins)];
    files.map(|(path, text)| (path.into(), text.into_bytes())).into()
}
