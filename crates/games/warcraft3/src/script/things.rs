//! What each of the script's handles stands for.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use muster_jass::Handle;
use muster_math::{Angle, Pos};
use muster_mechanics::{Hold, Owner, Position, Unit, Units, Who, rules::Kind};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::run::Run;
use crate::{
    data::Id,
    items::{ItemId, Items, Place},
    space::TICKS,
    world::Destructables,
};

/// How long the dead can still be asked about: the game's `BoneDecayTime`.
const DECAY: u32 = 88 * TICKS;

/// West, south, east and north, in world units.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Bounds(pub [f32; 4]);

impl Bounds {
    pub fn between([x, y]: [f32; 2], [far_x, far_y]: [f32; 2]) -> Bounds {
        Bounds([x.min(far_x), y.min(far_y), x.max(far_x), y.max(far_y)])
    }

    pub fn around([x, y]: [f32; 2], reach: f32) -> Bounds {
        Bounds::between([x - reach, y - reach], [x + reach, y + reach])
    }

    pub fn centre(self) -> [f32; 2] {
        [(self.0[0] + self.0[2]) / 2.0, (self.0[1] + self.0[3]) / 2.0]
    }

    pub fn contains(self, [x, y]: [f32; 2]) -> bool {
        (self.0[0]..=self.0[2]).contains(&x) && (self.0[1]..=self.0[3]).contains(&y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Widget {
    Unit(SimId),
    Item(ItemId),
    Destructable(u32),
}

/// Those that are shown have their handles in [`Shown`](super::Shown) instead.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Thing {
    Player(u8),
    Widget(Widget),
    Location([f32; 2]),
    Rect(Bounds),
    /// Each part is added to those before it, or taken from them.
    Region(Vec<(Bounds, bool)>),
    Group(BTreeSet<SimId>),
    /// A bit for each slot.
    Force(u32),
    /// Ids of units or items, with their weights.
    Pool(Vec<(Id, f32)>),
    Sound(Box<super::natives::sounds::Sound>),
    CameraSetup {
        at: [f32; 2],
        fields: BTreeMap<i32, f32>,
    },
    /// A board, a row and a column.
    BoardCell(Handle, usize, usize),
}

/// A unit or an item as it was when it left the map.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Trace {
    pub unit: Unit,
    pub at: Pos,
    pub facing: Angle,
    /// The tick of its death. With none, it is only hidden.
    pub died: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Record {
    pub handle: Handle,
    pub user_data: i32,
    pub trace: Option<Trace>,
    /// An item's type, which is still asked for as it is used up.
    pub kind: Id,
    /// A unit's death leaves no corpse.
    pub bursts: bool,
    /// A dead unit can be asked about for good.
    pub is_embalmed: bool,
    /// An item's, which only scripts read.
    pub slot: Option<u8>,
    pub is_invulnerable: bool,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Things {
    all: BTreeMap<Handle, Thing>,
    pub records: BTreeMap<Widget, Record>,
    /// By slot.
    pub players: Vec<Handle>,
}

impl Things {
    pub fn get(&self, handle: Handle) -> Option<&Thing> {
        self.all.get(&handle)
    }

    pub fn player(&self, slot: u8) -> Option<Handle> {
        self.players.get(usize::from(slot)).copied()
    }

    pub fn slot(&self, player: Handle) -> Option<u8> {
        if let Thing::Player(slot) = self.get(player)? { Some(*slot) } else { None }
    }

    pub fn in_region(&self, region: Handle, point: [f32; 2]) -> bool {
        let Some(Thing::Region(parts)) = self.get(region) else { return false };
        parts.iter().rfind(|part| part.0.contains(point)).is_some_and(|part| part.1)
    }
}

impl Run<'_> {
    pub fn new_handle(&mut self) -> Option<Handle> {
        let handle = self.vm.new_handle();
        self.checked(handle)
    }

    pub fn make(&mut self, thing: Thing) -> Option<Handle> {
        let handle = match thing {
            Thing::Player(_) | Thing::Widget(_) | Thing::Region(_) => self.vm.new_handle(),
            _ => self.vm.new_loose_handle(),
        };
        let handle = self.checked(handle)?;
        self.get_mut::<Things>().all.insert(handle, thing);
        Some(handle)
    }

    /// Whatever a script passes off as a point or a group, players and widgets stay.
    pub fn destroy(&mut self, handle: Handle) {
        if !matches!(self.thing(handle), None | Some(Thing::Player(_) | Thing::Widget(_))) {
            self.get_mut::<Things>().all.remove(&handle);
            self.vm.release(handle);
        }
    }

    pub fn thing(&mut self, handle: Handle) -> Option<&mut Thing> {
        self.get_mut::<Things>().all.get_mut(&handle)
    }

    pub fn group(&mut self, handle: Handle) -> Option<&mut BTreeSet<SimId>> {
        if let Thing::Group(units) = self.thing(handle)? { Some(units) } else { None }
    }

    pub fn force(&mut self, handle: Handle) -> Option<&mut u32> {
        if let Thing::Force(slots) = self.thing(handle)? { Some(slots) } else { None }
    }

    /// A widget gets its record when a script first meets it.
    pub fn record(&mut self, widget: Widget) -> Option<&mut Record> {
        if !self.get::<Things>().records.contains_key(&widget) {
            let handle = self.make(Thing::Widget(widget))?;
            let item =
                if let Widget::Item(id) = widget { self.get::<Items>().get(id) } else { None };
            let record = Record {
                handle,
                kind: item.map_or(Id::default(), |it| it.kind),
                ..Record::default()
            };
            self.get_mut::<Things>().records.insert(widget, record);
        }
        self.get_mut::<Things>().records.get_mut(&widget)
    }

    pub fn handle_of(&mut self, widget: Widget) -> Option<Handle> {
        self.record(widget).map(|record| record.handle)
    }

    pub fn forget(&mut self, widget: Widget) {
        let things = self.get_mut::<Things>();
        if let Some(Record { handle, .. }) = things.records.remove(&widget) {
            things.all.remove(&handle);
            self.vm.release(handle);
        }
    }

    pub fn trace(&self, id: SimId) -> Option<Trace> {
        self.get::<Things>()
            .records
            .get(&Widget::Unit(id))?
            .trace
            .filter(|_| self.world.who(id).is_none())
    }

    /// Also of the dead, the hidden and passengers.
    pub fn who(&self, id: SimId) -> Option<Who> {
        self.world.who(id).or_else(|| {
            let trace = self.trace(id);
            let Unit { kind, owner } = self.world.unit(id).copied().or(trace.map(|it| it.unit))?;
            let at = self.carrier(id).map(|it| it.at).or(trace.map(|it| it.at)).unwrap_or_default();
            Some(Who { id, kind, owner, at })
        })
    }

    pub fn kind(&self, id: SimId) -> Option<Kind> {
        self.who(id).map(|who| who.kind)
    }

    pub fn owner_of(&self, id: SimId) -> Option<Owner> {
        self.who(id).map(|who| who.owner)
    }

    pub fn carrier(&self, id: SimId) -> Option<Who> {
        self.world.unit::<Unit>(id).filter(|_| self.world.unit::<Position>(id).is_none())?;
        let mut holds = self.world.try_query::<(&SimId, &Hold)>()?;
        let (&carrier, _) = holds.iter(self.world).find(|(_, it)| it.passengers.contains(&id))?;
        self.world.who(carrier)
    }

    pub fn place_of(&self, widget: Widget) -> Option<Pos> {
        match widget {
            Widget::Unit(id) => self.who(id).map(|who| who.at),
            Widget::Destructable(number) => self.get::<Destructables>().get(number).map(|it| it.at),
            Widget::Item(id) => match self.get::<Items>().get(id)?.place {
                Place::Ground(at) => Some(at),
                Place::Carried(bearer) => self.place_of(Widget::Unit(bearer)),
                Place::Gone(_) => None,
            },
        }
    }
}

/// Lets go of the handles of what is gone, and of what no script can reach.
pub(super) fn tidy(run: &mut Run) {
    let is_there = |widget: Widget, record: &Record| match widget {
        Widget::Unit(id) => {
            let rots = record
                .trace
                .and_then(|it| it.died)
                .is_some_and(|it| record.is_embalmed || run.now() < it.saturating_add(DECAY));
            rots || run.world.unit::<Unit>(id).is_some()
        }
        other => run.place_of(other).is_some(),
    };
    let records = run.get::<Things>().records.iter();
    let gone: Vec<_> =
        records.filter(|(it, record)| !is_there(**it, record)).map(|it| *it.0).collect();
    gone.into_iter().for_each(|widget| run.forget(widget));
    let Things { all, records, .. } = run.world.resource_mut::<Things>().into_inner();
    all.retain(|&handle, thing| {
        if let Thing::Group(units) = thing {
            units.retain(|&id| records.contains_key(&Widget::Unit(id)));
        }
        run.vm.is_alive(handle)
    });
}
