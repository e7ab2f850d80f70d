use egui::{Key, PointerButton, accesskit::Role};
use muster_map::Map;
use muster_math::{Cell, Grid};
use muster_view::face::*;
use muster_view::screen::Fact;

use super::*;

const HOST: &str = "screen back skirmish slot load save deletesave dismiss rebind rebindto \
    surrender mission briefing seek watch takeover pause";

fn open(screen: &str, arrange: impl FnOnce(&mut Face, &mut Console)) -> Rig {
    rig(HOST, |face, console| {
        face.screen = Some(screen.into());
        arrange(face, console);
    })
}

fn stored(names: &[&str]) -> Vec<Stored> {
    names.iter().map(|&name| Stored { name: name.into(), ..Stored::default() }).collect()
}

fn lobby() -> Lobby {
    let choices = |ids: &[&str]| {
        let choice =
            |id: &&str| Choice { id: (*id).into(), label: id.to_uppercase(), hint: "".into() };
        ids.iter().map(choice).collect()
    };
    let slot = |control: &str, team| Slot {
        control: control.into(),
        faction: "a".into(),
        colour: team,
        team,
    };
    let map = Map {
        name: "Field".into(),
        description: String::new(),
        climate: Default::default(),
        ground: Grid::filled(32, 16, Default::default()),
        starts: vec![Cell::new(1, 1), Cell::new(20, 9)],
        mines: Vec::new(),
    };
    Lobby {
        maps: vec![ListedMap { id: "isles".into(), name: "Isles".into(), ..ListedMap::default() }],
        chosen: Some(Ok(map.into())),
        controls: choices(&["you", "easy", "hard"]),
        factions: choices(&["a", "b"]),
        slots: vec![slot("you", 1), slot("easy", 2)],
        ..Lobby::default()
    }
}

#[test]
fn buttons_run_their_text_and_hide_when_they_do_not_apply() {
    let mut rig = open("main", |_, _| {});
    assert!(rig.query_by_label("Continue").is_none());
    assert_eq!(click(&mut rig, "Skirmish"), ["screen skirmish"]);
    rig.state_mut().face.facts.insert(Fact::HasSaves);
    settle(&mut rig);
    rig.get_by_label("Continue");
}

#[test]
fn a_grave_button_asks_first() {
    let mut rig = open("pause", |face, _| _ = face.facts.insert(Fact::Fighting));
    assert!(click(&mut rig, "Surrender").is_empty());
    assert!(click(&mut rig, "Cancel").is_empty());
    click(&mut rig, "Surrender");
    assert_eq!(click(&mut rig, "Surrender"), ["surrender"]);
}

#[test]
fn a_skirmish_is_set_up_and_started_unless_there_is_an_objection() {
    let mut rig = open("skirmish", |face, console| {
        console.cvars.add(Cvar::text("skirmish_map", "", ""));
        face.lobby = lobby();
    });
    click(&mut rig, "Isles");
    assert_eq!(rig.state().console.cvars.text("skirmish_map"), "isles");
    assert_eq!(pick(&mut rig, "EASY", 0, "HARD"), ["slot 2 control hard"]);
    assert_eq!(pick(&mut rig, "A", 1, "B"), ["slot 2 faction b"]);
    assert_eq!(click(&mut rig, "Start"), ["skirmish"]);
    rig.state_mut().face.lobby.objection = Some("Everyone is on one team".into());
    settle(&mut rig);
    assert!(click(&mut rig, "Start").is_empty());
}

#[test]
fn saves_are_loaded_and_deleted_by_their_exact_names() {
    let mut rig = open("load", |face, _| face.saves = stored(&["new", "a; quit"]));
    assert_eq!(click(&mut rig, "Load"), ["load new"]);
    click(&mut rig, "a; quit");
    assert!(click(&mut rig, "Delete").is_empty());
    assert_eq!(click(&mut rig, "Delete"), ["deletesave \"a; quit\""]);
}

#[test]
fn saving_suggests_a_name_and_asks_before_replacing() {
    let mut rig = open("save", |face, _| {
        face.saves = stored(&["Old"]);
        face.save_name = "Field".into();
    });
    assert_eq!(click(&mut rig, "Save"), ["save Field"]);
    click(&mut rig, "Old");
    assert!(click(&mut rig, "Save").is_empty());
    assert_eq!(click(&mut rig, "Replace"), ["save Old"]);
}

#[test]
fn typing_replaces_the_suggested_name_and_enter_saves() {
    let mut rig = open("save", |face, _| face.save_name = "Field".into());
    type_text(&mut rig, "Mine");
    assert_eq!(press(&mut rig, Key::Enter), ["save Mine"]);
}

#[test]
fn options_are_views_of_cvars() {
    let mut rig = open("options_game", |_, console| {
        console.cvars.add(Cvar::float("g_speed", 1.0, 0.25..=4.0, ""));
    });
    pick(&mut rig, "Normal", 0, "Faster");
    rig.get_by_role(Role::TextInput).focus();
    settle(&mut rig);
    type_text(&mut rig, " 2");
    assert_eq!(rig.state().console.cvars.text("name"), "Player");
    press(&mut rig, Key::Enter);
    let cvars = &rig.state().console.cvars;
    assert_eq!([cvars.text("g_speed"), cvars.text("name")], ["2", "Player 2"]);
    assert_eq!(click(&mut rig, "Video"), ["screen options_video"]);
}

#[test]
fn the_key_editor_changes_and_removes_binds_even_unlisted_ones() {
    let mut rig = open("options_keys", |_, console| console.type_line("bind F3 \"echo mine\""));
    rig.get_by_label("F3").scroll_to_me();
    settle(&mut rig);
    assert_eq!(click(&mut rig, "F3"), ["rebind \"echo mine\" F3"]);
    rig.get_by_label("F3").click_secondary();
    settle(&mut rig);
    assert_eq!(rig.state().console.binds.iter().count(), 0);

    rig.state_mut().face.rebinding = true;
    settle(&mut rig);
    rig.get_by_label("New key").click_button(PointerButton::Middle);
    assert_eq!(settle(&mut rig), ["rebindto MOUSE3"]);
}

#[test]
fn a_mission_is_briefed_and_begun_unless_it_is_locked() {
    let mission = |id: &str, chosen, locked| {
        let (id, title) = (id.into(), id.into());
        Mission { id, title, won: false, locked, playable: true, chosen }
    };
    let campaign = |id: &str| Campaign { title: id.into(), next: format!("{id}1"), shown: false };
    let mut rig = open("missions", |face, _| {
        face.campaigns = vec![campaign("x"), campaign("y")];
        face.missions =
            vec![mission("a", false, false), mission("b", true, false), mission("c", false, true)];
        face.briefing.passages = vec![Passage { speaker: None, text: "Win b".into() }];
    });
    rig.get_by_label("Win b");
    assert_eq!(click(&mut rig, "a"), ["briefing a"]);
    assert!(click(&mut rig, "c").is_empty());
    assert_eq!(click(&mut rig, "y"), ["briefing y1"]);
    assert_eq!(click(&mut rig, "Begin"), ["mission b"]);
}

#[test]
fn an_alert_blocks_the_screen_until_it_is_dismissed() {
    let mut rig = open("main", |face, _| face.alert = Some("a.save: cut short".into()));
    rig.get_by_label("a.save: cut short");
    assert!(click(&mut rig, "Skirmish").is_empty());
    assert_eq!(click(&mut rig, "OK"), ["dismiss"]);
}

#[test]
fn the_replay_bar_seeks_and_takes_over_a_chosen_player() {
    let mut rig = rig(HOST, |face, _| {
        let players = vec![("Ann".into(), 0)];
        face.timeline = Some(Timeline { last_second: 100, players, ..Timeline::default() });
    });
    rig.get_by_role(Role::Slider).click();
    assert_eq!(settle(&mut rig), ["seek 50"]);
    assert!(click(&mut rig, "Take over from here").is_empty());
    assert_eq!(pick(&mut rig, "No fog", 0, "Ann"), ["watch 1"]);
    rig.state_mut().face.timeline.as_mut().unwrap().viewer = Some(0);
    settle(&mut rig);
    assert_eq!(click(&mut rig, "Take over from here"), ["takeover"]);
}

#[test]
fn every_screen_keeps_its_way_out_in_view_at_every_scale() {
    let standing = Standing {
        figures: vec![0],
        curves: vec![vec![0, u32::MAX.into()]],
        ..Standing::default()
    };
    let mut rig = open("main", |face, _| {
        face.lobby = lobby();
        let names = vec!["Kills".to_owned()];
        face.report = Some(Report {
            columns: names.clone(),
            graphs: names,
            standings: vec![standing; 8],
            ..Report::default()
        });
    });
    for size in [[1280.0, 720.0], [853.0, 480.0], [640.0, 360.0]] {
        rig.set_size(size.into());
        for (name, screen) in rig.state().face.screens.screens.clone() {
            rig.state_mut().face.screen = Some(name.clone());
            settle(&mut rig);
            if !screen.footer.is_empty() {
                let way_out = if name == "briefing" { "Continue" } else { "Back" };
                assert_eq!(click(&mut rig, way_out), ["back"], "{name} at {size:?}");
            }
        }
    }
}

#[test]
fn in_play_tab_and_space_press_nothing() {
    let mut rig = rig(HOST, |face, _| face.timeline = Some(Timeline::default()));
    assert!([Key::Tab, Key::Space].map(|key| press(&mut rig, key)).concat().is_empty());
}

#[test]
fn a_skin_with_a_damaged_font_is_refused_by_name() {
    for damaged in [&b""[..], b"no font, but long enough", b"\0\x01\0\0\0\x09 cut short"] {
        let assets: Assets = Arc::new(move |path| match path.ends_with(".ttf") {
            true => Ok(damaged.into()),
            false => assets()(path),
        });
        let look = Arc::new(Look::new(assets, Default::default()));
        let refusal = Interface::new(&egui::Context::default(), &look).err().unwrap();
        assert!(refusal.contains(".ttf: not a TrueType"), "{refusal}");
    }
}

#[test]
fn a_picture_that_no_device_need_hold_is_left_out() {
    let strip = |width: &str| image::RgbaImage::new(width.parse().unwrap(), 1);
    let assets: Assets = Arc::new(move |width| Ok(muster_formats::encode::png(&strip(width))));
    let look = Arc::new(Look::new(assets, Default::default()));
    let pictures = crate::pictures::Pictures::new(&egui::Context::default(), look);
    assert_eq!(["2000", "8193"].map(|it| pictures.file(it).is_some()), [true, false]);
}
