//! The ground that a building takes, from its pathing texture.

use muster_formats::tga;

/// In pathing cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    pub size: [u32; 2],
    /// The part in the middle that nobody walks on.
    pub solid: [u32; 2],
}

impl Footprint {
    /// Without the texture its name tells, as in `12x12Simple.tga`.
    pub(super) fn of(path: &str, texture: Option<&[u8]>) -> Option<Footprint> {
        let Some(picture) = texture.and_then(|bytes| tga::decode(bytes).ok()) else {
            return Footprint::named(&path.rsplit(['\\', '/']).next()?.to_ascii_lowercase());
        };
        let size = [picture.width(), picture.height()];
        // Red stops those who walk.
        let closed = picture.enumerate_pixels().filter(|(.., colour)| colour[0] > 127);
        let solid = closed.fold([0, 0], |solid: [u32; 2], (x, y, _)| {
            [0, 1].map(|axis| solid[axis].max((2 * [x, y][axis] + 1).abs_diff(size[axis]) + 1))
        });
        Some(Footprint { size, solid })
    }

    fn named(name: &str) -> Option<Footprint> {
        let number = |text: &str| text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        let stated = name.split_once('x').and_then(|(x, y)| Some([number(x)?, number(y)?]));
        let guess = if name.contains("necropolis") { 16 } else { 8 };
        let size: [u32; 2] = stated.or(name.ends_with(".tga").then_some([guess; 2]))?;
        let rim = match () {
            _ if name.contains("unbuildable") => u32::MAX,
            _ if name.contains("goldmine") => 8,
            _ if name.contains("solid") || size[0] <= 8 => 0,
            _ => 4,
        };
        Some(Footprint { size, solid: size.map(|side| side.saturating_sub(rim)) })
    }
}
