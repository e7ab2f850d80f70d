//! What differs from one person's machine, and eyes, to the next.

use std::process::Command;

use super::{
    desktop::Desktop,
    game::Game,
    play::{LEFT, RIGHT},
};

/// In points.
const SIDEBAR: f32 = 240.0;

#[test]
fn p1_clicks_land_at_every_scale_and_the_zoom_stays() {
    let mut game = Game::start("1280x720");
    let zoom = game.status().text("zoom").to_owned();
    for scale in [1.0, 1.25, 1.5, 2.0] {
        game.ask(&format!("ui_scale {scale}; wait 4; look home"));
        assert_eq!(game.status().text("zoom"), zoom);
        let serf = game.unit("serf");
        game.click(LEFT, serf.pixel());
        assert_eq!(game.unit("serf").text("selected"), "1", "at {scale}");

        let edge = (SIDEBAR * scale) as i32;
        game.ask("order hold; step");
        game.click(RIGHT, [edge - 3, 400]);
        game.ask("step");
        assert_eq!(game.unit("serf").text("order"), "hold", "the HUD let a click through");
        game.click(RIGHT, [edge + 3, 100]);
        game.ask("step");
        assert_ne!(game.unit("serf").text("order"), "hold", "the HUD took the map's click");

        let view = game.status().text("view").to_owned();
        game.click(LEFT, [edge / 2, (60.0 * scale) as i32]);
        game.until("the minimap moves the view", |game| game.status().text("view") != view);
        game.ask("order stop; step; select none");
    }
}

#[test]
fn p2_keys_keep_their_places_on_azerty_and_cyrillic_layouts() {
    // X key codes, which name places.
    const CONTROL: u8 = 37;
    const FIRST_DIGIT: u8 = 10;
    const LEFT_OF_DIGITS: u8 = 49;
    const ENTER: u8 = 36;

    let mut game = Game::start("800x600");
    for (layout, digit, kind) in [("fr", FIRST_DIGIT, "serf"), ("ru", FIRST_DIGIT + 1, "hall")] {
        game.desktop.run(&format!("setxkbmap {layout}"));
        let pixel = game.unit(kind).pixel();
        game.click(LEFT, pixel);
        game.input(&format!("keydown {CONTROL} key {digit} keyup {CONTROL}"));
        game.ask("select none");
        assert_eq!(game.status().number("selected"), 0);
        game.input(&format!("key {digit}"));
        assert_eq!(game.unit(kind).text("selected"), "1", "on {layout}");

        // In the open console the digit is text: it runs as a line and recalls nothing.
        game.ask(r#"select none; alias & "echo typed"; alias 2 "echo typed""#);
        game.desktop.run(&format!("xdotool key {LEFT_OF_DIGITS}"));
        game.ask("wait 6");
        game.desktop.run(&format!("xdotool key {digit} key {ENTER}"));
        game.read_to("typed");
        game.desktop.run(&format!("xdotool key {LEFT_OF_DIGITS}"));
        game.ask("wait 6");
        game.input("mousemove 400 300");
        assert_eq!(game.status().number("selected"), 0);
    }
}

#[test]
fn p3_losing_the_focus_frees_the_pointer_and_the_keys_and_the_match_runs_on() {
    let mut game = Game::start("800x600");
    let escapes = |game: &mut Game| {
        let place =
            game.desktop.run("xdotool mousemove 1200 800 getmouselocation mousemove 400 300");
        game.ask("wait");
        place.starts_with("x:1200 ")
    };
    game.until("the pointer is kept in", |game| !escapes(game));

    game.ask(r#"alias +hold "echo held"; alias -hold "echo freed"; bind J +hold"#);
    game.desktop.run("xdotool keydown j");
    game.read_to("held");
    let root = game.desktop.run("xdotool search --maxdepth 0 --name .*");
    game.desktop.run(&format!("xdotool windowfocus {}", root.trim()));
    game.read_to("freed");
    game.until("the pointer is free", escapes);
    let tick = game.status().number("tick");
    game.until("the match runs on", |game| game.status().number("tick") > tick + 10);

    game.desktop.run("xdotool keyup j");
    game.focus();
    game.until("the pointer is kept in again", |game| !escapes(game));
}

#[test]
fn p4_with_no_display_or_no_graphics_driver_it_gives_advice() {
    let advice = |muster: &mut Command| {
        let output = muster.output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{error}");
        assert!(!error.contains("panicked"), "{error}");
        error
    };
    let desktop = Desktop::new();
    for arguments in ["--nosound", "--screenshot menu.png"] {
        assert!(advice(desktop.muster(arguments).env_remove("DISPLAY")).contains("--headless"));
        let no_driver = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, "absent.json"));
        assert!(advice(desktop.muster(arguments).envs(no_driver)).contains("mesa-vulkan-drivers"));
    }
}

#[test]
fn p5_one_key_paints_the_enemy_in_its_sides_colour() {
    let mut game = Game::start("800x600");
    game.ask("slot 2 colour 2; map greywater-ford; wait 2; spawn barracks 1 2; step 2; wait 30");
    let enemy_coloured = |game: &mut Game, name| {
        let picture = game.picture(name);
        let wanted = muster_view::scene::Side::Enemy.colour(true);
        picture.pixels().filter(|pixel| pixel.0 == wanted).count()
    };
    assert_eq!(enemy_coloured(&mut game, "teams.png"), 0);
    game.input("key F4");
    assert!(enemy_coloured(&mut game, "sides.png") > 20);
}

#[test]
fn a_screenshot_shows_the_map_at_the_size_asked_for_and_leaves_no_trace() {
    let desktop = Desktop::new();
    let arguments = "--screenshot base.png --map greywater-ford --at-tick 20 --window 800x600";
    assert!(desktop.muster(arguments).status().unwrap().success());
    let picture = image::open(desktop.sandbox.path("base.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (800, 600));
    let grass =
        picture.pixels().filter(|&&image::Rgb([red, green, _])| green > red.saturating_add(25));
    assert!(grass.count() > 800 * 600 / 5);
    assert!(!desktop.sandbox.path("home").exists());

    let output = desktop.muster("--screenshot base.png/menu.png").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("base.png/menu.png"));
}

#[test]
fn a_damaged_sprite_is_named_with_its_cause() {
    let desktop = Desktop::new();
    desktop.sandbox.write("home/marches/mods/torn/terrain/summer_props.grp", [9, 0, 32, 0, 32, 0]);
    let output = desktop.muster("--nosound --mod torn --map greywater-ford").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(error.ends_with("terrain/summer_props.grp: cut short in the frame table\n"), "{error}");
}
