//! What a script lays over the map: writing, a veil, and black bars in place of the HUD.

use egui::{Align2, Color32, Context, LayerId, Pos2, Rect, Vec2, vec2};
use muster_view::hud::{Hud, Writing};
use muster_view::scene::Rgba;
use muster_view::skin::Surface;

use crate::{Theme, interface::Desk, widgets::engrave};

/// Shares of the window's height, at the top and at the foot.
const BARS: [f32; 2] = [0.09, 0.2];
const SPEECH_WIDTH: f32 = 760.0;

fn ink([red, green, blue, alpha]: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

impl Desk<'_> {
    /// All of it lies under the rest of the HUD.
    pub(super) fn overlay(&self, ctx: &Context, hud: &Hud) {
        let (painter, theme) = (ctx.layer_painter(LayerId::background()), self.theme);
        for Writing { text, at, size, colour } in &hud.writings {
            let at = (Pos2::from(at) / ctx.pixels_per_point()).round();
            if let Some(size) = size {
                let font = Theme::lettering((size / ctx.pixels_per_point()).round().max(9.0));
                engrave(&painter, at, Align2::CENTER_BOTTOM, text, font, ink(*colour));
                continue;
            }
            let mut job = egui::text::LayoutJob::simple(
                text.clone(),
                Theme::lettering(14.0),
                theme.text,
                240.0,
            );
            job.halign = egui::Align::Center;
            let (galley, rim) = (painter.layout_job(job), theme.padding(Surface::Tooltip));
            let frame = Align2::CENTER_BOTTOM.anchor_size(at, galley.size() + vec2(3.0, 1.5) * rim);
            painter.add(theme.frame(Surface::Tooltip, frame));
            painter.galley((frame.center_top() + Vec2::Y * rim * 0.75).round(), galley, theme.text);
        }
        if let Some(veil) = hud.story.veil {
            painter.rect_filled(ctx.content_rect(), 0.0, ink(veil));
        }
    }

    /// The lower bar holds what is being said. Returns what is left to the map.
    pub(super) fn letterbox(&mut self, ctx: &Context, hud: &Hud) -> Rect {
        let (window, theme) = (ctx.content_rect(), self.theme);
        let [above, below] = BARS.map(|share| (share * window.height()).round());
        let (top, rest) = window.split_top_bottom_at_y(window.top() + above);
        let (view, foot) = rest.split_top_bottom_at_y(window.bottom() - below);
        for (name, bar) in [("upper bar", top), ("lower bar", foot)] {
            super::area(ctx, name, bar, |ui| {
                ui.painter().rect_filled(bar, 0.0, Color32::BLACK);
                let Some(speech) = hud.story.speech.as_ref().filter(|_| bar == foot) else {
                    return;
                };
                let size = vec2(SPEECH_WIDTH.min(bar.width() - 16.0), bar.height() - 20.0);
                crate::widgets::within(ui, Rect::from_center_size(bar.center(), size), |ui| {
                    self.speech(ui, speech, size.x - size.y);
                });
            });
        }
        ctx.layer_painter(LayerId::background()).hline(
            view.x_range(),
            view.bottom() - 1.0,
            (1.0, theme.faint),
        );
        self.cover(ctx, hud, Vec2::Y * above, below);
        view
    }
}
