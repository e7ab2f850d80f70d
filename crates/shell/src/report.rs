//! The score screen's figures.

use bevy_ecs::world::World;
use muster_mechanics::{Battlefield, History, Outcome, Owner, Player, Players, Rules, Sample};
use muster_view::face::{Report, Standing};

const GRAPHS: [(&str, fn(&Sample) -> u32); 4] = [
    ("Army", |sample| sample.army.unsigned_abs()),
    ("Workers", |sample| sample.workers),
    ("Gathered", |sample| sample.gathered.unsigned_abs()),
    ("Kills", |sample| sample.kills),
];

/// Whether a player has won, once that is settled for them. A fallen ally shares in a victory.
pub fn verdict(world: &World, owner: Owner) -> Option<bool> {
    let player = world.resource::<Players>().get(owner)?;
    match *world.resource::<Outcome>() {
        Outcome::Won { team } => Some(team == player.team),
        Outcome::Drawn => Some(false),
        Outcome::Open => player.defeated.then_some(false),
    }
}

pub fn report(world: &World, person: Option<Owner>, seconds: u32) -> Report {
    let (rules, players) = (world.resource::<Rules>(), world.resource::<Players>());
    let won = person.and_then(|owner| verdict(world, owner));
    let headline = match (*world.resource::<Outcome>(), won) {
        (Outcome::Drawn, _) => "A draw".to_owned(),
        (_, Some(true)) => "Victory".to_owned(),
        (_, Some(false)) => "Defeat".to_owned(),
        (Outcome::Won { team }, None) => format!("Team {team} wins"),
        (Outcome::Open, None) => "The match so far".to_owned(),
    };
    let resources = rules.resources.iter().map(|resource| resource.name.as_str());
    Report {
        won,
        headline,
        map: world.resource::<Battlefield>().0.name.clone(),
        seconds,
        columns: resources.chain(["Trained", "Built", "Kills", "Losses"]).map(Into::into).collect(),
        standings: players
            .iter()
            .filter(|(_, player)| !player.bystander)
            .map(|(owner, player)| standing(world, owner, player))
            .collect(),
        graphs: GRAPHS.map(|(name, _)| name.to_owned()).into(),
    }
}

fn standing(world: &World, owner: Owner, player: &Player) -> Standing {
    let (rules, score) = (world.resource::<Rules>(), player.score);
    let ending = verdict(world, owner).map_or("", |won| if won { ", won" } else { ", lost" });
    let gathered = rules.all_resources().map(|(sort, _)| score.gathered[sort].unsigned_abs());
    let figures = gathered.chain([score.trained, score.built, score.kills, score.losses]);
    let moments = &world.resource::<History>().moments;
    let samples = || moments.iter().filter_map(|moment| moment.get(owner.index()));
    Standing {
        name: player.name.clone(),
        colour: player.colour,
        note: format!("{}, team {}{ending}", rules[player.faction].name, player.team),
        figures: figures.map(u64::from).collect(),
        curves: GRAPHS.map(|(_, read)| samples().map(read).map(u64::from).collect()).into(),
    }
}
