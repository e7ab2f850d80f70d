//! The mock's sheets and profiles: retail ids and columns, with our own names and texts.

mod writer;

pub use writer::{Sheets, sylk};

use crate::data::Sort;

/// Later tables may copy the rows of earlier ones.
const TABLES: &[(Sort, &str)] = &[];

pub fn sheets() -> Sheets {
    let mut sheets = Sheets::default();
    TABLES.iter().for_each(|&(sort, table)| sheets.add(sort, table));
    sheets
}

/// Each file's path and bytes.
pub fn files() -> Vec<(String, Vec<u8>)> {
    sheets().files()
}
