//! What a console has for heroes: a portrait, experience, an inventory and their buttons.

use egui::{Align2, Color32, Context, Label, LayerId, Rect, RichText, Ui, Vec2, vec2};
use muster_view::hud::{Hud, Subject};
use muster_view::skin::{Dock, Patch, Wing};

use super::area;
use super::button::{GAP, gauge, health_ink};
use super::subject::{MANA, bar, work};
use crate::widgets::{WHOLE, engrave, within};
use crate::{Theme, interface::Desk, live};

const HERO: f32 = 52.0;
const MARK: f32 = 20.0;
const EXPERIENCE: Color32 = Color32::from_rgb(132, 72, 200);

/// Square places, row after row, that fill the width of `rect`.
fn squares(rect: Rect, columns: usize) -> impl Iterator<Item = Rect> {
    let stride = ((rect.width() + GAP) / columns as f32).floor();
    (0..).map(move |index: usize| {
        let place = vec2((index % columns) as f32, (index / columns) as f32);
        Rect::from_min_size(rect.min + place * stride, Vec2::splat(stride - GAP))
    })
}

impl Desk<'_> {
    /// All that lies between the minimap and the card.
    pub(super) fn wing(
        &mut self,
        ui: &mut Ui,
        hud: &Hud,
        dock: &Dock,
        wing: &Wing,
        place: &dyn Fn(Patch) -> Rect,
    ) {
        self.sitter(ui, place(dock.emblem), hud);
        let (health, mana) = place(wing.vitals).split_top_bottom_at_fraction(0.5);
        for (rect, amount, ink) in hud
            .subject
            .iter()
            .flat_map(|it| [(health, it.health, None), (mana, it.mana, Some(MANA))])
        {
            let Some([now, full]) = amount else { continue };
            let ink = ink.unwrap_or(health_ink(now as f32 / full.max(1) as f32));
            let (text, ink) = (format!("{now} / {full}"), ink.lerp_to_gamma(Color32::WHITE, 0.35));
            let font =
                Theme::lettering(rect.height().min(1.8 * rect.width() / text.len() as f32).round());
            engrave(ui.painter(), rect.center(), Align2::CENTER_CENTER, &text, font, ink);
        }
        let (x, y, width, height) = wing.pocket;
        for (number, pocket) in (0..).zip(&hud.pockets) {
            let (across, down) = (number % 2 * wing.stride.0, number / 2 * wing.stride.1);
            self.slot(ui, place((x + across, y + down, width, height)), Some(pocket));
        }
        if let Some(cover) =
            self.theme.skin_picture(&wing.cover.file).filter(|_| hud.pockets.is_empty())
        {
            let painter = ui.ctx().layer_painter(LayerId::background());
            painter.image(cover.id, place(wing.cover.inside), WHOLE, Color32::WHITE);
        }
        let rect = place(dock.subject).shrink(3.0);
        within(ui, rect, |ui| {
            ui.set_clip_rect(rect);
            ui.spacing_mut().item_spacing.y = 1.0;
            match &hud.subject {
                Some(subject) => self.dossier(ui, subject),
                None if hud.troop.is_empty() => self.advice(ui, hud),
                None => {
                    let columns = if hud.troop.len() > 18 { 8 } else { 6 };
                    hud.troop
                        .iter()
                        .zip(squares(rect, columns))
                        .for_each(|(it, at)| self.slot(ui, at, Some(it)));
                }
            }
        });
    }

    /// The moving portrait lies under the console. A click goes to whose it is.
    fn sitter(&mut self, ui: &mut Ui, rect: Rect, hud: &Hud) {
        if live::portrait(ui.ctx()).is_none() {
            return self.emblem(ui, rect, hud);
        }
        self.look_on_press(ui, rect);
    }

    fn dossier(&mut self, ui: &mut Ui, subject: &Subject) {
        let theme = self.theme;
        ui.vertical_centered(|ui| {
            ui.add(Label::new(theme.heading(&subject.name, 16.0)).truncate());
            match &subject.rank {
                Some((level, share)) => bar(ui, theme, level, *share, EXPERIENCE),
                None if subject.work.is_some() => {}
                None => {
                    _ = ui.add(
                        Label::new(RichText::new(&subject.note).size(13.0).color(theme.faint))
                            .truncate(),
                    )
                }
            }
        });
        work(ui, theme, subject);
        for (button, place) in
            subject.contents.iter().zip(squares(ui.available_rect_before_wrap(), 7))
        {
            self.slot(ui, place, Some(button));
            ui.advance_cursor_after_rect(place);
        }
        let room = ui.available_rect_before_wrap();
        let rows = subject.figures.len().div_ceil(2).max(3).min(subject.figures.len());
        let (left, right) = room.split_left_right_at_fraction(if rows < subject.figures.len() {
            0.58
        } else {
            1.0
        });
        for (column, figures) in [left, right].into_iter().zip(subject.figures.chunks(rows.max(1)))
        {
            for (row, (name, value)) in figures.iter().enumerate() {
                let line =
                    column.translate(vec2(0.0, 3.0 + row as f32 * 17.0)).shrink2(vec2(4.0, 0.0));
                for (text, corner, ink) in
                    [(name, Align2::LEFT_TOP, theme.faint), (value, Align2::RIGHT_TOP, theme.text)]
                {
                    ui.painter().text(
                        corner.pos_in_rect(&line),
                        corner,
                        text,
                        Theme::lettering(13.0),
                        ink,
                    );
                }
            }
        }
        let strip = ui.clip_rect().with_min_y(ui.clip_rect().bottom() - MARK);
        let places = squares(strip, (strip.width() / (MARK + GAP)).ceil() as usize);
        subject.marks.iter().zip(places).for_each(|(mark, at)| self.slot(ui, at, Some(mark)));
    }

    /// Down the left of the map, each over its health and mana. Returns what they leave of `view`.
    pub(super) fn heroes(&mut self, ctx: &Context, hud: &Hud, view: Rect) -> Rect {
        let mut rect = Rect::from_min_size(view.min + vec2(4.0, 4.0), Vec2::splat(HERO));
        for hero in &hud.heroes {
            let strip = Rect::from_min_size(rect.left_bottom(), vec2(HERO, 6.0));
            area(ctx, &hero.command, rect.union(strip), |ui| {
                self.slot(ui, rect, Some(hero));
                hero.mana.into_iter().for_each(|share| gauge(ui.painter(), strip, share, MANA));
            });
            rect = rect.translate(vec2(0.0, HERO + 10.0));
        }
        view.with_min_x(view.left() + if hud.heroes.is_empty() { 0.0 } else { HERO + 4.0 })
    }
}
