//! The command card as a retail game lays it out, with that game's keys and icons.

use muster_math::CELL;
use muster_mechanics::rules::{AbilityId, Kind};
use muster_mechanics::{Statuses, Units, Who};
use muster_view::card::{Card as Plan, Place};
use muster_view::hud::{CARD_COLUMNS, CARD_ROWS};

use crate::{
    Seat,
    aim::Aim,
    card::{Card, Deed, Hand},
    hud::buttons::name_of,
    lookout::Lookout,
};

/// How far from the middle of its building one of a brood may be.
const BROOD_REACH: i32 = 4 * CELL;

impl Seat {
    pub(crate) fn card_columns(&self) -> usize {
        self.style.card.as_ref().map_or(CARD_COLUMNS, |plan| plan.columns.clamp(1, CARD_COLUMNS))
    }

    /// The id of the kind whose card is shown.
    fn lead_id<'w>(&self, look: &Lookout<'w>) -> &'w str {
        self.selection.lead_kind().map_or("", |kind| &look.rules[kind].id)
    }

    pub(crate) fn place_of(&self, look: &Lookout, deed: Deed) -> Option<Place> {
        if let Deed::Offer(_, place) = deed {
            return Some(place);
        }
        Plan::place(self.style.card.as_ref()?, self.lead_id(look), name_of(look, deed))
    }

    /// The leading kind's own version of an icon, if it has one.
    pub(crate) fn icon_for(&self, look: &Lookout, name: String) -> String {
        let own = format!("{}/{name}", self.lead_id(look));
        let pictured = self.style.card.as_ref().is_some_and(|plan| plan.icons.contains_key(&own));
        if pictured || self.style.art.icons.frames.contains_key(&own) { own } else { name }
    }

    /// The game's own title and text for a button.
    pub(crate) fn words_for(&self, look: &Lookout, name: &str) -> Option<[String; 2]> {
        let words = &self.style.card.as_ref()?.words;
        words.get(&format!("{}/{name}", self.lead_id(look))).or(words.get(name)).cloned()
    }

    /// Moves each deed to its place. One whose place is taken, or that has none, gets a free slot.
    pub(crate) fn arranged(&self, look: &Lookout, hand: Hand) -> Card {
        let (mut card, mut homeless) = (Card::default(), Vec::new());
        let slots = &mut card.0[..self.card_columns() * CARD_ROWS];
        for (_, deed) in hand.0 {
            match (deed, self.place_of(look, deed).map(|place| place.slot)) {
                (Deed::Aim(Aim::Cast(ability)), _) if self.is_toggled_off(look, ability) => {}
                (_, Some(None)) => {}
                (_, Some(Some(slot))) if let Some(free @ None) = slots.get_mut(slot as usize) => {
                    *free = Some(deed);
                }
                _ => homeless.push(deed),
            }
        }
        for (slot, deed) in slots.iter_mut().filter(|slot| slot.is_none()).zip(homeless) {
            *slot = Some(deed);
        }
        card
    }

    /// Of a pair, the one that ends a status is offered only if all the leading units have it.
    fn is_toggled_off(&self, look: &Lookout, ability: AbilityId) -> bool {
        let toggle = self.style.card.as_ref().and_then(|plan| plan.toggles.get(&ability.0));
        let Some(&(status, wanted)) = toggle else { return false };
        let has = |who: &Who| {
            let held = look.world.unit::<Statuses>(who.id);
            held.is_some_and(|held| held.0.iter().any(|it| it.status.0 == status))
        };
        self.selection.lead().iter().all(has) != wanted
    }

    /// The building that is shown while an ability is aimed.
    pub(crate) fn site_for(&self, ability: AbilityId) -> Option<Kind> {
        let sites = &self.style.card.as_ref()?.sites;
        sites.get(&(self.selection.lead_kind()?.0, ability.0)).copied().map(Kind)
    }

    pub(crate) fn brood_kind(&self) -> Option<Kind> {
        self.style.card.as_ref()?.broods.get(&self.selection.lead_kind()?.0).copied().map(Kind)
    }

    pub(crate) fn select_brood(&mut self, look: &Lookout) {
        let Some(kind) = self.brood_kind() else { return };
        let homes = self.selection.squads().iter().flatten();
        let near = |who: &Who| homes.clone().any(|home| home.at.distance(who.at) <= BROOD_REACH);
        let brood: Vec<_> =
            look.own().filter(|who| who.kind == kind && near(who)).map(|who| who.id).collect();
        if brood.is_empty() {
            return self.complain(format!("There is no {} yet.", look.rules[kind].name));
        }
        self.select(look, brood, false);
    }

    /// Presses the button that has a letter for its key, if one has.
    pub(crate) fn press_key(&mut self, look: &Lookout, key: &str, shift: bool) {
        let keyed = |deed: &Deed| {
            let own = self.place_of(look, *deed).and_then(|place| place.key);
            own.is_some_and(|own| own.to_string().eq_ignore_ascii_case(key))
        };
        if let Some(deed) = self.card(look).0.into_iter().flatten().find(keyed) {
            self.perform(look, deed, shift);
        }
    }
}
