//! The buttons of abilities, and of the skills that a hero can learn.

use bevy_ecs::world::World;
use muster_mechanics::{Action, Order, Refusal, Rules, Target, Units, Who, rules::Aim};
use muster_sim::SimId;
use muster_view::hud::Button;
use muster_view::steward::{Offer, Press};

use super::{SKILLS, cost, costs, doing, labelled, waiting};
use crate::abilities::{self, Aiming, Deeds, Power};
use crate::data::{Catalog, Row, Sort};
use crate::heroes::{self, Hero, Lesson};
use crate::look::interface::words::{Label, icon_of};
use crate::races::{self, Rite};

/// The codes of passive abilities that have a tooltip and yet no button.
const UNSEEN: [&str; 6] = ["AInv", "Avul", "Aloc", "Agho", "Aeth", "Ault"];

/// Those of the first of some units of one kind. A press goes to all that can use it.
pub fn powers(world: &World, units: &[SimId]) -> Vec<Offer> {
    let all = units
        .iter()
        .flat_map(|&id| abilities::powers(world, id).into_iter().map(move |it| (id, it)));
    let all: Vec<_> = all.collect();
    let firsts = all.iter().filter(|(id, _)| *id == units[0]);
    let offers = firsts.filter_map(|&(_, first)| {
        let row = world.resource::<Catalog>().ability(first.ability);
        is_shown(row, first).then_some(())?;
        let holders = all.iter().copied().filter(|(_, it)| it.ability == first.ability);
        let holders: Vec<_> = holders.filter(|(_, it)| it.active == first.active).collect();
        let level = usize::from(first.level.saturating_sub(1));
        let label = Label { row, prefix: if first.active { "Un" } else { "" }, level };
        let mut offer = empowered(world, &holders, labelled(world, Sort::Ability, label));
        if first.autocast == Some(false) {
            offer.button.icon = icon_of(Sort::Ability, Label { prefix: "Un", ..label });
        }
        Some(offer)
    });
    offers.collect()
}

fn is_shown(row: Row, power: Power) -> bool {
    let code = abilities::code_of(row).to_string();
    power.press != abilities::Press::Passive
        || row.has("Art") && row.has("Ubertip") && !row.flag("item") && !UNSEEN.contains(&&*code)
}

/// Makes a button use a power that some units have. It shows how the readiest of them fares.
pub fn empowered(world: &World, holders: &[(SimId, Power)], offer: Offer) -> Offer {
    let readiest = holders.iter().min_by_key(|(_, it)| (it.verdict.is_err(), it.cooling[0]));
    let Some(&(id, power)) = readiest else { return offer };
    let ready = holders.iter().filter(|(_, it)| it.verdict.is_ok());
    let actions = ready.filter_map(|&(id, power)| match power.press {
        abilities::Press::Passive => None,
        abilities::Press::Deed(deed) => Some(Action::Deed(deed)),
        abilities::Press::Cast(ability, _) => {
            let order = Order::Cast { ability, target: Target::Ground(world.who(id)?.at) };
            Some(Action::Order { units: vec![id], order, queued: false })
        }
    });
    let press = match power.press {
        abilities::Press::Passive => Press::Nothing,
        abilities::Press::Cast(ability, Aiming::Unit | Aiming::Point) => Press::Aim(ability),
        _ => Press::Act(actions.collect()),
    };
    let alike = holders.iter().filter(|(_, it)| it.autocast == power.autocast);
    let switches = alike.map(|&(id, _)| Action::Deed(Deeds::autocast(id, power.ability)));
    let other = power.autocast.map_or(Press::Nothing, |_| Press::Act(switches.collect()));
    let mut button = Button {
        waiting: waiting(power.cooling),
        automatic: power.autocast == Some(true),
        active: power.active,
        ..offer.button
    };
    let lacks_mana = power.verdict == Err(Refusal::Mana);
    button.costs.extend(cost("mana", "Mana", power.mana.into(), lacks_mana));
    let payer = world.who(id).filter(|_| power.price.total() > 0);
    button.costs.extend(payer.into_iter().flat_map(|who| costs(world, who.owner, power.price, 0)));
    if power.autocast.is_some() {
        button.text += "\nRight-click to have it used unasked, or to stop that.";
    }
    Offer { button, press, other, refusal: power.verdict.err(), ..offer }
}

/// The orders that only one race's workers or buildings take.
pub fn rites(world: &World, first: Who, units: &[SimId]) -> Vec<Offer> {
    let offer = |(rite, id): (Rite, _)| {
        let (row, ability) = (world.resource::<Catalog>().ability(id), rite.ability());
        let label = Label { prefix: if rite.undoes() { "Un" } else { "" }, ..Label::of(row) };
        let order = Order::Cast { ability, target: Target::Ground(first.at) };
        let each = units.iter().map(|&id| Action::Order { units: vec![id], order, queued: false });
        let (press, refusal) = match world.resource::<Rules>()[ability].aim {
            Aim::Itself => (Press::Act(each.collect()), None),
            _ => (Press::Aim(ability), races::tech::check(world, first.owner, row, 0).err()),
        };
        Offer { press, refusal, ..labelled(world, Sort::Ability, label) }
    };
    races::rites(world, first.id).into_iter().map(offer).collect()
}

/// Opens the page of skills, while there is any left to learn.
pub fn study(world: &World, id: SimId) -> Option<Offer> {
    heroes::skills(world, id).iter().find(|it| it.needs.is_some())?;
    let label = Label::of(world.resource::<Catalog>().section("CmdSelectSkill"));
    let offer = labelled(world, Sort::Ability, label);
    let button = Button { icon: "skill".into(), count: points(world, id), ..offer.button };
    let offer = Offer { button, press: Press::Open(SKILLS), ..offer };
    (!abilities::is_illusion(world, id)).then_some(offer)
}

/// A hero's unspent ones, if it has any.
pub fn points(world: &World, id: SimId) -> Option<usize> {
    usize::try_from(world.unit::<Hero>(id)?.skill_points).ok().filter(|&it| it > 0)
}

pub fn lessons(world: &World, hero: Who) -> Vec<Offer> {
    let lesson = |Lesson { ability, level, needs, open }| {
        let row = world.resource::<Catalog>().ability(ability);
        let label = Label { row, prefix: "Research", level: level.into() };
        let mut offer = labelled(world, Sort::Ability, label);
        offer.button.count = Some(usize::from(level) + 1);
        let lack = match needs? {
            _ if open => {
                return Some(doing(world, hero.owner, Deeds::learn(hero.id, ability), offer));
            }
            needs if needs > world.unit::<Hero>(hero.id)?.level => {
                format!("Requires hero level {needs}.")
            }
            _ => "There are no skill points to spend.".into(),
        };
        (offer.button.missing, offer.button.locked) = (vec![lack], true);
        Some(offer)
    };
    heroes::skills(world, hero.id).into_iter().filter_map(lesson).collect()
}
