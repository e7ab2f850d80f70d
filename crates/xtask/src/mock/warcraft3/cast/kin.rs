//! One figure that is dressed as any of the peoples.

use super::arms::Arms;
use super::heads::{BONE, Head};
use crate::art::figure::{Body, Build};
use crate::art::kit::*;

#[derive(Clone, Copy)]
pub enum Dress {
    /// A kilt and one shoulder guard.
    Kilt,
    Tunic,
    Plate(Material),
    Robe(Material),
    Bones,
    /// A great belly.
    Paunch,
}

#[derive(Clone, Copy)]
pub struct Kin {
    pub skin: Material,
    pub head: Head,
    /// 1 for a man.
    pub bulk: f32,
    /// In degrees.
    pub stoop: f32,
    pub dress: Dress,
    pub arms: Arms,
    pub cloak: bool,
}

impl Kin {
    pub const fn new(skin: Material, head: Head, bulk: f32, stoop: f32) -> Kin {
        Kin { skin, head, bulk, stoop, dress: Dress::Kilt, arms: Arms::Claws, cloak: false }
    }

    pub const fn with(self, dress: Dress, arms: Arms) -> Kin {
        Kin { dress, arms, ..self }
    }

    pub const fn head(self, head: Head) -> Kin {
        Kin { head, ..self }
    }

    pub const fn cloaked(self) -> Kin {
        Kin { cloak: true, ..self }
    }

    fn build(self) -> Build {
        let skin = self.skin;
        let build = match self.dress {
            Dress::Kilt => Build::clad(skin, skin, skin, LEATHER),
            Dress::Tunic => Build::clad(TEAM, skin, LEATHER, TIMBER),
            Dress::Plate(metal) => Build::clad(skin, metal, metal.tone(-0.15), metal),
            Dress::Robe(cloth) => Build::clad(cloth, skin, cloth, TIMBER),
            Dress::Bones | Dress::Paunch => Build::clad(skin, skin, skin, skin),
        };
        let limbs = if matches!(self.dress, Dress::Bones) { 1.3 } else { 2.6 * self.bulk };
        Build { shoulders: 7. * self.bulk, limbs, ..build }
    }

    pub fn stand<'a>(self, pen: Pen<'a>, pose: Pose) -> Body<'a> {
        let mut style = self.arms.style(pose).clone();
        style.trunk.iter_mut().for_each(|key| key[0] += self.stoop as i16);
        self.dressed(self.build().stand(pen, pose, &style), pose)
    }

    pub fn ride(self, saddle: Pen, pose: Pose) {
        self.dressed(self.build().ride(saddle.scale(0.88), pose, self.arms.style(pose)), pose);
    }

    fn dressed(self, body: Body<'_>, pose: Pose) -> Body<'_> {
        let (width, chest) = (6.8 * self.bulk, body.chest);
        match self.dress {
            Dress::Kilt => {
                body.torso(width, self.skin);
                body.skirt(6., width + 1., CLOTH);
                chest
                    .at(v(0, 0, 8))
                    .roll(-38.)
                    .stretch(v(1.2, 0.86, 1.6))
                    .hoop(O, width, 1., LEATHER);
                chest.egg(v(-width - 1., 0, 12), v(4.6, 4.4, 3.4) * self.bulk, TEAM);
                chest.spike(v(-width - 2., 0, 14), v(-width - 6., 0, 21), 1.6, BONE);
            }
            Dress::Tunic => {
                body.torso(width, CLOTH);
                body.skirt(5., width + 0.6, LEATHER);
            }
            Dress::Plate(metal) => {
                body.torso(width + 0.4, metal);
                body.skirt(7., width + 1., CLOTH);
                body.pauldrons(width + 1., 4.6 * self.bulk, TEAM);
                body.pauldrons(width + 2.4, 3.8 * self.bulk, metal);
            }
            Dress::Robe(cloth) => {
                body.torso(width, cloth);
                body.skirt(12., width + 2.5, cloth);
                body.hips.hoop(v(0, 0, -11), width + 2., 1.2, TEAM);
                chest.stretch(v(self.bulk, 0.85, 1)).lathe(
                    O,
                    &[(10., 8.), (8.4, 12.), (3., 14.5)],
                    TEAM,
                );
            }
            Dress::Bones => {
                chest.rod(v(0, -2, -1), v(0, -2, 14), 1.2, self.skin);
                for (z, radius) in [(5., 3.8), (8., 4.8), (11., 5.4)] {
                    chest.stretch(v(1, 0.8, 1)).hoop(v(0, 0, z), radius, 1., self.skin);
                }
                body.skirt(6., 6., CLOTH);
            }
            Dress::Paunch => {
                body.torso(width, self.skin);
                chest.egg(v(0, 3, 3), v(1.15, 1, 0.85) * width, self.skin.tone(0.06));
                body.skirt(7., width + 2., CLOTH);
                body.pauldrons(width, 3.6 * self.bulk, TEAM);
            }
        }
        if self.cloak {
            body.cloak(pose, 22., CLOTH);
        }
        (self.head)(body.head, self.skin);
        self.arms.draw(&body, pose);
        body
    }
}
