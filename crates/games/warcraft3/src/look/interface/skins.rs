//! Each race's console and icons, as `war3skins.txt` names them.

use image::RgbaImage;
use image::imageops::{FilterType, crop_imm, replace, resize};
use muster_formats::{blp, encode, text, tga};
use muster_vfs::{FileSystem, Result, name};
use muster_view::skin::Skin;

use crate::data::{Edition, Profiles};
use crate::look::console::{self, COVER, SIZE, TEXTURE_HEIGHT, TILE_WIDTHS};
use crate::look::stand_ins;

/// Each faction's id, and its section.
pub const RACES: [(&str, &str); 4] =
    [("human", "Human"), ("orc", "Orc"), ("nightelf", "NightElf"), ("undead", "Undead")];
/// Frames, pointers and lettering are Marches'.
const LENT: &str = "standin/skin/skin.ron";

pub struct Skins {
    pub files: FileSystem,
    sections: Profiles,
    edition: Edition,
}

impl Skins {
    pub fn read(files: &FileSystem, edition: Edition) -> Skins {
        let mut sections = Profiles::default();
        for bytes in ["war3mapSkin.txt", "UI/war3skins.txt"].iter().flat_map(|it| files.read(it)) {
            sections.add(&text::decode(&bytes));
        }
        Skins { files: files.clone(), sections, edition }
    }

    /// The map's own entry, or the race's, or everybody's. One may be for a single edition.
    pub fn get(&self, race: &str, key: &str) -> Option<&str> {
        let key = key.to_ascii_lowercase();
        let keys = [format!("{key}_v{}", u8::from(self.edition == Edition::FrozenThrone)), key];
        let sections = ["CustomSkin", race, "Default"].into_iter();
        let sections = sections.filter_map(|section| self.sections.0.get(section));
        let mut values = sections.flat_map(|cells| keys.iter().filter_map(|key| cells.get(&**key)));
        values.next().map(|value| &**value)
    }

    /// The file behind a key or a path. The game pays no heed to a picture's ending.
    pub fn picture(&self, race: &str, art: &str) -> Option<String> {
        let path = name::fold(self.get(race, art).unwrap_or(art));
        let stem = path.trim_end_matches(".blp").trim_end_matches(".tga");
        let mut paths = ["blp", "tga"].into_iter().map(|ending| format!("{stem}.{ending}"));
        paths.find(|path| self.files.has(path))
    }

    /// The foot of one of the console's textures.
    fn piece(&self, race: &str, key: &str, ending: &str, width: u32) -> Result<RgbaImage> {
        let ours = || stand_ins::picture(&format!("{race}UITile{ending}"));
        let path = self.picture(race, key).unwrap_or_else(ours);
        let decode = if path.ends_with("tga") { tga::decode } else { blp::decode };
        let mut texture = self.files.open(&path)?.decode(decode)?;
        if texture.dimensions() != (width, TEXTURE_HEIGHT) {
            texture = resize(&texture, width, TEXTURE_HEIGHT, FilterType::Triangle);
        }
        Ok(crop_imm(&texture, 0, TEXTURE_HEIGHT - SIZE[1], width, SIZE[1]).to_image())
    }

    fn console(&self, race: &str) -> Result<RgbaImage> {
        let (mut whole, mut left) = (RgbaImage::new(SIZE[0], SIZE[1]), 0);
        for (number, width) in (1..).zip(TILE_WIDTHS) {
            let (key, ending) = (format!("ConsoleTexture0{number}"), format!("0{number}"));
            let mut piece = self.piece(race, &key, &ending, width)?;
            if number == 2 {
                // The second texture's upper rows hold other things.
                piece.rows_mut().take(SECOND_STARTS).flatten().for_each(|pixel| pixel[3] = 0);
            }
            replace(&mut whole, &piece, left, 0);
            left += i64::from(width);
        }
        Ok(whole)
    }

    fn manifest(&self, race: Option<&str>) -> Result<Vec<u8>> {
        let lent: Skin = self.files.open(LENT)?.decode(text::parse_ron)?;
        Ok(encode::manifest(&Skin { logo: String::new(), dock: race.map(console::dock), ..lent }))
    }

    /// A manifest, or a picture that one names.
    pub fn file(&self, name: &str) -> Option<Result<Vec<u8>>> {
        if name == Skin::PATH {
            return Some(self.manifest(None));
        }
        let name = name.strip_prefix("skin/")?;
        let (faction, rest) = name.split_at(name.find(['.', '/'])?);
        let (_, race) = RACES.into_iter().find(|race| race.0 == faction)?;
        let picture = match rest {
            ".ron" => return Some(self.manifest(Some(faction))),
            "/console.png" => self.console(race),
            "/cover.png" => {
                self.piece(race, "ConsoleInventoryCoverTexture", "-InventoryCover", COVER.1)
            }
            _ => return None,
        };
        Some(picture.map(|picture| encode::png(&picture)))
    }
}

/// The row of the console at which its second texture begins.
const SECOND_STARTS: usize = 52;
