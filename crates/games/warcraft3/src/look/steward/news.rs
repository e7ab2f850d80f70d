//! What a viewer reads and hears of heroes, items, spells and bounties.

use bevy_ecs::world::World;
use muster_mechanics::{Owner, Position, Target, Unit, Units, Vision};
use muster_sim::SimId;
use muster_view::hud::Tone;
use muster_view::sound::Deed;
use muster_view::steward::{Caption, News};

use super::dossier::name_of;
use crate::abilities::{Happening, Happenings};
use crate::heroes::Hero;
use crate::look::interface::sounds::Chime;

const GOLD: [u8; 4] = [255, 220, 0, 255];

pub fn of_last_tick(world: &World, viewer: Owner) -> Vec<News> {
    let place = |id| world.unit::<Position>(id).map(|it| it.at);
    let is_own = |id: SimId| world.unit::<Unit>(id).is_some_and(|it| it.owner == viewer);
    let sound = |thing: String, id| {
        let at = place(id).filter(|at| Vision::of(world, viewer).sees_cell(at.cell()))?;
        Some(News::Sound(thing, Deed::Cast, at))
    };
    let chime = |chime: Chime, id| sound(chime.name(), id).filter(|_| is_own(id));
    let tell = |id, what: &str, tone| {
        is_own(id).then(|| News::Notice(format!("{} {what}.", name_of(world, id)), tone, place(id)))
    };
    let news = Happenings::last(world).iter().flat_map(|&happening| match happening {
        Happening::Cast { caster, ability, .. } => {
            [sound(format!("spell {ability}"), caster), None]
        }
        Happening::LevelGained(id) => {
            let level = world.unit::<Hero>(id).map_or(0, |hero| hero.level);
            [tell(id, &format!("has reached level {level}"), Tone::News), chime(Chime::Level, id)]
        }
        Happening::Revivable(id) => [tell(id, "has fallen", Tone::Danger), None],
        Happening::Revived(id) => [tell(id, "is back", Tone::News), chime(Chime::Revival, id)],
        Happening::PickedUp { unit, .. } => [chime(Chime::ItemTaken, unit), None],
        Happening::Dropped { unit, .. } => [chime(Chime::ItemDropped, unit), None],
        Happening::Pawned { unit, .. } => [chime(Chime::Gold, unit), None],
        Happening::Bounty { owner, at, gold } if owner == viewer && gold > 0 => {
            let (text, over, size) = (format!("+{gold}"), Target::Ground(at), Some(0.026));
            let caption = Caption { text, over, height: 80.0, shift: [0.0; 2], size, colour: GOLD };
            [Some(News::Rising(caption)), Some(News::Sound(Chime::Gold.name(), Deed::Cast, at))]
        }
        _ => [None, None],
    });
    news.flatten().collect()
}
