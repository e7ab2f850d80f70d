//! What the shared HUD cannot know: spells, skills, items, shops, heroes and all that scripts show.

mod captions;
mod direction;
mod dossier;
mod goods;
mod landmarks;
mod news;
mod spells;

use bevy_ecs::world::World;
use muster_mechanics::{Action, Census, Command, Deed, Owner, Stock, Target, Units, check};
use muster_mechanics::{Players, Site};
use muster_sim::SimId;
use muster_view::direction::Direction;
use muster_view::hud::{Button, Counter, Hud};
use muster_view::steward::{Caption, News, Offer, Press, Recipient, Steward};

use super::interface::words::{Label, icon_of};
use crate::abilities::Deeds;
use crate::data::Sort;
use crate::daylight::{Clock, HOUR};
use crate::{items, races};

/// The page on which a hero learns.
const SKILLS: u8 = 1;
const UPKEEP: [&str; 3] = ["No", "Low", "High"];

pub struct Herald;

impl Steward for Herald {
    fn offers(&self, world: &World, viewer: Owner, units: &[SimId], page: u8) -> Vec<Offer> {
        let Some(first) = units.first().and_then(|&id| world.who(id)) else { return Vec::new() };
        let is_own = first.owner == viewer;
        match page {
            _ if world.unit::<Site>(first.id).is_some() => Vec::new(),
            SKILLS if is_own => spells::lessons(world, first),
            _ if is_own => {
                let own = spells::powers(world, units).into_iter();
                let own = own.chain(spells::rites(world, first, units));
                let own = own.chain(spells::study(world, first.id));
                own.chain(goods::on_sale(world, viewer, first)).collect()
            }
            _ => goods::on_sale(world, viewer, first),
        }
    }

    fn pockets(&self, world: &World, unit: SimId) -> Vec<Option<Offer>> {
        (0..items::slots(world, unit).len()).map(|slot| goods::carried(world, unit, slot)).collect()
    }

    fn hand_over(&self, world: &World, unit: SimId, pocket: u8, to: Recipient) -> Option<Action> {
        items::slots(world, unit).get(usize::from(pocket)).copied()??;
        Some(match to {
            Recipient::Pocket(other) => {
                Action::Deed(Deeds::swap(unit, pocket.into(), other.into()))
            }
            Recipient::Target(target) => {
                let order = items::hand(world, pocket.into(), target);
                Action::Order { units: vec![unit], order, queued: false }
            }
        })
    }

    fn heroes(&self, world: &World, viewer: Owner) -> Vec<(SimId, Button)> {
        dossier::heroes(world, viewer)
    }

    fn annotate(&self, world: &World, viewer: Owner, subject: Option<SimId>, hud: &mut Hud) {
        hud.hour = Some(world.resource::<Clock>().now as f32 / (24 * HOUR) as f32);
        hud.minimap.landmarks = landmarks::unexplored(world, viewer);
        hud.story.quests = captions::quests(world);
        hud.story.objectives.retain(|it| it.met.is_some());
        let costs = hud.card.iter_mut().flatten().flat_map(|button| &mut button.costs);
        let food = hud.counters.iter_mut().chain(costs).filter(|it| it.icon == "supply");
        food.for_each(|it| it.name = "Food".into());
        hud.counters.extend(world.resource::<Players>().get(viewer).map(|_| upkeep(world, viewer)));
        if let Some((id, subject)) = subject.zip(hud.subject.as_mut()) {
            dossier::fill(world, viewer, id, subject);
        }
    }

    fn captions(&self, world: &World, viewer: Owner, pointed: Option<Target>) -> Vec<Caption> {
        let label = pointed.and_then(|target| captions::label(world, viewer, target));
        captions::tags(world, viewer).chain(label).collect()
    }

    fn news(&self, world: &World, viewer: Owner) -> Vec<News> {
        news::of_last_tick(world, viewer)
    }

    fn direction(&self, world: &World, viewer: Owner) -> Direction {
        direction::of(world, viewer).unwrap_or_default()
    }
}

fn upkeep(world: &World, owner: Owner) -> Counter {
    let races::Upkeep { level, gold_tax, .. } = races::upkeep(world, owner);
    Counter {
        icon: String::new(),
        name: format!("Workers bring in {}% of the gold that they mine.", 100 - gold_tax),
        text: format!("{} upkeep", UPKEEP[level.min(UPKEEP.len() - 1)]),
        short: gold_tax > 0,
    }
}

/// A button as the profiles have it, which does nothing yet.
fn labelled(world: &World, sort: Sort, label: Label) -> Offer {
    let [title, text] = label.words(world.resource());
    let button = Button { icon: icon_of(sort, label), title, text, ..Button::default() };
    Offer { button, place: label.place(), ..Offer::default() }
}

fn doing(world: &World, owner: Owner, deed: Deed, offer: Offer) -> Offer {
    let refusal = check(world, &Command { owner, action: Action::Deed(deed) }).err();
    Offer { press: Press::Act(vec![Action::Deed(deed)]), refusal, ..offer }
}

/// The share of a wait that is to come, from the ticks that are left and those of the whole.
fn waiting([left, whole]: [u32; 2]) -> Option<f32> {
    (left > 0).then(|| left as f32 / whole.max(left) as f32)
}

fn cost(icon: &str, name: &str, amount: i32, short: bool) -> Option<Counter> {
    let (icon, name, text) = (icon.into(), name.into(), amount.to_string());
    (amount > 0).then_some(Counter { icon, name, text, short })
}

fn costs(world: &World, payer: Owner, Stock([gold, lumber, ..]): Stock, food: i32) -> Vec<Counter> {
    let Stock(stock) = world.resource::<Players>()[payer].stock;
    let fed = world.resource::<Census>()[payer].can_feed(food.clamp(0, 255) as u8);
    let costs = [
        cost("gold", "Gold", gold, stock[0] < gold),
        cost("lumber", "Lumber", lumber, stock[1] < lumber),
        cost("supply", "Food", food, !fed),
    ];
    costs.into_iter().flatten().collect()
}
