//! The buttons that a game's steward offers: spells, skills, wares, items and heroes.

use muster_mechanics::{Action, Signal};
use muster_sim::SimId;
use muster_view::hud::{Button, Hud};
use muster_view::sound::Cue;
use muster_view::steward::{Offer, Press, Recipient, Steward};

use crate::{Seat, aim::Aim, card::Page, lookout::Lookout};

impl Seat {
    pub(crate) fn steward(&self) -> Option<&dyn Steward> {
        self.style.card.as_ref()?.steward.as_deref()
    }

    /// The unit whose card and pockets are shown.
    fn leader(&self, look: &Lookout) -> Option<SimId> {
        Some(look.in_sight(self.selection.lead().first()?.id)?.id)
    }

    pub(crate) fn offers(&self, look: &Lookout) -> Vec<Offer> {
        let page = match self.page {
            Page::Main => 0,
            Page::Own(page) => page,
            Page::Basic | Page::Advanced => return Vec::new(),
        };
        let playing = look.commands(look.viewer) && self.leader(look).is_some();
        let Some(steward) = self.steward().filter(|_| playing) else { return Vec::new() };
        let units: Vec<_> = self.selection.lead().iter().map(|who| who.id).collect();
        steward.offers(look.world, look.viewer, &units, page)
    }

    fn pockets(&self, look: &Lookout) -> Vec<Option<Offer>> {
        let pockets = self.steward().zip(self.leader(look));
        pockets.map(|(steward, unit)| steward.pockets(look.world, unit)).unwrap_or_default()
    }

    /// With `other`, as the right button of the mouse does.
    pub(crate) fn take_offer(&mut self, look: &Lookout, number: usize, other: bool) {
        if let Some(offer) = self.offers(look).into_iter().nth(number) {
            self.accept(look, offer, other);
        }
    }

    fn accept(&mut self, look: &Lookout, offer: Offer, other: bool) {
        if let Some(why) = offer.refusal.filter(|_| !other) {
            return self.refuse(look, why);
        }
        if let Some(lack) = offer.button.missing.first().filter(|_| !other) {
            return self.complain(lack.clone());
        }
        match if other { offer.other } else { offer.press } {
            Press::Nothing => return,
            Press::Act(actions) => {
                if self.submit(look, actions).is_none() {
                    return;
                }
                self.close_card();
            }
            Press::Aim(ability) => self.take_aim(look, Aim::Cast(ability)),
            Press::Open(page) => (self.aim, self.page) = (None, Page::Own(page)),
        }
        self.sound(Cue::Click);
    }

    /// Uses what is in a pocket, or with `lift`, picks it up. What is already lifted goes into it.
    pub(crate) fn press_pocket(&mut self, look: &Lookout, pocket: u8, lift: bool) {
        if self.troops(look).is_empty() {
            return;
        }
        if let Some(Aim::Hand(from)) = self.aim {
            let moved = self.handing(look, from, Recipient::Pocket(pocket));
            self.submit(look, moved.filter(|_| !lift).into_iter().collect());
            return self.close_card();
        }
        match self.pockets(look).into_iter().nth(pocket.into()).flatten() {
            Some(_) if lift => self.take_aim(look, Aim::Hand(pocket)),
            Some(offer) => self.accept(look, offer, false),
            None => {}
        }
    }

    pub(crate) fn handing(&self, look: &Lookout, pocket: u8, to: Recipient) -> Option<Action> {
        self.steward()?.hand_over(look.world, self.leader(look)?, pocket, to)
    }

    fn heroes(&self, look: &Lookout) -> Vec<(SimId, Button)> {
        self.steward().map(|it| it.heroes(look.world, look.viewer)).unwrap_or_default()
    }

    /// Selects a hero, or goes to one that is selected.
    pub(crate) fn call_hero(&mut self, look: &Lookout, number: usize, shift: bool) {
        let Some((hero, button)) = self.heroes(look).into_iter().nth(number) else { return };
        match button.missing.first() {
            Some(lack) => self.complain(lack.clone()),
            None if self.selection() == [hero] => self.look_at_selection(look),
            None => self.select(look, vec![hero], shift),
        }
    }

    pub(crate) fn answer_dialog(&mut self, look: &Lookout, button: u32) {
        if look.commands(look.viewer) {
            self.submit(look, vec![Action::Signal(Signal::Pressed(button))]);
            self.sound(Cue::Click);
        }
    }

    pub(crate) fn consult_steward(&self, look: &Lookout, hud: &mut Hud) {
        let Some(steward) = self.steward() else { return };
        let words = |line: String| line.split(' ').map(String::from).collect();
        let pocket = |(pocket, offer): (u8, Option<Offer>)| Button {
            command: words(format!("pocket {}", pocket + 1)),
            other_command: words(format!("pocket {} lift", pocket + 1)),
            active: self.aim == Some(Aim::Hand(pocket)),
            ..offer.map(|it| it.button).unwrap_or_default()
        };
        hud.pockets = (0..).zip(self.pockets(look)).map(pocket).collect();
        let hero = |(number, (id, button)): (u8, (SimId, Button))| Button {
            command: words(format!("hero {number}")),
            active: self.is_selected(id),
            ..button
        };
        hud.heroes = (1..).zip(self.heroes(look)).map(hero).collect();
        hud.story.reading = self.reading;
        (hud.story.letterbox, hud.story.veil) = (self.direction.letterbox, self.direction.veil);
        hud.writings = self.writings(look);
        let subject = self.leader(look).filter(|_| hud.subject.is_some());
        steward.annotate(look.world, look.viewer, subject, hud);
    }
}
