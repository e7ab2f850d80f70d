//! The mock's sheets and profiles: retail ids and columns, with our own names, texts and numbers.

mod writer;

pub use writer::{Sheets, sylk};

use super::art;
use crate::data::Sort;

/// Later tables may copy the rows of earlier ones.
const TABLES: &[(Sort, &str)] = &[
    (Sort::Unit, include_str!("common.txt")),
    (Sort::Unit, include_str!("human.txt")),
    (Sort::Unit, include_str!("orc.txt")),
    (Sort::Unit, include_str!("nightelf.txt")),
    (Sort::Unit, include_str!("undead.txt")),
    (Sort::Upgrade, include_str!("upgrades.txt")),
    (Sort::Ability, include_str!("work.txt")),
    (Sort::Destructable, include_str!("destructables.txt")),
];

/// The sections that stand for any one of several buildings.
const EQUIVALENTS: &str = "\
[TWN1]\r\nName=A hall\r\nDependencyOr=htow,ogre,etol,unpl\r\n\
[TWN2]\r\nName=A greater hall\r\nDependencyOr=hkee,ostr,etoa,unp1\r\n\
[TWN3]\r\nName=A greatest hall\r\nDependencyOr=hcas,ofrt,etoe,unp2\r\n\
[TALT]\r\nName=A shrine\r\nDependencyOr=halt,oalt,eate,uaod\r\n";

pub fn sheets() -> Sheets {
    let mut sheets = Sheets::default();
    TABLES.iter().for_each(|&(sort, table)| sheets.add(sort, table));
    for sort in [Sort::Unit, Sort::Upgrade, Sort::Ability] {
        let rows: Vec<_> =
            sheets.rows(sort).map(|(id, row)| (id.to_owned(), row.clone())).collect();
        for (id, row) in rows {
            let cell = |column| row.get(column).cloned().unwrap_or_default();
            for (column, value) in implied(sort, &id, cell) {
                if !row.contains_key(column) && !value.is_empty() {
                    sheets.set(sort, &id, column, &value);
                }
            }
        }
    }
    sheets
}

/// The cells that a row has unless it says otherwise. `missile` names the looks of a unit's.
fn implied(
    sort: Sort,
    id: &str,
    cell: impl Fn(&'static str) -> String,
) -> Vec<(&'static str, String)> {
    let mut cells = vec![("Art", art::icon(id)), ("Tip", cell("Name"))];
    if sort == Sort::Unit {
        let missile = Some(cell("missile")).filter(|name| !name.is_empty());
        cells.extend([("file", art::model(id)), ("unitSound", art::voice(id))]);
        cells.extend([("goldRep", cell("goldcost")), ("lumberRep", cell("lumbercost"))]);
        cells.push(("reptm", cell("bldtm")));
        cells.extend(missile.map(|name| ("Missileart", art::effect(&name))));
    }
    cells
}

/// Each file's path and bytes.
pub fn files() -> Vec<(String, Vec<u8>)> {
    let mut files = sheets().files();
    files.push(("Units/ItemStrings.txt".into(), EQUIVALENTS.into()));
    files
}
