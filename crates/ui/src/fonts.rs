//! The typefaces of the interface.

use std::sync::{Arc, LazyLock};

use egui::{FontData, FontDefinitions, FontFamily};
use fontdb::{Database, Family, Query};

/// For Korean and for Chinese, in which many maps are written: what Linux, Windows and macOS have.
const EAST_ASIAN: [[&str; 4]; 2] = [
    ["Noto Sans CJK KR", "NanumGothic", "Malgun Gothic", "Apple SD Gothic Neo"],
    ["Noto Sans CJK KR", "WenQuanYi Micro Hei", "Microsoft YaHei", "Hiragino Sans GB"],
];

static INSTALLED: LazyLock<Vec<Arc<FontData>>> = LazyLock::new(|| {
    let mut system = Database::new();
    system.load_system_fonts();
    let first = |names: &[&str; 4]| {
        system.query(&Query { families: &names.map(Family::Name), ..Query::default() })
    };
    let mut faces: Vec<_> = EAST_ASIAN.iter().filter_map(first).collect();
    faces.dedup();
    let font =
        |bytes: &[u8], index| FontData { index, ..FontData::from_static(bytes.to_vec().leak()) };
    faces.into_iter().filter_map(|face| system.with_face_data(face, font)).map(Arc::new).collect()
});

/// A letter comes from the first that has it: the skin's font, egui's, or the system's.
pub fn stack(skins: Option<FontData>) -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    if let Some(font) = skins {
        fonts.font_data.insert("skin".into(), font.into());
        fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "skin".into());
    }
    for (number, font) in INSTALLED.iter().enumerate() {
        let name = format!("system {number}");
        fonts.families.values_mut().for_each(|family| family.push(name.clone()));
        fonts.font_data.insert(name, font.clone());
    }
    fonts
}

/// egui panics on a font that does not begin with a whole directory of its tables.
pub fn decode(bytes: &[u8]) -> Result<FontData, &'static str> {
    let is_whole = bytes.split_first_chunk::<12>().is_some_and(|(header, records)| {
        let tables = usize::from(u16::from_be_bytes([header[4], header[5]]));
        matches!(&header[..4], b"\0\x01\0\0" | b"true" | b"OTTO") && records.len() >= 16 * tables
    });
    is_whole.then(|| FontData::from_owned(bytes.into())).ok_or("not a TrueType or OpenType font")
}
