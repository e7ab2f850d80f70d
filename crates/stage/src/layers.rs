//! What a game's own animator has chosen to show.

use glam::Vec2;
use muster_mechanics::{Gait, Motion, Owner};
use muster_view::animator::{Blend, Layer};
use muster_view::scene::Paint;

use crate::canvas::{Canvas, Storey};
use crate::figures::OVERHANG;
use crate::witness::Witness;

/// Paints a layer at a place on the ground, in its owner's colours.
pub fn paint(
    witness: &Witness,
    layer: Layer,
    (at, storey): (Vec2, Storey),
    owner: Owner,
    canvas: &mut Canvas,
) -> Option<()> {
    let plain = witness.paint_of(owner);
    let paint = match layer.blend {
        Blend::Shadow(_) if !witness.taste.shadows => return None,
        Blend::Shadow(colour) | Blend::Outline(colour) => plain.filled(colour),
        Blend::Faint(opacity) => Paint { opacity, ..plain },
        Blend::Marked(tint) if witness.is_privy_to(owner) => Paint { tint, ..plain },
        Blend::Glow(glow) => Paint::plain(witness.wardrobe.glow_palette(glow)?),
        Blend::Plain | Blend::Marked(_) | Blend::Ripple => plain,
    };
    let (costume, place) =
        (witness.wardrobe.numbered(layer.sheet)?, at + Vec2::from(layer.offset.map(f32::from)));
    let sprite = costume.frame(layer.frame, layer.mirrored, place, paint);
    match layer.blend {
        Blend::Ripple => canvas.scene.ripples.push(sprite),
        _ => canvas.stand(storey, at.y, sprite),
    }
    Some(())
}

/// What a game lets show of the cloaked who are in sight, but undetected.
pub fn paint_traces(witness: &Witness, canvas: &mut Canvas) {
    let Some(animator) = &witness.wardrobe.look.animator else { return };
    let near = canvas.view.grown(OVERHANG);
    for body in witness.crowd.rows(near.min.corner(), near.max.centre()).flatten() {
        let lurks = body.cloaked && body.gait != Gait::Inside && !witness.vision.sees(body);
        if lurks
            && witness.vision.sees_cell(body.at.cell())
            && let Some(unit) = witness.ids.entity(body.id).map(|it| witness.world.entity(it))
            && let Some(motion) = unit.get::<Motion>()
        {
            let (at, mut traces) = (witness.between_ticks(body.at, motion.step), Vec::new());
            animator.traces(witness.world, unit, &mut traces);
            for layer in traces {
                paint(witness, layer, (at, Storey::Ground), body.owner, canvas);
            }
        }
    }
}

pub fn paint_strays(witness: &Witness, canvas: &mut Canvas) {
    let Some(animator) = &witness.wardrobe.look.animator else { return };
    let mut strays = Vec::new();
    animator.strays(witness.world, canvas.view.grown(OVERHANG), &mut strays);
    strays.retain(|stray| witness.vision.sees_cell(stray.at.cell()));
    // The fog is painted over them.
    animator.fixtures(witness.world, canvas.view.grown(OVERHANG), &mut strays);
    for stray in strays {
        let at = witness.between_ticks(stray.at, stray.step);
        let owner = stray.owner.map_or(Owner::NEUTRAL, Owner);
        paint(witness, stray.layer, (at, stray.storey), owner, canvas);
    }
}
