//! `muster check`: whether a map, a mission, a rules file, a script, a mod or a folder of them is sound.

mod jass;

use std::{
    io::{Write, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use muster_formats::text;
use muster_runtime::{Control, Game, Match, Mission, Setup};
use muster_starcraft::Starcraft;
use muster_vfs::{name, open_archive, open_path};

use crate::{faults, games, mods};

#[derive(clap::Args)]
pub struct Check {
    /// What to check; the path may lead into an archive
    #[arg(value_name = "FILE|DIR")]
    path: PathBuf,
    #[command(flatten)]
    game: games::Choice,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let modded = mods::check(&self.game, &self.path)?;
        let is_mod = modded.is_some();
        let mut files = vec![self.path.clone()];
        if self.path.is_dir() || is_mod {
            let members =
                open_archive(&self.path)?.members()?.into_iter().map(|member| member.name);
            let is_starcraft = self.game.game.eq_ignore_ascii_case(Starcraft::ID);
            let playable = members.filter(|member| {
                let member = name::fold(member);
                let in_maps =
                    member.split('/').any(|part| part == "maps" || is_mod && part == "tests");
                name::base(&member) == "rules.ron"
                    || name::extension(&member) == "pud"
                    || is_starcraft && matches!(&*name::extension(&member), "scm" | "scx")
                    || jass::is_for(member.as_ref())
                    || name::extension(&member) == "ron" && (in_maps || self.path.ends_with("maps"))
            });
            files = playable.map(|member| self.path.join(member)).collect();
            ensure!(
                is_mod || !files.is_empty(),
                "{}: it holds no rules.ron, no maps and no scripts, and no mod.ron",
                self.path.display()
            );
        }
        let needs_game = !files.iter().all(|file| jass::is_for(file));
        let game = modded.map(Ok).or_else(|| needs_game.then(|| self.game.open())).transpose()?;
        let mut failures = Vec::new();
        for file in &files {
            let verdict = match &game {
                Some(game) if !jass::is_for(file) => check(&self.game, &**game, file),
                _ => jass::check(file, self.game.data.as_deref()),
            };
            match verdict {
                Ok(verdict) => writeln!(stdout(), "{}: {verdict}", file.display())?,
                Err(error) => failures.push(error),
            }
        }
        faults::ensure_none(&failures)
    }
}

fn check(choice: &games::Choice, game: &dyn Game, path: &Path) -> Result<String> {
    let file = open_path(path)?;
    let name =
        path.to_str().with_context(|| format!("{}: the path is not Unicode", path.display()))?;
    if name::extension(file.path()) == "ron" {
        // Its fields tell one sort of RON file from another.
        let fields: serde_json::Value = file.decode(text::parse_ron)?;
        if fields.get("factions").is_some() {
            let rules = muster_runtime::read_rules(&file)?;
            return Ok(format!("rules with {} kinds of unit and building", rules.units.len()));
        }
        if fields.get("expect").is_some() {
            return Ok(format!(
                "a scenario that passes in {} ticks",
                mods::run_scenario(choice, path, None)?
            ));
        }
        if fields.get("script").is_some() {
            let begun = Match::new(game, &Mission::open(game, name)?.setup())?;
            return Ok(format!("a mission for {} players", begun.players().count()));
        }
    }
    let starts = game.open_map(name)?.starts.len();
    ensure!(starts > 0, "{name}: the map has no playable start");
    let begun = Match::new(game, &Setup::free_for_all(name, 0, &vec![Control::Idle; starts]))?;
    let lacks = game.saga().map(|saga| saga.lacks(begun.world())).unwrap_or_default();
    Ok([vec![format!("a map for {starts} players")], lacks].concat().join("\n  "))
}
