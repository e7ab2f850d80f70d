//! What is selected, and the ways of selecting it.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use glam::Vec2;
use muster_mechanics::{Who, rules::Kind};
use muster_sim::SimId;
use muster_view::sound::Cue;

use crate::{Seat, lookout::Lookout};

/// Either any number of things that the viewer musters, or one of anybody's.
#[derive(Default)]
pub(crate) struct Selection {
    ids: Vec<SimId>,
    /// The same by kind, the most notable first.
    squads: Vec<Vec<Who>>,
    /// The kind whose card was asked for.
    favourite: Option<Kind>,
}

impl Selection {
    pub fn ids(&self) -> &[SimId] {
        &self.ids
    }

    pub fn contains(&self, id: SimId) -> bool {
        self.ids.binary_search(&id).is_ok()
    }

    pub fn squads(&self) -> &[Vec<Who>] {
        &self.squads
    }

    /// The squad whose card is shown.
    pub fn lead(&self) -> &[Who] {
        let favoured = self.squads.iter().find(|squad| Some(squad[0].kind) == self.favourite);
        favoured.or(self.squads.first()).map_or(&[], Vec::as_slice)
    }

    pub fn lead_kind(&self) -> Option<Kind> {
        self.lead().first().map(|who| who.kind)
    }

    pub fn favour_next(&mut self) {
        let kinds = self.squads.iter().map(|squad| squad[0].kind);
        self.favourite = kinds.skip_while(|&kind| Some(kind) != self.lead_kind()).nth(1);
    }

    /// Drops what has died, boarded or gone out of sight.
    pub fn refresh(&mut self, look: &Lookout) {
        let mut found: Vec<_> = self.ids.iter().filter_map(|&id| look.find(id)).collect();
        if found.iter().any(|who| look.musters(who.owner)) {
            found.retain(|who| look.musters(who.owner));
        } else {
            found.truncate(1);
        }
        self.ids = found.iter().map(|who| who.id).collect();
        let mut squads = BTreeMap::<Kind, Vec<Who>>::new();
        found.into_iter().for_each(|who| squads.entry(who.kind).or_default().push(who));
        self.squads = squads.into_values().collect();
        self.squads.sort_by_key(|squad| {
            let def = look.def(squad[0]);
            (
                def.is_building(),
                !def.has_tag("hero"),
                def.abilities.is_empty(),
                def.is_worker(),
                Reverse(def.price.total()),
            )
        });
    }
}

impl Seat {
    /// Selects what a map's script asks for.
    pub fn reselect(&mut self, world: &bevy_ecs::world::World, ids: Vec<SimId>) {
        self.select(&Lookout::new(world, self.role), ids, false);
    }

    /// Replaces the selection, or adds to it.
    pub(crate) fn select(&mut self, look: &Lookout, mut ids: Vec<SimId>, adding: bool) {
        let musters = |id: &SimId| look.find(*id).is_some_and(|who| look.musters(who.owner));
        if adding {
            ids.retain(|&id| !self.is_selected(id));
            ids.splice(..0, self.selection.ids.iter().copied().filter(musters));
        }
        ids.truncate(look.rules.policy.selection_limit.map_or(usize::MAX, Into::into));
        ids.sort_unstable();
        ids.dedup();
        self.selection = Selection { ids, ..Selection::default() };
        self.selection.refresh(look);
        self.close_card();
        if let Some(&who) = self.selection.lead().first().filter(|who| look.commands(who.owner)) {
            self.sound(Cue::Select(look.def(who).id.clone()));
        }
    }

    /// Selects some units. With Shift they are added, or removed if all are selected already.
    pub(crate) fn pick_out(&mut self, look: &Lookout, ids: Vec<SimId>, shift: bool) {
        if !(shift && ids.iter().all(|&id| self.is_selected(id))) {
            return self.select(look, ids, shift);
        }
        let gone: BTreeSet<_> = ids.into_iter().collect();
        self.selection.ids.retain(|id| !gone.contains(id));
        self.selection.refresh(look);
        self.close_card();
    }

    /// Takes one's own units before one's buildings, and those before anybody else's.
    pub(crate) fn select_box(&mut self, look: &Lookout, corners: [Vec2; 2], adding: bool) {
        let rank = |who: &Who| (!look.musters(who.owner), look.def(*who).is_building());
        let touched = self.picker().touching(look, corners);
        if let Some(best) = touched.iter().map(rank).min() {
            let ids = touched.iter().filter(|who| rank(who) == best).map(|who| who.id);
            self.select(look, ids.collect(), adding);
        }
    }

    /// Selects all in view that are like one.
    pub(crate) fn select_alike(&mut self, look: &Lookout, model: Who, adding: bool) {
        let mut alike = vec![model];
        if look.musters(model.owner) {
            alike.extend(self.picker().touching(look, self.camera.view()));
            alike.retain(|who| (who.kind, who.owner) == (model.kind, model.owner));
        }
        self.select(look, alike.iter().map(|who| who.id).collect(), adding);
    }

    /// Goes to the next idle worker, or selects them all and leaves the view where it is.
    pub(crate) fn select_idle(&mut self, look: &Lookout, all: bool) {
        let idle = look.idle_workers();
        if idle.is_empty() {
            return self.complain("No worker is idle.".into());
        }
        if all {
            return self.select(look, idle, false);
        }
        let after = idle.iter().find(|&&id| matches!(*self.selection(), [last] if id > last));
        self.select(look, vec![*after.unwrap_or(&idle[0])], false);
        self.look_at_selection(look);
    }
}
