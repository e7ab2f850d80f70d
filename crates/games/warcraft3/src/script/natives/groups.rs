//! Groups of units, and the players' selections.

use muster_jass::Handle;
use muster_math::Pos;
use muster_mechanics::{Position, Unit};
use muster_runtime::Request;
use muster_sim::SimId;

use super::units::id_named;
use crate::{
    rulebook,
    script::{
        Shown,
        native::natives,
        run::Run,
        things::{Bounds, Thing},
    },
    space,
};

impl Run<'_> {
    pub(super) fn members(&mut self, group: Handle) -> Option<Vec<SimId>> {
        let mut members: Vec<_> = self.group(group)?.iter().copied().collect();
        self.vm.spend(members.len());
        members.retain(|&id| self.who(id).is_some());
        Some(members)
    }

    fn fill(
        &mut self,
        group: Handle,
        mut units: Vec<SimId>,
        filter: Handle,
        most: i32,
    ) -> Option<()> {
        self.group(group)?.clear();
        units.sort_unstable();
        let mut room = most;
        for id in units {
            let Some(unit) = self.who(id).filter(|_| room > 0).map(|_| self.unit_value(id)) else {
                continue;
            };
            if self.passes(filter, "GetFilterUnit", unit) {
                self.group(group)?.insert(id);
                room -= 1;
            }
        }
        Some(())
    }

    /// The hidden, passengers and fallen heroes are among them, with no place.
    fn units(&mut self, wanted: impl Fn(&Run, &Unit, Option<&Position>) -> bool) -> Vec<SimId> {
        let mut units = self.world.query::<(&SimId, &Unit, Option<&Position>)>();
        self.vm.spend(self.get::<muster_sim::Ids>().slots());
        units.iter(self.world).filter(|it| wanted(self, it.1, it.2)).map(|it| *it.0).collect()
    }

    /// A search by place passes over locusts.
    fn units_in(&mut self, is_inside: impl Fn(&Run, Pos) -> bool) -> Vec<SimId> {
        let mut units = self.units(|run, _, place| place.is_some_and(|it| is_inside(run, it.at)));
        units.retain(|&id| !self.is_locust(id));
        units
    }

    fn fill_by_type(&mut self, group: Handle, name: &str, filter: Handle, most: i32) -> Option<()> {
        let id = id_named(name);
        let units = self.units(|run, unit, _| Some(rulebook::id_of(run.rules(), unit.kind)) == id);
        self.fill(group, units, filter, most)
    }

    fn fill_from_rect(
        &mut self,
        group: Handle,
        bounds: Bounds,
        filter: Handle,
        most: i32,
    ) -> Option<()> {
        let units = self.units_in(|run, at| bounds.contains(run.point(at)));
        self.fill(group, units, filter, most)
    }

    fn fill_from_range(
        &mut self,
        group: Handle,
        [x, y]: [f32; 2],
        reach: f32,
        filter: Handle,
        most: i32,
    ) -> Option<()> {
        let (centre, reach) = (self.get::<space::Space>().unbounded(x, y), space::distance(reach));
        let units = self.units_in(|_, at| at.within(reach, centre));
        self.fill(group, units, filter, most)
    }

    fn selection(&self, slot: u8) -> Vec<SimId> {
        self.get::<Shown>().selections.get(&self.owner(slot)).cloned().unwrap_or_default()
    }

    fn reselect(&mut self, change: impl Fn(&mut Vec<SimId>)) {
        for owner in self.audience().iter() {
            let selection = self.shown().selections.entry(owner).or_default();
            change(selection);
            selection.truncate(muster_mechanics::Signal::LIMIT);
            let request = Request::Select(selection.clone());
            self.request(muster_mechanics::Owners::of(owner), request);
        }
    }

    fn first_of(&mut self, group: Handle) -> Option<SimId> {
        loop {
            let first = *self.group(group)?.first()?;
            if self.who(first).is_some() {
                return Some(first);
            }
            self.group(group)?.pop_first();
        }
    }
}

natives! { run;
    CreateGroup() -> group = run.make(Thing::Group(Default::default()))?;
    DestroyGroup(it: group) = run.destroy(it);
    GroupAddUnit(it: group, id: unit) -> boolean = run.group(it)?.insert(id);
    GroupRemoveUnit(it: group, id: unit) -> boolean = run.group(it)?.remove(&id);
    GroupClear(it: group) = run.group(it)?.clear();
    IsUnitInGroup(id: unit, it: group) -> boolean = run.group(it)?.contains(&id);
    FirstOfGroup(it: group) -> unit = run.first_of(it)?;
    BlzGroupGetSize(it: group) -> integer = run.group(it)?.len() as i32;
    BlzGroupUnitAt(it: group, place: integer) -> unit = *run.group(it)?.iter().nth(place.try_into().ok()?)?;
    ForGroup(it: group, action: code) = for id in run.members(it)? {
        let unit = run.unit_value(id);
        run.script(|vm, host| vm.call(host, action, &[("GetEnumUnit", unit)]));
    };

    GroupEnumUnitsOfPlayer(it: group, slot: player, filter: boolexpr) = {
        let units = run.units(|run, unit, _| run.slot(unit.owner) == slot);
        run.fill(it, units, filter, i32::MAX)
    };
    GroupEnumUnitsOfType(it: group, name: string, filter: boolexpr) = run.fill_by_type(it, &name, filter, i32::MAX);
    GroupEnumUnitsOfTypeCounted(it: group, name: string, filter: boolexpr, most: integer) = run.fill_by_type(it, &name, filter, most);
    GroupEnumUnitsInRect(it: group, over: rect, filter: boolexpr) = run.fill_from_rect(it, over.1, filter, i32::MAX);
    GroupEnumUnitsInRectCounted(it: group, over: rect, filter: boolexpr, most: integer) = run.fill_from_rect(it, over.1, filter, most);
    GroupEnumUnitsInRange(it: group, x: real, y: real, reach: real, filter: boolexpr) = run.fill_from_range(it, [x, y], reach, filter, i32::MAX);
    GroupEnumUnitsInRangeOfLoc(it: group, at: location, reach: real, filter: boolexpr) = run.fill_from_range(it, at.1, reach, filter, i32::MAX);
    GroupEnumUnitsInRangeCounted(it: group, x: real, y: real, reach: real, filter: boolexpr, most: integer) =
        run.fill_from_range(it, [x, y], reach, filter, most);
    GroupEnumUnitsInRangeOfLocCounted(it: group, at: location, reach: real, filter: boolexpr, most: integer) =
        run.fill_from_range(it, at.1, reach, filter, most);

    GroupEnumUnitsSelected(it: group, slot: player, filter: boolexpr) = run.fill(it, run.selection(slot), filter, i32::MAX);
    IsUnitSelected(id: unit, by: player) -> boolean = run.selection(by).contains(&id);
    // Selections reach every peer as commands, so they are always in step.
    SyncSelections() = ();
    ClearSelection() = run.reselect(Vec::clear);
    SelectUnit(id: unit, on: boolean) = run.reselect(|selection| {
        selection.retain(|&it| it != id);
        selection.extend(on.then_some(id));
    });
}
