//! StarCraft's `star.spk`: layers of small pictures, which lie behind the space platforms.

use crate::{Error, Reader, Result};

/// Stars may share a picture, so the file's size is no limit.
const MAX_PIXELS: usize = 1 << 22;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Star {
    /// Of its top left corner.
    pub x: u16,
    pub y: u16,
    pub width: u16,
    /// Row by row. Index 0 is clear.
    pub pixels: Vec<u8>,
}

/// The stars of all layers, the furthest first.
pub fn decode(bytes: &[u8]) -> Result<Vec<Star>> {
    let mut header = Reader::new(bytes, "the list of stars");
    let layers = header.u16()?.into();
    let count = header.list(layers, Reader::u16)?.into_iter().map(usize::from).sum();
    let mut total = 0;
    header.list(count, |header| {
        let [x, y] = header.each(Reader::u16)?;
        let mut picture = Reader::at(bytes, header.u32()? as usize, "a star's picture")?;
        let [width, height] = picture.each(Reader::u16)?;
        let pixels = picture.bytes(usize::from(width) * usize::from(height))?;
        total += pixels.len();
        Error::limit("the number of pixels", total, MAX_PIXELS)?;
        Ok(Star { x, y, width, pixels: pixels.to_vec() })
    })
}

/// Writes one layer.
pub fn encode(stars: &[Star]) -> Vec<u8> {
    let words = |words: [u16; 2]| words.map(u16::to_le_bytes).concat();
    let (mut list, mut pictures) = (words([1, stars.len() as u16]), Vec::new());
    for star in stars {
        list.extend(words([star.x, star.y]));
        list.extend(((4 + 8 * stars.len() + pictures.len()) as u32).to_le_bytes());
        pictures.extend(words([star.width, star.pixels.len() as u16 / star.width.max(1)]));
        pictures.extend(&star.pixels);
    }
    [list, pictures].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_follow_each_other_and_may_share_a_picture() {
        let stars = [[5, 0, 6, 0, 22, 0, 0, 0], [1, 1, 2, 0, 22, 0, 0, 0]].concat();
        let file = [&[2, 0, 1, 0, 1, 0][..], &stars, &[2, 0, 1, 0, 7, 9]].concat();
        let star = |x, y| Star { x, y, width: 2, pixels: vec![7, 9] };
        assert_eq!(decode(&file).unwrap(), [star(5, 6), star(257, 2)]);
        assert_eq!(decode(&encode(&[star(5, 6)])).unwrap(), [star(5, 6)]);
        assert!((0..file.len()).all(|length| decode(&file[..length]).is_err()));
    }
}
