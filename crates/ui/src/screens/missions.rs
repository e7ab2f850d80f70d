//! Missions with their briefings, and the objectives in force.

use egui::{Color32, Image, RichText, Ui, UiBuilder, vec2};
use muster_view::skin::Surface;

use super::{beside, remainder};
use crate::interface::Desk;

impl Desk<'_> {
    pub(super) fn missions(&mut self, ui: &mut Ui) {
        let (theme, missions) = (self.theme, &self.face.missions);
        self.campaigns(ui);
        let room = remainder(ui);
        let (list, sheet) = beside(room, room.width() * 0.34);
        theme.well(ui, Surface::Inset, list, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for mission in missions {
                let note = if mission.won { "won" } else { "" };
                let ink =
                    if mission.locked { theme.faint.gamma_multiply(0.55) } else { theme.text };
                let row = theme.row(ui, &mission.title, note, ink, mission.chosen);
                if mission.locked {
                    theme.hint(&row, "Win the mission before it first.");
                } else if row.clicked() {
                    self.console.submit(["briefing", &mission.id]);
                }
            }
            let won = missions.iter().filter(|mission| mission.won).count();
            let all = missions.iter().filter(|mission| mission.playable).count();
            ui.add_space(8.0);
            ui.vertical_centered(|ui| match all {
                0 => ui.weak("The campaigns come with the retail game."),
                _ => ui.weak(format!("{won} of {all} won")),
            });
        });
        let Some(mission) = missions.iter().find(|mission| mission.chosen) else { return };
        // Each briefing is scrolled by itself.
        self.briefing_on(&mut ui.new_child(UiBuilder::new().id_salt(&mission.id)), sheet);
        if mission.playable && self.action(ui, "Begin", !mission.locked) {
            self.console.submit(["mission", &mission.id]);
        }
    }

    fn campaigns(&mut self, ui: &mut Ui) {
        const TABS_A_ROW: usize = 4;
        let campaigns = &self.face.campaigns;
        if campaigns.len() < 2 {
            return;
        }
        let abreast = campaigns.len().div_ceil(campaigns.len().div_ceil(TABS_A_ROW));
        let gap = ui.spacing().item_spacing.x;
        let size = vec2(((ui.available_width() + gap) / abreast as f32 - gap).floor(), 30.0);
        for row in campaigns.chunks(abreast) {
            ui.horizontal(|ui| {
                for campaign in row {
                    if self.theme.tab(ui, &campaign.title, size, campaign.shown).clicked() {
                        self.console.submit(["briefing", &campaign.next]);
                    }
                }
            });
        }
    }

    pub(super) fn briefing(&mut self, ui: &mut Ui) {
        let sheet = remainder(ui);
        self.briefing_on(ui, sheet);
    }

    fn briefing_on(&mut self, ui: &mut Ui, sheet: egui::Rect) {
        let (theme, briefing) = (self.theme, &self.face.briefing);
        let ink = theme.parchment;
        // The page follows the voice, but only as it moves on, so that the reader can scroll too.
        let moved = self.memory.screen.chosen.replace(briefing.reached) != Some(briefing.reached);
        self.parchment(ui, sheet, |ui| {
            ui.label(theme.heading(&briefing.title, 26.0).color(ink));
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for objective in &briefing.objectives {
                    ui.label(RichText::new(format!("•  {objective}")).size(16.0).color(ink));
                }
            });
            for (number, passage) in (1..).zip(&briefing.passages) {
                let ink =
                    if number > briefing.reached.max(1) { ink.gamma_multiply(0.6) } else { ink };
                let told = ui.horizontal_top(|ui| {
                    let speaker = passage.speaker.as_ref();
                    let talking = number == briefing.reached;
                    if let Some(face) =
                        speaker.and_then(|(id, _)| theme.pictures.speaker(id, 0, talking))
                    {
                        ui.add(Image::new(face).fit_to_exact_size(vec2(56.0, 56.0)));
                    }
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        if let Some((_, name)) = speaker {
                            ui.label(theme.heading(name, 16.0).color(ink));
                        }
                        ui.label(RichText::new(&passage.text).size(17.0).color(ink));
                    });
                });
                if moved && number > 1 && number == briefing.reached {
                    told.response.scroll_to_me(None);
                }
            }
        });
    }

    pub(super) fn objectives(&mut self, ui: &mut Ui) {
        let sheet = remainder(ui);
        self.parchment(ui, sheet, |ui| {
            for objective in &self.face.objectives {
                let text = |mark| RichText::new(format!("{mark}  {}", objective.text)).size(17.0);
                ui.label(match objective.met {
                    None => text('•').color(self.theme.parchment),
                    Some(true) => text('✔').color(Color32::from_rgb(30, 90, 20)),
                    Some(false) => text('✖').color(Color32::DARK_RED).strikethrough(),
                });
            }
        });
    }
}
