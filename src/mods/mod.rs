//! For authors: `muster mod`, and mods in `muster check` and `muster scenario`.

mod trial;

use std::io::{Write, stdout};

use anyhow::{Context, Result, ensure};
use muster_console::write_atomically;
use muster_mods::{Manifest, catalogue};
pub use trial::{check, run_scenario};

use crate::games::Choice;

/// The files of a new mod. `NAME` stands for its name.
const TEMPLATE: [(&str, &str); 3] = [
    ("mod.ron", include_str!("../../assets/new-mod/mod.ron")),
    ("main.rhai", include_str!("../../assets/new-mod/main.rhai")),
    ("tests/gift.ron", include_str!("../../assets/new-mod/tests/gift.ron")),
];

#[derive(clap::Subcommand)]
pub enum Tool {
    /// Make a small working mod in your mods folder
    New {
        /// Its id: small letters, digits, - and _
        name: String,
        #[command(flatten)]
        game: Choice,
    },
    /// List the mods that are shipped or installed
    List {
        #[command(flatten)]
        game: Choice,
    },
}

impl Tool {
    pub fn run(self) -> Result<()> {
        match self {
            Tool::New { name, game } => create(&name, &game),
            Tool::List { game } => list(&game),
        }
    }
}

fn create(name: &str, choice: &Choice) -> Result<()> {
    ensure!(Manifest::is_name(name), "{name:?} {}", Manifest::NOT_A_NAME);
    let layout = choice.layout();
    if let Some(other) = catalogue::find(&layout, name)? {
        anyhow::bail!("{}: there is a mod of this name already", other.files.path());
    }
    let folder = layout.home_path.unwrap_or_default().join("mods").join(name);
    // The scenario names units of the default game.
    let is_default = choice.game.eq_ignore_ascii_case(crate::games::DEFAULT);
    for (file, text) in TEMPLATE.iter().filter(|(file, _)| is_default || !file.contains('/')) {
        let path = folder.join(file);
        write_atomically(&path, text.replace("NAME", name).as_bytes())
            .with_context(|| path.display().to_string())?;
    }
    let game = if is_default { String::new() } else { format!(" --game {}", choice.game) };
    let folder = folder.display();
    Ok(writeln!(
        stdout(),
        "Made {folder}\n  Edit main.rhai there.\n  Check it: muster check{game} \"{folder}\"\n  \
         Play it:  muster{game} --mod {name}"
    )?)
}

fn list(choice: &Choice) -> Result<()> {
    let layout = choice.layout();
    for name in catalogue::names(&layout) {
        let about = match catalogue::find(&layout, &name).map(|found| found?.manifest) {
            Ok(Some(manifest)) => format!("{:8} {}", manifest.version, manifest.description),
            Ok(None) => "replaces files".to_owned(),
            Err(error) => format!("{error:#}"),
        };
        writeln!(stdout(), "{name:20} {}", about.trim_end())?;
    }
    Ok(())
}
