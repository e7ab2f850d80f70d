//! Keeps a stage for the open match, and gets a scene from it for each frame.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy_egui::EguiContext;
use muster_shell::Shell;
use muster_stage::{PORTRAIT_SIDE, Stage, Tableaux, Taste};

use crate::Step;
use crate::draw::{LoadedArt, Picture};
use crate::pace::Exit;
use crate::solid::{Easel, Exhibits};

#[derive(Resource)]
struct Show {
    session: u64,
    stage: Stage,
}

/// The moving portrait of the selection.
#[derive(Resource)]
struct Likeness(Easel);

pub fn plugin(app: &mut App) {
    let easel = Easel::new(app.world_mut(), PORTRAIT_SIDE);
    app.insert_resource(Likeness(easel));
    let staging = (follow_session, (make_scene, exhibit).chain().run_if(resource_exists::<Show>));
    app.add_systems(FixedPostUpdate, observe.run_if(resource_exists::<Show>))
        .add_systems(Update, staging.chain().in_set(Step::Stage));
}

fn observe(shell: NonSend<Shell>, mut show: ResMut<Show>) {
    if let Some(session) = shell.session().filter(|session| session.id == show.session) {
        show.stage.observe(session.current().world(), session.viewer());
    }
}

fn follow_session(
    shell: NonSend<Shell>,
    show: Option<Res<Show>>,
    device: Res<RenderDevice>,
    mut picture: ResMut<Picture>,
    mut commands: Commands,
    mut exit: Exit,
) {
    let Some(session) = shell.session() else {
        picture.art = None;
        return commands.remove_resource::<Show>();
    };
    if show.as_ref().is_some_and(|show| show.session == session.id) {
        return;
    }
    let staged = Stage::new(shell.look().clone(), session.current().world()).and_then(|stage| {
        // A jump in a replay keeps its art.
        if show.is_none_or(|show| !Arc::ptr_eq(show.stage.look(), stage.look())) {
            let largest = device.limits().max_texture_dimension_2d.try_into().unwrap_or(u16::MAX);
            let (atlas, palettes) = (stage.atlas(largest)?, stage.gallery().palettes.clone());
            picture.art = Some(Arc::new(LoadedArt { atlas, palettes }));
        }
        Ok(stage)
    });
    match staged {
        Ok(stage) => commands.insert_resource(Show { session: session.id, stage }),
        Err(cause) => exit.with(Err(anyhow::Error::msg(cause))),
    }
}

fn make_scene(
    shell: NonSend<Shell>,
    mut show: ResMut<Show>,
    mut picture: ResMut<Picture>,
    ticks: Res<Time<Fixed>>,
    time: Res<Time<Real>>,
) {
    let cvars = &shell.console.cvars;
    let drawn = shell.session().filter(|it| it.id == show.session && !cvars.bool("r_norefresh"));
    let Some((session, outlook)) = drawn.zip(shell.outlook()) else { return };
    show.stage.taste = Taste {
        shadows: cvars.bool("r_unit_shadows"),
        particles: cvars.bool("r_particles"),
        side_colours: cvars.bool("r_side_colours"),
    };
    let world = session.current().world();

    let fraction = session.tick_fraction().unwrap_or(ticks.overstep_fraction());
    picture.scene = Some(show.stage.scene(world, &outlook, fraction, time.delta_secs()));
}

fn exhibit(
    mut show: ResMut<Show>,
    mut exhibits: ResMut<Exhibits>,
    likeness: Res<Likeness>,
    mut egui: Single<&mut EguiContext>,
) {
    let Tableaux { main, portrait } = std::mem::take(&mut show.stage.tableaux);
    muster_ui::live::show_portrait(egui.get_mut(), portrait.as_ref().map(|_| likeness.0.shown));
    exhibits.0.extend(main.map(|it| (it, None)));
    exhibits.0.extend(portrait.map(|it| (it, Some(likeness.0.image.id()))));
}
