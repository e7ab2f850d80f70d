//! Marks over the map: diagnostics, and the pointers and selections of teammates.

use egui::{Align2, Color32, Context, FontId, LayerId, Pos2, Rect, Shape, Stroke, pos2, vec2};
use muster_view::face::Mark;

use crate::{Theme, theme::rgb, widgets::engrave};

pub fn paint(ctx: &Context, marks: &[Mark]) {
    let painter = ctx.layer_painter(LayerId::background());
    let point = |&[x, y]: &[f32; 2]| -> Pos2 { pos2(x, y) / ctx.pixels_per_point() };
    for mark in marks {
        match mark {
            Mark::Tint { from, to, colour } => {
                let rect = Rect::from_two_pos(point(from), point(to)).shrink(1.5);
                painter.rect_filled(rect, 0.0, rgb(*colour).gamma_multiply(0.25));
            }
            Mark::Arrow { from, to, colour } => {
                painter.arrow(point(from), point(to) - point(from), Stroke::new(1.5, rgb(*colour)));
            }
            Mark::Brackets { from, to, colour } => {
                let rect = Rect::from_two_pos(point(from), point(to));
                for corner in
                    [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()]
                {
                    let arm = (rect.center() - corner) * 0.4;
                    let path = vec![corner + vec2(arm.x, 0.0), corner, corner + vec2(0.0, arm.y)];
                    painter.line(path, Stroke::new(2.0, rgb(*colour)));
                }
            }
            Mark::Pointer { at, name, colour } => {
                let outline =
                    [(0.0, 0.0), (14.0, 12.0), (2.0, 18.0)].map(|it| point(at) + it.into());
                let rim = Stroke::new(1.0, Color32::BLACK);
                painter.add(Shape::convex_polygon(outline.into(), rgb(*colour), rim));
                let (below, font) = (outline[1] + vec2(2.0, 2.0), Theme::lettering(15.0));
                engrave(&painter, below, Align2::LEFT_TOP, name, font, rgb(*colour));
            }
            Mark::Note { at, text } => {
                let font = FontId::monospace(13.0);
                engrave(&painter, point(at), Align2::LEFT_TOP, text, font, Color32::WHITE);
            }
        }
    }
}
