//! Smacker videos, in which StarCraft keeps its portraits. Their sound is skipped.
//!
//! A frame is blocks of 4x4 palette indices, each left as it was, filled, of two colours or spelt out.

#[cfg(test)]
mod tests;
mod trees;

use trees::{Bits, Words};

use crate::indexed::Indexed;
use crate::palette::Palette;
use crate::{Error, MAX_PICTURE_SIDE, Reader, Result};

/// In all frames together. They are decoded at once, so this is for portraits and not for movies.
pub const MAX_PIXELS: usize = 1 << 24;
const MAX_FRAMES: usize = 4096;
/// The flag of a video with one more frame, which leads back to the first.
const RING: u32 = 1;

#[derive(Clone, Debug)]
pub struct Video {
    /// Of one frame.
    pub millis: u32,
    pub frames: Vec<Indexed>,
}

struct Decoder {
    /// The fourth version has two coarser ways to spell a block out.
    is_fourth: bool,
    masks: Words,
    pairs: Words,
    pixels: Words,
    runs: Words,
    picture: Indexed,
}

pub fn decode(bytes: &[u8]) -> Result<Video> {
    let mut file = Reader::new(bytes, "the header");
    let [b'S', b'M', b'K', version @ (b'2' | b'4')] = file.array()? else {
        return Err(Error::WrongKind("a Smacker video"));
    };
    let [width, height, count] = file.each(Reader::u32)?.map(|it| it as usize);
    Error::limit("a side", width.max(height), MAX_PICTURE_SIDE)?;
    Error::limit("the number of frames", count, MAX_FRAMES)?;
    Error::limit("the number of pixels", (width * height).saturating_mul(count), MAX_PIXELS)?;
    let millis = match file.i32()? {
        0 => 100,
        millis @ 1.. => millis as u32,
        hundredths => (hundredths.unsigned_abs() / 100).max(1),
    };
    // Between the two lie the sizes of its sounds, and after them those of its tables.
    let [flags, _, _, _, _, _, _, _, tree_bytes, ..] = file.each::<_, 21>(Reader::u32)?;
    let stored = count + usize::from(flags & RING != 0);
    let mut file = Reader::new(file.rest(), "its frames");
    let (sizes, contents) = (file.list(stored, Reader::u32)?, file.bytes(stored)?);
    let bits = &mut Bits::new(file.bytes(tree_bytes as usize)?);
    let mut decoder = Decoder {
        is_fourth: version == b'4',
        masks: Words::read(bits)?,
        pairs: Words::read(bits)?,
        pixels: Words::read(bits)?,
        runs: Words::read(bits)?,
        picture: Indexed {
            width: width as u16,
            height: height as u16,
            pixels: vec![0; width * height],
            palette: Some(Palette::from_fn(|_| [0; 3])),
            hotspot: None,
        },
    };
    let frames = sizes.iter().zip(contents).take(count).map(|(&size, &contents)| {
        decoder.advance(Reader::new(file.bytes(size as usize & !3)?, "a frame"), contents)?;
        Ok(decoder.picture.clone())
    });
    Ok(Video { millis, frames: frames.collect::<Result<_>>()? })
}

impl Decoder {
    /// `contents` has a bit for a change of colours, and one for each track of sound.
    fn advance(&mut self, mut frame: Reader, contents: u8) -> Result<()> {
        if let Some(palette) = self.picture.palette.as_mut().filter(|_| contents & 1 != 0) {
            let length = (4 * usize::from(frame.u8()?)).saturating_sub(1);
            recolour(palette, Reader::new(frame.bytes(length)?, "a palette"))?;
        }
        for _ in 0..(contents >> 1).count_ones() {
            let length = frame.u32()?.saturating_sub(4);
            frame.bytes(length as usize)?;
        }
        for words in [&mut self.masks, &mut self.pairs, &mut self.pixels, &mut self.runs] {
            words.recent = [0; 3];
        }
        let (bits, width) = (&mut Bits::new(frame.rest()), usize::from(self.picture.width));
        let mut blocks = 0..width / 4 * usize::from(self.picture.height / 4);
        while !blocks.is_empty() {
            let [code, colour] = self.runs.next(bits)?;
            let run = match usize::from(code >> 2) {
                short @ ..59 => short + 1,
                long => 128 << (long - 59),
            };
            let coarse = self.is_fourth && code & 3 == 1;
            let doubled = coarse && bits.one()?;
            let tall = doubled || coarse && bits.one()?;
            for block in blocks.by_ref().take(run) {
                let rows = match code & 3 {
                    0 => self.two_coloured(bits)?,
                    1 => self.spelt_out(bits, doubled, tall)?,
                    2 => continue,
                    _ => [[colour; 4]; 4],
                };
                let corner = 4 * (block / (width / 4) * width + block % (width / 4));
                for (row, line) in rows.iter().zip(self.picture.pixels[corner..].chunks_mut(width))
                {
                    line[..4].copy_from_slice(row);
                }
            }
        }
        Ok(())
    }

    fn two_coloured(&mut self, bits: &mut Bits) -> Result<[[u8; 4]; 4]> {
        let (pair, mask) = (self.pairs.next(bits)?, u16::from_le_bytes(self.masks.next(bits)?));
        Ok([0, 4, 8, 12].map(|row| [0, 1, 2, 3].map(|x| pair[usize::from(mask >> (row + x) & 1)])))
    }

    /// `tall` pixels cover two rows, and `doubled` ones two columns as well.
    fn spelt_out(&mut self, bits: &mut Bits, doubled: bool, tall: bool) -> Result<[[u8; 4]; 4]> {
        let mut rows = [[0; 4]; 4];
        for alike in rows.chunks_mut(1 + usize::from(tall)) {
            let [c, d] = self.pixels.next(bits)?;
            alike.fill(match doubled {
                true => [c, c, d, d],
                false => self.pixels.next(bits).map(|[a, b]| [a, b, c, d])?,
            });
        }
        Ok(rows)
    }
}

/// Each step keeps some colours, copies some from elsewhere in the old palette, or gives one.
fn recolour(palette: &mut Palette, mut steps: Reader) -> Result<()> {
    let (old, mut at) = (*palette.0, 0);
    while at < old.len() {
        let colours = match steps.u8()? {
            keep @ 0x80.. => old[at..].iter().take(usize::from(keep & 0x7F) + 1).copied().collect(),
            copy @ 0x40.. => {
                let from = &old[usize::from(steps.u8()?)..];
                from.iter().take(usize::from(copy & 0x3F) + 1).copied().collect()
            }
            red => vec![[red, steps.u8()?, steps.u8()?].map(|it| it << 2 | (it & 0x3F) >> 4)],
        };
        palette.0[at..].iter_mut().zip(&colours).for_each(|(entry, &colour)| *entry = colour);
        at += colours.len();
    }
    Ok(())
}
