//! Buildings that are not there yet, and rally flags.

use glam::Vec4;
use muster_math::{Angle, Area, Cell};
use muster_mechanics::rules::Kind;
use muster_mechanics::{Order, Orders, Owner, Producer, Units};
use muster_seat::Outlook;
use muster_view::diorama::{Level, Occasion};
use muster_view::scene::Side;
use muster_view::terrain::hash;

use super::troupe::{Name, Part, Troupe};
use super::units::radians;
use crate::canvas::{Canvas, corners, faded, pixels};
use crate::guides;
use crate::witness::Witness;

pub fn play(troupe: &mut Troupe, witness: &Witness, outlook: &Outlook, flat: &mut Canvas) {
    for who in guides::guided(witness, outlook) {
        let orders = witness.world.unit::<Orders>(who.id).into_iter();
        for task in orders.flat_map(|it| it.queue.iter().chain([&it.current])) {
            if let Order::Build { kind, at } = task.order {
                let name = Name::Planned(hash(at, 0));
                sketch(troupe, witness, (name, kind, at), who.owner, Vec4::ONE.with_w(0.4));
            }
        }
        let rally = witness.world.unit::<Producer>(who.id).and_then(|it| witness.locate(it.rally?));
        if let Some((at, flag)) = rally.zip(troupe.diorama.effects(Occasion::Rally).first()) {
            let at = troupe.diorama.lift(at, Level::Top);
            let part = Part::new(Name::Worn(who.id, u32::MAX - 1, 0), flag, at, 0.0);
            troupe.play(&Part { team: witness.team_of(who.owner, None), ..part });
        }
    }
    let Some(ghost) = &outlook.ghost else { return };
    let tint = if ghost.blocked.is_empty() { [0.8, 1.0, 0.8, 0.7] } else { [1.0, 0.45, 0.4, 0.6] };
    sketch(
        troupe,
        witness,
        (Name::Planned(0), ghost.kind, ghost.corner),
        outlook.viewer,
        tint.into(),
    );
    for cell in witness.rules[ghost.kind].area_from(ghost.corner).cells() {
        let [from, to] = corners(Area::of(cell));
        let side = if ghost.blocked.contains(&cell) { Side::Enemy } else { Side::Own };
        flat.overlay().fill([from + 1.0, to - 1.0], faded(witness.colour_of(side), 0.45));
    }
}

fn sketch(
    troupe: &mut Troupe,
    witness: &Witness,
    (name, kind, corner): (Name, Kind, Cell),
    owner: Owner,
    tint: Vec4,
) {
    let at =
        troupe.diorama.lift(pixels(witness.rules[kind].area_from(corner).centre()), Level::Top);
    let guise = troupe.diorama.turn(witness.world, kind.0, None).guise;
    let part = Part::new(name, &guise, at, radians(Angle::SOUTH));
    troupe.play(&Part { team: witness.team_of(owner, None), tint, frozen: true, ..part });
}
