//! Self, ally and enemy colours that colour-blind players can tell apart.

use glam::{Mat3, Vec3};
use muster_view::art::{Rgb, TEAM_FIRST};
use muster_view::scene::Side;

use super::*;

/// Normal sight, then complete protanopia, deuteranopia and tritanopia after Machado, Oliveira and
/// Fernandes (2009). Each row gives one channel, in linear light.
const SIGHTS: [[[f32; 3]; 3]; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
];

/// The least distance between two of the colours in any of those sights. Black to white is 1.73.
fn least_difference([own, ally, enemy]: [Rgb; 3]) -> f32 {
    let differences = SIGHTS.iter().flat_map(|rows| {
        let seen = |colour: Rgb| {
            let linear = (Vec3::from(colour.map(f32::from)) / 255.0).powf(2.2);
            let seen = Mat3::from_cols_array_2d(rows).transpose() * linear;
            seen.clamp(Vec3::ZERO, Vec3::ONE).powf(1.0 / 2.2)
        };
        [(own, ally), (own, enemy), (ally, enemy)].map(|(a, b)| seen(a).distance(seen(b)))
    });
    differences.fold(f32::MAX, f32::min)
}

#[test]
fn side_colours_stay_apart_in_every_kind_of_colour_blindness() {
    let sides = [Side::Own, Side::Ally, Side::Enemy];
    assert!(least_difference(sides.map(|side| side.colour(true))) > 0.6);
    assert!(least_difference(sides.map(|side| side.colour(false))) < 0.4);
}

#[test]
fn the_switch_repaints_units_by_their_side() {
    let mut play = Play::new();
    play.spawn(ME, "worker", 2, 2);
    play.spawn(FOE, "worker", 3, 3);
    let livery = |play: &mut Play| -> Vec<Rgb> {
        let shown = play.shown("worker");
        let palette =
            |it: &Shown| &play.stage.gallery().palettes[usize::from(it.sprite.paint.palette)];
        shown.iter().map(|it| palette(it).by_index[usize::from(TEAM_FIRST) + 5]).collect()
    };
    assert_eq!(livery(&mut play), [[9; 3]; 2]);
    play.stage.taste.side_colours = true;
    assert_eq!(livery(&mut play), [Side::Own.colour(true), Side::Enemy.colour(true)]);
}

#[test]
fn a_player_under_a_truce_is_ringed_as_a_neutral() {
    let mut play = Play::new();
    play.spawn(ME, "worker", 2, 2);
    play.outlook.selection = vec![play.spawn(FOE, "worker", 3, 3)];
    let is_ringed_as = |play: &mut Play, side: Side| {
        play.scene_at(1.0).underfoot.iter().any(|mark| mark.colour[..3] == side.colour(false))
    };
    assert!(is_ringed_as(&mut play, Side::Enemy));
    play.world.resource_mut::<Players>().make_truce(ME, FOE);
    assert!(is_ringed_as(&mut play, Side::Neutral));
}
