//! The videos that are the units' portraits.

use std::collections::BTreeMap;

use muster_formats::{dat, tbl};
use muster_mechanics::rules::Kind;
use muster_vfs::{FileSystem, Result, name};
use muster_view::art::Takes;

use crate::{ids::unit, rulebook::id_of, tables::Tables};

/// A path in `portdata.tbl` lacks the last digit, which numbers the takes.
const TAKES: u8 = 10;

pub fn all(files: &FileSystem, tables: &Tables) -> Result<BTreeMap<String, Takes>> {
    if !files.has("arr/portdata.tbl") {
        return Ok(BTreeMap::new());
    }
    let rows = files.open("arr/portdata.dat")?.decode(|bytes| dat::decode("portdata", bytes))?;
    let stems = files.open("arr/portdata.tbl")?.decode(tbl::decode)?;
    let takes = |column, row: u16| {
        let stem = stems.get((*rows.get(column, row.into())?.first()? as usize).checked_sub(1)?)?;
        let paths = (0..TAKES).map(|take| name::fold(&format!("portrait/{stem}{take}.smk")));
        Some(paths.take_while(|path| files.has(path)).collect::<Vec<_>>())
    };
    let face = |kind| {
        let row = tables.unit(kind).portrait;
        let idle = takes("idle_file", row)?;
        // The first is the face at rest, to which it returns after each fidget.
        let rest = idle.first()?;
        let idle = idle.iter().flat_map(|take| [rest, take]).cloned().collect();
        Some((id_of(kind), Takes { idle, talking: takes("talking_file", row).unwrap_or_default() }))
    };
    let lifted = unit::LIFTING.into_iter().filter_map(unit::lifted);
    Ok((0..unit::COUNT).map(Kind).chain(lifted).filter_map(face).collect())
}
