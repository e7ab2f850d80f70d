//! Voices, weapons, spells and music, from the sheets in `UI/SoundInfo`.
//!
//! A model sets off its own sounds, by events that name rows of `AnimSounds.slk`. Reading every model
//! for them would be slow, so here a model has the rows whose files lie in its folder.

use std::collections::BTreeMap;

use muster_formats::{slk, text};
use muster_mechanics::{Rules, rules::Kind};
use muster_vfs::{FileSystem, Result, name};
use muster_view::sound::{Deed, Signal, Sounds};

use super::skins::{RACES, Skins};
use crate::data::{Catalog, Row, Sort};
use crate::look::stand_ins;
use crate::rulebook::id_of;

/// Where the install's files appear within the folder of sounds.
const RETAIL: &str = "retail/";
const LENT: &str = "standin/sound/sounds.ron";
const SHEETS: [&str; 6] = ["UnitAck", "UnitCombat", "UI", "Anim", "Ability", "Ambience"];

/// What follows a unit's `unitSound` in a label.
pub const VOICES: [(Deed, &str); 5] = [
    (Deed::Selected, "What"),
    (Deed::Pestered, "Pissed"),
    (Deed::Ordered, "Yes"),
    (Deed::Roused, "YesAttack"),
    (Deed::Ready, "Ready"),
];
/// Each is a key among the skins, or else a label.
pub const SIGNALS: [(Signal, &str); 12] = [
    (Signal::Click, "InterfaceClick"),
    (Signal::Place, "PlaceBuildingDefault"),
    (Signal::Refusal, "InterfaceError"),
    (Signal::Message, "Hint"),
    (Signal::Victory, "QuestCompleted"),
    (Signal::Defeat, "QuestFailed"),
    (Signal::UnderAttack, "UnderAttackSound"),
    (Signal::Researched, "ResearchComplete"),
    (Signal::Lacks(0), "NoGoldSound"),
    (Signal::Lacks(1), "NoLumberSound"),
    (Signal::LacksSupply, "NoFoodSound"),
    (Signal::LacksMana, "NoManaSound"),
];
pub const COLLAPSE: &str = "DeathHumanLargeBuilding";

/// A sound of heroes and their goods.
#[derive(Clone, Copy, Debug)]
pub enum Chime {
    Level,
    Revival,
    ItemTaken,
    ItemDropped,
    Gold,
}

impl Chime {
    /// Each with its label, and the effect of Marches that stands in.
    const ALL: [(Chime, &str, &str); 5] = [
        (Chime::Level, "Levelupcaster", "researched"),
        (Chime::Revival, "ReviveHuman", "ward"),
        (Chime::ItemTaken, "ItemGet", "click"),
        (Chime::ItemDropped, "ItemDrop", "place"),
        (Chime::Gold, "ReceiveGold", "coins"),
    ];

    /// Among the things that make sounds.
    pub fn name(self) -> String {
        format!("chime {self:?}")
    }
}

/// The effect of Marches that a spell sounds like.
fn incantation(spell: Row) -> &'static str {
    match stand_ins::design(spell.item("Targetart", 0), spell.id, stand_ins::Role::Effect) {
        "fire" | "blast" | "frenzy" => "sunfire",
        "shadow" | "poison" | "roots" => "spore_cloud",
        _ => "ward",
    }
}

/// The unit of Marches that a unit sounds like.
pub fn kindred(unit: Row) -> &'static str {
    let fights_afar = unit.int("rangeN1") > 200;
    match (unit.text("race"), stand_ins::role_of(unit)) {
        ("nightelf", stand_ins::Role::Building) => "den",
        (_, stand_ins::Role::Building) if unit.int("weapsOn") > 0 => "watchtower",
        (_, stand_ins::Role::Building) => "hall",
        _ if unit.lists("type", "mechanical") => "mangonel",
        ("nightelf", _) if unit.lists("type", "peon") => "tender",
        _ if unit.lists("type", "peon") => "serf",
        ("human", stand_ins::Role::Hero) => "champion",
        ("human", stand_ins::Role::Flyer) => "hawk_rider",
        (_, stand_ins::Role::Flyer) => "gloomwing",
        ("human", _) if fights_afar => "crossbowman",
        ("human", _) => "pikeman",
        ("undead", _) if fights_afar => "hexweaver",
        ("undead", _) => "prowler",
        ("orc", _) if !fights_afar => "elder_oak",
        _ if fights_afar => "slinger",
        _ => "thornguard",
    }
}

/// The sheets' rows, of which the install has at least one file.
#[derive(Default)]
struct Library {
    /// By label, in lower case.
    takes: BTreeMap<String, Vec<String>>,
    /// The labels of the models' own sounds, by folder.
    beside: BTreeMap<String, Vec<String>>,
}

impl Library {
    fn read(skins: &Skins) -> Result<Library> {
        let mut library = Library::default();
        for sort in SHEETS {
            let Ok(file) = skins.files.open(&format!("UI/SoundInfo/{sort}Sounds.slk")) else {
                continue;
            };
            let sheet = file.decode(slk::decode)?;
            let column =
                |name: &str| sheet.row(1).find(|it| it.1.eq_ignore_ascii_case(name)).map(|it| it.0);
            let columns = [Some(1), column("FileNames"), column("DirectoryBase")];
            for row in 2..=sheet.rows() {
                let cell =
                    |column| sheet.row(row).find(|it| Some(it.0) == column).map_or("", |it| it.1);
                let [label, names, folder] = columns.map(cell);
                let (label, folder) = (label.to_lowercase(), name::fold(folder));
                let folder = folder.trim_matches(['/', '_']);
                let takes = found(
                    &skins.files,
                    names.split(',').map(|name| format!("{folder}/{}", name.trim())),
                );
                if !takes.is_empty() {
                    let own = library.beside.entry(folder.into()).or_default();
                    own.extend((sort == "Anim").then(|| label.clone()));
                    library.takes.entry(label).or_insert(takes);
                }
            }
        }
        Ok(library)
    }

    fn label(&self, label: &str) -> Option<String> {
        Some(label.to_lowercase()).filter(|label| self.takes.contains_key(label))
    }

    /// A model's sound whose label holds one of some words.
    fn of_model(&self, path: &str, words: &[&str]) -> Option<String> {
        let labels = self.beside.get(name::fold(path).rsplit_once('/')?.0)?;
        words.iter().find_map(|word| labels.iter().find(|label| label.contains(word))).cloned()
    }

    fn of_unit(&self, skins: &Skins, unit: Row) -> BTreeMap<Deed, String> {
        let (voice, is_building) = (unit.text("unitSound"), unit.flag("isbldg"));
        let race = RACES.iter().find(|race| race.0 == unit.text("race")).map_or("", |race| race.1);
        let advice = |key| self.label(skins.get(race, key).filter(|_| is_building)?);
        let blow = |weapon, on| self.label(&format!("{}{on}", unit.text(weapon)));
        let shot = || self.of_model(unit.item("Missileart", 0), &["launch", "attack"]);
        let death = self
            .label(&format!("{voice}Death"))
            .or_else(|| self.of_model(unit.text("file"), &["death"]));
        let others = [
            (Deed::Ready, advice("JobDoneSound")),
            (Deed::Alarm, advice("TownAttackSound")),
            (Deed::Die, death.or(self.label(COLLAPSE).filter(|_| is_building))),
            (
                Deed::Strike,
                blow("weapType1", "Flesh")
                    .or_else(shot)
                    .or_else(|| self.of_model(unit.text("file"), &["attack"])),
            ),
            (Deed::Chop, blow("weapType2", "Wood")),
            (Deed::Build, self.of_model(unit.text("file"), &["repair"])),
        ];
        let voices = VOICES.map(|(deed, ending)| (deed, self.label(&format!("{voice}{ending}"))));
        voices.into_iter().chain(others).filter_map(|(deed, label)| Some((deed, label?))).collect()
    }
}

/// The install's or the map's name for a file in the folder of sounds.
pub(super) fn within_install(path: &str) -> Option<&str> {
    path.strip_prefix(Sounds::FOLDER)?.strip_prefix('/')?.strip_prefix(RETAIL)
}

/// Those that exist, by their names within the folder of sounds.
pub(crate) fn found(files: &FileSystem, paths: impl Iterator<Item = String>) -> Vec<String> {
    let paths = paths.map(|path| name::fold(&path)).filter(|path| files.has(path));
    paths.map(|path| format!("{RETAIL}{path}")).collect()
}

/// With no rules, it is the menus'.
pub fn index(skins: &Skins, game: Option<(&Catalog, &Rules)>) -> Result<Sounds> {
    let library = Library::read(skins)?;
    let units = game.iter().flat_map(|&(catalog, rules)| {
        (0..)
            .zip(&rules.units)
            .map(move |(kind, def)| (def, catalog.unit(id_of(rules, Kind(kind)))))
    });
    let spells = game.iter().flat_map(|it| it.0.all(Sort::Ability));
    let spells = spells.map(|row| (format!("spell {}", row.id), row));
    if library.takes.is_empty() {
        let mut lent: Sounds = skins.files.open(LENT)?.decode(text::parse_ron)?;
        let things = units.filter_map(|(def, row)| {
            Some((def.id.clone(), lent.things.get(kindred(row))?.clone()))
        });
        let chimes = Chime::ALL.map(|(chime, _, effect)| (chime.name(), effect));
        let casts = spells.map(|(name, row)| (name, incantation(row))).chain(chimes);
        let things = things.chain(casts.map(|(name, it)| (name, [(Deed::Cast, it.into())].into())));
        let themes = RACES.iter().zip(lent.themes.values().rev().cycle());
        lent.themes = themes.map(|(race, theme)| (race.0.into(), theme.clone())).collect();
        return Ok(Sounds { things: things.collect(), ..lent });
    }
    let mut sounds = Sounds::default();
    let mut add = |id: &str, deed, label: Option<String>| {
        sounds.things.entry(id.into()).or_default().extend(label.map(|label| (deed, label)));
    };
    for (def, row) in units {
        library.of_unit(skins, row).into_iter().for_each(|(deed, it)| add(&def.id, deed, Some(it)));
        for missile in def.weapon.iter().flat_map(|weapon| &weapon.missile) {
            add(
                &missile.id,
                Deed::Land,
                library.of_model(&missile.id, &["hit", "impact", "death"]),
            );
        }
    }
    for (chime, label, _) in Chime::ALL {
        add(&chime.name(), Deed::Cast, library.label(label));
    }
    for (name, row) in spells {
        let arts = ["Casterart", "Effectart", "Targetart", "Missileart", "Specialart"];
        let shown = || arts.iter().find_map(|art| library.of_model(row.item(art, 0), &[""]));
        add(&name, Deed::Cast, library.label(row.text("Effectsound")).or_else(shown));
    }
    let signals = |race| {
        let labels = SIGNALS.map(|(signal, key)| (signal, skins.get(race, key).unwrap_or(key)));
        labels
            .into_iter()
            .filter_map(|(signal, label)| Some((signal, library.label(label)?)))
            .collect()
    };
    let music = |race, key| {
        found(&skins.files, skins.get(race, key).unwrap_or_default().split(';').map(String::from))
    };
    for (faction, race) in RACES {
        sounds.advisers.insert(faction.into(), signals(race));
        for (ending, key) in
            [("", "Music"), ("/victory", "VictoryMusic"), ("/defeat", "DefeatMusic")]
        {
            sounds.playlists.insert(format!("{faction}{ending}"), music(race, key));
        }
    }
    let menu = music("", "GlueMusic").into_iter().next().unwrap_or_default();
    Ok(Sounds { signals: signals(""), menu, effects: library.takes, ..sounds })
}
