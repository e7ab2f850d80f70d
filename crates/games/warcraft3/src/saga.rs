//! What passes between a map's script and the program around the match.

use anyhow::{Result, bail};
use bevy_ecs::world::World;
use muster_formats::text;
use muster_mechanics::{Owner, Signal};
use muster_runtime::{Briefing, Campaign, Opening, Request, Saga, Setup};
use muster_vfs::Source;
use muster_view::{panel::Panel, sound::Sounds};

use crate::{
    Warcraft3,
    chart::Chart,
    script::{self, Lacks, Shown},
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

    /// By its file, or by its label in the sheets.
    fn sound(&self, _: &str, sound: &str) -> Result<Source> {
        let files = self.install.latest_files();
        let sheets = self.sounds.get_or_init(|| {
            files.open(Sounds::PATH).and_then(|it| it.decode(text::parse_ron)).unwrap_or_default()
        });
        let take = sheets.effects.get(&sound.to_lowercase()).and_then(|takes| takes.first());
        Ok(files.open(&take.map_or(sound.into(), |take| format!("{}/{take}", Sounds::FOLDER)))?)
    }

    /// Those that only the eye and the ear miss go to the console alone.
    fn lacks(&self, world: &World) -> Vec<String> {
        let chart = world.resource::<Chart>();
        let program = chart.script.program().filter(|_| script::is_running(world));
        let Some(mut lacks) = program.as_deref().map(Lacks::of) else { return Vec::new() };
        lacks.of_the_senses.clear();
        let abilities = crate::opening::lacking_abilities(chart).filter(|_| !chart.lobby.is_melee);
        lacks.to_string().lines().map(Into::into).chain(abilities).collect()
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
