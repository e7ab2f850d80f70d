//! A seat at a real match, driven as a person drives it: by the pointer and the shipped binds.

mod camera;
mod economy;
mod feedback;
mod ordering;
mod selecting;

use std::{fs, path::Path, sync::Arc, time::Duration};

use bevy_ecs::prelude::*;
use glam::Vec2;
use muster_console::{Console, Modifiers, Stroke};
use muster_formats::text;
use muster_map::{Ground, Map, Mine};
use muster_math::{Area, Cell, Grid};
use muster_mechanics::{
    Crowd, Inbox, Order, Orders, Owner, Player, Players, Rules, Stock, Terms, Unit, Units,
    found_base, place, rules::Kind, survey_map,
};
use muster_sim::{Dice, Phase, Rebuild, SimId};
use muster_view::{
    face::Assets,
    hud::{Button, Hud},
    look::Look,
    skin::Pointer,
};

use crate::{Outlook, Pointing, Role, Seat, camera::pixels, handles, register};

const ME: Owner = Owner(0);
const FOE: Owner = Owner(1);
const FOREST: Area = Area::new(Cell::new(14, 25), 4, 2);
const LEFT: &str = "MOUSE1";
const RIGHT: &str = "MOUSE2";

struct Rig {
    world: World,
    console: Console,
    seat: Seat,
    pointing: Pointing,
}

fn assets() -> Assets {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/marches");
    Arc::new(move |path| fs::read(folder.join(path)).map_err(|cause| format!("{path}: {cause}")))
}

fn style() -> Arc<Look> {
    Look::read(assets(), Default::default()).unwrap().into()
}

/// Two bases of the first faction, far apart, on a plain with a mine, a wood and a sea.
fn battlefield() -> World {
    let ground = Grid::from_fn(128, 128, |cell| match cell {
        _ if FOREST.contains(cell) => Ground::Forest,
        Cell { x: ..6, .. } => Ground::Water,
        _ => Ground::Grass,
    });
    let mines = vec![Mine { at: Cell::new(27, 18), gold: 5000 }];
    let (name, description, climate, starts) = Default::default();
    let map = Map { name, description, climate, ground, starts, mines };
    let player = |team: u8, name: &str| Player {
        name: name.into(),
        team,
        colour: team,
        ..Player::default()
    };
    let players = Players::new(vec![player(0, "Ada"), player(1, "Bram")]);
    let mut app = muster_sim::new_app();
    muster_mechanics::install(&mut app);
    muster_triggers::install(&mut app);
    let mut world = std::mem::take(app.world_mut());
    let rules = text::parse_ron(&assets()("rules.ron").unwrap()).unwrap();
    world.insert_resource(Dice::new(1));
    survey_map(&mut world, rules, map, players, Terms::default());
    found_base(&mut world, ME, Area::new(Cell::new(18, 18), 4, 4));
    found_base(&mut world, FOE, Area::new(Cell::new(110, 110), 4, 4));
    world.run_schedule(Rebuild);
    world.run_schedule(Phase::Sight);
    world
}

impl Rig {
    fn new() -> Rig {
        Rig::seated(Role::Player(ME))
    }

    fn seated(role: Role) -> Rig {
        let world = battlefield();
        let seat = Seat::new(&world, role, style());
        let pointing = Pointing { window: [1280.0, 720.0], at: None, over_ui: false };
        let mut rig = Rig { world, console: Console::default(), seat, pointing };
        register(&mut rig.console);
        rig.run(&String::from_utf8(assets()("config.cfg").unwrap()).unwrap());
        rig.run("zoom 1; hudsize 240 34");
        rig.console.cvars.add(muster_console::Cvar::bool("r_side_colours", false, ""));
        rig
    }

    /// Runs what is queued, and returns the mistakes in it.
    fn pump(&mut self) -> Vec<String> {
        let mut mistakes = Vec::new();
        while let Some(call) = self.console.next_call() {
            assert!(handles(&call.name));
            mistakes.extend(self.seat.run(&call, &self.world, &self.console).err());
        }
        mistakes
    }

    fn run(&mut self, text: &str) {
        self.console.submit_text(text);
        assert_eq!(self.pump(), [""; 0]);
    }

    fn down(&mut self, stroke: &str) {
        let Stroke { key, modifiers } = stroke.parse().unwrap();
        self.console.press(key, modifiers);
        assert_eq!(self.pump(), [""; 0]);
    }

    fn up(&mut self, stroke: &str) {
        let Stroke { key, modifiers } = stroke.parse().unwrap();
        self.console.release(key, modifiers);
        assert_eq!(self.pump(), [""; 0]);
    }

    /// Presses and releases each of some keys or buttons.
    fn tap(&mut self, strokes: &str) {
        for stroke in strokes.split(' ') {
            self.down(stroke);
            self.up(stroke);
        }
    }

    fn point(&mut self, pixel: impl Into<[f32; 2]>) {
        self.pointing.at = Some(pixel.into());
        self.seat.point(self.pointing);
    }

    /// Points at a unit or a cell.
    fn hover(&mut self, spot: impl Spot) {
        self.point(self.seat.camera.to_window(spot.point(self)));
    }

    /// Clicks, long enough after the last click for it to be a single one.
    fn click(&mut self, stroke: &str, spot: impl Spot) {
        self.wait(0.5);
        self.hover(spot);
        self.tap(stroke);
    }

    fn drag(&mut self, stroke: &str, from: impl Spot, to: impl Spot) {
        self.hover(from);
        self.down(stroke);
        self.hover(to);
        self.up(stroke);
    }

    /// Clicks a button of the HUD.
    fn press(&mut self, button: &Button, shift: bool) {
        self.console.submit_with(&button.command, Modifiers { shift, ..Modifiers::default() });
        assert_eq!(self.pump(), [""; 0]);
    }

    fn select(&mut self, ids: &[SimId]) {
        let look = crate::lookout::Lookout::new(&self.world, self.seat.role());
        self.seat.select(&look, ids.to_vec(), false);
        self.seat.take_cues();
    }

    /// One frame, in which the match stands still.
    fn wait(&mut self, seconds: f32) {
        self.seat.frame(Duration::from_secs_f32(seconds), &self.world, &self.console.cvars);
    }

    fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.world.resource_mut::<Inbox>().0.extend(self.seat.take_commands());
            muster_sim::advance(&mut self.world, |_| {});
            self.seat.after_tick(&self.world);
        }
    }

    fn until(&mut self, done: impl Fn(&mut Rig) -> bool) {
        for _ in 0..3000 {
            self.tick(1);
            if done(self) {
                return;
            }
        }
        panic!("it never happened");
    }

    fn rules(&self) -> &Rules {
        self.world.resource()
    }

    fn kind(&self, id: &str) -> Kind {
        self.rules().kind(id).unwrap()
    }

    fn spawn_many(&mut self, owner: Owner, id: &str, at: (i32, i32), count: usize) -> Vec<SimId> {
        let unit = Unit { kind: self.kind(id), owner };
        let mut ids = place(&mut self.world, unit, Cell::from(at).centre(), count);
        assert_eq!(ids.len(), count);
        self.world.run_schedule(Phase::Sight);
        ids.sort();
        ids
    }

    fn spawn(&mut self, owner: Owner, id: &str, at: (i32, i32)) -> SimId {
        self.spawn_many(owner, id, at, 1)[0]
    }

    fn all(&self, owner: Owner, id: &str) -> Vec<SimId> {
        let (kind, bodies) = (self.kind(id), self.world.resource::<Crowd>().bodies().iter());
        let mut ids: Vec<_> =
            bodies.filter(|it| (it.kind, it.owner) == (kind, owner)).map(|it| it.id).collect();
        ids.sort();
        ids
    }

    fn hall(&self) -> SimId {
        self.all(ME, "hall")[0]
    }

    fn mine(&self) -> SimId {
        self.all(Owner::NEUTRAL, "gold_mine")[0]
    }

    fn stock(&mut self) -> &mut Stock {
        &mut self.world.resource_mut::<Players>().into_inner()[ME].stock
    }

    fn enrich(&mut self) {
        *self.stock() = Stock([50_000; Stock::SORTS]);
    }

    /// What a unit is doing once the commands so far have been obeyed.
    fn order(&mut self, id: SimId) -> Order {
        self.tick(1);
        self.world.unit::<Orders>(id).unwrap().current.order
    }

    fn hud(&mut self) -> Hud {
        self.seat.hud(&self.world, &self.console)
    }

    fn button(&mut self, icon: &str) -> Button {
        self.hud().card.into_iter().flatten().find(|button| button.icon == icon).expect(icon)
    }

    /// Presses the key that a button of the card shows.
    fn hotkey(&mut self, icon: &str) {
        let key = self.button(icon).hotkey.unwrap();
        self.tap(&key);
    }

    fn refusal(&mut self) -> String {
        self.hud().refusal.map(|notice| notice.text).unwrap_or_default()
    }

    fn outlook(&self) -> Outlook {
        self.seat.outlook(&self.world)
    }

    fn pointer_on(&mut self, spot: impl Spot) -> Pointer {
        self.hover(spot);
        self.wait(0.0);
        self.seat.pointer()
    }

    /// The cell in the middle of the view.
    fn view(&self) -> (i32, i32) {
        crate::camera::position(self.seat.camera.centre()).cell().into()
    }
}

trait Spot {
    /// In map pixels.
    fn point(self, rig: &Rig) -> Vec2;
}

impl Spot for SimId {
    fn point(self, rig: &Rig) -> Vec2 {
        rig.seat.camera.to_map(rig.seat.picker().middle(rig.world.who(self).unwrap()))
    }
}

impl Spot for (i32, i32) {
    fn point(self, _: &Rig) -> Vec2 {
        pixels(Cell::from(self).centre())
    }
}

fn centre(x: i32, y: i32) -> muster_math::Pos {
    Cell::new(x, y).centre()
}

#[test]
fn a_mistaken_command_says_what_is_wrong_and_changes_nothing() {
    let mut rig = Rig::new();
    rig.run("select every serf");
    let before = rig.seat.lens();
    for (command, mistake) in [
        ("zoom NaN", "usage: zoom in|out|reset|FACTOR"),
        ("zoom -1", "usage: zoom"),
        ("look 1e30 4", "usage: look"),
        ("look 4", "usage: look"),
        ("hudsize NaN inf", "usage: hudsize"),
        ("group recall many", "\"many\""),
        ("group scatter 1", "usage: group"),
        ("card 13", "slots 1 to 12"),
        ("card 0", "slots 1 to 12"),
        ("order dance", "usage: order"),
        ("build serf", "no building called \"serf\""),
        ("cast fireball", "no spell called"),
        ("produce cheese", "no unit or upgrade called"),
        ("cancel 0", "\"0\""),
        ("+scroll sideways", "usage: +scroll"),
    ] {
        rig.console.submit_text(command);
        assert!(rig.pump().concat().contains(mistake), "{command}");
    }
    assert_eq!((rig.seat.lens(), rig.seat.take_commands()), (before, Vec::new()));
}

#[test]
fn units_and_status_print_what_is_in_sight() {
    let mut rig = Rig::new();
    rig.run("select every hall; units hall; status");
    let lines: Vec<_> = rig.console.journal.lines().into_iter().map(|line| line.text).collect();
    let [.., unit, status] = &lines[..] else { panic!() };
    assert!(unit.contains("kind=hall owner=0") && unit.contains("selected=1 cell=20,20 x=760"));
    assert_eq!(lines.iter().filter(|line| line.starts_with("unit ")).count(), 1);
    assert!(status.starts_with("status tick=0 gold=") && status.ends_with("zoom=1 view=20.0,20.0"));
}
