//! What a script says to the players, in the journals that the shared interface reads.

use bevy_ecs::prelude::*;
use muster_mechanics::Owners;
use muster_runtime::Request;
use muster_triggers::{Journal, Journals, Objective, Quotes};

use super::{Shown, Words, run::Run};
use crate::{chart::Chart, space::TICKS, text};

/// The longest text that is shown, in characters.
const MOST_LETTERS: usize = 2048;
/// Of one sort in one tick.
pub(super) const MOST_AT_ONCE: usize = 16;
/// How long an effect that has ended is kept.
const DYING: u32 = 5 * TICKS;

/// A map's own strings stay out of saves.
pub(super) fn words(marked: &str) -> Words {
    let number = marked.strip_prefix("TRIGSTR_").and_then(|digits| digits.parse().ok());
    number.map_or_else(
        || Words::Own(text::plain(marked).chars().take(MOST_LETTERS).collect()),
        Words::Quote,
    )
}

pub(super) fn quote(world: &mut World, chart: &Chart) {
    let map = chart.land.map.clone();
    let read = move |number| map.strings.get(&number).map_or(Vec::new(), |it| text::letters(it));
    world.insert_resource(Quotes(Box::new(read)));
}

impl Run<'_> {
    pub fn tell(&mut self, audience: Owners, write: impl Fn(&mut Journal)) {
        let journals = &mut self.get_mut::<Journals>().0;
        audience.iter().for_each(|owner| write(journals.entry(owner).or_default()));
    }

    pub fn request(&mut self, audience: Owners, request: Request) {
        let requests = &mut self.shown().requests;
        let is_replaced = |(earlier, it): &(Owners, Request)| {
            *earlier == audience
                && !matches!(it, Request::Sound(..))
                && std::mem::discriminant(it) == std::mem::discriminant(&request)
        };
        requests.retain(|it| !is_replaced(it));
        requests.push((audience, request));
    }

    /// Lists the quests as every player's objectives.
    pub fn list_quests(&mut self) {
        let quests =
            self.get::<Shown>().quests.values().filter(|it| !it.undiscovered && !it.disabled);
        let objectives = quests.flat_map(|quest| {
            let settled =
                (quest.completed || quest.failed).then_some((quest.completed, quest.changed));
            let title = quest.title.iter().map(move |title| (title, settled, Some(quest.changed)));
            // The HUD shows what is news, and the menu shows all.
            let items = quest.items.iter().filter_map(move |(_, text, done)| {
                Some((text.as_ref()?, done.then_some((true, quest.changed)), Some(quest.changed)))
            });
            title.chain(items)
        });
        let objective = |(text, settled, stated): (&Words, _, _)| {
            let mut objective = Objective::new(text.clone(), stated);
            objective.settled = settled;
            objective
        };
        let objectives: Vec<_> = objectives.map(objective).collect();
        self.get_mut::<Journals>()
            .0
            .values_mut()
            .for_each(|it| it.objectives.clone_from(&objectives));
    }
}

/// Forgets what has been up for its time.
pub(super) fn age(run: &mut Run, now: u32) {
    // What `main` has said belongs to the first tick.
    if now > 0 {
        run.get_mut::<Journals>().0.values_mut().for_each(|journal| journal.age(now));
        run.shown().requests.clear();
    }
    let Shown { effects, tags, .. } = run.world.resource_mut::<Shown>().into_inner();
    let spent =
        effects.extract_if(.., |_, it| it.ended.is_some_and(|ended| now.abs_diff(ended) > DYING));
    spent.for_each(drop);
    let faded = tags.extract_if(.., |_, it| !it.permanent && now.abs_diff(it.began) >= it.lasts);
    faded.for_each(|(handle, _)| run.vm.release(handle));
}
