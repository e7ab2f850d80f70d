//! The game's markup: `|cAARRGGBB` and `|r` around a colour, `|n` for a new line, `||` for a bar.

use muster_triggers::Letter;

pub fn letters(marked: &str) -> Vec<Letter> {
    let (mut text, mut colour, mut rest) = (Vec::new(), None, marked);
    while let Some((before, after)) = rest.split_once('|') {
        text.extend(before.chars().map(|letter| (letter, colour)));
        let is_colour = |it: &[u8]| it.iter().all(|&it| it.is_ascii_hexdigit() || it == b' ');
        let (stands_for, length) = match after.as_bytes() {
            [b'c' | b'C', digits @ ..] if digits.get(..8).is_some_and(is_colour) => {
                let level = |at: usize| u8::from_str_radix(after[at..at + 2].trim(), 16);
                colour = Some([3, 5, 7].map(|at| level(at).unwrap_or(0)));
                (None, 9)
            }
            [b'r' | b'R', ..] => {
                colour = None;
                (None, 1)
            }
            [b'n' | b'N', ..] => (Some('\n'), 1),
            [b'|', ..] => (Some('|'), 1),
            _ => (Some('|'), 0),
        };
        text.extend(stands_for.map(|letter| (letter, colour)));
        rest = &after[length..];
    }
    text.extend(rest.chars().map(|letter| (letter, colour)));
    text
}

pub fn plain(marked: &str) -> String {
    letters(marked).into_iter().map(|(letter, _)| letter).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_goes_and_other_bars_stay() {
        assert_eq!(super::plain("|CFF1e90ff夜|r|na||b|c夜夜夜|"), "夜\na|b|c夜夜夜|");
    }

    #[test]
    fn a_colour_lasts_until_it_is_reset() {
        let coloured = [('a', None), ('b', Some([0x1e, 0x90, 0xff])), ('c', None)];
        assert_eq!(super::letters("a|cff1e90ffb|rc"), coloured);
    }
}
