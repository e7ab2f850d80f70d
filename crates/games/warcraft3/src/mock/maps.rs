//! The mock's melee map.

use super::{
    Files,
    sketch::{HOSTILE, PASSIVE, Sketch},
};

/// Its southern half. The northern is the same, turned round.
const SOUTH: &str = include_str!("fords.txt");
const SIDE: i32 = 72 * 128;
const START: [i32; 2] = [1920, 1920];
const UNITS: [(&str, u8, [i32; 2]); 11] = [
    ("ngol", PASSIVE, [1152, 1920]),
    ("ngol", PASSIVE, [7936, 1024]),
    ("nogr", HOSTILE, [7500, 1250]),
    ("nftr", HOSTILE, [7600, 1450]),
    ("nftr", HOSTILE, [7420, 1050]),
    ("ngme", PASSIVE, [6656, 3520]),
    ("nftr", HOSTILE, [6500, 3200]),
    ("ngno", HOSTILE, [6680, 3180]),
    ("ngno", HOSTILE, [2500, 3600]),
    ("ngno", HOSTILE, [2620, 3680]),
    ("ngno", HOSTILE, [2400, 3700]),
];

pub const THREE_FORDS: &str = "Maps/(2)ThreeFords.w3m";

pub fn three_fords() -> Sketch {
    let turned = |[x, y]: [i32; 2]| [SIDE - x, SIDE - y];
    let north = SOUTH.lines().rev().map(|row| row.chars().rev().collect());
    Sketch {
        name: "Three Fords".into(),
        rows: north.chain(SOUTH.lines().map(Into::into)).collect(),
        starts: vec![START, turned(START)],
        units: UNITS.into_iter().flat_map(|it| [it, (it.0, it.1, turned(it.2))]).collect(),
        ..Sketch::default()
    }
}

pub(super) fn files() -> Files {
    vec![(THREE_FORDS.into(), three_fords().to_bytes())]
}
