//! The viewer's window: files on the left, facts on the right, and the open file between them.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Key, Panel, ScrollArea, Sense, Ui, UiBuilder};
use muster_stage::Marionette;

use super::browser::{Browser, Open};
use super::studio::Studio;
use super::{Viewer, flat};

pub fn show(
    mut contexts: EguiContexts,
    (mut browser, mut studio): (ResMut<Browser>, ResMut<Studio>),
    (viewer, time): (Res<Viewer>, Res<Time>),
) -> Result {
    let egui = contexts.ctx_mut()?;
    let whole =
        UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(egui.viewport_rect());
    let mut ui = Ui::new(egui.clone(), "viewer".into(), whole);
    if viewer.names.len() > 1 {
        Panel::left("files")
            .default_size(300.0)
            .show(&mut ui, |ui| list(ui, &mut browser, &viewer.names));
    }
    let Some(open) = &mut browser.open else {
        egui::CentralPanel::default().show(&mut ui, |ui| ui.label("Choose a file."));
        return Ok(());
    };
    open.seconds += viewer.step(&time, studio.paused);
    Panel::right("facts").default_size(240.0).show(&mut ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            facts(ui, open);
            direct(ui, &mut studio);
        });
    });
    egui::CentralPanel::default().show(&mut ui, |ui| match studio.model {
        Some(_) => model(ui, &mut studio),
        None => flat::show(ui, open, &viewer.palette, &mut studio.paused),
    });
    Ok(())
}

fn list(ui: &mut Ui, browser: &mut Browser, names: &[String]) {
    let filter = egui::TextEdit::singleline(&mut browser.filter).desired_width(f32::INFINITY);
    if ui.add(filter.hint_text("Filter")).changed() {
        browser.refilter(names);
    }
    ui.weak(format!("{} of {} files", browser.listed.len(), names.len()));
    let current = browser.open.as_ref().map(|open| &open.name);
    let pressed = |key| isize::from(ui.input(|input| input.key_pressed(key)));
    let (step, height) =
        (pressed(Key::ArrowDown) - pressed(Key::ArrowUp), ui.spacing().interact_size.y);
    let mut scroll = ScrollArea::vertical().auto_shrink(false);
    if step != 0 {
        let at = browser.listed.iter().position(|name| Some(name) == current);
        let next = at.map_or(0, |at| at.saturating_add_signed(step));
        let top =
            next as f32 * (height + ui.spacing().item_spacing.y) - ui.available_height() / 2.0;
        scroll = scroll.vertical_scroll_offset(top.max(0.0));
        browser.chosen = browser.listed.get(next).cloned();
    }
    scroll.show_rows(ui, height, browser.listed.len(), |ui, visible| {
        for name in &browser.listed[visible] {
            if ui.add(egui::Button::selectable(Some(name) == current, name).truncate()).clicked() {
                browser.chosen = Some(name.clone());
            }
        }
    });
}

fn facts(ui: &mut Ui, open: &Open) {
    ui.heading(muster_vfs::name::base(&open.name));
    let Some(facts) = open.asset.as_ref().map(|asset| asset.facts()) else { return };
    for (key, value) in facts.as_object().into_iter().flatten().filter(|fact| !fact.1.is_array()) {
        let text =
            value.as_str().map_or(value.to_string(), |text| text.replace(char::is_control, " "));
        ui.label(format!("{key}: {text}"));
    }
}

fn direct(ui: &mut Ui, studio: &mut Studio) {
    let Some(Marionette { puppet, .. }) = &mut studio.model else { return };
    ui.separator();
    ui.horizontal(|ui| {
        ui.toggle_value(&mut studio.paused, "Pause");
        // The team's colour is kept in gamma space, as the models' own are.
        let mut colour = studio.team.to_array().map(|level| (level * 255.0).round() as u8);
        ui.color_edit_button_srgb(&mut colour);
        studio.team = colour.map(|level| f32::from(level) / 255.0).into();
        ui.label("Team");
    });
    for (at, sequence) in puppet.rig().clone().model.sequences.iter().enumerate() {
        if ui.selectable_label(puppet.sequence() == at, sequence.name.text()).clicked() {
            puppet.play(at);
        }
    }
}

/// Dragging circles the model, and the wheel zooms.
fn model(ui: &mut Ui, studio: &mut Studio) {
    let picture = egui::Image::new((studio.easel.shown, ui.available_size())).sense(Sense::drag());
    let response = ui.add(picture);
    let (pixels, drag) =
        (response.rect.size() * ui.pixels_per_point(), response.drag_delta() / 150.0);
    studio.size = Vec2::new(pixels.x, pixels.y).as_uvec2().max(UVec2::ONE);
    studio.angles =
        Vec2::new(studio.angles.x - drag.x, (studio.angles.y + drag.y).clamp(-1.5, 1.5));
    if response.hovered() {
        let wheel = ui.input(|input| input.smooth_scroll_delta.y);
        studio.zoom = (studio.zoom * (wheel / 300.0).exp()).clamp(0.1, 20.0);
    }
}
