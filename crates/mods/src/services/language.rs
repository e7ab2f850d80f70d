//! Arrays, maps and texts. These stand in for Rhai's own library, which does not charge for what
//! it makes.

use std::ops::{Range, RangeInclusive};

use muster_view::face::clock;
use rhai::{Array, Dynamic, ImmutableString, Map};

use super::{Entry, Library, names, weighed};
use crate::script::{Outcome, Value, pay, pay_for_bytes};

/// What Rhai's packages for arithmetic and logic bring, and what needs no more words.
const BRIEF: [(&str, &[&str], &str); 10] = [
    ("print", &["value"], "Writes a line to the log and the console"),
    ("debug", &["value"], "The same"),
    ("to_string", &["value"], "As `${value}` gives it in a text between backticks"),
    ("min", &["a", "b"], "The smaller"),
    ("max", &["a", "b"], "The larger"),
    ("abs", &["number"], "Without its sign"),
    ("sign", &["number"], "-1, 0 or 1"),
    ("is_odd", &["number"], "Whether it is"),
    ("is_even", &["number"], "Whether it is"),
    ("is_zero", &["number"], "Whether it is"),
];

pub(super) fn add(library: &mut Library) {
    add_operators(library);
    for (name, parameters, doc) in BRIEF {
        let (service, realm) = (None, None);
        library.entries.push(Entry { name, parameters, service, realm, doc, is_function: true });
    }
    functions! { library, None;
        /// Minutes and seconds, such as `4:05`
        fn clock(seconds: i64) { clock(names::amount(seconds).max(0) as u32) }
        /// The number in a text, or `()`
        fn parse_int(text: &str) { text.trim().parse::<i64>().map_or(Dynamic::UNIT, Dynamic::from) }
        /// The numbers from `from`, in steps, up to but not including `to`
        fn range(from: i64, to: i64, step: i64) {
            let ahead = |&at: &i64| if step > 0 { at < to } else { step < 0 && at > to };
            let numbers = std::iter::successors(Some(from), |at| at.checked_add(step));
            let numbers = numbers.take_while(ahead).map(|at| pay(1).map(|()| at.into()));
            numbers.collect::<Outcome<Array>>()?
        }

        /// How many items it has
        fn len(array: &mut Array) { array.len() as i64 }
        /// Whether it has none
        fn is_empty(array: &mut Array) { array.is_empty() }
        /// Adds to the end
        fn push(array: &mut Array, item: Dynamic) { array.push(item) }
        /// Takes the last out, or gives `()`
        fn pop(array: &mut Array) { array.pop().unwrap_or_default() }
        /// Takes the first out, or gives `()`
        fn shift(array: &mut Array) { take(array, 0) }
        /// Takes one out, or gives `()`
        fn remove(array: &mut Array, index: i64) { take(array, index) }
        /// Puts one in before another
        fn insert(array: &mut Array, index: i64, item: Dynamic) {
            array.insert(index.clamp(0, array.len() as i64) as usize, item)
        }
        /// Empties it
        fn clear(array: &mut Array) { array.clear() }
        /// Turns it round
        fn reverse(array: &mut Array) { array.reverse() }
        /// Puts it in rising order. Arrays within it go by their first items
        fn sort(array: &mut Array) {
            let mut values = array.iter().map(weighed).collect::<Outcome<Vec<_>>>()?;
            pay(2 * values.len())?;
            values.sort();
            *array = values.iter().map(Value::to_script).collect();
        }
        /// The same as `item in array`
        fn contains(array: &mut Array, item: Dynamic) { place_of(array, &item)? >= 0 }
        /// Where it first is, or -1
        fn index_of(array: &mut Array, item: Dynamic) { place_of(array, &item)? }

        /// How many entries it has
        fn len(map: &mut Map) { map.len() as i64 }
        /// Whether it has none
        fn is_empty(map: &mut Map) { map.is_empty() }
        /// The same as `key in map`. It works on `state` too, as do `keys` and `remove`
        fn contains(map: &mut Map, key: &str) { map.contains_key(key) }
        /// In alphabetical order
        fn keys(map: &mut Map) {
            pay(map.len())?;
            Array::from_iter(map.keys().map(|key| key.as_str().into()))
        }
        /// In the order of the keys
        fn values(map: &mut Map) { Array::from_iter(map.values().cloned()) }
        /// Takes one out, or gives `()`
        fn remove(map: &mut Map, key: &str) { map.remove(key).unwrap_or_default() }

        /// In characters
        fn len(text: &str) { text.chars().count() as i64 }
        /// Whether it has none
        fn is_empty(text: &str) { text.is_empty() }
        /// The same as `part in text`
        fn contains(text: &str, part: &str) { text.contains(part) }
        /// Whether it does
        fn starts_with(text: &str, part: &str) { text.starts_with(part) }
        /// Whether it does
        fn ends_with(text: &str, part: &str) { text.ends_with(part) }
        /// A copy in small letters
        fn to_lower(text: &str) { pay(text.len() / 32)?; text.to_lowercase() }
        /// A copy in capitals
        fn to_upper(text: &str) { pay(text.len() / 32)?; text.to_uppercase() }
        /// Takes the space off both ends
        fn trim(text: &mut ImmutableString) { *text = text.trim().into(); }
        /// So many characters from a place
        fn sub_string(text: &str, start: i64, count: i64) {
            let [start, count] = [start, count].map(|number| names::amount(number).max(0) as usize);
            String::from_iter(text.chars().skip(start).take(count))
        }
        /// The parts between separators
        fn split(text: &str, separator: &str) {
            let parts = text.split(separator).map(|part| pay(1).map(|()| part.into()));
            parts.collect::<Outcome<Array>>()?
        }
        /// Changes every `old` in it
        fn replace(text: &mut ImmutableString, old: &str, new: &str) {
            let count = text.matches(old).count();
            pay(count)?;
            pay_for_bytes(text.len().saturating_add(count.saturating_mul(new.len())))?;
            *text = text.replace(old, new).into();
        }
    }
}

fn add_operators(Library { engine, .. }: &mut Library) {
    engine.register_iterator::<Array>().register_iterator::<Range<i64>>();
    engine.register_iterator::<RangeInclusive<i64>>();
    engine.register_fn("contains", |range: Range<i64>, number: i64| range.contains(&number));
    engine
        .register_fn("contains", |range: RangeInclusive<i64>, number: i64| range.contains(&number));
    engine.register_get("len", |array: &mut Array| array.len() as i64);
    engine.register_get("len", |text: &mut ImmutableString| text.chars().count() as i64);
    for name in ["to_string", "print", "debug"] {
        engine.register_fn(name, |value: Dynamic| shown(&value));
    }
    let same =
        |one: &Dynamic, other: &Dynamic| -> Outcome<bool> { Ok(weighed(one)? == weighed(other)?) };
    engine.register_fn("==", move |one: Dynamic, other: Dynamic| same(&one, &other));
    engine.register_fn("!=", move |one: Dynamic, other: Dynamic| {
        same(&one, &other).map(|same| !same)
    });
    engine.register_fn("+", |one: Array, other: Array| [one, other].concat());
    engine.register_fn("+=", |array: &mut Array, more: Array| array.extend(more));
    engine.register_fn("+", |text: &str, value: Dynamic| {
        shown(&value).map(|end| [text, &end].concat())
    });
    engine.register_fn("+", |value: Dynamic, text: &str| shown(&value).map(|start| start + text));
    engine.register_fn("+", |start: &str, end: &str| start.to_owned() + end);
}

fn shown(value: &Dynamic) -> Outcome<String> {
    Ok(weighed(value)?.to_string())
}

fn take(array: &mut Array, index: i64) -> Dynamic {
    let index = usize::try_from(index).ok().filter(|&index| index < array.len());
    index.map_or(Dynamic::UNIT, |index| array.remove(index))
}

fn place_of(array: &Array, item: &Dynamic) -> Outcome<i64> {
    let item = weighed(item)?;
    for (index, other) in (0..).zip(array) {
        if weighed(other)? == item {
            return Ok(index);
        }
    }
    Ok(-1)
}
