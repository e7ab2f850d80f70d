//! The end of a warp. A building's script only puts the flash on, and the game fades it out.

use bevy_ecs::prelude::*;
use muster_mechanics::Crowd;

use crate::{
    sprite::{Image, Sprites},
    tables::{Tables, draw},
};

/// For so long the warp texture shows, as its retail script has it. The flash follows, with three
/// frames for each of 16 steps (OpenBW's `image_update_warpin`).
pub(crate) const TEXTURE_FRAMES: u16 = 20;
pub(crate) const FLASH_FRAMES: u16 = 48;

pub(crate) fn fade_flashes(tables: Res<Tables>, crowd: Res<Crowd>, mut sprites: ResMut<Sprites>) {
    let lasts = |image: &mut Image| {
        let flash = tables.image(image.kind).is_some_and(|it| it.draw_function == draw::WARP_FLASH);
        image.warp = image.warp.saturating_add(flash.into());
        !flash || image.warp < TEXTURE_FRAMES + FLASH_FRAMES
    };
    for building in crowd.buildings().filter(|it| tables.unit(it.kind).is_protoss()) {
        if let Some(figure) = sprites.figures.get_mut(&building.id) {
            figure.body.images.retain_mut(lasts);
        }
    }
}
