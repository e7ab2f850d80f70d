//! The seat's state, and what its host calls each frame and each tick.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use bevy_ecs::prelude::*;
use glam::Vec2;
use muster_console::Cvars;
use muster_math::{Cell, Pos};
use muster_mechanics::{Battlefield, Command, Item, Owner};
use muster_sim::SimId;
use muster_view::scene::{Lens, Point};
use muster_view::{direction::Direction, steward::Caption};
use muster_view::{hud::Tone, look::Look, skin::Pointer, sound::Cue};
use serde::{Deserialize, Serialize};

use crate::{
    Marker,
    aim::Aim,
    alerts::Alerts,
    camera::{Camera, pixels},
    card::Page,
    groups::Groups,
    hud::minimap::Surveyor,
    lookout::Lookout,
    mouse::Mouse,
    perspective::Perspective,
    picking::Outlines,
    selection::Selection,
};

/// Real seconds within which a second click or tap makes a double one.
pub(crate) const DOUBLE: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player(Owner),
    /// Sees what a player sees, or everything with [`Owner::NEUTRAL`], and gives no orders.
    Onlooker(Owner),
}

impl Role {
    pub fn viewer(self) -> Owner {
        let (Role::Player(owner) | Role::Onlooker(owner)) = self;
        owner
    }
}

/// What a person expects to find again after loading a save.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Habits {
    centre: Point,
    groups: BTreeMap<u8, Vec<SimId>>,
    bookmarks: BTreeMap<u8, Point>,
}

pub struct Seat {
    pub(crate) role: Role,
    pub(crate) style: Arc<Look>,
    /// Real seconds since the seat was taken.
    pub(crate) clock: f64,
    pub(crate) camera: Camera,
    pub(crate) bookmarks: BTreeMap<u8, Point>,
    pub(crate) mouse: Mouse,
    pointer: Pointer,
    pub(crate) outlines: Outlines,
    pub(crate) selection: Selection,
    pub(crate) groups: Groups,
    pub(crate) page: Page,
    pub(crate) aim: Option<Aim>,
    /// The quests are open.
    pub(crate) reading: bool,
    /// The aim has been given once with Shift, and ends when Shift comes up.
    pub(crate) chained: bool,
    /// What was ordered since the last tick, and so is in no queue yet.
    pub(crate) promised: Vec<(SimId, Item)>,
    /// The buildings at which something was cancelled since then.
    pub(crate) withdrawn: Vec<SimId>,
    pub(crate) markers: Vec<Marker>,
    pub(crate) alerts: Alerts,
    /// Each with the time at which it began.
    pub(crate) rising: Vec<(Caption, f64)>,
    pub(crate) direction: Direction,
    pub(crate) surveyor: Surveyor,
    pub(crate) commands: Vec<Command>,
    pub(crate) cues: Vec<Cue>,
}

impl Seat {
    pub fn new(world: &World, role: Role, style: Arc<Look>) -> Seat {
        let map = &world.resource::<Battlefield>().0;
        let look = Lookout::new(world, role);
        let extent = pixels(map.ground.area().max.offset(1, 1).corner());
        let perspective = style.scenery.diorama().cloned().map(Perspective::new);
        let mut seat = Seat {
            role,
            clock: 0.0,
            camera: Camera::new(extent, pixels(look.home()), perspective),
            bookmarks: BTreeMap::new(),
            mouse: Mouse::default(),
            pointer: Pointer::Arrow,
            outlines: Outlines::new(look.rules, &style),
            selection: Selection::default(),
            groups: Groups::default(),
            page: Page::Main,
            aim: None,
            reading: false,
            chained: false,
            promised: Vec::new(),
            withdrawn: Vec::new(),
            markers: Vec::new(),
            alerts: Alerts::opening(&look),
            rising: Vec::new(),
            direction: Direction::default(),
            surveyor: Surveyor::new(&style),
            commands: Vec::new(),
            cues: Vec::new(),
            style,
        };
        seat.take_direction(&look);
        seat
    }

    /// Changes whose eyes these are. Call it too when the match has jumped in time.
    pub fn set_role(&mut self, world: &World, role: Role) {
        self.role = role;
        (self.alerts, self.rising, self.direction) = Default::default();
        self.surveyor.forget();
        self.selection.refresh(&Lookout::new(world, role));
        self.close_card();
    }

    /// Lets real time pass. Call it while the match is paused, too.
    pub fn frame(&mut self, passed: Duration, world: &World, cvars: &Cvars) {
        let seconds = passed.as_secs_f32();
        self.clock += passed.as_secs_f64();
        self.camera.obey(cvars);
        self.follow_direction(&Lookout::new(world, self.role), seconds);
        self.scroll(seconds, cvars);
        // However slow the frames, a marker is seen in one.
        self.markers.iter_mut().for_each(|marker| marker.age += seconds.min(Marker::SECONDS / 3.0));
        self.markers.retain(|marker| marker.age < Marker::SECONDS);
        self.alerts.fade(seconds);
        self.pointer = self.foresee(&Lookout::new(world, self.role), cvars);
    }

    pub fn after_tick(&mut self, world: &World) {
        let look = Lookout::new(world, self.role);
        self.promised.clear();
        self.withdrawn.clear();
        let lead = self.selection.lead_kind();
        self.selection.refresh(&look);
        if self.selection.lead_kind() != lead {
            self.close_card();
        }
        self.hear_news(&look);
        self.hear_steward(&look);
        self.follow_story(&look);
        self.take_direction(&look);
    }

    /// Drops a half-given order, or else leaves a page of the card. False if there was neither.
    pub fn cancel(&mut self) -> bool {
        std::mem::take(&mut self.reading)
            || self.aim.take().is_some()
            || std::mem::take(&mut self.page) != Page::Main
    }

    pub(crate) fn close_card(&mut self) {
        (self.aim, self.page) = (None, Page::Main);
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    /// Asks for a sound. It is kept once, so that cues that nobody takes cannot pile up.
    pub(crate) fn sound(&mut self, cue: Cue) {
        if !self.cues.contains(&cue) {
            self.cues.push(cue);
        }
    }

    pub fn habits(&self) -> Habits {
        let (groups, bookmarks) = (self.groups.members.clone(), self.bookmarks.clone());
        Habits { centre: self.camera.centre().into(), groups, bookmarks }
    }

    pub fn resume(&mut self, habits: Habits) {
        self.camera.look_at(Vec2::from(habits.centre));
        (self.groups.members, self.bookmarks) = (habits.groups, habits.bookmarks);
    }

    pub fn style(&self) -> &Arc<Look> {
        &self.style
    }

    pub fn role(&self) -> Role {
        self.role
    }

    pub fn viewer(&self) -> Owner {
        self.role.viewer()
    }

    pub fn lens(&self) -> Lens {
        self.camera.lens()
    }

    /// In order of id. It may be one building that is only remembered.
    pub fn selection(&self) -> &[SimId] {
        self.selection.ids()
    }

    pub fn is_selected(&self, id: SimId) -> bool {
        self.selection.contains(id)
    }

    /// The place under the pointer, unless that is on the interface.
    pub fn spot(&self) -> Option<Pos> {
        self.pointed_at().map(|point| self.camera.place(point))
    }

    pub fn pointer(&self) -> Pointer {
        self.pointer
    }

    /// Marks a cell on the minimap, and makes it the last alert.
    pub fn ping(&mut self, cell: Cell) {
        self.alerts.ping(cell.centre(), Tone::News);
    }

    pub fn look_at(&mut self, cell: Cell) {
        self.camera.look_at(pixels(cell.centre()));
    }
}
