//! A game's menus, as `screens.ron` holds them.
//!
//! A screen is a list of items. Buttons run console text and settings show cvars, so a menu can do
//! nothing that a key or a config cannot. The larger items are panes that the engine fills from
//! the [`Face`](crate::face::Face).

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Screens {
    /// The picture behind every screen while no match is on.
    pub backdrop: String,
    pub screens: BTreeMap<String, Screen>,
}

impl Screens {
    /// Where the description lies among a game's assets.
    pub const PATH: &str = "screens.ron";

    // The screens that the engine opens by itself.
    pub const MAIN: &str = "main";
    pub const PAUSE: &str = "pause";
    pub const RESULT: &str = "result";
    pub const MISSIONS: &str = "missions";
    pub const BRIEFING: &str = "briefing";
    pub const ROOM: &str = "room";

    /// Offers a retail game's own speeds, and its letters in place of the card's slots.
    pub fn suit_retail(&mut self, speeds: &[(&str, &str)]) {
        let offer_speeds = |setting: &mut Setting| {
            if setting.cvar == "g_speed" {
                let speeds = speeds.iter().map(|&(label, share)| (label.into(), share.into()));
                setting.choices = speeds.collect();
            }
        };
        let letter = |it: char| {
            (format!("The button marked {it}"), format!("card key {}", it.to_ascii_lowercase()))
        };
        for item in self.screens.values_mut().flat_map(|screen| &mut screen.body) {
            match item {
                Item::Setting(setting) => offer_speeds(setting),
                Item::Skirmish(settings) => settings.iter_mut().for_each(offer_speeds),
                Item::Keys(groups) => {
                    for (_, keys) in groups {
                        if keys.iter().any(|(_, script)| script == "card 1") {
                            *keys = ('A'..='Z').map(letter).collect();
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Screen {
    pub title: String,
    pub layout: Layout,
    /// The name of a set of screens that show each other's titles as tabs, and this one's place.
    pub tab: Option<(String, u8)>,
    pub body: Vec<Item>,
    /// The first button stands on the left, and the others on the right.
    pub footer: Vec<Button>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Layout {
    /// The logo over a column, on the left of the bare backdrop.
    Title,
    /// A narrow panel, as tall as its items.
    Dialog,
    /// A panel of a fixed size in points.
    Sheet(u16, u16),
    /// The largest panel.
    #[default]
    Page,
}

#[derive(Clone, Debug, Deserialize)]
pub enum Item {
    Button(Button),
    Heading(String),
    Text(String),
    Setting(Setting),
    /// The key editor: headings, each over labels and the console text that they stand for. Binds
    /// that are not named here follow.
    Keys(Vec<(String, Vec<(String, String)>)>),
    /// Maps, preview and players, with settings to show beside the preview.
    Skirmish(Vec<Setting>),
    /// Network matches on the LAN, which is asked only while this is shown.
    Browser,
    /// The lobby of a network match.
    Room,
    /// The saves from which a network match can go on.
    HostSave,
    Diplomacy,
    Missions,
    /// That of the open match.
    Briefing,
    Objectives,
    Mods,
    Load,
    Save,
    Replays,
    /// Who won, in large letters.
    Verdict,
    Scores,
    Installs,
    /// The titles of the retail games that were found, if any were.
    Found,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Button {
    pub label: String,
    /// Console text.
    pub run: String,
    /// It is hidden unless this holds.
    pub when: Option<Fact>,
    /// A question to ask first.
    pub confirm: Option<String>,
}

/// Something that is true of the moment or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Fact {
    /// A match or a replay is open.
    InMatch,
    /// The person commands a side that has neither won nor lost.
    Fighting,
    /// The open match is decided for the person, or is a replay.
    Watching,
    /// The open match is a network match.
    Networked,
    /// It is not.
    Alone,
    HasSaves,
    /// The game has a grand battle to show.
    HasBattle,
    /// The open match is being recorded.
    Recorded,
    /// The open match is a mission that is won, and another follows it.
    NextMission,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Setting {
    pub label: String,
    pub cvar: String,
    /// Labels and values to offer, in place of the widget that suits the cvar's type.
    pub choices: Vec<(String, String)>,
}

impl Setting {
    /// With the widget that suits the cvar's type.
    pub fn new(label: &str, cvar: &str) -> Setting {
        Setting { label: label.into(), cvar: cvar.into(), choices: Vec::new() }
    }
}
