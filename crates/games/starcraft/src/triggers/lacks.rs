//! What a map's triggers ask for that only the retail program can give.

use std::collections::BTreeSet;

use muster_formats::chk::{Chk, Trigger};

use super::{
    codes::{DISABLED, action, class, condition, group},
    scripts::Script,
};

/// How many names of scripts are listed.
const MOST_NAMED: usize = 8;

/// The game does not check a death counter's player and unit, so maps reach all memory by them.
pub fn reads_memory(player: u32, unit: u16) -> bool {
    player > group::RIVALS || unit > class::FACTORIES
}

pub fn lacks(chk: &Chk) -> Vec<String> {
    let runs = |trigger: &&Trigger| trigger.owners.contains(&true);
    let triggers = || chk.triggers.iter().filter(runs);
    let actions = || triggers().flat_map(|it| &it.actions).filter(|it| it.flags & DISABLED == 0);
    let conditions = triggers().flat_map(|it| &it.conditions).filter(|it| it.flags & DISABLED == 0);
    let reads =
        conditions.filter(|it| it.kind == condition::DEATHS && reads_memory(it.player, it.unit));
    let writes =
        actions().filter(|it| it.kind == action::SET_DEATHS && reads_memory(it.player, it.unit));
    let mut lacks = Vec::new();
    let (reads, writes) = (reads.count(), writes.count());
    if reads + writes > 0 {
        lacks.push(format!(
            "It uses the retail program's memory (EUD): {reads} conditions never hold, and {writes} actions do nothing"
        ));
    }

    let run = actions().filter(|it| matches!(it.kind, action::SCRIPT | action::SCRIPT_AT));
    let scripts: BTreeSet<_> = run.map(|it| it.target.to_le_bytes()).collect();
    let mut list = |wanted: fn(Script) -> bool, outcome: &str| {
        let names = scripts.iter().filter(|&&name| wanted(Script::named(name)));
        let names: Vec<_> = names.map(|name| name.escape_ascii().to_string()).collect();
        let more = if names.len() > MOST_NAMED { " and more" } else { "" };
        if !names.is_empty() {
            let names = names[..names.len().min(MOST_NAMED)].join(", ");
            lacks.push(format!("It runs retail AI scripts ({names}{more}): {outcome}"));
        }
    };
    list(|script| matches!(script, Script::Town(_)), "the computer player stands in");
    list(|script| matches!(script, Script::Advice), "they do nothing");
    lacks
}
