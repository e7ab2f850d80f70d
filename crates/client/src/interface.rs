//! Hosts the egui interface, and adds the frame rate and the renderer's figures to it.

use anyhow::anyhow;
use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy::window::{CursorOptions, PrimaryWindow};
use bevy_egui::{
    EguiContext, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet,
    EguiPrimaryContextPass, egui,
};
use muster_shell::Shell;
use muster_ui::Interface;

use crate::draw::Picture;
use crate::pace::Exit;

/// The height for which the interface is laid out. It grows in quarters with a taller window.
const LAYOUT_HEIGHT: f32 = 720.0;

/// The viewer has this too.
pub fn host_egui(app: &mut App) {
    // Binding an array of textures costs a software renderer more than it saves any other.
    let egui = EguiPlugin { bindless_mode_array_size: None };
    app.add_plugins(egui)
        // Otherwise a new texture may reach the GPU a frame late, and a picture that changes blinks.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

pub fn plugin(app: &mut App) {
    app.add_plugins(host_egui)
        .add_systems(PreUpdate, keep_typing_in_order.after(EguiPreUpdateSet::ProcessInput))
        .add_systems(EguiPrimaryContextPass, (show_figures, show_interface).chain());
}

/// A widget looks for Enter and its like before it reads the frame's text, so in a slow frame they
/// would overtake what was typed first. They therefore wait for the next frame.
fn keep_typing_in_order(mut input: Single<&mut EguiInput>, mut waiting: Local<Vec<egui::Event>>) {
    use egui::Key::{ArrowDown, ArrowUp, Enter, Tab};
    waiting.append(&mut input.events);
    let typed = waiting.iter().position(|event| matches!(event, egui::Event::Text(_)));
    let overtakes = |&place: &usize| {
        matches!(
            waiting[place],
            egui::Event::Key { key: Enter | Tab | ArrowUp | ArrowDown, pressed: true, .. }
        )
    };
    let due =
        typed.and_then(|first| (first..waiting.len()).find(overtakes)).unwrap_or(waiting.len());
    input.events.extend(waiting.drain(..due));
}

pub fn show_interface(
    mut egui: Single<&mut EguiContext>,
    window: Single<(&Window, &mut CursorOptions), With<PrimaryWindow>>,
    mut shell: NonSendMut<Shell>,
    mut interface: Local<Option<Interface>>,
    mut exit: Exit,
) {
    let (egui, (window, cursor)) = (egui.get_mut(), window.into_inner());
    let roominess = (window.height() / LAYOUT_HEIGHT * 4.0).floor() / 4.0;
    egui.set_zoom_factor(shell.console.cvars.float("ui_scale") * roominess.max(1.0));
    let Some(interface) = &mut *interface else {
        match Interface::new(egui, shell.menu_look()) {
            Ok(made) => *interface = Some(made),
            Err(cause) => exit.with(Err(anyhow!(cause))),
        }
        return;
    };
    let look = shell.look().clone();
    let (face, console) = shell.face();
    interface.dress(egui, &look, face);
    interface.show(egui, face, console);

    let cvars = &shell.console.cvars;
    let own_pointer = cvars.text("r_cursor") == "game" && !cvars.bool("r_norefresh");
    let painted = own_pointer && interface.paint_cursor(egui, shell.pointer());
    cursor.map_unchanged(|cursor| &mut cursor.visible).set_if_neq(!painted);
}

/// Frames a second, counted over half a second so that the figure can be read.
#[derive(Default)]
struct FrameRate {
    frames: f32,
    seconds: f32,
    shown: f32,
}

fn show_figures(
    mut egui: Single<&mut EguiContext>,
    shell: NonSend<Shell>,
    picture: Res<Picture>,
    time: Res<Time<Real>>,
    mut rate: Local<FrameRate>,
) {
    let egui = egui.get_mut();
    if egui.current_pass_index() == 0 {
        rate.frames += 1.0;
        rate.seconds += time.delta_secs();
    }
    if rate.seconds >= 0.5 {
        *rate = FrameRate { shown: rate.frames / rate.seconds, ..default() };
    }

    let cvars = &shell.console.cvars;
    let fps = cvars.bool("scr_showfps").then(|| format!("{:.0} fps", rate.shown));
    let stats = cvars.bool("r_stats").then(|| picture.describe()).flatten();
    let lines: Vec<_> = fps.into_iter().chain(stats).collect();
    if !lines.is_empty() {
        let corner = egui.content_rect().right_top() + egui::vec2(-8.0, 48.0);
        egui.debug_painter().debug_text(
            corner,
            egui::Align2::RIGHT_TOP,
            egui::Color32::WHITE,
            lines.join("\n"),
        );
    }
}
