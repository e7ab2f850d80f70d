//! What units do unasked, and what the game must end because no script does.

use muster_mechanics::{Hold, Terrain};

use super::*;
use crate::sprite::{Sprites, animation};

pub(super) fn body(field: &Field, id: SimId) -> &crate::sprite::Sprite {
    &field.world().resource::<Sprites>().of(id).unwrap().body
}

#[test]
fn some_heroes_are_born_with_their_kinds_speed_upgrade() {
    // `update_unit_speed_upgrades`: a zealot's 4 pixels a frame become 6.
    let (mut field, runners) = plan().place([(ZEALOT, US, 40, 100), (FENIX_ZEALOT, US, 40, 300)]);
    runners.iter().for_each(|&id| field.order(id, Order::Move(field.at(id) + px(800, 0))));
    field.run(30);
    let before = runners.map(|id| field.at(id).x);
    field.run(40);
    assert_eq!(
        [0, 1].map(|it| (field.at(runners[it]).x - before[it] + 20 * PIXEL) / (40 * PIXEL)),
        [4, 6]
    );
}

#[test]
fn a_cloaked_ghost_fires_only_when_told() {
    // `unit_target_acquisition_range`.
    let cloaked = Properties { cloaked: Some(true), ..Properties::default() };
    let (mut field, [ghost, _]) =
        plan().with(0, cloaked).place([(GHOST, US, 100, 100), (ULTRALISK, THEM, 200, 100)]);
    field.run(60);
    assert!(field.shots(ghost).is_empty());
    field.order(ghost, Order::Hold);
    field.until(60, |it| !it.shots(ghost).is_empty());
}

#[test]
fn a_medic_stops_once_its_patient_is_whole() {
    let (mut field, [marine, medic]) =
        plan().at_health(0, 30).place([(MARINE, US, 100, 100), (MEDIC, US, 124, 100)]);
    field.until(60, |it| body(it, medic).animation() == animation::SPECIAL_1);
    field.until(100, |it| it.health(marine) > 36);
    field.run(3);
    assert_eq!(body(&field, medic).animation(), animation::WALK_TO_IDLE);
}

#[test]
fn a_warp_flash_ends_although_its_script_never_does() {
    // As in the retail table, the overlay gets the flash's draw function and an endless script.
    const FLASH: usize = 391;
    let mut images = mock::files().read("arr/images.dat").unwrap();
    images[8 * 999 + FLASH] = crate::tables::draw::WARP_FLASH;
    images[10 * 999 + 4 * FLASH..][..2].copy_from_slice(&361_u16.to_le_bytes());
    let files = mock::patched(&[("arr/images.dat", images)]);
    let game = Box::leak(Box::new(Starcraft::over(files).unwrap()));
    let (mut field, [probe]) = Plan { game, ..plan() }.place([(PROBE, US, 200, 200)]);
    field.try_build(probe, PYLON, 7, 6).unwrap();
    field.until(600, |it| it.finished(PYLON) == 1);
    let pylon = field.all(PYLON)[0];
    let faded = |it: &Field| body(it, pylon).images.iter().all(|image| image.kind != FLASH as u16);
    assert_eq!(field.until(100, faded), 20 + 48);
}

#[test]
fn creep_is_an_ellipse_that_shrinks_once_its_source_has_fallen() {
    let (mut field, [colony]) = plan().at_health(0, 1).place([(CREEP_COLONY, THEM, 448, 320)]);
    let extent = |field: &Field| {
        let tiles = field.world().resource::<Terrain>().tiles();
        let count = |cell: fn(i32) -> Cell| {
            (0..28).filter(|&it| tiles.get(cell(it)).is_some_and(|tile| tile.covered())).count()
        };
        [count(|x| Cell::new(x, 10)), count(|y| Cell::new(14, y))]
    };
    // `spread_creep`: 320 pixels to each side, and 200 up and down.
    assert_eq!(extent(&field), [20, 12]);
    let spawn = Cheat::Spawn { unit: Unit { kind: WRAITH, owner: US }, at: px(448, 250), count: 1 };
    field.twins.submit(Command { owner: US, action: Action::Cheat(spawn) });
    field.until(200, |it| !it.alive(colony));
    assert_eq!(extent(&field), [20, 12]);
    let ebb = field.until(2100, |it| extent(it) == [0, 0]);
    assert!(ebb > 1700 && field.all(MAP_REVEALER).is_empty(), "{ebb}");
}

#[test]
fn a_computer_builds_and_mans_a_bunker_and_breeds_lurkers() {
    let hard =
        || Plan { control: "hard".parse().unwrap(), map: mock::Scenario::flat(48, 40), ..plan() };
    let far = (SUPPLY_DEPOT, THEM, 1456, 1184);
    let (mut field, _) = hard().in_fog().place::<12>(std::array::from_fn(|place| match place {
        0 => far,
        1 => (COMMAND_CENTER, US, 320, 304),
        2 => (BARRACKS, US, 128, 112),
        3 => (MINERAL_FIELD_1, NOBODY, 96, 304),
        4 | 5 => (SCV, US, 200, 280 + 8 * place as i32),
        _ => (MARINE, US, 30 * place as i32, 420),
    }));
    let manned = |it: &Field| {
        it.all(BUNKER)
            .iter()
            .any(|&id| it.world().unit::<Hold>(id).is_some_and(|it| it.passengers.len() == 4))
    };
    field.until(2400, manned);

    let (mut field, _) = hard().in_fog().place::<10>(std::array::from_fn(|place| match place {
        0 => far,
        1 => (LAIR, US, 320, 304),
        2 => (HYDRALISK_DEN, US, 336, 160),
        3 | 4 => (OVERLORD, US, 200, 200),
        _ => (HYDRALISK, US, 40 * place as i32, 420),
    }));
    field.until(3200, |it| !it.all(LURKER_EGG).is_empty());
}

#[test]
fn an_egg_opens_before_its_time_is_up_and_one_picture_shows_both_twins() {
    let (mut field, [hatchery, _]) =
        plan().place([(HATCHERY, US, 448, 208), (SPAWNING_POOL, US, 272, 192)]);
    field.run(2);
    let egg = field.all(LARVA)[0];
    field.make(hatchery, Item::Unit(ZERGLING));
    field.until(420, |it| body(it, egg).animation() == animation::SPECIAL_1);
    // `order_ZergUnitMorph` waits for the signal that the retail script gives after 17 frames.
    assert_eq!(field.until(30, |it| it.all(ZERGLING).len() == 2), 16);
    let shown = |it: &Field| {
        it.all(ZERGLING).into_iter().filter(|&id| !body(it, id).main().unwrap().hidden).count()
    };
    assert_eq!(shown(&field), 1);
    field.until(20, |it| shown(it) == 2);
}

#[test]
fn the_geyser_shows_under_an_assimilator_until_that_has_warped_in() {
    let (mut field, [probe, _]) =
        plan().place([(PROBE, US, 200, 200), (VESPENE_GEYSER, NOBODY, 320, 192)]);
    field.try_build(probe, ASSIMILATOR, 8, 5).unwrap();
    field.until(100, |it| !it.all(ASSIMILATOR).is_empty());
    let site = field.all(ASSIMILATOR)[0];
    // `order_PlaceProtossBuilding`.
    let steams = |it: &Field| body(it, site).images.iter().any(|image| image.kind == 344);
    assert!(field.until(700, |it| !steams(it)) > 590 && field.finished(ASSIMILATOR) == 1);
}

#[test]
fn soldiers_leave_larvae_for_the_hatchery_unless_they_are_told() {
    let (mut field, [marine, hatchery]) =
        plan().place([(MARINE, US, 420, 400), (HATCHERY, THEM, 448, 208)]);
    field.run(3);
    let larva = field.all(LARVA)[0];
    field.order(marine, Order::AttackMove(px(420, 100)));
    field.until(100, |it| it.wounds(hatchery) > 0);
    assert!(field.get::<Health>(larva).hurt.is_none());
    field.order(marine, Order::Attack(larva));
    field.until(100, |it| it.get::<Health>(larva).hurt.is_some());
}
