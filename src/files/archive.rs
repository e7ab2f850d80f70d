use std::fs::{self, File};
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use muster_vfs::{Archive, Source, name, open_archive};

const PIECE_BYTES: usize = 4 << 20;

#[derive(clap::Subcommand)]
pub enum Action {
    /// List the members' names
    Ls {
        /// The archive
        file: PathBuf,
        /// Put each member's size in bytes before its name
        #[arg(long, short)]
        long: bool,
    },
    /// Write one member's bytes to standard output
    Cat {
        /// The archive
        file: PathBuf,
        /// Its name there, in any letter case
        member: String,
    },
    /// Write every member into a folder
    Extract {
        /// The archive
        file: PathBuf,
        /// The folder to write to
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

impl Action {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Action::Ls { file, long } => {
                for member in open_archive(&file)?.members()? {
                    let size = if long { format!("{:>10} ", member.size) } else { String::new() };
                    writeln!(stdout(), "{size}{}", member.name.replace(char::is_control, "?"))?;
                }
                Ok(())
            }
            Action::Cat { file, member } => copy(&open_archive(&file)?.open(&member)?, stdout()),
            Action::Extract { file, out } => {
                let (archive, mut failed) = (open_archive(&file)?, 0);
                for member in archive.members()? {
                    if let Err(error) = extract(&*archive, &member.name, &out) {
                        eprintln!("muster: {error:#}");
                        failed += 1;
                    }
                }
                ensure!(failed == 0, "{}: members not extracted: {failed}", file.display());
                Ok(())
            }
        }
    }
}

/// A member that fails leaves no part of itself behind.
fn extract(archive: &dyn Archive, member: &str, out: &Path) -> anyhow::Result<()> {
    let (source, path) = (archive.open(member)?, out.join(name::safe_path(member)));
    let file =
        fs::create_dir_all(path.parent().unwrap_or(out)).and_then(|()| File::create_new(&path));
    copy(&source, file.with_context(|| path.display().to_string())?).inspect_err(|_| {
        _ = fs::remove_file(&path);
    })
}

fn copy(source: &Source, mut to: impl Write) -> anyhow::Result<()> {
    for offset in (0..source.size()).step_by(PIECE_BYTES) {
        to.write_all(&source.read_up_to(offset, PIECE_BYTES)?)?;
    }
    Ok(to.flush()?)
}
