//! Bakes the art and sound that ship with Muster.

mod art;
mod font;
mod mock;
mod oven;
mod skin;
mod sound;
mod studio;
mod terrain;

use anyhow::Result;
use clap::Parser;

use oven::Oven;

#[derive(Parser)]
enum Task {
    /// Write the game's art and sound into assets
    Bake {
        /// Bake only the jobs whose names contain one of these, such as terrain, crown or serf
        filters: Vec<String>,
    },
    /// Draw a map with the baked terrain
    Survey(terrain::Survey),
    /// Lay baked sprites out on one picture
    Contact(art::Contact),
    /// Write an install of a retail game, made of our own art
    MockInstall(mock::MockInstall),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bake { filters } => bake(&Oven::new(filters)),
        Task::Contact(contact) => contact.draw(&Oven::new(Vec::new())),
        Task::MockInstall(install) => install.write(),
        Task::Survey(survey) => survey.draw(&Oven::new(Vec::new())),
    }
}

fn bake(oven: &Oven) -> Result<()> {
    art::bake(oven)?;
    let jobs: &[(&str, fn(&Oven) -> Result<()>)] = &[
        ("terrain", terrain::bake),
        ("skin", skin::bake),
        ("sound", sound::bake_effects),
        ("music", sound::bake_music),
        ("stand-ins", mock::warcraft3::bake),
    ];
    jobs.iter().filter(|(name, _)| oven.wants(name)).try_for_each(|(_, job)| job(oven))
}
