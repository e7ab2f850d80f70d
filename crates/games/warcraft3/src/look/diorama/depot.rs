//! The files behind the picture: the map's, the install's, and else our own.

use std::collections::BTreeMap;

use muster_formats::slk;
use muster_vfs::FileSystem;
use muster_view::diorama::{Shelf, stem_of};

use crate::data::Id;
use crate::look::stand_ins::{self, Role};

/// Map makers give these names to what should not be seen.
const NO_MODEL: [&str; 5] = ["", "none", "null", "no", "_"];

pub struct Depot {
    files: FileSystem,
    pub shelf: Shelf,
}

/// A sheet of art, by the id of a row and the name of a column in lower case.
#[derive(Default)]
pub struct Listing(BTreeMap<String, BTreeMap<String, String>>);

impl Listing {
    pub fn get(&self, id: &str, column: &str) -> Option<&str> {
        self.0.get(id)?.get(column).map(String::as_str).filter(|it| !["", "_", "-"].contains(it))
    }

    pub fn number(&self, id: &str, column: &str) -> Option<f32> {
        self.get(id, column)?.trim().parse().ok().filter(|it: &f32| it.is_finite())
    }

    /// From a column with a folder and one with a name.
    pub fn path(&self, id: &str, folder: &str, file: &str) -> Option<String> {
        Some(format!("{}\\{}", self.get(id, folder)?, self.get(id, file)?))
    }
}

impl Depot {
    pub fn new(files: FileSystem) -> Depot {
        // Something stands in for what is absent, which on most maps is a great deal or nothing.
        Depot { shelf: Shelf::new(files.reader(), log::Level::Debug), files }
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.files.read(path).ok()
    }

    pub fn has(&self, path: &str, extension: &str) -> bool {
        self.files.has(&format!("{}.{extension}", stem_of(path)))
    }

    /// The path of a model with the first of some endings that exists, or else of a stand-in.
    pub fn model(&self, path: &str, endings: &[&str], id: Id, role: Role) -> String {
        let stem = stem_of(path.trim());
        if !path.is_empty() && NO_MODEL.contains(&&*stem.trim().to_lowercase()) {
            return String::new();
        }
        let mut paths = endings.iter().chain(&[""]).map(|ending| format!("{stem}{ending}.mdx"));
        paths.find(|it| self.has(it, "mdx")).unwrap_or_else(|| stand_ins::model(path, id, role))
    }

    /// Empty if the file is absent or damaged.
    pub fn listing(&self, path: &str) -> Listing {
        let sheet = self.read(path).map(|bytes| slk::decode(&bytes));
        let sheet = sheet.and_then(|it| it.inspect_err(|why| log::warn!("{path}: {why}")).ok());
        let Some(sheet) = sheet else { return Listing::default() };
        let names: BTreeMap<_, _> = sheet.row(1).collect();
        let ids = sheet.cells.iter().filter(|&(&(row, column), _)| row > 1 && column == 1);
        let cells = |row| {
            let named = |(column, value): (u32, &str)| {
                Some((names.get(&column)?.to_lowercase(), value.into()))
            };
            sheet.row(row).filter_map(named).collect()
        };
        Listing(ids.map(|(&(row, _), id)| (id.clone(), cells(row))).collect())
    }
}
