//! The 256 colours that every sprite shares: eight shades of each ramp.

use muster_view::art::{SHADOW, TEAM_FIRST, TEAM_SHADES, TeamColour};

use crate::studio::{Camera, Pixel, Ramp};

/// Stands for the owner's colour, and is the first of the team colours.
pub const TEAM: Ramp = Ramp([0x080c34, 0x14288c, 0x2050d0, 0x4888f4, 0xa8d4ff]);
pub const SKIN: Ramp = Ramp([0x401c18, 0x94543c, 0xd88c60, 0xf8bc8c, 0xffe8c8]);
pub const STEEL: Ramp = Ramp([0x141624, 0x444c68, 0x8490a8, 0xc8d4e0, 0xffffff]);
pub const GOLD: Ramp = Ramp([0x381c08, 0x8c540c, 0xd89c18, 0xfcd840, 0xfffcc8]);
pub const WOOD: Ramp = Ramp([0x20100c, 0x502c18, 0x845028, 0xb47c3c, 0xe0b068]);
pub const BARK: Ramp = Ramp([0x140c14, 0x38242c, 0x60403c, 0x906850, 0xc09c70]);
pub const SAPWOOD: Ramp = Ramp([0x302014, 0x74542c, 0xb08c4c, 0xdcc07c, 0xfcf0b8]);
pub const STONE: Ramp = Ramp([0x1c1a28, 0x4c4a5c, 0x88848c, 0xc0b8b0, 0xf0e8d8]);
pub const SLATE: Ramp = Ramp([0x0c1018, 0x283040, 0x485468, 0x748498, 0xb0c0c8]);
pub const LINEN: Ramp = Ramp([0x383040, 0x887c84, 0xd0c0a8, 0xf4e8cc, 0xfffff4]);
pub const STRAW: Ramp = Ramp([0x2c1808, 0x704818, 0xb08428, 0xe0bc4c, 0xfcec94]);
pub const RUSSET: Ramp = Ramp([0x240c0c, 0x602414, 0xa04820, 0xd47834, 0xf8b468]);
pub const EARTH: Ramp = Ramp([0x1c140c, 0x443020, 0x6c5030, 0x947448, 0xbca070]);
pub const LEAF: Ramp = Ramp([0x081c10, 0x1c4c1c, 0x408424, 0x80bc34, 0xd4ec6c]);
pub const MOSS: Ramp = Ramp([0x10180c, 0x304018, 0x586c20, 0x8c9c34, 0xc8cc60]);
pub const PINE: Ramp = Ramp([0x04141c, 0x0c3c3c, 0x186c5c, 0x38a480, 0x94e0b0]);
pub const WISP: Ramp = Ramp([0x044030, 0x109460, 0x40e090, 0xa4ffc0, 0xf4fff0]);
pub const VIOLET: Ramp = Ramp([0x180828, 0x441c6c, 0x7c38b0, 0xbc70e8, 0xf4d0ff]);
pub const DUSK: Ramp = Ramp([0x0c0814, 0x241c38, 0x443860, 0x706090, 0xb0a0c8]);
pub const ROSE: Ramp = Ramp([0x380c24, 0x8c2c58, 0xd86090, 0xfca4c0, 0xfff0f0]);
pub const BLOOD: Ramp = Ramp([0x240408, 0x680c14, 0xb01c1c, 0xec4830, 0xffa880]);
pub const FIRE: Ramp = Ramp([0x580c04, 0xc43008, 0xfc8010, 0xffd038, 0xffffd8]);
pub const AMBER: Ramp = Ramp([0x381404, 0x8c4008, 0xd87810, 0xfcb030, 0xfff0a0]);
pub const WATER: Ramp = Ramp([0x0c2440, 0x1c5888, 0x4898c4, 0x9cd8ec, 0xf8ffff]);
pub const SMOKE: Ramp = Ramp([0x100c10, 0x343034, 0x605c5c, 0x989490, 0xd4d0c8]);
pub const LIGHT: Ramp = Ramp([0x784810, 0xd89c30, 0xfcdc70, 0xfff8c0, 0xffffff]);
pub const CRAG: Ramp = Ramp([0x1c1418, 0x483c3c, 0x7c6c5c, 0xac9c80, 0xdcd0ac]);

/// In palette order, from the team's shades on.
pub const RAMPS: [Ramp; 28] = [
    TEAM,
    Camera::GAME.ink,
    SKIN,
    STEEL,
    GOLD,
    WOOD,
    BARK,
    SAPWOOD,
    STONE,
    SLATE,
    LINEN,
    STRAW,
    RUSSET,
    EARTH,
    LEAF,
    MOSS,
    PINE,
    WISP,
    VIOLET,
    DUSK,
    ROSE,
    BLOOD,
    FIRE,
    AMBER,
    WATER,
    SMOKE,
    LIGHT,
    CRAG,
];

pub const RED_TEAM: Ramp = Ramp([0x2c0408, 0x7c0c14, 0xc41c1c, 0xf44c34, 0xffb090]);

const TEAMS: [(&str, Ramp); 8] = [
    ("blue", TEAM),
    ("red", RED_TEAM),
    ("teal", Ramp([0x042424, 0x08605c, 0x10a498, 0x38dcc8, 0xb8fff0])),
    ("violet", Ramp([0x200830, 0x541880, 0x8c30c4, 0xc068f0, 0xf0c4ff])),
    ("orange", Ramp([0x381004, 0x943808, 0xe06c0c, 0xffa030, 0xffe0a0])),
    ("black", Ramp([0x040408, 0x14141c, 0x2c2c38, 0x4c4c5c, 0x9090a4])),
    ("white", Ramp([0x30344c, 0x8088a4, 0xc4c8d8, 0xf0f0f8, 0xffffff])),
    ("yellow", Ramp([0x382804, 0x94740c, 0xdcbc14, 0xfcec38, 0xffffc0])),
];

const LAST_SHADE: f32 = (TEAM_SHADES - 1) as f32;

fn shades(ramp: Ramp) -> [[u8; 3]; TEAM_SHADES] {
    std::array::from_fn(|shade| ramp.rgb(shade as f32 / LAST_SHADE))
}

pub fn bytes() -> Vec<u8> {
    let mut colours = vec![[0; 3]; TEAM_FIRST.into()];
    colours.extend(RAMPS.into_iter().flat_map(shades));
    colours.resize(256, [0; 3]);
    colours.concat()
}

pub fn team_colours() -> Vec<TeamColour> {
    TEAMS.map(|(name, ramp)| TeamColour { name: name.into(), shades: shades(ramp) }).into()
}

/// Deepens the shade and lifts the light, so that small sprites stand out from the ground.
pub fn contrast(level: f32) -> f32 {
    (level * 1.2 - 0.115).clamp(0., 1.)
}

/// A ramp's place in [`RAMPS`].
pub fn row(ramp: Ramp) -> usize {
    RAMPS.iter().position(|&known| known == ramp).expect("a ramp of the palette")
}

pub fn index(pixel: Pixel) -> Option<u8> {
    match pixel {
        Pixel::Clear => None,
        Pixel::Shadow => Some(SHADOW),
        Pixel::Paint(ramp, level) => Some(
            TEAM_FIRST
                + (row(ramp) * TEAM_SHADES) as u8
                + (contrast(level) * LAST_SHADE).round() as u8,
        ),
    }
}
