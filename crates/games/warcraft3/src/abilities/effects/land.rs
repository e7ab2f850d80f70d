//! Effects on the fog, the trees, the ground and the hour.

use bevy_ecs::prelude::*;
use muster_math::{Area, CELL, Pos};
use muster_mechanics::{
    MAX_SIGHT, Players, Refusal, Rules, Sight, Terrain, Unit, check_site, demand, place,
    rules::Kind,
};
use muster_sim::Tick;

use super::Cast;
use crate::{
    abilities::{Effect, Grimoire},
    data::{Catalog, Id},
    daylight::{Clock, HOUR},
    world::{Destructables, fell, set_blight},
};

impl Cast {
    pub(super) fn change_land(self, world: &mut World, effect: &Effect) -> Option<()> {
        match *effect {
            Effect::Reveal { radius, time } => {
                let until = world.resource::<Tick>().0.saturating_add(time);
                let cells = (radius / CELL).clamp(1, 255) as u8;
                world.resource_mut::<Sight>().reveal(self.owner, self.at.cell(), cells, until);
                self.show(world);
            }
            Effect::Survey(time) => {
                let until = world.resource::<Tick>().0.saturating_add(time);
                let (map, stride) = (world.resource::<Terrain>().tiles().area(), MAX_SIGHT);
                for cell in map
                    .cells()
                    .filter(|it| it.x % stride == stride / 2 && it.y % stride == stride / 2)
                {
                    world.resource_mut::<Sight>().reveal(self.owner, cell, u8::MAX, until);
                }
            }
            Effect::Fell(radius) => {
                self.trees(world, radius).into_iter().for_each(|(tree, _)| _ = fell(world, tree))
            }
            Effect::Trees { radius, count, ref effects } => {
                for (tree, at) in self.trees(world, radius).into_iter().take(count as usize) {
                    fell(world, tree);
                    Cast { at, ..self }.work(world, effects);
                }
            }
            Effect::Blight(radius) => {
                let cells = self.around(world, radius).cells();
                let cells = cells.filter(|cell| cell.centre().within(radius, self.at));
                cells.for_each(|cell| set_blight(world, cell, true));
                self.show(world);
            }
            Effect::Hour(hour, time) => {
                // Shifts add up, so that two which overlap leave the clock right.
                let shift = i64::from(hour) * HOUR / 1000 - world.resource::<Clock>().now;
                let back = Effect::After(time, vec![Effect::Hasten(-shift)]);
                self.work(world, &[Effect::Hasten(shift), back]);
            }
            Effect::Hasten(shift) => {
                let clock = world.resource_mut::<Clock>().into_inner();
                clock.now = clock.now.saturating_add(shift);
            }
            Effect::Erect { ref units, time: 0 } => {
                let unit = Unit { kind: self.building(world, units)?, owner: self.owner };
                let built = *place(world, unit, self.at, 1).first()?;
                self.on(world, built).show(world);
            }
            Effect::Erect { ref units, time } => {
                self.show(world);
                let rise = Effect::Erect { units: units.clone(), time: 0 };
                self.put_off(world, &Effect::After(time, vec![rise]));
            }
            _ => {}
        }
        Some(())
    }

    fn around(self, world: &World, radius: i32) -> Area {
        let map = world.resource::<Terrain>().tiles().area();
        Area::of(self.at.cell()).grown(radius / CELL + 1).clipped(map)
    }

    /// The sheets list one for each race, in the order of the rules' factions.
    fn building(self, world: &World, units: &[Id]) -> Option<Kind> {
        let race = world.resource::<Players>().get(self.owner).map_or(0, |it| it.faction.0.into());
        Grimoire::of(world).kind(*units.get::<usize>(race).or(units.first())?)
    }

    /// Whether one of those could stand at its place.
    pub fn site(self, world: &World, units: &[Id]) -> Result<(), Refusal> {
        let kind = self.building(world, units).ok_or(Refusal::Unable)?;
        let def = &world.resource::<Rules>()[kind];
        demand(def.is_building(), Refusal::Unable)?;
        check_site(world, self.owner, kind, def.area_around(self.at).min)
    }

    /// Those that stand, nearest first.
    pub fn trees(self, world: &World, radius: i32) -> Vec<(u32, Pos)> {
        let (all, catalog) = (world.resource::<Destructables>(), world.resource::<Catalog>());
        let near = all.within(self.around(world, radius)).filter(|(_, it)| {
            it.stands()
                && it.at.within(radius, self.at)
                && catalog.destructable(it.id).lists("targType", "tree")
        });
        let mut near: Vec<_> = near.map(|(number, it)| (number, it.at)).collect();
        near.sort_unstable_by_key(|&(number, at)| (at.distance(self.at), number));
        near
    }
}
