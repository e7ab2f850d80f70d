use std::path::Path;

use anyhow::{Context, Result};
use bevy_ecs::prelude::*;
use muster_map::Map;
use muster_mechanics::{
    Battlefield, Command, Events, Inbox, Outcome, Owner, Players, Routes, Rules,
};
use muster_mods::Mods;
use muster_sim::{Phase, Rebuild, RegisterState, Registry, Snapshot, SpawnOrder, Tick};

use crate::{Control, Game, Opening, Setup, contained, recorder::Recorder};

/// One match. Commands are the only way to change it.
pub struct Match {
    pub(crate) game: &'static str,
    pub(crate) world: World,
    recorder: Option<Recorder>,
}

impl Match {
    pub fn new(game: &dyn Game, setup: &Setup) -> Result<Match> {
        if let Some(mission) = &setup.mission {
            return Match::of_mission(game, mission, setup);
        }
        Match::opened(game, game.opening(setup)?).with_context(|| setup.map.clone())
    }

    /// A match on a given map, to which `populate` adds units and state before the first tick.
    pub fn staged(
        game: &dyn Game,
        setup: &Setup,
        map: Map,
        populate: impl FnOnce(&mut World) -> Result<()>,
    ) -> Result<Match> {
        let (setup, rules, populate) = (setup.clone(), game.rules()?, Box::new(populate));
        Match::opened(game, Opening { setup, rules, map, populate })
    }

    pub fn opened(game: &dyn Game, opening: Opening) -> Result<Match> {
        let Opening { setup, rules, map, populate } = opening;
        let mut new = Match::blank(game);
        let mut mods = Mods::mounted(game.files(), game.id(), setup.mission.is_some())?;
        let rules = mods.patch(rules, &setup.undone)?;
        setup.widened_by(&mods)?.open(&mut new.world, rules, map)?;
        new.world.run_schedule(Rebuild);
        populate(&mut new.world)?;
        new.world.run_schedule(Rebuild);
        new.world.run_schedule(Phase::Sight);
        setup.start_mods(&mut new.world, mods)?;
        Ok(new)
    }

    pub(crate) fn blank(game: &dyn Game) -> Match {
        let mut app = muster_sim::new_app();
        app.register_constant::<Setup>("setup");
        muster_mechanics::install(&mut app);
        muster_ai::install(&mut app);
        muster_triggers::install(&mut app);
        muster_mods::install(&mut app);
        game.install(&mut app);
        Match { game: game.id(), world: std::mem::take(app.world_mut()), recorder: None }
    }

    pub(crate) fn restored(mut self, snapshot: &Snapshot, order: SpawnOrder) -> Result<Match> {
        contained(|| {
            Registry::load(&mut self.world, snapshot, order)?;
            muster_mods::resume(&mut self.world)?;
            Ok(self)
        })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For drawing flow fields. Asking for one fills a cache, which changes no result.
    pub fn routes(&mut self) -> &mut Routes {
        self.world.resource_mut::<Routes>().into_inner()
    }

    pub fn setup(&self) -> &Setup {
        self.world.resource()
    }

    pub fn rules(&self) -> &Rules {
        self.world.resource()
    }

    pub fn map(&self) -> &Map {
        &self.world.resource::<Battlefield>().0
    }

    pub fn players(&self) -> &Players {
        self.world.resource()
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[muster_mechanics::Event] {
        &self.world.resource::<Events>().0
    }

    /// How many ticks have been run.
    pub fn tick(&self) -> u32 {
        self.world.resource::<Tick>().0
    }

    pub fn outcome(&self) -> Outcome {
        *self.world.resource()
    }

    /// The first player of the winning team.
    pub fn winner(&self) -> Option<Owner> {
        let won = |team| self.outcome() == Outcome::Won { team };
        self.players().iter().find(|(_, player)| won(player.team)).map(|(owner, _)| owner)
    }

    pub fn hash(&self) -> u64 {
        Registry::hash(&self.world)
    }

    /// Queues a command for the next tick, which checks it.
    pub fn submit(&mut self, command: Command) {
        self.world.resource_mut::<Inbox>().0.push(command);
    }

    pub fn advance(&mut self) {
        self.advance_watched(|_| {});
    }

    /// Runs one tick, calling `after` as each phase ends.
    pub fn advance_watched(&mut self, after: impl FnMut(Phase)) {
        self.recorder.iter().for_each(|recorder| recorder.before_tick(&self.world));
        muster_mods::before_tick(&mut self.world);
        muster_sim::advance(&mut self.world, after);
        muster_mods::after_tick(&mut self.world);
        self.recorder.iter().for_each(|recorder| recorder.after_tick(&self.world));
    }

    /// Hands a player to a person, and the persons' players to the computer.
    pub(crate) fn take_over(&mut self, owner: Owner) {
        let mut setup = self.setup().clone();
        for (slot, entrant) in (0..).map(Owner).zip(&mut setup.players) {
            entrant.control = match entrant.control {
                _ if slot == owner => Control::Person,
                Control::Person => Control::Computer(muster_ai::Level::Normal),
                _ => continue,
            };
            muster_ai::set_level(&mut self.world, slot, entrant.control.level());
        }
        self.world.insert_resource(setup);
    }

    /// Records from now on. The file can be played at any moment, also after a crash. If there
    /// is one already, the replay is `PATH.part` until it is whole.
    pub fn record(&mut self, path: &Path) -> Result<()> {
        self.stop_recording()?;
        self.recorder = Some(Recorder::start(path, self)?);
        Ok(())
    }

    /// Ends the replay, and reports any trouble that there was in writing it.
    pub fn stop_recording(&mut self) -> Result<()> {
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(&self.world))
    }
}

impl Drop for Match {
    fn drop(&mut self) {
        if let Err(error) = self.stop_recording() {
            log::warn!("{error:#}");
        }
    }
}
