//! Compiling a map's script with the game's libraries, and saying which natives it needs in vain.

use std::{collections::BTreeSet, fmt, sync::Arc};

use anyhow::{Context, Result, bail, ensure};
use muster_formats::w3map::W3Map;
use muster_jass::{MAX_SOURCE_BYTES, Program, Source};
use muster_vfs::{Archive, FileSystem};

use super::natives;
use crate::mock::scripts::{DECLARATIONS, LIBRARY};

/// What the game calls in a map's script, in this order.
pub const ENTRY_POINTS: [&str; 2] = ["config", "main"];
/// What newer editors write beside their `Blz` natives, and older installs do not declare.
const NEW_NATIVES: [&str; 2] = ["SetEnemyStartLocPrioCount", "SetEnemyStartLocPrio"];
const NEW_CAMERA_FIELDS: [&str; 4] = ["NEARZ", "LOCAL_PITCH", "LOCAL_YAW", "LOCAL_ROLL"];
/// A native with one of these in its name changes only what is seen and heard.
const OF_THE_SENSES: &str = "Sound Music Volume Camera Cine Weather TerrainFog UnitFog Water Sky Color Icon \
    Style Width Preload Lightning Image Ubersplat Animation Blend LookAt Indicator Deform DayNight Hotkey \
    Flash Exploded Occlu TerrainType Interface SpecialEffect Replay";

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
pub fn supplement(common: &[u8], script: &[u8]) -> Source {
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

#[derive(Clone)]
pub(crate) enum Compiled {
    Ready(Arc<Program>),
    /// It may be sound, but needs names that only an install's libraries have.
    NeedsInstall(String),
    Refused(String),
}

impl Compiled {
    /// `files` has the map on top, so that its own copy of a library wins.
    pub fn of(files: &FileSystem, archive: &dyn Archive, map: &W3Map) -> Compiled {
        Compiled::attempt(files, archive, map)
            .unwrap_or_else(|error| Compiled::Refused(format!("{error:#}")))
    }

    fn attempt(files: &FileSystem, archive: &dyn Archive, map: &W3Map) -> Result<Compiled> {
        // One byte past the limit is enough for the compiler to refuse it.
        let read = |file: muster_vfs::Source| {
            Ok((file.path().to_owned(), file.read_up_to(0, MAX_SOURCE_BYTES + 1)?))
        };
        let library = |name: &str, own: &str| match files.open(&format!("Scripts/{name}")) {
            Err(error) if error.is_missing() => Ok((name.to_owned(), own.into())),
            found => found.and_then(read),
        };
        let (common, blizzard) =
            (library("common.j", &DECLARATIONS)?, library("Blizzard.j", LIBRARY)?);
        let script = read(script_of(archive, map)?)?;
        let [first, second, last] =
            [&common, &blizzard, &script].map(|(name, bytes)| Source::new(name, bytes));
        let program = match muster_jass::compile(&[
            first,
            supplement(&common.1, &script.1),
            second,
            last.clone(),
        ]) {
            Ok(program) => program,
            Err(errors)
                if blizzard.1 == LIBRARY.as_bytes()
                    && muster_jass::check_alone(&[last]).is_ok() =>
            {
                return Ok(Compiled::NeedsInstall(errors.0[0].to_string()));
            }
            Err(errors) => bail!(errors),
        };
        if let Some(name) = ENTRY_POINTS.iter().find(|name| program.function(name).is_none()) {
            bail!("{}: there is no function `{name}` that takes nothing", script.0);
        }
        Ok(Compiled::Ready(Arc::new(program)))
    }

    pub fn program(&self) -> Option<Arc<Program>> {
        if let Compiled::Ready(program) = self { Some(program.clone()) } else { None }
    }
}

/// The natives that a script can reach and Muster lacks, the most called first. Each does nothing.
pub struct Lacks<'a> {
    pub of_play: Vec<&'a str>,
    pub of_the_senses: Vec<&'a str>,
}

impl Lacks<'_> {
    pub fn of(program: &Program) -> Lacks<'_> {
        let missing = program.missing_natives(natives::names()).into_iter().map(|(name, _)| name);
        let (of_the_senses, of_play) =
            missing.partition(|name| OF_THE_SENSES.split(' ').any(|it| name.contains(it)));
        Lacks { of_play, of_the_senses }
    }
}

/// A line for each of its lists that is not empty.
impl fmt::Display for Lacks<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lists =
            [("Natives", &self.of_play), ("Natives of picture and sound", &self.of_the_senses)];
        let mut lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        lists.try_for_each(|(sort, names)| {
            writeln!(out, "{sort} that Muster lacks ({}): {}", names.len(), names.join(", "))
        })
    }
}

/// Of the natives that a program declares, how many Muster has, and how many there are.
pub fn coverage(program: &Program) -> [usize; 2] {
    let works = |name: &&str| natives::names().contains(name) || muster_jass::has_native(name);
    [program.natives().filter(works).count(), program.natives().count()]
}
