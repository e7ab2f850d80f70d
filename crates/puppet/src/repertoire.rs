//! Finds sequences and attachment points by the words of their names.

use std::cmp::Reverse;

use crate::Rig;

/// Numbers and dashes only tell variants apart.
pub(crate) fn words_of(name: &str) -> impl Iterator<Item = &str> + Clone {
    name.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

/// None unless the name has the first of the wanted words. More of the others fit better, and
/// after that fewer words that were not asked for.
fn fit(name: &str, wanted: &str) -> Option<(usize, Reverse<usize>)> {
    let has = |text, word: &str| words_of(text).any(|other| other.eq_ignore_ascii_case(word));
    let shared = words_of(name).filter(|word| has(wanted, word)).count();
    has(name, words_of(wanted).next()?).then(|| (shared, Reverse(words_of(name).count() - shared)))
}

impl Rig {
    /// The sequence that fits some words best. `chance`, from 0 to 1, picks among its variants.
    /// `#2` names the third.
    pub fn choose(&self, words: &str, chance: f32) -> Option<usize> {
        let sequences = &self.model.sequences;
        if let Some(number) = words.strip_prefix('#') {
            return number.split(' ').next()?.parse().ok().filter(|&it| it < sequences.len());
        }
        let fits: Vec<_> = sequences.iter().map(|each| fit(&each.name.text(), words)).collect();
        let best = Some((*fits.iter().max()?)?);
        let variants = || (0..fits.len()).filter(|&at| fits[at] == best);
        let weight = |at: usize| 1.0 / (1.0 + 2.0 * sequences[at].rarity.clamp(0.0, 100.0));
        let mut left = chance * variants().map(weight).sum::<f32>();
        let reached = variants().find(|&at| {
            left -= weight(at);
            left <= 0.0
        });
        reached.or_else(|| variants().next())
    }

    /// The node of the attachment point that fits some words best.
    pub fn point(&self, words: &str) -> Option<u32> {
        let nodes = self.model.attachments.iter().map(|point| &point.node);
        let fits = nodes.filter_map(|node| Some((fit(&node.name.text(), words)?, node.object_id)));
        fits.max().map(|(_, node)| node)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_fits_by_its_words_in_any_order_and_case() {
        let names = [
            "Stand - 2",
            "Stand Ready",
            "stand work gold",
            "Stand Gold",
            "Stand Upgrade First",
            "Stand Work Upgrade First",
            "Attack Stand Ready Upgrade Second",
            "Attack Lumber",
            "Attack -1",
        ];
        let best = |words| names.into_iter().max_by_key(|name| fit(name, words)).unwrap();
        assert_eq!(best("stand"), "Stand - 2");
        assert_eq!(best("stand lumber"), "Stand - 2");
        assert_eq!(best("stand gold"), "Stand Gold");
        assert_eq!(best("stand upgrade,first"), "Stand Upgrade First");
        assert_eq!(best("stand work upgrade,first"), "Stand Work Upgrade First");
        assert_eq!(best("attack"), "Attack -1");
        assert_eq!(best("attack upgrade,second"), "Attack Stand Ready Upgrade Second");
        assert_eq!(fit("Stand Gold", "walk gold"), None);
    }
}
