//! Several faults as one error.

use std::fmt::Display;

use anyhow::{Error, Result, anyhow};

/// `main` prints it as a line for each.
pub fn joined(faults: &[impl Display]) -> Error {
    let lines: Vec<_> = faults.iter().map(|fault| format!("{fault:#}")).collect();
    anyhow!(lines.join("\nmuster: "))
}

pub fn ensure_none(faults: &[impl Display]) -> Result<()> {
    if faults.is_empty() { Ok(()) } else { Err(joined(faults)) }
}
