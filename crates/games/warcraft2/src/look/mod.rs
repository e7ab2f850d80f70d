//! All that a player sees and hears, put together in memory from the install.
//!
//! The tables say where each thing lies in each edition. They are public so that the mock install
//! can be written from them.

pub mod buttons;
pub mod cast;
pub mod effects;
pub mod entry;
pub mod ground;
pub mod icons;
pub mod menus;
pub mod moves;
mod music;
mod sheets;
pub mod sketches;
pub mod skin;
pub mod sounds;
pub mod stand_ins;
pub mod takes;
pub mod tiles;

use std::sync::Arc;

use anyhow::{Error, Result};
use bevy_ecs::world::World;
use entry::{Entry, TILESETS, has_tileset};
use ground::Ground;
use music::Band;
use muster_formats::{encode::manifest, pud::Tileset};
use muster_map::{Climate, Map};
use muster_mechanics::Battlefield;
use muster_runtime::lent;
use muster_vfs::{FileSystem, Layout, Mount};
use muster_view::art::{Art, Palette, Roles, TeamColour};
use muster_view::{face::Assets, look::Look, sound::Sounds};
use skin::{Livery, RACES};

use crate::{Chart, numbers::UNITS};

/// In the order of the slots.
pub const COLOURS: [&str; 8] =
    ["red", "blue", "teal", "violet", "orange", "black", "white", "yellow"];
/// Where each player's four shades start in the palette, the brightest first. Sprites are painted in
/// the first player's.
pub const RAMPS: [u8; 8] = [208, 212, 216, 220, 224, 228, 232, 12];

/// The retail files and what plays their music.
#[derive(Clone)]
pub(crate) struct Wardrobe {
    files: FileSystem,
    band: Band,
}

impl Wardrobe {
    /// Adds to a layout the files that the interface and the sound read.
    pub fn furnish(layout: &mut Layout) -> Wardrobe {
        let files = FileSystem::new(layout.fixed.clone());
        let wardrobe = Wardrobe { files, band: Band::hire(layout.home_path.as_deref()) };
        let maker = wardrobe.clone();
        layout.fixed.insert(0, menus::built_in(maker.files.clone()));
        layout.fixed.push(Mount::derived("made from the install", move |name| maker.make(name)));
        wardrobe
    }

    fn is_installed(&self) -> bool {
        has_tileset(&self.files, Tileset::Forest)
    }

    fn make(&self, name: &str) -> Option<muster_vfs::Result<Vec<u8>>> {
        let files = &self.files;
        let skin = |race| Livery(race).skin(files).map(|skin| manifest(&skin));
        Some(match name.split_once('/') {
            _ if name == "config.cfg" => {
                let own = include_bytes!("../../../../../assets/warcraft2/config.cfg");
                lent::keys(files, own)
            }
            _ if name == Sounds::PATH => self.sounds(Tileset::Forest),
            Some(("skin", "skin.ron")) if !self.is_installed() => {
                stand_ins::skin(files).map(|skin| manifest(&skin))
            }
            _ if !self.is_installed() => return None,
            _ if name == "title.png" => return skin::backdrop_file(files).ok().map(Ok),
            Some((Sounds::FOLDER, file)) => {
                let path = file.strip_prefix(sounds::RETAIL)?.strip_suffix(".wav")?;
                sounds::wave(files, &self.band, path)
            }
            Some(("skin", "retail.ttf")) => skin::font_file(files),
            Some(("skin", "human.ron")) => skin(0),
            // The retail menus are the Orcs'.
            Some(("skin", "skin.ron")) => skin(1),
            Some(("skin", file)) => {
                let (race, picture) = file.strip_suffix(".png")?.split_once('/')?;
                Livery(RACES.iter().position(|it| *it == race)? as u16).picture(files, picture)?
            }
            _ => return None,
        })
    }

    fn sounds(&self, tileset: Tileset) -> muster_vfs::Result<Vec<u8>> {
        Ok(manifest(&sounds::index(&self.files, &self.band, tileset as usize)?))
    }

    pub fn shortfalls(&self) -> Vec<String> {
        if !self.is_installed() {
            let advice = "No install of Warcraft II was found, so the art and sound of Marches stand in. \
                To use your own copy, give its folder under Other games, or with --data.";
            return vec![advice.into()];
        }
        let voices = takes::entries(&takes::TAKES[0]).any(|it| it.find(&self.files).is_some());
        let music = takes::playlists().into_iter().flat_map(|(_, pieces)| pieces).next();
        let music = music.filter(|piece| !self.band.can_play(piece, &self.files));
        let lacks = [
            (!voices).then_some("The install has no sound effects (SFXDAT.SUD), so those of Marches stand in."),
            music.map(|piece| match piece.find(&self.files) {
                Some(_) => "Its music needs a SoundFont, so that of Marches stands in. Put a General \
                    MIDI .sf2 file in the game's user folder, or install one on the system.",
                None => "The install has no music (Install.mpq, or the disc), so that of Marches stands in.",
            }),
        ];
        lacks.into_iter().flatten().map(Into::into).collect()
    }

    /// `files` has the mods over the install, and `assets` reads it.
    pub fn look(&self, files: &FileSystem, assets: Assets, world: Option<&World>) -> Result<Look> {
        let map = world.map(|world| &*world.resource::<Battlefield>().0);
        let mut look = match world.zip(map) {
            _ if !self.is_installed() => {
                let climate = map.map(|map| map.climate).unwrap_or_default();
                stand_ins::look(assets, climate).map_err(Error::msg)?
            }
            None => Look::new(assets, palettes(files, Tileset::Forest)?),
            Some((world, map)) => self.retail(files, assets, world.resource(), map)?,
        };
        look.skins.extend(self.is_installed().then(|| ("human".into(), "skin/human.ron".into())));
        // No map is played with these.
        let spare =
            UNITS.iter().filter(|it| it.id.starts_with("unused") || it.id.ends_with("_start"));
        let marker = look.art.sheets.get("circle_of_power").cloned();
        look.art.sheets.extend(spare.filter_map(|it| Some((it.id.into(), marker.clone()?))));
        look.card = Some(buttons::card());
        Ok(look)
    }

    fn retail(&self, files: &FileSystem, assets: Assets, chart: &Chart, map: &Map) -> Result<Look> {
        let tileset = match (chart.tiles.values(), map.climate) {
            ([], Climate::Summer) => Tileset::Forest,
            ([], Climate::Winter) => Tileset::Winter,
            ([], Climate::Wasteland) => Tileset::Wasteland,
            // Without the expansion, a swamp is drawn as the wasteland that it was made from.
            _ if !has_tileset(files, chart.tileset) => Tileset::Wasteland,
            _ => chart.tileset,
        };
        // Each tileset has its own critter, unless a mod has its own sounds.
        let (wardrobe, own) =
            (self.clone(), assets(Sounds::PATH).ok() == self.sounds(TILESETS[0]).ok());
        let assets: Assets = Arc::new(move |path| match path {
            Sounds::PATH if own => wardrobe.sounds(tileset).map_err(|error| error.to_string()),
            _ => assets(path),
        });
        let mut look = Look::new(assets, palettes(files, tileset)?);
        let ground = Ground::read(files, tileset, &chart.tiles, &map.ground)?;
        sheets::dress(&mut look, files, tileset, &ground)?;
        icons::add(&mut look, files, tileset)?;
        let palette = look.art.palette.clone();
        ground.lay(&mut look, palette);
        Ok(look)
    }
}

/// Art with a tileset's colours and no sheets yet.
fn palettes(files: &FileSystem, tileset: Tileset) -> Result<Art> {
    let [entry, ..] = Entry::of_tileset(tileset);
    let colours = entry.palette(files)?.0;
    // The stage has eight shades, the darkest first, and takes the sixth for the colour itself.
    let team_colours = COLOURS.into_iter().zip(RAMPS).map(|(name, first)| TeamColour {
        name: name.into(),
        shades: [3, 3, 2, 1, 1, 0, 0, 0].map(|shade| colours[usize::from(first) + shade]),
    });
    let roles = Roles { team: (RAMPS[0]..).zip([5, 3, 2, 1]).collect(), shadow: None };
    let palette = Palette {
        file: entry.find(files).unwrap_or_default(),
        cycles: ground::cycles(tileset),
        roles,
    };
    Ok(Art { palette, team_colours: team_colours.collect(), centred: true, ..Art::default() })
}
