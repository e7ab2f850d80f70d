//! The campaigns on the discs, and the briefings and sounds of any map.

mod briefing;
mod episodes;
pub(crate) mod mock;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};
use bevy_ecs::world::World;
use episodes::{Chapter, EPISODES, Episode};
use muster_formats::chk::{self, Chk};
use muster_runtime::{Briefing, Campaign, Control, Entrant, Game, Opening, Saga, Setup};
use muster_vfs::{Source, name};

use crate::{
    Starcraft,
    ids::unit,
    scenario::{Mode, Scenario, first_person, scenario_in},
    triggers,
};

/// Whether a mission is one of those from before Brood War.
pub(crate) fn is_first_edition(mission: &str) -> bool {
    Chapter::named(mission).is_some_and(|chapter| !chapter.episode.is_expansion())
}

impl Starcraft {
    /// A mission's bare scenario, or a map.
    fn file_of(&self, name: &str) -> Result<Source> {
        let Some(chapter) = Chapter::named(name) else { return self.locate_map(name) };
        let file = self.files().open(&format!("{}/{}", chapter.folder(), chk::MEMBER));
        file.with_context(|| {
            format!("{name} needs its disc, or a copy as StarCraft.mpq or BroodWar.mpq")
        })
    }

    fn chk_of(&self, name: &str) -> Result<Chk> {
        Ok(scenario_in(&self.file_of(name)?)?.decode(chk::decode)?)
    }
}

impl Saga for Starcraft {
    fn campaigns(&self) -> Vec<Campaign> {
        let campaign = |episode: &'static Episode| {
            let is_there =
                |it: &Chapter| self.files().has(&format!("{}/{}", it.folder(), chk::MEMBER));
            let chapters: Vec<_> = episode.chapters().filter(is_there).collect();
            let names = |branches_only: bool| {
                chapters
                    .iter()
                    .filter(|it| it.is_branch || !branches_only)
                    .map(|it| it.name())
                    .collect()
            };
            // The tutorial may be skipped.
            let open = (1 + usize::from(chapters.first()?.map == "tutorial")).min(chapters.len());
            Some(Campaign {
                open,
                branches: names(true),
                ..Campaign::free(episode.title, names(false))
            })
        };
        EPISODES.iter().filter_map(campaign).collect()
    }

    fn tells(&self, name: &str) -> bool {
        name::extension(name) != "ron"
    }

    fn briefing(&self, name: &str) -> Result<Briefing> {
        let chk = self.chk_of(name)?;
        let name_of = |row| self.tables.label(row + 1).unwrap_or_else(|| unit::id(row));
        Ok(briefing::read(&chk, first_person(&chk), &name_of))
    }

    fn begin(&self, name: &str, setup: &Setup) -> Result<Opening<'_>> {
        let (file, chapter) = (self.file_of(name)?, Chapter::named(name));
        let name = chapter.map_or(name.to_owned(), Chapter::name);
        let person = Entrant {
            name: "Player".into(),
            control: Control::Person,
            start: Some(0),
            ..Entrant::default()
        };
        let setup = Setup {
            map: name.clone(),
            mission: Some(name.clone()),
            players: vec![person],
            ..setup.clone()
        };
        let mut opening = self.opening_of(&file, &setup)?;
        // Saves and replays go by this name, and hold none of the disc's words.
        if chapter.is_some() {
            opening.map.name = name;
        }
        Ok(opening)
    }

    /// A mission names another of its campaign, and a map names one in its own folder.
    fn sequel(&self, name: &str, sequel: &str) -> Option<String> {
        let sequel = name::fold(sequel);
        let (wanted, stem) = (name::base(&sequel), muster_runtime::map_name(&sequel));
        if let Some(chapter) = Chapter::named(name) {
            return chapter.episode.chapters().find(|it| it.map == stem).map(Chapter::name);
        }
        let file = self.locate_map(name).ok()?;
        let folder = &file.path()[..file.path().len() - name::base(file.path()).len()];
        let beside = ["", ".scx", ".scm"].map(|ending| format!("{folder}{wanted}{ending}"));
        beside.into_iter().chain([stem]).find(|it| self.locate_map(it).is_ok())
    }

    /// One of the map's own, or else of the game's.
    fn sound(&self, name: &str, sound: &str) -> Result<Source> {
        let own = match Chapter::named(name) {
            Some(chapter) => self.files().open(&format!("{}/{sound}", chapter.folder())),
            None => self.locate_map(name)?.into_archive().and_then(|map| map.open(sound)),
        };
        Ok(own.or_else(|_| self.files().open(sound))?)
    }

    fn lacks(&self, world: &World) -> Vec<String> {
        let Scenario { chk, mode, .. } = world.resource();
        chk.as_deref()
            .filter(|_| *mode == Mode::MapSettings)
            .map(triggers::lacks)
            .unwrap_or_default()
    }
}
