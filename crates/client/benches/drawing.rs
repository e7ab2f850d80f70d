//! Processor time for a frame of 10,000 units with fog and health bars, beside the same scene as
//! plain Bevy sprites. It needs Linux and a display.
//!
//! The sprites have the easier job: they are spawned once and never change, while Muster builds
//! its scene from the simulation for every frame. The graphics driver's threads are not counted.
//! A software driver sends each frame to the display from the main thread, which is kernel time,
//! so the time outside the kernel is given too.

use std::{fs, sync::Arc};

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::Anchor;
use muster_client::{Options, Picture};
use muster_console::{Journal, Launch};
use muster_marches::Marches;
use muster_shell::{Boot, Cartridge, Shell};
use muster_view::art::CELL_PIXELS;

const WARM_UP: u32 = 10;
const FRAMES: u32 = 100;
const PLAIN: &str = "the same as plain sprites";
const LONG_LOG: &str = "with a 100,000-line log";
const TICKING: &str = "a tick in every frame";
const ORDERING: &str = "select, order and tick";

/// What is timed, and the console commands that lead to it.
const STAGES: [(&str, &str); 9] = [
    ("no scene at all", "r_norefresh 1"),
    ("an empty field", "r_norefresh 0; look 80 80"),
    ("10,000 units off screen", "look 256 256; spawn pikeman 10000; step 5; look 80 80"),
    ("10,000 units in view", "look 256 256; select army"),
    ("with the inspector", "inspector"),
    (LONG_LOG, "inspector; toggleconsole"),
    (ORDERING, "toggleconsole"),
    (TICKING, "order hold; step 5"),
    (PLAIN, "r_norefresh 1"),
];

fn main() -> anyhow::Result<()> {
    let open = |_: &str, _| Ok((Arc::new(Marches::shipped()) as _, Vec::new()));
    let cartridge = Cartridge { id: Marches::ID.into(), mods: Vec::new(), open };
    let size = std::env::var("MUSTER_BENCH_WINDOW").unwrap_or("1600x1000".into());
    let launch = Launch { commands: Vec::new(), options: vec![("vid_mode".into(), size)] };
    let journal = Journal::default();
    let mut shell = Shell::new(Boot { cartridge, launch, journal, traceless: true })?;
    shell.console.submit_text(
        "sv_cheats 1; vid_vsync 0; camera_max_distance 256; battle 2; reveal; step; zoom 0.25",
    );
    let mut app = muster_client::app(shell, Options { screenshot: None, sound: false })?;
    app.add_plugins(bevy::text::TextPlugin);
    app.add_plugins((bevy::sprite::SpritePlugin, bevy::sprite_render::SpriteRenderPlugin));
    app.add_systems(PostUpdate, conduct).run();
    Ok(())
}

fn conduct(world: &mut World, mut frame: Local<u32>, mut began: Local<Vec2>) {
    if world.resource::<Picture>().art.is_none() {
        return;
    }
    // `r_norefresh` is only to stop the making of scenes.
    world.query::<&mut Camera>().iter_mut(world).for_each(|mut camera| camera.is_active = true);
    let period = WARM_UP + FRAMES + 1;
    let Some(&(name, commands)) = STAGES.get((*frame / period) as usize) else {
        world.write_message(AppExit::Success);
        return;
    };
    match *frame % period {
        0 => {
            world.non_send_mut::<Shell>().console.submit_text(commands);
            if name == PLAIN {
                become_plain(world);
            } else if name == LONG_LOG {
                let console = &mut world.non_send_mut::<Shell>().into_inner().console;
                (0..100_000).for_each(|line| console.print(format!("line {line} of a long log")));
            }
        }
        WARM_UP => *began = processor_ms(),
        last if last == period - 1 => {
            let counts = world.resource::<Picture>().describe().unwrap_or_default();
            let [all, user] = ((processor_ms() - *began) / FRAMES as f32).to_array();
            println!("{all:5.1} ms, {user:5.1} user  {name:26} {}", counts.replace('\n', ", "));
        }
        _ => {}
    }
    let repeated = match name {
        TICKING => "step",
        ORDERING if frame.is_multiple_of(2) => "select none; select army; order move 250 250; step",
        ORDERING => "select none; select army; order move 260 260; step",
        _ => "",
    };
    world.non_send_mut::<Shell>().console.submit_text(repeated);
    *frame += 1;
}

/// Of the main thread and Bevy's pools: all of it, and the part outside the kernel.
fn processor_ms() -> Vec2 {
    let threads = fs::read_dir("/proc/self/task").expect("this is Linux").flatten();
    let times = threads.filter_map(|thread| {
        let read = |file| fs::read_to_string(thread.path().join(file)).ok();
        let main = thread.file_name().to_str()? == std::process::id().to_string();
        let counted = main || read("comm")?.contains("Task Po");
        let nanoseconds: f32 = read("schedstat")?.split(' ').next()?.parse().ok()?;
        let user_hundredths: f32 =
            read("stat")?.rsplit_once(") ")?.1.split(' ').nth(11)?.parse().ok()?;
        counted.then_some(Vec2::new(nanoseconds / 1e6, user_hundredths * 10.0))
    });
    times.sum()
}

/// Spawns an entity for each sprite and mark of the scene, all on one texture and in one palette.
fn become_plain(world: &mut World) {
    let picture = world.resource::<Picture>();
    let (Some(scene), Some(art)) = (picture.scene.clone(), picture.art.clone()) else { return };
    let colours = art.atlas.indices().iter().flat_map(|&index| {
        let [red, green, blue] = art.palettes[1].by_index[usize::from(index)];
        [red, green, blue, if index == 0 { 0 } else { u8::MAX }]
    });
    let atlas = upload(world, art.atlas.size(), colours.collect());
    let area = scene.fog.area;
    let shade = scene.fog.light.iter().flat_map(|[_, seen]| [0, 0, 0, !seen / 2]).collect();
    let fog = upload(world, [area.width(), area.height()].map(|side| side as u32), shade);

    let figure = |sprite: &muster_view::scene::Sprite| {
        let slot = art.atlas.slot(sprite.sheet, sprite.frame)?;
        let [place, size, inset] = [slot.place, slot.size, slot.inset].map(|it| it.map(f32::from));
        let rect = Some(Rect::from_corners(place.into(), Vec2::from(place) + Vec2::from(size)));
        let corner = IVec2::from(sprite.corner).as_vec2() + Vec2::from(inset);
        Some((corner, Sprite { rect, ..Sprite::from_image(atlas.clone()) }))
    };
    let mark = |mark: &muster_view::scene::Mark| {
        let (size, [red, green, blue, alpha]) =
            (Vec2::from(mark.to) - Vec2::from(mark.from), mark.colour);
        (Vec2::from(mark.from), Sprite::from_color(Color::srgba_u8(red, green, blue, alpha), size))
    };
    let pixels = |x: i32, y: i32| IVec2::new(x, y).as_vec2() * CELL_PIXELS as f32;
    let custom_size = Some(pixels(area.width(), area.height()));
    let layers = (scene.ground.iter().filter_map(figure))
        .chain(scene.underfoot.iter().map(mark))
        .chain(scene.bodies.iter().filter_map(figure))
        .chain([(
            pixels(area.min.x, area.min.y),
            Sprite { custom_size, ..Sprite::from_image(fog) },
        )])
        .chain(scene.overlay.iter().map(mark));
    let lens = scene.lens;
    let entities = layers.enumerate().map(|(depth, (corner, sprite))| {
        let at = (corner - Vec2::from(lens.origin)) * lens.zoom - Vec2::from(lens.size) / 2.0;
        let place = Transform::from_xyz(at.x, -at.y, depth as f32 / 1000.0);
        (sprite, Anchor::TOP_LEFT, place.with_scale(Vec3::new(lens.zoom, lens.zoom, 1.0)))
    });
    world.spawn_batch(entities.collect::<Vec<_>>());
}

fn upload(world: &mut World, [width, height]: [u32; 2], rgba: Vec<u8>) -> Handle<Image> {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all());
    world.add_asset(Image::new(size, TextureDimension::D2, rgba, format, usage))
}
