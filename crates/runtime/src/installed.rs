//! What lets a save name the rules and maps of a retail install, and hold none of them.

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{Arc, OnceLock},
};

use muster_mechanics::Rules;
use muster_vfs::{FileSystem, Level, Source, name};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The rules that an install gives. A save holds only what differs from them.
#[derive(Clone)]
pub struct Baseline {
    rules: Rules,
    outline: Arc<OnceLock<Value>>,
}

fn outline(rules: &Rules) -> Value {
    serde_json::to_value(rules).expect("rules serialise")
}

impl Baseline {
    pub fn new(rules: Rules) -> Baseline {
        Baseline { rules, outline: Arc::default() }
    }

    pub fn get(&self) -> &Rules {
        &self.rules
    }

    fn outline(&self) -> &Value {
        self.outline.get_or_init(|| outline(&self.rules))
    }

    pub fn changes(&self, rules: &Rules) -> Option<Change> {
        let untouched = std::ptr::eq(&**rules, &*self.rules);
        if untouched { None } else { Change::between(Some(self.outline()), &outline(rules)) }
    }

    pub fn amended(&self, changes: Option<Change>) -> Result<Rules, String> {
        let Some(changes) = changes else { return Ok(self.rules.clone()) };
        let mut book = self.outline().clone();
        changes.apply(&mut book).ok_or("its changes do not fit this release's rules")?;
        serde_json::from_value(book).map_err(|error| error.to_string())
    }
}

#[derive(Serialize, Deserialize)]
pub enum Change {
    To(Value),
    /// A field with no change is gone.
    Fields(BTreeMap<String, Option<Change>>),
    /// The new length, and the items that differ.
    Items(usize, BTreeMap<usize, Change>),
}

impl Change {
    fn between(old: Option<&Value>, new: &Value) -> Option<Change> {
        Some(match (old, new) {
            _ if old == Some(new) => return None,
            (Some(Value::Object(old)), Value::Object(new)) => {
                let changed = new.iter().filter_map(|(key, it)| {
                    Some((key.clone(), Some(Change::between(old.get(key), it)?)))
                });
                let gone =
                    old.keys().filter(|&key| !new.contains_key(key)).map(|key| (key.clone(), None));
                Change::Fields(changed.chain(gone).collect())
            }
            (Some(Value::Array(old)), Value::Array(new)) => {
                let changed = new
                    .iter()
                    .enumerate()
                    .filter_map(|(at, it)| Some((at, Change::between(old.get(at), it)?)));
                Change::Items(new.len(), changed.collect())
            }
            _ => Change::To(new.clone()),
        })
    }

    fn apply(self, value: &mut Value) -> Option<()> {
        match self {
            Change::To(new) => *value = new,
            Change::Fields(changes) => {
                let fields = value.as_object_mut()?;
                for (key, change) in changes {
                    match change {
                        Some(change) => change.apply(fields.entry(key).or_insert(Value::Null))?,
                        None => _ = fields.remove(&key),
                    }
                }
            }
            Change::Items(length, changes) => {
                let items = value.as_array_mut()?;
                items.resize(length.min(items.len() + changes.len()), Value::Null);
                changes
                    .into_iter()
                    .try_for_each(|(at, change)| change.apply(items.get_mut(at)?))?;
            }
        }
        Some(())
    }
}

/// Refuses a save whose hash of some files is not the install's.
pub fn other_files(what: &str, theirs: [u8; 32], ours: [u8; 32]) -> Result<(), String> {
    let short = |hash| blake3::Hash::from(hash).to_hex()[..8].to_owned();
    let advice = "it needs the same edition, patch and mods";
    (theirs == ours).then_some(()).ok_or_else(|| {
        format!(
            "it was played with other {what} ({}, and this install has {}): {advice}",
            short(theirs),
            short(ours)
        )
    })
}

/// The name by which the retail files hold a map. What players have downloaded is their own.
pub fn installed_name(files: &FileSystem, file: &Source) -> Option<String> {
    let path =
        std::path::absolute(file.path()).map_or(file.path().into(), |it| it.display().to_string());
    files.mounts().iter().filter(|mount| mount.level == Level::Retail).find_map(|mount| {
        let root = std::path::absolute(Path::new(mount.archive.path())).ok()?.display().to_string();
        let inside = name::fold(path.strip_prefix(&root)?.strip_prefix(['/', '\\'])?);
        let name = format!("{}{inside}", mount.prefix);
        (!name.starts_with("maps/download/") && files.open(&name).is_ok()).then_some(name)
    })
}
