//! Profiles: text files of `[section]` and `key=value` lines, which hold what the sheets do not.

use std::collections::BTreeMap;

use super::row::{Cells, is_blank};

/// The sections of any number of files. Of two values for a key, the first stands.
#[derive(Debug, Default)]
pub(crate) struct Profiles(pub BTreeMap<String, Cells>);

impl Profiles {
    pub fn add(&mut self, text: &str) {
        let mut section = None;
        for line in text.split(['\r', '\n']).map(str::trim) {
            if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
                section = Some(self.0.entry(name.into()).or_default());
            } else if let (Some(cells), Some((key, value))) = (&mut section, line.split_once('='))
                && !key.starts_with("//")
            {
                let key = key.trim().to_ascii_lowercase();
                cells.entry(key.into()).or_insert_with(|| without_comment(value).into());
            }
        }
    }
}

fn without_comment(value: &str) -> &str {
    let unquoted = |&(at, _): &(usize, &str)| value[..at].matches('"').count().is_multiple_of(2);
    let comment = value.match_indices("//").take(8).find(unquoted);
    let value = comment.map_or(value, |(at, _)| &value[..at]).trim();
    if is_blank(value) { "" } else { value }
}
