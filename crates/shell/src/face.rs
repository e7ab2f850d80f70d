//! Fills the face that the interface draws. What touches the disk is read only as a screen opens.

use muster_console::Console;
use muster_sim::{Phase, Registry};
use muster_view::face::{Face, Inspection, Objective};
use muster_view::screen::{Fact, Item};

use crate::{Session, Shell, overlay::Survey, replays, report::report, saves};

impl Shell {
    /// What to draw now, and the console that takes the interface's answers.
    pub fn face(&mut self) -> (&Face, &mut Console) {
        if self.shows(|item| matches!(item, Item::Skirmish(_) | Item::Room)) {
            self.read_more_maps();
        }
        if self.shows(|item| matches!(item, Item::Skirmish(_))) {
            self.show_lobby();
        }
        if self.shows(|item| matches!(item, Item::Installs | Item::Found)) {
            self.show_installs();
        }
        self.face.screen = self.menus.top().cloned();
        self.face.rebinding = self.capturing();
        self.face.facts = self.facts().collect();
        self.face.inspection = self.menus.inspecting.then(|| self.inspection());
        let overlay = self.console.cvars.text("r_overlay");
        let marks = |session: &mut Session| Survey::of(session).marks(session, overlay);
        self.face.overlay =
            self.session.as_mut().filter(|_| overlay != "none").map(marks).unwrap_or_default();
        self.show_network();
        if self.shows(|item| matches!(item, Item::Diplomacy)) {
            self.face.relations = self.relations();
        }
        self.face.paused = self.session.as_ref().is_some_and(|session| session.paused);
        self.face.timeline = self.session.as_ref().and_then(replays::timeline);
        let hud = |session: &mut Session| {
            session.seat.hud(session.source.current().world(), &self.console)
        };
        self.face.hud = self.session.as_mut().map(hud);
        self.show_mod_offers();
        self.show_script_panels();
        (&self.face, &mut self.console)
    }

    fn facts(&self) -> impl Iterator<Item = Fact> + use<> {
        let session = |holds: fn(&Session) -> bool| self.session.as_ref().is_some_and(holds);
        let facts = [
            (Fact::InMatch, self.session.is_some()),
            (Fact::Fighting, session(Session::fighting)),
            (Fact::Watching, session(|session| !session.fighting())),
            (Fact::Recorded, session(|session| session.recording.is_some())),
            (Fact::Networked, self.networked()),
            (Fact::Alone, !self.networked()),
            (Fact::NextMission, self.has_next_mission()),
            (Fact::HasBattle, self.game().battle(0).is_some()),
            (Fact::HasSaves, !self.face.saves.is_empty()),
        ];
        facts.into_iter().filter_map(|(fact, holds)| holds.then_some(fact))
    }

    fn inspection(&self) -> Inspection {
        let Some(session) = &self.session else { return Inspection::default() };
        let world = session.current().world();
        let subject = Survey::of(session).subject(world).into_iter();
        let components = subject.flat_map(|(id, _)| Registry::describe(world, id));
        Inspection {
            tick: Some(session.current().tick().into()),
            components: components.map(|(name, value)| (name.to_owned(), value)).collect(),
            phases: Phase::ALL.map(|phase| format!("{phase:?}")).into(),
            timings: session.timings.iter().cloned().collect(),
        }
    }

    /// Gathers what the open screen lists.
    pub(crate) fn fill_screen(&mut self) {
        self.face.saves = saves::describe(&self.saves, saves::summary);
        if self.shows(|item| matches!(item, Item::Replays)) {
            self.face.replays = saves::describe(&self.replays, replays::summary);
        }
        if self.shows(|item| matches!(item, Item::Skirmish(_) | Item::Room)) {
            self.open_lobby();
        }
        if self.shows(|item| matches!(item, Item::Browser)) {
            self.open_browser();
        }
        if self.shows(|item| matches!(item, Item::Missions)) {
            self.show_missions();
        }
        if self.shows(|item| matches!(item, Item::Briefing)) {
            self.show_briefing();
        }
        if self.shows(|item| matches!(item, Item::Mods)) {
            self.face.mods = self.list_mods();
        }
        let Some(session) = &self.session else {
            (self.face.report, self.face.objectives) = (None, Vec::new());
            return;
        };
        let current = session.current();
        let scores = report(current.world(), session.person(), session.seconds(current.tick()));
        let conquest =
            || vec![Objective { text: "Destroy every enemy building".into(), met: scores.won }];
        let is_mode = current.mods().manifests().any(|manifest| manifest.own_victory);
        let own = session.mission_objectives().or(is_mode.then(Vec::new));
        self.face.objectives = own.unwrap_or_else(conquest);
        self.face.objectives.extend(self.mods.objectives(current));
        self.face.save_name = self.saves.unused_name(&current.map().name);
        // The enemy's figures are not for those who still fight.
        self.face.report = Some(scores).filter(|_| !session.fighting());
    }

    /// Gives the console the words that arguments complete to.
    pub(crate) fn fill_vocabularies(&mut self) {
        self.name_stored_files();
        let rules = self.session.as_ref().map(|session| session.current().rules());
        let units = rules.iter().flat_map(|rules| &rules.units).map(|def| def.id.clone());
        let resources = rules.iter().flat_map(|rules| &rules.resources).map(|def| def.id.clone());
        for (placeholder, words) in [
            ("MAP", self.map_names()),
            ("MISSION", self.mission_names()),
            ("MOD", muster_mods::catalogue::names(&self.mounts.layout).into_iter().collect()),
            ("SCREEN", self.face.screens.screens.keys().cloned().collect()),
            ("UNIT", units.collect()),
            ("RESOURCE", resources.collect()),
        ] {
            self.console.set_vocabulary(placeholder, words);
        }
    }

    pub(crate) fn name_stored_files(&mut self) {
        for (placeholder, shelf) in [("SAVE", &self.saves), ("REPLAY", &self.replays)] {
            let names = shelf.entries().into_iter().map(|entry| entry.name);
            self.console.set_vocabulary(placeholder, names.collect());
        }
    }
}
