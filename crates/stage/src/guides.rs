//! What helps in giving orders: markers, routes, rally flags, the ghost and the drag box.

use glam::Vec2;
use muster_math::{Area, Cell, Pos};
use muster_mechanics::rules::Kind;
use muster_mechanics::{Battlefield, Order, Orders, Owner, Producer, Site, Target, Units, Who};
use muster_seat::{Ghost, Marker, Outlook};
use muster_view::scene::{Paint, Side};

use crate::canvas::{Canvas, Storey, corners, faded, pixels};
use crate::wardrobe::Moment;
use crate::witness::Witness;

/// More routes than this would be a tangle, and would cost time for units far from the view.
const ROUTES: usize = 48;
const POWER: [u8; 3] = [72, 152, 255];

pub fn paint(witness: &Witness, outlook: &Outlook, canvas: &mut Canvas) {
    hide_surroundings(witness.world.resource::<Battlefield>().0.ground.area(), canvas);
    paint_orders(witness, outlook, canvas);
    fields(witness, outlook, canvas);
    if let Some(ghost) = &outlook.ghost {
        placement(witness, outlook.viewer, ghost, canvas);
    }
    if let Some(corners) = outlook.drag_box {
        drag_box(witness, corners.map(Vec2::from), canvas);
    }
}

/// Those whose routes and rally points are shown.
pub fn guided(witness: &Witness, outlook: &Outlook) -> impl Iterator<Item = Who> {
    let selected = outlook.selection.iter().take(ROUTES).filter_map(|&id| witness.world.who(id));
    selected.filter(|who| witness.is_privy_to(who.owner))
}

pub fn paint_orders(witness: &Witness, outlook: &Outlook, canvas: &mut Canvas) {
    for who in guided(witness, outlook) {
        route(witness, who, canvas);
        rally(witness, who, canvas);
    }
    outlook.markers.iter().for_each(|&marker| converge(witness, marker, canvas));
    if let Some((at, radius)) = outlook.aim {
        let colour = faded(witness.colour_of(Side::Own), 0.8);
        canvas.overlay().circle(pixels(at), pixels(Pos::new(radius, 0)).x, 1.5, colour);
    }
}

pub fn drag_box(witness: &Witness, [a, b]: [Vec2; 2], canvas: &mut Canvas) {
    let (own, mut pen) = (witness.colour_of(Side::Own), canvas.overlay());
    pen.fill([a.min(b), a.max(b)], faded(own, 0.025));
    pen.frame([a, b], 1.0, faded(own, 1.0));
}

/// Tiles overhang the map by half a cell.
fn hide_surroundings(map: Area, canvas: &mut Canvas) {
    let (view, whole) = (canvas.view.grown(1), map.grown(-1));
    if view.clipped(whole) != view {
        canvas.overlay().surround(corners(map), corners(view), [0, 0, 0, 255]);
    }
}

/// A single order needs no line; a queue shows each leg. Planned buildings always show.
fn route(witness: &Witness, who: Who, canvas: &mut Canvas) {
    let Some(orders) = witness.world.unit::<Orders>(who.id) else { return };
    // What a unit has taken up by itself is no part of its route.
    let given = |order: &Order| match *order {
        Order::Guard(_) => false,
        Order::Cast { ability, .. } => !witness.rules[ability].autocast,
        _ => true,
    };
    let legs =
        [&orders.current].into_iter().chain(&orders.queue).map(|task| task.order).filter(given);
    let queued = legs.clone().count() > 1;
    let mut from = witness.place_of(who.id, who.at);
    for order in legs {
        let mut to = order.target().and_then(|target| witness.locate(target));
        if let Order::Build { kind, at } = order {
            let paint = Paint { opacity: 110, shadow: 0, ..witness.paint_of(who.owner) };
            to = Some(sketch(witness, kind, at, paint, Storey::Ground, canvas));
        }
        if let Some(to) = to.filter(|_| queued) {
            let hostile =
                matches!(order, Order::Attack(_) | Order::AttackMove(_) | Order::Patrol(_));
            let colour = witness.colour_of(if hostile { Side::Enemy } else { Side::Own });
            let mut pen = canvas.overlay();
            pen.line(from, to, 1.0, faded(colour, 0.45));
            pen.ring(to, 4.0, 1.5, faded(colour, 0.9));
            from = to;
        }
    }
}

fn rally(witness: &Witness, who: Who, canvas: &mut Canvas) -> Option<()> {
    let to = witness.locate(witness.world.unit::<Producer>(who.id)?.rally?)?;
    let (colour, mut pen) = (witness.colour_of(Side::Own), canvas.overlay());
    let (from, edge) = (pixels(who.at), pixels(Pos::new(witness.rules[who.kind].radius(), 0)).x);
    pen.line(from.move_towards(to, edge), to, 1.0, faded(colour, 0.35));
    pen.ring(to, 6.0, 1.5, faded(colour, 0.8));
    let flag = witness.wardrobe.costume("rally_flag")?;
    let sprite = flag.playing(Moment::Looping(witness.millis), to, witness.paint_of(who.owner));
    canvas.stand(Storey::Sky, to.y, sprite);
    Some(())
}

/// Four arrowheads close in on the place. A unit answers by blinking its ring.
fn converge(witness: &Witness, marker: Marker, canvas: &mut Canvas) {
    let Target::Ground(at) = marker.target else { return };
    let left = (1.0 - marker.age / Marker::SECONDS).max(0.0);
    let colour = witness.colour_of(if marker.hostile { Side::Enemy } else { Side::Own });
    let (colour, mut pen) = (faded(colour, (left * 2.5).min(1.0)), canvas.overlay());
    let flattened = |offset: Vec2| pixels(at) + offset * Vec2::new(1.0, 0.66);
    for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let tip = outward * (3.0 + 14.0 * left * left);
        for wing in [outward.perp(), -outward.perp()] {
            pen.line(flattened(tip), flattened(tip + outward * 7.0 + wing * 5.0), 2.0, colour);
        }
    }
}

/// Where the viewer's buildings have power, while a source is selected or a site is chosen.
fn fields(witness: &Witness, outlook: &Outlook, canvas: &mut Canvas) -> Option<()> {
    let (kind, planned) = match &outlook.ghost {
        Some(ghost) => {
            let def = &witness.rules[ghost.kind];
            let own = def.powered_by.is_none().then(|| def.area_from(ghost.corner).centre());
            (def.powered_by.as_deref().copied().unwrap_or(ghost.kind), own)
        }
        None => (witness.world.who(*outlook.selection.first()?)?.kind, None),
    };
    let field = witness.wardrobe.look.stances.get(usize::from(kind.0))?.field;
    let radius = (field > 0).then_some(f32::from(field))?;
    let sources = witness.crowd.buildings().filter(|it| {
        (it.kind, it.owner) == (kind, outlook.viewer) && witness.world.unit::<Site>(it.id).is_none()
    });
    for at in sources.map(|it| it.at).chain(planned) {
        for (width, opacity) in [(14.0, 0.12), (2.0, 0.7)] {
            canvas.underfoot().ring(pixels(at), radius, width, faded(POWER, opacity));
        }
    }
    Some(())
}

fn placement(witness: &Witness, owner: Owner, ghost: &Ghost, canvas: &mut Canvas) {
    let paint = Paint { opacity: 220, shadow: 0, ..witness.paint_of(owner) };
    sketch(witness, ghost.kind, ghost.corner, paint, Storey::Sky, canvas);
    let mut pen = canvas.overlay();
    for cell in witness.rules[ghost.kind].area_from(ghost.corner).cells() {
        let [from, to] = corners(Area::of(cell));
        let (side, strength) =
            if ghost.blocked.contains(&cell) { (Side::Enemy, 0.24) } else { (Side::Own, 0.03) };
        let (inset, colour) = ([from + 1.0, to - 1.0], witness.colour_of(side));
        pen.fill(inset, faded(colour, strength));
        pen.frame(inset, 1.0, faded(colour, strength + 0.2));
    }
}

/// Shows a building that is not there yet, and returns its middle.
fn sketch(
    witness: &Witness,
    kind: Kind,
    corner: Cell,
    paint: Paint,
    storey: Storey,
    canvas: &mut Canvas,
) -> Vec2 {
    let at = pixels(witness.rules[kind].area_from(corner).centre());
    if let Some(costume) = witness.costume_of(kind) {
        canvas.stand(storey, at.y, costume.playing(Moment::Looping(0), at, paint));
    }
    at
}
