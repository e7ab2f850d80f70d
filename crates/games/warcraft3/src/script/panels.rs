//! Dialogs, timers and boards as the panels that the shared interface draws.

use bevy_ecs::prelude::*;
use muster_mechanics::{Owner, Players};
use muster_runtime::Request;
use muster_view::{
    face::clock,
    panel::{Panel, Row},
};

use super::{
    Shown, Words,
    run::Run,
    shown::{Board, BoardRow},
    sides::Sides,
};
use crate::{slots::Slots, space::TICKS};

pub(super) fn time_dialogs(run: &mut Run) {
    let now = run.now();
    for dialog in run.world.resource_mut::<Shown>().timers.values_mut() {
        dialog.seconds = match dialog.ends {
            Some(ends) => ends.saturating_sub(now).div_ceil(TICKS),
            None => run.vm.seconds_left(dialog.timer).ceil() as u32,
        };
    }
}

/// An onlooker reads over the first viewer's shoulder.
pub(super) fn eyes_of(world: &World, viewer: Owner) -> Owner {
    let (slots, viewers) = (world.resource::<Slots>(), &world.resource::<Sides>().viewers);
    let owners = || viewers.iter().map(|&slot| slots.owner(slot));
    owners().find(|&it| it == viewer).or(owners().next()).unwrap_or(viewer)
}

impl Shown {
    /// Whether something with this audience is for a viewer's eyes.
    pub fn reaches(world: &World, audience: muster_mechanics::Owners, viewer: Owner) -> bool {
        audience.contains(eyes_of(world, viewer))
    }

    pub fn lens(world: &World, viewer: Owner) -> Option<&super::Lens> {
        world.resource::<Shown>().lenses.get(&eyes_of(world, viewer))
    }

    pub(crate) fn requests(world: &World, viewer: Owner) -> Vec<Request> {
        let requests = world.resource::<Shown>().requests.iter();
        let eyes = eyes_of(world, viewer);
        let hearer = |it: &Request| if let Request::Sound(..) = it { eyes } else { viewer };
        requests.filter(|it| it.0.contains(hearer(&it.1))).map(|it| it.1.clone()).collect()
    }

    pub(crate) fn panels(world: &World, viewer: Owner) -> Vec<Panel> {
        let (shown, eyes) = (world.resource::<Shown>(), eyes_of(world, viewer));
        let read =
            |words: &Option<Words>| words.as_ref().map_or(String::new(), |it| it.read(world));
        let can_answer = world.resource::<Players>().get(viewer).is_some_and(|it| !it.defeated);
        let dialogs =
            shown.dialogs.values().filter(|it| can_answer && it.audience.contains(viewer));
        let dialogs = dialogs.map(|dialog| {
            let buttons = dialog.buttons.iter().map(|button| Row::Button {
                label: button.label.read(world),
                command: vec!["answer".into(), button.number.to_string()],
                hint: String::new(),
                enabled: true,
            });
            Panel { title: read(&dialog.message), rows: buttons.collect() }
        });
        let timers = shown.timers.values().filter(|it| it.audience.contains(eyes));
        let timers: Vec<_> =
            timers.map(|it| Row::Figure(read(&it.title), clock(it.seconds))).collect();
        let timers = (!timers.is_empty()).then(|| Panel { title: String::new(), rows: timers });
        let is_up = |it: &&Board| {
            it.audience.contains(eyes) && it.holders.is_none_or(|it| it.contains(eyes))
        };
        let boards = shown.boards.values().filter(is_up).map(|board| {
            let rows = board.rows.iter().filter(|_| !board.minimised.contains(eyes));
            let cell = |row: &BoardRow, column| read(&row.cells.get(&column).cloned());
            let cells = |row| (0..board.columns).map(|column| cell(row, column)).collect();
            let rows = match board.holders {
                Some(_) => rows.map(|it| Row::Figure(cell(it, 0), it.value.to_string())).collect(),
                None => vec![Row::Table(rows.map(cells).collect())],
            };
            Panel { title: read(&board.title), rows }
        });
        dialogs.chain(timers).chain(boards).collect()
    }
}
