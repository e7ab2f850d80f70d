//! A Protoss building takes shape as the warp texture, cut to its outline.

use muster_formats::grp::{Frame, Grp};

/// The texture's row of `images.dat`.
pub const TEXTURE: u16 = 210;

/// One frame of a building, once through each frame of the texture.
pub fn cut(building: &Grp, frame: u16, texture: &Grp) -> Option<Grp> {
    let outline = building.frames.get(usize::from(frame)).filter(|it| it.width > 0)?;
    let width = usize::from(outline.width);
    let filled = |fill: &Frame| {
        let [across, down] = [fill.width, fill.height].map(|side| usize::from(side.max(1)));
        let pixel = |(at, shown): (usize, &Option<u8>)| {
            shown.and(*fill.pixels.get(at / width % down * across + at % width % across)?)
        };
        Frame { pixels: outline.pixels.iter().enumerate().map(pixel).collect(), ..*outline }
    };
    let frames = texture.frames.iter().map(filled).collect();
    Some(Grp { width: building.width, height: building.height, frames })
}
