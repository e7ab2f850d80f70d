//! Where two states differ, down to the field.

use std::collections::{BTreeMap, BTreeSet};

use muster_sim::{Ids, Registry};
use ron::Value;

use crate::Match;

/// Longer values are cut.
const SHOWN: usize = 120;

impl Match {
    /// Up to `limit` lines such as `unit #7 health.points: 55 against 60`, units first.
    pub fn differences(&self, other: &Match, limit: usize) -> Vec<String> {
        let world = self.world();
        let units = world.resource::<Ids>().living();
        let components: BTreeSet<_> =
            units.flat_map(|id| Registry::describe(world, id)).map(|(name, _)| name).collect();
        let (mut in_units, mut elsewhere) = (Vec::new(), Vec::new());
        let [ours, theirs] = [world, other.world()].map(Registry::save);
        for ((name, ours), (_, theirs)) in ours.sections().zip(theirs.sections()) {
            if ours == theirs {
                continue;
            }
            let [ours, theirs] = [ours, theirs].map(|it| rmp_serde::from_slice(it).ok());
            if !components.contains(name) {
                compare(name, ours.as_ref(), theirs.as_ref(), &mut elsewhere, limit);
                continue;
            }
            let [ours, theirs] = [ours, theirs].map(by_unit);
            for id in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
                let path = format!("unit #{id} {name}");
                compare(&path, ours.get(id), theirs.get(id), &mut in_units, limit);
            }
        }
        in_units.into_iter().chain(elsewhere).take(limit).collect()
    }
}

fn by_unit(column: Option<Value>) -> BTreeMap<u32, Value> {
    let Some(Value::Seq(rows)) = column else { return BTreeMap::new() };
    let row = |row| {
        let Value::Seq(pair) = row else { return None };
        let [id, value] = <[Value; 2]>::try_from(pair).ok()?;
        Some((id.into_rust().ok()?, value))
    };
    rows.into_iter().filter_map(row).collect()
}

fn compare(
    path: &str,
    ours: Option<&Value>,
    theirs: Option<&Value>,
    lines: &mut Vec<String>,
    limit: usize,
) {
    match (ours, theirs) {
        _ if ours == theirs || lines.len() >= limit => {}
        (Some(Value::Map(ours)), Some(Value::Map(theirs))) if ours.keys().eq(theirs.keys()) => {
            for (key, value) in ours.iter() {
                let path = format!("{path}.{}", show(Some(key)).trim_matches('"'));
                compare(&path, Some(value), theirs.get(key), lines, limit);
            }
        }
        (Some(Value::Seq(ours)), Some(Value::Seq(theirs))) => {
            for at in 0..ours.len().max(theirs.len()) {
                compare(&format!("{path}[{at}]"), ours.get(at), theirs.get(at), lines, limit);
            }
        }
        _ => lines.push(format!("{path}: {} against {}", show(ours), show(theirs))),
    }
}

fn show(value: Option<&Value>) -> String {
    let text = value.and_then(|value| ron::to_string(value).ok());
    text.map_or("nothing".to_owned(), |text| text.chars().take(SHOWN).collect())
}
