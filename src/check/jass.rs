//! Checks JASS scripts, on their own or inside Warcraft III maps.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use muster_formats::{Asset, w3map::W3Map};
use muster_jass::{Errors, Program};
use muster_retail::Game;
use muster_vfs::{Archive, Content, FileSystem, Level, Mount, name, open_archive, open_path};
use muster_warcraft3::script::library::{self, Lacks, read};

use crate::faults;

/// The game's own scripts, in the order in which they are read.
const LIBRARIES: [&str; 2] = ["common.j", "Blizzard.j"];

pub fn is_for(path: &Path) -> bool {
    matches!(&*name::extension(&path.to_string_lossy()), "j" | "w3m" | "w3x")
}

/// `data` is an install, or a folder that has the game's scripts loose.
pub fn check(path: &Path, data: Option<&Path>) -> Result<String> {
    let (file, install) = (open_path(path)?, data.map(mount).transpose()?);
    let install = install.as_ref().zip(data);
    if file.extension() == "j" { check_script(&file, install) } else { check_map(&file, install) }
}

type Install<'a> = Option<(&'a FileSystem, &'a Path)>;

/// An author can mend what a player of the map cannot, so here a warning fails the check.
fn check_script(file: &muster_vfs::Source, install: Install) -> Result<String> {
    let is_other = |library: &&str| !name::base(file.path()).eq_ignore_ascii_case(library);
    let libraries: Vec<_> = LIBRARIES.into_iter().take_while(is_other).collect();
    let (program, remark) = examine(file, &libraries, None, install)?;
    faults::ensure_none(program.warnings())?;
    Ok(format!("a sound JASS script{remark}"))
}

fn check_map(file: &muster_vfs::Source, install: Install) -> Result<String> {
    let path = file.path();
    let Content { asset: Some(Asset::W3Map(map)), archive: Some(archive) } =
        Content::load(path, &|_| Ok(file.clone()))?
    else {
        bail!("{path}: it is not a Warcraft III map");
    };
    let script = library::script_of(&*archive, &map)?;
    let (program, remark) = examine(&script, &LIBRARIES, Some((&*archive, &map)), install)?;
    library::check_entry_points(&program, script.path())?;
    for warning in program.warnings() {
        eprintln!("muster: warning: {warning}");
    }
    Ok(format!("a Warcraft III map whose script is sound{remark}"))
}

/// The program, and what the verdict leaves open.
/// A map's own copy of a library wins over the install's.
fn examine(
    script: &muster_vfs::Source,
    libraries: &[&str],
    map: Option<(&dyn Archive, &W3Map)>,
    install: Install,
) -> Result<(Program, String)> {
    let mut sources = Vec::new();
    for library in libraries {
        let member = format!("Scripts/{library}");
        let file = match (map.map(|map| map.0.find(&member)).transpose()?.flatten(), install) {
            (Some(own), _) => own,
            (None, Some((files, data))) => match files.open(&member) {
                Err(error) if error.is_missing() => files.open(library).map_err(|_| {
                    anyhow!("{}: there is no Warcraft III with a {library} here", data.display())
                })?,
                found => found?,
            },
            (None, None) => continue,
        };
        sources.push(read(&file)?);
    }
    let refusal = |errors: Errors| faults::joined(&errors.0);
    if sources.len() == libraries.len() {
        let program =
            library::link(&sources, read(script)?, map.map(|it| it.1)).map_err(refusal)?;
        let lacks = Lacks::of(&program).to_string();
        return Ok((program, lacks.lines().flat_map(|line| ["\n", line]).collect()));
    }
    sources.push(read(script)?);
    let program = muster_jass::compile_assuming(&sources).map_err(refusal)?;
    let remark = match program.assumed().len() {
        0 => String::new(),
        count => format!(
            ", but for names that only the game's own scripts could declare ({count}); \
             give an install with --data to check those too"
        ),
    };
    Ok((program, remark))
}

fn mount(data: &Path) -> Result<FileSystem> {
    let installs = muster_retail::find_at(data)?;
    let Some(install) = installs.into_iter().find(|install| install.game == Game::Warcraft3) else {
        return Ok(FileSystem::new(vec![Mount::new(Level::Retail, open_archive(data)?)]));
    };
    if let Some(advice) = install.advice {
        bail!("{}: {}: {advice}", install.path.display(), install.edition);
    }
    let problem = install.problems.into_iter().next();
    problem.map_or(Ok(FileSystem::new(install.mounts)), |problem| Err(problem.into()))
}
