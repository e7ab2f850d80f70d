//! Events that nothing reports, and that have to be looked for: places entered and limits reached.

use muster_jass::{Handle, Value, meets_limit};
use muster_mechanics::{Attacker, Gait, Motion, Position, Units};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::Listeners;
use crate::script::{
    natives,
    run::Run,
    things::{Bounds, Thing, Things},
};

// As `common.j` numbers them.
const GAME_LIMIT: i32 = 3;
const ENTER: i32 = 5;
const LEAVE: i32 = 6;
const PLAYER_LIMIT: i32 = 11;
const UNIT_LIMIT: i32 = 59;
pub(in crate::script) const ACQUIRED: i32 = 60;
pub(in crate::script) const IN_RANGE: i32 = 61;
/// Ticks between two looks at where units are.
const PERIOD: u32 = 2;
const HALF_A_DAY: f32 = 12.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::script) enum Gauge {
    TimeOfDay,
    Player(u8, i32),
    Unit(SimId, i32),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::script) enum Watched {
    Region {
        region: Handle,
        leaving: bool,
    },
    Range {
        of: SimId,
        reach: f32,
    },
    /// What a unit attacks, for one of the two events of that.
    Quarry {
        of: SimId,
        event: i32,
    },
    Limit {
        gauge: Gauge,
        relation: i32,
        limit: f32,
        last: f32,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::script) struct Watch {
    pub trigger: Handle,
    filter: Handle,
    watched: Watched,
    /// In the order of their ids.
    inside: Vec<SimId>,
}

/// Every unit on the map, from west to east.
type Places = Vec<([f32; 2], SimId)>;

fn places(run: &mut Run) -> Places {
    let mut units = run.world.query::<(&SimId, &Position)>();
    let mut places: Vec<_> = units.iter(run.world).map(|(&id, it)| (it.at, id)).collect();
    places.sort_unstable();
    run.vm.spend(places.len());
    places.into_iter().map(|(at, id)| (run.point(at), id)).collect()
}

fn within(places: &Places, bounds: Bounds) -> impl Iterator<Item = ([f32; 2], SimId)> {
    let from = places.partition_point(|(at, _)| at[0] < bounds.0[0]);
    places[from..]
        .iter()
        .take_while(move |(at, _)| at[0] <= bounds.0[2])
        .copied()
        .filter(move |it| bounds.contains(it.0))
}

fn occupants(run: &Run, watched: &Watched, places: &Places) -> Vec<SimId> {
    let things = run.get::<Things>();
    let mut inside: Vec<_> = match *watched {
        Watched::Region { region, .. } if let Some(Thing::Region(parts)) = things.get(region) => {
            let near = parts.iter().flat_map(|part| within(places, part.0));
            near.filter(|it| things.in_region(region, it.0)).map(|it| it.1).collect()
        }
        Watched::Range { of, reach }
            if let Some([x, y]) = run.who(of).map(|it| run.point(it.at)) =>
        {
            let is_near = |&(at, id): &([f32; 2], SimId)| {
                id != of && (at[0] - x) * (at[0] - x) + (at[1] - y) * (at[1] - y) <= reach * reach
            };
            within(places, Bounds::around([x, y], reach)).filter(is_near).map(|it| it.1).collect()
        }
        Watched::Quarry { of, event } => {
            let strikes = run.world.unit::<Motion>(of).is_some_and(|it| it.gait == Gait::Fighting);
            let attacker = run.world.unit::<Attacker>(of).filter(|_| event == ACQUIRED || strikes);
            attacker.and_then(|it| it.target).into_iter().collect()
        }
        _ => Vec::new(),
    };
    inside.sort_unstable();
    inside.dedup();
    inside
}

fn read(run: &mut Run, gauge: Gauge) -> f32 {
    match gauge {
        Gauge::TimeOfDay => Some(natives::game::time_of_day(run)),
        Gauge::Player(slot, state) => natives::players::state(run, slot, state).map(|it| it as f32),
        Gauge::Unit(id, state) => natives::units::state(run, id, state),
    }
    .unwrap_or(0.0)
}

impl Run<'_> {
    /// What holds already sets nothing off.
    pub fn watch(
        &mut self,
        trigger: Handle,
        filter: Handle,
        mut watched: Watched,
    ) -> Option<Handle> {
        let event = self.vm.new_event(trigger);
        let event = self.checked(event).filter(|&it| it != Handle::NULL)?;
        let mut inside = Vec::new();
        if let Watched::Limit { gauge, last, .. } = &mut watched {
            *last = read(self, *gauge);
        } else {
            let places = places(self);
            inside = occupants(self, &watched, &places);
        }
        self.get_mut::<Listeners>().watches.push(Watch { trigger, filter, watched, inside });
        Some(event)
    }
}

pub(in crate::script) fn raise_watched(run: &mut Run) {
    let mut known = None;
    // Those that are added meanwhile wait for the next tick.
    for index in 0..run.get::<Listeners>().watches.len() {
        let Watch { trigger, filter, watched, .. } = run.get::<Listeners>().watches[index];
        if let Watched::Limit { gauge, relation, limit, last } = watched {
            let now = read(run, gauge);
            run.get_mut::<Listeners>().watches[index].watched =
                Watched::Limit { gauge, relation, limit, last: now };
            if now != last && is_reached(gauge, relation, limit, [last, now]) {
                fire_limit(run, trigger, gauge);
            }
        } else if run.now().is_multiple_of(PERIOD) {
            let places = known.get_or_insert_with(|| places(run));
            let now = occupants(run, &watched, places);
            let inside = &mut run.get_mut::<Listeners>().watches[index].inside;
            let before = std::mem::replace(inside, now.clone());
            let leaving = matches!(watched, Watched::Region { leaving: true, .. });
            let (these, others) = if leaving { (before, now) } else { (now, before) };
            for id in these.into_iter().filter(|id| others.binary_search(id).is_err()) {
                fire_passage(run, [trigger, filter], watched, id);
            }
        }
    }
}

fn fire_passage(run: &mut Run, [trigger, filter]: [Handle; 2], watched: Watched, id: SimId) {
    // The dead have not left.
    let Some(unit) = run.world.who(id).map(|_| run.unit_value(id)) else { return };
    let (event, name, subject, region) = match watched {
        Watched::Region { region, leaving: true } => (LEAVE, "GetLeavingUnit", id, region),
        Watched::Region { region, .. } => (ENTER, "GetEnteringUnit", id, region),
        Watched::Quarry { of, event } => (event, "GetEventTargetUnit", of, Handle::NULL),
        _ => (ENTER, "GetEnteringUnit", id, Handle::NULL),
    };
    if run.passes(filter, "GetFilterUnit", unit.clone()) {
        let answers = [
            (name, unit),
            ("GetTriggerUnit", run.unit_value(subject)),
            ("GetTriggeringRegion", region.into()),
            ("GetTriggerEventId", event.into()),
        ];
        run.script(|vm, host| vm.fire(host, trigger, &answers));
    }
}

fn is_reached(gauge: Gauge, relation: i32, limit: f32, [last, now]: [f32; 2]) -> bool {
    const EQUAL: i32 = 2;
    match gauge {
        // The clock moves in steps, and may step over the very moment.
        Gauge::TimeOfDay if relation == EQUAL && last - now > HALF_A_DAY => {
            limit > last || limit <= now
        }
        Gauge::TimeOfDay if relation == EQUAL => last < limit && limit <= now,
        // Every change of a player's stock that meets the limit counts.
        Gauge::Player(..) => meets_limit(now, relation, limit),
        _ => meets_limit(now, relation, limit) && !meets_limit(last, relation, limit),
    }
}

fn fire_limit(run: &mut Run, trigger: Handle, gauge: Gauge) {
    let (event, subject, state): (_, _, (_, Value)) = match gauge {
        Gauge::TimeOfDay => {
            (GAME_LIMIT, ("GetTriggerUnit", Value::Null), ("GetEventGameState", 2.into()))
        }
        Gauge::Player(slot, state) => (
            PLAYER_LIMIT,
            ("GetTriggerPlayer", run.player_value(slot)),
            ("GetEventPlayerState", state.into()),
        ),
        Gauge::Unit(id, state) => (
            UNIT_LIMIT,
            ("GetTriggerUnit", run.unit_value(id)),
            ("GetEventUnitState", state.into()),
        ),
    };
    run.script(|vm, host| {
        vm.fire(host, trigger, &[("GetTriggerEventId", event.into()), subject, state])
    });
}
