//! A folder of saves or of replays, which people know by name.
//!
//! A name may be any text. What a file name cannot hold on some system is written as `%XX`.

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, bail};

const MAX_FILE_STEM: usize = 200;

pub struct Shelf {
    folder: PathBuf,
    extension: &'static str,
}

pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub written: SystemTime,
}

impl Shelf {
    pub fn new(folder: PathBuf, extension: &'static str) -> Self {
        Self { folder, extension }
    }

    /// Newest first.
    pub fn entries(&self) -> Vec<Entry> {
        let entry = |file: fs::DirEntry| {
            let path =
                Some(file.path()).filter(|path| self.has_extension(path) && path.is_file())?;
            let name = unescape(&path.file_stem()?.to_string_lossy());
            Some(Entry { name, written: path.metadata().ok()?.modified().ok()?, path })
        };
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut entries: Vec<_> = files.filter_map(entry).collect();
        entries.sort_by(|a, b| (b.written, &b.name).cmp(&(a.written, &a.name)));
        entries
    }

    /// The entry with this name, in this letter case if there is one and else in any.
    pub fn entry(&self, name: &str) -> Option<Entry> {
        let entries = self.entries().into_iter();
        let alike = entries.filter(|entry| entry.name.to_lowercase() == name.to_lowercase());
        alike.min_by_key(|entry| entry.name != name)
    }

    /// The file to read for a name on the shelf or a path on disk.
    pub fn find(&self, name: &str) -> Result<PathBuf> {
        let on_disk = || Some(PathBuf::from(name)).filter(|path| path.exists());
        self.entry(name).map(|entry| entry.path).or_else(on_disk).with_context(|| self.lacks(name))
    }

    /// The file to write for a name. One that is absolute, or has the extension, is a path.
    pub fn place(&self, name: &str) -> Result<PathBuf> {
        if let Some(entry) = self.entry(name) {
            return Ok(entry.path);
        }
        if Path::new(name).is_absolute() || self.has_extension(Path::new(name)) {
            return Ok(name.into());
        }
        let stem = escape(name);
        if name.trim().is_empty() || stem.len() > MAX_FILE_STEM {
            bail!("a name takes from 1 to {MAX_FILE_STEM} bytes");
        }
        Ok(self.folder.join(format!("{stem}.{}", self.extension)))
    }

    /// `stem` and a number higher than that of any entry with this stem. It is never taken for a
    /// path, whatever a map calls itself.
    pub fn unused_name(&self, stem: &str) -> String {
        let is_path = Path::new(stem).is_absolute();
        let stem = if is_path { &stem.replace(['/', '\\'], "_") } else { stem };
        let number = |entry: Entry| {
            let name = entry.name.to_lowercase();
            name.strip_prefix(&stem.to_lowercase())?.trim().parse::<u32>().ok()
        };
        let highest = self.entries().into_iter().filter_map(number).max();
        format!("{stem} {}", u64::from(highest.unwrap_or(0)) + 1)
    }

    /// Of `stem 1` to `stem count`, the first that is free, or else the oldest.
    pub fn rotating_name(&self, stem: &str, count: i64) -> String {
        let names = (1..=count).map(|number| format!("{stem} {number}"));
        names.min_by_key(|name| self.entry(name).map(|entry| entry.written)).unwrap_or_default()
    }

    pub fn delete(&self, name: &str) -> Result<()> {
        let path = self.entry(name).with_context(|| self.lacks(name))?.path;
        fs::remove_file(&path).with_context(|| path.display().to_string())
    }

    fn lacks(&self, name: &str) -> String {
        let entries = self.entries();
        let hint = muster_console::did_you_mean(name, entries.iter().map(|entry| &*entry.name));
        format!("{name}: no such {} in {}{hint}", self.extension, self.folder.display())
    }

    fn has_extension(&self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(self.extension))
    }
}

fn escape(name: &str) -> String {
    let device = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let device = device.trim_end_matches(|c: char| c.is_ascii_digit());
    let reserved =
        name.starts_with('.') || ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device);
    let spell = |(at, c): (usize, char)| {
        if c.is_ascii_control() || "%<>:\"/\\|?*".contains(c) || (at == 0 && reserved) {
            format!("%{:02X}", u32::from(c))
        } else {
            c.to_string()
        }
    };
    name.char_indices().map(spell).collect()
}

fn unescape(stem: &str) -> String {
    let mut parts = stem.split('%');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |name, part| {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(code) => format!("{name}{}{}", char::from(code), &part[2..]),
            None => format!("{name}%{part}"),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_stays_in_the_folder_and_is_listed_as_it_was_given() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf::new(folder.path().into(), "save");
        for name in ["../up", "a/b\\c", "50%41 done?", "NUL", "com1.x", ".", "v1.2", "Битва; quit"]
        {
            let path = shelf.place(name).unwrap();
            assert_eq!(path.parent(), Some(folder.path()), "{name}");
            fs::write(&path, "").unwrap();
            assert_eq!(shelf.entry(&name.to_uppercase()).unwrap().name, name);
        }
        assert!(shelf.place(" ").is_err() && shelf.place(&"x".repeat(300)).is_err());
        assert_eq!(shelf.place("out/a.save").unwrap(), Path::new("out/a.save"));
    }

    #[test]
    fn a_map_that_is_named_like_a_path_is_recorded_on_the_shelf() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf::new(folder.path().into(), "replay");
        for _ in 0..2 {
            let path = shelf.place(&shelf.unused_name("/// Arena ///")).unwrap();
            assert_eq!(path.parent(), Some(folder.path()));
            fs::write(path, "").unwrap();
        }
        assert_eq!(shelf.entries().len(), 2);
    }
}
