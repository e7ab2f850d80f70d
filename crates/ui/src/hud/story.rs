//! A mission over the map: who is speaking, what is to be done, and where. Clicks pass through it.

use egui::{
    Align2, Area, Color32, Context, FontId, Id, Image, Label, LayerId, Order, Pos2, Rect, RichText,
    Shape, Sides, Stroke, TextFormat, Ui, Vec2, text::LayoutJob, vec2,
};
use muster_view::{
    art::Rgb,
    face::clock,
    hud::{Speech, Story},
    skin::Surface,
};

use crate::interface::Desk;

pub(super) const GAP: f32 = 8.0;
pub(super) const LIST_WIDTH: f32 = 250.0;
const SPEECH_WIDTH: f32 = 470.0;
const MESSAGES_WIDTH: f32 = 620.0;
/// Messages keep above this much of the view, where prompts and refusals are.
const NOTICES_HEIGHT: f32 = 120.0;
const PORTRAIT: f32 = 80.0;
/// The arrow keeps below this much of the view, where the cards are.
const CARDS_HEIGHT: f32 = 160.0;
const MET: Color32 = Color32::from_rgb(140, 220, 110);

impl Desk<'_> {
    pub(super) fn story(&self, ctx: &Context, story: &Story, view: Rect) {
        if self.face.screen.is_some() {
            return;
        }
        let view = view.shrink(GAP);
        if let Some(beacon) = story.beacon {
            self.beacon(ctx, Pos2::from(beacon) / ctx.pixels_per_point(), view);
        }
        if !story.objectives.is_empty() || story.countdown.is_some() || story.leaderboard.is_some()
        {
            self.card(ctx, "objectives", Align2::RIGHT_TOP, view, |ui| self.tasks(ui, story));
        }
        if !story.messages.is_empty() {
            self.messages(ctx, &story.messages, view.with_max_y(view.bottom() - NOTICES_HEIGHT));
        }
        if let Some(speech) = &story.speech {
            let frames = 4.0 * self.theme.padding(Surface::Tooltip) + 3.0 * GAP;
            let width = (view.width() - LIST_WIDTH - PORTRAIT - frames).clamp(120.0, SPEECH_WIDTH);
            self.card(ctx, "speech", Align2::LEFT_TOP, view, |ui| self.speech(ui, speech, width));
        }
    }

    fn card(
        &self,
        ctx: &Context,
        name: &str,
        corner: Align2,
        view: Rect,
        fill: impl FnOnce(&mut Ui),
    ) {
        let area = Area::new(Id::new(("story", name))).order(Order::Background).interactable(false);
        area.pivot(corner).fixed_pos(corner.pos_in_rect(&view)).show(ctx, |ui| {
            ui.style_mut().interaction.selectable_labels = false;
            self.theme.panel(ui, Surface::Tooltip, fill);
        });
    }

    /// They come often and at length, so they darken no more of the map than their letters need.
    fn messages(&self, ctx: &Context, stretches: &[(String, Option<Rgb>)], view: Rect) {
        let area = Area::new(Id::new(("story", "messages"))).order(Order::Background);
        let area =
            area.interactable(false).pivot(Align2::LEFT_BOTTOM).fixed_pos(view.left_bottom());
        area.show(ctx, |ui| {
            ui.set_max_width(view.width().min(MESSAGES_WIDTH));
            let mut text = LayoutJob::default();
            for (stretch, ink) in stretches {
                let ink = ink.map_or(self.theme.text, |[r, g, b]| Color32::from_rgb(r, g, b));
                let format = TextFormat::simple(FontId::proportional(16.0), ink);
                let background = Color32::from_black_alpha(150);
                text.append(stretch, 0.0, TextFormat { background, ..format });
            }
            ui.add(Label::new(text).selectable(false).wrap());
        });
    }

    pub(super) fn speech(&self, ui: &mut Ui, speech: &Speech, width: f32) {
        ui.horizontal_top(|ui| {
            if let Some(portrait) =
                self.theme.pictures.speaker(&speech.portrait, speech.colour, true)
            {
                let rect =
                    ui.add(Image::new(portrait).fit_to_exact_size(Vec2::splat(PORTRAIT))).rect;
                ui.painter().add(self.theme.frame(Surface::Slot, rect));
            }
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label(self.theme.heading(&speech.speaker, 17.0));
                ui.add(Label::new(RichText::new(&speech.text).size(17.0)).wrap());
            });
        });
    }

    fn tasks(&self, ui: &mut Ui, story: &Story) {
        let theme = self.theme;
        ui.set_width(LIST_WIDTH);
        ui.spacing_mut().item_spacing.y = 4.0;
        for objective in &story.objectives {
            let (mark, ink) = match objective.met {
                None => ('•', theme.heading),
                Some(true) => ('✔', MET),
                Some(false) => ('✖', theme.warning),
            };
            ui.label(RichText::new(format!("{mark} {}", objective.text)).size(16.0).color(ink));
        }
        if let Some((label, seconds)) = &story.countdown {
            ui.label(RichText::new(format!("{label} {}", clock(*seconds))).size(19.0));
        }
        if let Some((label, rows)) = &story.leaderboard {
            ui.label(theme.heading(label, 16.0));
            for (name, figure) in rows {
                Sides::new().height(16.0).show(ui, |ui| ui.label(name), |ui| ui.label(figure));
            }
        }
        if let Some(hint) = &story.hint {
            theme.rule(ui);
            ui.label(RichText::new(hint).size(15.0));
        }
    }

    /// A pulsing ring on the ground or, if that is out of view, an arrow that points the way.
    fn beacon(&self, ctx: &Context, at: Pos2, view: Rect) {
        let layer = LayerId::new(Order::Background, Id::new("beacon"));
        let (painter, ink) = (ctx.layer_painter(layer).with_clip_rect(view), self.theme.heading);
        let pulse = (ctx.input(|input| input.time) * 0.8).fract() as f32;
        let shadow = Color32::from_black_alpha(150);
        if view.contains(at) {
            for (radius, strength) in [(14.0, 1.0), (14.0 + 26.0 * pulse, 1.0 - pulse)] {
                for (width, ink) in [(5.0, shadow), (2.5, ink)] {
                    let stroke = Stroke::new(width, ink.gamma_multiply(strength));
                    painter.add(Shape::ellipse_stroke(at, vec2(radius, radius * 0.7), stroke));
                }
            }
            return;
        }
        let view = view.with_min_y(view.top() + CARDS_HEIGHT.min(view.height() / 3.0));
        let (away, room) = (at - view.center(), view.size() / 2.0 - Vec2::splat(14.0));
        let along = away.normalized();
        let tip = view.center() + away / (away.abs() / room).max_elem() + along * 8.0 * pulse;
        let (back, aside) = (tip - along * 26.0, along.rot90() * 11.0);
        let corners = vec![tip, back + aside, back - aside];
        painter.add(Shape::convex_polygon(corners, ink, Stroke::new(2.0, shadow)));
    }
}
