//! Writing over the map: a script's floating text, and the name of what is pointed at. And quests.

use bevy_ecs::world::World;
use muster_math::Pos;
use muster_mechanics::{Owner, Players, Rules, Target, Units, Vision};
use muster_sim::{SimId, Tick};
use muster_view::panel::{Panel, Row};
use muster_view::steward::Caption;

use super::dossier::name_of;
use crate::data::Catalog;
use crate::heroes::Hero;
use crate::items::{self, GRASP, Items};
use crate::rulebook::row_of;
use crate::script::{Quest, Shown, Tag, Words};
use crate::slots::Slots;
use crate::space::TICKS;
use crate::text::plain;
use crate::world::Destructables;

/// The game measures on a screen of this height.
const SCREEN: f32 = 0.6;
/// Above what is labelled, in world units. It clears the bars.
const CLEARANCE: f32 = 70.0;

pub fn tags(world: &World, viewer: Owner) -> impl Iterator<Item = Caption> {
    let (now, vision) = (world.resource::<Tick>().0, Vision::of(world, viewer));
    let is_seen = move |tag: &&Tag| {
        Shown::reaches(world, tag.audience, viewer) && vision.explored(tag.at.cell())
    };
    world.resource::<Shown>().tags.values().filter(is_seen).map(move |tag| {
        let (age, mut colour) = (now.saturating_sub(tag.began), tag.colour);
        if !tag.permanent && age > tag.fades {
            let left = tag.lasts.saturating_sub(age) as f32;
            colour[3] = (255.0 * left / tag.lasts.saturating_sub(tag.fades).max(1) as f32) as u8;
        }
        Caption {
            text: tag.text.read(world),
            over: Target::Ground(tag.at),
            height: tag.height,
            shift: tag.velocity.map(|it| it * age as f32 / TICKS as f32 / SCREEN),
            size: Some(tag.size.clamp(0.005, 0.1)),
            colour,
        }
    })
}

pub fn label(world: &World, viewer: Owner, pointed: Target) -> Option<Caption> {
    let (text, over) = match pointed {
        Target::Unit(id) => (of_unit(world, viewer, id)?, pointed),
        Target::Ground(at) => {
            let (text, at) = of_item(world, at).or_else(|| of_gate(world, at))?;
            Vision::of(world, viewer).sees_cell(at.cell()).then_some((text, Target::Ground(at)))?
        }
    };
    Some(Caption { text, over, height: CLEARANCE, shift: [0.0; 2], size: None, colour: [255; 4] })
}

/// One's own need none.
fn of_unit(world: &World, viewer: Owner, id: SimId) -> Option<String> {
    let who = world.who(id).filter(|who| who.owner != viewer)?;
    let area = world.resource::<Rules>()[who.kind].area_around(who.at);
    Vision::of(world, viewer).sees_area(area).then_some(())?;
    let (slots, players) = (world.resource::<Slots>(), world.resource::<Players>());
    let player = players.get(who.owner).filter(|_| slots.is_playing(who.owner));
    let creep = (who.owner == slots.hostile()).then(|| row_of(world, id).int("level"));
    let level = world.unit::<Hero>(id).map(|hero| hero.level).or(creep).filter(|&it| it > 0);
    let lines = [
        player.map(|it| it.name.clone()),
        Some(name_of(world, id)),
        level.map(|level| format!("Level {level}")),
    ];
    Some(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"))
}

fn of_item(world: &World, at: Pos) -> Option<(String, Pos)> {
    let near = world.resource::<Items>().lying().filter(|(_, place)| place.within(GRASP, at));
    let (id, place) = near.min_by_key(|(_, place)| place.distance(at))?;
    Some((plain(items::row(world, id).text("Name")), place))
}

fn of_gate(world: &World, at: Pos) -> Option<(String, Pos)> {
    let all = world.resource::<Destructables>();
    let it = all.get(all.standing_on(at.cell())?)?;
    let row = world.resource::<Catalog>().destructable(it.id);
    let text = format!("{}\n{} / {}", plain(row.text("Name")), it.life, it.full_life);
    row.flag("selectable").then_some((text, it.at))
}

/// Those that are required come first.
pub fn quests(world: &World) -> Vec<Panel> {
    let read = |words: &Option<Words>| words.as_ref().map_or(String::new(), |it| it.read(world));
    let known = world.resource::<Shown>().quests.values();
    let mut known: Vec<_> = known.filter(|it| !it.undiscovered && !it.disabled).collect();
    known.sort_by_key(|quest| quest.optional);
    let panel = |quest: &Quest| {
        let state = match quest {
            Quest { failed: true, .. } => " (failed)",
            Quest { completed: true, .. } => " (completed)",
            _ => "",
        };
        let tasks = quest.items.iter().map(|(_, text, done)| {
            Row::Text(format!("{} {}", if *done { '✔' } else { '•' }, read(text)))
        });
        let rows = tasks.chain([Row::Text(read(&quest.description))]).collect();
        Panel { title: read(&quest.title) + state, rows }
    };
    known.into_iter().map(panel).collect()
}
