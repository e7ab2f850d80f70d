//! Diagnostics drawn over the map, for the cells that are in view.

use bevy_ecs::world::World;
use muster_math::{CELL, Cell, Pos};
use muster_mechanics::{Motion, Owner, Players, Rules, Terrain, Unit, Units, Vision, rules::Realm};
use muster_runtime::Control;
use muster_seat::Outlook;
use muster_sim::SimId;
use muster_view::scene::{Lens, Point};
use muster_view::{art::Rgb, face::Mark};

use crate::Session;

const RED: Rgb = [255, 40, 40];
const GREEN: Rgb = [60, 255, 90];
const BLUE: Rgb = [70, 120, 255];
const WHITE: Rgb = [255; 3];

pub struct Survey {
    pub lens: Lens,
    projection: Box<dyn Fn(Pos) -> Point>,
    pub viewer: Owner,
    pub picked: Option<SimId>,
    /// Whether it may show what the viewer cannot see. Where other people play, it may not.
    pub through_fog: bool,
}

impl Survey {
    pub fn of(session: &Session) -> Survey {
        let Outlook { lens, viewer, selection, .. } = session.outlook();
        let players = &session.current().setup().players;
        let people = players.iter().filter(|player| player.control == Control::Person).count();
        Survey {
            lens,
            projection: Box::new(session.seat.projection()),
            viewer,
            picked: selection.first().copied(),
            through_fog: people < 2 && !session.networked() || session.playback().is_some(),
        }
    }

    /// The picked unit, if it may be looked into.
    pub fn subject(&self, world: &World) -> Option<(SimId, Unit)> {
        let unit = *world.unit::<Unit>(self.picked?)?;
        let friendly = world.resource::<Players>().allies(self.viewer).contains(unit.owner);
        (self.through_fog || friendly).then_some((self.picked?, unit))
    }

    /// The marks of one value of `r_overlay`. Asking for a field changes no result of the match.
    pub fn marks(&self, session: &mut Session, overlay: &str) -> Vec<Mark> {
        let world = session.current().world();
        let rules = world.resource::<Rules>().clone();
        let subject = self.subject(world);
        let mover = subject.map(|(_, unit)| &rules[unit.kind]).filter(|def| !def.is_building());
        let cells = self.cells(world).into_iter();
        match overlay {
            "flow" => {
                let goal = subject.and_then(|(id, _)| world.unit::<Motion>(id)?.goal);
                let routes = session.routes();
                let flow =
                    mover.zip(goal).and_then(|(def, goal)| routes.flow(def.mover(), goal.field));
                let Some(flow) = flow else { return Vec::new() };
                cells.filter_map(|cell| Some(self.arrow(cell, flow.direction(cell)?))).collect()
            }
            "passability" => {
                let realm = mover.map_or(Realm::Land, |def| def.realm);
                let closed =
                    cells.filter(|&cell| !world.resource::<Terrain>().open_to(realm, cell));
                closed.map(|cell| self.tint(cell, RED)).collect()
            }
            "sight" => {
                let vision = Vision::of(world, subject.map_or(self.viewer, |(_, unit)| unit.owner));
                let known = cells.filter(|&cell| vision.explored(cell));
                known
                    .map(|cell| self.tint(cell, if vision.sees_cell(cell) { GREEN } else { BLUE }))
                    .collect()
            }
            "plans" if self.through_fog => {
                let players = world.resource::<Players>().iter();
                let notes = players.flat_map(|(owner, player)| {
                    muster_ai::plans(world, owner).into_iter().map(move |(at, plan)| Mark::Note {
                        at: self.pixel(at),
                        text: format!("{}: {plan}", player.name),
                    })
                });
                notes.collect()
            }
            _ => Vec::new(),
        }
    }

    fn cells(&self, world: &World) -> Vec<Cell> {
        let vision = Vision::of(world, self.viewer);
        let on_map = self.lens.cells().clipped(world.resource::<Terrain>().tiles().area()).cells();
        on_map.filter(|&cell| self.through_fog || vision.sees_cell(cell)).collect()
    }

    pub fn pixel(&self, at: Pos) -> Point {
        (self.projection)(at)
    }

    fn tint(&self, cell: Cell, colour: Rgb) -> Mark {
        let [from, to] = [cell, cell.offset(1, 1)].map(|cell| self.pixel(cell.corner()));
        Mark::Tint { from, to, colour }
    }

    fn arrow(&self, cell: Cell, (dx, dy): (i32, i32)) -> Mark {
        let half = Pos::new(dx * CELL / 3, dy * CELL / 3);
        let [from, to] = [cell.centre() - half, cell.centre() + half].map(|at| self.pixel(at));
        Mark::Arrow { from, to, colour: WHITE }
    }
}
