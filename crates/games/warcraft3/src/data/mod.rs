//! The game's numbers and texts, read when a match opens.
//!
//! Each layer overrides the one before: the install's sheets and profiles, their overlay for the
//! edition and the map's data set, the copies of them that the map imports, and its object edits.

mod edits;
mod footprint;
mod id;
mod profile;
mod row;
mod source;
mod stand_in;
mod table;
#[cfg(test)]
pub(crate) mod tests;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use anyhow::Result;
use bevy_ecs::prelude::*;
pub use footprint::Footprint;
pub use id::Id;
use muster_formats::w3map::{W3Map, objects};
use muster_sim::Dice;
use muster_vfs::FileSystem;
pub(crate) use profile::Profiles;
use row::Record;
pub use row::{Row, milli};
use serde::{Deserialize, Serialize};
use source::Source;
pub use table::Sort;
use table::Table;

use crate::rulebook::Digest;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edition {
    ReignOfChaos,
    #[default]
    FrozenThrone,
}

/// Every object's row. Cloning it is cheap.
#[derive(Resource, Clone, Debug, Default)]
pub struct Catalog(Arc<Contents>);

#[derive(Debug, Default)]
struct Contents {
    edition: Edition,
    tables: [Table; Sort::ALL.len()],
    /// The sections of the profiles that belong to no object.
    sections: BTreeMap<String, Record>,
    /// Of units, by the path of their pathing texture.
    footprints: BTreeMap<String, Footprint>,
    named: BTreeSet<Id>,
    fingerprint: String,
    digest: OnceLock<Digest>,
}

/// The strongest first.
const CONSTANTS: [&str; 4] =
    ["war3mapMisc.txt", "Units/MiscGame.txt", "Units/MiscData.txt", "UI/MiscData.txt"];
const EDITOR_STRINGS: [&str; 2] = ["UI/WorldEditGameStrings.txt", "UI/WorldEditStrings.txt"];

impl Catalog {
    /// `files` has the map's own archive mounted at a level above the install's.
    pub fn load(files: &FileSystem, map: Option<&W3Map>, edition: Edition) -> Result<Catalog> {
        let mut source = Source::new(files, edition, map.map(|map| &map.info));
        let profiles = source.profiles(table::profile_names())?;
        let mut contents = Contents { edition, ..Contents::default() };
        for (sort, table) in Sort::ALL.into_iter().zip(&mut contents.tables) {
            for (place, name) in sort.sheets().iter().enumerate() {
                table::join_sheet(table, &source.sheet(name)?, place == 0);
            }
            table::join_profiles(table, &profiles);
        }
        let mut constants = source.profiles(CONSTANTS)?;
        constants.add(include_str!("constants.txt"));
        let is_object = |name: &str| Id::parse(name).is_some_and(|id| contents.holds(id));
        let loose = profiles.0.into_iter().filter(|(name, _)| !is_object(name));
        let mut sections = BTreeMap::<_, Record>::new();
        for (name, cells) in loose.chain(constants.0) {
            sections.entry(name.to_ascii_lowercase()).or_default().cells.extend(cells);
        }
        contents.sections = sections;
        contents.name_scenery(&mut source)?;
        if let Some(map) = map {
            contents.edit(files, map);
        }
        for (&id, unit) in &contents.tables[Sort::Unit as usize] {
            let path = Row::new(id, Some(unit)).text("pathTex");
            if !path.is_empty() && !contents.footprints.contains_key(path) {
                let texture = source.read(path).ok().flatten();
                let footprint = Footprint::of(path, texture.as_deref());
                contents.footprints.extend(footprint.map(|it| (path.into(), it)));
            }
        }
        contents.fingerprint = source.digest.finalize().to_hex().to_string();
        Ok(Catalog(Arc::new(contents)))
    }

    pub fn edition(&self) -> Edition {
        self.0.edition
    }

    /// A hash of the sheets and profiles that it was read from.
    pub fn fingerprint(&self) -> &str {
        &self.0.fingerprint
    }

    /// The ids in the map's script and among its placed units.
    pub fn named(&self) -> impl Iterator<Item = Id> {
        self.0.named.iter().copied()
    }

    pub fn find(&self, sort: Sort, id: Id) -> Option<Row<'_>> {
        self.0.tables[sort as usize].get(&id).map(|record| Row::new(id, Some(record)))
    }

    /// An empty row if there is no such object.
    pub fn row(&self, sort: Sort, id: Id) -> Row<'_> {
        Row::new(id, self.0.tables[sort as usize].get(&id))
    }

    /// In the order of their ids.
    pub fn all(&self, sort: Sort) -> impl Iterator<Item = Row<'_>> + Clone {
        self.0.tables[sort as usize].iter().map(|(&id, record)| Row::new(id, Some(record)))
    }

    /// One of those that suit, by a single throw even if there is none.
    pub(crate) fn draw(world: &mut World, sort: Sort, suits: impl Fn(&Row) -> bool) -> Option<Id> {
        let all = world.resource::<Catalog>().all(sort).filter(suits);
        let ids: Vec<_> = all.map(|row| row.id).collect();
        ids.get(world.resource_mut::<Dice>().below(ids.len() as u32) as usize).copied()
    }

    pub fn unit(&self, id: Id) -> Row<'_> {
        self.row(Sort::Unit, id)
    }

    pub fn ability(&self, id: Id) -> Row<'_> {
        self.row(Sort::Ability, id)
    }

    pub fn item(&self, id: Id) -> Row<'_> {
        self.row(Sort::Item, id)
    }

    pub fn upgrade(&self, id: Id) -> Row<'_> {
        self.row(Sort::Upgrade, id)
    }

    pub fn buff(&self, id: Id) -> Row<'_> {
        self.row(Sort::Buff, id)
    }

    pub fn destructable(&self, id: Id) -> Row<'_> {
        self.row(Sort::Destructable, id)
    }

    /// A section of the profiles that is no object's, such as `CmdMove` or `TWN2`.
    pub fn section(&self, name: &str) -> Row<'_> {
        let record = self.0.sections.get(&name.to_ascii_lowercase());
        Row::new(Id::parse(name).unwrap_or_default(), record)
    }

    pub fn footprint(&self, unit: Row) -> Option<Footprint> {
        self.0.footprints.get(unit.text("pathTex")).copied()
    }

    /// The numbers that play reads often, parsed once.
    pub(crate) fn digest(&self) -> &Digest {
        self.0.digest.get_or_init(|| Digest::of(self))
    }

    /// The gameplay constants, such as `DayLength`.
    pub fn constants(&self) -> Row<'_> {
        self.section("misc")
    }
}

impl Contents {
    fn holds(&self, id: Id) -> bool {
        self.tables.iter().any(|table| table.contains_key(&id))
    }

    /// Scenery is named by the keys of the editor's strings.
    fn name_scenery(&mut self, source: &mut Source) -> Result<()> {
        let strings = source.profiles(EDITOR_STRINGS)?.0.remove("WorldEditStrings");
        let strings = strings.unwrap_or_default();
        let records = self.tables[Sort::Destructable as usize].values_mut();
        for name in records.filter_map(|record| record.cells.get_mut("name")) {
            if let Some(text) = strings.get(&*name.to_ascii_lowercase()) {
                name.clone_from(text);
            }
        }
        Ok(())
    }

    fn edit(&mut self, files: &FileSystem, map: &W3Map) {
        for ((sort, kind), table) in Sort::ALL.into_iter().zip(objects::KINDS).zip(&mut self.tables)
        {
            // Newer editors keep names and looks in a second file.
            let name = format!("war3mapSkin.{kind}");
            let skins = files.read(&name).ok().and_then(|bytes| {
                objects::decode(kind, &bytes).inspect_err(|why| log::warn!("{name}: {why}")).ok()
            });
            let edited = map.objects.get(kind).into_iter().chain(&skins).flatten();
            edits::apply(table, sort, &edited.collect::<Vec<_>>(), map);
        }
        let script = files.read("war3map.j").or_else(|_| files.read("scripts/war3map.j"));
        self.named = stand_in::named_by(map, &script.unwrap_or_default());
        for id in self.named.clone() {
            if stand_in::may_be_unit(id) && !self.holds(id) {
                self.tables[Sort::Unit as usize].insert(id, stand_in::of(Sort::Unit, id));
            }
        }
        let texts = self.sections.values_mut().flat_map(|section| section.cells.values_mut());
        texts.for_each(|text| *text = map.text(text).into());
    }
}
