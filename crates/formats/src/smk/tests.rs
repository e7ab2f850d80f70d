use super::*;

/// Numbers and how many bits each takes.
fn packed(fields: &[(u16, u8)]) -> Vec<u8> {
    let bits = fields.iter().flat_map(|&(value, count)| (0..count).map(move |at| value >> at & 1));
    let bytes: Vec<_> = bits.collect();
    let byte = |bits: &[u16]| bits.iter().rfold(0, |sum, &bit| sum << 1 | bit as u8);
    let mut bytes: Vec<u8> = bytes.chunks(8).map(byte).collect();
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

/// A code of one bit for each of two words. The leaf 0xEEEE stands for the word before the last.
fn code(words: [u16; 2]) -> Vec<(u16, u8)> {
    let bytes = |shift: u8| {
        let [first, second] = words.map(|word| (word >> shift & 0xFF, 8));
        [(0b011, 3), first, (0, 1), second, (0, 1)]
    };
    let escapes = [(0xFFFF, 16), (0xEEEE, 16), (0xDDDD, 16)];
    let leaves = [(1, 1), (0b000, 3), (0b110, 3), (0, 1)];
    [&[(1, 1)][..], &bytes(0), &bytes(8), &escapes, &leaves].concat()
}

/// Two frames of two blocks: of two colours, and then spelt out.
fn sample() -> Vec<u8> {
    let codes = [[0x8421, 0x000F], [0x0201, 0x0100], [0x0102, 0xEEEE], [0x0004, 0x0005]];
    let trees = packed(&codes.map(code).concat());
    let palette = [3, 0x80, 63, 0, 0, 0, 16, 63, 0xFF, 0xFF, 0, 0];
    let first = [&palette[..], &packed(&[(0, 1), (0b00, 2), (0b11, 2)])].concat();
    let second = packed(&[(1, 1), (0b0110, 4), (0, 12)]);
    let mut header = [0; 27];
    header[..4].copy_from_slice(&[8, 4, 2, -6600_i32 as u32]);
    [header[12], header[25], header[26]] = [&trees, &first, &second].map(|it| it.len() as u32);
    [b"SMK2".into(), header.map(u32::to_le_bytes).concat(), vec![1, 0], trees, first, second]
        .concat()
}

#[test]
fn blocks_and_colours_come_out_as_they_were_coded() {
    let Video { millis, frames } = decode(&sample()).unwrap();
    let colours = &frames[1].palette.as_ref().unwrap().0[..3];
    assert_eq!((millis, colours), (66, &[[0; 3], [255, 0, 0], [0, 65, 255]][..]));
    assert_eq!(frames[0].pixels[..16], [2, 1, 1, 1, 1, 1, 1, 1, 1, 2, 1, 1, 0, 0, 0, 0]);
    // The escapes swap the last two words back and forth.
    assert_eq!([&frames[1].pixels[..4], &frames[1].pixels[8..12]], [[0, 0, 2, 1], [2, 1, 2, 1]]);
}

#[test]
fn damage_is_an_error_and_never_a_panic() {
    let sample = sample();
    assert!((0..sample.len()).all(|length| decode(&sample[..length]).is_err()));
    let refused = (0..sample.len()).filter(|&at| {
        let mut damaged = sample.clone();
        damaged[at] ^= 0xFF;
        decode(&damaged).is_err()
    });
    assert!(refused.count() > 20);
}
