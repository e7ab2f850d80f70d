//! A frame of every script, and the sprites of those who have died.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{
    Crowd, Deposit, Event, Events, Position, Routes, Rules, Stats, Unit, rules::Realm,
};
use muster_sim::{Ids, SimId};

use crate::{
    costume::Guise,
    ids::unit::MARINE,
    locomotion::Drive,
    sprite::{Figure, Host, PIXEL, Sprites, animation, pixels},
    tables::{Overlay, Tables, draw},
    weapons::{self, Gun},
};

/// The most loose sprites. Past it the oldest go.
const MAX_LOOSE: usize = 4096;
/// A row of `sprites.dat`, and its sound.
const FADED_HALLUCINATION: u16 = 374;
const FADING_SOUND: u16 = 619;

type Actor<'a> =
    (&'a Unit, &'a Stats, &'a Gun, &'a Drive, Option<&'a Deposit>, Option<&'a mut Position>);

pub(crate) fn forget_noises(mut sprites: ResMut<Sprites>) {
    sprites.studio.noises.clear();
}

pub(crate) fn animate_units(
    (ids, rules, tables, crowd): (Res<Ids>, Res<Rules>, Res<Tables>, Res<Crowd>),
    sprites: ResMut<Sprites>,
    mut units: Query<Actor>,
) {
    let Sprites { figures, studio, .. } = sprites.into_inner();
    for (&id, figure) in figures {
        let Some(Ok((unit, stats, gun, drive, deposit, position))) =
            ids.entity(id).map(|it| units.get_mut(it))
        else {
            continue;
        };
        let def = &rules[unit.kind];
        let host = Host {
            is_unit: true,
            target: gun.target.and_then(|target| crowd.body(target)).map(|body| body.at),
            flying: def.realm == Realm::Air,
            cloaked: stats.flags.cloaked,
            depleted: deposit.is_some_and(|deposit| deposit.left == 0),
            needs_ground: false,
        };
        // Stasis and lockdown freeze it in its pose, but not the field around it.
        let frozen = stats.flags.stunned && !def.is_building();
        let mut position = position.map(Mut::into_inner);
        if let Some(position) = &position {
            figure.place(&tables, position, drive.altitude);
        }
        let body = figure.body.facing;
        if let Some(turret) =
            figure.turret.as_mut().filter(|_| host.target.is_none() && stats.speed > 0)
        {
            turret.face(&tables, turret.facing.turned_toward(body, 8));
        }
        for sprite in std::iter::once(&mut figure.body).chain(&mut figure.turret) {
            sprite.host = host;
            if frozen {
                sprite.stall_main();
            }
            studio.advance(&tables, sprite);
        }
        if let Some(position) = &mut position {
            position.facing = figure.body.facing;
        }
    }
}

impl Figure {
    pub(crate) fn place(&mut self, tables: &Tables, position: &Position, altitude: u8) {
        let at = position.at - Pos::new(0, i32::from(altitude) * PIXEL);
        if altitude > 0 || self.raised {
            // Its shadow stays on the ground.
            let is_shadow =
                |kind| tables.image(kind).is_some_and(|row| row.draw_function == draw::SHADOW);
            let shadows = self.body.images.iter_mut().filter(|image| is_shadow(image.kind));
            shadows.for_each(|shadow| shadow.offset.1 = altitude.into());
        }
        (self.body.at, self.raised) = (at, altitude > 0);
        self.body.face(tables, position.facing);
        if let Some(turret) = &mut self.turret {
            turret.at =
                at + pixels(self.body.point(tables, Overlay::Special, 0).unwrap_or_default());
        }
    }
}

/// Fires and strikes as the units' scripts have asked.
pub(crate) fn perform_deeds(world: &mut World) {
    let mut deeds = Vec::new();
    for (&id, figure) in &mut world.resource_mut::<Sprites>().figures {
        for sprite in std::iter::once(&mut figure.body).chain(&mut figure.turret) {
            deeds.extend(sprite.deeds.drain(..).map(|deed| (id, deed)));
        }
    }
    deeds.into_iter().for_each(|(id, deed)| _ = weapons::perform(world, id, deed));
}

pub(crate) fn animate_loose(
    (rules, tables, routes): (Res<Rules>, Res<Tables>, Res<Routes>),
    sprites: ResMut<Sprites>,
) {
    let Sprites { loose, doodads, studio, .. } = sprites.into_inner();
    for sprite in loose.iter_mut().chain(doodads) {
        studio.advance(&tables, sprite);
        sprite.deeds.clear();
    }
    let grounded = |at| routes.fits(rules[MARINE].mover(), at);
    loose.extend(studio.fresh.drain(..).filter(|it| !it.host.needs_ground || grounded(it.at)));
    loose.retain(|sprite| !sprite.images.is_empty());
    loose.drain(..loose.len().saturating_sub(MAX_LOOSE));
}

/// The dead play their last animation; those who were merely removed vanish.
pub(crate) fn release_the_dead(
    (ids, tables, events): (Res<Ids>, Res<Tables>, Res<Events>),
    sprites: ResMut<Sprites>,
) {
    let Sprites { figures, loose, studio, .. } = sprites.into_inner();
    let died =
        |id: SimId| events.0.iter().any(|it| matches!(it, Event::Died { who, .. } if who.id == id));
    for (id, Figure { mut body, illusory, .. }) in
        figures.extract_if(.., |&id, _| ids.entity(id).is_none())
    {
        if !died(id) {
            continue;
        }
        if illusory {
            studio.sound(FADING_SOUND, body.at);
            studio.flash(&tables, FADED_HALLUCINATION, body.at, body.elevation);
            continue;
        }
        Guise::strip(&mut body);
        studio.play(&tables, &mut body, animation::DEATH);
        loose.push(body);
    }
}
