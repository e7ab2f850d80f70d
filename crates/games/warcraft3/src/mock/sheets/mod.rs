//! The mock's sheets and profiles: the game's ids, columns and figures, with our own names and texts.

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
    (Sort::Unit, include_str!("heroes.txt")),
    (Sort::Unit, include_str!("summons.txt")),
    (Sort::Unit, include_str!("creeps.txt")),
    (Sort::Unit, include_str!("casters.txt")),
    (Sort::Upgrade, include_str!("upgrades.txt")),
    (Sort::Ability, include_str!("work.txt")),
    (Sort::Ability, include_str!("skills.txt")),
    (Sort::Ability, include_str!("spells.txt")),
    (Sort::Ability, include_str!("charms.txt")),
    (Sort::Buff, include_str!("buffs.txt")),
    (Sort::Item, include_str!("items.txt")),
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
    for sort in [Sort::Unit, Sort::Upgrade, Sort::Ability, Sort::Buff, Sort::Item] {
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
    let look = Some(cell("look")).filter(|name| !name.is_empty()).map(|name| art::effect(&name));
    match sort {
        Sort::Item => cells.push(("file", art::CHEST.into())),
        Sort::Buff => cells.push(("Buffart", art::icon(id))),
        Sort::Ability => cells.extend(spell_cells(id, &cell)),
        _ => {}
    }
    cells.extend(
        look.clone().filter(|_| !cell("Missilespeed").is_empty()).map(|it| ("Missileart", it)),
    );
    cells.extend(look.map(|path| ("Targetart", path)));
    cells
}

/// `text` is the tip for every level, in which `<A>` stands for that level's `DataA`.
fn spell_cells(id: &str, cell: impl Fn(&'static str) -> String) -> Vec<(&'static str, String)> {
    let at = |level| {
        let fill =
            |tip: String, it| tip.replace(&format!("<{it}>"), &format!("<{id},Data{it}{level}>"));
        format!("\"{}\"", ('A'..='F').fold(cell("text"), fill))
    };
    let levels = 1..=cell("levels").parse().unwrap_or(1);
    let tips: Vec<_> = levels.filter(|_| !cell("text").is_empty()).map(at).collect();
    let mut cells = vec![("code", id.into()), ("levels", "1".into()), ("Ubertip", tips.join(","))];
    if !cell("hero").is_empty() {
        cells.extend([("Researchart", art::icon(id)), ("Researchhotkey", cell("Hotkey"))]);
        cells.extend([
            ("Researchtip", format!("Learn {}", cell("Name"))),
            ("Researchubertip", at(1)),
        ]);
    }
    cells
}

/// Each file's path and bytes.
pub fn files() -> Vec<(String, Vec<u8>)> {
    let mut files = sheets().files();
    files.push(("Units/ItemStrings.txt".into(), EQUIVALENTS.into()));
    files.push(("Units/MiscGame.txt".into(), "[Misc]\r\nRelativeUpgradeCost=0\r\n".into()));
    files
}
