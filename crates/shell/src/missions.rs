//! The game's campaigns, which mission the menus show, and which of them the person has won.

use anyhow::{Context, Result};
use muster_console::Call;
use muster_mechanics::{Terms, Victory};
use muster_runtime::{Briefing, Campaign, Match, saga_of};
use muster_triggers::Journal;
use muster_view::{face, screen::Screens};

use crate::{Session, Shell};

/// The cvars that list missions, with spaces between and the latest last.
const WON: &str = "missions_won";
const OPENED: &str = "missions_opened";

#[derive(Default)]
pub(crate) struct Library {
    /// The mission that was picked in the menus.
    chosen: Option<String>,
    /// The open match is a mission that is won, and something follows it.
    pub goes_on: bool,
}

/// A campaign's missions and its epilogue.
fn chapters(campaign: &Campaign) -> impl Iterator<Item = &String> {
    campaign.missions.iter().chain(&campaign.epilogue)
}

impl Shell {
    pub(crate) fn start_mission(&mut self, call: &Call) -> Result<()> {
        let current = Match::mission(&**self.game(), &call.rest(0))?;
        self.play(current)
    }

    /// Opens the missions screen at a mission.
    pub(crate) fn choose_mission(&mut self, call: &Call) -> Result<()> {
        let name = call.rest(0);
        let campaigns = Campaign::all(&**self.game());
        let found = campaigns.iter().flat_map(chapters).find(|id| id.eq_ignore_ascii_case(&name));
        let found = found.with_context(|| format!("there is no mission {name:?}"))?;
        self.library.chosen = Some(found.clone());
        self.show_screen(Screens::MISSIONS);
        Ok(())
    }

    pub(crate) fn mission_names(&self) -> Vec<String> {
        Campaign::all(&**self.game()).into_iter().flat_map(|campaign| campaign.missions).collect()
    }

    /// Lists the campaigns, and tells the briefing of the mission that is chosen or comes next.
    pub(crate) fn show_missions(&mut self) {
        let game = self.game().clone();
        let mut campaigns = Campaign::all(&*game);
        let chosen = self.library.chosen.clone();
        // A map of no campaign may name a sequel too.
        let is_stray = |id: &String| !campaigns.iter().flat_map(chapters).any(|own| own == id);
        let stray = chosen.clone().filter(is_stray);
        campaigns.extend(stray.map(|id| Campaign::free("Next map", vec![id])));
        let holding = |id: &str| campaigns.iter().find(|it| chapters(it).any(|own| own == id));
        let latest = self.console.cvars.text(WON).split_whitespace().rev().find_map(holding);
        let shown = chosen.as_deref().and_then(holding).or(latest).or(campaigns.first());
        let chosen = chosen.or(shown.map(|campaign| self.next_in(campaign)));

        let describe = |campaign: &Campaign| face::Campaign {
            title: campaign.title.clone(),
            next: self.next_in(campaign),
            shown: shown.is_some_and(|shown| std::ptr::eq(shown, campaign)),
        };
        self.face.campaigns = campaigns.iter().map(describe).collect();
        self.face.missions = shown.map_or(Vec::new(), |it| self.list_missions(it, &chosen));
        let tell = |id: String| {
            let briefing = Briefing::of(&*game, &id).unwrap_or_else(|error| Briefing {
                title: id.clone(),
                passages: vec![muster_runtime::Passage {
                    text: format!("{error:#}"),
                    ..Default::default()
                }],
                objectives: Vec::new(),
            });
            (id, briefing)
        };
        let (id, briefing) = chosen.map(tell).unwrap_or_default();
        self.narrate(&id, briefing);
    }

    fn list_missions(&self, campaign: &Campaign, chosen: &Option<String>) -> Vec<face::Mission> {
        let game = &**self.game();
        let describe = |(place, id): (usize, &String)| {
            let (won, playable) = (self.is_in(WON, id), campaign.epilogue.as_ref() != Some(id));
            let locked = place >= campaign.open && !won && !self.is_in(OPENED, id);
            let title = match saga_of(game, id) {
                Some(saga) => saga.mission_title(id),
                None => Briefing::of(game, id).map(|briefing| briefing.title),
            };
            let (title, chosen) = (title.unwrap_or(id.clone()), chosen.as_ref() == Some(id));
            face::Mission { id: id.clone(), title, won, locked, playable, chosen }
        };
        let is_listed = |it: &face::Mission| !it.locked || !campaign.branches.contains(&it.id);
        chapters(campaign).enumerate().map(describe).filter(is_listed).collect()
    }

    /// The furthest that a victory has opened, unless that is won too.
    fn next_in(&self, campaign: &Campaign) -> String {
        let left = || chapters(campaign).filter(|id| !self.is_in(WON, id));
        let opened = left().filter(|id| self.is_in(OPENED, id)).last();
        let first = left().next().filter(|id| campaign.missions[..campaign.open].contains(id));
        opened.or(first).unwrap_or(&campaign.missions[0]).clone()
    }

    /// Notes a victory in the open match, if that is one of the game's missions.
    pub(crate) fn credit_mission(&mut self) {
        let Some(session) = self.session.as_ref().filter(|it| it.won() == Some(true)) else {
            return;
        };
        let (game, name) = (self.game().clone(), session.current().setup().story().to_owned());
        let world = session.current().world();
        let sequel = Journal::of(world, session.person().unwrap_or_default())
            .and_then(|it| saga_of(&*game, &name)?.sequel(&name, &it.sequel.as_ref()?.read(world)));
        let mut next = sequel.clone();
        for campaign in Campaign::all(&*game) {
            let mut rest = chapters(&campaign).skip_while(|id| !id.eq_ignore_ascii_case(&name));
            let Some(id) = rest.next() else { continue };
            self.put_in(WON, id);
            next = sequel.clone().or(rest.find(|id| !campaign.branches.contains(id)).cloned());
            next.iter().for_each(|next| self.put_in(OPENED, next));
            next = next.or(Some(self.next_in(&campaign)).filter(|id| !self.is_in(WON, id)));
            let kept = self.keep_config();
            self.report("the victory is not noted", kept);
        }
        self.library = Library { goes_on: next.is_some(), chosen: next };
    }

    pub(crate) fn has_next_mission(&self) -> bool {
        self.library.goes_on && self.session.as_ref().is_some_and(|it| it.won() == Some(true))
    }

    fn is_in(&self, list: &str, id: &str) -> bool {
        self.console.cvars.text(list).split_whitespace().any(|listed| listed == id)
    }

    fn put_in(&mut self, list: &str, id: &str) {
        let others = self.console.cvars.text(list).split_whitespace().filter(|&it| it != id);
        let all = others.chain([id]).collect::<Vec<_>>().join(" ");
        _ = self.console.cvars.set(list, &all);
    }
}

impl Session {
    /// All that a mission or a map's triggers have asked so far. A skirmish has none.
    pub(crate) fn mission_objectives(&self) -> Option<Vec<face::Objective>> {
        let world = self.current().world();
        let objectives = &Journal::of(world, self.viewer())?.objectives;
        let listed = objectives.iter().flat_map(|it| muster_seat::describe_objective(world, it));
        let scripted = world.resource::<Terms>().victory != Victory::Conquest;
        (scripted || !objectives.is_empty()).then(|| listed.collect())
    }
}
