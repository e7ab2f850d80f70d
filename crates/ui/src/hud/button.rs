//! The icon button that the card, the queue, the selection and the shortcuts all use.

use egui::{
    Align2, Color32, Event, Image, Painter, PointerButton, Pos2, Rect, Sense, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use muster_console::Modifiers;
use muster_view::{hud::Button, skin::Surface};

use crate::{Theme, interface::Desk};

/// An icon and its rim.
pub const SIZE: Vec2 = vec2(52.0, 44.0);
pub const GAP: f32 = 2.0;

/// Places for buttons, row after row, that fill the width of `rect`.
pub fn grid(rect: Rect, columns: usize) -> impl Iterator<Item = Rect> {
    let stride = ((rect.width() + GAP) / columns as f32).floor();
    let size = (SIZE * (stride - GAP) / SIZE.x).round();
    (0..).map(move |index: usize| {
        let place = vec2((index % columns) as f32, (index / columns) as f32);
        Rect::from_min_size(rect.min + place * (size + Vec2::splat(GAP)), size)
    })
}

/// Every press of this frame inside `rect`. Unlike a click, each counts at once and where it was
/// made, however quick the hand or slow the frame.
pub fn presses(ui: &Ui, rect: Rect) -> Vec<(PointerButton, Pos2, Modifiers)> {
    let press = |event: &Event| match *event {
        Event::PointerButton { pos, button, pressed: true, modifiers } if rect.contains(pos) => {
            let egui::Modifiers { ctrl, alt, shift, .. } = modifiers;
            Some((button, pos, Modifiers { ctrl, alt, shift }))
        }
        _ => None,
    };
    let mut presses: Vec<_> = ui.input(|input| input.events.iter().filter_map(press).collect());
    presses.retain(|&(_, at, _)| ui.ctx().layer_id_at(at) == Some(ui.layer_id()));
    presses
}

/// A bar that is filled to a share of its length.
pub fn gauge(painter: &Painter, rect: Rect, share: f32, ink: Color32) {
    painter.rect_filled(rect, 1.0, Color32::from_rgb(8, 6, 4));
    let trough = rect.shrink(1.0);
    painter.rect_filled(trough, 0.0, ink.lerp_to_gamma(Color32::BLACK, 0.8));
    let filled = trough.with_max_x(trough.left() + trough.width() * share.clamp(0.0, 1.0));
    let inks = [ink, ink.lerp_to_gamma(Color32::BLACK, 0.45)];
    painter.add(egui::Shape::gradient_rect(filled, egui::Direction::TopDown, inks));
}

pub fn health_ink(share: f32) -> Color32 {
    match share {
        ..0.3 => Color32::from_rgb(216, 52, 36),
        ..0.6 => Color32::from_rgb(212, 164, 32),
        _ => Color32::from_rgb(64, 176, 56),
    }
}

/// Small writing on a dark ground, in a corner.
fn badge(painter: &Painter, rect: Rect, corner: Align2, text: String, ink: Color32) {
    let galley = painter.layout_no_wrap(text, Theme::lettering(14.0), ink);
    let ground = corner.align_size_within_rect(vec2(galley.size().x + 5.0, 15.0), rect);
    painter.rect_filled(ground, 2.0, Color32::from_black_alpha(235));
    painter.galley((ground.center() - galley.size() / 2.0).round(), galley, ink);
}

impl Desk<'_> {
    /// A press on a portrait moves the view to the selection.
    pub(super) fn look_on_press(&mut self, ui: &Ui, portrait: Rect) {
        if !presses(ui, portrait).is_empty() && self.face.screen.is_none() {
            self.console.submit(["look", "selection"]);
        }
    }

    /// A button, or the hollow in which one could be.
    pub(super) fn slot(&mut self, ui: &mut Ui, rect: Rect, button: Option<&Button>) {
        let theme = self.theme;
        let Some(button) = button else {
            ui.painter().add(theme.frame(Surface::Inset, rect));
            return;
        };
        let response = ui.interact(
            rect,
            ui.id().with(&button.command).with(rect.min.x as i32),
            Sense::hover(),
        );
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &button.title));
        let hovered = response.hovered() && self.face.screen.is_none();
        let down = hovered && ui.input(|input| input.pointer.primary_down());

        let face = rect.shrink(theme.padding(Surface::Slot));
        let tint = match button {
            Button { locked: true, .. } => Color32::from_gray(100),
            Button { missing, .. } if !missing.is_empty() => Color32::from_rgb(205, 130, 120),
            _ if down => Color32::from_gray(190),
            _ => Color32::WHITE,
        };
        ui.painter().rect_filled(face, 0.0, Color32::BLACK);
        let icon = match button.health.filter(|_| !theme.pictures.look.dials.is_empty()) {
            Some(health) => theme.pictures.likeness(&button.icon, button.colour, [health, 0.0]),
            None => theme.pictures.icon(&button.icon, button.colour),
        };
        if let Some(icon) = icon {
            Image::new(icon).tint(tint).paint_at(ui, face);
        }
        let painter = ui.painter();
        let (above, strip) = face.split_top_bottom_at_y(face.bottom() - 5.0);
        if let Some(share) = button.health {
            gauge(painter, strip, share, health_ink(share));
        }
        if let Some(share) = button.waiting {
            let veil = face.with_min_y(face.bottom() - face.height() * share.clamp(0.0, 1.0));
            painter.rect_filled(veil, 0.0, Color32::from_rgba_unmultiplied(4, 8, 40, 200));
        }
        if button.automatic {
            let glow = 0.7 + 0.3 * (ui.input(|input| input.time) * 5.0).sin() as f32;
            let stroke = Stroke::new(3.0, Color32::from_rgb(255, 224, 96).gamma_multiply(glow));
            painter.rect_stroke(face, 0.0, stroke, StrokeKind::Inside);
        }
        if let Some(hotkey) = button.hotkey.clone().filter(|key| key.len() <= 3) {
            let ink = if button.locked { theme.faint } else { theme.heading };
            badge(painter, face, Align2::LEFT_TOP, hotkey, ink);
        }
        if let Some(count) = button.count {
            let room = if button.health.is_some() { above } else { face };
            badge(painter, room, Align2::RIGHT_BOTTOM, count.to_string(), theme.text);
        }
        let rim = match (button.active, hovered) {
            (true, _) => Surface::SlotActive,
            (_, true) => Surface::SlotHover,
            _ => Surface::Slot,
        };
        painter.add(theme.frame(rim, rect));

        if hovered && !button.title.is_empty() {
            self.explain(ui.ctx(), rect, button);
        }
        for (pressed, _, held) in presses(ui, rect) {
            let command = match pressed {
                PointerButton::Primary => &button.command,
                PointerButton::Secondary => &button.other_command,
                _ => continue,
            };
            if !command.is_empty() && self.face.screen.is_none() {
                self.console.submit_with(command, held);
            }
        }
    }
}
