//! `muster bench march`: the worst tick when many groups set out at once, and when a building
//! goes up in their way.

use std::io::{Write, stdout};

use anyhow::{Context, Result};
use muster_map::MAX_SIDE;
use muster_marches::{Marches, broad_field};
use muster_math::{Cell, Pos, Rng};
use muster_mechanics::{
    Action, Cheat, Command, Crowd, Order, Owner, Position, Terms, Unit, Units, Victory, place,
};
use muster_runtime::{Control, Match, Setup};
use muster_sim::SimId;

use super::timing::Ticks;

/// How long each of the two stages is watched.
const TICKS: usize = 200;

#[derive(clap::Args)]
pub struct March {
    /// How many groups get an order
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=5000))]
    groups: u32,
    /// Soldiers in each group
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    size: u32,
    /// The side of the square in the middle of the map where they begin, in cells
    #[arg(long, default_value_t = MAX_SIDE, value_parser = clap::value_parser!(i32).range(1..=MAX_SIDE.into()))]
    camp: i32,
    /// Picks the goals
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl March {
    pub fn run(self) -> Result<()> {
        let mut rng = Rng::new(self.seed);
        let (mut current, groups) = self.muster(&mut rng)?;
        (0..20).for_each(|_| current.advance());
        let place_of = |current: &Match, id| current.world().unit::<Position>(id).map(|it| it.at);
        let mut idle: Vec<_> =
            groups.concat().iter().map(|&id| (id, place_of(&current, id))).collect();
        let units = idle.len();
        let mut command = |action| current.submit(Command { owner: Owner(0), action });
        for units in groups {
            let order = Order::Move(somewhere(&mut rng, MAX_SIDE));
            command(Action::Order { units, order, queued: false });
        }
        let (mut setting_out, mut ticks_to_start) = (Ticks::default(), 0);
        for _ in 0..TICKS {
            ticks_to_start += usize::from(!idle.is_empty());
            setting_out.run_one(&mut current);
            idle.retain(|&(id, at)| place_of(&current, id) == at);
        }

        let kind = *current.rules().factions[0].base;
        let (unit, at) = (Unit { kind, owner: Owner(0) }, thickest(&current));
        let action = Action::Cheat(Cheat::Spawn { unit, at, count: 1 });
        current.submit(Command { owner: Owner(0), action });
        let mut building = Ticks::default();
        (0..TICKS).for_each(|_| building.run_one(&mut current));

        let stages = [("setting_out", setting_out), ("building", building)];
        let mut out = stdout().lock();
        if self.json {
            let mut report = serde_json::json!({"units": units, "ticks_to_start": ticks_to_start});
            for (name, ticks) in stages {
                report[name] = serde_json::json!({
                    "mean_tick_ms": ticks.mean(), "worst_tick_ms": ticks.percentile(100),
                });
            }
            return Ok(writeln!(out, "{report}")?);
        }
        writeln!(out, "{units} units; all are moving after {ticks_to_start} ticks")?;
        for (name, ticks) in stages {
            let (mean, worst) = (ticks.mean(), ticks.percentile(100));
            writeln!(out, "{name}: mean {mean:.3} ms, worst {worst:.3} ms ({:.1}x)", worst / mean)?;
        }
        Ok(())
    }

    fn muster(&self, rng: &mut Rng) -> Result<(Match, Vec<Vec<SimId>>)> {
        let mut setup = Setup::free_for_all("", 0, &[Control::Idle]);
        setup.terms = Terms { victory: Victory::Scripted, cheats: true };
        setup.players[0].start = None;
        let (game, mut groups) = (Marches::shipped(), Vec::new());
        let current = Match::staged(&game, &setup, broad_field(MAX_SIDE), |world| {
            let kind = world.resource::<muster_mechanics::Rules>().kind("pikeman");
            let unit = Unit { kind: kind.context("the rules have no pikeman")?, owner: Owner(0) };
            for _ in 0..self.groups {
                groups.push(place(world, unit, somewhere(rng, self.camp), self.size as usize));
            }
            Ok(())
        })?;
        Ok((current, groups))
    }
}

/// A place in a square in the middle of the map.
fn somewhere(rng: &mut Rng, side: i32) -> Pos {
    let mut along = || (MAX_SIDE - side) / 2 + rng.between(0, side - 1);
    Cell::new(along(), along()).centre()
}

/// Where most units are within a dozen cells.
fn thickest(current: &Match) -> Pos {
    let crowd = current.world().resource::<Crowd>();
    let places = crowd.bodies().iter().map(|body| body.at).step_by(10);
    places.max_by_key(|&at| crowd.near(at, 12 * muster_math::CELL).count()).unwrap_or_default()
}
