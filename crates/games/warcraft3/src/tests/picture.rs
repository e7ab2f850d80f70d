//! What is seen and heard of the land, of units, and of what scripts show.

use std::time::Duration;

use glam::Vec2;
use muster_runtime::Game;
use muster_stage::{Footing, Soundtrack};
use muster_view::diorama::Level;
use muster_view::sound::{Cue, Sounds};

use super::{desk::*, script::scripted, *};
use crate::{daylight, mock::sheets::sylk, world};

/// A river between a meadow and high ground with a ramp.
fn valley() -> Sketch {
    let row = |number| {
        if (6..10).contains(&number) {
            r"^^^^\\//....~~~~........"
        } else {
            "^^^^^^......~~~~........"
        }
    };
    Sketch { rows: (0..16).map(|it| row(it).into()).collect(), ..Sketch::flat(24, 16) }
}

#[test]
fn units_walk_up_a_ramp_and_over_a_bridge() {
    let map = Sketch { scenery: vec![("LT02", [1728, 512])], ..valley() };
    let look = FURNISHED.look(Some(furnished().on(map).open().unwrap().world())).unwrap();
    let height =
        |x, y: f32, level| look.scenery.diorama().unwrap().height(Vec2::new(x, y - 2048.0), level);
    let [head, middle, foot] = [600.0, 768.0, 900.0].map(|x| height(x, 1024.0, Level::Footing));
    assert_eq!([head, middle, foot], [128.0, 64.0, 0.0]);
    let [bed, water] = [Level::Footing, Level::Top].map(|it| height(1728.0, 1500.0, it));
    assert!(bed < water - 50.0, "{bed} {water}");
    assert!(height(1728.0, 512.0, Level::Footing) > water);
}

#[test]
fn a_cliff_takes_the_model_that_is_named_for_its_corners() {
    let triangles = |name: &str| {
        let model = FURNISHED.files().read("StandIns/goldmine.mdx").unwrap();
        let imports = vec![(format!("Doodads\\Terrain\\Cliffs\\{name}.mdx"), model)];
        let mut desk = Desk::at(furnished().on(Sketch { imports, ..valley() }).place([]).0);
        desk.seat.look_at(desk.field.pos(700, 1500).cell());
        let ground = desk.picture().draws.into_iter().filter(|it| it.footing() == Footing::Ground);
        ground.map(|it| it.indices.len()).sum::<usize>()
    };
    // This one is high in the west, and the other in the east.
    assert!(triangles("CliffsBAAB0") > triangles("CliffsABBA0"));
}

#[test]
fn night_is_darker_and_a_fallen_gate_casts_no_shadow() {
    let scene = |hour: i64, falls: bool| {
        let map = Sketch { scenery: vec![("LTg1", [1500, 1000])], ..Sketch::flat(24, 16) };
        let (field, []) = furnished().on(map).stage([], |world, []| {
            world.resource_mut::<daylight::Clock>().now = hour * daylight::HOUR;
            falls.then(|| world::fell(world, 0));
        });
        let mut desk = Desk::at(field);
        desk.seat.look_at(desk.field.pos(1500, 1000).cell());
        let picture = desk.picture();
        let has_shadow = picture.draws.iter().any(|it| it.footing() == Footing::Shadow);
        ((picture.light.direct + picture.light.ambient).x, has_shadow)
    };
    let (noon, night) = (scene(12, false), scene(0, true));
    assert!(night.0 < noon.0 * 0.6);
    assert_eq!((noon.1, night.1), (true, false));
}

#[test]
fn voices_weapons_and_music_come_from_the_sheets_or_else_from_stand_ins() {
    let heard = |imports| {
        let units = [("hfoo", US, 1000, 1000), ("ogru", THEM, 1100, 1000)];
        let mut desk =
            Desk::at(furnished().on(Sketch { imports, ..Sketch::flat(24, 16) }).place(units).0);
        let assets = desk.seat.style().assets.clone();
        let mut track = Soundtrack::new(&assets).unwrap();
        track.answer(&Cue::Select("hfoo".into()));
        for _ in 0..30 {
            desk.wait(1);
            track.hear(desk.field.world(), US, desk.seat.lens());
        }
        let mut files = track.music(Some((desk.field.world(), US))).to_vec();
        files.extend(track.take_plays(Duration::ZERO).into_iter().map(|it| it.file));
        files.iter().for_each(|it| _ = assets(&format!("{}/{it}", Sounds::FOLDER)).unwrap());
        files
    };
    assert!(heard(Vec::new()).len() >= 3);

    let blow =
        format!("{}Flesh", FURNISHED.catalog().unwrap().unit(Id::of("hfoo")).text("weapType1"));
    let rows = [
        ["SoundName", "FileNames", "DirectoryBase"],
        ["FootmanWhat", "Yes.wav", "Units\\"],
        [&blow, "Hit.wav", "Units\\"],
    ];
    let imports = [
        ("UI\\SoundInfo\\UnitAckSounds.slk", sylk(rows.into_iter().map(Vec::from))),
        ("war3mapSkin.txt", "[CustomSkin]\nMusic_V1=Absent.mp3;Tune.mp3".into()),
    ];
    let sounds = ["Units\\Yes.wav", "Units\\Hit.wav", "Tune.mp3"].map(|it| (it, "-".into()));
    let imports =
        imports.into_iter().chain(sounds).map(|(name, text)| (name.into(), text.into_bytes()));
    assert_eq!(
        heard(imports.collect()),
        ["tune.mp3", "units/yes.wav", "units/hit.wav"].map(|it| format!("retail/{it}"))
    );
}

#[test]
fn a_script_cuts_and_then_pans_behind_black_bars_and_a_fade() {
    let scene = "Start: call ShowInterface(false, 0); call EnableUserControl(false); call SetCameraPosition(1000, 1000);
        call PanCameraToTimed(2000, 1000, 2); call SetCameraField(CAMERA_FIELD_ROTATION, 0, 0);
        call SetCineFilterTexture(\"Black_mask.blp\"); call SetCineFilterEndColor(0, 0, 0, 200);
        call SetCineFilterDuration(2); call DisplayCineFilter(true)";
    let plan = Plan { game: &FURNISHED, ..scripted(Sketch::flat(24, 16), &[scene]) };
    let mut desk = Desk::at(plan.open().unwrap());
    desk.wait(19);
    let (story, eye) = (desk.hud().story, desk.picture().eye);
    assert_eq!((story.letterbox, story.veil), (true, Some([0, 0, 0, 100])));
    let middle = eye.trace(eye.middle, |_| 0.0);
    assert!((middle.x - 1500.0).abs() < 30.0, "{middle}");
    // It looks east.
    assert!(eye.at.x < middle.x - 800.0 && (eye.at.y - middle.y).abs() < 1.0, "{}", eye.at);
}

#[test]
fn a_scripts_effect_lightning_and_text_show_until_they_are_destroyed() {
    let show = "Start: local effect e = AddSpecialEffect(\"Fire.mdl\", 1500, 1000); local texttag t = CreateTextTag();
        local lightning l = AddLightning(\"CLPB\", true, 1400, 900, 1700, 900); call FogEnable(false); call FogMaskEnable(false);
        call SetCameraPosition(1500, 1000); call SetTextTagText(t, \"Here\", 0.02); call SetTextTagPos(t, 1500, 1000, 0);
        call TriggerSleepAction(1); call DestroyEffect(e); call DestroyLightning(l); call DestroyTextTag(t)";
    let plan = Plan { game: &FURNISHED, ..scripted(Sketch::flat(24, 16), &[show]) };
    let mut desk = Desk::at(plan.open().unwrap());
    desk.wait(10);
    let (writings, during) = (desk.hud().writings, desk.picture().draws.len());
    assert_eq!(
        writings.iter().map(|it| (&*it.text, it.at[0].round())).collect::<Vec<_>>(),
        [("Here", 640.0)]
    );
    desk.wait(80);
    assert_eq!(desk.hud().writings, []);
    assert!(desk.picture().draws.len() + 3 <= during);
}

#[test]
fn a_script_changes_the_haze_the_weather_the_ground_and_the_music() {
    let air = "Start: call SetTerrainFogEx(0, 1000, 3000, 0, 0.5, 0.5, 1); call SetCameraPosition(1500, 1000);
        call FogEnable(false); call FogMaskEnable(false); call PlayMusic(\"Absent.mp3\"); call TriggerSleepAction(1);
        call EnableWeatherEffect(AddWeatherEffect(Rect(0, 0, 3000, 2000), 'SNhs'), true); call StopMusic(false);
        call SetTerrainType(1536, 1024, 'Ldrt', -1, 2, 1); call Say(I2S(GetTerrainType(1664, 1152) - 'Ldrt'))";
    let plan = Plan { game: &FURNISHED, ..scripted(Sketch::flat(24, 16), &[air]) };
    let mut desk = Desk::at(plan.open().unwrap());
    let before = desk.picture();
    assert_eq!(before.light.haze, Some(([0.5, 0.5, 1.0].into(), [1000.0, 3000.0])));
    assert_eq!(desk.seat.music(), None);
    desk.wait(30);
    let after = desk.picture();
    assert_eq!(desk.seat.music(), Some(&[][..]));
    assert_eq!(desk.hud().story.messages, [("0".into(), None)]);
    assert!(after.loose.indices.len() > before.loose.indices.len() + 1000);
    assert!(after.draws.len() > before.draws.len() + 1);
}
