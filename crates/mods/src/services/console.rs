//! The `console` service. All that a mod adds is called `MOD.NAME`, so it can hide nothing.

use muster_console::Stroke;
use muster_mechanics::Action;
use rhai::{Array, Dynamic};

use super::{Library, Service, checked, few, offer, word};
use crate::{
    Request,
    script::{Outcome, pay, plain, with_call},
    standing::Cvar,
};

pub(super) fn add(library: &mut Library) {
    functions! { library, Some(Service::Console);
        /// Adds the command `MOD.NAME` for this match. `on_command` hears it where it was added
        fn add_command(name: &str, help: &str) {
            let name = checked(name)?;
            offer("commands", |it| { it.commands.insert(name, plain(help)); it.commands.len() })?
        }
        /// Binds a key to one of this mod's commands for this match, unless the key is taken
        fn bind(key: &str, command: &str) {
            let (key, command) = (plain(key).parse::<Stroke>()?.to_string(), checked(command)?);
            offer("binds", |it| { it.binds.insert(key, command); it.binds.len() })?
        }
        /// Adds the setting `MOD.NAME`, which keeps any value that the person has given it
        [Local] fn add_cvar(name: &str, value: Dynamic, help: &str) {
            let (name, default) = (checked(name)?, word(&value)?);
            let given = with_call(|call| -> Outcome<_> {
                let whole = call.standing()?.qualify(&name);
                Ok(call.crew.kit.settings.get(&whole).cloned())
            })?;
            let cvar = Cvar { value: given.unwrap_or(default.clone()), default, help: plain(help) };
            offer("cvars", |it| { it.cvars.insert(name, cvar); it.cvars.len() })?
        }
        /// The value of one of this mod's cvars, as text
        [Local] fn cvar(name: &str) {
            let value = with_call(|call| call.standing().map(|it| it.cvars.get(name).cloned()))?;
            value.ok_or_else(|| format!("it has added no cvar {}", plain(name)))?.value
        }
        /// Sends a command that this mod has added in the match, as the person's own. It is how
        /// local code reaches the simulation. Over one a tick, after the first 16, are dropped
        [Local] fn send(name: &str, words: Array) {
            pay(200)?;
            few(words.len(), "words in a command")?;
            let (name, words) = (checked(name)?, words.iter().map(word).collect::<Outcome<_>>()?);
            with_call(|call| -> Outcome<_> {
                let name = call.standing()?.qualify(&name);
                call.effects.requests.push(Request::Send(Action::Mod { name, words }));
                Ok(())
            })?
        }
    }
}
