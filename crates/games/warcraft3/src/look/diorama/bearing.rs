//! How one unit differs from its kind: by spells, by its casting and by a script.

use bevy_ecs::world::{EntityRef, World};
use glam::{Vec3, Vec4};
use muster_mechanics::{Order, Orders};
use muster_sim::SimId;
use muster_view::diorama::Turn;

use super::Vista;
use crate::abilities::{self, Chore, Grimoire, Trait};
use crate::data::Catalog;
use crate::script::Appearance;
use crate::space::TICKS;

const ETHEREAL: Vec4 = Vec4::new(0.4, 1.0, 0.6, 0.6);
const ILLUSION: Vec4 = Vec4::new(0.4, 0.4, 1.0, 1.0);
/// The buff of an ability, and the word that it adds to its bearer's animations.
const STANCES: [(&str, &str); 3] = [("Adef", "defend"), ("Bdef", "defend"), ("BOww", "spin")];

impl Vista {
    pub(super) fn bearing(&self, world: &World, kind: u16, unit: EntityRef) -> Option<Turn> {
        let (id, book) = (*unit.get::<SimId>()?, Grimoire::of(world));
        let disguise = abilities::disguise(world, id).and_then(|it| book.kind(it));
        let mut turn = self.roster.get(disguise.map_or(kind, |it| it.0), &self.depot).0.clone();
        for buff in abilities::buffs(world, id).into_iter().map(|it| it.to_string()) {
            if let Some((_, word)) = STANCES.iter().find(|it| it.0 == buff) {
                turn.guise.words = format!("{} {word}", turn.guise.words).into();
            }
        }
        let is = |what| abilities::is(world, id, what);
        turn.guise.tint *= if is(Trait::Ethereal) { ETHEREAL } else { Vec4::ONE };
        turn.mark = if is(Trait::Illusion) { ILLUSION } else { Vec4::ONE };
        if is(Trait::Clubbed) {
            turn.guise.words = format!("{} upgrade", turn.guise.words).into();
        }
        if let Some(Order::Cast { ability, .. }) = unit.get::<Orders>().map(|it| it.current.order) {
            let row =
                world.resource::<Catalog>().ability(book.defined_by(ability).unwrap_or_default());
            turn.spell = match book.chore(ability) {
                Some(Chore::Channel) => ("spell channel".into(), true),
                Some(_) => ("stand".into(), true),
                None if row.has("Animnames") => {
                    (row.list("Animnames").collect::<Vec<_>>().join(" ").into(), false)
                }
                None => turn.spell,
            };
        }
        unit.get().into_iter().for_each(|own| restyle(&mut turn, own));
        Some(turn)
    }
}

fn restyle(turn: &mut Turn, own: &Appearance) {
    let sane = |value: Option<f32>| value.filter(|it| it.abs() < 1e4);
    turn.guise.scale = sane(own.scale).map_or(turn.guise.scale, Vec3::splat);
    turn.guise.tint = own.tint.map_or(turn.guise.tint, |it| Vec4::from(it.map(f32::from)) / 255.0);
    turn.guise.words = format!("{} {}", turn.guise.words, own.properties.join(" ")).into();
    turn.colour = own.colour.or(turn.colour);
    turn.altitude = sane(own.fly_height).unwrap_or(turn.altitude);
    turn.pace = sane(own.pace).unwrap_or(1.0).max(0.0);
    let act = own.animation.clone();
    turn.act = act.map(|(words, tick)| (words.into(), tick as f32 / TICKS as f32));
}
