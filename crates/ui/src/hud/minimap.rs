//! The minimap, with the view and the pings over it.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, Image, PointerButton, Pos2, Rect, Sense, Stroke, StrokeKind,
    TextureFilter, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, WidgetType,
    emath::RectTransform,
};
use muster_view::hud::{Minimap, Picture, Tone};
use muster_view::skin::Surface;

use super::button::presses;
use crate::interface::Desk;

/// The picture that was last uploaded.
#[derive(Default)]
pub struct Texture(Option<(Arc<Picture>, TextureHandle)>);

impl Texture {
    fn of(&mut self, ui: &Ui, picture: &Arc<Picture>) -> &TextureHandle {
        self.0.take_if(|(shown, _)| !Arc::ptr_eq(shown, picture));
        let crisp =
            TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
        let upload = || {
            let image = ColorImage::from_rgb(picture.size, picture.pixels.as_flattened());
            (picture.clone(), ui.ctx().load_texture("minimap", image, crisp))
        };
        &self.0.get_or_insert_with(upload).1
    }
}

impl Desk<'_> {
    pub(super) fn minimap(&mut self, ui: &mut Ui, well: Rect, minimap: &Minimap) {
        ui.painter().add(self.theme.frame(Surface::Inset, well));
        let cells = Vec2::from(minimap.cells).max(Vec2::splat(1.0));
        let size = cells * (well.shrink(3.0).size() / cells).min_elem();
        let rect = Rect::from_center_size(well.center(), size);
        let to_window = RectTransform::from_to(Rect::from_min_size(Pos2::ZERO, cells), rect);
        Image::new(self.memory.hud.minimap.of(ui, &minimap.picture)).paint_at(ui, rect);

        let painter = ui.painter_at(rect);
        painter.rect_stroke(rect, 0.0, (1.0, Color32::from_white_alpha(18)), StrokeKind::Inside);
        for &(at, colour) in &minimap.landmarks {
            let ink = crate::theme::rgb(colour);
            painter.circle(to_window * Pos2::from(at), 2.5, ink, (1.0, Color32::BLACK));
        }
        let view = minimap.view.map(|at| rect.shrink(0.5).clamp(to_window * Pos2::from(at)));
        painter.add(egui::Shape::closed_line(view.into(), (1.0, Color32::WHITE)));
        for ping in &minimap.pings {
            let ink = if ping.tone == Tone::Danger { Color32::RED } else { self.theme.heading };
            // Rings close in on the place, one after another.
            let closing = (ping.age * 5.0).fract();
            let stroke = Stroke::new(2.0, ink.gamma_multiply(0.4 + 0.6 * closing));
            painter.circle_stroke(to_window * Pos2::from(ping.at), 22.0 - 19.0 * closing, stroke);
        }

        let response = ui.interact(rect, ui.id().with("minimap"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Minimap"));
        if self.face.screen.is_some() {
            return;
        }
        let mut send = |button: &str, at: Pos2, held| {
            let cell = to_window.inverse() * at;
            let [x, y] = [cell.x, cell.y].map(|along| format!("{along:.1}"));
            self.console.submit_with(["minimap", button, &x, &y], held);
        };
        for (button, at, held) in presses(ui, rect) {
            match button {
                PointerButton::Primary => send("select", at, held),
                PointerButton::Secondary => send("command", at, held),
                _ => {}
            }
        }
        let dragged =
            response.dragged_by(PointerButton::Primary) && response.drag_delta() != Vec2::ZERO;
        if let Some(at) = response.interact_pointer_pos().filter(|_| dragged) {
            send("drag", at, Default::default());
        }
    }
}
