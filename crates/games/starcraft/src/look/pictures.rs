//! Icons and wireframes.

use muster_formats::grp::{self, Frame, Grp};
use muster_mechanics::Rules;
use muster_mechanics::rules::Kind;
use muster_vfs::{FileSystem, Result};
use muster_view::art::{Pictures, Rgb};
use muster_view::gauge::Dial;
use muster_view::look::Look;

use super::colours::picture;
use crate::ids::unit;

const ICONS: &str = "the icons";
const WIREFRAMES: &str = "unit/wirefram/wirefram.grp";
/// Frames of `game/icons.grp`, as PyMS's text preview numbers them. Prices have the Terrans'.
#[rustfmt::skip]
const COUNTERS: [(&str, usize); 8] = [
    ("minerals", 0), ("zerg/gas", 1), ("gas", 2), ("protoss/gas", 3),
    ("zerg/supply", 4), ("supply", 5), ("protoss/supply", 6), ("mana", 7),
];

/// Makes the sheet of icons, whose first frames are those of `cmdicons.grp`. A unit's icon and its
/// wireframe are the frames of its own number.
pub fn hang(look: &mut Look, files: &FileSystem, rules: &Rules) -> Result<()> {
    let numbers = (0..).map(|kind| unit::grounded(Kind(kind)).0);
    let frames = rules.units.iter().map(|def| def.id.clone()).zip(numbers).collect();
    look.art.portraits = Pictures { file: WIREFRAMES.into(), frames };
    look.art.icons = Pictures { file: ICONS.into(), ..look.art.portraits.clone() };
    look.dials = dials();
    let wireframes = files.open(WIREFRAMES)?.decode(grp::decode)?;
    look.made.insert(WIREFRAMES.into(), centred(wireframes));

    // An icon has sixteen shades, and the table's first sixteen entries are those of a ready button.
    let mut icons = files.open("unit/cmdbtns/cmdicons.grp")?.decode(grp::decode)?;
    let shades = picture(files, "unit/cmdbtns/ticon.pcx")?.pixels;
    for index in icons.frames.iter_mut().flat_map(|frame| &mut frame.pixels).flatten() {
        *index = shades.iter().take(16).nth((*index).into()).copied().unwrap_or(*index);
    }
    let small = files.open("game/icons.grp")?.decode(grp::decode)?;
    for (name, frame) in COUNTERS {
        let fits = |it: &Frame| it.width <= icons.width && it.height <= icons.height;
        if let Some(frame) = small.frames.get(frame).map(doubled).filter(fits) {
            look.art.icons.frames.insert(name.into(), icons.frames.len() as u16);
            icons.frames.push(frame);
        }
    }
    look.made.insert(ICONS.into(), centred(icons));
    Ok(())
}

/// The game ignores where these frames lie on their canvas.
fn centred(mut sheet: Grp) -> Grp {
    for frame in &mut sheet.frames {
        (frame.x, frame.y) = ((sheet.width - frame.width) / 2, (sheet.height - frame.height) / 2);
    }
    sheet
}

fn doubled(frame: &Frame) -> Frame {
    let pixels = frame.rows().flat_map(|row| [row; 2]).flatten().flat_map(|&pixel| [pixel; 2]);
    let (width, height) = (frame.width * 2, frame.height * 2);
    Frame { x: 0, y: 0, width, height, pixels: pixels.collect() }
}

/// A wireframe has an outline of shields at 192, and four parts at 208, or for the Zerg four layers
/// at 216. The colours are ours.
fn dials() -> Vec<Dial> {
    const WOUNDS: [Rgb; 3] = [[200, 24, 24], [232, 212, 48], [24, 212, 40]];
    const FLESH: [Rgb; 9] = [
        [64, 16, 20],
        [104, 20, 24],
        [152, 24, 24],
        [200, 24, 24],
        [216, 88, 24],
        [240, 140, 24],
        [232, 212, 48],
        [152, 212, 40],
        [24, 212, 40],
    ];
    // One part after another turns yellow, and then one after another red.
    let parts = |step: usize| [2, 0, 3, 1].map(|turn| WOUNDS[(step + turn) / 4]).into();
    let layers = |step: usize| [3, 2, 1, 0].map(|depth| FLESH[step + depth]).into();
    let glow = |step: u8| vec![[6 * step, 14 * step, 36 * step], [3 * step, 7 * step, 24 * step]];
    vec![
        Dial { first: 192, shields: true, steps: (0..8).map(glow).collect() },
        Dial { first: 208, shields: false, steps: (0..9).map(parts).collect() },
        Dial { first: 216, shields: false, steps: (0..6).map(layers).collect() },
    ]
}
