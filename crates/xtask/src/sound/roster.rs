//! Which effects each unit, building, projectile and spell makes.

use std::collections::BTreeMap;

use muster_view::sound::{Deed, Signal, Sounds};

use super::cast::DEEDS;

/// Each with its character, and what it does otherwise than that character.
const UNITS: &[(&str, &str, &[(Deed, &str)])] = {
    use Deed::{Build, Chop, Die, Strike};
    &[
        ("serf", "serf", &[(Strike, "club"), (Chop, "chop"), (Build, "hammer")]),
        ("pikeman", "soldier", &[(Strike, "blade")]),
        ("crossbowman", "soldier", &[(Strike, "crossbow")]),
        ("lancer", "rider", &[(Strike, "greatsword")]),
        ("mangonel", "engine", &[(Strike, "catapult"), (Die, "wreck")]),
        ("chaplain", "chaplain", &[(Strike, "zap")]),
        ("outrider", "rider", &[(Strike, "blade")]),
        ("hawk_rider", "hawk", &[(Strike, "throw")]),
        ("champion", "champion", &[(Strike, "greatsword")]),
        ("war_galley", "ship", &[(Strike, "ballista"), (Die, "sink")]),
        ("barge", "ship", &[(Die, "sink")]),
        ("tender", "sprite", &[(Strike, "claw"), (Chop, "prune"), (Build, "tend")]),
        ("thornguard", "wildling", &[(Strike, "club")]),
        ("slinger", "sprite", &[(Strike, "sling")]),
        ("stag_rider", "wildling", &[(Strike, "club")]),
        ("boulderback", "giant", &[(Strike, "catapult")]),
        ("hexweaver", "witch", &[(Strike, "zap")]),
        ("prowler", "beast", &[(Strike, "claw")]),
        ("gloomwing", "gloomwing", &[(Strike, "spit")]),
        ("elder_oak", "giant", &[(Strike, "slam"), (Die, "topple")]),
        ("mere_serpent", "beast", &[(Strike, "spit"), (Die, "sink")]),
        ("lily_raft", "swimmer", &[(Die, "sink")]),
    ]
};

/// Each faction's buildings, by what is heard when they are selected.
const CROWN: &[(&str, &str)] = &[
    ("door", "hall keep citadel cottage barracks watchtower"),
    ("saw", "sawmill workshop"),
    ("anvil", "forge"),
    ("hooves", "stables"),
    ("bell", "chapel"),
    ("wings", "aerie"),
    ("ship_selected", "harbour"),
];
const BRIAR: &[(&str, &str)] = &[
    ("boughs", "heartwood greatwood worldroot bloom den root_cellar thorn_spire"),
    ("pool", "resin_pit reedbed"),
    ("hooves", "glade"),
    ("whispers", "cairn hex_circle"),
    ("wings", "roost"),
];

const OTHERS: &[(Deed, &str, &str)] = &[
    (Deed::Strike, "crossbow", "watchtower"),
    (Deed::Strike, "sling", "thorn_spire"),
    (Deed::Selected, "mine", "gold_mine"),
    (Deed::Die, "collapse", "gold_mine"),
    (Deed::Deliver, "coins", "gold"),
    (Deed::Deliver, "logs", "lumber"),
    (Deed::Land, "pierce", "bolt barb javelin harpoon"),
    (Deed::Land, "smash", "boulder"),
    (Deed::Land, "splat", "spore spit"),
    (Deed::Land, "singe", "spark"),
];
const SPELLS: [&str; 6] = ["mend", "ward", "sunfire", "entangle", "frenzy", "spore_cloud"];

pub fn voice_name(character: &str, deed: Deed) -> String {
    format!("{character}_{deed:?}").to_lowercase()
}

/// Fills in an index whose effects are known.
pub fn assign(sounds: &mut Sounds) {
    let mut give = |deed, effect: &str, ids: &str| {
        for id in ids.split(' ') {
            sounds.things.entry(id.into()).or_default().insert(deed, effect.into());
        }
    };
    for &(id, character, own) in UNITS {
        for deed in DEEDS {
            // A character with no words of its own for a deed answers as it does to any order.
            let names = [deed, Deed::Ordered].map(|deed| voice_name(character, deed));
            give(deed, &names[usize::from(!sounds.effects.contains_key(&names[0]))], id);
        }
        own.iter().for_each(|&(deed, effect)| give(deed, effect, id));
    }
    for (buildings, ready, ruin) in [(CROWN, "built", "collapse"), (BRIAR, "grown", "topple")] {
        for &(selected, ids) in buildings {
            give(Deed::Selected, selected, ids);
            give(Deed::Ordered, "click", ids);
            give(Deed::Ready, ready, ids);
            give(Deed::Die, ruin, ids);
        }
    }
    OTHERS.iter().for_each(|&(deed, effect, ids)| give(deed, effect, ids));
    SPELLS.into_iter().for_each(|spell| give(Deed::Cast, spell, spell));
    let signals = [
        (Signal::Click, "click"),
        (Signal::Place, "place"),
        (Signal::Refusal, "refusal"),
        (Signal::UnderAttack, "under_attack"),
        (Signal::Researched, "researched"),
        (Signal::Message, "message"),
        (Signal::Victory, "victory"),
        (Signal::Defeat, "defeat"),
    ];
    sounds.signals = BTreeMap::from(signals.map(|(signal, effect)| (signal, effect.into())));
}

#[cfg(test)]
mod tests {
    use muster_view::art::Art;

    use super::*;
    use crate::oven::Oven;

    #[test]
    fn all_that_has_a_portrait_is_heard_and_every_file_is_there() {
        let oven = Oven::new(Vec::new());
        let sounds: Sounds = oven.read_ron(Sounds::PATH).unwrap();
        let art: Art = oven.read_ron("art.ron").unwrap();
        for id in art.portraits.frames.keys() {
            let heard = |deed| sounds.things.get(id).is_some_and(|deeds| deeds.contains_key(&deed));
            assert!(heard(Deed::Selected) && heard(Deed::Die), "{id}");
        }
        let used = sounds.things.values().flat_map(BTreeMap::values).chain(sounds.signals.values());
        let mut used: Vec<_> = used.collect();
        used.sort();
        used.dedup();
        assert_eq!(used, Vec::from_iter(sounds.effects.keys()));
        for file in sounds.effects.values().flatten().chain(sounds.themes.values()) {
            assert!(oven.read(&format!("{}/{file}", Sounds::FOLDER)).unwrap().starts_with(b"OggS"));
        }
    }
}
