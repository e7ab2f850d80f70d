//! The parts of units and buildings, and of what they wear.

use std::borrow::Cow;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy_ecs::world::EntityRef;
use glam::{Vec2, Vec3, Vec4};
use muster_math::Angle;
use muster_mechanics::{
    Attacker, Gait, Item, Motion, Order, Orders, Producer, Source, Stats, Worker,
};
use muster_view::diorama::{Guise, Occasion, Turn};

use super::actor::{Pace, seconds_of};
use super::troupe::{Name, Part, Troupe};
use crate::canvas::pixels;
use crate::figures::Figure;
use crate::pose;
use crate::witness::Witness;

/// In radians a second.
const TURNING: f32 = 11.0;
const CLOAKED: Vec4 = Vec4::new(0.8, 0.9, 1.0, 0.5);
/// For each fire on a building, the percentage of health below which it burns, and its point.
const FIRES: [(i32, &str); 3] = [(75, "sprite first"), (50, "sprite second"), (25, "sprite third")];

type Act = (Cow<'static, str>, Pace);

/// Anticlockwise from east.
pub fn radians(facing: Angle) -> f32 {
    FRAC_PI_2 - f32::from(facing.0) / 256.0 * TAU
}

/// Returns the place over its head, if it is in view.
pub fn play(troupe: &mut Troupe, witness: &Witness, figure: &Figure) -> Option<Vec3> {
    let diorama = troupe.diorama;
    let producer = figure.live.and_then(|unit| unit.get::<Producer>());
    let making = producer.and_then(|it| Some((*it.queue.front()?, it.progress)));
    let mut turn = diorama.turn(witness.world, figure.kind.0, figure.live);
    let built = match making {
        Some((item @ Item::Become(kind), progress)) if figure.def.is_building() => {
            let next = diorama.turn(witness.world, kind.0, None);
            let share = f32::from(progress) / f32::from(item.time(witness.rules).max(1));
            troupe.seconds_of(&next.guise, "birth").map(|_| turn = next).map(|()| share)
        }
        _ => figure.site.map(|site| site.percent(figure.def) as f32 / 100.0),
    };
    let (act, pace) = match (built, figure.live) {
        (Some(share), _) if troupe.seconds_of(&turn.guise, "birth").is_some() => {
            ("birth".into(), Pace::Share(share))
        }
        // With no animation of its building, it grows.
        (Some(share), _) => {
            turn.guise.scale.z *= 0.15 + 0.85 * share;
            standing("stand")
        }
        (None, Some(unit)) => match act_of(troupe, witness, figure, unit, &turn) {
            Some(act) => act,
            None if making.is_some() => standing("stand work"),
            None => {
                directed(troupe, witness, &turn).unwrap_or(standing(laden("stand", witness, unit)))
            }
        },
        (None, None) => standing("stand"),
    };

    let (name, level) = (Name::Unit(figure.id), diorama.stature(figure.kind.0).level);
    let at = diorama.lift(figure.at, level) + Vec3::Z * turn.altitude;
    let goal = radians(figure.facing);
    let facing = troupe.waiting.get(&name).and_then(|actor| actor.facing).map_or(goal, |now| {
        let most = TURNING * troupe.seconds;
        now + ((goal - now + PI).rem_euclid(TAU) - PI).clamp(-most, most)
    });
    let mark = if witness.is_privy_to(figure.owner) { turn.mark } else { Vec4::ONE };
    let part = Part {
        act: &act,
        pace: if let Pace::Looping(rate) = pace { Pace::Looping(rate * turn.pace) } else { pace },
        team: witness.team_of(figure.owner, turn.colour),
        tint: if figure.cloaked { CLOAKED } else { mark },
        level: level.beneath(),
        frozen: figure.live.is_none(),
        ..Part::new(name, &turn.guise, at, facing)
    };
    let actor = troupe.play(&part)?;
    actor.facing = Some(facing);
    let crown = at.with_z(actor.point("overhead").translation.z.max(at.z));
    if turn.glows {
        let colour = ((part.team * 0.8 + 0.2).extend(0.45) * 255.0).to_array().map(|it| it as u8);
        let circle = (at.truncate(), diorama.stature(figure.kind.0).radius * 1.5);
        troupe.drapes.pool(diorama, part.level, circle, colour);
    }
    wear(troupe, witness, figure, part.team);
    Some(crown)
}

/// What a script has told it to play. One who stands or walks goes on so, and the dead stay down.
fn directed(troupe: &mut Troupe, witness: &Witness, turn: &Turn) -> Option<Act> {
    let (act, began) = turn.act.clone()?;
    let share = (witness.seconds() - began) * turn.pace / troupe.seconds_of(&turn.guise, &act)?;
    match act.to_lowercase().split(' ').next()? {
        "stand" | "walk" => Some(standing(act)),
        "death" | "decay" => Some((act, Pace::Share(share.clamp(0.0, 1.0)))),
        _ => (share < 1.0).then_some((act, Pace::Share(share.max(0.0)))),
    }
}

fn standing(act: impl Into<Cow<'static, str>>) -> Act {
    (act.into(), Pace::Looping(1.0))
}

fn laden(bare: &'static str, witness: &Witness, unit: EntityRef) -> Cow<'static, str> {
    let load = unit.get::<Worker>().and_then(|worker| worker.load);
    load.map_or(bare.into(), |load| format!("{bare} {}", witness.rules[load.resource].id).into())
}

/// None while it is idle.
fn act_of(
    troupe: &Troupe,
    witness: &Witness,
    figure: &Figure,
    unit: EntityRef,
    turn: &Turn,
) -> Option<Act> {
    let (motion, rules) = (unit.get::<Motion>()?, witness.rules);
    if motion.is_walking() {
        let step = pixels(muster_math::Pos::new(unit.get::<Stats>()?.speed, 0));
        let speed = troupe.diorama.optics().to_space(step).x * rules.ticks_per_second as f32;
        let rate = if turn.stride > 0.0 { (speed / turn.stride).clamp(0.5, 2.0) } else { 1.0 };
        return Some((laden("walk", witness, unit), Pace::Looping(rate)));
    }
    if let Some(share) = pose::casting(witness, unit) {
        let (act, repeats) = turn.spell.clone();
        return Some((act, if repeats { Pace::Looping(1.0) } else { Pace::Share(share) }));
    }
    if unit.get::<Attacker>().is_some_and(|attacker| attacker.cooldown > 0) {
        let dummy = troupe.waiting.get(&Name::Unit(figure.id)).map(|it| &it.marionette.dummy);
        let seconds = dummy.and_then(|dummy| seconds_of(dummy, "attack", &turn.guise));
        let swing = pose::swinging(witness, unit, figure.def, seconds.unwrap_or(1.0) * 1000.0);
        let swing = swing.map(|share| ("attack".into(), Pace::Share(share)));
        return swing.or(Some(standing("stand ready")));
    }
    (motion.gait == Gait::Toiling).then_some(())?;
    Some(standing(match unit.get::<Orders>()?.current.order {
        Order::Gather(Source::Tree(_)) => "attack lumber",
        Order::Gather(Source::Deposit(_)) => "stand work gold",
        _ => "stand work",
    }))
}

fn wear(troupe: &mut Troupe, witness: &Witness, figure: &Figure, team: Vec3) {
    let diorama = troupe.diorama;
    for status in figure.statuses() {
        for (number, guise) in diorama.effects(Occasion::Status(status.0)).iter().enumerate() {
            let name = Name::Worn(figure.id, status.0.into(), number);
            troupe.worn(name, guise, figure.id).map(|part| troupe.play(&Part { team, ..part }));
        }
    }
    let burns = figure.def.is_building() && figure.site.is_none() && figure.live.is_some();
    if !(burns && witness.taste.particles) {
        return;
    }
    let flames = diorama.effects(Occasion::Burning(figure.kind.0)).iter().zip(FIRES).enumerate();
    for (number, (guise, (percent, point))) in flames {
        let guise = Guise { point: point.into(), ..guise.clone() };
        if figure.health * 100 < percent * figure.full_health()
            && let Some(mut part) =
                troupe.worn(Name::Worn(figure.id, u32::MAX, number), &guise, figure.id)
        {
            // They must not all burn in one place on a model that has no points for them.
            let aside = diorama.stature(figure.kind.0).radius * 0.3;
            part.at += (Vec2::from_angle(number as f32 * 2.3 + 4.0) * aside).extend(0.0);
            troupe.play(&part);
        }
    }
}
