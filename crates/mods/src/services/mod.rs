//! What scripts can call. Each function is declared once, with its entry in the reference.

/// Declares functions of a service, or of none. One may be marked `[Match]` or `[Local]`.
macro_rules! functions {
    ($library:ident, $service:expr; $(
        $(#[doc = $doc:literal])+
        $([$realm:ident])? fn $name:ident($($argument:ident: $type:ty),*) $body:block
    )*) => {$({
        let realm = None$(.or(Some($crate::events::Realm::$realm)))?;
        let (name, parameters) = (stringify!($name), &[$(stringify!($argument)),*]);
        let (service, doc) = ($service, concat!($($doc),+));
        let entry = super::Entry { name, parameters, service, realm, doc, is_function: true };
        $library.entries.push(entry);
        $library.engine.register_fn(name, move |$($argument: $type),*| -> Outcome<Dynamic> {
            if !super::is_granted(service)? {
                return Ok(Dynamic::UNIT);
            }
            Ok($crate::script::Exposed::exposed($body))
        });
    })*};
}

/// Declares what can be read off a value, with no service.
macro_rules! properties {
    ($library:ident, $it:ident: $type:ty; $(
        #[doc = $doc:literal] $name:ident => $value:expr;
    )*) => {$({
        let (name, parameters, doc) = (stringify!($name), &[stringify!($it)], $doc);
        let (service, realm) = (None, None);
        let entry = super::Entry { name, parameters, service, realm, doc, is_function: false };
        $library.entries.push(entry);
        $library.engine.register_get(name, |&mut $it: &mut $type| -> Outcome<Dynamic> {
            Ok($crate::script::Exposed::exposed($value))
        });
    })*};
}

mod console;
mod data;
mod handling;
mod language;
mod memory;
mod names;
mod orders;
mod players;
mod ui;
mod units;

use bevy_ecs::prelude::*;
pub(crate) use memory::Memory;
pub(crate) use orders::name_of;
use rhai::{Dynamic, Engine};
use semver::Version;

use crate::{
    Manifest, Standing, limits,
    script::{Outcome, Value, halt, pay, plain, with_call},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Service {
    Objects,
    Data,
    Storage,
    Console,
    Ui,
}

impl Service {
    pub const ALL: [Service; 5] =
        [Service::Objects, Service::Data, Service::Storage, Service::Console, Service::Ui];

    pub fn name(self) -> &'static str {
        ["objects", "data", "storage", "console", "ui"][self as usize]
    }

    /// Raise the minor number for an addition, and the major for any other change.
    pub fn version(self) -> Version {
        Version::new(1, 0, 0)
    }

    pub fn named(name: &str) -> Option<Service> {
        Service::ALL.into_iter().find(|service| service.name() == name)
    }

    pub fn unasked_for(self, function: &str) -> String {
        let (name, major) = (self.name(), self.version().major);
        format!("{function} needs a service; add \"{name}\": \"{major}\" to requires in mod.ron")
    }
}

pub(crate) struct Entry {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub service: Option<Service>,
    /// With none, both.
    pub realm: Option<crate::events::Realm>,
    pub doc: &'static str,
    /// If not, it is a property of its one parameter.
    pub is_function: bool,
}

pub(crate) struct Library {
    pub engine: Engine,
    pub entries: Vec<Entry>,
}

pub(crate) fn library(engine: Engine) -> Library {
    let mut library = Library { engine, entries: Vec::new() };
    for add in [
        handling::add,
        memory::add,
        units::add,
        orders::add,
        players::add,
        data::add,
        console::add,
        ui::add,
        language::add,
    ] {
        add(&mut library);
    }
    library
}

/// A mod that only wants a service, and is not given it, gets `()` from each of its functions.
fn is_granted(service: Option<Service>) -> Outcome<bool> {
    let Some(service) = service else { return Ok(true) };
    with_call(|call| {
        let asked = call.manifest()?.asks_for(service.name());
        Ok(asked.is_some_and(|version| version.matches(&service.version())))
    })
}

/// Queues a change to the match, for when the handler has returned.
fn change(operations: usize, change: impl FnOnce(&mut World) + 'static) -> Outcome<()> {
    pay(operations)?;
    with_call(|call| call.effects.changes.push(Box::new(change)));
    Ok(())
}

/// Call it after adding one of the things that a mod may have only a few of.
fn few(count: usize, things: &str) -> Outcome<()> {
    let most = limits::OFFERS;
    if count <= most { Ok(()) } else { Err(halt(format!("it has over {most} {things}"))) }
}

/// Any value as one line of text.
fn word(value: &Dynamic) -> Outcome<String> {
    Ok(plain(&weighed(value)?.to_string()))
}

/// The name of a command or a cvar.
fn checked(name: &str) -> Outcome<String> {
    let refusal = || format!("{:?} {}", plain(name), Manifest::NOT_A_NAME).into();
    Manifest::is_name(name).then(|| name.to_owned()).ok_or_else(refusal)
}

/// Adds something to the mod's standing. `add` says how many such things there are then.
fn offer(things: &str, add: impl FnOnce(&mut Standing) -> usize) -> Outcome<()> {
    pay(10)?;
    few(with_call(|call| call.standing().map(add))?, things)
}

/// Comparing and showing go through [`Value`], which takes longer than copying does.
fn weighed(value: &Dynamic) -> Outcome<Value> {
    let value = Value::of(value)?;
    pay(value.bytes() / 16).map(|()| value)
}
