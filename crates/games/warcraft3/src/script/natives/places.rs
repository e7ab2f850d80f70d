//! Points, rectangles and regions.

use muster_jass::Handle;
use muster_math::Area;

use crate::{
    script::{
        native::natives,
        run::Run,
        things::{Bounds, Thing, Things},
    },
    space::Space,
    world::Landscape,
};

/// A region is made of pathing cells, of this side.
const CELL: f32 = 32.0;
const MOST_PARTS: usize = 4096;

impl Run<'_> {
    pub(super) fn world_bounds(&self) -> Bounds {
        let cells = self.get::<Space>().cells;
        Bounds::between(self.point(cells.min.corner()), self.point(cells.max.offset(1, 1).corner()))
    }

    /// They may reach off the map.
    pub(super) fn cells_of(&self, Bounds([west, south, east, north]): Bounds) -> Area {
        let space = self.get::<Space>();
        Area { min: space.unbounded(west, north).cell(), max: space.unbounded(east, south).cell() }
    }

    fn shape(
        &mut self,
        region: Handle,
        Bounds([west, south, east, north]): Bounds,
        adding: bool,
    ) -> Option<()> {
        let Thing::Region(parts) = self.thing(region)? else { return None };
        let edge = |at: f32| (at / CELL).floor() * CELL;
        let cells =
            Bounds([edge(west), edge(south), edge(east) + CELL - 0.01, edge(north) + CELL - 0.01]);
        parts.retain(|(old, _)| {
            !(cells.contains([old.0[0], old.0[1]]) && cells.contains([old.0[2], old.0[3]]))
        });
        (parts.len() < MOST_PARTS).then(|| parts.push((cells, adding)))
    }
}

fn moved(bounds: Bounds, [x, y]: [f32; 2]) -> Thing {
    let (centre, [west, south, east, north]) = (bounds.centre(), bounds.0);
    let [dx, dy] = [x - centre[0], y - centre[1]];
    Thing::Rect(Bounds([west + dx, south + dy, east + dx, north + dy]))
}

natives! { run;
    Location(x: real, y: real) -> location = [x, y];
    RemoveLocation(it: location) = run.destroy(it.0);
    MoveLocation(it: location, x: real, y: real) = *run.thing(it.0)? = Thing::Location([x, y]);
    GetLocationX(it: location) -> real = it.1[0];
    GetLocationY(it: location) -> real = it.1[1];
    GetLocationZ(it: location) -> real = run.get::<Landscape>().height(run.pos(it.1)) as f32 / 4.0;

    Rect(west: real, south: real, east: real, north: real) -> rect = Bounds::between([west, south], [east, north]);
    RectFromLoc(from: location, to: location) -> rect = Bounds::between(from.1, to.1);
    GetWorldBounds() -> rect = run.world_bounds();
    RemoveRect(it: rect) = run.destroy(it.0);
    SetRect(it: rect, west: real, south: real, east: real, north: real) =
        *run.thing(it.0)? = Thing::Rect(Bounds::between([west, south], [east, north]));
    SetRectFromLoc(it: rect, from: location, to: location) = *run.thing(it.0)? = Thing::Rect(Bounds::between(from.1, to.1));
    MoveRectTo(it: rect, x: real, y: real) = *run.thing(it.0)? = moved(it.1, [x, y]);
    MoveRectToLoc(it: rect, to: location) = *run.thing(it.0)? = moved(it.1, to.1);
    GetRectCenterX(it: rect) -> real = it.1.centre()[0];
    GetRectCenterY(it: rect) -> real = it.1.centre()[1];
    GetRectMinX(it: rect) -> real = it.1.0[0];
    GetRectMinY(it: rect) -> real = it.1.0[1];
    GetRectMaxX(it: rect) -> real = it.1.0[2];
    GetRectMaxY(it: rect) -> real = it.1.0[3];

    CreateRegion() -> region = run.make(Thing::Region(Vec::new()))?;
    RemoveRegion(it: region) = run.destroy(it);
    RegionAddRect(it: region, part: rect) = run.shape(it, part.1, true);
    RegionClearRect(it: region, part: rect) = run.shape(it, part.1, false);
    RegionAddCell(it: region, x: real, y: real) = run.shape(it, Bounds::around([x, y], 0.0), true);
    RegionAddCellAtLoc(it: region, at: location) = run.shape(it, Bounds::around(at.1, 0.0), true);
    RegionClearCell(it: region, x: real, y: real) = run.shape(it, Bounds::around([x, y], 0.0), false);
    RegionClearCellAtLoc(it: region, at: location) = run.shape(it, Bounds::around(at.1, 0.0), false);
    IsPointInRegion(it: region, x: real, y: real) -> boolean = run.get::<Things>().in_region(it, [x, y]);
    IsLocationInRegion(it: region, at: location) -> boolean = run.get::<Things>().in_region(it, at.1);
    IsUnitInRegion(it: region, id: unit) -> boolean = run.get::<Things>().in_region(it, run.point(run.who(id)?.at));
}
