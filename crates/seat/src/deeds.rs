//! What happens when a button of the command card is pressed.

use muster_mechanics::{
    Hold, Item, Order, Refusal, Target, Units, Who, available, can_obey, check_ability,
    check_requirements,
    rules::{AbilityId, Aim as SpellAim},
};
use muster_view::sound::Cue;

use crate::{Seat, aim::Aim, card::Deed, lookout::Lookout};

/// How many units Shift orders at once.
const BATCH: usize = 5;

impl Seat {
    /// Presses a slot of the card.
    pub(crate) fn press_card(&mut self, look: &Lookout, slot: usize, shift: bool) {
        if let Some(deed) = self.card(look).0[slot] {
            self.perform(look, deed, shift);
        }
    }

    /// Clicks a slot with the right button.
    pub(crate) fn toggle_card(&mut self, look: &Lookout, slot: usize) {
        if let Some(Deed::Offer(number, _)) = self.card(look).0[slot] {
            self.take_offer(look, number, true);
        }
    }

    pub(crate) fn perform(&mut self, look: &Lookout, deed: Deed, shift: bool) {
        match deed {
            Deed::Offer(number, _) => self.take_offer(look, number, false),
            _ if self.troops(look).is_empty() => {}
            Deed::Aim(Aim::Cast(ability)) if look.rules[ability].aim == SpellAim::Itself => {
                let target = Target::Unit(self.selection()[0]);
                self.order(look, Order::Cast { ability, target }, shift);
            }
            // A building can only let its passengers out where it stands.
            Deed::Aim(Aim::Unload)
                if let Some(&who) = self.selection.lead().first()
                    && look.def(who).is_building() =>
            {
                self.order(look, Order::Unload(who.at), shift);
            }
            Deed::Aim(aim) => match self.objection(look, aim, shift) {
                Ok(()) => {
                    self.take_aim(look, aim);
                    self.sound(Cue::Click);
                }
                Err(why) => self.refuse(look, why),
            },
            Deed::Order(order) => self.order(look, order, shift),
            // Each selected unit changes, or fills its own hangar.
            Deed::Produce(item)
                if let [first, rest @ ..] = self.selection.lead()
                    && !look.def(*first).is_building() =>
            {
                self.produce(look, item, rest.len() + 1);
            }
            Deed::Produce(item @ Item::Unit(_)) if shift => self.produce(look, item, BATCH),
            Deed::Produce(item) => self.produce(look, item, 1),
            Deed::Open(page) => {
                (self.aim, self.page) = (None, page);
                self.sound(Cue::Click);
            }
            Deed::Brood => self.select_brood(look),
            Deed::Unqueue => self.unqueue(look, None),
            Deed::Back => _ = self.cancel(),
        }
    }

    /// Why an order could not be given wherever it were aimed.
    pub(crate) fn objection(&self, look: &Lookout, aim: Aim, queued: bool) -> Result<(), Refusal> {
        let mut selected = self.selection.squads().iter().flatten();
        match aim {
            Aim::Build(kind) => {
                let def = &look.rules[kind];
                available(look.world, look.viewer, Item::Unit(kind))?;
                check_requirements(look.world, look.viewer, &def.requires)?;
                let order = Order::Build { kind, at: Default::default() };
                selected
                    .find(|who| can_obey(look.world, who.id, order).is_ok())
                    .ok_or(Refusal::Unable)?;
                if queued { Ok(()) } else { look.players[look.viewer].afford(*def.price) }
            }
            Aim::Cast(spell) => {
                check_ability(look.world, look.viewer, spell)?;
                let most = selected.filter_map(|&who| mana_for(look, who, spell)).max();
                let enough = most.ok_or(Refusal::Unable)? >= look.rules[spell].mana;
                enough.then_some(()).ok_or(Refusal::Mana)
            }
            Aim::Unload => {
                let mut holds = selected.filter_map(|who| look.world.unit::<Hold>(who.id));
                holds.any(|hold| !hold.passengers.is_empty()).then_some(()).ok_or(Refusal::Unable)
            }
            _ => Ok(()),
        }
    }
}

fn mana_for(look: &Lookout, who: Who, spell: AbilityId) -> Option<u16> {
    look.def(who).abilities.iter().find(|known| ***known == spell)?;
    look.world.unit::<muster_mechanics::Caster>(who.id).map(|caster| caster.mana)
}
