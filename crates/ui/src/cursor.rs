//! The game's own pointer, painted over everything.

use egui::{Color32, Context, Rect, emath::GuiRounding, vec2};
use muster_view::skin::Pointer;

use crate::{Interface, widgets::WHOLE};

impl Interface {
    /// Returns false if the skin has no such picture, so that the system's pointer must stay.
    pub fn paint_cursor(&self, ctx: &Context, pointer: Pointer) -> bool {
        let Some((picture, (x, y))) = self.theme.cursor(pointer) else { return false };
        if let Some(at) = ctx.pointer_hover_pos() {
            let corner = (at - vec2(x.into(), y.into())).round_to_pixels(ctx.pixels_per_point());
            let place = Rect::from_min_size(corner, picture.size);
            ctx.debug_painter().image(picture.id, place, WHOLE, Color32::WHITE);
        }
        true
    }
}
