//! The retail games that were found.

use egui::{Ui, vec2};
use muster_view::{screen::Setting, skin::Surface};

use super::remainder;
use crate::interface::Desk;

impl Desk<'_> {
    pub(super) fn installs(&mut self, ui: &mut Ui) {
        self.setting(ui, &Setting::new("Game folder", "data"));
        let list = remainder(ui);
        self.theme.well(ui, Surface::Inset, list, |ui| {
            egui::Frame::NONE.inner_margin(8.0).show(ui, |ui| {
                let Some(installs) = &self.face.installs else {
                    ui.weak("Searching...");
                    return;
                };
                if installs.is_empty() {
                    ui.weak("None was found. If you own one, give its folder above.");
                }
                for install in installs {
                    if !install.title.is_empty() {
                        ui.label(self.theme.heading(&install.title, 18.0));
                    }
                    ui.weak(&install.folder);
                    match &install.game {
                        Some(game) => self.offer_game(ui, "Play", game, &install.folder),
                        None => _ = ui.label(&install.status),
                    }
                    ui.add_space(8.0);
                }
            });
        });
    }

    pub(super) fn found(&mut self, ui: &mut Ui) {
        let found = self.face.installs.iter().flatten().filter(|install| !install.title.is_empty());
        for install in found {
            // What follows a comma or a bracket only tells editions apart.
            let title = install.title.split([',', '(']).next().unwrap_or_default().trim();
            match &install.game {
                Some(game) if *game == self.face.game => {}
                Some(game) => self.offer_game(ui, &format!("Play {title}"), game, &install.folder),
                None => {
                    _ = self
                        .theme
                        .panel(ui, Surface::Tooltip, |ui| ui.small(format!("Found {title}")))
                }
            }
        }
    }

    fn offer_game(&mut self, ui: &mut Ui, label: &str, game: &str, folder: &str) {
        if self.theme.button(ui, label, vec2(120.0, 28.0)).clicked() {
            self.console.submit(["game", game, folder]);
        }
    }
}
