//! A unit's abilities as buttons and scripts see them.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Deed, Order, Refusal, Stock, Target, Units, Who, can_obey, order_units, rules::AbilityId,
};
use muster_sim::SimId;

use super::{
    Aiming, Deeds, Grimoire, Held,
    casting::{begin, cast_at_once, check_caster, holder, is_active, spell_of},
    deeds, held,
    recipes::order_of,
    skills::{is_researched, skill_mut},
};
use crate::{data::Catalog, data::Id, items, races};

/// One of a unit's abilities, as its button shows it.
#[derive(Clone, Copy, Debug)]
pub struct Power {
    pub ability: Id,
    pub level: u8,
    pub press: Press,
    pub mana: u16,
    pub price: Stock,
    /// The ticks that are left of its cooldown, and those that the whole takes.
    pub cooling: [u32; 2],
    /// Whether it is switched on, if it can be.
    pub autocast: Option<bool>,
    /// It has been turned on, and pressing it again turns it off.
    pub active: bool,
    /// Why it cannot be used now.
    pub verdict: Result<(), Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Passive,
    /// With nothing to aim at, any point on the map will do.
    Cast(AbilityId, Aiming),
    Deed(Deed),
}

pub fn power_of(world: &World, id: SimId, held: Held) -> Option<Power> {
    let (book, who, ability) = (Grimoire::of(world), world.who(id)?, held.skill.ability);
    let level = book.ability(ability)?.at(held.skill.level);
    let autocast = book.ability(ability)?.autocasts.then_some(held.skill.switched_on);
    let slot = held.item.and_then(|item| items::slot_of(world, id, item));
    let (press, verdict) = match (&level.recipe.spell, level.def) {
        (Some(spell), _) if spell.instant => {
            let deed = slot.map_or(Deeds::cast(id, ability), |slot| Deeds::use_item(id, slot));
            (Press::Deed(deed), check_caster(world, who, held))
        }
        (Some(spell), Some(def)) => {
            (Press::Cast(def, spell.aiming), check_caster(world, who, held))
        }
        _ => {
            let press =
                autocast.map_or(Press::Passive, |_| Press::Deed(Deeds::autocast(id, ability)));
            let row = world.resource::<Catalog>().ability(ability);
            let known = is_researched(world, book, id, ability);
            (press, if known { Ok(()) } else { races::tech::check(world, who.owner, row, 0) })
        }
    };
    let active = level.recipe.spell.as_ref().is_some_and(|spell| is_active(world, id, spell));
    let (mana, cooling) = (level.mana, held.cooling(world, id));
    Some(Power {
        ability,
        level: held.skill.level,
        press,
        mana,
        price: level.recipe.spell.as_ref().map_or(Stock::default(), |spell| spell.price),
        cooling,
        autocast,
        active,
        verdict,
    })
}

/// Its own, without its items' and those that are ruled out.
pub fn powers(world: &World, id: SimId) -> Vec<Power> {
    let own = held(world, Grimoire::of(world), id).filter(|held| held.item.is_none());
    let all = own.filter_map(|held| power_of(world, id, held));
    // Maps put passive abilities in a spell book to keep them off the card.
    let is_hidden =
        |it: &Power| it.press == Press::Passive && super::level(world, id, it.ability) == 0;
    all.filter(|power| power.verdict != Err(Refusal::Forbidden) && !is_hidden(power)).collect()
}

impl Power {
    /// As a script does, so with no command. Says whether the unit could.
    pub fn invoke(self, world: &mut World, id: SimId, target: Option<Target>) -> bool {
        let Some(who) = world.who(id) else { return false };
        match self.press {
            Press::Passive => false,
            Press::Deed(deed) => deeds::check(world, who.owner, deed)
                .map(|()| deeds::obey(world, who.owner, deed))
                .is_ok(),
            Press::Cast(ability, aiming) => {
                let order =
                    Order::Cast { ability, target: target.unwrap_or(Target::Ground(who.at)) };
                let able = target.is_some() == (aiming != Aiming::Nothing)
                    && can_obey(world, id, order).is_ok();
                match casts_at_once(world, who, ability, target) {
                    _ if !able => {}
                    Some(held) => _ = cast_at_once(world, id, held, target),
                    None => order_units(world, vec![id], order, false),
                }
                able
            }
        }
    }
}

/// Scripts rely on a unit with no cast point casting as it is told, many times in a frame.
fn casts_at_once(world: &World, who: Who, def: AbilityId, target: Option<Target>) -> Option<Held> {
    let (book, held) = (Grimoire::of(world), holder(world, who, def)?);
    let ((level, spell), cast) = (spell_of(book, held)?, begin(world, who.id, held, target)?);
    let point = world.resource::<Catalog>().unit(book.nature(who.kind).id).milli("castpt");
    (point == 0 && spell.delay == 0 && who.at.within(level.range, cast.aim)).then_some(held)
}

/// Gives the order that scripts know by a name, such as `thunderbolt` or `healon`.
pub fn by_order(world: &mut World, id: SimId, name: &str, target: Option<Target>) -> bool {
    let catalog = world.resource::<Catalog>().clone();
    !name.is_empty()
        && powers(world, id).into_iter().any(|power| {
            let row = catalog.ability(power.ability).at(power.level.into());
            let is = |order: &str| order.eq_ignore_ascii_case(name);
            let plain = order_of(row, false);
            // Many profiles leave out the names that switch an ability, which then follow from its own.
            let switches = |column, ending, arrows| match power.press {
                _ if row.has(column) => is(row.text(column)),
                Press::Cast(..) => is(&format!("{plain}{ending}")),
                _ => is(&format!("{plain}{ending}")) || is(arrows),
            };
            let on = switches("Orderon", "on", if row.has("Unorder") { plain } else { "" });
            match power.autocast {
                Some(_) if on || switches("Orderoff", "off", row.text("Unorder")) => {
                    skill_mut(world, id, power.ability)
                        .map(|skill| skill.switched_on = on)
                        .is_some()
                }
                _ => is(order_of(row, power.active)) && power.invoke(world, id, target),
            }
        })
}
