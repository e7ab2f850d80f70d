//! Warcraft III and The Frozen Throne, from their retail files.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

pub mod data;
pub mod mock;
