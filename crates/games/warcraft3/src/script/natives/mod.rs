//! The natives that need a world, a module for each subject.

mod air;
mod boards;
mod camera;
mod classes;
mod conduct;
mod destructables;
mod dialogs;
mod effects;
pub(super) mod game;
mod groups;
mod heroes;
mod items;
mod land;
mod lightning;
mod listening;
mod lobby;
mod music;
pub(super) mod order_names;
pub(super) mod orders;
mod places;
pub(super) mod players;
mod quests;
mod screen;
mod shops;
pub(super) mod sounds;
mod texts;
mod unit_changes;
pub(super) mod units;

use std::sync::LazyLock;

use bevy_ecs::world::World;
use muster_jass::{Call, Value};

use super::native::Native;

/// The mock's `common.j` is written from these, in this order, and saves name their scripts by a hash.
/// So to add or move a native is to refuse the saves and replays that were made with no install.
static ALL: LazyLock<Vec<Native>> = LazyLock::new(|| {
    let world = [destructables::ALL, game::ALL, land::ALL, lobby::ALL, places::ALL, players::ALL];
    let units = [
        classes::ALL,
        conduct::ALL,
        groups::ALL,
        heroes::ALL,
        items::ALL,
        orders::ALL,
        shops::ALL,
        unit_changes::ALL,
        units::ALL,
    ];
    let shown = [
        air::ALL,
        boards::ALL,
        camera::ALL,
        dialogs::ALL,
        effects::ALL,
        lightning::ALL,
        music::ALL,
        quests::ALL,
        screen::ALL,
        sounds::ALL,
        texts::ALL,
    ];
    [&world[..], &units, &shown, &[listening::ALL, listening::RESPONSES, sounds::WAITS]]
        .concat()
        .concat()
});

pub(super) fn all() -> &'static [Native] {
    &ALL
}

/// In the order in which the machine numbers them.
pub(super) fn names() -> &'static [&'static str] {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| ALL.iter().map(|it| it.name).collect());
    &NAMES
}

pub(super) fn call(native: usize, call: &mut Call, world: &mut World) -> Option<Value> {
    (ALL[native].run)(call, world)
}

fn bytes(values: [i32; 4]) -> [u8; 4] {
    values.map(|it| it.clamp(0, 255) as u8)
}
