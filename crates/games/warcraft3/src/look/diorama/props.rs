//! Items on the ground, and the effects and the lightning that a script has put up.

use bevy_ecs::world::World;
use glam::{Vec3, Vec4};
use muster_math::Area;
use muster_mechanics::Owner;
use muster_view::diorama::{self, Anchor, Beam, Extra, Guise};

use super::effects::guise;
use super::roster::tint;
use super::{Series, Vista, place_of, real};
use crate::data::Id;
use crate::items::{self, Items};
use crate::look::stand_ins::Role;
use crate::script::{Bolt, Shown};
use crate::space::TICKS;

/// Where the game turns what it is given no facing for.
const SOUTH: f32 = -std::f32::consts::FRAC_PI_2;

fn prop(id: u64, guise: Guise, anchor: Anchor) -> Extra {
    let shown = diorama::Shown::InSight;
    Extra { id, guise, anchor, facing: SOUTH, act: "stand".into(), since: None, shown }
}

impl Vista {
    pub(super) fn items(&self, world: &World, near: Area) -> impl Iterator<Item = Extra> {
        let lying = world.resource::<Items>().lying().filter(move |it| near.contains(it.1.cell()));
        lying.map(|(id, at)| {
            let row = items::row(world, id);
            let guise = Guise {
                scale: Vec3::splat(Some(real(row, "scale")).filter(|&it| it > 0.0).unwrap_or(1.0)),
                tint: tint(row, ["colorR", "colorG", "colorB"]),
                ..guise(&self.depot, row.text("file"), row.id, Role::Item)
            };
            prop(Series::Item.id(id.0), guise, self.above(at, 0.0))
        })
    }

    pub(super) fn scripted(&self, world: &World, viewer: Owner, near: Area) -> Vec<Extra> {
        let all = world.resource::<Shown>().effects.iter();
        let all = all.filter(|(_, it)| it.on.is_some() || near.contains(it.at.cell()));
        let seen = all
            .filter(|(_, it)| !it.model.is_empty() && Shown::reaches(world, it.audience, viewer));
        let extra = seen.map(|(handle, effect)| {
            let mut guise = guise(&self.depot, &effect.model, Id::default(), Role::Effect);
            let anchor = effect.on.as_ref().map_or(self.above(effect.at, 0.0), |(unit, point)| {
                guise.point = point.replace(',', " ").into();
                Anchor::Unit(*unit)
            });
            Extra {
                act: if effect.ended.is_some() { "death" } else { "birth" }.into(),
                since: Some(effect.ended.unwrap_or(effect.began) as f32 / TICKS as f32),
                facing: 0.0,
                ..prop(Series::Effect.id(handle.number()), guise, anchor)
            }
        });
        extra.collect()
    }

    pub(super) fn bolt(&self, bolt: &Bolt) -> Beam {
        let ends = bolt.ends.map(|(at, height)| {
            height.map_or(self.above(at, 10.0), |z| Anchor::Place(place_of(at).extend(z)))
        });
        let beam = self.beam(&bolt.sort, ends);
        Beam { colour: beam.colour * Vec4::from(bolt.tint), ..beam }
    }
}
