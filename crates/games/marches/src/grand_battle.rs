//! Two endless armies on a broad field. Whoever falls is replaced at home.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use bevy_app::App;
use bevy_ecs::prelude::*;
use muster_map::{Climate, Ground, Map};
use muster_math::{Area, Cell, Grid, Rng};
use muster_mechanics::{
    Event, Events, Order, Owner, Players, Routes, Rules, Terms, Unit, Victory, order_units, spawn,
};
use muster_runtime::{Control, Game, Match, Opening, Setup};
use muster_sim::{Phase, RegisterState, SimId};
use serde::{Deserialize, Serialize};

const SIDE: i32 = 512;
const MOST_UNITS: u32 = 150_000;
/// Cells from the middle of the field to each front rank.
const NO_MANS_LAND: i32 = 12;
/// Files that march as one company, on one flow field.
const COMPANY: i32 = 16;
const CELLS_PER_COPSE: i32 = 291;
/// The option of a set-up that asks for this battle, with so many units.
const UNITS: &str = "grand_battle";
/// Each side's faction, its foot and its archers.
const ARMIES: [[&str; 3]; 2] =
    [["crown", "pikeman", "crossbowman"], ["briar", "thornguard", "slinger"]];

/// Where each soldier came from, and where its company is going.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Levy(BTreeMap<SimId, Post>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Post {
    home: Cell,
    goal: Cell,
}

pub(crate) fn install(app: &mut App) {
    app.init_saved::<Levy>("levy");
    app.add_systems(Phase::Deaths, replace_the_fallen.after(muster_mechanics::Burial));
}

/// The battle with nobody in command.
pub fn grand_battle(game: &dyn Game, units: u32) -> Result<Match> {
    Match::new(game, &setup(units))
}

pub(crate) fn setup(units: u32) -> Setup {
    let mut setup = Setup::free_for_all("", 0, &[Control::Idle; 2]);
    setup.terms = Terms { victory: Victory::Scripted, ..Terms::default() };
    setup.options.insert(UNITS.into(), units.to_string());
    for (entrant, [faction, ..]) in setup.players.iter_mut().zip(ARMIES) {
        (entrant.faction, entrant.start) = (Some(faction.to_owned()), None);
    }
    setup
}

/// None unless the set-up asks for this battle.
pub(crate) fn opening(game: &dyn Game, setup: &Setup) -> Option<Result<Opening<'static>>> {
    let units = setup.options.get(UNITS)?.parse().ok().filter(|it| (2..=MOST_UNITS).contains(it));
    let open = || {
        let units = units.with_context(|| format!("a battle takes 2 to {MOST_UNITS} units"))?;
        ensure!(setup.players.len() == ARMIES.len(), "a battle takes two sides");
        let populate = Box::new(move |world: &mut World| deploy(world, units as i32));
        Ok(Opening { setup: setup.clone(), rules: game.rules()?, map: broad_field(SIDE), populate })
    };
    Some(open())
}

/// Grass, strewn with copses and boulders.
pub fn broad_field(side: i32) -> Map {
    let (mut ground, mut rng) = (Grid::filled(side, side, Ground::Grass), Rng::new(1));
    for _ in 0..side * side / CELLS_PER_COPSE {
        let corner = Cell::new(rng.between(0, side - 5), rng.between(0, side - 5));
        let obstacle = if rng.below(3) == 0 { Ground::Rock } else { Ground::Forest };
        let copse = Area::new(corner, rng.between(2, 4), rng.between(2, 4));
        copse.cells().for_each(|cell| ground[cell] = obstacle);
    }
    Map {
        name: "Grand Battle".into(),
        description: String::new(),
        climate: Climate::Summer,
        ground,
        starts: Vec::new(),
        mines: Vec::new(),
    }
}

fn deploy(world: &mut World, count: i32) -> Result<()> {
    let rules = world.resource::<Rules>().clone();
    let controls: Vec<_> = world.resource::<Setup>().players.iter().map(|it| it.control).collect();
    for ((_, player), control) in world.resource_mut::<Players>().iter_mut().zip(controls) {
        // A person has come to see it all.
        (player.home, player.sees_all) =
            (Cell::new(SIDE / 2, SIDE / 2), control == Control::Person);
    }
    let ranks = (count / 800 + 1).max(10);
    let files = count / 2 / ranks + 1;
    for soldier in 0..count {
        let (place, side) = (soldier / 2, soldier % 2);
        let (flank, y) = (2 * side - 1, (SIDE - files) / 2 + place % files);
        let home = Cell::new(SIDE / 2 + flank * (NO_MANS_LAND + place / files), y);
        let goal = Cell::new(
            SIDE / 2 - flank * (NO_MANS_LAND + ranks),
            y / COMPANY * COMPANY + COMPANY / 2,
        );
        let id = ARMIES[side as usize][if place % 5 == 0 { 2 } else { 1 }];
        let kind = rules.kind(id).with_context(|| format!("the rules have no {id}"))?;
        enlist(world, Unit { kind, owner: Owner(side as u8) }, Post { home, goal });
    }
    Ok(())
}

fn enlist(world: &mut World, unit: Unit, post: Post) -> Option<()> {
    let mover = world.resource::<Rules>()[unit.kind].mover();
    let at = world.resource::<Routes>().nearest_fit(mover, post.home.centre())?;
    let id = spawn(world, unit, at)?;
    world.resource_mut::<Levy>().0.insert(id, post);
    order_units(world, vec![id], Order::AttackMove(post.goal.centre()), false);
    Some(())
}

fn replace_the_fallen(world: &mut World) {
    let died = |event: &Event| if let Event::Died { who, .. } = *event { Some(who) } else { None };
    for who in world.resource::<Events>().0.iter().filter_map(died).collect::<Vec<_>>() {
        if let Some(post) = world.resource_mut::<Levy>().0.remove(&who.id) {
            enlist(world, Unit { kind: who.kind, owner: who.owner }, post);
        }
    }
}
