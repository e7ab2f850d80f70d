//! `war3map.w3i`: what the lobby shows. Protectors cut it short once the game has what it needs.

use crate::{Error, Reader, Result};

/// The first versions of the format to have each part.
const OLDEST: u32 = 18;
const EXPANSION: u32 = 23;
const GAME_VERSION: u32 = 27;
const SCRIPT_LANGUAGE: u32 = 28;
const REFORGED: u32 = 31;
const ZOOM: u32 = 32;
const LEAST_ZOOM: u32 = 33;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    pub version: u32,
    /// The build of the editor that saved it.
    pub editor: u32,
    pub name: String,
    pub author: String,
    pub description: String,
    pub suggested_players: String,
    /// Four corners, each as x and y.
    pub camera_bounds: [f32; 8],
    pub playable_size: [u32; 2],
    pub flags: u32,
    /// 0 for whichever suits the map, 1 for the custom game's data and 2 for the melee game's.
    pub data_set: u32,
    pub lua: bool,
    pub players: Vec<Player>,
    pub forces: Vec<Force>,
}

impl Info {
    /// Maps from before version 1.29 keep their neutral players in the slots after the twelfth.
    pub fn has_24_slots(&self) -> bool {
        self.editor >= 6060
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub slot: u32,
    /// 1 for a person, 2 for the computer, 3 for neutral and 4 for rescuable.
    pub controller: u32,
    pub race: u32,
    pub fixed_start: bool,
    pub name: String,
    pub start: [f32; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Force {
    pub flags: u32,
    /// A bit for each slot.
    pub players: u32,
    pub name: String,
}

pub fn decode(bytes: &[u8]) -> Result<Info> {
    let mut file = Reader::new(bytes, "the map's description");
    let [version, _saves, editor] = file.each(Reader::u32)?;
    if version < OLDEST {
        return Err(Error::invalid(format!("version {version} is from before the game's release")));
    }
    let since = |first: u32, count: usize| if version >= first { count } else { 0 };
    file.bytes(since(GAME_VERSION, 16))?;
    let mut info = Info {
        version,
        editor,
        name: file.string()?,
        author: file.string()?,
        description: file.string()?,
        suggested_players: file.string()?,
        camera_bounds: file.each(Reader::f32)?,
        ..Info::default()
    };
    [_, _, _, _, info.playable_size[0], info.playable_size[1], info.flags] =
        file.each(Reader::u32)?;
    // The tileset, and then the texts of the loading screen and of the prologue.
    file.bytes(5)?;
    file.list(3 + since(EXPANSION, 1), Reader::string)?;
    info.data_set = since(EXPANSION, file.u32()? as usize) as u32;
    file.list(3 + since(EXPANSION, 1), Reader::string)?;
    // Fog and weather, the sound's environment, and the light and water.
    file.bytes(since(EXPANSION, 24))?;
    file.list(since(EXPANSION, 1), Reader::string)?;
    file.bytes(since(EXPANSION, 5))?;
    info.lua = file.bytes(since(SCRIPT_LANGUAGE, 4))?.first() == Some(&1);
    file.bytes(since(REFORGED, 8) + since(ZOOM, 8) + since(LEAST_ZOOM, 4))?;
    info.players = until_cut(&mut file, |data| {
        let [slot, controller, race, fixed] = data.each(Reader::u32)?;
        let (name, start) = (data.string()?, data.each(Reader::f32)?);
        data.bytes(8 + since(REFORGED, 8))?;
        Ok(Player { slot, controller, race, fixed_start: fixed & 1 != 0, name, start })
    });
    info.forces = until_cut(&mut file, |data| {
        Ok(Force { flags: data.u32()?, players: data.u32()?, name: data.string()? })
    });
    Ok(info)
}

fn until_cut<T>(file: &mut Reader, item: impl Fn(&mut Reader) -> Result<T>) -> Vec<T> {
    (0..file.u32().unwrap_or(0)).map_while(|_| item(file).ok()).collect()
}
