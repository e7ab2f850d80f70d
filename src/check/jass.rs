//! Checks JASS scripts, on their own or inside Warcraft III maps.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use muster_formats::Asset;
use muster_jass::{Diagnostic, Errors, MAX_SOURCE_BYTES, Source};
use muster_retail::Game;
use muster_vfs::{Archive, Content, FileSystem, Level, Mount, name, open_archive, open_path};
use muster_warcraft3::script::library::{self, ENTRY_POINTS, Lacks};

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
    let findings = examine(file, &libraries, None, install)?;
    ensure!(findings.warnings.is_empty(), lines(&findings.warnings));
    Ok(format!("a sound JASS script{}", findings.remark))
}

fn check_map(file: &muster_vfs::Source, install: Install) -> Result<String> {
    let path = file.path();
    let Content { asset: Some(Asset::W3Map(map)), archive: Some(archive) } =
        Content::load(path, &|_| Ok(file.clone()))?
    else {
        bail!("{path}: it is not a Warcraft III map");
    };
    let script = library::script_of(&*archive, &map)?;
    let findings = examine(&script, &LIBRARIES, Some(&*archive), install)?;
    if let Some(function) = findings.lacking_entry_point {
        bail!("{}: there is no function `{function}` that takes nothing", script.path());
    }
    for warning in findings.warnings {
        eprintln!("muster: warning: {warning}");
    }
    Ok(format!("a Warcraft III map whose script is sound{}", findings.remark))
}

struct Findings {
    warnings: Vec<Diagnostic>,
    lacking_entry_point: Option<&'static str>,
    /// What the verdict leaves open.
    remark: String,
}

/// A map's own copy of a library wins over the install's.
fn examine(
    script: &muster_vfs::Source,
    libraries: &[&str],
    map: Option<&dyn Archive>,
    install: Install,
) -> Result<Findings> {
    let mut sources = Vec::new();
    for library in libraries {
        let member = format!("Scripts/{library}");
        let file = match (map.map(|map| map.find(&member)).transpose()?.flatten(), install) {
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
    let is_whole = sources.len() == libraries.len();
    let script = read(script)?;
    if let Some(common) = sources.first().filter(|_| is_whole) {
        sources.insert(1, library::supplement(common.bytes(), script.bytes()));
    }
    sources.push(script);
    let refusal = |errors: Errors| anyhow!(lines(&errors.0));
    let lacking = |has: &dyn Fn(&str) -> bool| ENTRY_POINTS.into_iter().find(|name| !has(name));

    if is_whole {
        let program = muster_jass::compile(&sources).map_err(refusal)?;
        let remark =
            Lacks::of(&program).to_string().lines().flat_map(|line| ["\n", line]).collect();
        let lacking_entry_point = lacking(&|name| program.function(name).is_some());
        return Ok(Findings { warnings: program.warnings().into(), lacking_entry_point, remark });
    }
    let outline = muster_jass::check_alone(&sources).map_err(refusal)?;
    let remark = match outline.assumed.len() {
        0 => String::new(),
        count => format!(
            ", but for names that only the game's own scripts could declare ({count}); \
             give an install with --data to check those too"
        ),
    };
    let lacking_entry_point = lacking(&|name| outline.functions.iter().any(|it| **it == *name));
    Ok(Findings { warnings: outline.warnings, lacking_entry_point, remark })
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

/// One byte past the limit is enough for the compiler to refuse it.
fn read(file: &muster_vfs::Source) -> Result<Source> {
    Ok(Source::new(file.path(), file.read_up_to(0, MAX_SOURCE_BYTES + 1)?))
}

fn lines(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(ToString::to_string).collect::<Vec<_>>().join("\nmuster: ")
}
