//! The counts of abilities in the manual.

use std::collections::BTreeSet;

use super::*;
use crate::{
    abilities::{code_of, codes, shortfalls},
    data::Catalog,
};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/warcraft3-heroes.md");
const MARK: &str = "<!-- counts -->\n";
const ALTARS: [&str; 4] = ["halt", "oalt", "uaod", "eate"];
const HALLS: [&str; 4] = ["htow", "ogre", "unpl", "etol"];

fn tried(catalog: &Catalog) -> BTreeSet<Id> {
    trials().into_iter().map(|(_, trial)| code_of(catalog.ability(trial.ability))).collect()
}

#[test]
fn every_recipe_has_a_trial_that_is_held() {
    let tried = tried(GAME.catalog().unwrap());
    assert_eq!(codes().filter(|code| !tried.contains(code)).collect::<Vec<_>>(), []);
    assert_eq!(codes().count(), tried.len(), "no code has two recipes");
    assert!(trials().iter().all(|(part, _)| PARTS.contains(part)));
}

#[test]
fn the_four_races_lack_no_ability() {
    assert_eq!(shortfalls(GAME.catalog().unwrap(), HALLS.map(Id::of)), []);
}

fn counts(catalog: &Catalog) -> String {
    let tried = tried(catalog);
    let listed = |column: &'static str, of: Vec<Id>| -> Vec<Id> {
        of.into_iter().flat_map(|id| catalog.unit(id).ids(column)).collect()
    };
    let skills = |heroes| {
        let skills = listed("heroAbilList", heroes).into_iter().map(|id| catalog.ability(id));
        let work = skills.clone().filter(|&row| tried.contains(&code_of(row))).count();
        format!("{work} of {}", skills.count())
    };
    let racial = skills(listed("Trains", ALTARS.map(Id::of).into()));
    let hired = skills(listed("Sellunits", vec![Id::of("ntav")]));
    let mut table = format!(
        "Muster has {} ability codes, each shown to work by one or more of {} trials. They cover {racial} skills of the\n\
         racial heroes, and {hired} of the tavern's.\n\n| Of | Count | Codes |\n|---|---|---|\n",
        tried.len(),
        trials().len(),
    );
    let mut left = tried.clone();
    for part in PARTS {
        let own = trials().into_iter().filter(|it| it.0 == *part);
        let own: BTreeSet<_> = own.map(|it| code_of(catalog.ability(it.1.ability))).collect();
        let own: Vec<_> =
            own.into_iter().filter(|it| left.remove(it)).map(|it| it.to_string()).collect();
        let name = part.trim_end_matches(" by night");
        table += &format!("| The {name} | {} | {} |\n", own.len(), own.join(" "));
    }
    table
}

#[test]
fn the_manual_has_the_present_counts() {
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let [before, _, after] = page.split(MARK).collect::<Vec<_>>()[..] else { panic!("no marks") };
    let fresh = [before, &counts(GAME.catalog().unwrap()), after].join(MARK);
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        return std::fs::write(PAGE, fresh).unwrap();
    }
    assert!(page == fresh, "run UPDATE_REFERENCE=1 cargo test -p muster-warcraft3 present_counts");
}

#[test]
fn no_two_buttons_of_a_unit_share_a_key_or_a_place() {
    let (catalog, mut clashes) = (GAME.catalog().unwrap(), Vec::new());
    for unit in catalog.all(crate::data::Sort::Unit) {
        let own =
            unit.ids("abilList").chain(unit.ids("heroAbilList")).map(|id| catalog.ability(id));
        let orders = ["CmdMove", "CmdStop", "CmdHoldPos", "CmdAttack", "CmdPatrol"]
            .map(|it| catalog.section(it));
        let buttons: Vec<_> =
            own.chain(orders.into_iter().filter(|_| !unit.flag("isbldg"))).collect();
        for column in ["Hotkey", "Buttonpos"] {
            let mut seen = BTreeSet::new();
            let twice = buttons.iter().filter(|it| it.has(column) && !seen.insert(it.text(column)));
            clashes.extend(twice.map(|it| format!("{} {} {}", unit.id, it.id, it.text(column))));
        }
    }
    assert_eq!(clashes, [""; 0]);
}
