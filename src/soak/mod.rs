//! `muster soak`: many or long matches under the twin test, watched for whatever goes wrong slowly.

mod garbage;
mod memory;
mod trial;

use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use muster_runtime::{Control, Game, Setup};
use trial::Trial;

use crate::games;

#[derive(Args)]
pub struct Soak {
    /// A map to play on; repeatable [default: all that the game lists]
    #[arg(long = "map", value_name = "MAP", num_args = 1..)]
    maps: Vec<String>,
    /// For each start in order: idle, easy, normal or hard
    #[arg(long, value_delimiter = ',', default_value = "hard,hard")]
    players: Vec<Control>,
    /// Each player's faction; the map or the seed picks those left out
    #[arg(long, value_delimiter = ',')]
    factions: Vec<String>,
    /// Play each map with every pair of factions for the first two players
    #[arg(long, conflicts_with = "factions")]
    match_ups: bool,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play each map with this many seeds in a row
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    seeds: u64,
    #[command(flatten)]
    trial: Trial,
    #[command(flatten)]
    game: games::Choice,
}

impl Soak {
    pub fn run(self) -> Result<()> {
        ensure!(self.factions.len() <= self.players.len(), "there are more factions than players");
        let game = self.game.open()?;
        let maps = if self.maps.is_empty() { game.map_files() } else { self.maps.clone() };
        ensure!(!maps.is_empty(), "{} lists no maps; name some with --map", game.title());
        // A wrong name should not turn up after minutes of play.
        maps.iter().try_for_each(|map| game.open_map(map).map(drop))?;
        let casts = self.casts(&*game)?;

        let (mut matches, mut seconds, mut commands, mut loads, mut faulty) = (0, 0, 0, 0, 0);
        for seed in (0..self.seeds).map(|later| self.seed.wrapping_add(later)) {
            for (map, cast) in maps.iter().flat_map(|map| casts.iter().map(move |it| (map, it))) {
                let mut setup = Setup::free_for_all(map, seed, &self.players);
                let entrants = setup.players.iter_mut().zip(cast);
                entrants.for_each(|(it, id)| it.faction = Some(id.clone()));
                let report = self.trial.play(&*game, setup)?;
                writeln!(stdout(), "{}", report.summary)?;
                report.faults.iter().try_for_each(|fault| writeln!(stdout(), "  {fault}"))?;
                matches += 1;
                seconds += u64::from(report.seconds);
                commands += report.commands;
                loads += report.loads;
                faulty += usize::from(!report.faults.is_empty());
            }
        }
        writeln!(
            stdout(),
            "{matches} matches, {} game minutes, {commands} garbage commands, {loads} loads: \
            {faulty} with faults",
            seconds / 60
        )?;
        ensure!(faulty == 0, "{faulty} of {matches} matches had faults");
        Ok(())
    }

    /// The factions of each match on a map.
    fn casts(&self, game: &dyn Game) -> Result<Vec<Vec<String>>> {
        if !self.match_ups {
            return Ok(vec![self.factions.clone()]);
        }
        let all: Vec<_> = game.rules()?.factions.iter().map(|def| def.id.clone()).collect();
        let pairs =
            |one: &String| all.iter().map(|it| vec![one.clone(), it.clone()]).collect::<Vec<_>>();
        Ok(all.iter().flat_map(pairs).collect())
    }
}
