//! Our skin and typeface as the retail panels, buttons, pointers and font.

use anyhow::Result;
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use muster_formats::encode::{self, shorts};
use muster_formats::truetype::Glyph;
use muster_formats::{palette::Palette, text};
use muster_runtime::lent::FOLDER;
use muster_vfs::FileSystem;
use muster_view::skin::{Part, Skin, Surface};
use muster_warcraft2::look::skin::{self, BUTTONS, Livery};

use super::{Paints, Stock};

/// The side of the retail game font's cell.
const CELL: i32 = 14;

/// A GRP file of the uncompressed kind, whose frames all fill the canvas.
pub fn plain_sheet(width: u8, height: u8, frames: &[Vec<u8>]) -> Vec<u8> {
    let mut file = shorts(&[frames.len() as u16, width.into(), height.into()]);
    for number in 0..frames.len() {
        let offset = 6 + 8 * frames.len() + number * frames[0].len();
        file.extend([0, 0, width, height].into_iter().chain((offset as u32).to_le_bytes()));
    }
    [file, frames.concat()].concat()
}

pub fn add(stock: &mut Stock, lent: &FileSystem, paints: &Paints) -> Result<()> {
    let ours: Skin = lent.open(&format!("{FOLDER}{}", Skin::PATH))?.decode(text::parse_ron)?;
    let read = |path: &str| -> Result<RgbaImage> {
        Ok(image::load_from_memory(&lent.read(&format!("{FOLDER}{path}"))?)?.into_rgba8())
    };
    let index = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| {
        if alpha < 128 { 0 } else { paints.nearest([red, green, blue]) }
    };
    let framed = |surface: Surface, width: u32, height: u32| -> Result<Vec<u8>> {
        let frame = &ours.frames[&surface];
        let (picture, corner) =
            (read(&format!("skin/{}", frame.file))?, u32::from(frame.corner).min(height / 2));
        let slice = |at: u32, length: u32, source: u32| match at {
            _ if at < corner => at,
            _ if at >= length - corner => source - (length - at),
            _ => corner + (at - corner) % (source - 2 * corner),
        };
        let pixel = |at| {
            picture.get_pixel(
                slice(at % width, width, picture.width()),
                slice(at / width, height, picture.height()),
            )
        };
        Ok((0..width * height).map(|at| index(pixel(at))).collect())
    };
    for livery in [Livery(0), Livery(1)] {
        for (part, entry, _) in livery.plates() {
            let (surface, width, height) = match part {
                Part::Minimap => (Surface::Panel, 176, 136),
                Part::Counters => (Surface::Inset, 448, 16),
                _ => (Surface::Panel, 176, 144),
            };
            stock.put(
                &entry,
                [shorts(&[width, height]), framed(surface, width.into(), height.into())?].concat(),
            );
        }
        let [plain, bordered] = [Surface::Inset, Surface::Panel].map(|it| framed(it, 176, 176));
        stock.put(
            &livery.stone(),
            plain_sheet(176, 176, &[vec![plain?], vec![bordered?; 3]].concat()),
        );
        let mut widgets = vec![framed(Surface::Button, 224, 28)?; BUTTONS[2] + 1];
        widgets[BUTTONS[0]] = framed(Surface::ButtonDisabled, 224, 28)?;
        widgets[BUTTONS[2]] = framed(Surface::ButtonPressed, 224, 28)?;
        stock.put(&livery.widgets(), plain_sheet(224, 28, &widgets));
        for (pointer, entry) in livery.pointers() {
            let cursor = &ours.cursors[&pointer];
            let picture = read(&format!("skin/{}", cursor.file))?;
            let header = [
                cursor.hotspot.0,
                cursor.hotspot.1,
                picture.width() as u16,
                picture.height() as u16,
            ];
            stock.put(&entry, [shorts(&header), picture.pixels().map(index).collect()].concat());
        }
    }
    stock.put(&skin::widget_palette(), paints.file());
    stock.put(&skin::font(), font(&crate::font::outlines()?));
    backdrop(stock, &read("title.png")?)
}

/// Dithered, in a palette of six reds, seven greens and six blues.
fn backdrop(stock: &mut Stock, title: &RgbaImage) -> Result<()> {
    let middle =
        imageops::crop_imm(title, title.width() / 4, 0, title.height() * 4 / 3, title.height());
    let picture = imageops::resize(&*middle, 640, 480, FilterType::Triangle);
    let levels = |index: usize| [index / 42 % 6 * 51, index / 6 % 7 * 255 / 6, index % 6 * 51];
    let palette = Palette::from_fn(|index| levels(index).map(|level| level as u8));
    let pixel = |(x, y, Rgba(colour)): (u32, u32, &Rgba<u8>)| {
        let nudge = [32, 160, 224, 96][(x % 2 + y % 2 * 2) as usize];
        let level = |part: usize, steps: u32| (u32::from(colour[part]) * steps + nudge) / 255;
        (level(0, 5) * 42 + level(1, 6) * 6 + level(2, 5)) as u8
    };
    let pixels: Vec<_> = picture.enumerate_pixels().map(pixel).collect();
    let [picture, colours] = skin::backdrop();
    stock.put(&colours, palette.0.as_flattened().iter().map(|part| part >> 2).collect());
    stock.put_apart(
        &picture,
        [shorts(&[640, 480]), pixels.clone()].concat(),
        encode::pcx(640, &pixels, &palette)?,
    );
    Ok(())
}

fn font(outlines: &[Glyph]) -> Vec<u8> {
    let codes = b' '..=b'~';
    let mut file = [b"FONT", &[b' ', b'~', CELL as u8, CELL as u8][..]].concat();
    let (start, mut data) = (file.len() + 4 * codes.len(), Vec::new());
    for code in codes {
        let glyph =
            outlines.iter().find(|it| it.character == code.into() && !it.contours.is_empty());
        file.extend(glyph.map_or(0, |_| (start + data.len()) as u32).to_le_bytes());
        data.extend(glyph.into_iter().flat_map(letter));
    }
    [file, data].concat()
}

/// Ink 1 for its face and 5 for its shadow. Ink 0, which is clear, pads the long gaps.
fn letter(glyph: &Glyph) -> Vec<u8> {
    let covered = |x: i32, y: i32| {
        let samples = (0..16).map(|at| [x * 8 + at % 4 * 2 + 1, (11 - y) * 8 - at / 4 * 2 - 1]);
        samples.filter(|at| is_inside(glyph, at.map(|it| it * 1000 / (8 * CELL)))).count() >= 6
    };
    let right = (0..CELL).rfind(|&x| (0..CELL).any(|y| covered(x, y))).unwrap_or(0);
    let width = (right + 2).min(CELL);
    let (mut bytes, mut gap) = (vec![width as u8, CELL as u8, 0, 0], 0);
    for at in 0..width * CELL {
        let (x, y) = (at % width, at / width);
        let ink = if covered(x, y) { 1 } else { 5 * u8::from(covered(x - 1, y - 1)) };
        if ink > 0 || gap == 31 || at + 1 == width * CELL {
            bytes.push(std::mem::take(&mut gap) << 3 | ink);
        } else {
            gap += 1;
        }
    }
    bytes
}

/// By whether a line to the right crosses its outline an odd number of times.
fn is_inside(glyph: &Glyph, [x, y]: [i32; 2]) -> bool {
    let edges = glyph.contours.iter().flat_map(|all| all.iter().zip(all.iter().cycle().skip(1)));
    let crosses = |&(from, to): &(&[i16; 2], &[i16; 2])| {
        let [[x1, y1], [x2, y2]] = [from, to].map(|point| point.map(i32::from));
        (y1 > y) != (y2 > y) && x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)
    };
    edges.filter(crosses).count() % 2 == 1
}
