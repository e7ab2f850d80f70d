//! What the console tells of one unit, and the buttons of a player's heroes.

use bevy_ecs::world::World;
use muster_mechanics::{Expiry, Health, Owner, Players, Rules, Stats, Unit, Units, army};
use muster_sim::{SimId, Tick};
use muster_view::hud::{Button, Subject};

use super::{labelled, spells};
use crate::abilities;
use crate::data::{Catalog, Sort};
use crate::heroes::{self, Attribute, Hero};
use crate::look::interface::words::Label;
use crate::races::arms;
use crate::rulebook::row_of;
use crate::space::{TICKS, UNIT};
use crate::text::plain;

/// In the orders of [`arms::Attack`], [`arms::Armour`] and [`Attribute`].
const ATTACKS: [&str; 7] = ["Normal", "Pierce", "Siege", "Magic", "Chaos", "Spell", "Hero"];
const ARMOURS: [&str; 8] =
    ["Light", "Medium", "Heavy", "Fortified", "Normal", "Hero", "Divine", "No"];
const ATTRIBUTES: [&str; 3] = ["Str", "Agi", "Int"];
/// As many as fit beside the map.
const MOST_HEROES: usize = 7;

/// A hero's own, or else its kind's.
pub fn name_of(world: &World, id: SimId) -> String {
    let own = Some(heroes::proper_name(world, id)).filter(|it| !it.is_empty());
    plain(own.unwrap_or(row_of(world, id).text("Name")))
}

pub fn fill(world: &World, viewer: Owner, id: SimId, subject: &mut Subject) -> Option<()> {
    let (unit, stats) = (world.unit::<Unit>(id)?, world.unit::<Stats>(id)?);
    let (def, players) = (&world.resource::<Rules>()[unit.kind], world.resource::<Players>());
    let is_privy = players.get(viewer).is_none_or(|it| it.allies.contains(unit.owner));
    subject.name = name_of(world, id);
    let buffs = abilities::buffs(world, id).into_iter().map(|buff| {
        let row = world.resource::<Catalog>().buff(buff);
        labelled(world, Sort::Buff, Label { prefix: "Buff", ..Label::of(row) }).button
    });
    subject.marks = buffs.filter(|mark| !mark.title.is_empty()).collect();
    subject.marks.dedup();
    if let Some((hero, percent)) = heroes::revival_at(world, id).filter(|_| is_privy) {
        subject.work = Some((name_of(world, hero), percent as f32 / 100.0));
    }
    if def.deposit.is_some() {
        subject.figures.retain(|(name, _)| name.ends_with(" left") || name == "Aboard");
        return Some(());
    }
    subject.figures.retain(|(name, _)| name == "Aboard");
    let damage = arms::damage_span(world, id).map(|(least, most, attack)| {
        (
            format!("{} damage", ATTACKS[attack as usize]),
            if least < most { format!("{least}-{most}") } else { most.to_string() },
        )
    });
    let armour = match stats.flags.invulnerable {
        true => ("Invulnerable".into(), String::new()),
        false => {
            let sort = ARMOURS[arms::armour_of(world, id) as usize];
            let more = abilities::amount(world, id, abilities::Trait::Armour) as f32 / 1000.0;
            (format!("{sort} armour"), (stats.armour + more.round() as i32).to_string())
        }
    };
    let third = match world.unit::<Expiry>(id).filter(|_| is_privy) {
        Some(end) => {
            let left = end.0.saturating_sub(world.resource::<Tick>().0).div_ceil(TICKS);
            Some(("Time left".into(), format!("{left} s")))
        }
        None if def.feeds > 0 => Some(("Food".into(), format!("+{}", def.feeds))),
        None if def.is_building() => None,
        None => Some(("Speed".into(), (stats.speed * TICKS as i32 / UNIT).to_string())),
    };
    subject.figures.splice(..0, [damage, Some(armour), third].into_iter().flatten());
    if stats.flags.invulnerable && def.is_building() {
        subject.health = None;
    }

    let hero = world.unit::<Hero>(id)?;
    let [from, to] = [heroes::level_xp(world, hero.level), heroes::next_level_xp(world, id)];
    let share = if is_privy { (hero.xp - from) as f32 / (to - from).max(1) as f32 } else { 0.0 };
    subject.rank = Some((format!("Level {} {}", hero.level, plain(&def.name)), share));
    subject.figures.resize(ATTRIBUTES.len(), Default::default());
    subject.figures.extend(Attribute::ALL.map(|of| {
        let [own, all] = [false, true].map(|bonuses| heroes::attribute(world, id, of, bonuses));
        let mark = if heroes::primary(world, id) == Some(of) { "•" } else { "" };
        let value = if all == own { own.to_string() } else { format!("{own}{:+}", all - own) };
        (format!("{}{mark}", ATTRIBUTES[of as usize]), value)
    }));
    Some(())
}

pub fn heroes(world: &World, owner: Owner) -> Vec<(SimId, Button)> {
    let button = |id| {
        let hero = world.unit::<Hero>(id).filter(|_| !abilities::is_illusion(world, id))?;
        let (stats, row) = (world.unit::<Stats>(id)?, row_of(world, id));
        let share =
            |now: i32, most: i32| (most > 0 && !hero.is_dead()).then(|| now as f32 / most as f32);
        let fallen =
            hero.is_dead().then(|| "Fallen. An altar or a tavern can revive this hero.".into());
        let button = Button {
            icon: row.id.to_string(),
            title: name_of(world, id),
            text: format!("Level {} {}", hero.level, plain(row.text("Name"))),
            health: share(world.unit::<Health>(id)?.now, stats.health),
            mana: share(abilities::mana(world, id), stats.mana.into()),
            count: spells::points(world, id),
            locked: hero.is_dead(),
            missing: fallen.into_iter().collect(),
            ..Button::default()
        };
        (!row.flag("hideHeroBar")).then_some((id, button))
    };
    let own = if owner == Owner::NEUTRAL { Vec::new() } else { army(world, owner) };
    own.into_iter().filter_map(button).take(MOST_HEROES).collect()
}
