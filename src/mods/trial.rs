//! Trying a mod out wherever it lies.

use std::{
    io::{Write, stdout},
    path::Path,
    sync::Arc,
};

use anyhow::{Context, Result};
use muster_mechanics::Owner;
use muster_mods::{Local, Manifest, Verdict, catalogue, events::Frame};
use muster_runtime::{Control, Game, Level, Match, Setup, Twins, scenario};
use muster_vfs::{Layout, name};

use crate::{faults, games::Choice};

/// How long a mod that is checked is played for, in game seconds.
const SECONDS: u32 = 60;

/// Enables the folder or pack at a path, and gives its manifest. None if it has none.
fn place(layout: &mut Layout, path: &Path) -> Result<Option<Manifest>> {
    if !path.is_dir() && name::extension(&path.to_string_lossy()) != "pk3" {
        return Ok(None);
    }
    let files = catalogue::open(path)?;
    let manifest = Manifest::of(&*files)?;
    if let Some(Manifest { id, .. }) = &manifest {
        layout.mods.push(id.clone());
        layout.placed.insert(id.clone(), files);
    }
    Ok(manifest)
}

/// If there is a mod at the path, loads it, plays a short match with it, and gives the game that has it.
pub fn check(choice: &Choice, path: &Path) -> Result<Option<Arc<dyn Game>>> {
    let mut layout = choice.layout();
    let Some(manifest) = place(&mut layout, path)? else { return Ok(None) };
    let game = choice.open_over(layout)?;
    let map = manifest.map.as_deref().or(game.maps().first().copied());
    let setup = Setup::free_for_all(
        map.unwrap_or("random:2:1"),
        0,
        &[Control::Person, Control::Computer(Level::Normal)],
    );
    let begun = Match::new(&*game, &setup)?;
    let ledger = &begun.mods().ledger.0;
    let declined = ledger.iter().filter(|entry| matches!(entry.verdict, Verdict::Declined(_)));
    faults::ensure_none(&Vec::from_iter(declined))?;
    let (patches, second) = (ledger.len(), begun.rules().ticks_per_second);

    let local = Local::open(begun.world(), game.files(), Some(Owner(0)), Default::default(), true)?;
    let mut twins = Twins::new(&*game, begun, 20 * second)?;
    for frame in 0..(SECONDS * second).into() {
        twins.advance()?;
        local.refresh(twins.current().world(), |_| None);
        local.tell(twins.current().world(), || Frame { frame });
    }
    local.with_crew(|crew| twins.current().crew().ensure_running().and(crew.ensure_running()))?;
    let (id, version, scripts) =
        (&manifest.id, &manifest.version, manifest.scripts.len() + manifest.local_scripts.len());
    let parts = format!("scripts: {scripts}, patches: {patches}");
    writeln!(stdout(), "{}: the mod {id} {version} plays for a minute ({parts})", path.display())?;
    Ok(Some(game))
}

/// Runs a scenario with its game and its mods. Those are listed by name, or by a path from its own folder. One that
/// lies in the folder or pack of the mod that it names gets that very mod.
pub fn run_scenario(choice: &Choice, path: &Path, replay: Option<&Path>) -> Result<u32> {
    let game = scenario::game_of(path)?.unwrap_or(choice.game.clone());
    let choice = Choice { game, ..choice.clone() };
    let (listed, mut layout) = (scenario::mods(path)?, choice.layout());
    let path_from_root = std::path::absolute(path)?;
    let mut holder = Layout::default();
    path_from_root
        .ancestors()
        .skip(1)
        .take(3)
        .any(|it| matches!(place(&mut holder, it), Ok(Some(_))));
    layout.placed = holder.placed;
    for name in listed {
        if name.contains(['/', '\\']) || name.starts_with('.') {
            let beside = path_from_root.parent().unwrap_or(path).join(&name);
            let missing = || format!("{}: there is no mod at {name}", path.display());
            place(&mut layout, &beside)?.with_context(missing)?;
        } else {
            layout.mods.push(name);
        }
    }
    scenario::run(
        &*choice.open_over(layout).with_context(|| path.display().to_string())?,
        path,
        replay,
    )
}
