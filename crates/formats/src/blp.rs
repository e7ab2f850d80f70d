//! Warcraft III textures: palette indices with a plane of alpha, or a JPEG of four raw channels.
//!
//! Only the largest level is read. Tools often write bad entries for the smaller ones.

use image::{Rgba, RgbaImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::{Error, MAX_PICTURE_SIDE, Reader, Result};

pub const MAGIC: &[u8] = b"BLP1";
const JPEG: u32 = 0;

pub fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(Error::WrongKind("a BLP1 texture"))?;
    let mut header = Reader::new(rest, "the header");
    let [content, alpha_bits, width, height, _, _] = header.each(Reader::u32)?;
    let [offset, ..]: [u32; 16] = header.each(Reader::u32)?;
    let [size, ..]: [u32; 16] = header.each(Reader::u32)?;
    Error::limit("the longer side", width.max(height) as usize, MAX_PICTURE_SIDE)?;
    if width.min(height) == 0 {
        return Err(Error::invalid("the picture's size is zero"));
    }
    let mut level = Reader::at(bytes, offset as usize, "the pixels")?;
    // Old tools write flags here, and the consoles that maps import with a 9 are cut out.
    let alpha_bits = if content == JPEG && alpha_bits == 9 { 8 } else { alpha_bits };
    // The game takes any other depth to mean that there is no alpha.
    let alpha_bits = if matches!(alpha_bits, 1 | 4 | 8) { alpha_bits as usize } else { 0 };
    if content == JPEG {
        let shared = header.u32()?;
        let jpeg = [header.bytes(shared as usize)?, level.bytes(size as usize)?].concat();
        return from_jpeg(&jpeg, width, height, alpha_bits > 0);
    }
    let palette = header.bytes(1024)?.as_chunks().0;
    let indices = level.bytes((width * height) as usize)?;
    let alphas = level.bytes((indices.len() * alpha_bits).div_ceil(8))?;
    Ok(RgbaImage::from_fn(width, height, |x, y| {
        let at = (y * width + x) as usize;
        let [blue, green, red, _] = palette[usize::from(indices[at])];
        let (bit, most) = (at * alpha_bits, ((1u16 << alpha_bits) - 1) as u8);
        let alpha = alphas.get(bit / 8).map(|byte| (byte >> (bit % 8) & most) * (u8::MAX / most));
        Rgba([red, green, blue, alpha.unwrap_or(u8::MAX)])
    }))
}

fn from_jpeg(jpeg: &[u8], width: u32, height: u32, has_alpha: bool) -> Result<RgbaImage> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::invalid(format!("the JPEG data is damaged: {}", cause.to_string().trim()))
    };
    let options =
        DecoderOptions::default().set_max_width(MAX_PICTURE_SIDE).set_max_height(MAX_PICTURE_SIDE);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(jpeg), options);
    decoder.decode_headers().map_err(|error| damaged(&error))?;
    let (Some(space), Some((stride, _))) = (decoder.input_colorspace(), decoder.dimensions())
    else {
        return Err(damaged(&"it has no header"));
    };
    // Whatever the markers say, the channels are blue, green, red and alpha.
    decoder.set_options(options.jpeg_set_out_colorspace(space));
    let samples = decoder.decode().map_err(|error| damaged(&error))?;
    let channels = space.num_components();
    // A JPEG of another size than the header's is cropped or padded.
    Ok(RgbaImage::from_fn(width, height, |x, y| {
        let at = (y as usize * stride + x as usize) * channels;
        Rgba(match samples.get(at..at + channels).filter(|_| (x as usize) < stride) {
            Some(&[blue, green, red, alpha]) if has_alpha => [red, green, blue, alpha],
            Some(&[blue, green, red, ..]) => [red, green, blue, u8::MAX],
            Some(&[grey, ..]) => [grey, grey, grey, u8::MAX],
            _ => [0; 4],
        })
    }))
}
