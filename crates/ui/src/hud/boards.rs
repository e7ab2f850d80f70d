//! What a map's script puts up: a question, or its quests.

use egui::{Align2, Area, Context, Id, Order, Rect, ScrollArea};
use muster_view::hud::Story;
use muster_view::panel::{Panel, Row};
use muster_view::skin::Surface;

use crate::interface::Desk;

const QUESTION_WIDTH: f32 = 320.0;
const QUESTS_WIDTH: f32 = 560.0;

pub(super) fn is_question(panel: &Panel) -> bool {
    let answers = |row: &Row| matches!(row, Row::Button { command, .. } if command.first().is_some_and(|it| it == "answer"));
    panel.rows.iter().any(answers)
}

impl Desk<'_> {
    /// A question comes before the quests.
    pub(super) fn notice_board(&mut self, ctx: &Context, story: &Story, view: Rect) {
        let (panels, width) = match self.face.panels.iter().find(|it| is_question(it)) {
            Some(question) => (std::slice::from_ref(question), QUESTION_WIDTH),
            None if story.reading => (&story.quests[..], QUESTS_WIDTH),
            None => return,
        };
        if panels.is_empty() || self.face.screen.is_some() {
            return;
        }
        let (theme, height) = (self.theme, view.height() - 40.0);
        let area = Area::new(Id::new(("notice board", &panels[0].title))).order(Order::Middle);
        area.fade_in(false).pivot(Align2::CENTER_CENTER).fixed_pos(view.center()).show(ctx, |ui| {
            ui.style_mut().interaction.selectable_labels = false;
            theme.panel(ui, Surface::Panel, |ui| {
                ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
                    ui,
                    |ui| {
                        for panel in panels {
                            self.panel(ui, panel, width);
                            ui.add_space(6.0);
                        }
                    },
                );
            });
        });
    }
}
