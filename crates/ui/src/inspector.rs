//! The live inspector: cvars, the picked unit and tick times.

use egui::{
    CollapsingHeader, Color32, Context, Label, Order, Rect, RichText, ScrollArea, Sense, TextEdit,
    Ui, Window, ecolor::Hsva, vec2,
};
use muster_view::face::Inspection;
use muster_view::screen::Setting;

use crate::interface::Desk;

/// The room that it takes on the right, until it is moved.
pub const WIDTH: f32 = 420.0;

#[derive(Default)]
pub struct Memory {
    tab: Tab,
    search: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Cvars,
    Unit,
    Ticks,
}

impl Desk<'_> {
    pub fn inspector(&mut self, ctx: &Context) {
        let Some(inspection) = &self.face.inspection else { return };
        let mut open = true;
        let window = Window::new("Inspector").open(&mut open).order(Order::Foreground);
        let corner = ctx.content_rect().right_top() + vec2(8.0 - WIDTH, 44.0);
        window.default_pos(corner).default_size(vec2(WIDTH - 16.0, 520.0)).show(ctx, |ui| {
            if let Some(tick) = inspection.tick {
                self.stepper(ui, tick);
            }
            ui.horizontal(|ui| {
                for (tab, label) in
                    [(Tab::Cvars, "Cvars"), (Tab::Unit, "Unit"), (Tab::Ticks, "Ticks")]
                {
                    ui.selectable_value(&mut self.memory.inspector.tab, tab, label);
                }
            });
            ui.separator();
            match self.memory.inspector.tab {
                Tab::Cvars => self.cvar_table(ui),
                Tab::Unit => components(ui, inspection),
                Tab::Ticks => tick_graph(ui, inspection),
            }
        });
        if !open {
            self.console.submit(["inspector"]);
        }
    }

    fn stepper(&mut self, ui: &mut Ui, tick: u64) {
        ui.horizontal(|ui| {
            if ui.button(if self.face.paused { "Resume" } else { "Pause" }).clicked() {
                self.console.submit(["pause"]);
            }
            if ui.button("Step").clicked() {
                self.console.submit(["step"]);
            }
            ui.weak(format!("tick {tick}"));
        });
        self.setting(ui, &Setting::new("Overlay", "r_overlay"));
    }

    fn cvar_table(&mut self, ui: &mut Ui) {
        let search = TextEdit::singleline(&mut self.memory.inspector.search).hint_text("Search");
        ui.add(search.desired_width(f32::INFINITY));
        let search = self.memory.inspector.search.trim().to_lowercase();
        let cvars = self.console.cvars.iter();
        let found =
            cvars.filter(|c| c.name.contains(&search) || c.help.to_lowercase().contains(&search));
        let names: Vec<_> = found.map(|cvar| cvar.name.clone()).collect();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for cvar in names {
                self.setting(ui, &Setting::new(&cvar, &cvar));
            }
        });
    }
}

fn components(ui: &mut Ui, inspection: &Inspection) {
    if inspection.components.is_empty() {
        ui.weak("Click a unit on the map.");
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (name, value) in &inspection.components {
            CollapsingHeader::new(name).default_open(true).show(ui, |ui| {
                ui.add(Label::new(RichText::new(value).monospace()).wrap().selectable(true));
            });
        }
    });
}

/// One stacked bar for each tick, over the mean of each phase.
fn tick_graph(ui: &mut Ui, Inspection { phases, timings, .. }: &Inspection) {
    let ink = |phase: usize| Color32::from(Hsva::new(phase as f32 * 0.382 % 1.0, 0.7, 0.8, 1.0));
    let longest = timings.iter().map(|tick| tick.iter().sum()).fold(0.0, f32::max);
    ui.weak(format!("The longest of the last {} ticks took {longest:.2} ms", timings.len()));
    let (plot, _) = ui.allocate_exact_size(vec2(ui.available_width(), 110.0), Sense::hover());
    ui.painter().rect_filled(plot, 0.0, ui.visuals().extreme_bg_color);
    let bar = plot.width() / timings.len() as f32;
    for (index, tick) in timings.iter().enumerate() {
        let mut foot = plot.left_bottom() + vec2(index as f32 * bar, 0.0);
        for (phase, millis) in tick.iter().enumerate() {
            let head = foot - vec2(0.0, millis / longest.max(f32::EPSILON) * plot.height());
            ui.painter().rect_filled(
                Rect::from_two_pos(foot, head + vec2(bar, 0.0)),
                0.0,
                ink(phase),
            );
            foot = head;
        }
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for (phase, name) in phases.iter().enumerate() {
        let total: f32 = timings.iter().filter_map(|tick| tick.get(phase)).sum();
        let mean = total / timings.len().max(1) as f32;
        ui.label(RichText::new(format!("{name:12} {mean:7.3} ms")).monospace().color(ink(phase)));
    }
}
