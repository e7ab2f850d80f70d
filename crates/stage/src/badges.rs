//! The marks on a figure: its selection ring, and its bars of health, mana and progress.

use glam::Vec2;
use muster_mechanics::{Caster, Owner, Producer, Shield, Stats, Target};
use muster_seat::Outlook;
use muster_sim::SimId;
use muster_view::art::Rgb;
use muster_view::gauge::Stance;
use muster_view::scene::{Rgba, Side};

use crate::canvas::{Canvas, faded};
use crate::figures::Figure;
use crate::witness::Witness;

const BLINKS_PER_SECOND: f32 = 5.0;
const MANA: Rgb = [96, 144, 255];
const SHIELDS: Rgb = [64, 184, 255];
const PROGRESS: Rgb = [232, 226, 200];

/// Which figures the person attends to.
pub struct Attention<'a> {
    outlook: &'a Outlook,
    /// By slot.
    selected: Vec<Option<SimId>>,
}

impl<'a> Attention<'a> {
    pub fn new(witness: &Witness, outlook: &'a Outlook) -> Attention<'a> {
        let mut selected = vec![None; witness.ids.slots()];
        for &id in outlook.selection.iter().filter(|id| id.slot() < witness.ids.slots()) {
            selected[id.slot()] = Some(id);
        }
        Attention { outlook, selected }
    }

    fn selects(&self, figure: &Figure) -> bool {
        self.selected[figure.id.slot()] == Some(figure.id)
    }

    pub fn attends(&self, figure: &Figure) -> bool {
        self.selects(figure) || self.outlook.hovered == Some(figure.id)
    }

    /// The width and the opacity of its ring, if it has one.
    pub fn ring(&self, figure: &Figure) -> Option<(f32, f32)> {
        match self.outlook.markers.iter().rfind(|it| it.target == Target::Unit(figure.id)) {
            Some(marker) => ((marker.age * BLINKS_PER_SECOND).fract() <= 0.6).then_some((2.5, 1.0)),
            None if self.selects(figure) => Some((1.5, 1.0)),
            None => self.attends(figure).then_some((1.0, 0.8)),
        }
    }
}

pub fn paint(witness: &Witness, figures: &[Figure], outlook: &Outlook, canvas: &mut Canvas) {
    let (attention, look) = (Attention::new(witness, outlook), &witness.wardrobe.look);
    for figure in figures {
        let stance = look.stances.get(usize::from(figure.kind.0));
        if let Some((width, opacity)) = attention.ring(figure) {
            let colour = faded(witness.colour_of(witness.side_of(figure.owner)), opacity);
            ring(figure, stance, look.art.centred, width, colour, canvas);
        }
        let place = || match stance {
            Some(it) => {
                let drop = Vec2::Y * f32::from(it.ring_drop + it.ring_width / 3 + 4);
                Place { at: figure.at.round() + drop, width: it.bar_width.into(), above: false }
            }
            None => Place { at: figure.crown(witness), width: figure.radius() + 6.0, above: true },
        };
        bars(witness, figure, attention.attends(figure), place, canvas);
    }
}

/// Where a figure's bars go.
pub struct Place {
    pub at: Vec2,
    pub width: f32,
    /// They start a little above that point, and not at it.
    pub above: bool,
}

fn ring(
    figure: &Figure,
    stance: Option<&Stance>,
    squares: bool,
    width: f32,
    colour: Rgba,
    canvas: &mut Canvas,
) {
    let (at, radius, mut pen) = (figure.at.round(), figure.radius(), canvas.underfoot());
    if let Some(stance) = stance {
        let middle = at + Vec2::Y * f32::from(stance.ring_drop);
        return pen.ring(middle, f32::from(stance.ring_width) / 2.0, width, colour);
    }
    if squares {
        let half = Vec2::splat(radius - f32::from(figure.def.is_building()));
        return pen.frame([at - half, at + half], width.floor(), colour);
    }
    if !figure.def.is_building() {
        pen.ring(at + Vec2::Y, radius * 0.85, width, [0, 0, 0, colour[3] / 3]);
        return pen.ring(at, radius * 0.85, width, colour);
    }
    for outward in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
        let corner = at + outward * (radius + 1.0);
        let arm = Vec2::new(radius * 0.45, width.ceil());
        pen.fill([corner, corner - outward * arm], colour);
        pen.fill(
            [corner - outward * arm.with_x(0.0), corner - outward * Vec2::new(arm.y, arm.x)],
            colour,
        );
    }
}

/// Unless a figure is `attended`, only what is amiss or under way is shown.
pub fn bars(
    witness: &Witness,
    figure: &Figure,
    attended: bool,
    place: impl FnOnce() -> Place,
    canvas: &mut Canvas,
) {
    if figure.owner == Owner::NEUTRAL {
        return;
    }
    let def = figure.def;
    let health = figure.health as f32 / figure.full_health() as f32;
    let shields = figure.live.filter(|_| def.shields > 0).and_then(|unit| unit.get::<Shield>());
    let shields = shields.map(|shield| shield.points() as f32 / f32::from(def.shields.max(1)));
    let shown = attended || health.min(shields.unwrap_or(1.0)) < 1.0 && figure.live.is_some();
    let privy = figure.live.filter(|_| witness.is_privy_to(figure.owner));
    let mana = privy.filter(|_| shown).and_then(|unit| {
        let most = Some(unit.get::<Stats>()?.mana).filter(|&it| it > 0)?;
        Some(f32::from(unit.get::<Caster>()?.mana) / f32::from(most))
    });
    let progress = privy.and_then(|unit| match figure.site {
        Some(site) => Some(site.percent(def) as f32 / 100.0),
        None => {
            let producer = unit.get::<Producer>()?;
            Some(
                f32::from(producer.progress)
                    / f32::from(producer.queue.front()?.time(witness.rules).max(1)),
            )
        }
    });
    let side = witness.side_of(figure.owner);
    let vigour = match health {
        _ if witness.taste.side_colours || side != Side::Own => witness.colour_of(side),
        0.6.. => [80, 208, 72],
        0.3.. => [240, 200, 48],
        _ => [248, 128, 32],
    };
    let bars = [
        (shields.filter(|_| shown), SHIELDS),
        (shown.then_some(health), vigour),
        (mana, MANA),
        (progress, PROGRESS),
    ];

    if bars.iter().all(|(share, _)| share.is_none()) {
        return;
    }
    let (Place { at, width, above }, mut pen) = (place(), canvas.overlay());
    let size = Vec2::new(width, 3.0 * pen.pixel);
    let top = if above { at - Vec2::Y * (3.0 + 2.0 * size.y) } else { at };
    let mut corner = top - Vec2::X * size.x / 2.0;
    for (share, colour) in bars.into_iter().filter_map(|(share, colour)| Some((share?, colour))) {
        let end = corner + size.with_x((size.x * share.min(1.0)).max(pen.pixel));
        pen.fill([corner - pen.pixel, corner + size + pen.pixel], [16, 14, 12, 255]);
        pen.fill([corner, end], faded(colour.map(|part| part - part / 4), 1.0));
        pen.fill([corner, end - Vec2::Y * pen.pixel], faded(colour, 1.0));
        corner.y += size.y + pen.pixel;
    }
}
