//! The seat's cvars and console commands. Keys, the mouse and the HUD all come through here.

use std::num::NonZeroU8;

use bevy_ecs::prelude::*;
use glam::Vec2;
use muster_console::{Call, Command, Console, Cvar};
use muster_mechanics::{Item, Order, Target, Who, rules::Kind};
use muster_sim::SimId;
use muster_view::hud::CARD_SLOTS;

use crate::{
    Seat,
    aim::Aim,
    camera::{SIDE, pixels},
    card::{Deed, Page},
    lookout::Lookout,
    travel::DIRECTIONS,
};

#[rustfmt::skip]
const COMMANDS: [[&str; 3]; 24] = [
    ["+select", "", "Click or drag to select, or give a half-given order its target"],
    ["+command", "", "Give the order that suits what is under the pointer"],
    ["+pan", "", "Drag the map with the pointer"],
    ["+scroll", "left|right|up|down", "Scroll the map"],
    ["+queue", "", "On release, end an order that was being repeated with Shift"],
    ["zoom", "in|out|reset|FACTOR", "Zoom toward the pointer, or to a number of pixels for each of the map's"],
    ["look", "home|alert|selection|X [Y]", "Move the view to a base, the last alert, the selection or a cell"],
    ["bookmark", "set|go NUMBER", "Remember the view, or return to it"],
    ["group", "assign|add|recall NUMBER", "Make, enlarge or select a control group; recall twice to look at it"],
    ["select", "idle|all_idle|army|none|every|only|unit [NAME]", "Select an idle worker, all fighters, every unit of a kind, only a kind from the selection, or a unit by id"],
    ["card", "next|build|key|SLOT [LETTER]", "Press a slot of the command card, from 1 to 12 (with `other`, as a right click does), or the button with a retail key; show the next kind's card, or open the first page of buildings"],
    ["pocket", "SLOT [lift]", "Use an item that the selection carries, or lift it to drop, give or move"],
    ["hero", "NUMBER", "Select one of your heroes, or look at one that is selected"],
    ["answer", "BUTTON", "Press a button that the map's script has put up"],
    ["quests", "", "Open or close the map's quests"],
    ["order", "context|move|attack|attack_ground|patrol|follow|gather|repair|load|unload|rally|stop|hold|return [X] [Y]", "Order the selection, to a cell or else to the next click"],
    ["build", "KIND [X] [Y]", "Found a building around a cell, or else at the next click"],
    ["cast", "SPELL [X] [Y]", "Cast a spell at a cell, or else at the next click"],
    ["produce", "NAME [COUNT]", "Train, research or become something at the selected buildings"],
    ["cancel", "[PLACE]", "Take the last or the given item off a queue, or give up a building site"],
    ["minimap", "select|drag|command X Y", "Act as a click on the minimap does"],
    ["hudsize", "LEFT TOP [BOTTOM]", "Tell the camera how many pixels the HUD covers"],
    ["units", "[KIND]", "List what is in sight, with its place in the window"],
    ["status", "", "Print the tick, the stock, the supply and the view"],
];

const DEEDS: [(&str, Deed); 14] = [
    ("context", Deed::Aim(Aim::Context)),
    ("move", Deed::Aim(Aim::Move)),
    ("attack", Deed::Aim(Aim::Attack)),
    ("attack_ground", Deed::Aim(Aim::AttackGround)),
    ("patrol", Deed::Aim(Aim::Patrol)),
    ("follow", Deed::Aim(Aim::Follow)),
    ("gather", Deed::Aim(Aim::Gather)),
    ("repair", Deed::Aim(Aim::Repair)),
    ("load", Deed::Aim(Aim::Load)),
    ("unload", Deed::Aim(Aim::Unload)),
    ("rally", Deed::Aim(Aim::Rally)),
    ("stop", Deed::Order(Order::Stop)),
    ("hold", Deed::Order(Order::Hold)),
    ("return", Deed::Order(Order::Return)),
];

#[rustfmt::skip]
pub fn register(console: &mut Console) {
    for cvar in [
        Cvar::float("camera_speed", 1.6, 0.2..=6.0, "How many window heights the view scrolls in a second"),
        Cvar::bool("camera_edge_scroll", true, "Scroll when the pointer touches the window's edge"),
        Cvar::float("camera_distance", 18.0, 4.0..=256.0, "About how many cells the window is high until you zoom"),
        Cvar::float("camera_min_distance", 5.0, 2.0..=256.0, "The fewest cells from the window's top to its bottom"),
        Cvar::float("camera_max_distance", 70.0, 4.0..=256.0, "The most cells from the window's top to its bottom"),
        Cvar::choice("in_order_button", "right", &["right", "left"], "The mouse button that orders; with left, the right one deselects"),
    ] {
        console.cvars.add(cvar.archived());
    }
    for [name, usage, help] in COMMANDS {
        console.add_command(Command::new(name, usage, help));
    }
}

/// Whether a command is one for [`Seat::run`].
pub fn handles(name: &str) -> bool {
    usage(name).is_some()
}

fn usage(name: &str) -> Option<&'static str> {
    let name = name.replacen('-', "+", 1);
    COMMANDS.iter().find(|[known, ..]| *known == name).map(|[_, usage, _]| *usage)
}

fn misuse(call: &Call) -> String {
    format!("usage: {} {}", call.name, usage(&call.name).unwrap_or_default())
}

fn number<T: std::str::FromStr>(call: &Call, index: usize) -> Result<T, String> {
    call.number(index)?.ok_or_else(|| misuse(call))
}

/// Two numbers that a window or a map could hold.
fn pair(call: &Call, index: usize) -> Result<Vec2, String> {
    let pair = Vec2::new(number(call, index)?, number(call, index + 1)?);
    pair.abs().cmplt(Vec2::splat(1e5)).all().then_some(pair).ok_or_else(|| misuse(call))
}

/// The middle of a cell, in map pixels.
fn cell(call: &Call, index: usize) -> Result<Vec2, String> {
    Ok((pair(call, index)? + 0.5) * SIDE)
}

impl Seat {
    /// An error is a mistake in the command. What the rules refuse is told through the HUD.
    pub fn run(&mut self, call: &Call, world: &World, console: &Console) -> Result<(), String> {
        let (look, cvars, held) = (&Lookout::new(world, self.role), &console.cvars, call.modifiers);
        self.camera.obey(cvars);
        let word = call.arg(0).unwrap_or_default().to_lowercase();
        let unknown = |sort| format!("there is no {sort} called {word:?}");
        let is_pressed = matches!(call.origin, muster_console::Origin::Key(_));
        match (call.name.as_str(), word.as_str()) {
            // Whatever a key began must still end, and a script's question can be answered.
            (name, _) if self.direction.locked && is_pressed && !name.starts_with('-') => {}
            ("+select", _) => self.press_select(look, held),
            ("-select", _) => self.release_select(look, held, cvars),
            ("+command", _) => self.press_command(look, held, cvars),
            ("+pan", _) => self.mouse.grip = self.pointed_at(),
            ("-pan", _) => self.mouse.grip = None,
            ("-queue", _) if self.chained && self.aim.is_some() => self.close_card(),
            ("-command" | "+queue" | "-queue", _) => {}
            ("+scroll" | "-scroll", way) => {
                let index = DIRECTIONS.iter().position(|&(name, _)| name == way);
                self.mouse.scroll_keys[index.ok_or_else(|| misuse(call))?] = call.name == "+scroll";
            }
            ("zoom", "in" | "out") => {
                self.camera
                    .set_zoom(Some(self.camera.next_zoom(word == "in")), self.pointed_pixel());
            }
            ("zoom", "reset") => self.camera.set_zoom(None, None),
            ("zoom", _) => {
                let zoom = Some(number::<f32>(call, 0)?).filter(|zoom| *zoom > 0.0);
                self.camera.set_zoom(Some(zoom.ok_or_else(|| misuse(call))?), None);
            }
            ("look", "home") => self.look_home(look),
            ("look", "alert") => {
                self.alerts.latest.into_iter().for_each(|at| self.camera.look_at(pixels(at)))
            }
            ("look", "selection") => self.look_at_selection(look),
            ("look", _) => self.camera.look_at(cell(call, 0)?),
            ("bookmark", "set") => {
                _ = self.bookmarks.insert(number(call, 1)?, self.camera.centre().into())
            }
            ("bookmark", "go") => {
                if let Some(&place) = self.bookmarks.get(&number(call, 1)?) {
                    self.camera.look_at(place.into());
                }
            }
            ("group", "assign" | "add") => self.assign_group(look, number(call, 1)?, word == "add"),
            ("group", "recall") => self.recall_group(look, number(call, 1)?),
            ("select", _) => self.run_select(look, call, &word)?,
            ("card", "next") => {
                self.selection.favour_next();
                self.close_card();
            }
            ("card", "build") => {
                let open = Deed::Open(Page::Basic);
                self.card(look).0.contains(&Some(open)).then(|| self.perform(look, open, false));
            }
            ("card", "key") => {
                self.press_key(look, call.arg(1).ok_or_else(|| misuse(call))?, held.shift)
            }
            ("card", _) => match number(call, 0)? {
                slot @ 1..=CARD_SLOTS if call.arg(1) == Some("other") => {
                    self.toggle_card(look, slot - 1)
                }
                slot @ 1..=CARD_SLOTS => self.press_card(look, slot - 1, held.shift),
                _ => return Err(format!("the card has slots 1 to {CARD_SLOTS}")),
            },
            ("pocket", _) => {
                let pocket = number::<NonZeroU8>(call, 0)?.get() - 1;
                self.press_pocket(look, pocket, call.arg(1) == Some("lift"));
            }
            ("hero", _) => self.call_hero(
                look,
                usize::from(number::<NonZeroU8>(call, 0)?.get() - 1),
                held.shift,
            ),
            ("answer", _) => self.answer_dialog(look, number(call, 0)?),
            ("quests", _) => self.reading = !self.reading,
            ("order", _) => {
                let (_, deed) =
                    DEEDS.iter().find(|(name, _)| *name == word).ok_or_else(|| misuse(call))?;
                self.run_deed(look, call, *deed)?;
            }
            ("build", _) => {
                let kind = look.rules.kind(&word).filter(|&kind| look.rules[kind].is_building());
                self.run_deed(
                    look,
                    call,
                    Deed::Aim(Aim::Build(kind.ok_or_else(|| unknown("building"))?)),
                )?;
            }
            ("cast", _) => {
                let spell = look.rules.ability(&word).ok_or_else(|| unknown("spell"))?;
                self.run_deed(look, call, Deed::Aim(Aim::Cast(spell)))?;
            }
            ("produce", _) => {
                let made = |kind: Kind| {
                    if look.rules[kind].is_building() {
                        Item::Become(kind)
                    } else {
                        Item::Unit(kind)
                    }
                };
                let item = look
                    .rules
                    .kind(&word)
                    .map(made)
                    .or(look.rules.upgrade(&word).map(Item::Upgrade));
                let item = item.ok_or_else(|| unknown("unit or upgrade"))?;
                self.produce(look, item, call.number(1)?.unwrap_or(1));
            }
            ("cancel", _) => {
                let place: Option<std::num::NonZeroU8> = call.number(0)?;
                self.unqueue(look, place.map(|place| place.get() - 1));
            }
            ("minimap", "select" | "drag" | "command") => {
                self.click_minimap(look, &word, pair(call, 1)? * SIDE, held.shift);
            }
            ("hudsize", _) => {
                let below: f32 = call.arg(2).map_or(Ok(0.0), |_| number(call, 2))?;
                self.camera.covered = pair(call, 0)?.max(Vec2::ZERO);
                self.camera.covered_below = below.max(0.0);
            }
            ("units", _) => {
                self.list_units(look, call.arg(0)).iter().for_each(|it| console.print(it))
            }
            ("status", _) => console.print(self.status(look)),
            _ => return Err(misuse(call)),
        }
        Ok(())
    }

    fn run_deed(&mut self, look: &Lookout, call: &Call, deed: Deed) -> Result<(), String> {
        match deed {
            Deed::Aim(aim) if call.args.len() > 1 => {
                self.fire(
                    look,
                    aim,
                    self.target_at(look, aim, cell(call, 1)?),
                    call.modifiers.shift,
                );
            }
            _ => self.perform(look, deed, call.modifiers.shift),
        }
        Ok(())
    }

    fn run_select(&mut self, look: &Lookout, call: &Call, how: &str) -> Result<(), String> {
        let (name, shift) = (call.arg(1).unwrap_or_default(), call.modifiers.shift);
        let kind = || look.rules.kind(name).ok_or(format!("there is no unit called {name:?}"));
        let own = |wanted: &dyn Fn(Who) -> bool| -> Vec<SimId> {
            look.own().filter(|&who| wanted(who)).map(|who| who.id).collect()
        };
        match how {
            "idle" | "all_idle" => self.select_idle(look, how == "all_idle" || shift),
            "army" => {
                let fighters = own(&|who| {
                    let def = look.def(who);
                    !def.is_building() && !def.is_worker() && def.hold == 0
                });
                if fighters.is_empty() {
                    self.complain("You have no army yet.".into());
                } else {
                    self.select(look, fighters, shift);
                }
            }
            "none" => self.select(look, Vec::new(), false),
            "every" => {
                let kind = kind()?;
                self.select(look, own(&|who| who.kind == kind), shift);
            }
            "only" => {
                let (kind, selected) = (kind()?, self.selection.squads().iter().flatten());
                let ids = selected.filter(|who| who.kind == kind).map(|who| who.id);
                self.pick_out(look, ids.collect(), shift);
            }
            "unit" => self.pick_out(look, vec![SimId(number(call, 1)?)], shift),
            _ => return Err(misuse(call)),
        }
        Ok(())
    }

    /// Units are too small there to be aimed at, so only a deposit can be the target.
    fn click_minimap(&mut self, look: &Lookout, button: &str, point: Vec2, queued: bool) {
        let ground = Target::Ground(self.camera.place(point));
        let target = |aim| match self.target_at(look, aim, point) {
            Target::Unit(id) if look.find(id).is_some_and(|it| look.def(it).deposit.is_some()) => {
                Target::Unit(id)
            }
            _ => ground,
        };
        match (button, self.aim) {
            ("command", Some(_)) => self.aim = None,
            ("command", None) => self.fire(look, Aim::Context, target(Aim::Context), queued),
            ("select", Some(aim)) if !matches!(aim, Aim::Build(_)) => {
                self.fire(look, aim, target(aim), queued)
            }
            _ => self.camera.look_at(point),
        }
    }
}
