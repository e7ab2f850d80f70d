//! The HUD: a sidebar with the minimap, the selection and the command card, and a bar of counters.
//! A skin may have a [`dock`] in place of the sidebar.

mod boards;
mod button;
mod cinema;
mod dock;
mod masthead;
mod minimap;
mod notices;
mod panels;
mod story;
mod subject;
mod tooltip;
mod wing;

use std::{fmt::Debug, hash::Hash};

use egui::{Align2, Area, Context, Id, Image, Order, Rect, Ui, Vec2, pos2, vec2};
use muster_view::face::clock;
use muster_view::hud::{CARD_COLUMNS, CARD_ROWS, Counter, Hud, Story};
use muster_view::skin::{Part, Surface};

use crate::widgets::within;
use crate::{Theme, interface::Desk};

/// In points.
pub const SIDEBAR: f32 = 240.0;
pub const TOP_BAR: f32 = 34.0;
const CARD_RIM: f32 = 22.0;
/// How high the buttons would be in one column.
const CARD_BUTTONS: f32 = 560.0;
const LEAST_SUBJECT: f32 = 222.0;
/// In a lower window the card moves from the sidebar to the far corner.
const LEAST_SIDEBAR: f32 = 540.0;

#[derive(Default)]
pub(crate) struct Memory {
    minimap: minimap::Texture,
    /// Of a console with wings, above which tooltips stand.
    console_top: Option<f32>,
    /// The one that is open.
    quest: usize,
}

/// Where the parts lie.
struct Plan {
    minimap: Rect,
    subject: Rect,
    card: Rect,
    bar: Rect,
    /// What is left for the map.
    view: Rect,
}

impl Plan {
    fn of(window: Rect, theme: &Theme, columns: usize) -> Plan {
        let height = |part, usual| {
            let size = theme.plate(part).map(|(picture, _)| picture.size);
            size.map_or(usual, |size| (SIDEBAR * size.y / size.x).round())
        };
        let card_height = height(Part::Card, CARD_RIM + (CARD_BUTTONS / columns as f32).round());
        let (side, rest) = window.split_left_right_at_x(window.left() + SIDEBAR);
        let (bar, view) = rest.split_top_bottom_at_y(rest.top() + TOP_BAR);
        let (upper, card) = if window.height() < LEAST_SIDEBAR {
            (side, Align2::RIGHT_BOTTOM.align_size_within_rect(vec2(SIDEBAR, card_height), view))
        } else {
            side.split_top_bottom_at_y(side.bottom() - card_height)
        };
        let map_height =
            (upper.height() - LEAST_SUBJECT).min(height(Part::Minimap, SIDEBAR)).max(100.0);
        let (minimap, subject) = upper.split_top_bottom_at_y(upper.top() + map_height);
        Plan { minimap, subject, card, bar, view }
    }
}

impl Desk<'_> {
    pub fn hud(&mut self, ctx: &Context) {
        let Some(hud) = &self.face.hud else { return };
        self.memory.hud.console_top = None;
        self.overlay(ctx, hud);
        if hud.story.letterbox {
            let view = self.letterbox(ctx, hud);
            self.story(ctx, &Story { speech: None, ..hud.story.clone() }, view);
            return self.notice_board(ctx, &hud.story, view);
        }
        let view = match self.theme.dock() {
            Some((dock, picture)) => self.dock(ctx, hud, dock, picture),
            None => self.sidebar(ctx, hud),
        };
        self.notices(ctx, hud, view);
        let clear = self.heroes(ctx, hud, view);
        self.story(ctx, &hud.story, clear);
        self.notice_board(ctx, &hud.story, view);
        self.panels(ctx, view);
        let mut corner = view.left_bottom() + vec2(4.0, -4.0 - button::SIZE.y);
        for shortcut in &hud.shortcuts {
            let rect = Rect::from_min_size(corner, button::SIZE);
            area(ctx, &shortcut.title, rect, |ui| self.slot(ui, rect, Some(shortcut)));
            corner.x += button::SIZE.x + button::GAP;
        }
    }

    /// Tells the seat how much is covered on the left and at the top, and how much at the bottom.
    fn cover(&mut self, ctx: &Context, hud: &Hud, corner: Vec2, below: f32) {
        let sides =
            [corner.x, corner.y, below].map(|side| (side * ctx.pixels_per_point()).round() as u32);
        if sides != [hud.covered[0], hud.covered[1], hud.covered_below] {
            let [left, top, below] = sides.map(|side| side.to_string());
            self.console.submit(["hudsize", &left, &top, &below]);
        }
    }

    /// Returns the part of the window that is left to the map.
    fn sidebar(&mut self, ctx: &Context, hud: &Hud) -> Rect {
        let columns = hud.card_columns.unwrap_or(CARD_COLUMNS);
        let plan = Plan::of(ctx.content_rect(), self.theme, columns);
        self.cover(ctx, hud, plan.view.min.to_vec2(), 0.0);
        self.board(ctx, Part::Minimap, plan.minimap, |desk, ui, inside| {
            desk.minimap(ui, inside, &hud.minimap);
        });
        self.board(ctx, Part::Subject, plan.subject, |desk, ui, inside| {
            desk.selection(ui, inside, hud);
        });
        if !plan.view.contains_rect(plan.card) || hud.card.iter().any(Option::is_some) {
            self.board(ctx, Part::Card, plan.card, |desk, ui, inside| {
                let places = button::grid(inside, columns).take(columns * CARD_ROWS);
                for (button, rect) in hud.card.iter().zip(places) {
                    desk.slot(ui, rect, button.as_ref());
                }
            });
        }
        self.board(ctx, Part::Counters, plan.bar, |desk, ui, _| {
            desk.top_bar(ui, plan.bar, hud);
        });
        plan.view
    }

    /// A framed part, and within its frame whatever `fill` draws.
    fn board(
        &mut self,
        ctx: &Context,
        part: Part,
        rect: Rect,
        fill: impl FnOnce(&mut Self, &mut Ui, Rect),
    ) {
        area(ctx, part, rect, |ui| {
            ui.painter().rect_filled(rect, 0.0, egui::Color32::BLACK);
            if let Some((picture, inside)) = self.theme.plate(part) {
                Image::new(picture).paint_at(ui, rect);
                let [min, max] = [inside.min, inside.max].map(|at| rect.lerp_inside(at.to_vec2()));
                return fill(self, ui, Rect::from_min_max(min.round(), max.round()));
            }
            let surface = if part == Part::Counters { Surface::Tooltip } else { Surface::Panel };
            ui.painter().add(self.theme.frame(surface, rect));
            fill(self, ui, rect.shrink(self.theme.padding(surface)));
        });
    }

    fn top_bar(&mut self, ui: &mut Ui, bar: Rect, hud: &Hud) {
        const MENU: Vec2 = vec2(76.0, 26.0);
        let theme = self.theme;
        let menu = Align2::RIGHT_CENTER.align_size_within_rect(MENU, bar.shrink(4.0));
        let response = within(ui, menu, |ui| theme.button(ui, "Menu", MENU));
        // Tab and Space belong to the binds.
        response.surrender_focus();
        if response.clicked() {
            self.console.submit(["screen", "pause"]);
        }
        let stride = ((menu.left() - bar.left() - 24.0) / hud.counters.len() as f32).min(116.0);
        let mut at = bar.left_center() + vec2(10.0, 0.0);
        for counter in &hud.counters {
            // A faction may have an icon of its own.
            let own = format!("{}/{}", hud.faction, counter.icon);
            let icon = if theme.pictures.icon(&own, 0).is_some() { &own } else { &counter.icon };
            let counter = &Counter { icon: icon.clone(), ..counter.clone() };
            let rect = Rect::from_min_size(at - vec2(0.0, 12.0), vec2(stride, 24.0));
            theme.hint(
                &within(ui, rect, |ui| tooltip::counter(ui, theme, counter, 18.0)),
                &counter.name,
            );
            at.x += stride;
        }
        let text = byline(hud);
        let galley = ui.painter().layout_no_wrap(text, Theme::lettering(16.0), theme.faint);
        let start = pos2(menu.left() - 12.0, at.y) - galley.size() * vec2(1.0, 0.5);
        if start.x > at.x {
            ui.painter().galley(start.round(), galley, theme.faint);
        }
    }
}

/// Whose counters are shown, unless they are the person's own, and the time.
fn byline(hud: &Hud) -> String {
    let watching = hud.watching.iter().map(|name| format!("{name}    "));
    watching.chain([clock(hud.seconds)]).collect()
}

/// A part of the window that keeps clicks from the map. Screens and dialogs cover it.
fn area(ctx: &Context, name: impl Hash + Debug, rect: Rect, fill: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::new(("hud", name))).order(Order::Background).fixed_pos(rect.min);
    area.fade_in(false).constrain(false).show(ctx, |ui| {
        ui.set_clip_rect(rect);
        ui.set_min_size(rect.size());
        within(ui, rect, fill);
    });
}
