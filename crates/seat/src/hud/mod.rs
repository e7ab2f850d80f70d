//! Turns a seat into the data of its HUD.

pub(crate) mod buttons;
pub(crate) mod figures;
pub(crate) mod minimap;
mod subject;

use bevy_ecs::prelude::*;
use muster_console::Console;
use muster_mechanics::{Census, Owner, check_site, snap_site};
use muster_view::hud::{Button, Counter, Hud, Minimap};

use crate::{Seat, aim::Aim, camera::SIDE, lookout::Lookout, mouse::left_button_orders};

impl Seat {
    pub fn hud(&mut self, world: &World, console: &Console) -> Hud {
        let look = &Lookout::new(world, self.role);
        let picture = self.surveyor.picture(look, self.clock, console.cvars.bool("r_side_colours"));
        let last = look.last_cell();
        let payer = self.payer(look);
        let (card, offers) = (self.card(look).0, self.offers(look));
        let mut hud = Hud {
            watching: (!look.commands(payer)).then(|| look.players[payer].name.clone()),
            faction: look.rules[look.players[payer].faction].id.clone(),
            counters: counters(look, payer),
            seconds: look.tick() / look.rules.ticks_per_second,
            minimap: Minimap {
                cells: [last.x + 1, last.y + 1].map(|side| side as f32),
                picture,
                view: self.camera.outline().map(|corner| (corner / SIDE).into()),
                pings: self.alerts.pings(),
                landmarks: Vec::new(),
            },
            subject: self.subject(look),
            troop: self.troop(look),
            selected: self.selection().len(),
            advice: advice(look, console),
            card: std::array::from_fn(|slot| {
                card[slot].map(|it| self.card_button(look, slot, it, &offers))
            }),
            card_columns: Some(self.card_columns()),
            shortcuts: self.shortcuts(look),
            prompt: self.site_fault(look).or(self.aim.map(|aim| prompt(look, aim))),
            refusal: self.alerts.refusal(),
            notices: self.alerts.notices(),
            goal: self.alerts.goal(),
            story: self.story(look, &console.binds),
            covered: self.camera.covered.as_uvec2().into(),
            covered_below: self.camera.covered_below as u32,
            ..Hud::default()
        };
        self.consult_steward(look, &mut hud);
        let others = hud.shortcuts.iter_mut().chain(&mut hud.heroes).chain(&mut hud.pockets);
        for button in hud.card.iter_mut().flatten().chain(others) {
            let plainest = console.binds.plainest(&button.command.join(" "));
            button.hotkey = button.hotkey.take().or(plainest.map(|stroke| stroke.to_string()));
        }
        hud
    }

    /// Why the ghost cannot stand where it is.
    fn site_fault(&self, look: &Lookout) -> Option<String> {
        let Some(Aim::Build(kind)) = self.aim else { return None };
        let corner = snap_site(look.world, look.viewer, kind, self.spot()?);
        check_site(look.world, look.viewer, kind, corner).err().map(|why| why.explain(look.rules))
    }

    /// Whose stock is shown. A spectator sees that of whoever owns the selection.
    fn payer(&self, look: &Lookout) -> Owner {
        let selected = self.selection.lead().first().map(|who| who.owner);
        let mut candidates = [look.viewer].into_iter().chain(selected);
        candidates.find(|&owner| look.players.get(owner).is_some()).unwrap_or(Owner(0))
    }

    fn shortcuts(&self, look: &Lookout) -> Vec<Button> {
        let idle = look.idle_workers().len();
        let idlers = (idle > 0).then(|| Button {
            count: Some(idle),
            text: "Go to the next one. With Shift, select them all.".into(),
            ..button("idle_worker", look.colour(look.viewer), "Idle workers", "select idle")
        });
        let groups = self.groups.members.iter().filter_map(|(number, ids)| {
            let members: Vec<_> = ids.iter().filter_map(|&id| look.in_sight(id)).collect();
            let face = *members.iter().max_by_key(|&&who| look.def(who).price.total())?;
            let (title, command) = (format!("Group {number}"), format!("group recall {number}"));
            Some(Button {
                count: Some(members.len()),
                active: members.iter().map(|who| &who.id).eq(self.selection()),
                text: "Select it. Twice in a row, go to it.".into(),
                ..button(&look.def(face).id, look.colour(face.owner), &title, &command)
            })
        });
        idlers.into_iter().chain(groups).collect()
    }
}

fn button(icon: &str, colour: u8, title: &str, command: &str) -> Button {
    let command = command.split_whitespace().map(String::from).collect();
    Button { icon: icon.into(), colour, title: title.into(), command, ..Button::default() }
}

fn counter(icon: &str, name: &str, text: impl ToString, short: bool) -> Counter {
    Counter { icon: icon.into(), name: name.into(), text: text.to_string(), short }
}

fn counters(look: &Lookout, owner: Owner) -> Vec<Counter> {
    let (stock, tally) = (look.players[owner].stock, &look.world.resource::<Census>()[owner]);
    let supply = [tally.supply_used, tally.supply]
        .map(|it| figures::supply(look.rules, it).to_string())
        .join(" / ");
    let resources = look.rules.all_resources();
    let resources = resources.map(|(sort, def)| counter(&def.id, &def.name, stock[sort], false));
    resources.chain([counter("supply", "Supply", supply, !tally.can_feed(1))]).collect()
}

fn advice(look: &Lookout, console: &Console) -> Vec<String> {
    let click = if left_button_orders(&console.cvars) { "Click" } else { "Right-click" };
    let order = format!("{click} to send them to move, gather or attack.");
    let select = "Click or drag to select units.".to_owned();
    [select].into_iter().chain(look.commands(look.viewer).then_some(order)).collect()
}

fn prompt(look: &Lookout, aim: Aim) -> String {
    let wanted = match aim {
        Aim::Build(kind) => &format!("a place for the {}", look.rules[kind].name),
        Aim::Cast(spell) => &format!("a target for {}", look.rules[spell].name),
        Aim::Context => "a target",
        Aim::Hand(_) => "where to put it, or who is to have it",
        Aim::Move => "where to go",
        Aim::Attack => "an enemy, or a place to fight your way to",
        Aim::AttackGround => "a place to fire at",
        Aim::Patrol => "where to patrol to",
        Aim::Follow => "whom to follow",
        Aim::Gather => "what to gather",
        Aim::Repair => "what to repair",
        Aim::Load => "whom to take aboard",
        Aim::Unload => "where to land",
        Aim::Rally => "where new units go",
    };
    format!("Choose {wanted}.")
}
