use muster_view::scene::Lens;

use super::*;

/// In the middle of the map, where no rim is near.
fn afield() -> Rig {
    let mut rig = Rig::new();
    rig.run("look 64 64");
    rig
}

#[test]
fn it_opens_with_the_base_in_the_middle_of_what_the_hud_leaves() {
    let rig = Rig::new();
    assert_eq!(
        rig.seat.camera.to_window(pixels(Cell::new(20, 20).corner())),
        Vec2::new(760.0, 377.0)
    );
}

#[test]
fn arrows_scroll_as_far_at_any_frame_rate_and_stop_on_release() {
    let travelled = [10, 240].map(|rate| {
        let mut rig = afield();
        let from = rig.seat.camera.centre();
        rig.down("RIGHT");
        (0..rate).for_each(|_| rig.wait(1.0 / rate as f32));
        rig.up("RIGHT");
        rig.wait(0.2);
        (rig.seat.camera.centre() - from).round()
    });
    assert_eq!(travelled, [Vec2::new(1.6 * 720.0, 0.0); 2]);
}

#[test]
fn each_edge_and_corner_scrolls_its_way_and_the_pointer_shows_it() {
    let pushes = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let mut rig = afield();
    rig.pointing.over_ui = true;
    for (eighth, (x, y)) in (0..).zip(pushes) {
        rig.run("look 64 64");
        rig.point([639.5 * (1 + x) as f32, 359.5 * (1 + y) as f32]);
        rig.wait(0.1);
        assert_eq!(((rig.view().0 - 64).signum(), (rig.view().1 - 64).signum()), (x, y));
        assert_eq!(rig.seat.pointer(), Pointer::Scroll(eighth));
    }
    rig.run("camera_edge_scroll 0; look 64 64");
    rig.wait(0.1);
    assert_eq!(rig.view(), (64, 64));
    rig.run("camera_edge_scroll 1");
    rig.seat.point(Pointing { at: None, ..rig.pointing });
    rig.wait(0.1);
    assert_eq!(rig.view(), (64, 64));
}

#[test]
fn the_middle_button_drags_the_map_along() {
    let mut rig = afield();
    rig.run("zoom 2");
    rig.point([700.0, 300.0]);
    rig.down("MOUSE3");
    rig.point([700.0 - 256.0, 300.0 + 128.0]);
    rig.up("MOUSE3");
    rig.point([700.0, 300.0]);
    assert_eq!(rig.view(), (68, 62));
}

#[test]
fn the_wheel_zooms_about_the_pointer_in_whole_pixels_between_the_distances() {
    let mut rig = afield();
    rig.point([1000.0, 200.0]);
    let under = rig.seat.spot().unwrap();
    let zooms = ["MWHEELUP"; 5].into_iter().chain(["MWHEELDOWN"; 7]).map(|notch| {
        rig.tap(notch);
        let Lens { origin, zoom, .. } = rig.seat.lens();
        assert!(rig.seat.spot().unwrap().within(24, under));
        assert!(origin.iter().all(|it| (it * zoom - (it * zoom).round()).abs() < 0.01));
        zoom
    });
    assert_eq!(
        Vec::from_iter(zooms),
        [1.5, 2.0, 3.0, 4.0, 4.0, 3.0, 2.0, 1.5, 1.0, 0.75, 0.5, 0.5]
    );
    rig.run("camera_max_distance 22.5; zoom 0.1");
    assert_eq!(rig.seat.lens().zoom, 1.0);
    rig.run("camera_min_distance 11.25; zoom 50");
    assert_eq!(rig.seat.lens().zoom, 2.0);
}

#[test]
fn the_usual_zoom_grows_with_the_window() {
    let mut rig = afield();
    rig.tap("END");
    let zooms = [[1024.0, 600.0], [1920.0, 1080.0], [3840.0, 2160.0]].map(|window| {
        rig.seat.point(Pointing { window, ..rig.pointing });
        rig.seat.lens().zoom
    });
    assert_eq!(zooms, [1.0, 2.0, 4.0]);
}

#[test]
fn every_corner_of_the_map_can_be_seen_and_nothing_beyond() {
    let mut rig = Rig::new();
    rig.run("minimap select 0 0");
    assert_eq!(rig.seat.camera.view()[0], Vec2::ZERO);
    rig.run("minimap drag 500 500");
    assert_eq!(rig.seat.camera.view()[1], Vec2::splat(128.0 * 32.0));
    rig.run("minimap select 70.5 40.5");
    let [from, _, to, _] = rig.hud().minimap.view.map(Vec2::from);
    assert!(from.midpoint(to).distance(Vec2::new(70.5, 40.5)) < 0.1);
}

#[test]
fn keys_go_round_the_bases_and_to_bookmarks() {
    let mut rig = afield();
    rig.spawn(ME, "keep", (90, 30));
    rig.tap("CTRL+F6 HOME");
    assert_eq!(rig.view(), (20, 20));
    rig.tap("HOME");
    assert!(rig.view().0 > 88);
    rig.tap("HOME F7");
    assert_eq!(rig.view(), (20, 20));
    rig.tap("F6");
    assert_eq!(rig.view(), (64, 64));
}

#[test]
fn a_new_seat_resumes_the_view_the_groups_and_the_bookmarks() {
    let mut rig = afield();
    rig.run("select every serf; group assign 3; bookmark set 1; look 40 50");
    let habits = rig.seat.habits();
    rig.seat = Seat::new(&rig.world, Role::Player(ME), style());
    rig.seat.resume(habits);
    assert_eq!(rig.view(), (40, 50));
    rig.tap("3 F6");
    assert_eq!((rig.seat.selection(), rig.view()), (&rig.all(ME, "serf")[..], (64, 64)));
}
