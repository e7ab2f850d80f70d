//! Panels, buttons, lists and tooltips in the game's skin.

use std::ops::Range;

use egui::{
    Align, Align2, Color32, Context, FontId, Frame, Id, InnerResponse, Layout, Painter, Pos2, Rect,
    Response, RichText, ScrollArea, Sense, Shape, TextEdit, Tooltip, Ui, UiBuilder, Vec2,
    WidgetInfo, WidgetType,
    text::{CCursor, CCursorRange, LayoutJob, TextWrapping},
    vec2,
};
use muster_view::skin::Surface;

use crate::Theme;

pub const BUTTON_HEIGHT: f32 = 36.0;
/// The texture coordinates of all of a picture.
pub const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

/// Text with a drop shadow, which reads on any picture.
pub fn engrave(painter: &Painter, at: Pos2, align: Align2, text: &str, font: FontId, ink: Color32) {
    let drop = Vec2::splat((font.size / 16.0).round().max(1.0));
    painter.text(at + drop, align, text, font.clone(), Color32::from_black_alpha(220));
    painter.text(at, align, text, font, ink);
}

/// Lays out `add` from the top of `rect`, and leaves the cursor of `ui` where it was.
pub fn within<R>(ui: &mut Ui, rect: Rect, add: impl FnOnce(&mut Ui) -> R) -> R {
    add(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min))))
}

/// Selects some characters of a text field. An empty range places its cursor.
pub fn select(ctx: &Context, field: Id, characters: Range<usize>) {
    let [from, to] = [characters.start, characters.end].map(CCursor::new);
    let mut state = TextEdit::load_state(ctx, field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(from, to)));
    state.store(ctx, field);
}

impl Theme {
    /// Frames whatever `add` lays out.
    pub fn panel<R>(
        &self,
        ui: &mut Ui,
        surface: Surface,
        add: impl FnOnce(&mut Ui) -> R,
    ) -> InnerResponse<R> {
        let behind = ui.painter().add(Shape::Noop);
        let framed = Frame::NONE.inner_margin(self.padding(surface)).show(ui, add);
        ui.painter().set(behind, self.frame(surface, framed.response.rect));
        framed
    }

    /// A frame that fills `rect`, with contents that scroll.
    pub fn well(&self, ui: &mut Ui, surface: Surface, rect: Rect, add: impl FnOnce(&mut Ui)) {
        ui.painter().add(self.frame(surface, rect));
        within(ui, rect.shrink(self.padding(surface)), |ui| {
            let salt = (rect.min.x as i32, rect.min.y as i32);
            ScrollArea::vertical().id_salt(salt).auto_shrink(false).show(ui, add);
        });
    }

    pub fn heading(&self, text: &str, size: f32) -> RichText {
        RichText::new(text).font(Self::lettering(size)).color(self.heading)
    }

    /// A button of at least `size`.
    pub fn button(&self, ui: &mut Ui, label: &str, size: Vec2) -> Response {
        self.tab(ui, label, size, false)
    }

    /// A button that stays down while it is `chosen`.
    pub fn tab(&self, ui: &mut Ui, label: &str, size: Vec2, chosen: bool) -> Response {
        let font = Self::lettering((size.y * 0.48).round().max(14.0));
        let text = ui.painter().layout_no_wrap(label.to_owned(), font.clone(), self.text).size();
        let (rect, response) =
            ui.allocate_exact_size(size.max(text + vec2(24.0, 6.0)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), label));
        let (surface, ink) = if !ui.is_enabled() {
            (Surface::ButtonDisabled, self.faint)
        } else if response.is_pointer_button_down_on() {
            (Surface::ButtonPressed, self.heading)
        } else if chosen || response.hovered() || response.has_focus() {
            (Surface::ButtonHover, self.heading)
        } else {
            (Surface::Button, self.text)
        };
        ui.painter().add(self.frame(surface, rect));
        let sunk = vec2(0.0, f32::from(surface == Surface::ButtonPressed));
        engrave(ui.painter(), rect.center() + sunk, Align2::CENTER_CENTER, label, font, ink);
        response
    }

    /// One line of a list: a label on the left and a note on the right.
    pub fn row(
        &self,
        ui: &mut Ui,
        label: &str,
        note: &str,
        ink: Color32,
        chosen: bool,
    ) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::click());
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, chosen, label));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let (painter, inner) = (ui.painter(), rect.shrink2(vec2(8.0, 0.0)));
        if chosen {
            painter.rect_filled(rect, 2.0, ui.visuals().selection.bg_fill);
        } else if response.hovered() || response.has_focus() {
            painter.rect_filled(rect, 2.0, Color32::from_white_alpha(10));
        }
        let line = |text: &str, size, ink, width| {
            let mut job =
                LayoutJob::simple_singleline(text.into(), FontId::proportional(size), ink);
            job.wrap = TextWrapping::truncate_at_width(width);
            painter.layout_job(job)
        };
        let note_ink = if chosen { self.text } else { self.faint };
        let note = line(note, 13.0, note_ink, inner.width() * 0.6);
        let label = line(label, 15.0, ink, inner.width() - note.size().x - 8.0);
        for (galley, align) in [(label, Align2::LEFT_CENTER), (note, Align2::RIGHT_CENTER)] {
            painter.galley(align.align_size_within_rect(galley.size(), inner).min, galley, ink);
        }
        response
    }

    /// Shows `add` while the pointer is on a widget, enabled or not.
    pub fn tooltip(&self, response: &Response, add: impl FnOnce(&mut Ui)) {
        let mut tooltip = Tooltip::for_widget(response).width(280.0);
        tooltip.popup = tooltip.popup.frame(Frame::NONE);
        if Tooltip::should_show_tooltip(response, false) {
            tooltip.show(|ui| self.panel(ui, Surface::Tooltip, add));
        }
    }

    /// A tooltip of plain text, if there is any.
    pub fn hint(&self, response: &Response, text: &str) {
        if !text.is_empty() {
            self.tooltip(response, |ui| _ = ui.label(text));
        }
    }

    /// A gold line that fades toward both ends.
    pub fn rule(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 1.0), Sense::hover());
        let (left, right) = rect.split_left_right_at_fraction(0.5);
        let inks = [Color32::TRANSPARENT, self.heading.gamma_multiply(0.7)];
        ui.painter().add(Shape::gradient_rect(left, egui::Direction::LeftToRight, inks));
        ui.painter().add(Shape::gradient_rect(right, egui::Direction::RightToLeft, inks));
    }
}
