//! A small file of each format, for tests and mock installs.

use wc3::model::mdl::Read as _;
use wc3::model::mdx::Write as _;
use wc3::model::{Model, V800};

pub use crate::encode::section;
use crate::encode::{self, shorts, words};
use crate::grp::{self, Frame, Grp};
use crate::palette::Palette;
use crate::{blp, chk, pud};

/// The files that can be decoded alone, by name.
pub fn files() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("sprite.grp", sprite()),
        ("font.fnt", font()),
        ("picture.pcx", pcx()),
        ("indexed.blp", blp()),
        ("jpeg.blp", jpeg_blp()),
        ("colours.pal", palette()),
        ("beep.wav", wav()),
        ("flag.mdx", mdx(FLAG)),
        ("names.tbl", tbl()),
        ("flingy.dat", (0..30).collect()),
        ("units.slk", SHEET.into()),
        ("fords.pud", pud(&[])),
        ("scenario.chk", chk(&[])),
    ]
}

pub fn sprite() -> Vec<u8> {
    let frame = Frame::cropped(4, &[None, Some(1), Some(2), None, Some(3), Some(3), Some(3), None]);
    grp::encode(&Grp { width: 4, height: 2, frames: vec![frame] }).expect("it is small")
}

/// A space, and a diagonal stroke one pixel in from the left of its cell.
pub fn font() -> Vec<u8> {
    [b"FONT !\x03\x02", &words(&[0, 16])[..], &[2, 2, 1, 0, 5, 2 << 3]].concat()
}

pub fn palette() -> Vec<u8> {
    (0..768).map(|at| (at / 3 % 64) as u8).collect()
}

pub fn pcx() -> Vec<u8> {
    let palette = Palette::from_fn(|index| if index == 1 { [250, 20, 10] } else { [0; 3] });
    encode::pcx(3, &[0, 1, 1], &palette).expect("it is small")
}

fn blp_header(content: u32, alpha_bits: u32, offset: u32, size: u32) -> Vec<u8> {
    let mut header = [0; 38];
    header[..4].copy_from_slice(&[content, alpha_bits, 2, 1]);
    (header[6], header[22]) = (offset, size);
    [blp::MAGIC, &words(&header)].concat()
}

/// Two orange pixels, one opaque and one a third so.
pub fn blp() -> Vec<u8> {
    [blp_header(1, 4, 1180, 3), [0, 128, 255, 0].repeat(256), vec![7, 7, 0x5f]].concat()
}

/// Two grey pixels, cropped from a larger JPEG.
pub fn jpeg_blp() -> Vec<u8> {
    let mut jpeg = Vec::new();
    let grey = image::GrayImage::from_pixel(8, 8, [128].into());
    image::codecs::jpeg::JpegEncoder::new(&mut jpeg).encode_image(&grey).expect("it is small");
    [blp_header(0, 8, 180, jpeg.len() as u32 - 20), words(&[20]), jpeg].concat()
}

/// Three samples of eight bits.
pub fn wav() -> Vec<u8> {
    let format = [shorts(&[1, 1]), words(&[11025, 11025]), shorts(&[1, 8])].concat();
    let body = [b"WAVE", &section(b"fmt ", &format)[..], &section(b"data", &[128, 255, 0])];
    section(b"RIFF", &body.concat())
}

pub fn tbl() -> Vec<u8> {
    [&shorts(&[2, 6, 12])[..], b"Serfs\0Keep\0"].concat()
}

pub const SHEET: &str = "ID;PWXL;N;E\r\nB;X9;Y9\r\nC;X1;Y1;K\"id\"\r\nC;X2;K\"name\"\r\n\
    F;X1;Y2\r\nC;K7\r\nC;X2;K\"Salt; X5 marks\";E1\r\nE\r\n";

/// A map of 2x2 tiles. The `extra` sections come first, so they win.
pub fn pud(extra: &[Vec<u8>]) -> Vec<u8> {
    let rest = [
        section(b"DESC", b"Fords\0junk"),
        section(b"OWNR", &[5, 3, 1, 7]),
        section(b"ERA ", &[1, 0]),
        section(b"DIM ", &[2, 0, 2, 0]),
        section(b"SGLD", &[0xd0, 7]),
        section(b"MTXM", &[0x50, 0, 0x10, 0, 0x70, 0, 0, 2]),
        section(b"UNIT", &[1, 0, 0, 0, pud::Unit::ORC_START, 2, 1, 0]),
    ];
    [section(b"TYPE", b"WAR2 MAP\0\0\0\0\0\0\0\0"), extra.concat(), rest.concat()].concat()
}

/// A scenario of 2x1 tiles with one start. The `extra` sections come last, so they win.
pub fn chk(extra: &[Vec<u8>]) -> Vec<u8> {
    let mut start = shorts(&[0, 0, 48, 16, chk::Unit::START, 0, 0, 0, 3]);
    start.resize(36, 0);
    let usual = [
        section(b"VER ", &shorts(&[205])),
        section(b"ERA ", &shorts(&[0x1234])),
        section(b"DIM ", &shorts(&[2, 1])),
        section(b"MTXM", &shorts(&[17, 18])),
        section(b"UNIT", &start),
        section(b"STR ", &tbl()),
        section(b"SPRP", &shorts(&[2, 0])),
    ];
    [usual.concat(), extra.concat()].concat()
}

/// The members of a Warcraft III map of one tile, whose description a protector has cut short.
pub fn w3map() -> Vec<(&'static str, Vec<u8>)> {
    let player = [&words(&[4, 1, 2, 1])[..], b"Ann\0", &[0; 16]].concat();
    let info = [&words(&[18, 1, 1])[..], b"TRIGSTR_003\0me\0\0\0", &[0; 75], &words(&[2]), &player];
    let corner = [4, 0x20, 0, 0x20, 0x43, 0, 2];
    let ground =
        [b"W3E!", &words(&[11])[..], b"L", &words(&[0, 0, 0, 2, 2, 0, 0]), &corner.repeat(4)];
    let doodad = [b"LTlt", &[0; 32][..], b"LTlt", &[2, 100], &words(&[0, 0, 0])].concat();
    let unit = [b"hfoo", &[0; 32][..], &[2, 4, 0, 0, 0, 0, 0], &[0; 52]].concat();
    let change = [b"unam", &words(&[3])[..], b"Reeve\0", &[0; 4]].concat();
    vec![
        ("war3map.w3i", info.concat()),
        ("war3map.w3e", ground.concat()),
        ("war3map.wpm", [b"MP3W", &words(&[0, 4, 4])[..], &[2; 16]].concat()),
        ("war3map.doo", [b"W3do", &words(&[8, 11, 1])[..], &doodad].concat()),
        ("war3mapUnits.doo", [b"W3do", &words(&[7, 9, 1])[..], &unit].concat()),
        ("war3map.w3u", [&words(&[2, 0, 1])[..], b"hfooh000", &words(&[1]), &change].concat()),
        ("war3map.wts", b"\xEF\xBB\xBFSTRING 3\r\n// name\r\n{\r\nTwo\r\nFords\r\n}\r\n".into()),
    ]
}

/// A model from the parts of its text form that follow the version and the name.
pub fn mdx(text: &str) -> Vec<u8> {
    let text = format!("Version {{ FormatVersion 800, }} Model \"mock\" {{}} {text}");
    let model = Model::<V800>::decode_mdl(&text).expect("the text is a model");
    model.encode_mdx().expect("what was read can be written")
}

/// A triangle in team colour on a bone that rises, with sparks and a ribbon.
pub const FLAG: &str = include_str!("mock/flag.mdl");
