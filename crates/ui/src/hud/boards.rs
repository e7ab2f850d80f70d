//! What a map's script puts up: a question, or its quests.

use egui::{Align2, Area, Context, Id, Order, Rect, ScrollArea, Ui, vec2};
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
                        ui.set_width(width);
                        let [only] = panels else { return self.quests(ui, panels, width) };
                        self.panel(ui, only, width);
                    },
                );
            });
        });
    }

    /// One is open at a time.
    fn quests(&mut self, ui: &mut Ui, quests: &[Panel], width: f32) {
        for (number, Panel { title, rows }) in quests.iter().enumerate() {
            let is_open = number == self.memory.hud.quest;
            let response = self.theme.tab(ui, title, vec2(width, 26.0), is_open);
            response.surrender_focus();
            if response.clicked() {
                self.memory.hud.quest = number;
            }
            if is_open {
                self.panel(ui, &Panel { title: String::new(), rows: rows.clone() }, width);
            }
        }
    }
}
