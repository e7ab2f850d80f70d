//! Giving orders. Each is checked here first, so that its answer needs no tick and no network.

use muster_mechanics::{Action, Command, Order, Refusal, Target, check};
use muster_sim::SimId;
use muster_view::sound::{Cue, Signal};

use crate::{Marker, Seat, aim::Aim, lookout::Lookout};

fn is_hostile(action: &Action) -> bool {
    matches!(
        action,
        Action::Order {
            order: Order::Attack(_) | Order::AttackMove(_) | Order::AttackGround(_),
            ..
        }
    )
}

impl Seat {
    pub(crate) fn command(&self, action: Action) -> Command {
        Command { owner: self.viewer(), action }
    }

    /// The selection, if it is the seat's to command.
    pub(crate) fn troops(&self, look: &Lookout) -> &[SimId] {
        let obedient = self.selection.lead().first().is_some_and(|who| look.commands(who.owner));
        if obedient { self.selection() } else { &[] }
    }

    /// Waits for a click to say where.
    pub(crate) fn take_aim(&mut self, look: &Lookout, aim: Aim) {
        if !self.troops(look).is_empty() {
            (self.aim, self.chained) = (Some(aim), false);
        }
    }

    /// Gives an order its target. A refused one stays half given, for another try.
    pub(crate) fn fire(&mut self, look: &Lookout, aim: Aim, target: Target, queued: bool) {
        if self.troops(look).is_empty() {
            return;
        }
        let actions = match self.actions_for(look, self.selection(), aim, target, queued) {
            Ok(actions) => actions,
            Err(why) => return self.refuse(look, why),
        };
        let Some(hostile) = self.submit(look, actions) else { return };
        self.markers.push(Marker { target, hostile, age: 0.0 });
        match aim {
            Aim::Build(_) => self.sound(Cue::Place),
            _ => self.answer(look, hostile),
        }
        self.chained = queued;
        if !queued {
            self.close_card();
        }
    }

    /// Gives an order that has no target.
    pub(crate) fn order(&mut self, look: &Lookout, order: Order, queued: bool) {
        let units = self.troops(look).to_vec();
        if !units.is_empty()
            && let Some(hostile) = self.submit(look, vec![Action::Order { units, order, queued }])
        {
            self.answer(look, hostile);
            self.close_card();
        }
    }

    /// Sends those actions that would be obeyed, and tells whether any is an attack. If none would
    /// be, it says why.
    pub(crate) fn submit(&mut self, look: &Lookout, actions: Vec<Action>) -> Option<bool> {
        let (mut hostile, mut refusal) = (None, None);
        for action in actions {
            let command = self.command(action);
            match check(look.world, &command) {
                Ok(()) => {
                    hostile = hostile.max(Some(is_hostile(&command.action)));
                    self.commands.push(command);
                }
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        refusal.filter(|_| hostile.is_none()).into_iter().for_each(|why| self.refuse(look, why));
        hostile
    }

    fn answer(&mut self, look: &Lookout, hostile: bool) {
        if let Some(kind) = self.selection.lead_kind() {
            let speaker = look.rules[kind].id.clone();
            self.sound(if hostile { Cue::Attack(speaker) } else { Cue::Order(speaker) });
        }
    }

    pub(crate) fn refuse(&mut self, look: &Lookout, why: Refusal) {
        self.alerts.refuse(explain(look, why));
        self.sound(match why {
            Refusal::Lacks(resource) => Cue::Advice(Signal::Lacks(resource.0)),
            Refusal::Supply => Cue::Advice(Signal::LacksSupply),
            Refusal::Mana => Cue::Advice(Signal::LacksMana),
            _ => Cue::Refusal,
        });
    }

    pub fn complain(&mut self, text: String) {
        self.alerts.refuse(text);
        self.sound(Cue::Refusal);
    }
}

/// The reason for a refusal, and for lack of supply also the cure.
pub(crate) fn explain(look: &Lookout, why: Refusal) -> String {
    let reason = why.explain(look.rules);
    let Some(player) = look.player().filter(|_| why == Refusal::Supply) else { return reason };
    let rules = look.rules;
    let supply = look.world.resource::<muster_mechanics::Census>()[look.viewer].supply;
    if supply >= rules.supply_limit.into() {
        return format!("{reason} The limit is {}.", crate::hud::figures::supply(rules, supply));
    }
    let buildable = rules[player.faction].units.iter().flat_map(|worker| &rules[**worker].builds);
    let buildable = buildable.chain(&rules[*rules[player.faction].base].trains);
    let homes = buildable.map(|kind| &rules[**kind]).filter(|def| def.feeds > 0);
    match homes.min_by_key(|def| def.price.total()) {
        Some(home) => format!("{reason} Build another {}.", home.name),
        None => reason,
    }
}
