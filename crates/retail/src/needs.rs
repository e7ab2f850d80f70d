//! The files that each game cannot play without. Its archives do not always list their names.

use muster_formats::tileset::Tileset;
use muster_formats::{dat, palette, tbl};
use muster_vfs::{FileSystem, Result};

use crate::Game;

const STARCRAFT_TILESETS: [&str; 5] = ["badlands", "platform", "install", "ashworld", "jungle"];
const BROOD_WAR_TILESETS: [&str; 3] = ["desert", "ice", "twilight"];
/// The entries of `MAINDAT.WAR` with each tileset's palette. Its three other parts follow it.
const WARCRAFT_2_TILESETS: [usize; 3] = [2, 10, 18];
/// StarCraft's tables of names, each with the folder that its names are in.
const STARCRAFT_LISTS: [(&str, &str); 2] =
    [("arr/images.tbl", "unit"), ("arr/sfxdata.tbl", "sound")];

/// Their absence is a fault.
pub fn essential(game: Game, files: &FileSystem) -> Vec<String> {
    let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
    match game {
        Game::Warcraft2 if files.has("art/bgs/forest/forest.ppl") => names(&[
            "art/bgs/forest/forest.cv4",
            "art/unit/portrait/portrait.grp",
            "rez/stat_txt.tbl",
        ]),
        Game::Warcraft2 => names(&["maindat/2", "rezdat/0", "strdat/1"]),
        Game::Starcraft => {
            let mut all = names(&["rez/stat_txt.tbl", "scripts/iscript.bin", "game/tunit.pcx"]);
            all.extend(STARCRAFT_LISTS.map(|(list, _)| list.into()));
            all.extend(dat::names().map(|table| format!("arr/{table}.dat")));
            all.extend(STARCRAFT_TILESETS.map(|tileset| format!("tileset/{tileset}.cv5")));
            all
        }
        Game::Warcraft3 => names(&[
            "scripts/common.j",
            "scripts/blizzard.j",
            "terrainart/terrain.slk",
            "units/abilitydata.slk",
            "units/unitbalance.slk",
            "units/unitdata.slk",
        ]),
    }
}

/// The game may ask for these, and not every edition has them all.
pub fn referenced(game: Game, files: &FileSystem) -> Vec<String> {
    let mut names = Vec::new();
    if game == Game::Starcraft {
        names.extend(BROOD_WAR_TILESETS.map(|tileset| format!("tileset/{tileset}.cv5")));
        names.extend(["8", "10", "14", "16", "16x"].map(|size| format!("font/font{size}.fnt")));
        for (list, folder) in STARCRAFT_LISTS {
            let Ok(list) = files.open(list).and_then(|list| list.decode(tbl::decode)) else {
                continue;
            };
            let plausible =
                |&at: &usize| list.raw(at).is_some_and(|raw| raw.iter().take(260).any(|&c| c == 0));
            let listed = (0..list.count()).filter(plausible).filter_map(|at| list.get(at));
            names.extend(listed.map(|name| format!("{folder}/{name}")));
        }
    }
    names.retain(|name| files.has(name));
    names
}

/// Decodes the tilesets that are made of numbered entries, which no name ties together.
pub fn numbered_tilesets(files: &FileSystem) -> impl Iterator<Item = Result<Tileset>> {
    let entry = |number: usize| files.open(&format!("maindat/{number}"));
    WARCRAFT_2_TILESETS.into_iter().filter(|_| files.has("maindat/2")).map(move |first| {
        let (colours, read) = (entry(first)?, |after| entry(first + after)?.read_all());
        Tileset::warcraft(colours.decode(palette::decode)?, [&read(1)?, &read(2)?, &read(3)?])
            .map_err(|cause| colours.error(cause))
    })
}
