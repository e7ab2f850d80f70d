//! Scripts, places in them, and what there is to say about those places.

use std::{fmt, sync::Arc};

pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A script. It is bytes, since maps keep their strings in whatever encoding their author had.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) name: Arc<str>,
    pub(crate) bytes: Arc<[u8]>,
}

impl Source {
    pub fn new(name: &str, bytes: impl AsRef<[u8]>) -> Source {
        Source { name: name.into(), bytes: bytes.as_ref().into() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Reads the script up to there, so it is for the few places that are reported.
    pub(crate) fn place(&self, offset: usize) -> Place {
        let before = &self.bytes[..offset];
        let before = before.strip_prefix(BYTE_ORDER_MARK).unwrap_or(before);
        let pairs = before.windows(2).filter(|pair| pair == b"\r\n").count();
        let lines = || before.rsplit(|byte| b"\r\n".contains(byte));
        let last = String::from_utf8_lossy(lines().next().unwrap_or_default());
        let (line, column) = (lines().count() - pairs, last.chars().count() + 1);
        Place { file: self.name.clone(), line, column }
    }
}

/// Lines and columns count from one, and a column is a character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}:{}", self.file, self.line, self.column)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
pub struct Diagnostic {
    pub place: Place,
    pub message: String,
}

/// Why scripts were refused. It prints a line for each reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Errors(pub Vec<Diagnostic>);
