//! One setting: its type, range, default and help.

use std::ops::RangeInclusive;

use crate::did_you_mean;

/// The longest text value, in bytes.
const MAX_TEXT: usize = 4096;

#[derive(Clone, Debug)]
pub enum Kind {
    Bool,
    Int(RangeInclusive<i64>),
    Float(RangeInclusive<f32>),
    Choice(Vec<String>),
    /// Any text that the function accepts.
    Text(Check),
}

/// Says what is wrong with a text value.
type Check = fn(&str) -> Result<(), String>;

impl Kind {
    /// The one spelling of the value that `text` means.
    pub(crate) fn canonical(&self, text: &str) -> Result<String, String> {
        let word = text.trim().to_lowercase();
        let value = match self {
            Kind::Bool => match word.as_str() {
                "1" | "true" | "on" | "yes" => Some("1".to_owned()),
                "0" | "false" | "off" | "no" => Some("0".to_owned()),
                _ => None,
            },
            Kind::Int(range) => {
                word.parse().ok().filter(|n| range.contains(n)).map(|n: i64| n.to_string())
            }
            Kind::Float(range) => {
                word.parse().ok().filter(|n| range.contains(n)).map(|n: f32| n.to_string())
            }
            Kind::Choice(choices) => {
                // `+cvar` alone sets 1, and Quake's players expect numbers: those count from 0.
                let numbered = || choices.get(word.parse::<usize>().ok()?);
                choices
                    .iter()
                    .find(|choice| choice.to_lowercase() == word)
                    .or_else(numbered)
                    .cloned()
            }
            Kind::Text(_) if text.len() > MAX_TEXT => {
                return Err(format!("takes at most {MAX_TEXT} bytes"));
            }
            Kind::Text(check) => return check(text).map(|()| text.to_owned()),
        };
        value.ok_or_else(|| {
            let hint = did_you_mean(&word, self.choices());
            format!("takes {}, not {text:?}{hint}", self.describe())
        })
    }

    /// Every value, for the kinds that have few.
    pub fn choices(&self) -> Vec<&str> {
        match self {
            Kind::Bool => vec!["0", "1"],
            Kind::Choice(choices) => choices.iter().map(String::as_str).collect(),
            _ => Vec::new(),
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Kind::Bool => "0 or 1".to_owned(),
            Kind::Int(range) => format!("a whole number from {} to {}", range.start(), range.end()),
            Kind::Float(range) => format!("a number from {} to {}", range.start(), range.end()),
            Kind::Choice(choices) => format!("one of {}", choices.join(", ")),
            Kind::Text(_) => "text".to_owned(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Cvar {
    pub name: String,
    pub kind: Kind,
    pub default: String,
    pub help: String,
    /// Written to the user's config.
    pub archived: bool,
    /// Affects the simulation: locked during a match, and recorded with it.
    pub simulation: bool,
    /// Belongs to this run alone: never archived, nor taken from a config.
    pub transient: bool,
    /// False for one that only a `set` has named, such as a disabled mod's.
    pub declared: bool,
    pub(crate) value: String,
}

impl Cvar {
    fn new(name: &str, kind: Kind, default: String, help: &str) -> Self {
        Self {
            name: name.to_lowercase(),
            kind,
            value: default.clone(),
            default,
            help: help.to_owned(),
            archived: false,
            simulation: false,
            transient: false,
            declared: true,
        }
    }

    pub fn bool(name: &str, default: bool, help: &str) -> Self {
        Self::new(name, Kind::Bool, u8::from(default).to_string(), help)
    }

    pub fn int(name: &str, default: i64, range: RangeInclusive<i64>, help: &str) -> Self {
        Self::new(name, Kind::Int(range), default.to_string(), help)
    }

    pub fn float(name: &str, default: f32, range: RangeInclusive<f32>, help: &str) -> Self {
        Self::new(name, Kind::Float(range), default.to_string(), help)
    }

    pub fn choice(name: &str, default: &str, choices: &[&str], help: &str) -> Self {
        let choices = choices.iter().map(|&choice| choice.to_owned()).collect();
        Self::new(name, Kind::Choice(choices), default.to_owned(), help)
    }

    pub fn text(name: &str, default: &str, help: &str) -> Self {
        Self::checked(name, default, |_| Ok(()), help)
    }

    /// Text that `check` accepts. Its error follows the cvar's name: "takes an address".
    pub fn checked(name: &str, default: &str, check: Check, help: &str) -> Self {
        Self::new(name, Kind::Text(check), default.to_owned(), help)
    }

    pub fn archived(self) -> Self {
        Self { archived: true, ..self }
    }

    pub fn simulation(self) -> Self {
        Self { simulation: true, ..self }
    }

    pub fn transient(self) -> Self {
        Self { transient: true, ..self }
    }

    pub fn value(&self) -> &str {
        &self.value
    }
}
