use std::path::Path;
use std::sync::Arc;

use muster_formats::Error as Malformed;

use crate::mpq::{self, ENGLISH, Mpq};

use crate::war::{self, War};
use crate::{Cause, Error, Folder, MAX_DEPTH, Result, Source, iso, name, pk3};

const NOT_AN_ARCHIVE: Malformed = Malformed::WrongKind("an archive");

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Folder,
    Mpq,
    War,
    Pk3,
    Iso,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Member {
    pub name: String,
    pub size: u64,
}

/// Something that holds files by name.
pub trait Archive: Send + Sync {
    fn kind(&self) -> Kind;

    /// The way to this archive, through any that hold it.
    fn path(&self) -> &str;

    /// Every member, in an order that does not vary.
    fn members(&self) -> Result<Vec<Member>>;

    fn contains(&self, name: &str) -> bool;

    /// `None` if there is no such member.
    fn find(&self, name: &str) -> Result<Option<Source>>;

    /// Opens a member. The name may lead on through archives inside this one.
    fn open(&self, name: &str) -> Result<Source> {
        open_member(self, name)
    }
}

pub(crate) fn open_member(archive: &(impl Archive + ?Sized), name: &str) -> Result<Source> {
    let missing = || Error::new(format!("{}/{name}", archive.path()), Cause::Missing);
    descend(name, MAX_DEPTH, &|name| archive.find(name))?.ok_or_else(missing)
}

/// Looks a name up, and failing that, looks for its rest in an archive that its start names.
pub(crate) fn descend(
    name: &str,
    depth: usize,
    find: &dyn Fn(&str) -> Result<Option<Source>>,
) -> Result<Option<Source>> {
    if let Some(source) = find(name)? {
        return Ok(Some(source));
    }
    for (slash, _) in name.match_indices(['/', '\\']).take(MAX_DEPTH) {
        if let Some(source) = find(&name[..slash])? {
            let too_deep = || source.error(Malformed::invalid("archives nest too deep"));
            let depth = depth.checked_sub(1).ok_or_else(too_deep)?;
            let inner = source.into_archive()?;
            return descend(&name[slash + 1..], depth, &|name| inner.find(name));
        }
    }
    Ok(None)
}

/// Opens a file by a path that may lead on into archives, as `cd.iso/install.exe/readme.txt` does.
pub fn open_path(path: &Path) -> Result<Source> {
    match path.ancestors().skip(1).find(|outer| outer.is_file()) {
        None => Source::file(path),
        Some(outer) => {
            let member = path.strip_prefix(outer).unwrap_or(path).to_string_lossy();
            Source::file(outer)?.into_archive()?.open(&member)
        }
    }
}

/// Opens a folder, or an archive by a path as [`open_path`] takes it.
pub fn open_archive(path: &Path) -> Result<Arc<dyn Archive>> {
    if path.is_dir() { Ok(Arc::new(Folder::new(path))) } else { open_path(path)?.into_archive() }
}

impl Source {
    /// Recognises an archive by its content, and reads its tables.
    pub fn into_archive(self) -> Result<Arc<dyn Archive>> {
        self.recognise().map_err(|cause| self.error(cause))
    }

    fn recognise(&self) -> Result<Arc<dyn Archive>, Cause> {
        // A protected map may start with anything, and the other kinds may hold an MPQ.
        if !mpq::is_map(self.path()) {
            let start = self.read_up_to(0, 4).map_err(|error| error.cause)?;
            if start == war::MAGIC {
                return Ok(Arc::new(War::new(self.clone())?));
            } else if start.starts_with(b"PK") {
                return Ok(Arc::new(pk3::open(self)?));
            } else if start != mpq::MAGIC
                && let Some(disc) = iso::open(self)?
            {
                return Ok(Arc::new(disc));
            }
        }
        match Mpq::search(self.clone(), ENGLISH)? {
            Some(mpq) => Ok(Arc::new(mpq)),
            // A zip file is found from its end, so it too may follow a program.
            None => Ok(Arc::new(pk3::open(self).or(Err(NOT_AN_ARCHIVE))?)),
        }
    }

    /// What follows the last dot in the name, in lower case.
    pub fn extension(&self) -> String {
        name::extension(self.path())
    }
}

impl Error {
    pub fn is_not_an_archive(&self) -> bool {
        matches!(&self.cause, Cause::Malformed(cause) if *cause == NOT_AN_ARCHIVE)
    }
}
