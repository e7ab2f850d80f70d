//! Finding a network match, and its lobby.

use egui::{Grid, Rect, RichText, ScrollArea, Ui, vec2};
use muster_view::{room::Room, screen::Setting, skin::Surface};

use super::{above, beside, remainder};
use crate::{interface::Desk, setting::pick, widgets::within};

const SMALL: egui::Vec2 = vec2(56.0, 22.0);

impl Desk<'_> {
    pub(super) fn browser(&mut self, ui: &mut Ui) {
        let (theme, offers) = (self.theme, &self.face.offers);
        self.setting(ui, &Setting::new("Address", "net_address"));
        ui.label(theme.heading("On your network", 18.0));
        let list = remainder(ui);
        theme.well(ui, Surface::Inset, list, |ui| {
            if offers.is_empty() {
                ui.weak("Looking for matches. To join one further away, type its address.");
            }
            for offer in offers {
                let chosen = self.console.cvars.text("net_address") == offer.address;
                let row = theme.row(ui, &offer.name, &offer.summary, theme.text, chosen);
                if row.double_clicked() {
                    self.console.submit(["connect", &offer.address]);
                } else if row.clicked() {
                    self.console.submit(["set", "net_address", &offer.address]);
                }
            }
        });
        // What is being typed becomes the cvar only as the click takes the focus from it.
        if self.action(ui, "Join", true) {
            self.console.submit(["join"]);
        }
    }

    pub(super) fn room(&mut self, ui: &mut Ui) {
        let Some(room) = &self.face.room else { return };
        if let Some(progress) = &room.progress {
            ui.add_space(ui.available_height() * 0.4);
            ui.vertical_centered(|ui| ui.label(self.theme.heading(progress, 20.0)));
            if room.asks_consent && self.action(ui, "Download", true) {
                self.console.submit(["download"]);
            }
            return;
        }
        let whole = remainder(ui);
        let (left, right) = beside(whole, whole.width() * 0.26);
        let (map, people) = above(left, left.width() + 30.0);
        let (slots, talk) = above(right, right.height() * 0.58);
        self.room_map(ui, map, room);
        self.theme.well(ui, Surface::Inset, people, |ui| self.members(ui, room));
        self.theme.well(ui, Surface::Inset, slots, |ui| {
            self.seats(ui, room);
            self.options(ui, room.hosting && !room.resumed);
        });
        self.talk(ui, talk, room);

        let objection = self.face.lobby.objection.as_ref();
        if room.hosting && self.action(ui, "Start", objection.is_none()) {
            self.console.submit(["start"]);
        }
        let readiness = if room.ready { "Not ready" } else { "Ready" };
        if !room.hosting && room.my_slot.is_some() && self.action(ui, readiness, true) {
            self.console.submit(["ready"]);
        }
        if room.my_slot.is_some() && self.action(ui, "Watch", true) {
            self.console.submit(["sit", "0"]);
        }
        if let Some(objection) = objection {
            self.in_footer(ui, |desk, ui| _ = ui.colored_label(desk.theme.warning, objection));
        }
    }

    fn room_map(&mut self, ui: &mut Ui, rect: Rect, room: &Room) {
        let lobby = &self.face.lobby;
        let (preview, name) = rect.split_top_bottom_at_y(rect.top() + rect.width());
        ui.painter().add(self.theme.frame(Surface::Inset, preview));
        let Some(Ok(map)) = &lobby.chosen else { return };
        self.preview(ui, preview, map);
        within(ui, name.with_min_y(name.top() + 4.0), |ui| {
            if !room.hosting || room.resumed {
                ui.label(self.theme.heading(&map.name, 18.0));
                return;
            }
            let sound = lobby.maps.iter().filter(|listed| listed.fault.is_none());
            let choices = sound.map(|listed| (listed.name.as_str(), listed.id.as_str()));
            if let (_, Some(id)) = pick(ui, "map", name.width(), map.name.as_str(), choices) {
                self.console.submit(["changemap", id]);
            }
        });
    }

    fn members(&mut self, ui: &mut Ui, room: &Room) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for member in &room.members {
            let state = if member.slot.is_some() { member.state } else { "watching" };
            let note = format!("{state}, {} ms", member.ping);
            let ink = if member.me { self.theme.heading } else { self.theme.text };
            let row = self.theme.row(ui, &member.name, &note, ink, false);
            if room.hosting && !member.me {
                self.theme.hint(&row, "Click to kick");
                if row.clicked() {
                    self.ask(
                        format!("{} will have to leave.", member.name),
                        "Kick",
                        &["kick", &member.name],
                    );
                }
            }
        }
    }

    fn seats(&mut self, ui: &mut Ui, room: &Room) {
        let width = ((ui.available_width() - 215.0) / 4.0).floor();
        ui.spacing_mut().interact_size = vec2(16.0, 22.0);
        ui.spacing_mut().button_padding.y = 2.0;
        Grid::new("seats").spacing(vec2(6.0, 4.0)).min_col_width(0.0).show(ui, |ui| {
            for title in ["", "", "", "Player", "Faction", "Colour", "Team"] {
                ui.label(self.theme.heading(title, 15.0));
            }
            ui.end_row();
            for (index, slot) in self.face.lobby.slots.iter().enumerate() {
                let (number, mine) = (index + 1, room.my_slot == Some(index));
                let seated = room.members.iter().filter(|member| member.slot == Some(index));
                let names: Vec<_> = seated.map(|member| member.name.as_str()).collect();
                let label = RichText::new(format!(" {number}  {}", names.join(" & ")));
                ui.allocate_ui(vec2(104.0, 22.0), |ui| {
                    ui.set_min_width(104.0);
                    ui.add(egui::Label::new(label).truncate());
                });
                ui.push_id(number, |ui| {
                    let verb = if names.is_empty() { "Sit" } else { "Share" };
                    if slot.control == "open"
                        && !mine
                        && self.theme.button(ui, verb, SMALL).clicked()
                    {
                        self.console.submit(["sit", &number.to_string()]);
                    }
                });
                self.player(ui, number, slot, width, |field| {
                    room.hosting || mine && field != "control"
                });
                ui.end_row();
            }
        });
    }

    fn talk(&mut self, ui: &mut Ui, rect: Rect, room: &Room) {
        let (log, field) = rect.split_top_bottom_at_y(rect.bottom() - 30.0);
        ui.painter().add(self.theme.frame(Surface::Inset, log));
        within(ui, log.shrink(self.theme.padding(Surface::Inset) + 2.0), |ui| {
            ScrollArea::vertical().id_salt("talk").auto_shrink(false).stick_to_bottom(true).show(
                ui,
                |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.weak(&room.name);
                    room.lines.iter().for_each(|line| _ = ui.label(line));
                },
            );
        });
        within(ui, field.with_min_y(field.top() + 4.0), |ui| {
            let field = self.chat_field(ui, "say", "Say something");
            if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                field.request_focus();
            }
        });
    }
}
