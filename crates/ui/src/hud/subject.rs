//! The middle of the sidebar: one selected thing in full, or several as icons.

use egui::{Align2, Color32, Image, Label, Rect, RichText, Sense, Ui, Vec2, vec2};
use muster_view::hud::{CARD_COLUMNS, Hud, Subject};
use muster_view::skin::Surface;

use super::button::{gauge, grid, health_ink};
use crate::widgets::{engrave, within};
use crate::{Theme, interface::Desk};

const PORTRAIT: f32 = 86.0;
pub const SHIELDS: Color32 = Color32::from_rgb(64, 168, 255);
pub const MANA: Color32 = Color32::from_rgb(72, 112, 232);
/// Buttons in a row of a queue, of passengers or of a mixed army.
const SMALL_COLUMNS: usize = 6;

impl Desk<'_> {
    pub(super) fn selection(&mut self, ui: &mut Ui, rect: Rect, hud: &Hud) {
        ui.set_clip_rect(rect);
        within(ui, rect.shrink2(vec2(2.0, 1.0)), |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            if let Some(subject) = &hud.subject {
                self.subject(ui, subject);
            } else if hud.troop.is_empty() {
                self.advice(ui, hud);
            } else {
                ui.label(self.theme.heading(&format!("{} selected", hud.selected), 17.0));
                let columns =
                    if hud.troop.len() > 3 * CARD_COLUMNS { SMALL_COLUMNS } else { CARD_COLUMNS };
                for (button, place) in
                    hud.troop.iter().zip(grid(ui.available_rect_before_wrap(), columns))
                {
                    self.slot(ui, place, Some(button));
                }
            }
        });
    }

    /// What a newcomer needs while nothing is selected.
    pub(super) fn advice(&self, ui: &mut Ui, hud: &Hud) {
        ui.add_space((ui.available_height() / 2.0 - 44.0).max(0.0));
        ui.vertical_centered(|ui| {
            for (index, line) in hud.advice.iter().enumerate() {
                if index > 0 {
                    self.theme.rule(ui);
                }
                ui.label(RichText::new(line).size(15.0).color(self.theme.faint));
            }
        });
    }

    fn subject(&mut self, ui: &mut Ui, subject: &Subject) {
        let theme = self.theme;
        let (head, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), PORTRAIT), Sense::hover());
        let mut frame = Rect::from_min_size(head.min, Vec2::splat(PORTRAIT));
        if let Some(portrait) = theme.pictures.portrait(&subject.portrait, subject.colour) {
            frame.set_height((PORTRAIT * (portrait.size.y / portrait.size.x).min(1.0)).round());
            Image::new(portrait).paint_at(ui, frame.shrink(theme.padding(Surface::Slot)));
        }
        ui.painter().add(theme.frame(Surface::Slot, frame));
        self.look_on_press(ui, frame);
        within(ui, head.with_min_x(frame.right() + 7.0), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Label::new(theme.heading(&subject.name, 17.0)).truncate());
            ui.add(
                Label::new(RichText::new(&subject.note).size(14.0).color(theme.faint)).truncate(),
            );
            for (amounts, ink) in [
                (subject.shields, Some(SHIELDS)),
                (subject.health, None),
                (subject.mana, Some(MANA)),
            ] {
                let Some([now, full]) = amounts else { continue };
                let share = now as f32 / full.max(1) as f32;
                bar(ui, theme, &format!("{now} / {full}"), share, ink.unwrap_or(health_ink(share)));
            }
        });
        work(ui, theme, subject);
        let places = grid(ui.available_rect_before_wrap(), SMALL_COLUMNS);
        for (button, place) in subject.contents.iter().zip(places) {
            self.slot(ui, place, Some(button));
            ui.advance_cursor_after_rect(place);
        }
        figures(ui, theme, &subject.figures);
        let text = RichText::new(&subject.text).size(14.0).color(theme.faint);
        let blurb = ui.painter().layout(
            subject.text.clone(),
            Theme::lettering(14.0),
            theme.faint,
            ui.available_width(),
        );
        if !subject.text.is_empty()
            && ui.cursor().top() + blurb.size().y + 8.0 <= ui.clip_rect().bottom()
        {
            theme.rule(ui);
            ui.label(text);
        }
    }
}

pub fn work(ui: &mut Ui, theme: &Theme, subject: &Subject) {
    if let Some((label, share)) = &subject.work {
        let text = format!("{label}  {:.0}%", (share * 100.0).floor());
        bar(ui, theme, &text, *share, Color32::from_rgb(188, 136, 44));
    }
}

pub fn bar(ui: &mut Ui, theme: &Theme, text: &str, share: f32, ink: Color32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    response
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ProgressIndicator, true, text));
    gauge(ui.painter(), rect, share, ink);
    engrave(
        ui.painter(),
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        Theme::lettering(14.0),
        theme.text,
    );
}

/// Two to a row, except for those too long to share one.
pub fn figures(ui: &mut Ui, theme: &Theme, figures: &[(String, String)]) {
    let whole = ui.available_width();
    let half = (whole - 12.0) / 2.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(12.0, 0.0);
        ui.set_row_height(19.0);
        for (name, value) in figures {
            let write = |text: &String, ink| {
                ui.painter().layout_no_wrap(text.clone(), Theme::lettering(14.0), ink)
            };
            let galleys = [write(name, theme.faint), write(value, theme.text)];
            let width =
                if galleys[0].size().x + galleys[1].size().x + 2.0 > half { whole } else { half };
            let (rect, response) = ui.allocate_exact_size(vec2(width, 19.0), Sense::hover());
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::Label, true, format!("{name} {value}"))
            });
            for (galley, align) in
                galleys.into_iter().zip([Align2::LEFT_CENTER, Align2::RIGHT_CENTER])
            {
                let at = align.align_size_within_rect(galley.size(), rect).min;
                ui.painter().galley(at, galley, theme.text);
            }
        }
    });
}
