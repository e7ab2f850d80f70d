//! The skirmish that is being set up. All of it lives in archived cvars.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use muster_console::{Call, Cvar, Cvars};
use muster_map::{Climate, Map, Recipe, Size, Style};
use muster_mechanics::{Rules, Terms};
use muster_runtime::{Control, Entrant, Match, Setup};
use muster_view::face::{Choice, ListedMap, Lobby};
use muster_view::screen::Setting;

use crate::roster::{CONTROLS, RANDOM, Range, Roster, YOU};
use crate::{Shell, matches::number};

/// The value of `skirmish_map` that chooses the generator.
const GENERATED: &str = "random";
/// The generator's labels and cvars, in the order of a recipe's words.
const GENERATOR: [(&str, &str); 5] = [
    ("Players", "gen_players"),
    ("Seed", "gen_seed"),
    ("Land", "gen_style"),
    ("Size", "gen_size"),
    ("Season", "gen_climate"),
];
const MAX_SEED: i64 = 999_999;

/// What is slow to work out, kept while the skirmish screen is open.
#[derive(Default)]
pub(crate) struct Memory {
    pub unread_maps: Vec<usize>,
    /// Of the cvars, when the face was last filled.
    revision: Option<u64>,
    map: Option<(String, Result<Arc<Map>, String>)>,
    game: Option<(Rules, Range)>,
}

impl Memory {
    pub fn factions(&self) -> Vec<Choice> {
        let all = self.game.iter().flat_map(|(rules, _)| &rules.factions);
        let factions = all.map(|def| [&*def.id, &def.name, &def.blurb]);
        factions.chain([[RANDOM, "Random", ""]]).map(Choice::from).collect()
    }
}

#[rustfmt::skip]
pub(crate) fn declare(cvars: &mut Cvars) {
    fn choice(name: &str, default: &str, all: &[impl std::fmt::Debug], help: &str) -> Cvar {
        let words: Vec<_> = all.iter().map(|word| format!("{word:?}")).collect();
        Cvar::choice(name, default, &words.iter().map(String::as_str).collect::<Vec<_>>(), help)
    }
    let players = i64::from(*Recipe::PLAYERS.start())..=i64::from(*Recipe::PLAYERS.end());
    for cvar in [
        Cvar::text("skirmish_map", "", "The map of the skirmish screen, or `random` for the generator"),
        Cvar::text("skirmish_slots", "", "Each start's control, faction, colour and team, as `slot` sets them"),
        Cvar::int("gen_players", 2, players, "How many can play on a generated map"),
        Cvar::int("gen_seed", 1, 0..=MAX_SEED, "The seed of a generated map"),
        choice("gen_style", "Rivers", &Style::ALL, "What lies between neighbours on a generated map"),
        choice("gen_size", "Medium", &Size::ALL, "The size of a generated map"),
        choice("gen_climate", "Summer", &Climate::ALL, "The look of a generated map"),
    ] {
        cvars.add(cvar.archived());
    }
}

pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

impl Shell {
    /// The map of the skirmish screen, as `map` takes it.
    pub(crate) fn chosen_map(&self) -> String {
        let cvars = &self.console.cvars;
        match cvars.text("skirmish_map") {
            "" => self.default_map(),
            GENERATED => {
                format!("{GENERATED}:{}", GENERATOR.map(|(_, cvar)| cvars.text(cvar)).join(":"))
            }
            map => map.to_owned(),
        }
    }

    /// The first that opens.
    fn default_map(&self) -> String {
        let sound = self.map_names().into_iter().find(|id| self.game().open_map(id).is_ok());
        sound.unwrap_or(GENERATED.into())
    }

    fn rules_and_range(&self) -> Result<(Rules, Range)> {
        let rules = self.game().rules()?;
        let art = &self.menu_look().art;
        let factions = rules.factions.iter().map(|def| def.id.clone()).chain([RANDOM.into()]);
        let range = Range {
            factions: factions.collect(),
            colours: art.team_colours.len().clamp(1, 255) as u8,
        };
        Ok((rules, range))
    }

    /// Whether a map's script gives its one player something to do.
    fn is_solo(&self, name: &str, map: &Map) -> bool {
        map.starts.len() == 1 && muster_runtime::saga_of(&**self.game(), name).is_some()
    }

    /// A match on a map, with the remembered players.
    pub(crate) fn arrange(&self, name: &str) -> Result<Match> {
        let (map, cvars) = (self.game().open_map(name)?, &self.console.cvars);
        let (_, range) = self.rules_and_range()?;
        let remembered = Roster::read(cvars.text("skirmish_slots"), map.starts.len(), &range);
        // Players who were chosen for a larger map may leave no opponent on this one.
        let roster = remembered
            .objection()
            .map_or(remembered, |_| Roster::read("", map.starts.len(), &range));
        if let Some(objection) = roster.objection().filter(|_| !self.is_solo(name, &map)) {
            bail!("{name}: {}, and this map has too few starts", objection.to_lowercase());
        }
        let mut players = Vec::new();
        for (start, slot) in roster.taken() {
            let label = CONTROLS
                .iter()
                .find(|[id, ..]| *id == slot.control)
                .map_or("", |[_, label, _]| label);
            let (name, control) = match slot.control.as_str() {
                YOU => (cvars.text("name").to_owned(), Control::Person),
                level => (format!("Player {} ({label})", start + 1), level.parse()?),
            };
            let faction = Some(slot.faction.clone()).filter(|id| id != RANDOM);
            let (team, colour, start) = (slot.team, slot.colour, Some(start));
            players.push(Entrant { name, control, faction, team, colour, start });
        }
        let seed =
            Some(cvars.int("g_seed") as u64).filter(|&seed| seed != 0).unwrap_or_else(fresh_seed);
        let terms = Terms { cheats: self.cheats_wanted(), ..Terms::default() };
        let (map, options) = (name.to_owned(), self.chosen_options());
        Match::new(
            &**self.game(),
            &Setup { map, seed, players, terms, options, ..Setup::default() },
        )
    }

    pub(crate) fn change_slot(&mut self, call: &Call) -> Result<()> {
        if self.networked() {
            return self.change_room_slot(call);
        }
        let (_, range) = self.rules_and_range()?;
        let starts = self.open_chosen_map().map_err(|cause| anyhow!(cause))?.starts.len();
        let mut roster = Roster::read(self.console.cvars.text("skirmish_slots"), starts, &range);
        let changed = roster.change(number(call, 0)?.unwrap_or(0), &call.args[1], &call.args[2]);
        changed
            .and_then(|()| self.console.cvars.set("skirmish_slots", &roster.text()))
            .map_err(|cause| anyhow!(cause))
    }

    pub(crate) fn reroll(&mut self, _: &Call) -> Result<()> {
        let seed = fresh_seed() % MAX_SEED as u64;
        self.console.cvars.set("gen_seed", &seed.to_string()).map_err(|cause| anyhow!(cause))
    }

    fn open_chosen_map(&mut self) -> Result<Arc<Map>, String> {
        let name = self.chosen_map();
        let kept = self.lobby.map.take().filter(|(kept, _)| *kept == name).map(|(_, map)| map);
        let open =
            || self.game().open_map(&name).map(Arc::new).map_err(|error| format!("{error:#}"));
        let map = kept.unwrap_or_else(open);
        self.lobby.map = Some((name, map.clone()));
        map
    }

    /// Reads the maps and the rules anew, as the screen opens.
    pub(crate) fn open_lobby(&mut self) {
        let game = self.rules_and_range().map_err(|error| self.alert(format!("{error:#}"))).ok();
        let generator =
            ListedMap { id: GENERATED.into(), name: "Random map".into(), ..ListedMap::default() };
        let generates = self.game().open_map(&format!("{GENERATED}:2:1")).is_ok();
        let (maps, unread_maps) = self.begin_map_list(generates.then_some(generator));
        self.lobby = Memory { game, unread_maps, ..Memory::default() };
        if maps.iter().all(|map| map.id != self.console.cvars.text("skirmish_map")) {
            let first = self.default_map();
            _ = self.console.cvars.set("skirmish_map", &first);
        }
        self.face.lobby = Lobby { maps, ..Lobby::default() };
    }

    /// Brings the face up to date with the cvars.
    pub(crate) fn show_lobby(&mut self) {
        let revision = self.console.cvars.revision();
        if self.lobby.revision.replace(revision) == Some(revision) {
            return;
        }
        let chosen = self.open_chosen_map();
        self.face.lobby.options = self.describe_options(&self.chosen_options());
        let name = self.console.cvars.text("skirmish_map");
        let needs_foes = chosen.as_ref().is_ok_and(|map| !self.is_solo(name, map));
        let Some((_, range)) = &self.lobby.game else { return };
        let (cvars, lobby) = (&self.console.cvars, &mut self.face.lobby);
        let starts = chosen.as_ref().map_or(0, |map| map.starts.len());
        let roster = Roster::read(cvars.text("skirmish_slots"), starts, range);
        let setting = |(label, cvar)| Setting::new(label, cvar);
        let generating = cvars.text("skirmish_map") == GENERATED;
        lobby.generator = GENERATOR.into_iter().filter(|_| generating).map(setting).collect();
        lobby.controls = CONTROLS.map(Choice::from).into();
        lobby.factions = self.lobby.factions();
        lobby.slots = roster.slots().into();
        lobby.objection = roster.objection().filter(|_| needs_foes).map(Into::into);
        lobby.chosen = Some(chosen);
    }
}
