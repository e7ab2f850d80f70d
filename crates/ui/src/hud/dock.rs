//! The HUD as one console along the foot of the window, with the map running on behind it.

use egui::{
    Align2, Color32, Context, Image, Label, LayerId, Rect, RichText, Ui, Vec2,
    emath::RectTransform, load::SizedTexture, pos2, vec2,
};
use muster_view::hud::{CARD_COLUMNS, CARD_ROWS, Hud, Subject};
use muster_view::skin::{Dock, Part, Patch};

use super::button::{grid, health_ink};
use super::subject::{MANA, SHIELDS, figures, work};
use super::{TOP_BAR, area};
use crate::widgets::{WHOLE, engrave, within};
use crate::{Theme, interface::Desk, live};

/// The height of a window in which the console is shown pixel for pixel.
const PLAIN_HEIGHT: f32 = 520.0;
/// Any smaller, and its writing would not fit.
const LEAST_WING: f32 = 0.6;
/// From the top of a solid part to its holes, in the console's pixels.
const RIM: f32 = 14.0;
const COUNTERS_WIDTH: f32 = 520.0;
/// Of a button in a queue or a hold.
const SMALL: f32 = 38.0;

impl Desk<'_> {
    /// Returns the part of the window that the console leaves to the map.
    pub(super) fn dock(
        &mut self,
        ctx: &Context,
        hud: &Hud,
        dock: &Dock,
        picture: SizedTexture,
    ) -> Rect {
        let window = ctx.content_rect();
        let scale = match &dock.wing {
            Some(wing) => (window.height() / f32::from(wing.window_height)).max(LEAST_WING),
            None => (window.height() / PLAIN_HEIGHT).max(1.0),
        };
        let scale = scale.min(window.width() / picture.size.x);
        let whole = Align2::CENTER_BOTTOM.align_size_within_rect(picture.size * scale, window);
        let to_window =
            RectTransform::from_to(Rect::from_min_size(pos2(0.0, 0.0), picture.size), whole);
        let place = |(x, y, width, height): Patch| {
            let rect =
                Rect::from_min_size(pos2(x.into(), y.into()), vec2(width.into(), height.into()));
            let rect = to_window.transform_rect(rect);
            Rect::from_min_max(rect.min.round(), rect.max.round())
        };
        let [left, middle, right] = dock.solid.map(place);
        let painter = ctx.layer_painter(LayerId::background());
        if dock.wing.is_some() {
            // It has holes, through which the portrait shows and the map must not.
            for part in [left, middle, right] {
                painter.rect_filled(part.with_min_y(part.top() + RIM * scale), 0.0, Color32::BLACK);
            }
            if let Some(portrait) = live::portrait(ctx) {
                painter.image(portrait, place(dock.emblem), WHOLE, Color32::WHITE);
            }
            self.memory.hud.console_top = Some(left.top());
        }
        painter.image(picture.id, whole, WHOLE, Color32::WHITE);

        area(ctx, Part::Minimap, left, |ui| self.minimap(ui, place(dock.minimap), &hud.minimap));
        area(ctx, Part::Subject, middle, |ui| {
            if let Some(wing) = &dock.wing {
                return self.wing(ui, hud, dock, wing, &place);
            }
            self.emblem(ui, place(dock.emblem), hud);
            self.readout(ui, place(dock.subject), hud);
        });
        area(ctx, Part::Card, right, |ui| {
            let columns = hud.card_columns.unwrap_or(CARD_COLUMNS);
            let stride = vec2(dock.stride.0.into(), dock.stride.1.into()) * scale;
            for (slot, button) in hud.card.iter().enumerate().take(columns * CARD_ROWS) {
                let along = vec2((slot % columns) as f32, (slot / columns) as f32) * stride;
                if button.is_some() {
                    self.slot(ui, place(dock.button).translate(along.round()), button.as_ref());
                }
            }
        });
        let size = vec2(COUNTERS_WIDTH.min(window.width()), TOP_BAR);
        let bar = Align2::RIGHT_TOP.align_size_within_rect(size, window);
        match dock.wing {
            Some(_) => self.masthead(ctx, hud),
            None => self.board(ctx, Part::Counters, bar, |desk, ui, _| desk.top_bar(ui, bar, hud)),
        }
        self.cover(ctx, hud, Vec2::ZERO, middle.height());
        window.with_min_y(bar.bottom()).with_max_y(left.top())
    }

    /// The face or the icon of what leads the selection. A click goes to it.
    pub(super) fn emblem(&mut self, ui: &mut Ui, rect: Rect, hud: &Hud) {
        let first = hud.troop.iter().find(|it| it.active).or(hud.troop.first());
        let shown = hud.subject.as_ref().map(|it| &it.portrait).or(first.map(|it| &it.icon));
        let (Some(id), pictures) = (shown, &self.theme.pictures) else { return };
        let face = pictures.face(id, false).map(|face| (face, rect));
        let icon = || pictures.icon(id, 0).map(|icon| (icon, rect.shrink(4.0)));
        let Some((picture, place)) = face.or_else(icon) else { return };
        Image::new(picture).paint_at(ui, place);
        self.look_on_press(ui, rect);
    }

    fn readout(&mut self, ui: &mut Ui, rect: Rect, hud: &Hud) {
        within(ui, rect, |ui| {
            ui.set_clip_rect(rect);
            ui.spacing_mut().item_spacing.y = 2.0;
            if let Some(subject) = &hud.subject {
                return self.particulars(ui, rect, subject);
            }
            if hud.troop.is_empty() {
                return self.advice(ui, hud);
            }
            let columns =
                hud.troop.len().div_ceil(CARD_ROWS).max(if hud.troop.len() > 12 { 8 } else { 6 });
            for (button, place) in hud.troop.iter().zip(grid(rect, columns)) {
                self.slot(ui, place, Some(button));
            }
        });
    }

    /// A likeness with its numbers under it, and beside those all the rest.
    fn particulars(&mut self, ui: &mut Ui, rect: Rect, subject: &Subject) {
        let theme = self.theme;
        let (left, right) = rect.split_left_right_at_fraction(0.32);
        let share = |of: Option<[i32; 2]>| of.map(|[now, full]| now as f32 / full.max(1) as f32);
        let shares = [share(subject.health).unwrap_or(1.0), share(subject.shields).unwrap_or(0.0)];
        let amounts = [
            (subject.shields, SHIELDS),
            (subject.health, health_ink(shares[0])),
            (subject.mana, MANA),
        ];
        let mut foot = left.center_bottom();
        for (amount, ink) in amounts.into_iter().rev() {
            let Some([now, full]) = amount else { continue };
            let (text, ink) = (format!("{now}/{full}"), ink.lerp_to_gamma(Color32::WHITE, 0.3));
            engrave(ui.painter(), foot, Align2::CENTER_BOTTOM, &text, Theme::lettering(14.0), ink);
            foot.y -= 14.0;
        }
        if let Some(likeness) = theme.pictures.likeness(&subject.portrait, subject.colour, shares) {
            let room = left.with_max_y(foot.y - 2.0);
            let side = Vec2::splat(room.size().min_elem());
            Image::new(likeness).paint_at(ui, Rect::from_center_size(room.center(), side));
        }
        within(ui, right.shrink2(vec2(4.0, 0.0)), |ui| {
            ui.horizontal(|ui| {
                ui.add(Label::new(theme.heading(&subject.name, 16.0)).truncate());
                ui.add(
                    Label::new(RichText::new(&subject.note).size(13.0).color(theme.faint))
                        .truncate(),
                );
            });
            work(ui, theme, subject);
            let room = ui.available_rect_before_wrap();
            let columns = ((room.width() / SMALL) as usize).max(5);
            for (button, place) in subject.contents.iter().zip(grid(room, columns)) {
                self.slot(ui, place, Some(button));
                ui.advance_cursor_after_rect(place);
            }
            figures(ui, theme, &subject.figures);
        });
    }
}
