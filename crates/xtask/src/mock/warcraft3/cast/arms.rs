//! What is held in the hands, and how it is swung.

use super::heads::BONE;
use crate::art::crown::gear::{axe, hammer, log, shield, sword};
use crate::art::figure::{Body, Left, Style};
use crate::art::gold_mine::nuggets;
use crate::art::kit::*;

#[derive(Clone, Copy)]
pub enum Arms {
    /// A worker's, who also carries loads.
    Tool,
    Sword,
    SwordAndShield,
    TwoBlades,
    Axe,
    Hammer,
    Club,
    Spear,
    Staff(Material),
    Bow,
    Gun,
    Claws,
}

const CARRY: Style = Style {
    right: [[8, 5, 13, 0, 0]; 3],
    left: Left::Free([[-9, 2, 1, 0, 0]; 3]),
    trunk: [[14, 0, 0]; 3],
};
const SWING: Style = Style {
    left: Left::Free([[-10, 3, 2, 20, -30], [-7, 9, 8, 20, 0], [-11, -3, 4, 0, 0]]),
    ..Style::CUT
};
const DRAW: Style = Style {
    right: [[9, 2, 2, 0, 0], [4, 0, 13, 90, -28], [9, -4, 12, 90, -28]],
    left: Left::Free([[-8, 6, 4, 15, 0], [-6, 13, 12, 0, -28], [-6, 13, 12, 0, -28]]),
    trunk: [[0, 0, 0], [-3, 28, 0], [0, 28, 1]],
};
const SHOULDER: Style = Style {
    right: [[5, 6, 4, 62, -22], [3, 5, 11, 90, -18], [3, 2, 12, 70, -18]],
    left: Left::Shaft(6.),
    trunk: [[0, 0, 0], [5, 18, 1], [-9, 18, -3]],
};

impl Arms {
    pub fn style(self, pose: Pose) -> &'static Style {
        match self {
            _ if pose.load.is_some() => &CARRY,
            _ if pose.action == Action::Cast => &Style::INVOKE,
            Arms::SwordAndShield => &Style::CUT,
            Arms::Spear => &Style::THROW,
            Arms::Staff(_) => &Style::INVOKE,
            Arms::Bow => &DRAW,
            Arms::Gun => &SHOULDER,
            _ => &SWING,
        }
    }

    pub fn draw(self, body: &Body, pose: Pose) {
        let (right, left) = (body.right, body.left);
        match pose.load {
            Some(Load::Gold) => {
                body.chest.lump(v(3, -8, 12), v(8, 6.5, 7.5), SAPWOOD.tone(-0.1));
                return nuggets(body.chest.at(v(4, -8, 19)), 1, 4.);
            }
            Some(Load::Lumber) => {
                return [8, 13]
                    .into_iter()
                    .for_each(|x| log(body.chest, v(x, -12, 13), v(x, 11, 18), 2.8));
            }
            None => {}
        }
        match self {
            Arms::Tool if pose.action == Action::Build => hammer(right),
            Arms::Tool => axe(right),
            Arms::Sword => sword(right.stretch(v(1.3, 1.2, 1)), 27., BLADE),
            Arms::SwordAndShield => {
                sword(right, 20., BLADE);
                shield(left.at(v(0, 2.4, 0)).pitch(-12.));
            }
            Arms::TwoBlades => [right, left].into_iter().for_each(|hand| {
                let edge = [v(0, -2, -13), v(0, 3, 0), v(0, -2, 15)];
                hand.stretch(v(0.4, 1, 1)).vine(&edge, 2.8, 0.6, WISP);
            }),
            Arms::Axe => axe(right.stretch(v(1.3, 1.6, 1.35))),
            Arms::Hammer => hammer(right.scale(1.5)),
            Arms::Club => {
                right.limb(v(0, 0, -3), v(0, 0, 18), 1.2, 3.8, WOOD);
                right.ring(3).for_each(|(_, side)| side.spike(v(0, 2, 16), v(0, 7, 18), 1.2, BONE));
            }
            Arms::Spear if !pose.is_loaded() => {}
            Arms::Spear => {
                right.rod(v(0, 0, -14), v(0, 0, 17), 0.9, SAPWOOD);
                right.spike(v(0, 0, 16), v(0, 0, 26), 2.2, BLADE);
                right.spike(v(0, 0, 16), v(0, 0, 10), 2., TEAM);
            }
            Arms::Staff(glow) => {
                right.rod(v(0, 0, -15), v(0, 0, 17), 1., BARK);
                right.at(v(0, 0, 20)).scale(pose.mix(1., 1.4, 1.8)).ball(O, 2.8, glow);
                right
                    .ring(3)
                    .for_each(|(_, prong)| prong.spike(v(0, 0, 15), v(0, 4, 23), 1., GOLD));
            }
            Arms::Bow => {
                left.vine(
                    &[v(0, -4, -14), v(0, 1, -6), v(0, 1, 6), v(0, -4, 14)],
                    1.2,
                    1.,
                    SAPWOOD,
                );
                left.rod(v(0, -4, -14), v(0, -4, 14), 0.35, LINEN);
                body.chest.cone(v(-2, -6, 2), v(4, -7, 16), 1.8, 2.4, LEATHER);
            }
            Arms::Gun => {
                right.beam(v(0, 0, -6), v(0, 0, 8), 2.6, WOOD);
                right.lathe(v(0, -1, 0), &[(1.3, 2.), (1.3, 17.), (2.8, 21.)], STEEL);
            }
            Arms::Claws => {
                for (hand, x) in
                    [right, left].into_iter().flat_map(|hand| [-1.5, 1.5].map(|x| (hand, x)))
                {
                    hand.spike(v(x, 0, 0), v(x * 1.6, 3, 8), 1., BONE);
                }
            }
        }
    }
}
