//! One object's cells, from however many sheets and profiles, and how their text is read.

use std::{collections::BTreeMap, fmt::Write, sync::Arc};

use smallvec::SmallVec;

use super::Id;

/// By the column's name in lower case. `name#2` overrides the third item of the list in `name`.
pub(super) type Cells = BTreeMap<Arc<str>, Box<str>>;

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// The game's own object that a map made this from.
    pub base: Id,
    pub cells: Cells,
    pub is_stand_in: bool,
}

static NOTHING: Record = Record { base: Id([0; 4]), cells: Cells::new(), is_stand_in: false };

/// Columns are named in any letter case. One that is missing or blank reads as nothing, or as 0.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub id: Id,
    record: &'a Record,
    level: u16,
}

/// A column's name, built without allocating.
#[derive(Default)]
struct Key(SmallVec<[u8; 40]>);

impl Write for Key {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.extend(text.bytes().map(|byte| byte.to_ascii_lowercase()));
        Ok(())
    }
}

impl<'a> Row<'a> {
    pub(super) fn new(id: Id, record: Option<&'a Record>) -> Row<'a> {
        Row { id, record: record.unwrap_or(&NOTHING), level: 0 }
    }

    /// The game's own object that a map made this from, or else itself.
    pub fn base(self) -> Id {
        self.record.base
    }

    /// Whether the sheets lack it or its base, so that its numbers are made up.
    pub fn is_stand_in(self) -> bool {
        self.record.is_stand_in
    }

    /// The same row at a level from 1: `DataA` then reads `DataA2`, or the nearest level below.
    pub fn at(self, level: u16) -> Row<'a> {
        Row { level, ..self }
    }

    fn cell(self, name: std::fmt::Arguments) -> Option<&'a str> {
        let mut key = Key::default();
        key.write_fmt(name).ok()?;
        self.record.cells.get(str::from_utf8(&key.0).ok()?).map(|text| &**text)
    }

    fn raw(self, column: &str) -> Option<&'a str> {
        let levelled = (1..=self.level).rev().find_map(|n| self.cell(format_args!("{column}{n}")));
        levelled.or_else(|| self.cell(format_args!("{column}")))
    }

    pub fn has(self, column: &str) -> bool {
        !self.text(column).is_empty()
    }

    /// The whole cell, or its first item if that is in quotes.
    pub fn text(self, column: &str) -> &'a str {
        let edited = self.cell(format_args!("{column}#0"));
        edited.unwrap_or_else(|| match self.raw(column).unwrap_or_default() {
            quoted if quoted.starts_with('"') => items(quoted).next().unwrap_or_default(),
            plain => plain,
        })
    }

    /// One of a list by its place from 0, such as a level's tip. The last stands for those beyond.
    pub fn item(self, column: &str, place: usize) -> &'a str {
        let listed: SmallVec<[&str; 4]> = items(self.raw(column).unwrap_or_default()).collect();
        let at = |n| self.cell(format_args!("{column}#{n}")).or_else(|| listed.get(n).copied());
        (0..=place).rev().find_map(at).unwrap_or_default()
    }

    /// The words of a list, such as `ground,air`.
    pub fn list(self, column: &str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let words = self.raw(column).unwrap_or_default().split(',');
        words.map(|word| word.trim_matches([' ', '"'])).filter(|word| !is_blank(word))
    }

    pub fn lists(self, column: &str, word: &str) -> bool {
        self.list(column).any(|listed| listed.eq_ignore_ascii_case(word))
    }

    pub fn ids(self, column: &str) -> impl Iterator<Item = Id> + Clone + use<'a> {
        self.list(column).filter_map(Id::parse)
    }

    pub fn first_id(self, column: &str) -> Option<Id> {
        self.ids(column).next()
    }

    /// Any fraction is dropped.
    pub fn int(self, column: &str) -> i32 {
        saturate(thousandths(self.text(column)) / 1000)
    }

    /// A number in thousandths.
    pub fn milli(self, column: &str) -> i32 {
        milli(self.text(column))
    }

    /// A list of numbers, in thousandths.
    pub fn millis(self, column: &str) -> impl Iterator<Item = i32> + use<'a> {
        self.list(column).map(milli)
    }

    pub fn flag(self, column: &str) -> bool {
        self.int(column) != 0 || self.text(column).eq_ignore_ascii_case("true")
    }
}

/// The sheets mark an empty cell in several ways.
pub(super) fn is_blank(text: &str) -> bool {
    matches!(text.trim(), "" | "-" | "_")
}

/// Splits at the commas that are not in quotes.
fn items(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let item;
        (item, rest) = match rest.strip_prefix('"') {
            _ if rest.is_empty() => return None,
            Some(quoted) => {
                let (item, after) = quoted.split_once('"').unwrap_or((quoted, ""));
                (item, after.split_once(',').map_or("", |(_, next)| next))
            }
            None => rest.split_once(',').unwrap_or((rest, "")),
        };
        Some(item)
    })
}

/// The number that a text starts with, in thousandths.
pub fn milli(text: &str) -> i32 {
    saturate(thousandths(text))
}

fn saturate(number: i64) -> i32 {
    number.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

fn thousandths(text: &str) -> i64 {
    let text = text.trim_start();
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let digits = |text: &'_ str| text.bytes().take_while(u8::is_ascii_digit).count();
    let (whole, rest) = text.split_at(digits(text));
    let fraction = rest.strip_prefix('.').map_or("", |rest| &rest[..digits(rest)]);
    let places = whole.bytes().chain(fraction.bytes().chain([b'0'; 4]).take(4));
    let grow = |sum: i64, digit: u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
    sign * (places.fold(0, grow).saturating_add(5) / 10)
}
