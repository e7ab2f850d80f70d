//! Targa pictures in true colour or grey, plain or run-length packed.

use image::{RgbaImage, imageops};

use crate::{Error, MAX_PICTURE_SIDE, Reader, Result};

const TRUE_COLOUR: u8 = 2;
const GREY: u8 = 3;
const PACKED: u8 = 8;
const FROM_THE_TOP: u8 = 0x20;

pub fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    let mut file = Reader::new(bytes, "the picture");
    let [label, palette, kind] = file.array()?;
    file.bytes(9)?;
    let ([width, height], [bits, layout]) = (file.each(Reader::u16)?, file.array()?);
    if palette != 0 || !matches!((kind & !PACKED, bits), (TRUE_COLOUR, 24 | 32) | (GREY, 8)) {
        return Err(Error::WrongKind("a Targa picture in true colour or grey"));
    }
    Error::limit("the picture's longer side", width.max(height).into(), MAX_PICTURE_SIDE)?;
    file.bytes(label.into())?;
    let (size, mut pixels) = (usize::from(width) * usize::from(height) * 4, Vec::new());
    while pixels.len() < size {
        let run = if kind & PACKED != 0 { file.u8()? } else { 0 };
        let length = usize::from(run & 0x7f) + 1;
        let (distinct, copies) = if run & 0x80 != 0 { (1, length) } else { (length, 1) };
        for _ in 0..distinct {
            let pixel = match *file.bytes(usize::from(bits / 8))? {
                [blue, green, red, alpha] => [red, green, blue, alpha],
                [blue, green, red] => [red, green, blue, u8::MAX],
                ref grey => [grey[0], grey[0], grey[0], u8::MAX],
            };
            pixels.extend(std::iter::repeat_n(pixel, copies).flatten());
        }
    }
    pixels.truncate(size);
    let mut picture = RgbaImage::from_raw(width.into(), height.into(), pixels).unwrap_or_default();
    if layout & FROM_THE_TOP == 0 {
        imageops::flip_vertical_in_place(&mut picture);
    }
    Ok(picture)
}

pub fn encode(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = [0, 0, TRUE_COLOUR, 0, 0, 0, 0, 0, 0, 0, 0, 0].to_vec();
    bytes.extend([picture.width(), picture.height()].map(|it| (it as u16).to_le_bytes()).concat());
    bytes.extend([32, FROM_THE_TOP | 8]);
    bytes.extend(picture.pixels().flat_map(|it| [it[2], it[1], it[0], it[3]]));
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_rows_run_from_the_bottom() {
        let head = [0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0];
        let bytes = [&head[..], &[0x82, 1, 2, 3, 0, 4, 5, 6]].concat();
        let picture = decode(&bytes).unwrap();
        assert_eq!([picture[(0, 1)].0, picture[(1, 0)].0], [[3, 2, 1, 255], [6, 5, 4, 255]]);
        assert_eq!(decode(&encode(&picture)).unwrap(), picture);
        assert!(decode(&bytes[..bytes.len() - 1]).is_err());
    }
}
