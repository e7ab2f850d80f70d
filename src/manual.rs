//! Man pages and shell completions, both made from the command line's own definition.

use std::{
    fs,
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap_complete::Shell;

#[derive(clap::Subcommand)]
pub enum Tool {
    /// Print the script with which a shell completes these commands
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
    /// Write a man page for each command into a folder
    Manpages {
        /// It is made if need be
        folder: PathBuf,
    },
}

impl Tool {
    pub fn run(self, mut program: clap::Command) -> Result<()> {
        match self {
            Tool::Completions { shell } => {
                // The library panics if a write fails, as one to a closed pipe does.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut program, "muster", &mut script);
                Ok(stdout().write_all(&script)?)
            }
            Tool::Manpages { folder } => fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(program, &folder))
                .with_context(|| folder.display().to_string()),
        }
    }
}
