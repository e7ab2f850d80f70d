//! What a retail game is handed before it mounts: its install, and what it borrows from Marches.

use std::path::Path;

use muster_formats::Error as Malformed;
use muster_marches::Marches;
use muster_retail::Install;
use muster_runtime::{Game, lent};
use muster_vfs::{Error, Layout, Mount};

/// These of Marches' files also serve under their own names, unless the game has its own.
const LENT: [&str; 7] =
    ["screens.ron", "config.cfg", "title.png", "skin/", "sound/", "art.ron", "terrain/"];

/// Adds them under the game's own files. An install that was asked for must be sound.
pub fn furnish(id: &str, layout: &mut Layout) -> Result<(), Error> {
    let marches = Marches::shipped().files().clone();
    let prefixed = |mount: &Mount| Mount { prefix: lent::FOLDER.into(), ..mount.clone() };
    layout.fixed.extend(marches.mounts().iter().map(prefixed));
    layout.fixed.push(Mount::derived("lent by Marches", move |name| {
        let lent = LENT.iter().any(|start| name.starts_with(start));
        (lent && marches.has(name)).then(|| marches.read(name))
    }));
    let Some(install) = find(id, layout.install.as_deref())? else { return Ok(()) };
    layout.fixed.splice(..0, install.mounts);
    layout.install = Some(install.path);
    install.problems.into_iter().next().map_or(Ok(()), Err)
}

/// The install in a folder, or with none given, the first sound one in the usual places.
fn find(id: &str, folder: Option<&Path>) -> Result<Option<Install>, Error> {
    let wanted = |install: &Install| install.game.id() == id;
    let Some(folder) = folder else {
        let sound = |install: &Install| install.advice.is_none() && install.problems.is_empty();
        return Ok(muster_retail::find().into_iter().find(|it| wanted(it) && sound(it)));
    };
    let unusable = |cause: String| Error::new(folder.display(), Malformed::invalid(cause));
    match muster_retail::find_at(folder)?.into_iter().find(wanted) {
        None => Err(unusable(format!("there is no install of {id} here"))),
        Some(Install { edition, advice: Some(advice), .. }) => {
            Err(unusable(format!("this is {edition}: {advice}")))
        }
        usable => Ok(usable),
    }
}
