//! Clicks and drags on the map, and what the pointer promises before them.

use glam::Vec2;
use muster_console::{Cvars, Modifiers};
use muster_math::{Angle, Pos};
use muster_mechanics::{Action, Order, Target, Who, check, context_order};
use muster_sim::SimId;
use muster_view::{scene::Point, skin::Pointer};

use crate::{
    Seat,
    aim::{Aim, trains},
    lookout::Lookout,
    seat::DOUBLE,
};

/// How far the pointer may slip during a click, as a share of the window's height.
const SLIP: f32 = 0.008;

/// Where the pointer is, in the window's physical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointing {
    pub window: Point,
    /// None outside the window, and while the window or the match lacks the focus.
    pub at: Option<Point>,
    pub over_ui: bool,
}

#[derive(Default)]
pub(crate) struct Mouse {
    /// In window pixels.
    pub at: Option<Vec2>,
    over_ui: bool,
    drag: Option<Drag>,
    /// The point of the map that is being dragged along.
    pub grip: Option<Vec2>,
    last_click: Option<(SimId, f64)>,
    /// For each of [`DIRECTIONS`](crate::travel::DIRECTIONS).
    pub scroll_keys: [bool; 4],
}

struct Drag {
    /// On the map, so that scrolling stretches the box.
    from: Vec2,
    /// In window pixels.
    to: Vec2,
    /// What was under the pointer at the press. It may have walked on by the release.
    pressed: Option<SimId>,
}

pub(crate) fn left_button_orders(cvars: &Cvars) -> bool {
    cvars.text("in_order_button") == "left"
}

impl Seat {
    pub fn point(&mut self, pointing: Pointing) {
        self.camera.window = Vec2::from(pointing.window).max(Vec2::ONE);
        (self.mouse.at, self.mouse.over_ui) = (pointing.at.map(Vec2::from), pointing.over_ui);
        let Some(at) = self.mouse.at else { return };
        self.mouse.drag.iter_mut().for_each(|drag| drag.to = at);
        if let Some(grip) = self.mouse.grip {
            self.camera.pin(grip, at);
        }
    }

    /// Two opposite corners of the box that is being drawn, in map pixels.
    pub(crate) fn drag_box(&self) -> Option<[Point; 2]> {
        let drag = self.mouse.drag.as_ref()?;
        let slipped = self.camera.to_window(drag.from).distance(drag.to);
        let to = self.camera.to_map(drag.to);
        let corners = match self.camera.perspective {
            Some(_) => [drag.from, to],
            None => [drag.from.min(to), drag.from.max(to)],
        };
        (slipped > SLIP * self.camera.window.y).then(|| corners.map(Vec2::into))
    }

    /// The window pixel under the pointer, if that shows the map.
    pub(crate) fn pointed_pixel(&self) -> Option<Vec2> {
        self.mouse.at.filter(|_| !self.mouse.over_ui)
    }

    pub(crate) fn pointed_at(&self) -> Option<Vec2> {
        self.pointed_pixel().map(|pixel| self.camera.to_map(pixel))
    }

    pub(crate) fn press_select(&mut self, look: &Lookout, held: Modifiers) {
        let Some((to, from)) = self.pointed_pixel().zip(self.pointed_at()) else { return };
        match self.aim {
            Some(aim) => self.fire(look, aim, self.target_at(look, aim, from), held.shift),
            None => {
                let pressed = self.picker().foremost(look, from).map(|who| who.id);
                self.mouse.drag = Some(Drag { from, to, pressed });
            }
        }
    }

    pub(crate) fn release_select(&mut self, look: &Lookout, held: Modifiers, cvars: &Cvars) {
        let corners = self.drag_box();
        let Some(drag) = self.mouse.drag.take() else { return };
        if let Some(corners) = corners {
            return self.select_box(look, corners.map(Vec2::from), held.shift);
        }
        let hit = drag.pressed.and_then(|id| look.find(id));
        if left_button_orders(cvars) && !held.ctrl && self.left_click_orders(look, hit, drag.from) {
            let target = self.target_at(look, Aim::Context, drag.from);
            return self.fire(look, Aim::Context, target, held.shift);
        }
        let Some(who) = hit else { return };
        let last = self.mouse.last_click.replace((who.id, self.clock));
        if held.ctrl || last.is_some_and(|(id, when)| id == who.id && self.clock - when < DOUBLE) {
            self.select_alike(look, who, held.shift);
        } else {
            self.pick_out(look, vec![who.id], held.shift);
        }
    }

    pub(crate) fn press_command(&mut self, look: &Lookout, held: Modifiers, cvars: &Cvars) {
        if self.aim.take().is_some() || self.mouse.drag.take().is_some() {
            return;
        }
        if left_button_orders(cvars) {
            self.select(look, Vec::new(), false);
        } else if let Some(point) = self.pointed_at() {
            self.fire(look, Aim::Context, self.target_at(look, Aim::Context, point), held.shift);
        }
    }

    /// With one button for both, a click on one's own selects it unless there is work to do there.
    fn left_click_orders(&self, look: &Lookout, hit: Option<Who>, point: Vec2) -> bool {
        let orders = self.foreseen_orders(look, self.target_at(look, Aim::Context, point));
        match hit.filter(|who| look.commands(who.owner)) {
            Some(_) => orders.iter().any(|it| !matches!(it, Order::Move(_) | Order::Follow(_))),
            None => !orders.is_empty() || self.troops(look).iter().any(|&id| trains(look, id)),
        }
    }

    /// What each kind in the selection would make of a plain click.
    fn foreseen_orders(&self, look: &Lookout, target: Target) -> Vec<Order> {
        let firsts = self.selection.squads().iter().map(|squad| squad[0]);
        let obedient = firsts.filter(|who| look.commands(who.owner));
        obedient.filter_map(|who| context_order(look.world, who.id, target)).collect()
    }

    /// The point of the map that a click would act on.
    pub(crate) fn hovering(&self) -> Option<Vec2> {
        self.pointed_at().filter(|_| self.drag_box().is_none() && self.mouse.grip.is_none())
    }

    /// The pointer that shows what a click would do.
    pub(crate) fn foresee(&self, look: &Lookout, cvars: &Cvars) -> Pointer {
        let push = self.edge_pushed(cvars).as_ivec2();
        if push != glam::IVec2::ZERO {
            return Pointer::Scroll(Angle::of(Pos::new(push.x, push.y)).facing(8));
        }
        let Some(point) = self.hovering() else { return Pointer::Arrow };
        let aim = self.aim.unwrap_or(Aim::Context);
        match self.pointer_for(look, aim, self.target_at(look, aim, point)) {
            Pointer::Arrow if self.picker().foremost(look, point).is_some() => Pointer::Select,
            pointer => pointer,
        }
    }

    fn pointer_for(&self, look: &Lookout, aim: Aim, target: Target) -> Pointer {
        let tool = |order: &Order| match order {
            Order::Attack(_) | Order::AttackMove(_) => Some(Pointer::Attack),
            Order::Gather(_) | Order::Return => Some(Pointer::Gather),
            Order::Repair(_) | Order::Build { .. } => Some(Pointer::Build),
            Order::Board(_) => Some(Pointer::Target),
            _ => None,
        };
        if aim == Aim::Context {
            return self.foreseen_orders(look, target).iter().find_map(tool).unwrap_or_default();
        }
        let firsts = self.selection.squads().iter().map(|squad| squad[0].id);
        let lead = self.selection.lead().iter().take(SAMPLE).map(|who| who.id);
        let sample: Vec<_> = firsts.chain(lead).collect();
        let actions = self.actions_for(look, &sample, aim, target, false).unwrap_or_default();
        let mut commands = actions.into_iter().map(|action| self.command(action));
        match commands.find(|command| check(look.world, command).is_ok()).map(|it| it.action) {
            Some(Action::Order { order, .. }) => tool(&order).unwrap_or(Pointer::Target),
            Some(_) => Pointer::Target,
            None => Pointer::Forbidden,
        }
    }
}

/// How many of the leading kind are asked, each frame, whether they could obey.
const SAMPLE: usize = 32;
