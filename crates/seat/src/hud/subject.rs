//! The selection, described: one thing in full, or several as icons.

use muster_mechanics::{
    Caster, Deposit, Health, Hold, Item, Order, Orders, Producer, Shield, Site, Source, Stats,
    Statuses, Unit, Units, Who, Worker,
};
use muster_sim::SimId;
use muster_view::{
    hud::{Button, Subject},
    scene::Side,
};

use super::{button, buttons::names, figures};
use crate::{Seat, lookout::Lookout};

/// With more than this selected, they are shown by kind.
const MOST_SHOWN: usize = 30;

impl Seat {
    pub(super) fn subject(&self, look: &Lookout) -> Option<Subject> {
        let &[id] = self.selection() else { return None };
        let who = look.find(id)?;
        let (def, world) = (look.def(who), look.world);
        let mut subject = Subject {
            portrait: def.id.clone(),
            colour: look.colour(who.owner),
            name: def.name.clone(),
            text: def.blurb.clone(),
            note: look.players.get(who.owner).map_or(String::new(), |player| player.name.clone()),
            ..Subject::default()
        };
        let seen = look.in_sight(id).is_some();
        let (health, site) = match look.remembered(id).filter(|_| !seen) {
            Some(known) => (known.health, known.site),
            None => (world.unit::<Health>(id)?.now, world.unit::<Site>(id).copied()),
        };
        subject.work = site.map(|site| ("Building".into(), site.percent(def) as f32 / 100.0));
        if let Some(deposit) = &def.deposit {
            let left = world.unit::<Deposit>(id).filter(|_| seen).map(|it| it.left.to_string());
            let name = format!("{} left", look.rules[*deposit.resource].name);
            let diggers = look.own().filter_map(|own| world.unit::<Worker>(own.id));
            let diggers = diggers.filter(|it| it.source == Some(Source::Deposit(id))).count();
            subject.figures = vec![(name, left.unwrap_or("?".into()))];
            subject.figures.extend((diggers > 0).then(|| ("Workers".into(), diggers.to_string())));
            if def.founded_on.is_none() {
                return Some(subject);
            }
        }
        let stats = world.unit::<Stats>(id).filter(|_| seen);
        subject.health = Some([health, stats.map_or(def.health.into(), |it| it.health)]);
        subject.figures.extend(figures::of_unit(look.rules, def, stats));
        if seen {
            subject.shields = world.unit::<Shield>(id).map(|it| [it.points(), def.shields.into()]);
            let most = stats.map_or(0, |it| it.mana);
            let caster = world.unit::<Caster>(id).filter(|_| most > 0);
            subject.mana = caster.map(|it| [it.mana, most].map(i32::from));
            let held = world.unit::<Statuses>(id).into_iter().flat_map(|all| &all.0);
            // One that never wears off may be a secret, so it is for the game to remark on.
            let held = held.filter(|held| look.rules[held.status].time > 0);
            subject.figures.extend(held.map(|held| {
                let seconds =
                    held.until.saturating_sub(look.tick()).div_ceil(look.rules.ticks_per_second);
                (look.rules[held.status].name.clone(), format!("{seconds} s"))
            }));
        }
        if seen && look.is_privy_to(who.owner) {
            let remarks = self.style.animator.iter().flat_map(|it| it.remarks(world, id));
            subject.figures.splice(..0, remarks);
            confide(look, who, &mut subject);
        }
        Some(subject)
    }

    pub(super) fn troop(&self, look: &Lookout) -> Vec<Button> {
        let squads = self.selection.squads();
        let icon = |some: &[Who], command: String| {
            let (first, def) = (some[0], look.def(some[0]));
            let health: f32 = some.iter().map(|who| health_share(look, who.id)).sum();
            Button {
                health: Some(health / some.len() as f32),
                active: squads.len() > 1 && Some(first.kind) == self.selection.lead_kind(),
                text: "Click to keep only this. With Shift, leave it out.".into(),
                ..button(&def.id, look.colour(first.owner), &def.name, &command)
            }
        };
        let one = |who: &Who| {
            let queue = look.world.unit::<Producer>(who.id).map(|producer| producer.queue.len());
            let count = queue.filter(|&length| length > 0);
            Button { count, ..icon(&[*who], format!("select unit {}", who.id.0)) }
        };
        let kind = |squad: &Vec<Who>| Button {
            count: Some(squad.len()),
            ..icon(squad, format!("select only {}", look.def(squad[0]).id))
        };
        match self.selection().len() {
            0 | 1 => Vec::new(),
            2..=MOST_SHOWN => squads.iter().flatten().map(one).collect(),
            _ => squads.iter().map(kind).collect(),
        }
    }
}

fn health_share(look: &Lookout, id: SimId) -> f32 {
    let known = look.world.unit::<Health>(id).zip(look.world.unit::<Stats>(id));
    known.map_or(0.0, |(health, stats)| health.now as f32 / stats.health.max(1) as f32)
}

/// Adds what only its own side knows.
fn confide(look: &Lookout, who: Who, subject: &mut Subject) {
    let (world, rules, colour) = (look.world, look.rules, subject.colour);
    if look.side(who.owner) == Side::Own {
        let orders = world.unit::<Orders>(who.id).filter(|_| !look.def(who).is_building());
        subject.note = orders.map_or("", |orders| doing(orders.current.order)).into();
    }
    if let Some(load) = world.unit::<Worker>(who.id).and_then(|worker| worker.load) {
        subject.figures.push((rules[load.resource].name.clone(), load.amount.to_string()));
    }
    if let Some(producer) = world.unit::<Producer>(who.id) {
        subject.work = producer.queue.front().map(|&item| {
            let label = if producer.starved { "Needs supply" } else { names(look, item).1 };
            (label.into(), f32::from(producer.progress) / f32::from(item.time(rules).max(1)))
        });
        let entry = |(place, &item): (u8, &Item)| {
            let (id, name) = names(look, item);
            let text =
                if look.commands(who.owner) { "Click to cancel it for a refund." } else { "" };
            Button { text: text.into(), ..button(id, colour, name, &format!("cancel {place}")) }
        };
        subject.contents = (1..).zip(&producer.queue).map(entry).collect();
    }
    if let Some(hold) = world.unit::<Hold>(who.id) {
        let room = i32::from(look.def(who).hold);
        let used = room - Hold::room(world, who.id);
        subject.figures.push(("Aboard".into(), format!("{used} / {room}")));
        subject.contents.extend(hold.passengers.iter().filter_map(|&id| {
            let def = &rules[world.unit::<Unit>(id)?.kind];
            let health = Some(health_share(look, id));
            Some(Button { health, ..button(&def.id, colour, &def.name, "order unload") })
        }));
    }
}

fn doing(order: Order) -> &'static str {
    match order {
        Order::Stop => "Idle",
        Order::Hold => "Holding",
        Order::Move(_) => "Moving",
        Order::AttackMove(_) | Order::Attack(_) | Order::AttackGround(_) => "Attacking",
        Order::Guard(_) => "Guarding",
        Order::Patrol(_) => "Patrolling",
        Order::Follow(_) => "Following",
        Order::Gather(_) => "Gathering",
        Order::Return => "Delivering",
        Order::Build { .. } | Order::Repair(_) => "Building",
        Order::Cast { .. } => "Casting",
        Order::Board(_) => "Boarding",
        Order::Unload(_) => "Landing",
    }
}
