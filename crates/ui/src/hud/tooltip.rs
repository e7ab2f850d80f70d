//! What a button does, what it costs, its key and what is missing.

use egui::{Align2, Area, Context, Id, Image, Order, Rect, Response, RichText, Ui, pos2, vec2};
use muster_view::hud::{Button, Counter};
use muster_view::skin::Surface;

use super::{SIDEBAR, button::SIZE};
use crate::{Theme, interface::Desk};

const WIDTH: f32 = 290.0;

/// An icon and an amount. One whose icon is not found goes by its name.
pub fn counter(ui: &mut Ui, theme: &Theme, counter: &Counter, size: f32) -> Response {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        match theme.pictures.icon(&counter.icon, 0) {
            Some(icon) => _ = ui.add(Image::new(icon).max_height(size + 6.0)),
            None if counter.icon.is_empty() => {}
            None => _ = ui.label(RichText::new(&counter.name).size(size).color(theme.faint)),
        }
        let ink = if counter.short { theme.warning } else { theme.text };
        ui.label(RichText::new(&counter.text).size(size).color(ink));
    });
    row.response
}

impl Desk<'_> {
    /// It stands beside the sidebar, where it hides no other button.
    pub(super) fn explain(&self, ctx: &Context, of: Rect, button: &Button) {
        let theme = self.theme;
        let foot = if of.left() < SIDEBAR && theme.dock().is_none() {
            let above_shortcuts = ctx.content_rect().bottom() - SIZE.y - 8.0;
            pos2(SIDEBAR + 4.0, of.bottom().min(above_shortcuts))
        } else if let Some(top) = self.memory.hud.console_top.filter(|&top| top < of.top()) {
            pos2(of.left(), top - 4.0)
        } else {
            of.left_top() - vec2(0.0, 4.0)
        };
        let area = Area::new(Id::new(("tooltip", &button.title))).order(Order::Tooltip);
        let area =
            area.pivot(Align2::LEFT_BOTTOM).fixed_pos(foot).interactable(false).fade_in(false);
        let contents = |ui: &mut Ui| {
            ui.set_max_width(WIDTH);
            ui.spacing_mut().item_spacing = vec2(12.0, 3.0);
            ui.horizontal(|ui| {
                ui.label(theme.heading(&button.title, 18.0));
                if let Some(hotkey) = &button.hotkey {
                    ui.colored_label(theme.text, format!("[{hotkey}]"));
                }
            });
            if !button.costs.is_empty() {
                ui.horizontal(|ui| {
                    button.costs.iter().for_each(|cost| _ = counter(ui, theme, cost, 15.0));
                });
            }
            let figures = button.figures.iter().map(|(name, value)| format!("{name} {value}"));
            let figures =
                figures.map(|it| it.replace(' ', "\u{a0}")).collect::<Vec<_>>().join(",  ");
            let missing = button.missing.iter().map(|reason| (reason, 15.0, theme.warning));
            let lines = [(&button.text, 15.0, theme.text), (&figures, 14.0, theme.faint)];
            for (text, size, ink) in lines.into_iter().chain(missing).filter(|it| !it.0.is_empty())
            {
                ui.label(RichText::new(text).size(size).color(ink));
            }
        };
        area.show(ctx, |ui| theme.panel(ui, Surface::Tooltip, contents));
    }
}
