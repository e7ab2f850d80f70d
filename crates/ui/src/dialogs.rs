//! What interrupts: errors, questions, the wait for a key, and passing remarks.

use egui::{Align2, Color32, Context, Frame, Id, LayerId, Modal, Order, PointerButton, Ui, vec2};
use muster_console::{Modifiers, Stroke, syntax};
use muster_view::skin::Surface;

use crate::widgets::{BUTTON_HEIGHT, engrave};
use crate::{Theme, hud::SIDEBAR, interface::Desk};

pub struct Question {
    pub text: String,
    /// The label of the button that agrees.
    pub yes: String,
    /// Console text.
    pub run: String,
}

impl Desk<'_> {
    /// Runs a command once the person has agreed to it.
    pub fn ask(&mut self, text: String, yes: &str, words: &[&str]) {
        self.memory.question = Some(Question { text, yes: yes.into(), run: syntax::join(words) });
    }

    pub fn dialogs(&mut self, ctx: &Context) {
        let theme = self.theme;
        if let Some(alert) = &self.face.alert {
            if choose(ctx, theme, "That did not work", alert, &["OK"]).is_some() {
                self.console.submit(["dismiss"]);
            }
        } else if self.face.rebinding {
            let text = "Press a key or a mouse button, with any modifiers. Escape cancels.";
            if choose(ctx, theme, "New key", text, &["Cancel"]).is_some() {
                self.console.submit(["dismiss"]);
            } else if let Some(stroke) = mouse_stroke(ctx) {
                self.console.submit(["rebindto", &stroke.to_string()]);
            }
        } else if let Some(question) = self.memory.question.take() {
            match choose(ctx, theme, "Are you sure?", &question.text, &[&question.yes, "Cancel"]) {
                Some(0) => self.console.submit_text(&question.run),
                Some(_) => {}
                None => self.memory.question = Some(question),
            }
        }
    }

    /// Says that the game is paused, and shows the toast.
    pub fn banners(&self, ctx: &Context) {
        let painter = ctx.layer_painter(LayerId::new(Order::Foreground, Id::new("banners")));
        let in_play = self.face.screen.is_none();
        let window = ctx.content_rect();
        let view =
            window.with_min_x(if in_play && self.theme.dock().is_none() { SIDEBAR } else { 0.0 });
        let is_studied = self.face.timeline.is_some() || self.face.inspection.is_some();
        if self.face.paused && in_play && !is_studied {
            let (at, font) = (view.lerp_inside(vec2(0.5, 0.32)), Theme::lettering(44.0));
            engrave(&painter, at, Align2::CENTER_CENTER, "Paused", font, self.theme.heading);
        }
        if let Some(toast) = self.face.toast.clone() {
            let (font, width) = (Theme::lettering(18.0), view.width() * 0.8);
            let mut job = egui::text::LayoutJob::simple(toast, font, self.theme.heading, width);
            // The console has the whole of it.
            job.wrap.max_rows = 3;
            let text = painter.layout_job(job);
            let top = view
                .lerp_inside(vec2(
                    0.5,
                    if !in_play {
                        0.01
                    } else if self.theme.dock().is_some() {
                        0.09
                    } else {
                        0.19
                    },
                ))
                .round();
            let rect = Align2::CENTER_TOP.anchor_size(top, text.size() + vec2(32.0, 16.0));
            painter.add(self.theme.frame(Surface::Tooltip, rect));
            painter.galley(rect.min + vec2(16.0, 8.0), text, self.theme.heading);
        }
    }
}

/// A modal panel. Returns the index of the button that was clicked.
fn choose(ctx: &Context, theme: &Theme, title: &str, text: &str, labels: &[&str]) -> Option<usize> {
    const WIDTH: f32 = 420.0;
    let contents = |ui: &mut Ui| {
        ui.set_width(WIDTH);
        ui.add_space(6.0);
        ui.label(theme.heading(title, 22.0));
        theme.rule(ui);
        Frame::NONE.inner_margin(12.0).show(ui, |ui| ui.label(text));
        let size = vec2(150.0, BUTTON_HEIGHT);
        let buttons = ui.horizontal(|ui| {
            ui.add_space((WIDTH + 8.0 - labels.len() as f32 * (size.x + 8.0)) / 2.0);
            let clicks: Vec<_> =
                labels.iter().map(|l| theme.button(ui, l, size).clicked()).collect();
            clicks.into_iter().position(|clicked| clicked)
        });
        ui.add_space(6.0);
        buttons.inner
    };
    let modal = Modal::new(Id::new(title)).frame(Frame::NONE);
    let modal = modal.backdrop_color(Color32::from_black_alpha(190));
    let panel = |ui: &mut Ui| ui.vertical_centered(contents).inner;
    modal.show(ctx, |ui| theme.panel(ui, Surface::Panel, panel).inner).inner
}

/// The window keeps clicks on the interface from the binds, so they are read here.
fn mouse_stroke(ctx: &Context) -> Option<Stroke> {
    use PointerButton::{Extra1, Extra2, Middle, Primary, Secondary};
    ctx.input(|input| {
        let mut buttons = (1..).zip([Primary, Secondary, Middle, Extra1, Extra2]);
        let (number, _) = buttons.find(|&(_, button)| input.pointer.button_clicked(button))?;
        let egui::Modifiers { ctrl, alt, shift, .. } = input.modifiers;
        Some(Stroke::new(format!("MOUSE{number}").parse().ok()?, Modifiers { ctrl, alt, shift }))
    })
}
