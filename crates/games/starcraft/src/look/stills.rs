//! A sheet for each picture and each kind, and how each kind is marked.

use std::collections::BTreeMap;

use muster_formats::Reader;
use muster_formats::iscript::Opcode;
use muster_mechanics::Rules;
use muster_mechanics::rules::Kind;
use muster_vfs::FileSystem;
use muster_view::art::{Clip, Sheet};
use muster_view::gauge::Stance;
use muster_view::look::Look;

use super::warps;
use crate::ids::unit::*;
use crate::sprite::animation;
use crate::tables::{ImageRow, Tables};

/// The widths of the selection circles, images 561 to 570. The dashed ones repeat them.
pub const CIRCLES: [u16; 10] = [22, 32, 48, 62, 72, 94, 110, 122, 146, 224];
/// The narrowest health bar (OpenBW's `ui.h`).
const LEAST_BAR: u8 = 19;
/// How many instructions are searched for a script's first frame.
const OPENING: usize = 12;
/// Half the width of an ellipse that comes close to a pylon's field.
const PSI_FIELD: u16 = 248;

/// Places among the look's sheets.
pub struct Sheets {
    /// By row of `images.dat`, if its file is there.
    pub images: Vec<Option<u16>>,
    /// By a building's row of `sprites.dat`: its warping in, and how many frames that has.
    pub warps: BTreeMap<u16, (u16, u16)>,
}

pub fn gather(
    look: &mut Look,
    files: &FileSystem,
    tables: &Tables,
    rules: &Rules,
    tileset: u8,
) -> Sheets {
    let id = |row: &ImageRow| format!("image {}", row.grp);
    let mut pictures = BTreeMap::new();
    for row in &tables.images {
        pictures.entry(id(row)).or_insert_with(|| sheet(files, tables, row));
    }
    look.art.sheets.extend(pictures.into_iter().filter_map(|(id, sheet)| Some((id, sheet?))));
    let sheet_of = |look: &Look, image| look.art.sheets.get(&id(tables.image(image)?)).cloned();
    let decoded =
        |look: &Look, sheet: &Sheet| look.sheet(&sheet.file).ok().map(|it| it.into_owned());
    let texture = sheet_of(look, warps::TEXTURE).and_then(|it| decoded(look, &it));
    let mut warping = Vec::new();
    for (kind, def) in (0..).map(Kind).zip(&rules.units) {
        look.stances.push(stance(tables, kind));
        let (row, sprite) = (tables.unit(kind), tables.flingy_of(kind).sprite);
        let image = tables.image_of_sprite(sprite).unwrap_or_default();
        let Some(sheet) = sheet_of(look, image) else { continue };
        let first = first_frame(tables, image, tileset).unwrap_or(0);
        if let Some(texture) = texture.as_ref().filter(|_| row.is_protoss() && def.is_building())
            && let Some(cut) = decoded(look, &sheet).and_then(|it| warps::cut(&it, first, texture))
        {
            let file = format!("warp {sprite}");
            warping.push((sprite, file.clone(), cut.frames.len() as u16));
            look.made.insert(file.clone(), cut);
            look.art.sheets.insert(file.clone(), Sheet { file, ..sheet.clone() });
        }
        let clips =
            [("idle".into(), Clip { first, steps: 1, facings: 1, ..Clip::default() })].into();
        let height = row.extents[1] as i16;
        look.art.sheets.insert(def.id.clone(), Sheet { height, clips, ..sheet });
    }
    let places: BTreeMap<_, _> = look.art.sheets.keys().zip(0..).collect();
    Sheets {
        images: tables.images.iter().map(|row| places.get(&id(row)).copied()).collect(),
        warps: warping.iter().map(|(sprite, id, count)| (*sprite, (places[id], *count))).collect(),
    }
}

fn stance(tables: &Tables, kind: Kind) -> Stance {
    let sprite = tables.sprites.get(usize::from(tables.flingy_of(kind).sprite));
    let (sprite, reach) = (sprite.cloned().unwrap_or_default(), tables.unit(kind).extents);
    let intangible = (FLOOR_HATCH..=RIGHT_PIT_DOOR).contains(&kind)
        || matches!(kind, DARK_SWARM | DISRUPTION_WEB | SCANNER_SWEEP | MAP_REVEALER)
        || matches!(kind, SCARAB | NUCLEAR_MISSILE);
    Stance {
        // Small units are hard to hit by their bodies alone.
        reach: if intangible { [0; 4] } else { reach.map(|side| side.max(10) + 2) },
        ring_width: CIRCLES[usize::from(sprite.circle) % CIRCLES.len()],
        ring_drop: sprite.circle_offset.into(),
        bar_width: sprite.health_bar.max(LEAST_BAR).into(),
        field: if kind == PYLON { PSI_FIELD } else { 0 },
    }
}

/// An image stands on the middle of its canvas.
fn sheet(files: &FileSystem, tables: &Tables, row: &ImageRow) -> Option<Sheet> {
    let file = format!("unit/{}", tables.image_files.get(usize::from(row.grp).checked_sub(1)?)?);
    let header = files.open(&file).and_then(|file| file.read_up_to(0, 6)).ok()?;
    let [frames, width, height] = Reader::new(&header, "the header").each(Reader::u16).ok()?;
    let origin = ((width / 2) as i16, (height / 2) as i16);
    (frames.min(width).min(height) > 0).then(|| Sheet { file, origin, ..Sheet::default() })
}

/// What stands for an image where no script runs: under fog, and as a plan.
fn first_frame(tables: &Tables, image: u16, tileset: u8) -> Option<u16> {
    let mut at = tables.scripts.entry(tables.image(image)?.script, animation::INIT)?;
    for _ in 0..OPENING {
        let instruction = tables.scripts.instruction(at).ok()?;
        let operand = instruction.operands[0] as u16;
        at = match instruction.opcode {
            Opcode::Frame => return Some(operand),
            Opcode::TilesetFrame => {
                return Some(operand + u16::from(tileset))
                    .filter(|&it| it < tables.frame_count(image));
            }
            Opcode::Goto => operand,
            Opcode::Wait | Opcode::WaitBetween | Opcode::End => return None,
            _ => instruction.next,
        };
    }
    None
}
