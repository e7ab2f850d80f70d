//! The bar along the top of a console with wings: menus, the day's clock, and the counters.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Context, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};
use muster_view::hud::Hud;
use muster_view::skin::Part;

use super::{TOP_BAR, area, byline, tooltip};
use crate::widgets::{engrave, within};
use crate::{Theme, interface::Desk};

const DIAL: f32 = 24.0;
const WIDEST_BUTTON: f32 = 88.0;
const WIDEST_COUNTER: f32 = 120.0;
const MENUS: [(&str, &[&str]); 4] = [
    ("Quests", &["quests"]),
    ("Menu", &["screen", "pause"]),
    ("Allies", &["screen", "diplomacy"]),
    ("Chat", &["chat", "all"]),
];

impl Desk<'_> {
    pub(super) fn masthead(&mut self, ctx: &Context, hud: &Hud) {
        let bar = ctx.content_rect().with_max_y(ctx.content_rect().top() + TOP_BAR);
        let (left, right) = bar.shrink(4.0).split_left_right_at_fraction(0.5);
        self.board(ctx, Part::Counters, bar, |desk, ui, _| {
            desk.menus(ui, left.with_max_x(left.right() - DIAL - 10.0), hud);
            desk.counters(ui, right.with_min_x(right.left() + DIAL + 14.0), hud);
        });
        hud.hour.into_iter().for_each(|hour| self.day_clock(ctx, hour));
    }

    fn menus(&mut self, ui: &mut Ui, room: Rect, hud: &Hud) {
        let (theme, width) = (self.theme, (room.width() / 5.0).floor().min(WIDEST_BUTTON));
        let mut rect = room.with_max_x(room.left() + width - 3.0);
        for (label, command) in MENUS {
            let enabled = command != ["quests"] || !hud.story.quests.is_empty();
            let button = |ui: &mut Ui| theme.button(ui, label, rect.size());
            let response = within(ui, rect, |ui| ui.add_enabled_ui(enabled, button).inner);
            // Tab and Space belong to the binds.
            response.surrender_focus();
            if response.clicked() {
                self.console.submit(command.iter().copied());
            }
            rect = rect.translate(Vec2::X * width);
        }
        let painter = ui.painter_at(room.with_min_x(rect.left()));
        painter.text(
            room.right_center(),
            Align2::RIGHT_CENTER,
            byline(hud),
            Theme::lettering(16.0),
            theme.faint,
        );
    }

    fn counters(&self, ui: &mut Ui, room: Rect, hud: &Hud) {
        let stride = (room.width() / hud.counters.len() as f32).floor().min(WIDEST_COUNTER);
        let mut rect = room.with_min_x(room.right() - stride);
        for counter in hud.counters.iter().rev() {
            let response = within(ui, rect, |ui| tooltip::counter(ui, self.theme, counter, 17.0));
            self.theme.hint(&response, &counter.name);
            rect = rect.translate(-Vec2::X * stride);
        }
    }

    /// A dial on which the sun and the moon take turns to stand at the top.
    fn day_clock(&self, ctx: &Context, hour: f32) {
        let middle = ctx.content_rect().center_top() + vec2(0.0, DIAL + 4.0);
        let rect = Rect::from_center_size(middle, Vec2::splat(DIAL * 2.0 + 6.0));
        area(ctx, "clock", rect, |ui| {
            ui.ctx().move_to_top(ui.layer_id());
            let (painter, turn) = (ui.painter(), hour * TAU);
            let daylight = (0.5 - turn.cos() * 3.0).clamp(0.0, 1.0);
            let sky = Color32::from_rgb(14, 18, 56)
                .lerp_to_gamma(Color32::from_rgb(88, 156, 228), daylight);
            painter.circle_filled(middle, DIAL, sky);
            let along = vec2(-turn.sin(), turn.cos()) * DIAL * 0.6;
            painter.circle_filled(middle + along, 7.0, Color32::from_rgb(255, 220, 80));
            painter.circle_filled(middle - along, 6.0, Color32::from_rgb(224, 232, 248));
            painter.circle_filled(middle - along + vec2(3.0, -1.0), 4.5, sky);
            let ground =
                (0..=12).map(|step| middle + Vec2::angled(step as f32 * TAU / 24.0) * DIAL);
            painter.add(Shape::convex_polygon(
                ground.collect(),
                Color32::from_rgb(24, 30, 20),
                Stroke::NONE,
            ));
            painter.circle_stroke(middle, DIAL, Stroke::new(4.0, Color32::BLACK));
            painter.circle_stroke(middle, DIAL, Stroke::new(2.0, self.theme.heading));
            let minutes = (hour * 24.0 * 60.0) as u32;
            let time = format!("{}:{:02}", minutes / 60, minutes % 60);
            let font = Theme::lettering(12.0);
            engrave(
                painter,
                middle + vec2(0.0, 9.0),
                Align2::CENTER_CENTER,
                &time,
                font,
                self.theme.text,
            );
            self.theme.hint(&ui.allocate_rect(rect, Sense::hover()), "Time of day");
        });
    }
}
