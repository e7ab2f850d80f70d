//! Writes BLP textures with a palette.

use std::collections::BTreeMap;

use image::{Rgba, RgbaImage};

const HEADER_BYTES: usize = 4 + 6 * 4 + 2 * 16 * 4 + 256 * 4;

/// It has only the largest level.
pub fn encode(picture: &RgbaImage) -> Vec<u8> {
    let (width, height) = picture.dimensions();
    let palette = palette(picture);
    let mut known = BTreeMap::new();
    let index = |&Rgba([red, green, blue, _]): &Rgba<u8>| {
        *known.entry([red, green, blue]).or_insert_with_key(|colour| {
            let apart = |entry: &[u8; 3]| -> u32 {
                entry.iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum()
            };
            (0..palette.len()).min_by_key(|&at| apart(&palette[at])).unwrap_or(0) as u8
        })
    };
    let sheer = picture.pixels().any(|pixel| pixel[3] < u8::MAX);
    let mut data: Vec<_> = picture.pixels().map(index).collect();
    data.extend(picture.pixels().filter(|_| sheer).map(|pixel| pixel[3]));
    let mut header = [0; 6 + 2 * 16];
    header[..5].copy_from_slice(&[
        1,
        if sheer { 8 } else { 0 },
        width,
        height,
        5 - u32::from(sheer),
    ]);
    (header[6], header[6 + 16]) = (HEADER_BYTES as u32, data.len() as u32);
    let mut file = b"BLP1".to_vec();
    file.extend(header.into_iter().flat_map(u32::to_le_bytes));
    file.extend(palette.iter().flat_map(|&[red, green, blue]| [blue, green, red, 0]));
    file.resize(HEADER_BYTES, 0);
    [file, data].concat()
}

/// The mean colours of ever larger cubes of colour space, once no more than 256 are in use.
fn palette(picture: &RgbaImage) -> Vec<[u8; 3]> {
    let mut counts = BTreeMap::<[u8; 3], u32>::new();
    picture
        .pixels()
        .for_each(|pixel| *counts.entry([pixel[0], pixel[1], pixel[2]]).or_default() += 1);
    let cubes = (1..=u8::MAX).map(|side| {
        let mut cubes = BTreeMap::<[u8; 3], ([u32; 3], u32)>::new();
        for (colour, &count) in &counts {
            let (sum, total) = cubes.entry(colour.map(|level| level / side)).or_default();
            *sum = std::array::from_fn(|at| sum[at] + u32::from(colour[at]) * count);
            *total += count;
        }
        cubes
    });
    let few = cubes.into_iter().find(|cubes| cubes.len() <= 256).unwrap_or_default();
    few.into_values().map(|(sum, total)| sum.map(|level| (level / total) as u8)).collect()
}

#[cfg(test)]
#[test]
fn a_picture_of_few_colours_reads_back_exactly() {
    let picture =
        RgbaImage::from_fn(16, 8, |x, y| Rgba([x as u8 * 9, y as u8 * 30, 7, x as u8 * 16]));
    assert_eq!(muster_formats::blp::decode(&encode(&picture)).unwrap(), picture);
}
