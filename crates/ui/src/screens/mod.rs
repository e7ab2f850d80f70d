//! Lays out the screen that a game describes, and hands its items to the panes.

mod diplomacy;
mod installs;
mod keys;
mod missions;
mod mods;
mod network;
mod preview;
mod scores;
mod shelf;
mod skirmish;

use egui::{
    Align, Align2, Area, Color32, Context, Frame, Id, Image, Layout as Flow, Order, Rect,
    ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2,
};
use muster_view::screen::{Button, Fact, Item, Layout, Screen};
use muster_view::skin::Surface;

use crate::widgets::{BUTTON_HEIGHT, within};
use crate::{Theme, interface::Desk, widgets::engrave};

const PAGE: Vec2 = vec2(940.0, 640.0);
const COLUMN: f32 = 280.0;
/// Between a panel's frame and its contents.
const GUTTER: f32 = 12.0;

/// Forgotten when another screen opens.
#[derive(Default)]
pub struct Memory {
    name: Option<String>,
    /// The chosen line of the screen's list, or its chosen graph.
    chosen: Option<usize>,
    typed: Option<String>,
    preview: Option<preview::Preview>,
    /// What is still free of the footer, to which panes add their own buttons.
    footer: Option<Rect>,
}

impl Desk<'_> {
    pub fn screen(&mut self, ctx: &Context) {
        let face = self.face;
        if self.memory.screen.name != face.screen {
            self.memory.screen = Memory { name: face.screen.clone(), ..Memory::default() };
            self.memory.question = None;
        }
        let Some(name) = &face.screen else { return };
        let Some(screen) = face.screens.screens.get(name) else { return };
        let window = ctx.content_rect();
        let area = Area::new(Id::new("screen")).order(Order::Middle).fixed_pos(window.min);
        let shown = area.fade_in(false).constrain(false).show(ctx, |ui| {
            // Covering the window keeps every click from the HUD and the map.
            ui.allocate_rect(window, Sense::hover());
            self.backdrop(ui, window, screen.layout);
            ui.push_id(name, |ui| match screen.layout {
                Layout::Title => self.title(ui, window, screen),
                Layout::Dialog => self.dialog(ui, window, screen),
                Layout::Sheet(x, y) => self.page(ui, window, vec2(x.into(), y.into()), screen),
                Layout::Page => self.page(ui, window, PAGE, screen),
            });
        });
        ctx.move_to_top(shown.response.layer_id);
    }

    fn backdrop(&self, ui: &Ui, window: Rect, layout: Layout) {
        if !self.face.facts.contains(&Fact::InMatch)
            && let Some(picture) = self.theme.pictures.file(&self.face.screens.backdrop)
        {
            let cover = picture.size * (window.size() / picture.size).max_elem();
            Image::new(picture).paint_at(ui, Rect::from_center_size(window.center(), cover));
        }
        if layout != Layout::Title {
            ui.painter().rect_filled(window, 0.0, Color32::from_black_alpha(175));
        }
    }

    fn title(&mut self, ui: &mut Ui, window: Rect, screen: &Screen) {
        let mut side = window.with_max_x((window.width() * 0.38).max(380.0).min(window.right()));
        side.min.y += window.height() * 0.06;
        if let Some(logo) = self.theme.logo() {
            let room = side.size() * vec2(0.92, 0.27) / logo.size;
            let size = logo.size * room.min_elem().min(1.0);
            let place = Align2::CENTER_TOP.anchor_size(side.center_top().round(), size);
            Image::new(logo).paint_at(ui, place);
            side.min.y = place.bottom();
        } else {
            let (at, font) = (side.center_top() + vec2(0.0, 24.0), Theme::lettering(56.0));
            engrave(
                ui.painter(),
                at,
                Align2::CENTER_TOP,
                &self.face.title,
                font,
                self.theme.heading,
            );
            side.min.y += 100.0;
        }
        let height = (side.height() / screen.body.len() as f32 - 8.0).clamp(30.0, 42.0).floor();
        self.centred(ui, side, |desk, ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            desk.items(ui, screen, height);
        });
        let (corner, font) = (window.max - vec2(10.0, 8.0), Theme::lettering(13.0));
        let version = concat!("Muster ", env!("CARGO_PKG_VERSION"));
        engrave(ui.painter(), corner, Align2::RIGHT_BOTTOM, version, font, self.theme.text);
    }

    fn dialog(&mut self, ui: &mut Ui, window: Rect, screen: &Screen) {
        self.centred(ui, window, |desk, ui| {
            desk.theme.panel(ui, Surface::Panel, |ui| {
                Frame::NONE.inner_margin(GUTTER).show(ui, |ui| {
                    desk.header(ui, screen);
                    desk.items(ui, screen, BUTTON_HEIGHT);
                });
            });
        });
    }

    /// A column in the middle of `room`. Its height is known only once it has been laid out.
    fn centred(&mut self, ui: &mut Ui, room: Rect, add: impl FnOnce(&mut Self, &mut Ui)) {
        let id = ui.id().with("height");
        let height = ui.data(|data| data.get_temp(id)).unwrap_or(0.0_f32);
        let width = COLUMN + 2.0 * (GUTTER + self.theme.padding(Surface::Panel));
        let top = room.top() + ((room.height() - height) * 0.45).max(0.0).round();
        let left = (room.center().x - width / 2.0).round();
        let column = Rect::from_x_y_ranges(left..=left + width, top..=room.bottom());
        let scrolled = within(ui, column, |ui| {
            ScrollArea::vertical().show(ui, |ui| ui.vertical_centered(|ui| add(self, ui)))
        });
        if (scrolled.content_size.y - height).abs() > 0.5 {
            ui.data_mut(|data| data.insert_temp(id, scrolled.content_size.y));
            ui.ctx().request_discard("a column changed its height");
        }
    }

    fn page(&mut self, ui: &mut Ui, window: Rect, size: Vec2, screen: &Screen) {
        let panel = Rect::from_center_size(window.center(), size.min(window.size()));
        let panel = Rect::from_min_size(panel.min.round(), panel.size().round());
        ui.painter().add(self.theme.frame(Surface::Panel, panel));
        let inner = panel.shrink(self.theme.padding(Surface::Panel) + GUTTER);
        let (mut body, footer) = inner.split_top_bottom_at_y(inner.bottom() - BUTTON_HEIGHT);
        body.max.y -= GUTTER;
        self.memory.screen.footer = Some(footer);
        within(ui, body, |ui| {
            ui.vertical_centered(|ui| self.header(ui, screen));
            // Panes fill what they are given, but no less than this; a small window scrolls.
            let (mut room, least) = (ui.available_size(), size * vec2(0.75, 0.48));
            if room.y < least.y {
                room.x -= ui.spacing().scroll.allocated_width();
            }
            ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                ui.set_max_size(room.max(least) - Vec2::splat(1.0));
                self.items(ui, screen, BUTTON_HEIGHT);
            });
        });
        let size = vec2(150.0, BUTTON_HEIGHT);
        if let Some((first, others)) = screen.footer.split_first() {
            within(ui, footer, |ui| self.button(ui, first, size));
            self.in_footer(ui, |desk, ui| {
                others.iter().rev().for_each(|button| desk.button(ui, button, size));
            });
        }
    }

    /// Adds to the footer, from the right. It is outside the scrolling body, and so is its clip.
    fn in_footer(&mut self, ui: &mut Ui, add: impl FnOnce(&mut Self, &mut Ui)) {
        let Some(mut footer) = self.memory.screen.footer else { return };
        let builder = UiBuilder::new().max_rect(footer).layout(Flow::right_to_left(Align::Center));
        let mut row = ui.new_child(builder);
        row.set_clip_rect(footer.expand(2.0));
        add(self, &mut row);
        footer.max.x = row.cursor().max.x;
        self.memory.screen.footer = Some(footer);
    }

    /// A button of the footer that a pane needs. Says whether it was clicked.
    fn action(&mut self, ui: &mut Ui, label: &str, enabled: bool) -> bool {
        let mut clicked = false;
        self.in_footer(ui, |desk, ui| {
            let button = |ui: &mut Ui| desk.theme.button(ui, label, vec2(150.0, BUTTON_HEIGHT));
            clicked = ui.add_enabled_ui(enabled, button).inner.clicked();
        });
        clicked
    }

    fn parchment(&self, ui: &mut Ui, rect: Rect, add: impl FnOnce(&mut Ui)) {
        self.theme.well(ui, Surface::Parchment, rect, |ui| {
            ui.spacing_mut().item_spacing.y = 12.0;
            Frame::NONE.inner_margin(14.0).show(ui, add);
        });
    }

    fn header(&mut self, ui: &mut Ui, screen: &Screen) {
        let title = screen.tab.as_ref().map_or(&screen.title, |(set, _)| set);
        if !title.is_empty() {
            ui.label(self.theme.heading(title, 28.0));
            self.theme.rule(ui);
            ui.add_space(2.0);
        }
        let in_set = |other: &Screen| other.tab.as_ref().is_some_and(|(set, _)| set == title);
        let mut tabs: Vec<_> =
            self.face.screens.screens.iter().filter(|(_, s)| in_set(s)).collect();
        if screen.tab.is_none() {
            return;
        }
        tabs.sort_by_key(|(_, tab)| &tab.tab);
        let width = (ui.available_width() + 8.0) / tabs.len() as f32 - 8.0;
        ui.horizontal(|ui| {
            for (name, tab) in tabs {
                let chosen = tab.tab == screen.tab;
                if self.theme.tab(ui, &tab.title, vec2(width.floor(), 32.0), chosen).clicked() {
                    self.console.submit(["screen", name]);
                }
            }
        });
        ui.add_space(4.0);
    }

    fn items(&mut self, ui: &mut Ui, screen: &Screen, button_height: f32) {
        for item in &screen.body {
            match item {
                Item::Button(button) => self.button(ui, button, vec2(COLUMN, button_height)),
                Item::Heading(text) => {
                    ui.add_space(4.0);
                    ui.label(self.theme.heading(text, 18.0));
                }
                Item::Text(text) => _ = ui.label(text),
                Item::Setting(setting) => self.setting(ui, setting),
                Item::Keys(groups) => self.keys(ui, groups),
                Item::Skirmish(settings) => self.skirmish(ui, settings),
                Item::Browser => self.browser(ui),
                Item::Room => self.room(ui),
                Item::HostSave => self.shelf(ui, &shelf::HOST),
                Item::Diplomacy => self.diplomacy(ui),
                Item::Missions => self.missions(ui),
                Item::Briefing => self.briefing(ui),
                Item::Mods => self.mods(ui),
                Item::Objectives => self.objectives(ui),
                Item::Load => self.shelf(ui, &shelf::LOAD),
                Item::Replays => self.shelf(ui, &shelf::REPLAYS),
                Item::Save => self.save(ui),
                Item::Verdict => self.verdict(ui),
                Item::Scores => self.scores(ui),
                Item::Installs => self.installs(ui),
                Item::Found => self.found(ui),
            }
        }
    }

    fn button(&mut self, ui: &mut Ui, button: &Button, size: Vec2) {
        let shown = button.when.is_none_or(|fact| self.face.facts.contains(&fact));
        if !shown || !self.theme.button(ui, &button.label, size).clicked() {
            return;
        }
        let (yes, run) = (button.label.clone(), button.run.clone());
        match button.confirm.clone() {
            Some(text) => self.memory.question = Some(crate::dialogs::Question { text, yes, run }),
            None => self.console.submit_text(&run),
        }
    }
}

/// Takes all the room that is left.
fn remainder(ui: &mut Ui) -> Rect {
    ui.allocate_space(ui.available_size()).1
}

/// Cuts `rect` into a left part of `width` and the rest, with a gutter between.
fn beside(rect: Rect, width: f32) -> (Rect, Rect) {
    let (left, right) = rect.split_left_right_at_x(rect.left() + width.round());
    (left, right.with_min_x(right.left() + GUTTER))
}

/// Cuts `rect` into a top part of `height` and the rest, with a gutter between.
fn above(rect: Rect, height: f32) -> (Rect, Rect) {
    let (top, bottom) = rect.split_top_bottom_at_y(rect.top() + height.round());
    (top, bottom.with_min_y(bottom.top() + GUTTER))
}
