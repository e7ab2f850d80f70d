//! A match has one palette, which is its tileset's. Small pictures hold tables of indices into it.

use muster_formats::Error as Malformed;
use muster_formats::indexed::{self, Indexed, Pcx};
use muster_formats::palette::{self, Palette as Entries};
use muster_vfs::{FileSystem, Result};
use muster_view::art::{Cycle, Palette, Rgb, Roles, TEAM_SHADES, TeamColour};

use crate::scenario::TILESETS;

#[rustfmt::skip]
const TEAMS: [&str; 12] = [
    "red", "blue", "teal", "purple", "orange", "brown", "white", "yellow", "green", "pale yellow", "tan",
    "azure",
];
/// The indices of a unit's picture that take its owner's shades, lightest first.
const FIRST_DYED: u8 = 8;
/// A guess.
const CYCLE_MILLIS: u16 = 170;

#[derive(Clone)]
pub struct Colours {
    pub tileset: u8,
    pub entries: Entries,
}

impl Colours {
    pub fn read(files: &FileSystem, tileset: u8) -> Result<Colours> {
        let mut colours = Colours { tileset, entries: Entries::default() };
        colours.entries = files.open(&colours.file(".wpe"))?.decode(palette::decode)?;
        Ok(colours)
    }

    /// One of the tileset's files, by the end of its path.
    pub fn file(&self, ending: &str) -> String {
        format!("tileset/{}{ending}", TILESETS[usize::from(self.tileset) % TILESETS.len()])
    }

    pub fn of(&self, index: u8) -> Rgb {
        self.entries.0[usize::from(index)]
    }

    pub fn for_units(&self) -> Palette {
        let team = (FIRST_DYED..).zip((0..TEAM_SHADES as u8).rev()).collect();
        Palette { file: self.file(".wpe"), cycles: Vec::new(), roles: Roles { team, shadow: None } }
    }

    /// Water, lava and tar are runs of the palette that rotate. The runs are from memory.
    pub fn for_ground(&self) -> Palette {
        let runs: &[_] = match self.tileset {
            0 | 4 => &[(1, 6), (7, 7), (248, 7)],
            1 | 2 => &[],
            3 => &[(1, 4), (5, 4), (9, 5)],
            _ => &[(1, 13), (248, 7)],
        };
        let cycles =
            runs.iter().map(|&(first, length)| Cycle { first, length, millis: CYCLE_MILLIS });
        Palette { cycles: cycles.collect(), ..plain(self.file(".wpe")) }
    }

    pub fn teams(&self, files: &FileSystem) -> Result<Vec<TeamColour>> {
        let table = picture(files, "game/tunit.pcx")?.pixels;
        let teams = TEAMS.iter().zip(table.as_chunks::<TEAM_SHADES>().0).map(|(&name, indices)| {
            let mut shades = indices.map(|index| self.of(index));
            shades.reverse();
            TeamColour { name: name.into(), shades }
        });
        Ok(teams.collect())
    }
}

fn plain(file: String) -> Palette {
    Palette { file, cycles: Vec::new(), roles: Roles { team: Vec::new(), shadow: None } }
}

pub fn picture(files: &FileSystem, path: &str) -> Result<Indexed> {
    files.open(path)?.decode(|bytes| match indexed::decode_pcx(bytes)? {
        Pcx::Indexed(picture) => Ok(picture),
        Pcx::Colour(_) => Err(Malformed::WrongKind("a picture of 256 colours")),
    })
}
