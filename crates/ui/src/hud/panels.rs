//! The mods' panels, down the right of the map and under the objectives.

use egui::{
    Align2, Area, Color32, Context, FontId, Id, Order, Rect, RichText, ScrollArea, Sense, Sides,
    Ui, vec2,
};
use muster_view::{
    panel::{Panel, Row},
    skin::Surface,
};

use super::boards::is_question;
use super::story::{GAP, LIST_WIDTH};
use crate::{interface::Desk, widgets::engrave};

const BAR: Color32 = Color32::from_rgb(70, 130, 55);
const LOW_BAR: Color32 = Color32::from_rgb(165, 45, 35);

impl Desk<'_> {
    pub(super) fn panels(&mut self, ctx: &Context, view: Rect) {
        let (face, theme) = (self.face, self.theme);
        if face.panels.is_empty() || face.screen.is_some() {
            return;
        }
        let mut room = view.shrink(GAP);
        let objectives = egui::LayerId::new(Order::Background, Id::new(("story", "objectives")));
        let above = ctx.memory(|it| {
            it.area_rect(objectives.id).filter(|_| it.areas().is_visible(&objectives))
        });
        room.min.y = above.map_or(room.top(), |card| card.bottom() + GAP / 2.0);
        let area = Area::new(Id::new("panels")).order(Order::Background).fade_in(false);
        area.pivot(Align2::RIGHT_TOP).fixed_pos(room.right_top()).show(ctx, |ui| {
            ui.style_mut().interaction.selectable_labels = false;
            ui.spacing_mut().item_spacing.y = GAP / 2.0;
            let column = ScrollArea::vertical().max_height(room.height());
            column.min_scrolled_height(room.height()).show(ui, |ui| {
                for panel in face.panels.iter().filter(|it| !is_question(it)) {
                    theme.panel(ui, Surface::Tooltip, |ui| self.panel(ui, panel, LIST_WIDTH));
                }
            });
        });
    }

    pub(super) fn panel(&mut self, ui: &mut Ui, Panel { title, rows }: &Panel, width: f32) {
        let theme = self.theme;
        ui.set_width(width);
        if !title.is_empty() {
            ui.label(theme.heading(title, 18.0));
            theme.rule(ui);
        }
        for row in rows {
            match row {
                Row::Text(text) => _ = ui.label(RichText::new(text).size(15.0)),
                Row::Figure(label, value) => {
                    let label = RichText::new(label).size(15.0).color(theme.faint);
                    let sides = Sides::new().height(18.0).shrink_left().truncate();
                    sides.show(
                        ui,
                        |ui| ui.label(label),
                        |ui| ui.label(RichText::new(value).size(17.0)),
                    );
                }
                Row::Table(rows) => {
                    let grid = egui::Grid::new(title).spacing([10.0, 0.0]).min_row_height(17.0);
                    grid.min_col_width(0.0).show(ui, |ui| {
                        for cells in rows {
                            cells.iter().for_each(|it| _ = ui.label(RichText::new(it).size(14.0)));
                            ui.end_row();
                        }
                    });
                }
                Row::Bar { label, value, most } => self.bar(ui, label, *value, *most),
                Row::Button { label, command, hint, enabled } => {
                    let button = |ui: &mut Ui| theme.button(ui, label, vec2(width, 28.0));
                    let response = ui.add_enabled_ui(*enabled, button).inner;
                    theme.hint(&response, hint);
                    // Tab and Space belong to the binds.
                    response.surrender_focus();
                    if response.clicked() {
                        self.console.submit(command);
                    }
                }
            }
        }
    }

    fn bar(&self, ui: &mut Ui, label: &str, value: i64, most: i64) {
        let (rect, _) = ui.allocate_exact_size(vec2(LIST_WIDTH, 22.0), Sense::hover());
        let share = (value as f32 / most.max(1) as f32).clamp(0.0, 1.0);
        let (painter, inner) = (ui.painter_at(rect), rect.shrink2(vec2(6.0, 0.0)));
        painter.rect_filled(rect, 2.0, Color32::from_black_alpha(170));
        let filled = rect.shrink(1.0).split_left_right_at_fraction(share).0;
        painter.rect_filled(filled, 2.0, if share > 0.3 { BAR } else { LOW_BAR });
        for (text, align) in
            [(label, Align2::LEFT_CENTER), (&format!("{value} / {most}"), Align2::RIGHT_CENTER)]
        {
            engrave(
                &painter,
                align.pos_in_rect(&inner),
                align,
                text,
                FontId::proportional(15.0),
                self.theme.text,
            );
        }
    }
}
