//! Compiling a map's script with the game's libraries, and saying which natives it needs in vain.

use std::{collections::BTreeSet, fmt, sync::Arc};

use anyhow::{Context, Result, bail, ensure};
use muster_formats::w3map::W3Map;
use muster_jass::{Errors, MAX_SOURCE_BYTES, Program, Source};
use muster_vfs::{Archive, FileSystem};

use super::natives;
use crate::mock::scripts::{DECLARATIONS, LIBRARY};

/// What the game calls in a map's script, in this order.
pub(super) const ENTRY_POINTS: [&str; 2] = ["config", "main"];
/// What newer editors write beside their `Blz` natives, and older installs do not declare.
const NEW_NATIVES: [&str; 2] = ["SetEnemyStartLocPrioCount", "SetEnemyStartLocPrio"];
/// No version that Muster plays from declares it.
const NEWEST_NATIVE: &[u8] = b"BlzCreateUnitWithSkin";
const NEW_CAMERA_FIELDS: [&str; 4] = ["NEARZ", "LOCAL_PITCH", "LOCAL_YAW", "LOCAL_ROLL"];
/// A native with one of these in its name changes only what is seen and heard.
const OF_THE_SENSES: &str = "Sound Music Volume Camera Cine Weather TerrainFog UnitFog Water Sky Color Icon \
    Style Width Lightning Image Ubersplat Animation Blend LookAt Indicator Deform DayNight Hotkey \
    Flash Exploded Occlu TerrainType Interface SpecialEffect Replay LoadDialog UserUI";

/// Of every native that Muster has, as `Name(types) result`.
pub(crate) fn signatures() -> impl Iterator<Item = String> {
    let own = muster_jass::native_names().filter_map(|name| {
        let (takes, returns) = muster_jass::native_signature(name)?;
        Some(format!("{name}({}) {returns}", takes.collect::<Vec<_>>().join(" ")))
    });
    own.chain(
        natives::all()
            .iter()
            .map(|it| format!("{}({}) {}", it.name, it.takes.join(" "), it.returns)),
    )
}

/// A signature as a line of JASS.
pub(crate) fn declaration(signature: &str) -> String {
    let mut parts = signature.split(['(', ')']).map(str::trim);
    let [name, takes, returns] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let takes: Vec<_> =
        takes.split_whitespace().zip(1..).map(|(ty, place)| format!("{ty} p{place}")).collect();
    let takes = takes.join(", ");
    let [takes, returns] = [&*takes, returns].map(|it| if it.is_empty() { "nothing" } else { it });
    format!("constant native {name} takes {takes} returns {returns}\n")
}

fn words_of(script: &[u8]) -> impl Iterator<Item = &[u8]> {
    script
        .split(|&byte| !(byte.is_ascii_alphanumeric() || byte == b'_'))
        .filter(|word| !word.is_empty())
}

/// Declares what a newer editor has written into a script, and an older `common.j` lacks.
fn supplement(common: &[u8], script: &[u8]) -> Source {
    let is_new = |word: &&[u8]| {
        [&b"Blz"[..], b"SetEnemyStart", b"CAMERA_FIELD_"].iter().any(|it| word.starts_with(it))
    };
    let mut wanted: BTreeSet<_> = words_of(script).filter(is_new).collect();
    let pairs = words_of(script).zip(words_of(script).skip(1));
    let own = pairs.filter(|(before, _)| matches!(*before, b"function" | b"native")).map(|it| it.1);
    if !wanted.is_empty() {
        words_of(common).chain(own).for_each(|declared| _ = wanted.remove(declared));
    }
    let mut text = String::from("globals\n");
    for (number, name) in (7..).zip(NEW_CAMERA_FIELDS.map(|it| format!("CAMERA_FIELD_{it}"))) {
        if wanted.contains(name.as_bytes()) {
            text += &format!("constant camerafield {name} = ConvertCameraField({number})\n");
        }
    }
    text += "endglobals\n";
    for signature in signatures() {
        let name = signature.split('(').next().unwrap_or_default();
        if wanted.contains(name.as_bytes())
            && (name.starts_with("Blz") || NEW_NATIVES.contains(&name))
        {
            text += &declaration(&signature);
        }
    }
    Source::new("newer natives", text)
}

/// A map's JASS. Protectors like to move it to the second of the two places where the game looks.
pub fn script_of(archive: &dyn Archive, map: &W3Map) -> Result<muster_vfs::Source> {
    let find = |name: &str| {
        archive
            .find(name)?
            .map_or_else(|| archive.find(&format!("Scripts/{name}")), |it| Ok(Some(it)))
    };
    let (script, path) = (find("war3map.j")?, archive.path());
    let is_lua = map.info.lua || script.is_none() && find("war3map.lua")?.is_some();
    ensure!(!is_lua, "{path}: the map is scripted in Lua, and Muster runs only JASS");
    script.with_context(|| format!("{path}: the map has no script (war3map.j)"))
}

/// Compiles a script on top of `common.j` and `Blizzard.j`. A map may name what they lack, if they
/// are Muster's own or older than its editor.
pub fn link(libraries: &[Source], script: Source, map: Option<&W3Map>) -> Result<Program, Errors> {
    let mut sources = libraries.to_vec();
    let mut may_lack = false;
    if let Some(common) = libraries.first().map(Source::bytes) {
        sources.insert(1, supplement(common, script.bytes()));
        let is_old = || words_of(common).all(|word| word != NEWEST_NATIVE);
        let are_ours = libraries.iter().any(|it| it.bytes() == LIBRARY.as_bytes());
        may_lack = map.is_some_and(|map| are_ours || map.info.has_24_slots() && is_old());
    }
    sources.push(script);
    if may_lack { muster_jass::compile_assuming(&sources) } else { muster_jass::compile(&sources) }
}

/// Fails unless the game could start it.
pub fn check_entry_points(program: &Program, path: &str) -> Result<()> {
    let lacking = ENTRY_POINTS.iter().find(|name| program.function(name).is_none());
    lacking.map_or(Ok(()), |name| bail!("{path}: there is no function `{name}` that takes nothing"))
}

/// One byte past the limit is enough for the compiler to refuse it.
pub fn read(file: &muster_vfs::Source) -> Result<Source> {
    Ok(Source::new(file.path(), file.read_up_to(0, MAX_SOURCE_BYTES + 1)?))
}

/// A map's program, or why it has none.
#[derive(Clone)]
pub(crate) struct Compiled(pub Result<Arc<Program>, String>);

impl Compiled {
    /// `files` has the map on top, so that its own copy of a library wins.
    pub fn of(files: &FileSystem, archive: &dyn Archive, map: &W3Map) -> Compiled {
        let attempt = || {
            let library = |name: &str, own: &str| match files.open(&format!("Scripts/{name}")) {
                Err(error) if error.is_missing() => Ok(Source::new(name, own)),
                found => read(&found?),
            };
            let libraries = [library("common.j", &DECLARATIONS)?, library("Blizzard.j", LIBRARY)?];
            let script = script_of(archive, map)?;
            let program = link(&libraries, read(&script)?, Some(map))?;
            check_entry_points(&program, script.path()).map(|()| Arc::new(program))
        };
        Compiled(attempt().map_err(|error| format!("{error:#}")))
    }

    pub fn program(&self) -> Option<Arc<Program>> {
        self.0.as_ref().ok().cloned()
    }
}

/// What a script needs in vain. Each does nothing, and gives zero.
pub struct Lacks<'a> {
    /// The natives that it can reach, the most called first.
    pub of_play: Vec<&'a str>,
    pub of_the_senses: Vec<&'a str>,
    /// What the libraries at hand do not declare.
    pub undeclared: Vec<&'a str>,
}

impl Lacks<'_> {
    pub fn of(program: &Program) -> Lacks<'_> {
        let undeclared: Vec<_> = program.assumed().filter(|name| !works(name)).collect();
        let missing = program.missing_natives(natives::names()).into_iter().map(|(name, _)| name);
        let (of_the_senses, of_play) = missing
            .filter(|name| undeclared.binary_search(name).is_err())
            .partition(|name| OF_THE_SENSES.split(' ').any(|it| name.contains(it)));
        Lacks { of_play, of_the_senses, undeclared }
    }
}

/// A line for each of its lists that is not empty.
impl fmt::Display for Lacks<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lists = [
            ("Natives that Muster lacks", &self.of_play),
            ("Natives of picture and sound that Muster lacks", &self.of_the_senses),
            ("Names that this common.j and Blizzard.j lack", &self.undeclared),
        ];
        let mut lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        lists.try_for_each(|(sort, names)| {
            writeln!(out, "{sort} ({}): {}", names.len(), names.join(", "))
        })
    }
}

pub(crate) fn works(native: &str) -> bool {
    natives::names().contains(&native) || muster_jass::has_native(native)
}
