//! A script's camera and screen, in the shared terms.

use std::collections::BTreeMap;

use bevy_ecs::world::World;
use muster_mechanics::Owner;
use muster_sim::Tick;
use muster_view::direction::{Direction, Framing, Shot};

use crate::look::interface::sounds;
use crate::script::{Lens, Move, Shown};
use crate::{space::Space, world::Landscape};

pub fn of(world: &World, viewer: Owner) -> Option<Direction> {
    let (lens, space) = (Shown::lens(world, viewer)?, *world.resource::<Space>());
    let now = world.resource::<Tick>().0;
    let shot = |it: &Move| Shot {
        number: it.number,
        seconds: if now.abs_diff(it.tick) > 1 { 0.0 } else { it.seconds },
        // After a load, the view is where the person left it.
        target: it.target.filter(|_| now.abs_diff(it.tick) <= 1).map(|[x, y]| space.pos(x, y)),
        framing: it.fields.as_ref().map(framing),
    };
    let corners =
        |[west, south, east, north]: [f32; 4]| [space.pos(west, north), space.pos(east, south)];
    Some(Direction {
        shots: lens.moves.iter().map(shot).collect(),
        follows: lens.follows,
        bounds: lens.bounds.map(corners),
        letterbox: lens.letterbox,
        locked: lens.locked,
        veil: lens.filter.colour(now),
        quake: lens.quake,
        alert: lens.alert.map(|[x, y]| space.pos(x, y)),
        marked: lens.marked.iter().filter(|it| it.1 + 1 == now).map(|it| it.0).collect(),
        music: music(world, lens),
    })
}

/// Where the install and the map have none of the pieces, the usual ones play.
fn music(world: &World, lens: &Lens) -> Option<Vec<String>> {
    let named = lens.music.split(';').filter(|it| it.contains('.')).map(String::from);
    let pieces = sounds::found(&world.resource::<Landscape>().files, named);
    if lens.silent { Some(Vec::new()) } else { Some(pieces).filter(|it| !it.is_empty()) }
}

fn framing(fields: &BTreeMap<i32, f32>) -> Framing {
    let field = |number| fields.get(&number).copied().filter(|it| it.is_finite());
    let dip = |attack: f32| ((180.0 - attack).rem_euclid(360.0) - 180.0).clamp(-60.0, 89.5);
    Framing {
        distance: field(0).map(|it| it.clamp(50.0, 10_000.0)),
        dip: field(2).map(|it| dip(it).to_radians()),
        field: field(3).map(|it| (it.clamp(20.0, 120.0) / 2.0).to_radians()),
        bearing: field(5).map(|it| (it - 90.0).to_radians()),
        lift: field(6).map(|it| it.clamp(-5000.0, 5000.0)),
    }
}
