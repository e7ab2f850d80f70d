//! The moving portrait, which the window draws into a texture of its own.

use egui::{Context, Id, TextureId};

const KEY: &str = "live portrait";

/// A square picture of the selection. With none, the HUD shows a still.
pub fn show_portrait(ctx: &Context, picture: Option<TextureId>) {
    ctx.data_mut(|data| data.insert_temp(Id::new(KEY), picture));
}

pub fn portrait(ctx: &Context) -> Option<TextureId> {
    ctx.data(|data| data.get_temp(Id::new(KEY)))?
}
