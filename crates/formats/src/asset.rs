//! Any file that this crate can decode, recognised by its content or, failing that, its name.

use image::RgbaImage;

use crate::indexed::{self, Indexed, Pcx};
use crate::palette::{self, Palette};
use crate::tileset::{TILE_SIDE, Tileset};
use crate::{
    Error, Result, blp, chk, dat, font, grp, mdx, overview, pud, slk, smk, tbl, w3map, wav,
};

/// The complaint about a file that no decoder is for.
pub const UNKNOWN: Error = Error::WrongKind("a kind of file that Muster reads");
const TILES_PER_ROW: usize = 16;
const TILES_PER_SHEET: usize = TILES_PER_ROW * TILES_PER_ROW;

#[derive(Clone, Debug)]
pub enum Asset {
    Sprite(grp::Grp),
    Font(font::Font),
    Indexed(Indexed),
    Texture(RgbaImage),
    Palette(Palette),
    Tileset(Tileset),
    Sound(wav::Sound),
    Video(smk::Video),
    Model(Box<mdx::Model>),
    Strings(tbl::Strings),
    Table(dat::Table),
    Sheet(slk::Sheet),
    Pud(Box<pud::Pud>),
    Chk(Box<chk::Chk>),
    W3Map(Box<w3map::W3Map>),
}

type Decoder = fn(stem: &str, bytes: &[u8]) -> Result<Asset>;

/// Goes by the mark that a file starts with, or else by its extension.
fn decoder(name: &str, start: &[u8]) -> Option<Decoder> {
    let marks = [(mdx::MAGIC, "mdx"), (blp::MAGIC, "blp"), (font::MAGIC, "fnt"), (b"ID;", "slk")];
    let marked = marks.iter().find(|(mark, _)| start.starts_with(mark)).map(|&(_, kind)| kind);
    let marked =
        marked.or(pud::is_pud(start).then_some("pud")).or(wav::is_wav(start).then_some("wav"));
    let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
    Some(match marked.unwrap_or(&extension.to_ascii_lowercase()) {
        "grp" => |_, bytes| grp::decode(bytes).map(Asset::Sprite),
        "fnt" => |_, bytes| font::decode(bytes).map(Asset::Font),
        "pcx" => |_, bytes| match indexed::decode_pcx(bytes)? {
            Pcx::Indexed(picture) => Ok(Asset::Indexed(picture)),
            Pcx::Colour(picture) => Ok(Asset::Texture(picture)),
        },
        "blp" => |_, bytes| blp::decode(bytes).map(Asset::Texture),
        "pal" | "wpe" | "ppl" => |_, bytes| palette::decode(bytes).map(Asset::Palette),
        "wav" => |_, bytes| wav::decode(bytes).map(Asset::Sound),
        "mdx" => |_, bytes| Ok(Asset::Model(mdx::decode(bytes)?.into())),
        "smk" => |_, bytes| smk::decode(bytes).map(Asset::Video),
        "tbl" => |_, bytes| tbl::decode(bytes).map(Asset::Strings),
        "dat" if dat::names().any(|known| known.eq_ignore_ascii_case(stem)) => {
            |stem, bytes| dat::decode(stem, bytes).map(Asset::Table)
        }
        "slk" => |_, bytes| slk::decode(bytes).map(Asset::Sheet),
        "pud" => |_, bytes| Ok(Asset::Pud(pud::decode(bytes)?.into())),
        "chk" => |_, bytes| Ok(Asset::Chk(chk::decode(bytes)?.into())),
        _ => return None,
    })
}

impl Asset {
    /// Whether [`Asset::decode`] is for a file with this name and these first 16 bytes.
    pub fn is_recognised(name: &str, start: &[u8]) -> bool {
        decoder(name, start).is_some()
    }

    /// `name` has no folder. Tilesets and packed maps take several files, so are not read here.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Asset> {
        decoder(name, bytes).ok_or(UNKNOWN)?(name.rsplit_once('.').unwrap_or_default().0, bytes)
    }

    /// For members that have only a number. The stricter formats are tried first.
    pub fn guess(bytes: &[u8]) -> Option<Asset> {
        let by_name = |name| Asset::decode(name, bytes).ok();
        let picture = indexed::decode_image(bytes).or_else(|_| indexed::decode_cursor(bytes));
        let is_vga = bytes.len() == 768 && bytes.iter().all(|&level| level < 64);
        let strings =
            |count: u16, first: u16| count > 0 && count.checked_mul(2) == first.checked_sub(2);
        picture.ok().map(Asset::Indexed).or_else(|| match *bytes {
            _ if is_vga => by_name(".pal"),
            [b'T', b'Y', b'P', b'E', ..] | [b'V', b'E', b'R', b' ', ..] => by_name(".chk"),
            [10, 5, 1, 8, ..] => by_name(".pcx"),
            [a, b, c, d, ..] if strings(u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d])) => {
                by_name(".grp").or_else(|| by_name(".tbl"))
            }
            _ => by_name(".grp"),
        })
    }

    /// How many pictures it has. A tileset's are sheets of 16x16 tiles, and a map's is an overview.
    pub fn frames(&self) -> usize {
        match self {
            Asset::Sprite(grp) | Asset::Font(font::Font { glyphs: grp, .. }) => grp.frames.len(),
            Asset::Indexed(_) | Asset::Texture(_) | Asset::Palette(_) => 1,
            Asset::Pud(_) | Asset::Chk(_) => 1,
            Asset::Video(video) => video.frames.len(),
            Asset::W3Map(map) => map.ground.is_some().into(),
            Asset::Tileset(tileset) => tileset.tile_count().div_ceil(TILES_PER_SHEET),
            _ => 0,
        }
    }

    /// One of its pictures. `palette` colours those that have none of their own.
    pub fn picture(&self, frame: usize, palette: &Palette) -> Option<RgbaImage> {
        Some(match self {
            Asset::Sprite(grp) | Asset::Font(font::Font { glyphs: grp, .. }) => {
                let canvas = grp.canvas(grp.frames.get(frame)?);
                palette.paint(grp.width.into(), grp.height.into(), |at| canvas[at])
            }
            Asset::Indexed(picture) => picture.paint(palette),
            Asset::Texture(picture) => picture.clone(),
            Asset::Video(video) => video.frames.get(frame)?.paint(palette),
            Asset::Palette(own) => own.paint(16, 16, |at| Some(at as u8)),
            Asset::Tileset(tileset) => {
                let side = TILES_PER_ROW * TILE_SIDE;
                tileset.palette.paint(side as u32, side as u32, |at| {
                    let (x, y) = (at % side, at / side);
                    let tile =
                        frame * TILES_PER_SHEET + y / TILE_SIDE * TILES_PER_ROW + x / TILE_SIDE;
                    tileset.pixel(tile, y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE)
                })
            }
            Asset::Pud(map) => overview::of_pud(map),
            Asset::Chk(map) => overview::of_chk(map),
            Asset::W3Map(map) => overview::of_w3map(map)?,
            _ => return None,
        })
    }

    /// The colours that it can lend to a sprite.
    pub fn palette(&self) -> Option<&Palette> {
        match self {
            Asset::Palette(palette) | Asset::Tileset(Tileset { palette, .. }) => Some(palette),
            Asset::Indexed(picture) => picture.palette.as_ref(),
            _ => None,
        }
    }
}
