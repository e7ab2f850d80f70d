//! The game's markup: `|cAARRGGBB` and `|r` around a colour, `|n` for a new line, `||` for a bar.

pub fn plain(marked: &str) -> String {
    let (mut text, mut rest) = (String::new(), marked);
    while let Some((before, after)) = rest.split_once('|') {
        text.push_str(before);
        let is_colour = |it: &[u8]| it.iter().all(|&it| it.is_ascii_hexdigit() || it == b' ');
        let (stands_for, length) = match after.as_bytes() {
            [b'c' | b'C', colour @ ..] if colour.get(..8).is_some_and(is_colour) => ("", 9),
            [b'r' | b'R', ..] => ("", 1),
            [b'n' | b'N', ..] => ("\n", 1),
            [b'|', ..] => ("|", 1),
            _ => ("|", 0),
        };
        text.push_str(stands_for);
        rest = &after[length..];
    }
    text + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_goes_and_other_bars_stay() {
        assert_eq!(super::plain("|CFF1e90ff夜|r|na||b|c夜夜夜|"), "夜\na|b|c夜夜夜|");
    }
}
