//! `muster tournament`: seeded duels, each played from both sides.

use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::ProgressIterator;
use muster_mechanics::Outcome;
use muster_runtime::{Control, Game, Match, Setup};
use muster_view::face::clock;
use serde::Serialize;

use crate::games;

#[derive(Args)]
pub struct Tournament {
    /// Two of idle, easy, normal and hard
    #[arg(long, value_delimiter = ',', required = true)]
    players: Vec<Control>,
    /// A map to play on; repeatable [default: the game's own]
    #[arg(long = "map", value_name = "MAP", num_args = 1..)]
    maps: Vec<String>,
    /// Every second match is the one before it with the starts swapped
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    matches: u32,
    /// The seed of the first two matches; each further pair takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Game minutes after which a match counts as unfinished
    #[arg(long, default_value_t = 45, value_parser = clap::value_parser!(u32).range(1..=1440))]
    minutes: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: games::Choice,
}

#[derive(Serialize)]
struct Duel {
    map: String,
    seed: u64,
    /// The second player took the first start.
    swapped: bool,
    factions: [String; 2],
    /// An index into `--players`.
    winner: Option<usize>,
    finished: bool,
    seconds: u32,
}

#[derive(Serialize)]
struct Results {
    players: Vec<Wins>,
    factions: Vec<Wins>,
    finished: usize,
    median_seconds: u32,
    longest_seconds: u32,
    matches: Vec<Duel>,
}

#[derive(Serialize)]
struct Wins {
    name: String,
    wins: usize,
    played: usize,
}

impl Tournament {
    pub fn run(self) -> Result<()> {
        let Tournament { players, mut maps, matches, seed, minutes, json, game } = self;
        ensure!(players.len() == 2, "a tournament is between two players, such as hard,normal");
        let game = game.open()?;
        if maps.is_empty() {
            let own = if game.maps().is_empty() { &["random:2:1"] } else { game.maps() };
            maps.extend(own.iter().map(|&map| map.to_owned()));
        }
        // A wrong name should not turn up after minutes of play.
        maps.iter().try_for_each(|map| game.open_map(map).map(drop))?;
        let factions: Vec<_> = game.rules()?.factions.iter().map(|def| def.id.clone()).collect();
        let duels = (0..matches as usize).progress().map(|index| {
            let (pair, swapped) = (index / 2, index % 2 == 1);
            // Each round of the maps moves both players on to the next faction.
            let first = pair / maps.len() + pair % maps.len();
            let mut duel = Duel {
                map: maps[pair % maps.len()].clone(),
                seed: seed.wrapping_add(pair as u64),
                swapped,
                factions: [0, 1].map(|slot| factions[(first + slot) % factions.len()].clone()),
                winner: None,
                finished: false,
                seconds: 0,
            };
            duel.play(&*game, &players, minutes).map(|()| duel)
        });
        let results = Results::of(duels.collect::<Result<_>>()?, &players, &factions);
        match json {
            true => Ok(writeln!(stdout(), "{}", serde_json::to_string(&results)?)?),
            false => results.print(minutes),
        }
    }
}

impl Duel {
    fn play(&mut self, game: &dyn Game, players: &[Control], minutes: u32) -> Result<()> {
        let mut setup = Setup::free_for_all(&self.map, self.seed, players);
        for (slot, entrant) in setup.players.iter_mut().enumerate() {
            entrant.faction = Some(self.factions[slot].clone());
            entrant.start = Some(slot ^ usize::from(self.swapped));
        }
        let mut current = Match::new(game, &setup)?;
        let rate = current.rules().ticks_per_second;
        while current.tick() / rate < 60 * minutes && current.outcome() == Outcome::Open {
            current.advance();
        }
        self.winner = current.winner().map(|owner| owner.index());
        self.finished = current.outcome() != Outcome::Open;
        self.seconds = current.tick() / rate;
        Ok(())
    }
}

impl Results {
    fn of(matches: Vec<Duel>, players: &[Control], factions: &[String]) -> Results {
        let wins = |name: String, is: &dyn Fn(&Duel, usize) -> bool| Wins {
            name,
            wins: matches.iter().filter(|it| it.winner.is_some_and(|slot| is(it, slot))).count(),
            played: matches.iter().filter(|duel| is(duel, 0) || is(duel, 1)).count(),
        };
        let player = |(own, it): (usize, &Control)| wins(it.to_string(), &|_, slot| slot == own);
        let faction = |id: &String| wins(id.clone(), &|duel, slot| duel.factions[slot] == *id);
        let mut lengths: Vec<_> = matches.iter().map(|duel| duel.seconds).collect();
        lengths.sort_unstable();
        Results {
            players: players.iter().enumerate().map(player).collect(),
            factions: factions.iter().map(faction).collect(),
            finished: matches.iter().filter(|duel| duel.finished).count(),
            median_seconds: lengths[lengths.len() / 2],
            longest_seconds: lengths[lengths.len() - 1],
            matches,
        }
    }

    fn print(&self, minutes: u32) -> Result<()> {
        let mut out = stdout().lock();
        for Wins { name, wins, played } in self.players.iter().chain(&self.factions) {
            writeln!(out, "{name:<8} won {wins} of {played} ({}%)", 100 * wins / played.max(&1))?;
        }
        let (median, longest) = (clock(self.median_seconds), clock(self.longest_seconds));
        let ended = format!("{} of {} ended", self.finished, self.matches.len());
        writeln!(out, "{ended} within {minutes} minutes; median {median}, longest {longest}")?;
        for Duel { map, seed, swapped, factions, .. } in
            self.matches.iter().filter(|duel| !duel.finished)
        {
            let (sides, factions) = (if *swapped { ", swapped" } else { "" }, factions.join(","));
            writeln!(out, "unfinished: {map}, seed {seed}, {factions}{sides}")?;
        }
        Ok(())
    }
}
