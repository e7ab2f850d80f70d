//! From the sheets' seconds and world units to the engine's ticks and positions.

use muster_mechanics::rules::Price;

use crate::space::{TICKS, UNIT};

/// Of a time in thousandths of a second.
pub fn ticks(milli: i32) -> u16 {
    word((i64::from(milli) * i64::from(TICKS) + 500) / 1000)
}

/// Of a speed in world units a second, in position units a tick.
pub fn pace(speed: i32) -> i32 {
    (speed.clamp(0, 1 << 20) * UNIT + TICKS as i32 / 2) / TICKS as i32
}

/// Of a distance in world units, in whole cells.
pub fn cells(distance: i32) -> i32 {
    (distance.clamp(0, 1 << 20) * UNIT + muster_math::CELL / 2) / muster_math::CELL
}

pub fn word(number: impl Into<i64>) -> u16 {
    number.into().clamp(0, u16::MAX.into()) as u16
}

pub fn short(number: i32) -> i16 {
    number.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

pub fn byte(number: i32) -> u8 {
    number.clamp(0, u8::MAX.into()) as u8
}

/// A share in thousandths, to the nearest whole.
pub fn share(amount: i32, milli: i32) -> i32 {
    let exact = i64::from(amount) * i64::from(milli);
    (exact + 500).div_euclid(1000).clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

/// The same, with any fraction dropped.
pub fn part(amount: i32, milli: i32) -> i32 {
    (i64::from(amount) * i64::from(milli) / 1000).clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

pub fn price(gold: i32, lumber: i32) -> Price {
    [("gold", word(gold)), ("lumber", word(lumber))].into_iter().collect()
}
