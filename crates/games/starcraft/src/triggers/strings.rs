//! A map's strings, whose control codes set the colour of what follows on the line.

use muster_formats::chk::Chk;
use muster_triggers::Letter;

pub(super) const MOST_LETTERS: usize = 2048;

/// As Chkdraft and EUD Editor show them.
#[rustfmt::skip]
const COLOURS: [(char, [u8; 3]); 20] = [
    ('\x03', [220, 220, 60]), ('\x04', [255, 255, 255]), ('\x05', [132, 116, 116]),
    ('\x06', [200, 24, 24]), ('\x07', [16, 252, 24]), ('\x08', [244, 4, 4]),
    ('\x0e', [12, 72, 204]), ('\x0f', [44, 180, 148]), ('\x10', [136, 64, 156]),
    ('\x11', [248, 140, 20]), ('\x15', [112, 48, 20]), ('\x16', [204, 224, 208]),
    ('\x17', [252, 252, 56]), ('\x18', [8, 128, 8]), ('\x19', [252, 252, 124]),
    ('\x1b', [236, 196, 176]), ('\x1c', [64, 104, 212]), ('\x1d', [116, 164, 124]),
    ('\x1e', [144, 144, 184]), ('\x1f', [0, 228, 252]),
];

pub fn letters(chk: &Chk, number: u32) -> Vec<Letter> {
    let text = (number as usize).checked_sub(1).and_then(|index| chk.strings.get(index));
    let (mut shown, mut colour, mut hidden) = (Vec::new(), None, false);
    for letter in text.iter().flat_map(|text| text.chars()).take(MOST_LETTERS) {
        match letter {
            '\n' => {
                (colour, hidden) = (None, false);
                shown.push((letter, None));
            }
            _ if hidden => {}
            '\x0b' | '\x14' => hidden = true,
            '\x01' | '\x02' | '\x1a' => colour = None,
            '\t' => shown.push((' ', colour)),
            _ if letter.is_control() => {
                colour = COLOURS.iter().find(|it| it.0 == letter).map(|it| it.1).or(colour);
            }
            _ => shown.push((letter, colour)),
        }
    }
    shown
}

pub fn string(chk: &Chk, number: u32) -> String {
    letters(chk, number).into_iter().map(|(letter, _)| letter).collect()
}
