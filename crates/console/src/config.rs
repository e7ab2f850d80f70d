//! Reading and writing config files.

use std::{
    fs, io,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use crate::{
    Console, Origin,
    console::{Script, Words},
    syntax::{self, always_quote},
    write_atomically,
};

const MAX_CONFIG_BYTES: u64 = 1 << 20;

pub(crate) fn statements(path: &Path, bytes: &[u8]) -> Result<Vec<(Words, Origin)>, String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(format!("{}: not a text file", path.display()));
    }
    let path: Arc<Path> = path.into();
    let garbled: Vec<_> =
        syntax::lines(&text).map(|line| line.contains(char::REPLACEMENT_CHARACTER)).collect();
    let located = syntax::parse(&text).into_iter().map(|syntax::Statement { line, words }| {
        let words = words.and_then(|words| {
            if garbled[line - 1] && words.concat().contains(char::REPLACEMENT_CHARACTER) {
                return Err("this line is not UTF-8; save the file as UTF-8".to_owned());
            }
            Ok(words)
        });
        (words, Origin::File { path: path.clone(), line })
    });
    Ok(located.collect())
}

pub(crate) fn read(path: &Path) -> Result<Vec<(Words, Origin)>, String> {
    let read = || {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("not a file"));
        }
        if metadata.len() > MAX_CONFIG_BYTES {
            return Err(io::Error::other("a config may hold at most 1 MiB"));
        }
        fs::read(path)
    };
    statements(path, &read().map_err(|cause| format!("{}: {cause}", path.display()))?)
}

pub(crate) fn run_file(path: &Path, script: &mut Script) -> Result<(), String> {
    let identity = fs::canonicalize(path).unwrap_or(path.into());
    script.expand(format!("exec {}", identity.display()), read(path)?)
}

/// Finds `name` under `folder` as Windows would: in any letter case, with either kind of slash.
pub(crate) fn locate(folder: &Path, name: &str) -> Option<PathBuf> {
    let step = |folder: PathBuf, part: Component| {
        let exact = folder.join(part);
        let like =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(part));
        let folded =
            || fs::read_dir(&folder).ok()?.flatten().map(|entry| entry.path()).filter(like).min();
        if exact.exists() { Some(exact) } else { folded() }
    };
    let exact = Some(folder.join(name)).filter(|path| path.exists());
    exact.or_else(|| {
        Path::new(&name.replace('\\', "/")).components().try_fold(folder.to_owned(), step)
    })
}

impl Console {
    /// Looks beside the file that asks, then in the user's folder, then in the current one.
    pub(crate) fn find_config(&self, name: &str, origin: &Origin) -> Result<PathBuf, String> {
        let beside = match origin {
            Origin::File { path, .. } => path.parent(),
            _ => None,
        };
        let names = [name.to_owned(), format!("{name}.cfg")];
        let folders = beside.into_iter().chain([self.folder.as_path(), Path::new(".")]);
        let mut found =
            folders.flat_map(|folder| names.iter().filter_map(|name| locate(folder, name)));
        found
            .find(|path| !path.is_dir())
            .ok_or_else(|| format!("{name}: no such config in {}", self.folder.display()))
    }

    /// Rewrites the generated config, and returns its path. One that did not load cleanly is first
    /// copied to `NAME.bak`, since the rewrite drops whatever could not be understood.
    pub fn write_config(&mut self) -> Result<PathBuf, String> {
        let path = self.config.clone().ok_or("no config has been loaded")?;
        if self.config_is_faulty && path.is_file() {
            let backup = path.with_added_extension("bak");
            fs::read(&path)
                .and_then(|bytes| write_atomically(&backup, &bytes))
                .map_err(|cause| format!("{}: {cause}", backup.display()))?;
            self.config_is_faulty = false;
        }
        self.write_config_to(&path)
    }

    pub(crate) fn write_config_to(&self, path: &Path) -> Result<PathBuf, String> {
        let mut lines =
            vec!["// Muster rewrites this file. Put your own lines in autoexec.cfg.".to_owned()];
        let archived = self.cvars.iter().filter(|cvar| cvar.archived);
        lines.extend(
            archived.map(|cvar| format!("seta {} {}", cvar.name, always_quote(cvar.value()))),
        );
        lines.extend(
            self.aliases.iter().map(|(name, text)| format!("alias {name} {}", always_quote(text))),
        );
        // No `unbindall`: keys that a later release adds must reach the player.
        let removed =
            self.binds.shipped().filter(|(stroke, _)| !self.binds.table.contains_key(stroke));
        lines.extend(removed.map(|(stroke, _)| format!("unbind {stroke}")));
        lines.extend(
            self.binds
                .iter()
                .map(|(stroke, script)| format!("bind {stroke} {}", always_quote(script))),
        );
        write_atomically(path, (lines.join("\n") + "\n").as_bytes())
            .map_err(|cause| format!("{}: {cause}", path.display()))?;
        Ok(path.to_owned())
    }
}
