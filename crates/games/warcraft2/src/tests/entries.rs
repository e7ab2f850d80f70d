//! The mock install is written from our own tables, so only outside figures can check those.

use crate::look::{
    cast::{ACTORS, Build},
    effects::EFFECTS,
    moves::ROW,
};

/// Entries of MAINDAT and their frame counts, as the Amiga port scanned them from a retail disc.
#[rustfmt::skip]
const FRAMES: &[(u16, u16)] = &[
    (33, 65), (34, 75), (35, 65), (36, 50), (37, 5), (38, 20), (39, 15), (40, 15), (41, 15), (42, 15),
    (43, 15), (44, 15), (45, 60), (46, 60), (47, 65), (48, 65), (49, 20), (50, 20), (51, 70), (52, 70),
    (53, 50), (54, 60), (55, 80), (58, 65), (59, 15), (60, 15), (61, 15), (62, 15), (63, 10), (64, 10),
    (69, 70), (70, 75), (121, 4), (324, 30), (325, 15), (326, 5), (327, 5), (328, 6), (329, 4), (330, 8),
    (331, 20), (332, 6), (333, 6), (334, 30), (335, 4), (336, 4), (337, 15), (338, 5), (339, 5), (340, 15),
    (341, 5), (342, 5), (343, 6), (344, 10), (345, 6), (346, 6), (347, 16), (348, 15), (350, 4), (351, 15),
];

fn frames(entry: u16) -> Option<u16> {
    FRAMES.iter().find(|it| it.0 == entry).map(|it| it.1)
}

#[test]
fn every_unit_has_the_rows_of_its_retail_sheet() {
    for actor in ACTORS {
        let Build::Unit(moves) = actor.build else { continue };
        assert_eq!(Some(moves.rows * ROW), frames(actor.sprite.numbers[0]), "{}", actor.id);
        let used = [moves.idle, moves.walk, moves.attack, moves.death].concat();
        assert!(used.iter().all(|&row| row < moves.rows), "{}", actor.id);
    }
}

#[test]
fn every_effect_stays_within_its_retail_sheet() {
    for effect in EFFECTS.iter().filter(|effect| effect.id != "rubble_1") {
        for (_, reel) in effect.clips {
            let used = (reel.first_step + reel.steps) * if reel.turns { ROW } else { 1 };
            assert!(Some(used) <= frames(reel.sprite.numbers[0]), "{}", effect.id);
        }
    }
}
