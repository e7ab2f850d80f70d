//! Turns compact tables into the sheets and profiles of an install.

use std::{collections::BTreeMap, fmt::Write};

use crate::data::{Id, Sort};

/// The columns of each of [`Sort::sheets`] after the first, which holds the id. Any number may follow
/// a name. All other columns belong in a profile.
fn columns(sort: Sort) -> &'static [&'static str] {
    match sort {
        Sort::Unit => &[
            "unitID race prio threat deathType death canSleep cargoSize movetp moveHeight moveFloor \
             turnRate propWin formation targType pathTex fatLOS points nameCount canFlee isBuildOn \
             canBuildOn version",
            "unitBalanceID level type goldcost lumbercost goldRep lumberRep fmade fused bountydice \
             bountysides bountyplus stockMax stockRegen stockStart HP regenHP regenType manaN mana \
             regenMana def defUp defType spd bldtm reptm sight nsight STR INT AGI STRplus INTplus \
             AGIplus Primary upgrades tilesets nbrandom isbldg preventPlace requirePlace collision",
            "unitUIID file unitSound special campaign dropItems scale walk run selZ teamColor armor \
             modelScale red green blue uberSplat unitShadow buildingShadow shadowW shadowH",
            "unitWeapID weapsOn acquire minRange castpt castbsw launchX launchY launchZ impactZ \
             weapType targs rangeN RngBuff atkType weapTp cool dice sides dmgplus dmgUp dmgpt backSw \
             Farea Harea Qarea Hfact Qfact splashTargs targCount damageLoss spillDist spillRadius",
            "unitAbilID auto abilList heroAbilList",
        ],
        Sort::Item => {
            &["itemID class Level abilList cooldownID ignoreCD uses prio usable perishable \
             droppable pawnable sellable pickRandom powerup drop stockMax stockRegen stockStart \
             goldcost lumbercost HP morph armor file scale colorR colorG colorB version"]
        }
        Sort::Ability => {
            &["alias code hero item race checkDep levels reqLevel levelSkip priority \
             targs Cast Dur HeroDur Cool Cost Area Rng DataA DataB DataC DataD DataE DataF DataG \
             DataH DataI UnitID BuffID EfctID version"]
        }
        Sort::Buff => &["alias code isEffect race version"],
        Sort::Upgrade => {
            &["upgradeid class race global maxlevel inherit goldbase goldmod lumberbase \
             lumbermod timebase timemod effect base mod code version"]
        }
        Sort::Destructable => &["DestructableID *"],
        Sort::Doodad => &["doodID *"],
    }
}

type Cells = BTreeMap<String, String>;

/// The mock's data, gathered from every table.
#[derive(Default)]
pub struct Sheets {
    rows: BTreeMap<(Sort, String), Cells>,
}

impl Sheets {
    /// Reads a table. `[hfoo]` starts or adds to a row, and `[hfoo: soldier armed]` first copies
    /// earlier rows into it. A row whose name is not four characters long is only there to be copied.
    /// Cells are `column=value`, parted by semicolons or lines; `DataA*=6/8/10` sets one for each
    /// level. A line that starts with `#` is a comment. Columns go to their retail sheet or profile.
    pub fn add(&mut self, sort: Sort, table: &str) {
        let mut row = String::new();
        for mut line in table.lines().map(str::trim).filter(|line| !line.starts_with('#')) {
            if let Some((head, rest)) = line.strip_prefix('[').and_then(|it| it.split_once(']')) {
                let (name, parents) = head.split_once(':').unwrap_or((head, ""));
                (row, line) = (name.trim().into(), rest);
                self.rows.entry((sort, row.clone())).or_default();
                for parent in parents.split_whitespace() {
                    let copied = self.rows.get(&(sort, parent.into())).cloned();
                    let copied = copied.unwrap_or_else(|| panic!("{row}: no row {parent}"));
                    copied.iter().for_each(|(column, value)| self.set(sort, &row, column, value));
                }
            }
            for cell in line.split(';').map(str::trim).filter(|cell| !cell.is_empty()) {
                let (column, value) =
                    cell.split_once('=').unwrap_or_else(|| panic!("{row}: {cell}"));
                match column.strip_suffix('*') {
                    Some(stem) => (1..).zip(value.split('/')).for_each(|(level, value)| {
                        self.set(sort, &row, &format!("{stem}{level}"), value);
                    }),
                    None => self.set(sort, &row, column, value),
                }
            }
        }
    }

    pub fn set(&mut self, sort: Sort, row: &str, column: &str, value: &str) {
        self.rows.entry((sort, row.into())).or_default().insert(column.into(), value.into());
    }

    /// The objects of a sort, with their cells.
    pub fn rows(&self, sort: Sort) -> impl Iterator<Item = (&str, &Cells)> + Clone {
        let rows =
            self.rows.iter().filter(move |((of, id), _)| *of == sort && Id::parse(id).is_some());
        rows.map(|((_, id), cells)| (id.as_str(), cells))
    }

    /// Each file's path and bytes.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let mut files = BTreeMap::<String, String>::new();
        for sort in Sort::ALL {
            for (path, names) in sort.sheets().iter().zip(columns(sort)) {
                files.insert((*path).into(), self.sheet(sort, names));
            }
            for (id, cells) in self.rows(sort) {
                let text = files.entry(profile_for(sort, cells)).or_default();
                let _ = write!(text, "[{id}]\r\n");
                for (column, value) in cells {
                    if !columns(sort).iter().any(|names| lists(names, column)) {
                        let _ = write!(text, "{column}={value}\r\n");
                    }
                }
            }
        }
        let wanted = files.into_iter().filter(|(path, _)| !path.is_empty());
        wanted.map(|(path, text)| (path, text.into_bytes())).collect()
    }

    fn sheet(&self, sort: Sort, names: &str) -> String {
        let used = self.rows(sort).flat_map(|(_, cells)| cells.keys().map(String::as_str));
        let mut used: Vec<_> =
            used.collect::<std::collections::BTreeSet<_>>().into_iter().collect();
        used.retain(|column| lists(names, column));
        let head = names.split(' ').take(1).chain(used.iter().copied()).collect();
        let rows = self.rows(sort).map(|(id, cells)| {
            let values = used.iter().map(|&column| cells.get(column).map_or("", String::as_str));
            [id].into_iter().chain(values).collect()
        });
        sylk([head].into_iter().chain(rows))
    }
}

fn lists(names: &str, column: &str) -> bool {
    let stem = column.trim_end_matches(|c: char| c.is_ascii_digit());
    names.split(' ').skip(1).any(|name| name == "*" || name.eq_ignore_ascii_case(stem))
}

/// Scenery has none.
fn profile_for(sort: Sort, cells: &Cells) -> String {
    let race = match cells.get("race").map_or("", String::as_str) {
        "human" => "Human",
        "orc" => "Orc",
        "nightelf" => "NightElf",
        "undead" => "Undead",
        _ => "Neutral",
    };
    match sort {
        Sort::Unit => format!("Units/{race}UnitFunc.txt"),
        Sort::Ability | Sort::Buff => format!("Units/{race}AbilityFunc.txt"),
        Sort::Upgrade => format!("Units/{race}UpgradeFunc.txt"),
        Sort::Item => "Units/ItemFunc.txt".into(),
        Sort::Destructable | Sort::Doodad => String::new(),
    }
}

/// Any sheet from its rows, the first of which names the columns.
pub fn sylk<'a>(rows: impl IntoIterator<Item = Vec<&'a str>>) -> String {
    let mut text = String::from("ID;PWXL;N;E\r\n");
    for (y, row) in (1..).zip(rows) {
        for (x, value) in (1..).zip(row).filter(|(_, value)| !value.is_empty()) {
            let is_number = value.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let quote = if is_number { "" } else { "\"" };
            let _ = write!(text, "C;X{x};Y{y};K{quote}{value}{quote}\r\n");
        }
    }
    text + "E\r\n"
}
