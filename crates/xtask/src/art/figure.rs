//! The skeleton of everything that walks on two legs. It draws the limbs and hands back pens for
//! the body, head and hands, which each unit dresses in its own way.

use super::kit::*;

#[derive(Clone, Copy)]
pub struct Build {
    /// The height of the hips.
    pub legs: f32,
    /// From the spine to a shoulder.
    pub shoulders: f32,
    /// The radius of an upper arm.
    pub limbs: f32,
    pub sleeve: Material,
    pub glove: Material,
    pub hose: Material,
    pub boot: Material,
}

/// Keys for rest, wind-up and blow.
pub type Keys<const N: usize> = [[i16; N]; 3];

/// How a figure holds and swings its weapons.
#[derive(Clone)]
pub struct Style {
    /// The hand's place from the hips (right, forward, up), and the pitch and turn of what it holds.
    pub right: Keys<5>,
    pub left: Left,
    /// Forward lean, twist to the right, and lunge.
    pub trunk: Keys<3>,
}

#[derive(Clone)]
pub enum Left {
    Free(Keys<5>),
    /// On the right hand's weapon, this far up it.
    Shaft(f32),
}

pub struct Body<'a> {
    /// At the hips, upright.
    pub hips: Pen<'a>,
    /// At the hips, leaning with the trunk. The shoulders are 11 higher.
    pub chest: Pen<'a>,
    /// At the middle of a head of radius 5.
    pub head: Pen<'a>,
    pub right: Pen<'a>,
    pub left: Pen<'a>,
}

const SHIELD_ARM: Left = Left::Free([[-8, 7, 5, 0, -14], [-8, 8, 6, 0, -55], [-10, 3, 4, 0, -30]]);

impl Style {
    /// An overhead cut.
    pub const CUT: Self = Self {
        right: [[12, 4, 5, 16, 35], [10, -2, 19, -55, 0], [4, 12, 6, 88, 10]],
        left: SHIELD_ARM,
        trunk: [[0, 0, 0], [-10, 25, -2], [16, -22, 5]],
    };
    pub const THRUST: Self = Self {
        right: [[12, 2, 4, 3, 40], [9, -5, 6, 80, -25], [5, 11, 7, 82, 16]],
        left: SHIELD_ARM,
        trunk: [[0, 0, 0], [-4, 28, -3], [14, -22, 5]],
    };
    /// A staff raised to the sky and then pointed.
    pub const INVOKE: Self = Self {
        right: [[10, 4, 5, 4, 0], [9, 3, 16, -12, 0], [6, 10, 10, 35, 0]],
        left: Left::Free([[-8, 4, 4, 0, 0], [-12, 3, 16, 0, 0], [-8, 10, 11, 0, 0]]),
        trunk: [[0, 0, 0], [-12, 8, -1], [10, -10, 2]],
    };
    pub const THROW: Self = Self {
        right: [[10, 3, 3, 25, 10], [11, -7, 17, 60, -30], [4, 13, 10, 90, 20]],
        left: Left::Free([[-9, 3, 2, 0, 0], [-5, 11, 11, 0, 0], [-10, -3, 4, 0, 0]]),
        trunk: [[2, 0, 0], [-12, 35, -2], [18, -28, 4]],
    };
}

fn blend<const N: usize>(pose: Pose, [rest, wind_up, blow]: Keys<N>) -> [f32; N] {
    std::array::from_fn(|at| pose.mix(rest[at].into(), wind_up[at].into(), blow[at].into()))
}

impl Build {
    pub const fn clad(sleeve: Material, glove: Material, hose: Material, boot: Material) -> Self {
        Self { legs: 13., shoulders: 7., limbs: 2.6, sleeve, glove, hose, boot }
    }

    /// On foot.
    pub fn stand<'a>(&self, pen: Pen<'a>, pose: Pose, style: &Style) -> Body<'a> {
        let fall = pose.fall();
        let pen = pen.turn(35. * fall).at(v(0, 15. * fall, 3.5 * fall)).pitch(-86. * fall);
        let [_, _, lunge] = blend(pose, style.trunk);
        let bob = pose.gait(0.25).abs() * 1.4 - pose.breath() * 0.9 - lunge.abs() * 0.3;
        let hips = v(0, lunge, self.legs + bob);
        for (side, lag) in [(1., 0.), (-1., 0.5)] {
            let lift = pose.gait(lag - 0.25).max(0.) * 4.5;
            let stride = pose.gait(lag) * self.legs * 0.55 + (lunge * side).max(0.) * 1.5;
            // Standing with one foot forward keeps the figure broad from the side too.
            let stance = if pose.action == Action::Walk { 0. } else { side * 3. };
            let foot = v(side * (self.shoulders * 0.6 + fall * 3.), stride - stance, lift);
            self.leg(pen, hips + v(side * 3., 0, 0), v(0, 1.5 + lift * 0.7, 0), foot);
        }
        let lean = if pose.action == Action::Walk { 6. } else { 0. };
        self.trunk(pen.at(hips).pitch(lean), pose, style)
    }

    /// Astride a mount whose saddle is at the pen.
    pub fn ride<'a>(&self, saddle: Pen<'a>, pose: Pose, style: &Style) -> Body<'a> {
        for side in saddle.both() {
            self.leg(side, v(3, 0, 1), v(3, 4, 2), v(8, 2, -11));
        }
        let thrown =
            saddle.at(v(pose.fall() * 5., 0, 1)).pitch(-95. * pose.fall()).roll(pose.fall() * 30.);
        self.trunk(thrown.pitch(pose.gait(0.2) * 4.), pose, style)
    }

    fn leg(&self, pen: Pen, hip: Vec3, bend: Vec3, foot: Vec3) {
        let (ankle, size) = (foot + v(0, 0, 2.5), self.limbs);
        let knee = hip.midpoint(ankle) + bend;
        pen.limb(hip, knee, size * 1.25, size * 1.05, self.hose);
        pen.limb(knee.lerp(ankle, 0.3), ankle, size * 1.08, size * 0.9, self.boot);
        pen.egg(foot + v(0, 1.5, 1.6), v(1, 1.6, 0.8) * size, self.boot);
    }

    fn trunk<'a>(&self, hips: Pen<'a>, pose: Pose, style: &Style) -> Body<'a> {
        let [lean, twist, _] = blend(pose, style.trunk);
        let chest = hips.turn(twist - pose.gait(0.) * 7.).pitch(lean);
        let flung = (pose.dying() * 1.6).min(1.);
        let hand = |keys, side: f32| {
            let [x, y, z, pitch, turn] = blend(pose, keys);
            let held = v(x + side * (self.shoulders - 7.), y - side * pose.gait(0.) * 2.5, z);
            let at = held.lerp(v(side * (self.shoulders + 8.), 0, 11. + side * 3.), flung);
            chest.at(at).turn(turn * (1. - flung)).pitch(pitch * (1. - flung)).roll(flung * 20.)
        };
        let right = hand(style.right, 1.);
        let left = match style.left {
            Left::Free(keys) => hand(keys, -1.),
            Left::Shaft(_) if flung > 0. => hand(style.right, -1.),
            Left::Shaft(along) => right.at(v(0, 0, along)),
        };
        self.arm(chest, 1., chest.locate(right, O));
        self.arm(chest, -1., chest.locate(left, O));
        // The chin is raised, so that the face shows to a camera above.
        let head =
            chest.at(v(0, 1.5, 17.8)).scale(1.08).pitch(-lean * 0.6).turn(-twist * 0.8).pitch(-10.);
        head.face(v(0, 0, -0.5), 10.5);
        Body { hips, chest, head, right, left }
    }

    fn arm(&self, chest: Pen, side: f32, hand: Vec3) {
        let shoulder = v(side * self.shoulders, 0, 10.5);
        let slack = (42. - shoulder.distance_squared(hand) / 4.).max(0.).sqrt();
        let elbow = shoulder.midpoint(hand) + v(side * 0.5, -0.5, -0.4) * slack;
        chest.limb(shoulder, elbow, self.limbs * 1.1, self.limbs * 0.9, self.sleeve);
        chest.limb(elbow, hand, self.limbs * 0.85, self.limbs * 0.75, self.glove);
        chest.ball(hand, self.limbs * 0.95, self.glove);
    }
}

impl Body<'_> {
    /// A barrel chest over a narrow waist.
    pub fn torso(&self, width: f32, material: Material) {
        let profile = [(0.7, -1.), (0.72, 2.), (0.95, 6.), (1., 9.), (0.8, 12.), (0.2, 13.5)];
        self.chest.stretch(v(width, width * 0.84, 1)).lathe(O, &profile, material);
    }

    /// Hangs from the waist, flaring to `width`.
    pub fn skirt(&self, length: f32, width: f32, material: Material) {
        let profile = [(width, -length), (width * 0.6 + 2.4, -length * 0.4), (5., 2.)];
        self.hips.lathe(O, &profile, material);
    }

    pub fn belt(&self, material: Material) {
        self.chest.stretch(v(1, 0.9, 1)).hoop(v(0, 0, 1.8), 5.3, 1.2, material);
        self.chest.ball(v(0, 5, 1.8), 1.3, GOLD);
    }

    pub fn pauldrons(&self, reach: f32, size: f32, material: Material) {
        for side in self.chest.both() {
            side.at(v(reach, 0, 11.5)).roll(22.).egg(O, v(1.05, 1, 0.75) * size, material);
        }
    }

    /// Streams out behind while walking.
    pub fn cloak(&self, pose: Pose, length: f32, material: Material) {
        let billow = if pose.action == Action::Walk { 9. } else { 4. - pose.fall() * 6. };
        self.chest.surface(material, |across, down| {
            let x = across * 2. - 1.;
            let ripple = wave(across * 2.5 + pose.time()) * down * 1.1;
            let back = 2.5 + (1. - x * x) * 3. + down * billow + ripple;
            v(x * (6. + down * 4.), -back, 13. - down * length)
        });
    }
}
