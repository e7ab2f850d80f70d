//! The `muster` binary: the command line, the list of games, and the wiring between them.

mod bench;
mod check;
mod faults;
mod files;
mod games;
mod manual;
mod maps;
mod matches;
mod mods;
mod network;
mod play;
mod soak;
mod tournament;

use std::{env, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};

#[derive(Parser)]
#[command(name = "muster", version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    tool: Option<Tool>,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Subcommand)]
enum Tool {
    #[command(flatten)]
    Files(files::Tool),
    /// Time the code that matches run
    #[command(subcommand)]
    Bench(bench::Bench),
    /// Say what each start of a map has, or write the map as text
    Map(maps::Survey),
    #[command(flatten)]
    Matches(matches::Tool),
    #[command(flatten)]
    Network(network::Tool),
    /// Play many or long matches, and report panics, divergence, stuck units and leaks
    Soak(soak::Soak),
    /// Play many matches between two computer players, and count who wins
    Tournament(tournament::Tournament),
    /// Check a map, a rules file, a scenario, a JASS script, a mod, or a folder of them
    Check(check::Check),
    /// Begin a mod of your own, or list those that there are
    #[command(subcommand)]
    Mod(mods::Tool),
    #[command(flatten)]
    Manual(manual::Tool),
}

impl Tool {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Tool::Files(tool) => tool.run(),
            Tool::Bench(bench) => bench.run(),
            Tool::Map(survey) => survey.run(),
            Tool::Matches(tool) => tool.run(),
            Tool::Network(tool) => tool.run(),
            Tool::Soak(soak) => soak.run(),
            Tool::Tournament(tournament) => tournament.run(),
            Tool::Check(check) => check.run(),
            Tool::Mod(tool) => tool.run(),
            Tool::Manual(tool) => tool.run(Cli::command()),
        }
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(status) => status,
        Err(error) => {
            eprintln!("muster: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> anyhow::Result<ExitCode> {
    // A tool's arguments are all its own, even those that begin with a plus.
    let names_a_tool =
        env::args_os().nth(1).is_some_and(|word| Cli::command().find_subcommand(word).is_some());
    let (arguments, commands) = match names_a_tool {
        true => (env::args_os().map(play::respell).collect(), Vec::new()),
        false => play::split_arguments(env::args_os()),
    };
    match Cli::parse_from(arguments) {
        Cli { tool: Some(tool), .. } => tool.run().map(|()| ExitCode::SUCCESS),
        Cli { play, .. } => play.run(commands),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unexplained(command: &clap::Command) -> Vec<String> {
        let bare = command.get_arguments().filter(|it| it.get_help().is_none());
        let bare = bare.map(|it| format!("{command} {}", it.get_id()));
        bare.chain(command.get_subcommands().flat_map(unexplained)).collect()
    }

    #[test]
    fn the_help_and_the_man_pages_explain_every_argument() {
        assert_eq!(unexplained(&Cli::command()), [""; 0]);
    }
}
