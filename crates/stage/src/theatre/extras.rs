//! The parts of doodads, items and a script's effects.

use std::collections::BTreeSet;

use glam::Vec3Swizzles;
use muster_math::Area;
use muster_view::diorama::{Anchor, Extra, Shown};

use super::actor::Pace;
use super::troupe::{Name, Part, Troupe};
use super::{cell_under, coarse};
use crate::{fog::Mist, witness::Witness};

/// `noticed` are those that are only remembered, and have been seen as they are.
pub fn play(
    troupe: &mut Troupe,
    witness: &Witness,
    near: Area,
    mist: &Mist,
    noticed: &mut BTreeSet<u64>,
) {
    let known = |cell| witness.plot(cell);
    for extra in &troupe.diorama.extras(witness.world, witness.viewer, near, &known) {
        let (name, guise) = (Name::Extra(extra.id), &extra.guise);
        let part = match extra.anchor {
            Anchor::Unit(host) => troupe.worn(name, guise, host),
            Anchor::Place(at) => {
                let cell = cell_under(troupe.diorama, at.xy());
                let in_sight = witness.light(cell)[1];
                let is_charted = || troupe.tableau.unexplored > 0.0 || mist.charts(coarse(cell));
                let shown = in_sight || extra.shown != Shown::InSight && is_charted();
                shown
                    .then(|| Part { frozen: !in_sight, ..Part::new(name, guise, at, extra.facing) })
            }
        };
        let Some(part) = part else { continue };
        if extra.shown == Shown::Remembered && !part.frozen {
            noticed.insert(extra.id);
        }
        if extra.shown == Shown::Remembered && !noticed.contains(&extra.id) {
            troupe.play(&part);
        } else if let Some((act, pace)) = direct(troupe, witness, extra) {
            let frozen = part.frozen && pace != Pace::Once;
            troupe.play(&Part { act, pace, frozen, ..part });
        }
    }
}

/// None once it is gone.
fn direct<'a>(troupe: &mut Troupe, witness: &Witness, extra: &'a Extra) -> Option<(&'a str, Pace)> {
    let (dies, guise) = (extra.act.starts_with("death"), &extra.guise);
    let Some(since) = extra.since else {
        return match dies {
            true => troupe.seconds_of(guise, "death").map(|_| (&*extra.act, Pace::Once)),
            false => Some((&extra.act, Pace::Looping(1.0))),
        };
    };
    // A model with no death plays what it has.
    let acts: &[_] = if dies { &["death", "birth", "stand"] } else { &["birth"] };
    let timed = acts.iter().find_map(|&act| Some((act, troupe.seconds_of(guise, act)?)));
    let age = (witness.seconds() - since).max(0.0);
    match timed {
        Some((act, seconds)) if age < seconds => Some((act, Pace::Share(age / seconds))),
        _ => (!dies).then_some(("stand", Pace::Looping(1.0))),
    }
}
