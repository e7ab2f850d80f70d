//! The `ui` service: messages, objectives and a panel.

use muster_mechanics::Owner;
use muster_view::panel::{Panel, Row};
use rhai::{Array, Dynamic, Map};

use super::{Library, Service, checked, few, names, offer, word};
use crate::{
    Tiding, limits,
    script::{Outcome, expect, pay, with_call},
};

pub(super) fn add(library: &mut Library) {
    functions! { library, Some(Service::Ui);
        /// Shows everybody a passing message
        fn message(text: Dynamic) { post(None, Tiding::Message(word(&text)?))? }
        /// Shows it to one player
        fn message(player: i64, text: Dynamic) {
            post(Some(names::player(player)?), Tiding::Message(word(&text)?))?
        }
        /// Marks a place on everybody's minimap
        fn ping(place: Dynamic) { post(None, Tiding::Ping(names::spot_on_map(place)?.cell()))? }
        /// Adds an objective
        fn objective(text: Dynamic) { objective(word(&text)?, None)? }
        /// Marks the objective with this text as met, or as failed
        fn objective(text: Dynamic, met: bool) { objective(word(&text)?, Some(met))? }
        /// Shows the mod's panel, in place of its last. A row is a text, `[label, value]`, a bar as
        /// `[label, value, most]`, or `#{ button: label, command: "NAME WORD...", hint: text,
        /// enabled: bool }`. With no rows it is taken away
        fn panel(title: Dynamic, rows: Array) { show(Owner::NEUTRAL, &title, rows)? }
        /// Shows one player a panel of their own
        fn panel(player: i64, title: Dynamic, rows: Array) {
            show(names::player(player)?, &title, rows)?
        }
    }
}

fn post(to: Option<Owner>, tiding: Tiding) -> Outcome<()> {
    pay(10)?;
    with_call(|call| {
        let tidings = &mut call.effects.tidings;
        tidings.extend((tidings.len() < limits::TIDINGS).then_some((to, tiding)));
    });
    Ok(())
}

fn objective(text: String, met: Option<bool>) -> Outcome<()> {
    offer("objectives", |standing| {
        match standing.objectives.iter_mut().find(|(known, _)| *known == text) {
            Some((_, settled)) => *settled = met,
            None => standing.objectives.push((text, met)),
        }
        standing.objectives.len()
    })
}

fn show(to: Owner, title: &Dynamic, rows: Array) -> Outcome<()> {
    few(rows.len(), "rows in a panel")?;
    pay(5 * rows.len())?;
    let panel =
        Panel { title: word(title)?, rows: rows.into_iter().map(row).collect::<Outcome<_>>()? };
    with_call(|call| {
        let panels = &mut call.standing()?.panels;
        _ = if panel.rows.is_empty() { panels.remove(&to) } else { panels.insert(to, panel) };
        Ok(())
    })
}

fn row(row: Dynamic) -> Outcome<Row> {
    if row.is_map() {
        return button(row.cast());
    }
    let number = |value: &Dynamic| expect::<i64>(value.clone(), "a number");
    match row.try_cast_result::<Array>().as_deref() {
        Err(text) => Ok(Row::Text(word(text)?)),
        Ok([label, value]) => Ok(Row::Figure(word(label)?, word(value)?)),
        Ok([label, value, most]) => {
            Ok(Row::Bar { label: word(label)?, value: number(value)?, most: number(most)? })
        }
        Ok(_) => Err("a row is [label, value] or [label, value, most]".into()),
    }
}

fn button(mut fields: Map) -> Outcome<Row> {
    const FIELDS: [&str; 4] = ["button", "command", "hint", "enabled"];
    let [label, command, hint, enabled] =
        FIELDS.map(|name| fields.remove(name).unwrap_or_default());
    if let Some(stray) = fields.keys().next() {
        return Err(names::unknown("field of a button", stray, FIELDS));
    }
    let mut command: Vec<_> = word(&command)?.split(' ').map(str::to_owned).collect();
    let name = checked(&command[0])?;
    command[0] = with_call(|call| call.standing().map(|standing| standing.qualify(&name)))?;
    let enabled = enabled.is_unit() || expect(enabled, "true or false")?;
    Ok(Row::Button { label: word(&label)?, command, hint: word(&hint)?, enabled })
}
