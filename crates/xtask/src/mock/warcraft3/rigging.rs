//! Finds the bones in a run of posed meshes.
//!
//! The studio draws each pose afresh, and a model file has one mesh that bones move. So each shape is
//! followed from pose to pose, its motion is measured, and shapes that move alike share a bone. One
//! that a pose lacks, such as a load of gold, is shrunk to nothing there.

use glam::{Mat3, Quat, Vec3};

use crate::studio::{Part, face_outward};

/// How far, in world units, a shape may stray from where it was drawn.
const TOLERANCE: f32 = 1.5;
/// A geoset numbers its groups of bones with a byte.
const MOST_BONES: usize = 200;
const HIDDEN: f32 = 1. / 256.;

/// A turn and a change of size about a pivot, and then a shift.
#[derive(Clone, Copy, PartialEq)]
pub struct Motion {
    pub shift: Vec3,
    pub turn: Quat,
    pub size: f32,
}

pub struct Bone {
    pub pivot: Vec3,
    /// One for each pose.
    pub motions: Vec<Motion>,
}

#[derive(Default)]
pub struct Rig {
    pub bones: Vec<Bone>,
    /// Each with the number of its bone.
    pub parts: Vec<(Part, usize)>,
}

/// One shape, as each pose has it.
struct Trail<'a> {
    first: Part,
    poses: Vec<Option<&'a Part>>,
}

pub fn rig(poses: &[Vec<Part>]) -> Rig {
    let mut trails = follow(poses);
    trails.sort_by_cached_key(|trail| -(trail.first.radius() * 16.) as i32);
    let mut rig = Rig::default();
    for trail in trails {
        let shared = rig.bones.iter().position(|bone| trail.error(bone, TOLERANCE) <= TOLERANCE);
        let bone = shared.unwrap_or_else(|| {
            if rig.bones.len() < MOST_BONES {
                rig.bones.push(trail.bone());
                return rig.bones.len() - 1;
            }
            let error = |bone: &usize| trail.error(&rig.bones[*bone], f32::MAX) as u32;
            (0..MOST_BONES).min_by_key(error).unwrap_or(0)
        });
        rig.parts.push((trail.first, bone));
    }
    rig
}

fn follow(poses: &[Vec<Part>]) -> Vec<Trail<'_>> {
    let mut trails: Vec<Trail> = Vec::new();
    for (number, pose) in poses.iter().enumerate() {
        let matches = align(&trails, pose);
        let mut oriented = Vec::new();
        if matches.contains(&None) {
            oriented = pose.clone();
            face_outward(&mut oriented);
        }
        // New shapes go where they were drawn, so that later poses still line up.
        let (mut added, mut next) = (0, 0);
        for (index, (part, known)) in pose.iter().zip(matches).enumerate() {
            let place = known.map_or(next, |known| known + added);
            if known.is_none() {
                let first = oriented[index].clone();
                trails.insert(place, Trail { first, poses: vec![None; poses.len()] });
                added += 1;
            }
            trails[place].poses[number] = Some(part);
            next = place + 1;
        }
    }
    trails
}

/// For each shape of a pose, its trail: the longest run of likenesses that keeps the order of both.
fn align(trails: &[Trail], pose: &[Part]) -> Vec<Option<usize>> {
    let alike = |trail: usize, part: usize| {
        let mark = |it: &Part| (it.vertices.len(), it.material.ramp, it.material.grain);
        mark(&trails[trail].first) == mark(&pose[part])
    };
    let same = (0..trails.len().min(pose.len())).take_while(|&at| alike(at, at)).count();
    let mut longest = vec![vec![0u16; pose.len() - same + 1]; trails.len() - same + 1];
    for a in (0..trails.len() - same).rev() {
        for b in (0..pose.len() - same).rev() {
            longest[a][b] = match alike(same + a, same + b) {
                true => longest[a + 1][b + 1] + 1,
                false => longest[a + 1][b].max(longest[a][b + 1]),
            };
        }
    }
    let mut matches: Vec<_> = (0..pose.len()).map(|at| (at < same).then_some(at)).collect();
    let (mut a, mut b) = (0, 0);
    while same + a < trails.len() && same + b < pose.len() {
        if alike(same + a, same + b) {
            matches[same + b] = Some(same + a);
            (a, b) = (a + 1, b + 1);
        } else if longest[a + 1][b] >= longest[a][b + 1] {
            a += 1;
        } else {
            b += 1;
        }
    }
    matches
}

impl Motion {
    pub const STILL: Motion = Motion { shift: Vec3::ZERO, turn: Quat::IDENTITY, size: 1. };

    pub fn apply(self, pivot: Vec3, point: Vec3) -> Vec3 {
        pivot + self.shift + self.turn * (point - pivot) * self.size
    }
}

impl Trail<'_> {
    /// How badly a bone would move it. It gives up once past `enough`.
    fn error(&self, bone: &Bone, enough: f32) -> f32 {
        let mut worst = 0f32;
        for (posed, motion) in self.poses.iter().zip(&bone.motions).rev() {
            if posed.is_none() != (motion.size == HIDDEN) {
                return 1000.;
            }
            for (from, to) in
                self.first.vertices.iter().zip(posed.iter().flat_map(|it| &it.vertices))
            {
                worst = worst.max(motion.apply(bone.pivot, from.at).distance(to.at));
            }
            if worst > enough {
                break;
            }
        }
        worst
    }

    /// Three far-flung corners are enough to measure a motion by.
    fn bone(&self) -> Bone {
        let (pivot, corners) = (self.first.centre(), &self.first.vertices);
        let farthest = |distance: &dyn Fn(Vec3) -> f32| {
            let far = |corner: &usize| (distance(corners[*corner].at) * 64.) as i32;
            (0..corners.len()).max_by_key(far).unwrap_or(0)
        };
        let a = farthest(&|at| at.distance(pivot));
        let b = farthest(&|at| at.distance(corners[a].at));
        let c = farthest(&|at| (at - corners[a].at).cross(at - corners[b].at).length());
        let frame = |part: &Part| {
            let [a, b, c] = [a, b, c].map(|corner| part.vertices[corner].at);
            let along = (b - a).normalize_or(Vec3::X);
            let across = (c - a).reject_from(along).normalize_or(along.any_orthonormal_vector());
            let axes = Mat3::from_cols(along, across, along.cross(across));
            (Quat::from_mat3(&axes).normalize(), a.distance(b).max(0.001))
        };
        let (bearing, length) = frame(&self.first);
        let mut last = Motion::STILL;
        let motions = self.poses.iter().map(|posed| {
            let Some(posed) = posed else { return Motion { size: HIDDEN, ..last } };
            let (turned, stretched) = frame(posed);
            let turn = turned * bearing.inverse();
            let turn = if turn.dot(last.turn) < 0. { -turn } else { turn };
            last = Motion { shift: posed.centre() - pivot, turn, size: stretched / length };
            last
        });
        Bone { pivot, motions: motions.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::kit::*;
    use crate::studio::Model;

    #[test]
    fn bones_put_every_shape_where_it_was_drawn_and_hide_what_is_absent() {
        let pose = |angle: f32| {
            let model = Model::coarse(1., |pen| {
                pen.block(O, v(20, 20, 20), STONE);
                if angle == 40. {
                    pen.ball(v(0, 30, 0), 4., GOLD);
                }
                let arm = pen.at(v(0, 0, 20)).pitch(angle);
                arm.block(O, v(4, 6, 50), WOOD);
                arm.ball(v(0, 0, 50), 8., STEEL);
            });
            model.parts()
        };
        let poses = [0., 40., 150.].map(pose);
        let rig = rig(&poses);
        assert_eq!(rig.bones.len(), 3, "the base, the arm and the load");
        let of = |material| rig.parts.iter().find(|it| it.0.material == material).unwrap();
        let (head, bone) = (&of(STEEL).0, &rig.bones[of(STEEL).1]);
        let moved = bone.motions[2].apply(bone.pivot, head.centre());
        assert!(moved.distance(poses[2].last().unwrap().centre()) < 0.01);
        let sizes = rig.bones[of(GOLD).1].motions.iter().map(|it| it.size);
        assert_eq!(sizes.collect::<Vec<_>>(), [HIDDEN, 1., HIDDEN]);
    }
}
