//! What passes between a map's script and the program around the match.

use anyhow::{Result, bail};
use bevy_ecs::world::World;
use muster_mechanics::{Owner, Signal};
use muster_runtime::{Briefing, Campaign, Opening, Request, Saga, Setup};
use muster_vfs::Source;
use muster_view::panel::Panel;

use crate::{
    Warcraft3,
    chart::Chart,
    script::{self, Lacks, Shown, library::Compiled},
};

impl Saga for Warcraft3 {
    fn campaigns(&self) -> Vec<Campaign> {
        Vec::new()
    }

    /// Every map has a script.
    fn tells(&self, _: &str) -> bool {
        true
    }

    fn briefing(&self, name: &str) -> Result<Briefing> {
        Ok(Briefing { title: muster_runtime::map_name(name), ..Briefing::default() })
    }

    fn begin(&self, name: &str, _: &Setup) -> Result<Opening<'_>> {
        bail!("Warcraft III has no mission {name:?}: its campaigns are not supported yet")
    }

    fn sound(&self, _: &str, sound: &str) -> Result<Source> {
        Ok(self.install.latest_files().open(sound)?)
    }

    /// Those that only the eye and the ear miss go to the console alone, as do a standard melee's.
    fn lacks(&self, world: &World) -> Vec<String> {
        let chart = world.resource::<Chart>();
        match &chart.script {
            Compiled::Ready(program) if script::is_running(world) && !chart.lobby.is_melee => {
                let lacks = Lacks { of_the_senses: Vec::new(), ..Lacks::of(program) };
                let abilities = crate::opening::lacking_abilities(chart);
                lacks.to_string().lines().map(Into::into).chain(abilities).collect()
            }
            Compiled::NeedsInstall(_) => {
                vec!["This map's script needs an install of the game, and is left out.".into()]
            }
            _ => Vec::new(),
        }
    }

    fn panels(&self, world: &World, viewer: Owner) -> Vec<Panel> {
        Shown::panels(world, viewer)
    }

    fn heeds(&self, world: &World, signal: &Signal) -> bool {
        script::heeds(world, signal)
    }

    fn requests(&self, world: &World, viewer: Owner) -> Vec<Request> {
        Shown::requests(world, viewer)
    }
}
